"""Live sessions as CSV: Gecko's own, a player's spreadsheet, or a bankroll app's export."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from engine.base.csv_text import csv_of
from engine.base.errors import InputError
from engine.base.files import read_text
from engine.base.places import faults_in
from engine.histories.currencies import currency_in
from engine.histories.live_log import Session, new_id
from engine.payouts.amounts import plain, thousands_mark, write_amount
from engine.tracker.entered_session import TITLES, form_of, session_from
from engine.tracker.typed import (
    day_comes_first,
    read_clock,
    read_hours,
    read_moment,
    read_money,
    reads_two_ways,
)

_LARGEST = 8 * 2**20
_TITLE_ROWS = 30
# The headings of each field, in letters only. Of two in one file, the one that is listed first counts.
_HEADINGS = {
    "date": "date sessiondate startdate dateplayed day",
    "start": "starttime start started startedat timein",
    "end": "endtime end ended endedat timeout",
    "hours": "hours hoursplayed hrs durationhours durationh duration length sessionlength timeplayed",
    "minutes": "playingminutes minutes mins minutesplayed durationminutes durationmin durationmins",
    "break": "breakminutes breakmins",
    "venue": "venue location casino place room club where",
    "blinds": "stake stakes blinds",
    "small": "smallblind sb",
    "big": "bigblind bb",
    "currency": "currency",
    "buy_ins": "buyins totalbuyin totalbuyins buyin boughtin in",
    "rebuys": "rebuycosts rebuys rebuy topups addons",
    "cash_out": "cashout cashedout cashouts out",
    "net": "profit netprofit net profitloss winloss result pl pnl",
    "kind": "variant type gametype format sessiontype",
    "notes": "notes note sessionnote sessionnotes comment comments",
}
_FIELDS = {name: field for field, names in _HEADINGS.items() for name in names.split()}
_MONEY = ("buy_ins", "rebuys", "cash_out", "net")

Row = dict[str, str]


class AmbiguousDates(InputError):
    """No date in the file shows whether the day or the month comes first."""


class SessionFile(NamedTuple):
    sessions: list[Session]
    tournaments: int  # Rows that were passed over.
    other_profits: int  # Rows whose stated profit is not their cash-out less their buy-ins.
    assumed: str  # The currency of the rows that name none, if there are any.


def sessions_csv(sessions: Iterable[Session]) -> str:
    rows = ([*form_of(each).values(), each.net] for each in sessions)
    return csv_of([[*TITLES.values(), "Profit"], *rows])


def read_sessions(path: Path, currency: str, day_first: bool | None = None) -> SessionFile:
    """All of them, or a fault that names its line. `currency` is for a file that names none."""
    text = read_text(path, _LARGEST)
    with faults_in(str(path)):
        headed_in, rows = _table(text)
    dates = [row.get(field, "") for row in rows.values() for field in ("date", "start", "end")]
    day_first = day_first if (seen := day_comes_first(dates)) is None else seen
    if day_first is None and (date := next(filter(reads_two_ways, dates), "")):
        raise AmbiguousDates(
            f"{date!r:.40} could have the day or the month first: say which with --dates", str(path)
        )
    with faults_in(str(path)):
        thousands = thousands_mark(row.get(field, "") for row in rows.values() for field in _MONEY)
        sessions, tournaments, other_profits, assumed = [], 0, 0, ""
        for line, row in rows.items():
            if re.search(r"tourn|\bmtt\b|\bsng\b", plain(row.get("kind", ""))):
                tournaments += 1
                continue
            with faults_in(f"line {line}"):
                signed = currency_in(" ".join(row.get(field, "") for field in (*_MONEY, "blinds")))
                named = row.get("currency") or signed or headed_in
                form = _form(row, day_first, thousands) | {"currency": named or currency}
                sessions.append(session := session_from(form, day_first, thousands))
                assumed = assumed if named else currency
                other_profits += "net" in row and abs(_net(row, thousands) - session.net) > 0.005
    return SessionFile(sessions, tournaments, other_profits, assumed)


def not_yet_in(known: Iterable[Session], sessions: Iterable[Session]) -> dict[int, Session]:
    """By a new id. Two rows that are alike are two sessions, unless two such are known."""

    def marks(session: Session) -> tuple[object, ...]:
        return session.start[:16], session.venue.casefold(), session.spent, session.cash_out

    left, new = Counter(map(marks, known)), {}
    for session in sessions:
        left[marks(session)] -= 1
        if left[marks(session)] < 0:
            new[new_id()] = session
    return new


def _table(text: str) -> tuple[str, dict[int, Row]]:
    """The currency that the headings name, and by line the cells that hold something."""
    for mark in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
        try:
            for _, headings in zip(range(_TITLE_ROWS), reader, strict=False):
                columns = _columns(headings)
                if columns.keys() & {"date", "start"} and columns.keys() & {"cash_out", "net"}:
                    numbered = ((reader.line_num, cells) for cells in reader)
                    return currency_in(" ".join(headings)), dict(_rows(numbered, headings, columns))
        except csv.Error as error:
            raise InputError(f"is not CSV: {error}", f"line {reader.line_num}") from None
    raise InputError(
        "has no row of headings with Date, and Cash-out or Profit. Save the sheet as CSV with those"
    )


def _columns(headings: list[str]) -> dict[str, int]:
    names = [re.sub(r"\b(?:usd|eur|gbp|cad|aud)\b|h+:mm|[^a-z]", "", plain(each[:80])) for each in headings]
    return {_FIELDS[name]: names.index(name) for name in reversed(_FIELDS) if name in names}


def _rows(
    numbered: Iterable[tuple[int, list[str]]], headings: list[str], columns: Mapping[str, int]
) -> Iterator[tuple[int, Row]]:
    for line, cells in numbered:
        # A mark that keeps text from being run as a formula is no part of it.
        texts = [re.sub(r"^'(?=[-=+@\t\n])", "", cell).strip() for cell in cells]
        row = {field: texts[at] for field, at in columns.items() if at < len(texts) and texts[at]}
        named = re.match(r"(?:grand |sub)?totals?\b|sum\b|average\b", plain(next(filter(None, texts), "")))
        is_total = named and not re.search(r"\d", row.get("date") or row.get("start", ""))
        if row.keys() & set(_MONEY) and cells != headings and not is_total:
            if any(texts[len(headings) :]):
                raise InputError(
                    "has more cells than headings: put text with commas in quotes", f"line {line}"
                )
            yield line, row
        elif row.keys() & {"hours", "minutes", "end"} and cells != headings and not is_total:
            raise InputError("has no cash-out or profit", f"line {line}")


def _net(row: Row, thousands: str) -> float:
    with faults_in("Profit"):
        return read_money(row["net"], thousands, signed=True)


def _form(row: Row, day_first: bool | None, thousands: str) -> Row:
    form = row | _times(row, day_first)
    if "blinds" not in row and read_money(row.get("big", ""), thousands):
        form["blinds"] = f"{row.get('small') or row['big']}/{row['big']}"
    with faults_in("Rebuys"):
        if rebuys := read_money(row.get("rebuys", ""), thousands):
            if rebuys < read_money(row.get("buy_ins", ""), thousands) / 20:
                raise InputError(f"{rebuys:g} looks like a count: give what the rebuys cost")
            form["buy_ins"] = f"{row.get('buy_ins', 0)} + {row['rebuys']}"
    if "net" in row and "cash_out" not in row:
        net, given = _net(row, thousands), form.get("buy_ins", "0")
        with faults_in(TITLES["buy_ins"]):
            spent = sum(read_money(part, thousands) for part in given.split("+"))
        form["buy_ins"] = given if spent + net >= 0 else write_amount(-net)
        form["cash_out"] = write_amount(max(spent + net, 0))
    elif "net" in row and "buy_ins" not in form:
        form["buy_ins"] = write_amount(read_money(row["cash_out"], thousands) - _net(row, thousands))
    return form


def _times(row: Row, day_first: bool | None) -> Row:
    """The start and the hours. A start or an end may be a whole date, or only a time of day."""

    def moment(field: str, day: datetime.datetime | None) -> datetime.datetime:
        with faults_in(field.capitalize()):
            if day and not re.search(r"\d[-/.]\d+[-/.]|\d{4}", row[field]):
                return datetime.datetime.combine(day, read_clock(row[field]))
            return read_moment(row[field], day_first)

    day = moment("date", None) if "date" in row else None
    if not (start := moment("start", day) if "start" in row else day):
        raise InputError("is missing", TITLES["start"])
    hours = row.get("hours", "")
    with faults_in(TITLES["hours"]):
        if "minutes" in row:
            hours = write_amount(read_hours(row["minutes"]) / 60)
        elif not hours and row.keys() >= {"start", "end"}:
            length = (moment("end", start) - start).total_seconds() / 3600
            length += 24 * (-24 < length < 0)  # Past midnight.
            hours = write_amount(length - read_hours(row.get("break", "")) / 60)
    return {"start": start.isoformat(" "), "hours": hours}
