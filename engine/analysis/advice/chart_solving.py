"""`python -m engine.analysis.advice.chart_solving` solves the advisor's heads-up charts and rewrites them."""

import json
from typing import Any

import numpy as np

from engine.analysis.analyse import analyse
from engine.base.files import write_whole
from engine.cards.combos import CELL_OF
from engine.opponents.advisor.preflop import CHARTS, FORMAT, STACKS
from engine.ranges.text import format_range
from engine.scenario.model import Action, Decision, Player, Scenario
from engine.tree.view import view_of

ACCURACY = 0.02
OPEN, OVER_A_LIMP, THREE_BET = 2, 3.5, 5
# The small blind has position after the flop, which the tree does not play out.
REALISATION = 1.05


def chart_game(stack: float) -> Scenario:
    """Blinds of 0.5 and 1 with no ante. Each player may raise once short of all in."""
    fold, flop = Action(do="fold"), Action(do="call", realisation=REALISATION)
    shove = Action(do="raise", to="all-in", name="shove", actions=(fold, Action(do="call")))

    def raise_to(total: float, *more: Action) -> Action:
        return Action(do="raise", to=total, actions=(fold, flop, *more, shove))

    check = Action(do="check", name="call", realisation=REALISATION)
    limp = Action(do="call", actions=(check, raise_to(OVER_A_LIMP), shove))
    players = (
        Player(name="BB", stack=stack - 1, posted=1, range="random"),
        Player(name="SB", stack=stack - 0.5, posted=0.5, range="random"),
    )
    tree = Decision(actions=(fold, limp, raise_to(OPEN, raise_to(THREE_BET)), shove))
    return Scenario(pot=0, big_blind=1, hero="SB", players=players, tree=tree)


def solve_chart(stack: float) -> dict[str, Any]:
    analysis, lines = analyse(chart_game(stack), accuracy=ACCURACY), {}
    for node in analysis.game.decisions:
        view = view_of(analysis, node.line).next
        assert view is not None
        chances = np.array([np.bincount(CELL_OF, row) for row in view.probabilities]) / np.bincount(CELL_OF)
        # A hand that never gets here may have been left with any play, so it takes its best one.
        evs = np.array([np.bincount(CELL_OF, row) for row in view.evs])
        absent = np.bincount(CELL_OF, view.weights) / np.bincount(CELL_OF) < 0.005
        chances[:, absent] = np.eye(len(chances))[evs[:, absent].argmax(axis=0)].T
        # Rounding the running total keeps each hand's whole per cents at 100.
        rounded = np.diff(chances.cumsum(axis=0).round(2), axis=0, prepend=0).round(2)
        lines[node.line] = {
            child.action.label: {"to": child.move.to, "hands": format_range(shares[CELL_OF])}
            for child, shares in zip(node.children, rounded, strict=True)
            if child.move.do != "fold"
        }
    return {"exploitability": round(analysis.exploitability or 0, 4), "lines": lines}


def main() -> None:
    charts = {}
    for stack in STACKS:
        chart = charts[str(stack)] = solve_chart(stack)
        print(f"{stack} BB: exploitability {chart['exploitability']}% of the blinds", flush=True)
    write_whole(CHARTS, json.dumps({"format": FORMAT, "stacks": charts}, indent=1) + "\n")


if __name__ == "__main__":
    main()
