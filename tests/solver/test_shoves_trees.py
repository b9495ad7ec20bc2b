"""Where the charts meet Study's trees."""

import numpy as np
import pytest

import engine
from engine.cards.combos import CELL_OF, parse_combo
from engine.scenario.game import build_game
from engine.scenario.model import Decision, Scenario
from engine.solver.shoves.charts import solve_charts
from engine.solver.shoves.spot import chart_scenario
from engine.table.settlement import Icm
from engine.text.cautions import method_notes
from tests.solver.test_shoves_charts import PRIZES, TABLES, table


@pytest.mark.parametrize(
    ("setup", "name"),
    [
        (table(10, 7, ante=0.1), "SB"),
        (table(10, 7, big_blind_ante=1), "BB vs SB"),
        (TABLES["three, prizes and bounties"], "SB vs BTN"),
        (TABLES["three, chips"], "BB vs BTN, SB"),
    ],
)
def test_a_chart_opened_as_a_tree_has_the_same_gain(setup, name):
    charts, combo = solve_charts(setup), parse_combo("AsJd")
    chart = charts.charts[name]
    lines = engine.analyse(chart_scenario(charts, chart, combo)).lines
    entered, folded = lines[chart.action], lines["fold"]
    error = 4 * np.hypot(entered.ev_all_error, folded.ev_all_error) + 0.002 * charts.pot_worth.mean()
    assert entered.ev_all - folded.ev_all == pytest.approx(chart.gains[CELL_OF[combo]], abs=error)


@pytest.mark.parametrize("stacks", [(10, 0.05, 6, 8), (10, 9, 6, 0.7), (3, 0.8, 12, 5), (0.8, 9)])
def test_every_chart_of_an_odd_table_opens(stacks):
    charts = solve_charts(table(*stacks, ante=0.125), accuracy=5)
    for chart in charts.charts.values():
        if not chart.turn.forced:
            game = build_game(chart_scenario(charts, chart))
            assert game.scenario.names[game.root.table.seat] == charts.setup.seats[chart.turn.seat]
            assert sum(game.root.table.stacks) + game.root.table.in_play == pytest.approx(sum(stacks))


def _freed(point):
    actions = tuple(_freed(action).but(hands=None) for action in point.actions)
    return point.but(policy=None, actions=actions)


def test_a_sampled_equilibrium_owns_up_to_its_noise():
    charts = solve_charts(table(10, 8, 12, icm=PRIZES.but(other_stacks=(5,))))
    scenario = chart_scenario(charts, charts.charts["BTN"])
    analysis = engine.analyse(scenario.but(tree=_freed(scenario.tree)))
    # Suits cannot matter here, so whatever tells them apart is luck, and must show in the figure.
    shoves = analysis.play.strategies[""][0, 0]
    assert max(np.ptp(shoves[cell == CELL_OF]) for cell in range(169)) > 0.2
    assert analysis.exploitability > 2 * np.mean(charts.regrets)
    assert any("luck of the sampled deals" in notice.text for notice in method_notes(analysis))


def test_a_small_pot_is_solved_as_finely_in_a_large_prize_pool():
    """With one prize, ICM is chips, so a pot-sized bet by nuts or air is called half the time."""
    players = [
        {"name": "A", "stack": 100, "range": "AA, 33"},
        {"name": "B", "stack": 100, "range": "QQ"},
    ]
    bet = {"do": "bet", "to": 100, "actions": [{"do": "call"}, {"do": "fold"}]}
    icm = Icm(payouts=(1000,), other_stacks=(50_000,) * 4)
    tree = Decision(actions=[bet, {"do": "check"}])
    analysis = engine.analyse(Scenario(pot=100, board="Kc 9d 7s 4h 2c", players=players, icm=icm, tree=tree))
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5, abs=0.01)


def test_charts_open_as_trees_when_the_big_blind_is_short():
    charts = solve_charts(table(0.7, 5, 1.5, 0.3))
    games = {name: build_game(chart_scenario(charts, chart)) for name, chart in charts.charts.items()}
    assert games["CO"].root.children[0].move.do == "call"
