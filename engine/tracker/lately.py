"""How the hero has done lately: the last session, and the costliest decisions of the latest hands."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.tracker.books import Books
from engine.tracker.filters import GRADES, Filter, SelectedHands
from engine.tracker.winnings import Total, Winnings

LATEST = 2000  # hands
_COSTLIEST = 6


class Costly(NamedTuple):
    hand: PlayedHand
    turn: int
    loss: float  # in big blinds


class Lately(NamedTuple):
    game: str
    session: Total
    graph: Floats  # its running winnings
    costliest: list[Costly] | None  # None while no hand is graded


def lately(books: Books, job: Job) -> Lately | None:
    """None if the library has no result of the hero's."""
    everything = books.select(Filter(), job)
    if not len(everything.hands):
        return None
    game = replace(everything, hands=everything.hands[-1:]).one_game().wanted.game
    played = books.select(Filter(game=game), job)
    if not (sessions := Winnings(played).by_session()):
        return None
    graph = Winnings(replace(played, hands=played.hands[-sessions[0].hands :])).running_totals()[1]
    latest = replace(everything, hands=everything.hands[-LATEST:])
    return Lately(game, sessions[0], graph, _costliest(books, latest, job))


def _costliest(books: Books, latest: SelectedHands, job: Job) -> list[Costly] | None:
    if not books.sample(latest, job) or not len(decisions := books.grades(job).of(latest)):
        return None
    wrong = decisions[decisions["grade"] >= GRADES.index("mistake")]
    worst = wrong[np.argsort(-wrong["loss"], kind="stable")[:_COSTLIEST]]
    with Library.open(books.path, job) as library:
        hands = library.fetch(worst["hand"] + 1)
    return [
        Costly(hand._replace(hero=int(each["seat"])), int(each["turn"]), float(each["loss"]))
        for hand, each in zip(hands, worst, strict=True)
    ]
