"""Finding the boards that differ only by suits that no range or strategy tells apart."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.cards.combos import COMBOS
from engine.cards.symmetry import RENAMED_CARDS, renamed_combos, renamings_that_keep
from engine.tree.dealer import Dealer
from engine.tree.fixed import Strategies


class Orbits(NamedTuple):
    """Each row of a street as the image of a row that is solved."""

    solved: Ints  # the rows that are solved
    source: Ints  # by row: its place in `solved`
    renaming: Ints  # by row: which of `renamings` turns the solved row into it


class Symmetry:
    def __init__(self, dealer: Dealer, fixed: Strategies) -> None:
        self._dealer, spot = dealer, dealer.game.spot
        possible = dealer.game.depth > 0 and not dealer.runouts.sampled
        candidates = renamings_that_keep(spot.board, spot.dead)[1:] if possible else []
        self.renamings = [0, *(renaming for renaming in candidates if self._changes_nothing(renaming, fixed))]

    def hands(self, seat: int) -> Ints:
        """[renaming, hand]: the hand that each becomes."""
        if len(self.renamings) == 1:
            return np.arange(len(self._dealer.holdings.combos[seat]))[None]
        return np.array([self._hands(renaming, seat) for renaming in self.renamings])

    def orbits(self, depth: int, used: bool) -> Orbits:
        rows = np.arange(len(self._dealer.runouts.boards[depth]))
        if not used or len(self.renamings) == 1:
            return Orbits(rows, rows, 0 * rows)
        images = np.array([self._rows(renaming, depth) for renaming in self.renamings])
        solved, source = np.unique(images.min(axis=0), return_inverse=True)
        return Orbits(solved, source, np.argmax(images[:, solved[source]] == rows, axis=0))

    def _hands(self, renaming: int, seat: int) -> Ints:
        combos = self._dealer.holdings.combos[seat]
        place = np.full(COMBOS, -1)
        place[combos] = np.arange(len(combos))
        return np.asarray(place[renamed_combos()[renaming, combos]])

    def _rows(self, renaming: int, depth: int) -> Ints:
        dealt = self._dealer.runouts.dealt(depth)
        digits = 52 ** np.arange(dealt.shape[1])[::-1]
        rows: Ints = np.searchsorted(dealt @ digits, RENAMED_CARDS[renaming][dealt] @ digits)
        return rows

    def _changes_nothing(self, renaming: int, fixed: Strategies) -> bool:
        holdings, runouts = self._dealer.holdings, self._dealer.runouts
        moved = {seat: self._hands(renaming, seat) for seat in holdings.seats}
        for seat, hands in moved.items():
            if hands.min() < 0 or not np.allclose(
                holdings.weights[seat][0, hands], holdings.weights[seat], 0, 1e-9
            ):
                return False
        for line, strategy in fixed.items():
            depth = [len(boards) for boards in runouts.boards].index(strategy.shape[1])
            hands = moved[self._dealer.game.nodes[line].table.seat]
            if not np.allclose(strategy[:, self._rows(renaming, depth)][:, :, hands], strategy, 0, 1e-6):
                return False
        return True
