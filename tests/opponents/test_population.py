import json
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.cards.deck import parse_cards
from engine.opponents.population.files import (
    SHIPPED,
    load_population,
    own_path,
    population_names,
    read_population,
)
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, Pot, Table

FIRST_FORMAT = Path(__file__).parents[1] / "fixtures" / "formats" / "population-1.json"
CARDS = parse_cards("Kc 9d 7s 2h 3h")
SIX_MAX = Table.set_up((99.5, 99, 100, 100, 100, 100), posted=(0.5, 1, 0, 0, 0, 0), big_blind=1)


def heads_up(street, scale=1):
    return Table.set_up((100 * scale,) * 2, [Pot(10 * scale, frozenset({0, 1}))], street=street)


def after(table, *actions):
    past = []
    for action in actions:
        do, to = action if isinstance(action, tuple) else (action, 0)
        past.append(Move(table, do, table.act(do, to)))
        table = past[-1].after if past[-1].after.actor is not None else past[-1].after.next_street()
    return table, past


def predict(population, table, *actions):
    table, past = after(table, *actions)
    return population.predict(table, past, np.array([CARDS[: BOARD_SIZES[table.street]]], int))[0]


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("street", [1, 2, 3])
def test_folding_rises_smoothly_with_the_size_of_the_bet(name, street):
    sizes = np.geomspace(0.05, 100, 120)
    rows = np.array([predict(load_population(name), heads_up(street), "check", ("bet", to)) for to in sizes])
    steps = np.diff(rows, axis=0)
    assert (steps[:, 0] > 0).all()
    assert (steps[:, 2] < 0).all()
    assert np.abs(steps).max() < 0.03
    assert rows[0, 0] < 0.15 < 0.8 < rows[-1, 0]
    assert rows[-1, 2] == 0  # All in cannot be raised.


@pytest.mark.parametrize("name", SHIPPED)
def test_position_and_initiative_matter(name):
    population = load_population(name)
    opens = [predict(population, SIX_MAX, *["fold"] * folds)[2] for folds in range(4)]
    assert opens == sorted(opens)
    called = "fold", "fold", "fold", ("raise", 2.5), "fold", "call"
    assert (
        predict(population, SIX_MAX, *called)[2]
        < 0.2
        < 0.4
        < predict(population, SIX_MAX, *called, "check")[2]
    )


def test_the_unit_of_chips_does_not_matter():
    small, large = (
        predict(load_population("bovada"), heads_up(2, unit), ("bet", 5 * unit)) for unit in (0.01, 1000)
    )
    assert small == pytest.approx(large)


def test_an_empty_pot_and_no_board_still_give_probabilities():
    table, past = after(Table.set_up((50, 50), street=3), ("bet", 5))
    assert load_population("bovada").predict(table, past, np.zeros((1, 0), int)).sum() == pytest.approx(1)


def test_rare_spots_have_little_behind_them():
    population = load_population("bovada")
    usual, rare = (population.evidence(*after(heads_up(1), "check", ("bet", to))) for to in (5, 60))
    assert usual.spot == "flop, heads-up, out of position, facing a bet, 40–60% of the pot to call"
    assert usual.decisions > 500 > 30 > rare.decisions
    short = Table.set_up((9, 9.5), posted=(1, 0.5), big_blind=1)
    assert load_population("pluribus").evidence(*after(short)).decisions == 0


@pytest.mark.parametrize(
    ("name", "hands", "year"),
    [
        ("bovada", 14785, "2019"),
        ("ggpoker", 11592, "2025"),
        ("pluribus", 7979, "2019"),
        ("pokerstars", 25232, "2021"),
    ],
)
def test_shipped_models_say_whose_play_they_are(name, hands, year):
    population = load_population(name)
    assert (population.hands, year in population.about, bool(population.credit)) == (hands, True, True)
    assert [len(shapes) for shapes in population.shapes.values()] == [9, 9]


def test_the_first_format_still_reads():
    # Its networks are a bias alone: even odds of folding, and of raising if not.
    assert predict(read_population(FIRST_FORMAT), heads_up(1)) == pytest.approx([0.5, 0.25, 0.25])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data | {"format": 4}, "newer Gecko"),
        (lambda data: data | {"preflop": data["postflop"]}, "wrong number of inputs"),
        (lambda data: data | {"preflop": data["preflop"] | {"layers": [[[1.0]]]}}, "sizes do not match"),
        (lambda data: [data], "named fields"),
    ],
)
def test_a_damaged_model_is_refused(change, message):
    path = own_path("mine")
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(change(json.loads(resource("population", "bovada.json").read_text("utf-8")))))
    assert population_names() == [*SHIPPED, "mine"]
    with pytest.raises(InputError, match=f"mine.json.*{message}"):
        load_population("mine")


@pytest.mark.parametrize("name", ["", "../mine", "a/b", "Bovada"])
def test_names_that_cannot_be_saved(name):
    with pytest.raises(InputError):
        own_path(name)
