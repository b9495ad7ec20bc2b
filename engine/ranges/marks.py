"""What each combo has made and is drawing to, on many boards at once.

A hand counts only what its own cards add to the board. Sets of ranks are 13-bit masks throughout.
"""

from enum import IntFlag, auto
from functools import lru_cache
from itertools import combinations

import numpy as np

from engine.base.arrays import Ints
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.tables import RANK_PAIR


class Mark(IntFlag):
    """Made hands come first, best to worst, so "or better" is every lower bit."""

    STRAIGHT_FLUSH = auto()
    QUADS = auto()
    FULL_HOUSE = auto()
    FLUSH = auto()
    STRAIGHT = auto()
    SET = auto()
    TRIPS = auto()
    TWO_PAIR = auto()
    OVERPAIR = auto()
    TOP_PAIR = auto()
    MIDDLE_PAIR = auto()
    WEAK_PAIR = auto()
    ACE_HIGH = auto()
    NOTHING = auto()
    FLUSH_DRAW = auto()
    NUT_FLUSH_DRAW = auto()
    OPEN_ENDED = auto()
    GUTSHOT = auto()
    OVERCARDS = auto()
    BACKDOOR_FLUSH = auto()
    BACKDOOR_STRAIGHT = auto()
    COMBO_DRAW = auto()
    PAIR_AND_DRAW = auto()

    PAIR = OVERPAIR | TOP_PAIR | MIDDLE_PAIR | WEAK_PAIR
    STRAIGHT_DRAW = OPEN_ENDED | GUTSHOT
    DRAW = FLUSH_DRAW | STRAIGHT_DRAW


_MASKS = np.arange(1 << 13)
_ACE = 1 << 12
_ONE_RANK = 1 << np.arange(13)
_TWO_RANKS = np.array([first | second for first, second in combinations(_ONE_RANK, 2)])
_HIGHEST = np.repeat([0, *_ONE_RANK], [1, *_ONE_RANK])
_RUNS = [_ACE | 0b1111, *(0b11111 << low for low in range(9))]
_STRAIGHT = np.max([(_MASKS & run == run) * height for height, run in enumerate(_RUNS, 1)], axis=0)

_HIGH, _LOW = (1 << ranks for ranks in np.tril_indices(13))


def marks_on(boards: Ints) -> Ints:
    """The marks of all 1,326 combos on each row of three to five cards. Blocked combos' are arbitrary."""
    return _read(np.sort(boards, axis=1).astype(np.int8).tobytes(), boards.shape[1])


@lru_cache(maxsize=6)  # Every turn and river of a flop takes 12 MB.
def _read(cards: bytes, size: int) -> Ints:
    boards = np.frombuffer(cards, np.int8).reshape(-1, size).astype(np.int64)
    ranks, row_of = np.unique(boards >> 2, axis=0, return_inverse=True)
    marks = marks_by_ranks(ranks).astype(np.int32)[:, RANK_PAIR][row_of.ravel()]
    for suit in range(4):
        suited = _of_suit(boards, suit).sum(axis=1)
        rows = np.flatnonzero(np.bitwise_count(suited) >= size - 2)  # Fewer can make no flush by the river.
        hole = _of_suit(HIGH_CARD, suit) | _of_suit(LOW_CARD, suit)
        marks[rows] = _with_suit(marks[rows], suited[rows, None], hole, size)
    if size < 5:
        for mark, first, second in (
            (Mark.COMBO_DRAW, Mark.FLUSH_DRAW, Mark.STRAIGHT_DRAW),
            (Mark.PAIR_AND_DRAW, Mark.PAIR, Mark.DRAW),
        ):
            marks[(marks & first != 0) & (marks & second != 0)] |= mark
    marks.flags.writeable = False
    return marks


def _of_suit(cards: Ints, suit: int) -> Ints:
    return np.where(cards & 3 == suit, 1 << (cards >> 2), 0)


def _with_rank(seen: list[Ints], rank: Ints) -> list[Ints]:
    """`seen[n]` holds the ranks that appear more than `n` times."""
    return [seen[0] | rank, *(seen[n] | (seen[n - 1] & rank) for n in (1, 2, 3))]


def _full_house(seen: list[Ints]) -> Ints:
    three = _HIGHEST[seen[2]]
    two = _HIGHEST[seen[1] & ~three]
    return np.where((three > 0) & (two > 0), three << 13 | two, 0)


