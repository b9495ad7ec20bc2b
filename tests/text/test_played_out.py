from dataclasses import replace

from engine.analysis.analyse import analyse
from engine.edits.whole_trees import play_out
from engine.scenario.game import build_game
from engine.text.played_out import CheckedDown
from tests.edits.spots import spot


def played(equity_when_checked):
    """A check against a bet that always wins the pot."""
    check = {"do": "check", "equity": equity_when_checked}
    bet = {"do": "bet", "to": 50, "policy": "frequency", "actions": [{"do": "fold", "frequency": 1}]}
    scenario = spot(tree={"actions": [check, bet]})
    return CheckedDown(build_game(scenario)), analyse(play_out(scenario))


def test_a_verdict_that_stands_gives_both_margins():
    # Played out, the 40% hand calls a bet of 66 and keeps 0.4 × 232 − 66 = 26.8 of its 40.
    before, after = played(0.4)
    assert before.outcome(after) == "Played out, the verdict stands: bet 50, by 73.2 where it was 60."
    assert before.outcome(replace(after, final=False), "check/bet").startswith("Played out so far")


def test_a_verdict_that_changes_names_both_actions():
    # Checking down keeps 40, but only 26.8 once the opponent may bet; the small bet is worth 30.
    call = {"do": "call", "frequency": 1, "equity": 1 / 3}
    bet = {"do": "bet", "to": 10, "policy": "frequency", "actions": [call]}
    scenario = spot(tree={"actions": [{"do": "check", "equity": 0.4}, bet]})
    outcome = CheckedDown(build_game(scenario)).outcome(analyse(play_out(scenario)))
    assert outcome == "Played out, the verdict changes from check to bet 10."
