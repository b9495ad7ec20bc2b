"""Stepping from mistake to mistake through a list of hands, which are graded on the way."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.tracker.books import Books
from engine.tracker.filters import Filter
from engine.tracker.grades import gradable, grade_parts, ungraded
from engine.tracker.sample import MISTAKE, Sample

_LOOKED_AT, _GRADED_AT_ONCE = 5000, 4  # Hands.


class Mistake(NamedTuple):
    row: int  # In the list.
    hand: PlayedHand  # Its hero is the player.
    turn: int


class HandsToReview(NamedTuple):
    books: Books
    ids: Ints
    player: str

    def next_mistake(self, row: int, seen: Set[tuple[int, int]], job: Job) -> Mistake | None:
        """From this row on, but for the rows and turns that were `seen`."""
        books = self.books
        everything = books.select(Filter(player=self.player), job, with_study=True)
        while row < len(self.ids):
            job.progress(row / len(self.ids))
            hands = self.ids[row : row + _LOOKED_AT] - 1
            some, grades = replace(everything, hands=hands), books.grades(job)
            lost, worst = Sample(some, grades).by_hand()
            is_waiting = np.isnan(lost[hands]) & np.isin(everything.own[hands], gradable(some))
            ahead = np.flatnonzero(is_waiting | (worst[hands] >= MISTAKE))
            if not len(ahead):
                row += len(hands)
                continue
            row, first = row + int(ahead[0]), replace(some, hands=hands[ahead[:1]])
            if is_waiting[ahead[0]]:
                waiting = replace(some, hands=hands[is_waiting][:_GRADED_AT_ONCE])
                grade_parts(books.path, books.graded_by, ungraded(waiting, grades), job)
                continue
            decisions = grades.of(first)
            for turn in sorted(decisions["turn"][decisions["grade"] >= MISTAKE].tolist()):
                if (row, turn) not in seen:
                    with Library.open(books.path, job) as library:
                        (hand,) = library.fetch(first.hands + 1)
                    return Mistake(row, hand._replace(hero=int(decisions["seat"][0])), turn)
            row += 1
        return None
