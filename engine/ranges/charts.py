"""Preflop charts by position, situation, depth and ante: the user's own, and some from solves."""

import json
import math
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.files import read_text, write_whole
from engine.base.folders import resource, user_data
from engine.base.records import Chips, Record
from engine.base.stored import format_of, locked, refuse_newer
from engine.ranges.library import SavedRange
from engine.ranges.positions import full_ring_seat, positions
from engine.ranges.text import parse_range

FORMAT = 2
SHIPPED = resource("ranges", "solved-charts.json")  # `python -m engine.solver.preflop.shipping` rebuilds it.
UNOPPOSED = ("open", "limp")
# The call and the raise of each decision. Between them they take a hand at most every time.
STAGES = (  # by the raises so far
    ("limp", "open"),
    ("call", "three-bet"),
    ("call three-bet", "four-bet"),
    ("call four-bet", "five-bet"),
)
OVER_A_LIMP = "check", "raise limp"
_CHOICES = (*STAGES, OVER_A_LIMP)
SITUATIONS = ("open", *(each for stage in STAGES[1:] for each in stage), "limp", *OVER_A_LIMP)
ALTERNATIVE = dict(_CHOICES) | {raising: calling for calling, raising in _CHOICES}
_NEAR = 1.25  # A chart serves stacks up to this many times deeper or shallower than its own.
_LIMIT = 8 * 2**20

Key = tuple[str, str, str]  # Position, situation and opponent, with seats named as at a full table.


class Turn(NamedTuple):
    """What a chart is for. Without `against`, `depth` or `ante`, it is for any."""

    position: str
    situation: str
    against: str = ""
    seats: int = 6
    depth: float | None = None  # the effective stack, in big blinds
    ante: float | None = None  # all the antes together, in big blinds

    @property
    def key(self) -> Key:
        opposed = self.against and self.situation not in UNOPPOSED
        against = full_ring_seat(self.against, self.seats) if opposed else ""
        return full_ring_seat(self.position, self.seats), self.situation, against

    @property
    def alternative(self) -> "Turn":
        return self._replace(situation=ALTERNATIVE[self.situation])

    @property
    def calls(self) -> bool:
        return self.situation in dict(_CHOICES)


class Chart(Record):
    """`text` is the chance that each hand takes the action. The rest is its `Turn`."""

    seats: Annotated[int, Field(strict=True)] = 6
    position: str
    situation: str
    against: str = ""
    depth: Annotated[Chips, Field(gt=0)] | None = None
    ante: Chips | None = None
    text: str

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.situation not in situations(self.position, self.seats):
            listed = ", ".join(situations(self.position, self.seats))
            raise InputError(
                f"{self.situation!r} is not a situation for {self.position}; choose from {listed}"
            )
        if self.against and self.against not in opponents(self.position, self.situation, self.seats):
            raise InputError(f"{self.position} cannot {self.situation} against {self.against!r}")
        parse_range(self.text)
        return self

    @property
    def turn(self) -> Turn:
        return Turn(self.position, self.situation, self.against, self.seats, self.depth, self.ante)

    @property
    def place(self) -> tuple[int, Key, float, float]:
        """No two of the user's charts share one, and they are listed in this order."""
        return self.seats, self.turn.key, self.depth or 0, -1 if self.ante is None else self.ante


class _File(Record):
    format: int
    charts: tuple[Chart, ...]

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        first: dict[object, Chart] = {}
        for at, chart in enumerate(self.charts):
            if first.setdefault(chart.place, chart).text != chart.text:
                raise InputError(
                    f"is a second chart for {chart.position} to {chart.situation}", f"charts.{at}"
                )
        return self


def range_in_force(charts: Sequence[Chart], turn: Turn, solved: Floats) -> Floats:
    """By combo: the chart or else `solved`, less what the other action at that decision takes first.

    Where the two overlap, the user's chart stands over the solve, a closer chart over a further one, and
    otherwise the raise, since a calling range is often written as all that goes on.
    """
    chart, other = find_chart(charts, turn), find_chart(charts, turn.alternative)
    weights = parse_range(chart.text) if chart else solved
    if not other or (
        chart and (_distance(chart, turn), turn.calls) < (_distance(other, turn), not turn.calls)
    ):
        return weights
    return np.minimum(weights, (1 - parse_range(other.text)).round(12))


