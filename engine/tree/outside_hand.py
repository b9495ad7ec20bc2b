"""Best play against a hero's `hand` that is outside the range.

Its weight vanishes beside any other hand's. But where an opponent can be facing no other, because nothing
else takes the line or the opponent's cards block the rest, it is all that there is to answer.
"""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.scenario.game import Node
from engine.tree.dealer import Dealer
from engine.tree.holdings import VANISHING, Reach, Strategy, narrowed
from engine.tree.walk import NEVER, Response


def answer_outside_hand(
    dealer: Dealer, strategies: dict[str, Strategy], seat: int, job: Job, depth: int
) -> None:
    """Amend the seat's best response, from `depth` on, wherever only that hand is left."""
    spot, whole = dealer.game.spot, dealer.holdings
    if spot.hand is None or seat == spot.hero:
        return
    if whole.by_combo(spot.hero, whole.weights[spot.hero])[0, spot.hand] > VANISHING:
        return
    alone = whole.knowing(spot.hero, spot.hand)
    knowing = dealer.knowing(alone)
    pairs = zip(
        _shares_met(dealer, strategies, seat, whole.weights),
        _shares_met(knowing, strategies, seat, alone.weights),
        strict=True,
    )
    exposed = {line: (others <= NEVER) & (hand > NEVER) for (line, others), (_, hand) in pairs}
    if not any(where.any() for where in exposed.values()):
        return
    answers = dict(strategies)
    Response(knowing, answers, seat, job, depth).values(dealer.game.root, alone.weights)
    for line, where in exposed.items():
        strategies[line] = np.where(where, answers[line], strategies[line])


def _shares_met(
    dealer: Dealer, strategies: dict[str, Strategy], seat: int, start: Reach
) -> Iterator[tuple[str, Floats]]:
    """At each of the seat's best decisions, the share of opposing deals that each hand still meets."""
    chosen = {node.line for node in dealer.game.choices}
    most = dealer.pool(0, dealer.masses(0, seat, start)).max() or 1.0

    def below(node: Node, reach: Reach) -> Iterator[tuple[str, Floats]]:
        if node.line in chosen:
            yield node.line, dealer.pool(node.depth, dealer.masses(node.depth, seat, reach)) / most
        for child, chance in zip(node.children, strategies[node.line], strict=True):
            if child.children:
                actor = node.table.seat
                yield from below(child, reach if actor == seat else narrowed(reach, actor, chance))

    return below(dealer.game.root, start)
