"""What a `.gsolve` file holds of a trimmed solve: NumPy files of strategies, and of endings' EVs.

They are numbered in the order of the tree's lines.
"""

import zipfile

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.scenario.game import Game, cut_after
from engine.solver.trimmed import kept_endings, trimmed_of
from engine.tree.profile import StrategyProfile

_LEAST = 1e-7  # Best play never quite gives an action up, and the ranges after it rest on that.


def write(archive: zipfile.ZipFile, play: StrategyProfile, job: Job) -> None:
    kept = trimmed_of(play)
    assert kept
    strategies = [play.strategies[node.line].astype("<f2") for node in play.game.decisions]
    evs = [kept.evs[end.line].astype("<f4") for end in kept_endings(play.game)]
    for kind, arrays in (("strategies", strategies), ("evs", evs)):
        for number, array in enumerate(arrays):
            job.check()
            with archive.open(f"trimmed/{kind}/{number}", "w") as member:
                np.save(member, array)


def read(archive: zipfile.ZipFile, game: Game, job: Job) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Strategies and EVs, by line."""

    def array(kind: str, number: int) -> Floats:
        job.check()
        with archive.open(f"trimmed/{kind}/{number}") as member:
            return np.lib.format.read_array(member).astype(np.float32)

    cut, strategies = cut_after(game, 1), {}
    for number, node in enumerate(cut.decisions):
        chances = np.maximum(array("strategies", number), _LEAST if node.spec.chooses_by == "best" else 0)
        strategies[node.line] = chances / chances.sum(axis=0)
    return strategies, {end.line: array("evs", number) for number, end in enumerate(kept_endings(cut))}
