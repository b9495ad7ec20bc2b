"""The exact solver on a game's first street, with pooled streets to price its endings."""

import threading
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.base.vectors import padded
from engine.equity.showdown import Showdowns
from engine.scenario.game import Game, Node, first_street
from engine.solver.exact.kernels import LEARN, SCORE, TINY, Pass
from engine.solver.exact.layout import exact_street
from engine.solver.exact.solver import Solver
from engine.solver.exact.street import Street, Units
from engine.solver.exact.symmetry import Symmetry
from engine.solver.quick import steadying
from engine.solver.quick.buckets import BLOCKED, Detail, Pooling
from engine.solver.quick.cards import PooledCards
from engine.solver.quick.streets import LaterStreets
from engine.tree.dealer import Dealer, Measure
from engine.tree.exact import ExactDealer
from engine.tree.fixed import fixed_strategies
from engine.tree.leaves import Leaf, Leaves, Showdown
from engine.tree.played_out import fitted_leaves
from engine.tree.profile import check_deals
from engine.tree.reach import Reach, StartingRanges, Strategy
from engine.tree.results import QUICK_HAND_ERROR, QUICK_RANGE_ERROR
from engine.tree.runouts import every_runout

# Pooled play cannot punish a range that lacks some hands on some cards, as real play does. Left alone, the
# first street would send each hand one way only, which undervalues strong hands and leaves the later streets
# open. So the game is regularised: a hand pays this share of the pot for going on more often than its range.
MIXING = 0.015


class PooledLeaf(Leaf):
    """An ending of the first street, with the average strategies of the pooled streets after it."""

    error = 0.0

    def __init__(self, dealer: Dealer, end: Node, solver: "QuickSolver") -> None:
        super().__init__(dealer, end)
        self._later, self._lock = solver.later, solver.lock

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        with self._lock:
            values, heaviest = _score(self._later, self.end, seat, reach, measure)
        mass = self.dealer.masses(0, seat, reach) if mass is None else mass
        return np.asarray(values * heaviest + self._later.origin(measure) * mass)

    def added(self, seat: int, reach: Reach, measure: Measure) -> Floats:
        """`values` less a check down's."""
        with self._lock:
            values, heaviest = _score(self._later, self.end, seat, reach, measure, whole=False)
        return values * heaviest


def _score(
    later: LaterStreets, end: Node, seat: int, reach: Reach, measure: Measure, *, whole: bool = True
) -> tuple[Floats, float]:
    """Values [1, hand], and what to multiply them by: a rare line is scaled up into float32's range."""
    theirs, hands, at = reach[sum(later.seats) - seat][0], reach[seat].shape[1], later.ends.index(end)
    came, out = (np.zeros((1, at + 1, padded(count)), np.float32) for count in (len(theirs), hands))
    heaviest = float(theirs.max()) or 1.0
    came[0, at, : len(theirs)] = np.maximum(theirs / heaviest, TINY)
    later.walk(Pass(SCORE), seat, measure, 1.0, range(at, at + 1), came, out, Job(), with_check_down=whole)
    return out[:, at, :hands].astype(float), heaviest


class _FirstStreet(Street):
    later: LaterStreets
    start: dict[int, Floats]  # each seat's weights [1, 1, hand]
    charge: Floats  # [ending, 1]: `MIXING` in the kernels' units

    def _price_exits(self, ends: list[Node], how: Pass, seat: int, job: Job) -> None:
        pooled, theirs = range(len(self.later.ends)), self._reach_out[self.rivals[seat]]
        self.later.walk(
            how, seat, Measure(seat), self._units.scale, pooled, theirs, self._values_in[seat], job
        )
        if played_out := ends[len(pooled) :]:
            super()._price_exits(played_out, how, seat, job)
        if how.task != LEARN:  # While learning, the opponent's pass has just sent this seat's reach down.
            for number, chunk in self._tasks:
                self.batches[number].send_down(seat, chunk, how, self.start[seat], self._reach_out[seat])
        weights, own = self.start[seat][0], self._reach_out[seat][0]
        usual = own.sum(axis=1, keepdims=True) / weights.sum()
        charge = self.charge * theirs[0].sum(axis=1, keepdims=True) / np.sqrt(usual + 0.05)
        self._values_in[seat][0] -= charge * (own / (weights + TINY) - usual)


