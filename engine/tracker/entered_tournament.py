"""A tournament as the fields of a form: one played live, or one whose files say too little."""

import uuid
from collections.abc import Mapping
from typing import Any

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.histories.clocks import local_time
from engine.histories.currencies import currency_named
from engine.histories.summary import Summary
from engine.payouts.amounts import write_amount
from engine.tracker.tournaments import Tournament
from engine.tracker.typed import read_count, read_moment, read_money

# By the summary's field.
TITLES = {
    "time": "Date",
    "name": "Name",
    "currency": "Currency",
    "buy_in": "Buy-in",
    "bounty": "Bounty part",
    "fee": "Fee",
    "re_entries": "Re-entries",
    "rebuys": "Rebuys and add-ons",
    "entries": "Entries",
    "pool": "Prize pool",
    "place": "Place",
    "prize": "Prize",
    "bounties": "Bounties won",
    "ticket": "Ticket's value",
}
_COUNTS = ("re_entries", "entries", "place")


def form_of(tournament: Tournament) -> dict[str, str]:
    values = {field: getattr(tournament.summary, field) for field in TITLES}
    values["time"] = local_time(tournament.moment)[:16]
    return {
        field: value if isinstance(value, str) else "" if value is None else write_amount(value)
        for field, value in values.items()
    }


def entered_from(form: Mapping[str, str], tournament: Tournament | None) -> Summary:
    """Only what was changed, so that a later file fills in the rest. An emptied field is the file's again."""
    shown = form_of(tournament) if tournament else {}
    changes: dict[str, Any] = {}
    for field, title in TITLES.items():
        if (text := form.get(field, "").strip()) != shown.get(field, ""):
            with faults_in(title):
                changes[field] = _read(field, text) if text else None
    if not tournament:
        entered = Summary(site="Live", number=uuid.uuid4().hex[:12], prize=0).but(**changes)
        for field in ("time", "buy_in", "currency"):
            if getattr(entered, field) is None:
                raise InputError("is missing", TITLES[field])
    else:
        known = tournament.summary
        entered = (tournament.logged.entered or Summary(site=known.site, number=known.number)).but(**changes)
        if known.paid_in and changes.keys() & {"prize", "ticket"}:
            entered = entered.but(paid_in="")  # The user has changed it into the buy-in's money.
        if known.prize_holds_bounties and changes.keys() & {"prize", "bounties"}:
            parts = {field: changes.get(field, getattr(known, field)) or 0 for field in ("prize", "bounties")}
            entered = entered.but(prize_holds_bounties=False, **parts)
        if known.prize is None and entered.prize is None and entered.place:
            entered = entered.but(prize=0)
    whole = entered.over(tournament.summary if tournament else None)
    place = 1 if whole.place is None else whole.place
    if changes.keys() & {"place", "entries"} and not 1 <= place <= (whole.entries or place):
        raise InputError(f"should be from 1 to the number of entries, not {place:,}", "Place")
    return entered


def _read(field: str, text: str) -> Any:
    if field == "time":
        return read_moment(text).isoformat(" ")
    if field in ("name", "currency"):
        text = text.encode(errors="replace").decode()
        return text if field == "name" else currency_named(text)
    return read_count(text) if field in _COUNTS else read_money(text)
