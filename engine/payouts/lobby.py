"""A payout structure as a lobby, a spreadsheet or a tournament summary has it, or as a plain list."""

import csv
import re
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.payouts.amounts import (
    CURRENCY,
    plain,
    read_amount,
    read_amounts,
    thousands_mark,
    write_amount,
)
from engine.table.icm import check_size

_ORDINAL = r"(?:st|nd|rd|th|er|e|o|°)(?![a-z])"
_PLACE = rf"#?(\d{{1,2}},\d{{3}}(?= ?(?:st|nd|rd|th|-))|\d{{1,9}})(?:{_ORDINAL}|\.(?!\d))?"
_PLACES = rf"(?:(?:place|rank|position)s? )?{_PLACE}(?: ?(?:-|~|to) ?{_PLACE})?(?: places?)?"
_ROW = re.compile(rf"{_PLACES}(?: ?[-:=|);,\t] ?| |$|(?=[$€£¥₹]))(.*)")
_DASHED = re.compile(rf"{_PLACES} - (?=\d[\d., ]*(?:{CURRENCY.pattern})?$)")
_DASH_THEN_PRIZE = re.compile(rf"\d+{_ORDINAL}(?: - [\d., ]+|-[\d.,]+)(?:{CURRENCY.pattern}|%)?")
_NEXT_ROW = re.compile(r"[,;]? (?<!- )(?<!to )(?=\d+(?:st|nd|rd|th)\b)")  # on the same line
_FINISHER = re.compile(r"(\d{1,9}): .*\S \([^()\d]*\),(.*)")  # `3: Hero (Norway), $18.00 (20%)`
_POOL = re.compile(r'"?(?:total )?prize ?pool\b[:,;=|\s"]*(.*\d[^,;|\t"]*)[,;|\s"]*')
_TOTAL = re.compile(r'[,;|\s"]*(?:total|sum)\b')
_FIGURE = re.compile(r'\d|^"?(?:n/?a|nan|-?inf\w*|null|none|tb[ad]|#\S+|[-?]|")"?$')  # or a gap for one
_ONE_AMOUNT = re.compile(r"\d{1,3}[ ,]\d{3}\b|\d+(?:[.,]\d\d?)?(?![\d,;])\D*$")  # at the start of a line
_ASIDE = re.compile(r" ?(?:\+ ?bount\w*|each|\(.*\))")
_SHARE = re.compile(r" ?\([\d., ]+%\)")
_PLACE_TITLE = re.compile(r"#$|(?:place|rank|pos|position|finish)s?\b(?! paid)")
_PRIZE_TITLE = re.compile(r"(?!.*(?:bount|pool)).*(?:\b(?:prize|payout|winning|amount|percent|share)|%)")

Line = tuple[int, str]


class _Row(NamedTuple):
    first: int
    last: int
    line: int
    cells: list[str]  # One of them is the prize.


def read_payouts(text: str) -> tuple[float, ...]:
    """Each place's prize, first place first. A line such as `Prize pool $2,000` makes percentages money.

    >>> read_payouts("1st $1,200\\n2nd-3rd $450.50"), read_payouts("50, 30, 20")
    ((1200.0, 450.5, 450.5), (50.0, 30.0, 20.0))
    """
    return falling(read_prizes(text))


def falling(payouts: tuple[float, ...]) -> tuple[float, ...]:
    """No tournament pays a lower place more, so that is a slip, or text that was not read as meant."""
    for place, (above, prize) in enumerate(pairwise(payouts), 2):
        if prize > above:
            raise InputError(
                f"the prizes rise from {write_amount(above)} for {ordinal(place - 1)} place to "
                f"{write_amount(prize)} for {ordinal(place)}: a lower place cannot be paid more"
            )
    return payouts


def read_prizes(text: str) -> tuple[float, ...]:
    """Like `read_payouts`, whether or not they fall."""
    lines, pool = [], None
    for number, written in enumerate(text.splitlines(), 1):
        line = plain(written).strip(" ")
        if found := _POOL.fullmatch(line):
            pool = _amount(found[1], "", number)[0]
        elif (line == "-" or line.strip(" \t,;|-")) and not _TOTAL.match(line):
            lines.append((number, line))
    rows = _finishers(lines) or _table(lines) or _lobby(lines)
    prizes = _by_place(rows) if rows else _listed(lines)
    if text.strip() and not prizes:
        raise InputError("there are no prizes here: give lines such as 4th-6th $120, or 50, 30, 20")
    return _in_one_unit(prizes, pool)


