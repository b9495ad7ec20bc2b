import pytest

from tests.published import PUBLISHED


def test_icm_gives_the_published_equities(gecko):
    found = gecko("icm", "--stacks", "50,30,20", "--payouts", "70,30,0", "--json").json
    assert found["equity"] == pytest.approx(PUBLISHED["icm"]["equity"], abs=1e-6)
    assert "45.1786" in gecko("icm", "--stacks", "50,30,20", "--payouts", "1st $70, 2nd $30").out


def test_thirty_players_with_27_paid(gecko):
    found = gecko("icm", "--stacks", ",".join(["100"] * 30), "--payouts", "1st-27th 10", "--json").json
    assert found["equity"] == pytest.approx([9] * 30)


def test_a_field_given_as_players_left(gecko):
    field = ("--players-left", 500, "--average-stack", "2,000")
    found = gecko("icm", "--stacks", "125,500", "--payouts", 1000, *field, "--json").json
    assert found["equity"] == pytest.approx([0.125, 0.5], rel=1e-4)


def test_pushfold_has_the_contracts_keys(gecko):
    terms = ("--payouts", "60,40", "--bounties", "5,5,5", "--bounty-pool", 15, "--lock", "BTN=QQ+")
    found = gecko("pushfold", "--stacks", "10,8,6", "--blinds", "0.5,1", "--ante", 0.1, *terms, "--json").json
    assert set(found["charts"]) == {"BTN", "SB", "SB vs BTN", "BB vs BTN", "BB vs SB", "BB vs BTN, SB"}
    assert found["charts"]["BTN"]["share"] == pytest.approx(18 / 1326)
    assert len(found["charts"]["SB"]["hands"]) == 169
    assert sum(found["ev"].values()) == pytest.approx(115)
    assert found["exploitability"] <= 0.05
    assert "58.3%" in gecko("pushfold", "--stacks", "1000,1000", "--blinds", "50,100").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("icm --stacks 10,x --payouts 1", "--stacks: 'x' is not an amount"),
        ("icm --stacks 0,0 --payouts 1", "no one has any chips"),
        ("icm --stacks 1,2 --payouts 1 --players-left 999999999", "past the limit"),
        ("icm --stacks 9,9 --payouts 1 --players-left 3 --average-stack 2", "no chips for the other tables"),
        ("pushfold --stacks 10,0 --blinds 1,2", "stacks.1"),
        ("pushfold --stacks 10,10 --blinds 2", "--blinds"),
        ("pushfold --stacks 10,10 --blinds 1,2 --payouts 5,1 --bounties 1", "1 for 2 players"),
    ],
)
def test_bad_input_is_named(gecko, words, message):
    outcome = gecko(*words.split())
    assert outcome.status == 2
    assert message in outcome.err
