"""The dealer for two or three ranges: every deal of the hands is counted."""

from functools import lru_cache

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.equity.orderings import ORDERINGS
from engine.equity.preflop import preflop_matchups
from engine.equity.showdown import Showdowns
from engine.scenario.game import Game, Node
from engine.table.settlement import Payoffs
from engine.tree.dealer import Dealer, Measure, Payout
from engine.tree.reach import Reach, StartingRanges
from engine.tree.runouts import RunoutTree


class ExactDealer(Dealer):
    def __init__(self, game: Game, ranges: StartingRanges, runouts: RunoutTree, job: Job) -> None:
        super().__init__(game, ranges, runouts)
        if not runouts.on_board and not runouts.sampled:
            # Slow with dead cards, so done while it can be stopped.
            preflop_matchups(game.spot.dead, job)
        # Views use the dealer after `job` may have been cancelled.
        self._job = Job(repeatable=job.repeatable)
        self.seats = ranges.seats
        self._showdowns: dict[int, Showdowns] = {}
        self._payoffs: dict[tuple[Payout, Measure], Floats] = {}

    def masses(self, depth: int, seat: int, reach: Reach) -> Floats:
        return self._at(depth).masses(self.seats.index(seat), [reach[other] for other in self.seats])

    def showdown(
        self, end: Node, seat: int, reach: Reach, payout: Payout, measure: Measure, mass: Floats | None
    ) -> Floats:
        payoffs = self.by_ordering(payout, measure)
        if len(set(payoffs.tolist())) == 1:
            same: Floats = payoffs[0] * (self.masses(end.depth, seat, reach) if mass is None else mass)
            return same
        weights = [reach[other] for other in self.seats]
        return self._at(end.depth).values(self.seats.index(seat), weights, payoffs)

    def by_ordering(self, payout: Payout, measure: Measure) -> Floats:
        """The payoff for each row of `ORDERINGS`."""
        if (payout, measure) not in self._payoffs:
            paid = _paid_by_ordering(payout, tuple(self.seats), len(self.ranges.combos))
            self._payoffs[payout, measure] = measure.of(paid).copy()
        return self._payoffs[payout, measure]

    def facing(self, seat: int) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        return self._at(0).facing(self.seats.index(seat))

    def card_chance(self, depth: int) -> float:
        seen = self.runouts.boards[depth - 1].shape[1] + len(self.game.spot.dead) + 2 * len(self.seats)
        return 1 / (52 - int(seen))

    def _at(self, depth: int) -> Showdowns:
        level = self.level(depth)
        if level not in self._showdowns:
            combos = [self.ranges.combos[seat] for seat in self.seats]
            self._showdowns[level] = Showdowns(
                self.runouts.boards[level], self.game.spot.dead, combos, self._job
            )
        return self._showdowns[level]


@lru_cache(maxsize=4096)  # An edit to a range changes no payoff.
def _paid_by_ordering(payout: Payout, seats: tuple[int, ...], players: int) -> Payoffs:
    strengths = np.zeros((len(ORDERINGS[len(seats)]), players), dtype=int)
    strengths[:, seats] = ORDERINGS[len(seats)]
    return payout(strengths)
