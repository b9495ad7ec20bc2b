"""The game from one decision on, with the ranges so far given, and its solve. Amounts are in blinds.

The tree is small: besides the player to act, only two others go on, or any who get a very good price.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Bools, Floats, Ints
from engine.base.jobs import Job
from engine.solver.preflop.endings import Endings
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flops import FlopEndings
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.played.line import Sizing, Stakes, passive_kinds, shove_to, totals_of
from engine.solver.preflop.solver import Solver
from engine.table.betting import PREFLOP, Do, Table, exceeds
from engine.table.settlement import Icm
from engine.tree.builder import grow
from engine.tree.flat import KINDS, Branch, FlatTree

Option = tuple[Do, float | None]  # with its total, if it is a raise
_ITERATIONS, _LARGE = 128, 400  # A tree of more nodes gets half as many.
LEEWAY = 1.25  # A real table may be a little shorter than this one, and offer an all-in.
_NOISE = 0.01  # A frequency below this is left over from the first iterations, or a tremble.
_PLAYERS = 3
_GOOD_PRICE = 0.2  # of the pot
_POWER = 3  # A byte holds this root of a frequency, so that rare actions keep their ranges.
FREQUENCIES = ((np.arange(256) / 255) ** _POWER + 1e-9).astype(np.float32)  # by byte


class Subgame(NamedTuple):
    table: Table  # of those still in
    sizing: Sizing
    raiser: int | None  # the last
    options: tuple[Option, ...]
    ranges: tuple[bytes, ...]  # by seat: each hand's weight as a byte; empty for any two cards
    stakes: Stakes


def as_bytes(frequencies: Floats) -> Ints:
    return np.asarray(np.rint(255 * np.cbrt(frequencies.clip(0, 1))).astype(np.uint8))


class Solved(NamedTuple):
    """Worth is in `unit`s, which are blinds unless there are prizes."""

    frequencies: Floats  # [option, hand]
    evs: Floats  # [option, hand]: over giving up
    unit: float
    root: int
    # By node:
    first_child: Ints
    child_count: Ints
    actor: Ints
    pot: Floats
    live: Bools  # [node, seat]
    # For the action that leads to the node:
    kind: Ints
    amount: Floats
    chance: Floats
    hands: Ints  # [node, hand]: how often, as bytes
    endings: Endings
    flops: list[FlopEndings]

    @property
    def nbytes(self) -> int:
        return 8000 + 2 * self.hands.nbytes + sum(array.nbytes for array in self.endings)

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.child_count[node])


def solve(subgame: Subgame, job: Job) -> Solved:
    solver = _Solver(subgame, job)
    tree, nodes, options = solver.tree, solver.nodes, solver.tree.children(solver.root)
    for _ in range(_ITERATIONS // (1 + (len(tree) > _LARGE)) if solver.goes_on else 4):
        job.check()
        solver.iterate()
    solver.measure(least=0)
    found = solver.solution(settled=True)
    often, evs = found.hands[options].astype(float), found.evs[options].astype(float)
    often[often < _NOISE] = 0
    return Solved(
        often / often.sum(axis=0),
        evs - (evs[0] if subgame.options[0][0] == "fold" else solver.giving_up(solver.root)),
        found.unit,
        solver.root,
        nodes.first_child,
        nodes.child_count,
        nodes.actor,
        nodes.pot,
        tree.live,
        tree.kind,
        tree.amount,
        found.chance,
        as_bytes(found.hands),
        solver.endings,
        solver.flops,
    )


class _Game(PreflopGame):
    """Its `stacks` begin with the player to act."""

    start: Table

    @property
    def order(self) -> list[int]:
        return [(seat - self.start.seat) % len(self.stacks) for seat in range(len(self.stacks))]

    def table(self) -> Table:
        return self.start


class _Solver(Solver):
    """Each range is the locked action of a decision above the root, whose other action ends the hand."""

    def __init__(self, subgame: Subgame, job: Job) -> None:
        self._subgame, table, (rake, icm, bounties) = subgame, subgame.table, subgame.stakes
        self._narrowed = [seat for seat, weights in enumerate(subgame.ranges) if weights]
        self.root, first, totals = 2 * len(self._narrowed), table.seat, totals_of(table)
        game = _Game.model_construct(
            start=table,
            stacks=(*totals[first:], *totals[:first]),
            small_blind=0,
            big_blind=1,
            rake=rake,
            icm=icm or Icm(),
            bounties=bounties[first:] + bounties[:first],
        )
        super().__init__(game, None, (), job)
        self.nodes.in_focus[: self.root + 1 : 2] = True
        if rake and not rake.no_flop_no_drop and not icm:
            for node in np.flatnonzero(self.endings.players == 1):
                paid, winner = self.endings.payoff[self.endings.first_outcome[node]], self.tree.live[node]
                paid[winner] -= rake.taken_from(paid[winner][0] + self.tree.put_in[node, ~winner].max())

    @property
    def goes_on(self) -> bool:
        return bool(self.tree.child_count[self.root + 1 :].any())

    def _may_swing(self) -> bool:
        return self.goes_on

    def giving_up(self, node: int) -> float:
        """The actor's worth, were the pot left to each of the others in turn."""
        tree, seat = self.tree, self.tree.actor[node]
        winners = np.eye(tree.live.shape[1])[tree.live[node] & (np.arange(tree.live.shape[1]) != seat)]
        stacks = totals_of(tree.start) - tree.put_in[node] + self.nodes.pot[node] * winners
        return float(self.worth(np.maximum(stacks, 1e-6), np.full(stacks.shape, -1))[:, seat].mean())

    def _tree(self) -> FlatTree:
        subgame, root = self._subgame, self.root
        table, seats = subgame.table, len(subgame.ranges)
        players = frozenset(seat for seat in (table.seat, subgame.raiser) if seat is not None)
        tree = grow(table, _Rule(subgame), _Round(subgame.sizing.raises, players))
        above, alone = np.arange(root + 1), np.arange(seats) == (table.seat + 1) % seats
        decides = above[:-1] % 2 == 0

        def after(first: object, rest: NDArray[Any]) -> NDArray[Any]:
            return np.concatenate([np.broadcast_to(np.asarray(first), (root, *rest.shape[1:])), rest])

        live = after(np.where(decides[:, None], True, alone), tree.live).astype(bool)
        if not subgame.stakes.icm and subgame.options[0][0] == "fold":
            live[root + 1] = alone
        return FlatTree(
            start=table,
            parent=np.append(np.maximum((above - 1) // 2 * 2, -1), tree.parent[1:] + root),
            first_child=after(above[1:], tree.first_child + root),
            child_count=after(2 * decides, tree.child_count),
            actor=after(np.where(decides, np.repeat(self._narrowed, 2), -1), tree.actor).astype(int),
            street=after(PREFLOP, tree.street),
            kind=after(-1, tree.kind),
            amount=after(0, tree.amount),
            branch=after(None, tree.branch),
            put_in=after(tree.put_in[0], tree.put_in),
            live=live,
        )

    def _fixed_play(self) -> tuple[Bools, Floats]:
        locked, hands = np.zeros(len(self.tree), bool), np.zeros((len(self.tree), HANDS), np.float32)
        locked[1 : self.root + 1] = True
        for at, seat in enumerate(self._narrowed):
            hands[2 * at + 2] = FREQUENCIES[np.frombuffer(self._subgame.ranges[seat], np.uint8)] / 2
            hands[2 * at + 1] = 1 - hands[2 * at + 2]
        return locked, hands


class _Round(NamedTuple):
    raises: int
    players: frozenset[int]  # who have a place in the pot


class _Rule:
    def __init__(self, subgame: Subgame) -> None:
        self._subgame = subgame

    def __call__(self, table: Table, state: _Round | None) -> list[Branch]:
        if state is None or table.street != PREFLOP:
            return []
        subgame, seat = self._subgame, table.seat
        options = subgame.options if table == subgame.table else self._options(table, state)
        stays = _Round(state.raises, state.players | {seat})
        after = {"fold": state, "check": state, "call": stays if self._has_room(state, seat) else state}
        raised = _Round(state.raises + 1, stays.players)
        branches = [Branch(option, after.get(option[0], raised)) for option in options]
        # In chips, nothing that follows a fold bears on what it is worth.
        if table == subgame.table and not subgame.stakes.icm and options[0][0] == KINDS[0]:
            branches[0] = Branch(options[0])
        return branches

    def _options(self, table: Table, state: _Round) -> tuple[Option, ...]:
        if self._has_room(state, table.seat):
            return self._plain(table, state)
        if not table.to_call:
            return (("check", None),)
        cheap = not exceeds(table.to_call, _GOOD_PRICE * table.in_play)
        if cheap and (
            table.has_acted(table.seat) or not state.raises or table.to_call == table.stacks[table.seat]
        ):
            return ("fold", None), ("call", None)
        return (("fold", None),)

    def _plain(self, table: Table, state: _Round) -> tuple[Option, ...]:
        """The usual options, less those of rare lines that would double the tree."""
        sizing, seat = self._subgame.sizing, table.seat
        options = usual_options(table, sizing._replace(raises=state.raises))
        passive, raises = [each for each in options if not each[1]], [each for each in options if each[1]]
        if state.raises > 1 and raises and not table.has_acted(seat) and state.raises > sizing.raises:
            return passive[0], raises[0]
        if state.raises > max(sizing.raises, 1) + 1 and raises:
            return *passive, (raises[0][0], shove_to(table))
        crowded = state.raises > 1 and sum(table.live[each] for each in state.players | {seat}) > 2
        return *passive, *(raises[-1:] if crowded else raises)

    def _has_room(self, state: _Round, seat: int) -> bool:
        return seat in state.players or len(state.players) < _PLAYERS


@lru_cache(maxsize=4096)
def usual_options(table: Table, sizing: Sizing) -> tuple[Option, ...]:
    raises = ((table.legal[-1], to) for to in sizing.totals(table, LEEWAY))
    return *((do, None) for do in passive_kinds(table)), *raises
