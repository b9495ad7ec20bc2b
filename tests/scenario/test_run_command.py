import json

import pytest

from tests.published import FIXTURES

CASES = FIXTURES / "cases"
TYPED, RIVER, DRY = (
    CASES / f"{n}.gecko" for n in ("typed-block-bet", "heads-up-river", "typed-dry-side-pot")
)


def test_json_has_the_promised_keys(gecko):
    result = gecko("run", TYPED, "--json").json
    assert (result["ev"]["Hero"], result["exact"], result["error"]) == (pytest.approx(57.75), True, 0)
    promised = {"frequency": 0.7, "reach": 0.7, "ev": 57.5, "ev_all": 57.5, "contribution": 40.25}
    assert {key: result["lines"]["bet/call"][key] for key in promised} == pytest.approx(promised)
    assert result["lines"]["bet/call"]["player"] == "Villain"
    assert result["lines"]["check/check"]["reach"] == 0


@pytest.mark.parametrize(
    ("path", "settings", "line", "ev"),
    [
        (TYPED, ["bet/call.equity=0.25", "bet/raise.frequency=0.05"], "bet", 28.125),
        (TYPED, ["bet/call.equity=25%"], "bet/call", 12.5),
        (TYPED, ["bet/call.equity.0=0.25"], "bet/call", 12.5),
        (TYPED, ["bet.to=50%"], "bet/call", 0.55 * 200 - 50),
        (TYPED, ["pot=200"], "bet/fold", 200),
        (TYPED, ["rake.percent=10"], "bet/fold", 90),
        (TYPED, ["Villain.stack=50"], "check/bet/call", 0.32 * 200 - 50),
        (TYPED, ["bet/call.frequency=0.4"], "bet", 0.4 * 100 + 0.4 * 57.5 - 0.2 * 25),
        (DRY, ["bet/fold.equity.0=0.5"], "bet", 0.4 * 150 - 0.6 * 150),
        (DRY, ["bet/call.equity.1=1"], "bet/call", 150),
        (RIVER, ["Hero.range=KhKd", "bet/fold.hands=random", "bet/raise.hands="], "bet", 100),
    ],
)
def test_set(gecko, path, settings, line, ev):
    words = [word for setting in settings for word in ("--set", setting)]
    assert gecko("run", path, "--json", *words).json["lines"][line]["ev_all"] == pytest.approx(ev)


def test_without_a_rest_one_frequency_rescales_the_others(gecko, tmp_path):
    path = tmp_path / "spot.gecko"
    text = json.dumps(json.loads(TYPED.read_text("utf-8"))).replace(
        '"rest", "equity": 0.55', '0.7, "equity": 0.55'
    )
    path.write_text(text.replace('"Villain"', '"a.b=c"'))
    lines = gecko("run", path, "--json", "--set", "bet/fold.frequency=0.6", "--set", "a.b=c.stack=500").json[
        "lines"
    ]
    assert [lines[f"bet/{do}"]["frequency"] for do in ("fold", "call", "raise")] == pytest.approx(
        [0.6, 0.35, 0.05]
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--set", "bet/shove.to=5"], "no line or player is called 'bet/shove'"),
        (["--set", "Hero.chips=5"], "no input called 'chips'"),
        (["--set", "pot=lots"], "pot: should be a valid number"),
        (["--set", "pot=50%"], "pot: should be a valid number, not '50%'"),
        (["--set", "Hero.stack=50%"], "Hero.stack: should be a valid number"),
        (["--set", "pot"], "ADDRESS=VALUE"),
        (["--set", "bet.to=80"], "bet/raise: 100 is too small"),
        (["--set", "side_pots.0.amount=5"], "there are 0"),
        (["--hands", "bet"], "typed scenario has no hands"),
        (["--accuracy", "0"], "accuracy"),
    ],
)
def test_bad_input_exits_with_two(gecko, words, message):
    outcome = gecko("run", TYPED, *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_missing_file(gecko, tmp_path):
    assert "gone.gecko: cannot be read" in gecko("run", tmp_path / "gone.gecko").err


def test_hands_of_a_line(gecko):
    hands = gecko("run", RIVER, "--hands", "bet/raise", "--json").json["hands"]
    # Villain holds 3 AKs, 9 KQo, 3 sets, 3 A9s, 3 98s, 4 QJs, 6 eights and 0.6 of 4 T8s.
    total, raising = 31 + 2.4, 3 + 1.2
    assert hands["7s7h"] | {"ev": 0} == pytest.approx(
        {"prior": 1 / total, "probability": 1, "posterior": 1 / raising, "ev": 0}
    )
    assert hands["Ts8s"]["posterior"] == pytest.approx(0.3 / raising)
    assert hands["AhKh"]["posterior"] == 0
    assert "7s7h" in gecko("run", RIVER, "--hands", "bet/raise").out


def test_icm_shows_chips_and_busts_beside_prizes(gecko):
    line = gecko("run", CASES / "heads-up-bubble.gecko", "--json").json["lines"]["bet/call"]
    wins = 1 - line["busts"]["Hero"]
    assert 0.2 < wins < 0.4
    assert line["chip_ev"] == pytest.approx(wins * 4000 - 1700)


def test_realisation_scales_the_share_of_an_unfinished_line(gecko):
    path = CASES / "heads-up-flop.gecko"
    result = gecko("run", path, "--json", "--set", "check/check.realisation=0.8").json
    assert result["lines"]["check/check"]["ev_all"] == pytest.approx(0.8 * 2.738102767)
    assert sum(result["ev"].values()) == pytest.approx(6)


def test_hands_by_card(gecko):
    path, line = CASES / "heads-up-two-streets.gecko", "bet/call/bet/call"
    words = ("--set", f"{line}.hands=", "--set", f"{line}.hands_by_card.2c=random")
    # Villain calls on one of the 44 rivers, which no one holds.
    words += ("--set", "bet/call.policy=frequency", "--set", "bet/call/bet.frequency=1")
    assert gecko("run", path, "--json", *words).json["lines"][line]["frequency"] == pytest.approx(1 / 44)
