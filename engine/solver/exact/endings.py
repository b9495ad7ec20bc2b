"""Settling the heads-up endings of one board, one in each lane of a vector.

The opponent's reach is added up from the weakest hand to the strongest, both in all and for each card. A hand
faces the sum for all, less the sums for its own two cards, plus its own combo, which those took away twice.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, kernel, unrolled
from engine.base.vectors import LANES, Vector, fma, load, padded, pointer, splat, store, total
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.equity.heads_up import twins
from engine.equity.levels import MOST_LEVELS, board_levels, open_combos

Pointer = Any
Pair = tuple[Vector, Vector]

_CARDS, _PAID = 52 * LANES, 3 * LANES
CARD_SUMS = 2 * _CARDS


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
def _faced(cards: Pointer, sums: Pointer, everything: Pair) -> Pair:
    high, low = pointer(sums, cards[0]), pointer(sums, cards[1])
    return (
        everything[0] - load(high, 0) - load(low, 0),
        everything[1] - load(high, _CARDS) - load(low, _CARDS),
    )


@unrolled
def _load(both: bool, numbers: Pointer, at: int, apart: int) -> Pair:
    return load(numbers, at), load(numbers, at + apart if both else at)


@unrolled
def _store(both: bool, numbers: Pointer, at: int, apart: int, first: Vector, second: Vector) -> None:
    store(numbers, at, first)
    if both:
        store(numbers, at + apart, second)


@unrolled
def _take_in(
    both: bool,
    hands: Pointer,
    span: tuple[int, int],
    cards: Pointer,
    reach: Pointer,
    room: int,
    sums: Pointer,
    everything: Pair,
) -> Pair:
    for place in range(span[0], span[1]):
        hand = hands[place]
        high, low = pointer(sums, cards[hand >> 2]), pointer(sums, cards[(hand >> 2) + 1])
        first, second = _load(both, reach, hand, room)
        everything = everything[0] + first, everything[1] + second
        _store(both, high, 0, _CARDS, load(high, 0) + first, load(high, _CARDS) + second)
        _store(both, low, 0, _CARDS, load(low, 0) + first, load(low, _CARDS) + second)
    return everything


@unrolled
def _shows_down(paid: Pointer) -> bool:
    beating, matching = load(paid, 0) - load(paid, LANES), load(paid, LANES) - load(paid, 2 * LANES)
    shows: bool = total(beating * beating + matching * matching) > 0
    return shows


@unrolled
def _sweep(
    both: bool,
    mine: StrengthOrder,
    theirs: StrengthOrder,
    board: int,
    paid: Pointer,
    reach: Pointer,
    sums: Pointer,
    out: Pointer,
    room: int,
) -> None:
    """Sixteen endings, or `both` those and the next, which saves looking every hand up again."""
    width, their_width, groups = mine.hands.shape[1], theirs.hands.shape[1], mine.groups.shape[1]
    my_hands, their_hands = pointer(mine.hands, board * width), pointer(theirs.hands, board * their_width)
    my_groups, their_groups = pointer(mine.groups, board * groups), pointer(theirs.groups, board * groups)
    my_cards, their_cards = pointer(mine.cards, 0), pointer(theirs.cards, 0)
    win, zero = _load(both, paid, 0, _PAID), splat(0)
    tie, lose = _load(both, paid, LANES, _PAID), _load(both, paid, 2 * LANES, _PAID)
    beating, matching = (win[0] - tie[0], win[1] - tie[1]), (tie[0] - lose[0], tie[1] - lose[1])
    _store(both, reach, their_width * LANES, room, zero, zero)
    for card in range(0, _CARDS, LANES):
        _store(both, sums, card, _CARDS, zero, zero)

    shows_down, everything = _shows_down(paid), (zero, zero)
    if not shows_down:
        span = their_groups[0], their_groups[mine.group_count[board]]
        everything = _take_in(both, their_hands, span, their_cards, reach, room, sums, everything)
    for group in range(mine.group_count[board] if shows_down else 0):
        for place in range(my_groups[group], my_groups[group + 1]):
            hand = my_hands[place]
            first, second = _faced(pointer(my_cards, hand >> 2), sums, everything)
            _store(both, out, hand, room, beating[0] * first, beating[1] * second)
        span = their_groups[group], their_groups[group + 1]
        everything = _take_in(both, their_hands, span, their_cards, reach, room, sums, everything)
        for place in range(my_groups[group], my_groups[group + 1]):
            hand = my_hands[place]
            first, second = _faced(pointer(my_cards, hand >> 2), sums, everything)
            won = _load(both, out, hand, room)
            _store(both, out, hand, room, fma(matching[0], first, won[0]), fma(matching[1], second, won[1]))

    for hand in range(width):
        cards = pointer(my_cards, 4 * hand)
        faced, twin = _faced(cards, sums, everything), _load(both, reach, cards[2], room)
        won = _load(both, out, hand * LANES, room) if shows_down else (zero, zero)
        first = fma(lose[0], faced[0], fma(tie[0], twin[0], won[0]))
        _store(both, out, hand * LANES, room, first, fma(lose[1], faced[1], fma(tie[1], twin[1], won[1])))
    for place in range(my_groups[0]):
        _store(both, out, my_hands[place], room, zero, zero)


@bare_kernel
def settle(
    mine: StrengthOrder,
    theirs: StrengthOrder,
    board: int,
    paid: Floats,
    reach: Pointer,
    sums: Pointer,
    out: Pointer,
    room: int,
) -> None:
    """From their `reach` to my values `out`. `paid` is [sixteen endings, win tie lose, ending].

    For each sixteen endings those two have `room` for [hand, ending], and for one more hand.
    """
    part = 0
    while part < len(paid):
        pays, came, goes = pointer(paid, part * _PAID), pointer(reach, part * room), pointer(out, part * room)
        if part + 1 < len(paid) and _shows_down(pays) == _shows_down(pointer(pays, _PAID)):
            _sweep(True, mine, theirs, board, pays, came, sums, goes, room)
            part += 2
        else:
            _sweep(False, mine, theirs, board, pays, came, sums, goes, room)
            part += 1