def _finishers(lines: list[Line]) -> list[_Row]:
    """A PokerStars summary lists everyone, with nothing after those who were not paid."""
    if not any(_FINISHER.fullmatch(line) for _, line in lines):
        return []
    rows = [
        _Row(int(row[1]), int(row[1]), number, [row[2]])
        if (row := _FINISHER.fullmatch(line))
        else _row(line, number)
        for number, line in lines
        if re.match(r"\d+: ", line)
    ]
    while len(rows) > 1 and not rows[-1].cells[0].strip():
        rows.pop()
    return rows


def _table(lines: list[Line]) -> list[_Row]:
    """Cells under a row of titles, which say which column is which."""
    below = iter(lines)
    for _, line in below:
        if re.search(r"\d", line):
            continue
        mark = next((mark for mark in "\t;|," if mark in line), ",")
        titles = _cells(line, mark)
        places = [column for column, title in enumerate(titles) if _PLACE_TITLE.match(title)]
        prizes = [column for column, title in enumerate(titles) if _PRIZE_TITLE.match(title)]
        if prizes and len(titles) > 1 and places != prizes:
            break
    rows: list[_Row] = []
    for number, line in below:
        if not (rows or re.search(r"\d", line)):  # A second row of titles.
            continue
        if places and mark not in line and _ROW.fullmatch(line):
            rows.append(_row(line, number))
            continue
        cells = _cells(line, mark) + [""] * len(titles)
        if any(spilt := cells[len(titles) :]):
            if mark != "," or prizes != [len(titles) - 1]:
                raise InputError("has more cells than there are titles", f"line {number}")
            cells[len(titles) - 1] += "".join(f",{cell}" for cell in spilt if cell)  # `1,$1,200` unquoted
        place = cells[places[0]].removesuffix(".0") if places else str(len(rows) + 1)
        if not (span := re.fullmatch(_PLACES, place)):
            fault = f"{place!r:.40} is not a place" if place else "the place is missing"
            raise InputError(fault, f"line {number}")
        money = [cells[column] for column in prizes if not re.search("percent|share|%", titles[column])]
        shares = [re.sub(r"(?<=\d)$", "%", cells[column]) for column in prizes]
        rows.append(_Row(*_span(span), number, money or shares))
    return rows


