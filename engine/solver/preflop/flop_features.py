"""What the flop model is told of an ending: the ranges, how each hand fares against them, and the stakes."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.compiled import kernel
from engine.base.vectors import pointer
from engine.equity.orderings import pot_shares
from engine.solver.preflop.finishes import HANDS, finishes
from engine.solver.preflop.showdowns import (
    ROOM,
    WIDTH,
    Scratch,
    Tables,
    against_one,
    as_rows,
    dot,
    tables,
    unblocked,
)

TERMS = 8
MOST_SOLVED = 4  # players
_DEEPEST = 200  # pots: no solve was deeper
_STAKES = 11  # inputs


class Flops(NamedTuple):
    """Endings that go to a flop with the same number of players. Amounts are in pots, before any rake."""

    ranges: Floats  # [ending, player, hand], first to act first: weights of combos, the largest being 1
    stack_to_pot: Floats  # [ending]: the second largest stack
    rake: float | Floats  # percent of the final pot
    rake_cap: Floats  # [ending]; infinite if there is none
    # [ending, player]: the utility of winning and of losing the whole effective stack, where losing the
    # present pot is 0 and winning it is 1. In chips they are 1 + the stack, and minus the stack.
    wins: Floats
    losses: Floats

    def only(self, endings: int | slice | list[int]) -> "Flops":
        """One number gives that ending's fields alone."""
        return Flops._make([np.asarray(each)[endings] if np.ndim(each) else each for each in self])


class Stakes(NamedTuple):
    inputs: Floats  # [ending, player, input]
    prizes: Floats  # [ending, player, 4]: how far `wins` and `losses` are from chips; then the others' mean
    room: Floats  # [ending]: for betting, from 0 when all in to 1
    least_rake: Floats  # [ending]
    more_rake: Floats  # [ending]: the most that betting may add


class Features(NamedTuple):
    """All that is known of some endings before the network is asked. The last four are as in `Stakes`."""

    inputs: Floats  # [ending, player, input]
    share: Floats  # [ending, player, hand]: of a showdown; roughly, with three or more
    held: Floats  # [ending, player, hand]: how often
    terms: Floats  # [ending, player, term, hand]
    prizes: Floats
    room: Floats
    least_rake: Floats
    more_rake: Floats


def stakes_of(flops: Flops) -> Stakes:
    count, players = flops.wins.shape
    shapes = (count, players, _STAKES), (count, players, 4), count, count, count
    found = Stakes(*(np.zeros(shape, np.float32) for shape in shapes))
    amounts = flops.stack_to_pot, flops.rake / 100 + np.zeros(count), flops.rake_cap, flops.wins, flops.losses
    _fill_stakes(found, *(np.ascontiguousarray(each, float) for each in amounts))
    return found


@kernel
def _fill_stakes(
    out: Stakes, stacks: Floats, rakes: Floats, caps: Floats, wins: Floats, losses: Floats
) -> None:
    players = wins.shape[1]
    for at in range(len(stacks)):
        depth = min(stacks[at], _DEEPEST)
        largest = 1 + min(players, MOST_SOLVED) * depth / (1 + depth / 3)  # as a mean final pot
        least, most = min(rakes[at], caps[at]), min(rakes[at] * largest, caps[at])
        out.room[at], out.least_rake[at], out.more_rake[at] = depth / (depth + 1), least, most - least
        for player in range(players):
            up, down = max(wins[at, player] - 1, 0), max(-losses[at, player], 0)
            # One of a crowd may be shorter. Prizes shrink one of these about as much as they swell the other.
            stack = stacks[at] if players == 2 else min(math.sqrt(up * down), stacks[at])
            gain, loss = (
                round((up - stack) / (1 + stack), 5),
                math.tanh(round((stack - down) / (1 + stack), 5)),
            )
            rise, fall = math.log((up + 0.02) / (stack + 0.02)), math.log((down + 0.02) / (stack + 0.02))
            own = min(stack, _DEEPEST)
            depths = math.log1p(own), own / (own + 0.7), own / (own + 3), own / (own + 15)
            bends = math.tanh(gain), loss, math.tanh(rise / 2), math.tanh(fall / 2), math.tanh(rise - fall)
            for place, figure in enumerate((*depths, least, most, *bends)):
                out.inputs[at, player, place] = figure
            # A bounty is worth more without limit, but a player can always fold away from a loss.
            out.prizes[at, player, 0], out.prizes[at, player, 1] = gain, loss
            for other in range(players):
                if other != player:
                    out.prizes[at, other, 2] += bends[0] / (players - 1)
                    out.prizes[at, other, 3] += loss / (players - 1)


