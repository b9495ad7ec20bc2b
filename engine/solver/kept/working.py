"""Working through the queue, with a save every so often."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import Cancelled, InputError
from engine.base.files import write_whole
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.histories.processes import in_own_process
from engine.scenario.file import scenario_from_text
from engine.scenario.game import build_game
from engine.solver.deciding import Request, range_play, starting_ranges
from engine.solver.kept import flops
from engine.solver.kept.file import load_solve, read_heading, read_scenario, save_solve
from engine.solver.kept.library import Order, amend_order, finish, orders, solves_folder
from engine.solver.kept.setup import effective_cores
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.profile import StrategyProfile
from engine.tree.results import MEANINGFUL, Solution

SAVE_EVERY = 45.0  # seconds, unless saving would then take over a tenth of the time
_TELL_EVERY = 2.0
_WORTH_PROCESSES = 20  # quick flops: starting a process takes as long as several


class SolveProgress(NamedTuple):
    path: Path
    done: float
    seconds_left: float | None = None
    exploitability: float | None = None  # of a solve, in percent of the pot
    pace: float | None = None  # as `setup.USUAL_PACE`
    saved: bool = False  # the file has just been written


Tell = Callable[[SolveProgress], None]


def next_order() -> Order | None:
    return next((order for order in orders().values() if not (order.paused or order.fault)), None)


def work_on(order: Order, job: Job, tell: Tell) -> Path:
    """Cancelling saves first. A fault stays with the order, and holds up no other."""
    path = solves_folder() / order.file
    try:
        (_report if path.suffix == flops.SUFFIX else _solve)(order, path, job, tell)
    except (InputError, MemoryError) as error:
        amend_order(path, fault=str(error) if isinstance(error, InputError) else "Out of memory")
        return path
    finish(order)
    return path


def _solve(order: Order, path: Path, job: Job, tell: Tell) -> None:
    from engine.solver.exact.solve import carry_on
    from engine.solver.exact.solver import Solver
    from engine.solver.exact.strategies import AverageStrategies
    from engine.solver.starting import started_solver

    before = read_heading(path) if path.exists() else None
    starts_again = bool(before and not before.stages)  # A quick or trimmed solve has no regrets.
    to_beat = (before.exploitability or MEANINGFUL) if before and starts_again else math.inf

    def work(solver: Solver) -> StrategyProfile:
        began, age = time.monotonic(), solver.age
        tell_at, save_at = began + _TELL_EVERY, began + SAVE_EVERY

        def progress(solution: Solution, saved: bool) -> SolveProgress:
            each = (time.monotonic() - began) / max(solver.age - age, 1)
            total = solver.age * max(solution.of_pot / solution.accuracy, 1) ** 0.55
            left = each * (total - solver.age) if solver.age >= 15 else None
            pace = (
                each * effective_cores() / solver.cells
                if solver.cells > 1e7 and solver.age - age > 30
                else None
            )
            return SolveProgress(path, solver.age / total, left, solution.of_pot, pace, saved)

        def keep(solution: Solution) -> StrategyProfile:
            play = StrategyProfile(solver.leaves, AverageStrategies(solver), solution)
            is_worse = solution.of_pot > to_beat and not solution.converged
            is_wanted = any(
                each.file == order.file for each in orders().values()
            )  # It may have been deleted.
            if is_wanted and not is_worse:
                save_solve(play, path, small=True)
            return play

        def after_each(measure: Callable[[], Solution]) -> None:
            nonlocal tell_at, save_at
            if job.cancelled:
                keep(measure())
                raise Cancelled
            if (now := time.monotonic()) >= min(tell_at, save_at):
                solution, saves = measure(), now >= save_at
                tell_at = now + max(_TELL_EVERY, 25 * (time.monotonic() - now))
                if saves:
                    keep(solution)
                    save_at = now + max(SAVE_EVERY, 10 * (time.monotonic() - now))
                tell(progress(solution, saves))

        # An iteration that was cut short could not be saved, so the solver never hears of the job.
        solution = carry_on(solver, order.accuracy, Job(), after_each)
        last, play = progress(solution, True), keep(solution)
        tell(last)
        return play

    def from_nothing(leaves: Leaves, fixed: Strategies) -> StrategyProfile:
        return work(started_solver(leaves, fixed, job, accuracy=order.accuracy))

    if starts_again or (order.scenario and not before):
        game = build_game(read_scenario(path) if before else scenario_from_text(order.scenario or ""))
        range_play(game, starting_ranges(game, job), Request(job, solve=from_nothing))
    elif solution := load_solve(path, job, to_carry_on=True).solution:
        solver = solution.solver
        if (
            solver.streets[-1].compact
            and not Solver(solver.leaves, solver.fixed, order.accuracy).streets[-1].compact
        ):
            solver = started_solver(solver.leaves, solver.fixed, job, solution, order.accuracy)
        work(solver)


def _report(order: Order, path: Path, job: Job, tell: Tell) -> None:
    report, began = flops.read_report(path), time.monotonic()
    first = told = len(report.flops) / len(report.planned)
    tell(SolveProgress(path, first))

    def hear(done: float) -> None:
        nonlocal told
        if done > told:
            told, left = done, (time.monotonic() - began) / (done - first) * (1 - done)
            tell(SolveProgress(path, done, left, saved=True))

    if report.effort and len(report.waiting) >= _WORTH_PROCESSES:

        def watch(done: float) -> None:
            job.check()
            hear(done)

        in_own_process(partial(_fill_in, path, None), Job(watch))
    else:
        _fill_in(path, hear, job)


def _fill_in(path: Path, on_save: Callable[[float], None] | None, job: Job) -> None:
    """With no `on_save` it has a process of its own, and its job hears of each save."""
    report = saved = flops.read_report(path)
    boards = {parse_cards(board): report.planned[board] for board in report.waiting}
    scenario, save_at = scenario_from_text(report.scenario), 0.0
    request = Request(job, report.accuracy)

    def save() -> None:
        nonlocal saved
        if not path.exists():  # It has been deleted.
            raise Cancelled
        if report is not saved:
            write_whole(path, report.model_dump_json())
            saved = report
            (on_save or job.progress)(len(report.flops) / len(report.planned))

    try:
        with closing(
            flops.solve_flops(scenario, boards, request, report.effort, apart=not on_save)
        ) as solved:
            for flop in solved:
                report = report.with_flop(flop)
                if time.monotonic() >= save_at:
                    save()
                    # A longer report takes the window longer to show again.
                    save_at = time.monotonic() + _TELL_EVERY + len(report.flops) / 200
    finally:
        save()
