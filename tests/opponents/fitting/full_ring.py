"""Scores a full-ring pool against the six-max ones, on a fifth of the PokerStars sittings that it never saw.

`python -m tests.opponents.fitting.full_ring FOLDER` takes a few minutes. Few cards are known, so a pool's
prediction is its play summed over the range that it gives the player.
"""

import sys
from pathlib import Path

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import unblocked
from engine.opponents.fitting.examples import public_predictions, voluntary_moves
from engine.opponents.fitting.pool_fit import fit_pool
from engine.opponents.fitting.population_fit import fit_population
from engine.opponents.fitting.shipped import SOURCES, source_hands
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import FITTED, FULL_RING, load_pool, load_population
from engine.opponents.population.model import KIND_OF, RAISE
from tests.opponents.fitting.validation import losses, split


def range_losses(hand, pool):
    """A fold where a check is free is left out, since no pool has one."""
    reading, ranges = Reading(replay := Replay(hand), pool), {}
    for turn in np.flatnonzero(replay.chosen):
        move, chances = replay.moves[turn], reading.chances(turn)
        if move.do != "fold" or move.before.to_call:
            held = ranges.get(move.seat, 1) * unblocked(replay.board(turn))
            taken = chances[RAISE:].sum(axis=0) if move.aggressive else chances[KIND_OF[move.do]]
            yield -np.log(np.average(taken, weights=held))
            ranges[move.seat] = held * reading.likelihood(turn) + 1e-30


def main(folder):
    fitted, held_out = split(source_hands(folder, FULL_RING), 3)
    own = fit_population(fitted, *SOURCES[FULL_RING], None, Job())
    own = own.but(pool=fit_pool(fitted, load_pool("bovada"), Job(), lambda _: None))
    taken = [KIND_OF[move.do] for hand in held_out for move in voluntary_moves(hand).values()]
    for name in FITTED:
        model = own if name == FULL_RING else load_population(name)
        public = losses(np.concatenate(public_predictions(held_out, model)), taken).mean()
        summed = np.mean([loss for hand in held_out for loss in range_losses(hand, model.pool)])
        print(f"{name}: frequencies {public:.3f}, pool {summed:.3f}, over {len(taken):,} decisions")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
