from itertools import permutations

import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.edits.conditions import Conditions
from engine.edits.new_spot import RAISES, SpotPlan, new_spot, with_board, with_pot
from engine.payouts.structures import Terms
from engine.ranges.charts import Chart, keep_charts
from engine.ranges.positions import positions
from engine.ranges.text import parse_range
from engine.scenario.game import build_game
from engine.solver.kept.setup import Setup, scenario_of, with_preflop, with_sizes
from engine.solver.preflop.pots import preflop_of
from engine.solver.preflop.solved import solved
from engine.table.settlement import Rake
from tests.spots import game_of, spot_of


def root(**choices):
    return build_game(spot_of(**choices)).spot.table


@pytest.mark.parametrize(
    ("choices", "pot"),
    [
        ({}, 2.5 + 2.5 + 0.5),
        ({"opponents": ("CO",)}, 2.5 + 2.5 + 1.5),
        ({"opponents": ("CO", "BB")}, 3 * 2.5 + 0.5),
        ({"seats": 2}, 5),
        ({"pot_type": "three-bet", "opponents": ("SB",)}, 11 + 11 + 1),
        ({"pot_type": "limped", "hero": "SB"}, 2),
        ({"pot_type": "limped", "opponents": ("CO",)}, 3.5),
    ],
)
def test_the_pot_holds_the_dead_blinds(choices, pot):
    assert root(**choices).in_play == pytest.approx(pot)


@pytest.mark.parametrize("seats", [2, 6])
def test_every_pair_of_positions_has_ranges_for_every_kind_of_pot(seats):
    for hero, opponent in permutations(positions(seats), 2):
        for kind in RAISES:
            assert root(hero=hero, opponents=(opponent,), seats=seats, pot_type=kind).actor is not None


def test_the_pool_narrows_on_every_street_and_lines_play_on():
    scenario = spot_of(actions=(("check", None), ("bet", "33%")), board="Kc 9d 7s 2h", by_pool=True)
    assert [(entry.do, entry.policy) for entry in scenario.history] == [
        (do, "pool") for do in ("raise", "call", "check", "bet", "call")
    ]
    assert scenario.unfinished == "play on"
    analysis = analyse(scenario)
    assert sum(analysis.ev.values()) == pytest.approx(5.5 * 1.66)
    assert analysis.choices


def three_handed(depth, **conditions):
    return {"seats": 3, "stacks": dict.fromkeys(positions(3), depth), "conditions": Conditions(**conditions)}


@pytest.mark.parametrize(
    ("conditions", "pot", "behind"),
    [
        ({"big_blind_ante": 1}, 2 + 2 + 0.5 + 1, (27, 28)),
        ({"ante": 0.1}, 2 + 2 + 0.5 + 0.3, (27.9, 27.9)),
        ({"straddle": 2}, 5 + 5 + 0.5, (25, 25)),  # The button straddles, and the big blind opens to 2.5x.
    ],
)
def test_sizes_pot_and_stacks_are_the_games(conditions, pot, behind):
    table = root(**three_handed(30, **conditions))
    assert table.in_play == pytest.approx(pot)
    assert [table.stacks[seat] for seat in table.contenders] == pytest.approx(behind)


def test_ranges_are_the_solves_unless_a_chart_fits():
    choices = three_handed(30, big_blind_ante=1)
    opens = solved(game_of((30,) * 3, choices["conditions"]), Job()).at("").choices[1].hands
    keep_charts([Chart(position="BTN", situation="open", depth=100, text="AA")])
    assert parse_range(spot_of(**choices).history[0].hands) == pytest.approx(opens[CELL_OF], abs=0.006)
    keep_charts([Chart(position="BTN", situation="open", depth=25, ante=1, text="KK")])
    scenario = spot_of(**choices)
    assert scenario.history[0].hands == "KK"
    assert "BTN by your charts; BB by this game's preflop solve" in scenario.notes


def test_a_line_that_best_play_lacks_is_the_pools():
    scenario = spot_of(pot_type="limped")
    assert [entry.policy for entry in scenario.history] == ["pool", "pool"]
    setup = with_preflop(Setup(pot_type="limped"), Job())
    assert "by the pool" in setup.basis
    assert parse_range(setup.ranges[0])[parse_range("K9o") > 0].min() > 0.5  # whatever the board blocks


def test_prizes_and_rake_reach_the_flop():
    terms, rake = Terms(payouts=(65, 35)), Rake(percent=5, cap=3)
    setup = with_preflop(Setup(seats=3, depth=30, terms=terms, rake=rake), Job())
    for scenario in (
        scenario_of(with_sizes(setup, "Simple")),
        spot_of(**three_handed(30, terms=terms, rake=rake)),
    ):
        assert (scenario.icm.payouts, scenario.icm.other_stacks, scenario.rake) == ((65, 35), (29.5,), None)
    assert spot_of(**three_handed(30, rake=rake)).rake.taken_from(100) == 3


def test_a_shorter_board_drops_the_later_actions():
    plan = SpotPlan(board="Kc 9d 7s 2h", actions=(("check", None),) * 3)
    assert len(with_board(plan, preflop_of(plan, Job()), "Kc 9d 7s").actions) == 2


def test_impossible_plans_say_why():
    with pytest.raises(InputError, match="too short"):
        root(pot_type="four-bet", seats=2, stacks={"BTN": 8, "BB": 8})
    with pytest.raises(InputError, match="just two players"):
        root(pot_type="three-bet", opponents=("SB", "BB"))


def test_a_typed_pot_is_reached_by_like_bets_after_the_action_so_far():
    def skipped(pot, *actions):
        plan = SpotPlan(board="Kc 9d 4s 2h 2c", actions=actions)
        preflop = preflop_of(plan, Job())
        spot = build_game(new_spot(with_pot(plan, preflop, pot), preflop).scenario).spot
        return [move.to for move in spot.history if move.do == "bet"]

    assert skipped(49.5) == [5.5, 16.5]  # Two bets of the pot make it nine times as large.
    assert skipped(20, ("bet", 2.0)) == [2, (20 - 9.5) / 2]
    with pytest.raises(InputError, match="nothing to bet"):
        skipped(20, ("bet", "all-in"))