def marks_by_ranks(ranks: Ints) -> Ints:
    """[board, pair of hole ranks], as if no flush were possible."""
    board: list[Ints] = [np.zeros((len(ranks), 1), np.int64)] * 4
    for rank in ranks.T:
        board = _with_rank(board, 1 << rank[:, None])
    hand = _with_rank(_with_rank(board, _HIGH), _LOW)
    top = _HIGHEST[board[0]]
    best_pair = _HIGHEST[hand[1]]
    own_pairs = (best_pair | _HIGHEST[hand[1] & ~best_pair]) & ~board[1]  # A third pair does not play.
    ace = (_HIGH & ~board[0]) == _ACE
    ladder = (
        (hand[3] != board[3], Mark.QUADS),
        ((board[3] > 0) & ace, Mark.ACE_HIGH),
        (board[3] > 0, Mark.NOTHING),
        (_full_house(hand) > _full_house(board), Mark.FULL_HOUSE),
        (_STRAIGHT[hand[0]] > _STRAIGHT[board[0]], Mark.STRAIGHT),
        (_full_house(board) + _STRAIGHT[board[0]] > 0, Mark.NOTHING),
        ((hand[2] != board[2]) & (_HIGH == _LOW), Mark.SET),
        (hand[2] != board[2], Mark.TRIPS),
        (np.bitwise_count(own_pairs) == 2, Mark.TWO_PAIR),
        (own_pairs > top, Mark.OVERPAIR),
        (own_pairs == top, Mark.TOP_PAIR),
        (own_pairs >= np.maximum(_HIGHEST[board[0] & ~top], 1), Mark.MIDDLE_PAIR),
        (own_pairs > 0, Mark.WEAK_PAIR),
        (ace, Mark.ACE_HIGH),
    )
    made = np.select([test for test, _ in ladder], [int(mark) for _, mark in ladder], int(Mark.NOTHING))
    size = ranks.shape[1]
    if size == 5:
        return made

    def straights_with(coming: Ints) -> Ints:
        mine, shared = (_STRAIGHT[seen[0][..., None] | coming] for seen in (hand, board))
        return np.where(made > Mark.STRAIGHT, (mine > shared).sum(axis=-1), 0)

    outs = straights_with(_ONE_RANK)
    draws = (outs > 1) * Mark.OPEN_ENDED + (outs == 1) * Mark.GUTSHOT
    draws += ((made >= Mark.ACE_HIGH) & (top < _LOW) & (_HIGH != _LOW)) * Mark.OVERCARDS
    if size == 3:
        draws += ((outs == 0) & (straights_with(_TWO_RANKS) > 0)) * Mark.BACKDOOR_STRAIGHT
    marks: Ints = made | draws
    return marks


def _with_suit(marks: Ints, board: Ints, hole: Ints, size: int) -> Ints:
    """Marks revised for one suit, given its ranks on each board and in each combo."""
    hand = board | hole
    count = np.bitwise_count(hand)
    if size < 5:
        drawing = (hole > 0) & (marks & (Mark.QUADS | Mark.FULL_HOUSE) == 0)
        nut = hole & _HIGHEST[_MASKS[-1] & ~board] > 0
        marks = marks | (drawing & (count == 4)) * (Mark.FLUSH_DRAW + nut * Mark.NUT_FLUSH_DRAW)
        marks |= (drawing & (count == 3) & (size == 3)) * Mark.BACKDOOR_FLUSH
    beats_board = (np.bitwise_count(board) < 5) | ((hole > board & -board) & (_STRAIGHT[board] == 0))
    flush = np.where(beats_board, int(Mark.FLUSH), int(Mark.NOTHING))
    flush = np.where(_STRAIGHT[hand] > _STRAIGHT[board], int(Mark.STRAIGHT_FLUSH), flush)
    return np.where(count >= 5, flush, marks)


HOLDINGS = {
    "two pair or better": Mark(Mark.OVERPAIR - 1),
    "top pair or an overpair": Mark.OVERPAIR | Mark.TOP_PAIR,
    "lesser pairs": Mark.MIDDLE_PAIR | Mark.WEAK_PAIR,
    "draws": Mark.DRAW,
    "no pair and no draw": Mark.ACE_HIGH | Mark.NOTHING,
}


def holdings_on(board: Cards) -> Ints:
    """[combo]: the place in `HOLDINGS` of the first that it is."""
    marks = marks_on(np.array([board]))[0]
    return np.asarray(np.argmax([marks & int(held) > 0 for held in HOLDINGS.values()], axis=0))
