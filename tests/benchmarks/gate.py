"""How quickly the gate is fitted, against bisecting each shift with NumPy."""

from itertools import permutations

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.cards.deck import parse_cards
from engine.equity.improvement import against_uniform
from engine.equity.store import STORE
from engine.opponents.gate.policy import probabilities
from engine.opponents.situation import Situation
from engine.scenario.game import build_game
from engine.scenario.settings.gate import GateSettings, new_spot_gate
from tests.benchmarks.timing import report_time, seconds
from tests.opponents.gate.spots import facing_a_bet

EVERY = np.arange(COMBOS)
FLOP = parse_cards("Qh 7s 2c")


def boards_below_the_flop(cards):
    return np.array([FLOP + more for more in permutations(sorted(set(range(52)) - set(FLOP)), cards)])


def fit(board, gate, boards=None):
    """The whole policy, as the tree calls it, on two full ranges."""
    scenario = facing_a_bet(gate=gate, board=board)
    node, boards = (
        build_game(scenario).node("bet"),
        np.array([parse_cards(board)], int) if boards is None else boards,
    )
    decision = scenario, "bet", node.spec, tuple(child.move for child in node.children), node.moves
    ranges = [EVERY] * 2, [np.ones((1, COMBOS))] * 2
    return lambda: probabilities(Situation(*decision, boards, 0, (), *ranges, Job()))


def bisection():
    equity = against_uniform(np.array([FLOP]), (), EVERY).equity[0]
    for target in (0.1, 0.05, 0.6):
        low, high = -50.0, 50.0
        for _ in range(40):
            shift = (low + high) / 2
            low, high = (
                (low, shift) if np.mean(1 / (1 + np.exp(-10 * equity - shift))) > target else (shift, high)
            )


def main():
    baseline = "bisection", seconds(bisection, 20)
    for street, board in (("preflop", ""), ("flop", "Qh7s2c"), ("turn", "Qh7s2c9d"), ("river", "Qh7s2c9d3h")):
        for name, gate in (("published", GateSettings()), ("range, population", new_spot_gate())):
            report_time(
                f"gate on a full range, {street}, {name}", seconds(fit(board, gate), 30), 0.002, baseline
            )
    for cards, board in ((1, "Qh7s2c9d"), (2, "Qh7s2c9d3h")):
        boards = boards_below_the_flop(cards)
        taken = seconds(fit(board, GateSettings(), boards))
        report_time(f"gate on all {len(boards):,} boards below a flop", taken, 0.002 * len(boards))
    cold = seconds(lambda: against_uniform(np.array([FLOP]), (), EVERY), before=STORE.clear)
    report_time("equity and improvement of every combo on a new flop", cold, 0.05)


if __name__ == "__main__":
    main()