def features_of(flops: Flops) -> Features:
    stakes, ranges = stakes_of(flops), np.ascontiguousarray(flops.ranges, np.float32)
    count, players, _ = ranges.shape
    # A player's place, the crowd, and then their own figures, the others' mean, and the next player's.
    inputs = 2 + min(players, 3) * (len(_fixed()[0]) + TERMS + 1 + _STAKES)
    shapes = (count, players, inputs), ranges.shape, ranges.shape, (count, players, TERMS, HANDS)
    found = Features._make([*(np.empty(shape, np.float32) for shape in shapes), *stakes[1:]])
    _fill_features(found, ranges, stakes.inputs, *_fixed(), tables(), ROOM.scratch, ROOM.rows)
    return found


@cache
def _fixed() -> tuple[Floats, Floats]:
    """Rows: by trait; and as `Tables.equity`, for the square of the share."""
    won, met = matchups()
    return as_rows(hand_traits().T), as_rows(won**2 / met)


@kernel
def _fill_features(
    out: Features,
    ranges: Floats,
    stakes: Floats,
    traits: Floats,
    squares: Floats,
    tables: Tables,
    scratch: Scratch,
    room: Floats,
) -> None:
    count, players, _ = ranges.shape
    # By player: their range, each hand's figures against it, and the mean of those against the others.
    weights, against, mean = room[:players], room[players : 5 * players], room[5 * players : 9 * players]
    equity, left, square, against_best = range(0, 4 * players, players)
    spare, widths = room[9 * players], np.empty(players, np.float32)
    for at in range(count):
        for player in range(players):
            own = weights[player]
            own[HANDS:] = 0
            for hand in range(HANDS):
                own[hand] = ranges[at, player, hand] + np.float32(1e-7)  # Denormal numbers are very slow.
            widths[player] = _scale(tables, own)
            unblocked(tables, scratch, pointer(own, 0), pointer(against[left + player], 0))
            against_one(tables, scratch, tables.equity, pointer(own, 0), pointer(against[equity + player], 0))
            against_one(tables, scratch, squares, pointer(own, 0), pointer(against[square + player], 0))
        for first in equity, left, square:
            _of_others(against[first : first + players], mean[first : first + players])
        for player in range(players):  # Large pots are played against the others' best hands.
            for hand in range(WIDTH):
                spare[hand] = weights[player, hand] * (mean[equity + player, hand] + np.float32(0.3)) ** 4
            _scale(tables, spare)
            against_one(
                tables, scratch, tables.equity, pointer(spare, 0), pointer(against[against_best + player], 0)
            )
        _of_others(against[against_best:], mean[against_best:])
        for player in range(players):
            _fill_terms(
                out.terms[at, player],
                mean[equity + player],
                mean[left + player],
                mean[square + player],
                mean[against_best + player],
            )
        _fill_shares(
            out.share[at], out.held[at], tables.dealt, weights, against[:players], against[left:square]
        )
        _fill_inputs(out.inputs[at], out.held[at], out.terms[at], traits, widths, stakes[at])


@kernel
def _scale(tables: Tables, row: Floats) -> float:
    """To a mean of 1, from the mean that it returns."""
    mean = dot(pointer(row, 0), pointer(tables.dealt, 0))
    for hand in range(HANDS):
        row[hand] /= mean
    return mean


@kernel
def _of_others(own: Floats, out: Floats) -> None:
    part = np.float32(1 / (len(own) - 1))
    for player in range(len(own)):
        out[player] = 0
        for other in range(len(own)):
            for at in range(own.shape[1] * (other != player)):
                out[player, at] += part * own[other, at]


