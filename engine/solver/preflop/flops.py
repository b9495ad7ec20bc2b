"""The endings that go to a flop: what the model is asked about them, and how its answer is paid."""

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.solver.preflop.endings import RESIDUAL, Endings, Showdowns, Worth
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.flop_model import flop_residuals
from engine.solver.preflop.game import PreflopGame

_AT_ONCE = 256  # so that the model's arrays stay in the processor's cache


class FlopEndings:
    """Those of one group in which so many players have chips left. Arrays are [ending, player]."""

    def __init__(self, game: PreflopGame, group: Showdowns, players: int, endings: Endings, worth: Worth):
        which = np.flatnonzero(group.bets_on.sum(axis=1) == players)
        rows, size = np.arange(len(which)), group.size
        # They have all put in the same, so their slots are in the order of play.
        places = np.nonzero(group.bets_on[which])[1].reshape(-1, players)
        self.nodes, self.seats = group.nodes[which], np.take_along_axis(group.seats[which], places, 1)
        self.slots = endings.first_slot[self.nodes, None] + places
        self.rows = endings.residual_row[self.slots]
        pot, behind = group.total[which], np.take_along_axis(group.behind[which], self.seats, 1)

        # Each player wins every pot from the deepest other, or loses it to them, with and without the stacks.
        rivals = np.where(np.eye(players, dtype=bool), -1, behind[:, None]).argmax(axis=2)
        at_risk = np.minimum(behind, np.take_along_axis(behind, rivals, 1))
        values = np.empty((2, 2, players, len(which), endings.mean.shape[1]))
        for player in range(players):
            sides = np.full(len(which), player), rivals[:, player]
            for side, (won, lost) in enumerate((sides, sides[::-1])):
                stacks, takers = group.paid(which, places[rows, won, None].repeat(size, axis=1))
                values[0, side, player] = worth(stacks, takers)
                stacks[rows, self.seats[rows, won]] += at_risk[:, player]
                stacks[rows, self.seats[rows, lost]] -= at_risk[:, player]
                values[1, side, player] = worth(stacks, takers)
        (pot_won, pot_lost), (all_won, all_lost) = values[:, :, np.arange(players), rows[:, None], self.seats]
        swing = pot_won - pot_lost
        self._collision = (values[1] - values[0]).mean(axis=(0, 1))  # [ending, seat]

        # No bet can win an all-in player's part of the pot.
        shares_out = np.cumsum(~group.bets_on[which][:, ::-1], axis=1)[:, ::-1] / np.arange(size, 0, -1)
        self._scale = swing * (1 - (group.pots[which] * shares_out).sum(axis=1) / pot)[:, None]
        rake = game.rake if size == players else None
        self._inputs = Flops(
            ranges=np.empty(0),
            stack_to_pot=at_risk.max(axis=1) / pot,
            rake=rake.percent if rake else 0.0,
            rake_cap=(np.inf if not rake or rake.cap is None else rake.cap) / pot,
            wins=ratio(all_won - pot_lost, swing, 1),
            losses=ratio(all_lost - pot_lost, swing, 0),
        )

    def inputs(self, ranges: Floats, which: Ints) -> Flops:
        """`ranges` are by residual row."""
        held, all_ = ranges[self.rows[which], :HANDS], self._inputs
        held /= held.max(axis=2, keepdims=True)
        terms = all_.stack_to_pot[which], all_.rake, all_.rake_cap[which]
        return Flops(held, *terms, all_.wins[which], all_.losses[which])

    def batches(self, reached: Bools) -> list[Ints]:
        """The endings whose nodes are `reached`."""
        which = np.flatnonzero(reached[self.nodes])
        return [which[at : at + _AT_ONCE] for at in range(0, len(which), _AT_ONCE)]

    def refresh(self, ranges: Floats, which: Ints, residuals: Floats, step: float = 1) -> None:
        """Moves `residuals` that share of the way to what the model gives."""
        scale, rows = (step * self._scale[which, :, None]).astype(np.float32), self.rows[which]
        found = flop_residuals(self.inputs(ranges, which)) * scale
        residuals[rows, :HANDS] = found if step == 1 else found + (1 - step) * residuals[rows, :HANDS]

    def pay_onlookers(self, endings: Endings, which: Ints) -> None:
        """Under ICM, what the players lose by risking their stacks goes to those who have folded."""
        collision, seats = self._collision[which], self.seats[which]
        lost = -endings.notes[self.slots[which], RESIDUAL].sum(axis=1)
        often = ratio(lost, -np.take_along_axis(collision, seats, 1).sum(axis=1), 0).clip(0, 1)
        np.put_along_axis(collision, seats, 0, 1)
        endings.mean[self.nodes[which]] += often[:, None] * collision


def flop_endings(
    game: PreflopGame, groups: list[Showdowns], endings: Endings, worth: Worth
) -> list[FlopEndings]:
    return [
        FlopEndings(game, group, players, endings, worth)
        for group in groups
        for players in np.unique(group.bets_on.sum(axis=1)).tolist()
        if players
    ]
