"""A hand and its board as numbers for the pool's network.

Everything is a look-up by ranks with a correction for suits, since a rollout meets a new board each time.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import helper, kernel
from engine.cards.combos import CELL_OF, HIGH_CARD, LOW_CARD
from engine.cards.evaluator import CATEGORY_TOPS, Category, read_boards
from engine.cards.tables import RANK_PAIR, RANK_PAIRS, tables
from engine.opponents.population.pool import HAND_FEATURES
from engine.ranges.marks import Mark, marks_by_ranks
from engine.ranges.order import MIDDLES, ORDER

# Where some features stand. Those from 35 on are the same for every hand.
STRENGTH, AIR = 0, 1
MADE, _DRAWS, FLUSH_DRAW = 9, 20, 24
OPEN_ENDED = _DRAWS

_HIGH, _LOW = HIGH_CARD.astype(np.int64), LOW_CARD.astype(np.int64)
_HIGH_RANK, _LOW_RANK = np.tril_indices(13)
_BEST_TRIPS, _BEST_FLUSH = CATEGORY_TOPS[Category.TRIPS], CATEGORY_TOPS[Category.FLUSH]
_BITS_SET = np.bitwise_count(np.arange(1 << 13)).astype(np.int64)
_LADDER = (
    Mark.QUADS | Mark.FULL_HOUSE,
    Mark.FLUSH,
    Mark.STRAIGHT,
    Mark.SET,
    Mark.TRIPS,
    Mark.TWO_PAIR,
    Mark.OVERPAIR,
    Mark.TOP_PAIR,
    Mark.MIDDLE_PAIR,
    Mark.WEAK_PAIR,
    Mark.ACE_HIGH,
    Mark.NOTHING,
)
_BOAT, _FLUSH, _NOTHING = 0, 1, len(_LADDER) - 1
_RANK_DRAWS = (Mark.OPEN_ENDED, Mark.GUTSHOT, Mark.OVERCARDS, Mark.BACKDOOR_STRAIGHT)


def rung_of(mark: Mark) -> int:
    """Which of the features from `MADE` on stands for it."""
    return _LADDER.index(mark)


class Lookups(NamedTuple):
    """A state is a board's ranks, as in `engine.cards.tables`."""

    after: Ints
    holding: Ints
    flush: Ints
    # [state, pair of ranks]: the share of hands beaten, its mean and root mean square on the river, the
    # rung on the ladder of made hands, and the draws as bits.
    by_ranks: Floats
    by_board: Floats  # [state]: three ranks, pairs, broadway cards, shares of straights and of full houses
    preflop: Floats  # [cell, feature]


@cache
def lookups() -> Lookups:
    after, _, holding, flush = tables()
    by_ranks = np.zeros((len(holding), RANK_PAIRS, 5), np.float32)
    by_board = np.zeros((len(holding), 7), np.float32)
    for size in (5, 4, 3):
        ranks = np.array(list(combinations_with_replacement(range(13), size)))
        states, marks = read_boards(4 * ranks)[0], marks_by_ranks(ranks)
        counts = (ranks[:, :, None] == np.arange(13)).sum(axis=1)
        _rank_hands(states, (4 - counts).clip(0), size, after, holding, by_ranks, by_board)
        rungs = np.select([marks & int(mark) > 0 for mark in _LADDER], range(len(_LADDER)))
        by_ranks[states, :, 3] = rungs
        by_ranks[states, :, 4] = sum((marks & int(mark) > 0) << bit for bit, mark in enumerate(_RANK_DRAWS))
        by_board[states, :3] = ranks[:, [-1, -2, 0]] / 12
        by_board[states, 3] = size - (counts > 0).sum(axis=1)
        by_board[states, 4] = counts[:, 8:].sum(axis=1) / size
    return Lookups(after, holding, flush, by_ranks, by_board, _starting_hands())


