"""A decision's options, priced for every hand: on the grid, and at the real table where that matters."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.jobs import Job
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.played.grid import exactly, on_grid, option_at
from engine.solver.preflop.played.line import Line
from engine.solver.preflop.played.opponents import Opponents, outlook_against, solved_outlook
from engine.solver.preflop.played.places import (
    Place,
    at_real_price,
    index_of,
    option_of,
    own_place,
    place_of,
    ranges_of,
    true_to_evs,
)
from engine.solver.preflop.played.worth import as_solved, worth_at


class Priced(NamedTuple):
    """Each is [move, hand]. Worth is over giving up, in the line's chips or in prize money."""

    evs: Floats
    folds: Floats  # how often everyone folds to a raise
    frequencies: Floats  # in best play
    errors: Floats


class _Form(NamedTuple):
    line: Line
    place: Place
    actions: list[int]  # the place's, for each move


class Decision:
    """`exact` asks for a solve of the real table, which the hands `in_doubt` should have."""

    def __init__(self, line: Line, moves: Sequence[Move], job: Job) -> None:
        self._line, self._solved, self._moves, self._job = line, as_solved(line), moves, job
        self.worth, self.ranges = worth_at(line), ranges_of(self._solved, job)  # best play's: [seat, hand]
        self._forms: dict[bool, list[_Form]] = {}
        self._best: dict[bool, Priced] = {}

    def under(self, job: Job) -> "Decision":
        """For another job, with all that is found so far."""
        other = copy.copy(self)
        other._job = job
        return other

    def best(self, *, exact: bool) -> Priced:
        if exact not in self._best:
            self._best[exact] = self.against(self.ranges, None, exact=exact)
        return self._best[exact]

    @property
    def in_doubt(self) -> Bools:
        return np.zeros(HANDS, bool)

    def against(self, ranges: Floats, opponents: Opponents | None, *, exact: bool) -> Priced:
        line, table, parts = self._line, self._line.table, []
        blind, pot = self.worth.chip * line.blind, self.worth.chip * (table.in_play + table.to_call)
        for form, place, actions in self._forms_of(exact=exact):
            solved = solved_outlook(place, self._job)
            found = outlook_against(place, form, ranges, opponents, self._job) or solved
            scale = 1 if form.stakes.icm else blind
            evs = at_real_price((place.evs + found.values - solved.values) * scale, form, line, blind)
            evs[0] *= place.options[0][0] != "fold"
            often = true_to_evs(place.frequencies, evs, place.evs * scale, pot)
            parts.append((evs[actions], found.folds[actions], _by_move(often, place, actions)))
        evs, folds, often = np.mean(parts, axis=0)
        stays = np.array([[move.do != "fold"] for move in self._moves])
        return Priced(evs * stays, folds, often, np.full(evs.shape, 0.025 * pot) * stays)

    def _forms_of(self, *, exact: bool) -> list[_Form]:
        if exact not in self._forms:
            real = self._line if self.worth.pressure else self._solved
            forms = [exactly(real)] if exact else on_grid(self._solved)
            self._forms[exact] = [self._form(form, exact=exact) for form in forms]
        return self._forms[exact]

    def _form(self, form: Line, *, exact: bool) -> _Form:
        wanted = tuple(option_of(option_at(form, self._line, m, on_grid=not exact)) for m in self._moves)
        place = (
            own_place(form, wanted, self.ranges, self._job) if exact else place_of(form, wanted, self._job)
        )
        return _Form(form, place, [index_of(each, place.options) or 0 for each in wanted])


def _by_move(often: Floats, place: Place, actions: list[int]) -> Floats:
    """An action of the solve that is no move here goes to the nearest of its kind."""
    shares, sizes = (
        np.zeros((len(actions), len(place.options))),
        [math.log(to or 1) for _, to in place.options],
    )
    for at, (do, _) in enumerate(place.options):
        apart = {
            m: abs(sizes[each] - sizes[at]) for m, each in enumerate(actions) if place.options[each][0] == do
        }
        nearest = [move for move in apart if apart[move] == min(apart.values())]
        shares[nearest, at] = 1 / max(len(nearest), 1)
    return shares @ often
