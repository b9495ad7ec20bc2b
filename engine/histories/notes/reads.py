"""The reads that notes name, as in `he is a nit`, and how a hand keeps them in its note."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.histories.notes import words
from engine.histories.notes.model import NotedRead
from engine.histories.notes.seating import SITES
from engine.histories.notes.words import END
from engine.histories.played_hand import PlayedHand
from engine.scenario.settings.leanings import NAMES, Read, with_name

_NEVER = r"(?<!almost )(?:never(?: ever)?|does ?n[o']?t(?: ever)?|won'?t(?: ever)?|can'?t)"
_FOLDS = rf"{_NEVER} fold(?:s|ing)?"
_BLUFFS = rf"(?:{_NEVER}(?: seen (?:him|her))? bluff(?:s|ing)?|incapable of bluffing)"
_THREE_BET = "(?:three|3)[- ]?bets?"
_TOO_MUCH = "(?:way |far )?too (?:much|often)"


def _only(verb: str, hands: str) -> str:
    return rf"(?:only (?:ever )?(?:{verb})|(?:{verb}) only)(?: with)? (?:{hands})"


# What a player is. The noun may come later, as in `a tight old man`.
_KINDS = {
    "Nit": "nit(?:ty)?",
    "Calling station": "(?:calling )?station",
    "Maniac": "maniac",
    "Tight": "tight",
    "Loose and passive": "loose(?:,| and)?[ /-]passive",
}
# What a player does. The first that fits is meant.
_HABITS = {
    "Calls too much": rf"calls (?:down )?(?:{_TOO_MUCH}|(?:too |very )?light)",
    "Folds too much": rf"folds {_TOO_MUCH}|over-?folds",
    "Seldom bluffs": rf"(?:seldom|rarely|hardly ever|almost never) bluffs|{_BLUFFS} (?:much|often|enough)",
    "Bluffs a lot": rf"bluffs (?:a lot|a ton|often|all the time|{_TOO_MUCH})|(?:loves|likes) to bluff",
    "Limps everything": "limps (?:everything|every hand)",
    "Opens only TT+ and AQ+": _only("opens", r"tt\+(?:,| and) aq\+"),
    "Never limps": rf"{_NEVER} limps?",
    "Three-bets only QQ+ and AK": _only(_THREE_BET, r"qq\+(?:,| and) ak"),
    "Four-bets only KK+": _only("(?:four|4)[- ]?bets", r"kk\+|aces (?:and|or) kings|kings (?:and|or) aces"),
    "Never folds to a three-bet": rf"{_FOLDS} to (?:a )?{_THREE_BET}",
    "Always defends the big blind": "always defends (?:the|his|her) (?:big blind|bb)",
    "Never bluffs the river": rf"{_BLUFFS} (?:on )?(?:the )?rivers?",
    "Never bluffs": rf"{_BLUFFS}(?! (?:on )?(?:the )?(?:pre|flop|turn))",
    "Raises only two pair or better": _only("(?:check-?)?raises", r"(?:two|2) pairs?(?: or better|\+| plus)"),
    "Bets big only with big hands": _only("bets big", "(?:a )?big hands?"),
    "Never slow-plays": rf"{_NEVER} slow[- ]?plays?",
    "Always continuation-bets": "always (?:continuation|c)[- ]?bets",
    "Never folds top pair": rf"{_FOLDS} top pair",
    "Never folds a pair": rf"{_FOLDS} (?:a pair|any pair|pairs)",
    "Never folds a draw": rf"{_FOLDS} (?:a draw|any draw|draws)",
    "Fit or fold": "fit[- ]or[- ]fold",
}
ANY_HABIT = "|".join(_HABITS.values())
_PATTERNS = _KINDS | _HABITS
_READ = re.compile(rf"(?<![a-z])(?:{'|'.join(f'({each})' for each in _PATTERNS.values())}){END}")
_NOUN = re.compile(
    rf"(?:[ -](?!(?:{words.LINKS}|{words.VERB}|in|on|from){END})[a-z]+){{0,3}}?"
    rf" (?:{words.PEOPLE}|{words.SEAT}|villain){END}"
)
_DOUBT = re.compile(r"n't\b|\b(?:not|no|never|if|unless|whether|than|maybe|isnt|used to)\b")


class Mention(NamedTuple):
    name: str
    end: int  # By here the text has said who is meant.
    pronoun: str  # The last one of its clause.
    is_bare: bool  # An adjective with no noun, which may be about the table or a fold.


def mentions(text: str) -> Iterator[Mention]:
    """In the scanner's plain text. A read that is denied or asked about is none."""
    for found in _READ.finditer(text):
        name = list(_PATTERNS)[(found.lastindex or 1) - 1]
        lead = re.split(r"[.,;:!?\n(]|\bbut\b", text[max(0, found.start() - 200) : found.start()])[-1]
        is_asked = re.match(rf"{words.IN_CLAUSE}*\?", text[found.end() : found.end() + 200])
        if is_asked or _DOUBT.search(re.sub(ANY_HABIT, "", lead)):
            continue
        is_adjective = name in _KINDS and not re.fullmatch(words.PEOPLE, found[0])
        noun = _NOUN.match(text, found.end()) if is_adjective else None
        pronouns = ["", *re.findall(r"\b(?:i|im|my|hero|he|she|him|hes)\b", lead + found[0])]
        yield Mention(name, (noun or found).end(), pronouns[-1], is_adjective and not noun)


def reads_words(reads: Iterable[NotedRead]) -> list[str]:
    """`Read on CO: Nit, Never bluffs`, for each player. These read back as notes."""
    named: dict[str, list[str]] = {}
    for read in reads:
        named.setdefault(read.who, []).append(read.name)
    return [f"Read on {who}: {', '.join(dict.fromkeys(names))}" for who, names in named.items()]


def noted_reads(hand: PlayedHand) -> dict[int, Read]:
    """By seat, the reads that the notes of a hand gave."""
    reads: dict[int, Read] = {}
    for who, names in re.findall(r"Read on (\S+): ([^.]*)", hand.note if hand.site in SITES else ""):
        for name in names.split(", "):
            if name in NAMES and who in hand.positions:
                seat = hand.positions.index(who)
                reads[seat] = with_name(reads.get(seat), name) or Read()
    return reads
