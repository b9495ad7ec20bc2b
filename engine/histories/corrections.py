"""Knowing a hand that the library already has, when it was read differently the first time."""

import re
from collections import Counter

from engine.histories.played_hand import SEAT_NAMES, PlayedHand


def improves(new: PlayedHand, old: PlayedHand) -> bool:
    """Whether a second reading should replace the first: it differs, from one seat, and knows no less."""
    now, was = ({hand.currency, *hand.names} for hand in (new, old))
    if new._replace(ordinal=old.ordinal) == old or "\ufffd" in "".join(now - was):
        return False
    if old.is_known_by_number and old.tournament.isdigit() and new.tournament in ("", "tournament"):
        return False  # Only the name of its file told which tournament it is from.
    if _decoded_differently(new, old) or _known_money(new) < _known_money(old):
        return False
    same_seat = old.hero is None or (
        new.hero is not None and old.cards[old.hero] in (new.cards[new.hero], ())
    )
    has_result = new.won is not None or old.won is None
    return same_seat and has_result and _known_cards(old) <= _known_cards(new)


def plays_the_same(new: PlayedHand, old: PlayedHand) -> bool:
    """Whether the readings differ in nothing that a grade rests on."""
    aside = {field: getattr(old, field) for field in ("ordinal", "utc_offset", "doubts", "stated")}
    return new._replace(**aside) == old


def completes(new: PlayedHand, old: PlayedHand) -> bool:
    """Whether the old one could be the same hand, read while it was still being played or written."""
    return (
        (new.stacks, new.blinds) == (old.stacks, old.blinds)
        and new.actions[: len(old.actions)] == old.actions
        and new.board[: len(old.board)] == old.board
        and all(was in (now, ()) for was, now in zip(old.cards, new.cards, strict=True))
        and all(was == now or was in SEAT_NAMES for was, now in zip(old.names, new.names, strict=True))
        and new.number.startswith(old.number)
        and new.time[11:].startswith(old.time[11:].rstrip(":0"))  # The clock only: dates come part by part.
    )


def without_accents(text: str) -> str:
    """What is left of a text in any decoding. A wrong one can also make a space of half a letter."""
    return text if text.isascii() else re.sub("[^!-~]", "", text) + "\ufffd"


def may_be_misread(old: PlayedHand, version: int) -> bool:
    """Whether a hand from a library of that version could have another key if it were read today."""
    if old.number or old.time:
        return True
    odd_names = len({name for name in old.names if name and name == " ".join(name.split())}) < len(old.names)
    return version == 1 and (odd_names or not any(old.face_up) or max(old.blinds) > old.big_blind)


def fingerprint(hand: PlayedHand) -> tuple[list[str], list[float]]:
    """Words and figures that every reading of a hand agrees on. Other hands may share them."""
    raises = [action.to for action in hand.actions if action.do in ("bet", "raise")]
    return [hand.number], [*hand.board, *raises, *(() if hand.number else hand.stacks)]


def is_same_hand(new: PlayedHand, old: PlayedHand) -> bool:
    """Of two with one fingerprint. The old one may have dealt in a player who declined a blind."""
    if new.is_known_by_number:
        return Counter(new.stacks) <= Counter(old.stacks)
    if (new.site, new.time, new.stacks) != (old.site, old.time, old.stacks):
        return False
    renamed = [
        (was, now) for was, now in zip(old.names, new.names, strict=True) if " ".join(was.split()) != now
    ]
    return (
        all(now in SEAT_NAMES and (not was.strip() or old.names.count(was) > 1) for was, now in renamed)
        and all(was in (now, ()) for was, now in zip(old.cards, new.cards, strict=True))
        and [action.seat for action in old.actions] == [action.seat for action in new.actions]
    )


def _decoded_differently(new: PlayedHand, old: PlayedHand) -> bool:
    """Each has letters that the other lacks. A letter that was lost altogether may still be put back."""
    now, was = (
        set(re.findall(r"[^\0-\x7f\ufffd]+", " ".join([hand.site, hand.currency, hand.table, *hand.names])))
        for hand in (new, old)
    )
    return bool(now - was and was - now)


def _known_money(hand: PlayedHand) -> int:
    """Some sites give the buy-in only in the file's name, or the prize only once the file is whole."""
    return (hand.stated.buy_in is not None) + (hand.stated.prize is not None) if hand.stated else 0


def _known_cards(hand: PlayedHand) -> int:
    return sum(map(bool, hand.cards))
