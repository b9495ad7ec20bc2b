"""The solve of a decision, and the ranges that best play brings to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.equity.store import Store
from engine.opponents.pool.betting import State, action_weights, states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, starting_hands
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import RAISE
from engine.opponents.population.pool import Pool
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.played.grid import exactly, misfit, on_grid, option_at
from engine.solver.preflop.played.kept import solved
from engine.solver.preflop.played.line import (
    NEAR,
    Line,
    Stakes,
    among,
    move_to,
    passive_kinds,
    shove_to,
    shoves,
)
from engine.solver.preflop.played.subgame import FREQUENCIES, Option, Solved, Subgame, as_bytes, usual_options
from engine.table.betting import Pot, Table
from engine.table.blinds import Blinds
from engine.tree.flat import KINDS

_RECENT = Store(2**21)  # the ranges of the last few hands
_REPRICED = Store(8 * 2**20)
_A_COMBO = np.unique(CELL_OF, return_index=True)[1]  # of each hand
_NEVER = 0.1  # Best play that takes an action less often than this part of the pool says little of it.
_FAR = NEAR**3  # A raise this many times the nearest in a solve is not that raise.
_SURE = 0.01  # of the pot: an action that loses twice this is hardly taken
_FITS = 0.1  # With no more misfit, the real table would give the same range.
_LIMPER = Line(Blinds().table([100] * 5), (), Stakes())


class Holdings(NamedTuple):
    """Best play's ranges, by seat."""

    held: Floats  # [seat, hand], the largest being 1
    guessed: Floats  # how far the range of a raise is a guess, from 0 to 1

    @property
    def nbytes(self) -> int:
        return self.held.nbytes


@dataclass(frozen=True, eq=False)
class Place:
    """A line's decision at a `form` of its table. The solve's seats are the form's contenders."""

    line: Line
    form: Line
    subgame: Subgame
    solved: Solved

    @cached_property
    def _repricing(self) -> tuple[float, float, float]:
        """The real pot, how many times the solve's that is, and what a call gains by its real price."""
        (call, pot), (real_call, real_pot) = _price(self.form), _price(self.line)
        return real_pot, real_pot / pot, call * real_pot / pot - real_call

    def evs(self, in_solve: Floats, blind_worth: float) -> Floats:
        """[action, hand], at the line's own price: a call keeps its share of the pot."""
        _, times, cheaper = self._repricing
        worth = self.solved.unit if self.form.stakes.icm else blind_worth
        evs = in_solve * (times * worth)
        for action, (do, _) in enumerate(self.subgame.options):
            if do == "call":
                evs[action] += cheaper * worth
        return evs

    def frequencies(self) -> Floats:
        """[action, hand]: a hand leaves an action as far as the real price makes it lose."""
        return _REPRICED.get((self.subgame, self._repricing), self._frequencies)

    def _frequencies(self) -> Floats:
        before, pot = self.solved.evs * self.solved.unit, self._repricing[0] * self.solved.unit
        evs = self.evs(self.solved.evs, 1)
        loss = evs.max(axis=0) - evs - (before.max(axis=0) - before)
        kept = self.solved.frequencies * np.exp(-np.square(np.maximum(loss, 0) / (_SURE * pot)))
        kept[evs.argmax(axis=0), np.arange(HANDS)] += np.maximum(1 - kept.sum(axis=0), 0)
        return np.asarray(kept)


def option_of(move: Move) -> Option:
    return move.do, min(move.to, shove_to(move.before)) if move.aggressive else None


def place_of(line: Line, form: Line, options: Sequence[Option], ranges: Floats, job: Job) -> Place:
    """`ranges` are by the line's seats."""
    table, seats = form.table, form.table.contenders
    raisers = [seats.index(move.seat) for move in form.moves if move.aggressive and move.seat in seats]
    subgame = Subgame(
        _of_those_in(table),
        form.sizing,
        raisers[-1] if raisers else None,
        tuple(sorted(set(options), key=lambda option: (KINDS.index(option[0]), option[1] or 0))),
        tuple(b"" if ranges[seat].min() == 1 else as_bytes(ranges[seat]).tobytes() for seat in seats),
        among(form.stakes, table, seats),
    )
    return Place(line, form, subgame, solved(subgame, job))


@lru_cache(maxsize=1024)
def _of_those_in(table: Table) -> Table:
    seats = table.contenders
    bets = tuple(float(table.bets[seat]) for seat in seats)
    return table._replace(
        stacks=tuple(float(table.stacks[seat]) for seat in seats),
        bets=bets,
        paid=(0.0,) * len(seats),
        live=(True,) * len(seats),
        answered=tuple(table.answered[seat] for seat in seats),
        actor=seats.index(table.seat),
        middle=(Pot(round(table.in_play - sum(bets), 9), frozenset(range(len(seats)))),),
    )