def find_chart(charts: Iterable[Chart], turn: Turn) -> Chart | None:
    """The closest that fits. The seat with as many players behind it counts as the same at any table."""
    keys = turn.key, (*turn.key[:2], "")
    fitting = (
        chart
        for chart in charts
        if chart.situation == turn.situation and chart.turn.key in keys and _suits_the_game(chart, turn)
    )
    return min(fitting, key=lambda chart: _distance(chart, turn), default=None)


def _suits_the_game(chart: Chart, turn: Turn) -> bool:
    is_near = not chart.depth or bool(turn.depth and 1 / _NEAR <= chart.depth / turn.depth <= _NEAR)
    return is_near and (chart.ante is None or (turn.ante is not None and bool(chart.ante) == bool(turn.ante)))


def _distance(chart: Chart, turn: Turn) -> tuple[float, float, bool, int]:
    """Depth counts first, then the ante, then being for this opponent, then the size of the table."""
    depth = abs(math.log(chart.depth / turn.depth)) if chart.depth and turn.depth else math.inf
    ante = math.inf if chart.ante is None or turn.ante is None else abs(chart.ante - turn.ante)
    return depth, ante, not chart.against, abs(chart.seats - turn.seats)


@cache
def shipped_charts() -> tuple[Chart, ...]:
    """From solves of 100 bb without antes or rake, for what cannot wait for one. The tests validate them."""
    return tuple(Chart.model_construct(**entry) for entry in json.loads(SHIPPED.read_text("utf-8"))["charts"])


def shipped_ranges() -> list[SavedRange]:
    return [
        SavedRange.model_construct(
            folder=f"{chart.seats} players/{chart.situation.capitalize()}",
            name=chart.position + (f" vs {chart.against}" if chart.against else ""),
            text=chart.text,
        )
        for chart in sorted(
            shipped_charts(), key=lambda chart: (chart.seats, SITUATIONS.index(chart.situation))
        )
        if chart.text
    ]


def situations(position: str, seats: int) -> list[str]:
    """Those that can arise for this seat."""
    full_ring_seat(position, seats)
    possible = [each for each in SITUATIONS if each in UNOPPOSED or opponents(position, each, seats)]
    return [each for each in possible if position != "BB" or each not in UNOPPOSED]


def opponents(position: str, situation: str, seats: int) -> tuple[str, ...]:
    """Who can have made the raise, or the limp, that this seat answers."""
    order = positions(seats)
    if situation in UNOPPOSED or position not in order or (situation == "check" and position != "BB"):
        return ()
    at = order.index(position)
    return order[at + 1 :] if situation in ("call three-bet", "four-bet") else order[:at]


def own_charts() -> tuple[Chart, ...]:
    path = user_data("charts.json")
    return read_charts(path) if path.exists() else ()


def keep_charts(new: Iterable[Chart], without: Iterable[Chart] = ()) -> list[Chart]:
    """Add or overwrite some and delete others. Returns those that are gone, which another window may have
    made. A file that cannot be read is never written over."""
    with locked(path := user_data("charts.json")):
        before = own_charts()
        kept = {chart.place: chart for chart in before}
        for chart in without:
            kept.pop(chart.place, None)
        kept |= {chart.place: chart for chart in new}
        write_charts(path, [kept[key] for key in sorted(kept)])
    return [chart for chart in before if kept.get(chart.place) != chart]


def read_charts(path: Path) -> tuple[Chart, ...]:
    text = read_text(path, _LIMIT)
    try:
        data: Any = json.loads(text)
        refuse_newer(version := format_of(data), FORMAT)
        if version not in (1, FORMAT) or "charts" not in data:
            raise InputError('is not a file of preflop charts: it needs "format": 2 and "charts"')
        return _File.from_data(data).charts
    except InputError as error:
        raise error.within(str(path)) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON: {error}", str(path)) from None


def write_charts(path: Path, charts: Iterable[Chart]) -> None:
    entries = [chart.model_dump(exclude_none=True) for chart in charts]
    write_whole(path, json.dumps({"format": FORMAT, "charts": entries}, indent=1) + "\n")
