"""Predicting each real decision, from the public situation and then with the actor's cards."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import spread
from engine.cards.combos import combo_of
from engine.histories.played_hand import PlayedHand
from engine.opponents.fitting.examples import public_predictions, voluntary_moves
from engine.opponents.fitting.gate_ranges import follow_ranges
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import FOLD, KIND_OF, RAISE, Population
from engine.scenario.settings.gate import DEFAULT_POPULATION, Against

_HANDS_AT_ONCE = 256


class Prediction(NamedTuple):
    hand: int  # its index in its file
    action: int  # the entry in the hand's record
    street: int
    taken: int  # what the player did: fold, call or raise
    public: Floats
    with_cards: Floats | None


def predict_hands(
    hands: Iterable[PlayedHand], population: Population, against: Against | None
) -> Iterator[Prediction]:
    """One for every voluntary action, in order. The pool reads the cards, or with `against` the gate."""
    waiting = iter(hands)
    while batch := list(islice(waiting, _HANDS_AT_ONCE)):
        work = zip(batch, public_predictions(batch, population), strict=True)
        for predictions in spread(lambda pair: _predict_hand(*pair, population, against), work):
            yield from predictions


def _predict_hand(
    hand: PlayedHand, public: Floats, population: Population, against: Against | None
) -> list[Prediction]:
    moves = voluntary_moves(hand)
    with_cards = (
        _by_gate(hand, public, population, against) if against else _by_pool(hand, public, population)
    )
    return [
        Prediction(hand.ordinal, entry, move.before.street, KIND_OF[move.do], row, with_cards.get(entry))
        for (entry, move), row in zip(moves.items(), public, strict=True)
    ]


def _by_pool(hand: PlayedHand, public: Floats, population: Population) -> dict[int, Floats]:
    replay = Replay(hand)
    reading, with_cards = Reading(replay, population.pool or load_pool(DEFAULT_POPULATION)), {}
    for turn, row in zip(np.flatnonzero(replay.chosen).tolist(), public, strict=True):
        move = replay.moves[turn]
        if cards := hand.cards[move.seat]:
            chances = reading.by_kind(turn)[:, reading.hands(turn).kind_of[combo_of(*cards)]]
            idle = 0 if move.before.to_call else row[FOLD]  # A few fold when they could check.
            kinds = np.append(chances[:RAISE], chances[RAISE:].sum()) * (1 - idle)
            with_cards[hand.actions[turn].entry] = kinds + np.array([idle, 0, 0])
    return with_cards


def _by_gate(hand: PlayedHand, public: Floats, population: Population, against: Against) -> dict[int, Floats]:
    moves = voluntary_moves(hand)
    # Ranges need following only as far as the last decision whose cards are known.
    needed = max((at + 1 for at, move in enumerate(moves.values()) if hand.cards[move.seat]), default=0)
    return {
        reading.entry: reading.probabilities[:, reading.hand_of(combo_of(*cards))].copy()
        for reading in islice(follow_ranges(hand, public, population, against), needed)
        if (cards := hand.cards[reading.move.seat])
    }
