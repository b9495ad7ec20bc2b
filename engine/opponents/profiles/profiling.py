"""What one player's hands say of how they differ from the pool.

The offsets are the most likely ones, found a hand at a time by online Newton steps (Hazan, Agarwal
and Kale, 2007). Where the player's cards stayed hidden, the likelihood is summed over their range.
"""

import contextlib
import hashlib
import sqlite3
from collections.abc import Iterable

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_of, unblocked
from engine.histories.library import KnownPlayer, Library, Search
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import FOLD, RAISE
from engine.opponents.population.pool import Pool
from engine.scenario.settings.leanings import FURTHEST, TRAITS, ObservedRead, Read
from engine.table.betting import PREFLOP

MOST_HANDS = 1000  # a player's newest, since styles change
_SPREAD = np.array([0.8, 0.7, 0.5, 0.5, 0.5])  # of each trait among players, before any hand is seen
_HALF_BELIEVED = 20  # hands. One wild hand is mostly a mood, or a misclick.
_METHOD = 1  # Raised when stored profiles should be made again.
_GRADIENT = np.dtype([("hand", "<i8"), ("value", "<f4", len(TRAITS))])
_FIT = np.dtype([("offsets", "<f8", len(TRAITS)), ("precision", "<f8", (len(TRAITS),) * 2), ("last", "<i8")])


class Profiler:
    def __init__(self, name: str, pool: Pool) -> None:
        self._name, self._pool = name, pool
        self._offsets, self._precision = np.zeros(len(TRAITS)), np.diag(_SPREAD**-2)
        self._gradients = np.zeros(0, _GRADIENT)

    @classmethod
    def kept_in(cls, library: Library, name: str, site: str, pool: Pool, job: Job) -> "Profiler":
        """The library's own, brought up to date from the player's new hands alone."""
        profiler, run, stamp = cls(name, pool), library.database.execute, pool.checksum << 8 | _METHOD
        query = """SELECT id, players.hands, profiles.hands, state FROM players
            LEFT JOIN profiles ON player = id AND stamp = ? WHERE name = ? AND site = ?"""
        player, hands, read, state = run(query, (stamp, name, site)).fetchone() or (0, 0, 0, None)
        # Once it spans twice the hands that it should, it starts again from the newest.
        outgrown = (
            state and len(state) > _FIT.itemsize + 2 * MOST_HANDS * _GRADIENT.itemsize and hands != read
        )
        last = profiler._restore(state) if state and not outgrown else 0
        if hands == read:
            return profiler
        ids = library.find(Search(name, site))
        new = ids[-MOST_HANDS:][ids[-MOST_HANDS:] > last]
        profiler.observe((hand for hand in library.stream(new) if not hand.play_money), job)
        fit = np.array([(profiler._offsets, profiler._precision, ids.max(initial=0))], _FIT)
        # A library that is read-only or full still serves.
        with contextlib.suppress(sqlite3.OperationalError):
            row = player, stamp, hands, fit.tobytes() + profiler._gradients.tobytes()
            run("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?)", row)
        return profiler

    def observe(self, hands: Iterable[PlayedHand], job: Job) -> "Profiler":
        """Take in more of the player's hands, oldest first."""
        gradients = []
        for hand in hands:
            job.check()
            if self._name in hand.names and not hand.two_boards:
                gradients.append((_identity(hand), gradient := self._gradient(hand)))
                self._precision += np.outer(gradient, gradient)
                self._offsets += np.linalg.solve(self._precision, gradient)
        self._gradients = np.append(self._gradients, np.array(gradients, _GRADIENT))
        return self

    def observed_read(self, apart_from: PlayedHand | None = None) -> ObservedRead | None:
        """A hand under review is left out, or its ending would colour the judgement of its start."""
        offsets, hands = self._offsets, len(self._gradients)
        own = self._gradients[self._gradients["hand"] == _identity(apart_from)] if apart_from else ()
        for _, gradient in own[:1]:
            offsets, hands = offsets - np.linalg.solve(self._precision, gradient), hands - 1
        believed = (offsets * hands / (hands + _HALF_BELIEVED)).clip(-FURTHEST, FURTHEST).round(2) + 0
        return (
            ObservedRead(hands=hands, **dict(zip(TRAITS, believed.tolist(), strict=True))) if hands else None
        )

    def _restore(self, state: bytes) -> int:
        """The id of the last hand that it had seen."""
        fit = np.frombuffer(state, _FIT, 1)[0]
        self._offsets, self._precision = fit["offsets"].copy(), fit["precision"].copy()
        self._gradients = np.frombuffer(state, _GRADIENT, offset=_FIT.itemsize)
        return int(fit["last"])

    def _gradient(self, hand: PlayedHand) -> Floats:
        """[trait]: the gradient of the hand's log likelihood."""
        replay, seat = Replay(hand), hand.names.index(self._name)
        reading = Reading(replay, self._pool, np.tile(self._offsets, (len(hand.names), 1)))
        held, slopes = unblocked(sum(hand.cards, hand.board)).astype(float), np.zeros((len(TRAITS), COMBOS))
        if len(hand.cards[seat]) == 2:
            held = 1.0 * (np.arange(COMBOS) == combo_of(*hand.cards[seat]))
        for turn in replay.turns_of(seat):
            move, chances, hands = replay.moves[turn], reading.by_kind(turn), reading.hands(turn)
            if move.do == "fold" and not move.before.to_call:
                continue
            folds, raises = (move.do == "fold") - chances[FOLD], move.aggressive - chances[RAISE:].sum(axis=0)
            if move.street == PREFLOP:
                slopes[:2] += np.array([folds, raises])[:, hands.kind_of]
            else:
                slopes[2:] += np.array([folds, raises, raises * hands.air])[:, hands.kind_of]
            held *= reading.likelihood(turn)
        return np.asarray(slopes.dot(held) / (held.sum() or 1))


def _identity(hand: PlayedHand) -> int:
    stacks, place = list(map(float, hand.stacks)), 0 if hand.number else hand.ordinal
    text = repr((hand.site, hand.number, hand.time, hand.names, stacks, len(hand.actions), place))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def known_read(library: Library, player: KnownPlayer, population: str, job: Job) -> tuple[Read, int]:
    """How a player of the library leans from the pool, and in how many hands that was seen."""
    profiler = Profiler.kept_in(library, player.name, player.site, load_pool(population), job)
    if not (seen := profiler.observed_read()):
        raise InputError("has no hands for money that a read can be made from", f"{player.name:.40}")
    return Read(**seen.model_dump(include=set(TRAITS))), seen.hands
