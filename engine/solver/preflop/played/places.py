"""Finding a decision in a solve, and the ranges that best play has there.

A solve from a player's entry also serves the decisions that follow, as long as they stay in its tree.
"""

import math
from collections.abc import Sequence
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
from engine.solver.preflop.played.grid import on_grid, totals_of
from engine.solver.preflop.played.kept import solved
from engine.solver.preflop.played.line import NEAR, Line, Stakes, among, move_to, shove_to, shoves
from engine.solver.preflop.played.subgame import Option, Solved, Subgame, as_bytes, usual_options
from engine.table.betting import Pot, Table
from engine.table.blinds import Blinds
from engine.tree.flat import KINDS

FOUND = Store(48 * 2**20)  # whatever is worked out for a line
A_COMBO = np.unique(CELL_OF, return_index=True)[1]  # of each hand
_NOISE = 0.01  # A frequency below this is left over from the first iterations, or a tremble.
_NEVER = 0.1  # Best play that takes an action less often than this part of the pool says little of it.
_FAR = NEAR**3  # A raise this many times the nearest in a solve is not that raise.
_SURE = 0.02  # of the pot: an action that loses twice this is hardly taken
_LIMPER = Line(Blinds().table([100] * 5), (), Stakes())


class Place(NamedTuple):
    """A decision in a solve, whose seats are `seats`. Its actions are the node's children."""

    subgame: Subgame
    node: int
    seats: tuple[int, ...]
    options: tuple[Option, ...]
    ranges: Floats  # [seat of the solve, hand]
    frequencies: Floats  # [action, hand]
    evs: Floats  # [action, hand]: in blinds, or in prize money
    unit: float  # what a blind is worth in those

    @property
    def nbytes(self) -> int:
        return 4000 + self.ranges.nbytes + self.frequencies.nbytes + self.evs.nbytes


def option_of(move: Move) -> Option:
    return move.do, min(move.to, shove_to(move.before)) if move.aggressive else None


def index_of(option: Option, options: Sequence[Option]) -> int | None:
    do, to = option
    like = (
        at for at, (kind, size) in enumerate(options) if kind == do and abs((to or 0) - (size or 0)) < 1e-7
    )
    return next(like, None)


def place_of(form: Line, wanted: tuple[Option, ...], job: Job) -> Place:
    """Where the decision has every usual option, and those `wanted`."""
    place = FOUND.get(
        form, lambda: _below_last_entry(form, job) or own_place(form, (), ranges_of(form, job), job)
    )
    if extra := tuple(
        option for option in wanted if option[0] != "fold" and index_of(option, place.options) is None
    ):
        return FOUND.get((form, extra), lambda: own_place(form, extra, ranges_of(form, job), job))
    return place


def own_place(form: Line, extra: Sequence[Option], ranges: Floats, job: Job) -> Place:
    """At the root of a solve. `ranges` are by the line's seats."""
    table, seats = form.table, form.table.contenders
    usual = usual_options(table, form.sizing)
    options = sorted({*usual, *extra}, key=lambda option: (KINDS.index(option[0]), option[1] or 0))
    raisers = [seats.index(move.seat) for move in form.moves if move.aggressive and move.seat in seats]
    weights = [as_bytes(ranges[seat] / ranges[seat].max()) for seat in seats]
    subgame = Subgame(
        _of_those_in(table),
        form.sizing,
        raisers[-1] if raisers else None,
        tuple(options),
        tuple(b"" if each.min() == 255 else each.tobytes() for each in weights),
        among(form.stakes, table, seats),
    )
    found = solved(subgame, job)
    return _place(subgame, found, found.root, seats, ranges[list(seats)])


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


def _options_at(found: Solved, node: int) -> tuple[Option, ...]:
    kinds = [(KINDS[found.kind[child]], float(found.amount[child])) for child in found.children(node)]
    return tuple((do, to if do in ("bet", "raise") else None) for do, to in kinds)


def _place(subgame: Subgame, found: Solved, node: int, seats: tuple[int, ...], ranges: Floats) -> Place:
    often, evs = found.frequencies(node), found.evs[found.children(node)].astype(float) * found.unit
    often[often < _NOISE] = 0
    return Place(
        subgame, node, seats, _options_at(found, node), ranges, often / often.sum(axis=0), evs, found.unit
    )


def _below_last_entry(form: Line, job: Job) -> Place | None:
    if not form.entries:
        return None
    turn = form.entries[-1]
    # A stack that is all in for less makes a table of its own, which no other hand would share.
    if not form.stakes.icm and form.moves[turn].all_in and form.moves[turn].to < max(totals_of(form.start)):
        return None
    above = place_of(form.before(turn), (), job)
    found, node, ranges = solved(above.subgame, job), above.node, above.ranges.copy()
    for move in form.moves[turn:]:
        action = index_of(option_of(move), _options_at(found, node))
        if action is None or above.seats[found.actor[node]] != move.seat:
            return None
        if move.do != "fold":
            held = ranges[found.actor[node]]
            if _shortfall(form.before(turn), move, held, above.frequencies[action]).any():
                return None
            held *= found.frequencies(node)[action]
        node = found.first_child[node] + action
    offered = _options_at(found, node)
    if any(index_of(option, offered) is None for option in usual_options(form.table, form.sizing)):
        return None
    return _place(above.subgame, found, node, above.seats, ranges)


