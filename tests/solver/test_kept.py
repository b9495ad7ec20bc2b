import gc
import json
import shutil
import subprocess
import sys
import weakref
import zipfile

import numpy as np
import pytest

import engine
from engine.analysis.reads.deviation import deviation_of
from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.base.vectors import has_halves
from engine.cards.combos import parse_combo
from engine.cards.deck import cards_text, parse_cards
from engine.cards.textures import flop_subset, texture_of
from engine.ranges.charts import Chart, keep_charts
from engine.ranges.text import parse_range
from engine.scenario import file as scenario_file
from engine.scenario.game import build_game
from engine.solver.browsing import Solve
from engine.solver.exact import solver, strategies, street
from engine.solver.kept import library, working
from engine.solver.kept.file import load_analysis, load_solve, read_heading, save_solve
from engine.solver.kept.flops import FlopsReport, parse_flops, read_report
from engine.solver.kept.setup import Setup, TypedSizes, cost_of, scenario_of, with_preflop, with_sizes
from engine.text.verdict import verdict
from engine.tree.analysis import report
from engine.tree.view import view_of
from gecko_desktop.cli.main import main
from tests.published import FIXTURES
from tests.solver.test_exact import DRY, FOLD_OR_CALL, bet_tree
from tests.tree.spots import bet_or_check, spot

RANGES = ["KK, AQs, 76s", "AKo, 99, JTs"]
FORMATS = FIXTURES / "formats"


def open_solve(path):
    return Solve(load_solve(path), path)


def small(board="Kh 9h 4c 2d", **extra):
    return spot(RANGES, board, bet_or_check(6 - len(board.split())), stack=2000, **extra)


def polarised(**extra):
    return spot(["AA, JJ", "KK"], DRY, bet_tree(100), **extra)


