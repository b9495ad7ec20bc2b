import time
from functools import partial

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text, parse_combo
from engine.scenario.settings.leanings import GradedBy
from engine.text.drills.graded import ask_action
from engine.text.drills.kinds import KINDS
from engine.text.drills.progress import trends
from engine.tracker.filters import Filter
from engine.training.marking import mark
from engine.training.own import like_these, mistakes
from engine.training.progress import Progress
from engine.training.spots import SpotDrill, own_spots
from tests.tracker.samples import phh, stored, timid
from tests.training.test_sources import deals, right

BIG_BLIND = "In the big blind against a raise"


def test_my_mistakes_are_graded_unasked_and_each_comes_once():
    stored(timid(4))
    *asked, end = deals(SpotDrill(mistakes(GradedBy(), Job(), np.random.default_rng(0)), ask_action), 5)
    assert end is None
    for deal in asked:
        assert (deal.question.kind, "fold" in right(deal.question)) == (BIG_BLIND, False)
        assert deal.question.reason.endswith("In the real hand: fold.")
        assert "Bud" not in deal.in_full(Job()).model_dump_json()


def test_a_situation_keeps_my_betting_and_changes_the_cards():
    stored([phh("p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cc, p3 cbr 7, p2 f")]).grade(Filter(), Job())
    drill = SpotDrill(like_these(GradedBy(), KINDS["Against flop bets"], Job()), ask_action)
    scenes = [deal.question.scene for deal in deals(drill, 12)]
    assert {(scene.to_call, scene.in_play) for scene in scenes} == {(3.5, 9)}
    assert min(len({scene.board for scene in scenes}), len({scene.cards for scene in scenes})) > 9


@pytest.mark.parametrize("kind", ["Against 3-bets", "Against turn bets"])
def test_with_no_library_the_pool_supplies_the_situation(kind):
    drill = SpotDrill(like_these(GradedBy(), KINDS[kind], Job()), ask_action)
    assert {deal.question.kind for deal in deals(drill, 3)} == {kind}


def test_real_hands_are_split_at_the_first_drill():
    raised = [
        phh("p3 cbr 5, p1 f, p2 cbr 20, p3 f", number=f"r{at}", time="2031-01-01 12:00:00")
        for at in range(12)
    ]
    stored([hand._replace(time="2020-01-01 12:00:00") for hand in timid(12)] + raised).grade(Filter(), Job())
    (deal,) = deals(SpotDrill(like_these(GradedBy(), KINDS[BIG_BLIND], Job()), ask_action), 1)
    Progress().record(deal.question, mark(deal.question, 0), time.mktime((2025, 1, 1, 0, 0, 0, 0, 0, 0)))
    played = trends(BIG_BLIND, GradedBy(), Job()).played
    assert (played.counts, played.shares, played.began) == ([12, 24], [0, 1], 12)
    assert played.words.endswith("0% right before your first drill, and 100% since. That is more than luck.")


@pytest.mark.parametrize(
    ("actions", "hero", "kind"), [("p3 cbr 5, p1 f, p2 f", 2, BIG_BLIND), ("p3 f, p1 f", 3, "When first in")]
)
def test_trash_is_obvious_before_the_flop_though_it_loses_little(actions, hero, kind):
    cards = ["AsAh" if seat == hero else "????" for seat in (1, 2, 3)]
    stored([phh(actions, cards, hero=hero)]).grade(Filter(), Job())

    def dealt(skip):
        drill = SpotDrill(like_these(GradedBy(), KINDS[kind], Job()), partial(ask_action, skip_obvious=skip))
        return {cell_text(CELL_OF[deal.question.scene.combo]) for deal in deals(drill, 60)}

    trash = {"83o", "82o", "72o", "73o", "92o", "93o", "T2o", "62o"}
    assert trash & dealt(False)
    assert not trash & dealt(True)


def test_a_situation_shows_my_own_range_and_what_to_do_with_it():
    stored([phh("p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cc, p3 cbr 7, p2 f")]).grade(Filter(), Job())
    spot = next(own_spots("bovada", [(1, 5)], np.random.default_rng(0), Job()))
    question = ask_action(spot, Job(), own_range=True).question
    held, folds = question.grid.weights, question.grid.probabilities[0]
    assert question.grid.probabilities.sum(axis=0)[held > 0] == pytest.approx(1, abs=0.01)
    assert held[parse_combo("9s8s")] > 5 * held[parse_combo("8s3d")]  # It called a raise.
    assert folds[parse_combo("KsJs")] < 0.05 < 0.8 < folds[parse_combo("9s4s")]
    assert ask_action(spot, Job()).question.grid.title == "What BTN has"
