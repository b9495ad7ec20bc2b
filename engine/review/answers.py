"""A decision's options with their EVs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.edits.options import option_names
from engine.opponents.population.model import KIND_OF
from engine.review.decisions import PlayedSpot, Ranges
from engine.review.uncertainty import widest_spread
from engine.table.betting import Do

_TIE = 1e-6
SURE = 2  # standard errors


class Prices(NamedTuple):
    """What one way of playing makes of a decision. Arrays are by the spot's moves."""

    evs: Floats  # over giving the pot up now, in the hand's chips or in prize money
    errors: Floats  # [move, other]: the standard error of a difference, from solving or sampling alone
    ranges: Ranges  # the opponents' that it rests on
    equity: float
    folds: Floats  # how often everyone folds to a bet or raise; 0 for the other moves
    frequencies: Floats | None = None  # with this hand, in best play
    spread: float | None = None  # the standard deviation of the equity over the opponent's hands, if known
    quick: bool = False  # later cards were pooled
    strategy: Floats | None = None  # [move, combo]: best play's, with every hand


class Option(NamedTuple):
    name: str
    do: Do
    to: float | None  # for a bet or raise, the total for the round
    ev: float  # from the decision on, so a fold is 0
    frequency: float | None = None  # in best play


@dataclass(frozen=True, eq=False)
class Answer:
    options: tuple[Option, ...]
    uncertainties: tuple[tuple[float, ...], ...]  # [option, other]: of the difference of two EVs
    played: str | None
    ranges: Ranges  # the opponents' that it rests on
    equity: float
    folds: tuple[float, ...]  # by option: how often everyone folds to it
    quick: bool = False
    strategy: Floats | None = None  # [option, combo]: best play's

    def __getitem__(self, name: str) -> Option:
        return next(option for option in self.options if option.name == name)

    @cached_property
    def best(self) -> Option:
        """Of options that differ only by rounding, the first."""
        evs = [option.ev for option in self.options]
        return next(option for option in self.options if option.ev >= max(evs) - _TIE * max(map(abs, evs)))

    @property
    def favourite(self) -> Option:
        """The option that best play takes most often."""
        return max(self.options, key=lambda option: round(option.frequency or 0, 4))

    @property
    def close(self) -> bool:
        others = (option for option in self.options if KIND_OF[option.do] != KIND_OF[self.best.do])
        return any(map(self.is_near_best, others))

    @property
    def loss(self) -> float | None:
        return None if self.played is None else self.loss_of(self[self.played])

    def loss_of(self, option: Option) -> float:
        return max(self.best.ev - option.ev, 0.0)

    def folds_to(self, option: Option) -> float:
        return self.folds[self.options.index(option)]

    def uncertainty(self, option: Option) -> float:
        """Of its distance from the best."""
        return self.uncertainty_between(self.best, option)

    def uncertainty_between(self, one: Option, other: Option) -> float:
        return self.uncertainties[self.options.index(one)][self.options.index(other)]

    def is_near_best(self, option: Option) -> bool:
        """No other is surely better, even one that is not the best."""
        row = self.uncertainties[self.options.index(option)]
        return all(other.ev - option.ev <= doubt for other, doubt in zip(self.options, row, strict=True))


def answer_of(
    spot: PlayedSpot, prices: Prices, model_errors: Callable[[float], Floats], chip: float
) -> Answer:
    """`model_errors` are in chips, given the spread. Each chip is worth `chip` in the unit of the EVs."""
    spread = widest_spread(prices.equity) if prices.spread is None else prices.spread
    moves, names = spot.moves, option_names([move.do for move in spot.moves])
    often = [None] * len(moves) if prices.frequencies is None else prices.frequencies.tolist()
    options = (
        Option(name, move.do, round(move.to, 6) if move.aggressive else None, ev + 0.0, share)
        for name, move, ev, share in zip(names, moves, prices.evs.tolist(), often, strict=True)
    )
    uncertainties = np.hypot(SURE * prices.errors, chip * model_errors(spread)).tolist()
    played = names[moves.index(spot.played)] if spot.played else None
    folds = tuple(prices.folds.tolist())
    return Answer(
        (*options,),
        tuple(map(tuple, uncertainties)),
        played,
        prices.ranges,
        prices.equity,
        folds,
        prices.quick,
        prices.strategy,
    )
