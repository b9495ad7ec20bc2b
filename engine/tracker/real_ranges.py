"""The hands with which a player really took a chance before the flop, and those with which best play does."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS
from engine.histories.library import Library
from engine.tracker.facts import chances_by_turn
from engine.tracker.filters import SelectedHands
from engine.tracker.statistics import STATISTICS

_SOLVED = 24  # Of the player's spots.


class RealRange(NamedTuple):
    """By cell of the grid. Cards seen only at showdown are left out, as a biased sample."""

    times: Ints
    chances: Ints


class SolvedRange(NamedTuple):
    """By combo."""

    reach: Floats
    taken: Floats
    spots: int


def real_range(selection: SelectedHands, key: str) -> RealRange:
    seats, rows = selection.ledger.seats, _chances(selection, key)
    cells, taken = CELL_OF[seats["combo"][rows]], seats["taken"][rows] & STATISTICS[key].bits != 0
    return RealRange(np.bincount(cells[taken], minlength=169), np.bincount(cells, minlength=169))


def solved_range(selection: SelectedHands, key: str, path: Path, population: str, job: Job) -> SolvedRange:
    """Review's best play, averaged over spots that are spread evenly over the player's seats and stacks."""
    from engine.opponents.population.model import KIND_OF  # These load numba.
    from engine.review import preflop
    from engine.review.ranges import spots_of
    from engine.review.setting import Settings

    ledger, statistic, rows = selection.ledger, STATISTICS[key], _chances(selection, key)
    rows = rows[np.lexsort([ledger.seats[field][rows] for field in ("stack", "raiser", "position")])]
    count = min(len(rows), _SOLVED)
    rows = rows[((np.arange(count) + 0.5) * len(rows) / max(count, 1)).astype(int)]
    ids, settings, (reach, taken), spots = (
        ledger.seats["hand"][rows],
        Settings(population),
        np.zeros((2, COMBOS)),
        0,
    )
    with Library.open(path, job) as library:
        seats = (rows - ledger.first_seats[ids]).tolist()
        for done, (hand, seat) in enumerate(zip(library.fetch(ids + 1), seats, strict=True)):
            job.progress(done / count)
            chances, held = chances_by_turn(hand), np.ones(COMBOS)
            try:
                setting = settings.of(hand, library, job, seat)
                for spot in spots_of(hand, seat, setting, streets=(0,)):
                    if chances.get(spot.turn, 0) & statistic.bits:
                        takes = [KIND_OF[m.do] in statistic.kinds and m.do != "check" for m in spot.moves]
                        strategy = preflop.best_prices(spot, job).strategy
                        assert strategy is not None
                        held /= held.sum()  # Each spot counts once, however wide the range there.
                        reach, taken, spots = (
                            reach + held,
                            taken + held * strategy[takes].sum(axis=0),
                            spots + 1,
                        )
                        break
                    held *= preflop.best_chances(spot.reading, spot.turn, setting, job) + 1e-9
            except InputError:  # As in grading.
                continue
    return SolvedRange(reach / (reach.max() or 1), ratio(taken, reach, 0), spots)


def _chances(selection: SelectedHands, key: str) -> Ints:
    had = selection.of_seats("chances") & STATISTICS[key].bits != 0
    return np.asarray(selection.seats[had & selection.of_seats("face_up")])
