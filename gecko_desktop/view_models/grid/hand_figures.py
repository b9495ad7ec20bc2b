"""Figures for each of the 1,326 combos, as plain values that pass from a worker to the window."""

from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.scenario.spot import Move
from gecko_desktop.view_models.grid.subjects import Subject


def unknown() -> Floats:
    return np.full(COMBOS, np.nan)


@dataclass(frozen=True, eq=False)
class HandStrategy:
    """A decision hand by hand. Arrays are [action, combo], except the actor's range, `weights`."""

    line: str
    labels: tuple[str, ...]
    moves: tuple[Move, ...]
    weights: Floats
    probabilities: Floats
    evs: Floats

    @property
    def shares(self) -> list[float]:
        """Each action's share of the actor's own range."""
        taking = np.nan_to_num(self.probabilities) @ self.weights
        return [float(weight / (self.weights.sum() or 1)) for weight in taking]


@dataclass(frozen=True, eq=False)
class HandFigures:
    """What only an analysis can tell about a subject. `ev` is that of the player whose range it is."""

    subject: Subject
    board: Cards
    choices: HandStrategy | None = None
    taken: int = 0  # which of the choices the subject is
    equity: Floats = field(default_factory=unknown)
    ev: Floats = field(default_factory=unknown)
    reply: HandStrategy | None = None  # facing a bet, if the subject is that bet or an answer to it
    exact: bool = True
    weights: Floats | None = None  # of a `RangeNow`
