"""The `.gsolve` file: a scenario with all that the solver has learned about it.

It is a zip, which brings the checksums. `solve.json` says what is in it, `scenario.gecko` is the scenario,
and each street has its `averages` and `regrets`: little-endian numbers [decision, board, block of sixteen
hands, action, hand in the block], with the decisions in the order of their lines. Bytes are as `shares` has
them. A quick solve has the members of `quick_members` in their place. A trimmed one has those of
`trimmed_members`, and the streets too only while it is unfinished.
"""

from __future__ import annotations

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import Field

from engine.base.errors import InputError
from engine.base.files import replacing
from engine.base.jobs import Job
from engine.base.records import Record
from engine.base.stored import format_of, refuse_newer
from engine.scenario.file import MAX_BYTES, readable_size, scenario_from_text, scenario_text
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.solver.deciding import Request, range_play, starting_ranges, typed_play
from engine.tree.analysis import Analysis, report
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges
from engine.tree.results import QuickSolution, Solution

if TYPE_CHECKING:  # The solver loads numba, which a list of solves can do without.
    from engine.solver.exact.batch import Stored
    from engine.solver.exact.solver import Solver
    from engine.solver.exact.street import Street

FORMAT = 3
SUFFIX = ".gsolve"
_LONGEST_READ = 600  # seconds. The window may be opening a solve while it is saved again.
_HEADING, _SCENARIO = "solve.json", "scenario.gecko"
_KINDS = "regrets", "averages"  # as `Street.stored_at` has them
_MOST_PACKED = 60000
_MISFIT = "no longer fits its scenario, whose ranges come from a model that has changed"

_Numbers = Literal["u1", "<f2", "<f4"]


class _Street(Record):
    numbers: _Numbers
    shape: str  # a digest of its boards, hands and decisions


class _Stage(Record):
    """One equilibrium. A tree that goes on from before the flop has two."""

    iterations: Annotated[int, Field(ge=0)]
    streets: tuple[_Street, ...]


class _Quick(Record):
    iterations: Annotated[int, Field(ge=0)]
    shape: str  # a digest of its hands


class _Trimmed(Record):
    iterations: Annotated[int, Field(ge=0)]
    shape: str  # a digest of its hands
    gains: dict[int, float]  # This and the rest are as `Solution` has them.
    stake: Annotated[float, Field(gt=0)]
    pot_worth: Annotated[float, Field(gt=0)]
    bytes_used: int


class SolveHeader(Record):
    """What a list can show without reading the rest."""

    format: int = FORMAT
    title: str
    board: str
    exploitability: float | None  # in percent of the pot; None if it is quick, or had nothing to solve
    accuracy: float | None  # that was asked for
    stages: tuple[_Stage, ...]
    quick: _Quick | None = None
    trimmed: _Trimmed | None = None

    @property
    def finished(self) -> bool:
        return (self.exploitability or 0) <= (self.accuracy or 0)


