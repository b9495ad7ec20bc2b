"""Which later cards are pooled into one board, and which hands into one bucket on it.

All of it rests on a hand's strength on each river: its percentile among the hands of all the ranges.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel
from engine.base.vectors import LANES, fma, load, maximum, padded, reciprocal, splat, store, where_less
from engine.cards.deck import Cards
from engine.equity.levels import MOST_LEVELS, runouts
from engine.solver.quick.clustering import k_means, ward
from engine.tree.runouts import cards_left

BLOCKED = 255  # the bucket of a hand that the cards rule out
_LEAST_WEIGHT = 1e-3  # of the heaviest hand's: a rarer hand still needs a bucket that suits it
_FINER_AT_THE_TOP = 0.6  # Bands cut 1 - (1 - strength)^this evenly.
_TOP = 2.0  # what the eighth power of a strength counts for beside the strength: the largest pots need it
_BY_RIVER = 0.35  # what it counts for which rivers a hand is good on, beside how good it is overall


class Detail(NamedTuple):
    """How finely the later streets are seen. Buckets and bands come in whole vectors."""

    turns: int  # groups of turn cards
    buckets: int  # of hands, on each of those
    rivers: int  # groups of river cards, after each group of turns
    bands: int  # of strength, on each of those


class Rivers(NamedTuple):
    """Every way for the board to end. Hands are each player's, side by side, in whole vectors."""

    levels: Ints  # uint8[board, hand]: as in `equity.levels`
    boards: Ints  # [turn, river card]: the board, or -1 if that card is out. A turn's solve has one turn.
    weights: Floats  # [hand]
    combos: Ints  # [hand]
    sides: tuple[slice, ...]  # each player's hands


def rivers_of(turns: Ints, dead: Cards, combos: Sequence[Ints], weights: Sequence[Floats]) -> Rivers:
    edges = np.cumsum([0, *(padded(len(own)) for own in combos)]).tolist()
    hands, shares = np.zeros(edges[-1], int), np.zeros(edges[-1], np.float32)
    for start, own, weight in zip(edges, combos, weights, strict=False):
        hands[start : start + len(own)] = own
        shares[start : start + len(own)] = np.maximum(weight / weight.max(), _LEAST_WEIGHT)
    complete, boards = runouts(turns, dead), np.full((len(turns), 52), -1)
    np.put_along_axis(boards, cards_left(turns, dead), complete.of_row, axis=1)
    levels = complete.levels.take(hands, axis=1)
    levels[:, shares == 0] = 0
    return Rivers(levels, boards, shares, hands, tuple(slice(*span) for span in pairwise(edges)))


class Pooling(NamedTuple):
    turn_group: Ints  # [turn]
    buckets: Ints  # uint8[turn, hand]
    river_group: Ints  # [turn group, river card]
    bands: Ints  # uint8[board, hand]


