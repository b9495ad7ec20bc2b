"""Kernels that deal hands and boards and find the winners.

They share their helpers, and so one file: numba's cache would miss a change made in another.
Here a set of cards has 16 bits for each suit, so that one shift gives the index of the flush table.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.tables import RANK_PAIR, tables

CARD_SET = 1 << (np.arange(52, dtype=np.int64) % 4 * 16 + np.arange(52) // 4)
COMBO_SET = CARD_SET[HIGH_CARD] | CARD_SET[LOW_CARD]

# A board so far: its state in the evaluator's tables, its cards, and four bits of count for each suit.
# The counts start at 5, so that the third card of a suit sets its top bit.
Board = tuple[int, int, int]
Lookups = tuple[Ints, Ints, Ints]

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_ONE = 1 << 52  # Certainty, as the draws count it.


def lookups() -> Lookups:
    return tables().after, tables().holding, tables().flush


def card_set(cards: Cards) -> int:
    return int(CARD_SET[list(cards)].sum())


def board_of(cards: Cards) -> Board:
    state = 0
    for card in cards:
        state = int(tables().after[state, card >> 2])
    return state, card_set(cards), 0x5555 + sum(1 << 4 * (card & 3) for card in cards)


@inlined
def _random(counter: np.uint64) -> int:
    """52 bits of SplitMix64, for a counter that moves on by `_STRIDE`."""
    mixed = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(12)))


@inlined
def _with_card(board: Board, card: int, after: Ints) -> Board:
    state = int(np.int64(after[np.uint64(board[0]), np.uint64(card >> 2)]))
    return state, board[1] | CARD_SET[np.uint64(card)], board[2] + (1 << 4 * (card & 3))


@inlined
def _run_out(
    board: Board, coming: int, used: int, counter: np.uint64, after: Ints
) -> tuple[Board, np.uint64]:
    counter += _STRIDE
    digits = _random(counter)
    for _ in range(coming):
        digits = (digits & (_ONE - 1)) * 52
        while CARD_SET[np.uint64(digits >> 52)] & (used | board[1]):
            counter += _STRIDE
            digits = _random(counter) * 52
        board = _with_card(board, digits >> 52, after)
    return board, counter


@inlined
def _strength(board: Board, combo: int, holding: Ints, flush: Ints) -> int:
    long_suit = board[2] & 0x8888
    shift = 16 * ((long_suit > 0x8) + (long_suit > 0x80) + (long_suit > 0x800))
    suited = np.uint64((board[1] | COMBO_SET[combo]) >> shift & 0x1FFF)
    return int(np.int64(max(holding[np.uint64(board[0]), RANK_PAIR[combo]], flush[suited])))


@inlined
def _winners(board: Board, deals: Ints, deal: int, holding: Ints, flush: Ints) -> tuple[int, int]:
    """The best strength, and one bit for each player who has it."""
    best = winners = 0
    for player in range(deals.shape[1]):
        strength = _strength(board, deals[deal, player], holding, flush)
        winners = winners * (strength <= best) | (strength >= best) << player
        best = max(best, strength)
    return best, winners


@kernel
def alias_table(ranges: Floats) -> tuple[Ints, Ints, Ints]:
    """Walker's tables: each player's count of slots, each slot's two combos and its chance of the first."""
    sizes = np.zeros(len(ranges), np.int64)
    pairs = np.empty((len(ranges), ranges.shape[1], 2), np.uint16)
    chances = np.full(ranges.shape, _ONE)
    filled, stacks = np.empty(ranges.shape[1]), np.empty((2, ranges.shape[1]), np.int64)
    for player in range(len(ranges)):
        size, total = 0, 0.0
        for combo, weight in enumerate(ranges[player]):
            if weight > 0:
                pairs[player, size, 0] = pairs[player, size, 1] = combo
                filled[size] = weight
                size, total = size + 1, total + weight
        sizes[player] = size
        under = over = 0
        for slot in range(size):
            filled[slot] = filled[slot] / total * size
            if filled[slot] < 1:
                stacks[0, under], under = slot, under + 1
            else:
                stacks[1, over], over = slot, over + 1
        while under and over:
            small, large = stacks[0, under - 1], stacks[1, over - 1]
            chances[player, small] = filled[small] * _ONE
            pairs[player, small, 1] = pairs[player, large, 0]
            filled[large] -= 1 - filled[small]
            if filled[large] < 1:
                stacks[0, under - 1], over = large, over - 1
            else:
                under -= 1
    return sizes, pairs, chances


