"""The compiled river against the walks that it stands in for."""

import numpy as np
import pytest

import engine
from engine.base.jobs import Job
from engine.tree import river
from engine.tree.dealer import Measure
from engine.tree.walk import BestResponse, TallyWalk
from tests.spots import spot_of
from tests.tree.spots import random_spot


def check_against_the_walks(scenario):
    play, start = engine.analyse(scenario).play.given_hand()
    root = play.game.root
    for seat in play.dealer.ranges.seats:
        compiled, walked = (BestResponse(play.leaves, dict(play.strategies), seat, Job()) for _ in range(2))
        assert river.is_small_river(compiled)
        river.respond(compiled, start)
        walked.values(root, start)
        for line, picks in walked.chosen.items():
            assert np.array_equal(compiled.chosen[line], picks), line

        measure = Measure(play.game.spot.hero)
        compiled, walked = (TallyWalk(play.leaves, play.strategies, seat, measure, Job()) for _ in range(2))
        assert river.tally(compiled, start) == pytest.approx(walked.values(root, start), abs=1e-8)
        assert compiled.tallies.keys() == walked.tallies.keys()
        for line, tally in walked.tallies.items():
            for found, wanted in zip(compiled.tallies[line], tally, strict=True):
                assert found == pytest.approx(wanted, abs=1e-8), line


@pytest.mark.parametrize("seed", range(60))
def test_random_trees_with_lines_that_are_never_taken(seed):
    check_against_the_walks(random_spot(seed, 2, 5, hands=2 + seed % 8))


@pytest.mark.parametrize("hand", [None, "AsQs"])
def test_a_new_spot(hand):
    check_against_the_walks(spot_of(board="Qh 7s 2c 9d 4h").but(hand=hand))
