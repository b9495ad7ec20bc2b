"""What each action of a solved decision is worth against other ranges, and opponents who lean to a pool."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.opponents.pool.betting import State, state_after, states_along
from engine.opponents.pool.policy import action_shares
from engine.opponents.pool.trust import trust
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import KIND_OF, RAISE
from engine.scenario.settings.leanings import GameKind, Read
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.played.kept import solved
from engine.solver.preflop.played.line import Line, move_to
from engine.solver.preflop.played.passes import SPARE, Blend, Tree, Visits, come_up, go_down, showdown_shares
from engine.solver.preflop.played.places import FOUND, Place, pool_chances
from engine.solver.preflop.played.subgame import FREQUENCIES, Solved
from engine.solver.preflop.showdowns import WIDTH, Scratch, as_rows, rows, tables
from engine.tree.flat import KINDS

_SAME = 0.01  # Ranges that differ by no more than this share of their weight are taken as one.
_LEAST_TRUST = 0.01  # With less, a pool changes nothing that shows.
_MATTERS = 0.05  # A decision's chance times its pot, in blinds, below which it is left to best play.
_LEAST_CHANCE = 0.12  # is allowed for any action in that, since a pool takes those that best play does not


class Opponents(NamedTuple):
    population: str
    game: GameKind
    reads: tuple[Read | None, ...]  # by seat
    offsets: Floats  # [seat, trait]


class Outlook(NamedTuple):
    """Each is [action, hand]. The values are in the place's unit, and only their changes mean anything."""

    values: Floats
    folds: Floats  # how often everyone then folds

    @property
    def nbytes(self) -> int:
        return 2 * self.values.nbytes


class _Turn(NamedTuple):
    """An opponent's later decision, as the pool reads it."""

    seat: int
    first_child: int
    state: State
    shares: Floats  # [action, the pool's action]
    trust: float


class _Turns(list[_Turn]):
    @property
    def nbytes(self) -> int:
        return 1500 * len(self)


def _trusted_turns(place: Place, form: Line, opponents: Opponents, job: Job) -> list[_Turn]:
    population, game, reads, _ = opponents

    def find() -> _Turns:
        found, hero, turns = solved(place.subgame, job), form.table.seat, _Turns()
        waiting = [(place.node, form, states_along(form.start, form.moves)[-1:], 1.0)]
        while waiting:
            node, line, state, reach = waiting.pop()
            table, children = line.table, found.children(node)
            moves = [
                move_to(table, KINDS[found.kind[child]], float(found.amount[child])) for child in children
            ]
            seat = table.seat
            asked = seat != hero and len(moves) > 1
            if (
                asked
                and (believed := trust(population, game, table, line.moves, reads[seat])) >= _LEAST_TRUST
            ):
                turns.append(_Turn(seat, children[0], state, _shares(moves), believed))
            for child, move in zip(children, moves, strict=True):
                below = reach if seat == hero else reach * max(found.chance[child], _LEAST_CHANCE)
                if found.child_count[child] and move.after.live[hero] and below * found.pot[child] > _MATTERS:
                    waiting.append((child, line.then(move), state_after(state[0], move), below))
        return turns

    return FOUND.get(("turns", form, place.options, place.subgame, load_pool(population), game, reads), find)


def _shares(moves: list[Move]) -> Floats:
    """[move, the pool's action]. Amounts matter only among several raises."""
    table, kinds = moves[0].before, tuple(KIND_OF[move.do] for move in moves)
    amounts = table.level, table.in_play, table.to_call, table.covering_to, *(move.to for move in moves)
    return FOUND.get(
        ("shares", kinds, amounts if kinds.count(RAISE) > 1 else ()), lambda: action_shares(moves)
    )


def solved_outlook(place: Place, job: Job) -> Outlook:
    def find() -> Outlook:
        found = solved(place.subgame, job)
        return _outlook(found, place.node, place.ranges, _blend(found, [], None))

    return FOUND.get(("outlook", place.subgame, place.node), find)


