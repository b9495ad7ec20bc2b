"""The solution of the game in hand: from memory, from the files, or solved now and kept."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.edits.conditions import Conditions
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.kept import keep, kept_strategy
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import solve_preflop
from engine.table.settlement import Icm

USUAL_GAME = PreflopGame(stacks=(100,) * 6, small_blind=0.5, big_blind=1)
SHIPPED = resource("preflop", "usual-game.npz")  # `python -m engine.solver.preflop.shipping` rebuilds it.
_COMMON = 1e-4  # Decisions that come less often than this are not shipped.
_ACCURACY = 0.002  # bb a hand, at any table: the finer one usual for short tables takes ten times as long.
_IN_MEMORY = 4
_recent: dict[str, Solution] = {}  # the last used last
_lock = threading.Lock()


def game_of(stacks: Sequence[float], conditions: Conditions) -> PreflopGame:
    """`stacks` are in big blinds, from the first to act."""
    rake, terms = conditions.rake_taken, conditions.terms
    return USUAL_GAME.but(
        stacks=stacks,
        **conditions.model_dump(include={"ante", "big_blind_ante", "straddle"}),
        rake=rake and rake.but(no_flop_no_drop=False),  # as `gecko preflop` has it, to share kept games
        icm=terms.icm(tuple(stacks)) if terms.payouts else Icm(),
    )


def solved(game: PreflopGame, job: Job, focus: Sequence[str] = ()) -> Solution:
    """For a worker. No line in `focus` is left rough. A kept game is measured again, and solved on."""
    key = PreflopGame.from_data(game.model_dump()).model_dump_json()
    solution = _recent.get(key) or (read_shipped() if game == USUAL_GAME else None)
    if not solution or any(solution.at(line).rough for line in focus):
        solution = solve_preflop(game, _ACCURACY, start=kept_strategy(game), focus=focus, job=job)
        with suppress(InputError):  # With no room on the disk, it is only solved again next time.
            keep(solution)
    with _lock:
        _recent.pop(key, None)
        _recent[key] = solution
        for old in list(_recent)[:-_IN_MEMORY]:
            del _recent[old]
    return solution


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
