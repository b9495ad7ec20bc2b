"""What a `.gsolve` file holds of a quick solve: NumPy files of its pooling, and of each street's averages.

The pooling is kept because rounding may make another processor cluster the hands otherwise.
"""

import zipfile

import numpy as np

from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.solver.exact.batch import Stored
from engine.solver.quick.buckets import Detail, Pooling
from engine.solver.quick.solve import profile_of
from engine.solver.quick.solver import QuickSolver
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges


def write(archive: zipfile.ZipFile, solver: QuickSolver) -> None:
    averages = np.concatenate([stored.ravel() for stored in _averages(solver)])
    arrays = {"detail": np.array(solver.cards.detail), "averages": averages, **solver.cards.pooling._asdict()}
    for name, array in arrays.items():
        with archive.open(f"quick/{name}", "w", force_zip64=True) as member:
            np.save(member, array)


def read(
    archive: zipfile.ZipFile, game: Game, ranges: StartingRanges, iterations: int, job: Job
) -> StrategyProfile:
    def array(name: str) -> Stored:
        with archive.open(f"quick/{name}") as member:
            return np.lib.format.read_array(member)

    solver = QuickSolver(
        game, ranges, Detail(*array("detail").tolist()), job, Pooling(*map(array, Pooling._fields))
    )
    solver.allocate()
    solver.age, places = iterations, _averages(solver)
    saved = np.split(array("averages"), np.cumsum([stored.size for stored in places])[:-1])
    for stored, numbers in zip(places, saved, strict=True):
        stored[:] = numbers.reshape(stored.shape)
    return profile_of(solver)


def _averages(solver: QuickSolver) -> list[Stored]:
    first = solver.streets[0]
    pooled = (street.stored_at(node)[1] for street in solver.later.streets for node in street.solved)
    return [*(first.stored_at(node)[1] for node in first.solved), *pooled]
