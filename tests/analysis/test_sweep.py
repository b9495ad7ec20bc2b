import csv
import io
import json
import random
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import set_input
from engine.analysis.sensitivity import sweep as sweeping
from engine.analysis.sensitivity.sweep import Axis, boundary, evenly, sweep
from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.scenario.file import save_scenario
from engine.scenario.plots import Plot, PlotAxis
from engine.text.inputs import list_inputs
from gecko_desktop.view_models.plots import draw_chart
from tests.analysis.studied import BLOCK_BET, RIVER, case, pricer_of, typed

ICM = {"payouts": [50, 30, 20, 5], "other_stacks": [600]}
TYPED = {
    "block bet": lambda: case("typed-block-bet"),
    "shares of the pot, rake, no rest": lambda: case(
        "typed-block-bet",
        {"bet.to": "25%", "bet/raise.to": "4x", "rake": {"percent": 5, "cap": 8}, "big_blind": 2},
    ).but(tree=without_rest(case("typed-block-bet", {"bet.to": "25%", "bet/raise.to": "4x"}).tree)),
    "both play best, under ICM": lambda: case("typed-block-bet", {"bet.policy": "best", "icm": ICM}),
    "side pots": lambda: case("typed-dry-side-pot", {"bet/call.equity": [0.3, 0.6], "check.equity": 0.3}),
    "two can bust together": lambda: case(
        "typed-dry-side-pot", {"bet.to": 600, "bet/call.equity": [0.3, 0.6], "icm": ICM}
    ),
    "after a history": lambda: typed(
        {"do": "fold"},
        {"do": "call", "equity": 0.3},
        {"do": "raise", "to": "3x", "equity": 0.4, "realisation": 0.8},
        history=[{"do": "check"}, {"do": "bet", "to": 50}],
    ),
}


def without_rest(tree):
    check, bet = tree.actions
    fold, call, reraise = bet.actions
    return tree.but(actions=(check, bet.but(actions=(fold, call.but(frequency=0.7), reraise))))


def run_at(scenario, lines, settings):
    try:
        for address, value in settings:
            scenario = set_input(scenario, address, value)
        analysis = analyse(scenario)
    except InputError:
        return [np.nan] * len(lines)
    return [analysis.lines[line].ev_all for line in lines]


def test_the_published_grid(gecko, shared):
    published = json.loads((shared / "background" / "river-block-bet.json").read_text("utf-8"))[
        "sensitivity"
    ]["rows"]
    varied = ("--vary", "bet/call.equity=0.25,0.35,0.45,0.55", "--vary", "bet/raise.frequency=0.05:0.35:4")
    rows = gecko("sweep", BLOCK_BET, *varied, "--json").json["rows"]
    assert len(rows) == 16
    for row, expected in zip(rows, published, strict=True):
        assert list(row["set"].values()) == [expected["equityWhenCalled"], expected["raiseFrequency"]]
        assert row["ev"] == pytest.approx({"check": expected["evCheck"], "bet": expected["evLead"]})
        assert row["best"] == expected["preferredAction"].replace("lead", "bet")
    assert [row["best"] for row in rows if row["possible"]] == ["bet"] * 5


@pytest.mark.parametrize("name", TYPED)
def test_points_priced_in_bulk_equal_points_run_one_by_one(name):
    scenario, chance = TYPED[name](), random.Random(name)
    pricer = pricer_of(scenario)
    axes = [
        Axis(each.address, [*evenly(each.low, each.high, 9), each.value or 0, 1.5 * each.high, -1])
        for each in list_inputs(pricer.game)
    ]
    pairs, legal = list(combinations(axes, 2)), 0
    for pair in chance.sample(pairs, min(len(pairs), 25)):
        pair = chance.sample(pair, 2)
        assert pricer.in_bulk([axis.address for axis in pair])
        result = sweep(pricer, pair)
        for index in chance.sample(list(np.ndindex(12, 12)), 7):
            settings = list(zip((axis.address for axis in pair), result.values_at(index), strict=True))
            expected = run_at(scenario, pricer.lines, settings)
            assert result.evs[:, *index] == pytest.approx(expected, abs=1e-9, nan_ok=True), settings
            assert bool(result.reason(index)) == np.isnan(expected[0])
            legal += not np.isnan(expected[0])
    assert legal > 50


@pytest.mark.parametrize(
    ("file", "vary"),
    [
        (BLOCK_BET, "bet.to=10%:40%:3"),
        (BLOCK_BET, 'bet/raise.to=["3x", "all-in", 80]'),
        (BLOCK_BET, "rake.percent=0,5"),
        (RIVER, "bet.to=10,50,90"),
        (RIVER, "Villain.range.width=0.01,10%"),
        (RIVER, "Villain.range.weight.top pair=0:1:3"),
        (RIVER, "bet/fold.hands.weight.middle pair=0,0.5"),
        (RIVER, 'Villain.range=["AKs, 77", "22+:0.5"]'),
        (RIVER, "hand=KhJh,9c9d"),
    ],
)
def test_every_point_equals_gecko_run(gecko, file, vary):
    rows = gecko("sweep", file, "--vary", vary, "--json").json["rows"]
    assert len({json.dumps(row["ev"]) for row in rows}) > 1 or "raise" in vary
    for row in rows:
        ((address, value),) = row["set"].items()
        lines = gecko("run", file, "--set", f"{address}={value}", "--json").json["lines"]
        assert row["ev"] == pytest.approx(
            {name: lines[name]["ev_all"] for name in ("check", "bet")}, abs=1e-9
        )