def printed(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def finish_queue(job=None, tell=lambda _: None):
    while order := working.next_order():
        working.work_on(order, job or Job(), tell)


@pytest.fixture(scope="module")
def flop():
    return engine.analyse(small("Kh 9h 4c"), accuracy=1)


@pytest.mark.parametrize(
    "extra",
    [
        {"rake": {"percent": 5, "cap": 12}, "hand": "AsQs"},
        {"icm": {"payouts": [70, 30], "other_stacks": [900]}},
    ],
)
def test_a_saved_solve_opens_without_an_iteration(tmp_path, monkeypatch, extra):
    solved = engine.analyse(small(**extra), accuracy=0.5)
    save_solve(solved.play, tmp_path / "a")
    monkeypatch.delattr(solver.Solver, "iterate")
    opened = load_analysis(tmp_path / "a")
    assert (opened.lines, opened.exploitability) == (solved.lines, solved.exploitability)


def test_float16_and_float32_computers_read_each_others_solves(tmp_path, monkeypatch):
    solved = engine.analyse(small(), accuracy=0.5)
    save_solve(solved.play, tmp_path / "wide")
    with monkeypatch.context() as patch:
        patch.setattr(street, "PACKED_FROM", 0)
        save_solve(load_solve(tmp_path / "wide", to_carry_on=True), tmp_path / "packed")
    assert load_solve(tmp_path / "packed").solution.of_pot == pytest.approx(solved.exploitability, abs=0.02)


def test_run_saves_reopens_and_carries_on(tmp_path, capsys):
    river, saved = FIXTURES / "solved" / "river.gecko", tmp_path / "river.gsolve"
    rough = printed(capsys, "run", river, "--accuracy", 1, "--save", saved)
    assert printed(capsys, "run", saved) == rough
    before = read_heading(saved).stages[0].iterations
    finer = printed(capsys, "run", saved, "--accuracy", 0.01, "--save", saved)
    assert finer["exploitability"] <= 0.01 < rough["exploitability"]
    assert finer["ev"]["OOP"] == pytest.approx(163.36, abs=0.05)
    assert read_heading(saved).stages[0].iterations > before


def test_a_scenario_with_nothing_to_solve_is_saved_too(tmp_path, capsys):
    typed = next(p for p in (FIXTURES / "cases").glob("*.gecko") if engine.load_scenario(p).typed)
    assert printed(capsys, "run", typed, "--save", tmp_path / "a") == printed(capsys, "run", tmp_path / "a")


def test_files_of_format_1_open(gecko_home):
    # A pot-sized bet from a polarised range is called half of the time, and wins three quarters of the pot.
    solve = open_solve(FORMATS / "solve-1.gsolve")
    assert solve.at("bet").frequencies == pytest.approx([0.5, 0.5], abs=0.01)
    assert [flop.board for flop in read_report(FORMATS / "flops-1.gflops").flops] == ["Kh 9h 4c", "8s 7s 2d"]
    (library.solves_folder() / "queue").mkdir(parents=True)
    shutil.copy(FORMATS / "queued-solve-1.json", library.solves_folder() / "queue")
    finish_queue()
    first = open_solve(library.kept_solves()[0].path).at().players[0]
    assert first.mean(first.ev) == pytest.approx(75, abs=0.2)


def test_any_damage_is_refused_or_harmless(tmp_path):
    whole, path = (FORMATS / "solve-1.gsolve").read_bytes(), tmp_path / "a.gsolve"
    true, refused = load_solve(FORMATS / "solve-1.gsolve").solution.gains, 0
    flipped = (whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in range(0, len(whole), 7))
    for damaged in (b"", whole[:100], whole[:-1], *flipped):
        path.write_bytes(damaged)
        try:
            assert load_solve(path, to_carry_on=True).solution.gains == true
        except InputError as error:
            assert str(error).startswith(f"{path}: is damaged")
            refused += 1
    assert refused > 100


def test_a_newer_solve_says_so(tmp_path):
    with zipfile.ZipFile(tmp_path / "a", "w") as archive:
        archive.writestr("solve.json", '{"format": 4}')
    with pytest.raises(InputError, match="update Gecko"):
        load_solve(tmp_path / "a")


def test_a_save_that_is_cut_short_leaves_the_earlier_one(tmp_path, flop):
    path, job = tmp_path / "a.gsolve", Job()
    shutil.copy(FORMATS / "solve-1.gsolve", path)
    job.cancel()
    with pytest.raises(Cancelled):
        save_solve(flop.play, path, job)
    assert path.read_bytes() == (FORMATS / "solve-1.gsolve").read_bytes()


def test_closing_a_solve_frees_it_without_the_garbage_collector(tmp_path, flop, monkeypatch):
    monkeypatch.setattr(strategies, "SUMMED_FROM", 0)
    save_solve(flop.play, tmp_path / "a")
    gc.disable()
    try:
        solve = open_solve(tmp_path / "a")
        solve.at(), solve.at("check/check", parse_cards("2d")), report(solve.play, Job(), final=True)
        river = weakref.ref(solve.solution.solver.streets[-1].batches[0])
        del solve
        assert river() is None
    finally:
        gc.enable()


def test_the_polarised_river_hand_by_hand():
    solve = Solve(engine.analyse(polarised(), accuracy=0.002).play)
    start, facing, (aces, jacks) = solve.at(), solve.at("bet"), map(parse_combo, ("AsAh", "JsJh"))
    assert start.strategy[1, [aces, jacks]] == pytest.approx([1, 0.5], abs=0.01)
    assert start.action_evs[:, aces] == pytest.approx([100, 150], abs=0.5)
    assert facing.reach == pytest.approx(0.75, abs=0.01)
    assert facing.actor.mean(facing.actor.equity) == pytest.approx(1 / 3, abs=0.01)
    assert facing.players[0].ev[aces] == pytest.approx(250, abs=0.5)  # The bet is in the pot by now.
    assert facing.action_evs[:, parse_combo("KsKh")] == pytest.approx([0, 0], abs=0.5)


@pytest.mark.parametrize(
    ("line", "cards"), [("", ""), ("check", ""), ("bet/call", "Qs"), ("check/check/check/check/bet", "2s 7h")]
)
def test_browsing_agrees_with_the_tree(flop, line, cards):
    cards, table = parse_cards(cards), flop.game.node(line).table
    point, view = Solve(flop.play).at(line, cards), view_of(flop, line, cards).next
    held, lines = view.weights > 1e-6, flop.lines_given(cards)
    assert point.strategy[:, held] == pytest.approx(view.probabilities[:, held], abs=1e-5)
    sunk = 2000 - table.stacks[table.seat]
    assert point.action_evs[:, held] == pytest.approx(view.evs[:, held] + sunk, abs=0.02)
    assert point.frequencies == pytest.approx([lines[line].frequency for line in view.lines], abs=1e-4)
    assert sum(each.mean(each.ev) for each in point.players.values()) == pytest.approx(
        table.in_play, abs=0.02
    )


def test_each_next_card_is_what_stepping_into_it_shows(flop):
    solve, turn = Solve(flop.play), parse_cards("Qs")
    for line, cards in (("bet/call", ()), ("bet/call/check", ()), ("bet/call/check/check/bet", turn)):
        for each in solve.by_card(line, cards)[::9]:
            point = solve.at(line, (*cards, each.card))
            assert each.ev == pytest.approx([p.mean(p.ev) for p in point.players.values()], abs=0.02)
            assert each.equity == pytest.approx([p.mean(p.equity) for p in point.players.values()], abs=1e-5)
            assert each.frequencies == pytest.approx(point.frequencies, abs=1e-4)
    with pytest.raises(InputError, match="cannot come"):
        solve.at("bet/call", parse_cards("Kh"))


def test_the_best_play_tab_follows_the_card_stepped_into():
    # Aces shove the river. Kings call just when one of the two other kings comes, of 44 cards.
    shove = {"do": "bet", "to": "all-in", "actions": FOLD_OR_CALL}
    tree = {"actions": [{"do": "check", "actions": [{"do": "check", "actions": [shove]}]}]}
    turn = engine.analyse(spot(["AsAh", "KsKh"], "2c 7d 9h 4s", tree))
    line = "check/check/bet/call"
    assert deviation_of(turn, line).frequency == pytest.approx(2 / 44, abs=1e-3)
    assert deviation_of(turn, line, cards=parse_cards("Kd")).frequency == pytest.approx(1, abs=1e-3)
    deviation = deviation_of(turn, line, cards=parse_cards("Qs"))
    assert (deviation.frequency, deviation.in_tree) == pytest.approx((0, 0), abs=1e-3)
    changed = np.abs(deviation.shifted(0.1).chances - deviation.best.chances).max(axis=(0, 2)) > 1e-9
    assert changed.tolist() == deviation.rows.tolist()


def test_no_verdict_until_the_solve_means_something(monkeypatch):
    monkeypatch.setattr("engine.solver.starting.WORTH_A_QUICK_START", np.inf)  # That start is already good.
    rough = engine.analyse(engine.load_scenario(FIXTURES / "solved" / "turn.gecko"), accuracy=20)
    assert verdict(rough).headline.startswith("No verdict")
    assert all(choice.indifferent for choice in rough.choices.values())
    bluff = verdict(engine.analyse(polarised(hand="JsJh"), accuracy=0.002)).headline
    assert "mixes: 50%" in bluff
    assert "±" not in bluff


def test_the_queue_goes_on_from_where_it_was_stopped(gecko_home, monkeypatch):
    monkeypatch.setattr(working, "_TELL_EVERY", 0)
    path, job = library.queue_solve(small(), 0.05), Job()
    with pytest.raises(Cancelled):
        finish_queue(job, lambda _: job.cancel())
    assert not read_heading(path).finished
    assert library.kept_solves() == []
    ages, iterate = [], solver.Solver.iterate
    monkeypatch.setattr(solver.Solver, "iterate", lambda s, job: (ages.append(s.age), iterate(s, job)))
    finish_queue()
    assert ages[0] > 0
    assert library.kept_solves()[0].exploitability <= 0.05
    library.queue_more(path, 0.01)
    finish_queue()
    assert open_solve(path).solution.of_pot <= 0.01


KILLED = """
import os, signal
from engine.base.jobs import Job
from engine.solver.kept import file
from engine.solver.kept import working
working.SAVE_EVERY, saves, decisions = 0, [], file._decisions

def die_in_the_second_save(*arguments):
    if saves:
        os.kill(os.getpid(), signal.SIGKILL)
    return decisions(*arguments)

def tell(progress):
    saves.extend([progress] * progress.saved)

file._decisions = die_in_the_second_save
working.work_on(working.next_order(), Job(), tell)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="has no SIGKILL")
def test_a_kill_in_the_middle_of_a_save_loses_only_the_work_since_the_last(gecko_home):
    path = library.queue_solve(small(), 0.001)
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=FIXTURES.parents[1]).returncode == -9
    assert read_heading(path).stages[0].iterations == open_solve(path).solution.solver.age > 0
    assert working.next_order().file == path.name


def test_a_broken_order_holds_up_no_other(gecko_home):
    first, second, third = (library.queue_solve(polarised(), 0.5) for _ in range(3))
    first.write_bytes(b"rubbish")
    [*library.orders()][1].write_text("{")
    finish_queue()
    assert ["damaged" in each.fault for each in library.everything_kept()] == [True, True, False]
    assert [each.path for each in library.kept_solves()] == [third] != [second]


def test_a_report_keeps_each_flop_as_it_is_solved(gecko_home, tmp_path, capsys):
    scenario, job = spot(RANGES, "2c 2d 3h", bet_or_check(1)), Job()
    path = library.queue_flops(scenario, parse_flops("Kh9h4c, 8s 7s 2d"), 0.1)
    with pytest.raises(Cancelled):
        finish_queue(job, lambda progress: progress.saved and job.cancel())
    assert read_report(path).waiting == ["8s 7s 2d"]
    finish_queue()
    scenario_file.save_scenario(scenario, tmp_path / "a.gecko")
    rows = printed(capsys, "flops", tmp_path / "a.gecko", "--boards", "Kh9h4c,8s7s2d", "--accuracy", 0.1)
    for row, kept in zip(rows["flops"], read_report(path).flops, strict=True):
        alone = engine.analyse(scenario.but(board=row["board"]))
        assert (row["weight"], row["ev"]) == (0.5, pytest.approx(alone.ev, abs=0.1))
        assert kept.ev == pytest.approx(alone.ev, abs=0.1)
        assert row["frequency"]["bet"] == pytest.approx(alone.lines["bet"].frequency, abs=0.02)


@pytest.mark.parametrize("words", [["--boards", "KhKh2c"], ["--boards", "Kh9h"], ["--count", "0"]])
def test_flops_refuses_bad_boards(capsys, words):
    assert main(["flops", str(FIXTURES / "solved" / "flop-3bet.gecko"), *words]) == 2
    assert words[0][2:] in capsys.readouterr().err


@pytest.mark.parametrize(("count", "within"), [(25, 0.03), (100, 0.01), (1755, 1e-9)])
def test_subsets_have_the_textures_of_all_flops(count, within):
    subset = flop_subset(count)
    counted = {"rainbow": 8788, "monotone": 1144, "paired": 3744, "A-high": 22100 - 17296}
    assert (len(subset), sum(subset.values())) == (count, pytest.approx(1))
    for texture, flops in counted.items():
        share = sum(weight for flop, weight in subset.items() if texture in texture_of(flop))
        assert share == pytest.approx(flops / 22100, abs=within)


def test_a_set_up_takes_the_users_chart_and_knows_a_lead_from_a_bet(gecko_home):
    keep_charts([Chart(position="BTN", situation="open", text="TT+, AK")])
    first = TypedSizes(), TypedSizes(bets="50", leads="25"), TypedSizes(bets="50")
    setup = with_preflop(Setup(), Job()).but(
        sizes=(first, (TypedSizes(bets="100", raises="3x"),) * 3), all_in_above=0.5
    )
    assert (setup.names, setup.pot, setup.stack) == (("BB", "BTN"), 5.5, 97.5)
    assert (parse_range(setup.ranges[1]) == parse_range("TT+, AK")).all()
    nodes = build_game(scenario_of(setup)).nodes
    assert "bet" not in nodes
    assert nodes["check/check/bet"].move.to == 5.5 / 2
    assert nodes["check/bet/call/bet"].move.to == 16.5 / 4
    assert "check/bet/call/check/bet/call/bet" not in nodes
    assert nodes["check/bet/call/check/bet/call/check/bet"].move.all_in  # 49.5 of the 75.5 left
    with pytest.raises(InputError, match="BB turn bets"):
        scenario_of(setup.but(sizes=((first[0], TypedSizes(bets="lots"), first[2]), first)))


def test_the_memory_estimate_is_what_the_solver_takes(flop, monkeypatch):
    monkeypatch.setattr("engine.solver.kept.setup._BESIDE_THE_SOLVER", 0)
    streets = flop.play.solution.solver.streets
    taken = sum(a.nbytes for s in streets for node in s.batch_of for a in s.stored_at(node))
    assert taken <= cost_of(flop.game, 1, Job()).memory <= 1.5 * taken
    gigabytes = 3 if has_halves() else 6  # Not every processor can pack floats.
    usual = with_sizes(with_preflop(Setup(), Job()), "Standard")
    assert cost_of(build_game(scenario_of(usual)), 0.5, Job()).memory < gigabytes * 2**30


def test_a_scenario_too_large_to_open_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(scenario_file, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="Unlock"):
        scenario_file.save_scenario(small(), tmp_path / "a.gecko")
    assert not (tmp_path / "a.gecko").exists()


def test_a_scenario_past_64_megabytes_opens(tmp_path):
    (tmp_path / "a.gecko").write_text(scenario_file.scenario_text(small()) + " " * 2**26)
    assert engine.load_scenario(tmp_path / "a.gecko") == small()


def test_too_many_lines_are_refused_before_any_is_looked_at():
    data = {"format": 1, "tree": {"actions": [{"do": "nonsense"}] * 200_000}}
    with pytest.raises(InputError, match="20,000 lines"):
        scenario_file.scenario_from_data(data)


def test_a_third_of_a_subset_is_not_all_high_cards():
    planned = {cards_text(flop): weight for flop, weight in flop_subset(24).items()}
    waiting = FlopsReport(title="", scenario="", accuracy=1, planned=planned).waiting
    assert sorted(waiting) == sorted(planned)
    assert sum(board in list(planned)[:12] for board in waiting[:8]) in (3, 4, 5)
