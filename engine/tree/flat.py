"""A betting tree as flat arrays, with no cards in it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Bools, Floats, Ints
from engine.scenario.sizes import Option, after
from engine.scenario.spot import opened
from engine.table.betting import Do, Table

KINDS: tuple[Do, ...] = get_args(Do)


class Branch(NamedTuple):
    """An action that a decision offers."""

    option: Option
    state: Any = None  # what the rule that offered it must remember below; hashable
    name: str | None = None  # if it is not to be named for its verb


@dataclass(frozen=True, eq=False)
class FlatTree:
    """Arrays are by node. Node 0 is the root, parents come before children, and siblings are adjacent."""

    start: Table
    parent: Ints  # -1 at the root
    first_child: Ints
    child_count: Ints
    actor: Ints  # -1 where the line ends
    street: Ints  # of the decision, or where the line ends of its last action
    # The action that leads to the node:
    kind: Ints  # its place in `KINDS`; -1 at the root
    amount: Floats  # its player's total for the round; 0 for a fold or a check
    branch: NDArray[Any]  # the `Branch` that offered it, which has its size as written
    # [node, seat], after that action:
    put_in: Floats  # antes, blinds and bets; not the pots in `start.middle`
    live: Bools

    def __len__(self) -> int:
        return len(self.parent)

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.child_count[node])

    def table(self, node: int) -> Table:
        """Played again from the root, since a large tree does not keep its tables."""
        table = after(self.table(self.parent[node]), self.branch[node].option) if node else self.start
        return opened(table) if self.child_count[node] else table


def unfold(start: Table, rows: list[tuple[float, ...]], branches: list[Branch | None]) -> FlatTree:
    """The tree of a graph in which like nodes share their children. The root is the last row.

    A row is a node's first child row, child count, actor, street, kind, amount and its mover's chips put in.
    """
    columns = np.array(rows).T
    first, count, actor, street, kind = columns[:5].astype(np.int32)
    amount, chips = columns[5:]
    levels = [np.array([len(rows) - 1])]
    put_in, live = [np.add([start.paid], start.bets, dtype=float)], [np.array([start.live])]
    while (counts := count[levels[-1]]).any():
        parents = np.repeat(np.arange(len(counts)), counts)
        nodes, above = np.arange(len(parents)), levels[-1][parents]
        level = first[above] + nodes - (counts.cumsum() - counts)[parents]
        seats = actor[above]
        levels.append(level)
        put_in.append(put_in[-1][parents])
        live.append(live[-1][parents])
        put_in[-1][nodes, seats] = np.maximum(put_in[-1][nodes, seats], chips[level])
        live[-1][nodes, seats] = kind[level] != KINDS.index("fold")
    row = np.concatenate(levels)
    counts = count[row]
    return FlatTree(
        start=start,
        parent=np.append(-1, np.repeat(np.arange(len(row)), counts)),
        first_child=1 + counts.cumsum() - counts,
        child_count=counts,
        actor=actor[row],
        street=street[row],
        kind=kind[row],
        amount=amount[row],
        branch=np.fromiter(branches, object)[row],
        put_in=np.concatenate(put_in),
        live=np.concatenate(live),
    )
