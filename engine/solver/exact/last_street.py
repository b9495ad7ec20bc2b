"""Adding up a solve's last street in the kernel, so that walks of the tree can stop at its deal.

That street has nearly all the boards. A walk in NumPy would take as long as dozens of iterations.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.cards.combos import COMBO_MASK
from engine.scenario.game import Node
from engine.solver.exact.batch import Batch
from engine.solver.exact.kernels import SCORE, TALLY, BoardChunk, Pass
from engine.solver.exact.layout import payoffs
from engine.solver.exact.street import Street
from engine.tree.dealer import Measure
from engine.tree.fixed import Strategies
from engine.tree.reach import Reach
from engine.tree.walk import NEVER, Tally, TallyWalk, reach_after

_PARTS = 4  # into which the cards after a single board are split


class _Sums(NamedTuple):
    values: Floats  # [row before the deal, root, hand]
    tallies: list[Floats]  # by batch: [row, node, by its own reach or its parent's]


class LastStreet:
    def __init__(self, street: Street) -> None:
        self._street, self._dealer = street, street.dealer
        self._roots = {node.line: at for at, node in enumerate(street.tree.roots) if node.children}
        self._rows_before = len(street.symmetry.runouts.boards[street.depth - 1])
        self._reach: Mapping[int, Floats] = {}
        self._values: dict[tuple[int, Measure], Floats] = {}

    def values(
        self, strategies: Strategies, node: Node, seat: int, measure: Measure, reach: Reach, job: Job
    ) -> Floats | None:
        """A line's values before its deal, if the opponent's range there is the one that was solved."""
        street, at = self._street, self._roots.get(node.line)
        if at is None:
            return None
        self._reach = self._reach or self._reach_at_roots(strategies, self._dealer.ranges.weights)
        theirs = reach[street.rivals[seat]]
        if not np.allclose(self._reach[street.rivals[seat]][:, at, : theirs.shape[1]], theirs, 1e-6, 1e-36):
            return None
        if (seat, measure) not in self._values:
            self._values[seat, measure] = self._run(
                SCORE, street.batches, seat, measure, self._reach, job
            ).values
        return self._values[seat, measure][:, at, : reach[seat].shape[1]].astype(float)

    def tally(self, strategies: Strategies, tally_walks: list[TallyWalk], start: Reach, job: Job) -> None:
        """Give each walk its tallies on this street, and its values before the deal."""
        reach, spot = self._reach_at_roots(strategies, start), self._dealer.game.spot
        if spot.hand is not None:  # Left in, the hands that it blocks would cancel only to float32's digits.
            rival = self._street.rivals[spot.hero]
            blocked = COMBO_MASK[self._dealer.ranges.combos[rival]] & COMBO_MASK[spot.hand]
            reach[rival][:, :, np.flatnonzero(blocked)] = 0
        never, batches = set[str](), self._street.batches
        while True:
            batches = [batch.with_never_taken(never) for batch in batches]
            tallies = self._run(TALLY, batches, spot.hero, None, reach, job).tallies
            masses = [np.maximum(tallies.pop(0)[:, :, 0].T, 0) for _ in batches]  # [node, row]
            found = {
                line for pair in zip(batches, masses, strict=True) for line in _never_taken(*pair, never)
            }
            if not found:
                break
            never |= found
        for tally_walk in tally_walks:
            sums = self._run(TALLY, batches, tally_walk.seat, tally_walk.measure, reach, job)
            for batch, mass, value in zip(batches, masses, sums.tallies, strict=True):
                _fill(tally_walk, batch, never, mass, value.transpose(2, 1, 0))
            hands = start[tally_walk.seat].shape[1]
            tally_walk.summed = {line: sums.values[:, at, :hands] for line, at in self._roots.items()}

    def _reach_at_roots(self, strategies: Strategies, start: Reach) -> dict[int, Floats]:
        street, dealer = self._street, self._dealer
        found = {
            seat: street.by_hand(self._rows_before, len(street.tree.roots), seat) for seat in street.widths
        }
        waiting = [(self._dealer.game.root, start)]
        while waiting:
            node, reach = waiting.pop()
            if node.line in self._roots:
                for seat, own in found.items():
                    own[:, self._roots[node.line], : reach[seat].shape[1]] = reach[seat]
            else:
                onward = (pair for pair in enumerate(node.children) if pair[1].children)
                waiting += [(child, reach_after(dealer, strategies, node, at, reach)) for at, child in onward]
        return found

    def _run(
        self,
        task: int,
        batches: list[Batch],
        seat: int,
        measure: Measure | None,
        reach: Mapping[int, Floats],
        job: Job,
    ) -> _Sums:
        """One pass over every board. Without a measure, every deal pays 1."""
        street, rival = self._street, self._street.rivals[seat]
        rows, roots = len(street.orbits.source), len(street.tree.roots)
        # Rare lines are scaled up, which keeps them within float32's range.
        heaviest = {s: np.maximum(own.max(axis=(0, 2)), np.float32(1e-30)) for s, own in reach.items()}
        paid = [payoffs(street.leaves, batch.layout, seat, measure or Measure(seat)) for batch in batches]
        paid = [np.ascontiguousarray(each if measure else 0 * each + 1, np.float32) for each in paid]
        values, nothing = street.by_hand(self._rows_before, roots, seat), street.by_hand(0, 0, seat)
        compact = street.shares_pass(seat)
        tallied = rows if task == TALLY else 0
        tallies: list[Floats] = [np.zeros((tallied, len(batch.layout.plan.counts), 2)) for batch in batches]

        def run(renaming: int, images: Ints, chunk: BoardChunk) -> Floats:
            renamed = {s: street.symmetry.hands(s)[renaming] for s in reach}
            came = {s: own.take(renamed[s], axis=2) for s, own in reach.items()}
            for s, own in came.items():
                own /= heaviest[s][:, None]
            out, orders = street.by_hand(max(self._rows_before, _PARTS), roots, seat), street.orders[seat]

            def walk(piece: tuple[int, slice]) -> None:
                (at, span), seats = piece, (seat, rival)
                sums = batches[at].walk(
                    seats, orders, chunk.part(span), Pass(task), compact, paid[at], came, nothing, out
                )
                if task == TALLY:
                    tallies[at][images[span]] = sums

            spread(walk, street.pieces(chunk), job)
            values = out if self._rows_before > 1 else out.sum(axis=0, keepdims=True)
            return np.asarray(values.take(np.argsort(renamed[seat]), axis=2) if renaming else values)

        for images in self._chunks():
            values += run(*images)

        both = heaviest[seat].astype(float) * heaviest[rival]
        for batch, sums in zip(batches, tallies, strict=True):
            root: Ints = np.arange(len(batch.layout.nodes))
            while root.max() >= len(batch.roots):
                root = batch.layout.plan.parents[root]
            sums[:, :-1] *= both[batch.roots.start + root, None]
        return _Sums(values * heaviest[rival][:, None], tallies)

    def _chunks(self) -> Iterator[tuple[int, Ints, BoardChunk]]:
        """For each renaming of the suits, the rows that it makes of solved boards."""
        _, source, renaming = self._street.orbits
        for each in np.unique(renaming).tolist():
            images = np.flatnonzero(renaming == each)
            parent = images // (len(source) // self._rows_before)
            into = parent if self._rows_before > 1 else images * _PARTS // len(source)
            yield (
                each,
                images,
                BoardChunk(source[images], parent, into, np.full(len(images), self._street.card_chance)),
            )


def _never_taken(batch: Batch, masses: Floats, known: Collection[str]) -> Iterator[str]:
    """The lines that no deal takes, leaving out those below them, whose masses are yet to be found."""
    totals, parents, unknown = masses.sum(axis=1).tolist(), batch.layout.plan.parents.tolist(), set()
    for at, node in enumerate(batch.layout.nodes[len(batch.roots) :], len(batch.roots)):
        if parents[at] in unknown:
            unknown.add(at)
        elif totals[at] <= NEVER * totals[parents[at]] and node.line not in known:
            unknown.add(at)
            yield node.line


def _fill(
    tally_walk: TallyWalk, batch: Batch, never: Collection[str], masses: Floats, values: Floats
) -> None:
    parents = batch.layout.plan.parents.tolist()
    for at, node in enumerate(batch.layout.nodes):
        if at < len(batch.roots):
            tally_walk.dealt[node.line] = masses[at], values[0, at]
            continue
        tally_walk.tallies[node.line] = Tally(
            offered=masses[parents[at]],
            taken=0 * masses[at] if node.line in never else masses[at],
            mass=masses[at],
            value=values[0, at],
            value_all=values[1, at] if node.move.seat == tally_walk.seat else None,
        )
