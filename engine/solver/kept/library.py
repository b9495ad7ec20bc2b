"""The user's kept solves and reports, and the queue of those still to be worked out.

Everything is a file that is replaced in one step, so after a kill the queue goes on from its last save.
"""

import re
import secrets
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.files import once_unread, write_whole
from engine.base.folders import user_data
from engine.base.jobs import Job
from engine.base.records import Record
from engine.base.stored import locked, make_folder
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from engine.scenario.locks import LOCKING, marked
from engine.scenario.model import Scenario
from engine.solver.kept import file, flops
from engine.solver.kept.setup import check_solvable
from engine.solver.quick.solve import Effort
from engine.tree.profile import StrategyProfile

FORMAT = 1


class Order(Record):
    """One piece of work in the queue."""

    format: int = FORMAT
    file: str  # the solve or report that it makes: a name in the library, or a whole path
    title: str
    board: str = ""
    accuracy: float
    scenario: str | None = None  # for a new solve; otherwise the file has it
    paused: bool = False
    fault: str = ""  # why it could not be done


class Kept(NamedTuple):
    """A solve or a report, as a list shows it."""

    path: Path
    title: str
    board: Cards = ()
    exploitability: float | None = None  # of a solve, in percent of the pot
    flops: tuple[int, int] | None = None  # of a report: how many are solved, and how many planned
    quick: bool = False
    size: int = 0  # 0 until something is saved
    fault: str = ""
    order: Order | None = None  # while it is in the queue


def solves_folder() -> Path:
    return user_data("solves")


def _queue_locked() -> AbstractContextManager[None]:
    """Held to change an order, and from choosing a free name to taking it."""
    return locked(solves_folder() / "queue")


def kept_solves() -> list[Kept]:
    """The solves that can be opened and that the queue has done with, newest first."""
    return [
        each
        for each in everything_kept()
        if each.path.suffix == file.SUFFIX and not (each.fault or each.order)
    ]


def everything_kept() -> list[Kept]:
    """The queue in its order, and then the rest, newest first."""
    queued = {solves_folder() / order.file: order for order in orders().values()}
    paths = [path for suffix in (file.SUFFIX, flops.SUFFIX) for path in solves_folder().glob(f"*{suffix}")]
    rest = sorted((path for path in paths if path not in queued), key=_changed, reverse=True)
    return [_described(path, queued.get(path)) for path in (*queued, *rest)]


def orders() -> dict[Path, Order]:
    """By their own files, oldest first. One that cannot be read is shown with its fault."""
    found = {}
    for path in sorted(solves_folder().glob("queue/*.json")):
        try:
            found[path] = Order.from_data(flops.read_versioned(path, FORMAT, "a queued solve"))
        except InputError as error:
            if path.exists():
                found[path] = Order(
                    file=f"{path.stem}{file.SUFFIX}", title=path.name, accuracy=1, fault=str(error)
                )
    return found


def queue_solve(scenario: Scenario, accuracy: float) -> Path:
    """Returns where the solve will be."""
    check_solvable(build_game(scenario))
    title, text = scenario.title or "Untitled", scenario_text(scenario)
    with _queue_locked():
        path = free_path(scenario)
        _add(Order(file=path.name, title=title, board=scenario.board, accuracy=accuracy, scenario=text))
    return path


def keep_solve(play: StrategyProfile, job: Job) -> Path:
    """A save can take minutes, so the solve gets its name only once it is written."""
    make_folder(solves_folder())
    draft = solves_folder() / f".gecko-{secrets.token_hex(6)}.tmp"
    file.save_solve(play, draft, job, small=True)
    with _queue_locked():
        path = free_path(play.game.scenario)
        try:
            once_unread(lambda: draft.replace(path))
        except OSError as error:
            raise InputError(f"cannot be saved: {error.strerror}", str(path)) from None
    return path


