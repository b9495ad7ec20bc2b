"""A population: how often it folds, calls and raises by the public situation alone, and its `Pool`."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from engine.base.arrays import Floats, Ints
from engine.base.records import Probability, Record
from engine.opponents.population.experience import Experience
from engine.opponents.population.features import (
    Round,
    betting_features,
    big_blind_of,
    pot_before_bet,
    price_terms,
)
from engine.opponents.population.network import Network
from engine.opponents.population.pool import Pool
from engine.opponents.population.texture import TEXTURES, texture_features
from engine.scenario.settings.gate import Against, GateShape
from engine.scenario.spot import Move
from engine.table.betting import FLOP, PREFLOP, STREETS, Do, Table
from engine.table.settlement import Rake

FORMAT = 3
FOLD, CALL, RAISE = range(3)
KIND_OF: dict[Do, int] = {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}

_STAND_INS = {FOLD: (FOLD, CALL, RAISE), CALL: (CALL, RAISE, FOLD), RAISE: (RAISE, CALL, FOLD)}
_UNFITTED = {"uniform": GateShape(), "range": GateShape(draw_credit=0.3, nut_slope=2.5)}
_SHORT = 25
_SIZE_EDGES = (0.2, 0.4, 0.6, 0.85, 1.25, 2.5)
_SIZE_NAMES = ("up to 20%", "20–40%", "40–60%", "60–85%", "85–125%", "125–250%", "over 250%")

Count = Annotated[int, Field(strict=True, ge=0)]


class Evidence(NamedTuple):
    """The fitted decisions that resemble one."""

    spot: str
    counts: tuple[int, int, int]  # folds, calls and raises

    @property
    def decisions(self) -> int:
        return sum(self.counts)


class Population(Record):
    format: Literal[1, 2, 3] = 3
    about: str  # whose play it describes, and from when
    credit: str = ""
    hands: Count
    preflop: Network
    postflop: Network
    counts: dict[str, tuple[Count, Count, Count]]  # by `spot_name`
    shapes: dict[Against, dict[str, GateShape]]  # by `shape_name`
    pool: Pool | None = None  # Format 1 has none.
    rake: Rake | None = None  # what its hands paid, with the cap in big blinds
    experience: Experience | None = None  # of the hands that `pool` was fitted on, from format 3
    believed: Probability = 1.0  # the most that it is trusted: less than 1 if its hands were made up

    @model_validator(mode="after")
    def _reads_these_features(self) -> Self:
        for network, street, more in ((self.preflop, PREFLOP, 0), (self.postflop, FLOP, TEXTURES)):
            table = Table.set_up((1, 1), street=street)
            if len(network.mean) != len(betting_features(table, (), Round([], []))) + more:
                raise ValueError("has a network with the wrong number of inputs")
        return self

    @property
    def made_up(self) -> bool:
        return self.believed < 1

    @property
    def decisions(self) -> int:
        return sum(map(sum, self.counts.values()))

    def predict(self, table: Table, past: Sequence[Move], boards: Ints) -> Floats:
        """[board, (fold, check or call, bet or raise)] for the player to act. `boards` is [board, card]."""
        now = Round.of(past, table.street)
        features = np.tile(np.array(betting_features(table, past, now), float), (len(boards), 1))
        if table.street > PREFLOP:
            features = np.hstack([features, texture_features(boards)])
        network = self.postflop if table.street > PREFLOP else self.preflop
        return network.predict(features, np.array([price_terms(table, now)]), np.array([can_raise(table)]))

    def evidence(self, table: Table, past: Sequence[Move]) -> Evidence:
        spot = spot_name(table, Round.of(past, table.street))
        return Evidence(spot, self.counts.get(spot, (0, 0, 0)))

    def shape(self, against: Against, name: str) -> GateShape:
        return self.shapes.get(against, {}).get(name) or _UNFITTED[against]


def nearest_kind(kind: int, listed: Ints) -> int:
    """The kind that takes the hands of this one, at a decision that may not list it."""
    return next(each for each in _STAND_INS[kind] if each in listed)


def can_raise(table: Table) -> bool:
    return KIND_OF[table.legal[-1]] == RAISE


def shape_name(table: Table, now: Round) -> str:
    """The kinds of decision that each have a gate shape of their own."""
    if table.street == PREFLOP:
        return ("preflop unraised", "preflop raised", "preflop reraised")[min(len(now.bets), 2)]
    return f"{STREETS[table.street]} {'facing a bet' if table.to_call else 'unbet'}"


def shape_parts(name: str, against: Against) -> list[str]:
    """The parts of a shape that make a difference at a kind of decision with one bet size."""
    street, faced = name.split(maxsplit=1)
    parts = {
        "slope": faced != "unbet",
        "draw_credit": faced != "unbet" and street != "river" and against == "range",
        "value_slope": True,
        "bluff_slope": street != "preflop",
        "bluff_share": street != "preflop",
        "draw_boost": street in ("flop", "turn"),
    }
    return [part for part, matters in parts.items() if matters]


def spot_name(table: Table, now: Round) -> str:
    """The kinds of decision that are counted apart, in words."""
    if table.street == PREFLOP:
        words = ["preflop", "after putting chips in" if table.bets[table.seat] else "with nothing in yet"]
        if min(table.all_in_to, table.covering_to) < _SHORT * big_blind_of(now.opening(table)):
            words.append(f"under {_SHORT} big blinds deep")
        faced = ("no raise", "a raise", "a 3-bet", "a 4-bet or more")[min(len(now.bets), 3)]
    else:
        words = [STREETS[table.street], "heads-up" if len(table.contenders) == 2 else "multiway"]
        words.append("in position" if table.seat == table.contenders[-1] else "out of position")
        faced = "a raise" if len(now.bets) > 1 else "a bet" if table.to_call else "no bet"
    if not faced.startswith("no"):
        size = bisect_left(_SIZE_EDGES, round(table.to_call / pot_before_bet(table, now), 6))
        faced += f", {_SIZE_NAMES[size]} of the pot to call"
    return ", ".join([*words, f"facing {faced}"])
