"""Solved games in the user's folder, a file for each, found by the game.

Only the strategy is stored, a byte for each hand and action. Opening one measures it again, and solves on
from there if it no longer holds, as when the pricing of flops has changed.
"""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from engine.base.errors import InputError
from engine.base.files import replacing
from engine.base.folders import user_data
from engine.base.stored import make_folder, refuse_newer
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import Plan
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.warm_start import Strategy

FORMAT = 1
SUFFIX = ".gpreflop"
_POWER = 3  # A byte holds this root of a frequency, so that rare actions keep their ranges.


def write_solution(solution: Solution, path: Path) -> None:
    strategy = solution.strategy
    codes = np.rint(255 * strategy.hands.clip(0, 1) ** (1 / _POWER)).astype(np.uint8)
    arrays = strategy._asdict() | {"hands": codes, "format": FORMAT, "game": solution.game.model_dump_json()}
    make_folder(path.parent)
    with replacing(path) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            refuse_newer(int(stored["format"]), FORMAT, str(path))
            yield stored
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", str(path)) from None
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error):
        raise InputError("is damaged, or is not a solved preflop game", str(path)) from None


def read_game(path: Path) -> PreflopGame:
    with _opened(path) as stored:
        return PreflopGame.model_validate_json(str(stored["game"]))


def read_strategy(path: Path) -> Strategy:
    """For the `start` of a solve."""
    with _opened(path) as stored:
        found = Strategy(*(stored[name] for name in Strategy._fields))
        nodes = found.child_count.sum() + 1
        if [array.shape for array in found] != [(nodes,)] * 4 + [(nodes, HANDS)]:
            raise ValueError
        return found._replace(hands=(found.hands / np.float32(255)) ** _POWER)


def path_of(game: PreflopGame) -> Path:
    """The same at any stakes."""
    game = game if game.big_blind == 1 else Plan.of(game).in_big_blinds().game
    text = PreflopGame.from_data(game.model_dump()).model_dump_json(exclude_defaults=True)
    return user_data("preflop", hashlib.sha256(text.encode()).hexdigest()[:24] + SUFFIX)


def keep(solution: Solution) -> None:
    """One that was opened and still held has had no iterations."""
    path = path_of(solution.game)
    if solution.iterations or not path.exists():
        write_solution(solution, path)


def kept_strategy(game: PreflopGame) -> Strategy | None:
    """A file that cannot be read counts as missing, since the game can be solved again."""
    with suppress(InputError):
        return read_strategy(path_of(game))
    return None


def kept_games() -> dict[Path, PreflopGame]:
    """The newest first."""
    games = {}
    for path in user_data("preflop").glob(f"*{SUFFIX}"):
        with suppress(InputError, OSError):
            games[-path.stat().st_mtime, path] = read_game(path)
    return {path: games[age, path] for age, path in sorted(games)}
