"""A solver's average strategies, spread over every board only when someone asks for one."""

from collections.abc import Iterator

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.scenario.game import Node
from engine.solver.exact.last_street import LastStreet
from engine.solver.exact.solver import Solver
from engine.tree.dealer import Measure
from engine.tree.reach import Reach, Strategy
from engine.tree.walk import LazyStrategies, TallyWalk

_KEPT_ROWS = 52  # A strategy on more boards than this is too large to keep.
SUMMED_FROM = 1_000_000  # cells on the last street: with fewer, walking it in double precision is quick too


class AverageStrategies(LazyStrategies):
    """The solver may be going on. Strategies that are kept stay as they were when first asked for."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self._kept = solver, dict(solver.fixed)
        last = solver.streets[-1]
        summed = last.depth and last.batch_of and not last.tree.exits and last.cells >= SUMMED_FROM
        self._last = LastStreet(last) if summed and not last.dealer.runouts.sampled else None

    def __getitem__(self, line: str) -> Strategy:
        if line in self._kept:
            return self._kept[line]
        node = self.solver.solved[line]
        strategy = self.solver.streets[node.depth].strategy(node)
        if strategy.shape[1] <= _KEPT_ROWS:
            self._kept[line] = strategy
        return strategy

    def __contains__(self, line: object) -> bool:
        return line in self.solver.solved or line in self.solver.fixed

    def __iter__(self) -> Iterator[str]:
        return iter((*self.solver.fixed, *self.solver.solved))

    def __len__(self) -> int:
        return len(self.solver.fixed) + len(self.solver.solved)

    def on_rows(self, node: Node, rows: Ints) -> Strategy | None:
        if node.line in self._kept:
            return None
        return self.solver.streets[node.depth].strategy(node, rows)

    def values_after_deal(
        self, node: Node, seat: int, measure: Measure, reach: Reach, job: Job
    ) -> Floats | None:
        return self._last.values(self, node, seat, measure, reach, job) if self._last else None

    def tally(self, tally_walks: list[TallyWalk], start: Reach, job: Job) -> None:
        if self._last:
            self._last.tally(self, tally_walks, start, job)
