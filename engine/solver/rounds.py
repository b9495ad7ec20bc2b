"""Best play heads-up from any point of a betting round, with the rest of the hand filled in.

The game that is solved is a canonical twin of the real one, so that neither the names of the suits nor the
unit of the amounts can change a figure. Arrays that come in and go out are over the real 1,326 combos.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.edits.options import effective_to, later_moves, reply_moves
from engine.equity.store import Store
from engine.scenario.game import Game, Node, checked_down, settlement_of
from engine.scenario.lines import join
from engine.scenario.model import Decision, Player, Scenario
from engine.scenario.spot import Move, Spot, opened
from engine.solver.exact.solve import solve
from engine.solver.quick.leaning import Leaning
from engine.solver.quick.solve import solve_leaning, solve_quickly
from engine.solver.quick.solver import PooledLeaf
from engine.solver.quick.stand_ins import stand_ins
from engine.solver.starting import started_solver
from engine.table.betting import FLOP, RIVER, TURN, Do, Pot, Table, exceeds
from engine.table.settlement import Icm, Rake
from engine.tree.canonical import Renaming, canonical_renaming
from engine.tree.dealer import Measure
from engine.tree.exact import ExactDealer
from engine.tree.fixed import fixed_strategies
from engine.tree.leaves import Leaves, payout_of
from engine.tree.profile import StrategyProfile, check_deals
from engine.tree.reach import StartingRanges, replaced
from engine.tree.results import QUICK_HAND_ERROR
from engine.tree.runouts import every_runout
from engine.tree.walk import BestResponse, Walk

Effort = Literal["usual", "fine", "exact"]  # Fine is exact from the turn on.
Steps = tuple[int, ...]  # the number of each action taken

_POT = 128  # of the twin
_GRAIN = 2.0**-18  # of its amounts, so that their sums are exact
_LEAST_WEIGHT = 1e-4
_STAND_INS = 128  # hands of each range in the usual solve of a flop or turn
_KEPT = 0.98  # of a range: a finer solve of a flop has stand-ins only for the rest
_ACCURACY = {FLOP: 1.0, TURN: 0.4, RIVER: 0.1}  # of an exact solve, in percent of the pot
_BEST = Decision()
_SOLVES = Store(192 * 2**20)


class Line(NamedTuple):
    """An action, and those that may follow it. Where none is listed, the usual ones do."""

    do: Do
    to: float
    then: tuple["Line", ...] = ()
    checks_down: bool = False  # Nothing more is bet after it.


_UNLISTED = Line("check", 0)


class Round(NamedTuple):
    """Where a solve starts."""

    table: Table
    raises: int  # bets and raises so far in the round
    board: Cards
    dead: Cards = ()
    rake: Rake | None = None
    icm: Icm | None = None
    bounties: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class _Twin:
    play: StrategyProfile
    places: Mapping[int, Ints]
    nbytes: int


class SolvedRound:
    """`ranges` are the two players', by seat. The same arguments always give the same solve."""

    def __init__(
        self,
        real: Round,
        lines: Sequence[Line],
        ranges: Mapping[int, Floats],
        job: Job,
        effort: Effort = "usual",
        closer: int = 1,  # An exact solve goes so many times closer than is usual.
        leanings: Mapping[Steps, Leaning] | None = None,  # They bear on the later streets of a usual solve.
    ) -> None:
        self._unit, self._in_prizes = real.table.in_play / _POT, bool(real.icm and real.icm.payouts)
        self._renaming = canonical_renaming(
            (), real.board, real.dead, ranges=[ranges[s] for s in sorted(ranges)]
        )
        twin = _twin_of(real, self._renaming, self._unit)
        weights = {seat: _rounded(self._renaming.weights(ranges[seat])) for seat in sorted(ranges)}
        listed = _twin_lines(lines, real.table, twin.table, self._unit)
        if real.table.street == RIVER or (effort == "fine" and real.table.street == TURN):
            effort = "exact"
        leaning = {
            steps: Leaning(np.array([*map(self._renaming.weights, chances)], np.float16), round(trust, 3))
            for steps, (chances, trust) in sorted((leanings or {}).items())
            if effort == "usual" and len(chances) > 1
        }
        leans = tuple((steps, chances.tobytes(), trust) for steps, (chances, trust) in leaning.items())
        key = twin, listed, effort, closer, leans, *(held.tobytes() for held in weights.values())
        solved = _SOLVES.get(key, partial(_solve, twin, listed, weights, leaning, effort, closer, job))
        self._play = solved.play
        # By seat, [combo]: its place among the hands that were solved. Those outside the range have any.
        self._places = {seat: places[self._renaming.combos] for seat, places in solved.places.items()}

    @property
    def quick(self) -> bool:
        return bool(self._play.solution and not self._play.measured)

    @property
    def error(self) -> float:
        """In one hand's EV, in pots."""
        measured = self._play.measured
        return QUICK_HAND_ERROR if self.quick else 2 * max(measured.of_pot, 0) / 100 if measured else 0.0

    def strategy(self, steps: Steps) -> Floats:
        """[action, combo]. Where a player leans, it is how they play the rest of the time."""
        node = self._node(steps)
        return np.asarray(self._play.strategies[node.line][:, 0, self._places[node.table.seat]], float)

    def added(self, steps: Steps, seat: int, theirs: Floats, measure: Measure) -> Floats:
        """[combo]: what playing on from a line as solved adds to checking down, against `theirs`."""
        play, node = self._play, self._node(steps)
        dealer, rival = play.dealer, sum(self._places) - seat
        held = np.bincount(self._places[rival], theirs, len(dealer.ranges.combos[rival]))
        reach = replaced(dealer.ranges.weights, rival, held[None] / (held.max() or 1))
        mass = dealer.masses(0, seat, reach)
        if not node.children and isinstance(leaf := play.leaves[node], PooledLeaf):
            gains = leaf.added(seat, reach, measure)
        else:
            walk = Walk(play.leaves, play.strategies, seat, measure, Job())
            payout = payout_of(checked_down(play.game, node), seat, None)
            checked = dealer.showdown(replace(node, depth=0), seat, reach, payout, measure, mass)
            gains = walk.values(node, reach, mass) - checked
        in_chips = measure.kind == "chips" or (measure.kind == "value" and not self._in_prizes)
        added = ratio(gains, mass * (mass > 1e-9 * mass.max()), 0)[0, self._places[seat]]
        return np.asarray(added * (self._unit if in_chips else 1))

    def _node(self, steps: Steps) -> Node:
        node = self._play.game.root
        for step in steps:
            node = node.children[step]
        return node


