"""One street of the game tree, cut into batches of subtrees and flattened for the kernels."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.vectors import LANES, padded
from engine.equity.orderings import ORDERINGS
from engine.scenario.game import Node
from engine.solver.exact import kernels
from engine.solver.exact.kernels import Plan
from engine.tree.dealer import Dealer, Measure
from engine.tree.exact import ExactDealer
from engine.tree.leaves import Leaves
from engine.tree.runouts import RunoutTree, with_next_card

_MOST_ENDINGS = 64  # in a batch of several subtrees: more would not stay in the cache
_WIN_TIE_LOSE = [np.argsort(ORDERINGS[2][:, 1 - side] - ORDERINGS[2][:, side]) for side in (0, 1)]

Place = Literal["settled", "onward", "priced"]


def heads_up(dealer: Dealer) -> bool:
    return isinstance(dealer, ExactDealer) and len(dealer.seats) == 2


def runouts_to_solve(dealer: Dealer) -> RunoutTree:
    """Heads-up the river is dealt after any turn, since the kernel settles showdowns sooner."""
    runouts = dealer.runouts
    if not heads_up(dealer) or runouts.boards[-1].shape[1] != 4:
        return runouts
    rivers = with_next_card(runouts.boards[-1], dealer.game.spot.dead)
    return RunoutTree((*runouts.boards, rivers), runouts.drawn)


class StreetTree:
    """What becomes of each node on one street."""

    def __init__(
        self, depth: int, roots: list[Node], place_of: Callable[[Node], Place] = lambda end: "settled"
    ) -> None:
        self.depth, self.roots = depth, roots
        places: dict[Place, list[Node]] = {"settled": [], "onward": [], "priced": []}
        for node in (node for root in roots for node in self.nodes_below([root])):
            if not self.decides(node):
                places["onward" if node.children else place_of(node)].append(node)
        self.settled = set(places["settled"])  # endings that need only the board in hand
        self.onward = places["onward"]  # the next street's roots; an all-in may go on to the river as it is
        # Endings that only their leaves can price. A quick solve takes all but the unfinished ones at once.
        self.priced = sorted(places["priced"], key=lambda end: (end.unfinished, end.spec.realisation is None))
        self.exits = {node: number for number, node in enumerate(self.onward + self.priced)}

    def decides(self, node: Node) -> bool:
        return bool(node.children) and node.depth == self.depth

    def nodes_below(self, roots: list[Node]) -> list[Node]:
        nodes = list(roots)
        for node in nodes:
            if self.decides(node):
                nodes.extend(node.children)
        return nodes

    def batches(self, most: int = _MOST_ENDINGS) -> Iterator[range]:
        """Runs of roots whose endings fill their vectors as well as may be."""
        endings = [sum(not self.decides(node) for node in self.nodes_below([root])) for root in self.roots]
        start = 0
        while start < len(endings):
            sums = np.cumsum(endings[start : start + 2 * most]).tolist()
            if sums[-1] <= 2 * most and start + len(sums) == len(endings):
                stop = len(endings)
            else:
                fits = [count for count in sums if count <= max(most, 4 * sums[0])]
                stop = start + 1 + sums.index(max(fits, key=lambda count: (count / padded(count), count)))
            yield range(start, stop)
            start = stop


def exact_street(leaves: Leaves, runouts: RunoutTree, depth: int, roots: list[Node]) -> StreetTree:
    direct = heads_up(leaves.dealer) and leaves.dealer.level(depth) == depth
    river, to_river = (runouts.boards[at].shape[1] == 5 for at in (depth, -1))

    def place_of(end: Node) -> Place:
        if not direct or end in leaves.estimated:
            return "priced"
        return "settled" if river or len(end.table.contenders) == 1 else "onward" if to_river else "priced"

    return StreetTree(depth, roots, place_of)


class Layout(NamedTuple):
    """A batch. Only `held` and the plan's `counts` and sources depend on which lines are never taken."""

    nodes: list[Node]
    plan: Plan
    held: Ints  # [seat, node]
    actions: list[int]  # by seat: how many it has in the batch
    stores: Mapping[Node, int]  # by decision: where its first action is among its actor's
    tails: list[int]  # As `actions` and `stores`, without each decision's first action.
    tail_stores: Mapping[Node, int]


def lay_out(tree: StreetTree, roots: range, fixed: Collection[str], never: Collection[str]) -> Layout:
    """`fixed` are the decisions that are not solved, and `never` the lines that no hand takes."""
    nodes = tree.nodes_below(tree.roots[roots.start : roots.stop])
    seats, spare = len(nodes[0].table.stacks), len(nodes)
    held, parents = [[at * LANES] * seats for at in range(spare + 1)], list(range(spare + 1))
    counts, actions, stores = np.ones(spare + 1, np.float32), [0] * seats, {}
    decisions, first, tails, tail_stores = [], len(roots), [0] * seats, {}
    held[spare] = held[0]
    for at, node in enumerate(nodes):
        if not tree.decides(node):
            continue
        seat, span = node.table.seat, len(node.children)
        place = (at * LANES, first * LANES, span, held[at][seat], actions[seat] * LANES, tails[seat] * LANES)
        # A forced action is nobody's decision, and keeps nothing.
        is_forced = span == 1 and node.spec.chooses_by != "hands"
        kind = 0 if any(child.line in never for child in node.children) else -span
        decisions.append((*place, -1 if is_forced else seat, span * (node.line not in fixed), kind))
        for number, child in enumerate(node.children, first):
            held[number], parents[number] = held[at].copy(), at
            if child.line in never:
                counts[number] = 0
            elif not is_forced:
                held[number][seat] = number * LANES
        if not is_forced:
            stores[node], tail_stores[node] = actions[seat], tails[seat]
            actions[seat] += span
            tails[seat] += span - 1
        first += span

    endings = [at for at, node in enumerate(nodes) if node in tree.settled]
    endings.sort(key=lambda at: len(nodes[at].table.contenders) < 2)  # Sixteen folds settle sooner.
    endings += [spare] * (-len(endings) % LANES)
    exits = [(at * LANES, tree.exits[node]) for at, node in enumerate(nodes) if node in tree.exits]
    plan = Plan(
        np.array(decisions, np.int32).reshape(-1, kernels.COLUMNS),
        np.array(endings, np.int32) * LANES,
        np.array(exits, np.int32).reshape(-1, 2),
        counts,
        np.array(parents, np.int32),
        roots.start,
        len(roots),
    )
    return Layout(nodes, plan, np.array(held, np.int32).T.copy(), actions, stores, tails, tail_stores)


def payoffs(leaves: Leaves, layout: Layout, seat: int, measure: Measure) -> Floats:
    """[sixteen endings, win tie lose, ending]: what `measure` comes to, by how the seat's hand fares."""
    paid = np.zeros((len(layout.plan.endings), 3))
    for lane, at in enumerate((layout.plan.endings // LANES).tolist()):
        if at < len(layout.nodes):
            dealer, payout = leaves.dealer, leaves[layout.nodes[at]].payout
            assert isinstance(dealer, ExactDealer) and payout
            paid[lane] = dealer.by_ordering(payout, measure)[_WIN_TIE_LOSE[dealer.seats.index(seat)]]
    return paid.reshape(-1, LANES, 3).transpose(0, 2, 1)