def _cells(line: str, mark: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    except csv.Error:
        raise InputError(f"{line!r:.40} is not a row of a table") from None


def _lobby(lines: list[Line]) -> list[_Row]:
    """Lines that each start with their place. There are none if they are a plain list."""
    lines = [
        (number, row)
        for number, line in lines
        if re.search(r"\d", line)  # Headings have no figures.
        for row in _NEXT_ROW.split(_place_first(line))
    ]
    texts = [row for _, row in lines]
    firsts = [_span(found)[0] if (found := _ROW.fullmatch(row)) else 0 for row in texts]
    if all(_ONE_AMOUNT.match(row) for row in texts):
        # `1 500` is first place's 500 only if second place comes next.
        has_places = firsts[:2] == [1, 2] and not texts[0].isdigit()
    else:
        has_places = {1, 2} <= set(firsts)
    if not (
        has_places
        or texts[:3:2] == ["1", "2"]
        or any(re.search(rf"\d{_ORDINAL}|^\d+\.? ?[-:] ?\S", row) for row in texts)
    ):
        return []
    # `1 - 3 500` is not three places if every line has such a dash, and the places go up by one.
    dashed = all(map(_DASHED.match, texts)) and any(after == first + 1 for first, after in pairwise(firsts))
    # Copied from a page, each cell has a line to itself.
    by_cell = len(texts) % 2 == 0 and all(re.fullmatch(_PLACES, row) for row in texts[::2])
    by_cell = by_cell and not any(re.search(rf"\d{_ORDINAL}|-", row) for row in texts[1::2])
    rows, waiting = [], iter(lines)
    for number, line in waiting:
        alone = re.fullmatch(_PLACES, line)
        if dashed or (not by_cell and (_DASH_THEN_PRIZE.fullmatch(line) or (alone and line[-1].isdigit()))):
            line = ": ".join(line.rsplit("-", 1))
        elif alone and by_cell:
            line = f"{line}: {next(waiting, (0, ''))[1]}"
        rows.append(_row(line, number))
    return rows


def _place_first(line: str) -> str:
    """A row of a table with no titles, whose place may be in any column if its prize has a currency."""
    mark = "\t" if "\t" in line or '"' not in line else ";" if ";" in line else ","
    cells = [cell for cell in _cells(line, mark) if cell]
    places = [cell for cell in cells if re.fullmatch(_PLACES, cell)]
    if places and any(map(CURRENCY.search, cells)):
        cells.insert(0, cells.pop(cells.index(places[0])))
    return re.sub(" +", " ", "\t".join(cells))


def _row(line: str, number: int) -> _Row:
    if not (row := _ROW.fullmatch(line)):
        raise InputError(f"{line!r:.50} is not a place and its prize", f"line {number}")
    return _Row(*_span(row), number, re.split(r"[\t|;]|,(?!\d)| - |(?<=%) | (?=[\d.,]+ ?%)", row[3]))


def _span(places: re.Match[str]) -> tuple[int, int]:
    return int(places[1].replace(",", "")), int((places[2] or places[1]).replace(",", ""))


def _by_place(rows: list[_Row]) -> list[tuple[float, str]]:
    written = [(row, _prize(row)) for row in sorted(rows)]
    mark = thousands_mark(prize for _, prize in written)
    prizes: list[tuple[float, str]] = []
    for (first, last, number, _), prize in written:
        if last < first or first < 1:
            raise InputError(f"there are no places from {first} to {last}", f"line {number}")
        if first != len(prizes) + 1:
            fault = f"{first} has two prizes" if first <= len(prizes) else f"{len(prizes) + 1} has no prize"
            raise InputError(f"place {fault}", f"line {number}")
        check_size(0, last)
        prizes += [_amount(prize, mark, number)] * (last + 1 - first)
    return prizes


def _prize(row: _Row) -> str:
    """Money goes before a bare figure, and that before a share. A cell may also be a player's name."""
    cells = [cell for written in row.cells if (cell := _ASIDE.sub("", written).strip())]
    figures = [cell for cell in cells if re.search(r"\d", cell)]
    money = [cell for cell in figures if CURRENCY.search(cell)]
    bare = [cell for cell in figures if not re.search(r"^[a-z]|%", cell)]
    after = figures[figures.index(money[0]) :] if money else []  # `$3; 500` may be one amount, cut in two.
    found = [cell for cell in after if cell in money or cell in bare] or bare or figures
    if len(found) > 1:
        raise InputError(
            f"either {found[0]!r:.20} or {found[1]!r:.20} could be the prize", f"line {row.line}"
        )
    if not found:
        fault = f"{' '.join(cells)!r:.40} is not a place and its prize"
        raise InputError(fault if cells else f"place {row.first} has no prize", f"line {row.line}")
    return re.sub(r"^[^\d$€£¥₹-][^$€£¥₹]* (?=[$€£¥₹]\d)", "", found[0])  # a name before the money


def _listed(lines: list[Line]) -> list[tuple[float, str]]:
    """Words may stand above the list and below it. Inside it they stand where a prize should."""
    figures = [at for at, (_, line) in enumerate(lines) if _FIGURE.search(line)]
    inside = lines[figures[0] : figures[-1] + 1] if figures else []
    for number, line in inside:
        if not re.search(r"\d", line):
            raise InputError(f"{line!r:.40} is not a prize", f"line {number}")
    if figures and any(_PLACE_TITLE.fullmatch(line.strip('"')) for _, line in lines[: figures[0]]):
        raise InputError("these are places with no prizes beside them")
    return read_amounts("\n".join(_SHARE.sub("", line).replace('"', "") for _, line in inside), falling=True)


def _amount(text: str, mark: str, line: int) -> tuple[float, str]:
    with faults_in(f"line {line}"):
        return read_amount(text, mark)


def _in_one_unit(prizes: list[tuple[float, str]], pool: float | None) -> tuple[float, ...]:
    check_size(0, len(prizes))
    for value, unit in prizes:
        if unit not in ("", "%"):
            raise InputError(f"a prize is money or a percentage, not {write_amount(value)} {unit}")
    if pool is not None:
        return tuple(round(value * pool / 100, 10) if unit else value for value, unit in prizes)
    # `50, 30, 20%` is all percentages.
    if len({unit for _, unit in prizes}) > 1 and round(sum(value for value, _ in prizes)) != 100:
        raise InputError(
            "some prizes are percentages and some are money: add a line such as Prize pool $2,000"
        )
    return tuple(value for value, _ in prizes)


def write_payouts(payouts: tuple[float, ...], between: str = "\n") -> str:
    """The structure as a lobby would print it, which `read_payouts` reads back."""
    rows, first = [], 1
    for prize, run in groupby(payouts):
        last = first + len(list(run)) - 1
        places = ordinal(first) if first == last else f"{ordinal(first)}-{ordinal(last)}"
        rows.append(f"{places} {write_amount(prize)}")
        first = last + 1
    return between.join(rows)


def payouts_line(payouts: tuple[float, ...]) -> str:
    """For a field of one line: a plain list while that is short."""
    return write_payouts(payouts, ", ") if len(payouts) > 9 else ", ".join(map(write_amount, payouts))


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
