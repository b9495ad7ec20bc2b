"""Real decisions, laid out as the population's networks read them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import steps
from engine.opponents.pool.choice import game_kind
from engine.opponents.population.experience import Experience
from engine.opponents.population.features import Round, betting_features, price_terms
from engine.opponents.population.model import KIND_OF, Population, can_raise, spot_name
from engine.opponents.population.texture import texture_features
from engine.scenario.settings.leanings import GameKind
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, PREFLOP, Table


class Examples(NamedTuple):
    features: Floats
    prices: Floats
    can_raise: Bools
    kinds: Ints  # what the player did
    order: Ints  # where each stands among all the decisions of these hands


class Sample(NamedTuple):
    preflop: Examples | None
    postflop: Examples | None
    counts: dict[str, list[int]]
    lengths: list[int]  # each hand's number of decisions


def voluntary_moves(hand: PlayedHand) -> dict[int, Move]:
    """By each action's entry in the hand's record."""
    played = steps(hand)
    return {
        act.entry: Move(before, act.do, after) for before, act, after in played if act.seat == before.actor
    }


def experience_of(hands: Sequence[PlayedHand], job: Job, *, any_deep_game: bool = False) -> Experience:
    def decisions() -> Iterator[tuple[GameKind, Table, Sequence[Move]]]:
        for hand in hands:
            job.check()
            moves = list(voluntary_moves(hand).values())
            yield from ((game_kind(hand), move.before, moves[:at]) for at, move in enumerate(moves))

    return Experience.of(decisions(), any_deep_game)


def sample_of(hands: Sequence[PlayedHand], progress: Callable[[float], None] | None = None) -> Sample:
    streets: list[list[tuple[object, ...]]] = [[] for _ in BOARD_SIZES]
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    order, lengths = 0, list[int]()
    for hand in hands:
        if progress and len(lengths) % 200 == 0:
            progress(len(lengths) / len(hands))
        past: list[Move] = []
        for move in voluntary_moves(hand).values():
            table, kind = move.before, KIND_OF[move.do]
            now = Round.of(past, table.street)
            features = np.array(betting_features(table, past, now), np.float32)
            board = hand.board[: BOARD_SIZES[table.street]]
            streets[table.street].append(
                (board, features, price_terms(table, now), can_raise(table), kind, order)
            )
            counts[spot_name(table, now)][kind] += 1
            past.append(move)
            order += 1
        lengths.append(len(past))
    preflop, *later = (_stacked(rows, street) if rows else None for street, rows in enumerate(streets))
    postflop = [np.concatenate(column) for column in zip(*filter(None, later), strict=True)]
    return Sample(preflop, Examples(*postflop) if postflop else None, dict(sorted(counts.items())), lengths)


def _stacked(rows: list[tuple[object, ...]], street: int) -> Examples:
    boards, features, *rest = map(np.array, zip(*rows, strict=True))
    if street > PREFLOP:
        features = np.hstack([features, texture_features(boards)], dtype=np.float32)
    return Examples(features, *rest)


def public_predictions(hands: Sequence[PlayedHand], population: Population) -> list[Floats]:
    """For each hand, [decision, (fold, call, raise)]."""
    sample = sample_of(hands)
    predicted = np.empty((sum(sample.lengths), 3))
    for network, examples in ((population.preflop, sample.preflop), (population.postflop, sample.postflop)):
        if examples:
            predicted[examples.order] = network.predict(*examples[:3])
    return [predicted[start:stop] for start, stop in pairwise(accumulate(sample.lengths, initial=0))]
