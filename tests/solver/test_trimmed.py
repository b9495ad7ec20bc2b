"""Kept solves without their rivers."""

import json

import numpy as np
import pytest

import engine
from engine.base.errors import Cancelled
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.solver.browsing import Solve
from engine.solver.kept import library, working
from engine.solver.kept.file import load_analysis, load_solve, read_heading, save_solve
from engine.text.drills.tree import TreeDrill
from tests.solver.test_kept import FORMATS, finish_queue, small

FLOP, TURN = "Kh 9h 4c", parse_cards("2d")


@pytest.fixture(autouse=True)
def trims_small_solves(monkeypatch):
    monkeypatch.setattr("engine.solver.trimmed.WORTH_TRIMMING", 0)


@pytest.mark.parametrize(
    "extra", [{"rake": {"percent": 5, "cap": 12}}, {"icm": {"payouts": [700, 300], "other_stacks": [900]}}]
)
def test_a_trimmed_solve_shows_what_the_whole_one_does(tmp_path, extra):
    solved = engine.analyse(small(FLOP, **extra), accuracy=0.2)
    save_solve(solved.play, tmp_path / "whole")
    save_solve(solved.play, tmp_path / "small", small=True)
    assert (tmp_path / "small").stat().st_size < (tmp_path / "whole").stat().st_size / 20
    whole, kept = Solve(solved.play), Solve(load_solve(tmp_path / "small"))
    pot = whole.at().pot_worth
    for line, cards in (("", ()), ("check", ()), ("check/check", TURN), ("check/check/check", TURN)):
        there, here = whole.at(line, cards), kept.at(line, cards)
        assert here.strategy == pytest.approx(there.strategy, abs=1e-3, nan_ok=True)
        assert here.action_evs == pytest.approx(there.action_evs, abs=2e-3 * pot, nan_ok=True)
    for river in parse_cards("3s Ah Qc"):
        there, here = (each.at("check/check/check/check", (*TURN, river)) for each in (whole, kept))
        assert here.actor.mean(here.actor.ev) == pytest.approx(there.actor.mean(there.actor.ev), abs=pot / 50)
        assert here.reach == pytest.approx(there.reach, rel=0.1)
    opened = load_analysis(tmp_path / "small")
    assert opened.ev == pytest.approx(solved.ev, abs=1e-3 * pot)
    assert opened.exploitability == solved.exploitability


def test_the_queue_keeps_the_regrets_only_until_it_is_done(gecko_home, monkeypatch):
    monkeypatch.setattr(working, "_TELL_EVERY", 0)
    path, job = library.queue_solve(small(FLOP), 0.5), Job()
    with pytest.raises(Cancelled):
        finish_queue(job, lambda _: job.cancel())
    assert read_heading(path).stages and load_solve(path).game.depth == 1
    finish_queue()
    assert not (done := read_heading(path)).stages and done.finished

    library.queue_more(path, 0.1)
    job = Job()
    with pytest.raises(Cancelled):
        finish_queue(job, lambda _: job.cancel())
    assert read_heading(path).exploitability <= done.exploitability
    finish_queue()
    assert read_heading(path).exploitability <= 0.1


def test_a_file_of_format_3_opens_and_is_drilled_to_the_river(gecko):
    path = FORMATS / "solve-3-trimmed.gsolve"
    assert json.loads(gecko("run", path, "--json").out)["ev"] == pytest.approx(
        engine.analyse(small(FLOP), accuracy=0.5).ev, abs=0.5
    )
    deal, boards = TreeDrill(load_solve(path), 0).deal(np.random.default_rng(1), Job()), []
    while not isinstance(deal, str):
        boards.append(deal.question.scene.board)
        deal = deal.then([each.do in ("check", "call") for each in deal.question.choices].index(True), Job())
    assert boards[-1].startswith(boards[0]) and len(set(boards)) == 3 and "The hand is over" in deal
    river = TreeDrill(load_solve(path), None, "check/check/check/check/bet").deal(
        np.random.default_rng(1), Job()
    )
    assert len(river.question.scene.board.split()) == 5
