"""Splitting range text into weighted terms, each knowing where it stood in the text."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from engine.base.errors import InputError
from engine.cards.deck import plain_suits

NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"

_PLAIN = str.maketrans(string.ascii_uppercase + '–—−‐‑，；"“”', string.ascii_lowercase + "-----,;   ")
_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_WORD = r"[^\s,;:@\[\]]"
# Spaces part terms, except around a dash, before a sign and between the two cards of a combo.
_HANDS = re.compile(rf"{_CARD} {_CARD}(?!{_WORD})|{_WORD}+(?: +[-+%]{_WORD}*|(?<=-) +{_WORD}+)*|\S")
_WEIGHT = re.compile(r" *:[ \t]*([^\s,;\[\]]*)")
_PERCENT_WEIGHT = re.compile(r" *@[ \t]*([^\s,;\[\]]*)")
# MonkerSolver puts `weight;EV` on the line under each hand, and its older files the weight alone.
_WEIGHT_BELOW = re.compile(
    r"[ \t]*\n\s*(-?\d(?:\.\d+)?(?:e-\d+)?)"
    r"(?:;(?:-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|nan|-?infinity)?)?(?=[ \t]*(?:\n|$))"
)
_OWN_SHARE = re.compile(r"[\s,;]*(\d+(?:[.,](\d+))?) ?%[ \t]*(?:\(\d[\d./ a-z]*\))?[\s,;:]+(?=[^\s,;:])")
_DECIMAL_COMMA = re.compile(r",\d+(?![^\s,;])")
_BRACKET = re.compile(r"\[ *(/?)([^\[\],;]*)\]")
_GAP = re.compile(r"[\s,;]*")
_AMOUNT = re.compile(rf"({NUMBER})(%?)", re.ASCII)


class RangeError(InputError):
    """Range text that cannot be read. `text[start:end]` is the piece at fault."""

    def __init__(self, cause: str, start: int, end: int, place: str = "") -> None:
        super().__init__(cause, place)
        self.start = start
        self.end = end


class Piece(NamedTuple):
    """A stretch of the user's text: as typed, and as `words` in lower case with plain suits and dashes."""

    words: str
    typed: str
    start: int

    def fault(self, cause: str) -> RangeError:
        shown = self.typed if len(self.typed) <= 40 else self.typed[:40] + "…"
        cause = f"{shown!r} at character {self.start + 1} {cause}"
        return RangeError(cause, self.start, self.start + len(self.typed))


class _Source:
    """Text made plain, with a way back to the places in the original."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.plain = re.sub(r"[^\S\n\t]", " ", plain_suits(text).translate(_PLAIN))
        whole = len(self.plain) == len(text)
        kept = range(len(text)) if whole else (at for at, mark in enumerate(text) if plain_suits(mark))
        self._origins = [*kept, len(text)]

    def piece(self, start: int, end: int) -> Piece:
        first = self._origins[start]
        return Piece(self.plain[start:end], self._text[first : self._origins[end]], first)


def leading_share(text: str) -> tuple[float, float, int] | None:
    """A percentage that starts a longer text, the unit of its last digit, and where the rest starts."""
    share = _OWN_SHARE.match(_Source(text).plain) if "%" in text[:20] else None
    return share and (float(share[1].replace(",", ".")), 10 ** -len(share[2] or ""), share.end())


def read_terms(
    text: str, phrases: re.Pattern[str] | None = None, at: int = 0
) -> Iterator[tuple[Piece, float]]:
    """Each term and its weight, in order. Whatever `phrases` matches is one term, spaces and all."""
    source = _Source(text)
    plain = source.plain
    opened: Piece | None = None
    group_weight = 1.0
    while (gap := _GAP.match(plain, at)) and (start := gap.end()) < len(plain):
        if bracket := _BRACKET.match(plain, start):
            at = bracket.end()
            tag = source.piece(start, at)
            weight = _amount(bracket[2].strip().removesuffix("%") + "%", tag, "from 0 to 100")
            if not bracket[1]:
                if opened:
                    raise opened.fault("is not closed before the next bracket")
                opened, group_weight = tag, weight
            elif opened and weight == group_weight:
                opened, group_weight = None, 1.0
            else:
                raise tag.fault("closes a weight that is not open")
            continue
        term = (phrases and phrases.match(plain, start)) or _HANDS.match(plain, start)
        assert term, "any character that is not a gap begins a term"
        at, weight = term.end(), group_weight
        if suffix := _WEIGHT.match(plain, at):
            at = suffix.end()
            if suffix[1] == "0" and (comma := _DECIMAL_COMMA.match(plain, at)):
                cause = "could be one term or two; use a decimal point, or a space after the comma"
                raise source.piece(start, comma.end()).fault(cause)
            if opened:
                raise source.piece(start, at).fault(f"already has the weight {opened.typed}")
            weight = _amount(suffix[1], source.piece(start, at), "from 0 to 1")
        elif suffix := _PERCENT_WEIGHT.match(plain, at):
            at = suffix.end()
            if opened:
                raise source.piece(start, at).fault(f"already has the weight {opened.typed}")
            weight = _amount(suffix[1].removesuffix("%") + "%", source.piece(start, at), "from 0 to 100")
        elif not opened and (suffix := _WEIGHT_BELOW.match(plain, at)):
            at = suffix.end()
            weight = _amount(suffix[1], source.piece(start, at), "from 0 to 1")
        yield source.piece(start, term.end()), weight
    if opened:
        raise opened.fault(f"is never closed with [/{opened.words[1:]}")


def _amount(words: str, piece: Piece, limits: str) -> float:
    if amount := _AMOUNT.fullmatch(words):
        weight = round(float(amount[1]) / 100, 15) if amount[2] else float(amount[1])
        if weight <= 1:
            return weight
    raise piece.fault(f"needs a weight {limits}")
