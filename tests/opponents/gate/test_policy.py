import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from engine.opponents.population.files import SHIPPED
from engine.scenario.addresses import with_input
from engine.scenario.game import build_game
from engine.scenario.settings.gate import new_spot_gate
from engine.tree.history import history_steps
from engine.tree.view import view_of
from tests.opponents.gate.spots import EXAMPLE, REPLIES, facing_a_bet, reading, spot

DRAW, ACE_HIGH = parse_combo("6h5h"), parse_combo("Ac4d")
FOLD_OR_CALL = [{"do": "fold", "frequency": 0.5}, {"do": "call", "frequency": 0.5}]
UNTYPED = [{"do": "fold"}, {"do": "call"}, {"do": "raise", "to": "3x"}]


def test_the_published_spot(gecko):
    for line, target in (("fold", 0.3237), ("raise", 0.1446), ("call", 0.5317)):
        hands = gecko("run", EXAMPLE, "--json", "--hands", line).json["hands"]
        assert len(hands) == 1128
        assert sum(hand["prior"] * hand["probability"] for hand in hands.values()) == pytest.approx(
            target, abs=1e-9
        )
    aces = hands["AsAh"]
    assert aces["posterior"] == pytest.approx(aces["prior"] * aces["probability"] / 0.5317)
    assert aces["prior"] > 2 / 1128 > 100 * hands["4s3h"]["prior"]


def test_the_published_gate_folds_the_draw_first():
    folds = reading(facing_a_bet(FOLD_OR_CALL)).probabilities[0]
    assert folds[DRAW] > folds[ACE_HIGH]


@pytest.mark.parametrize("population", SHIPPED)
@pytest.mark.parametrize(
    "bettor", ["random", "KK+, AK, KQ, 99, 77, QJs", "KT+, K9s, 99, 77, QJs, JTs, T8s, 86s"]
)
@pytest.mark.parametrize("actions", [FOLD_OR_CALL, REPLIES])
def test_against_a_range_the_draw_continues_more_than_ace_high(population, bettor, actions):
    scenario = facing_a_bet(actions, {"against": "range", "population": population}, hero=bettor)
    folds = reading(scenario).probabilities[0]
    assert folds[DRAW] < folds[ACE_HIGH]


def test_against_a_range_a_strong_range_does_not_fold_the_nuts():
    ranges = {"hero": "K2+, 99, 77, 44, QJ, JT, T8, 65s", "villain": "KK, 99, 77, 44, K9, AK, 97s"}
    seen = reading(facing_a_bet(FOLD_OR_CALL, {"against": "range"}, board="Ks 9d 4c 7s 2d", **ranges))
    assert seen.equity[seen.prior > 0].min() > 0.6
    assert seen.probabilities[0, parse_combo("KhKd")] < 0.01


def test_against_a_range_means_that_range():
    seen = reading(facing_a_bet(gate={"against": "range"}, board="Kh 9h 7s 2c 2d", hero="AA, 43s"))
    assert seen.equity[parse_combo("KsQs")] == pytest.approx(4 / 10)


@pytest.mark.parametrize("against", ["uniform", "range"])
def test_the_gate_is_fitted_again_for_each_card(against):
    river = {"policy": "gate", "gate": {"against": against}}
    bets = [{"do": "check", "frequency": 0.6}, {"do": "bet", "to": 70, "frequency": 0.4}]
    tree = {"actions": [{"do": "check", "actions": [{"do": "check", "actions": bets, **river}]}]}
    analysis, flush = analyse(spot(tree, hero="22+, A2s+, 65s, KQo")), {}
    for card in ("3h", "3d", "Kd"):
        decision = view_of(analysis, "check/check/bet", parse_cards(card)).taken
        chances = np.nan_to_num(decision.probabilities[1])
        assert np.average(chances, weights=decision.weights) == pytest.approx(0.4, abs=1e-6)
        flush[card] = chances[parse_combo("AhQh")]
    assert flush["3h"] > 2 * flush["3d"]


def test_several_sizes_meet_their_targets_and_the_larger_is_more_polar():
    shares = {None: 0.5, 30: 0.3, 150: 0.1, 1000: 0.06, 2000: 0.04}
    actions = [
        {"do": "bet" if to else "check", "name": str(to), "to": to, "frequency": f}
        for to, f in shares.items()
    ]
    seen = reading(spot({"policy": "gate", "actions": actions}), "")
    assert seen.averages == pytest.approx(list(shares.values()), abs=1e-9)
    spreads = [seen.posterior(action) @ np.abs(seen.equity - 0.5) for action in (1, 2, 3, 4)]
    assert spreads[0] < spreads[1] < spreads[2] == pytest.approx(spreads[3])


def test_shape_changes_which_hands_act_and_not_how_many():
    soft, steep = (reading(facing_a_bet(gate={"slope": s, "bluff_share": s / 100})) for s in (2, 90))
    assert soft.averages == pytest.approx([0.3, 0.55, 0.15]) == steep.averages
    assert np.abs(soft.probabilities - steep.probabilities).max() > 0.4


def test_population_targets_move_with_the_bet_size():
    folds = [
        analyse(facing_a_bet(UNTYPED, new_spot_gate(), to)).lines["bet/fold"].frequency
        for to in (10, 50, 100, 300)
    ]
    assert folds == sorted(folds)
    assert folds[0] < 0.35 < 0.65 < folds[-1]


def test_a_raise_that_is_not_listed_becomes_a_call():
    whole, part = (reading(facing_a_bet(actions, new_spot_gate())) for actions in (UNTYPED, UNTYPED[:2]))
    assert part.averages == pytest.approx([whole.predicted[0], whole.predicted[1:].sum()])


def test_the_population_seldom_picks_a_huge_size():
    bets = [{"do": "bet", "name": str(to), "to": to} for to in (33, 75, 1000)]
    seen = reading(spot({"policy": "gate", "gate": new_spot_gate(), "actions": [{"do": "check"}, *bets]}), "")
    assert seen.averages[1:].sum() == pytest.approx(seen.predicted[2])
    assert seen.averages[3] < 0.005 < seen.averages[1] < seen.averages[2]


def test_targets_can_come_from_the_players_model():
    scenario = facing_a_bet(UNTYPED, {"targets": "player"})
    folds = [
        reading(with_input(scenario, "Villain.model", name)).averages[0]
        for name in ("nit", "calling station")
    ]
    assert folds[0] > folds[1] + 0.1


@pytest.mark.parametrize("entry", [{"frequency": 0.25}, {}])
def test_a_gate_in_a_history_narrows_the_range(entry):
    (step,) = history_steps(
        build_game(spot({}, history=[{"do": "bet", "to": 50, "policy": "gate", **entry}]))
    )
    share = step.after[0].sum() / step.before[0].sum()
    assert share == pytest.approx(0.25) if entry else 0.15 < share < 0.5
    assert step.after[0][parse_combo("KsKd")] > 3 * step.after[0][ACE_HIGH]


@pytest.mark.parametrize(
    ("actions", "gate", "message"),
    [
        (UNTYPED, None, "bet/fold.frequency: is missing"),
        (REPLIES, {"population": "mars"}, "bet.gate.population: there is no population called 'mars'"),
        (REPLIES, {"slope": -1}, "slope"),
    ],
)
def test_faults_name_their_place(actions, gate, message):
    with pytest.raises(InputError, match=message):
        analyse(facing_a_bet(actions, gate))
