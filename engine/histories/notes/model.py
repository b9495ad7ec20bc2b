"""What the notes of a hand say, before it is held to the betting rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.base.errors import InputError

HERO, VILLAIN, STRADDLER = "Hero", "Villain", "straddle"
HE = "he"  # The one opponent who can be meant at that point.
BOTH, LIMPERS, EVERYONE = "both", "limpers", "everyone"
MOST_CHIPS = 1e12

Span = tuple[int, int]  # Of characters in the text.
Verb = Literal[
    "fold",
    "check",
    "call",
    "raise",
    "all-in",
    "fold to",  # This and the next two: everyone up to `who`, or with no one named the rest of the round.
    "check to",
    "call to",
    "callers",  # So many, unnamed.
    "muck",  # A fold, or at the showdown a loss.
    "behind",  # No action: what is left of a stack.
    "unread",  # Words about a player that are not known, and may have been an action.
]


class NoteError(InputError):
    """A fault, and the words of the note that it is about."""

    def __init__(self, cause: str, span: Span = (0, 0)) -> None:
        super().__init__(cause)
        self.span = span


class Amount(NamedTuple):
    """`more` is on top of the bet, `min` the smallest raise, and `cover` all that an opponent has."""

    size: float
    unit: Literal["", "bb", "%", "x", "more", "min", "cover"] = ""


class NotedAction(NamedTuple):
    who: str  # A position, a role such as `HERO`, or empty for whoever is to act.
    do: Verb
    amount: Amount | None = None
    span: Span = (0, 0)
    facing: bool = False  # It answers a bet, as in a check-call, which implies the check.


class NotedCards(NamedTuple):
    """Cards as they were noted: `x` is a suit that is not known, and `pattern` is what is known of those."""

    cards: tuple[str, ...] = ()
    pattern: str = ""  # `suited`, `offsuit`, `two-tone`, or a suit's letter once for each card that has it
    span: Span = (0, 0)

    @property
    def is_vague(self) -> bool:
        return any(card[1] == "x" for card in self.cards)

    @property
    def ranks(self) -> list[str]:
        return sorted(card[0] for card in self.cards)


class NotedRead(NamedTuple):
    who: str
    name: str  # One of Gecko's reads.
    at: int = 0  # Where the text says so.


class NotedRound(NamedTuple):
    dealt: NotedCards = NotedCards()
    actions: tuple[NotedAction, ...] = ()


@dataclass(frozen=True)
class Note:
    """What is None was left out. A `NotedAction` in the set-up is a player with an amount."""

    blinds: tuple[float, float] | None = None
    currency: str = "$"
    tournament: bool | None = None
    online: bool = False
    seats: int | None = None
    stack: Amount | None = None
    stacks: tuple[NotedAction, ...] = ()  # With no amount, the player covers the table.
    straddles: tuple[NotedAction, ...] = ()
    ante: Amount | None = None
    big_blind_ante: Amount | None = None
    seated: Mapping[str, NotedAction] = field(default_factory=dict)  # Where each role sits.
    held: Mapping[str, NotedCards] = field(default_factory=dict)
    rounds: tuple[NotedRound, ...] = (NotedRound(),)
    ways: NotedAction | None = None  # How many are said to have seen the flop.
    pots: Mapping[int, NotedAction] = field(default_factory=dict)  # As stated at the start of a street.
    winners: tuple[NotedAction, ...] = ()  # `EVERYONE` for a chop.
    reads: tuple[NotedRead, ...] = ()
    remarks: tuple[str, ...] = ()
    asides: tuple[Span, ...] = ()  # Talk that is no part of the hand.

    @property
    def has_begun(self) -> bool:
        return len(self.rounds) > 1 or any(noted.do != "unread" for noted in self.rounds[0].actions)
