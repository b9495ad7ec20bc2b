"""Hand strength and potential against weighted ranges, for many hands on many boards at once.

hs, ppot and npot are those of Billings, Papp, Schaeffer and Szafron, "Opponent Modeling in Poker" (1998).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job, spread
from engine.cards.combos import COMBOS, combo_cards, combo_text, unblocked
from engine.cards.deck import Cards, card_mask, card_text
from engine.cards.evaluator import rank_boards
from engine.equity import potential
from engine.equity.by_hand import Opponents, hand_equities, in_standard_suits, is_exact
from engine.equity.levels import Runouts, board_levels, open_combos, runouts
from engine.equity.potential import FAVOURITE, FIGURES, NOW, NUTS, RISE, RIVER, WEIGHT
from engine.equity.showdown import Showdowns

MEANINGS = {
    "hs": "share of the pot if no more cards came",
    "ppot": "how much of the share that it lacks it gains by the river",
    "npot": "how much of the share that it has it loses by the river",
    "nutpot": "chance of ending as the nuts",
    "rpot": "chance of ending ahead of at least half of the range",
    "win_prob": "share of the pot at showdown",
    "range_width": "how much of all hands the range holds",
}

DEALS = 40_000
PREFLOP_BOARDS = 2_000
_PREFLOP_DEALS = 20_000  # A cautious count of the deals in `hand_equities` that one hand does not block.
_EVERY_COMBO = np.arange(COMBOS)
_BOARDS_AT_ONCE = 64
_FEW_HANDS = 12


class Strengths(NamedTuple):
    """Arrays [board, hand], NaN where the hand cannot be dealt. See `MEANINGS`."""

    hs: Floats
    ppot: Floats
    npot: Floats
    nutpot: Floats
    rpot: Floats
    win_prob: Floats
    range_width: Floats
    error: Floats  # the larger standard error of hs and win_prob; 0 where they are exact

    def of(self, hand: int, board: int = 0) -> dict[str, float]:
        return {name: float(figures[board, hand]) for name, figures in self._asdict().items()}


def sampling_words(error: float, preflop: bool = False) -> str:
    """Which of one hand's figures are sampled; nothing if all are exact."""
    potentials = "" if preflop else ", ppot, npot"
    dealt = f"Sampled: hs{potentials} and win_prob (standard error of hs and win_prob: {error:.4f})."
    boards = f"nutpot and rpot are sampled from {PREFLOP_BOARDS:,} boards."
    return " ".join(words for words, applies in ((dealt, error), (boards, preflop)) if applies)


def hand_strength(hand: int, ranges: Sequence[Floats], board: Cards, dead: Cards = ()) -> dict[str, float]:
    """One hand's figures against ranges of 1,326 weights."""
    for card in set(combo_cards(hand)) & {*board, *dead}:
        where = "on the board" if card in board else "among the dead cards"
        raise InputError(f"{card_text(card)} is used twice: it is also {where}", combo_text(hand))
    opponents = [(np.flatnonzero(weights), weights[None, weights > 0]) for weights in ranges]
    boards = np.array([board], np.intp).reshape(1, -1)
    figures = strengths(boards, dead, np.array([hand]), opponents).of(0)
    if np.isnan(figures["hs"]):
        raise InputError("no opposing hands can be dealt beside it and the board", combo_text(hand))
    return figures


