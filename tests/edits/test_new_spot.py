from itertools import permutations

import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.edits.new_spot import RAISES, SpotPlan, new_spot, with_board
from engine.ranges.presets import positions
from engine.scenario.game import build_game


def root(**choices):
    return build_game(new_spot(SpotPlan(**choices)).scenario).spot.table


@pytest.mark.parametrize(
    ("choices", "pot"),
    [
        ({}, 2.5 + 2.5 + 0.5),
        ({"opponents": ("CO",)}, 2.5 + 2.5 + 1.5),
        ({"opponents": ("CO", "BB")}, 3 * 2.5 + 0.5),
        ({"seats": 2}, 5),
        ({"pot_type": "three-bet", "opponents": ("SB",)}, 10 + 10 + 1),
        ({"pot_type": "limped", "hero": "SB"}, 2),
        ({"pot_type": "limped", "opponents": ("CO",)}, 3.5),
    ],
)
def test_the_pot_holds_the_dead_blinds(choices, pot):
    assert root(**choices).in_play == pytest.approx(pot)


@pytest.mark.parametrize("seats", [2, 9])
def test_every_pair_of_positions_has_presets_for_every_kind_of_pot(seats):
    for hero, opponent in permutations(positions(seats), 2):
        for kind in RAISES:
            assert root(hero=hero, opponents=(opponent,), seats=seats, pot_type=kind).actor is not None


def test_the_pool_narrows_on_every_street_and_lines_play_out():
    scenario = new_spot(SpotPlan(actions=(("check", None), ("bet", "33%")), board="Kc 9d 7s 2h")).scenario
    assert [(entry.do, entry.policy) for entry in scenario.history] == [
        (do, "pool") for do in ("raise", "call", "check", "bet", "call")
    ]
    assert scenario.unfinished == "play out"
    analysis = analyse(scenario)
    assert sum(analysis.ev.values()) == pytest.approx(5.5 * 1.66)
    assert analysis.choices


def test_a_shorter_board_drops_the_later_actions():
    plan = SpotPlan(board="Kc 9d 7s 2h", actions=(("check", None),) * 3)
    assert len(with_board(plan, "Kc 9d 7s").actions) == 2


def test_impossible_plans_say_why():
    with pytest.raises(InputError, match="too short"):
        root(pot_type="four-bet", stacks={"BTN": 8, "BB": 8})
    with pytest.raises(InputError, match="just two players"):
        root(pot_type="three-bet", opponents=("SB", "BB"))
