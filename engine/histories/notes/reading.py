"""A hand typed as notes, played through the betting rules. It may stop before it is over.

>>> hand = read_note("1/3, 6 players, 300 deep. Hero CO AhKh. pre: Hero r10, BB c. flop Kd 9h 4h: x b8")
>>> hand.total_pot, hand.won
(21, None)
"""

import itertools
import re
from collections.abc import Iterator

from engine.base.errors import InputError
from engine.histories.notes import words
from engine.histories.notes.dealer import Dealer, NoteProgress
from engine.histories.notes.game import BUY_IN, DASHED, STAKES
from engine.histories.notes.model import NoteError
from engine.histories.notes.seating import StackRevised
from engine.histories.notes.text import parse_note
from engine.histories.played_hand import PlayedHand

_SIGN = re.compile(rf"\b(?:hero|pre|pre-?flop|flop|{words.SEAT})(?![a-z])", re.IGNORECASE)
_HERO_FIRST = re.compile(r"[\s\ufeff]*hero\b.*\n\s*pre", re.IGNORECASE)
_FROM_A_SITE = re.compile(r"(?im)^\W*seat ?#?\d|\bposts?\b.*\d|\bhand ?(?:#|id|no)|^\s*[<{]")
_GAME = rf"{STAKES}|{BUY_IN}|(?=[$€£]|[\d-]+ ?(?:nl|no.limit|live|cash|home|game|at )){DASHED}"
_LEAD = (
    r"(?:nl ?h?e?|no[- ]limit|hold'?em|live|online|cash|game|blinds|stakes|table|tournament|playing|at|a)"
    r"[ :]+"
)
_OPENING = re.compile(rf"[ >\ufeff]*(?:{_LEAD}){{0,3}}(?:{_GAME})", re.IGNORECASE)
_STAKES = re.compile(rf"(?<![\w/.-])(?:{_GAME})", re.IGNORECASE)
_PLAY = re.compile(rf"\b(?=\w\w)(?:{words.VERB}|flop|turn|river)\b", re.IGNORECASE)


def looks_like_note(text: str) -> bool:
    """A quick look at the start of a text. Try the sites' formats first."""
    lines = [line for line in map(_tidy, text[:4000].splitlines()) if line and not line.startswith("#")]
    whole = "\n".join(lines)
    in_prose = any(map(_STAKES.search, lines[:5])) and _PLAY.search(whole) and not _FROM_A_SITE.search(whole)
    has_stakes = in_prose or any(map(_OPENING.match, lines[:3]))
    return bool((has_stakes and _SIGN.search(whole)) or _HERO_FIRST.match(whole))


def split_notes(text: str) -> Iterator[tuple[int, str]]:
    """Each note of a text with the number of its first line. The stakes start a new one, if they open a
    line, or are in the first line of a paragraph ahead of any action."""
    lines, starts, has_stakes, before = text.split("\n"), [0], False, ""
    for at, line in enumerate(map(_tidy, lines)):
        found = None if line.startswith("#") else _STAKES.search(line)
        opens_paragraph = found and not before and not _PLAY.search(line, 0, found.start())
        if has_stakes and (opens_paragraph or _OPENING.match(line)):
            starts.append(at)
        has_stakes, before = has_stakes or bool(found), line
    for start, end in itertools.pairwise([*starts, len(lines)]):
        yield start + 1, "\n".join(lines[start:end])


def _tidy(line: str) -> str:
    return " ".join(line[:4000].split())


def read_note(text: str, ordinal: int = 0, first_line: int = 1) -> PlayedHand:
    """The hand, or an `InputError` that names the line and the words at fault."""
    progress = follow_note(text, to_hero=True)
    hand, fault = progress.hand, progress.fault
    if hand and not fault and (hand.hero is None or not hand.cards[hand.hero]):
        fault = NoteError("say where you sat and what you held, as in: Hero CO AhKh")
    if hand and not fault:
        return hand._replace(ordinal=ordinal)
    assert fault
    start, end = fault.span
    typed = " ".join(text[start:end].split())[:60]
    quoted = f", at {typed!r}" if typed and not fault.cause.startswith(("'", '"')) else ""
    raise InputError(fault.cause, f"line {first_line + text.count(chr(10), 0, start)}{quoted}")


def follow_note(text: str, to_hero: bool = False) -> NoteProgress:
    """With `to_hero`, a note that stops before the flop passes over everyone up to the hero's turn."""
    note, misspelt = parse_note(text)
    stacks: dict[int, float] = {}
    while True:
        try:
            dealer = Dealer(text, note, stacks)
        except NoteError as fault:
            return NoteProgress(note, None, None, misspelt or fault)
        try:
            dealer.play(to_hero and not misspelt)
        except StackRevised as found:
            stacks[found.seat] = found.stack
        except NoteError as fault:
            return dealer.progress(fault)
        else:
            return dealer.progress(misspelt)
