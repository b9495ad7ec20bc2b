"""The one function that solves and keeps games, what is shipped, and charts beside a solve."""

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, parse_combo
from engine.edits.conditions import Conditions
from engine.edits.new_spot import SpotPlan, new_spot
from engine.payouts.structures import Terms
from engine.ranges import charts
from engine.ranges.charts import Chart, Turn
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_text
from engine.solver.preflop import kept
from engine.solver.preflop import solved as solving
from engine.solver.preflop.charted import compare, solved_text
from engine.solver.preflop.plan import Plan
from engine.solver.preflop.pots import preflop_of
from engine.solver.preflop.shipping import turns_of
from engine.solver.preflop.solved import USUAL_GAME, read_shipped, solved
from engine.solver.preflop.solver import solve_preflop
from engine.solver.shoves.seating import Seating
from engine.table.settlement import Rake
from engine.text.drills.preflop import PreflopDrill
from engine.training.preflop import PreflopDealer
from tests.spots import game_of

ACES = CELL_OF[parse_combo("AsAh")]
REBUILD = "run python -m engine.solver.preflop.shipping"


@pytest.fixture
def forget(monkeypatch):
    monkeypatch.setattr(solving, "_recent", recent := {})
    return recent.clear


def test_a_game_is_solved_once_and_kept(forget):
    game = game_of((30, 30), Conditions(big_blind_ante=1))
    first = solved(game, Job())
    assert solved(game_of((30.0, 30.0), Conditions(big_blind_ante=1.0)), Job()) is first
    assert [*kept.kept_games().values()] == [game]
    forget()
    again = solved(game, Job())
    assert again.settled and again.iterations < first.iterations


def test_a_game_in_chips_and_the_same_in_big_blinds_are_one_kept_game(forget):
    terms = Terms(payouts=(65, 35), players_left=4, average_stack=20_000)
    plan = Plan.at(Seating(stacks=(30_000, 12_000, 21_000), terms=terms), lines=["BTN raise 2200"])
    in_chips, in_blinds = solved(plan.game, Job()), solved(plan.in_big_blinds().game, Job())
    assert (in_blinds.game.stacks, in_blinds.game.icm.other_average) == ((30, 12, 21), 17)
    assert in_blinds.at("").choices[1].name == "raise 2.2"
    assert in_blinds.iterations < in_chips.iterations / 2
    assert len(kept.kept_games()) == 1


def test_a_spot_and_a_drill_keep_the_games_bounties_and_field():
    table = Seating(stacks=(30_000, 12_000, 21_000), other_stacks=(9000,))
    plan = Plan.at(table.but(knockouts="plain", heads=(40, 50, 60)))
    spot = SpotPlan(seats=3, stacks={"BTN": 30, "SB": 12, "BB": 21}, conditions=plan.conditions)
    flop = new_spot(spot, preflop_of(spot, Job(), plan)).scenario
    assert {player.name: player.bounty for player in flop.players} == {"BB": 60, "BTN": 40}
    assert flop.icm.other_stacks == (11.5, 9)
    drill = PreflopDrill(PreflopDealer(solved(plan.in_big_blinds().game, Job()), "BTN", 0), "bovada")
    study = scenario_from_text(drill.deal(np.random.default_rng(0), Job()).in_full(Job()).study)
    assert {player.name: player.bounty for player in study.players} == {"SB": 50, "BB": 60, "BTN": 40}
    assert study.icm.other_stacks == (9,)


def test_a_game_kept_under_another_model_is_solved_on(forget):
    """Another rake prices every flop differently, on the same tree."""
    game = game_of((60, 60), Conditions())
    other = solved(game_of((60, 60), Conditions(rake=Rake(percent=15))), Job())
    kept.write_solution(other, kept.path_of(game))
    found, fresh = solved(game, Job()), solve_preflop(game)
    assert found.iterations and found.settled
    folds = [each.at("SB raise 2.5").choices[0].share for each in (found, fresh, other)]
    assert folds[0] == pytest.approx(folds[1], abs=0.03) and folds[2] > folds[1] + 0.06


def test_a_folder_that_cannot_be_written_costs_only_the_keeping(forget, gecko_home):
    gecko_home.mkdir()
    (gecko_home / "preflop").write_text("in the way")
    assert solved(game_of((10, 10), Conditions()), Job()).settled


def test_what_is_shipped_is_what_the_solver_finds_today():
    shipped, fresh = read_shipped(), solve_preflop(USUAL_GAME)
    assert shipped, REBUILD
    for line in ("", "CO fold", "BTN raise 2.5, SB fold", "BTN raise 2.5, BB raise 11"):
        for old, new in zip(shipped.at(line).choices, fresh.at(line).choices, strict=True):
            assert old.share == pytest.approx(new.share, abs=0.03), REBUILD
        assert np.abs(shipped.at(line).choices[1].evs - fresh.at(line).choices[1].evs).mean() < 0.1, REBUILD
    listed = {chart.turn: parse_range(chart.text) for chart in charts.read_charts(charts.SHIPPED)}
    for turn, point in turns_of(fresh).items():
        if point.chance > 0.01:
            assert listed[turn].mean() == pytest.approx(
                parse_range(solved_text(point, turn)).mean(), abs=0.04
            ), REBUILD


def test_a_chart_loses_what_its_wrong_hands_give_up():
    turn = Turn("UTG", "open")
    own = compare([], turn, USUAL_GAME, Job()).solved

    def beside(text):
        return compare([Chart(position="UTG", situation="open", text=text)], turn, USUAL_GAME, Job())

    assert beside(own).loss < 0.002
    evs = solved(USUAL_GAME, Job()).at("").choices[1].evs
    found, trash = beside(f"{own}, AA:0, 72o"), CELL_OF[parse_combo("7s2h")]
    assert set(found.costliest[:2]) == {ACES, trash}
    assert found.too_often[[ACES, trash]] == pytest.approx([-1, 1], abs=0.01)
    assert found.losses[trash] == pytest.approx(-evs[trash])
    assert found.loss - beside(own).loss == pytest.approx((6 * evs[ACES] - 12 * evs[trash]) / 1326, rel=0.02)


def test_a_hand_in_neither_of_two_charts_is_folded_and_charged_once():
    own = [Chart(position="BB", situation=each, text="") for each in ("call", "three-bet")]
    losses = [compare(own, chart.turn._replace(against="BTN"), USUAL_GAME, Job()).loss for chart in own]
    evs = np.max(
        [each.evs for each in solved(USUAL_GAME, Job()).at("BTN raise 2.5, SB fold").choices], axis=0
    )
    assert sum(losses) == pytest.approx(evs[CELL_OF].mean(), rel=0.03)
