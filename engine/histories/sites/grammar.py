"""How a site's format is described, and the scan that turns a hand's lines into a transcript."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Generic, Literal, TypeVar

from engine.base.errors import InputError
from engine.histories.currencies import currency_in
from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.transcript import Occupant, Transcript
from engine.histories.sites.vocabulary import ActionRule, Notice

Handler = TypeVar("Handler")

LONGEST_LINE = 1000
UNNAMED = r"(?<!\w\x20)\b"  # Starts a header that names no room, unlike `Full Tilt Poker Game #1`.

_SEAT = re.compile(rf"seat (\d{{1,6}}) ?: (?:(.+) \( ?({spelling.MONEY})(?:[ ,][^()/]*)?\)|.)", re.IGNORECASE)
_BOUNTY = re.compile(r"[^()]*(?:bounty|баунти|recompensa|prime|kopfgeld)[^()]*\)", re.IGNORECASE)
_PLAY_MONEY = re.compile(  # Not inside a table's quoted name.
    r"\( ?(?:play ?money|practice play|fun money|spielgeld|dinero ficticio|dinheiro fictício|argent fictif"
    r"|условные (?:фишки|деньги)) ?\)(?!.*['’\"])",
    re.IGNORECASE,
)
OTHER_GAMES = re.compile(
    r"omaha|stud|razz|draw|badugi|courchevel|short ?deck|6\+|fusion|pot.limit|fix\w* limit|\bPLO?\b|\bFL\b"
    r"|(?<!no )limit",
    re.IGNORECASE,
)


class Rules(Generic[Handler]):
    """Patterns for the start of a text, tried in order. A later mapping's are tried first."""

    def __init__(self, *mappings: Mapping[str, Handler]) -> None:
        self._rules = [rule for mapping in reversed(mappings) for rule in mapping.items()]

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?P<r{at}>{rule[0]})" for at, rule in enumerate(self._rules)), re.I)

    @cached_property
    def _each(self) -> dict[str | None, tuple[re.Pattern[str], Handler]]:
        return {f"r{at}": (re.compile(rule[0], re.I), rule[1]) for at, rule in enumerate(self._rules)}

    def match(self, text: str, start: int = 0) -> tuple[Handler, re.Match[str]] | None:
        if not (found := self._any.match(text, start)):
            return None
        pattern, handler = self._each[found.lastgroup]
        return handler, pattern.match(text, start) or found


@dataclass(frozen=True)
class Room:
    """How a site accounts for the pot."""

    name: str
    _: KW_ONLY
    ends_with: Literal["pot", "summary", "winner"] = "pot"  # What a hand that is whole must reach.
    pot_may_be_raked: bool = False  # The stated pot can be what is left after the rake.
    wins_hold_uncalled: bool = False  # Uncalled chips are paid back as if they were won.
    wins_may_hold_rake: bool = False  # The winners are said to collect the whole pot.
    wins_omit_house_chips: bool = False
    unlisted_fees: bool = False
    stops_at_hero_fold: bool = False  # The record may end there.


@dataclass(frozen=True)
class Site(Room):
    """A room that writes its hands as lines of prose."""

    header: str  # The pattern of how a hand starts. It may be found in the middle of a line.
    read_heading: Callable[[Transcript, str, str], None]  # Given the first line, and all above the seats.
    actions: Mapping[str, ActionRule] = field(default_factory=dict)  # Its own, tried before the shared ones.
    notices: Mapping[str, Notice] = field(default_factory=dict)
    after_name: str = " "  # A pattern.
    translate: Callable[[str], str] = str  # Applied to the whole hand first,
    tidy: Callable[[str], str] = str  # and this to each line.
    finish: Callable[[Transcript], None] = lambda _: None

    @cached_property
    def rules(self) -> tuple[Rules[ActionRule], Rules[Notice]]:
        return Rules(vocabulary.ACTIONS, self.actions), Rules(vocabulary.NOTICES, self.notices)


def other_game(heading: str) -> InputError:
    hint = OTHER_GAMES.search(heading)
    return InputError("the game is not No-Limit Hold'em" + (f": the header says {hint[0]!r}" if hint else ""))


def game_in(text: str, no_limit_holdem: str) -> re.Match[str]:
    """The match of a site's pattern for the game. Without one, the hand is refused."""
    if not (game := re.search(no_limit_holdem, text)):
        raise other_game(text)
    return game


def scan(site: Site, text: str, hand: Transcript) -> None:
    """Lines that no rule knows, such as chat, are passed over: the replay notices any that mattered."""
    lines = hand.lines = _lines(site.translate(text), site.tidy)
    first_seat = next((at for at, line in enumerate(lines) if _SEAT.match(line)), None)
    if first_seat is None:
        if OTHER_GAMES.search(text.replace("\xa0", " ")[:200]):
            raise other_game(text[:200])
        raise InputError("the hand is cut short: it lists no seats")
    heading = "\n".join(lines[:first_seat])
    hand.play_money = bool(_PLAY_MONEY.search(heading))
    site.read_heading(hand, heading.partition("\n")[0], heading)

    after_name, (actions, notices) = re.compile(site.after_name), site.rules
    names: tuple[str, ...] = ()
    by_name: dict[str, Occupant] = {}
    for line in lines[1:]:
        try:
            if not (hand.dealt or hand.big_poster or hand.in_summary) and (seat := _SEAT.match(line)):
                _add_seat(hand, seat, by_name)
                names = tuple(sorted(by_name, key=len, reverse=True))  # "Ann B" must be tried before "Ann".
                continue
            for name in filter(line.startswith, names):
                gap = after_name.match(line, len(name))
                if gap and (rule := actions.match(line, gap.end())):
                    rule[0](hand, by_name[name], line[rule[1].end() :])
                    break
            else:
                if notice := notices.match(line):
                    notice[0](hand, notice[1])
        except InputError as fault:
            raise InputError(f"{fault}, in {line!r:.80}") from None
    site.finish(hand)


def _lines(text: str, tidy: Callable[[str], str]) -> list[str]:
    lines = [line for raw in text.split("\n") if (line := " ".join(raw[:LONGEST_LINE].split()))]
    if len(lines) > 3 and all(line.startswith(">") for line in lines[1:4]):  # Quoted in a mail or a forum.
        lines = [line.lstrip("> ") for line in lines]
    return lines if tidy is str else list(map(tidy, lines))


def _add_seat(hand: Transcript, line: re.Match[str], by_name: dict[str, Occupant]) -> None:
    seat, name, stack = line.groups()
    player = hand.seat(int(seat), name or "", spelling.amount(stack) if name else 0)
    if name:
        by_name[name] = player
        if not hand.tournament:
            hand.currency = hand.currency or currency_in(stack)
        elif (bounty := _BOUNTY.match(line.string, line.end(3))) and spelling.amounts(bounty[0]):
            player.bounty = spelling.amount(bounty[0])
