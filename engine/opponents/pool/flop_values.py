"""What seeing a flop is worth, as a small model fitted to rollouts.

Before the flop the luck of later streets swamps the differences between options, so a review stops its
rollouts at the flop and takes this in place of the rest. It starts from the hands' all-in equity, and every
correction for position, initiative and playability fades as the stacks get shorter.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import CELL_OF
from engine.equity.preflop import preflop_matchups
from engine.opponents.pool.betting import State
from engine.opponents.pool.hands import lookups
from engine.opponents.population.pool import POT_CAPS, Pool
from engine.table.settlement import Rake

_RIVAL_FEATURES = [0, 2, 3, 4, 5, 6, 7, 9, 10]  # how good a starting hand is, its top card, suited, paired


class Flops(NamedTuple):
    """One seat's side of some deals whose first round has closed. Each is by deal."""

    behind: Floats  # its stack, with any bet that no one called
    pot: Floats  # that it can win
    equity: Floats
    hand: Floats  # [deal, feature]
    settings: Floats  # [deal, setting]: each gives the hand's features weights of their own
    terms: Floats  # [deal, term]

    @classmethod
    def of(cls, states: State, which: Ints, hands: Ints, seat: int) -> "Flops":
        """`which` is each deal's state, and `hands` is [deal, seat]."""
        seats = hands.shape[1]
        put_in, stacks = (states["paid"] + states["bets"])[:, :seats], states["stacks"][:, :seats]
        rivals = (states["live"][:, :seats] > 0) & (np.arange(seats) != seat)
        called = np.minimum(put_in[:, seat], np.delete(put_in, seat, axis=1).max(axis=1))
        pot = np.maximum(states["middle"] + np.minimum(put_in, called[:, None]).sum(axis=1), 1e-12)
        depth = np.log1p(np.minimum(np.minimum(stacks[:, seat], (stacks * rivals).max(axis=1)) / pot, 60))
        count, raises, leader = rivals.sum(axis=1), states["raises"][:, 0], states["leader"][:, 0]
        last, first = ~rivals[:, seat:].any(axis=1), ~rivals[:, :seat].any(axis=1)
        leads, crowd = leader == seat, np.minimum(count - 1, 3)
        kinds = [depth > 0, depth, last, first, leads, leads * last, raises == 0, raises > 1, raises > 2]
        kinds += [leads * (raises > 1), crowd > 0, crowd, (crowd > 0) * last, states["position"][:, seat] < 0]
        contexts = np.column_stack([*(depth * kind for kind in kinds), crowd > 0, crowd])[which]
        settings = np.column_stack([depth, depth**2 / 3, depth * (crowd > 0), depth * leads])[which]

        matchups, mine, rivals = preflop_matchups(()), hands[:, seat, None], rivals[which]
        ahead = (matchups.wins[mine, hands] + matchups.ties[mine, hands] / 2) / matchups.runouts
        equity = 1 / (1 + (rivals * (1 / np.maximum(ahead, 1e-3) - 1)).sum(axis=1))
        edge, starting = 2 * equity - 1, lookups().preflop
        powers = np.column_stack([np.ones(len(edge)), edge, edge**2, edge**3])
        weights = rivals / np.maximum(count[which, None], 1)
        theirs = (
            np.einsum("ds,dsf->df", weights, starting[:, _RIVAL_FEATURES][CELL_OF[hands]]) * settings[:, :1]
        )
        hand = starting[CELL_OF[hands[:, seat]]]
        terms = [(contexts[:, :, None] * powers[:, None]).reshape(len(edge), -1), theirs]
        terms += [theirs * edge[:, None], theirs * hand[:, 2:3]]
        behind = stacks[:, seat] + put_in[:, seat] - called
        return cls(behind[which], pot[which], equity, hand, settings, np.hstack(terms))

    @property
    def inputs(self) -> Floats:
        """[deal, FLOP_TERMS]"""
        by_setting = (self.settings[:, :, None] * self.hand[:, None]).reshape(len(self.hand), -1)
        return np.hstack([self.terms, by_setting])

    def final_stacks(self, pool: Pool, rake: Rake | None) -> Floats:
        """[deal], on average, where the seat holds the same hand in every deal.

        The model's columns are the gain, and then the pot won up to each of `POT_CAPS`.
        """
        slopes, own = pool.flop_slopes, self.terms.shape[1]
        by_setting = np.einsum(
            "f,sfc->sc", self.hand[0], slopes[own:].reshape(self.settings.shape[1], -1, slopes.shape[1])
        )
        pots = self.equity[:, None] + self.terms.dot(slopes[:own]) + self.settings.dot(by_setting)
        gain = pots[:, 0]
        if rake and rake.percent:
            rate = rake.percent / 100
            reach = np.minimum((np.inf if rake.cap is None else rake.cap) / (rate * self.pot), POT_CAPS[-1])
            place = np.interp(reach, POT_CAPS, np.arange(1, len(POT_CAPS) + 1))
            won = (pots * np.maximum(1 - np.abs(place[:, None] - np.arange(pots.shape[1])), 0)).sum(axis=1)
            gain = gain - rate * won * np.minimum(reach, 1)
        return np.asarray(self.behind + self.pot * gain)
