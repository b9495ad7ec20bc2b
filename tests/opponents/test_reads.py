import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import combo_of, unblocked
from engine.cards.deck import parse_cards
from engine.histories.notes.reading import read_note
from engine.opponents.pool.betting import states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.opponents.pool.playing_on import WAYS
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.pool.rollouts import Lineup, Rollouts
from engine.opponents.pool.shoe import Shoe
from engine.opponents.pool.trust import trust
from engine.opponents.population.files import load_pool
from engine.ranges.marks import Mark, marks_on
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_data, scenario_from_text, scenario_text
from engine.scenario.settings.habits import HABITS
from engine.scenario.settings.leanings import READS, Read, with_name
from engine.table.blinds import Blinds
from tests.opponents.test_population import SIX_MAX, after
from tests.opponents.test_trust import button_opens

CARDS = parse_cards("Js 8s 4d 5c 2h")
TWO_PAIR = Mark(Mark.OVERPAIR - 1)
NO_PAIR = Mark.ACE_HIGH | Mark.NOTHING
FOLDS, CALLS, RAISES, BIG = slice(0, 1), slice(1, 2), slice(2, None), slice(4, None)
CHECK_RAISED = """2/5, UTG straddle 10, 1500 effective. I have AcAd in the CO.
MP limps, I raise to 50, UTG calls, MP calls.
Flop Js 8s 4d. Checks to me, I bet 90, UTG calls, MP calls.
Turn 5c. Checks to me, I bet 275, UTG check-raises to 750, MP folds"""
OPENED = "1/2, I have AcAd in the BB. CO raises to 8, I call. Flop Js 8s 4d. I check, CO bets 10"

BET = ["check", ("bet", 4)]
RIVER = [*["check"] * 5]
THREE_BET = after(SIX_MAX, "fold", "fold", "fold", ("raise", 2.5), "fold", ("raise", 11))


def board_at(table):
    return CARDS[: (0, 3, 4, 5)[table.street]]


def chances(spot, read):
    (table, past), pool = spot, load_pool("bovada")
    hands = read_hands(pool, board_at(table))
    state = states_along(past[0].before if past else table, past)[-1:]
    return chances_by_kind(pool, state, hands, offsets_of(read))[:, hands.kind_of]


def combos(hands, board):
    """Range text, or marks."""
    named = parse_range(hands) > 0 if isinstance(hands, str) else marks_on(np.array([board]))[0] & hands > 0
    return named & unblocked(board)


# The read, a decision, and the actions that are never taken there with, or without, some hands.
CASES = [
    ("Limps everything", after(SIX_MAX), RAISES, "with", "random"),
    ("Opens only TT+ and AQ+", after(SIX_MAX, "call"), RAISES, "without", "TT+, AQ+"),
    ("Never limps", after(SIX_MAX), CALLS, "with", "random"),
    ("Three-bets only QQ+ and AK", button_opens(), RAISES, "without", "QQ+, AK"),
    ("Four-bets only KK+", THREE_BET, RAISES, "without", "KK+"),
    ("Never folds to a three-bet", THREE_BET, FOLDS, "with", "random"),
    ("Always defends the big blind", button_opens(), FOLDS, "with", "random"),
    ("Never bluffs", button_opens(then=["check"]), RAISES, "with", NO_PAIR),
    ("Never bluffs", button_opens(then=["check", "check", *BET]), RAISES, "without", TWO_PAIR),
    ("Never bluffs the river", button_opens(then=RIVER), RAISES, "with", NO_PAIR),
    ("Raises only two pair or better", button_opens(then=BET), RAISES, "without", TWO_PAIR),
    ("Bets big only with big hands", button_opens(then=RIVER), BIG, "without", TWO_PAIR),
    ("Never slow-plays", button_opens(then=BET), CALLS, "with", TWO_PAIR),
    ("Never slow-plays", button_opens(), CALLS, "with", "KK+"),
    ("Always continuation-bets", button_opens(then=["check"]), CALLS, "with", "random"),
    ("Never folds top pair", button_opens(then=["check", ("bet", 40)]), FOLDS, "with", "Jx, QQ+"),
    ("Never folds a pair", button_opens(then=[*RIVER, ("bet", 9)]), FOLDS, "without", NO_PAIR),
    ("Never folds a draw", button_opens(then=BET), FOLDS, "with", Mark.FLUSH_DRAW | Mark.OPEN_ENDED),
    ("Fit or fold", button_opens(then=[*RIVER, ("bet", 1)]), slice(1, None), "with", NO_PAIR),
]


@pytest.mark.parametrize(("name", "spot", "actions", "side", "hands"), CASES, ids=[case[0] for case in CASES])
def test_a_habit_bars_what_it_names(name, spot, actions, side, hands):
    board = board_at(spot[0])
    barred = combos(hands, board) if side == "with" else unblocked(board) & ~combos(hands, board)
    plain, bound = chances(spot, None), chances(spot, READS[name])
    assert bound[actions].sum(axis=0)[barred].max() < 1e-5 < 0.05 < plain[actions].sum(axis=0)[barred].max()
    assert bound.sum(axis=0) == pytest.approx(1) and (bound[1:] > 0).all()
    if side == "without" and actions == RAISES and not name.startswith("Never bluffs"):
        assert bound[:, combos(hands, board)] == pytest.approx(plain[:, combos(hands, board)])


def test_every_habit_is_tested():
    assert {case[0] for case in CASES} == set(HABITS)


def test_a_player_who_limps_everything_limps_the_hands_that_others_raise():
    aces = combo_of(*parse_cards("Ah Ad"))
    assert chances(after(SIX_MAX), READS["Limps everything"])[1, aces] > 0.99


