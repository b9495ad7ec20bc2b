"""The equity gate as a policy: target frequencies become a probability for each hand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.places import faults_in
from engine.equity.improvement import Prospects, against_uniform
from engine.opponents.action_shares import action_targets
from engine.opponents.gate.curves import allocate, polarity, split_sizes
from engine.opponents.gate.inputs import against_ranges, rivals
from engine.opponents.population.features import Round
from engine.opponents.population.files import load_population
from engine.opponents.population.model import CALL, FOLD, KIND_OF, RAISE, Population, shape_name
from engine.opponents.profiles.model_settings import player_frequencies
from engine.opponents.situation import Situation
from engine.scenario.frequencies import frequencies
from engine.scenario.settings.gate import GateSettings, GateShape
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP

_CELLS_AT_ONCE = 32_000  # Boards are fitted a few at a time, which keeps their arrays in the cache.


def probabilities(situation: Situation) -> Floats:
    """[action, board, hand]"""
    if len(situation.options) == 1:
        return np.ones((1, 1, len(situation.hands)))
    gate, wanted = Gate(situation.options, shape_of(situation)), targets(situation)
    (equity, improvement), held = prospects(situation), situation.held
    wanted = wanted.repeat(len(held) // wanted.shape[1], axis=1)
    chosen = np.empty((len(wanted), *held.shape))
    step = max(1, _CELLS_AT_ONCE // held.shape[1])
    for start in range(0, len(held), step):
        situation.job.check()
        rows = slice(start, start + step)
        chosen[:, rows] = gate.share_out(
            Prospects(equity[rows], improvement[rows]), held[rows], wanted[:, rows]
        )
    return chosen


def prospects(situation: Situation) -> Prospects:
    """The gate's two inputs for each of the actor's hands."""
    cards = situation.boards, situation.dead, situation.hands
    if settings_of(situation).against == "uniform":
        return against_uniform(*cards, situation.job)
    seats = rivals(situation.table, Round.of(situation.past, situation.table.street))
    opponents = [
        (situation.combos[seat], situation.ranges[seat]) for seat in seats if len(situation.combos[seat])
    ]
    return against_ranges(*cards, opponents, situation.job)


def shape_of(situation: Situation) -> GateShape:
    settings, table = settings_of(situation), situation.table
    name = shape_name(table, Round.of(situation.past, table.street))
    return settings.over(population_of(situation).shape(settings.against, name))


@dataclass(frozen=True)
class Gate:
    """A shape, applied to the actions that one decision lists."""

    options: tuple[Move, ...]
    shape: GateShape

    @cached_property
    def _by_kind(self) -> list[list[int]]:
        """The actions that fold, that call and that raise, the largest first."""
        order = sorted(range(len(self.options)), key=lambda action: -self.options[action].to)
        return [[at for at in order if KIND_OF[self.options[at].do] == kind] for kind in (FOLD, CALL, RAISE)]

    def share_out(self, hands: Prospects, weights: Floats, wanted: Floats) -> Floats:
        """[action, row, hand], from targets [action, row]."""
        preflop = self.options[0].before.street == PREFLOP
        totals = np.array([wanted[actions].sum(axis=0) for actions in self._by_kind])
        by_kind = allocate(hands, weights, totals, self.shape, preflop=preflop)
        chosen = np.empty((len(wanted), *weights.shape))
        for actions, taking in zip(self._by_kind, by_kind, strict=True):
            if len(actions) == 1:
                chosen[actions[0]] = taking
            elif actions:
                sizes = np.array([self.options[action].to for action in actions])
                chosen[actions] = taking * self._split(
                    sizes, hands.equity, weights, taking, wanted[actions], preflop
                )
        return chosen

    def _split(
        self, sizes: Floats, equity: Floats, weights: Floats, taking: Floats, wanted: Floats, preflop: bool
    ) -> Floats:
        """Among actions of one kind. Those of one size, such as two that are both all in, share alike."""
        size_of = np.unique(-sizes, return_inverse=True)[1]
        totals = np.array([wanted[size_of == size].sum(axis=0) for size in range(size_of.max() + 1)])
        scores = equity if preflop else polarity(equity, weights)
        shares = np.array(split_sizes(scores, weights * taking, totals, self.shape.size_slope))
        return shares[size_of] * ratio(wanted, totals[size_of], 0)[:, :, None]


def settings_of(situation: Situation) -> GateSettings:
    """A history entry that gives no frequency has only the population to go by."""
    settings = situation.decision.gate or GateSettings()
    untyped = all(action.frequency is None for action in situation.decision.actions)
    if settings.targets == "typed" and untyped and len(situation.past) < len(situation.scenario.history):
        return settings.but(targets="population")
    return settings


def population_of(situation: Situation) -> Population:
    with faults_in(f"{situation.place}.gate.population"):
        return load_population(settings_of(situation).population)


def population_frequencies(situation: Situation) -> Floats:
    """[board, (fold, check or call, bet or raise)]"""
    return population_of(situation).predict(situation.table, situation.past, situation.boards)


def targets(situation: Situation) -> Floats:
    """[action, board or 1]: as typed in, or from the population or the player's own model."""
    if len(situation.options) == 1:
        return np.ones((1, 1))
    match settings_of(situation).targets:
        case "typed":
            return np.array(frequencies(situation.decision.actions, situation.place))[:, None]
        case "population":
            return action_targets(situation, population_frequencies(situation))
        case "player":
            return action_targets(situation, player_frequencies(situation))
