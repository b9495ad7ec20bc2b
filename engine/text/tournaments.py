"""Tournament results as tables and sentences."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.histories.clocks import local_time
from engine.histories.currencies import PLAY_MONEY
from engine.payouts.lobby import ordinal
from engine.text.formats import NO_FIGURE, Unit, number, percent
from engine.text.results import Sheet, SheetColumn
from engine.tracker.filters import Filter
from engine.tracker.returns import FEW, Returns, chip_ev_per_spin
from engine.tracker.tournaments import Tournament
from engine.tracker.winnings import CONFIDENCE

Headline = tuple[str, str, str]  # Its name, its figure, and a line more.
NONE_YET = (
    "No tournament yet. Import the tournament summaries of PokerStars, GGPoker, WPN, Winamax or 888poker "
    "with your hands, or add one that you played live."
)
_GROUPS: dict[str, Callable[[Tournament], Any]] = {
    "buy-in": lambda each: each.summary.price or 0,
    "kind": lambda each: each.kind.capitalize() or "Not known",
    "month": lambda each: local_time(each.moment)[:7] or "Undated",
    "site": lambda each: each.summary.site or "",
}
GROUPINGS = tuple(_GROUPS)

count = partial(number, places=0, commas=True)
cents = partial(number, places=2, trim=False, commas=True)
gain = partial(cents, signed=True)
_points = partial(number, places=0, signed=True, commas=True)


def money(amount: float | None, currency: str, *, signed: bool = False) -> str:
    if currency == PLAY_MONEY:
        return f"{number(amount, 0, signed=signed, commas=True)} chips"
    return Unit.of_play(currency).write(amount, signed=signed)


def counted(how_many: int, noun: str, plural: str = "") -> str:
    return f"{how_many:,} {noun if how_many == 1 else plural or f'{noun}s'}"


def roi_span(returns: Returns) -> str:
    if not returns.interval:
        return ""
    low, high = (
        percent(end, int(returns.interval[1] - returns.interval[0] < 0.1), signed=True)
        for end in returns.interval
    )
    return f"{low} to {high}"


def verdict(returns: Returns) -> str:
    if returns.count < FEW:
        return f"Under {FEW} tournaments, an ROI is nearly all luck."
    if not returns.interval:
        return "These tournaments tell too little to judge an ROI by."
    low, high = returns.interval
    said = (
        "Winning" if low > 0 else "Losing" if high < 0 else "Too few tournaments to tell winning from losing"
    )
    return f"{said}: the true ROI is from {roi_span(returns)} (95% confidence)."


def headlines(returns: Returns | None, tournaments: Sequence[Tournament]) -> list[Headline]:
    lines: list[Headline] = []
    if returns:
        write, entries = partial(money, currency=returns.currency), returns.count + returns.re_entries
        again = f"and {counted(returns.re_entries, 're-entry', 're-entries')}; " * bool(returns.re_entries)
        lines += [
            ("Tournaments", f"{returns.count:,}", f"{again}{write(returns.spent / entries)} an entry"),
            (
                "Profit",
                write(returns.net, signed=True),
                f"won {write(returns.won)}, spent {write(returns.spent)}",
            ),
            ("ROI", percent(returns.roi, signed=True), roi_span(returns)),
            ("In the money", percent(returns.cashes / returns.count), counted(returns.cashes, "time")),
        ]
        if bounties := returns.bounties:
            merged = any(
                each.summary.prize_holds_bounties and each.summary.prize for each in returns.tournaments
            )
            lines.append(("Bounties", write(bounties), "and more within GGPoker's prizes" * merged))
        if returns.tickets_won:
            lines.append(("Tickets", f"{returns.tickets_won:,}", f"worth {write(returns.tickets)}"))
    if spins := chip_ev_per_spin(tournaments):
        games, chips, error = spins
        margin = f" ± {number(CONFIDENCE * error, 0)}" if error else ""
        lines.append(("Chip EV per Spin", f"{number(chips, 1, signed=True)}{margin}", counted(games, "game")))
    return lines


def cautions(tournaments: Sequence[Tournament], wanted: Filter) -> str:
    said = []
    if lacking := Counter(each.lacks for each in tournaments if each.lacks):
        why = ", ".join(f"{cause} ({times:,})" for cause, times in lacking.most_common())
        said.append(
            f"Left out of the money figures: {why}. Import their summaries, or correct them in Results."
        )
    if unvalued := sum(each.summary.ticket == 0 for each in tournaments):
        said.append(f"No value is stated for {counted(unvalued, 'ticket')}, so the profit is too low.")
    if wanted.asks_of_hands:
        said.append("What the filter asks of a hand does not apply to whole tournaments.")
    return " ".join(said)


def listed(tournaments: Sequence[Tournament]) -> Sheet:
    """In the order given."""
    columns = (
        *map(SheetColumn, ("Date", "Site", "Tournament", "Kind", "Currency")),
        SheetColumn("Buy-in", cents),
        SheetColumn("Re-entries", lambda times: count(times) if times else ""),
        SheetColumn("Spent", cents),
        SheetColumn("Place", ordinal),
        SheetColumn("Of", count),
        *(
            SheetColumn(name, lambda won: cents(won) if won else "")
            for name in ("Prize", "Bounties", "Ticket")
        ),
        SheetColumn("Profit", gain, True),
        SheetColumn("Hands", count),
        SheetColumn("Chip EV", _points, True),
    )
    rows = [
        (
            *(local_time(each.moment)[:16], told.site, title(each), each.kind.capitalize(), each.currency),
            *(told.price, told.re_entries or 0, each.cost, told.place, told.entries, told.prize),
            *(told.bounties or 0, told.ticket or 0, each.net, each.hands, each.chip_ev),
        )
        for each in tournaments
        for told in (each.summary,)
    ]
    return Sheet(columns, rows)


def title(tournament: Tournament) -> str:
    summary = tournament.summary
    if summary.site == "Live":
        return summary.name or NO_FIGURE
    return f"{summary.name or ''} #{summary.number}".strip()


def totals(returns: Sequence[Returns], by: str) -> Sheet:
    columns = (
        SheetColumn(by.capitalize(), cents if by == "buy-in" else str),
        SheetColumn("Currency"),
        SheetColumn("Played", count),
        SheetColumn("Profit", gain, True),
        SheetColumn("ROI %", partial(number, places=1, trim=False, signed=True), True),
        SheetColumn("95% from", _points),
        SheetColumn("to", _points),
        SheetColumn("ITM %", count),
    )
    rows = [
        (
            *(name, each.currency, each.count, each.net),
            *(
                None if share is None else 100 * share
                for share in (each.roi, *(each.interval or (None, None)))
            ),
            100 * each.cashes / each.count,
        )
        for whole in returns
        for name, each in whole.grouped(_GROUPS[by]).items()
    ]
    return Sheet(columns, rows)