def _rounded(weights: Floats) -> Floats:
    """To three digits, so that noise in the last ones changes nothing."""
    scaled = np.where(weights > 0, np.maximum(weights / weights.max(), _LEAST_WEIGHT), 0)
    return scaled.astype(np.float16)


def _scaled(chips: float, unit: float) -> float:
    return round(chips / unit / _GRAIN) * _GRAIN


def _twin_of(real: Round, renaming: Renaming, unit: float) -> Round:
    table, scaled, rake, icm = real.table, partial(_scaled, unit=unit), real.rake, real.icm
    in_prizes = bool(icm and icm.payouts)
    bets = tuple(scaled(bet) * live for bet, live in zip(table.bets, table.live, strict=True))
    # In chips, the stacks of those who have folded bear on nothing.
    stacks = tuple(
        scaled(stack + bet) - kept if live else scaled(stack) * in_prizes
        for stack, bet, kept, live in zip(table.stacks, table.bets, bets, table.live, strict=True)
    )
    twin = table._replace(
        stacks=stacks,
        bets=bets,
        paid=(0,) * len(bets),
        answered=tuple(scaled(old) if old > 0 else old for old in table.answered),
        level=scaled(table.level),
        increment=max(scaled(table.increment) - 2 * _GRAIN, 0),  # So that a full raise stays one.
        big_blind=scaled(table.big_blind),
        middle=(Pot(_POT - sum(bets), frozenset(table.contenders)),),
    )
    if rake and rake.cap is not None:
        rake = rake.but(cap=scaled(rake.cap))
    if icm and in_prizes:
        icm = icm.but(
            other_stacks=sorted(map(scaled, icm.other_stacks)), other_average=scaled(icm.other_average)
        )
    board, dead = renaming.group(real.board), renaming.group(real.dead)
    return Round(twin, real.raises, board, dead, rake, icm if in_prizes else None, real.bounties * in_prizes)


def _twin_lines(lines: Sequence[Line], real: Table, twin: Table, unit: float) -> tuple[Line, ...]:
    found = []
    for do, to, then, checks_down in lines:
        size = 0.0
        if do in ("bet", "raise"):
            size = _scaled(to, unit) if exceeds(effective_to(real), to) else effective_to(twin)
            size = min(max(size, twin.min_to), twin.all_in_to)
        after = real.act(do, to, as_played=True), twin.act(do, size, as_played=True)
        found.append(Line(do, size, _twin_lines(then, *after, unit), checks_down))
    return tuple(found)


