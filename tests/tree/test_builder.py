import random
from dataclasses import fields
from functools import cache

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.scenario.game import build_game
from engine.scenario.sizes import after
from engine.scenario.spot import build_spot, opened
from engine.table.blinds import Blinds
from engine.tree import builder
from engine.tree.builder import TooManyLines, build
from engine.tree.config import Step, StreetSizes, TreeConfig
from engine.tree.editable import as_decision, flatten
from engine.tree.flat import KINDS, FlatTree
from tests.edits.spots import spot

SIX = Blinds().table([100.0] * 6)
RAISES = StreetSizes(
    raises=(("2.5x",), ("3x",), ("2.2x", "all-in")), per_caller=(1, 1, 0), out_of_position=(0.5, 1, 0)
)
PREFLOP = TreeConfig(streets=(RAISES,), max_raises=3, max_entrants=4)


def steps(text):
    return tuple(
        Step(do=words[0], to=words[1] if words[1:] else None)
        for words in map(str.split, text.split(","))
        if words
    )


@cache
def six_handed(config):
    return build(config, SIX)


def offered(config, line):
    """The actions after a line, such as "fold, call 1, raise 2.5"."""
    tree, node = six_handed(config), 0
    for step in steps(line):
        node = next(
            child
            for child in tree.children(node)
            if KINDS[tree.kind[child]] == step.do and step.to in (None, tree.amount[child])
        )
    actions = ((KINDS[tree.kind[child]], tree.amount[child]) for child in tree.children(node))
    return ", ".join(f"{do} {to:g}" if do == "raise" else do for do, to in actions)


def assert_same(one, other):
    for name in {field.name for field in fields(FlatTree)} - {"start", "branch"}:
        np.testing.assert_allclose(getattr(one, name), getattr(other, name), 1e-12, err_msg=name)


@pytest.mark.parametrize(
    ("changes", "line", "actions"),
    [
        ({}, "", "fold, call, raise 2.5"),
        ({}, "call, call", "fold, call, raise 4.5"),
        ({}, "fold, fold, fold, fold", "fold, call, raise 3"),
        ({}, "call, fold, fold, fold, fold", "check, raise 4"),
        ({}, "raise, call", "fold, call, raise 10"),
        ({}, "raise, fold, fold, fold", "fold, call, raise 10"),
        ({}, "raise, raise", "fold, call, raise 16.5, raise 100"),
        ({}, "raise, raise, raise 16.5", "fold, call"),
        ({"open_limps": "no one"}, "fold, fold, fold, fold", "fold, raise 3"),
        ({"open_limps": "blinds"}, "", "fold, raise 2.5"),
        ({"open_limps": "blinds"}, "fold, fold, fold, fold", "fold, call, raise 3"),
        ({"max_raises_called_cold": 1}, "raise", "fold, call, raise 7.5"),
        ({"max_raises_called_cold": 1}, "raise, raise", "fold, raise 16.5, raise 100"),
        ({"max_raises_called_cold": 1}, "raise, raise, raise 100", "fold, call"),
        ({"max_entrants": 2}, "raise, call", "fold"),
        ({"max_on_flop": 2}, "raise, call", "fold, raise 10"),
        ({"lines": [steps("raise 2")]}, "", "fold, call, raise 2, raise 2.5"),
        ({"lines": [steps("raise 2")], "lines_replace_sizes": True}, "", "fold, call, raise 2"),
        ({"lines": [steps("raise 2")], "lines_replace_sizes": True}, "fold", "fold, call, raise 2.5"),
        (
            {"lines": [steps("raise 2.5, raise 7.5, raise 20")], "lines_replace_sizes": True},
            "raise, raise",
            "fold, call, raise 20, raise 100",
        ),
        (
            {"lines": [steps("call," * 5)], "open_limps": "no one", "max_entrants": 2},
            "call," * 4,
            "fold, call",
        ),
    ],
)
def test_a_config_gives_the_actions_that_it_describes(changes, line, actions):
    assert offered(PREFLOP.but(**changes), line) == actions


def test_an_illegal_line_is_refused_with_its_place():
    with pytest.raises(InputError, match=r"lines\.0\.1.*too small"):
        build(PREFLOP.but(lines=[steps("raise 3, raise 4")]), SIX)


def test_the_limit_on_lines_is_exact():
    table = Blinds().table([100.0] * 3)
    lines = len(build(PREFLOP, table)) - 1
    build(PREFLOP, table, max_lines=lines)
    with pytest.raises(TooManyLines):
        build(PREFLOP, table, max_lines=lines - 1)


def test_a_config_survives_storing():
    config = PREFLOP.but(by_seat=[None, [RAISES]], lines=[steps("call, raise 4")])
    assert {TreeConfig.model_validate_json(config.model_dump_json())} == {config}


@pytest.mark.parametrize("seed", range(12))
def test_sharing_changes_nothing_and_the_arrays_are_the_rules_played_out(seed):
    chance = random.Random(seed)
    last = seed % 2
    blinds = Blinds(ante=chance.choice([0, 0.125]), straddles=chance.choice([(), (2,)]))
    table = blinds.table([chance.choice([0.75, 3, 4.5, 9, 20, 60]) for _ in range(4 - last)])
    raises = (("2x", "3x"), (chance.choice(["2.5x", "75%"]), "all-in"))
    sizes = StreetSizes(bets=(chance.choice([2, "50%"]),), raises=raises, per_caller=(1,))
    config = TreeConfig(
        streets=(sizes,) * (last + 1), max_raises=3 - 2 * last, max_on_flop=3, max_raises_called_cold=1
    )
    tree = build(config, table)
    assert_same(tree, builder.grow(table, builder._ConfigRule(config, table), builder._Round(0)))
    tables = [table]
    for node in range(1, len(tree)):
        before = opened(tables[tree.parent[node]])
        tables.append(now := after(before, tree.branch[node].option))
        assert node in tree.children(tree.parent[node])
        assert (tree.actor[tree.parent[node]], tree.street[tree.parent[node]]) == (before.seat, before.street)
        assert tuple(tree.live[node]) == now.live
    np.testing.assert_allclose(tree.put_in, [np.add(each.paid, each.bets) for each in tables])


def test_flat_and_editable_trees_round_trip():
    scenario = spot("Kc 9d 7s 4h", 3, 400)
    sizes = StreetSizes(bets=("33%", "100%"), leads=("20%",), raises=(("3x",),))
    config = TreeConfig(streets=(sizes,) * 3 + (StreetSizes(bets=("all-in",)),))
    tree = build(config, build_spot(scenario).table)
    game = build_game(scenario.but(tree=as_decision(tree)))
    again = flatten(game)
    assert_same(tree, again)
    assert as_decision(again) == game.scenario.tree
    assert [tree.table(at) for at in range(1, len(tree))] == [b.state.table for b in again.branch[1:]]


def test_blinds_are_posted_in_order_and_the_seat_after_them_acts():
    table = Blinds(ante=0.25, big_blind_ante=1, straddles=(2,)).table([10, 1.75, 10, 10])
    assert (table.bets, table.stacks, table.actor) == ((0.5, 1, 2, 0), (9.25, 0, 7.75, 9.75), 3)
    assert (table.in_play, table.min_to) == (5, 4)
    heads_up = Blinds().table([10, 10])
    assert (heads_up.bets, heads_up.actor) == ((1, 0.5), 1)
    with pytest.raises(InputError, match="cannot post"):
        Blinds(straddles=(2,)).table([10, 10])
