"""Finding the boards that differ only by suits that no range or strategy tells apart."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.vectors import padded
from engine.cards.combos import COMBOS
from engine.cards.symmetry import RENAMED_CARDS, group_of, renamed_combos, renamings_that_keep
from engine.tree.dealer import Dealer
from engine.tree.fixed import Strategies
from engine.tree.runouts import RunoutTree


class Orbits(NamedTuple):
    """Each row of a street as the image of a row that is solved."""

    solved: Ints  # the rows that are solved
    source: Ints  # by row: its place in `solved`
    renaming: Ints  # by row: which of `renamings` turns the solved row into it


class Symmetry:
    def __init__(
        self, dealer: Dealer, runouts: RunoutTree, fixed: Strategies, *, merges: bool = True
    ) -> None:
        self._dealer, self.runouts, spot = dealer, runouts, dealer.game.spot
        candidates = renamings_that_keep(spot.board, spot.dead)[1:] if merges else []
        # Rounding may let two renamings pass and not their product, and only a group has orbits.
        self.renamings = group_of([each for each in candidates if self._changes_nothing(each, fixed)])
        self._hands_by_seat = {seat: self._padded_hands(seat) for seat in dealer.ranges.seats}
        self._orbits, self._kept_by = list[Orbits](), list[list[tuple[Ints, Ints]]]()
        for depth in range(len(self.runouts.boards)):
            self._find_orbits(depth)

    def hands(self, seat: int) -> Ints:
        """[renaming, hand]: the hand that each becomes, in whole vectors."""
        return self._hands_by_seat[seat]

    def orbits(self, depth: int) -> Orbits:
        return self._orbits[depth]

    def even_out(self, depth: int, seat: int, values: Floats) -> None:
        """Average values [solved row, node, hand] over the hands that each row's board cannot tell apart."""
        for rows, renamings in self._kept_by[depth]:
            own = values[rows]
            images = (own.take(hands, axis=2, mode="wrap") for hands in self.hands(seat)[renamings[1:]])
            values[rows] = sum(images, own) * np.float32(1 / len(renamings))

    def _find_orbits(self, depth: int) -> None:
        rows = np.arange(len(self.runouts.boards[depth]))
        if len(self.renamings) == 1:
            self._orbits.append(Orbits(rows, rows, 0 * rows))
            self._kept_by.append([])
            return
        images = np.array([self._rows(renaming, depth) for renaming in self.renamings])
        solved, source = np.unique(images.min(axis=0), return_inverse=True)
        self._orbits.append(Orbits(solved, source, np.argmax(images[:, solved[source]] == rows, axis=0)))
        kinds, kind = np.unique((images[:, solved] == solved).T, axis=0, return_inverse=True)
        kept_by = [(np.flatnonzero(kind == at), np.flatnonzero(keeps)) for at, keeps in enumerate(kinds)]
        self._kept_by.append([pair for pair in kept_by if len(pair[1]) > 1])

    def _padded_hands(self, seat: int) -> Ints:
        count = len(self._dealer.ranges.combos[seat])
        hands = np.tile(np.arange(padded(count)), (len(self.renamings), 1))
        for at, renaming in enumerate(self.renamings[1:], 1):
            hands[at, :count] = self._hands(renaming, seat)
        return hands

    def _hands(self, renaming: int, seat: int) -> Ints:
        combos = self._dealer.ranges.combos[seat]
        place = np.full(COMBOS, -1)
        place[combos] = np.arange(len(combos))
        return np.asarray(place[renamed_combos()[renaming, combos]])

    def _rows(self, renaming: int, depth: int) -> Ints:
        return self.runouts.rows_of(depth, RENAMED_CARDS[renaming][self.runouts.dealt(depth)])

    def _changes_nothing(self, renaming: int, fixed: Strategies) -> bool:
        ranges = self._dealer.ranges
        moved = {seat: self._hands(renaming, seat) for seat in ranges.seats}
        for seat, hands in moved.items():
            weights = ranges.weights[seat]
            if hands.min() < 0 or not np.allclose(weights[0, hands], weights, 1e-5, 1e-9 * weights.max()):
                return False
        for line, strategy in fixed.items():
            depth = [len(boards) for boards in self.runouts.boards].index(strategy.shape[1])
            hands = moved[self._dealer.game.nodes[line].table.seat]
            if not np.allclose(strategy[:, self._rows(renaming, depth)][:, :, hands], strategy, 0, 1e-6):
                return False
        return True