def is_solve(path: Path) -> bool:
    """Whatever it is called, and even if it is damaged."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


def save_solve(play: StrategyProfile, path: Path, job: Job | None = None, *, small: bool = False) -> None:
    """If it is to be `small`, a large solve is trimmed. Until it has converged it is kept whole as well."""
    from engine.solver.trimmed import is_worth_trimming, trimmed, trimmed_of

    job, solution, scenario, exact = job or Job(), play.solution, play.game.scenario, play.measured
    short = play if trimmed_of(play) else trimmed(play, job) if small and is_worth_trimming(play) else None
    solvers = [] if short and exact and (short is play or exact.converged) else _solvers(play)
    assert all(solver.has_regrets for solver in solvers)
    quick = solution if isinstance(solution, QuickSolution) else None
    heading = SolveHeader(
        title=scenario.title,
        board=scenario.board,
        exploitability=exact.of_pot if exact else None,
        accuracy=exact.accuracy if exact else None,
        stages=tuple(_Stage(iterations=s.age, streets=tuple(map(_described, s.streets))) for s in solvers),
        quick=_Quick(iterations=quick.iterations, shape=_hands(play.dealer.ranges)) if quick else None,
        trimmed=_trimmed(short) if short else None,
    )
    text = scenario_text(scenario.model_copy(update={"accuracy": heading.accuracy or scenario.accuracy}))
    with replacing(path, _LONGEST_READ) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_HEADING, heading.model_dump_json())
        archive.writestr(_SCENARIO, readable_size(text, path), zipfile.ZIP_DEFLATED, 1)
        if quick:
            from engine.solver.kept import quick_members

            quick_members.write(archive, quick.solver)
        if short:
            from engine.solver.kept import trimmed_members

            trimmed_members.write(archive, short, job)
        for stage, solver in enumerate(solvers):
            for street in solver.streets:
                for kind in _KINDS:
                    with archive.open(f"{stage}/{street.depth}/{kind}", "w", force_zip64=True) as member:
                        for stored in _decisions(street, kind, job):
                            member.write(np.ascontiguousarray(stored, _numbers(street)).data.cast("B"))


def read_heading(path: Path) -> SolveHeader:
    with _opened(path) as archive:
        return _heading(archive)


def read_scenario(path: Path) -> Scenario:
    with _opened(path) as archive:
        _heading(archive)
        return scenario_from_text(_text(archive, _SCENARIO))


def read_scenario_text(path: Path) -> str:
    with _opened(path) as archive:
        return _text(archive, _SCENARIO)


def load_solve(path: Path, job: Job | None = None, *, to_carry_on: bool = False) -> StrategyProfile:
    """Unless it is `to_carry_on`, half of the file stays unread, so it cannot be saved or go on."""
    job = job or Job()
    with _opened(path) as archive:
        heading, game = _heading(archive), build_game(scenario_from_text(_text(archive, _SCENARIO)))
        stages = enumerate(heading.stages)

        def restore(leaves: Leaves, fixed: Strategies) -> StrategyProfile:
            from engine.solver.exact.solve import check_memory, measured
            from engine.solver.exact.solver import Solver
            from engine.solver.exact.strategies import AverageStrategies

            solver, (number, stage) = Solver(leaves, fixed), next(stages, (0, None))
            if not stage or [s.shape for s in stage.streets] != [_shape(s) for s in solver.streets]:
                raise InputError(_MISFIT)
            for street, saved in zip(solver.streets, stage.streets, strict=True):
                street.compact = saved.numbers == "u1"  # Converting would change the strategies.
                if street.compact and not street.may_be_compact:
                    raise InputError(_MISFIT)
            check_memory(solver)
            solver.allocate()
            solver.age, solver.has_regrets = stage.iterations, to_carry_on
            for street, saved in zip(solver.streets, stage.streets, strict=True):
                for kind in _KINDS[not to_carry_on :]:
                    _read(archive, f"{number}/{street.depth}/{kind}", saved, _decisions(street, kind, job))
            # Measured afresh, so that it is true even of a `pool` decision whose model has been refitted.
            return StrategyProfile(
                leaves, AverageStrategies(solver), measured(solver, solver.age, heading.accuracy or 0, job)
            )

        if game.scenario.typed:
            return typed_play(game, job)
        ranges = starting_ranges(game, job)
        if heading.trimmed and not (to_carry_on and heading.stages):
            return _load_trimmed(archive, heading, game, job)
        if not heading.quick:
            return range_play(game, ranges, Request(job, solve=restore))
        if heading.quick.shape != _hands(ranges):
            raise InputError(_MISFIT)
        from engine.solver.kept import quick_members

        return quick_members.read(archive, game, ranges, heading.quick.iterations, job)


def _load_trimmed(archive: zipfile.ZipFile, heading: SolveHeader, game: Game, job: Job) -> StrategyProfile:
    from engine.solver.kept import trimmed_members
    from engine.solver.trimmed import Trimmed, trimmed_play

    saved, ranges = heading.trimmed, starting_ranges(game, job)
    if not saved or saved.shape != _hands(ranges):
        raise InputError(_MISFIT)
    whole = build_game(game.scenario.but(hand=None)) if game.scenario.hand else game
    strategies, evs = trimmed_members.read(archive, whole, job)
    figures = saved.iterations, heading.accuracy or 0, saved.stake, saved.pot_worth, saved.bytes_used
    solution = Solution(saved.gains, *figures, Trimmed(whole, saved.iterations, evs))
    return trimmed_play(ranges, strategies, solution, job)


def _trimmed(play: StrategyProfile) -> _Trimmed:
    solution = play.measured
    assert solution
    figures = {name: getattr(solution, name) for name in ("gains", "stake", "pot_worth", "bytes_used")}
    return _Trimmed(iterations=solution.solver.age, shape=_hands(play.dealer.ranges), **figures)


def load_analysis(path: Path, job: Job | None = None, *, to_carry_on: bool = False) -> Analysis:
    return report(load_solve(path, job, to_carry_on=to_carry_on), job or Job(), final=True)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with path.open("rb") as file:
            try:
                with zipfile.ZipFile(file) as archive:
                    yield archive
            except InputError as error:
                raise error.within(str(path)) from None
            # All that zipfile and json raise at wrong bytes.
            except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError):
                raise InputError("is damaged or cut short, or is not a saved solve", str(path)) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None


def _text(archive: zipfile.ZipFile, name: str) -> str:
    if archive.getinfo(name).file_size > MAX_BYTES:
        raise zipfile.BadZipFile
    return archive.read(name).decode()


def _heading(archive: zipfile.ZipFile) -> SolveHeader:
    data = json.loads(_text(archive, _HEADING))
    refuse_newer(format_of(data), FORMAT)
    return SolveHeader.model_validate(data)


def _read(archive: zipfile.ZipFile, name: str, saved: _Street, decisions: Iterator[Stored]) -> None:
    with archive.open(name) as member:
        for stored in decisions:
            count = stored.size * np.dtype(saved.numbers).itemsize
            numbers = np.frombuffer(member.read(count), saved.numbers).reshape(stored.shape)
            narrows = numbers.itemsize > stored.itemsize
            stored[:] = numbers.clip(-_MOST_PACKED, _MOST_PACKED) if narrows else numbers
        if member.read(1):
            raise zipfile.BadZipFile


def _solvers(play: StrategyProfile) -> list[Solver]:
    if not play.measured:
        return []
    first = play.measured.solver
    return list(dict.fromkeys([first, getattr(play.strategies, "solver", first)]))


def _decisions(street: Street, kind: str, job: Job) -> Iterator[Stored]:
    for node in street.solved:
        job.check()
        yield street.stored_at(node)[_KINDS.index(kind)].transpose(1, 2, 0, 3)


def _numbers(street: Street) -> _Numbers:
    return "u1" if street.compact else "<f2" if street.packed else "<f4"


def _described(street: Street) -> _Street:
    return _Street(numbers=_numbers(street), shape=_shape(street))


def _hands(ranges: StartingRanges) -> str:
    return _digest([combos.tolist() for combos in ranges.combos])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def _shape(street: Street) -> str:
    arrays = street.boards, *street.dealer.ranges.combos
    lines = [[child.line for child in node.children] for node in street.solved]
    return _digest([[a.tolist() for a in arrays], lines])
