"""What can be put right in a hand that a library of version 1 or 2 holds, without its file."""

from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.histories.showdown import winnings
from engine.histories.sites.converted import app_of_table


def put_right(hand: PlayedHand) -> PlayedHand:
    """As today's readers would give it, so far as the stored hand tells."""
    return _with_result(_in_its_room(hand))


def _in_its_room(hand: PlayedHand) -> PlayedHand:
    if hand.site in ("PokerStars", "PokerStars layout", "partypoker"):
        return hand._replace(site=app_of_table(hand.table) or hand.site)
    # Only in a tournament does WPN leave a table without a name.
    if hand.site == "WPN" and not (hand.table or hand.tournament or hand.rake) and hand.big_blind >= 10:
        return hand._replace(tournament="tournament", group="tournament", currency="")
    return hand


def _with_result(hand: PlayedHand) -> PlayedHand:
    """Winnings that were stated before the rake were dropped, but the cards say who won."""
    if (hand.site, hand.note) != ("PokerStars layout", "the winnings do not add up to the pot"):
        return hand
    won = winnings(final_table(hand), hand.cards, hand.board, hand.rake + hand.fees) if hand.rake else None
    return hand._replace(won=won, note="") if won else hand


def was_for_study(hand: PlayedHand) -> bool:
    """Hands entered or written as notes are filed under Live. A site's hand that was pasted left no sign."""
    return hand.site == "Live" and not hand.number
