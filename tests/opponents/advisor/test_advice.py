import numpy as np
import pytest

from engine.analysis.advice.cost import cost_curve, range_loss
from engine.analysis.advice.decision import advised_line
from engine.analysis.advice.modelled_players import narrowed_by_model, played_by_model
from engine.analysis.advice.priced import likeliest_hand
from engine.analysis.advice.scores import PASSIVE, scores, spots
from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import combo_text, parse_combo
from engine.cards.deck import parse_cards
from engine.scenario.addresses import with_input
from engine.scenario.file import load_scenario, save_scenario
from engine.scenario.game import build_game
from engine.scenario.settings.advisor import AdvisorConfig
from engine.text.advice import pricing_notes
from engine.tree.view import view_of
from tests.opponents.advisor.spots import CASES, advice_for, spot, wager

RANGE_CASES = sorted(path for path in CASES.glob("*.gecko") if not path.name.startswith("typed"))
FIGURES = ("hs", "ppot", "npot", "nutpot", "rpot", "win_prob", "range_width")
RIVER = "Ks9h7d4c2s"


@pytest.mark.parametrize("modelled", [False, True])
@pytest.mark.parametrize("path", RANGE_CASES, ids=lambda path: path.stem)
def test_every_range_case_gets_advice(gecko, path, modelled, tmp_path):
    scenario = load_scenario(path)
    game = build_game(scenario)
    hand = combo_text(likeliest_hand(analyse(scenario), advised_line(game)))
    if modelled:
        for seat in set(range(len(scenario.players))) - {game.spot.hero}:
            scenario = with_input(scenario, f"players.{seat}.model", "maniac")
            scenario = played_by_model(narrowed_by_model(scenario, seat), seat)
        save_scenario(scenario, path := tmp_path / path.name)
    found = gecko("advise", path, "--hand", hand, "--json").json
    assert all(0 <= found[name] <= 1 for name in FIGURES)
    assert found["player"] == scenario.names[game.spot.hero]
    assert (found["to"] is not None) == (found["action"] in ("bet", "raise"))
    assert found["ev_loss"] == pytest.approx(max(found["ev"].values()) - found["ev"][found["line"]], abs=1e-8)
    assert found["reason"] in gecko("advise", path, "--hand", hand).out


def test_the_loss_is_the_gap_to_the_best_action():
    # A quarter of the deals are won. Calling 5 into 15 breaks even; a raise to 15 wins 15 when 40% fold.
    advice = advice_for(spot(RIVER, "88", "AKs, JdTd", bet=5), "8s8h")
    raising = 0.4 * 15 + 0.6 * (0.25 * 40 - 15)
    assert advice.evs == pytest.approx({"fold": 0, "call": 0, "raise": raising})
    assert (advice.verdict.action, advice.best, advice.ev_loss) == ("fold", "raise", pytest.approx(raising))


def test_a_near_size_stands_in_and_says_so():
    advice = advice_for(spot(RIVER, "KK", "AKs"), "KhKd")
    assert (advice.verdict.to, advice.line, advice.added) == (10, "bet", None)
    assert tuple(pricing_notes(advice)) == (
        "The tree has no bet 10, so the line bet (bet 5) stands in for it.",
    )


def test_a_far_size_is_added_and_answered_by_the_model():
    actions = [{"do": "check"}, wager("bet", "all-in")]
    advice = advice_for(spot(RIVER, "KK", "QQ", actions=actions, model={"river_fold_to_bet": 0.3}), "KhKd")
    assert advice.evs == pytest.approx({"check": 10, "bet": 10 + 0.6 * 100, "advised": 10 + 0.7 * 10})
    assert (advice.line, advice.ev_loss) == ("advised", pytest.approx(53))
    assert "added line" in next(pricing_notes(advice))
    assert build_game(advice.added).node("advised").move.to == 10


def test_a_missing_fold_is_added():
    advice = advice_for(spot(RIVER, "88", "AKs", bet=5, actions=[{"do": "call"}]), "8s8h")
    assert (advice.evs, advice.ev_loss) == (pytest.approx({"call": -5, "fold": 0}), 0)


def test_a_hand_outside_the_range_and_the_opponents_hand_are_priced():
    scenario = spot(RIVER, "88", "AKs", bet=5)
    assert advice_for(scenario, "9s9d").evs["call"] == pytest.approx(15)
    theirs = advice_for(scenario, "AhKh", "raise")
    assert (theirs.player, theirs.evs["raise/call"]) == ("Villain", pytest.approx(30))


def test_below_a_deal_advice_needs_the_card_and_agrees_with_the_policy():
    scenario = with_input(load_scenario(CASES / "heads-up-two-streets.gecko"), "bet/call.policy", "advisor")
    with pytest.raises(InputError, match="needs the 1 card"):
        advice_for(scenario, "AhKh", "bet/call")
    for river, rule in (("5h", "value bet"), ("Qs", "bluff")):
        cards = parse_cards(river)
        advice = advice_for(scenario, "AhKh", "bet/call", cards=cards)
        played = view_of(analyse(scenario), "bet/call", cards).next.probabilities[:, parse_combo("AhKh")]
        assert (advice.verdict.fired.rule, list(advice.policy.values())) == (rule, played.tolist())


@pytest.mark.parametrize(
    ("case", "words", "message"),
    [
        ("typed-block-bet", ("--hand", "AhKh"), "give the players ranges"),
        ("heads-up-river", ("--hand", "KsJs"), "Ks is used twice"),
        ("heads-up-river", ("--hand", "Kh"), "--hand"),
        ("heads-up-river", ("--hand", "KhJh", "--line", "nope"), "no such line"),
        ("heads-up-river", ("--hand", "KhJh", "--line", "bet/call"), "the betting is over"),
        ("side-pot-dead-bluff", ("--hand", "AsQs"), "AsQs"),
    ],
)
def test_bad_input_is_named(gecko, case, words, message):
    outcome = gecko("advise", CASES / f"{case}.gecko", *words)
    assert outcome.status == 2
    assert message in outcome.err


def test_a_ranges_cost_is_best_play_less_the_policy():
    scenario = spot("Jh8h3c2d", "22+, T9s, AKs", "AJs, 99, KQs", bet=4)
    best, advised = analyse(scenario), analyse(with_input(scenario, "tree.policy", "advisor"))
    view, config = view_of(best, "").next, AdvisorConfig()
    assert range_loss(view, config) == pytest.approx(best.ev["Hero"] - advised.ev["Hero"])
    curve = cost_curve(view, config, "call_base")
    assert curve.losses[curve.values == config.call_base] == pytest.approx(range_loss(view, config))
    assert np.ptp(curve.losses) > 0


def test_the_advisor_costs_less_than_calling_down():
    rivers = [scenario for street, scenario in spots() if street == 3]
    losses = scores(["baseline"], rivers[:6])
    assert 0 < np.mean(losses["baseline"]) < np.mean(losses[PASSIVE]) / 3
