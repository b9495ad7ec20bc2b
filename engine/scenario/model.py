"""A scenario exactly as its file holds it. Whether it can be played is for `game.build_game` to say."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from engine.base.records import Chips, Number, Probability, Record
from engine.cards.combos import parse_combo
from engine.cards.deck import parse_board, parse_cards
from engine.scenario.plots import Pin, Plot
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.settings.gate import DEFAULT_POPULATION, GateSettings
from engine.scenario.settings.leanings import GameKind, ObservedRead, Read
from engine.scenario.settings.player_model import PlayerModel
from engine.scenario.sizes import Size
from engine.table.betting import Do
from engine.table.settlement import Icm, Rake

FORMAT = 1
REST = "rest"
Policy = Literal["best", "frequency", "hands", "pool", "gate", "model", "advisor"]


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _is_probability(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1


def _frequency(value: Any) -> float | str:
    if _word(value) == REST:
        return REST
    if not _is_probability(value):
        raise ValueError(f'should be from 0 to 1 (which is 100%), or "rest", not {value!r:.60}')
    return float(value)


def _equity(value: Any) -> float | tuple[float, ...]:
    if isinstance(value, list | tuple) and value and all(map(_is_probability, value)):
        return tuple(map(float, value))
    if not _is_probability(value):
        raise ValueError(
            f"should be from 0 to 1 (which is 100%), or one such for each pot, not {value!r:.60}"
        )
    return float(value)


def _size(value: Any) -> float | str:
    return Size.parse(value).written


def _line_name(name: str) -> str:
    if not name.strip() or "/" in name or "=" in name:
        raise ValueError(f"{name!r} cannot name a line: it must not be blank or hold / or =")
    return name


def _player_name(name: str) -> str:
    if not name.strip():
        raise ValueError("is blank")
    return name


def _read_by(parse: Any) -> AfterValidator:
    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


Written = Annotated[float | str, PlainValidator(_size, json_schema_input_type=Any)]
Frequency = Annotated[float | str, PlainValidator(_frequency, json_schema_input_type=Any)]
Shares = Annotated[float | tuple[float, ...], PlainValidator(_equity, json_schema_input_type=Any)]
Verb = Annotated[Do, BeforeValidator(_word)]


class PolicyChoice(Record):
    """A policy and its settings. Settings of other policies are kept, so that switching loses nothing."""

    policy: Annotated[Policy, BeforeValidator(_word)] | None = None
    gate: GateSettings | None = None
    advisor: AdvisorConfig | None = None


class Decision(PolicyChoice):
    """A point in the tree: someone chooses among `actions`, or with none the line ends."""

    equity: Shares | None = None
    realisation: Annotated[Number, Field(ge=0, le=2)] | None = None
    actions: tuple["Action", ...] = ()

    @property
    def chooses_by(self) -> Policy:
        return self.policy or "best"


class Action(Decision):
    """One choice, and the point in the tree that it leads to."""

    do: Verb
    to: Written | None = None
    name: Annotated[str, AfterValidator(_line_name)] | None = None
    played: bool = False  # It is what was done in the real hand.
    frequency: Frequency | None = None
    hands: str | None = None
    hands_by_card: dict[str, str] | None = None

    @property
    def label(self) -> str:
        return self.name or self.do


Point = TypeVar("Point", bound=Decision)  # the root or an action, whichever was given


class HistoryEntry(PolicyChoice):
    do: Verb
    to: Written | None = None
    hands: str | None = None
    frequency: Probability | None = None
    # For a gate: how often the actions that were not taken are. What is left folds, checks or calls.
    others: dict[Do, Probability] | None = None
    # For the pool: how often best play takes the action with each hand. Where its data is thin, it gives way.
    best_play: str | None = None


class Player(Record):
    name: Annotated[str, AfterValidator(_player_name)]
    stack: Chips
    range: str | None = None
    posted: Chips = 0
    model: PlayerModel | None = None
    profile: ObservedRead | None = None  # Both shift this player's `pool` decisions, and their play out.
    read: Read | None = None
    bounty: Chips = 0  # under ICM: money for whoever wins this player's last chip


class SidePot(Record):
    amount: Chips
    players: tuple[str, ...]


class Scenario(Record):
    format: Literal[1] = 1
    title: str = ""
    notes: str = ""
    pot: Chips
    side_pots: tuple[SidePot, ...] = ()
    board: Annotated[str, _read_by(parse_board)] = ""
    dead: Annotated[str, _read_by(parse_cards)] = ""
    players: tuple[Player, ...]
    hero: str | None = None
    hand: Annotated[str, _read_by(parse_combo)] | None = None
    big_blind: Chips | None = None
    first: str | None = None
    street: Annotated[Literal["preflop", "flop", "turn", "river"], BeforeValidator(_word)] | None = None
    history: tuple[HistoryEntry, ...] = ()
    rake: Rake | None = None
    icm: Icm | None = None
    population: str = DEFAULT_POPULATION  # behind every `pool` decision, and lines that play out
    game: Annotated[GameKind, BeforeValidator(_word)] = "cash"  # decides how far the population is believed
    unfinished: Annotated[Literal["check down", "play out", "play on"], BeforeValidator(_word)] = "check down"
    accuracy: Annotated[Number, Field(gt=0)] | None = None  # the exploitability, in percent, to solve to
    unit: Literal["chips", "bb"] = "chips"  # how the window shows amounts; the file always holds chips
    currency: Annotated[str, Field(max_length=4)] = ""  # a sign such as "$", for amounts not in big blinds
    tree: Decision = Field(default_factory=lambda: Decision())
    plots: tuple[Plot, ...] = ()
    pin: Pin | None = None

    @property
    def typed(self) -> bool:
        """No one has a range: there are no cards, and showdown shares are given."""
        return all(player.range is None for player in self.players)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def in_prizes(self) -> bool:
        """EVs are prize equity, not chips."""
        return bool(self.icm and self.icm.payouts)