def test_reads_hold_together_and_a_clash_leaves_something_to_do():
    both = Read(named=("Never folds a draw", "Raises only two pair or better"))
    draws = combos("KsQs, T9o", CARDS[:3])
    assert chances(button_opens(then=BET), both)[1, draws] == pytest.approx(1)
    clash = Read(named=("Always continuation-bets", "Never bluffs"))
    checks = chances(button_opens(then=["check"]), clash)[1]
    assert (
        checks[combos("AK", CARDS[:3])] == pytest.approx(1) and checks[combos("AJ", CARDS[:3])].max() < 1e-6
    )


def test_the_types_play_as_they_are_called():
    def shares(name):
        spots = after(SIX_MAX), button_opens(then=BET)
        (folds, _, *raises), (gives_up, *_) = (chances(spot, READS.get(name)).mean(axis=1) for spot in spots)
        return 1 - folds, sum(raises), gives_up

    nit, pool, station, maniac = map(shares, ("Nit", "", "Calling station", "Maniac"))
    assert nit[0] < 0.13 < pool[0] < 0.3 < min(station[0], maniac[0])
    assert station[1] < pool[1] < 0.3 < maniac[1] and station[2] + 0.15 < pool[2] < nit[2]
    assert with_name(with_name(READS["Nit"], "Never bluffs"), "Maniac").named == ("Maniac", "Never bluffs")
    assert with_name(READS["Nit"], "Nit", False) is None


def straddler(*names):
    hand = read_note(CHECK_RAISED)
    offsets = np.tile(offsets_of(Read(named=names)), (len(hand.names), 1))
    reading, seat = Reading(Replay(hand), load_pool("bovada"), offsets), hand.positions.index("UTG")
    held = reading.range_of(seat, len(hand.actions))
    return held / held.sum(), [move.do for move in reading.against_habits(seat, len(hand.actions))]


@pytest.mark.parametrize("name", ["Never bluffs", "Raises only two pair or better", "Nit"])
def test_a_check_raise_on_the_turn_is_two_pair_or_better(name):
    (held, broken), strong = straddler(name), combos(TWO_PAIR, CARDS[:4])
    assert held[strong].sum() > 0.9999 > 0.7 > straddler()[0][strong].sum() and not broken


def test_an_action_against_a_habit_is_named_and_narrows_as_the_pools():
    hand = read_note(OPENED)
    seat, pool = hand.positions.index("CO"), load_pool("bovada")
    offsets = np.tile(offsets_of(READS["Limps everything"]), (len(hand.names), 1))
    bound, plain = Reading(Replay(hand), pool, offsets), Reading(Replay(hand), pool)
    assert [(move.do, move.to) for move in bound.against_habits(seat, len(hand.actions))] == [("raise", 8)]
    held, usual = (reading.range_of(seat, len(hand.actions)) for reading in (bound, plain))
    assert held / held.sum() == pytest.approx(usual / usual.sum())


def test_a_limp_by_one_who_never_limps_narrows_as_the_pools():
    hand, pool = read_note(CHECK_RAISED), load_pool("live")
    offsets = np.tile(offsets_of(READS["Never limps"]), (len(hand.names), 1))
    seat = hand.positions.index("MP")
    held, usual = (Reading(Replay(hand), pool, each).range_of(seat, 12) for each in (offsets, None))
    assert held == pytest.approx(usual)


def test_rollouts_obey_habits():
    (table, past), pool = button_opens(then=[*RIVER, ("bet", 30)]), load_pool("bovada")
    ranges = [None, 1.0 * combos("87o", CARDS)[None], None, None, None, 1.0 * combos("76s", CARDS)[None]]
    deals = Shoe(np.array([CARDS]), (), ranges, 0).deal(0, 500)

    def folded(read):
        lineup = Lineup(
            pool, np.array([offsets_of(read if seat == 1 else None) for seat in range(6)]), 5, pool
        )
        stacks = (
            Rollouts(lineup, states_along(SIX_MAX, past)[-1:], table, None)
            .play(deals, 1, WAYS[:1])
            .stacks[:, :, 0]
        )
        return (stacks[:, 0, 1] == table.stacks[1]).mean()

    assert folded(READS["Never folds a pair"]) == 0 < 0.5 < folded(None)


def river(read):
    players = [
        {"name": "A", "stack": 90, "range": "76s"},
        {"name": "B", "stack": 90, "range": "87o", "read": read},
    ]
    replies = {"policy": "pool", "actions": [{"do": "fold"}, {"do": "call"}]}
    tree = {"actions": [{"do": "bet", "to": 30, "frequency": 1, **replies}]}
    return scenario_from_data(
        {"format": 1, "board": "Js 8s 4d 5c 2h", "pot": 10, "players": players, "tree": tree}
    )


def test_a_scenario_keeps_its_reads_and_its_tree_obeys_them():
    scenario = river({"named": ["never-folds-a-pair", "station"], "bluffs": 1})
    assert scenario.players[1].read == Read(named=("Never folds a pair", "Calling station"), bluffs=1)
    assert scenario_from_text(scenario_text(scenario)) == scenario
    assert analyse(scenario).lines["bet"].ev == pytest.approx(40)  # The straight is always called.
    assert analyse(river({"bluffs": -4})).lines["bet"].ev < 25
    with pytest.raises(InputError, match="no read called 'Never blinks'; choose from Nit"):
        river({"named": ["Never blinks"]})


def test_a_habit_is_believed_only_at_its_own_decisions():
    short = Blinds(big_blind_ante=1)
    spots = after(short.table((20,) * 6)), button_opens(6, 20, short), button_opens(6, 20, short, BET)
    found = [trust("bovada", "tournament", *spot, READS["Three-bets only QQ+ and AK"]) for spot in spots]
    assert found == pytest.approx([0, 1, 0], abs=0.01)
