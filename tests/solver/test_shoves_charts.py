from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.cards.combos import cell_text
from engine.equity.calculator import compute_equity
from engine.solver.shoves.charts import solve_charts
from engine.solver.shoves.game import ShoveTable
from engine.solver.shoves.pressure import pressures
from engine.table.settlement import Icm
from tests.published import PUBLISHED
from tests.solver.shoves_dealt import best_deviations, by_hand, play
from tests.table.naive import harville

CELLS = {cell_text(cell): cell for cell in range(169)}
DEALS = 400_000
PRIZES = Icm(payouts=(50, 30, 20))


def table(*stacks, **terms):
    return ShoveTable(stacks=stacks, small_blind=0.5, big_blind=1, **terms)


TABLES = {
    "three, chips": table(10, 6, 14, ante=0.125),
    "three, prizes and bounties": table(5, 12, 8, icm=PRIZES, bounties=(10, 4, 6)),
    "four, chips": table(8, 8, 3, 12, big_blind_ante=1),
    "five, so short that all go in": table(2, 3.5, 2.5, 5, 3, ante=0.25),
    "four on the bubble": table(20, 8, 12, 5, icm=PRIZES),
    "four, a bounty pool and another table": table(
        4,
        9,
        9,
        15,
        big_blind_ante=1,
        icm=PRIZES.but(other_stacks=(7,), bounty_pool=70),
        bounties=(9, 5, 5, 12),
    ),
}


def test_heads_up_gives_the_published_figures():
    published, charts = PUBLISHED["shove_or_fold_10bb"], solve_charts(table(10, 10))
    assert charts.ev[0] == pytest.approx(published["small_blind_net_bb"], abs=1e-5)
    assert 100 * charts.charts["SB"].share == pytest.approx(published["shove_percent"], abs=0.05)
    assert 100 * charts.charts["BB vs SB"].share == pytest.approx(published["call_percent"], abs=0.05)


@pytest.mark.parametrize("name", TABLES)
def test_a_deal_by_deal_simulation_finds_the_same_figures_and_no_better_play(name):
    charts = solve_charts(TABLES[name])
    results, trials = play(charts, DEALS)
    assert (np.abs(results.mean(axis=0) - charts.ev) < 4 * results.std(axis=0) / np.sqrt(DEALS)).all()
    for chart, (_, hands, gains) in trials.items():
        assert len(hands) / DEALS == pytest.approx(charts.charts[chart].reach, abs=0.003)
        if len(hands) > 20_000:
            means, errors = by_hand(hands, gains)
            assert np.sqrt(np.mean(((means - charts.charts[chart].gains) / errors) ** 2)) < 1.35, chart
    gained, errors = best_deviations(charts, trials, DEALS)
    assert charts.exploitability <= 0.05
    assert (gained <= charts.exploitability / 100 * charts.pot_worth.mean() + 3 * errors).all()


def test_the_simulation_and_the_best_response_both_catch_a_bad_chart():
    locked = solve_charts(TABLES["three, chips"], {"BTN": "15%"})
    free = replace(
        locked, charts={name: replace(chart, locked=False) for name, chart in locked.charts.items()}
    )
    gained, errors = best_deviations(free, play(free, DEALS)[1], DEALS)
    assert gained[0] > 5 * errors[0]
    assert solve_charts(TABLES["three, chips"], accuracy=1000).exploitability > 5


def test_the_others_adjust_to_a_lock():
    charts = solve_charts(table(10, 10), {"BB vs SB": "AA"})
    assert charts.charts["BB vs SB"].text == "AA"
    assert charts.charts["SB"].share == pytest.approx(1)
    called, equity = 6 / 1225, compute_equity(["72o", "AA"]).equity[0]
    gain = (1 - called) * 1.5 + called * (20 * equity - 9.5)
    assert charts.charts["SB"].gains[CELLS["72o"]] == pytest.approx(gain, abs=1e-5)


@pytest.mark.parametrize("hand", ["AKo", "99", "76s"])
def test_three_way_equities_agree_with_the_calculator(hand):
    ranges = {"BTN": "22+, A2s+, A9o+, KTs+, KQo", "SB vs BTN": "TT+, AQ+"}
    charts = solve_charts(table(10, 10, 10), ranges)
    expected = compute_equity([hand, *ranges.values()], trials=1_000_000).equity[0]
    assert charts.equity(charts.charts["BB vs BTN, SB"], CELLS[hand]) == pytest.approx(expected, abs=0.004)


def test_a_full_table_is_the_same_on_every_run_and_loses_no_chips():
    setup = table(10, 15, 7, 20, 12, 9, 25, 4, 14, big_blind_ante=1)
    first, again = solve_charts(setup), solve_charts(setup)
    assert len(first.charts) == 2**9 - 2
    assert all((chart.hands == again.charts[name].hands).all() for name, chart in first.charts.items())
    assert first.exploitability <= 0.05
    assert first.ev.sum() == pytest.approx(0, abs=1e-6)


def test_a_blind_that_is_all_in_from_posting_has_no_choice():
    charts = solve_charts(table(10, 0.4))
    assert all(chart.turn.forced for chart in charts.charts.values())
    assert charts.ev == pytest.approx([0, 0], abs=1e-5)
    four = solve_charts(table(10, 10, 10, 0.7))
    assert not four.charts["SB vs CO, BTN"].turn.forced
    assert four.charts["BB vs CO, BTN"].share == four.charts["BB vs CO, BTN, SB"].share == 1
    both = solve_charts(table(10, 10, 0.2, 0.2))
    assert {chart.turn.seat for chart in both.charts.values() if chart.turn.forced} == {2, 3}
    assert both.ev.sum() == pytest.approx(0, abs=1e-6)


def test_bubble_factors_are_what_is_risked_over_what_is_won():
    stacks, payouts = [20, 8, 12, 5], (50, 30, 20)
    now, won, lost = (harville(after, payouts)[2] for after in (stacks, [8, 8, 24, 5], [32, 8, 0, 5]))
    found = pressures(table(*stacks, icm=PRIZES))
    assert found.bubble_factors[2, 0] == pytest.approx((now - lost) / (won - now))
    assert found.risk_premiums[2, 0] == pytest.approx((now - lost) / (won - lost) - 0.5)
    assert pressures(table(*stacks)).bubble_factors[2, 0] == pytest.approx(1)


@pytest.mark.parametrize(
    ("setup", "locks", "words"),
    [
        (table(10), {}, "2 to 9 players"),
        (table(10, 10, bounties=(1, 1)), {}, "only with payouts"),
        (table(10, 10, icm=Icm(payouts=(5, 5))), {}, "nothing is at stake"),
        (table(10, 10), {"BTN": "AA"}, "no chart called 'BTN'"),
        (table(10, 10), {"SB": "AZs"}, "SB: .*AZs"),
    ],
)
def test_bad_tables_are_refused(setup, locks, words):
    with pytest.raises(InputError, match=words):
        solve_charts(setup, locks)
