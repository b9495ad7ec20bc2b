"""From how often a player folds, calls and raises to the actions and sizes that a decision lists."""

import numpy as np

from engine.base.arrays import Floats
from engine.opponents.population.model import CALL, FOLD, KIND_OF, RAISE, nearest_kind
from engine.opponents.situation import Situation
from engine.scenario.spot import Move


def action_targets(situation: Situation, by_kind: Floats) -> Floats:
    """[action, row] from [row, kind]. A kind that is not listed goes to the nearest that is."""
    kinds = np.array([KIND_OF[option.do] for option in situation.options])
    given = [action.frequency for action in situation.decision.actions]
    parts = np.array([part if isinstance(part, float) else 0.0 for part in given])
    usual = np.array([_how_usual(option) for option in situation.options])
    shares = np.zeros((len(kinds), 3))
    for kind in (FOLD, CALL, RAISE):
        takers = kinds == nearest_kind(kind, kinds)
        split = parts[takers] if parts[takers].all() else usual[takers]
        shares[takers, kind] = split / split.sum()
    return shares @ by_kind.T


def _how_usual(move: Move) -> float:
    """A size's claim on the aggression: most at two thirds of the pot, and little for a huge one."""
    table = move.before
    if not (move.aggressive and table.in_play):
        return 1.0
    size = (min(move.to, table.covering_to) - table.level) / (table.in_play + table.to_call)
    return float((1 + 2 * np.log(1.5 * size) ** 2) ** -2)