def at_real_price(evs: Floats, form: Line, line: Line, blind_worth: float) -> Floats:
    """From EVs at a form's table to the line's, in the same unit: each option keeps its share of the pot."""
    (call, pot), (real_call, real_pot) = _price(form), _price(line)
    return np.asarray((evs + call * blind_worth) * real_pot / pot - real_call * blind_worth)


def _price(line: Line) -> tuple[float, float]:
    """In blinds: the call, and what it would play for."""
    table, rake = line.table, line.stakes.rake
    call = table.to_call
    level = table.bets[table.seat] + call
    pot = table.in_play + call - sum(bet - level for bet in table.bets if bet > level)
    return call / line.blind, (pot - (rake.taken_from(pot) if rake else 0) or 1e-9) / line.blind


def evs_at(place: Place, form: Line, line: Line) -> Floats:
    """[action, hand], at the line's price."""
    evs = at_real_price(place.evs, form, line, place.unit)
    evs[0] *= place.options[0][0] != "fold"
    return evs


def true_to_evs(frequencies: Floats, evs: Floats, before: Floats, pot: float) -> Floats:
    """[action, hand]: a hand leaves an action as far as it loses more than it did `before`."""
    loss = evs.max(axis=0) - evs - (before.max(axis=0) - before)
    kept = frequencies * np.exp(-np.square(np.maximum(loss, 0) / (_SURE * pot)))
    kept[evs.argmax(axis=0), np.arange(kept.shape[1])] += np.maximum(1 - kept.sum(axis=0), 0)
    return np.asarray(kept)


def best_chances(line: Line, move: Move, job: Job) -> Floats:
    """[hand]: how often best play makes this move, by its nearest size."""

    def find() -> Floats:
        forms, chances = on_grid(line), np.zeros(HANDS)
        for form in forms:
            place = place_of(form, (), job)
            if (action := _nearest(move, line, form, place.options)) is not None:
                pot = _price(line)[1] * place.unit
                chances += true_to_evs(place.frequencies, evs_at(place, form, line), place.evs, pot)[action]
        return np.where(chances < _NOISE, 0, chances / len(forms))

    return FOUND.get(("chances", line, move), find)


def _nearest(move: Move, line: Line, form: Line, options: Sequence[Option]) -> int | None:
    if not move.aggressive or shoves(move):
        return index_of((move.do, shove_to(form.table) if move.aggressive else None), options)
    most = shove_to(form.table)
    wanted = {
        at: move.to / line.sizing.usual(line.table) * form.sizing.usual(form.table) / float(to)
        if to != most
        else move.to / shove_to(line.table)
        for at, (_, to) in enumerate(options)
        if to
    }
    at = min(wanted, key=lambda at: abs(math.log(wanted[at])))
    return at if wanted[at] < _FAR and (wanted[at] > 1 / _FAR or len(wanted) == 1) else None


def ranges_of(line: Line, job: Job) -> Floats:
    """[seat, hand]: best play's. An action that it hardly takes has the hands that the pool takes it with."""

    def find() -> Floats:
        turn = line.entries[-1]
        before, move = line.before(turn), line.moves[turn]
        ranges, chances = ranges_of(before, job).copy(), best_chances(before, move, job)
        held = ranges[move.seat]
        held *= chances + _shortfall(before, move, held, chances)
        held /= held.max()
        return ranges

    if not line.entries:
        return np.ones((len(line.start.live), HANDS))
    return FOUND.get(("ranges", line.before(line.entries[-1] + 1)), find)


def _shortfall(line: Line, move: Move, held: Floats, chances: Floats) -> Floats:
    """[hand]: as much of the pool's play as makes the action no rarer than `_NEVER` of the pool's."""
    weights = held * DEALT / (held @ DEALT)
    if (share := chances @ weights) >= _NEVER:
        return np.zeros(HANDS)
    if move.do == "call" and not line.sizing.raises and not line.table.bets[move.seat]:
        line, move = _LIMPER, move_to(_LIMPER.table, "call")  # One range for all lets them share solves.
    states = states_along(line.start, line.moves)[-1:]
    by_action = pool_chances(load_pool(DEFAULT_POPULATION), states, offsets_of())
    pools = action_weights(states, [move])[0] @ by_action
    often = by_action[RAISE:].sum(axis=0) @ weights / 4 if move.aggressive else pools @ weights
    return np.asarray(pools / (pools @ weights) * max(_NEVER * often - share, 0))


def pool_chances(pool: Pool, state: State, offsets: Floats) -> Floats:
    """[the pool's action, hand]"""
    read = starting_hands(pool)
    return chances_by_kind(pool, state, read, offsets)[:, read.kind_of[A_COMBO]]
