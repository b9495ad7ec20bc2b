"""Starting a solve from the last one, wherever an edit left a decision recognisable."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.scenario.game import Node
from engine.tree.solver.street import Street

# A restart counts as this many iterations: enough to hold what was learned, few enough to be overruled.
HEAD_START = 25


@dataclass(frozen=True, eq=False)
class Learned:
    """What the solver knew about one decision. Arrays are [action, board, hand]."""

    seat: int
    actions: tuple[str, ...]
    boards: Ints
    combos: Ints
    regrets: Floats
    averages: Floats


def learned_by(streets: Iterable[Street]) -> dict[str, Learned]:
    """Views of the solver's own arrays: a copy would double its memory, and later values serve as well."""
    return {
        node.line: _learned(street, node)
        for street in streets
        for node in street.stores
        if node.spec.chooses_by == "best"
    }


def restart(streets: Iterable[Street], solved: set[str], before: Mapping[str, Learned], age: int) -> int:
    """Copy in what still applies from `age` iterations, and return how many iterations that counts as."""
    kept, shrink = 0, min(HEAD_START / max(age, 1), 1)
    for line, new in learned_by(streets).items():
        old = before.get(line)
        if line not in solved or not old or (old.seat, old.actions) != (new.seat, new.actions):
            continue
        if np.array_equal(old.boards, new.boards):
            _, here, there = np.intersect1d(new.combos, old.combos, assume_unique=True, return_indices=True)
            new.regrets[:, :, here] = old.regrets[:, :, there]
            new.averages[:, :, here] = old.averages[:, :, there] * shrink
            kept += 1
    return min(HEAD_START, age) * kept // len(solved)


def _learned(street: Street, node: Node) -> Learned:
    dealer, seat = street.dealer, node.table.seat
    return Learned(
        seat,
        tuple(child.line for child in node.children),
        dealer.runouts.boards[street.depth][street.orbits.solved],
        dealer.holdings.combos[seat],
        street.regrets_of(node),
        street.averages_of(node),
    )
