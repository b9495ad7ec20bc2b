"""Typed maps for every pair of inputs, and a size sweep of a wide river tree."""

from itertools import combinations
from pathlib import Path

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import set_input
from engine.analysis.sensitivity.breakeven import find_breakevens
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.sweep import Axis, evenly, sweep
from engine.scenario.file import load_scenario
from engine.scenario.game import build_game
from engine.text.inputs import list_inputs
from tests.benchmarks.timing import R1, R2, report, report_time, seconds

CASES = Path(__file__).parents[1] / "fixtures" / "cases"


def case(name, **changes):
    scenario = load_scenario(CASES / f"{name}.gecko")
    for address, value in changes.items():
        scenario = set_input(scenario, address, value)
    return scenario


def typed_maps(name, scenario):
    pricer = Pricer.about(build_game(scenario))
    axes = [Axis(each.address, evenly(each.low, each.high, 101)) for each in list_inputs(pricer.game)]
    times = sorted(
        (seconds(lambda pair=pair: sweep(pricer, pair), 2), pair[0].address, pair[1].address)
        for pair in combinations(axes, 2)
    )
    one_by_one = ("analyse at each point", 101 * 101 * seconds(lambda: analyse(scenario)))
    report_time(f"101x101, {name}: median of {len(times)} pairs", times[len(times) // 2][0], 0.2, one_by_one)
    taken, x, y = times[-1]
    report_time(f"101x101, {name}: worst, {x} by {y}", taken, 0.2, one_by_one)


def size_sweep(name, scenario):
    pricer, sizes = Pricer.about(build_game(scenario)), [Axis("bet.to", evenly(2, 100, 50))]
    assert sweep(pricer, sizes).best.min() >= 0
    one_by_one = ("analyse at each point", 50 * seconds(lambda: analyse(scenario)))
    report_time(f"50 sizes, wide river tree, {name}", seconds(lambda: sweep(pricer, sizes)), 0.3, one_by_one)


def main():
    block_bet = case("typed-block-bet")
    typed_maps("block bet", block_bet)
    typed_maps("dry side pot", case("typed-dry-side-pot"))
    typed_maps("ICM", case("typed-block-bet", icm={"payouts": [50, 30, 20], "other_stacks": [600, 200]}))
    wide = {"Hero.range": R1, "Villain.range": R2}
    rules = {
        "check/bet.hands": "best 30%, worst 15%",
        "bet/raise.hands": "two pair+",
        "bet/fold.hands": "worst 35%",
    }
    size_sweep("listed hands", case("heads-up-river", **wide))
    size_sweep("rules", case("heads-up-river", **wide, **rules))
    for name, scenario in (
        ("typed block bet", block_bet),
        ("wide river tree", case("heads-up-river", **wide)),
    ):
        pricer = Pricer.about(build_game(scenario))
        taken = seconds(lambda pricer=pricer: find_breakevens(pricer, list_inputs(pricer.game)), 2)
        report(f"every break-even, {name}", f"{1000 * taken:,.0f} ms", "none", True)


if __name__ == "__main__":
    main()
