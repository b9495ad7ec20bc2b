import re
from itertools import combinations

import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.cards.combos import combo_text
from engine.cards.deck import parse_cards
from engine.ranges.text import parse_range
from engine.scenario.addresses import with_input
from engine.scenario.settings.advisor import SETTINGS, SHIPPED, AdvisorConfig, load_config
from engine.scenario.settings.s_curve import bounds_of
from engine.text.advice import sampling_note, why_not
from engine.text.cautions import method_notes
from engine.tree.view import view_of
from tests.jobs.by_hand import showdown
from tests.opponents.advisor.spots import advice_for, preflop, spot, wager

STRONG = "JJ+, AQs+, AKo"
WIDE = "22+, A2s+, KTs+, QTs+, JTs, T9s, 76s, 54s, AJo+"


def check_of(advice, rule):
    return next(trial for trial in advice.verdict.trials if trial.rule == rule).checks[0]


@pytest.mark.parametrize("config", SHIPPED)
@pytest.mark.parametrize("stack", [8, 25, 100])
@pytest.mark.parametrize("bet", [None, 2, 7])
def test_eights_do_not_shove_into_a_strong_range_on_a_high_board(config, stack, bet):
    passive = [{"do": "fold"}, {"do": "call"}] if bet else [{"do": "check"}]
    actions = [*passive, wager("raise" if bet else "bet", "all-in", "shove")]
    scenario = spot("AhKd9c", WIDE, STRONG, bet=bet, stack=stack, actions=actions, advisor=config)
    advice = advice_for(scenario, "8s8h")
    assert advice.verdict.action == ("fold" if bet else "check")
    assert advice.policy["shove"] == 0


def test_narrowing_moves_the_figures_and_leaves_the_thresholds():
    wide, narrow = (
        advice_for(spot("AhKd9c4s2d", "88", theirs, bet=5), "8s8h") for theirs in ("random", STRONG)
    )
    assert narrow.figures["hs"] < wide.figures["hs"] - 0.4
    for rule in ("value raise", "call"):
        assert check_of(narrow, rule).threshold == check_of(wide, rule).threshold


def test_no_settings_make_a_threshold_negative():
    random = np.random.default_rng(1)
    scenarios = [spot("Jh8h3c2d", "T9s", WIDE, bet=bet, model="nit") for bet in (None, 2)]
    lowest = 1
    for turn in range(12):
        config = AdvisorConfig(
            **{name: float(random.choice(bounds_of(AdvisorConfig, name))) for name in SETTINGS}
        )
        trials = advice_for(scenarios[turn % 2], "Th9h", config=config).verdict.trials
        lowest = min(lowest, *(check.threshold for trial in trials for check in trial.checks))
    assert lowest == 0


def test_a_call_needs_win_prob_between_the_base_and_the_pot_odds():
    advice = advice_for(spot("Ks9h7d4c2s", "T9s", "AKs, JTs", bet=5), "Ts9s")
    # Three of six combos miss. The pot odds are 25%, which pull 0.45 down by 0.7 of the gap.
    check = check_of(advice, "call")
    assert (check.figure, check.value, check.threshold) == ("win_prob", 0.5, pytest.approx(0.31))
    assert advice.verdict.action == "call"


def test_a_draw_calls_on_win_prob_though_it_is_behind():
    advice = advice_for(spot("Jh8h3c", "T9s", "AJo", bet=7), "Th9h")
    assert (advice.figures["hs"], advice.verdict.action) == (0, "call")
    # Behind every hand now, so its potential is its equity, counted here over every runout.
    mine, flop = parse_cards("Th9h"), parse_cards("Jh8h3c")
    runouts = combinations(set(range(52)) - {*mine, *flop}, 2)
    weights, shares = zip(
        *(showdown(mine, (*flop, *two), parse_range("AJo")) for two in runouts), strict=True
    )
    ppot = np.average(np.nan_to_num(shares), weights=weights)
    assert check_of(advice, "call").terms["draw"] == pytest.approx(-0.75 * (ppot - 0.25))


def test_a_short_stack_gets_odds_only_on_what_it_can_win():
    scenario = with_input(spot("Ks9h7d4c2s", "T9s", "AKs", bet=100), "Hero.stack", 5)
    assert check_of(advice_for(scenario, "Ts9s"), "call").threshold == pytest.approx(0.31)


@pytest.mark.parametrize(
    ("bet", "stack", "large", "deep"), [(3, 26, 0, 0), (10, 120, 0.07, 0.09), (2, 900, 0, 0.18)]
)
def test_the_large_bet_and_stack_to_pot_penalties(bet, stack, large, deep):
    advice = advice_for(spot("Ks9h7d4c2s", "KK", WIDE, bet=bet, stack=stack), "KhKd")
    terms = check_of(advice, "value raise").terms
    assert [terms.get("large bet", 0), terms.get("stack to pot", 0)] == pytest.approx([large, deep])
    assert advice.verdict.action == "raise"


