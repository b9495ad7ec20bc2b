"""What each action of a solved decision is worth against other ranges, and opponents who lean to a pool."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.cards.combos import CELL_OF
from engine.equity.store import Store
from engine.opponents.pool.betting import State, state_after, states_along
from engine.opponents.pool.policy import pruned_shares
from engine.opponents.pool.trust import trust
from engine.opponents.population.files import load_pool
from engine.scenario.settings.leanings import GameKind, Read
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_features import matchups
from engine.solver.preflop.played.line import move_to
from engine.solver.preflop.played.passes import Blend, Tree, Visits, come_up, go_down, showdown_shares
from engine.solver.preflop.played.places import Place, pool_chances
from engine.solver.preflop.played.subgame import FREQUENCIES, Solved
from engine.solver.preflop.showdowns import ROOM, WIDTH, as_rows, tables
from engine.tree.flat import KINDS

_FOUND = Store(48 * 2**20)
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
    """Each is [action, hand]. The values are in the solve's unit, and only their changes mean anything."""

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


def _trusted_turns(place: Place, opponents: Opponents) -> _Turns:
    (population, game, reads, _), form, found = opponents, place.form, place.solved
    hero, turns, entered = form.table.seat, _Turns(), {move.seat for move in form.moves}
    waiting = [(found.root, form, states_along(form.start, form.moves)[-1:], 1.0)]
    while waiting:
        node, line, state, reach = waiting.pop()
        table, children, seat = line.table, found.children(node), line.table.seat
        moves = [move_to(table, KINDS[found.kind[child]], float(found.amount[child])) for child in children]
        if seat != hero and len(moves) > 1:
            believed = trust(population, game, table, line.moves, reads[seat])
            if believed >= _LEAST_TRUST or seat in entered:
                turns.append(_Turn(seat, children[0], state, pruned_shares(moves), believed))
        for child, move in zip(children, moves, strict=True):
            below = reach if seat == hero else reach * max(found.chance[child], _LEAST_CHANCE)
            if found.child_count[child] and move.after.live[hero] and below * found.pot[child] > _MATTERS:
                waiting.append((child, line.then(move), state_after(state[0], move), below))
    return turns


def solved_outlook(place: Place) -> Outlook:
    def find() -> Outlook:
        return _outlook(place.solved, solved := _ranges_in(place), solved, _blend(place.solved, [], None))

    return _FOUND.get(place.subgame, find)


def outlook_against(place: Place, ranges: Floats, opponents: Opponents) -> Outlook:
    """`ranges` are by the line's seats."""
    (population, game, reads, offsets), found = opponents, place.solved
    pool: tuple[object, ...] = place.form, place.subgame, load_pool(population), game, reads
    turns = _FOUND.get(pool, lambda: _trusted_turns(place, opponents))
    held = ranges[list(place.form.table.contenders)].round(6) + 1e-9
    solved = _ranges_in(place)
    if all(turn.trust < _LEAST_TRUST for turn in turns) and _apart(held, solved).max() <= _SAME:
        return solved_outlook(place)

    def find() -> Outlook:
        return _outlook(found, held, solved, _FOUND.get(pool, lambda: _blend(found, turns, opponents)))

    pool += (offsets.tobytes(),)
    return _FOUND.get((pool, held.tobytes()), find)


def _ranges_in(place: Place) -> Floats:
    stored = b"".join(held or b"\xff" * HANDS for held in place.subgame.ranges)
    return FREQUENCIES[np.frombuffer(stored, np.uint8)].reshape(-1, HANDS).astype(float)


def _apart(ranges: Floats, others: Floats) -> Floats:
    """By seat: the share of its weight that would have to move."""
    one, other = (each / (each @ DEALT)[:, None] for each in (ranges, others))
    return np.asarray(np.abs(one - other) @ DEALT / 2)


def _strays(ranges: Floats, solved: Floats) -> Floats:
    """[seat, hand]: the share that best play would not have brought here.

    Whoever did is not playing best. If such hands went on as solved they would all fold, and any bluff gain.
    """
    return np.asarray((1 - _as_rows(solved) / _as_rows(ranges).clip(1e-12)).clip(0, 1), np.float32)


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


def _outlook(found: Solved, ranges: Floats, solved: Floats, blend: Blend) -> Outlook:
    node = found.root
    most, seats, endings = len(found.actor) - node, len(ranges), found.endings
    tree = Tree(
        found.first_child, found.child_count, found.actor, found.pot, found.live, found.hands, FREQUENCIES
    )
    flop_ranges, residuals = np.empty((2, endings.residual_row.max() + 1, WIDTH), np.float32)
    numbers = *np.full((2, most), node), np.empty((most, seats), int), np.ones(most)
    visits = Visits._make([*numbers, *np.empty((3, most + seats, WIDTH), np.float32)])
    visits.held[0], visits.ranges[:seats] = range(seats), _as_rows(ranges)
    reached, scratch = np.zeros(len(found.actor), bool), ROOM.scratch
    count = go_down(
        tree, blend, _strays(ranges, solved), endings, tables(), scratch, visits, flop_ranges, reached
    )
    pooled = float(max(blend.trust.max(), _apart(ranges, solved).max()))
    for flops in found.flops:
        for batch in flops.batches(reached):
            _unread(
                flop_ranges[:, :HANDS], flops.rows[batch], flops.seats[batch] == found.actor[node], pooled
            )
            flops.refresh(flop_ranges, batch, residuals)
    come_up(tree, endings, tables(), scratch, visits, count, residuals, ROOM.rows)
    actions = range(1, 1 + found.child_count[node])
    folds = np.array([_all_fold(found, visits, count, visit) for visit in actions])
    return Outlook(visits.value[actions, :HANDS].astype(float), folds)


def _unread(ranges: Floats, rows: Ints, is_hero: Bools, share: float) -> None:
    """Makes the hero's range at each flop like the opponents' own, by the share that they play as a pool.

    A pool plays its cards. If it gave up to a narrow range as a solver does, any hand would gain by raising.
    """
    rows, is_hero = rows[is_hero.any(axis=1)], is_hero[is_hero.any(axis=1)]
    theirs = ranges[rows[~is_hero]].reshape(len(rows), rows.shape[1] - 1, HANDS).mean(axis=1)
    ranges[rows[is_hero]] += share * (theirs - ranges[rows[is_hero]])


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


def by_hand(weights: Floats, free: Bools) -> Floats:
    """The mean weight of each hand's combos that are still in the deck, the largest being 1."""
    means = np.bincount(CELL_OF, weights * free, HANDS) / np.bincount(CELL_OF, free, HANDS)
    return np.asarray(means / means.max())


def spread_against(hand: int, held: Floats) -> float:
    """The standard deviation of a hand's equity over a range."""
    won, often = matchups()[:, :, hand]
    shares, weights = won / often, often * held / (often @ held)
    return float(np.sqrt(np.square(shares - shares @ weights) @ weights))


def equities(ranges: Floats) -> Floats:
    """[hand]: the share of a showdown against all these."""
    return _equities(ranges.astype(np.float32).tobytes())


@lru_cache(maxsize=1024)  # Best play's ranges come up again and again.
def _equities(ranges: bytes) -> Floats:
    held = _as_rows(np.frombuffer(ranges, np.float32).reshape(-1, HANDS))
    showdown_shares(tables(), ROOM.scratch, held, ROOM.rows)
    return ROOM.rows[0, :HANDS].astype(float)
