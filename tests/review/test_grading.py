"""The answers that Review gives."""

import pytest

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.opponents.population.files import SHIPPED
from engine.ranges.text import parse_range
from engine.review.grading import grade, with_ranges
from engine.review.holdings import WhatIf, bluffs_on
from engine.scenario.settings.leanings import READS
from engine.table.settlement import Rake
from engine.text.review import Words
from tests.jobs import by_hand
from tests.review import naive
from tests.review.hands import (
    CHECKED_DOWN,
    before_the_flop,
    last_grade,
    last_spot,
    on_the_river,
    river_fold,
)


def test_a_river_call_is_the_raked_pot_times_the_equity_less_the_price():
    graded = last_grade(river_fold(), rake=Rake(percent=5, cap=2))
    spot = graded.spot
    _, share = by_hand.showdown(spot.cards, spot.board, graded.ranges[spot.rival])
    assert graded.equity == pytest.approx(share)
    assert graded.answer["call"].ev == pytest.approx(share * (59.5 - 2) - 18)
    assert (graded.answer["fold"].ev, graded.answer.loss) == (0, graded.answer.best.ev)
    assert (
        Words(graded).price()
        == f"Call $18 to win $39.50 after rake. You need 31% and have about {share:.0%}."
    )


@pytest.mark.parametrize("cards", ["KhJh", "6h5h", "9s9h"])
def test_each_option_is_worth_what_playing_every_line_gives(cards):
    graded = last_grade(on_the_river(cards, "x"), reads={5: READS["Calls too much"]})
    for move, option in zip(graded.spot.moves, graded.answer.options, strict=True):
        assert option.ev == pytest.approx(naive.river_ev(graded.spot, move), abs=1e-3)


@pytest.mark.parametrize("population", SHIPPED)
def test_nothing_but_sets_is_never_bluffed_or_called(population):
    spot = last_spot(river_fold(), population=population)
    sets = parse_range("KK, 99, 77, 44, 22") * (spot.ranges[spot.rival] > 0)
    graded = with_ranges(grade(spot, Job()), {spot.rival: sets / sets.sum()}, Job())
    assert (graded.answer.best.do, graded.grade, graded.answer["call"].ev) == ("fold", "good", -18)
    assert graded.answer["raise"].ev < -18


@pytest.mark.parametrize(
    ("seat", "cards", "actions", "grades"),
    [
        ("UTG", "AsAh", "Hero raises to 6", ["good"]),
        ("UTG", "AsAh", "Hero folds", ["blunder"]),
        ("UTG", "7s2h", "Hero folds", ["good"]),
        ("UTG", "7s2h", "Hero raises to 6", ["mistake"]),
        ("HJ", "QsJs", "Hero raises to 5", ["good"]),
        ("BTN", "KsTh", "Hero folds", ["mistake", "close"]),
        ("BB", "Js3h", "UTG raises to 6, Hero calls", ["mistake"]),
        ("BB", "9h8h", "BTN raises to 5, Hero calls", ["good", "close"]),
        ("BB", "KsKh", "BTN raises to 5, Hero calls", ["mistake", "blunder"]),
        ("CO", "AsAh", "Hero raises to 5, BTN all in, Hero calls", ["good"]),
        ("CO", "8s7s", "Hero raises to 5, BTN all in, Hero calls", ["mistake", "blunder"]),
    ],
)
def test_what_any_winning_player_knows_before_the_flop(seat, cards, actions, grades):
    assert last_grade(before_the_flop(seat, cards, actions)).grade in grades


def test_a_call_all_in_before_the_flop_is_priced_at_the_published_equity():
    spot = last_spot(before_the_flop("BB", "KsKh", "SB all in, Hero calls"))
    aces = parse_range("AA") / 6
    graded = with_ranges(grade(spot, Job()), {spot.rival: aces}, Job())
    assert graded.equity == pytest.approx(0.1805, abs=1e-3)
    assert graded.answer["call"].ev == pytest.approx(0.1805 * 400 - 198, abs=0.5)


def test_no_flop_no_drop_makes_a_steal_worth_more():
    hand = before_the_flop("BTN", "9s8h", "Hero raises to 5")
    always, after_a_flop = (
        last_grade(hand, rake=Rake(percent=10, no_flop_no_drop=free)).answer["raise"].ev
        for free in (False, True)
    )
    assert after_a_flop > always + 0.15


