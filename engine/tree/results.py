"""What an analysis says about lines and choices. Every error is one standard error, and 0 when exact."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

MEANINGFUL = 2.0  # percent of the pot: with more left to exploit, the favoured action often still changes
# A quick solve's usual errors, in pots: in a whole range's EV, and in one hand's. See docs/internals.md.
QUICK_RANGE_ERROR, QUICK_HAND_ERROR = 0.002, 0.02


@dataclass(frozen=True)
class Line:
    """EVs are the hero's, counted from the root: chips, or prize equity under ICM."""

    player: str  # who takes the line's last action
    frequency: float  # given its decision
    reach: float  # from the root
    ev: float  # over the hands that take the action, so never to be compared with a sibling's
    ev_all: float  # had every hand at the decision taken it
    contribution: float
    frequency_error: float = 0.0
    reach_error: float = 0.0
    ev_error: float = 0.0
    ev_all_error: float = 0.0
    contribution_error: float = 0.0
    unfinished: float = 0.0  # the share of the line that ends by checking down
    chip_ev: float | None = None  # from here on, only under ICM
    chip_ev_all: float | None = None
    busts: Mapping[str, float] = field(default_factory=dict)  # by player: the chance of losing every chip
    chip_ev_error: float = 0.0
    bust_errors: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class BestAction:
    """The hero's best action at one decision, by `ev_all`; for one hand in an equilibrium, its favourite."""

    best: str
    runner_up: str
    margin: float
    error: float  # of the margin, from sampling; a solve gives no bound for one decision
    indifferent: bool
    mixed: bool = False  # the hero's `hand` takes both actions at the equilibrium


@dataclass(frozen=True, eq=False)
class Solution:
    """How near a solve has come to the equilibrium."""

    gains: Mapping[int, float]  # by seat: from a true best response, in percent of `stake`
    iterations: int  # in this solve
    accuracy: float  # asked for, in percent of the pot
    stake: float  # the chips in play at the root, or the prize pool
    pot_worth: float  # what those chips are worth, in the same money
    bytes_used: int
    solver: Any = field(repr=False)  # for `engine.solver` to go on from

    @property
    def exploitability(self) -> float:
        return sum(self.gains.values()) / len(self.gains)

    @property
    def of_pot(self) -> float:
        """The exploitability in percent of what the pot is worth: under ICM, little of the prize pool."""
        return self.exploitability * self.to_pot

    @property
    def to_pot(self) -> float:
        return self.stake / self.pot_worth

    @property
    def slack(self) -> float:
        return self.exploitability / 100 * self.stake

    @property
    def converged(self) -> bool:
        return self.of_pot <= self.accuracy

    @property
    def meaningful(self) -> bool:
        return self.of_pot <= MEANINGFUL


@dataclass(frozen=True, eq=False)
class QuickSolution:
    """A solve that rests on pooled cards. Its exploitability in the real game was not measured."""

    iterations: int
    pot_worth: float
    solver: Any = field(repr=False)

    meaningful = True

    @property
    def slack(self) -> float:
        return QUICK_RANGE_ERROR * self.pot_worth
