"""The `advisor` policy: threshold rules for every hand, fitted to the actions that a decision lists."""

import hashlib

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.equity.store import STORE
from engine.equity.strength import DEALS, Strengths, strengths
from engine.opponents.advisor.postflop import Postflop
from engine.opponents.advisor.preflop import Preflop
from engine.opponents.advisor.rules import AdvisorRule, Price, meets_hard_gate
from engine.opponents.population.model import CALL, KIND_OF, RAISE
from engine.opponents.situation import Situation
from engine.scenario.settings.advisor import AdvisorConfig
from engine.table.betting import PREFLOP

_DEALS_BY_CARDS_DEALT = (DEALS, 8_000, 1_000)  # Each card multiplies the boards by about fifty.


def config_of(situation: Situation) -> AdvisorConfig:
    return situation.decision.advisor or AdvisorConfig()


def figures_of(situation: Situation) -> Strengths:
    """Kept, because a plot of a setting asks for the same figures at every point."""
    boards, hands, opponents = situation.boards, situation.hands, situation.opponents
    deals = _DEALS_BY_CARDS_DEALT[min(situation.dealt, 2)]
    digest = hashlib.blake2b()
    for array in (boards, hands, *(part for opponent in opponents for part in opponent)):
        digest.update(repr((array.shape, array.dtype)).encode() + array.tobytes())

    def make() -> Floats:
        return np.array(strengths(boards, situation.dead, hands, opponents, situation.job, deals))

    return Strengths(*STORE.get(("strengths", digest.digest(), situation.dead, deals), make))


def rules_of(situation: Situation) -> list[AdvisorRule]:
    if situation.table.street == PREFLOP:
        return Preflop(situation, config_of(situation)).rules()
    return Postflop(situation, config_of(situation), figures_of(situation)).rules()


def probabilities(situation: Situation) -> Floats:
    kinds = [KIND_OF[move.do] for move in situation.options]
    allowed = allowed_sizes(situation)
    chances = np.zeros(allowed.shape)
    taken = np.zeros(allowed.shape[1:])
    for rule in rules_of(situation):
        share = (rule.reach - taken).clip(0)
        if rule.kind == RAISE or (rule.kind == CALL and CALL not in kinds):
            # With no size that the hard gate allows, a hand goes on to the next rule.
            share = share * allowed.any(axis=0)
            chances += share * nearest_size(situation, rule, allowed)
        elif rule.kind in kinds:
            chances[kinds.index(rule.kind)] += share
        else:
            continue
        taken += share
    # These hands wanted an action that is not listed, and do the cheapest that is.
    chances[np.argmin([move.cost for move in situation.options])] += (1 - taken).clip(0)
    return chances


def allowed_sizes(situation: Situation) -> Bools:
    """[action, board, hand]: the listed bets and raises that the hard gate leaves open."""
    allowed = np.zeros((len(situation.options), len(situation.boards), len(situation.hands)), bool)
    allowed[[move.aggressive for move in situation.options]] = True
    if situation.table.street != PREFLOP:
        config, price, hs = config_of(situation), Price.at(situation.table), figures_of(situation).hs
        for row, move in zip(allowed, situation.options, strict=True):
            row &= ~meets_hard_gate(hs, move.to, price, config) | (hs >= config.hard_gate_threshold)
    return allowed


def nearest_size(situation: Situation, rule: AdvisorRule, allowed: Bools) -> Bools:
    """[action, board, hand]: of the allowed actions, the one whose size is off by the smallest factor."""
    price = Price.at(situation.table)
    costs = price.cost(np.array([move.to for move in situation.options]))[:, None, None]
    wanted = price.cost(rule.to) if rule.kind == RAISE else 0
    off = np.abs(np.log(np.maximum(costs, 1e-300)) - np.log(np.maximum(np.nan_to_num(wanted), 1e-300)))
    nearest: Bools = np.arange(len(costs))[:, None, None] == np.where(allowed, off, np.inf).argmin(axis=0)
    return nearest
