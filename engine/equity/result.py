"""What an equity calculation gives."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats


@dataclass(frozen=True)
class EquityResult:
    """Shares of the pot, one for each player: `equity` is `win` (pots won alone) plus `tie` (pots split).

    `error` is one standard error of each equity. It is 0, as is `trials`, when the result is `exact`.
    """

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    error: tuple[float, ...]
    exact: bool
    trials: int


def result_of(equity: Floats, win: Floats, error: Floats | None = None, trials: int = 0) -> EquityResult:
    equity = np.clip(equity, 0, 1)
    win = np.clip(win, 0, equity)
    parts = equity, win, equity - win, np.zeros_like(equity) if error is None else error
    shares, wins, ties, errors = (tuple(part.tolist()) for part in parts)
    return EquityResult(shares, wins, ties, errors, error is None, trials)


def winners_shares(players: int) -> Floats:
    """[set of winners as bits, player]: each player's share of the pot."""
    winning = np.arange(1 << players)[:, None] >> np.arange(players) & 1
    shares: Floats = winning / np.maximum(winning.sum(axis=1, keepdims=True), 1)
    return shares


def equity_and_wins(by_winners: Floats) -> tuple[Floats, Floats]:
    """From the weight of the deals that each set of winners took."""
    players = len(by_winners).bit_length() - 1
    chances = by_winners / by_winners.sum()
    return chances @ winners_shares(players), chances[1 << np.arange(players)]


def standard_errors(sums: Floats) -> Floats:
    """Of each player's equity, from [set of winners, 2]: its deals' weights, and their squares."""
    weights, squares = sums.T
    equity = equity_and_wins(weights)[0]
    scatter = squares @ (winners_shares(len(equity)) - equity) ** 2
    # One made-up trial, half a pot from the mean, stops a short or one-sided run from claiming no error.
    uncertainty = (squares.sum() / weights.sum() / 2) ** 2
    errors: Floats = np.sqrt(scatter + uncertainty) / weights.sum()
    return errors
