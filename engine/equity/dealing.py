"""Kernels that deal random hands and runouts.

They take one player or one card at a time across a block of deals, and avoid branches: a clash is
too frequent to predict, and a wrong guess costs more than the rest of the draw.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.tables import tables

# Here a set of cards has 16 bits for each suit, so that one shift gives the index of the flush table.
CARD_SET = 1 << (np.arange(52, dtype=np.int64) % 4 * 16 + np.arange(52) // 4)
COMBO_SET = CARD_SET[HIGH_CARD] | CARD_SET[LOW_CARD]
BLOCK = 1024

Board = tuple[int, int]  # Its state in the evaluator's tables, and its set of cards.

_ONE = 1 << 52  # Certainty, as the draws count it.


def card_set(cards: Cards) -> int:
    return int(CARD_SET[list(cards)].sum())


def board_of(cards: Cards) -> Board:
    state = 0
    for card in cards:
        state = int(tables().after[state, card >> 2])
    return state, card_set(cards)


@kernel
def _fill_random(counter: np.uint64, draws: Ints) -> np.uint64:
    """SplitMix64, cut to 52 bits. Returns the counter to go on from."""
    for place in range(len(draws)):
        counter += np.uint64(0x9E3779B97F4A7C15)
        mixed = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        draws[place] = (mixed ^ (mixed >> np.uint64(31))) >> np.uint64(12)
    return counter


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
                slot, within = draws[deal] * size >> 52, draws[deal] * size & (_ONE - 1)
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
    counter, sets, draws = np.uint64(seed), COMBO_SET[combos], np.empty(len(starts) - 1, np.int64)
    for deal in range(len(deals)):
        counter, cards, weight = _fill_random(counter, draws), 0, 1.0
        for player in range(len(starts) - 1):
            first, stop = np.uint64(starts[player]), np.uint64(starts[player + 1])
            left = 0.0
            for hand in range(first, stop):
                left += 0.0 if sets[hand] & cards else tilted[hand]
            draw, chosen = left * draws[player] / _ONE, first
            for hand in range(first, stop):
                free = sets[hand] & cards == 0
                chosen = np.uint64(hand) if free else chosen
                draw -= tilted[hand] * free
                if draw < 0:
                    break
            deals[deal, player] = combos[chosen]
            cards |= sets[chosen]
            weight *= left * undo[chosen]
        used[deal], weights[deal] = cards, weight


@inlined
def _bit_of(draw: int) -> int:
    """The place in a set of the card that a draw picks."""
    card = draw * 52 >> 52
    return (card & 3) << 4 | card >> 2


@kernel
def run_out(seed: int, start: Board, coming: int, dead: int, used: Ints, after: Ints) -> tuple[Ints, Ints]:
    """A random complete board for each deal: the states, and the sets of cards."""
    all_states, all_cards = np.full(len(used), start[0], np.uint32), np.full(len(used), start[1], np.int64)
    counter, draws, spare = np.uint64(seed), np.empty(BLOCK, np.int64), np.empty(1, np.int64)
    for first in range(0, len(used), BLOCK):
        block = slice(first, first + BLOCK)
        hands, states, cards = used[block], all_states[block], all_cards[block]
        for _ in range(coming):
            counter = _fill_random(counter, draws)
            for deal in range(len(hands)):
                gone, draw = dead | hands[deal] | cards[deal], draws[deal]
                bit = _bit_of(draw)
                for _ in range(3):  # One draw has digits enough for a few tries.
                    draw = draw * 52 & (_ONE - 1)
                    bit = _bit_of(draw) if gone >> bit & 1 else bit
                draws[deal] = bit
            for deal in range(len(hands)):
                bit = draws[deal]
                while (dead | hands[deal] | cards[deal]) >> bit & 1:
                    counter = _fill_random(counter, spare)
                    bit = _bit_of(spare[0])
                cards[deal] |= 1 << bit
                states[deal] = after[states[deal], np.uint64(bit & 15)]
    return all_states, all_cards
