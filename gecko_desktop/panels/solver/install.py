from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gecko_desktop.panels.solver.queue_note import QueueNote
from gecko_desktop.panels.solver.runner import Runner
from gecko_desktop.panels.study_tabs import built_later
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.solver.place import SolvePlace

SOLVE = "Solve"


def solve_place(workbench: Workbench) -> "SolvePlace":
    return cast("SolvePlace", workbench.show_place(SOLVE))


def install(workbench: Workbench) -> None:
    runner = Runner(workbench)

    place = partial(solve_place, workbench)

    def take(path: Path) -> bool:
        from engine.solver.kept import file, flops

        if mine := path.suffix.lower() == flops.SUFFIX or file.is_solve(path):
            place().open(path.absolute())
        return mine

    def keep() -> None:
        analysis = workbench.results.analysis
        if not analysis or not analysis.play.solution:
            workbench.tell("There is no solve to keep: two players need decisions that play best.")
        elif workbench.results.stale or workbench.results.lane.busy:
            workbench.tell("Wait for the solve, or stop it, and then keep it.")
        else:
            runner.keep(analysis.play)

    def solve_exactly() -> None:
        if workbench.results.can_solve_exactly:
            workbench.results.solve_exactly()
        else:
            workbench.tell("This study is not a quick solve, so there is nothing to refine.")

    build = built_later("solver.place:SolvePlace", workbench, runner)
    workbench.add_place(SOLVE, build, 35, "What is best play? Before the flop for any table, and on any flop")
    QueueNote(workbench, runner, SOLVE, lambda path: place().open(path))
    workbench.file_handlers.append(take)
    workbench.add_action("Study", "Solve &before the flop", lambda: place().show_preflop(), order=78)
    workbench.add_action("Study", "Solve e&xactly", solve_exactly, order=79)
    workbench.add_action("Study", "&Keep this solve", keep, order=80)
    workbench.add_action(
        "Study", "Solve in the &queue, or on many flops…", lambda: place().set_up(True), order=81
    )