@kernel
def deal_at_once(seed: int, alias: tuple[Ints, Ints, Ints], tries: int, deals: Ints, used: Ints) -> int:
    """Draw every player's hand, and start again if any two clash. Returns how many deals it made."""
    sizes, pairs, chances = alias
    counter, made = np.uint64(seed), np.uint64(0)
    for _ in range(tries):
        cards = clashes = 0
        for player in range(len(sizes)):
            counter += _STRIDE
            draw = _random(counter) * sizes[player]
            slot = np.uint64(draw >> 52)
            combo = pairs[player, slot, np.uint64((draw & (_ONE - 1)) >= chances[player, slot])]
            deals[made, player] = combo
            clashes |= cards & COMBO_SET[combo]
            cards |= COMBO_SET[combo]
        used[made] = cards
        made += np.uint64(clashes == 0)  # No branch: clashes are too frequent to predict.
        if made == len(deals):
            break
    return int(np.int64(made))


@kernel
def deal_in_turn(
    seed: int,
    starts: Ints,
    combos: Ints,
    tilted: Floats,
    undo: Floats,
    deals: Ints,
    used: Ints,
    weights: Floats,
) -> None:
    """Draw each hand from what the earlier ones leave, and weight the deal to make up for that."""
    counter, sets = np.uint64(seed), COMBO_SET[combos]
    for deal in range(len(deals)):
        cards, weight = 0, 1.0
        for player in range(len(starts) - 1):
            first, stop = np.uint64(starts[player]), np.uint64(starts[player + 1])
            left = 0.0
            for hand in range(first, stop):
                left += 0.0 if sets[hand] & cards else tilted[hand]
            counter += _STRIDE
            draw, chosen = left * _random(counter) / _ONE, first
            for hand in range(first, stop):
                free = sets[hand] & cards == 0
                chosen = hand if free else chosen
                draw -= tilted[hand] * free
                if draw < 0:
                    break
            deals[deal, player] = combos[chosen]
            cards |= sets[chosen]
            weight *= left * undo[chosen]
        used[deal], weights[deal] = cards, weight


@kernel
def play_out(
    seed: int, start: Board, coming: int, dead: int, deals: Ints, used: Ints, weights: Floats, by: Lookups
) -> Floats:
    """Give each deal a random runout. Returns, for each set of winners, its weights and their squares."""
    after, holding, flush = by
    counter, sums = np.uint64(seed), np.zeros((1 << deals.shape[1], 2))
    for deal in range(len(deals)):
        board, counter = _run_out(start, coming, dead | used[deal], counter, after)
        winners = np.uint64(_winners(board, deals, deal, holding, flush)[1])
        sums[winners, 0] += weights[deal]
        sums[winners, 1] += weights[deal] * weights[deal]
    return sums


@kernel
def play_hands(
    seed: int,
    start: Board,
    coming: int,
    dead: int,
    deals: Ints,
    used: Ints,
    weights: Floats,
    by: Lookups,
    combos: Ints,
) -> Floats:
    """Play every combo against each deal and runout that leave it free: [pots won or played, hand]."""
    after, holding, flush = by
    counter, sums = np.uint64(seed), np.zeros((2, len(combos)))
    for deal in range(len(deals)):
        board, counter = _run_out(start, coming, dead | used[deal], counter, after)
        best, winners = _winners(board, deals, deal, holding, flush)
        sharing = 1
        for player in range(deals.shape[1]):
            sharing += winners >> player & 1
        gone, split = dead | used[deal] | board[1], 1 / sharing
        for hand in range(len(combos)):
            strength = _strength(board, combos[hand], holding, flush)
            weight = weights[deal] * (COMBO_SET[combos[hand]] & gone == 0)
            sums[0, hand] += weight * ((strength > best) + split * (strength == best))
            sums[1, hand] += weight
    return sums


@kernel
def play_boards(
    start: Board, deck: Ints, picks: Ints, count: int, deals: Ints, used: Ints, weights: Floats, by: Lookups
) -> Floats:
    """Play every deal on `count` runouts, from `deck[picks]` onward in colexicographic order."""
    after, holding, flush = by
    sums = np.zeros(1 << deals.shape[1])
    for _ in range(count):
        board = start
        for pick in picks:
            board = _with_card(board, deck[pick], after)
        for deal in range(len(deals)):
            if not used[deal] & board[1]:
                sums[_winners(board, deals, deal, holding, flush)[1]] += weights[deal]
        for place in range(len(picks)):
            picks[place] += 1
            if place + 1 == len(picks) or picks[place] < picks[place + 1]:
                break
            picks[place] = place
    return sums
