"""What each player could expect from a pot whose betting ended with cards still to come."""

from functools import cache
from math import comb

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import combo_of
from engine.cards.deck import Cards
from engine.cards.evaluator import rank_boards
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.table.betting import BOARD_SIZES, RIVER
from engine.table.pots import gather

_SAMPLED_BOARDS = 20_000  # For three or more before the flop: a share is then good to 0.35 points.


def luck(hand: PlayedHand, live: list[int]) -> dict[int, float]:
    """By seat, what the cards brought beyond the expectation. They bring nothing after a cash-out."""
    if not hand.won or not (expected := _expected_winnings(hand, live, hand.last_betting_street)):
        return {}
    ends = {seat: hand.won[seat] for seat in live}
    for seat, street in hand.cash_outs:
        later = _expected_winnings(hand, live, street) if street > hand.last_betting_street else None
        if seat in ends:
            ends[seat] = (later or expected)[seat]
    return {seat: ends[seat] - expected[seat] for seat in live}


def _expected_winnings(hand: PlayedHand, live: list[int], street: int) -> dict[int, float] | None:
    """By seat, after rake. None unless the `live` seats met at such a showdown with their cards known."""
    if street == RIVER or hand.two_boards or any(len(hand.cards[seat]) != 2 for seat in live):
        return None
    board, held = hand.board[: BOARD_SIZES[street]], sum((hand.cards[seat] for seat in live), ())
    combos = np.array([combo_of(*hand.cards[seat]) for seat in live])
    strengths = None if len(live) == 2 and not board else rank_boards(_runouts(board, held), combos)
    expected = np.zeros(len(live))
    for amount, eligible in gather(final_table(hand)).pots:
        inside = np.array([seat in eligible for seat in live])
        if strengths is None:
            expected += amount * (_heads_up(*combos) if inside.all() else inside)
        else:
            winners = strengths * inside == (strengths * inside).max(axis=1, keepdims=True)
            expected += amount * (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)
    expected *= (hand.total_pot - hand.rake - hand.fees) / (expected.sum() or 1)
    return dict(zip(live, expected.tolist(), strict=True))


def _runouts(board: Cards, held: Cards) -> Ints:
    deck = np.delete(np.arange(52), board + held)
    if not board:
        return deck[_sampled(len(deck))]
    coming = deck[np.column_stack(np.triu_indices(len(deck), 1))] if len(board) == 3 else deck[:, None]
    return np.hstack([np.tile(board, (len(coming), 1)), coming])


@cache
def _sampled(cards: int) -> Ints:
    return np.random.default_rng(cards).random((_SAMPLED_BOARDS, cards)).argsort(axis=1)[:, :5].copy()


def _heads_up(first: int, second: int) -> Floats:
    edge = (int(_wins()[first, second]) - int(_wins()[second, first])) / comb(48, 5)
    return np.array([0.5 + edge / 2, 0.5 - edge / 2])


@cache
def _wins() -> Ints:
    from engine.equity.preflop import TABLE, read_table  # Loads numba.

    return read_table(TABLE)
