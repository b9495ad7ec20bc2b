import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import set_input
from engine.analysis.sensitivity.breakeven import find_breakevens
from engine.analysis.sensitivity.roots import find_flips
from engine.scenario.file import save_scenario
from engine.text.inputs import list_inputs
from tests.analysis.studied import BLOCK_BET, case, pricer_of, typed


def flips_against_zero(curve, points=13):
    return [
        flip.at
        for flip in find_flips(
            lambda xs: np.array([0 * xs, curve(xs)]), np.linspace(0, 1, points), 1e-8
        ).flips
    ]


def test_the_block_bet_matches_its_closed_forms(gecko):
    report = gecko("breakeven", BLOCK_BET, "--json").json
    flips = {each["address"]: each["flips_at"] for each in report["inputs"] if each["flips_at"]}
    expected = {
        "check/bet/call.equity": 0.502,
        "bet/call.equity": 1 / 3,
        "bet/raise.frequency": 31 / 82.5,
        "check/check.frequency": 52.75 / 60,
        "pot": 0.75 / 0.26,
    }
    assert report["best"] == "bet"
    assert list(flips) == list(expected) == [each["address"] for each in report["inputs"][:5]]
    assert flips == {address: [pytest.approx(at, abs=1e-9)] for address, at in expected.items()}


def test_the_top_ones_are_said_in_words(gecko):
    said = "Bet stays best until your equity when called falls below 33%; you assumed 55%."
    assert said in gecko("breakeven", BLOCK_BET).out.splitlines()


def test_a_later_decision_lists_only_what_bears_on_it(gecko):
    report = gecko("breakeven", BLOCK_BET, "--line", "bet/raise", "--json").json
    flips = {each["address"]: each["flips_at"] for each in report["inputs"]}
    assert (report["best"], flips["bet/raise/call.equity"]) == ("fold", [pytest.approx(0.25)])
    assert "check/bet.to" not in flips


def test_three_actions_give_two_crossings():
    def bet(to, folds, equity):
        replies = [{"do": "fold", "frequency": folds}, {"do": "call", "frequency": "rest", "equity": equity}]
        return {"do": "bet", "to": to, "name": f"bet {to}", "policy": "frequency", "actions": replies}

    pricer = pricer_of(typed({"do": "check", "equity": 0.4}, bet(12.5, 1 / 3, 0.2), bet(200, 0.8, 0)))
    result = find_breakevens(pricer, list_inputs(pricer.game))
    pot = next(found for found in result.inputs if found.input.address == "pot")
    small = 1 / 3 + 2 / 3 * 0.2
    assert [flip.at for flip in pot.flips] == pytest.approx([5 / (small - 0.4), 35 / (0.8 - small)])
    assert [(flip.below, flip.above) for flip in pot.flips] == [(0, 1), (1, 2)]


@pytest.mark.parametrize(
    ("curve", "roots"),
    [
        (lambda x: np.maximum(-0.01, 5 * (x - 0.71)), [0.71]),  # a kink beside the root
        (lambda x: 0.004 - np.abs(x - 0.53), [0.526, 0.534]),  # both between two of the first points
        (lambda x: np.where(x < 0.377, -1.0, 3.0), [0.377]),  # a jump
        (lambda x: np.sin(10 * x + 1), [(n * np.pi - 1) / 10 for n in (1, 2, 3)]),
        (lambda x: np.where(x > 0.49, np.nan, x - 0.48), [0.48]),  # just short of a gap
        (lambda x: x, []),  # only a tie, at the very end
    ],
)
def test_awkward_curves(curve, roots):
    assert flips_against_zero(curve) == pytest.approx(roots, abs=1e-7)


def test_each_flip_of_a_range_scenario_is_a_real_change_of_best_action():
    scenario = case("heads-up-river")
    pricer = pricer_of(scenario)
    result = find_breakevens(pricer, list_inputs(pricer.game))
    flips = [(found.input, flip) for found in result.inputs for flip in found.flips]
    assert len(flips) >= 3
    for varied, flip in flips:
        sides = (
            analyse(set_input(scenario, varied.address, flip.at + step * varied.scale))
            for step in (-1e-6, 1e-6)
        )
        assert [side.choices[""].best for side in sides] == [result.pricer.lines[at] for at in flip[1:]]


def test_a_tree_without_a_decision_is_refused(gecko, tmp_path):
    save_scenario(typed(tree={"equity": 0.4}), file := tmp_path / "down.gecko")
    outcome = gecko("breakeven", file)
    assert outcome.status == 2 and "no decision" in outcome.err


def test_a_lead_within_the_noise_is_no_flip_and_is_not_chased():
    asked = []

    def price(xs):
        asked.extend(xs)
        return np.array([0 * xs, np.where(xs < 0.7, 0.01 * np.sin(40 * xs) - (xs < 0.1), xs - 0.7)])

    found = find_flips(price, np.linspace(0, 1, 9), 0.01, noise=0.02)
    assert [(flip.below, flip.above) for flip in found.flips] == [(0, 1)]
    assert len(asked) < 25
    assert len(find_flips(price, np.linspace(0, 1, 9), 0.01).flips) > 3
