"""A scenario's numbers as things to vary: what each is called, how far it can go, and how to set it."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from engine.analysis.inputs.derived import Derived
from engine.base.errors import InputError
from engine.scenario.addresses import read_input, with_input
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.scenario.sizes import Size

Kind = Literal["probability", "percent", "chips", "size", "number", "count"]
FAR = 20  # an amount with no natural end is searched up to this many times what a plot shows


@dataclass(frozen=True)
class Input:
    """Every figure is in the unit that `set_input` takes: a size is in chips, however it is written."""

    address: str
    kind: Kind
    words: str  # "your equity when called"
    value: float | None  # None where the scenario does not give it as one number
    low: float
    high: float  # `low` to `high` is what a plot shows
    limit: float  # a search for break-evens goes on to here
    line: str | None = None  # the action that it belongs to
    assumed: bool = True  # False for what only follows from other inputs, or is not in use
    pot: float = 1  # the chips in play at the root
    listed: bool = True  # False for a setting that makes no difference where it stands

    @property
    def in_chips(self) -> bool:
        return self.kind in ("chips", "size")

    @property
    def scale(self) -> float:
        """The change that counts as 1 when inputs are compared: certainty, the pot, or the whole span."""
        if self.in_chips:
            return self.pot
        return {"probability": 1, "percent": 100}.get(self.kind, self.high - self.low)

    def rounded(self, value: float) -> float:
        """The nearest value that someone might have typed, for a marker that is dragged."""
        near = round(value, 0 if self.kind == "count" else self._places + 1)
        return min(max(near, self.low), self.high)

    def stepped(self, value: float, steps: int) -> float:
        step = 1 if self.kind == "count" else 10.0**-self._places
        return self.rounded((round(value / step) + steps) * step)

    def steps_between(self, low: float, high: float) -> list[float]:
        step = 10.0**-self._places
        return [self.rounded(at * step) for at in range(math.ceil(low / step), math.floor(high / step) + 1)]

    @property
    def _places(self) -> int:
        """The decimals that give some tens to hundreds of steps across a plot."""
        return 2 - round(math.log10(self.high - self.low))


def get_input(scenario: Scenario, address: str) -> Any:
    """The value at any address, derived ones included."""
    if not (derived := Derived.parse(address)):
        return read_input(scenario, address)
    try:
        return derived.read(scenario)
    except InputError as error:
        raise InputError(error.cause, address) from None


def set_input(scenario: Scenario, address: str, value: Any) -> Scenario:
    """The one way in which `--set`, sweeps and markers change an input."""
    if not (derived := Derived.parse(address)):
        return with_input(scenario, address, value)
    try:
        return derived.write(scenario, value)
    except InputError as error:
        raise InputError(error.cause, address) from None


def move_input(scenario: Scenario, moved: Input, value: float) -> Scenario:
    """`set_input` for a dragged marker: a size written as a share of the pot or a multiple stays one."""
    if moved.kind == "size" and (unit := Size.parse(read_input(scenario, moved.address)).unit) in ("%", "x"):
        game = build_game(scenario)
        move = (
            game.node(moved.line).move if moved.line else game.spot.history[int(moved.address.split(".")[1])]
        )
        start, one = (Size(amount, unit).chips(move.before) for amount in (0, 1))
        amount = round((value - start) / (one - start), 0 if unit == "%" else 2)
        if amount > 0 and Size(amount, unit).chips(move.before) >= moved.low:
            return set_input(scenario, moved.address, Size(amount, unit).written)
    return set_input(scenario, moved.address, value)
