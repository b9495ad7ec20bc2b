"""Every seat's shove, call and overcall chart at once: `solve_charts(ShoveTable(...))`.

A seat acts at most once in a hand, so its best response is simply the better action for each hand at each of
its turns. Every chart is moved a step towards that, again and again, until no seat has much left to gain.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS
from engine.equity.orderings import pot_shares
from engine.ranges.cells import cell_means
from engine.ranges.text import format_range, parse_range
from engine.solver.shoves.finishes import HANDS, finishes
from engine.solver.shoves.game import MOST_ALL_IN, ShoveGame, ShoveTable, Turn
from engine.solver.shoves.pricing import ShovePricer, ShovePrices

ACCURACY = 0.05  # percent of the pot
MOST_ROUNDS = 1000
_PATIENCE = 48  # After so many rounds, only the accuracy counts.


@dataclass(frozen=True, eq=False)
class ShoveChart:
    """One seat's decision. Arrays are over the 169 hands, in the order of the grid's cells."""

    name: str
    turn: Turn
    hands: Floats  # how often each goes all in
    gains: Floats  # what that gains over folding, in chips or prize money
    reach: float  # the chance that the decision comes up
    locked: bool

    @property
    def action(self) -> str:
        return "call" if self.turn.facing else "shove"

    @property
    def share(self) -> float:
        """Of all 1,326 combos."""
        return float(self.hands[CELL_OF].mean())

    @property
    def text(self) -> str:
        return format_range(self.hands.round(2)[CELL_OF])


@dataclass(frozen=True, eq=False)
class Charts:
    setup: ShoveTable
    charts: dict[str, ShoveChart]  # by name, in the order of play
    ev: Floats  # by seat: chips won, or prize equity after the hand
    pot: float  # blinds and antes
    pot_worth: Floats  # by seat: what winning that is worth to it
    regrets: Floats  # by seat: what its best response gains, at the charts that are not locked
    crowded: float  # the chance that three are all in and someone is left who has to fold

    @property
    def exploitability(self) -> float:
        """The most that any seat gains by deviating alone, as a percentage of the pot's mean worth."""
        return float(100 * self.regrets.max() / self.pot_worth.mean())

    def at(self, seat: int, facing: tuple[int, ...] = ()) -> ShoveChart | None:
        """A seat's chart after the seats `facing` have gone all in, if it has a turn then."""
        if max((seat, *facing)) >= len(self.setup.seats):
            return None
        return self.charts.get(Turn(seat, facing, False).name(self.setup.seats))

    def equity(self, chart: ShoveChart, hand: int) -> float | None:
        """A hand's share at a showdown with those whom the chart faces."""
        facing = chart.turn.facing
        faced = [self.at(seat, facing[:before]) for before, seat in enumerate(facing)]
        ranges = [shove.hands for shove in faced if shove and shove.hands.any()]
        if not facing or len(ranges) < len(facing):
            return None
        chances: Floats
        if len(ranges) == 1:
            chances = finishes().two_way[:, hand] @ ranges[0]
        else:
            chances = finishes().against_two(ranges[0][None], [ranges[1][None]])[0][0, :, hand]
        return float(pot_shares(len(ranges) + 1, 0) @ chances / chances.sum())


def solve_charts(
    setup: ShoveTable,
    locks: Mapping[str, str] | None = None,
    accuracy: float = ACCURACY,
    job: Job | None = None,
) -> Charts:
    """`locks` holds charts, by name, to range text. The same input always gives the same charts."""
    game, locks = ShoveGame(setup), locks or {}
    names, pot = [turn.name(setup.seats) for turn in game.turns], game.table.in_play
    worth = setup.worth_of(pot)
    if worth.mean() <= 1e-11 * max(setup.icm.payouts, default=0):
        raise InputError("every place that is left pays the same, so nothing is at stake", "payouts")

    start = np.full((len(names), HANDS), np.nan)
    for name, text in locks.items():
        if name not in names:
            raise InputError(f"this table has no chart called {name!r}", "lock")
        try:
            start[names.index(name)] = cell_means(parse_range(text), np.ones(COMBOS))
        except InputError as error:
            raise error.within(name) from None
    start[[turn.forced for turn in game.turns]] = 1

    play = _Play(ShovePricer(game), start, float(worth.mean()))
    hands, prices = play.solve(accuracy / 100, job or Job())
    charts = {
        name: ShoveChart(
            name, turn, hands[at], prices.gains[at], float(prices.weights[at].sum()), name in locks
        )
        for at, (name, turn) in enumerate(zip(names, game.turns, strict=True))
    }
    cut_short = [len(ending) == MOST_ALL_IN and game.shuts_out(ending) for ending in game.endings]
    regrets = play.regrets(hands, prices) * worth.mean()
    return Charts(setup, charts, prices.ev, pot, worth, regrets, float(prices.endings @ cut_short))


class _Play:
    """Gains are measured here as shares of the pot's worth."""

    def __init__(self, pricer: ShovePricer, fixed: Floats, worth: float) -> None:
        """`fixed` is NaN in the charts that are free to move."""
        self.pricer, self.fixed, self.worth = pricer, fixed, worth
        self.free = np.isnan(fixed)
        self.actors = np.array([turn.seat for turn in pricer.game.turns])

    def missed(self, hands: Floats, prices: ShovePrices) -> Floats:
        """[turn, hand]: what the better action gains over the chart's mix."""
        return np.asarray(self.free * (np.maximum(prices.gains, 0) - hands * prices.gains) / self.worth)

    def regrets(self, hands: Floats, prices: ShovePrices) -> Floats:
        by_turn = (self.missed(hands, prices) * prices.weights).sum(axis=1)
        return np.bincount(self.actors, by_turn, self.pricer.game.seats).astype(float)

    def solve(self, accuracy: float, job: Job) -> tuple[Floats, ShovePrices]:
        """Optimistic gradient ascent (Daskalakis et al., 2018), which converges where plain ascent circles.

        Each hand's step is scaled by the size of its own recent gains, so a rare turn converges as fast.
        """
        hands = np.where(self.free, 0.3, self.fixed)
        last: Floats = np.zeros(hands.shape)
        size = last
        closest: tuple[float, Floats, ShovePrices] | None = None
        for done in range(MOST_ROUNDS):
            job.check()
            in_full = done % 4 == 0
            prices = self.pricer.price(hands, three_way=in_full)
            if in_full:
                exploitability = self.regrets(hands, prices).max()
                # A small total can hide a wrong hand in a chart that seldom comes up.
                tidy = done >= _PATIENCE or self.missed(hands, prices).max() <= 4 * accuracy
                if exploitability <= accuracy and tidy:
                    return hands, prices
                if closest is None or exploitability < closest[0]:
                    closest = exploitability, hands, prices
            gains = self.free * prices.gains / self.worth
            heading, last = 2 * gains - last, gains
            size = 0.7 * size + 0.3 * heading**2
            hands = np.clip(hands + heading / (np.sqrt(size) + 0.002) * 5 / (done + 20), 0, 1)
        assert closest
        return closest[1:]
