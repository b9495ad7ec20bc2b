"""Edits are checked by what the tree then plays, which reads the text afresh."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import cell_text, parse_combo
from engine.cards.deck import parse_cards
from engine.ranges.cells import and_better, in_cells, on_the_way
from engine.ranges.painting import with_combos, with_term
from engine.ranges.rules import range_on_board
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_data
from engine.scenario.game import build_game
from engine.scenario.lines import find
from engine.tree.view import view_of
from gecko_desktop.view_models.grid.action_hands import ActionHands
from gecko_desktop.view_models.grid.combo_table import combo_table
from gecko_desktop.view_models.grid.defence import defence_at
from gecko_desktop.view_models.grid.subjects import StartingRange

RIVER = "Ks 9s 4d 2c 7h"
REPLIES = [{"do": "fold"}, {"do": "call"}, {"do": "raise", "to": 60}]
DECISIONS = [
    ("hands", "hands", ["rest", "20%:0.5", "QQ+, 87s:0.3"]),
    ("hands", "hands", ["worst 30%", "rest", "two pair+"]),
    ("hands", "hands", ["rest", "best 60%", "random:0.25"]),
    ("hands", "hands", ["random:0.5", "random", "random"]),
    ("frequency", "frequency", [0.2, 0.7, 0.1]),
    ("best", "frequency", [None] * 3),
]


def scenario_of(tree, board=RIVER, ranges=("30%", "45%")):
    players = [{"name": name, "stack": 200, "range": text} for name, text in zip("HV", ranges, strict=True)]
    return scenario_from_data({"format": 1, "pot": 40, "board": board, "players": players, "tree": tree})


def facing_bet(policy, field, values):
    replies = [reply | {field: value} for reply, value in zip(REPLIES, values, strict=False)]
    return scenario_of({"actions": [{"do": "bet", "to": 20, "policy": policy, "actions": replies}]})


def played(scenario, line="bet", cards=()):
    view = view_of(analyse(scenario), line, cards).next
    return view.probabilities, view.weights


def test_and_better_means_what_plus_means():
    for cell in range(169):
        assert np.array_equal(in_cells(and_better(cell)), parse_range(cell_text(cell) + "+") > 0)
    assert on_the_way(0, 42) == [0, 14, 28, 42]


def test_painting_keeps_a_rule_and_does_not_pile_up():
    aces, kings = parse_range("AA") > 0, parse_range("KK") > 0
    text = with_combos(with_combos("[50]top pair[/50]", aces, 0), kings, 0)
    assert text == "top pair:0.5, KK+:0"
    assert with_term(with_term(text, "gutshot", 1), "gutshot", 0.5) == f"{text}, gutshot:0.5"
    assert with_term("set", "set", 0) == ""


@settings(max_examples=60)
@given(st.sampled_from(DECISIONS), st.integers(0, 2), st.sampled_from([0, 0.25, 1]), st.integers(0, 99))
def test_painted_hands_get_the_brush_and_no_other_hand_moves(decision, index, weight, seed):
    scenario = facing_bet(*decision)
    before, held = played(scenario)
    chosen = in_cells(np.random.default_rng(seed).integers(0, 169, 30))
    edited = ActionHands(f"bet/{REPLIES[index]['do']}").painted(scenario, before, chosen, weight)
    after, _ = played(edited)
    assert after[index, chosen & (held > 0)] == pytest.approx(weight, abs=1e-6)
    assert after[:, ~chosen & (held > 0)] == pytest.approx(before[:, ~chosen & (held > 0)], abs=1e-9)


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.parametrize("index", range(3))
def test_a_category_or_typed_hands_go_to_the_action(decision, index):
    scenario, subject = facing_bet(*decision), ActionHands(f"bet/{REPLIES[index]['do']}")
    before, held = played(scenario)
    pairs = (range_on_board("top pair", parse_cards(RIVER)) > 0) & (held > 0)
    for weight in (0, 0.5, 1):
        after, _ = played(subject.with_category(scenario, before, "top pair", weight))
        assert after[index, pairs] == pytest.approx(weight)
    after, _ = played(subject.with_text(scenario, before, "TT+, AK:0.5"))
    assert after[index, held > 0] == pytest.approx(parse_range("TT+, AK:0.5")[held > 0])


@pytest.mark.parametrize("decision", [*DECISIONS, ("frequency", "frequency", [0.5, 0.5])])
def test_continuing_with_the_best_share(decision):
    scenario = facing_bet(*decision)
    after, held = played(ActionHands("bet/fold").continuing(scenario, played(scenario)[0], 0.625))
    assert np.nan_to_num(after[0]) @ held / held.sum() == pytest.approx(0.375)


def test_painting_on_one_card_leaves_the_others():
    turn = [{"do": "check", "hands": "rest"}, {"do": "bet", "to": 20, "hands": "set"}]
    flop = [{"do": "check", "actions": [{"do": "check", "policy": "hands", "actions": turn}]}]
    scenario, queens = scenario_of({"actions": flop}, "Ks 9s 4d"), parse_range("QQ") > 0
    deuce, trey = parse_cards("2c"), parse_cards("3c")
    edited = ActionHands("check/check/bet", deuce).painted(scenario, None, queens, 1)
    assert find(edited, "check/check/bet").hands_by_card == {"2c": "set, QQ"}
    assert [played(edited, "check/check", card)[0][1, queens].max() for card in (deuce, trey)] == [1, 0]


def test_edits_that_cannot_be_made_say_why():
    scenario, aces = facing_bet(*DECISIONS[-1]), parse_range("AA") > 0
    with pytest.raises(InputError, match="bet: is the only action"):
        ActionHands("bet").painted(scenario, None, aces, 0)
    with pytest.raises(InputError, match="still being worked out"):
        ActionHands("bet/call").painted(scenario, None, aces, 1)


def test_a_starting_range_takes_a_category_as_hands():
    scenario = scenario_of({}, "Ks 9s 4d", ("AA", "AA"))
    assert StartingRange(1).with_category(scenario, None, "set", 1).players[1].range == "KK+, 99, 44"
    assert (
        StartingRange(1).with_text(scenario, None, "overpair+").players[1].range == "KK+, 99, 44, K9, K4, 94"
    )


def test_the_combo_table_counts_blockers():
    """Of six calling combos and six that fold, a queen leaves three callers and a jack three folders."""
    replies = [{"do": "fold", "hands": "JJ"}, {"do": "call", "hands": "QQ"}]
    tree = {"actions": [{"do": "check"}, {"do": "bet", "to": 20, "policy": "hands", "actions": replies}]}
    table = combo_table(analyse(scenario_of(tree, ranges=("Qh3h, Jh3h, AA", "QQ, JJ"))), "", "bet", ())
    queen, jack = parse_combo("Qh3h"), parse_combo("Jh3h")
    assert table.folds[1][[queen, jack]] == pytest.approx([2 / 3, 1 / 3])
    assert table.margin[[queen, jack]] == pytest.approx([40 * 2 / 3 - 20 / 3, 40 / 3 - 20 * 2 / 3])
    assert (table.names[queen], set(table.combos("equity<35%"))) == ("nothing", {queen, jack})


@pytest.mark.parametrize(("side_pot", "minimum"), [(0, None), (60, 0.75)])
def test_the_minimum_defence_counts_only_what_folds_can_win(side_pot, minimum):
    """A bluff of 20 cannot win the 500 that the all-in player contests."""
    scenario = facing_bet("best", "frequency", [None, None])
    players = (*scenario.players, {"name": "Short", "stack": 0, "range": "AA"})
    side_pots = [{"amount": side_pot, "players": ["H", "V"]}] if side_pot else []
    game = build_game(scenario.but(pot=500, players=players, side_pots=side_pots))
    assert defence_at(game, ActionHands("bet"), None).minimum == minimum
