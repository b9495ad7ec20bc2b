"""The plots and the pinned result that are saved with a scenario."""

from typing import Self

from pydantic import model_validator

from engine.base.records import Number, Record


class PlotAxis(Record):
    """An input to vary. An end that is not given follows the scenario."""

    address: str
    low: Number | None = None
    high: Number | None = None

    @model_validator(mode="after")
    def _runs_upward(self) -> Self:
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise ValueError(f"should run from low to high, not from {self.low:g} to {self.high:g}")
        return self


class Plot(Record):
    """Each action's EV against `x`, or with `y` a map of the best action."""

    x: PlotAxis
    y: PlotAxis | None = None
    decision: str | None = None  # the line of the hero's decision; by default the first

    @property
    def axes(self) -> tuple[PlotAxis, ...]:
        return (self.x, self.y) if self.y else (self.x,)

    def renamed(self, old: str, new: str) -> "Plot":
        """The same plot after a line or a player has changed its name."""

        def moved(name: str) -> str:
            return new + name[len(old) :] if f"{name}/".startswith((f"{old}/", f"{old}.")) else name

        x, y = (axis and axis.but(address=moved(axis.address)) for axis in (self.x, self.y))
        return self.but(x=x, y=y, decision=self.decision and moved(self.decision))


class PinnedLine(Record):
    frequency: Number
    ev: Number
    ev_all: Number


class Pin(Record):
    """A result kept to compare later edits with."""

    hero: str
    hand: str | None = None
    in_prizes: bool = False
    ev: Number
    lines: dict[str, PinnedLine]
