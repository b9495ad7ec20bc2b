import pytest

from engine.base.errors import InputError
from engine.edits.options import usual_moves
from engine.edits.whole_trees import build_tree, flat_tree, play_out, ready_tree
from engine.scenario.game import build_game
from engine.scenario.spot import Move, build_spot
from engine.tree.config import StreetSizes, TreeConfig
from tests.edits.spots import case, spot

RIVER = "Kc 9d 7s 4h 2c"


def plan(bets=("50%",), raises=(), **fields):
    return TreeConfig(streets=(StreetSizes(bets=bets, raises=(raises,)),) * 4, **fields)


@pytest.mark.parametrize(("board", "lines"), [(RIVER, 8), (RIVER[:11], 8 + 3 * 8), (RIVER[:8], 8 + 3 * 32)])
def test_one_size_gives_eight_lines_a_round_of_which_three_go_on(board, lines):
    scenario = spot(board, stack=10_000)
    assert (
        len(flat_tree(scenario, plan())) - 1
        == lines
        == len(build_game(build_tree(scenario, plan())).nodes) - 1
    )


def test_raises_stop_at_the_limit():
    game = build_game(build_tree(spot(RIVER, stack=10_000), plan(raises=("3x",), max_raises=2)))
    assert max(sum(move.do == "raise" for move in node.moves) for node in game.nodes.values()) == 2


def test_sizes_near_the_stack_become_one_all_in():
    tree = build_tree(spot(RIVER, stack=120), plan(("50%", "100%", "150%"))).tree
    assert [action.to for action in tree.actions] == [None, "50%", "all-in"]
    assert (tree.policy, tree.actions[1].policy) == ("best", "pool")


def test_a_huge_tree_is_refused_before_it_is_built():
    with pytest.raises(InputError, match="fewer sizes"):
        build_tree(spot(RIVER[:8], 6, 1e6), plan(("25%", "50%", "100%"), ("3x",), max_raises=3))


def test_a_played_size_replaces_the_alternative_nearest_to_it():
    table = build_spot(spot(RIVER)).table
    moves = usual_moves(table, [], Move(table, "bet", table.act("bet", 70)))
    assert [action.to for action in ready_tree(spot(RIVER), moves).tree.actions] == [None, 33, 70]
    facing = ready_tree(case("history-facing-a-bet")).tree
    assert [action.do for action in facing.actions] == ["fold", "call", "raise"]


def test_playing_out_finishes_every_line_and_keeps_the_old_ones():
    before = build_game(case("heads-up-flop"))
    after = build_game(play_out(before.scenario))
    assert not any(node.unfinished for node in after.nodes.values())
    assert set(before.nodes) < set(after.nodes)
    assert {node.spec.chooses_by for node in after.decisions if node.line not in before.nodes} == {"best"}