def test_sizes_stop_at_the_effective_stack():
    hand = read_note(
        "$1/$2, 6 players, $500 deep, BB has 20\nHero BTN AsKs\npre: Hero r6, BB c\nflop Ad7c2h: x"
    )
    graded = last_grade(hand)
    assert [option.to for option in graded.answer.options] == [None, 4.2, 14]
    assert (graded.grade, graded.answer.loss) == (None, None)


def test_against_a_bet_that_the_pool_has_hardly_seen_best_play_counts_too():
    hand = read_note("$1/$2, 6 players, $200 deep\nHero BB 9s9h\npre: BTN r5, Hero c\nflop Ad7c2h: x, all in")
    graded = last_grade(hand)
    assert graded.advised.do == "fold"
    assert "taken to play best" in Words(graded).reads()[1]
    assert len(Words(last_grade(on_the_river("KhJh", "x"))).reads()) == 1


def test_only_the_range_is_blamed_when_a_call_ends_the_hand():
    graded = last_grade(river_fold(), reads={5: READS["Never bluffs"]})
    said = Words(graded).difference()
    assert f"you have {graded.equity:.0%} equity, not {graded.best_play.equity:.0%}" in said
    assert "to come" not in said


def test_a_wild_shove_is_not_excused_by_how_little_is_known_of_it():
    hand = read_note(f"{CHECKED_DOWN}x, Hero all in")
    assert last_grade(hand).grade in ("mistake", "blunder")


def test_a_read_changes_the_answer_and_is_named():
    graded = last_grade(river_fold(), reads={5: READS["Never bluffs"]})
    assert (last_grade(river_fold()).answer.best.do, graded.answer.best.do) == ("call", "fold")
    assert "Your read on Dario (BTN): never bluffs." in Words(graded).reads()


def test_a_sound_call_that_a_read_makes_hopeless_is_not_called_good():
    hand = read_note(
        "1/3 nine-handed, 400 effective. MP limps, Hero BTN AhQd raises to 18, MP calls\n"
        "Flop Qs 9s 4d MP checks, Hero bets 30, MP calls\n"
        "Turn 7c MP checks, Hero bets 75, MP raises to 200, Hero calls"
    )
    graded = last_grade(hand, reads={hand.positions.index("MP"): READS["Raises only two pair or better"]})
    words, lost = Words(graded), -graded.answer["call"].ev
    assert lost > 60  # Three outs or none, for a quarter of the pot.
    assert words.verdict().startswith(f"Fold is worth ${lost:.0f} more against your read.")
    assert words.grade() == f"Sound, but −${lost:.0f}"
    assert Words.summary([graded], False).endswith(f"left ${lost:.0f} on the table.")


def test_the_answer_flips_where_the_bluffs_pay_for_the_call():
    graded = last_grade(river_fold())
    spot = graded.spot
    what_if = WhatIf.of(graded, spot.rival, {"Top pair", "Middle pair", "Weak pair"}, Job())
    lower, _ = what_if.flips()
    assert lower.to.do == "fold"
    assert lower.bluffs == pytest.approx(18 / 59.5, abs=0.005)  # Only the bluffs are left to beat.
    assert "Calling beats folding with over 30% bluffs." in Words(graded).flips(what_if, None, "bluffs")
    changed = what_if.at(0.1)
    assert changed.ranges[spot.rival][bluffs_on(spot.board)].sum() == pytest.approx(0.1)
    assert changed.answer["call"].ev == pytest.approx(0.1 * 59.5 - 18)


def test_a_player_who_has_yet_to_call_makes_no_side_pot():
    def price(stacks):
        note = "$1/$2, 6 players\nHero SB KsQs\npre: BTN raises to 5, Hero calls, BB calls\n"
        hand = read_note(note + "flop Kd 9d 4c: x, x, b10")
        return Words(last_grade(hand._replace(stacks=stacks), rake=None)).price()

    # 10 of a pot that will be 15 + 3 × 10.
    assert price((200,) * 6).startswith(
        "Call $10 to win $25, with 1 still to act. If they call too, you need 22% and have about"
    )
    assert price((200, 9, 200, 200, 200, 200)).endswith("in the main pot, and more in the side pot.")
