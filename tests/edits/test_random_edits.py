import random

import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from tests.edits.random_edits import BOARDS, random_edit
from tests.edits.spots import case, spot

STARTS = [
    "typed-block-bet",
    "typed-dry-side-pot",
    "history-facing-a-bet",
    "side-pot-existing",
    "heads-up-bubble",
]


def edited(scenario, seed, steps, **limits):
    chance, made = random.Random(seed), 0
    for _ in range(steps):
        try:
            scenario = random_edit(scenario, chance, **limits)
        except InputError:
            continue
        made += 1
        yield scenario
    assert made > steps / 2


@pytest.mark.parametrize("seed", range(10))
def test_any_edits_leave_a_scenario_that_plays_and_saves(seed):
    for scenario in edited(case(STARTS[seed % len(STARTS)]), seed, 40):
        assert (
            build_game(scenario_from_text(scenario_text(scenario))).nodes.keys()
            == build_game(scenario).nodes.keys()
        )


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_leave_a_scenario_that_analyses(seed):
    start = spot(BOARDS[0]) if seed % 2 else case("typed-block-bet")
    for scenario in edited(start, seed, 25, boards=BOARDS[:2], most_players=3):
        analysis = analyse(scenario, accuracy=50)
        assert analysis.lines.keys() <= analysis.game.nodes.keys()
        if not scenario.typed:
            assert sum(analysis.ev.values()) == pytest.approx(analysis.game.spot.table.in_play)
