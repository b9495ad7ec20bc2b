"""Solves a game before the flop: `solve_preflop(PreflopGame(...))`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.jobs import Job, spread
from engine.equity.orderings import pot_shares
from engine.solver.preflop.betting import betting_tree, find
from engine.solver.preflop.endings import Worth, carry_means_up, price_endings, settle, showdowns_of
from engine.solver.preflop.finishes import HANDS, finishes
from engine.solver.preflop.flop_model import Flops
from engine.solver.preflop.flops import flop_endings
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.nodes import LARGE, TRUNK, Nodes, lay_out
from engine.solver.preflop.reads import fixed_play
from engine.solver.preflop.showdowns import Scratch, rows, tables
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.walk import LEARN, MEASURE, SURVEY, TREMBLE, Stack, State, walk
from engine.solver.preflop.warm_start import Strategy, carried_over

_MOST_ITERATIONS, _MOST_SHORT_HANDED = 2048, 8192
_REFRESH, _CHECK = 8, 32  # iterations between pricing the flops, and between measuring
_FIRST_ANSWER = 4
_HEEDED = 0.01  # A line is visited half as often for each `_RARER` times that its heed is less than this,
_RARER, _LONGEST_WAIT = 4, 128  # and all are visited once in so many iterations.
_MEASURED = 2e-4  # the least heed that counts in a measure on the way
_FULL_WAITS = 8000  # nodes: a smaller tree can afford to heed more
_FRESH_STARTS = 16, 48  # The first iterations reach silly lines often, which must not outweigh later ones.
_WARM_VISITS, _WARM_REGRET = 12, 0.1  # how firmly a warm start is believed; the second in pots
_AFTER_A_TREMBLE = 0.004  # pots. The range there keeps shifting, so a finer miss takes very long.
_IN_FOCUS = 2  # At a line asked for, the actor's range may miss so many times the accuracy for each pot.


def usual_accuracy(game: PreflopGame) -> float:
    """In big blinds a hand, or their worth in prize money. Short tables are quick enough to solve finer."""
    return {2: 0.0004, 3: 0.0004, 4: 0.001}.get(len(game.stacks), 0.002)


def solve_preflop(
    game: PreflopGame,
    accuracy: float | None = None,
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
    job, accuracy, progress = job or Job(), accuracy or usual_accuracy(game), 0.0
    solver = Solver(game, start, focus, job)
    most = _MOST_SHORT_HANDED if len(game.stacks) <= 3 else _MOST_ITERATIONS
    if start is not None:
        solver.measure(least=0)
    while not solver.has_settled(accuracy) and solver.iteration < most:
        done = solver.iteration
        if on_answer and done.bit_count() <= 1 and (done >= _FIRST_ANSWER or start is not None):
            on_answer(solver.solution(settled=False))
        for _ in range(min(max(done, 1), _CHECK)):
            solver.iterate()
        solver.measure(least=_MEASURED)
        if solver.is_within(0.9 * accuracy) or solver.iteration >= most:
            solver.measure(least=0)
        progress = max(
            progress, (accuracy / max((solver.state.gain / solver.worth.stakes).max(), accuracy)) ** 0.6
        )
        job.progress(min(progress, 0.99))
    return solver.solution(settled=solver.has_settled(accuracy))


class Solver:
    def __init__(self, game: PreflopGame, start: Strategy | None, focus: Sequence[str], job: Job) -> None:
        self.game, self.job, self.iteration = game, job, 0
        self._measured_whole = False
        self._refreshed: dict[int, float] = {}  # the iteration that last priced flops, and its least heed
        self.tree = tree = betting_tree(game)
        job.check()
        self.worth, groups = Worth(game), showdowns_of(game, tree)
        self.endings = price_endings(tree, groups, self.worth, in_prizes=game.in_prizes)
        job.check()
        self.flops = flop_endings(game, groups, self.endings, self.worth)
        locked, fixed = fixed_play(game, tree, job)

        self._focus = [find(game, tree, line) for line in (*game.lines, *focus)]
        self.nodes = nodes = lay_out(game, tree, locked, self._focus)
        count, flop_rows = len(tree), int(self.endings.residual_row.max()) + 1
        actions = int(nodes.row.max()) + 1
        self.state = State(
            regret=rows(actions),
            current=rows(actions),
            average=rows(actions),
            tremble=rows(actions),
            ev=rows(actions),
            value=rows(int(nodes.value_row.max()) + 1),
            residual=rows(flop_rows),
            flop_range=rows(flop_rows),
            visits=np.zeros(count, int),
            seen=np.zeros(count, int),
            recent=np.zeros(count),
            peak=np.zeros(count),
            surveyed=np.zeros(count, bool),
            chance=np.ones(count),
            missed=np.zeros(count),
            gain=np.zeros(len(game.stacks)),
        )
        depth, node = 3, count - 1
        while node > 0:
            depth, node = depth + 1, tree.parent[node]
        widest = max(int(tree.child_count.max()), 1)
        self._rooms = [(Stack.new(depth, widest), Scratch.new()) for _ in game.stacks]  # one for each seat
        self._threads = 1 if count < LARGE else None
        self._turns = turns = np.argsort(game.order)
        # Whoever enters first learns last in their part, so as to learn in the trunk from the newest replies.
        self._parts = {
            seat: np.roll(turns, -1 - at) for at, seat in enumerate(turns.tolist()) if seat in nodes.part
        }
        self._begin(start, fixed)

    def _begin(self, start: Strategy | None, fixed: Floats) -> None:
        state, tree, row, locked = self.state, self.tree, self.nodes.row, self.nodes.locked
        state.current[:] = 1
        if start is not None:
            known, hands = carried_over(start, self.game, tree, row > 0)
            state.current[row[known], :HANDS] = hands + 1e-9
            hands *= _WARM_REGRET * self.nodes.pot[tree.parent[known], None]
            state.regret[row[known], :HANDS] = hands
            state.visits[tree.parent[known]] = _WARM_VISITS
        # Even an empty range has its best hands in it, so that there is a reply.
        strength = pot_shares(2, 0) @ finishes().two_way.sum(axis=2)
        state.current[row[locked], :HANDS] = fixed[locked] + 1e-8 * (strength / strength.max()) ** 20
        for node in np.unique(tree.parent[locked]).tolist():
            children = np.array(tree.children(node))
            if len(free := row[children[~locked[children]]]):
                left = np.maximum(1 - state.current[row[children[locked[children]]]].sum(axis=0), 1e-12)
                state.current[free] *= left / state.current[free].sum(axis=0)
        trust = np.ones(len(state.current), np.float32)
        trust[row[state.visits[tree.parent] == 0]] = 1e-3
        np.multiply(state.current, trust[:, None], out=state.average)

    def _walk(self, mode: int, least: float, walks: Mapping[int, Ints]) -> None:
        """`walks` has the viewers of each part, or when measuring each viewer alone."""

        def run(part: int) -> None:
            shared = self.nodes, self.endings, self.state, tables(), *self._rooms[part]
            walk(*shared, walks[part], part, mode, float(least), self.iteration)

        spread(run, walks, self.job, self._threads)

    def iterate(self) -> None:
        done = self.iteration
        least = _least(done or _REFRESH) * min(len(self.tree) / _FULL_WAITS, 1)
        if done % _REFRESH == 0 or done in (2, 4):
            self._refresh(least * _RARER)
        if done in _FRESH_STARTS:
            self.state.peak[:] = 0
        self.iteration += 1
        if self._parts:
            self._walk(LEARN, least, self._parts)
        self._walk(LEARN, least, {TRUNK: self._turns})

    def survey(self, least: float) -> None:
        """Finds each action's chance and each flop's ranges under the average strategy."""
        self.state.surveyed[:] = False
        self._walk(SURVEY, least, {TRUNK: np.array([-1])})

    def _refresh(self, least: float) -> None:
        """Prices the flops again from the average ranges, and with them what each ending is worth."""
        state = self.state
        if self._refreshed.get(self.iteration, np.inf) <= least:
            return
        self._refreshed = {self.iteration: least}
        self.survey(least)
        batches = [(flops, batch) for flops in self.flops for batch in flops.batches(state.surveyed)]
        spread(
            lambda pair: pair[0].refresh(state.flop_range, pair[1], state.residual),
            batches,
            self.job,
            self._threads,
        )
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
            self._walk(MEASURE, least, {seat: np.array([seat]) for seat in range(len(self._turns))})
            self._settle()
        self._measured_whole = not least

    def has_settled(self, accuracy: float) -> bool:
        return self._measured_whole and self.is_within(accuracy)

    def is_within(self, accuracy: float) -> bool:
        allowed, nodes, focus = accuracy * self.worth.stakes, self.nodes, self._focus
        missed = self.state.missed[focus] / nodes.pot[focus]
        least = [_AFTER_A_TREMBLE if self._follows_a_tremble(node) else 0 for node in focus]
        in_focus = np.maximum(_IN_FOCUS * accuracy, least) * self.worth.stakes[nodes.actor[focus]]
        return bool((self.state.gain <= allowed).all() and (missed <= in_focus).all())

    def _follows_a_tremble(self, node: int) -> bool:
        while node > 0 and self.state.chance[node] > 4 * TREMBLE:
            node = self.tree.parent[node]
        return bool(node > 0)

    def solution(self, *, settled: bool) -> Solution:
        state, tree, worth = self.state, self.tree, self.worth
        hands = np.ones((len(tree), HANDS), np.float32)
        _share_out(self.nodes, state.average, hands)
        return Solution(
            game=self.game,
            tree=tree,
            hands=hands,
            evs=state.ev[self.nodes.row, :HANDS],
            chance=state.chance.copy(),
            missed=state.missed / self.nodes.pot,
            locked=self.nodes.locked,
            unit=worth.unit,
            seat_evs=self.endings.mean[0] * worth.unit + worth.before,
            seat_gains=np.maximum(state.gain, 0) * worth.unit,
            iterations=self.iteration,
            settled=settled,
        )


@kernel
def _share_out(nodes: Nodes, weights: Floats, hands: Floats) -> None:
    """From weights by row, to how often each hand takes the action that leads to each node."""
    whole = np.empty(HANDS, np.float32)
    for node in range(len(hands)):
        first, count = nodes.first_child[node], nodes.child_count[node]
        whole[:] = 0
        for child in range(first, first + count):
            for hand in range(HANDS):
                whole[hand] += weights[nodes.row[child], hand]
        for child in range(first, first + count):
            for hand in range(HANDS):
                hands[child, hand] = weights[nodes.row[child], hand] / whole[hand]


def _least(iteration: int) -> float:
    wait = iteration & -iteration
    return 0 if iteration % _LONGEST_WAIT == 0 else _HEEDED / _RARER ** (wait.bit_length() - 1)


class FlopBatch(NamedTuple):
    """Flops with the same number of players who can bet."""

    nodes: Ints  # for `Solution.at_node`
    reach: Floats  # the chance that a hand comes to each
    flops: Flops


def flops_of(solution: Solution) -> list[FlopBatch]:
    """Every flop of a solved game, as `flop_values` is asked about it."""
    solver = Solver(solution.game, solution.strategy, (), Job())
    solver.survey(least=0)
    ranges = solver.state.flop_range
    return [
        FlopBatch(each.nodes, solution.reach[each.nodes], each.inputs(ranges, np.arange(len(each.nodes))))
        for each in solver.flops
    ]


class ReadWorth(NamedTuple):
    """A seat's EV, in chips or prize money."""

    without: float  # with no reads
    unadjusted: float  # with the reads, while every free decision is still played as if there were none
    adjusted: float


def worth_of_reads(with_reads: Solution, without: Solution, job: Job | None = None) -> dict[str, ReadWorth]:
    """By seat. `without` is the solution of the game's `without_reads()`."""
    solver = Solver(with_reads.game, without.strategy, (), job or Job())
    solver.measure(least=0)
    unadjusted = solver.solution(settled=False).ev
    return {seat: ReadWorth(without.ev[seat], unadjusted[seat], ev) for seat, ev in with_reads.ev.items()}
