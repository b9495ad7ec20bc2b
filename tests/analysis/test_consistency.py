import pytest

from engine.analysis.analyse import analyse
from engine.analysis.sensitivity.sweep import Axis, evenly, sweep
from engine.text.cautions import impossible_assumptions
from tests.analysis.studied import case, pricer_of, typed


def warnings(scenario):
    return impossible_assumptions(analyse(scenario))


def test_the_block_bet_is_possible_exactly_where_the_folds_can_make_up_the_difference():
    axes = [Axis("bet/call.equity", evenly(0, 1, 41)), Axis("bet/raise.frequency", evenly(0, 0.8, 17))]
    result = sweep(pricer_of(case("typed-block-bet")), axes)
    for x, equity in enumerate(axes[0].values):
        for y, raises in enumerate(axes[1].values):
            shown_down = (0.8 - raises) * equity + raises * 0.1
            assert result.possible[x, y] == (shown_down - 1e-9 <= 0.485 <= shown_down + 0.2 + 1e-9)


@pytest.mark.parametrize(("equity", "limit"), [(0.25, "at most 38.5%"), (0.9, "at least 64%")])
def test_the_warning_says_why(equity, limit):
    ((line, text),) = warnings(case("typed-block-bet", {"bet/call.equity": equity}))
    assert line == "" and "48.5%" in text and limit in text and "Villain holds the same range" in text


def test_a_later_decision_is_named_and_one_that_is_never_reached_is_not():
    def scenario(bets):
        answers = [{"do": "call", "equity": 0.3}, {"do": "raise", "to": 200, "equity": 0.5}]
        bet = {"do": "bet", "to": 50, "frequency": bets, "actions": answers}
        replies = [{"do": "check", "frequency": "rest", "equity": 0.6}, bet]
        return typed({"do": "check", "policy": "frequency", "actions": replies})

    assert [notice.line for notice in warnings(scenario(0.5))] == ["check/bet"]
    assert not warnings(scenario(0))


@pytest.mark.parametrize("name", ["typed-block-bet", "typed-dry-side-pot", "heads-up-river"])
def test_sound_multiway_and_range_scenarios_get_no_warning(name):
    assert not warnings(case(name))
