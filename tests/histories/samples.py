"""The project's own small hand histories."""

from pathlib import Path

from engine.base.files import decode
from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_file, read_pasted

FOLDER = Path(__file__).parents[1] / "fixtures" / "histories"
REPORTED = FOLDER.parent / "reported"
FILES = sorted(FOLDER.iterdir())


def text_of(name):
    return (FOLDER / name).read_text("utf-8")


def hands_of(name):
    return list(read_file(FOLDER / name))


def as_inherited(hands):
    """Without what a library of version 1 or 2 did not keep, and its doubts about that."""
    return [hand._replace(utc_offset=None, doubts=(), stated=None) for hand in hands]


def edited(name, *changes):
    """The hands of a sample after each `(old, new)` replacement."""
    text = text_of(name)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return list(read_pasted(text))


def numbered_phh(count, first=0):
    """As many different hands as are asked for."""
    hand = text_of("hands.phhs").split("\n\n")[0].removeprefix("[1]\n")
    return "".join(f"[{n}]\n{hand}\nhand = {n}\n\n" for n in range(first, first + count))


def reported(name, *changes):
    """The hands of a reported file after each `(old, new)` replacement."""
    text = decode((REPORTED / name).read_bytes())
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return list(read_pasted(text))


def nets(hand):
    assert isinstance(hand, PlayedHand), hand
    return {name: hand.net(seat) for seat, name in enumerate(hand.names)}