def test_an_illegal_point_is_a_gap_with_its_reason(gecko):
    legal, illegal = gecko("sweep", BLOCK_BET, "--vary", "bet.to=50,51", "--json").json["rows"]
    assert legal["ev"]["bet"] == pytest.approx(20 + 0.7 * (0.55 * 200 - 50) - 5)
    assert illegal["ev"] is None
    assert "bet/raise" in illegal["reason"] and "102" in illegal["reason"]
    assert illegal["reason"] in gecko("sweep", BLOCK_BET, "--vary", "bet.to=50,51").out


def test_a_later_decision(gecko):
    rows = gecko("sweep", BLOCK_BET, "--line", "check/bet", "--vary", "check/bet.to=50", "--json").json[
        "rows"
    ]
    assert rows[0]["ev"] == pytest.approx({"fold": 0, "call": 0.32 * 200 - 50})


def test_a_tree_without_a_decision_gives_the_heros_ev(gecko, tmp_path):
    save_scenario(typed(tree={"equity": 0.4}), file := tmp_path / "down.gecko")
    assert gecko("sweep", file, "--vary", "pot=50", "--json").json["rows"][0]["ev"] == {"tree": 20}


def test_csv_keeps_names_as_text(gecko, tmp_path):
    save_scenario(case("typed-block-bet", {"bet.name": '+1, "small"'}), file := tmp_path / "named.gecko")
    heading, row = csv.reader(io.StringIO(gecko("sweep", file, "--vary", "pot=100", "--csv").out))
    assert heading == ["pot", "ev check", 'ev +1, "small"', "best", "possible", "reason"]
    assert (float(row[2]), row[3:]) == (pytest.approx(57.75), ['\'+1, "small"', "true", ""])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["bet.to"], "write ADDRESS="),
        (["bat.to=1"], "no line or player is called 'bat'"),
        (["pot=1:2"], "write ADDRESS="),
        (["pot=1:2:0"], "COUNT"),
        (["pot=a:b:3"], "LOW and HIGH"),
        (["pot=1,,2"], "missing"),
        (["pot=nan"], "finite"),
        (["pot=[1,"], "JSON array"),
        (["pot=[]"], "no values"),
        (["pot=1", "--vary", "pot=2"], "twice"),
        (["pot=1:2:5000", "--vary", "bet.to=1:2:5000"], "too many"),
        (["pot=1", "--line", "bet"], "no decision of the hero's"),
        (["Hero.range.width=0.5"], "no range"),
    ],
)
def test_bad_requests_name_their_cause(gecko, words, cause):
    outcome = gecko("sweep", BLOCK_BET, "--vary", *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_drafts_go_from_coarse_to_fine_and_a_sweep_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(sweeping, "_SECONDS_BETWEEN_DRAFTS", -1)
    job, drafts = Job(), []

    def hear(draft):
        drafts.append(np.flatnonzero(draft.done).tolist())
        if len(drafts) == 3:
            job.cancel()

    with pytest.raises(Cancelled):
        sweep(pricer_of(case("heads-up-river")), [Axis("bet.to", evenly(10, 90, 9))], job, hear)
    assert drafts == [[0], [0, 8], [0, 4, 8]]


def test_the_boundary_of_a_map_is_where_the_evs_meet():
    axes = [Axis("bet/call.equity", evenly(0, 1, 101)), Axis("bet/raise.frequency", evenly(0, 0.8, 81))]
    equity, raises = boundary(sweep(pricer_of(case("typed-block-bet")), axes)).reshape(-1, 2).T
    assert len(equity) > 100
    assert 20 + (0.8 - raises) * (150 * equity - 25) - 25 * raises == pytest.approx(35, abs=0.01)


def test_a_size_sweep_marks_the_best_size_and_says_what_is_held_fixed():
    plot = Plot(x=PlotAxis(address="bet.to"))
    chart = draw_chart(pricer_of(case("typed-block-bet", {"bet/call.equity": 0.8})).game, plot)
    # Each chip earns 0.7 * 0.6 - 0.1, and past 50 the raise to 100 is too small.
    assert (chart.best_size.size, chart.best_size.ev) == (50, pytest.approx(20 + 0.7 * 110 - 5))
    assert chart.notes == ("Villain's response is held fixed: the same frequencies at every size.",)
    assert not draw_chart(pricer_of(case("typed-block-bet", {"bet.policy": "best"})).game, plot).notes


def test_typed_studies_load_neither_numba_nor_qt():
    code = (
        "import sys; from gecko_desktop.cli.main import main;"
        f"main(['sweep', {str(BLOCK_BET)!r}, '--vary', 'pot=1,2']); main(['breakeven', {str(BLOCK_BET)!r}]);"
        "assert not {'numba', 'PySide6'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_an_array_may_hold_ranges_with_bracketed_weights(gecko):
    ranges = ["[50]AA[/50], 88", "AA:0.5, 88"]
    rows = gecko("sweep", RIVER, "--vary", f"Villain.range={json.dumps(ranges)}", "--json").json["rows"]
    assert [row["set"]["Villain.range"] for row in rows] == ranges
    assert rows[0]["ev"] == pytest.approx(rows[1]["ev"])


def test_the_command_prices_the_first_decision_even_if_it_has_one_action(gecko, tmp_path):
    data = json.loads(BLOCK_BET.read_text("utf-8"))
    del data["tree"]["actions"][1]
    (path := tmp_path / "spot.gecko").write_text(json.dumps(data))
    (row,) = gecko("sweep", path, "--vary", "pot=100", "--json").json["rows"]
    assert row["ev"] == pytest.approx({"check": 35})
