"""Edits to a described game, and lines carried from one game to another."""

import pytest

from engine.base.errors import InputError
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.game import Lock, PoolSeat
from engine.solver.preflop.plan import Plan, usual_plans, with_locks_placed
from engine.solver.preflop.routes import Routes

USUAL = usual_plans()
SPIN = USUAL["Spin, 25 bb"]


@pytest.mark.parametrize("name", USUAL)
def test_a_kept_game_gives_back_its_table(name):
    plan = Plan.of(USUAL[name].game)
    assert plan.with_table(plan.table).game == USUAL[name].game
    assert plan.table.knockouts == USUAL[name].table.knockouts


def test_amounts_move_with_the_big_blind():
    plan = SPIN.with_game(straddle=2, rake={"percent": 5, "cap": 3}, sizes={"opens": ["2x", 5]})
    plan = plan.with_line("SB raise 7")
    game = plan.with_table(plan.table.but(stacks=(250,) * 3, small_blind=5, big_blind=10)).game
    assert (game.straddle, game.rake.cap, game.sizes.opens, game.lines) == (
        20,
        30,
        ("2x", 50),
        ("SB raise 70",),
    )


def test_what_belongs_to_a_seat_goes_with_it():
    plan = SPIN.with_line("BTN call").with_game(
        pool_seats=[PoolSeat(seat="BTN", population="bovada")],
        locks=[Lock(line="BTN raise 2", hands="AA"), Lock(line="BTN fold, SB call", hands="KK")],
    )
    game = with_locks_placed(plan.with_table(plan.table.with_players(2)).game)
    assert (game.lines, game.pool_seats, game.locks) == ((), (), (Lock(line="SB call", hands="KK"),))


def test_a_line_is_not_added_to_shove_or_fold():
    with pytest.raises(InputError, match="shove or fold"):
        SPIN.with_game(sizes={"shove_or_fold": True}).with_line("BTN raise 3")


@pytest.mark.parametrize(
    ("line", "found", "whole"),
    [
        ("CO fold, BTN raise 250, SB fold, BB raise 1100", "BTN raise 2, SB fold, BB raise 7", True),
        (
            "BTN raise 250, SB raise 900, BB fold, BTN raise 2200",
            "BTN raise 2, SB raise 7, BB fold, BTN all-in",
            True,
        ),
        ("BTN all-in, SB all-in", "BTN all-in, SB call", True),
        ("SB call", "BTN fold, SB call", True),
        ("BTN call, SB fold", "", False),
        ("CO raise 250", "", False),
    ],
)
def test_a_line_takes_the_nearest_sizes(line, found, whole):
    stops, is_whole = Routes(SPIN.game, betting_tree(SPIN.game)).follow(line, 100)
    assert (stops[-1].line, is_whole) == (found, whole)