def _starting_hands() -> Floats:
    row, column = np.divmod(np.arange(169), 13)
    high, low, suited = 12 - np.minimum(row, column), 12 - np.maximum(row, column), row < column
    pair, gap, better = high == low, high - low, MIDDLES[np.argsort(ORDER)]
    columns = [
        1 - better,
        np.zeros(169),  # No hand counts as air before the flop.
        -np.log(better) / 3,
        *(np.maximum(1 - better / share, 0) for share in (0.03, 0.08, 0.2, 0.45)),
        high / 12,
        low / 12,
        suited,
        pair,
        pair * low / 12,
        ~pair * gap / 12,
        *((gap == step) * each for step in (1, 2, 3) for each in (suited, ~suited)),
        *(~pair * (high == rank) * each for rank in (12, 11, 10, 9) for each in (suited, ~suited)),
        *(~pair * (low >= rank) for rank in (2, 4, 6, 7, 8, 9, 10, 11)),
        *(pair * (low >= rank) for rank in (3, 5, 7, 8, 9, 10, 11)),
        suited * (low >= 8),
        suited * (high == 12) * (low <= 3),
        suited * low / 12,
    ]
    features = np.zeros((169, HAND_FEATURES), np.float32)
    features[:, : len(columns)] = np.column_stack(columns)
    return features


@kernel
def _rank_hands(
    states: Ints, left: Ints, size: int, after: Ints, holding: Ints, by_ranks: Floats, by_board: Floats
) -> None:
    ways = np.empty(RANK_PAIRS, np.float32)
    for row in range(len(states)):
        state, free = states[row], left[row]
        shown, hands, nuts = holding[state], 0.0, 0
        for pair in range(RANK_PAIRS):
            high, low = _HIGH_RANK[pair], _LOW_RANK[pair]
            ways[pair] = free[high] * free[low] if high != low else free[high] * (free[high] - 1) // 2
            hands, nuts = hands + ways[pair], max(nuts, shown[pair] if ways[pair] else 0)
        for pair in range(RANK_PAIRS):
            ways[pair] /= hands
        for pair in range(RANK_PAIRS):
            beaten, mine = np.float32(0), shown[pair]
            for other in range(RANK_PAIRS):
                beaten += ways[other] * (np.float32(mine > shown[other]) + np.float32(mine >= shown[other]))
            by_board[state, 5] += ways[pair] * (_BEST_TRIPS < mine <= _BEST_FLUSH)
            by_board[state, 6] += ways[pair] * (mine > _BEST_FLUSH)
            # The nuts are the nuts, however many hands share them.
            now = 1.0 if mine >= nuts else beaten / 2
            mean, square, cards = 0.0, 0.0, 0
            for rank in range(13 if size < 5 else 0):
                coming = max(free[rank] - (rank == _HIGH_RANK[pair]) - (rank == _LOW_RANK[pair]), 0)
                later = by_ranks[after[state, rank], pair]
                mean, square, cards = (
                    mean + coming * later[1],
                    square + coming * later[2] ** 2,
                    cards + coming,
                )
            by_ranks[state, pair, 0] = now
            by_ranks[state, pair, 1] = mean / cards if cards else now
            by_ranks[state, pair, 2] = np.sqrt(square / cards) if cards else now


@helper
def _in_suit(card: int, suit: int) -> int:
    return 1 << (card >> 2) if card & 3 == suit else 0


@helper
def _higher(board: int, hole: int) -> int:
    """How many unseen cards of a suit beat the best that the hand plays in it."""
    best = max(hole, board & -board) if _BITS_SET[board] == 5 else hole
    for shift in (1, 2, 4, 8):
        best |= best >> shift
    return int(_BITS_SET[0x1FFF & ~best & ~board])


@helper
def _flushes(on_board: int, cards: int, unseen: int) -> float:
    """The share of hands that make a flush with one of `cards`, the best unseen cards of the suit."""
    if on_board < 3:
        return 0.0
    among = 13 - on_board if on_board == 3 else unseen
    rest = among - cards
    return (among * (among - 1) - rest * (rest - 1)) / (unseen * (unseen - 1))


