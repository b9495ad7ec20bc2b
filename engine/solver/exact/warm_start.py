"""Starting a solve from the last one, wherever an edit left a decision recognisable."""

import numpy as np

from engine.scenario.game import Node
from engine.solver.exact.solver import Solver
from engine.solver.exact.street import Street

# A warm start counts as this many iterations: enough to hold what was learned, few enough to be overruled.
HEAD_START = 25


def warm_start(new: Solver, old: Solver) -> None:
    """Copy in what still applies. If that is the whole of the same game, it carries on at its full age."""
    kept, same_game = 0, _same_game(new, old)
    for here, there in zip(new.streets, old.streets, strict=False):
        if np.array_equal(here.boards, there.boards):
            for node in (node for node in here.batch_of if node.line in new.solved):
                before = old.solved.get(node.line)
                if before in there.batch_of and before and _choice(before) == _choice(node):
                    _copy(here, node, there, before, new.units.scale / old.units.scale)
                    kept += 1
    pairs = zip(new.dealer.ranges.combos, old.dealer.ranges.combos, strict=False)
    new.has_new_hands = not all(np.isin(now, then).all() for now, then in pairs)
    carries_on = same_game and kept == len(new.solved)
    new.age = old.age if carries_on else min(HEAD_START, old.age) * kept // len(new.solved)


def _same_game(new: Solver, old: Solver) -> bool:
    """Who the hero is and what they hold change only what is shown."""
    shown = {"title": "", "notes": "", "accuracy": None, "hero": None, "unit": "", "plots": (), "pin": None}
    first, second = (
        solver.dealer.game.scenario.model_copy(update=shown | {"hand": None}) for solver in (new, old)
    )
    return first == second and all(map(np.array_equal, new.dealer.ranges.combos, old.dealer.ranges.combos))


def _choice(node: Node) -> tuple[object, ...]:
    return node.table.seat, *(child.line for child in node.children)


def _copy(here: Street, node: Node, there: Street, before: Node, rescale: float) -> None:
    now, then = (street.dealer.ranges.combos[node.table.seat] for street in (here, there))
    same_hands = np.array_equal(now, then)
    if same_hands and rescale == 1 and here.kind is there.kind:
        for new, old in zip(here.stored_at(node), there.stored_at(before), strict=True):
            new[:] = old
        return
    regrets, averages = there.learned_at(before)
    if not same_hands:
        place = np.searchsorted(then, now).clip(max=len(then) - 1)
        regrets, averages = (each[:, :, place] * (then[place] == now) for each in (regrets, averages))
    here.set_learned(node, regrets * rescale, averages)