def strengths(
    boards: Ints, dead: Cards, hands: Ints, opponents: Opponents, job: Job | None = None, deals: int = DEALS
) -> Strengths:
    """Exact against one opponent, and two on the river. Otherwise from `deals` seeded deals a board."""
    if not boards.shape[1]:
        return _before_the_flop(boards, dead, hands, opponents, job)
    if boards.shape[1] == 5 and is_exact(len(opponents), 5):
        return _on_the_river(boards, dead, hands, opponents, job)
    coming = runouts(boards, dead)

    def tally(start: int) -> Floats:
        rows = range(start, min(start + each, len(boards)))
        now = rank_boards(boards[rows], _EVERY_COMBO) * open_combos(boards, dead)[rows]
        figures = []
        for row, standing in zip(rows, now, strict=True):
            weights = _weights_on(row, len(boards), opponents)
            ahead = Runouts(coming.levels, coming.of_row[row])
            sums = (
                _dealt(tuple(boards[row]), dead, hands, weights * (standing > 0), deals)
                if len(weights) > 1
                else None
            )
            figures.append(_on_one_board(ahead, standing, hands.astype(np.intp), weights, sums))
        return np.array(figures)

    each = max(1, _BOARDS_AT_ONCE // coming.of_row.shape[1])
    chunks = spread(tally, range(0, len(boards), each), job)
    hs, share, rise, nutpot, rpot, error = np.concatenate(chunks).transpose(1, 0, 2)
    ppot = _share_of(rise, 1 - hs)
    npot = _share_of(hs + rise - share, hs)
    win_prob = hs * (1 - npot) + (1 - hs) * ppot
    return Strengths(hs, ppot, npot, nutpot, rpot, win_prob, _widths(boards, dead, hands, opponents), error)


def _share_of(part: Floats, whole: Floats) -> Floats:
    """Rounding in sums that cancel must not pass for a potential."""
    shares: Floats = (ratio(part * (part > 1e-12), whole * (whole > 1e-12), 0.0) + 0 * whole).clip(0, 1)
    return shares


def _weights_on(row: int, rows: int, opponents: Opponents) -> Floats:
    spread_out = np.zeros((len(opponents), COMBOS))
    for own, (combos, weights) in zip(spread_out, opponents, strict=True):
        own[combos] = weights[row * len(weights) // rows]
    return spread_out


def _against_each(coming: Runouts, now: Ints, hands: Ints, weights: Floats) -> Floats:
    """[figure, opponent, hand]: the means against each opponent alone."""
    sums = np.zeros((len(weights), len(hands), FIGURES))
    tally = potential.tally_pairs if len(hands) <= _FEW_HANDS else potential.tally_range
    for own, out in zip(weights, sums, strict=True):
        tally(coming.levels, coming.of_row, now, hands, own, out)
    return ratio(sums, sums[..., WEIGHT, None]).transpose(2, 0, 1).clip(0, 1)


def _dealt(board: Cards, dead: Cards, hands: Ints, weights: Floats, deals: int) -> Floats:
    """[hand, figure]: sums over sampled deals against several opponents."""
    board, dead, weights, renamed = in_standard_suits(board, dead, weights)
    boards, sums = np.array([board], np.intp), np.zeros((len(hands), FIGURES))
    coming, now = runouts(boards, dead), rank_boards(boards, _EVERY_COMBO) * open_combos(boards, dead)
    mine, seed = renamed[hands].astype(np.intp), card_mask(board) % (2**32 - 5)
    potential.tally_deals(coming.levels, coming.of_row[0], now[0], mine, weights, deals, seed, sums)
    return sums


def _on_one_board(coming: Runouts, now: Ints, hands: Ints, weights: Floats, sums: Floats | None) -> Floats:
    """[figure, hand]: hs, the share on the river, the mean rise, nutpot, rpot and the error."""
    alone = _against_each(coming, now, hands, weights)
    if sums is None:
        means, error = alone[:, 0], 0 * alone[WEIGHT, 0]
        means[NOW] = potential.shares_now(now, hands, weights[0])
    else:
        means = ratio(sums, sums[:, WEIGHT, None]).T
        variance = (means[[potential.NOW_SQUARED, potential.RIVER_SQUARED]] - means[[NOW, RIVER]] ** 2).max(
            axis=0
        )
        # Deals that all end alike still leave room for a rare one that does not.
        error = np.sqrt(ratio(np.maximum(variance, ratio(means[WEIGHT], sums[:, WEIGHT])), sums[:, WEIGHT]))
    toughest = alone[[NUTS, FAVOURITE]].min(axis=1)
    return np.array([*means[[NOW, RIVER, RISE]], *toughest, error])


def _on_the_river(boards: Ints, dead: Cards, hands: Ints, opponents: Opponents, job: Job | None) -> Strengths:
    alone = [hand_equities(boards, dead, hands, [opponent], job) for opponent in opponents]
    hs = hand_equities(boards, dead, hands, opponents, job) if len(opponents) > 1 else alone[0]
    complete, nuts, none = runouts(boards, dead), np.empty(hs.shape), 0 * hs
    potential.find_nuts(complete.levels, complete.of_row.ravel(), hands.astype(np.intp), nuts)
    rpot = none + (np.min(alone, axis=0) >= 0.5)
    return Strengths(hs, none, none, none + nuts, rpot, hs, _widths(boards, dead, hands, opponents), none)


def _before_the_flop(
    boards: Ints, dead: Cards, hands: Ints, opponents: Opponents, job: Job | None
) -> Strengths:
    """No hand is made yet, so its strength is its all-in equity and nothing is left for the potentials."""
    _, gone, weights, renamed = in_standard_suits((), dead, _weights_on(0, 1, opponents) * unblocked(dead))
    deck = np.tile(np.delete(np.arange(52), gone), (PREFLOP_BOARDS, 1))
    levels = board_levels(np.random.default_rng(0).permuted(deck, axis=1)[:, :5], gone)
    coming = Runouts(levels, np.arange(PREFLOP_BOARDS, dtype=np.uint32))
    now = open_combos(boards, gone)[0].astype(np.int16)
    alone = _against_each(coming, now, renamed[hands].astype(np.intp), weights)
    nutpot, rpot = alone[[NUTS, FAVOURITE]].min(axis=1, keepdims=True)
    equity = hand_equities(boards, dead, hands, opponents, job)
    none, widths = 0 * equity, _widths(boards, dead, hands, opponents)
    error = none if is_exact(len(opponents), 0) else np.sqrt(equity * (1 - equity) / _PREFLOP_DEALS)
    return Strengths(equity, none, none, nutpot, rpot, equity, widths, error)


def _widths(boards: Ints, dead: Cards, hands: Ints, opponents: Opponents) -> Floats:
    unseen = 50 - boards.shape[1] - len(dead)
    masses = [Showdowns(boards, dead, [hands, combos]).masses(0, [own, own]) for combos, own in opponents]
    widths: Floats = (np.mean(masses, axis=0) / (unseen * (unseen - 1) / 2)).clip(0, 1)
    return widths