def test_the_hard_gate_stops_a_weak_hand_from_putting_in_more_than_the_pot():
    actions = [{"do": "check"}, wager("bet", "100%", "pot"), wager("bet", "150%", "over")]
    scenario = spot("Jh8h3c", "T9s", "AJo", actions=actions)
    large = advice_for(scenario, "Th9h", config=AdvisorConfig(bet_flop_base=1.2))
    assert large.verdict.action == "check"
    assert "hard gate" in why_not(next(trial for trial in large.verdict.trials if trial.rule == "semi-bluff"))
    ungated = AdvisorConfig(bet_flop_base=1.2, hard_gate_threshold=0)
    assert advice_for(scenario, "Th9h", config=ungated).policy["over"] == 1
    only_over = spot("Jh8h3c", "T9s", "AJo", actions=actions[::2])
    assert advice_for(only_over, "Th9h").policy == {"check": 1, "over": 0}


@pytest.mark.parametrize(
    ("hand", "rule", "to"),
    [
        ("JsJd", "value bet", 6.5),
        ("4s4d", "protection bet", 1.5),
        ("Th9h", "semi-bluff", 4),
        ("4d2d", "bluff", 3.5),
    ],
)
def test_each_kind_of_bet_has_its_size(hand, rule, to):
    verdict = advice_for(spot("Jh8h3c", "JJ+, AJs, 44, T9s, 42s", "A2+, KT+, J9+, 98, 87"), hand).verdict
    assert (verdict.fired.rule, verdict.to) == (rule, pytest.approx(to))


def test_a_draw_raises_only_a_small_bet():
    config = AdvisorConfig(raise_w_draw=0)
    actions = [
        advice_for(spot("Jh8h3c", "T9s", "AJo", bet=b), "Th9h", config=config).verdict.action
        for b in (3, 3.1)
    ]
    assert actions == ["raise", "call"]


def test_a_model_adapts_the_thresholds():
    def against(model, hand):
        return advice_for(spot("Jh8h3cKd2s", "JJ+, 54s, T8s", "A2+, KT+, J9s, 98s", model=model), hand)

    assert [against(model, "5d4d").verdict.action for model in ("nit", "calling station")] == ["bet", "check"]
    thresholds = [
        check_of(against(model, "Ts8s"), "value bet").threshold for model in ("calling station", None, "nit")
    ]
    assert thresholds[0] < thresholds[1] < thresholds[2]


@pytest.mark.parametrize(
    ("bet", "actions"),
    [
        (None, [{"do": "check"}, wager("bet", "30%", "small"), wager("bet", "70%", "large")]),
        (None, [wager("bet", "70%", "large"), wager("bet", "30%", "small")]),
        (3, [{"do": "fold"}, {"do": "call"}, wager("raise", "3x")]),
        (3, [{"do": "fold"}, wager("raise", "3x")]),
        (3, [{"do": "call"}, wager("raise", "all-in")]),
    ],
)
def test_the_policy_plays_each_hand_as_it_is_advised(bet, actions):
    config = load_config("normal")
    scenario = spot("Jh8h3c2d", WIDE, WIDE, bet=bet, actions=actions, policy="advisor", advisor=config)
    analysis = analyse(scenario)
    view = view_of(analysis, "").next
    hands, played = np.flatnonzero(view.weights), set()
    assert view.probabilities[:, hands].sum(axis=0) == pytest.approx(1)
    for hand in hands[::7]:
        advice = advice_for(scenario, combo_text(hand), previous=analysis)
        assert list(advice.policy.values()) == view.probabilities[:, hand].tolist()
        assert advice.added or advice.policy[advice.line] == 1
        played.add(view.probabilities[:, hand].argmax())
    assert len(played) > 1


@pytest.mark.parametrize("board", ["Jh8h3c", "Jh8h3c2d", "Jh8h3c2dKs"])
def test_sampled_figures_say_so_and_ignore_the_names_of_suits(gecko, board):
    def figures(suits, hand="Th9h"):
        words = f"{hand} 22+,AhKh,Ac5c:0.3 random random --board {board} --dead 4s"
        renamed = re.sub("(?<=[2-9TJQKA])[cdhs]", lambda suit: suits["cdhs".index(suit[0])], words)
        return gecko("strength", *renamed.split(), "--json").json

    first = figures("cdhs")
    assert not first["exact"] and first["error"] > 0
    for suits in ("shdc", "dhsc"):
        assert figures(suits) == pytest.approx(first, abs=1e-12)


def test_the_advisor_before_the_flop_treats_the_suits_alike_and_says_what_it_samples():
    tree = {"actions": [{"do": "fold"}, {"do": "call"}]}
    scenario = preflop(3, 10, {"do": "raise", "to": 10}, "call", tree=tree)
    spades, hearts = (advice_for(scenario, hand) for hand in ("As9s", "Ah9h"))
    assert (
        spades.figures == hearts.figures
        and "Sampled: hs" in sampling_note(spades)
        and "nutpot" in sampling_note(spades)
    )


def test_a_scenario_in_which_the_advisor_samples_is_not_exact():
    scenario = spot("Jh8h3c2d", STRONG, STRONG, bet=5, policy="advisor")
    assert analyse(scenario).exact
    third = scenario.players[0].but(name="Third", range="77, 66")
    analysis = analyse(scenario.but(players=[*scenario.players, third]))
    assert not analysis.exact and any("advisor samples" in notice.text for notice in method_notes(analysis))