def outlook_against(
    place: Place, form: Line, ranges: Floats, opponents: Opponents | None, job: Job
) -> Outlook | None:
    """None if it is the solved one. `ranges` are by the line's seats."""
    turns = _trusted_turns(place, form, opponents, job) if opponents else []
    held = ranges_at(place, form, ranges).round(6) + 1e-9
    if not turns and apart(held, place.ranges).max() <= _SAME:
        return None

    def find() -> Outlook:
        found = solved(place.subgame, job)
        return _outlook(found, place.node, held, _blend(found, turns, opponents))

    pool = opponents and (form, load_pool(opponents.population), *opponents[1:3], opponents.offsets.tobytes())
    return FOUND.get((place.subgame, place.node, held.tobytes(), pool if turns else None), find)


def ranges_at(place: Place, form: Line, ranges: Floats) -> Floats:
    """By the seats of the solve. Those who have folded keep the solve's own."""
    live = [[form.table.live[seat]] for seat in place.seats]
    return np.where(live, ranges[list(place.seats)], place.ranges)


def apart(ranges: Floats, others: Floats) -> Floats:
    """By seat: the share of its weight that would have to move."""
    one, other = (each / (each @ DEALT)[:, None] for each in (ranges, others))
    return np.asarray(np.abs(one - other) @ DEALT / 2)


def _blend(found: Solved, turns: list[_Turn], opponents: Opponents | None) -> Blend:
    row, hands, believed = np.full(len(found.actor), -1), [np.zeros((1, HANDS))], [0.0]
    if opponents:
        pool = load_pool(opponents.population)
        for turn in turns:
            count = len(turn.shares)
            row[turn.first_child : turn.first_child + count] = range(len(believed), len(believed) + count)
            hands.append(turn.shares @ pool_chances(pool, turn.state, opponents.offsets[turn.seat]))
            believed += [turn.trust] * count
    return Blend(row, np.concatenate(hands, dtype=np.float32), np.array(believed))


def _outlook(found: Solved, node: int, ranges: Floats, blend: Blend) -> Outlook:
    most, seats, endings = len(found.actor) - node, len(ranges), found.endings
    tree = Tree(
        found.first_child, found.child_count, found.actor, found.pot, found.live, found.hands, FREQUENCIES
    )
    flop_ranges, residuals = np.empty((2, endings.residual_row.max() + 1, WIDTH), np.float32)
    numbers = *np.full((2, most), node), np.empty((most, seats), int), np.ones(most)
    visits = Visits._make([*numbers, *np.empty((3, most + seats, WIDTH), np.float32)])
    visits.held[0], visits.ranges[:seats] = range(seats), _as_rows(ranges)
    reached, scratch = np.zeros(len(found.actor), bool), Scratch.new()
    count = go_down(tree, blend, endings, tables(), scratch, visits, flop_ranges, reached)
    for flops in found.flops:
        for batch in flops.batches(reached):
            flops.refresh(flop_ranges, batch, residuals)
    come_up(tree, endings, tables(), scratch, visits, count, residuals, rows(SPARE))
    actions = range(1, 1 + found.child_count[node])
    folds = np.array([_all_fold(found, visits, count, visit) for visit in actions])
    return Outlook(visits.value[actions, :HANDS].astype(float) * found.unit, folds)


def _all_fold(found: Solved, visits: Visits, count: int, visit: int) -> Floats:
    often, node = np.ones(HANDS), visits.node[visit]
    if KINDS[found.kind[node]] not in ("bet", "raise"):
        return 0 * often
    nodes: Ints = visits.node[:count]
    while found.child_count[node]:
        node = found.first_child[node]
        if found.kind[node] or not len(visited := np.flatnonzero(nodes == node)):
            return 0 * often
        often *= visits.chance[visited[0], :HANDS]
    return often if found.live[node].sum() == 1 else 0 * often


def _as_rows(ranges: Floats) -> Floats:
    return as_rows(ranges / (ranges @ DEALT)[:, None])


def equities(ranges: Floats) -> Floats:
    """[hand]: the share of a showdown against all these."""
    spare = rows(SPARE)
    showdown_shares(tables(), Scratch.new(), _as_rows(ranges), spare)
    return spare[0, :HANDS].astype(float)
