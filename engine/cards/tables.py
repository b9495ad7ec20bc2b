"""The evaluator's look-up tables, built from the rules of poker when first needed.

A hand is worth the better of two look-ups: its ranks with suits ignored, and its cards in one suit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.cards.combos import HIGH_CARD, LOW_CARD

STRENGTHS = 7462
RANK_PAIRS = 91

# Which of the 91 pairs of ranks each combo is, and its ranks in each suit as 13 bits.
RANK_PAIR = ((HIGH_CARD >> 2) * ((HIGH_CARD >> 2) + 1) // 2 + (LOW_CARD >> 2)).astype(np.uint16)
CARD_BITS = np.where(np.arange(52) % 4 == np.arange(4)[:, None], 1 << np.arange(52) // 4, 0).astype(np.uint16)
SUITED_BITS = np.ascontiguousarray(CARD_BITS[:, HIGH_CARD] | CARD_BITS[:, LOW_CARD])


class Tables(NamedTuple):
    """A state stands for a collection of up to seven ranks; state 0 is the empty one."""

    after: Ints  # [state, rank]: the state with that rank added
    plain: Ints  # [state]: the strength of five to seven ranks
    holding: Ints  # [state of a five-card board, pair of ranks]: the strength of all seven
    flush: Ints  # [13 bits]: the strength of the cards of one suit, or 0 if they are under five


def _scores(counts: Ints, suited: bool) -> Ints:
    """Numbers that sort five-card hands, each given as how many it has of every rank."""
    groups = -np.sort(-(16 * counts + np.arange(13)) * (counts > 0), axis=1)[:, :5]
    most, second, ranks = groups[:, 0] >> 4, groups[:, 1] >> 4, groups & 15
    wheel = (most == 1) & (ranks[:, 0] == 12) & (ranks[:, 1] == 3)
    straight = wheel | ((most == 1) & (ranks[:, 0] - ranks[:, 4] == 4))
    shapes = [straight & suited, most == 4, most + second == 5, np.full(len(counts), suited), straight]
    category = np.select([*shapes, most == 3, second == 2, most == 2], [8, 7, 6, 5, 4, 3, 2, 1])
    scores: Ints = (category << 20) + np.where(wheel, 0, ranks @ 16 ** np.arange(4, -1, -1))
    return scores


@cache
def tables() -> Tables:
    shifts = 3 * np.arange(13, dtype=np.int64)
    sizes, steps, first = [np.zeros(1, np.int64)], [], [0, 1]
    for _ in range(7):
        grown, step = np.unique((sizes[-1][:, None] + (1 << shifts)).ravel(), return_inverse=True)
        steps.append(step.reshape(-1, 13) + first[-1])
        sizes.append(grown)
        first.append(first[-1] + len(grown))
    after = np.concatenate(steps)

    counts = (sizes[5][:, None] >> shifts) & 7
    possible, distinct = counts.max(axis=1) < 5, counts[counts.max(axis=1) == 1]
    scores = np.concatenate([_scores(counts[possible], False), _scores(distinct, True)])
    strengths = np.unique(scores, return_inverse=True)[1] + 1

    plain = np.zeros(first[-1], np.int16)
    plain[first[5] + np.flatnonzero(possible)] = strengths[: possible.sum()]
    for size in (5, 6):
        states = slice(first[size], first[size + 1])
        for rank in range(13):
            plain[after[states, rank]] = np.maximum(plain[after[states, rank]], plain[states])

    flush = np.zeros(1 << 13, np.int16)
    flush[distinct @ (1 << np.arange(13))] = strengths[possible.sum() :]
    for rank in range(13):
        halves = flush.reshape(-1, 2, 1 << rank)
        halves[:, 1] = halves.max(axis=1)

    high, low = np.tril_indices(13)
    holding = np.ascontiguousarray(plain[after[after[: first[6], high], low]])
    return Tables(after.astype(np.uint32), plain, holding, flush)
