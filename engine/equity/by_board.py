"""Who wins on each of many boards, for ranges that may differ from board to board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.jobs import Job, spread
from engine.cards.combos import COMBO_MASK, COMBOS, board_masks
from engine.cards.deck import Cards, card_mask
from engine.equity import playing
from engine.equity.dealing import card_set
from engine.equity.feasibility import can_be_dealt
from engine.equity.orderings import ORDERINGS
from engine.equity.sampler import Sampler
from engine.equity.showdown import Showdowns, can_sweep

_BATCH = 16_384


@dataclass(frozen=True, eq=False)
class Field:
    """Ranges on a set of boards, laid out as `Showdowns` takes them.

    The first `contenders` go to the showdown. Any others have folded, and only block cards.
    """

    boards: Ints
    dead: Cards
    combos: Sequence[Ints]
    weights: Sequence[Floats]
    contenders: int

    @property
    def can_sweep(self) -> bool:
        return can_sweep(len(self.combos), self.boards.shape[1])

    def mean_ranges(self) -> Floats:
        """[player, combo]: each hand's weight, averaged over the boards that leave it free."""
        masks = board_masks(self.boards)[:, None] | card_mask(self.dead)
        ranges = np.zeros((len(self.combos), COMBOS))
        for mean, combos, weights in zip(ranges, self.combos, self.weights, strict=True):
            free = (masks & COMBO_MASK[combos] == 0).reshape(len(weights), -1, len(combos)).sum(axis=1)
            mean[combos] = ratio((weights * free).sum(axis=0), free.sum(axis=0), 0)
        return ranges


def sweep_winners(field: Field, job: Job, threads: int | None = None) -> Floats:
    """[board, set of winners as bits]: the exact weight of the deals that each set wins."""
    showdowns = Showdowns(field.boards, field.dead, field.combos, job, threads)
    ordered = ORDERINGS[len(field.combos)][:, : field.contenders]
    winners = ((ordered == ordered.max(axis=1, keepdims=True)) @ (1 << np.arange(field.contenders))).tolist()
    seats = sorted(range(field.contenders), key=lambda seat: len(field.combos[seat]))

    def over_range(seat: int, by_hand: Floats) -> Floats:
        own = field.weights[seat]
        sums: Floats = np.einsum("rh,rkh->rk", own, by_hand.reshape(len(own), -1, own.shape[1]))
        return sums.ravel()

    # Each set is counted from its narrowest seat, as the deals won by that seat and at most those
    # others, less the smaller sets. That takes one pass over the ranges, where a pot share takes two.
    won = np.zeros((len(field.boards), 1 << field.contenders))
    for place, seat in enumerate(seats[:-1]):
        allowed = sum(1 << later for later in seats[place:])
        sets = [bits for bits in range(allowed + 1) if bits >> seat & 1 and not bits & ~allowed]
        for bits in sets:
            job.check()
            within = [part for part in sets if not part & ~bits]
            payoffs = np.array([float(each in within) for each in winners])
            at_most = over_range(seat, showdowns.values(seat, field.weights, payoffs))
            won[:, bits] = at_most - won[:, within].sum(axis=1)
    total = over_range(seats[0], showdowns.masses(seats[0], field.weights))
    won[:, 1 << seats[-1]] = total - won.sum(axis=1)
    won[total == 0] = 0
    return won


def sample_winners(field: Field, trials: int, job: Job) -> Floats:
    """[board, set of winners, 2]: the sum of its sampled deals' weights, and of their squares.

    Every board gets as many deals from the mean ranges, weighted by how its own ranges differ from those.
    """
    mean, rows = field.mean_ranges(), len(field.boards)
    sums = np.zeros((rows, 1 << field.contenders, 2))
    if not can_be_dealt(mean, job):
        return sums
    sampler, each = Sampler(mean), -(-trials // rows)
    size = _BATCH // 8 if sampler.crowded else _BATCH
    batches = [(row, min(size, each - first)) for row in range(rows) for first in range(0, each, size)]

    def play(batch: int) -> Floats:
        job.progress(batch / len(batches))
        row, count = batches[batch]
        board = tuple(field.boards[row].tolist())
        deals, _, winners, _ = sampler.play(count, board, field.dead, 0, batch, field.contenders)
        weights = deals.weights * (deals.cards & card_set(board) == 0)
        for seat, (combos, own) in enumerate(zip(field.combos, field.weights, strict=True)):
            if len(own) > 1:
                likelier = np.zeros(COMBOS)
                likelier[combos] = ratio(own[row * len(own) // rows], mean[seat, combos], 0)
                weights *= likelier[deals.combos[:, seat]]
        return playing.tally(winners, weights, field.contenders)

    for (row, _), part in zip(batches, spread(play, range(len(batches)), job), strict=True):
        sums[row] += part
    return sums
