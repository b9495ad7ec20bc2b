"""Settling sixteen heads-up endings of one board at once, one in each lane of a vector.

The opponent's reach is added up from the weakest hand to the strongest, both in all and for each card. A hand
faces the sum for all, less the sums for its own two cards, plus its own combo, which those took away twice.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.compiled import bare_kernel, kernel, unrolled
from engine.base.vectors import LANES, Vector, fma, load, padded, pointer, splat, store, total
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.equity.heads_up import twins
from engine.equity.levels import MOST_LEVELS, board_levels, open_combos

Pointer = Any

CARD_SUMS = 52 * LANES


class StrengthOrder(NamedTuple):
    """One player's hands on every board, from the weakest up. Hands and cards count in vectors."""

    hands: Ints  # [board, place]: those that the board blocks come first
    groups: Ints  # [board, group]: where the blocked hands end, and then each run of hands that fare alike
    group_count: Ints  # [board]: the same for both players
    cards: Ints  # [hand, 4]: its two cards, the same combo among the opponent's hands, and nothing


def strength_orders(
    boards: Ints, dead: Cards, first: Ints, second: Ints
) -> tuple[StrengthOrder, StrengthOrder]:
    """Before the river all hands are in one group, which is enough to settle a fold."""
    levels = board_levels(boards, dead) if boards.shape[1] == 5 else np.array(open_combos(boards, dead))
    group_count = np.zeros(len(boards), np.int32)

    def empty(mine: Ints, theirs: Ints) -> StrengthOrder:
        cards = np.zeros((padded(len(mine)), 4), np.uint16)
        cards[: len(mine), :3] = np.column_stack([HIGH_CARD[mine], LOW_CARD[mine], twins(mine, theirs)])
        cards[cards[:, 2] == len(theirs), 2] = padded(len(theirs))
        hands = np.empty((len(boards), len(cards)), np.uint16)
        return StrengthOrder(
            hands, np.empty((len(boards), MOST_LEVELS + 1), np.uint16), group_count, cards * LANES
        )

    pair = empty(first, second), empty(second, first)
    _sort_by_strength(levels, (first.astype(np.int64), second.astype(np.int64)), pair)
    return pair


@kernel
def _sort_by_strength(
    levels: Ints, combos: tuple[Ints, Ints], pair: tuple[StrengthOrder, StrengthOrder]
) -> None:
    counts = np.empty((2, MOST_LEVELS + 1), np.int64)
    for board in range(len(levels)):
        for side in range(2):
            hands, own = pair[side].hands, combos[side]
            for level in range(MOST_LEVELS + 1):
                counts[side, level] = 0
            for combo in own:
                counts[side, levels[board, combo] + 1] += 1
            counts[side, 0] = hands.shape[1] - len(own)
            for spare in range(counts[side, 0]):
                hands[board, spare] = (len(own) + spare) * LANES
            for level in range(MOST_LEVELS):
                counts[side, level + 1] += counts[side, level]
            for hand in range(len(own)):
                level = levels[board, own[hand]]
                hands[board, counts[side, level]] = hand * LANES
                counts[side, level] += 1
            pair[side].groups[board, 0] = counts[side, 0]

        group, held_before = 0, 3
        for level in range(1, MOST_LEVELS):
            held = (counts[0, level] > counts[0, level - 1]) + 2 * (counts[1, level] > counts[1, level - 1])
            if held:
                # Levels that only one player has in a row are alike.
                group += held == 3 or held != held_before
                held_before = held
                for side in range(2):
                    pair[side].groups[board, group] = counts[side, level]
        pair[0].group_count[board] = group


@unrolled
def _faced(cards: Pointer, sums: Pointer, everything: Vector) -> Vector:
    return everything - load(sums, cards[0]) - load(sums, cards[1])


@unrolled
def _take_in(
    hands: Pointer, start: int, stop: int, cards: Pointer, reach: Pointer, sums: Pointer, everything: Vector
) -> Vector:
    for place in range(start, stop):
        hand = hands[place]
        high, low, weight = cards[hand >> 2], cards[(hand >> 2) + 1], load(reach, hand)
        everything += weight
        store(sums, high, load(sums, high) + weight)
        store(sums, low, load(sums, low) + weight)
    return everything


@bare_kernel
def settle(
    mine: StrengthOrder,
    theirs: StrengthOrder,
    board: int,
    paid: Pointer,
    reach: Pointer,
    sums: Pointer,
    out: Pointer,
) -> None:
    """From their `reach` [hand, ending] to my values `out` [hand, ending]. `paid` is [win tie lose, ending].

    `reach` needs room for one more hand.
    """
    width, their_width, groups = mine.hands.shape[1], theirs.hands.shape[1], mine.groups.shape[1]
    my_hands, their_hands = pointer(mine.hands, board * width), pointer(theirs.hands, board * their_width)
    my_groups, their_groups = pointer(mine.groups, board * groups), pointer(theirs.groups, board * groups)
    my_cards, their_cards = pointer(mine.cards, 0), pointer(theirs.cards, 0)
    tie, lose, everything = load(paid, LANES), load(paid, 2 * LANES), splat(0)
    for_beating, for_matching = load(paid, 0) - tie, tie - lose
    store(reach, their_width * LANES, everything)
    for card in range(0, CARD_SUMS, LANES):
        store(sums, card, everything)

    group_count = mine.group_count[board]
    shows_down = total(for_beating * for_beating + for_matching * for_matching) > 0
    if not shows_down:
        everything = _take_in(their_hands, their_groups[0], their_width, their_cards, reach, sums, everything)
    for group in range(group_count if shows_down else 0):
        for place in range(my_groups[group], my_groups[group + 1]):
            hand = my_hands[place]
            store(out, hand, for_beating * _faced(pointer(my_cards, hand >> 2), sums, everything))
        start, stop = their_groups[group], their_groups[group + 1]
        everything = _take_in(their_hands, start, stop, their_cards, reach, sums, everything)
        for place in range(my_groups[group], my_groups[group + 1]):
            hand = my_hands[place]
            no_better = _faced(pointer(my_cards, hand >> 2), sums, everything)
            store(out, hand, fma(for_matching, no_better, load(out, hand)))

    for hand in range(width):
        cards = pointer(my_cards, 4 * hand)
        value = fma(lose, _faced(cards, sums, everything), tie * load(reach, cards[2]))
        store(out, hand * LANES, value + load(out, hand * LANES) if shows_down else value)
    for place in range(my_groups[0]):
        store(out, my_hands[place], splat(0))
