"""What a line is worth when it stops before the hand is over, in a scenario whose lines play out.

The pool plays each such line to the end on some thousands of deals. What that adds to checking down is then
fitted, by ridge regression, as a sum of one smooth term for each player's hand. So every hand gets a value
without being dealt often, the value is linear in each range, and the players' gains still add up.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.cards.combos import COMBOS, unblocked_on
from engine.equity.store import STORE
from engine.opponents.pool.betting import states_along
from engine.opponents.pool.hands import hand_features
from engine.opponents.pool.playing_on import VALUE, WAYS, played_on
from engine.opponents.pool.policy import offsets_in, pool_of
from engine.opponents.pool.rollouts import Lineup, Played, Rollouts
from engine.opponents.pool.shoe import RolloutDeals, Shoe
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.pool import HAND_FEATURES
from engine.scenario.estimates import plays_out
from engine.scenario.game import Node
from engine.table.settlement import Payoffs
from engine.tree.dealer import Dealer, Measure
from engine.tree.fixed import Strategies, seen_after
from engine.tree.leaves import Leaf, Leaves, Showdown
from engine.tree.priced_hand import priced_for_the_hand
from engine.tree.reach import Reach, narrowed, times

_ALL_DEALS = 2**18  # for a whole tree
_FEWEST, _MOST, _MOST_PREFLOP = 2**9, 2**14, 2**16  # for one line
_RIDGE = 15.0  # as many deals as a feature needs before it is half believed


@dataclass(frozen=True)
class _Fit:
    """Columns run over the kinds of `Payoffs`, and within each over the seats."""

    seats: list[int]
    slopes: Floats  # [seat in `seats`, feature, column]
    base: Floats  # [column]
    own_hand: Floats  # [column]: added for the hero's `hand`, which gets deals of its own
    error: float  # of the hero's value

    @property
    def nbytes(self) -> int:
        return self.slopes.nbytes


class _Ending(NamedTuple):
    node: Node
    ranges: Reach  # as the policies see them
    share: float  # of the deals, with every `best` action counted as taken


def played_out(dealer: Dealer, fixed: Strategies) -> dict[Node, "PlayedOut"]:
    """The endings that the scenario plays out, after its fixed policies. Each is fitted on first use."""
    game = dealer.game
    if not plays_out(game.scenario):
        return {}
    endings = list(_endings(game.root, dealer.ranges.weights, 1.0, fixed))
    claims = np.array([ending.share for ending in endings]) ** (2 / 3)
    most = _MOST if game.spot.board else _MOST_PREFLOP
    wanted = (claims * min(most, _ALL_DEALS / (claims.sum() or 1))).clip(_FEWEST)
    counts = 2 ** np.log2(wanted).round().astype(int)  # Few sizes, so that a small edit finds old fits.
    return {end.node: PlayedOut(dealer, end, int(count)) for end, count in zip(endings, counts, strict=True)}


def fitted_leaves(dealer: Dealer, fixed: Strategies, job: Job) -> Leaves:
    """The scenario's leaves, with the slow work done while it can be stopped."""
    chosen = played_out(dealer, fixed)
    spread(lambda leaf: leaf.fit, chosen.values(), job)
    leaves = Leaves(dealer, chosen)
    return Leaves(dealer, {**chosen, **priced_for_the_hand(leaves, job)})


def _endings(node: Node, ranges: Reach, share: float, fixed: Strategies) -> Iterator[_Ending]:
    if node.unfinished and node.spec.realisation is None:
        yield _Ending(node, ranges, share)
    for index, child in enumerate(node.children):
        after, seat = seen_after(node, index, ranges, fixed), node.table.seat
        yield from _endings(child, after, share * float(after[seat].mean() / ranges[seat].mean()), fixed)


