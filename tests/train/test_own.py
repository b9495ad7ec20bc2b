import time

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.study.results.filters import Filter
from engine.study.train.graded import ask_action
from engine.study.train.kinds import KINDS
from engine.study.train.marking import mark
from engine.study.train.moments import MomentDrill
from engine.study.train.own import like_these, mistakes
from engine.study.train.progress import Progress
from engine.study.train.trends import trends
from tests.results.samples import phh, stored, timid
from tests.train.test_sources import deals, right

BIG_BLIND = "In the big blind against a raise"


def test_my_mistakes_are_graded_unasked_and_each_comes_once():
    stored(timid(4))
    *asked, end = deals(MomentDrill(mistakes("bovada", Job(), np.random.default_rng(0)), ask_action), 5)
    assert end is None
    for deal in asked:
        assert (deal.question.kind, "fold" in right(deal.question)) == (BIG_BLIND, False)
        assert deal.question.reason.endswith("In the real hand: fold.")
        assert "Bud" not in deal.in_full(Job()).model_dump_json()


def test_a_situation_keeps_my_betting_and_changes_the_cards():
    stored([phh("p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cc, p3 cbr 7, p2 f")]).grade(Filter(), Job())
    drill = MomentDrill(like_these("bovada", KINDS["Against flop bets"], Job()), ask_action)
    scenes = [deal.question.scene for deal in deals(drill, 12)]
    assert {(scene.to_call, scene.in_play) for scene in scenes} == {(3.5, 9)}
    assert min(len({scene.board for scene in scenes}), len({scene.cards for scene in scenes})) > 9


@pytest.mark.parametrize("kind", ["Against 3-bets", "Against turn bets"])
def test_with_no_library_the_pool_supplies_the_situation(kind):
    drill = MomentDrill(like_these("bovada", KINDS[kind], Job()), ask_action)
    assert {deal.question.kind for deal in deals(drill, 3)} == {kind}


def test_real_hands_are_split_at_the_first_drill():
    raised = [
        phh("p3 cbr 5, p1 f, p2 cbr 20, p3 f", number=f"r{at}", time="2031-01-01 12:00:00")
        for at in range(12)
    ]
    stored([hand._replace(time="2020-01-01 12:00:00") for hand in timid(12)] + raised).grade(Filter(), Job())
    (deal,) = deals(MomentDrill(like_these("bovada", KINDS[BIG_BLIND], Job()), ask_action), 1)
    Progress().record(deal.question, mark(deal.question, 0), time.mktime((2025, 1, 1, 0, 0, 0, 0, 0, 0)))
    played = trends(BIG_BLIND, "bovada", Job()).played
    assert (played.counts, played.shares, played.began) == ([12, 24], [0, 1], 12)
    assert played.words.endswith("0% right before your first drill, and 100% since. That is more than luck.")
