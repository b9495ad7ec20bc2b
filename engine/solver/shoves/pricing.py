"""What each hand gains by going all in at each turn of a shove game, given everyone's charts.

Card removal is exact between a player's own hand and each opponent, and among the players of a showdown.
What one opponent's action says about another's cards, as when many folds leave the deck rich in aces, is
counted a pair of players at a time.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.equity.orderings import ORDERINGS, pot_shares
from engine.solver.shoves.finishes import DEALT, HANDS, finishes, reordered
from engine.solver.shoves.game import ShoveGame

_TREMBLE = 1e-7  # So that even an empty chart has a range to reply to (trembling hand: Selten, 1975).


class ShovePrices(NamedTuple):
    gains: Floats  # [turn, hand]: going all in, less folding
    weights: Floats  # [turn, hand]: the chance of being dealt the hand and then reaching the turn
    endings: Floats  # the chance of each
    ev: Floats  # by seat


class _Level(NamedTuple):
    """One seat's turns, and the rows that folding and going in lead to: turns first, then endings."""

    turns: slice
    folded: Ints
    entered: Ints


class ShovePricer:
    """An all-in is numbered as its turn is, and a fold by that plus the number of turns."""

    def __init__(self, game: ShoveGame) -> None:
        self.game, self.tables = game, finishes()
        turns, seats, count = game.turns, game.seats, len(game.turns)
        self._meets = self.tables.meets
        strength = pot_shares(2, 0) @ self.tables.two_way.sum(axis=2)
        self._tremble = _TREMBLE * (strength / strength.max()) ** 20
        self._actors = np.array([turn.seat for turn in turns])

        at = {(turn.seat, turn.facing): index for index, turn in enumerate(turns)}
        ending_at = {ending: count + index for index, ending in enumerate(game.endings)}

        def next_row(seat: int, line: tuple[int, ...]) -> int:
            rows = [at[later, line] for later in range(seat + 1, seats) if (later, line) in at]
            return rows[0] if rows else ending_at[line]

        def actions(line: tuple[int, ...], until: int) -> list[int]:
            """By seat, the action that led here; one past the last number for a seat that has taken none."""
            found = [at.get((seat, tuple(s for s in line if s < seat))) for seat in range(seats)]
            return [
                2 * count if turn is None or seat >= until else turn + count * (seat not in line)
                for seat, turn in enumerate(found)
            ]

        self._levels = []
        for seat in np.unique(self._actors).tolist():
            first, last = np.searchsorted(self._actors, [seat, seat + 1])
            own = turns[first:last]
            entered = [next_row(seat, (*turn.facing, seat)) for turn in own]
            folded = [r if t.forced else next_row(seat, t.facing) for t, r in zip(own, entered, strict=True)]
            self._levels.append(_Level(slice(first, last), np.array(folded), np.array(entered)))
        self._before = np.array([actions(turn.facing, turn.seat) for turn in turns])
        self._paths = np.array([actions(ending, seats) for ending in game.endings])

        self._payoffs = game.payoffs()
        self._means = np.array([rows[0] for rows in self._payoffs])  # [ending, seat]
        # [turn or ending, seat, hand]: what a seat that holds the hand expects from there on
        self._values = np.zeros((count + len(game.endings), seats, HANDS))
        self._values[count:] = self._means[:, :, None]
        self._pairs, self._threes = (self._showdowns(size) for size in (2, 3))
        folds = np.zeros((len(self._pairs.endings), 2 * count + 1))
        np.put_along_axis(folds, self._paths[self._pairs.endings], 1, axis=1)
        self._folds = folds[:, count:-1]

    def _showdowns(self, size: int) -> "_Showdowns":
        endings = [index for index, ending in enumerate(self.game.endings) if len(ending) == size]
        seats = np.array([self.game.endings[index] for index in endings], int).reshape(-1, size)
        payoffs = np.array([self._payoffs[index] for index in endings])
        payoffs = payoffs.reshape(-1, len(ORDERINGS[size]), self.game.seats)
        own = [
            payoffs[np.arange(len(endings)), :, seats[:, role]][:, reordered(_seen_by(role, size))]
            for role in range(size)
        ]
        turns = np.take_along_axis(self._paths[endings], seats, axis=1)
        return _Showdowns(np.array(endings, int), seats, turns, payoffs, np.stack(own, axis=1))

    def price(self, charts: Floats, *, three_way: bool = True) -> ShovePrices:
        """`charts` is [turn, hand]. Three-way pots cost most and change least, so they may be kept."""
        count = len(charts)
        charts = charts * (1 - 2 * _TREMBLE) + self._tremble
        shares, given_hand = charts @ DEALT, charts @ self._meets.T
        # [action, hand]: how much likelier the action makes it that another player holds the hand
        likelihoods = np.vstack([given_hand / shares[:, None], (1 - given_hand) / (1 - shares[:, None])])
        given_action = (likelihoods * DEALT) @ charts.T
        odds_ratios = np.vstack([_odds(given_action) / _odds(shares), np.ones(count)])
        by_earlier = np.take_along_axis(odds_ratios.T, self._before, axis=1)  # [turn, earlier seat]
        odds_ratio = by_earlier.prod(axis=1)

        self._price_pairs(charts, np.exp(self._folds @ np.log(likelihoods[count:])))
        if three_way and len(self._threes.endings):
            self._price_threes(charts)

        # [turn, seat, hand]: the chance of an all-in, as seen by a seat that knows its own hand
        odds = _odds(given_hand)[:, None] * (odds_ratio[:, None] / by_earlier)[:, :, None]
        chances = odds / (1 + odds)
        chances[np.arange(count), self._actors] = charts
        values, gains = self._values, np.empty(charts.shape)
        for turns, folded, entered in reversed(self._levels):
            stayed_out = values[folded]
            gain = values[entered] - stayed_out
            values[turns] = stayed_out + chances[turns] * gain
            gains[turns] = gain[:, self._actors[turns.start]]

        faced = chances[self._before % count, self._actors[:, None]]  # [turn, earlier seat, hand]
        before = self._before[:, :, None]
        weights = np.where(before < count, faced, np.where(before < 2 * count, 1 - faced, 1)).prod(axis=1)
        overall = 1 - 1 / (1 + _odds(shares) * odds_ratio)
        endings = np.concatenate([overall, 1 - overall, [1]])[self._paths].prod(axis=1)
        endings /= endings.sum()
        return ShovePrices(gains, weights * DEALT, endings, endings @ self._means)

    def _price_pairs(self, charts: Floats, folded: Floats) -> None:
        pairs = self._pairs
        ranges = charts[pairs.turns] * folded[:, None]  # [ending, role, hand]
        met = ranges[:, ::-1].reshape(-1, HANDS) @ self.tables.two_way.reshape(-1, HANDS).T
        met = met.reshape(len(ranges), 2, len(ORDERINGS[2]), HANDS)
        self._keep(pairs, met / met.sum(axis=2, keepdims=True), ranges[:, 0] * DEALT * met[:, 0].sum(axis=1))

    def _price_threes(self, charts: Floats) -> None:
        threes = self._threes
        sharing = defaultdict(list)  # The costly half of the sum is shared by all with one first opponent.
        for ending, turns in enumerate(threes.turns.tolist()):
            for role in range(3):
                _, first, second = _seen_by(role, 3)
                sharing[turns[first]].append((ending, role, turns[second]))
        groups = [np.array(group).T for group in sharing.values()]
        found = self.tables.against_two(charts[list(sharing)], [charts[group[2]] for group in groups])
        chances = np.empty((len(threes.endings), 3, len(ORDERINGS[3]), HANDS))
        for group, part in zip(groups, found, strict=True):
            chances[group[0], group[1]] = part
        ranges = charts[threes.turns]
        room = (ranges[:, 1:] @ self._meets.T).prod(axis=1)
        self._keep(threes, chances, ranges[:, 0] * DEALT * room)

    def _keep(self, showdowns: "_Showdowns", chances: Floats, first_range: Floats) -> None:
        """From [ending, role, ordering, hand]. A seat that has folded takes the showdown's mean."""
        overall = np.einsum("eoh,eh->eo", chances[:, 0], first_range / first_range.sum(axis=1, keepdims=True))
        means = np.einsum("eo,eos->es", overall, showdowns.payoffs)
        rows = len(self.game.turns) + showdowns.endings
        self._means[showdowns.endings], self._values[rows] = means, means[:, :, None]
        self._values[rows[:, None], showdowns.seats] = (showdowns.own[:, :, None] @ chances)[:, :, 0]


class _Showdowns(NamedTuple):
    """All the endings with the same number of players in. A role is a player's place among those."""

    endings: Ints
    seats: Ints  # [ending, role]
    turns: Ints  # [ending, role]: where each went in
    payoffs: Floats  # [ending, ordering, seat]
    own: Floats  # [ending, role, ordering]: each one's own payoff, with that player first in the ordering


def _seen_by(role: int, size: int) -> tuple[int, ...]:
    return (role, *(other for other in range(size) if other != role))


def _odds(chance: Floats) -> Floats:
    return chance / (1 - chance)
