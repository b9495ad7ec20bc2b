"""Kernels that deal millions of hands and runouts, ten times as fast as an `Urn`.

They take one player or one card at a time across a block of deals, and avoid branches: a clash is
too frequent to predict, and a wrong guess costs more than the rest of the draw.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.tables import tables
from engine.equity.urn import CERTAIN, STRIDE, stirred

# Here a set of cards has 16 bits for each suit, so that one shift gives the index of the flush table.
CARD_SET = 1 << (np.arange(52, dtype=np.int64) % 4 * 16 + np.arange(52) // 4)
COMBO_SET = CARD_SET[HIGH_CARD] | CARD_SET[LOW_CARD]
BLOCK = 1024

Board = tuple[int, int]  # Its state in the evaluator's tables, and its set of cards.


def card_set(cards: Cards) -> int:
    return int(CARD_SET[list(cards)].sum())


def board_of(cards: Cards) -> Board:
    state = 0
    for card in cards:
        state = int(tables().after[state, card >> 2])
    return state, card_set(cards)


@kernel
def _fill_random(counter: np.uint64, draws: Ints) -> np.uint64:
    """Returns the counter to go on from."""
    for place in range(len(draws)):
        counter += STRIDE
        draws[place] = stirred(counter)
    return counter


@kernel
def alias_table(ranges: Floats) -> tuple[Ints, Ints, Ints]:
    """Walker's tables: each player's count of slots, each slot's two combos and its chance of the first."""
    sizes = np.zeros(len(ranges), np.int64)
    pairs = np.empty((len(ranges), ranges.shape[1], 2), np.uint16)
    chances = np.full(ranges.shape, CERTAIN)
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
            chances[player, small] = filled[small] * CERTAIN
            pairs[player, small, 1] = pairs[player, large, 0]
            filled[large] -= 1 - filled[small]
            if filled[large] < 1:
                stacks[0, under - 1], over = large, over - 1
            else:
                under -= 1
    return sizes, pairs, chances


@kernel
def deal_at_once(seed: int, alias: tuple[Ints, Ints, Ints], blocks: int, deals: Ints, used: Ints) -> int:
    """Draw every player's hand, and keep the deals with no clash. Returns how many it made."""
    sizes, pairs, chances = alias
    counter, made = np.uint64(seed), 0
    draws, cards, clashes = np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64), np.empty(BLOCK, np.int64)
    hands, kept = np.empty((len(sizes), BLOCK), np.uint16), np.empty(BLOCK, np.uint16)
    while blocks and made < len(deals):
        cards[:] = 0
        clashes[:] = 0
        for player in range(len(sizes)):
            counter = _fill_random(counter, draws)
            size, choices, chance, own = sizes[player], pairs[player].ravel(), chances[player], hands[player]
            for deal in range(BLOCK):
                slot, within = draws[deal] * size >> 52, draws[deal] * size & (CERTAIN - 1)
                under = (within - chance[np.uint64(slot)]) >> 63  # -1 or 0
                own[deal] = combo = choices[np.uint64(2 * slot + 1 + under)]
                draws[deal] = COMBO_SET[combo]
            for deal in range(BLOCK):
                clashes[deal] |= cards[deal] & draws[deal]
                cards[deal] |= draws[deal]
        count = 0
        for deal in range(BLOCK):
            kept[np.uint64(count)] = deal
            count += clashes[deal] == 0
        new_deals, new_used = deals[made : made + count], used[made : made + count]
        for deal in range(len(new_used)):
            new_used[deal] = cards[kept[deal]]
        for player in range(len(sizes)):
            for deal in range(len(new_used)):
                new_deals[deal, player] = hands[player, kept[deal]]
        blocks, made = blocks - 1, made + len(new_used)
    return made


@inlined
def _bit_of(draw: int) -> int:
    """The place in a set of the card that a draw picks."""
    card = draw * 52 >> 52
    return (card & 3) << 4 | card >> 2


@kernel
def run_out(seed: int, start: Board, coming: int, dead: int, used: Ints, after: Ints) -> tuple[Ints, Ints]:
    """A random complete board for each deal: the states, and the sets of cards."""
    all_states, all_cards = np.full(len(used), start[0], np.uint32), np.full(len(used), start[1], np.int64)
    counter, draws = np.uint64(seed), np.empty(BLOCK, np.int64)
    for first in range(0, len(used), BLOCK):
        block = slice(first, first + BLOCK)
        hands, states, cards = used[block], all_states[block], all_cards[block]
        for _ in range(coming):
            counter = _fill_random(counter, draws)
            for deal in range(len(hands)):
                gone, draw = dead | hands[deal] | cards[deal], draws[deal]
                bit = _bit_of(draw)
                for _ in range(3):  # One draw has digits enough for a few tries.
                    draw = draw * 52 & (CERTAIN - 1)
                    bit = _bit_of(draw) if gone >> bit & 1 else bit
                draws[deal] = bit
            for deal in range(len(hands)):
                bit = draws[deal]
                while (dead | hands[deal] | cards[deal]) >> bit & 1:
                    counter += STRIDE
                    bit = _bit_of(stirred(counter))
                cards[deal] |= 1 << bit
                states[deal] = after[states[deal], np.uint64(bit & 15)]
    return all_states, all_cards
