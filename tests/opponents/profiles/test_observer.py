import math
import random
import shutil

import pytest

from engine.base.errors import InputError
from engine.histories.library import Library
from engine.histories.played_hand import PlayedAction
from engine.histories.reading import read_file
from engine.opponents.profiles.observer import (
    PFR,
    STORED_SPAN,
    VPIP,
    Average,
    Profile,
    blend,
    observations,
    observe,
)
from engine.opponents.profiles.observer_store import load_profile, profile_of, profile_path
from engine.scenario.settings.player_model import FREQUENCIES, POPULATION, PRESETS
from tests.opponents.profiles.simulation import simulated_hand
from tests.opponents.profiles.validation import pooled, profiles_in, score, split
from tests.published import FIXTURES

PUSHY = PRESETS["maniac"].but(preflop_open_limp=0.3, preflop_fold_to_raise=0.1)


def hands_of(model, count, seed=0, first=0):
    dice = random.Random(seed)
    return [simulated_hand({"Sam": model, "Other": PUSHY}, dice, first + number) for number in range(count)]


@pytest.mark.parametrize("style", ["calling station", "maniac"])
def test_it_recovers_a_simulated_player(style):
    truth = PRESETS[style]
    profile = observe(Profile(name="Sam"), hands_of(truth, 6000))
    model, measured = profile.model(), [name for name in FREQUENCIES if profile.average(name).chances >= 150]
    assert len(measured) >= 15
    for name in measured:
        real, chances = getattr(truth, name), min(profile.average(name).chances, STORED_SPAN)
        error = math.sqrt(real * (1 - real) / chances)
        assert profile.average(name).stored == pytest.approx(real, abs=4 * error), name
        assert getattr(model, name) == pytest.approx(real, abs=4 * error + 0.02), name


def test_it_follows_a_change_of_style():
    before = observe(Profile(name="Sam"), hands_of(PRESETS["nit"], 3000))
    after = observe(before, hands_of(PRESETS["maniac"], 250, seed=1))
    assert before.model().preflop_open_raise == pytest.approx(0.11, abs=0.03)
    assert after.average("preflop_open_raise").stored < 0.25
    assert after.model().preflop_open_raise == pytest.approx(0.58, abs=0.13)


def test_an_unknown_player_is_the_population_and_samples_move_it():
    assert Profile(name="New").model().but(name="population") == POPULATION
    blends = [blend(Average(chances=n, stored=0.6, recent=0.6), 0.2) for n in (0, 3, 30, 3000)]
    assert [each.value for each in blends] == sorted(each.value for each in blends)
    assert (blends[0].value, blends[1].value < 0.25, blends[-1].value > 0.58) == (0.2, True, True)
    assert all(sum(each[1:]) == pytest.approx(1) for each in blends)


def test_one_hand_counted_by_hand():
    played = [
        (1, "raise", 6, 0),
        (0, "call", 6, 0),
        (0, "check", 0, 1),
        (1, "bet", 4, 1),
        (0, "raise", 12, 1),
    ]
    played += [(1, "call", 12, 1), (0, "bet", 20, 2), (1, "fold", 0, 2)]
    actions = tuple(PlayedAction(*action, entry) for entry, action in enumerate(played))
    hand = hands_of(POPULATION, 2)[1]._replace(actions=actions, board=(0, 5, 10, 15))
    did = {stat for stat, happened in observations(hand, 1) if happened}
    assert did == {"preflop_open_raise", "flop_cbet", "aggression", "turn_fold_to_bet", VPIP, PFR}
    caller = observe(Profile(name="Sam"), [hand])
    assert {stat for stat, each in caller.averages.items() if each.stored} == {
        "flop_raise",
        "turn_cbet",
        "aggression",
        VPIP,
    }
    assert observe(Profile(name="Other"), [hand]).aggression_factor == pytest.approx(1, abs=0.01)
    assert observe(Profile(name="Sam"), [hand._replace(anonymous=True)]).hands == 0


def test_profiles_persist_and_follow_the_library(tmp_path):
    with Library.open() as library:
        library.add(hands_of(PRESETS["nit"], 40))
        assert profile_of(library, "Sam", "Dice").hands == 40
        library.add(hands_of(PRESETS["nit"], 10, first=40))
        profile = profile_of(library, "Sam", "Dice")
        assert (profile.hands, profile_of(library, "Nobody", "Dice").hands) == (50, 0)
        profile_path("Sam", "Dice").write_text("{")
        assert profile_of(library, "Sam", "Dice") == profile
    with Library.open(tmp_path / "empty.sqlite") as library:
        assert profile_of(library, "Sam", "Dice").model() == profile.model()
        profile_path("Sam", "Dice").write_text('{"format": 2}')
        with pytest.raises(InputError, match="newer"):
            profile_of(library, "Sam", "Dice")


def test_a_profile_reads_only_new_hands_and_needs_no_folder(gecko_home, monkeypatch):
    hands = hands_of(PRESETS["nit"], 50)
    with Library.open() as library:
        library.add(hands[:40])
        profile_of(library, "Sam", "Dice")
        library.add(hands[40:])
        fetched, fetch = [], library.fetch
        monkeypatch.setattr(library, "fetch", lambda ids: fetched.extend(ids) or fetch(ids))
        profile = profile_of(library, "Sam", "Dice")
        assert len(fetched) == 10 and profile == observe(Profile(name="Sam", site="Dice"), hands)
        shutil.rmtree(gecko_home / "profiles")
        (gecko_home / "profiles").touch()
        assert profile_of(library, "Sam", "Dice") == profile


def test_the_first_format_still_reads():
    profile = load_profile(FIXTURES / "formats" / "profile-1.json")
    assert (profile.name, profile.average("flop_bet")) == (
        "Sam",
        Average(chances=40, stored=0.5, recent=0.55),
    )


def test_profiles_beat_the_population_on_pluribus_hands_left_out(shared):
    fitted, held_out = split(list(read_file(shared / "hands" / "pluribus.phhs.xz")))
    found = score(profiles_in(fitted), held_out, pooled(fitted))
    assert found.population - found.profiles > 3 * found.error