def _price(line: Line) -> tuple[float, float]:
    """In blinds: the call, and what it would play for."""
    table, rake = line.table, line.stakes.rake
    call = table.to_call
    level = table.bets[table.seat] + call
    pot = table.in_play + call - sum(bet - level for bet in table.bets if bet > level)
    return call / line.blind, (pot - (rake.taken_from(pot) if rake else 0) or 1e-9) / line.blind


def best_chances(line: Line, move: Move, job: Job) -> Floats:
    """[hand]: how often best play makes this move, by its nearest size."""
    return _chances(line, move, job, exact=False, repriced=not move.aggressive).hands


def ranges_of(line: Line, job: Job, *, exact: bool = False) -> Holdings:
    if not (entries := line.entries):
        return Holdings(np.ones((len(line.start.live), HANDS)), np.zeros(len(line.start.live)))
    before, move = line.before(entries[-1]), line.moves[entries[-1]]

    def find() -> Holdings:
        held, guessed = (each.copy() for each in ranges_of(before, job, exact=exact))
        chances, guess = _chances(before, move, job, exact=exact, repriced=False)
        held[move.seat] *= chances / (held[move.seat] * chances).max()
        guessed[move.seat] = max(guessed[move.seat], guess * move.aggressive)
        return Holdings(held, guessed)

    return _RECENT.get((before, move, exact), find)


class _Chances(NamedTuple):
    hands: Floats
    guessed: float  # the share of them that is a guess, because best play hardly makes the move

    @property
    def nbytes(self) -> int:
        return self.hands.nbytes


def _chances(line: Line, move: Move, job: Job, *, exact: bool, repriced: bool) -> _Chances:
    def find() -> _Chances:
        ranges = ranges_of(line, job, exact=exact).held
        return _find_chances(line, move, ranges, job, exact=exact, repriced=repriced)

    return _RECENT.get((line, move, exact, repriced), find)


def _find_chances(
    line: Line, move: Move, ranges: Floats, job: Job, *, exact: bool, repriced: bool
) -> _Chances:
    """The guess is the hands that the pool makes it with, and as much those that lose least by it.

    Raises are never `repriced`, since they would lose their bluffs.
    """
    form, chances, guesses = on_grid(line), np.zeros(HANDS), []
    is_real = bool(form.stakes.icm) or (exact and misfit(line, form) > _FITS)
    form = exactly(line) if is_real else form
    if move.aggressive or move.do in passive_kinds(line.table):
        place = place_of(line, form, usual_options(form.table, form.sizing), ranges, job)
        if (action := _nearest(move, place)) is not None:
            chances = (place.frequencies() if repriced else place.solved.frequencies)[action]
            guesses.append(FREQUENCIES[place.solved.hands[place.solved.children(place.solved.root)[action]]])
    weights = ranges[move.seat] * DEALT / (ranges[move.seat] @ DEALT)
    if (share := float(chances @ weights)) >= _NEVER:
        return _Chances(chances, 0.0)
    made = option_at(form, line, move, exact=is_real)
    if move.do == "call" and not line.table.bets[move.seat] and not line.sizing.raises:
        form, made = _LIMPER, move_to(_LIMPER.table, "call")  # One range for all lets them share solves.
    pools, of_its_kind = _RECENT.get((form, made), lambda: _pools_play(form, made))
    # Any one size is a part of the pool's raises.
    missing = max(_NEVER * float(of_its_kind @ weights) / (4 if move.aggressive else 1) - share, 0)
    guess = np.mean([each / (each @ weights) for each in (pools, *guesses)], axis=0)
    return _Chances(np.minimum(chances + guess * missing, 1), missing / (missing + share))


def _nearest(move: Move, place: Place) -> int | None:
    line, form, options = place.line, place.form, place.subgame.options
    most = shove_to(form.table)
    if not move.aggressive or shoves(move):
        option = move.do, most if move.aggressive else None
        return options.index(option) if option in options else None
    scaled = move.to / line.sizing.usual(line.table) * form.sizing.usual(form.table)
    times = {
        at: scaled / to if to != most else move.to / shove_to(line.table)
        for at, (_, to) in enumerate(options)
        if to
    }
    at = min(times, key=lambda at: abs(math.log(times[at])))
    return at if times[at] < _FAR and (times[at] > 1 / _FAR or len(times) == 1) else None


def _pools_play(line: Line, move: Move) -> Floats:
    """[2, hand]: how often the default pool makes the move, and any of its kind."""
    states = states_along(line.start, line.moves)[-1:]
    by_action = pool_chances(load_pool(DEFAULT_POPULATION), states, offsets_of())
    made = action_weights(states, [move])[0] @ by_action
    return np.array([made, by_action[RAISE:].sum(axis=0) if move.aggressive else made])


def pool_chances(pool: Pool, state: State, offsets: Floats) -> Floats:
    """[the pool's action, hand]"""
    read = starting_hands(pool)
    return chances_by_kind(pool, state, read, offsets)[:, read.kind_of[_A_COMBO]]
