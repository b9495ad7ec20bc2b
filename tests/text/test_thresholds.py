import pytest

from engine.analysis.analyse import analyse
from engine.edits.actions import add_action
from engine.scenario.addresses import with_input
from engine.text.thresholds import break_even_folds, thresholds
from tests.edits.spots import case, spot


def values(scenario, line):
    return {found.name: found.value for found in thresholds(analyse(scenario), line)}


def test_the_block_bets_published_thresholds():
    lead, raised = (values(case("typed-block-bet"), line) for line in ("bet", "bet/raise"))
    assert lead["Hero's bluff breaks even"] == pytest.approx(0.2)
    assert lead["Minimum defence"] == pytest.approx(0.8)
    assert raised["Villain's bluff breaks even"] == pytest.approx(100 / 225)
    assert raised["Hero's call breaks even"] == pytest.approx(0.25)
    assert values(case("typed-block-bet"), "bet/raise/call") == raised
    assert values(case("typed-block-bet"), "check") == {}


def test_a_bet_in_the_history_has_its_thresholds_at_the_root():
    assert values(case("history-facing-a-bet"), "")["CO's call breaks even"] == pytest.approx(4 / 20.4)


def test_rake_raises_the_price_of_a_call():
    scenario = add_action(spot(rake={"percent": 10}), "", "bet", 100).scenario
    assert values(scenario, "bet")["Villain's call breaks even"] == pytest.approx(100 / 270)


def test_only_what_can_be_called_is_at_risk():
    scenario = add_action(with_input(spot(), "Villain.stack", 50), "", "bet", "all-in").scenario
    assert values(scenario, "bet")["Hero's bluff breaks even"] == pytest.approx(50 / 150)


def test_under_icm_a_call_is_priced_in_prizes():
    # Folding keeps 100 / 3; winning makes sure of 50; losing is out.
    bubble = spot(stack=1000, pot=0, icm={"payouts": [50, 50], "other_stacks": [1000]})
    scenario = add_action(bubble, "", "bet", "all-in").scenario
    assert values(scenario, "bet")["Villain's call breaks even"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("bet", [75, 150, 300])
@pytest.mark.parametrize("share", [0.25, 0.5, 1.0])
def test_the_dry_side_pots_break_even_rate(bet, share):
    scenario = with_input(with_input(case("typed-dry-side-pot"), "bet.to", bet), "bet/fold.equity", share)
    rate = break_even_folds(analyse(scenario), "bet")
    assert rate.value == pytest.approx(bet / (share * 300 + bet))
    assert "B / (qM + B)" in rate.text
    assert analyse(with_input(scenario, "bet/fold.frequency", rate.value)).choices[""].indifferent


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("side-pot-dead-bluff", None, "betting is never better"),
        ("side-pot-isolation", 1 / 3, "150 / (1 × 300 + 150)"),
        ("side-pot-thin-value", None, "no worse than checking at any fold rate"),
    ],
)
def test_the_dry_side_pots_with_real_cards(name, value, words):
    rate = break_even_folds(analyse(case(name)), "bet")
    assert rate.value == pytest.approx(value)
    assert words in rate.text


@pytest.mark.parametrize("folds", [0.0, 1.0])
def test_the_rate_is_found_when_a_reply_is_never_made(folds):
    scenario = with_input(case("typed-dry-side-pot"), "bet/fold.frequency", folds)
    assert break_even_folds(analyse(scenario), "bet").value == pytest.approx(1 / 3)
