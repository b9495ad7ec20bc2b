"""How quickly trees are evaluated and solved, with wide ranges.

Each time is also given against a baseline from the same run: pairing the two ranges' combos on one river
with NumPy, which is what a showdown costs without the linear sweep.
"""

import resource
import sys
import time
import tracemalloc

import numpy as np

import engine
from engine.cards.combos import COMBO_MASK
from engine.cards.deck import parse_cards
from engine.cards.evaluator import rank_boards
from engine.equity.store import STORE
from engine.ranges.text import parse_range
from engine.scenario.addresses import with_input
from engine.table.blinds import Blinds
from engine.tree.builder import build
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.flat import KINDS
from tests.benchmarks.timing import R1, R2, report, report_time, seconds
from tests.published import FIXTURES
from tests.tree.spots import bet_or_check, spot, wide

FLOP, RIVER = "Qh 7s 2c", "Qh 7s 2c 9d 4h"


def pairing():
    first, second = np.flatnonzero(parse_range(R2)), np.flatnonzero(parse_range(R1))
    board = np.array([parse_cards(RIVER)])
    ranks = rank_boards(board, first)[0][:, None] - rank_boards(board, second)[0]
    return (np.sign(ranks) * (COMBO_MASK[first, None] & COMBO_MASK[second] == 0)).sum(axis=1)


def three_way_river():
    def replies(players):
        if not players:
            return {}
        onward = replies(players - 1)
        calls = [{"do": "call", "hands": "best 45%"} | onward, {"do": "fold", "hands": "rest"} | onward]
        return {"policy": "hands", "actions": calls}

    def later_bet(then):
        actions = [
            {"do": "bet", "to": "66%", "hands": "best 30%"} | replies(2),
            {"do": "check", "hands": "rest"} | then,
        ]
        return {"policy": "hands", "actions": actions}

    tree = {"actions": [{"do": "check"} | later_bet(later_bet({})), {"do": "bet", "to": "66%"} | replies(2)]}
    return spot([R2, R1, R1], RIVER, tree)


def first_estimate(scenario):
    class Heard(Exception):
        pass

    def stop(_):
        raise Heard

    try:
        engine.analyse(scenario, on_estimate=stop)
    except Heard:
        return
    raise AssertionError("no estimate came")


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def evaluation(baseline):
    crowd = three_way_river()
    report_time("three-way river tree", seconds(lambda: engine.analyse(crowd)), 0.05, baseline)
    texts = ("77+, A7s+, Q2+, KJ+, JTs", "QQ+, 77, 22, AQ, KQ, JTs, T9s")
    for name, hands in (("range text", texts), ("`best X%` rules", ("best 60%", "best 40%"))):
        deep = wide(FLOP, bet_or_check(3, ("best", "hands"), *hands))
        work = f"flop to river, {len(engine.analyse(deep).lines)} lines, {name}"
        report_time(
            f"{work}: estimate", seconds(lambda s=deep: first_estimate(s), 3, STORE.clear), 0.2, baseline
        )
        exact = seconds(lambda s=deep: engine.analyse(s, on_estimate=lambda _: None), 3, STORE.clear)
        report_time(f"{work}: exact", exact, 2, baseline)
    resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("the whole process at its peak", f"{resident:.0f} MB", "1,024 MB", resident < 1024)


def solving(baseline):
    river, turn = (engine.load_scenario(FIXTURES / "solved" / f"{name}.gecko") for name in ("river", "turn"))
    before, edited = engine.analyse(river), with_input(river, "OOP.range", f"{R2},K8o")
    report_time("river solved to 0.1%", seconds(lambda: engine.analyse(river)), 0.03, baseline)
    report_time(
        "  again after a range edit", seconds(lambda: engine.analyse(edited, previous=before)), 0.03, baseline
    )
    report_time("turn solved to 0.5%", seconds(lambda: engine.analyse(turn, accuracy=0.5), 3), 3, baseline)
    peak = peak_megabytes(lambda: engine.analyse(turn, accuracy=0.5))
    report("  its working memory", f"{peak:.0f} MB", "200 MB", peak < 200)


def flop_solve():
    start = time.perf_counter()
    solution = engine.analyse(wide(FLOP, bet_or_check(3)), accuracy=0.5).play.solution
    work = f"{solution.iterations} iterations, {solution.bytes_used / 2**20:.0f} MB"
    taken = f"{time.perf_counter() - start:.0f} s, {work}"
    report("flop with one bet size solved to 0.5%", taken, "none", True)


def preflop_tree():
    sizes = StreetSizes(
        raises=(("2x", "2.5x", "3x"), ("3x", "4x"), ("2.3x", "all-in"), ("all-in",)), per_caller=(1, 1, 0)
    )
    config = TreeConfig(streets=(sizes,), max_raises=4, max_entrants=4, open_limps="blinds")
    for name, stacks in (("level", [100.0] * 6), ("uneven", [100.0, 83.0, 140.0, 61.0, 97.0, 120.0])):
        table = Blinds().table(stacks)
        tree = build(config, table)
        baseline = "playing each of its actions", seconds(lambda t=tree: play_every_action(t), 1)
        taken = seconds(lambda t=table: build(config, t), 3)
        report_time(f"six-handed preflop tree, {name} stacks, {len(tree):,} nodes", taken, 0.3, baseline)


def play_every_action(tree):
    tables = [tree.start]
    for parent, kind, amount in zip(
        *(a[1:].tolist() for a in (tree.parent, tree.kind, tree.amount)), strict=True
    ):
        tables.append(tables[parent].act(KINDS[kind], amount))


def main():
    preflop_tree()
    baseline = "one paired showdown", seconds(pairing, 20)
    evaluation(baseline)
    solving(baseline)
    if "--quick" not in sys.argv:
        flop_solve()


if __name__ == "__main__":
    main()
