"""`gecko review --read`, and what Review says of the pool that it rests on."""

import json

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_text
from engine.cards.deck import parse_cards
from engine.histories.notes.reading import read_note
from engine.opponents.population.files import SHIPPED, is_model_made, load_population
from engine.review import uncertainty
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from tests.opponents.test_reads import CHECK_RAISED, NO_PAIR, TWO_PAIR, combos

TURN = parse_cards("Js 8s 4d 5c")


@pytest.fixture
def aces(gecko, tmp_path):
    (path := tmp_path / "aces.txt").write_text(CHECK_RAISED)

    def review(*reads, more=("--json", "--ranges")):
        return gecko("review", path, "--street", "turn", *more, *(f"--read={read}" for read in reads))

    return review


def last(result):
    return json.loads(result.out.splitlines()[-1])


def share(line, marks):
    held = np.array([line["ranges"]["UTG"].get(combo_text(combo), 0) for combo in range(COMBOS)])
    return held[combos(marks, TURN)].sum()


@pytest.mark.parametrize("read", ["UTG=raises only two pair or better", "utg = Never-bluffs", "UTG=nit"])
def test_aces_fold_to_a_raise_that_is_two_pair_or_better(aces, read):
    line = last(aces(read))
    assert share(line, TWO_PAIR) > 0.999
    assert (line["pool"]["best"], line["pool"]["close"], line["cautions"]) == ("fold", False, [])


def test_a_maniac_bluffs_more_than_the_pool_and_a_station_less(aces):
    station, pool, maniac = (last(aces(*reads)) for reads in (["UTG=station"], [], ["UTG=maniac"]))
    assert share(station, NO_PAIR) < share(pool, NO_PAIR) < share(maniac, NO_PAIR)
    assert maniac["pool"]["best"] != "fold" and maniac["equity"] > pool["equity"] + 0.1


def test_several_reads_hold_and_one_that_the_hand_contradicts_is_named(aces):
    said = aces("UTG=nit", "UTG=never slow-plays", "MP=never limps", more=()).out
    assert "Your read on UTG: nit, never slow-plays." in said
    assert said.count("Your read is contradicted: it leaves MP no hand to call with before the flop") == 1
    assert "model-made live pool: no real hands" in said


@pytest.mark.parametrize(
    ("reads", "cause"),
    [
        (["nit"], "is not SEAT=NAME"),
        (["UTG=fish"], "there is no read called 'fish'"),
        (["Bob=nit"], "no player is called 'Bob'"),
        (["CO=nit"], "CO is the player under review"),
        (["UTG=nit", "UTG=maniac"], "cannot be both a nit and a maniac"),
    ],
)
def test_a_read_that_cannot_be_used_is_refused(aces, reads, cause):
    result = aces(*reads)
    assert result.status and not result.out and "--read" in result.err and cause in result.err


def test_made_up_decisions_leave_more_doubt_than_as_many_real_ones(monkeypatch):
    hand = read_note(CHECK_RAISED)
    (flop,) = spots_of(hand, hand.hero, Settings().of(hand, None, Job()), streets=[1])
    made_up, as_if_real = flop.pool_errors(0.4), load_population("live").but(believed=1)
    monkeypatch.setattr(uncertainty, "load_population", lambda _: as_if_real)
    assert made_up[0, 1] > 1.2 * flop.pool_errors(0.4)[0, 1]


def test_the_pools_that_are_called_model_made_are_those_of_made_up_hands():
    assert [is_model_made(name) for name in SHIPPED] == [load_population(name).made_up for name in SHIPPED]


@pytest.mark.parametrize(
    ("game", "hero", "actions"),
    [
        ("500/1000 tournament, BB ante 1000, 8 players, 17000 deep", "HJ Ts2s", "UTG calls, UTG+1 calls"),
        ("500/1000 tournament, BB ante 1000, 9 players, 33000 deep", "HJ Jc5c", "UTG+1 calls, LJ calls"),
        ("1/2, 9 players, 324 deep", "LJ QhTh", "UTG+1 raises to 10"),
        ("1/2, 9 players, 490 deep", "BB Tc9h", "UTG calls, CO raises to 12, SB calls"),
        ("1/2, 9 players, 128 deep", "BB Ks9c", "UTG+1 raises to 10, LJ calls, CO calls"),
    ],
)
def test_loose_players_do_not_fold_like_a_solver_so_junk_is_not_told_to_raise(game, hero, actions):
    hand = read_note(f"{game}\nHero {hero}\npre: {actions}, Hero folds")
    *_, spot = spots_of(hand, hand.hero, Settings().of(hand, None, Job()))
    graded = grade(spot, Job())
    assert (graded.advised.do, graded.grade, graded.remark) == ("fold", "good", None)


@pytest.mark.parametrize(
    ("game", "hero"),
    [("1/3, 9 players", "LJ AhTh"), ("1/3, 8 players", "LJ AsKs"), ("1/2 online, HU", "SB KcKs")],
)
def test_a_strong_hand_is_told_to_raise_first_in(game, hero):
    hand = read_note(f"{game}\nHero {hero}\npre: Hero calls")
    *_, spot = spots_of(hand, hand.hero, Settings().of(hand, None, Job()))
    assert grade(spot, Job()).advised.do == "raise"
