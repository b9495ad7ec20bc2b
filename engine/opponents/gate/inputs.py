"""What the gate knows of each hand, under each of its two settings."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.equity.by_hand import hand_equities
from engine.equity.improvement import Prospects, against_uniform
from engine.opponents.population.features import Round
from engine.opponents.population.texture import STRAIGHT_RANKS
from engine.table.betting import Table


def rivals(table: Table, now: Round) -> list[int]:
    """Whose range a hand is measured against: the bettor's, or with no bet everyone else's."""
    if now.aggressor is not None and table.live[now.aggressor]:
        return [now.aggressor]
    return [seat for seat in table.contenders if seat != table.seat]


def against_ranges(
    boards: Ints, dead: Cards, hands: Ints, opponents: Sequence[tuple[Ints, Floats]], job: Job | None = None
) -> Prospects:
    """Heads-up equity against an opponent drawn from these, with the draws that the gate credits."""
    uniform = against_uniform(boards, dead, hands, job)
    draws = uniform.improvement if boards.shape[1] else PLAYABILITY[hands][None]
    if not opponents:
        return Prospects(uniform.equity, draws)
    equity = hand_equities(boards, dead, hands, [_pooled(opponents)], job)
    return Prospects(np.where(np.isnan(equity), uniform.equity, equity), draws)


def _pooled(opponents: Sequence[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    if len(opponents) == 1:
        return opponents[0]
    pool = np.zeros((max(len(weights) for _, weights in opponents), COMBOS))
    for combos, weights in opponents:
        shares = ratio(weights, weights.sum(axis=1, keepdims=True), 0)
        pool[:, combos] += shares.repeat(len(pool) // len(weights), axis=0)
    combos = np.flatnonzero(pool.any(axis=0))
    return combos, pool[:, combos]


def _playability() -> Floats:
    """Before the flop no one card matters, so a hand's draws are scored from its form."""
    high, low = HIGH_CARD >> 2, LOW_CARD >> 2
    straights = sum(np.isin(high, ranks) & np.isin(low, ranks) for ranks in STRAIGHT_RANKS)
    suited = (HIGH_CARD & 3) == (LOW_CARD & 3)
    return np.where(high == low, 0.15, 0.15 * suited + 0.04 * straights)


PLAYABILITY = _playability()
