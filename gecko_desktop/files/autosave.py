"""Drafts: unsaved work, kept in the user's data folder in case its window is killed."""

import contextlib
import json
import secrets
import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.base.errors import InputError
from engine.base.files import once_unread, read_text, write_whole
from engine.base.folders import user_data
from engine.base.stored import refuse_newer
from engine.scenario.file import MAX_BYTES, readable_size, scenario_from_data, scenario_text
from gecko_desktop.files.opening import Opened
from gecko_desktop.files.scenario_file import ScenarioFile
from gecko_desktop.shell.workbench import Workbench

FORMAT = 1
AUTOSAVE_MS = 1500


def drafts_folder() -> Path:
    return user_data("recovery")


def write_draft(draft: Path, work: Opened) -> None:
    data = {
        "format": FORMAT,
        "path": work.path and str(work.path),
        "fingerprint": work.fingerprint,
        "scenario": json.loads(scenario_text(work.scenario)),
    }
    write_whole(draft, readable_size(json.dumps(data), draft))


def read_draft(draft: Path) -> Opened:
    text = read_text(draft, MAX_BYTES)
    try:
        data = json.loads(text)
        refuse_newer(data["format"], FORMAT)
        path = Path(data["path"]) if data["path"] else None
        return Opened(scenario_from_data(data["scenario"]), path, data["fingerprint"], unsaved=True)
    except InputError as error:
        raise error.within(str(draft)) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("is damaged, so it cannot be recovered", str(draft)) from None


def lock_of(draft: Path) -> QLockFile:
    """Held by the window that owns the draft. Qt treats it as free once that process has gone."""
    lock = QLockFile(str(draft.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


def abandoned_drafts() -> list[Path]:
    """Those that no running window owns, newest first."""
    found = []
    for draft in drafts_folder().glob("*.json"):
        lock = lock_of(draft)
        if lock.tryLock(0):
            lock.unlock()
            found.append(draft)
    return sorted(found, key=lambda draft: draft.stat().st_mtime, reverse=True)


class Autosave(QObject):
    def __init__(self, workbench: Workbench, file: ScenarioFile) -> None:
        super().__init__(workbench)
        self.draft = drafts_folder() / f"{secrets.token_hex(8)}.json"
        self._bench, self._file, self._owner = workbench, file, lock_of(self.draft)
        self._writing = threading.Lock()
        self._closed = self._warned = False
        self._lane = workbench.workers.lane("autosave", on_fault=self._warn)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.write_now)
        workbench.document.changed.connect(self._write_soon)
        file.changed.connect(self.write_now)
        workbench.closing.connect(self._close)

    def take_over(self, draft: Path) -> None:
        """Another window's draft is this one's now. There is no moment without a copy on disk."""
        self._own()
        with self._writing, contextlib.suppress(OSError):
            once_unread(partial(draft.replace, self.draft))
        self.write_now()

    def write_now(self) -> None:
        document, file = self._bench.document, self._file
        work = Opened(document.scenario, file.path, file.fingerprint) if document.modified else None
        if work:
            self._own()
        if work or self._owner.isLocked():
            self._lane.submit(lambda job: self._store(work))

    def _write_soon(self) -> None:
        if not self._timer.isActive():  # Restarting it would never save during steady editing.
            self._timer.start()

    def _own(self) -> None:
        if not self._owner.isLocked():
            with contextlib.suppress(OSError):  # Writing the draft will fail too, and say why.
                self.draft.parent.mkdir(parents=True, exist_ok=True)
            self._owner.tryLock(0)

    def _store(self, work: Opened | None) -> None:
        with self._writing:
            if work and not self._closed:
                write_draft(self.draft, work)
            else:
                with contextlib.suppress(OSError):
                    self.draft.unlink()

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            self._bench.warn(f"Autosave is not working, so save your work yourself. {error}", lasting=True)

    def _close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._store(None)
        self._owner.unlock()
