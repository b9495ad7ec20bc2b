import subprocess
import sys

from engine.analysis.analyse import analyse
from engine.edits.actions import add_action
from engine.scenario.addresses import with_input
from engine.text.arithmetic import arithmetic
from engine.text.verdict import verdict
from tests.edits.spots import CASES, case, spot


def workings(analysis, line):
    return dict(arithmetic(analysis, line))


def test_the_block_bet_in_words():
    analysis = analyse(case("typed-block-bet"))
    assert verdict(analysis).sentence == "Bet 25 is best: +22.75 over check."
    assert verdict(analysis, "bet/raise/call").sentence.endswith("fold is best: +45 over call.")
    assert workings(analysis, "bet")["EV"] == "20% × 100 + 70% × 57.5 + 10% × (-25) = 57.75"
    assert workings(analysis, "bet/call") == {
        "EV": "55% × 150 pot − 25 put in = 57.5",
        "Contribution": "70% × 57.5 = 40.25",
    }
    assert workings(analysis, "bet/raise")["EV"] == "Hero's best of fold (-25), call (-70) = -25"


def test_a_tie_is_indifferent():
    analysis = analyse(with_input(case("typed-block-bet"), "check/bet/call.equity", 0.3))
    assert "indifferent between fold and call" in verdict(analysis, "check/bet/call").sentence


def test_a_verdict_that_rests_on_checking_down_says_so():
    assert "overvalues bluff-catchers" in verdict(analyse(case("heads-up-flop"))).sentence
    assert "unfinished" not in verdict(analyse(case("typed-block-bet"))).sentence.lower()


def test_my_hand_is_named():
    scenario = case("heads-up-my-hand")
    assert verdict(analyse(scenario)).headline.startswith(f"With {scenario.hand}, ")


def test_a_tree_without_a_choice_gives_the_ev():
    assert verdict(analyse(spot())).headline == "Hero's EV is 50."


def test_on_the_bubble_a_call_that_wins_chips_loses_prizes():
    # Three equal stacks and two equal prizes: doubling up gains half of what busting loses.
    bubble = spot(stack=1000, pot=0, hero="Villain", icm={"payouts": [50, 50], "other_stacks": [1000]})
    scenario = with_input(add_action(bubble, "", "bet", "all-in").scenario, "bet/call.equity", 0.6)
    analysis = analyse(scenario)
    sentence = verdict(analysis, "bet/call").sentence
    assert "fold is best: +3.333 in prize equity over call" in sentence
    assert "In chips, call would be better by 200" in sentence
    assert workings(analysis, "bet/call")["Busts"] == "Hero 60%, Villain 40%"


def test_a_typed_scenario_is_explained_without_the_compiler():
    script = (
        "import sys, engine; from engine.text import cautions, thresholds, verdict;"
        f"a = engine.analyse(engine.load_scenario({str(CASES / 'typed-block-bet.gecko')!r}));"
        "verdict.verdict(a), cautions.cautions(a), thresholds.thresholds(a, 'bet');"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=CASES.parents[2])
