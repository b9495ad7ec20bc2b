"""The user's own preflop charts, by position and situation. Where there is none, the presets serve."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from engine.base.errors import InputError
from engine.base.files import read_text, write_whole
from engine.base.folders import user_data
from engine.base.records import Record
from engine.base.stored import format_of, locked, refuse_newer
from engine.ranges.presets import SITUATIONS, full_ring_seat, positions, preset_range
from engine.ranges.text import format_range, parse_range

FORMAT = 1
UNOPPOSED = ("open", "limp")
# The call and the raise of each decision. Between them they take a hand at most every time.
_CHOICES = (
    ("limp", "open"),
    ("check", "raise limp"),
    ("call", "three-bet"),
    ("call three-bet", "four-bet"),
    ("call four-bet", "five-bet"),
)
ALTERNATIVE = dict(_CHOICES) | {raising: calling for calling, raising in _CHOICES}
_LIMIT = 8 * 2**20

Key = tuple[str, str, str]  # Position, situation and opponent, with seats named as at a full table.


class Chart(Record):
    """`text` is the chance that each hand takes the action. With no `against`, it is against anyone."""

    seats: Annotated[int, Field(strict=True)] = 6
    position: str
    situation: str
    against: str = ""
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
    def key(self) -> Key:
        return _key(self.position, self.situation, self.against, self.seats)


class _File(Record):
    format: int
    charts: tuple[Chart, ...]

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        first: dict[tuple[int, Key], Chart] = {}
        for at, chart in enumerate(self.charts):
            if first.setdefault((chart.seats, chart.key), chart).text != chart.text:
                raise InputError(
                    f"is a second chart for {chart.position} to {chart.situation}", f"charts.{at}"
                )
        return self


def chart_range(position: str, situation: str, opponent: str | None = None, seats: int = 6) -> str:
    """As `preset_range`, but the user's own chart comes first."""
    return range_in_force(own_charts(), position, situation, opponent, seats)


def own_chart(position: str, situation: str, opponent: str | None = None, seats: int = 6) -> str | None:
    """As `chart_range`, or None if the user has no chart for it."""
    spot = own_charts(), position, situation, opponent, seats
    return range_in_force(*spot) if find_chart(*spot) else None


def range_in_force(
    charts: Sequence[Chart], position: str, situation: str, opponent: str | None, seats: int
) -> str:
    """The chart or else the preset, less what the other action at that decision takes first.

    Where the two overlap, the user's chart stands over a preset, a closer chart over a further one, and
    otherwise the raise, since a calling range is often written as all that goes on.
    """
    chart = find_chart(charts, position, situation, opponent, seats)
    text = chart.text if chart else preset_range(position, situation, opponent, seats)
    other = find_chart(charts, position, ALTERNATIVE[situation], opponent, seats)
    calls = situation in dict(_CHOICES)
    if not other or (chart and (_distance(chart, seats), calls) < (_distance(other, seats), not calls)):
        return text
    weights, left = parse_range(text), (1 - parse_range(other.text)).round(12)
    return format_range(np.minimum(weights, left)) if (weights > left).any() else text


def find_chart(
    charts: Iterable[Chart], position: str, situation: str, opponent: str | None, seats: int
) -> Chart | None:
    """One for this opponent beats one for anyone; then the nearest size of table, where the seat with as
    many players behind it counts as the same."""
    wanted = _key(position, situation, opponent, seats)
    fitting = (chart for chart in charts if chart.key in (wanted, (*wanted[:2], "")))
    return min(fitting, key=lambda chart: _distance(chart, seats), default=None)


def _distance(chart: Chart, seats: int) -> tuple[bool, int]:
    return not chart.against, abs(chart.seats - seats)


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
        kept = {(chart.seats, chart.key): chart for chart in before}
        for chart in without:
            kept.pop((chart.seats, chart.key), None)
        kept |= {(chart.seats, chart.key): chart for chart in new}
        write_charts(path, [kept[key] for key in sorted(kept)])
    return [chart for chart in before if kept.get((chart.seats, chart.key)) != chart]


def read_charts(path: Path) -> tuple[Chart, ...]:
    text = read_text(path, _LIMIT)
    try:
        data: Any = json.loads(text)
        refuse_newer(version := format_of(data), FORMAT)
        if version != FORMAT or "charts" not in data:
            raise InputError('is not a file of preflop charts: it needs "format": 1 and "charts"')
        return _File.from_data(data).charts
    except InputError as error:
        raise error.within(str(path)) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON: {error}", str(path)) from None


def write_charts(path: Path, charts: Iterable[Chart]) -> None:
    entries = [chart.model_dump() for chart in charts]
    write_whole(path, json.dumps({"format": FORMAT, "charts": entries}, indent=1) + "\n")


def _key(position: str, situation: str, opponent: str | None, seats: int) -> Key:
    against = full_ring_seat(opponent, seats) if opponent and situation not in UNOPPOSED else ""
    return full_ring_seat(position, seats), situation, against
