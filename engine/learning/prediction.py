"""Predicting each real decision, from the public situation and then with the actor's cards."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.base.arrays import Floats
from engine.base.jobs import Job, spread
from engine.cards.combos import combo_of
from engine.histories.played_hand import PlayedHand
from engine.learning.examples import public_predictions, voluntary_moves
from engine.learning.range_reading import follow_ranges
from engine.players.gate_settings import Against
from engine.players.population.model import KIND_OF, Population

_HANDS_AT_ONCE = 256


class Prediction(NamedTuple):
    hand: int  # its index in its file
    action: int  # the entry in the hand's record
    street: int
    taken: int  # what the player did: fold, call or raise
    public: Floats
    with_cards: Floats | None


def predict_hands(
    hands: Iterable[PlayedHand], population: Population, against: Against, job: Job | None = None
) -> Iterator[Prediction]:
    """One for every voluntary action, in order."""
    waiting = iter(hands)
    while batch := list(islice(waiting, _HANDS_AT_ONCE)):
        work = zip(batch, public_predictions(batch, population), strict=True)
        for predictions in spread(lambda pair: _predict_hand(*pair, population, against), work, job):
            yield from predictions


def _predict_hand(
    hand: PlayedHand, public: Floats, population: Population, against: Against
) -> list[Prediction]:
    moves = voluntary_moves(hand)
    # Ranges need following only as far as the last decision whose cards are known.
    needed = max((at + 1 for at, move in enumerate(moves.values()) if hand.cards[move.seat]), default=0)
    with_cards = {
        reading.entry: reading.probabilities[:, reading.hand_of(combo_of(*cards))].copy()
        for reading in islice(follow_ranges(hand, public, population, against), needed)
        if (cards := hand.cards[reading.move.seat])
    }
    return [
        Prediction(hand.ordinal, entry, move.before.street, KIND_OF[move.do], row, with_cards.get(entry))
        for (entry, move), row in zip(moves.items(), public, strict=True)
    ]
