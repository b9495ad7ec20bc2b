"""Hands in which what a player was paid is not what their cards won: cash-outs, insurance and side bets."""

import re

from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.histories.showdown import winnings

_SETTLED_ASIDE = re.compile(r"cash ?out|insurance|side bet|bonus")
_ODD_CENTS = 0.025


def pot_shares(hand: PlayedHand) -> tuple[float, ...] | None:
    """What each seat's cards won of the pot, after rake, whoever was paid it."""
    if not (hand.won and hand.note and _SETTLED_ASIDE.search(hand.note)):
        return hand.won
    table, boards = final_table(hand), [hand.board, *(each for each in hand.other_boards if len(each) == 5)]
    beaten = [seat for seat in table.contenders if not (hand.cards[seat] and hand.won[seat])]
    beaten.sort(key=hand.won.__getitem__)
    runs = [winnings(table, hand.cards, board, hand.rake + hand.fees, beaten) or () for board in boards]
    return tuple(sum(shares) / len(runs) for shares in zip(*runs, strict=True))


def with_cash_outs(hand: PlayedHand) -> PlayedHand:
    """For a record that says only that someone cashed out: whoever was not paid what their cards won."""
    if "cash out" not in hand.note or not hand.won or not (shares := pot_shares(hand)):
        return hand
    # Sites differ in which pot they take the rake from.
    leeway = _ODD_CENTS + (hand.rake + hand.fees if len(set(shares) - {0}) > 1 else 0)
    seats = [seat for seat, share in enumerate(shares) if abs(hand.won[seat] - share) > leeway]
    return hand._replace(cash_outs=tuple((seat, hand.last_betting_street) for seat in seats))
