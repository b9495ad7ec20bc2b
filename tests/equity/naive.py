"""Showdowns dealt one at a time and ranked by phevaluator."""

from functools import cache
from itertools import combinations, product
from math import prod

import numpy as np
from phevaluator import evaluate_cards

from engine.cards.combos import combo_cards


@cache
def peer_strength(cards):
    return 7463 - evaluate_cards(*cards)  # It numbers cards as Gecko does, and hands from the best down.


def deals(board, dead, combos):
    """Each way to deal the hands: their places in `combos`, and all the runouts' strengths."""
    board = tuple(map(int, board))
    for places in product(*(range(len(own)) for own in combos)):
        hands = [combo_cards(own[place]) for own, place in zip(combos, places, strict=True)]
        used = [*board, *dead, *(card for hand in hands for card in hand)]
        if len(set(used)) == len(used):
            runouts = combinations(sorted(set(range(52)) - set(used)), 5 - len(board))
            yield places, [[peer_strength(hand + board + runout) for hand in hands] for runout in runouts]


def shares(board, dead, ranges):
    """Each player's equity, and its parts from winning alone and from ties, from 1,326 weights each."""
    combos = [np.flatnonzero(weights) for weights in ranges]
    sums, total = np.zeros((3, len(ranges))), 0.0
    for places, strengths in deals(board, dead, combos):
        weight = prod(w[own[place]] for w, own, place in zip(ranges, combos, places, strict=True))
        best = np.array(strengths) == np.max(strengths, axis=1, keepdims=True)
        winners = best.sum(axis=1, keepdims=True)
        share = best / winners
        sums += weight * np.mean([share, share * (winners == 1), share * (winners > 1)], axis=1)
        total += weight
    return sums / total
