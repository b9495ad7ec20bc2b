"""Loading the kernels before they are wanted, or compiling them the first time."""

from collections.abc import Callable
from functools import partial

from engine.base.folders import resource
from engine.base.jobs import Job, Step
from gecko_desktop.shell.examples import example


def warm_up_kernels(whole: Job) -> None:
    """Those of the likeliest job first."""
    from engine.analysis.analyse import analyse
    from engine.equity.calculator import compute_equity
    from engine.histories.notes.reading import read_note
    from engine.review.grading import grade
    from engine.review.ranges import spots_of
    from engine.review.setting import Settings
    from engine.solver.preflop.game import PreflopGame
    from engine.solver.preflop.solver import solve_preflop

    job, hand = Step(whole), read_note(resource("examples", "review.txt").read_text("utf-8"))
    spots = spots_of(hand, hand.hero or 0, Settings().of(hand, None, job))
    steps: list[Callable[[], object]] = [
        *(partial(grade, spot, job) for spot in spots),
        partial(solve_preflop, PreflopGame(stacks=(20, 20, 20), small_blind=0.5, big_blind=1), job=job),
        partial(analyse, example("river-block-bet-ranges"), job=job),
        partial(analyse, example("flop-continuation-bet"), job=job),
        partial(compute_equity, ["AhKh", "QQ+"], "Kd9h4h", job=job),
    ]
    for done, step in enumerate(steps):
        whole.progress(done / len(steps))
        step()
