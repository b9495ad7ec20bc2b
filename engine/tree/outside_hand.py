"""Best play against a hero's `hand` that is outside the range.

Its weight vanishes beside any other hand's. But where an opponent can be facing no other, because nothing
else takes the line or the opponent's cards block the rest, it is all that there is to answer.
"""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.jobs import Job
from engine.scenario.game import Node
from engine.tree.dealer import Dealer
from engine.tree.leaves import Leaves
from engine.tree.reach import VANISHING, Reach, Strategy, narrowed
from engine.tree.walk import NEVER, BestResponse


def answer_outside_hand(
    leaves: Leaves, strategies: dict[str, Strategy], seat: int, job: Job, depth: int
) -> None:
    """Amend the seat's best response, from `depth` on, wherever only that hand is left."""
    dealer = leaves.dealer
    spot, whole = dealer.game.spot, dealer.ranges
    if spot.hand is None or seat == spot.hero:
        return
    if whole.by_combo(spot.hero, whole.weights[spot.hero])[0, spot.hand] > VANISHING:
        return
    alone = whole.knowing(spot.hero, spot.hand)
    knowing = dealer.knowing(alone)
    exposed = dict(_exposed(dealer, knowing, strategies, seat, alone.weights))
    if not any(where.any() for where in exposed.values()):
        return
    answers = dict(strategies)
    BestResponse(leaves.dealt_by(knowing), answers, seat, job, depth).values(dealer.game.root, alone.weights)
    for line, where in exposed.items():
        strategies[line] = np.where(where, answers[line], strategies[line])


def _exposed(
    dealer: Dealer, knowing: Dealer, strategies: dict[str, Strategy], seat: int, alone: Reach
) -> Iterator[tuple[str, Bools]]:
    """At each of the seat's best decisions, its hands that can meet the outside hand and no other."""
    chosen, whole = {node.line for node in dealer.game.choices}, dealer.ranges.weights

    def met(by: Dealer, depth: int, reach: Reach) -> Floats:
        return by.pool(depth, by.masses(depth, seat, reach))

    no_other, no_hand = NEVER * met(dealer, 0, whole).max(), NEVER * met(knowing, 0, alone).max()

    def below(node: Node, others: Reach, hand: Reach) -> Iterator[tuple[str, Bools]]:
        if node.line in chosen:
            unopposed = met(dealer, node.depth, others) <= no_other
            yield node.line, unopposed & (met(knowing, node.depth, hand) > no_hand)
        for child, chance in zip(node.children, strategies[node.line], strict=True):
            if not child.children:
                continue
            actor = node.table.seat
            after = narrowed(others, actor, chance)
            if actor == seat or not after[actor].any():  # A line never taken counts as taken by every hand.
                yield from below(child, others, hand)
            else:
                yield from below(child, after, narrowed(hand, actor, chance))

    return below(dealer.game.root, whole, alone)
