"""A bet's share of bluffs, against counting combos and the pot odds."""

import pytest

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import get_input, set_input
from engine.base.errors import InputError
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.text.inputs import list_inputs
from engine.text.thresholds import thresholds
from gecko_desktop.view_models.plots import default_plot, draw_chart

ANSWERS = [{"do": "fold"}, {"do": "call"}]


def river(in_tree, bets="AA, QJs", held="AA, QJs, 65s", **rest):
    """Six combos of aces beat the hero's nines, and each suited hand has four that lose."""
    players = [
        {"name": "Villain", "stack": 400, "range": held},
        {"name": "Hero", "stack": 400, "range": "98s"},
    ]
    bet = {"do": "bet", "to": 75, "hands": bets}
    tree = {"policy": "hands", "actions": [{"do": "check", "hands": "rest"}, bet | {"actions": ANSWERS}]}
    played = {"tree": tree} if in_tree else {"history": [bet], "tree": {"actions": ANSWERS}}
    spot = {"pot": 100, "board": "Kc 9d 4s 2h 2c", "players": players, "hero": "Hero", "hand": "9h8h"}
    return Scenario.from_data(spot | played | rest)


@pytest.mark.parametrize(("line", "place"), [("", "history.0"), ("bet", "bet")])
def test_a_call_of_75_into_100_needs_three_bluffs_in_ten(line, place):
    scenario, address = river(bool(line)), f"{place}.hands.bluffs"
    assert get_input(scenario, address) == pytest.approx(4 / 10)
    said = (
        "30% of Villain's bets are bluffs, or other hands that it beats; now 40% are. The price is 75 / 250"
    )
    assert str(thresholds(analyse(scenario), line)[0]) == f"Hero's call breaks even: if {said}"
    call = f"{line}/call".lstrip("/")
    for share in (0, 0.2, 0.5, 0.9, 1):  # Past 8 in 14 every bluff is bet, and the aces give way.
        changed = analyse(set_input(scenario, address, share))
        assert changed.lines[call].ev_all == pytest.approx(175 * share - 75 * (1 - share), abs=0.01)
    for selected in (line, call):
        chart = draw_chart(game := build_game(scenario), default_plot(game, selected))
        assert chart.inputs[0].address == address
        assert [flip.at for flip in chart.flips] == [pytest.approx(0.3, abs=1e-4)]


def test_a_tie_is_half_a_bluff():
    scenario = river(False, *["AA, QJs, 98s"] * 2)  # Two combos of 98s are left.
    assert get_input(scenario, "history.0.hands.bluffs") == pytest.approx((4 + 1) / 12)
    changed = analyse(set_input(scenario, "history.0.hands.bluffs", 0.3))
    assert changed.lines["call"].ev_all == pytest.approx(0, abs=0.01)
    with pytest.raises(InputError, match=r"under 12\.5%"):
        set_input(scenario, "history.0.hands.bluffs", 0.1)


def test_without_my_hand_a_bluff_has_no_pair():
    scenario = river(False, "AA, 33, QJs", "AA, 33, QJs", hand=None)
    assert get_input(scenario, "history.0.hands.bluffs") == pytest.approx(4 / 16)


def test_a_range_that_cannot_bluff_has_no_such_input():
    assert not any("bluffs" in each.address for each in list_inputs(build_game(river(False, "AA", "AA"))))