def _solve(
    twin: Round,
    lines: tuple[Line, ...],
    ranges: Mapping[int, Floats],
    leanings: Mapping[Steps, Leaning],
    effort: Effort,
    closer: int,
    job: Job,
) -> _Twin:
    game, held = _game_of(twin, lines), [weights.astype(float) for weights in ranges.values()]
    standing: list[Ints] = [np.arange(COMBOS)] * 2
    if effort == "usual" and game.depth:
        standing = stand_ins(twin.board, twin.dead, held, _STAND_INS)
    elif game.depth > 1:
        standing = stand_ins(twin.board, twin.dead, held, _STAND_INS // 2, _KEPT)
    merged: dict[int, Floats] = {
        seat: np.bincount(each, weights, COMBOS).astype(float)
        for seat, each, weights in zip(ranges, standing, held, strict=True)
    }
    solved = StartingRanges.of([merged.get(seat) for seat in range(len(twin.table.stacks))])
    places = {
        seat: solved.combos[seat][:-1].searchsorted(each) for seat, each in zip(ranges, standing, strict=True)
    }
    if effort == "exact" or not game.depth:
        play = _solve_exactly(game, solved, _ACCURACY[twin.table.street] / closer, job)
    elif leanings:
        by_line = {}
        for steps, (chances, trust) in leanings.items():
            seat = game.nodes[line := "/".join(map(str, steps))].table.seat
            sums = np.array(
                [np.bincount(places[seat], each * held[[*ranges].index(seat)]) for each in chances]
            )
            by_line[line] = Leaning(ratio(sums.astype(float), sums.sum(axis=0), 1 / len(sums)), trust)
        play = solve_leaning(game, solved, by_line, job)
    else:
        play = solve_quickly(game, solved, job, "rough" if effort == "usual" else "standard")
    return _Twin(play, places, 2**21 + (16 * play.solution.solver.cells if play.solution else 0))


def _solve_exactly(game: Game, ranges: StartingRanges, accuracy: float, job: Job) -> StrategyProfile:
    spot = game.spot
    dealer = ExactDealer(game, ranges, every_runout(spot.board, spot.dead, game.depth), job)
    check_deals(dealer)
    leaves, strategies = Leaves(dealer), fixed_strategies(dealer, job)
    if len(game.choosers) < 2:
        for seat in game.choosers:
            BestResponse(leaves, strategies, seat, job).values(game.root, ranges.weights)
        return StrategyProfile(leaves, strategies)
    solver = started_solver(leaves, strategies, job, accuracy=accuracy)
    return StrategyProfile(leaves, *solve(solver, accuracy, job))


def _game_of(twin: Round, lines: tuple[Line, ...]) -> Game:
    root = twin.table
    players = (
        Player(name=f"seat {seat}", stack=stack, range="", bounty=twin.bounties[seat] if twin.bounties else 0)
        for seat, stack in enumerate(root.stacks)
    )
    scenario = Scenario(pot=_POT, players=(*players,), rake=twin.rake, icm=twin.icm)
    spot, nodes = Spot(twin.board, twin.dead, root.seat, None, root, (), root), dict[str, Node]()

    def grow(line: str, moves: tuple[Move, ...], table: Table, taken: Line, raises: int) -> Node:
        if table.finished or taken.checks_down:
            table = table.called_down()
            depth, settlement = table.street - root.street, settlement_of(scenario, spot, table)
            return Node(line, _BEST, moves, table, False, depth, (), settlement)
        here = opened(table)
        depth, raises = here.street - root.street, raises * (here is table)
        offered = [Move(here, do, here.act(do, to, as_played=True)) for do, to, *_ in taken.then]
        offered = offered or (later_moves(here, raises, depth) if depth else reply_moves(here, raises))
        children = (
            grow(
                join(line, str(at)),
                (*moves, move),
                move.after,
                taken.then[at] if taken.then else _UNLISTED,
                raises + move.aggressive,
            )
            for at, move in enumerate(offered)
        )
        return Node(line, _BEST, moves, here, here is not table, depth, (*children,), None)

    def note(node: Node) -> None:
        nodes[node.line] = node
        for child in node.children:
            note(child)

    note(grow("", (), root, _UNLISTED._replace(then=lines), twin.raises))
    return Game(scenario, spot, nodes)