class PlayedOut(Leaf):
    def __init__(self, dealer: Dealer, ending: _Ending, deals: int) -> None:
        super().__init__(dealer, ending.node)
        self._ending, self._count = ending, deals
        self._terms: dict[Measure, list[Floats]] = {}
        # Heads-up, a check down is a quick and exact start. With more players it is neither.
        self._check_down = Showdown(dealer, self.end).payout if len(dealer.ranges.seats) == 2 else None

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        dealer, end, start = self.dealer, self.end, self._check_down
        mass = dealer.masses(end.depth, seat, reach) if mass is None else mass
        values = dealer.showdown(end, seat, reach, start, measure, mass) if start else 0 * mass
        for other, term in zip(self.fit.seats, self._terms_of(measure), strict=True):
            if other == seat:
                values = values + times(term, mass)
            else:  # Weights may not be negative.
                lifted = narrowed(reach, other, term - term.min())
                values = values + dealer.masses(end.depth, seat, lifted) + term.min() * mass
        return values

    @property
    def error(self) -> float:
        return self._ending.share * self.fit.error

    @cached_property
    def fit(self) -> _Fit:
        end, game, ending, count = self.end, self.dealer.game, self._ending, self._count
        scenario, spot, boards = game.scenario, game.spot, self.dealer.runouts.boards[end.depth]
        pool, offsets = pool_of(scenario), offsets_in(scenario)
        lineup = Lineup(pool, offsets, spot.hero, load_pool(PROFESSIONALS))
        state = states_along(spot.start, end.moves, scenario.names)[-1:]
        seats, free = list(end.table.contenders), unblocked_on(boards, np.arange(COMBOS))
        ranges: list[Floats | None] = [None] * len(ending.ranges)
        for seat in self.dealer.ranges.seats:
            weights = self.dealer.ranges.by_combo(seat, ending.ranges[seat])
            ranges[seat] = weights.repeat(len(boards) // len(weights), axis=0) * free

        def sample(held: list[Floats | None], count: int) -> tuple[Floats, Floats]:
            deals = Shoe(boards, spot.dead, held, seed=0).deal(0, count)
            rollouts = Rollouts(lineup, state, end.table, scenario.rake)
            played = rollouts.play(deals, int(state["actor"][0]), WAYS)
            known = deals.boards[:, : boards.shape[1]]
            features = np.hstack([hand_features(known, deals.hands[:, seat]) for seat in seats])
            return features, self._gains(deals, played)

        def make() -> _Fit:
            features, gains = sample(ranges, count)
            means, column = features.mean(axis=0, dtype=float), len(ranges) + spot.hero
            centred = features - means.astype(np.float32)
            squares = (centred.T @ centred).astype(float) + _RIDGE * np.eye(len(means))
            slopes = np.linalg.solve(squares, centred.T.astype(float) @ (gains - gains.mean(axis=0)))
            base, own_hand = gains.mean(axis=0) - means @ slopes, np.zeros(gains.shape[1])
            if spot.hand is not None and spot.hero in seats:
                alone = [
                    *ranges[: spot.hero],
                    free * (np.arange(COMBOS) == spot.hand) * 1.0,
                    *ranges[spot.hero + 1 :],
                ]
                features, gains = sample(alone, min(count, _MOST))
                own_hand = gains.mean(axis=0) - base - features.mean(axis=0, dtype=float) @ slopes
            error = float(gains[:, column].std() / np.sqrt(len(gains)))
            return _Fit(seats, slopes.reshape(len(seats), HAND_FEATURES, -1), base, own_hand, error)

        arrays = [boards, offsets, *(np.zeros(0) if weights is None else weights for weights in ranges)]
        digest = hashlib.blake2b(b"|".join(array.tobytes() for array in arrays)).digest()
        terms = spot.start, end.moves, spot.table, spot.dead, spot.hero, spot.hand, scenario.names
        return STORE.get(("play out", digest, terms, end.settlement, pool, count), make)

    def _gains(self, deals: RolloutDeals, played: Played) -> Floats:
        """[deal, column]: what playing out pays, less checking down if the line is priced from that."""
        assert self.end.settlement
        hero = self.dealer.game.spot.hero
        plays = played_on(played, deals, hero, self.end.settlement)
        gains = max(plays, key=lambda paid: paid[:, VALUE, hero].mean()).reshape(len(deals.keys), -1)
        if self._check_down:
            places = (deals.strengths[:, :, None] > deals.strengths[:, None, :]).sum(axis=2)
            _, first, which = np.unique(places @ 10 ** np.arange(places.shape[1]), True, True)
            gains -= np.hstack(self._check_down(places[first]))[which]
        return gains

    def _terms_of(self, measure: Measure) -> list[Floats]:
        """For each of the fit's seats, [row, hand]."""
        if measure not in self._terms:
            column = Payoffs._fields.index(measure.kind) * len(self.dealer.ranges.combos) + measure.seat
            spot, fit, terms = self.dealer.game.spot, self.fit, []
            for seat, slopes in zip(fit.seats, fit.slopes[:, :, column], strict=True):
                combos = self.dealer.ranges.combos[seat]
                term = _weighed_features(self.dealer.runouts.boards[self.end.depth], combos, slopes)
                term += fit.base[column] / len(fit.seats)
                terms.append(term + fit.own_hand[column] * (combos == spot.hand) * (seat == spot.hero))
            self._terms[measure] = terms
        return self._terms[measure]


def _weighed_features(boards: Ints, combos: Ints, slopes: Floats) -> Floats:
    return np.array([np.einsum("hf,f->h", hand_features(board[None], combos), slopes) for board in boards])
