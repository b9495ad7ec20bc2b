"""The user's preflop charts, or the presets where there are none, dealt at a table that plays by them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_cards, combo_of
from engine.edits.options import usual_moves
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table
from engine.ranges.charts import find_chart, opponents, own_charts, range_in_force
from engine.ranges.presets import positions
from engine.ranges.text import parse_range
from engine.scenario.spot import Move
from engine.table.betting import Do, Table
from engine.training.dealing import after_moves, new_hand
from engine.training.obvious import plain_cells
from engine.training.question import Random, draw

# By the raises so far: the charts for calling and for raising.
STAGES = (
    ("limp", "open"),
    ("call", "three-bet"),
    ("call three-bet", "four-bet"),
    ("call four-bet", "five-bet"),
)
_DOS: tuple[Do, ...] = ("fold", "call", "raise")
_MOST_TRIES = 100_000


class _ChartKey(NamedTuple):
    position: str
    raises: int
    against: str | None


class _Plays(NamedTuple):
    chances: Floats  # [fold, call or raise, combo]
    own: bool
    plain: Bools  # [cell]


class ChartSpot(NamedTuple):
    chart: _ChartKey
    names: tuple[str, ...]
    hand: PlayedHand
    table: Table
    past: list[Move]
    moves: list[Move]
    combo: int
    held: Floats
    chances: Floats  # [move, combo]
    own: bool  # the user's chart, not a preset


class PreflopDealer:
    def __init__(
        self,
        population: str,
        seats: int = 6,
        position: str = "",
        raises: int | None = None,
        *,
        only_own: bool = False,
        skip_obvious: bool = False,
    ) -> None:
        self.population, self.seats, self.order = population, seats, positions(seats)
        self._position, self._raises, self._only_own, self._skip = position, raises, only_own, skip_obvious
        self._own, self._plays = own_charts(), cache(self._read)
        spots = (
            _ChartKey(name, count, against)
            for name in ([position] if position else self.order)
            for count, (_, raising) in enumerate(STAGES)
            for against in (opponents(name, raising, seats) if count else [None])
            if count or name != "BB"
        )
        self._possible = any(map(self._wanted, spots))

    def draw(self, random: Random, job: Job) -> ChartSpot:
        for _ in range(_MOST_TRIES if self._possible else 0):
            job.check()
            hero = self._position or self.order[random.integers(self.seats)]
            deck = random.permutation(52).tolist()
            combos = {name: combo_of(*deck[2 * at : 2 * at + 2]) for at, name in enumerate(self.order)}
            met = [spot for spot in self._play(combos, random) if spot.position == hero]
            # A seat decides at most twice. Taking one of two turns blindly keeps each as common as it is.
            if (turn := random.integers(2)) < len(met) and self._wanted(met[turn], combos[hero]):
                return self._set_up(met[turn], combos[hero])
        raise InputError("no chart covers that position and situation")

    def _wanted(self, spot: _ChartKey, combo: int | None = None) -> bool:
        plays = self._plays(spot)
        if not plays or self._raises not in (None, spot.raises):
            return False
        plain = self._skip and combo is not None and plays.plain[CELL_OF[combo]]
        return (plays.own or not self._only_own) and not plain

    def _play(self, combos: dict[str, int], random: Random) -> Iterator[_ChartKey]:
        """Every decision of one hand, until a call leads where the charts do not go."""
        raisers, waiting = list[str](), list(self.order)
        while waiting and len(raisers) < len(STAGES):
            name = waiting.pop(0)
            spot = _ChartKey(name, len(raisers), raisers[-1] if raisers else None)
            if spot == ("BB", 0, None) or not (plays := self._plays(spot)):
                return
            yield spot
            do = _DOS[draw(random, plays.chances[:, combos[name]])]
            if do == "call":
                return
            if do == "raise":
                waiting = raisers[-1:] or waiting
                raisers.append(name)

    def _read(self, spot: _ChartKey) -> _Plays | None:
        charts = [
            find_chart(self._own, spot.position, each, spot.against, self.seats)
            for each in STAGES[spot.raises]
        ]
        with suppress(InputError):
            calls, raises = (
                self._weights(spot, name, chart is not None)
                for chart, name in zip(charts, STAGES[spot.raises], strict=True)
            )
            chances = np.array([1 - calls - raises, calls, raises]).clip(0, 1)
            return _Plays(chances, any(charts), plain_cells(chances, np.ones(COMBOS)))
        return None

    def _weights(self, spot: _ChartKey, situation: str, own: bool) -> Floats:
        if situation == "limp" and not own:  # The presets for limping describe weak players.
            return np.zeros(COMBOS)
        return parse_range(range_in_force(self._own, spot.position, situation, spot.against, self.seats))

    def _set_up(self, spot: _ChartKey, combo: int) -> ChartSpot:
        plays, hand = self._plays(spot), new_hand(self.seats)
        assert plays
        names = ("BB", "BTN") if self.seats == 2 else hand.names
        past, table = _lead_up(opening_table(hand), names, spot)
        dos = [do for do in _DOS if do != "call" or spot.raises or plays.chances[1].any()]
        moves = [_move(table, past, do) for do in dos]
        chances = plays.chances[[_DOS.index(do) for do in dos]]
        held: Floats = np.ones(COMBOS)
        last_turn = _ChartKey(spot.position, spot.raises - 2, spot.against if spot.raises > 2 else None)
        if spot.raises > 1 and (earlier := self._plays(last_turn)):
            held = earlier.chances[2]

        cards = [combo_cards(combo) if seat == table.seat else () for seat in range(self.seats)]
        hand = after_moves(hand, past, (), cards)._replace(hero=table.seat)
        return ChartSpot(spot, names, hand, table, past, moves, combo, held, chances, plays.own)


def _move(table: Table, past: list[Move], do: Do) -> Move:
    return usual_moves(table, past)[-1] if do == "raise" else Move(table, do, table.act(do))


def _lead_up(table: Table, names: tuple[str, ...], spot: _ChartKey) -> tuple[list[Move], Table]:
    """The two players take turns to raise, and everyone else folds."""
    raisers = [(spot.against, spot.position)[step % 2] for step in range(spot.raises)][::-1]
    past: list[Move] = []
    while raisers or names[table.seat] != spot.position:
        raising = raisers[:1] == [names[table.seat]]
        past.append(_move(table, past, "raise" if raising else "fold"))
        table, raisers = past[-1].after, raisers[1:] if raising else raisers
    return past, table
