"""What can be put right in a hand that a library of version 1 or 2 holds, without its file."""

from engine.histories.played_hand import PlayedHand


def put_right(hand: PlayedHand) -> PlayedHand:
    """As today's readers would give it, so far as the stored hand tells."""
    return hand


def was_for_study(hand: PlayedHand) -> bool:
    """Hands entered or written as notes are filed under Live. A site's hand that was pasted left no sign."""
    return hand.site == "Live" and not hand.number