def queue_flops(
    scenario: Scenario, boards: Mapping[Cards, float], accuracy: float, effort: Effort | None = None
) -> Path:
    flops.on_flop(scenario, next(iter(boards)))
    title, planned = (
        scenario.title or "Untitled",
        {cards_text(flop): weight for flop, weight in boards.items()},
    )
    report = flops.FlopsReport(
        title=title, scenario=scenario_text(scenario), accuracy=accuracy, effort=effort, planned=planned
    )
    with _queue_locked():
        path = _free(f"{title} {len(boards)} flops", flops.SUFFIX)
        write_whole(path, report.model_dump_json())
        _add(Order(file=path.name, title=title, accuracy=accuracy))
    return path


def queue_more(path: Path, accuracy: float) -> None:
    """Carry a solve on to a finer accuracy, a quick one to an exact one, or a report to its last flop."""
    kept = _described(path, None)
    if kept.fault:
        raise InputError(kept.fault)
    name = path.name if path.parent == solves_folder() else str(path)
    with _queue_locked():
        if not amend_order(path, accuracy=accuracy, paused=False, fault=""):
            _add(Order(file=name, title=kept.title, board=cards_text(kept.board), accuracy=accuracy))


def amend_order(path: Path, **changes: object) -> bool:
    """Says whether the solve or report at `path` is in the queue."""
    with _queue_locked():
        found = _orders_for(path)
        for place, order in found.items():
            write_whole(place, order.but(**changes).model_dump_json())
    return bool(found)


def unqueue(path: Path) -> None:
    """What has been saved of it stays."""
    with _queue_locked():
        for place in _orders_for(path):
            _remove(place)


def finish(order: Order) -> None:
    """It stays in the queue if it was asked for a finer accuracy meanwhile."""
    with _queue_locked():
        if order in orders().values():
            unqueue(solves_folder() / order.file)


def delete(path: Path) -> None:
    unqueue(path)
    _remove(path)


def free_path(scenario: Scenario) -> Path:
    """A new name in the library."""
    return _free(f"{scenario.title} {scenario.board.replace(' ', '')}", file.SUFFIX)


def clear_drafts() -> None:
    """A save that was killed can leave gigabytes behind."""
    for draft in solves_folder().glob(".gecko-*.tmp"):
        with suppress(OSError):
            if time.time() - _changed(draft) > 60:
                draft.unlink()


def _free(name: str, suffix: str) -> Path:
    make_folder(solves_folder() / "queue")
    stem = re.sub(r"[\W_]+", "-", name[-60:]).strip("-")
    taken = {order.file for order in orders().values()}
    paths = (solves_folder() / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists() and path.name not in taken)


def _add(order: Order) -> None:
    queue = _free("", "").parent / "queue"
    names = (queue / f"{moment:020}.json" for moment in count(time.time_ns()))
    write_whole(next(path for path in names if not path.exists()), order.model_dump_json())


def _orders_for(path: Path) -> dict[Path, Order]:
    return {place: order for place, order in orders().items() if solves_folder() / order.file == path}


def _remove(path: Path) -> None:
    try:
        once_unread(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise InputError(f"cannot be deleted: {error.strerror}", str(path)) from None


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _marked(title: str, scenario: str) -> str:
    """Most scenarios need not be parsed to tell that they have no locks."""
    may_have = any(f'"{policy}"' in scenario for policy in LOCKING)
    return marked(title, scenario_from_text(scenario)) if may_have else title


def _described(path: Path, order: Order | None) -> Kept:
    kept = Kept(path, order.title if order else path.stem, fault=order.fault if order else "", order=order)
    try:
        if order and not path.exists():
            return kept._replace(
                title=_marked(kept.title, order.scenario or ""), board=parse_cards(order.board)
            )
        if path.suffix == flops.SUFFIX:
            report = flops.read_report(path)
            title, done = _marked(report.title, report.scenario), (len(report.flops), len(report.planned))
            kept = kept._replace(title=title, flops=done, quick=bool(report.effort))
        else:
            heading = file.read_heading(path)
            title = _marked(heading.title or kept.title, file.read_scenario_text(path))
            board = parse_cards(heading.board)
            kept = kept._replace(
                title=title, board=board, exploitability=heading.exploitability, quick=bool(heading.quick)
            )
        return kept._replace(size=path.stat().st_size)
    except (InputError, OSError) as error:
        return kept._replace(fault=str(error))
