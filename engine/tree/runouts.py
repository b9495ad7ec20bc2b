"""The boards that a tree's decisions can meet, street by street."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.cards.deck import Cards


@dataclass(frozen=True, eq=False)
class RunoutTree:
    boards: tuple[Ints, ...]  # by depth: [row, card]. A row's continuations are one run of the next depth.
    drawn: int = 0  # the size of the first deal's sample, if it is one; later deals are always complete

    @property
    def sampled(self) -> bool:
        return self.drawn > 0

    @property
    def on_board(self) -> int:
        return int(self.boards[0].shape[1])

    def dealt(self, depth: int) -> Ints:
        return self.boards[depth][:, self.on_board :]

    def rows_of(self, depth: int, dealt: Ints) -> Ints:
        """The row on which each run of cards was dealt. All must be among the rows."""
        digits = 52 ** np.arange(dealt.shape[1])[::-1]
        return np.asarray(np.searchsorted(self.dealt(depth) @ digits, dealt @ digits))

    def matching(self, depth: int, cards: Cards) -> Bools:
        """The rows on which `cards` come, as far as either goes."""
        dealt = self.dealt(depth)[:, : len(cards)]
        wanted = cards if self.on_board else (*sorted(cards[:3], reverse=True), *cards[3:])
        return np.asarray((dealt == np.array(wanted[: dealt.shape[1]], dtype=int)).all(axis=1))


def cards_left(boards: Ints, dead: Cards) -> Ints:
    """[row, card]: what can still be dealt to each board, in order."""
    free = np.ones((len(boards), 52), dtype=bool)
    free[:, list(dead)] = False
    np.put_along_axis(free, boards, False, axis=1)
    return np.nonzero(free)[1].reshape(len(boards), -1)


def with_next_card(boards: Ints, dead: Cards) -> Ints:
    left = cards_left(boards, dead)
    return np.column_stack([np.repeat(boards, left.shape[1], axis=0), left.ravel()])


@lru_cache(maxsize=16)
def every_runout(board: Cards, dead: Cards, depth: int) -> RunoutTree:
    boards: list[Ints] = [np.array([board], dtype=np.int64)]
    for _ in range(depth):
        boards.append(with_next_card(boards[-1], dead))
    return RunoutTree(tuple(boards))


@lru_cache(maxsize=16)
def some_runouts(board: Cards, dead: Cards, depth: int, count: int, seed: int = 0) -> RunoutTree:
    """`count` flops, or next cards once there is a flop, with everything that can follow them."""
    root = np.array([board], dtype=np.int64)
    left, random = cards_left(root, dead)[0], np.random.default_rng(seed)
    if board:
        # Evenly spaced through the deck, so that high and low cards both come.
        first = left[((np.arange(count) + random.random()) * len(left) / count).astype(int), None]
    else:
        # Whole decks are dealt out, so that every card comes about equally often.
        decks = [random.permutation(left)[: len(left) // 3 * 3] for _ in range(count // (len(left) // 3) + 1)]
        flops = -np.sort(-np.concatenate(decks).reshape(-1, 3)[:count], axis=1)
        first = np.unique(flops, axis=0)
    boards = [root, np.column_stack([np.repeat(root, len(first), axis=0), first])]
    for _ in range(depth - 1):
        boards.append(with_next_card(boards[-1], dead))
    return RunoutTree(tuple(boards), count)