@helper
def describe_hand(looks: Lookups, board: Ints, size: int, combo: int, out: Floats) -> None:
    """Fill `out` for a combo on the first `size` cards of a board."""
    if size == 0:
        for feature in range(HAND_FEATURES):
            out[feature] = looks.preflop[CELL_OF[combo], feature]
        return
    for feature in range(HAND_FEATURES):
        out[feature] = 0
    high, low, pair, last = _HIGH[combo], _LOW[combo], RANK_PAIR[combo], board[size - 1]
    state = earlier = suits = 0  # Each suit's ranks take 16 bits.
    for at in range(size):
        earlier, state = state, looks.after[state, board[at] >> 2]
        suits |= 1 << (board[at] >> 2) + 16 * (board[at] & 3)
    strength, rung = looks.by_ranks[state, pair, 0], int(looks.by_ranks[state, pair, 3])
    draws, longest = int(looks.by_ranks[state, pair, 4]), 0
    flush_draw = backdoor = missed_flush = False
    for suit in range(4):
        shared = suits >> 16 * suit & 0x1FFF
        hole = _in_suit(high, suit) | _in_suit(low, suit)
        on_board, held = _BITS_SET[shared], _BITS_SET[hole]
        longest, higher = max(longest, on_board), _higher(shared, hole)
        if on_board + held >= 5 and rung != _BOAT:
            boats = looks.by_board[state, 6]
            ties = 0.5 * (on_board == 5 and hole < shared & -shared)
            strength = (1 - boats) * (1 - _flushes(on_board, higher, 52 - size)) * (1 - ties)
            rung, draws = _NOTHING if ties else _FLUSH, 0
            if looks.flush[shared | hole] > _BEST_FLUSH and not ties:
                strength, rung = 1.0, _BOAT
        elif rung != _BOAT:
            strength *= 1 - _flushes(on_board, 13 - on_board, 52 - size)
            four = held > 0 and on_board + held == 4
            flush_draw |= four and size < 5
            missed_flush |= four and size == 5 and suit != last & 3
            backdoor |= held > 0 and on_board + held == 3 and size == 3
            out[26] += four and size < 5 and held == 1
        if held and (on_board > 2 or (on_board == 2 and size < 5)):
            out[27] = max(out[27], 1 / (1 + higher))

    outs = (9 * flush_draw + 8 * (draws & 1) + 2 * (draws & 2)) / 12
    out[STRENGTH], out[AIR] = strength, min(max((0.7 - strength) / 0.2, 0), 1)
    out[2], out[3] = max(strength - 0.5, 0) * 2, max(strength - 0.75, 0) * 4
    out[4], out[5] = max(strength - 0.9, 0) * 10, max(strength - 0.97, 0) * 33
    out[6], out[7] = looks.by_ranks[state, pair, 1], looks.by_ranks[state, pair, 2]
    out[8] = outs * (1 - strength)
    if rung != _NOTHING:
        out[MADE + rung] = 1
    for bit in range(4):
        out[_DRAWS + bit] = draws >> bit & 1
    out[FLUSH_DRAW], out[25], out[28] = flush_draw, backdoor, missed_flush
    out[29], out[30], out[31] = (high >> 2) / 12, (low >> 2) / 12, high >> 2 == low >> 2
    if size > 3:
        change = looks.by_ranks[state, pair, 0] - looks.by_ranks[earlier, pair, 0]
        out[32], out[33] = max(change, 0) * 2, min(change, 0) * 4
        out[34] = int(looks.by_ranks[earlier, pair, 4]) & 3 > 0
        out[35] = (last >> 2) / 12 >= looks.by_board[state, 0]
        out[36] = looks.by_board[state, 3] - looks.by_board[earlier, 3]
        out[37] = _BITS_SET[suits >> 16 * (last & 3) & 0x1FFF] > 2
    for feature in range(5):
        out[38 + feature] = looks.by_board[state, feature]
    out[43], out[44] = np.sqrt(looks.by_board[state, 5]) * 2, (size - 3) / 2
    out[45], out[46], out[47] = longest > 1 and size < 5, longest > 2, longest > 3


@kernel
def _describe_all(looks: Lookups, boards: Ints, combos: Ints, out: Floats) -> None:
    for row in range(len(combos)):
        describe_hand(looks, boards[row % len(boards)], boards.shape[1], combos[row], out[row])


def hand_features(boards: Ints, combos: Ints) -> Floats:
    """[row, feature] for each combo on its own row of `boards`, or all on the only one."""
    out = np.empty((len(combos), HAND_FEATURES), np.float32)
    _describe_all(lookups(), np.ascontiguousarray(boards, np.int64), combos.astype(np.int64), out)
    return out


@helper
def showdown_strength(looks: Lookups, state: int, suits: int, combo: int) -> int:
    """As `engine.cards.evaluator.strength`, on a whole board: its state, and 16 bits of ranks a suit."""
    high, low = _HIGH[combo], _LOW[combo]
    suits |= 1 << (high >> 2) + 16 * (high & 3) | 1 << (low >> 2) + 16 * (low & 3)
    best = looks.holding[state, RANK_PAIR[combo]]
    for suit in range(4):
        best = max(best, looks.flush[suits >> 16 * suit & 0x1FFF])
    return int(best)
