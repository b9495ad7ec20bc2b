"""One decision on many flops, turns or rivers: its rows, their textures and their averages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import ratio
from engine.cards.deck import RANKS, Cards, card_text
from engine.cards.textures import STRAIGHTS, TEXTURES, texture_of
from engine.solver.points import NextCard

_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
# As `TEXTURES`, for what a turn or river does to the board.
CARD_TEXTURES = {
    "height": ("overcard", "middle card", "undercard", "pairs the board"),
    "flushes": ("no flush card", "flush draw", "flush possible", "four to a flush"),
    "straights": ("no new straight", "new straight", "four to a straight"),
    "rank": tuple(RANKS[::-1]),
    "suit": tuple(_SUITS.values()),
}


class ReportRow(NamedTuple):
    """Pairs have the player out of position first. A figure that is not known is NaN."""

    board: Cards
    weight: float
    frequencies: tuple[float, ...]
    ev: tuple[float, ...]
    equity: tuple[float, ...]
    rough: bool = False

    @classmethod
    def of(cls, card: NextCard, before: Cards) -> "ReportRow":
        mix = tuple(card.frequencies.tolist())
        return cls((*before, card.card), card.weight, mix, card.ev, card.equity, card.rough)


def texture_kinds(board: Cards) -> dict[str, tuple[str, ...]]:
    return TEXTURES if len(board) == 3 else CARD_TEXTURES


def textures(board: Cards) -> dict[str, str]:
    """Of a flop, or of a board's last card."""
    if len(board) == 3:
        return texture_of(board)._asdict()
    *before, card = board
    rank, ranks = card >> 2, {each >> 2 for each in before}
    height = 3 if rank in ranks else 0 if rank > max(ranks) else 2 if rank < min(ranks) else 1
    suited = min(sum(each & 3 == card & 3 for each in before), 3)
    flushes = 0 if suited == 1 and len(board) == 5 else suited  # No draw is left on the river.
    joined = max(len(ranks & run) for run in STRAIGHTS if rank in run)
    places = height, flushes, 0 if rank in ranks else int(np.clip(joined - 1, 0, 2))
    found = [names[at] for names, at in zip(CARD_TEXTURES.values(), places, strict=False)]
    return dict(zip(CARD_TEXTURES, [*found, RANKS[rank], _SUITS[card_text(card)[1]]], strict=True))


def by_texture(rows: Sequence[ReportRow], kind: str) -> dict[str, list[ReportRow]]:
    """Textures with no row are left out."""
    groups: dict[str, list[ReportRow]] = {name: [] for name in texture_kinds(rows[0].board)[kind]}
    for row in rows:
        groups[textures(row.board)[kind]].append(row)
    return {name: group for name, group in groups.items() if group}


def average(rows: Sequence[ReportRow]) -> ReportRow:
    """By weight, over the rows that have each figure."""
    weights = np.array([row.weight for row in rows]) + 1e-300

    def mean(field: str) -> tuple[float, ...]:
        figures = np.array([getattr(row, field) for row in rows])
        return tuple(ratio(weights @ np.nan_to_num(figures), weights @ ~np.isnan(figures)).tolist())

    rough = any(row.rough for row in rows)
    return ReportRow((), float(weights.sum()), mean("frequencies"), mean("ev"), mean("equity"), rough)
