"""Profiles, rake and a user's own pool, each learned from hands whose truth is known."""

from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.histories.reading import read_pasted
from engine.opponents.fitting.population_fit import fit_own
from engine.opponents.fitting.rake import learn_rake
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import load_pool, own_path, read_population
from engine.opponents.profiles.profiling import Profiler
from engine.table.settlement import Rake
from tests.opponents.made_up_hands import pushovers
from tests.review.hands import CHECKED_DOWN, last_grade, on_the_river, river_fold

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
FOLDS = "$1/$2, 6 players, $200 deep\nHero BB 8c3d\npre: BTN r5, Hero c\nflop Ks9d4c: b3, f"
CALLS = FOLDS.removesuffix("f") + "c\nturn 7s: b12, c\nriver 2d: b40, c"


def profile_of(note, count):
    hands = [read_note(note)._replace(number=str(number)) for number in range(count)]
    return Profiler("BTN", load_pool("bovada")).observe(hands, Job()).observed_read()


@pytest.mark.parametrize("note", [FOLDS, CALLS])
def test_a_profile_of_two_hands_changes_no_clear_verdict(note):
    profile = profile_of(note, 2)
    for hand in (read_note(f"{CHECKED_DOWN}x, all in"), on_the_river("6h5h", "x, b36, all in"), river_fold()):
        plain = last_grade(hand)
        profiled = last_grade(hand, profiles={plain.spot.rival: profile})
        assert profiled.answer.best.name == plain.answer.best.name != plain.answer.played
        assert profiled.grade in ("mistake", "blunder")
        for one, other, risked in zip(
            plain.answer.options, profiled.answer.options, plain.spot.risked, strict=True
        ):
            assert other.ev == pytest.approx(one.ev, abs=0.03 * (plain.spot.table.in_play + risked))


def test_many_hands_show_a_folder_and_a_caller():
    assert profile_of(FOLDS, 100).folds > 1 and profile_of(CALLS, 100).folds < -1


def test_the_hand_under_review_is_left_out_of_the_profile():
    hand = read_note(FOLDS)
    assert Profiler("BTN", load_pool("bovada")).observe([hand], Job()).observed_read(apart_from=hand) is None


def test_the_rate_and_the_cap_are_learned():
    hand, pots = river_fold(), np.geomspace(5, 200, 60).round(2)
    hands = [hand._replace(total_pot=pot, rake=min(int(4.5 * pot) / 100, 2.5)) for pot in pots.tolist()]
    hands += [hand._replace(board=(), total_pot=5, rake=0)] * 5
    assert learn_rake(hands) == Rake(percent=4.5, cap=2.5, no_flop_no_drop=True)
    assert learn_rake(hands[:5]) is None


def test_a_users_pool_learns_from_hands_whose_cards_stay_hidden():
    hands = list(read_pasted(pushovers(200, folding=0.9)))
    replay = Replay(hands[0])

    def folds(pool):
        reading, turn = Reading(replay, pool), len(replay.moves) - 1
        return np.average(reading.chances(turn)[0], weights=reading.range_of(1, turn))

    fit_own("pushovers", hands, Job())
    assert folds(load_pool("bovada")) < 0.65 < 0.75 < folds(load_pool("pushovers")) < 0.95


def test_a_model_of_the_first_format_reviews_with_the_default_pool():
    own_path("old").parent.mkdir(parents=True)
    own_path("old").write_bytes((FORMATS / "population-1.json").read_bytes())
    assert last_grade(river_fold(), population="old").equity == last_grade(river_fold()).equity


def test_the_second_format_reads_and_a_damaged_pool_is_refused(tmp_path):
    population = read_population(FORMATS / "population-2.json")
    assert (population.format, population.rake.percent, len(population.pool.postflop)) == (2, 5, 16144)
    text = (
        (FORMATS / "population-2.json")
        .read_text("utf-8")
        .replace('"pool": {"preflop":[', '"pool": {"preflop":[0,')
    )
    (tmp_path / "cut.json").write_text(text, "utf-8")
    with pytest.raises(InputError, match="wrong number of weights"):
        read_population(tmp_path / "cut.json")
