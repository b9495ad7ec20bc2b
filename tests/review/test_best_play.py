"""Best play heads-up after the flop, and the grades that rest on it."""

from dataclasses import replace

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.combos import unblocked
from engine.cards.deck import parse_cards
from engine.histories.notes.reading import read_note
from engine.payouts.structures import Terms
from engine.ranges.text import parse_range
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting
from engine.scenario.settings.leanings import READS
from engine.solver.rounds import Line, Round, SolvedRound
from engine.table.betting import RIVER, Pot, Table
from engine.table.settlement import Rake
from engine.text.review import Words
from tests.jobs import by_hand
from tests.review.hands import last_grade, last_spot, on_the_river
from tests.tree.test_canonical import renamed


def test_a_solved_round_finds_the_textbook_bluffs_and_calls():
    """Nuts or nothing against a bluff catcher: a pot bet is a third bluffs, and is called half the time."""
    board = parse_cards("Ks9d4c7s2d")
    table = Table.set_up([100, 100], [Pot(100, frozenset({0, 1}))], street=RIVER)
    nuts, air, catchers = (parse_range(text) * unblocked(board) for text in ("KK", "65s, 63s", "QQ"))
    lines = Line("check", 0, (Line("check", 0),)), Line("bet", 100, (Line("fold", 0), Line("call", 0)))
    solved = SolvedRound(Round(table, 0, board), lines, {0: nuts + air, 1: catchers}, Job())
    bets = solved.strategy(())[1]
    assert bets @ nuts == pytest.approx(3, abs=0.01)
    assert bets @ air == pytest.approx(1.5, abs=0.05)
    assert np.average(solved.strategy((1,))[1], weights=catchers) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(("cards", "kept"), [("KhKc", 1), ("6h3h", 0)])
def test_best_play_keeps_the_nuts_and_gives_up_nothing(cards, kept):
    graded = last_grade(on_the_river(cards, "x, b36, Hero calls"))
    spot, solved = graded.spot, graded.best_play
    _, share = by_hand.showdown(spot.cards, spot.board, solved.ranges[spot.rival])
    assert share == pytest.approx(kept, abs=0.02)
    assert solved["call"].ev == pytest.approx(share * (47 + 72) - 36, abs=0.01)
    assert solved["fold" if kept else "call"].frequency < 0.01
    assert sum(option.frequency for option in solved.options) == pytest.approx(1)


def test_a_flops_quick_answer_is_near_the_exact_one_and_says_what_it_is():
    note, misses = (
        "$1/$2, $40 deep\nHero BB {}\npre: UTG raises to 5, Hero calls\nflop Ks 9s 4s: x, b4, c",
        [],
    )
    for cards in ("KhJh", "KdTc", "Th9h", "QsTd", "7s6s", "8s8d", "AdJs"):
        spot = last_spot(read_note(note.format(cards)))
        quick, exact = (grade(spot, Job(), effort=effort) for effort in ("usual", "exact"))
        misses.append(quick.best_play["call"].ev - exact.best_play["call"].ev)
    assert np.sqrt(np.mean(np.square(misses))) < 0.05 * 15
    assert ["quick solve" in Words(each).best_play() for each in (quick, exact)] == [True, False]


@pytest.mark.parametrize("flop_only", [True, False])
def test_when_the_winner_takes_all_a_call_is_worth_its_chips_share_of_the_prize(flop_only):
    note = "tournament 50/100, 3 players, 1000 deep\nHero BB KhJh\npre: BTN raises to 200, Hero calls\n"
    note += "flop Ks 9d 4c: " + ("" if flop_only else "x, x\nturn 7s: x, x\nriver 2d: ") + "x, b800, c"
    graded = last_grade(read_note(note), terms=Terms(payouts=(30,)), game="tournament")
    spot = graded.spot
    for answer in (graded.best_play, graded.answer):
        held = answer.ranges[spot.rival]
        share = answer.equity if flop_only else by_hand.showdown(spot.cards, spot.board, held)[1]
        assert answer["fold"].ev == pytest.approx(0, abs=1e-6)
        assert answer["call"].ev == pytest.approx((share * 2050 - 800) * 30 / 3000, abs=0.01)


@pytest.mark.parametrize("cards", ["KhJh", "9h8h", "QhJh", "As4s", "7h7d"])
def test_a_play_of_best_plays_is_good_and_a_mistake_loses_both_ways(cards):
    hand = on_the_river(cards, "x, b36")
    for spot in spots_of(hand, hand.hero, Setting(reads={5: READS["Maniac"]}), streets=(2, 3)):
        graded = grade(spot, Job())
        for ours, theirs in zip(graded.answer.options, graded.best_play.options, strict=True):
            if theirs.frequency >= 0.25:
                assert graded.grade_of(ours.name) == "good"
            if graded.grade_of(ours.name) in ("mistake", "blunder"):
                assert ours.ev < graded.answer.best.ev and theirs.ev < graded.best_play.best.ev


def test_a_fold_of_a_strong_hand_to_a_player_who_cannot_have_worse_is_a_good_exploit():
    hand = on_the_river("KhQh", "b15, r50, Hero folds")
    graded = last_grade(hand, reads={5: READS["Raises only two pair or better"]})
    assert graded.answer["call"].ev == pytest.approx(-35, abs=0.01)
    assert graded.grade == "good"


def test_best_play_alone_takes_no_notice_of_a_read():
    graded = last_grade(
        on_the_river("9h4h", "x, b30, Hero folds"), reads={5: READS["Bets big only with big hands"]}
    )
    alone = replace(graded, standard="best play")
    assert alone.grade == "blunder"
    assert alone.loss == pytest.approx(graded.best_play.best.ev)


def figures(hand, scale):
    setting = Setting(rake=Rake(percent=5, cap=3 * scale))
    found = [grade(spot, Job()) for spot in spots_of(hand, hand.hero, setting)]
    evs = [o.ev / scale for each in found for answer in (each.answer, each.best_play) for o in answer.options]
    return [(each.grade, each.answer.best.name, each.best_play.best.name) for each in found], evs


def test_neither_the_names_of_the_suits_nor_the_unit_change_anything():
    note = "{}/{}, 6 players, {} deep\nHero BB As4s\npre: BTN raises to {}, Hero calls\n"
    note += "flop Ks 9s 4c: x, b{}, c\nturn 7d: x, b{}, c\nriver 2h: x, b{}, c"
    amounts = np.array([1, 2, 200, 5, 4, 14, 36])
    hand, larger = (read_note(note.format(*(amounts * scale))) for scale in (1, 25))
    suits = np.array([2, 0, 3, 1])
    board = renamed(suits, (*larger.board[2::-1], *larger.board[3:]))
    twin = larger._replace(board=board, cards=tuple(renamed(suits, cards) for cards in larger.cards))
    (grades, evs), (twin_grades, twin_evs) = figures(hand, 1), figures(twin, 25)
    assert twin_grades == grades
    assert twin_evs == pytest.approx(evs, abs=1e-3)


@pytest.mark.parametrize("bet", [7.1, 9.3, 11.7, 13.9, 17.3])
def test_a_minimum_raise_reopens_the_betting_whatever_the_rounding(bet):
    graded = last_grade(on_the_river("KhKc", f"b{bet}, r{2 * bet:.1f}"))
    assert graded.advised.do == "raise"
