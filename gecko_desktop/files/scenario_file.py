"""The tie between the open scenario and its file."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.scenario.file import save_scenario
from gecko_desktop.files import dialogs
from gecko_desktop.files.opening import Opened, fingerprint, read, tried
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import finish_typing

_RECENT, _MOST_RECENT = "files/recent", 10


class ScenarioFile(QObject):
    changed = Signal()  # the path

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.path: Path | None = None
        self.fingerprint: str | None = None
        self._bench, self._document = workbench, workbench.document
        self._when_open: Callable[[], None] | None = None
        self.lane = workbench.workers.lane("open", self._take, on_fault=workbench.warn, doing="Opening")
        workbench.scenario_offered.connect(lambda scenario: self.open_from(lambda: Opened(scenario)))
        workbench.analysis_offered.connect(lambda a: self.open_from(lambda: Opened(a.scenario, analysis=a)))

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._document.scenario.title.strip() or "Untitled"

    @property
    def recent(self) -> list[Path]:
        stored = self._bench.settings.value(_RECENT) or []
        return [Path(str(name)) for name in (stored if isinstance(stored, list) else [stored])]

    def choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self._bench.window, self._folder()):
            self.open(path)

    def open(self, path: Path) -> None:
        if not self.opens_elsewhere(path):
            self.open_from(lambda: read(path))

    def opens_elsewhere(self, path: Path) -> bool:
        return any(handler(path) for handler in self._bench.file_handlers)

    def open_from(self, source: Callable[[], Opened], when_open: Callable[[], None] | None = None) -> None:
        """Nothing changes until the new scenario is known to work and unsaved work is settled."""
        self._when_open = when_open
        self.lane.cancel()
        self.lane.submit(lambda job: tried(source(), job))

    def adopt(self, opened: Opened) -> None:
        self._bench.results.ready = opened.analysis
        self._document.replace(opened.scenario)
        if opened.unsaved:
            self._document.undo_stack.resetClean()
        self._belong_to(opened.path, opened.fingerprint)

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        if fingerprint(self.path) not in (self.fingerprint, None):
            question = f"{self.name} has changed on disk since this window read it. Overwrite those changes?"
            answer = dialogs.ask(self._bench.window, question, "Save as…", "Overwrite")
            if answer != "Overwrite":
                return answer is not None and self.save_as()
        return self._write(self.path)

    def save_as(self) -> bool:
        stem = re.sub(r'[\x00-\x1f\\/:*?"<>|]+', " ", self.name).strip(" .")[:80] or "Untitled"
        suggestion = self.path or self._folder() / f"{stem}{dialogs.SUFFIX}"
        path = dialogs.file_to_save(self._bench.window, suggestion)
        return path is not None and self._write(path.absolute())

    def settle_unsaved(self) -> bool:
        """Whether the open scenario may go."""
        finish_typing()
        if not self._document.modified:
            return True
        answer = dialogs.ask(self._bench.window, f"Save the changes to {self.name:.120}?", "Save", "Discard")
        return self.save() if answer == "Save" else answer is not None

    def forget_recent(self) -> None:
        self._bench.settings.remove(_RECENT)

    def _take(self, opened: Opened) -> None:
        when_open, before = self._when_open, self.fingerprint
        if opened.fault:
            # It may be the user's own work, saved half done.
            self._bench.warn(opened.fault)
            self._bench.toast.offer("Open anyway", lambda: self._take(replace(opened, fault=None)))
            return
        if not self.settle_unsaved():
            return
        # If the answer was to save over this very file, what is open is newer than what was read.
        if opened.unsaved or opened.path != self.path or self.fingerprint == before or not opened.path:
            self.adopt(opened)
        if when_open:
            when_open()

    def _write(self, path: Path) -> bool:
        finish_typing()
        try:
            save_scenario(self._document.scenario, path)
        except InputError as error:
            self._bench.warn(error)
            return False
        self._document.undo_stack.setClean()
        self._belong_to(path, fingerprint(path))
        self._bench.tell(f"Saved {path.name}")
        return True

    def _belong_to(self, path: Path | None, mark: str | None) -> None:
        self.path, self.fingerprint = path, mark
        if path:
            self._bench.settings.sync()  # Another window may have added one.
            recent = [path, *(other for other in self.recent if other != path)]
            self._bench.settings.setValue(_RECENT, [str(each) for each in recent[:_MOST_RECENT]])
        self.changed.emit()

    def _folder(self) -> Path:
        return next((path.parent for path in self.recent if path.parent.is_dir()), Path.home())