class QuickSolver(Solver):
    """`dealer.game` is the first street of `whole`."""

    def __init__(
        self, whole: Game, ranges: StartingRanges, detail: Detail, job: Job, pooling: Pooling | None = None
    ) -> None:
        self.whole, self.lock, spot = whole, threading.Lock(), whole.spot
        dealer = ExactDealer(first_street(whole), ranges, every_runout(spot.board, spot.dead, 0), job)
        check_deals(dealer)
        fixed = fixed_strategies(dealer, job)
        played_out = fitted_leaves(dealer, fixed, job).chosen
        exits = exact_street(Leaves(dealer), dealer.runouts, 0, [dealer.game.root]).priced
        self._symmetry = Symmetry(dealer, dealer.runouts, fixed)
        images = {seat: self._symmetry.hands(seat) for seat in ranges.seats}
        self.cards = PooledCards(dealer, images, detail, whole.depth, pooling)
        self.later = LaterStreets(dealer, [end for end in exits if end not in played_out], self.cards)
        self._pooled = {end: PooledLeaf(dealer, end, self) for end in exits if end.beyond}
        super().__init__(Leaves(dealer, played_out | self._pooled), fixed)
        self.seats = ranges.seats
        self.cells += self.later.cells

    def allocate(self) -> None:
        super().allocate()
        street, pot = self._street, self.dealer.game.spot.table.in_play or 1.0
        error = QUICK_RANGE_ERROR if self.whole.spot.hand is None else QUICK_HAND_ERROR
        for leaf in self._pooled.values():
            leaf.error = error * self.pot_worth / len(self._pooled) ** 0.5
        # With little left to bet, there is little to be punished with.
        behind = [
            min(pot, *(e.table.stacks[s] for s in self.seats)) if e.beyond else 0 for e in street.tree.priced
        ]
        worth = MIXING * self.units.scale * self.pot_worth / pot
        street.later, street.start = self.later, self.start
        street.charge = worth * np.array(behind, np.float32)[:, None]

    def steady(self) -> None:
        self.head_start, self.gamma = steadying.HEAD_START, steadying.GAMMA
        pot = self.pot_worth * self.units.scale * np.mean([start.sum() for start in self.start.values()])
        stored = [self._street.stored_at(node) for node in self.solved.values()]
        stored += [street.stored_at(node) for street in self.later.streets for node in street.solved]
        for regrets, _ in stored:
            regrets[:] = pot * steadying.first_regrets(len(regrets))[:, None, None, None]

    def stop_charging(self) -> None:
        """From now on `values` leave out `MIXING`, which only shapes play and is never really paid."""
        self._street.charge[:] = 0

    @property
    def renamings(self) -> list[int]:
        """Of the suits, that change nothing in the game."""
        return self._symmetry.renamings

    @cached_property
    def next_showdowns(self) -> Showdowns:
        """On each of `cards.next_boards`."""
        combos = [self.dealer.ranges.combos[seat] for seat in self.seats]
        return Showdowns(self.cards.next_boards, self.whole.spot.dead, combos)

    def by_card(self, end: Node, seat: int, reach: Reach) -> Floats:
        """[next card, hand]: a line's values once each of `cards.next_boards` has come."""
        dealer, side, first = self.dealer, self.seats.index(seat), self.later.streets[0]
        assert isinstance(dealer, ExactDealer) and end.beyond
        payoffs = dealer.by_ordering(Showdown(dealer, end).payout, Measure(seat))
        checked = self.next_showdowns.values(side, [reach[each] for each in self.seats], payoffs)
        with self.lock:
            _, heaviest = _score(self.later, end, seat, reach, Measure(seat))
            added = first.values_out[:, first.tree.roots.index(end.beyond)] * heaviest
        return checked + self._by_hand(added, seat)

    def strategy_by_card(self, node: Node) -> Strategy:
        """[action, next card, hand] at a decision of the next street."""
        street = self.later.streets[0]
        if node not in street.batch_of:  # It has only one action.
            return self._by_hand(np.ones((1, street.boards, street.width)), node.table.seat)
        average = np.maximum(street.stored_at(node)[1].reshape(len(node.children), street.boards, -1), TINY)
        return self._by_hand(average / average.sum(axis=0), node.table.seat)

    def _by_hand(self, figures: Floats, seat: int) -> Floats:
        """From [..., pooled board, bucket] to [..., next card, hand]."""
        boards, buckets = self.cards.places_of(self.cards.next_boards)
        own = buckets[:, self.cards.rivers.sides[self.seats.index(seat)]][
            :, : len(self.dealer.ranges.combos[seat])
        ]
        return np.where(
            own == BLOCKED, 0, figures[..., boards[:, None], np.minimum(own, figures.shape[-1] - 1)]
        )

    def _first_street(self, never: set[str]) -> Street:
        self._street = _FirstStreet(
            self.leaves, self._symmetry, 0, [self.dealer.game.root], self.fixed, never
        )
        return self._street

    def _measure_stakes(self, mass: float) -> Units:
        """The later streets play for more than the first one's endings show."""
        origins = {seat: self.later.origin(Measure(seat)) for seat in self.seats}
        return Units(origins, super()._measure_stakes(mass).scale / 1000)
