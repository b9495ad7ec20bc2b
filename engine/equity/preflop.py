"""Heads-up results before the flop. `python -m engine.equity.preflop` rebuilds the shipped table.

Boards are counted by pattern and never dealt one by one. First suits are ignored, which leaves 6,188
patterns of ranks. Then, for each suit, the 36,608 patterns with three or more cards of that suit
correct the count for flushes. That is quick enough to do afresh for any dead cards.
"""

import io
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.files import write_whole
from engine.base.folders import resource
from engine.base.jobs import Job, spread
from engine.base.stored import refuse_newer
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.evaluator import read_boards
from engine.cards.symmetry import renamed_combos
from engine.cards.tables import RANK_PAIR, tables
from engine.equity.levels import KIND_BITS, KIND_OF, KIND_RANKS
from engine.equity.matchups import Matchups
from engine.equity.store import STORE

FORMAT = 1
TABLE = resource("preflop.npz")
_CHUNK = 1024


def preflop_matchups(dead: Cards, job: Job | None = None, threads: int | None = None) -> Matchups:
    def make() -> Matchups:
        return Matchups.from_wins(count_wins(dead, job, threads) if dead else read_table(TABLE), dead, 5)

    return STORE.get(("preflop", frozenset(dead)), make)


def count_wins(dead: Cards, job: Job | None = None, threads: int | None = None) -> Ints:
    """[combo, other combo]: on how many boards the first wins, if the two can be dealt together."""
    # A pattern is five sorts of card: 0 to 12 are the ranks, and 13 to 25 the ranks in the flush suit.
    ranks = np.arange(52) >> 2
    unsuited = np.array(list(combinations_with_replacement(range(13), 5)))
    wins = _count(unsuited, ranks, RANK_PAIR, dead, job, threads)
    wet = np.array(
        [
            others + suited
            for length in (3, 4, 5)
            for suited in combinations(range(13, 26), length)
            for others in combinations_with_replacement(range(13), 5 - length)
        ]
    )
    for suit in range(4):
        if job:
            job.progress(suit / 4)
        wins += _count(wet, ranks + 13 * (np.arange(52) & 3 == suit), KIND_OF[suit], dead, job, threads)
    return wins


def _count(
    patterns: Ints, sort_of: Ints, kind_of: Ints, dead: Cards, job: Job | None, threads: int | None
) -> Ints:
    """The wins on these patterns; for patterns with a flush suit, only the change that it makes."""
    kinds = int(kind_of.max()) + 1
    examples = np.unique(kind_of, return_index=True)[1]
    sorts = np.arange(26)[:, None]
    held = (sorts == sort_of[HIGH_CARD[examples]]).astype(np.float32) + (sorts == sort_of[LOW_CARD[examples]])
    supply = np.bincount(np.delete(sort_of, dead), minlength=26).astype(np.float32)

    def count(chunk: Ints) -> Floats:
        plain = tables().holding[read_boards(4 * (chunk % 13))[0]].take(KIND_RANKS[:kinds], axis=1)
        bits = (1 << chunk >> 13).sum(axis=1)
        best = np.maximum(plain, tables().flush[bits[:, None] | KIND_BITS[:kinds]])
        counted = plain if bits.any() else np.zeros_like(plain)
        wins = np.zeros((kinds, kinds), np.float32)
        _add_wins(chunk, supply, held, best, counted, wins)
        return wins

    chunks = [patterns[start : start + _CHUNK] for start in range(0, len(patterns), _CHUNK)]
    wins: Ints = np.rint(np.sum(spread(count, chunks, job, threads), axis=0, dtype=float)).astype(np.int64)
    return wins[kind_of][:, kind_of]


@kernel
def _add_wins(patterns: Ints, supply: Floats, held: Floats, best: Ints, counted: Ints, wins: Floats) -> None:
    left = np.empty(5, np.float32)
    for pattern in range(len(patterns)):
        sorts, now, before = patterns[pattern], best[pattern], counted[pattern]
        one, two, three, four, five = [held[sort] for sort in sorts]
        for kind in range(len(wins)):
            orders, repeats, possible = 1, 0, True
            for place in range(5):
                repeats = repeats + 1 if place and sorts[place] == sorts[place - 1] else 0
                orders *= repeats + 1
                left[place] = supply[sorts[place]] - held[sorts[place], kind] - repeats
                possible &= left[place] > 0
            if not possible:
                continue
            a, b, c, d, e = left
            mine, mine_before, row, share = now[kind], before[kind], wins[kind], np.float32(1 / orders)
            for other in range(len(row)):
                ways = (a - one[other]) * (b - two[other]) * (c - three[other])
                ways = np.rint(ways * (d - four[other]) * (e - five[other]) * share)
                row[other] += ways * (np.float32(mine > now[other]) - np.float32(mine_before > before[other]))


def _standard_forms() -> tuple[Ints, Ints, Ints]:
    """One combo for each of the 169 hands; each combo's hand; and the renaming that takes it there."""
    renamed = renamed_combos()
    standard, hand_of = np.unique(renamed.min(axis=0), return_inverse=True)
    return standard, hand_of, renamed.argmin(axis=0)


def read_table(path: Path) -> Ints:
    with np.load(path) as table:
        refuse_newer(int(table["format"]), FORMAT, str(path))
        _, hand_of, renaming = _standard_forms()
        wins: Ints = table["wins"][hand_of[:, None], renamed_combos()[renaming]]
        return wins


def write_table(path: Path) -> None:
    wins = Matchups.from_wins(count_wins(()), (), 5).wins[_standard_forms()[0]]
    content = io.BytesIO()
    np.savez_compressed(content, format=FORMAT, wins=wins.astype(np.int32))
    write_whole(path, content.getvalue())


if __name__ == "__main__":
    write_table(TABLE)
    print(f"wrote {TABLE}")
