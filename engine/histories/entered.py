"""Keeping a hand that the user enters, once, however often it is corrected or reviewed again."""

from typing import NamedTuple

from engine.histories.library import Library, Search
from engine.histories.played_hand import PlayedHand
from engine.table.betting import PREFLOP

_MOST_RECALLED = 2000


class Kept(NamedTuple):
    id: int
    replaced: PlayedHand | None = None


def keep_entered(library: Library, hand: PlayedHand, earlier: int) -> Kept:
    """`earlier` is the id of the hand that these notes told when they were last kept, or 0."""
    hero = Search(hand.names[hand.hero or 0], hand.site)
    ids = library.find(hero)[-_MOST_RECALLED:].tolist()
    known = dict(zip(ids, library.fetch(ids), strict=True))
    for number, old in known.items():
        if hand._replace(time=old.time, ordinal=old.ordinal) == old:
            return Kept(number)
    if earlier in known and _corrects(hand, old := known[earlier]):
        library.replace(earlier, hand._replace(time=old.time))
        return Kept(earlier, old)
    return Kept(library.add([hand], "study")[0].id)


def keep_both(library: Library, kept: Kept) -> int:
    """It was no correction: the first hand has its place and tags back. Returns the second's id."""
    assert kept.replaced
    (second,) = library.fetch([kept.id])
    library.replace(kept.id, kept.replaced)
    return library.add([second], "study")[0].id


def _corrects(new: PlayedHand, old: PlayedHand) -> bool:
    """Notes may also be typed over with another hand, which differs in more than one of these ways."""
    pairs = zip(_marks(new), _marks(old), strict=True)
    return sum(one[: len(other)] != other[: len(one)] for one, other in pairs) < 2


def _marks(hand: PlayedHand) -> list[list[object]]:
    """The hero's cards, the play before the flop, and the flop. Sizes and suits are often misremembered."""
    positions = hand.positions
    return [
        [*sorted(card // 4 for card in hand.cards[hand.hero or 0])],
        [(positions[a.seat], a.do) for a in hand.actions if a.street == PREFLOP and a.do != "fold"],
        [*sorted(card // 4 for card in hand.board[:3])],
    ]
