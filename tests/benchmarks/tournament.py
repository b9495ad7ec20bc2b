"""Shove charts and ICM, against a NumPy simulation of the same thing."""

import numpy as np

from engine.solver.shoves.charts import ACCURACY, solve_charts
from engine.solver.shoves.game import ShoveTable
from engine.table.icm import field_equity
from engine.table.settlement import Icm
from tests.benchmarks.timing import report, report_time, seconds
from tests.solver.shoves_dealt import play
from tests.table.naive import drawn_finishes

_TABLES, _DEALS, _FINISHES = 7, 100_000, 200
_PRIZES = (300, 200, 140, 100, 80, 60, 50, 40, 30)
_FIELD = Icm(payouts=tuple(1000 / np.arange(1, 151) ** 0.7), other_players=160, other_average=14)


def tables(players, terms):
    """Seeded stacks of 3 to 25 big blinds, with a big-blind ante."""
    for stacks in np.random.default_rng(players).uniform(3, 25, (_TABLES, players)).round(1).tolist():
        yield ShoveTable(stacks=stacks, small_blind=0.5, big_blind=1, big_blind_ante=1, **terms)


def charts():
    three = solve_charts(next(tables(3, {})))
    baseline = (f"{_DEALS:,} simulated deals", seconds(lambda: play(three, _DEALS), 2))
    for players, budget in ((6, 1), (9, 3)):
        kinds = {
            "chips": {},
            "final table": {"icm": Icm(payouts=_PRIZES[:players])},
            "bubble of 150, bounties": {"icm": _FIELD.but(bounty_pool=9000), "bounties": (25,) * players},
        }
        for kind, terms in kinds.items():
            times, worst = [], 0
            for setup in tables(players, terms):
                solved = []
                times.append(seconds(lambda: solved.append(solve_charts(setup)), 2))  # noqa: B023
                worst = max(worst, solved[0].exploitability)
            name = f"{players} players, {kind}"
            report_time(f"{name}: median of {_TABLES}", np.median(times), budget, baseline)
            report_time(f"{name}: slowest", max(times), budget, baseline)
            report(f"{name}: exploitability", f"{worst:.3f}% at most", f"{ACCURACY}%", worst <= ACCURACY)


def field():
    stacks, payouts = (
        np.random.default_rng(1).lognormal(9, 0.9, 10_000),
        (1e5 / np.arange(1, 1501) ** 0.8).tolist(),
    )
    baseline = (
        f"{_FINISHES} simulated finishes",
        seconds(lambda: drawn_finishes(stacks, payouts, _FINISHES), 2),
    )
    report_time(
        "ICM for 10,000 stacks, 1,500 paid", seconds(lambda: field_equity(stacks, payouts), 3), 1, baseline
    )


def main():
    charts()
    field()


if __name__ == "__main__":
    main()
