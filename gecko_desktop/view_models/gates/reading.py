"""One gate on one board: its curves, its range, and what each action says about a hand."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards
from engine.opponents.population.model import Evidence
from engine.ranges.cells import cell_sums
from engine.scenario.settings.gate import GateSettings, GateShape
from engine.scenario.spot import Move
from gecko_desktop.view_models.gates.sites import GateSite

EQUITIES = np.linspace(0, 1, 201)  # where the curves are drawn
DRAW = 0.3  # the improvement of the dashed curves
BINS = np.linspace(0, 1, 41)


class Update(NamedTuple):
    """prior × likelihood ÷ frequency = posterior. The last is NaN after an action that is never taken."""

    prior: float
    likelihood: float
    frequency: float
    combos: int

    @property
    def multiple(self) -> float:
        return self.likelihood / self.frequency if self.frequency else np.nan

    @property
    def posterior(self) -> float:
        return self.prior * self.multiple


@dataclass(frozen=True, eq=False)
class GateReading:
    """Arrays end in the 1,326 combos, except the curves."""

    site: GateSite
    board: Cards
    dead: Cards
    dealt: Cards  # since the root
    options: tuple[Move, ...]
    words: tuple[str, ...]  # for each action
    settings: GateSettings
    shape: GateShape
    parts: list[str]  # those of the shape that make a difference here
    targets: Floats  # [action]
    prior: Floats
    equity: Floats
    improvement: Floats
    probabilities: Floats  # [action, combo]
    curves: Floats  # [action, equity], with no draw
    draw_curves: Floats
    predicted: Floats  # the population's fold, call and raise
    evidence: Evidence
    about: str

    @property
    def live(self) -> Bools:
        return unblocked(self.board + self.dead)

    @property
    def averages(self) -> Floats:
        return self.probabilities @ self.prior

    @property
    def histogram(self) -> Floats:
        """[action, bin]: the range's weight by equity, split by what it does."""
        taking = self.prior * self.probabilities
        return np.array([np.histogram(self.equity, BINS, weights=weights)[0] for weights in taking])

    def posterior(self, action: int) -> Floats:
        return ratio(self.prior * self.probabilities[action], self.averages[action], 0)

    def cells(self, action: int) -> Floats:
        """[(before, after, change), cell]"""
        before, after = cell_sums(self.prior), cell_sums(self.posterior(action))
        return np.array([before, after, after - before])

    def update(self, action: int, combo: int) -> Update:
        chance = self.probabilities[action, combo]
        return Update(float(self.prior[combo]), float(chance), float(self.averages[action]), 1)

    def class_update(self, action: int, cell: int) -> Update:
        members = (cell == CELL_OF) & self.live
        prior, chances = self.prior[members], self.probabilities[action, members]
        weights = prior if prior.any() else None
        likelihood = float(np.average(chances, weights=weights)) if len(prior) else np.nan
        return Update(float(prior.sum()), likelihood, float(self.averages[action]), len(prior))

    def likeliest(self, among: Bools | None = None) -> int:
        """The combo of most weight; of several, the strongest."""
        allowed = self.live if among is None else self.live & among
        return int(np.lexsort((self.equity, self.prior, allowed))[-1])

    def nearest(self, equity: float) -> int:
        """The combo in the range whose equity is closest to this."""
        return int(np.where(self.prior > 0, np.abs(self.equity - equity), np.inf).argmin())

    def sample(self, combo: int, seed: int) -> int:
        """An action drawn for one hand: the same one whenever the seed, hand and street are the same."""
        draw = np.random.default_rng([seed, combo, len(self.board)]).random()
        running = np.cumsum(self.probabilities[:, combo])
        return int(np.searchsorted(running / running[-1], draw, side="right"))
