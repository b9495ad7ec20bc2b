"""Solves a game before the flop: `solve_preflop(PreflopGame(...))`."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.compiled import kernel
from engine.base.jobs import Job, spread
from engine.equity.orderings import pot_shares
from engine.solver.preflop.betting import NotInTree, betting_tree, find
from engine.solver.preflop.endings import Worth, carry_means_up, price_endings, settle, showdowns_of
from engine.solver.preflop.finishes import HANDS, finishes
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.flops import flop_endings
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.nodes import LARGE, TRUNK, Nodes, lay_out
from engine.solver.preflop.reads import fixed_play
from engine.solver.preflop.showdowns import WIDTH, Scratch, rows, tables
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.walk import LEARN, MEASURE, SURVEY, TREMBLE, Stack, State, walk
from engine.solver.preflop.warm_start import Strategy, carried_over
from engine.tree.flat import FlatTree

_ACCURACY = 0.002
_MOST_ITERATIONS, _MOST_SHORT_HANDED = 2048, 8192
_REFRESH, _CHECK = 8, 32  # iterations between pricing the flops, and between measuring
_LEARNS_PRICES, _PRICE_STEP, _LARGEST_STEP = 64, 80, 0.5  # an iteration; a step, over the iterations so far
_FAR = 1.8  # times the accuracy
_FIRST_ANSWER, _LAST_SKETCH = 4, 32  # iterations
_FULL_TABLE, _SKETCHED = 8, 3  # players at a table that is sketched first, and in a pot of its sketch
_HEEDED = 0.01  # A line is visited half as often for each `_RARER` times that its heed is less than this,
_RARER, _LONGEST_WAIT = 4, 128  # and all are visited once in so many iterations.
_FINER_FROM, _FINER = 32, 8  # From this iteration, so many times less heed will do: stale values then tell.
_MEASURED = 2e-5  # the least heed that counts in a measure on the way. Stale values overstate the gap.
_FULL_WAITS = 8000  # nodes: a smaller tree can afford to heed more
_FRESH_STARTS = 16, 48  # The first iterations reach silly lines often, which must not outweigh later ones.
# From no regrets, play swings wildly, and leaves regrets that slow all after. So a decision starts with this
# many pots of regret for its cheapest action, and so many times less for each next one.
_FIRST_REGRET, _DEARER, _FIRST_VISITS = 2, 5, 4
_WARM_VISITS, _WARM_REGRET = 24, 3  # how firmly a warm start is believed; the second in pots
_AFTER_A_TREMBLE = 0.004  # pots. The range there keeps shifting, so a finer miss takes very long.
_REMOTE = 1e-3  # the chance that the others play a line
_ALONE, _FINER_ALONE = 256, 4  # iterations for a remote line, which is cheap to solve so many times finer
_IN_FOCUS = 2  # At a line asked for, the actor's range may miss so many times the accuracy for each pot.


def usual_accuracy(game: PreflopGame, iteration: int = 0) -> float:
    """In big blinds a hand, or their worth in prize money. Short tables go finer, while that is quick."""
    finest = {2: 0.0004, 3: 0.0004, 4: 0.001}.get(len(game.stacks), _ACCURACY)
    return min(finest * max(iteration / _MOST_ITERATIONS, 1), _ACCURACY)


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
    job, asked, progress = job or Job(), accuracy, 0.0
    accuracy = asked or usual_accuracy(game)
    shown = math.inf  # the gap of the last answer
    if on_answer and start is None and not focus:
        for answer in _sketches(game, job):
            on_answer(answer)
            shown = answer.gap
    solver = Solver(game, start, focus, job)
    most = _MOST_SHORT_HANDED if len(game.stacks) <= 4 else _MOST_ITERATIONS
    if start is not None:
        solver.measure(least=0)
        solver.solve_remote_lines(accuracy)
    while not solver.has_settled(accuracy) and solver.iteration < most:
        done, gap = solver.iteration, solver.state.gain.max()
        is_due = done.bit_count() <= 1 and (done >= _FIRST_ANSWER or start is not None)
        # Play swings about for a while, even after a good start.
        if on_answer and is_due and gap < shown:
            on_answer(solver.solution(settled=False))
            shown = gap
        solver.advance(far=not solver.is_within(_FAR * accuracy))
        accuracy = asked or usual_accuracy(game, solver.iteration)
        if solver.is_within(0.97 * accuracy) or solver.iteration >= most:
            solver.measure(least=0)
            solver.solve_remote_lines(accuracy)
        worst = (solver.state.gain / solver.worth.stakes).max()
        progress = max(progress, (accuracy / max(worst, accuracy)) ** 0.6)
        job.progress(min(progress, 0.99))
    solver.stop_learning()
    return solver.solution(settled=solver.has_settled(accuracy))


def _sketches(game: PreflopGame, job: Job) -> Iterator[Solution]:
    """First answers for a full table, whose tree is slow to build, from one in which fewer enter a pot."""
    sizes = game.sizes
    entrants = sizes.max_entrants or len(game.stacks)
    if len(game.stacks) < _FULL_TABLE or entrants <= _SKETCHED or sizes.shove_or_fold:
        return
    try:
        solver = Solver(game.but(sizes=sizes.but(max_entrants=_SKETCHED)), None, (), job)
    except NotInTree:  # A lock is on a line with more.
        return
    while solver.iteration < _LAST_SKETCH:
        solver.advance()
        if solver.iteration >= _FIRST_ANSWER:
            yield replace(solver.solution(settled=False), game=game)


class Solver:
    def __init__(self, game: PreflopGame, start: Strategy | None, focus: Sequence[str], job: Job) -> None:
        self.game, self.job, self.iteration = game, job, 0
        self._measured_whole, self._has_trunk = False, True
        self._refreshed: dict[int, float] = {}  # the iteration that last priced flops, and its least heed
        self.tree = tree = self._tree()
        job.check()
        self.worth, groups = Worth(game), showdowns_of(game, tree)
        self.endings = price_endings(tree, groups, self.worth, in_prizes=game.in_prizes)
        job.check()
        self.flops = flop_endings(game, groups, self.endings, self.worth)
        locked, fixed = self._fixed_play()

        self._focus = [find(game, tree, line) for line in (*game.lines, *focus)]
        self.nodes = nodes = lay_out(game, tree, locked, self._focus)
        count, slots = len(tree), len(self.endings.seat)
        flop_rows = int(self.endings.residual_row.max()) + 1
        self.state = State(
            regret=rows(count),
            current=rows(count),
            average=rows(count),
            value=rows(int(nodes.value_row.max()) + 1),
            residual=rows(flop_rows),
            flop_range=rows(flop_rows),
            correction=np.zeros((slots, WIDTH), np.uint8),
            correction_step=np.zeros(slots, np.float32),
            corrected=np.zeros(slots, np.int32),
            visits=np.zeros(count, int),
            seen=np.zeros(count, int),
            recent=np.zeros(count),
            peak=np.zeros(count),
            surveyed=np.zeros(count, bool),
            chance=np.zeros(count),
            missed=np.zeros(count),
            gain=np.zeros(len(game.stacks)),
        )
        depth, node = 3, count - 1
        while node > 0:
            depth, node = depth + 1, tree.parent[node]
        widest = max(int(tree.child_count.max()), 1)
        self._prices = self.state.residual  # of flops, as learning takes them
        self._rooms = [(Stack.new(depth, widest), Scratch.new()) for _ in game.stacks]  # one for each seat
        self._threads = 1 if count < LARGE else None
        self._turns = turns = np.argsort(game.order)
        # Whoever enters first learns last in their part, so as to learn in the trunk from the newest replies.
        self._parts = {
            seat: np.roll(turns, -1 - at) for at, seat in enumerate(turns.tolist()) if seat in nodes.part
        }
        self._begin(start, fixed)

    def _tree(self) -> FlatTree:
        return betting_tree(self.game)

    def _fixed_play(self) -> tuple[Bools, Floats]:
        return fixed_play(self.game, self.tree, self.job)

    def _may_swing(self) -> bool:
        """Other games settle sooner with no first regrets."""
        return not self.game.sizes.shove_or_fold

    def _begin(self, start: Strategy | None, fixed: Floats) -> None:
        state, tree, locked = self.state, self.tree, self.nodes.locked
        state.current[:] = 1
        if self._may_swing():
            place = np.maximum(np.arange(len(tree)) - tree.first_child[tree.parent], 0)
            state.current[:], state.visits[:] = float(_DEARER) ** -place[:, None], _FIRST_VISITS
            np.multiply(state.current, _FIRST_REGRET * self.nodes.pot[tree.parent, None], out=state.regret)
        is_known = np.zeros(len(tree), bool)
        if start is not None:
            known, hands = carried_over(start, self.game, tree)
            state.current[known, :HANDS] = hands + 1e-9
            hands *= _WARM_REGRET * self.nodes.pot[tree.parent[known], None]
            state.regret[known, :HANDS] = hands
            state.visits[tree.parent[known]], is_known[tree.parent[known]] = _WARM_VISITS, True
        # Even an empty range has its best hands in it, so that there is a reply.
        strength = pot_shares(2, 0) @ finishes().two_way.sum(axis=2)
        state.current[locked, :HANDS] = fixed[locked] + 1e-8 * (strength / strength.max()) ** 20
        for node in np.unique(tree.parent[locked]).tolist():
            children = np.array(tree.children(node))
            if len(free := children[~locked[children]]):
                left = np.maximum(1 - state.current[children[locked[children]]].sum(axis=0), 1e-12)
                state.current[free] *= left / state.current[free].sum(axis=0)
        trust = np.where(is_known[tree.parent], np.float32(1), np.float32(1e-3))
        np.multiply(state.current, trust[:, None], out=state.average)

    def _walk(self, state: State, mode: int, least: float, walks: Mapping[int, Ints]) -> None:
        """`walks` has the viewers of each part, or when measuring each viewer alone."""

        def run(part: int) -> None:
            shared = self.nodes, self.endings, state, tables(), *self._rooms[part]
            walk(*shared, walks[part], part, mode, float(least), self.iteration)

        spread(run, walks, self.job, self._threads)

    def advance(self, *, far: bool = False) -> None:
        """Iterates up to the next measure, and takes it. If the end is `far`, fewer and rougher will do."""
        done = self.iteration
        apart = _CHECK * (2 if far and done % (2 * _CHECK) == 0 else 1)
        for _ in range(min(max(done, _FIRST_ANSWER - done), apart) if done else 1):
            self.iterate()
        self.measure(least=_MEASURED * (10 if far and done < _LONGEST_WAIT else 1))

    def iterate(self) -> None:
        done = self.iteration
        least = _least(done) * min(len(self.tree) / _FULL_WAITS, 1)
        if done % _REFRESH == 0 and done >= _LEARNS_PRICES and self.flops:
            self._learn_prices(least * _RARER)
        elif done % _REFRESH == 0 or done in (2, 4):
            self._prices = self.state.residual
            self._refresh(least * _RARER)
        if done >= _FINER_FROM:
            least /= _FINER
        if done in _FRESH_STARTS:
            self.state.peak[:] = 0
        self.iteration += 1
        state = self.state._replace(residual=self._prices)
        if self._parts:
            self._walk(state, LEARN, least, self._parts)
        if self._has_trunk:
            self._walk(state, LEARN, least, {TRUNK: self._turns})

    def survey(self, plays: Floats, least: float) -> None:
        """Finds each action's chance and each flop's ranges under a strategy."""
        self.state.surveyed[:] = False
        self._walk(self.state._replace(average=plays), SURVEY, least, {TRUNK: np.array([-1])})

    def _refresh(self, least: float) -> None:
        """Prices the flops from the average ranges."""
        if self._refreshed.get(self.iteration, math.inf) > least:
            self._refreshed = {self.iteration: least}
            self._price_flops(self.state.average, least, self.state.residual, step=1)

    def _learn_prices(self, least: float) -> None:
        """Moves them towards what the current ranges give. The average ones lag, so deep play swings."""
        if self._prices is self.state.residual:
            self._refresh(least)
            self._prices = self._prices.copy()
        self._refreshed, step = {}, min(_PRICE_STEP / self.iteration, _LARGEST_STEP)
        self._price_flops(self.state.current, least, self._prices, step)

    def _price_flops(self, plays: Floats, least: float, prices: Floats, step: float) -> None:
        """And with them finds what each ending is worth."""
        state = self.state
        self.survey(plays, least)
        batches = [(flops, batch) for flops in self.flops for batch in flops.batches(state.surveyed)]
        spread(
            lambda pair: pair[0].refresh(state.flop_range, pair[1], prices, step),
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
            self._walk(
                self.state, MEASURE, least, {seat: np.array([seat]) for seat in range(len(self._turns))}
            )
            self._settle()
        self._measured_whole = not least

    def stop_learning(self) -> None:
        """Frees more memory than a solution takes."""
        self.state = self.state._replace(regret=rows(0), current=rows(0))
        self._prices = self.state.residual

    def has_settled(self, accuracy: float) -> bool:
        return self._measured_whole and self.is_within(accuracy)

    def is_within(self, accuracy: float) -> bool:
        """Remote lines wait until the rest is."""
        return bool((self.state.gain <= accuracy * self.worth.stakes).all()) and all(
            self._is_sound(node, accuracy) or self._is_remote(node) for node in self._focus
        )

    def _is_sound(self, node: int, accuracy: float) -> bool:
        allowed = max(_IN_FOCUS * accuracy, _AFTER_A_TREMBLE if self._follows_a_tremble(node) else 0)
        nodes = self.nodes
        return bool(
            self.state.missed[node] <= allowed * nodes.pot[node] * self.worth.stakes[nodes.actor[node]]
        )

    def _path(self, node: int) -> Ints:
        """The actions that lead to a node."""
        path = []
        while node > 0:
            path.append(node)
            node = self.tree.parent[node]
        return np.array(path, int)

    def _is_remote(self, node: int) -> bool:
        """No one seat can steer a hand there, so the play from there on has no bearing on the rest."""
        path = self._path(node)
        others = self.tree.actor[self.tree.parent[path]] != self._turns[:, None]
        return bool(np.where(others, self.state.chance[path], 1).prod(axis=1).max() < _REMOTE)

    def solve_remote_lines(self, accuracy: float) -> None:
        """Those in focus, once the rest has settled. Until then their ranges shift too much to reply to."""
        if not self.has_settled(accuracy):
            return
        for node in sorted(set(self._focus)):
            if self._is_remote(node) and not self._is_sound(node, accuracy / _FINER_ALONE):
                self._solve_from(node)

    def _solve_from(self, node: int) -> None:
        """Afresh, with the ranges that come there held as they are."""
        state, tree, path = self.state, self.tree, self._path(node)
        below, level = np.zeros(len(tree), bool), np.array([node])
        while len(level):
            below[level] = True
            level = np.flatnonzero(np.isin(tree.parent, level))
        part = np.where(below, 0, 1).astype(np.int8)
        part[tree.parent[path]] = TRUNK
        held, free = part[tree.parent] == TRUNK, below[tree.parent] & ~self.nodes.locked
        held[0] = free[0] = False
        playing = state.current[held]
        state.current[held] = state.average[held]
        state.regret[free], state.average[free] = 0, state.current[free] * np.float32(1e-3)
        state.visits[below] = state.seen[below] = state.peak[below] = state.recent[below] = 0

        whole = self.nodes, self._parts, self.iteration
        self.nodes = self.nodes._replace(part=part, pot=self.nodes.pot * (part != 1))
        self._parts, self.iteration, self._refreshed = {0: self._turns}, 0, {}
        self._has_trunk = False
        while self.iteration < _ALONE:
            self.advance()
        (self.nodes, self._parts, self.iteration), self._has_trunk = whole, True
        state.current[held], state.seen[below], self._refreshed = playing, self.iteration, {}
        self.measure(least=0)

    def _follows_a_tremble(self, node: int) -> bool:
        return bool((self.state.chance[self._path(node)] <= 4 * TREMBLE).any())

    def solution(self, *, settled: bool) -> Solution:
        """As last measured."""
        state, tree, worth = self.state, self.tree, self.worth
        hands, evs = np.ones((len(tree), HANDS), np.float32), np.zeros((len(tree), HANDS), np.float32)
        _read_out(self.nodes, state.average, state.value, self.endings.mean, hands, evs)
        return Solution(
            game=self.game,
            tree=tree,
            hands=hands,
            evs=evs,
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
def _read_out(
    nodes: Nodes, weights: Floats, values: Floats, means: Floats, hands: Floats, evs: Floats
) -> None:
    """How often each hand takes the action that leads to each node, and what it makes by that."""
    whole = np.empty(HANDS, np.float32)
    for node in range(len(hands)):
        first, count, seat = nodes.first_child[node], nodes.child_count[node], nodes.actor[node]
        whole[:] = 0
        for child in range(first, first + count):
            for hand in range(HANDS):
                whole[hand] += weights[child, hand]
        for child in range(first, first + count):
            row = nodes.value_row[child, seat]
            for hand in range(HANDS):
                hands[child, hand] = weights[child, hand] / whole[hand]
                evs[child, hand] = means[child, seat] if row < 0 else values[row, hand]


def _least(iteration: int) -> float:
    wait = iteration & -iteration
    return 0 if iteration % _LONGEST_WAIT == 0 else _HEEDED / _RARER ** (wait.bit_length() - 1)


class FlopBatch(NamedTuple):
    """Flops with the same number of players who can bet."""

    nodes: Ints  # for `Solution.at_node`
    reach: Floats  # the chance that a hand comes to each
    flops: Flops


def flops_of(solution: Solution) -> list[FlopBatch]:
    """Every flop of a solved game, as the model is asked about it."""
    solver = Solver(solution.game, solution.strategy, (), Job())
    solver.survey(solver.state.average, least=0)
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
