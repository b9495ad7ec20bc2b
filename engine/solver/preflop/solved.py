"""The solution of the game in hand: from memory, from the files, or solved now and kept."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.kept import keep, kept_strategy
from engine.solver.preflop.plan import USUAL_PLAN, with_locks_placed
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import solve_preflop

USUAL_GAME = USUAL_PLAN.game
SHIPPED = resource("preflop", "usual-game.npz")  # `python -m engine.solver.preflop.shipping` rebuilds it.
_COMMON = 1e-4  # Decisions that come less often than this are not shipped.
_IN_MEMORY = 70_000  # nodes, of 1.5 kB each: enough for one deep game of nine players
_recent: dict[PreflopGame, Solution] = {}  # the last used last
_solving: list[PreflopGame] = []
_changed = threading.Condition()


def remembered(game: PreflopGame) -> Solution | None:
    return _recent.get(game)


def solved(game: PreflopGame, job: Job, focus: Sequence[str] = ()) -> Solution:
    """For a worker. What had to be solved is kept."""
    before, solution = remembered(game), solution_of(game, job, focus)
    if solution is not before and solution.iterations:
        with suppress(InputError):  # With no room on the disk, it is only solved again next time.
            keep(solution)
    return solution


def solution_of(
    game: PreflopGame,
    job: Job,
    focus: Sequence[str] = (),
    like: Solution | None = None,
    on_answer: Callable[[Solution], None] | None = None,
) -> Solution:
    """No line in `focus` is left rough. A kept game is measured again, and any other starts from `like`."""
    with _changed:
        while game in _solving and not on_answer:  # Another worker will soon have it.
            _changed.wait(0.05)
            job.check()
        _solving.append(game)
    try:
        solution = remembered(game) or (read_shipped() if game == USUAL_GAME else None)
        if not solution or any(solution.at(line).rough for line in focus):
            placed, like = with_locks_placed(game), solution or like
            start = None if like and like.game == placed else kept_strategy(placed)
            if start is None and like and len(like.game.stacks) == len(game.stacks):
                start = like.strategy
            solution = solve_preflop(placed, start=start, focus=focus, job=job, on_answer=on_answer)
        _remember(game, solution)
        return solution
    finally:
        with _changed:
            _solving.remove(game)
            _changed.notify_all()


def _remember(game: PreflopGame, solution: Solution) -> None:
    with _changed:
        _recent.pop(game, None)
        while _recent and sum(len(each.tree) for each in (solution, *_recent.values())) > _IN_MEMORY:
            del _recent[next(iter(_recent))]
        _recent[game] = solution


def write_shipped(solution: Solution, path: Path = SHIPPED) -> None:
    """With its EVs, so that a first launch need not wait for the solver to be compiled."""
    common = solution.reach > _COMMON
    nodes = np.flatnonzero(common[solution.tree.parent[1:]]) + 1
    np.savez_compressed(
        path,
        nodes=nodes,
        hands=solution.hands[nodes].round(3).astype(np.float16),
        evs=solution.evs[nodes].astype(np.float16),
        chance=solution.chance.astype(np.float32),
        missed=np.where(common, solution.missed, np.inf).astype(np.float16),
        seats=[solution.seat_evs, solution.seat_gains],
    )


def read_shipped(path: Path = SHIPPED) -> Solution | None:
    """Its rare decisions are all rough. There is none if the game's tree has changed since."""
    tree = betting_tree(USUAL_GAME)
    with np.load(path) as stored:
        if len(stored["chance"]) != len(tree):
            return None
        hands, evs = np.ones((len(tree), HANDS), np.float32), np.zeros((len(tree), HANDS), np.float32)
        hands[stored["nodes"]], evs[stored["nodes"]] = stored["hands"] + np.float32(1e-9), stored["evs"]
        return Solution(
            game=USUAL_GAME,
            tree=tree,
            hands=hands,
            evs=evs,
            chance=stored["chance"],
            locked=np.zeros(len(tree), bool),
            missed=stored["missed"],
            unit=1,
            seat_evs=stored["seats"][0],
            seat_gains=stored["seats"][1],
            iterations=0,
            settled=True,
        )
