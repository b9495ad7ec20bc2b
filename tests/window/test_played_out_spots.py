"""New and imported spots have the pool and play out, which none of the shipped examples does."""

import subprocess
import sys

import pytest

from engine.analysis.analyse import analyse
from engine.analysis.sensitivity.freeze import freeze
from engine.analysis.sensitivity.prices import Pricer
from engine.histories.reading import read_pasted
from engine.table.settlement import Icm
from engine.text.casebook.export import export_casebook
from engine.text.played_spot import study_decision
from tests.review.hands import RIVER_FOLD
from tests.spots import spot_of
from tests.window.driving import load, named, settle


def decision(turn):
    (hand,) = read_pasted(RIVER_FOLD.read_text("utf-8"))
    return study_decision(hand, turn)


SPOTS = {
    "preflop": lambda: decision(5),
    "turn": lambda: decision(9),
    "three-way river": lambda: spot_of(opponents=("CO", "BB"), board="Kc9d7s2h2c", by_pool=True),
}


@pytest.mark.parametrize("name", SPOTS)
def test_every_tab_works_on_them(window, name):
    load(window, SPOTS[name]())
    for title in (tab.title for tab in window.workbench.tabs.tabs if not tab.title.startswith("Break")):
        panel = window.workbench.show_tab(title)
        for line in list(window.document.game.nodes)[:3]:
            window.document.select_line(line)
            settle(window)
            assert not getattr(panel, "error", None), title


def test_an_edit_on_the_river_shows_an_estimate_and_then_what_a_fresh_analysis_gives(window):
    load(window, spot_of(board="Qh 7s 2c 9d 4h"))
    seen = []
    window.results.changed.connect(lambda: seen.append(window.results.analysis))
    window.document.set("history.1.hands", "55+, AJ+, 72o")
    settle(window)
    fresh = analyse(window.document.scenario)
    assert [each.final for each in seen] == [False, True]
    assert seen[1].lines == fresh.lines
    estimated, wanted = (each.play.dealer.ranges.weights[0] for each in (seen[0], fresh))
    assert estimated.tolist() == wanted.tolist()


def test_one_before_the_river_is_plotted_too(window):
    load(window, decision(9))
    window.workbench.show_tab("Sensitivity")
    settle(window)
    assert named(window, "Sensitivity").shown.chart.sweep.done.all()


def verified(scenario, folder):
    export_casebook(scenario, folder)
    checked = subprocess.run([sys.executable, "verify.py"], cwd=folder, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("field", [{}, {"other_players": 50, "other_average": 80}])
def test_a_casebook_with_bounties_verifies(tmp_path, field):
    spot = decision(14)
    icm = Icm(payouts=(50, 30, 20), bounty_pool=100, **field)
    verified(spot.but(icm=icm, rake=None, players=[each.but(bounty=10) for each in spot.players]), tmp_path)


@pytest.mark.parametrize("turn", [5, 9, 12])
def test_their_casebooks_verify_and_say_what_was_checked_down(tmp_path, turn):
    verified(decision(turn), tmp_path)
    assert ("With the rest of the hand played" in (tmp_path / "report.html").read_text("utf-8")) == (
        turn < 12
    )


def test_a_river_freezes_to_the_same_ev():
    analysis = analyse(decision(14))
    assert analyse(freeze(analysis)).ev["Hero"] == pytest.approx(analysis.ev["Hero"])


def test_the_plot_of_a_solved_river_does_not_chase_the_solves_noise(window, monkeypatch):
    points, price = [], Pricer._price_one
    monkeypatch.setattr(Pricer, "_price_one", lambda *given: points.append(1) or price(*given))
    load(window, spot_of(board="Qh 7s 2c 9d 4h"))
    assert 5 < len(points) < 400  # Chasing it takes about a thousand.
