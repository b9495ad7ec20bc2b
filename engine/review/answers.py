"""A decision's options with their EVs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.base.arrays import Floats
from engine.edits.options import option_names
from engine.opponents.population.model import KIND_OF
from engine.review.decisions import PlayedSpot, Ranges
from engine.table.betting import Do


class Prices(NamedTuple):
    """What one way of playing makes of a decision. Arrays are by the spot's moves."""

    evs: Floats  # over giving the pot up now, in the hand's chips or in prize money
    errors: Floats  # [move, other]: the standard error of a difference, from solving or sampling alone
    ranges: Ranges  # the opponents' that it rests on
    equity: float
    folds: Floats  # how often everyone folds to a bet or raise; 0 for the other moves
    frequencies: Floats | None = None  # with this hand, in best play


class Option(NamedTuple):
    name: str
    do: Do
    to: float | None  # for a bet or raise, the total for the round
    ev: float  # from the decision on, so a fold is 0
    frequency: float | None = None  # in best play
    markdown: float | None = None  # already taken off the EV, for caution


@dataclass(frozen=True)
class Answer:
    options: tuple[Option, ...]
    uncertainties: tuple[tuple[float, ...], ...]  # [option, other]: of the difference of two EVs
    played: str | None

    def __getitem__(self, name: str) -> Option:
        return next(option for option in self.options if option.name == name)

    @cached_property
    def best(self) -> Option:
        return max(self.options, key=lambda option: option.ev)

    @property
    def runner_up(self) -> Option | None:
        """The best option of another kind."""
        others = (option for option in self.options if KIND_OF[option.do] != KIND_OF[self.best.do])
        return max(others, key=lambda option: option.ev, default=None)

    @property
    def close(self) -> bool:
        others = (option for option in self.options if KIND_OF[option.do] != KIND_OF[self.best.do])
        return any(map(self.is_near_best, others))

    @property
    def loss(self) -> float | None:
        return None if self.played is None else self.best.ev - self[self.played].ev

    def uncertainty(self, option: Option) -> float:
        """Of its distance from the best."""
        return self.uncertainties[self.options.index(self.best)][self.options.index(option)]

    def is_near_best(self, option: Option) -> bool:
        return self.best.ev - option.ev <= self.uncertainty(option)


def answer_of(
    spot: PlayedSpot,
    evs: Floats,
    uncertainties: Floats,
    frequencies: Floats | None = None,
    markdowns: Floats | None = None,
) -> Answer:
    moves, names = spot.moves, option_names(spot.moves)
    often, down = (
        [None] * len(moves) if each is None else each.tolist() for each in (frequencies, markdowns)
    )
    options = (
        Option(name, move.do, round(move.to, 6) if move.aggressive else None, ev + 0.0, share, less or None)
        for name, move, ev, share, less in zip(names, moves, evs.tolist(), often, down, strict=True)
    )
    played = names[moves.index(spot.played)] if spot.played else None
    return Answer((*options,), tuple(map(tuple, uncertainties.tolist())), played)
