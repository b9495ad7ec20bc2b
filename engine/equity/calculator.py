"""The equity of two to nine weighted ranges, by the best method for the case."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.places import faults_in
from engine.cards.combos import COMBOS, unblocked
from engine.cards.deck import Cards, card_text, cards_text, parse_board, parse_cards
from engine.equity.by_board import Field, sweep_winners
from engine.equity.enumeration import enumerate_equity
from engine.equity.feasibility import can_be_dealt
from engine.equity.result import EquityResult, equity_and_wins, result_of
from engine.equity.sampling import sample
from engine.equity.showdown import can_sweep
from engine.ranges.text import parse_range

# Sweeps subtract the deals that clash from all pairings, so they lose digits if nearly all do.
_LEAST_SWEPT_SHARE = 1e-5
MOST_TRIALS = 10**10


def compute_equity(
    ranges: Sequence[str | Floats],
    board: str | Cards = "",
    dead: str | Cards = "",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    job: Job | None = None,
) -> EquityResult:
    """Each range's share of the pot. A range is its text, or a weight for each of the 1,326 combos.

    The result is exact where that is quick, and otherwise sampled. `trials` forces sampling. One `seed`
    always gives one result, whatever the number of `threads`. `job` hears of progress and can cancel.

    >>> round(compute_equity(["AhAs", "KdKc"]).equity[0], 4)
    0.8126
    """
    _check_count(trials, "trials")
    _check_count(threads, "threads")
    if trials and trials > MOST_TRIALS:
        raise InputError(f"the limit is {MOST_TRIALS:,}, which leaves an error of 0.0005% at most", "trials")
    if not isinstance(seed, Integral | None):
        raise InputError(f"should be a whole number, not {seed!r}", "seed")
    board, dead = _read_cards(board, dead)
    weights, job = _read_ranges(ranges, board + dead), job or Job()
    if 2 * len(weights) + 5 + len(dead) > 52:
        raise InputError(f"{len(dead)} dead cards leave too few for {len(weights)} hands and a board", "dead")

    result = None
    if not trials and can_sweep(len(weights), len(board)):
        result = _sweep(weights, board, dead, threads, job)
    if not result and not can_be_dealt(weights, job):
        raise InputError("cannot be dealt together: every way to do it uses a card twice", "ranges")
    if not result and not trials:
        result = enumerate_equity(weights, board, dead, threads, job)
    result = result or sample(weights, board, dead, trials and int(trials), int(seed or 0), threads, job)
    job.progress(1.0)
    return result


def _check_count(count: object, place: str) -> None:
    if count is not None and (not isinstance(count, Integral) or count < 1):
        raise InputError(f"should be a whole number from 1 up, not {count!r}", place)


def _read_cards(board: str | Cards, dead: str | Cards) -> tuple[Cards, Cards]:
    read = []
    for place, parse, cards in (("board", parse_board, board), ("dead", parse_cards, dead)):
        with faults_in(place):
            read.append(parse(_as_text(cards)))
    for card in read[1]:
        if card in read[0]:
            raise InputError(f"{card_text(card)} is also on the board", "dead")
    return read[0], read[1]


def _as_text(cards: str | Sequence[int] | None) -> str:
    if cards is None or isinstance(cards, str):
        return cards or ""
    if all(isinstance(card, str) for card in cards):
        return " ".join(map(str, cards))
    if not all(isinstance(card, Integral) and 0 <= card < 52 for card in cards):
        raise InputError(f"should be text such as 'Qh 7s 2c', not {cards!r}")
    return cards_text(cards)


def _read_ranges(ranges: Sequence[str | Floats], gone: Cards) -> Floats:
    """[player, combo], without the blocked combos, and scaled so that each player's top weight is 1."""
    if isinstance(ranges, str) or not 2 <= len(ranges) <= 9:
        given = 1 if isinstance(ranges, str) else len(ranges)
        raise InputError(f"equity needs two to nine ranges, not {given}", "ranges")
    weights, live = np.empty((len(ranges), COMBOS)), unblocked(gone)
    for seat, given_range in enumerate(ranges):
        with faults_in(f"range {seat + 1}"):
            own = parse_range(given_range) if isinstance(given_range, str) else _as_weights(given_range)
            if not own.any():
                raise InputError("is empty")
            if not (own := own * live).any():
                raise InputError(f"has no hand left once {cards_text(gone)} are out of the deck")
        weights[seat] = own / own.max()
    return weights


def _as_weights(given: Floats) -> Floats:
    own = np.asarray(given)
    if own.shape != (COMBOS,) or own.dtype.kind not in "biuf" or not (np.isfinite(own) & (own >= 0)).all():
        raise InputError(f"should be range text, or {COMBOS:,} weights from 0 up")
    return own.astype(float)


def _sweep(ranges: Floats, board: Cards, dead: Cards, threads: int | None, job: Job) -> EquityResult | None:
    combos = [np.flatnonzero(own) for own in ranges]
    weights = [own[held][None] for own, held in zip(ranges, combos, strict=True)]
    won = sweep_winners(Field(np.array([board], int), dead, combos, weights, len(ranges)), job, threads)[0]
    if won.sum() < _LEAST_SWEPT_SHARE * ranges.sum(axis=1).prod():
        return None
    return result_of(*equity_and_wins(won))
