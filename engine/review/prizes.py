"""The price of a call in prize money."""

from functools import partial

from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table
from engine.payouts.structures import Terms, priced
from engine.scenario.stakes import closed, worth
from engine.table.betting import Table
from engine.table.settlement import Settlement


def needed_in_prizes(hand: PlayedHand, table: Table, rival: int, terms: Terms | None) -> float | None:
    """The equity at which calling `rival` is worth as much prize money as folding, if all others fold."""
    icm, bounties = priced(hand, terms)
    settle, seat = partial(Settlement, root=opening_table(hand), icm=icm, bounties=bounties), table.seat
    called = closed(table.act("call"), rival)
    folded = worth(settle, closed(table.act("fold"), rival), seat, rival)
    lost, won = (worth(settle, called, seat, winner) for winner in (rival, seat))
    return min(max((folded - lost) / (won - lost), 0), 1) if won > lost else None
