"""A question with its answer. It needs nothing else, so it can be stored, come back, or go into a quiz."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, Self

import numpy as np
from pydantic import AfterValidator, ConfigDict, Field, model_validator

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.base.records import Chips, Number, Probability, Record
from engine.cards.combos import COMBOS, parse_combo
from engine.cards.deck import parse_board, parse_cards
from engine.scenario.spot import Move
from engine.table.betting import Do

Random = np.random.Generator
MIXED = 0.05  # An action that a strategy takes this often is one of its plays.
CLOSE = 0.03  # of the pot: about what a slightly different range for the opponents changes


class Scene(Record):
    """The table as the player to act sees it. Amounts are in big blinds where there are any."""

    names: Annotated[tuple[str, ...], Field(min_length=2, max_length=10)]
    stacks: tuple[Chips, ...]
    bets: tuple[Chips, ...]
    live: tuple[bool, ...]
    latest: tuple[Do | None, ...]  # each seat's last action in this round
    pots: tuple[Chips, ...]  # from earlier rounds
    in_play: Chips
    to_call: Chips
    seat: int
    cards: str
    board: str = ""
    in_big_blinds: bool = True
    story: tuple[str, ...] = ()  # a line for each street, and any reads

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if {len(each) for each in (self.stacks, self.bets, self.live, self.latest)} != {len(self.names)}:
            raise ValueError("needs one stack, bet and state for each name")
        if not 0 <= self.seat < len(self.names):
            raise ValueError(f"has no seat {self.seat}")
        parse_combo(self.cards), parse_board(self.board), parse_cards(f"{self.cards} {self.board}")
        return self

    @property
    def combo(self) -> int:
        return parse_combo(self.cards)


class Reply(Record):
    label: str
    do: Do
    right: bool
    ev: Number | None = None
    frequency: Probability | None = None  # of the strategy that is being learnt
    size: Annotated[Number, Field(exclude_if=lambda size: not size)] = 0  # of a bet, as a share of the pot


def size_of(move: Move) -> float:
    return round(move.pot_share, 2) if move.aggressive else 0


def _packed(shares: Floats) -> str:
    return base64.b64encode(np.round(255 * np.nan_to_num(shares).clip(0, 1)).astype(np.uint8)).decode()


def _unpacked(text: str) -> Floats:
    return np.frombuffer(base64.b64decode(text, validate=True), np.uint8) / 255


def _for_every_combo(text: str) -> str:
    if len(_unpacked(text)) != COMBOS:
        raise ValueError(f"should hold {COMBOS:,} bytes, one for each combo")
    return text


Packed = Annotated[str, AfterValidator(_for_every_combo)]


class Grid(Record):
    """A range and, if it is the player's own, how each hand of it plays: a byte for each combo, in Base64."""

    title: str
    held: Packed
    plays: tuple[Packed, ...] = ()  # by choice

    @classmethod
    def of(cls, title: str, weights: Floats, plays: Sequence[Floats] | Floats = ()) -> "Grid":
        return cls(
            title=title, held=_packed(weights / (weights.max() or 1)), plays=tuple(map(_packed, plays))
        )

    @property
    def weights(self) -> Floats:
        return _unpacked(self.held)

    @property
    def probabilities(self) -> Floats:
        return np.array([_unpacked(play) for play in self.plays])


class Question(Record):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    form: Literal["act", "estimate", "paint"] = "act"
    kind: str  # of spot, by which progress is kept
    scene: Scene
    prompt: str = ""  # by default, what to do
    choices: tuple[Reply, ...] = ()
    unit: str = "bb"  # of the EVs
    blind_worth: Annotated[Number, Field(gt=0)] | None = 1.0  # a big blind in that unit, if there is one
    figure: Probability = 0  # the true value of an estimate
    leeway: Probability = 0  # and how far from it is still right
    reason: str
    basis: str = Field(validation_alias="footing", serialization_alias="footing")  # of the answer
    grid: Grid
    real_cards: str = ""  # that the opponent on the grid held
    note: str = ""  # a coach's
    # Which choices Gecko holds right, if a coach has ruled otherwise.
    overruled: Annotated[tuple[bool, ...], Field(exclude_if=lambda rights: not rights)] = ()
    study: str = ""  # the spot, as the text of a scenario file

    @model_validator(mode="after")
    def _answerable(self) -> Self:
        if self.form == "act" and not any(choice.right for choice in self.choices):
            raise ValueError("has no right choice")
        if self.grid.plays and len(self.grid.plays) != len(self.choices):
            raise ValueError("needs one of the grid's plays for each choice")
        if len(self.overruled) not in (0, len(self.choices)):
            raise ValueError("needs one overruled answer for each choice")
        if self.real_cards:
            parse_combo(self.real_cards)
        return self

    @property
    def rights(self) -> tuple[bool, ...]:
        return tuple(choice.right for choice in self.choices)

    def ruled(self, rights: Sequence[bool]) -> "Question":
        """With a coach's word on which choices are right."""
        own = self.overruled or self.rights
        choices = [choice.but(right=right) for choice, right in zip(self.choices, rights, strict=True)]
        return self.but(choices=choices, overruled=() if tuple(rights) == own else own)

    @property
    def key(self) -> str:
        """The same whenever the same thing is asked."""
        asked = self.model_dump_json(include={"form", "kind", "scene", "prompt"})
        return hashlib.sha256(asked.encode()).hexdigest()[:24]


@dataclass(frozen=True, eq=False)
class Deal:
    """A question in play. What takes time, and is seldom wanted, waits to be asked for."""

    question: Question
    in_full: Callable[[Job], Question] | None = None  # with its `study`, and with EVs if it lacked them
    # After a choice: the hand's next question, or how it ended.
    then: "Callable[[int, Job], Deal | str] | None" = None


class Drill(Protocol):
    def deal(self, random: Random, job: Job) -> Deal | None:
        """None once there is nothing left to ask."""


class Listed:
    """Questions that are ready made, in their order."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._left = iter(questions)

    def deal(self, random: Random, job: Job) -> Deal | None:
        return next(map(Deal, self._left), None)


def draw(random: Random, weights: Floats) -> int:
    """An index, by weights that need not sum to 1."""
    totals = np.cumsum(weights, dtype=float)
    return min(int(np.searchsorted(totals, random.random() * totals[-1], "right")), len(totals) - 1)
