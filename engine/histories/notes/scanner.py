"""A place in the text of notes, and the amounts and cards that can be read there."""

import re
import string
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TypeVar

from engine.cards.deck import RANKS
from engine.histories.notes import words
from engine.histories.notes.model import MOST_CHIPS, Amount, Note, NotedAction, NotedCards, NoteError, Span
from engine.histories.notes.words import END

Name = TypeVar("Name")

# One character for one, so that a place in the plain text is the same place in the user's.
_PLAIN = str.maketrans(
    string.ascii_uppercase + "♣♦♥♠♧♢♡♤–—−’‘×…\xa0\u202f\u2009\ufe0e\ufe0f\ufeff\u200b\t\r",
    string.ascii_lowercase + "cdhscdhs---''x." + " " * 9,
)
_COUNTED = r" ?-?(?:players?|handed|max|seats|ways?|callers?|limpers?|calls|limps|folds|[pb](?![a-z]))"


def number(gap: str = "[,.' ]") -> str:
    """Money has no thousandths, so a mark before exactly three digits groups the thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?:{gap}\d{{3}}(?!\d))+"
    return rf"(?:{grouped}|\d+)(?:\.\d+|,\d\d?(?!\d|{_COUNTED}))?|\.\d+"


_ROUGHLY = r"(?:(?:~|about|around|roughly|like|approx\.?|maybe|only|just) ?)?"
_SIGN_AFTER = r"(?: ?[$€£](?!\d)| ?(?:dollars|bucks|euros?|eur|usd|gbp|quid|pounds|chips))?"
MONEY = rf"{_ROUGHLY}[$€£]? ?({number()})(k{END})?{_SIGN_AFTER}(?:-?ish)?"
_AFTER_UNIT = (
    rf" ?(?:[^a-z( ]|$|\((?:all|ai)|(?:{words.SUBJECT}|{'|'.join(words.STREET_NAMES)}|in|into|on|from|with"
    rf"|and|to|deep|eff|effective|stacks?|total|more|behind|each){END})"
)
_CARD = r"(10|[2-9tjqka])(?: ?([cdhs])|[x?])?"
_PATTERNS = {
    "suited": r"suited|sooted|monotone|mono",
    "offsuit": r"off-? ?suit|off|o|rainbow|rb|r",
    "two-tone": r"(?:two|2)[- ]?tone|tt|fd",
}
_RANK_NAMES = ("two|deuce", "three|trey", *words.COUNTS[3:], "jack", "queen", "king", "ace")
RANK_NAME = "|".join(_RANK_NAMES)
_SUIT = "(club|diamond|heart|spade)s?"
_NICKNAMES = {"AA": "rockets|bullets", "KK": "cowboys", "QQ": "ladies", "22": "ducks", "AK": "big slick"}

compiled = cache(re.compile)


class Scanner:
    def __init__(self, text: str) -> None:
        kept = list(re.finditer(r" +|.", text.translate(_PLAIN), re.DOTALL))
        self.typed, self.text = text, "".join(piece[0][0] for piece in kept)
        self.places = [*(piece.start() for piece in kept), len(text)]  # in `typed`, of each of `text`
        self.at = self.start = 0
        self.note = Note()

    def peek(self, pattern: str, end: str = END) -> re.Match[str] | None:
        return compiled(rf" ?(?:{pattern}){end}").match(self.text, self.at)

    def take(self, pattern: str, end: str = END) -> re.Match[str] | None:
        found = self.peek(pattern, end)
        self.at = found.end() if found else self.at
        return found

    def follows(self, pattern: str) -> bool:
        """Whether this is just before the statement."""
        before = self.text[max(0, self.start - 60) : self.start]
        return bool(compiled(rf"(?<![a-z])(?:{pattern}) ?\Z").search(before))

    def one_of(self, patterns: Mapping[Name, str]) -> Name | None:
        return next((name for name, pattern in patterns.items() if self.take(pattern)), None)

    def set(self, **changes: object) -> bool:
        self.note = replace(self.note, **changes)  # type: ignore[arg-type]
        return True

    @property
    def actions(self) -> tuple[NotedAction, ...]:
        """Of the street that is being told."""
        return self.note.rounds[-1].actions

    def set_actions(self, *actions: NotedAction) -> bool:
        *earlier, last = self.note.rounds
        return self.set(rounds=(*earlier, last._replace(actions=actions)))

    @property
    def span(self) -> Span:
        return self.since(self.start)

    def since(self, start: int) -> Span:
        start += start < self.at and self.text[start] == " "
        return self.places[start], self.places[self.at]

    def fault(self, span: Span, cause: str) -> NoteError:
        return NoteError(f"{self.typed[slice(*span)].strip()[:40]!r} {cause}", span)

    def stuck(self, cause: str) -> NoteError:
        """A fault in the next word."""
        self.take(r"[\s,;:]*", "")
        word = self.take(r"[^\s,;:]*[^\s,;:.!?]", "")
        return self.fault(self.since(word.start()) if word else self.span, cause)

    def amount(self, ends_action: bool = False) -> Amount | None:
        """At the end of an action, `BB` may be the next to act."""
        start = self.at
        found = self.take(MONEY, r"(?![\d/]\d|\d)")
        if not found:
            return None
        scaled = rf"k|bbs?|x|%| ?(?:bbs?|%){END}"
        if re.fullmatch(r"\d\.\d{3}", found[1]) and (found[2] or self.peek(scaled)):
            size = float(found[1]) * (1000 if found[2] else 1)
        else:
            size = self.chips(found[1] + (found[2] or ""))
        if self.take("big blinds|blinds|bigs|bbs"):
            return Amount(size, "bb")
        if self.peek("bb") and not self.peek("bb[ -]?ante"):
            spaced = self.text[self.at] == " "
            if not ends_action or self.peek(f"bb(?={_AFTER_UNIT})", ""):
                self.take("bb")
                return Amount(size, "bb")
            if spaced and self.peek(rf"bb (?:{words.VERB}|{words.SHOWS}|{words.STATES}|{words.LINKS})"):
                return Amount(size)
            self.take("bb")
            if spaced or self.peek(rf"(?=[a-z]{{3}})(?:{words.VERB})"):
                raise self.fault(self.since(start), "may be a size, or a size and then the BB: add a comma")
            return Amount(size, "bb")
        if self.take("%|percent", ""):
            return Amount(size, "%")
        if self.text[self.at : self.at + 1] == "x" and self.take("x"):
            return Amount(size, "x")
        if self.text[self.at : self.at + 1].isalpha():
            self.at = start
            return None
        return Amount(size)

    def chips(self, text: str) -> float:
        digits = re.sub(r"[^\d.,]", "", text)
        if not digits.startswith(("0", ".")):
            digits = re.sub(r"[.,](?=\d{3}(?!\d))", "", digits)
        whole, _, part = digits.replace(",", ".").partition(".")
        size = float(f"{whole}.{part}") * (1000 if "k" in text else 1) if "." not in part else 0
        if not 1e-4 <= size <= MOST_CHIPS:
            raise NoteError(f"{text.strip():.30} is not an amount that can be played", self.span)
        return size

    def cards(self, count: int) -> NotedCards | None:
        mark = self.at
        self.take(r"[\s:(\[]*", "")
        start = self.at
        found = (count == 2 and self._pair()) or self._named(count) or self._spelled(count)
        if not found:
            self.at = mark
            return None
        cards, pattern = found
        if not pattern and count > 1:
            pattern = self._texture(cards)
        return NotedCards(cards, pattern, self.since(start))

    def _spelled(self, count: int) -> tuple[tuple[str, ...], str] | None:
        if self._is_english():
            return None
        named = "|".join(f"(?P<p{at}>{each})" for at, each in enumerate(_PATTERNS.values()))
        run = rf"(?P<run>{_CARD}(?:[ ,/\[\]-]*{_CARD}){{{count - 1}}})"
        suits = r"(?P<suits>(?P<suit>[cdhs])(?P=suit){1,2})"
        bare = rf"(?P<run>(?:(?:10|[2-9tjqka]) ?){{{count}}})"
        if count == 2 and (found := self.take(rf"{bare}s")):  # `AKs` is not the king of spades.
            pattern = "suited"
        elif found := self.take(rf"{bare}{suits}"):
            pattern = found["suits"]
        elif found := self.take(rf"{run}(?: ?(?:{named})(?! ?\$?\d))?", r"(?![a-z\d'%]|\.\d|(?<=\d),\d{3})"):
            pattern = next((name for at, name in enumerate(_PATTERNS) if found[f"p{at}"]), "")
        else:
            return None
        cards = compiled(_CARD).findall(found["run"])
        spelled = tuple(rank.replace("10", "t").upper() + (suit or "x") for rank, suit in cards)
        if count == 1 and (suit := self.take(f"of {_SUIT}")):
            spelled = (spelled[0][0] + suit[1][0],)
        return spelled, pattern

    def _is_english(self) -> bool:
        """`a` and `at` are cards only where no other word can follow."""
        if self.peek("act|ask|aha|tad|tsk|that|task|tack|tact"):  # These happen to spell cards.
            return True
        stop = rf"{words.SUBJECT}|{words.VERB}|in|on|suited|off|offsuit|[tjqk][cdhs]?"
        is_small = self.typed[self.places[self.at] :][:1] == "a"
        return is_small and bool(self.peek(rf"at? (?!(?:{stop}){END})[a-z$€£]{{2}}|at [\d$€£]", ""))

    def _named(self, count: int) -> tuple[tuple[str, ...], str] | None:
        mark, cards = self.at, list[str]()
        while len(cards) < count:
            self.take(r"[ ,/-]*(?:and )?(?:(?:the|an?) )?" if cards else "", "")
            rank = self.one_of(dict(zip(RANKS, _RANK_NAMES, strict=True)))
            if not rank:
                self.at = mark
                return None
            suit = self.take(f"of {_SUIT}")
            cards.append(rank + (suit[1][0] if suit else "x"))
        if count == 2 and cards[0][1] == "x" != cards[1][1]:  # `ace king of hearts`
            cards[0] = cards[0][0] + cards[1][1]
        return tuple(cards), ""

    def _pair(self) -> tuple[tuple[str, ...], str] | None:
        if name := self.one_of(_NICKNAMES):
            return (name[0] + "x", name[1] + "x"), ""
        lead = r"(?:(?:an?|the|two|pocket|pair of|set of|(red|black)) )"
        found = self.take(rf"{lead}*({RANK_NAME})e?s") or self.take(rf"{lead}+(10|[2-9tjqka])'?s")
        if not found:
            return None
        names = zip(RANKS, _RANK_NAMES, strict=True)
        rank = next((r for r, name in names if re.fullmatch(name, found[2])), found[2].replace("10", "t"))
        suits = {"red": "dh", "black": "cs"}.get(found[1], "xx")
        return tuple(rank.upper() + suit for suit in suits), ""

    def _texture(self, cards: tuple[str, ...]) -> str:
        if all(card[1] != "x" for card in cards):
            return ""
        if found := self.take(rf"[,( ]*(?:with )?(two|2|three|3|all|both|of|in) {_SUIT}\)?"):
            return found[2][0] * (2 if found[1] in ("two", "2") else len(cards))
        long = {
            name: rf"[,( ]*(?=[a-z2 -]{{3}})(?:{each})(?<=[a-z]{{3}})\)?" for name, each in _PATTERNS.items()
        }
        return self.one_of(long) or ""
