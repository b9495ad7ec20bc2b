import json
from itertools import islice

import numpy as np
import pytest

from engine.cards.combos import parse_combo
from engine.histories.reading import read_file, read_pasted
from engine.opponents.fitting import network_fit, shape_fit
from engine.opponents.fitting.prediction import predict_hands
from engine.opponents.population.files import load_population
from engine.scenario.file import scenario_from_data
from engine.scenario.game import build_game
from engine.scenario.settings.gate import new_spot_gate
from engine.tree.history import history_steps
from tests.opponents.fitting.validation import losses
from tests.opponents.made_up_hands import phh, pushovers

DEAL = ["d dh p1 ????", "d dh p2 6h5h", "d dh p3 AcKd"]
PLAY = [
    "p3 cbr 5",
    "p1 f",
    "p2 cc",
    "d db Kh9h7s",
    "p2 cc",
    "p3 cbr 5",
    "p2 cc",
    "d db 2c",
    "p2 cbr 9",
    "p3 f",
]


@pytest.fixture
def predict(gecko, tmp_path):
    def run(text, *flags):
        (tmp_path / "hands.phhs").write_text(text)
        outcome = gecko("population", "predict", tmp_path / "hands.phhs", *flags)
        assert outcome.status == 0, outcome.err
        return [json.loads(line) for line in outcome.out.splitlines()]

    return run


def test_a_line_for_each_voluntary_action(predict):
    lines = predict(phh(["p9 f"], DEAL + PLAY), "--model", "pluribus")
    assert [(line["hand"], line["action"]) for line in lines] == [
        (1, at) for at in (3, 4, 5, 7, 8, 9, 11, 12)
    ]
    assert ["with_cards" in line for line in lines] == [at != 1 for at in range(8)]
    for line in lines:
        assert sum(line["public"]) == pytest.approx(1) == sum(line.get("with_cards", [1]))
    assert lines[0]["with_cards"][2] > 0.9 > 0.6 > lines[0]["public"][2]


def test_predictions_see_neither_the_future_nor_other_cards(predict):
    first = predict(phh(DEAL + PLAY))
    other = predict(phh([*DEAL[:2], "d dh p3 3c2d", *PLAY[:6], "p2 f"]))
    assert [line["public"] for line in first[:6]] == [pytest.approx(line["public"]) for line in other]
    for at in (2, 3, 5):
        assert first[at]["with_cards"] == pytest.approx(other[at]["with_cards"])


@pytest.mark.parametrize("against", ["uniform", "range"])
def test_predictions_are_those_of_the_gate_in_a_scenario(predict, against):
    gate = new_spot_gate().but(against=against)
    moves = [
        ("raise", 5),
        ("fold", None),
        ("call", None),
        ("check", None),
        ("bet", 5),
        ("call", None),
        ("bet", 9),
    ]
    players = [
        {"name": str(posted), "stack": 200 - posted, "posted": posted, "range": "random"}
        for posted in (1, 2, 0)
    ]
    history = [{"do": do, "to": to, "policy": "gate", "gate": gate} for do, to in moves]
    spot = {"pot": 0, "board": "Kh9h7s2c", "street": "preflop", "big_blind": 2, "hero": "2"}
    steps = history_steps(
        build_game(scenario_from_data({"format": 1, "players": players, "history": history} | spot))
    )
    lines = predict(phh(DEAL + PLAY), "--against", against)
    for at, hand in ((0, "AcKd"), (2, "6h5h"), (4, "AcKd"), (5, "6h5h"), (6, "6h5h")):
        assert steps[at].probabilities[-1, parse_combo(hand)] == pytest.approx(
            lines[at]["with_cards"][2], abs=2e-3
        )


def test_a_users_model_learns_their_opponents(gecko, predict, tmp_path, monkeypatch):
    monkeypatch.setattr(network_fit, "STEPS", 500)
    (tmp_path / "mine.phhs").write_text(pushovers(400))
    assert gecko("import", tmp_path / "mine.phhs").status == 0
    assert gecko("population", "fit", "--name", "home game", "--json").json["decisions"] == 400 * 6 + 40
    assert gecko("population", "list", "--json").json["models"][-1]["name"] == "home game"
    before, now = (predict(pushovers(1), "--model", name)[5]["public"][0] for name in ("bovada", "home game"))
    assert before < 0.6 < 0.8 < now
    assert load_population("home game").shapes == load_population("bovada").shapes


def test_a_shape_is_recovered_from_hands_that_were_played_by_it():
    truth = load_population("pluribus")
    slope = truth.shapes["uniform"]["preflop unraised"].slope
    chance, hands = np.random.default_rng(0), []
    for deal in read_pasted(pushovers(500, face_up=True)):
        blind = deal._replace(actions=deal.actions[:1])
        (prediction,) = predict_hands([blind], truth, "uniform")
        do = ("fold", "call", "raise")[chance.choice(3, p=prediction.with_cards)]
        hands.append(blind._replace(actions=(deal.actions[0]._replace(do=do),)))
    fitted = shape_fit.fit_shapes(hands, truth.but(shapes={}), "uniform", lambda done: None)
    assert fitted.shapes["uniform"]["preflop unraised"].slope == pytest.approx(slope, rel=0.2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["predict", "missing.phhs"], "missing.phhs"),
        (["predict", __file__], "no hand could be read"),
        (["predict", __file__, "--model", "mars"], "--model: there is no population called 'mars'"),
        (["fit"], "at least 20 hands, and there are 0"),
        (["fit", "--name", "pluribus"], "is a shipped population"),
        (["fit", "--library", "missing.sqlite"], "no such library"),
        ([], "required"),
    ],
)
def test_bad_input(gecko, words, message):
    outcome = gecko("population", *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_real_hands_are_predicted_about_as_well_as_the_published_baselines(shared):
    """A guard on the shipped file, which has seen these hands. `validation` holds hands out."""
    hands = list(islice(read_file(shared / "hands" / "pluribus.phhs.xz"), 100))
    predictions = list(predict_hands(hands, load_population("pluribus"), new_spot_gate().against))
    taken = [prediction.taken for prediction in predictions]
    assert losses(np.array([prediction.public for prediction in predictions]), taken).mean() < 0.622 + 0.03
    assert losses(np.array([prediction.with_cards for prediction in predictions]), taken).mean() < 0.399
