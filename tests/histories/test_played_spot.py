"""Study this decision."""

import itertools

import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.importing import import_files
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_file, read_pasted
from engine.histories.replay import decisions
from engine.histories.sources import find_files
from engine.review.setting import Settings
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from engine.table.pots import gather
from engine.text.played_spot import study_decision
from tests.histories.samples import FILES, edited, hands_of


def last_decision(hand):
    return study_decision(hand, len(hand.actions) - 1)


def test_a_river_call_with_a_side_pot():
    scenario = last_decision(hands_of("pokerstars.txt")[0])
    game = build_game(scenario)
    table = game.spot.table
    assert (scenario.hero, scenario.hand, scenario.board) == ("Di", "KhQh", "Kc 9d 7s 2h 3c")
    assert (table.in_play, table.to_call, table.stacks) == (190, 60.5, (99.5, 60.5, 100, 0, 0))
    assert [pot.amount for pot in gather(table.act("call")).pots] == [89.5, 141]
    assert [(each.label, each.played) for each in scenario.tree.actions] == [("fold", False), ("call", True)]
    assert analyse(scenario).lines["fold"].ev == 0


def test_cards_shown_later_are_no_part_of_it():
    other_cards = edited("pokerstars.txt", ("Jc Jd", "Tc 8c"), ("As Ad", "Ac Ad"))[0]
    assert last_decision(other_cards) == last_decision(hands_of("pokerstars.txt")[0])


def test_the_pool_narrows_every_range_and_lines_play_on():
    scenario = study_decision(hands_of("hands.phhs")[0], 4)
    assert [entry.policy for entry in scenario.history] == ["pool", None, "pool", "pool"]
    assert (scenario.unfinished, scenario.players[0].range) == ("play on", None)
    bets = [action for action in scenario.tree.actions if action.do == "bet"]
    assert 4 in [bet.to for bet in bets] and len(bets) > 1
    assert {bet.policy for bet in bets} == {"pool"}
    assert scenario_from_text(scenario_text(scenario)) == scenario
    analysis = analyse(scenario)
    assert analysis.ev["Kim"] == pytest.approx(
        max(analysis.lines[a.label].ev_all for a in scenario.tree.actions)
    )


def test_a_tournament_carries_every_chip_at_the_table_and_waits_for_payouts():
    scenario = last_decision(hands_of("pokerstars.txt")[1])
    table = build_game(scenario).spot.table
    assert (scenario.icm.payouts, scenario.icm.other_stacks, scenario.in_prizes) == ((), (9000,), False)
    assert sum(table.stacks) + table.in_play == 20000 + 15000 + 12000 + 40
    assert (scenario.pot, [pot.amount for pot in scenario.side_pots]) == (160, [180])


def test_a_player_who_folded_when_a_check_was_free_is_left_out():
    changes = ("Max folds", "Max calls 3€"), ("2c]\nNoa checks", "2c]\nMax folds\nNoa checks"), ("14€", "17€")
    scenario = last_decision(edited("winamax.txt", *changes)[0])
    table = build_game(scenario).spot.table
    assert (scenario.names, table.in_play, table.to_call) == (("Noa", "Luc"), 17.5, 5)
    assert scenario.players[1].range != "random"


def test_ten_players():
    entries = [f"p{seat} f" for seat in (*range(3, 11), 1)]
    (hand,) = read_pasted(
        f"variant = 'NT'\nantes = {[1] * 10}\nblinds_or_straddles = {[5, 10] + [0] * 8}\nmin_bet = 10\n"
        f"starting_stacks = {[1000] * 10}\nactions = {entries}"
    )
    for turn in (0, 5):
        scenario = study_decision(hand, turn)
        assert (len(scenario.players), build_game(scenario).spot.table.in_play) == (9, 25)
        assert ("is taken to fold" in scenario.notes) == (turn == 0)


def test_the_scenario_keeps_the_opponents_profile():
    hand = hands_of("hands.phhs")[0]
    with Library.open() as library:
        list(import_files(FILES, library))
        setting = Settings().of(hand, library, Job(), hero=2)
    assert list(setting.profiles) == [1]
    saved = scenario_from_text(scenario_text(study_decision(hand, 4, setting)))
    assert [player.profile for player in saved.players] == [None, setting.profiles[1], None]


def test_the_result_is_no_decision():
    with pytest.raises(InputError, match="no one has a decision"):
        study_decision(hands_of("winamax.txt")[0], 99)


def assert_true_spots(hands, every=1):
    played = ((hand, each) for hand in hands if isinstance(hand, PlayedHand) for each in decisions(hand))
    for hand, (real, _, action, turn) in itertools.islice(played, 0, None, every):
        game = build_game(study_decision(hand, turn))
        table = game.spot.table
        assert (table.in_play, table.to_call) == pytest.approx((real.in_play, real.to_call))
        assert table.stacks[table.seat] == pytest.approx(real.stacks[action.seat])
        offered = [(node.move.do, pytest.approx(node.move.to)) for node in game.root.children]
        site_rules_only = (action.do == "fold" and not real.to_call) or hand.blinds[
            real.seat - 1
        ] > hand.big_blind
        assert (action.do, action.to) in offered or site_rules_only


def test_every_decision_of_the_samples():
    assert_true_spots(hand for file in FILES for hand in read_file(file))


def test_decisions_of_real_hands(shared):
    assert_true_spots(
        (hand for file in find_files([shared / "histories"]) for hand in read_file(file)), every=11
    )
