import numpy as np
import pytest

from engine.base.jobs import Job
from engine.edits.new_spot import SpotPlan, at_live_table, new_spot
from engine.histories.made_up import new_hand
from engine.histories.notes.edits import spelled_out, written
from engine.histories.notes.reading import follow_note, read_note
from engine.opponents.pool.choice import population_for, usual_table
from engine.opponents.pool.playing import play_hand, raised_by
from engine.opponents.pool.reading import Replay
from engine.opponents.pool.trust import trust
from engine.opponents.population.files import load_pool, load_population, own_path, population_names
from engine.review.setting import Settings
from engine.solver.preflop.pots import preflop_of
from engine.training.spots import pool_spots
from tests.opponents.test_trust import button_opens, install, like

LIVE_HAND = "1/2, 400 deep. I have AcAd in the CO. UTG limps, MP limps, I raise to 14"


def at(site, seats=6, **changes):
    stacks = tuple(100.0 + seat for seat in range(seats))
    return new_hand(seats)._replace(**{"site": site, "stacks": stacks, **changes})


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        (at("Ignition"), "bovada"),
        (at("GGPoker"), "ggpoker"),
        (at("PokerStars"), "bovada"),
        (at("PokerStars", 9), "pokerstars"),
        (at("GGPoker", 8), "pokerstars"),
        (at("PokerStars", 2), "pokerstars"),
        (read_note(LIVE_HAND), "live"),
        (at("Live", 9, tournament="1"), "pokerstars"),
        (at("PHH"), "bovada"),
        (at("PHH", stacks=(100.0,) * 6), "pluribus"),
        (at("PHH", stacks=(100.0,) * 6, currency="$"), "bovada"),
        (at("PokerStars", stacks=(100.0,) * 6), "bovada"),
    ],
)
def test_a_hand_gets_the_pool_of_its_game_unless_one_is_named(hand, name):
    assert Settings().of(hand, None, Job()).population == name
    assert Settings("ggpoker").of(hand, None, Job()).population == "ggpoker"


def test_the_full_ring_pool_knows_full_ring_best():
    spot = button_opens(9, then=["check"])
    assert like(spot, population="pokerstars") > 3 * like(spot) > 0


def test_a_users_own_pool_keeps_a_name_that_gecko_now_ships():
    folder = own_path("mine").parent
    install("mine", 2)
    (folder / "mine.json").rename(folder / "live.json")
    assert load_population("live").format == 2 and own_path("live") == folder / "live.json"
    assert population_names().count("live") == 1


def test_the_live_pool_limps_and_sees_flops_with_many():
    def played(name):
        random, empty = np.random.default_rng(0), usual_table("live")
        hands = [
            play_hand(empty, load_pool(name), random, lambda table, _, share: raised_by(table, share))
            for _ in range(300)
        ]
        firsts = [[action for action in hand.actions if action.street == 0] for hand in hands]
        opens = [[action.to for action in actions if action.do == "raise"][:1] for actions in firsts]
        return (
            np.mean([any(action[1:3] == ("call", 1) for action in actions) for actions in firsts]),
            np.mean([9 - sum(action.do == "fold" for action in actions) for actions in firsts]),
            np.mean(np.concatenate(opens)),
        )

    (limped, players, opened), online = played("live"), played("pokerstars")
    assert limped > 0.5 > 0.4 > online[0] and players > online[1] + 0.7 and opened > 4.5 > online[2]


def test_the_live_pool_is_labelled_and_never_wholly_believed():
    live, replay = load_population("live"), Replay(read_note(LIVE_HAND))
    spot = replay.table(len(replay.moves)), replay.moves
    assert live.made_up and "Model-made" in live.about and not load_population("pokerstars").made_up
    assert 0.5 < trust("live", "live", *spot, None) < 0.75 and trust("live", "tournament", *spot, None) < 0.1


def test_live_drills_are_at_a_deep_full_table():
    spot = next(filter(None, pool_spots("live", (1,), np.random.default_rng(0), Job())))
    assert (spot.hand.stacks, spot.setting.game, spot.setting.population) == ((200,) * 9, "live", "live")


def test_a_new_live_spot_raises_over_limpers():
    plan = at_live_table(SpotPlan(hero="BTN", opponents=("UTG", "CO", "BB"), over_limpers=True))
    scenario = new_spot(plan, preflop_of(plan, Job())).scenario
    assert [(entry.do, entry.to) for entry in scenario.history[:3]] == [("call", None)] * 2 + [("raise", 7)]
    assert (scenario.population, scenario.game, scenario.players[-1].stack) == ("live", "live", 200)


@pytest.mark.parametrize(
    ("game", "pool"),
    [
        ("$0.5/$1 online, 6 players", "bovada"),
        ("Online NL100, 6 players", "bovada"),
        ("0.5/1 6-max cash online", "bovada"),
        ("online 0.5/1, 9 players", "pokerstars"),
        ("1/2, 6 players", "live"),
        ("1/2, online pro in the CO", "live"),
        ("1/2, 6 players. CO mostly plays online", "live"),
    ],
)
def test_a_typed_hand_is_live_unless_its_stakes_say_online(game, pool):
    text = f"{game}\nHero BB Th4d\npre: CO raises to 5, Hero folds"
    assert population_for(read_note(text)) == pool
    assert population_for(read_note(written(spelled_out(follow_note(text))))) == pool