@kernel
def _fill_terms(terms: Floats, equity: Floats, left: Floats, square: Floats, against_best: Floats) -> None:
    for hand in range(HANDS):
        edge = 4 * equity[hand] - 2
        # A hand that is far ahead or far behind plays on unlike one that flips with everything.
        spread = 30 * (square[hand] - equity[hand] ** 2) - 1
        terms[0, hand], terms[1, hand], terms[2, hand], terms[3, hand] = 1, edge, edge**2, edge**3
        terms[4, hand], terms[5, hand] = 3 * (left[hand] - 1), 20 * (against_best[hand] - equity[hand]) + 1
        terms[6, hand], terms[7, hand] = spread, spread * edge


@kernel
def _fill_shares(
    share: Floats, held: Floats, dealt: Floats, weights: Floats, equity: Floats, left: Floats
) -> None:
    """The odds against a hand are taken as the sum of those against each player."""
    one, whole = np.float32(1), np.float32(0)
    for player in range(len(share)):
        for hand in range(HANDS):
            share[player, hand], held[player, hand] = 1, weights[player, hand] * dealt[hand]
        for other in range(len(share)):
            for hand in range(HANDS * (other != player)):
                share[player, hand] += one / equity[other, hand] - one
                held[player, hand] *= left[other, hand]
        often = np.float32(0)
        for hand in range(HANDS):
            often += held[player, hand]
        for hand in range(HANDS):
            share[player, hand], held[player, hand] = one / share[player, hand], held[player, hand] / often
            whole += share[player, hand] * held[player, hand]
    for player in range(len(share)):
        for hand in range(HANDS):
            share[player, hand] /= whole


@kernel
def _fill_inputs(
    inputs: Floats, held: Floats, terms: Floats, traits: Floats, widths: Floats, stakes: Floats
) -> None:
    players, size = len(held), len(traits) + TERMS + 1 + _STAKES
    for player in range(players):
        inputs[player, 0], inputs[player, 1] = player / (players - 1), 1 / min(players, MOST_SOLVED)
        own = inputs[player, 2:]
        for at in range(len(traits) + TERMS - 1):
            figures, mean = (
                traits[at] if at < len(traits) else terms[player, 1 + at - len(traits)],
                np.float32(0),
            )
            for hand in range(HANDS):
                mean += held[player, hand] * figures[hand]
            own[at] = mean
        own[size - _STAKES - 2], own[size - _STAKES - 1] = math.log(widths[player] + 0.01), widths[player]
        for at in range(_STAKES):
            own[size - _STAKES + at] = stakes[player, at]
    _of_others(inputs[:, 2 : 2 + size], inputs[:, 2 + size : 2 + 2 * size])
    for player in range(players * (players > 2)):
        for at in range(size):
            inputs[player, 2 + 2 * size + at] = inputs[(player + 1) % players, 2 + at]


@cache
def matchups() -> Floats:
    """[2, other, hand]: the share of the pot won, times the chance of meeting; and that chance."""
    won = np.tensordot(pot_shares(2, 0), finishes().two_way, 1)
    return np.ascontiguousarray([won.T, finishes().two_way.sum(axis=0).T], np.float32)


@cache
def hand_traits() -> Floats:
    """[hand, trait]: what makes hands alike. The first is the equity against any two cards."""
    row, column = np.divmod(np.arange(HANDS), 13)
    high, low = np.minimum(row, column), np.maximum(row, column)
    strength = pot_shares(2, 0) @ finishes().two_way.sum(axis=2)
    paired, suited, gap = row == column, row < column, low - high
    straights = np.where(paired, 0, np.maximum(5 - gap, 0) / 4) + 0.25 * ((high == 0) & (low > 8))
    ranks = [((high == rank) * 1.0 + (low == rank)) / (1 + paired) for rank in range(13)]
    pairs = [paired * np.exp(-(((high - rank) / 2) ** 2)) for rank in (0, 3, 6, 9, 12)]
    bands = [np.exp(-(((strength - middle) / 0.05) ** 2)) for middle in np.linspace(0.35, 0.7, 6)]
    kinds = [
        suited,
        straights,
        suited * straights,
        suited & (high == 0),
        (low < 5) & ~paired,
        gap + high == 1,
    ]
    return np.column_stack([3 * strength, *ranks, *pairs, *bands, *kinds]).astype(np.float32)
