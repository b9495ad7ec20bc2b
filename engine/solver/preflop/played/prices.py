"""A decision's options, priced for every hand: on the grid, and at the real table where that matters."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, larger_of_each_pair
from engine.base.jobs import Job
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.played.grid import exactly, misfit, on_grid, option_at
from engine.solver.preflop.played.line import Line, shove_to
from engine.solver.preflop.played.opponents import Opponents, outlook_against, solved_outlook
from engine.solver.preflop.played.places import option_of, place_of, ranges_of
from engine.solver.preflop.played.subgame import usual_options
from engine.solver.preflop.played.worth import as_solved, worth_at

_ERROR = 0.013  # of the chips that ride on a move: what the flop model, or a slightly other range, changes
GUESS_ERROR = 0.03  # more, against a raise that best play hardly makes
# More again where the answer rests on which of many equilibria was found: of the pot, and at most in blinds.
_OPEN_ENDED, _MOST_OPEN_ENDED = 0.03, 0.12
_FITS, _PER_MISFIT = 0.12, 0.08  # Beyond this misfit, the grid may be off by so much of those chips for each.


class Priced(NamedTuple):
    """Each is [move, hand]. Worth is over giving up, in the line's chips or in prize money."""

    evs: Floats
    folds: Floats  # how often everyone folds to a raise


class Decision:
    """With `exact` the real table is solved."""

    def __init__(self, line: Line, moves: Sequence[Move], job: Job, *, exact: bool) -> None:
        self._line, self._moves, self._worth = line, moves, worth_at(line)
        solved = line if exact and self._worth.pressure else as_solved(line)
        self.ranges, self._guessed = ranges_of(as_solved(line), job, exact=exact)
        form = exactly(solved) if exact else on_grid(solved)
        is_real = exact or bool(form.stakes.icm)
        wanted = [option_of(option_at(form, line, move, exact=is_real)) for move in moves]
        usual = () if is_real else usual_options(form.table, form.sizing)
        self._place = place = place_of(solved, form, (*wanted, *usual), self.ranges, job)
        self._actions = [place.subgame.options.index(option) for option in wanted]
        self._misfit = 0.0 if is_real else misfit(solved, form)

    @cached_property
    def best(self) -> Priced:
        return self._priced(self._place.solved.evs, solved_outlook(self._place).folds)

    def against(self, ranges: Floats, opponents: Opponents) -> Priced:
        """`ranges` are [seat, hand]."""
        place = self._place
        found, solved = outlook_against(place, ranges, opponents), solved_outlook(place)
        changes = found.values - solved.values
        given_up = changes[0] if place.subgame.options[0][0] == "fold" else 0
        return self._priced(place.solved.evs + changes - given_up, found.folds)

    def _priced(self, evs: Floats, folds: Floats) -> Priced:
        evs = self._place.evs(evs, self._worth.chip * self._line.blind)[self._actions]
        return Priced(evs * [[move.do != "fold"] for move in self._moves], folds[self._actions])

    @cached_property
    def frequencies(self) -> Floats:
        """[move, hand] in best play. An action of the solve that is no move here goes to the nearest."""
        options = self._place.subgame.options
        shares = np.zeros((len(self._moves), len(options)))
        for at, (do, to) in enumerate(options):
            apart = {
                move: abs(math.log((options[action][1] or 1) / (to or 1)))
                for move, action in enumerate(self._actions)
                if options[action][0] == do
            }
            nearest = [move for move in apart if apart[move] == min(apart.values())]
            shares[nearest, at] = 1 / max(len(nearest), 1)
        often, evs = shares @ self._place.frequencies(), self.best.evs
        # A short solve leaves a little on moves that clearly lose.
        loses = (evs - evs[:, None] > self.uncertainties[..., None]).any(axis=1)
        often[loses] = 0
        often[evs.argmax(axis=0), np.arange(HANDS)] += np.maximum(1 - often.sum(axis=0), 0)
        return np.asarray(often)

    @cached_property
    def uncertainties(self) -> Floats:
        """[move, other]: a smaller difference in best play's EVs might go the other way in another solver."""
        line, is_duel = self._line, len(self._line.start.live) == 2
        is_open = [move.do != "fold" and not (is_duel and move.after.actor is None) for move in self._moves]
        guessed = max(self._guessed[seat] for seat in line.table.contenders if seat != line.table.seat)
        open_ended = self._worth.chip * min(_OPEN_ENDED * line.table.in_play, _MOST_OPEN_ENDED * line.blind)
        return larger_of_each_pair(
            (_ERROR + GUESS_ERROR * guessed) * self._at_stake + open_ended * np.array(is_open)
        )

    @cached_property
    def _at_stake(self) -> Floats:
        """[move]: the pot, and the player's own chips as far as they are called. Prizes make it more."""
        table, (chip, pressure) = self._line.table, self._worth
        added = [min(move.to, shove_to(table)) - table.bets[table.seat] for move in self._moves]
        stays = np.array([move.do != "fold" for move in self._moves])
        called = np.cbrt(1 - self.best.folds @ DEALT)
        return np.asarray((table.in_play + called * added) * stays * chip * (1 + min(pressure, 1)))

    def is_in_doubt(self, hand: int, move: int) -> bool:
        """The real table might give another answer to whether the move clearly loses."""
        if self._misfit <= _FITS:
            return False
        evs = self.best.evs[:, hand]
        margins = np.delete(evs - evs[move] - self.uncertainties[move], move)
        doubts = np.delete(larger_of_each_pair(_PER_MISFIT * self._misfit * self._at_stake)[move], move)
        return bool((margins + doubts > 0).any() and not (margins - doubts > 0).any())


def decision_of(
    line: Line, moves: Sequence[Move], hand: int | None, played: int | None, job: Job
) -> Decision:
    """From the grid if that is enough to grade the move that was `played` with the `hand`."""
    if hand is not None and played is not None:
        rough = Decision(line, moves, job, exact=False)
        if not rough.is_in_doubt(hand, played):
            return rough
    return Decision(line, moves, job, exact=True)
