import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.analysis.showdowns.line_equity import distributions, field_at, line_equity
from engine.analysis.showdowns.next_card import next_cards
from engine.base.jobs import Job
from engine.cards.combos import parse_combo
from engine.cards.deck import card_text, parse_cards
from engine.equity.by_board import sample_winners, sweep_winners
from engine.equity.result import equity_and_wins, standard_errors
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_data
from engine.tree.view import view_of
from tests.equity import naive

TURN = "Qh 7h 2c 9s"
HERO, VILLAIN = "AhKh, QsJs, 7s7d:0.5", "AQs, JTs, 8h6h"
# Hero bets the river with a flush draw only if it comes in, on one card.
RIVER_BET = [{"do": "check", "hands": "rest"}, {"do": "bet", "to": 50, "hands": "77, QJs:0.2"}]
RIVER_BET[1]["hands_by_card"] = {"3h": "AhKh"}
CHECK_TO_THE_RIVER = {
    "actions": [{"do": "check", "actions": [{"do": "check", "policy": "hands", "actions": RIVER_BET}]}]
}


def spot(ranges=(HERO, VILLAIN), tree=CHECK_TO_THE_RIVER, board=TURN, **fields):
    names = ["Hero", "Villain", "Third", "Fourth"]
    players = [{"name": name, "stack": 200, "range": text} for name, text in zip(names, ranges, strict=False)]
    return scenario_from_data(
        {"format": 1, "pot": 100, "board": board, "players": players, "tree": tree} | fields
    )


def dealt_one_by_one(board, *texts):
    return naive.shares(parse_cards(board), (), [parse_range(text) for text in texts])


def test_a_line_below_a_deal_weighs_each_card_by_the_hands_that_get_there():
    won = total = 0.0
    for river in set(range(52)) - set(parse_cards(TURN)):
        betting = parse_range("AhKh" if card_text(river) == "3h" else "7s7d:0.5, QsJs:0.2")
        combos = [np.flatnonzero(betting), np.flatnonzero(parse_range(VILLAIN))]
        for (hand, _), [(mine, theirs)] in naive.deals((*parse_cards(TURN), river), (), combos):
            won += betting[combos[0][hand]] * (np.sign(mine - theirs) + 1) / 2
            total += betting[combos[0][hand]]
    equity = line_equity(analyse(spot()), "check/check/bet")
    assert equity.averaged and equity.shares.exact
    assert equity.shares.equity[0] == pytest.approx(won / total)


def test_stepping_into_a_card_uses_its_own_ranges():
    equity = line_equity(analyse(spot()), "check/check/bet", parse_cards("3h"))
    assert (equity.averaged, equity.combos[0], equity.shares.equity) == (False, 1, pytest.approx((1, 0)))


def test_my_hand_fixes_the_shares_and_leaves_the_curves_whole():
    analysis = analyse(spot(hand="QsJs"))
    assert line_equity(analysis, "").shares.equity == pytest.approx(
        dealt_one_by_one(TURN, "QsJs", VILLAIN)[0]
    )
    curve = distributions(analysis, "")[0]
    assert curve.combos.tolist() == [parse_combo(hand) for hand in ("QsJs", "AhKh", "7s7d")]
    assert curve.edges == pytest.approx([0, 0.4, 0.8, 1])
    assert curve.equities[1] == pytest.approx(dealt_one_by_one(TURN, "AhKh", VILLAIN)[0, 0])


@pytest.mark.parametrize("folders", [("AdQd",), ("AdQd", "JcTc")])
def test_folded_hands_block_like_dead_cards(folders):
    tree = {"do": "fold"}
    for _ in folders[1:]:
        tree = {"do": "fold", "actions": [tree]}
    tree = {"actions": [{"do": "bet", "to": 50, "actions": [{"do": "call", "actions": [tree]}]}]}
    equity = line_equity(analyse(spot((HERO, VILLAIN, *folders), tree)), "bet/call" + "/fold" * len(folders))
    ranges = [parse_range(HERO), parse_range(VILLAIN)]
    expected = naive.shares(parse_cards(TURN), parse_cards("".join(folders)), ranges)[0]
    assert (equity.seats, equity.shares.exact) == ((0, 1), len(folders) == 1)
    assert equity.shares.equity == pytest.approx(expected, abs=4 * equity.shares.error[0] + 1e-9)


def test_sampling_ranges_that_differ_by_board_agrees_with_the_sweep():
    field = field_at(view_of(analyse(spot()), "check/check/bet"))
    sums = sample_winners(field, 200_000, Job()).sum(axis=0)
    exact = equity_and_wins(sweep_winners(field, Job()).sum(axis=0))[0]
    assert equity_and_wins(sums[:, 0])[0] == pytest.approx(exact, abs=4 * standard_errors(sums)[0])


def test_a_sample_of_flops_owns_up_to_its_error():
    tree = {"actions": [{"do": "check", "actions": [{"do": "check", "actions": [{"do": "check"}]}]}]}
    shares = line_equity(analyse(spot(("AhAs", "KdKc"), tree, "", big_blind=2)), "check/check/check").shares
    assert not shares.exact
    assert 0 < abs(shares.equity[0] - 0.812555) < 4 * shares.error[0]


@pytest.mark.parametrize("ranges", [(HERO, VILLAIN), (HERO, VILLAIN, "KK", "5s5d, AsTs")])
def test_each_next_card_matches_dealing_one_by_one(ranges):
    cards = next_cards(analyse(spot(ranges, {})), "")
    assert np.isnan(cards.equities[:, list(parse_cards(TURN))]).all()
    assert not cards.steps_in and cards.evs is None
    for river in parse_cards("3h Kd 8c"):
        error = 0 if cards.errors is None else cards.errors[:, river].max()
        expected = dealt_one_by_one(f"{TURN} {card_text(river)}", *ranges)[0]
        assert cards.equities[:, river] == pytest.approx(expected, abs=4 * error + 1e-9)


def test_the_cards_evs_average_to_the_lines():
    analysis = analyse(spot())
    cards = next_cards(analysis, "check/check", parse_cards("3h"))
    assert cards.board == parse_cards(TURN) and cards.steps_in
    assert cards.mean(cards.evs) == pytest.approx(analysis.lines["check/check"].ev)
    assert cards.mean(cards.equities[0]) == pytest.approx(dealt_one_by_one(TURN, HERO, VILLAIN)[0, 0])
