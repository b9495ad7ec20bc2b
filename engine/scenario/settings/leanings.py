"""How one player differs from the pool: a few offsets on its log odds."""

from typing import Annotated, Literal

from pydantic import Field

from engine.base.records import Number, Record

GameKind = Literal["cash", "tournament", "live"]  # Cash is online, and live is cash too.

FURTHEST = 4.0
Offset = Annotated[Number, Field(ge=-FURTHEST, le=FURTHEST)]


class Read(Record):
    """0 is the pool's own play, and 1 multiplies the odds of the action by e."""

    preflop_folds: Offset = 0
    preflop_raises: Offset = 0
    folds: Offset = 0  # from here on, after the flop
    bets: Offset = 0  # and raises
    bluffs: Offset = 0  # on top of `bets`, for weak hands


class ObservedRead(Read):
    """A read that a player's own hands gave."""

    hands: Annotated[int, Field(strict=True, ge=0)] = 0


TRAITS = tuple(Read.model_fields)

# Model-made, each about as far from the pool as one player in ten.
READS = {
    "Calls too much": Read(preflop_folds=-1, folds=-1.2),
    "Folds too much": Read(preflop_folds=0.7, folds=1),
    "Never bluffs": Read(bluffs=-FURTHEST),
    "Seldom bluffs": Read(bluffs=-1.2),
    "Bluffs a lot": Read(bluffs=1.2),
    "Tight": Read(preflop_folds=1.2, preflop_raises=-0.3),
    "Loose and passive": Read(preflop_folds=-2, preflop_raises=-1.5, folds=-0.7, bets=-0.7, bluffs=-0.5),
    "Maniac": Read(preflop_folds=-1.5, preflop_raises=1.5, folds=-0.5, bets=1, bluffs=1),
}
# For an offset below 0, and above it.
TRAIT_WORDS = {
    "preflop_folds": ("plays more hands", "plays fewer hands"),
    "preflop_raises": ("raises less before the flop", "raises more before the flop"),
    "folds": ("calls down more", "folds more after the flop"),
    "bets": ("bets and raises less", "bets and raises more"),
    "bluffs": ("bluffs less", "bluffs more"),
}
_NOTICEABLE = 0.2  # log odds


def lean_words(read: Read) -> str:
    """`plays more hands, bluffs less`, the strongest first; empty if nothing stands out."""
    offsets = sorted(((getattr(read, trait), trait) for trait in TRAITS), key=lambda pair: -abs(pair[0]))
    return ", ".join(TRAIT_WORDS[trait][by > 0] for by, trait in offsets if abs(by) >= _NOTICEABLE)
