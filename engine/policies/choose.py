"""What a policy is, and which one a decision names. `best` is not here: it has to look down the tree."""

from importlib import import_module
from typing import Protocol

from engine.base.arrays import Floats
from engine.policies.situation import Situation


class Policy(Protocol):
    """Each module below is one, and so is a solve: `engine.tree.profile.StrategyProfile`."""

    def probabilities(self, situation: Situation) -> Floats:
        """[action, board, hand]: the chance that each hand takes each action."""


# Imported on first use, since the last four load compiled code, which most scenarios never need.
_MODULES = {
    "frequency": "engine.policies.frequency",
    "hands": "engine.policies.hands",
    "pool": "engine.policies.pool.policy",
    "gate": "engine.policies.gate.policy",
    "model": "engine.policies.model",
    "advisor": "engine.policies.advisor.policy",
}


def probabilities(situation: Situation) -> Floats:
    policy: Policy = import_module(_MODULES[situation.decision.chooses_by])
    return policy.probabilities(situation)
