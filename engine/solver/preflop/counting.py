"""Builds the shipped tables of `finishes`: `python -m engine.solver.preflop.counting`."""

import io
from itertools import permutations
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.files import write_whole
from engine.cards.combos import CELL_OF, COMBO_MASK, COMBOS
from engine.cards.evaluator import rank_boards
from engine.equity.levels import board_levels
from engine.equity.matchups import count_higher
from engine.equity.orderings import ORDERINGS, pot_shares
from engine.equity.preflop import preflop_matchups
from engine.solver.preflop.finishes import DEALT, FORMAT, HANDS, STORED, TABLE

BOARDS, DEALS_EACH = 1_000_000, 4
BOARDS_OF_A_RANK = 30_000
PATTERNS = 56
_CHUNK = 10_000
_STEP = 5e-4  # Rounding to this loses less than the sample does, and most entries become 0.


def count_finishes(boards: int) -> Ints:
    """[best, ties, second, worst]: how often three hands finish so. `ties` has a bit for each level pair."""
    random, counts = np.random.default_rng(0), np.zeros((HANDS, 4, HANDS, HANDS), np.uint32)
    for _ in range(boards // _CHUNK):
        decks = random.permuted(np.tile(np.arange(52), (_CHUNK, 1)), axis=1)
        strengths = rank_boards(decks[:, :5], np.arange(COMBOS))
        left = random.permuted(decks[:, None, 5:].repeat(DEALS_EACH, axis=1), axis=2)
        high, low = (pick(left[..., :23], left[..., 23:46]) for pick in (np.maximum, np.minimum))
        combos = (high * (high - 1) // 2 + low).reshape(_CHUNK, -1)
        shown = np.take_along_axis(strengths, combos, axis=1).reshape(-1, 23)
        order = np.argsort(-shown, axis=1, kind="stable")
        hands = np.take_along_axis(CELL_OF[combos].reshape(-1, 23).astype(np.uint8), order, axis=1)
        _tally(np.argsort(hands.ravel(), kind="stable"), hands, np.take_along_axis(shown, order, 1), counts)
    return counts


@kernel
def _tally(by_hand: Ints, hands: Ints, strengths: Ints, counts: Ints) -> None:
    """One deck deals 23 hands, and any three of them are a fair deal: 1,771 showdowns for one shuffle.

    Taking all the deals of one best hand together keeps its counts in the processor's cache.
    """
    for place in by_hand:
        deal, best = divmod(place, 23)
        hand, shown = hands[deal], strengths[deal]
        beaten = counts[hand[best]]
        for second in range(best + 1, 22):
            level = 2 * (shown[best] == shown[second])
            for worst in range(second + 1, 23):
                beaten[level + (shown[second] == shown[worst]), hand[second], hand[worst]] += 1


def three_way_table(counts: Ints) -> Floats:
    """[ordering, hand, first, second]: the chance of that deal and finish, as if no card blocked another."""
    table = np.zeros((len(ORDERINGS[3]), HANDS, HANDS, HANDS), np.float32)
    for finish, strengths in zip(table, ORDERINGS[3], strict=True):
        for order in permutations(range(3)):
            best, second, worst = strengths[list(order)]
            if best >= second >= worst:
                finish += counts[:, 2 * (best == second) + (second == worst)].transpose(np.argsort(order))
    table /= DEALT[:, None, None] * DEALT[:, None] * DEALT * 6 * counts.sum(dtype=float)
    return table


def two_way_table() -> Floats:
    matchups, in_hand = preflop_matchups(()), np.eye(HANDS)[CELL_OF]
    counts = {0: matchups.ties, 1: matchups.wins, -1: matchups.wins.T}
    table = np.array([in_hand.T @ counts[own - other] @ in_hand for own, other in ORDERINGS[2].tolist()])
    return np.asarray(table / table.sum(axis=(0, 2))[:, None])


def bunching_table(usual: Floats) -> Floats:
    """As in `Finishes`, against the `usual` range.

    The slope is five times the covariance of winning with the first card of the board being of that rank.
    """
    random, in_hand = np.random.default_rng(0), np.eye(HANDS, dtype=np.float32)[CELL_OF]
    meets, figures = COMBO_MASK[:, None] & COMBO_MASK == 0, []
    for card in range(48, -1, -4):
        decks = random.permuted(np.tile(np.delete(np.arange(52), card), (BOARDS_OF_A_RANK, 1)), axis=1)
        levels = board_levels(np.insert(decks[:, :4], 0, card, axis=1), ())
        live = (levels > 0).astype(np.float32)
        wins = count_higher(levels, levels) - live.sum(axis=0)[:, None]  # A blocked combo is not beaten.
        figures.append(
            [in_hand.T @ (each * meets) @ in_hand for each in ((wins - wins.T) / 2, live.T @ live)]
        )
    leads, met = np.swapaxes(figures, 0, 1).astype(float)
    lead, often = leads.sum(axis=0), met.sum(axis=0)
    share = 0.5 + lead @ usual / (often @ usual)
    return np.asarray(5 * (leads - met * lead / often) @ usual / (often @ usual) / (share * (1 - share)))


def write_tables(counts: Ints, path: Path) -> None:
    """The patterns are the table's leading singular vectors, with the hands that go all in weighing most."""
    two_way, table = two_way_table(), three_way_table(counts)
    best_first = np.argsort(-pot_shares(2, 0) @ two_way.sum(axis=2))
    top_share = np.cumsum(DEALT[best_first])[np.argsort(best_first)]
    weights = np.sqrt(DEALT / (top_share + 0.01))
    weighed = ((finish * weights[:, None] * weights).reshape(-1, HANDS) for finish in table)
    vectors = np.linalg.eigh(sum(rows.T @ rows for rows in weighed))[1][:, ::-1][:, :PATTERNS]
    basis = (vectors * weights[:, None]).astype(np.float32)
    three_way = np.einsum("ohbq,bp->pqoh", table[STORED] @ basis, basis, optimize=True)
    content = io.BytesIO()
    np.savez_compressed(
        content,
        format=FORMAT,
        two_way=two_way,
        patterns=vectors * (DEALT / weights)[:, None],
        three_way=np.rint(three_way / _STEP).astype(np.int16, order="C"),
        step=_STEP,
        bunching=bunching_table(1 / (top_share + 0.1)),
    )
    write_whole(path, content.getvalue())


if __name__ == "__main__":
    write_tables(count_finishes(BOARDS), TABLE)
    print(f"wrote {TABLE}")
