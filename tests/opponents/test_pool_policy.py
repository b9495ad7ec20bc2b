"""What the pool's policy keeps for one board, against what it works out afresh for several."""

from dataclasses import replace

import pytest

from engine.analysis.analyse import analyse
from engine.base.jobs import Job
from engine.opponents.pool.policy import probabilities
from engine.scenario.addresses import with_input
from engine.scenario.settings.leanings import TYPES, Read
from engine.tree.fixed import situation_at
from engine.tree.history import history_steps
from tests.spots import spot_of


def edits(spot):
    yield spot
    yield with_input(spot, "BB.range", "12%")
    yield spot.but(board="Qh 7s 2c 9d Ah")
    yield spot.but(population="pluribus")
    yield with_input(spot, "BB.stack", 40)
    for name in TYPES:
        yield spot.but(players=[player.but(read=Read(named=(name,))) for player in spot.players])


def test_no_edit_is_answered_with_the_chances_of_another():
    for scenario in edits(spot_of(board="Qh 7s 2c 9d 4h")):
        dealer = analyse(scenario).play.dealer
        situations = [step.situation for step in history_steps(dealer.game)]
        situations += [situation_at(dealer, n, dealer.ranges.weights, Job()) for n in dealer.game.decisions]
        for situation in situations:
            afresh = probabilities(replace(situation, boards=situation.boards.repeat(2, axis=0)))
            assert probabilities(situation) == pytest.approx(afresh[:, :1], abs=1e-6), situation.place
