"""Kernels that find the winners of many deals, each on its own complete board.

A set of winners has one bit for each player. Boards and sets of cards are those of `dealing`.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.cards.tables import RANK_PAIR
from engine.equity.dealing import BLOCK, CARD_SET, COMBO_SET, Board


@inlined
def _three_or_more(bits: int) -> bool:
    bits &= bits - 1
    return bits & (bits - 1) != 0


@inlined
def _flush_shift(cards: int) -> int:
    """Where in a board's set the one suit that could make a flush begins."""
    second, third, fourth = cards >> 16 & 0xFFFF, cards >> 32 & 0xFFFF, cards >> 48
    return 16 * _three_or_more(second) + 32 * _three_or_more(third) + 48 * _three_or_more(fourth)


@kernel
def show_down(states: Ints, cards: Ints, deals: Ints, holding: Ints, flush: Ints) -> tuple[Ints, Ints]:
    """Each deal's set of winners, and their strength."""
    all_winners, all_best = np.zeros(len(deals), np.uint16), np.zeros(len(deals), np.int16)
    shifts, strengths = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int16)
    for first in range(0, len(deals), BLOCK):
        block = slice(first, first + BLOCK)
        rows, boards, hands = states[block], cards[block], deals[block]
        winners, best = all_winners[block], all_best[block]
        for deal in range(len(hands)):
            shifts[deal] = _flush_shift(boards[deal])
        for player in range(deals.shape[1]):
            for deal in range(len(hands)):
                combo = hands[deal, player]
                suited = np.uint64((boards[deal] | COMBO_SET[combo]) >> shifts[deal] & 0x1FFF)
                strengths[deal] = max(holding[rows[deal], RANK_PAIR[combo]], flush[suited])
            for deal in range(len(hands)):
                strength, so_far = strengths[deal], best[deal]
                winners[deal] = winners[deal] * (strength <= so_far) | (strength >= so_far) << player
                best[deal] = max(so_far, strength)
    return all_winners, all_best


@kernel
def tally(winners: Ints, weights: Floats, players: int) -> Floats:
    """[set of winners, 2]: the sum of its deals' weights, and of their squares."""
    sums = np.zeros((1 << players, 2))
    for deal in range(len(winners)):
        sums[winners[deal], 0] += weights[deal]
        sums[winners[deal], 1] += weights[deal] * weights[deal]
    return sums


@kernel
def challenge(
    combos: Ints,
    boards: tuple[Ints, Ints],
    used: Ints,
    weights: Floats,
    best: Ints,
    split: Floats,
    holding: Ints,
    flush: Ints,
) -> Floats:
    """Play each combo against the best hand of every deal that leaves it free: [won or played, hand]."""
    sums = np.zeros((2, len(combos)))
    for deal in range(len(used)):
        by_ranks, cards = holding[boards[0][deal]], boards[1][deal]
        shift, gone = _flush_shift(cards), cards | used[deal]
        for hand in range(len(combos)):
            own = COMBO_SET[combos[hand]]
            suited = np.uint64((cards | own) >> shift & 0x1FFF)
            strength = max(by_ranks[RANK_PAIR[combos[hand]]], flush[suited])
            weight = weights[deal] * (own & gone == 0)
            sums[0, hand] += weight * ((strength > best[deal]) + split[deal] * (strength == best[deal]))
            sums[1, hand] += weight
    return sums


@kernel
def every_runout(
    start: Board, deck: Ints, picks: Ints, count: int, used: Ints, after: Ints
) -> tuple[Ints, Ints, Ints]:
    """Pair each deal with the boards that it leaves free, among `count` from `deck[picks]` onward.

    Boards come in colexicographic order. Returns each pair's board state, board cards and deal.
    """
    most, pairs = count * len(used), 0
    states, boards, deals = np.empty(most, np.uint32), np.empty(most, np.int64), np.empty(most, np.int64)
    for _ in range(count):
        state, cards = start
        for pick in picks:
            state, cards = after[state, deck[pick] >> 2], cards | CARD_SET[deck[pick]]
        for deal in range(len(used)):
            states[pairs], boards[pairs], deals[pairs] = state, cards, deal
            pairs += used[deal] & cards == 0
        for place in range(len(picks)):
            picks[place] += 1
            if place + 1 == len(picks) or picks[place] < picks[place + 1]:
                break
            picks[place] = place
    return states[:pairs], boards[:pairs], deals[:pairs]
