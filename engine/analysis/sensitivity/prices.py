"""Pricing the actions of one decision at many points, each point being the scenario with some inputs set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.analyse import analyse, price_actions
from engine.analysis.inputs.access import set_input
from engine.analysis.sensitivity.bulk import can_vectorise, price_typed, price_typed_points
from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job, Step
from engine.scenario.estimates import has_play_outs, plays_on_heads_up
from engine.scenario.game import Game, build_game
from engine.scenario.lines import name_of, place_of
from engine.scenario.model import Scenario
from engine.table.betting import BOARD_SIZES, RIVER
from engine.tree.results import QUICK_HAND_ERROR, QUICK_RANGE_ERROR

WHOLE_TREE = "tree"  # the one "action" that is priced where the hero has no decision
_RIVER_NOISE = 0.001  # of the pot, which is how exactly a river is solved
_MANY_MULTIWAY_LINES = 40
Column = Sequence[Any] | Floats


class Prices(NamedTuple):
    evs: Floats  # [action, point]: the hero's `ev_all`, NaN where the tree is illegal
    possible: Bools
    reasons: dict[int, str]  # for the illegal points that were tried one by one


@dataclass(frozen=True)
class Pricer:
    game: Game
    decision: str | None  # the line of one of the hero's decisions

    @classmethod
    def about(cls, game: Game, line: str = "") -> "Pricer":
        """For the hero's decision that a selected line is about."""
        node = game.hero_decision(line)
        return cls(game, node.line if node else None)

    @classmethod
    def at(cls, game: Game, decision: str | None) -> "Pricer":
        """For the decision that follows this line; by default the hero's first."""
        pricer = cls.about(game) if decision is None else cls(game, decision)
        pricer._check(game)
        return pricer

    @property
    def lines(self) -> tuple[str, ...]:
        if self.decision is None:
            return ("",)
        return tuple(child.line for child in self.game.nodes[self.decision].children)

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(name_of(line) or WHOLE_TREE for line in self.lines)

    @property
    def solves(self) -> bool:
        """Each point is an equilibrium, and so only as good as the solver's accuracy."""
        return not self.game.scenario.typed and len(self.game.choosers) > 1

    @property
    def quick(self) -> bool:
        """Its game is a quick solve's first street, so each point is solved in the same way."""
        return any(node.beyond for node in self.game.nodes.values())

    @property
    def samples(self) -> bool:
        """Whether deals may be sampled. Wider ranges can turn a count into a sample."""
        game, players = self.game, len(self.game.spot.table.contenders)
        return not game.scenario.typed and (players > 3 if game.spot.board else players > 2 or game.depth > 0)

    @property
    def plays_out_streets(self) -> bool:
        return has_play_outs(self.game) and len(self.game.spot.board) < BOARD_SIZES[RIVER]

    @property
    def is_noisy(self) -> bool:
        """Points are then slow as well as rough, so few are tried and none is pinned down."""
        return self.solves or self.samples or self.plays_out_streets

    @property
    def noise(self) -> float:
        """By how much an EV wavers from point to point where the rest of the hand is solved for each."""
        game = self.game
        if plays_on_heads_up(game) and len(game.spot.board) == BOARD_SIZES[RIVER]:
            return 0.0 if game.scenario.in_prizes else game.spot.table.in_play * _RIVER_NOISE
        if not (self.plays_out_streets and plays_on_heads_up(game)) or game.scenario.in_prizes:
            return 0.0
        return game.spot.table.in_play * (
            QUICK_RANGE_ERROR if game.spot.hand is None else QUICK_HAND_ERROR / 2
        )

    @property
    def takes_minutes(self) -> bool:
        """Each point is a solve over several streets, a long play-out, or much work for several players."""
        return self.plays_out_streets or self.quick or self.slow_to_plot

    @property
    def slow_to_plot(self) -> bool:
        """Even the few points of one curve take minutes."""
        if len(self.game.spot.table.contenders) > 2 and not self.game.scenario.typed:
            return self.solves or self.plays_out_streets or len(self.game.nodes) > _MANY_MULTIWAY_LINES
        return self.solves and self.game.depth > 0 and not self.quick

    def in_bulk(self, addresses: Sequence[str]) -> bool:
        """Whether a thousand numbers cost little more than one."""
        return self.game.scenario.typed and all(can_vectorise(self.game.scenario, each) for each in addresses)

    def scenario_at(self, addresses: Sequence[str], values: Sequence[Any]) -> Scenario:
        scenario = self.game.scenario
        for address, value in zip(addresses, values, strict=True):
            scenario = set_input(scenario, address, value.item() if isinstance(value, np.generic) else value)
        return scenario

    def fault_at(self, addresses: Sequence[str], values: Sequence[Any]) -> str:
        """Why a point is illegal, as far as can be told without cards."""
        try:
            self._check(build_game(self.scenario_at(addresses, values)))
        except InputError as error:
            return str(error)
        return ""

    def price(self, addresses: Sequence[str], columns: Sequence[Column], job: Job | None = None) -> Prices:
        """`columns` has, for each address, its value at every point."""
        arrays = [column for column in columns if isinstance(column, np.ndarray) and column.dtype == float]
        if arrays and len(arrays) == len(columns) and self.in_bulk(addresses):
            return Prices(
                *price_typed_points(self.game.scenario, addresses, arrays, self.lines, self._check, job), {}
            )
        points = list(zip(*columns, strict=True)) or [()]
        prices = Prices(np.full((len(self.lines), len(points)), np.nan), np.ones(len(points), bool), {})
        for at, values in enumerate(points):
            if job:
                job.check()
            try:
                prices.evs[:, at], prices.possible[at] = self._price_one(
                    self.scenario_at(addresses, values), job
                )
            except InputError as error:
                prices.reasons[at] = str(error)
        return prices

    def now(self, job: Job | None = None) -> Floats:
        """The prices as the scenario stands."""
        return np.array(self._price_one(self.game.scenario, job)[0])

    def _price_one(self, scenario: Scenario, job: Job | None) -> tuple[list[float], bool]:
        game = build_game(scenario)
        self._check(game)
        if scenario.typed:
            evs, possible = price_typed(game, self.lines)
            return evs[:, 0].tolist(), bool(possible[0])
        quiet = job and Step(job)
        if self.decision is None:
            return [analyse(scenario, quick=self.quick, job=quiet).ev[scenario.names[game.spot.hero]]], True
        prices = price_actions(game, self.decision, job=quiet, quick=self.quick)
        return [prices[line] for line in self.lines], True

    def _check(self, game: Game) -> None:
        if self.decision is not None:
            node = game.node(self.decision)
            if not node.children or node.table.actor != game.spot.hero:
                raise InputError("no decision of the hero's follows this line", place_of(self.decision))
        for line in self.lines:
            game.node(line)
