"""What is built on quick solves: reports, the queue and drills."""

import json
import shutil

import numpy as np
import pytest

import engine
from engine.analysis.sensitivity.prices import Pricer
from engine.base.errors import Cancelled
from engine.base.jobs import Job
from engine.cards.textures import flop_subset
from engine.scenario.file import save_scenario
from engine.solver.kept import library
from engine.solver.kept.file import read_heading
from engine.solver.kept.flops import read_report
from engine.text.drills.tree import TreeDrill
from tests.solver.test_kept import FORMATS, finish_queue
from tests.solver.test_quick import quickly, small


@pytest.mark.parametrize("flag", ["--quick", "--bulk"])
def test_quick_flops_are_near_exact_ones_and_claim_no_exploitability(gecko, tmp_path, flag):
    save_scenario(small(), path := tmp_path / "a.gecko")
    found = json.loads(gecko("flops", path, "--boards", "Kh9h4c,8s7s2d", flag, "--json").out)
    for flop in found["flops"]:
        assert flop["ev"] == pytest.approx(engine.analyse(small(flop["board"]), accuracy=0.3).ev, abs=1.5)
    assert [each["exploitability"] for each in (*found["flops"], found["average"])] == [None] * 3
    words = gecko("flops", path, "--boards", "Kh9h4c", flag).out
    assert "Quick solves" in words and "exploitability" not in words
    assert json.loads(gecko("run", path, flag, "--json").out)["ev"] == pytest.approx(found["flops"][0]["ev"])


def test_a_long_quick_report_is_stopped_and_goes_on(gecko_home):
    path, job, saves = library.queue_flops(small(), flop_subset(40), 0.5, "bulk"), Job(), []
    with pytest.raises(Cancelled):
        finish_queue(job, lambda progress: progress.saved and job.cancel())
    begun = read_report(path).flops
    assert begun
    finish_queue(Job(), lambda progress: saves.append(progress.saved))
    report = read_report(path)
    assert [flop.board for flop in report.flops] == list(report.planned)
    assert all(flop in report.flops for flop in begun) and sum(saves) < 40 - len(begun)


def test_reports_of_both_formats_open(gecko_home):
    library.solves_folder().mkdir(parents=True)
    for name in ("flops-1.gflops", "flops-2-quick.gflops"):
        shutil.copy(FORMATS / name, library.solves_folder())
    assert sorted((kept.quick, kept.flops) for kept in library.everything_kept()) == [
        (False, (2, 2)),
        (True, (2, 2)),
    ]


def test_refining_that_is_stopped_at_once_leaves_no_worse_a_solve(gecko_home, monkeypatch):
    path, job = library.keep_solve(quickly(small()), Job()), Job()
    library.queue_more(path, 0.5)
    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr("engine.solver.starting.WORTH_A_QUICK_START", np.inf)
        patch.setattr("engine.solver.kept.working._TELL_EVERY", 0)
        finish_queue(job, lambda _: job.cancel())
    assert read_heading(path).quick
    finish_queue()
    assert read_heading(path).exploitability <= 0.5


def test_a_quick_studys_plots_are_priced_as_it_was():
    analysis = engine.analyse(small(), quick=True)
    pricer = Pricer.about(analysis.game)
    assert pricer.now() == pytest.approx([analysis.lines[line].ev_all for line in pricer.lines], abs=1e-3)


def test_a_drill_plays_on_to_the_river():
    deal, boards = TreeDrill(quickly(small()), 0).deal(np.random.default_rng(1), Job()), []
    while not isinstance(deal, str):
        boards.append(deal.question.scene.board)
        assert "quick solve" in deal.question.basis
        deal = deal.then(
            [choice.do in ("check", "call") for choice in deal.question.choices].index(True), Job()
        )
    assert len(set(boards)) == 3 and "The hand is over" in deal


def test_a_decision_on_the_river_can_be_drilled():
    drill = TreeDrill(quickly(small()), None, "check/check/check/check/bet")
    question = drill.deal(np.random.default_rng(1), Job()).in_full(Job())
    assert [choice.do for choice in question.choices] == ["fold", "call"]
    assert len(json.loads(question.study)["board"].split()) == 5
