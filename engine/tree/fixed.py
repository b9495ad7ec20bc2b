"""The strategies that need no look down the tree: every policy but `best`."""

from collections.abc import Callable, Mapping

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job, spread
from engine.opponents.choose import probabilities
from engine.opponents.situation import Situation
from engine.scenario.game import Node
from engine.scenario.lines import place_of
from engine.tree.dealer import Dealer
from engine.tree.reach import Reach, Strategy, narrowed

Strategies = Mapping[str, Strategy]  # by the decision's line
Policy = Callable[[Situation], Floats]

_DOUBLE_PRECISION_ROWS = 52  # Beyond one card's worth of rows, halving the memory is worth 1e-8 of an EV.


def fixed_strategies(dealer: Dealer, job: Job, policy: Policy = probabilities) -> dict[str, Strategy]:
    strategies: dict[str, Strategy] = {}
    if dealer.game.root.children:
        _descend(dealer, dealer.game.root, dealer.ranges.weights, strategies, job, policy)
    return strategies


def _descend(
    dealer: Dealer, node: Node, ranges: Reach, strategies: dict[str, Strategy], job: Job, policy: Policy
) -> None:
    job.check()
    if len(node.children) == 1 and node.spec.chooses_by != "hands":
        strategies[node.line] = np.ones((1, 1, len(dealer.ranges.combos[node.table.seat])))
    elif node.spec.chooses_by != "best":
        strategies[node.line] = _compact(policy(situation_at(dealer, node, ranges, job)))

    def follow(index: int) -> None:
        _descend(
            dealer, node.children[index], seen_after(node, index, ranges, strategies), strategies, job, policy
        )

    onward = [index for index, child in enumerate(node.children) if child.children]
    spread(follow, onward, job, None if dealer.worth_threads else 1)


def seen_after(node: Node, index: int, ranges: Reach, strategies: Strategies) -> Reach:
    """The ranges that later policies see. `best` narrows nothing, nor does an action that no hand takes."""
    if node.spec.chooses_by == "best":
        return ranges
    seat = node.table.seat
    after = narrowed(ranges, seat, strategies[node.line][index])
    return after if after[seat].max() > 1e-15 * ranges[seat].max() else ranges


def situation_at(dealer: Dealer, node: Node, ranges: Reach, job: Job) -> Situation:
    return Situation(
        scenario=dealer.game.scenario,
        place=place_of(node.line),
        decision=node.spec,
        options=tuple(child.move for child in node.children),
        past=node.moves,
        boards=dealer.runouts.boards[node.depth],
        dealt=dealer.runouts.dealt(node.depth).shape[1],
        dead=dealer.game.spot.dead,
        combos=dealer.ranges.combos,
        ranges=ranges,
        job=job,
    )


def _compact(strategy: Floats) -> Strategy:
    return strategy.astype(np.float32) if strategy.shape[1] > _DOUBLE_PRECISION_ROWS else strategy
