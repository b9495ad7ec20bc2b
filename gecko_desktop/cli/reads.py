"""`--read SEAT=NAME`: what the user knows of an opponent."""

import argparse
from collections.abc import Sequence

from engine.base.errors import InputError
from engine.histories.played_hand import PlayedHand
from engine.scenario.settings.leanings import NAMES, TYPES, Read, read_name, with_name


def add_reads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--read",
        action="append",
        default=[],
        metavar="SEAT=NAME",
        help=f"a read on the opponent of this position or name; may be repeated. One of: {'; '.join(NAMES)}",
    )


class SeatReads:
    def __init__(self, texts: Sequence[str]) -> None:
        self._said = [_parsed(text) for text in texts]

    def at(self, hand: PlayedHand) -> dict[int, Read]:
        """By seat."""
        reads: dict[int, Read] = {}
        for who, name in self._said:
            for seat in _seats(hand, who):
                old = reads.get(seat, Read())
                if name in TYPES and (other := TYPES.keys() & set(old.named) - {name}):
                    raise InputError(
                        f"{who:.40} cannot be both a {other.pop().lower()} and a {name.lower()}", "--read"
                    )
                reads[seat] = with_name(old, name) or old
        return reads

    def check(self, hands: Sequence[PlayedHand], *, everyone: bool) -> None:
        """A read that met no opponent would pass for one that changes nothing."""
        for who, _ in self._said:
            met = {everyone or seat != hand.hero for hand in hands for seat in _seats(hand, who)}
            if met == {False}:
                raise InputError(f"{who:.40} is the player under review; a read is on an opponent", "--read")
            if not met:
                seats = ", ".join(hands[0].positions)
                raise InputError(f"no player is called {who!r:.40}; give a name, or one of {seats}", "--read")
        for hand in hands:
            self.at(hand)


def _parsed(text: str) -> tuple[str, str]:
    who, _, name = (part.strip() for part in text.rpartition("="))
    if not who:
        raise InputError(f'{text!r:.60} is not SEAT=NAME, such as "BTN=never bluffs"', "--read")
    try:
        return who, read_name(name)
    except ValueError as error:
        raise InputError(str(error), "--read") from None


def _seats(hand: PlayedHand, who: str) -> list[int]:
    """A player's name comes before a position of the same spelling."""
    by_name, by_position = (
        [seat for seat, each in enumerate(labels) if each.casefold() == who.casefold()]
        for labels in (hand.names, hand.positions)
    )
    return by_name or by_position
