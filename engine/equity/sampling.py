"""Monte Carlo equity. Batches are seeded by their number, so threads change nothing but the time."""

import math

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job, spread
from engine.cards.deck import Cards
from engine.equity import playing
from engine.equity.result import EquityResult, equity_and_wins, result_of, standard_errors
from engine.equity.sampler import Sampler

TARGET_ERROR = 0.0002
_BATCH, _CROWDED_BATCH = 32_768, 2048
_MOST_BATCHES = 256  # Where the search for the target error gives up, and reports the error reached.
_BATCHES_A_ROUND = 1024  # Bounds the memory of a very long run.


def sample(
    ranges: Floats, board: Cards, dead: Cards, trials: int | None, seed: int, threads: int | None, job: Job
) -> EquityResult:
    """Play `trials` deals, or as many as bring every player's error down to the target."""
    sampler = Sampler(ranges)
    size = _CROWDED_BATCH if sampler.crowded else _BATCH
    wanted, played, shown = trials or 2 * size, 0, 0.0

    def play(first: int) -> Floats:
        nonlocal shown
        batch = sampler.play(min(size, wanted - first), board, dead, seed, first // size)
        if (trials or played) and first / wanted >= shown + 0.01:
            shown = first / wanted
            job.progress(shown)
        return playing.tally(batch.winners, batch.deals.weights, len(ranges))

    sums = np.zeros((1 << len(ranges), 2))
    while played < wanted:
        stop = min(wanted, played + _BATCHES_A_ROUND * size)
        sums += np.sum(spread(play, range(played, stop, size), job, threads), axis=0)
        played = stop
        if not trials:
            excess = (standard_errors(sums).max() / TARGET_ERROR) ** 2 if sums.any() else 4.0
            if excess > 1:
                wanted = min(math.ceil(1.02 * excess * played / size), _MOST_BATCHES) * size
    if not sums.any():
        raise InputError(f"these ranges overlap so much that {played:,} trials found no deal", "trials")
    return result_of(*equity_and_wins(sums[:, 0]), standard_errors(sums), played)
