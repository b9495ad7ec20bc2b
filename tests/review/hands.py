"""Hands for the review's tests, typed as notes."""

from pathlib import Path

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.histories.reading import read_pasted
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting

RIVER_FOLD = Path(__file__).parents[1] / "fixtures" / "jobs" / "river-fold.txt"
TO_THE_RIVER = """$1/$2, 6 players, $200 deep
Hero BB {cards}
pre: BTN raises to 5, Hero calls
flop Ks 9d 4c: x, b4, c
turn 7s: x, b14, c
river 2d: {river}"""
CHECKED_DOWN = """$1/$2, 6 players, $200 deep
Hero BTN 7s5h
pre: Hero raises to 5, BB calls
flop Ad 9c 2h: x, x
turn Kd: x, x
river Jc: """


def river_fold():
    (hand,) = read_pasted(RIVER_FOLD.read_text("utf-8"))
    return hand


def on_the_river(cards, river):
    return read_note(TO_THE_RIVER.format(cards=cards, river=river))


def before_the_flop(seat, cards, actions, stack=200):
    return read_note(f"$1/$2, 6 players, ${stack} deep\nHero {seat} {cards}\npre: {actions}")


def last_spot(hand, **setting):
    return list(spots_of(hand, hand.hero, Setting(**setting)))[-1]


def last_grade(hand, **setting):
    return grade(last_spot(hand, **setting), Job())
