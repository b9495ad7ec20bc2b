"""What a policy is, and which one a decision names. `best` is not here: it has to look down the tree."""

from importlib import import_module
from typing import Protocol

from engine.base.arrays import Floats
from engine.opponents.situation import Situation


class Policy(Protocol):
    """Each module below is one, and so is a solve: `engine.tree.profile.StrategyProfile`."""

    def probabilities(self, situation: Situation) -> Floats:
        """[action, board, hand]: the chance that each hand takes each action."""


# Imported on first use, since the last four load compiled code, which most scenarios never need.
_MODULES = {
    "frequency": "engine.opponents.frequency",
    "hands": "engine.opponents.hands",
    "pool": "engine.opponents.pool.policy",
    "gate": "engine.opponents.gate.policy",
    "model": "engine.opponents.profiles.policy",
    "advisor": "engine.opponents.advisor.policy",
}


def probabilities(situation: Situation) -> Floats:
    policy: Policy = import_module(_MODULES[situation.decision.chooses_by])
    return policy.probabilities(situation)
