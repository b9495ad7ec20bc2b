"""Solves a game before the flop: `solve_preflop(PreflopGame(...))`."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.flop_values import Flops
from engine.base.jobs import Job
from engine.equity.orderings import pot_shares
from engine.solver.preflop.betting import betting_tree, find
from engine.solver.preflop.endings import Worth, carry_means_up, price_endings, settle, showdowns_of
from engine.solver.preflop.flops import flop_endings
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.reads import fixed_play
from engine.solver.preflop.showdowns import Scratch, rows, tables
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.walk import LEARN, MEASURE, SURVEY, Nodes, Stack, State, walk
from engine.solver.preflop.warm_start import Strategy, carried_over
from engine.solver.shoves.finishes import HANDS, finishes

ACCURACY = 0.002  # big blinds a hand, or their worth in prize money
MOST_ITERATIONS = 2048
_REFRESH, _CHECK = 8, 32  # iterations between pricing the flops, and between measuring
_HEEDED = 1e-3  # A line is visited half as often for each `_RARER` times that it is rarer than this,
_RARER, _LONGEST_WAIT = 8, 64  # and all are visited in every so many iterations.
_WARM_VISITS, _WARM_REGRET = 12, 0.1  # how firmly a warm start is believed; the second in pots
_IN_FOCUS = 2  # At a line asked for, the actor's range may miss so many times the accuracy for each pot.


def solve_preflop(
    game: PreflopGame,
    accuracy: float = ACCURACY,
    *,
    start: Strategy | None = None,
    focus: Sequence[str] = (),
    job: Job | None = None,
    on_answer: Callable[[Solution], None] | None = None,
) -> Solution:
    """The same arguments always give the same solution.

    `start` is the `strategy` of a similar game's solution. The lines in `focus`, like the game's own, are
    solved as finely as if they were always played. `on_answer` is given rough solutions on the way.
    """
    job = job or Job()
    solver = Solver(game, start, focus, job)
    while True:
        done = solver.iteration
        checks = done % _CHECK == 0 and (done > 0 or start is not None)
        if checks or (done == _REFRESH * 2 and on_answer):
            if checks:
                solver.measure(least=1e-6 if done else 0)
            if checks and (solver.is_within(accuracy * (0.85 if done else 1)) or done >= MOST_ITERATIONS):
                if done:
                    solver.measure(least=0)
                if solver.is_within(accuracy) or done >= MOST_ITERATIONS:
                    return solver.solution(settled=solver.is_within(accuracy))
            if on_answer and done & (done - 1) == 0:
                on_answer(solver.solution(settled=False, measured=checks))
            if checks:
                job.progress(min(accuracy / max(solver.state.gain.max(), accuracy), 0.99) ** 0.6)
        solver.iterate()


class Solver:
    def __init__(self, game: PreflopGame, start: Strategy | None, focus: Sequence[str], job: Job) -> None:
        self.game, self.job, self.iteration = game, job, 0
        self.tree = tree = betting_tree(game)
        job.check()
        self.worth, groups = Worth(game), showdowns_of(game, tree)
        self.endings = price_endings(tree, groups, self.worth, in_prizes=game.in_prizes)
        job.check()
        self.flops = flop_endings(game, groups, self.endings, self.worth)
        self._leaves = np.flatnonzero(tree.child_count == 0)
        locked, fixed = fixed_play(game, tree, job)

        self._focus = [find(game, tree, line) for line in (*game.lines, *focus)]
        in_focus = np.zeros(len(tree), bool)
        for node in self._focus:
            while node > 0:
                in_focus[node], node = True, tree.parent[node]
        contested = tree.live & (tree.live.sum(axis=1, keepdims=True) > 1)
        dead = sum(pot.amount for pot in tree.start.middle)
        self.nodes = Nodes(
            first_child=tree.first_child.astype(np.int32),
            child_count=tree.child_count.astype(np.int32),
            actor=tree.actor.astype(np.int32),
            pot=(tree.put_in.sum(axis=1) + dead) / game.big_blind,
            value_row=np.where(contested, contested.cumsum().reshape(contested.shape) - 1, -1),
            locked=locked,
            in_focus=in_focus,
            in_prizes=game.in_prizes,
        )
        count, flop_rows = len(tree), int(self.endings.residual_row.max()) + 1
        self.state = State(
            *(rows(count) for _ in range(5)),
            value=rows(int(contested.sum())),
            residual=rows(flop_rows),
            flop_range=rows(flop_rows),
            visits=np.zeros(count, int),
            seen=np.zeros(count, int),
            peak=np.zeros(count),
            surveyed=np.zeros(count, bool),
            chance=np.zeros(count),
            missed=np.zeros(count),
            gain=np.zeros(len(game.stacks)),
        )
        depth, node = 3, count - 1
        while node > 0:
            depth, node = depth + 1, tree.parent[node]
        self._stack, self._scratch = Stack.new(depth, max(int(tree.child_count.max()), 1)), Scratch.new()
        self._begin(start, fixed)

    def _begin(self, start: Strategy | None, fixed: Floats) -> None:
        state, tree, locked = self.state, self.tree, self.nodes.locked
        state.current[:] = 1
        if start is not None:
            known, hands = carried_over(start, self.game, tree)
            state.current[known, :HANDS] = hands + 1e-9
            state.regret[known, :HANDS] = hands * (_WARM_REGRET * self.nodes.pot[tree.parent[known], None])
            state.visits[tree.parent[known]] = _WARM_VISITS
        # Even an empty range has its best hands in it, so that there is a reply.
        strength = pot_shares(2, 0) @ finishes().two_way.sum(axis=2)
        state.current[locked, :HANDS] = fixed[locked] + 1e-8 * (strength / strength.max()) ** 20
        for node in np.unique(tree.parent[locked]).tolist():
            children = np.array(tree.children(node))
            if len(free := children[~locked[children]]):
                left = np.maximum(1 - state.current[children[locked[children]]].sum(axis=0), 1e-12)
                state.current[free] *= left / state.current[free].sum(axis=0)
        state.average[:] = state.current
        state.average[state.visits[tree.parent] == 0] *= 1e-3

    def _walk(self, viewer: int, mode: int, least: float) -> None:
        self.job.check()
        shared = self.nodes, self.endings, self.state, tables(), self._stack, self._scratch
        walk(*shared, viewer, mode, float(least), self.iteration)

    def iterate(self) -> None:
        done = self.iteration
        if done % _REFRESH == 0 or done in (2, 4):
            self._refresh(_least(done) * _RARER**2)
        self.iteration += 1
        for viewer in np.argsort(self.game.order).tolist():
            self._walk(viewer, LEARN, _least(done))

    def _refresh(self, least: float) -> None:
        """Prices the flops again from the average ranges, and with them what each ending is worth."""
        state = self.state
        state.surveyed[:] = False
        self._walk(-1, SURVEY, least)
        for flops in self.flops:
            flops.refresh(state.flop_range, np.flatnonzero(state.surveyed[flops.nodes]), state.residual)
        self._settle()

    def _settle(self) -> None:
        surveyed = self.state.surveyed
        settle(self.endings, np.flatnonzero(surveyed))
        for flops in self.flops if self.game.in_prizes else ():
            flops.pay_onlookers(self.endings, np.flatnonzero(surveyed[flops.nodes]))
        carry_means_up(self.tree.parent, self.endings.players, self.state.chance, self.endings.mean)

    def measure(self, least: float) -> None:
        """The average strategy's EVs, and each seat's best response to it."""
        self._refresh(least)
        # Under ICM the stakes rest on the shares that a first pass notes.
        for _ in range(2 if self.game.in_prizes and not least else 1):
            for viewer in range(len(self.game.stacks)):
                self._walk(viewer, MEASURE, least)
            self._settle()

    def is_within(self, accuracy: float) -> bool:
        missed = self.state.missed[self._focus] / self.nodes.pot[self._focus]
        return bool(self.state.gain.max() <= accuracy and (missed <= _IN_FOCUS * accuracy).all())

    def solution(self, *, settled: bool, measured: bool = True) -> Solution:
        state, tree, worth = self.state, self.tree, self.worth
        hands = state.average[:, :HANDS].copy()
        if (decisions := np.flatnonzero(tree.child_count)).size:
            wholes = np.add.reduceat(hands, tree.first_child[decisions])
            hands[1:] /= wholes.repeat(tree.child_count[decisions], axis=0)
        return Solution(
            game=self.game,
            tree=tree,
            hands=hands,
            evs=state.ev[:, :HANDS].copy(),
            chance=state.chance.copy(),
            locked=self.nodes.locked,
            unit=worth.unit,
            seat_evs=self.endings.mean[0] * worth.unit + worth.before,
            seat_gains=np.maximum(state.gain, 0) * worth.unit if measured else None,
            iterations=self.iteration,
            settled=settled,
        )


def _least(iteration: int) -> float:
    wait = iteration & -iteration
    return 0 if iteration % _LONGEST_WAIT == 0 else _HEEDED / _RARER ** (wait.bit_length() - 1)


def flops_of(solution: Solution) -> list[tuple[Ints, Floats, Flops]]:
    """Every flop of a solved game, in batches: the nodes, the chance of each, and what prices them."""
    solver = Solver(solution.game, solution.strategy, (), Job())
    solver._walk(-1, SURVEY, 0)
    return [
        (
            flops.nodes,
            solution.reach[flops.nodes],
            flops.inputs(solver.state.flop_range, np.arange(len(flops.nodes))),
        )
        for flops in solver.flops
    ]