def pool(rivers: Rivers, detail: Detail) -> Pooling:
    shares = np.concatenate([rivers.weights[side] / rivers.weights[side].sum() for side in rivers.sides])
    strengths, bands = percentiles(rivers.levels, shares, detail.bands)
    turns, cards = np.meshgrid(*map(np.arange, rivers.boards.shape), indexing="ij")
    open_cards, emphasis = rivers.boards >= 0, np.sqrt(shares / shares.max())

    def by_part(chosen: Ints | int, parts: Ints, count: int) -> Floats:
        """[1 + part, 2, hand]: the mean strengths on these turns' rivers, and how each part differs."""
        found = np.zeros((1 + count, 3, len(shares)), np.float32)
        _mean_strengths(strengths, rivers.boards[chosen].ravel(), parts.ravel(), found)
        return found[:, :2]

    def grouped(chosen: Ints, parts: Ints, count: int) -> Ints:
        coming = np.unique(parts[chosen][open_cards[chosen]])
        found = by_part(chosen, parts[chosen], parts.max() + 1)
        points = found[1 + coming] * emphasis * (found[0, 0] + 0.05)  # Strong hands play for the most.
        groups = np.zeros(parts.max() + 1, np.int64)
        groups[coming] = ward(points.reshape(len(coming), -1), min(count, len(coming)))
        return groups

    turn_group = grouped(turns[:, 0], turns, detail.turns)
    members = [np.flatnonzero(turn_group == group) for group in range(turn_group.max() + 1)]
    river_group = np.array([grouped(chosen, cards, detail.rivers) for chosen in members])
    buckets = np.full((len(turns), len(shares)), BLOCKED, np.uint8)
    for chosen, parts in zip(members if len(turns) > 1 else (), river_group, strict=False):
        sizes = np.bincount(parts[open_cards[chosen].any(axis=0)], minlength=detail.rivers)
        scale = np.append(1, _BY_RIVER * np.sqrt(sizes / sizes.sum())).astype(np.float32)
        features = (
            np.array([by_part(turn, parts, detail.rivers) for turn in chosen.tolist()]) * scale[:, None, None]
        )
        held = features[:, 0, 0] > 0
        blocks = features.reshape(len(chosen), 2 * len(scale), -1, LANES).transpose(0, 2, 1, 3)
        for side in rivers.sides:
            points = blocks[:, side.start // LANES : side.stop // LANES].reshape(-1, *blocks.shape[2:])
            weights = (emphasis[side] * held[:, side]).ravel()
            found = k_means(np.ascontiguousarray(points), weights, detail.buckets)
            buckets[chosen, side] = np.where(held[:, side], found.reshape(len(chosen), -1), BLOCKED)
    return Pooling(turn_group, buckets, river_group, bands)


def percentiles(levels: Ints, shares: Floats, count: int) -> tuple[Floats, Ints]:
    """[board, hand]: each one's strength among hands of these `shares`, and its band of `count`."""
    strengths, bands, room = (
        np.empty(levels.shape, np.float32),
        np.empty_like(levels),
        np.empty((2, MOST_LEVELS), np.float32),
    )
    _percentiles(levels, shares.astype(np.float32), count, room, strengths, bands)
    return strengths, bands


@bare_kernel
def _percentiles(levels: Ints, shares: Floats, count: int, room: Floats, out: Floats, bands: Ints) -> None:
    """Above 0, but for a hand that is blocked."""
    for board in range(len(levels)):
        top = 0
        for level in range(MOST_LEVELS):
            room[0, level] = 0
        for hand in range(len(shares)):
            room[0, levels[board, hand]] += shares[hand]
        everything, below = 1e-9, 1e-9
        for level in range(1, MOST_LEVELS):
            if room[0, level]:
                everything, top = everything + room[0, level], level
        room[0, 0], room[1, 0] = 0, BLOCKED
        for level in range(1, top + 1):
            share = room[0, level]
            if share:
                strength = min((below + share / 2) / everything, 1)
                room[0, level] = strength
                room[1, level] = min(count * (1 - (1 - strength) ** _FINER_AT_THE_TOP), count - 1)
                below += share
        for hand in range(len(shares)):
            out[board, hand] = room[0, levels[board, hand]]
            bands[board, hand] = np.int32(room[1, levels[board, hand]])


@bare_kernel
def _mean_strengths(strengths: Floats, boards: Ints, parts: Ints, out: Floats) -> None:
    """The third row of each part of `out` is room to count in."""
    hands = strengths.shape[1]
    for number in range(len(boards)):
        for hand in range(0, hands if boards[number] >= 0 else 0, LANES):
            strength, at = (
                load(strengths, boards[number] * hands + hand),
                (1 + parts[number]) * 3 * hands + hand,
            )
            square = strength * strength
            fourth = square * square
            store(out, at, load(out, at) + strength)
            store(out, at + hands, fma(fourth * _TOP, fourth, load(out, at + hands)))
            store(out, at + 2 * hands, load(out, at + 2 * hands) + where_less(0, strength, 1, 0))
    for hand in range(0, hands, LANES):
        for row in range(2):
            sums, counts = splat(0), splat(0)
            for part in range(1, len(out)):
                sums += load(out, (3 * part + row) * hands + hand)
                counts += load(out, (3 * part + 2) * hands + hand)
            mean = sums * reciprocal(maximum(counts, 1))
            store(out, row * hands + hand, mean)
            for part in range(1, len(out)):
                at, counts = (3 * part + row) * hands + hand, load(out, (3 * part + 2) * hands + hand)
                store(out, at, (load(out, at) - mean * counts) * reciprocal(maximum(counts, 1)))
