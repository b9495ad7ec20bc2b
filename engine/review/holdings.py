"""What the opponent has, by kind of hand, and how the answer moves when the player disagrees."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.opponents.population.model import KIND_OF
from engine.ranges.marks import Mark, marks_on
from engine.ranges.text import parse_range
from engine.review.answers import Option
from engine.review.decisions import PlayedSpot
from engine.review.grading import Graded, with_ranges

# Each takes what those above it have left. The last three of each list are the bluffs.
_PREFLOP = {
    "QQ+, AK": "QQ+, AK",
    "77 to JJ": "77-JJ",
    "22 to 66": "22-66",
    "AT to AQ": "AT+",
    "Other broadways": "KT+, QT+, JT",
    "Weak aces": "A2+",
    "Suited connectors": "T9s-32s, J9s-42s",
    "The rest": "random",
}
_POSTFLOP = {
    "Full house or better": Mark.STRAIGHT_FLUSH | Mark.QUADS | Mark.FULL_HOUSE,
    "Flush": Mark.FLUSH,
    "Straight": Mark.STRAIGHT,
    "Set or trips": Mark.SET | Mark.TRIPS,
    "Two pair": Mark.TWO_PAIR,
    "Overpair": Mark.OVERPAIR,
    "Top pair": Mark.TOP_PAIR,
    "Middle pair": Mark.MIDDLE_PAIR,
    "Weak pair": Mark.WEAK_PAIR,
    "Draw": Mark.DRAW,
    "Ace high": Mark.ACE_HIGH,
    "Nothing": Mark.NOTHING,
}
_BLUFFS = 3
_STEPS = np.linspace(0, 1, 401)


class Kind(NamedTuple):
    name: str
    combos: Bools
    is_bluff: bool  # or, from a player who has not bet, just a weak hand


class BluffFlip(NamedTuple):
    bluffs: float  # as a share of the range
    to: Option


def kinds_on(board: Cards) -> list[Kind]:
    """They divide the 1,326 combos between them."""
    if board:
        marks = marks_on(np.array([board]))[0]
        covers = {name: marks & int(mark) > 0 for name, mark in _POSTFLOP.items()}
    else:
        covers = _preflop_covers()
    kinds, left = [], np.ones(COMBOS, bool)
    for at, (name, combos) in enumerate(covers.items()):
        kinds.append(Kind(name, combos & left, at >= len(covers) - _BLUFFS))
        left = left & ~combos
    return kinds


def bluffs_on(board: Cards) -> Bools:
    return np.asarray(np.any([kind.combos for kind in kinds_on(board) if kind.is_bluff], axis=0))


@cache
def _preflop_covers() -> dict[str, Bools]:
    return {name: parse_range(text) > 0 for name, text in _PREFLOP.items()}


@dataclass(frozen=True, eq=False)
class WhatIf:
    """A grade with some kinds of one opponent's hands struck out, ready for any share of bluffs.

    An EV is linear in that share, so two more pricings give the whole line and its flips.
    """

    graded: Graded
    rival: int
    ends: tuple[Graded, Graded] | None  # with no bluffs, and with nothing else; None if it lacks either

    @classmethod
    def of(cls, graded: Graded, rival: int, without: Collection[str], job: Job) -> "WhatIf":
        spot, ranges = graded.spot, dict(graded.ranges)
        kept = np.any([kind.combos & (kind.name not in without) for kind in kinds_on(spot.board)], axis=0)

        def given(combos: Bools) -> Graded | None:
            held = ranges[rival] * combos
            return with_ranges(graded, ranges | {rival: held / held.sum()}, job) if held.any() else None

        if not (now := given(kept) if without else graded):
            raise InputError("leave them at least one kind of hand")
        bluffs = bluffs_on(spot.board)
        value, air = given(kept & ~bluffs), given(kept & bluffs)
        return cls(now, rival, (value, air) if value and air else None)

    @property
    def spot(self) -> PlayedSpot:
        return self.graded.spot

    @cached_property
    def bluffs(self) -> float:
        return float(self.graded.ranges[self.rival][bluffs_on(self.spot.board)].sum())

    def at(self, bluffs: float | None) -> Graded:
        """The grade if this share of the range were bluffs."""
        now = self.graded
        if bluffs is None or not self.ends:
            return now
        value, air = self.ends
        options = (
            o._replace(ev=ev)
            for o, ev in zip(now.answer.options, self._evs(np.array([bluffs]))[0].tolist(), strict=True)
        )
        held = (1 - bluffs) * value.ranges[self.rival] + bluffs * air.ranges[self.rival]
        equity = min(max(now.equity + (bluffs - self.bluffs) * (air.equity - value.equity), 0), 1)
        more_folds = (bluffs - self.bluffs) * np.subtract(air.answer.folds, value.answer.folds)
        folds = np.add(now.answer.folds, more_folds).clip(0, 1).tolist()
        ranges = {**now.ranges, self.rival: held}
        answer = replace(now.answer, options=(*options,), ranges=ranges, equity=equity, folds=(*folds,))
        return replace(now, answer=answer)

    @property
    def call_breaks_even(self) -> float | None:
        """The share of bluffs beyond which a call beats a fold, if more of them help it and enough would."""
        kinds = [option.do for option in self.graded.answer.options]
        if not self.ends or "call" not in kinds or "fold" not in kinds:
            return None
        evs = self._evs(np.array([0.0, 1.0]))
        with_none, with_all = evs[:, kinds.index("call")] - evs[:, kinds.index("fold")]
        return max(float(with_none / (with_none - with_all)), 0) if with_all > max(with_none, 0) else None

    def flips(self, bluffs: float | None = None) -> tuple[BluffFlip | None, BluffFlip | None]:
        """The nearest shares of bluffs, below and above, at which another kind of action is best."""
        if not self.ends:
            return None, None
        here, options = self.bluffs if bluffs is None else bluffs, self.graded.answer.options
        best = self._evs(_STEPS).argmax(axis=1)
        kinds = np.array([KIND_OF[option.do] for option in options])
        differs = kinds[best] != KIND_OF[self.at(bluffs).answer.best.do]
        below, above = (
            np.flatnonzero(differs & (here > _STEPS))[-1:],
            np.flatnonzero(differs & (here < _STEPS))[:1],
        )
        lower, upper = (
            BluffFlip(float(_STEPS[at[0]]), options[best[at[0]]]) if len(at) else None
            for at in (below, above)
        )
        return lower, upper

    def emphasis(self, without: Collection[str], bluffs: float | None) -> dict[int, Floats]:
        """What the estimated range is to be multiplied by, for a study of the same read."""
        if not without and bluffs is None:
            return {}
        estimated = self.spot.ranges[self.rival]
        return {
            self.rival: np.divide(
                self.at(bluffs).ranges[self.rival], estimated, out=np.ones(COMBOS), where=estimated > 0
            )
        }

    def _evs(self, bluffs: Floats) -> Floats:
        assert self.ends
        now, value, air = (
            np.array([o.ev for o in each.answer.options]) for each in (self.graded, *self.ends)
        )
        return np.asarray(now + np.outer(bluffs - self.bluffs, air - value))
