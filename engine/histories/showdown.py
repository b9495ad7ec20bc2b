"""What each player's cards won: where the file does not say, or a cash-out or side bet paid otherwise."""

import re
from collections.abc import Sequence

from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.table.betting import Table
from engine.table.pots import gather

_SETTLED_ASIDE = re.compile(r"cash ?out|insurance|side bet|bonus")
_ODD_CENTS = 0.025


def winnings(
    table: Table, cards: Sequence[Cards], board: Cards, rake: float = 0, mucked: Sequence[int] = ()
) -> tuple[float, ...] | None:
    """Each seat's share of the pots after rake, or None if that rests on cards that were never shown.

    Those who `mucked`, in that order, give up every pot that someone else still claims.
    """
    pots = gather(table)
    won = [0.0] * len(cards)
    for amount, eligible in pots.pots:
        winners = [seat for seat in eligible if seat not in mucked] or [max(eligible, key=mucked.index)]
        if len(winners) > 1:
            if not all(cards[seat] for seat in winners):
                return None
            strengths = {seat: _strength(cards[seat] + board) for seat in winners}
            winners = [seat for seat in winners if strengths[seat] == max(strengths.values())]
        for seat in winners:
            won[seat] += amount * (1 - rake / pots.total) / len(winners)
    return tuple(round(chips, 6) for chips in won)


def _strength(cards: Cards) -> int:
    from engine.cards.evaluator import strength  # Loads NumPy, which most imports never need.

    return strength(cards)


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
