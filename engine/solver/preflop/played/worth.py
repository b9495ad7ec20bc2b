"""What chips are worth to the player to act."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.solver.preflop.played.line import Line, Stakes, totals_of
from engine.table.settlement import seat_values

_LIGHT = 0.06


class Worth(NamedTuple):
    chip: float = 1.0  # of one in the pot, in prize money or in chips
    pressure: float = 0.0  # how far losing a stack outweighs winning it, or the reverse, for anyone still in


@lru_cache(maxsize=64)
def worth_at(line: Line) -> Worth:
    table, (_, icm, bounties) = line.table, line.stakes
    if not icm:
        return Worth()
    hero, seats, totals = table.seat, np.eye(len(table.stacks)), np.array(totals_of(table))
    rivals = [seat for seat in table.contenders if seat != hero]
    raisers = [move.seat for move in line.moves if move.aggressive and move.seat in rivals]
    rival = raisers[-1] if raisers else max(rivals, key=lambda seat: (table.bets[seat], seat))
    pots = np.maximum(table.stacks + table.in_play * seats[[rival, hero]], 1e-6 * line.blind)
    # Each opponent's stack against the actor's, from a table with the pot shared out.
    even = np.where(
        table.live,
        totals + (table.in_play - totals @ table.live + np.dot(table.stacks, table.live)) / (len(rivals) + 1),
        table.stacks,
    )
    swings = np.minimum(even[rivals], even[hero])[:, None] * (seats[hero] - seats[rivals])
    stacks = np.vstack([pots, even, even + swings, even - swings])
    takers = np.zeros((len(stacks), *seats.shape))
    takers[3 : 3 + len(rivals), :, hero], takers[3 + len(rivals) :, hero] = 1, seats[rivals]
    values = seat_values(stacks, icm, totals.tolist(), bounties, takers)
    if values[1, hero] - values[0, hero] <= 1e-12 * values[1, hero]:
        return Worth()  # Equal prizes for all leave only the chips at stake.
    won, lost = np.split(values[3:] - values[2], 2)
    rows = np.arange(len(rivals))
    ratios = np.append(-lost[:, hero] / won[:, hero], -won[rows, rivals] / lost[rows, rivals])
    pressure = float(np.abs(np.log(np.nan_to_num(ratios, nan=1).clip(1e-3, 1e3))).max())
    return Worth(
        float(values[1, hero] - values[0, hero]) / table.in_play, pressure if pressure > 1e-6 else 0.0
    )


def as_solved(line: Line) -> Line:
    """Where prizes hardly change the play, solves for chips will do."""
    return line if worth_at(line).pressure > _LIGHT else line._replace(stakes=Stakes(line.stakes.rake))
