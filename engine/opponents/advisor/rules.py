"""What the advisor's rules are made of, and the chip arithmetic that they share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.scenario.settings.advisor import AdvisorConfig
from engine.table.betting import Table

Figures = Floats | float  # [board, hand], or one number for all
_ROUNDING = 1e-9


class Test(NamedTuple):
    """One figure against a threshold: the first term, adjusted by the others."""

    figure: str
    values: Figures
    terms: dict[str, Figures]
    below: bool = False  # passed under the threshold, not at or over it

    @classmethod
    def of(cls, figure: str, values: Figures, terms: dict[str, Figures], most: float = 1) -> "Test":
        """Whatever the settings, a threshold stays from 0 to `most`."""
        total = cls(figure, values, terms).threshold
        return cls(figure, values, terms | {"kept within bounds": np.clip(total, 0, most) - total})

    @property
    def threshold(self) -> Floats:
        return np.asarray(sum(self.terms.values()), float)

    @property
    def passed(self) -> Bools:
        compare = np.less if self.below else np.greater_equal
        return np.asarray(compare(self.values, self.threshold - _ROUNDING))


@dataclass(frozen=True, eq=False)
class AdvisorRule:
    """Rules are tried in order, and each takes the hands that pass its tests and that none took before."""

    name: str
    kind: int  # FOLD, CALL or RAISE
    tests: tuple[Test, ...] = ()
    to: Figures = 0.0
    chart: Figures = 1.0  # How often a chart gives each hand this rule or an earlier one.
    barred: str = ""  # Why it applies to no hand here.

    @property
    def reach(self) -> Floats:
        reach: Floats = np.zeros(np.shape(self.chart)) if self.barred else np.asarray(self.chart, float)
        for test in self.tests:
            reach = reach * test.passed
        return reach


class Price(NamedTuple):
    """The actor's view of the chips, leaving out those that the actor can neither win nor lose."""

    pot: float  # the bets included
    to_call: float
    behind: float  # the effective stack before acting
    posted: float

    @classmethod
    def at(cls, table: Table) -> "Price":
        seat = table.seat
        matched = table.paid[seat] + table.bets[seat] + table.to_call
        pot = sum(pot.amount for pot in table.middle if seat in pot.eligible)
        pot += sum(min(paid + bet, matched) for paid, bet in zip(table.paid, table.bets, strict=True))
        behind = min(table.all_in_to, table.covering_to) - table.bets[seat]
        return cls(pot, table.to_call, behind, table.bets[seat])

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.pot + self.to_call) if self.to_call else 0.0

    @property
    def bet_ratio(self) -> float:
        """The bet faced, as a share of the pot before it."""
        return self.to_call / max(self.pot - self.to_call, self.to_call / 1000) if self.to_call else 0.0

    @property
    def spr(self) -> float:
        return self.behind / self.pot if self.pot else np.inf

    @property
    def last_call(self) -> bool:
        """Calling leaves nothing to bet."""
        return self.behind <= self.to_call * (1 + _ROUNDING)

    def cost(self, to: Figures) -> Floats:
        return np.asarray(np.minimum(to - self.posted, self.behind))


def legal_total(table: Table, to: Figures, config: AdvisorConfig) -> Floats:
    """The nearest total that the rules allow. One that leaves little behind becomes all in."""
    price = Price.at(table)
    total = np.maximum(np.round(to, 2), table.min_to)
    whole = (price.cost(total) >= config.size_all_in_share * price.behind) | (total <= table.level)
    return np.where(whole, max(price.posted + price.behind, table.min_to), total)


def meets_hard_gate(hs: Floats, to: Figures, price: Price, config: AdvisorConfig) -> Bools:
    """A weak hand would put in more than the pot."""
    return (hs < config.hard_gate_hs) & (price.cost(to) > config.hard_gate_commit * price.pot + _ROUNDING)
