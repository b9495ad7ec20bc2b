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
from engine.cards.deck import Cards, cards_text, parse_board, parse_cards
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, STREETS, Do, Table
from engine.table.pots import gather
from engine.text.formats import number

Random = np.random.Generator
MIXED = 0.05  # An action that a strategy takes this often is one of its plays.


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

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        table: Table,
        past: Sequence[Move],
        board: Cards,
        cards: Cards,
        big_blind: float | None,
        notes: Sequence[str] = (),
    ) -> "Scene":
        unit, latest = big_blind or 1, {move.seat: move.do for move in past if move.street == table.street}
        earlier = gather(table._replace(bets=(0,) * len(names))).pots
        return cls(
            names=tuple(names),
            stacks=tuple(stack / unit for stack in table.stacks),
            bets=tuple(bet / unit for bet in table.bets),
            live=table.live,
            latest=tuple(map(latest.get, range(len(names)))),
            pots=tuple(pot.amount / unit for pot in earlier),
            in_play=table.in_play / unit,
            to_call=table.to_call / unit,
            seat=table.seat,
            cards=cards_text(sorted(cards, reverse=True)),
            board=cards_text(board),
            in_big_blinds=bool(big_blind),
            story=(*_story(names, table, past, board, unit), *notes),
        )

    @property
    def combo(self) -> int:
        return parse_combo(self.cards)

    def amount(self, value: float) -> str:
        return f"{number(value, 1)} bb" if self.in_big_blinds else number(value)


def told(move: Move, names: Sequence[str], hero: int, unit: float) -> str:
    """`CO raises to 2.5`, `you call`"""
    you, size = move.seat == hero, f" {number(move.to / unit, 1)}" * move.aggressive
    verb = f"{move.do}{'s' * (not you)}{' to' * (move.do == 'raise')}"
    all_in = " (all in)" * (move.all_in and move.do != "fold")
    return f"{'you' if you else names[move.seat]:.24} {verb}{size}{all_in}"


def ante_note(big_blinds: float) -> str:
    return f"The pot has {number(big_blinds, 1)} bb of antes."


def _story(names: Sequence[str], table: Table, past: Sequence[Move], board: Cards, unit: float) -> list[str]:
    entered, lines = {move.seat for move in past if move.do != "fold"}, list[str]()
    for street in range(past[0].street if past else table.street, table.street + 1):
        moves = [move for move in past if move.street == street]
        said = ", ".join(
            told(move, names, table.seat, unit) for move in moves if move.seat in entered or street
        )
        dealt = cards_text(board[BOARD_SIZES[street - 1] * bool(lines) : BOARD_SIZES[street]])
        heading = f"{STREETS[street].capitalize()} {dealt}".strip()
        lines.append(f"{heading}: {said or ('folded to you' if moves else 'you are first to act')}.")
    return lines


class Reply(Record):
    label: str
    do: Do
    right: bool
    ev: Number | None = None
    frequency: Probability | None = None  # of the strategy that is being learnt


def move_label(move: Move, scene: Scene, big_blind: float | None) -> str:
    """`Call 4 bb`, `Bet 3.5 bb (33%)`"""
    table, unit = move.before, big_blind or 1
    if not move.aggressive:
        return f"Call {scene.amount(scene.to_call)}" if move.do == "call" else move.do.capitalize()
    if move.to >= (most := min(table.all_in_to, table.covering_to)) - 1e-9:
        return f"All in {scene.amount(most / unit)}"
    if move.do == "raise":
        return f"Raise to {scene.amount(move.to / unit)}"
    share = f" ({move.to / table.in_play:.0%})" if table.in_play else ""
    return f"Bet {scene.amount(move.to / unit)}{share}"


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
    study: str = ""  # the spot, as the text of a scenario file

    @model_validator(mode="after")
    def _answerable(self) -> Self:
        if self.form == "act" and not any(choice.right for choice in self.choices):
            raise ValueError("has no right choice")
        if self.grid.plays and len(self.grid.plays) != len(self.choices):
            raise ValueError("needs one of the grid's plays for each choice")
        if self.real_cards:
            parse_combo(self.real_cards)
        return self

    @property
    def key(self) -> str:
        """The same whenever the same thing is asked."""
        asked = self.model_dump_json(include={"form", "kind", "scene", "prompt"})
        return hashlib.sha256(asked.encode()).hexdigest()[:24]

    @property
    def asked(self) -> str:
        scene = self.scene
        price = f"{scene.amount(scene.to_call)} to call" if scene.to_call else "nothing to call"
        return self.prompt or f"Pot {scene.amount(scene.in_play)}, {price}. What do you do?"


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
