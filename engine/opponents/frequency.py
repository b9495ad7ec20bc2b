"""The `frequency` policy: every hand takes each action equally often."""

import numpy as np

from engine.base.arrays import Floats
from engine.opponents.situation import Situation
from engine.scenario.frequencies import frequencies


def probabilities(situation: Situation) -> Floats:
    shares = np.array(frequencies(situation.decision.actions, situation.place))
    return np.repeat(shares[:, None, None], len(situation.hands), axis=2)
