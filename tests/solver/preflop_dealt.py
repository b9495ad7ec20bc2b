"""A preflop solution played out deal by deal from a real deck, with every flop checked down."""

from functools import cache

import numpy as np

from tests.solver.shoves_dealt import by_hand, deal
from tests.table import naive


def play(solution, count, point=None, action=None):
    """[deal, seat] results. With a point, only the deals that come to it, with its actor's hands."""
    game, tree, seats = solution.game, solution.tree, len(solution.game.stacks)
    hands, places = deal(seats, count)
    random, nodes, came = np.random.default_rng(3), np.zeros(count, int), np.full(count, point is None)
    while (going := np.flatnonzero(tree.child_count[nodes])).size:
        here, luck = nodes[going], random.random(count)[going]
        held, child = hands[going, tree.actor[here]], tree.first_child[here]
        for _ in range(tree.child_count.max() - 1):
            luck -= np.where(luck > 0, solution.hands[child, held], 0)
            child = np.minimum(child + (luck > 0), tree.first_child[here] + tree.child_count[here] - 1)
        if point:
            came[going[here == point.node]] = True
            child[here == point.node] = tree.first_child[point.node] + action
        nodes[going] = child
    shape = (len(tree), *[seats] * seats)
    codes, which = np.unique(np.ravel_multi_index((nodes[came], *places[came].T), shape), return_inverse=True)
    endings = zip(*np.unravel_index(codes, shape), strict=True)
    results = [
        _settled(game, tuple(tree.put_in[n]), tuple(tree.live[n]), tuple(shown)) for n, *shown in endings
    ]
    return np.array(results)[which], hands[came, point.table.seat if point else 0]


@cache
def _settled(game, put_in, live, shown):
    stacks, icm = [game.stacks[seat] for seat in game.order], game.icm
    dead = [game.big_blind_ante * (name == "BB") for name in game.names]
    strengths = [strength if stays else None for strength, stays in zip(shown, live, strict=True)]
    bounties = [game.bounties[seat] for seat in game.order] if game.bounties else ()
    return naive.settle(stacks, put_in, strengths, dead, icm.payouts, icm.outside, bounties, icm.bounty_pool)


def best_deviation(point, hands, gains):
    """What deviating gains, and its error. Half of the [action, deal] gains choose, and the rest score."""
    half = len(hands) // 2
    over_own = gains - (np.array([choice.hands for choice in point.choices])[:, hands] * gains).sum(axis=0)
    means, errors = np.array([by_hand(hands[:half], row[:half]) for row in over_own]).swapaxes(0, 1)
    evidence, scored = means - 2 * errors, hands[half:]
    won = (
        over_own[evidence.argmax(axis=0)[scored], np.arange(half, len(hands))]
        * (evidence.max(axis=0) > 0)[scored]
    )
    return won.mean() * point.chance, won.std() / np.sqrt(len(won)) * point.chance
