import numpy as np
import pytest

from engine.analysis.advice.chart_solving import chart_game
from engine.analysis.analyse import analyse
from engine.cards.combos import parse_combo
from engine.opponents.advisor.preflop import STACKS, read_charts
from engine.ranges.charts import Turn, shipped_charts
from engine.ranges.text import parse_range
from engine.scenario.addresses import with_input
from engine.scenario.game import build_game
from engine.tree.history import history_steps
from tests.opponents.advisor.spots import advice_for, preflop
from tests.published import PUBLISHED


def taken(seats, stack, *history):
    """The chance that each hand takes the last action, when the advisor decides it."""
    last = {"do": history[-1]} if isinstance(history[-1], str) else history[-1]
    step = history_steps(build_game(preflop(seats, stack, *history[:-1], last | {"policy": "advisor"})))[-1]
    return step.probabilities[step.taken]


def raise_to(to, hands=None):
    return {"do": "raise", "to": to, "hands": hands}


@pytest.mark.parametrize(
    ("seats", "stack", "folds", "rule"),
    [
        (2, 15, 0, "heads-up chart at 15 BB"),
        (2, 24.6, 0, "heads-up chart at 25 BB"),
        (3, 20, 1, "heads-up chart at 20 BB"),
        (2, 14, 0, "short-stack open"),
        (2, 8, 0, "short-stack shove"),
        (3, 25, 0, "short-stack open"),
        (3, 26, 0, "deep-stack chart for BTN"),
        (2, 26, 0, "deep-stack chart for SB"),
    ],
)
def test_the_chain_goes_in_order(seats, stack, folds, rule):
    ends = {"actions": [{"do": "fold"}, {"do": "call"}, raise_to(2), raise_to("all-in") | {"name": "shove"}]}
    verdict = advice_for(preflop(seats, stack, *["fold"] * folds, tree=ends), "AsKs").verdict
    assert verdict.fired.rule == rule
    assert verdict.action != "fold"


@pytest.mark.parametrize("stack", [15, 25])
def test_best_play_gains_almost_nothing_against_the_shipped_charts(stack):
    evs = []
    for seat in (0, 1):
        scenario = chart_game(stack)
        for node in build_game(scenario).decisions:
            if node.table.seat == seat:
                scenario = with_input(scenario, f"{node.line or 'tree'}.policy", "advisor")
        evs.append(analyse(scenario).ev["SB"])
    assert 0 <= evs[0] - evs[1] < 0.003  # big blinds, for both players together


def test_every_stack_has_a_solved_chart():
    assert [int(stack) for stack in read_charts()] == list(STACKS)
    assert max(chart["exploitability"] for chart in read_charts().values()) <= 0.02


def test_short_stack_play_is_near_the_published_equilibrium():
    replies = {"policy": "advisor", "actions": [{"do": "fold"}, {"do": "call"}]}
    tree = {"policy": "advisor", "actions": [{"do": "fold"}, raise_to("all-in") | replies]}
    analysis, published = analyse(preflop(2, 10, tree=tree)), PUBLISHED["shove_or_fold_10bb"]
    assert 100 * analysis.lines["raise"].frequency == pytest.approx(published["shove_percent"], abs=2)
    assert analysis.ev["SB"] - 0.5 == pytest.approx(published["small_blind_net_bb"], abs=0.02)


def test_short_stacks_shove_less_with_more_players_behind():
    shares = [taken(6, 10, *["fold"] * folds, raise_to("all-in")).mean() for folds in range(5)]
    assert (np.diff(shares) > 0).all()


@pytest.mark.parametrize(
    ("history", "turn"),
    [
        ([raise_to(2.5)], ("UTG", "open")),
        (["fold", "fold", raise_to(2.5), "call"], ("BTN", "call", "CO")),
        (["fold", "fold", raise_to(2.5), "fold", raise_to(9)], ("SB", "three-bet", "CO")),
        ([raise_to(2.5), *["fold"] * 4, raise_to(9), "call"], ("UTG", "call three-bet", "BB")),
        ([*["fold"] * 4, "call", raise_to(4)], ("BB", "raise limp", "SB")),
    ],
)
def test_deep_stacks_follow_the_solved_charts(history, turn):
    (chart,) = (each for each in shipped_charts() if each.turn == Turn(*turn, depth=100, ante=0))
    assert taken(6, 100, *history) == pytest.approx(parse_range(chart.text), abs=0.011)


def test_a_deep_shove_is_called_by_the_price():
    calls = taken(2, 100, raise_to("all-in", "QQ+, AKs"), "call")
    assert [calls[parse_combo(hand)] for hand in ("AsAh", "KsKh", "JsJh", "AsQs")] == [1, 1, 0, 0]
