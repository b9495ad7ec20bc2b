"""Exact equity for any number of narrow ranges, by playing every deal on every runout."""

from math import comb

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.cards.deck import Cards
from engine.cards.symmetry import renamed_combos, renamings_that_keep
from engine.cards.tables import tables
from engine.equity import dealing, playing
from engine.equity.result import EquityResult, equity_and_wins, result_of
from engine.equity.sampler import Deals

_MOST_SHOWDOWNS = 60_000_000
_MOST_DEALS = 2_000_000
_MOST_TO_MERGE = 5000
_CHUNK = 100_000


def enumerate_equity(
    ranges: Floats, board: Cards, dead: Cards, threads: int | None, job: Job
) -> EquityResult | None:
    """None if there are too many showdowns."""
    deck = np.delete(np.arange(52), board + dead)
    coming = 5 - len(board)
    boards = comb(len(deck), coming)
    most = _MOST_SHOWDOWNS // boards
    deals = every_deal(ranges, min(_MOST_DEALS, max(most, _MOST_TO_MERGE)))
    if deals and len(deals.combos) <= _MOST_TO_MERGE:
        deals = _merge_alike(deals, renamings_that_keep(board, dead))
    if not deals or len(deals.combos) > most:
        return None
    start, step = dealing.board_of(board), max(1, _CHUNK // len(deals.combos))
    after, _, holding, flush = tables()

    def play(first: int) -> Floats:
        job.progress(first / boards)
        picks, count = _nth_choice(first, coming), min(step, boards - first)
        states, cards, dealt = playing.every_runout(start, deck, picks, count, deals.cards, after)
        winners, _ = playing.show_down(states, cards, deals.combos.take(dealt, axis=0), holding, flush)
        return playing.tally(winners, deals.weights[dealt], len(ranges))[:, 0]

    return result_of(*equity_and_wins(np.sum(spread(play, range(0, boards, step), job, threads), axis=0)))


def every_deal(ranges: Floats, most: int) -> Deals | None:
    combos, cards, weights = np.zeros((1, len(ranges)), np.uint16), np.zeros(1, np.int64), np.ones(1)
    for player in np.argsort(np.count_nonzero(ranges, axis=1), kind="stable"):
        own = np.flatnonzero(ranges[player])
        if len(cards) * len(own) > 4 * most:
            return None
        deal, hand = np.nonzero((cards[:, None] & dealing.COMBO_SET[own]) == 0)
        if len(deal) > most:
            return None
        combos, cards = combos[deal], cards[deal] | dealing.COMBO_SET[own[hand]]
        combos[:, player] = own[hand]
        weights = weights[deal] * ranges[player, own[hand]]
    return Deals(combos, cards, weights)


def _merge_alike(deals: Deals, renamings: list[int]) -> Deals:
    """One deal, with their summed weight, for all that differ only in the names of the suits."""
    renamed = renamed_combos()[renamings][:, deals.combos]
    first = np.lexsort(renamed.transpose(2, 1, 0))[:, 0]
    combos, merged = np.unique(renamed[first, np.arange(len(first))], axis=0, return_inverse=True)
    weights = np.bincount(merged.ravel(), deals.weights).astype(float)
    return Deals(combos.astype(np.uint16), dealing.COMBO_SET[combos].sum(axis=1), weights)


def _nth_choice(index: int, count: int) -> Ints:
    """The choice of `count` places that comes at `index` in colexicographic order."""
    picks = np.zeros(count, np.int64)
    for place in range(count, 0, -1):
        pick = max(pick for pick in range(52) if comb(pick, place) <= index)
        picks[place - 1], index = pick, index - comb(pick, place)
    return picks
