"""The jobs' answers worked out the slow way, with phevaluator and none of Gecko's arithmetic."""

from itertools import permutations

import numpy as np

from engine.cards.combos import combo_cards
from tests.equity.naive import peer_strength


def holdings(weights, seen):
    """A range's hands and weights, less those that hold a card already seen."""
    hands = ((combo_cards(int(combo)), weights[combo]) for combo in np.flatnonzero(weights > 0))
    return [(hand, weight) for hand, weight in hands if not set(hand) & set(seen)]


def showdown(mine, board, weights):
    """The weight of a range that my cards leave, and my share of the pot against it on a full board."""
    own, rivals = peer_strength(mine + board), holdings(weights, mine + board)
    total = sum(weight for _, weight in rivals)
    won = sum(weight * (np.sign(own - peer_strength(hand + board)) + 1) / 2 for hand, weight in rivals)
    return total, won / total


def straight_outs(hand, board):
    """The ranks that would make five in a row."""
    ranks = {card >> 2 for card in hand + board}
    runs = [{(low + step) % 13 for step in range(5)} for low in range(-1, 9)]
    return {rank for run in runs if len(run - ranks) == 1 for rank in run - ranks}


def prize_equity(stacks, prizes, seat):
    """Malmuth and Harville's model, over every order in which the players can finish."""
    worth = 0.0
    for order in permutations(at for at, stack in enumerate(stacks) if stack):
        chance = np.prod(
            [stacks[at] / sum(stacks[o] for o in order[place:]) for place, at in enumerate(order)]
        )
        worth += chance * (*prizes, 0)[order.index(seat)]
    return worth


def three_way_showdowns(mine, ranges, count):
    """Strengths of my hand and a hand from each range, on seeded random boards."""
    random = np.random.default_rng(1)
    pairs = [(a, b) for a, _ in holdings(ranges[0], mine) for b, _ in holdings(ranges[1], mine + a)]
    for pick in random.integers(len(pairs), size=count):
        hands = (mine, *pairs[pick])
        seen = sum(hands, ())
        board = tuple([card for card in random.permutation(52)[:11].tolist() if card not in seen][:5])
        yield [peer_strength(hand + board) for hand in hands]
