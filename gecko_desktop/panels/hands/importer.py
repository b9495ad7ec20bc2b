"""Choosing what to import, and running imports in turn, with their progress and what they skipped."""

from collections import Counter, deque
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QProgressBar, QPushButton, QWidget

from engine.base.errors import InputError
from engine.histories.importing import by_cause, tally
from engine.histories.library import Library, default_path
from engine.histories.played_hand import Skipped
from engine.histories.reports import ImportReport, Input, run_import
from gecko_desktop.files.dialogs import ask_for_files
from gecko_desktop.panels.hands.sources import SourcesDialog
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import button, named, small_button
from gecko_desktop.widgets.labels import Label, Tone
from gecko_desktop.widgets.layouts import hbox, set_visible, vbox
from gecko_desktop.workers.library import in_library

_FILE_KINDS = (
    "Hand histories (*.txt *.phh *.phhs *.csv *.xml *.ohh *.ots *.json *.eml *.log *.hh *.xz *.zip)"
    ";;All files (*)"
)
_FOLDER_SETTING = "hands/folder"


class Importer(QWidget):
    imported = Signal(object)  # The ids of the hands that the user gave.
    tournaments_imported = Signal()  # In place of that, if there were summaries too.
    summed_up = Signal(str)  # For when this widget is out of sight.
    changed = Signal()  # The library may have: after a pick-up, a stop or new screen names.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, new_lane = workbench, workbench.workers.lane
        self._waiting: deque[Input] = deque()
        self._what: Input = None
        self._causes: Counter[str] = Counter()
        self._skipped: list[Skipped | InputError] = []
        self.status = Label(wrap=True, name="Import status")
        self.bar = named(QProgressBar(), "Import progress")
        self.bar.setMaximumWidth(220)
        self.cancel = button("Stop", self._stop)
        self.why = QPushButton("Show skipped")
        self.why.setCheckable(True)
        self.causes = Label(tone="muted", wrap=True, name="Why hands were skipped")
        self.copy = button(
            "Copy skipped",
            lambda: QApplication.clipboard().setText(self._account(with_texts=True)),
            "Copy the causes, and each skipped hand's reason and text",
        )
        self.reasons = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Skipped hands")
        self.reasons.setMaximumHeight(96)
        self.why.toggled.connect(self.reasons.setVisible)
        self.lane = new_lane("import", self._finish, on_fault=self._fail)
        self.lane.progressed.connect(lambda done: self.bar.setValue(round(100 * done)))
        self._folders_lane = new_lane("watched folders", self._pick_up_or_ask)
        self._folders_lane.failed.connect(lambda _: self.start(None))  # It will say why.
        self._dismiss = small_button("✕", "Hide the import's report", self.hide)

        row = hbox((self.status, 1), self.bar, self.cancel, self.why, self.copy, self._dismiss)
        vbox(row, self.causes, self.reasons, on=self, margins=0)
        self.reasons.hide()
        self.hide()

    def start(self, what: Input) -> None:
        self._waiting.append(what)
        if not self.lane.busy:
            self._causes.clear()
            self._skipped.clear()
            self._start_next()

    def choose_files(self) -> None:
        self._choose(_FILE_KINDS)

    def choose_folder(self) -> None:
        self._choose("")

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        files = [Path(url.toLocalFile()) for url in (data.urls() if data else []) if url.isLocalFile()]
        self.start(files or (data.text() if data else ""))

    def pick_up(self) -> None:
        """The watched folders' new hands. With none watched yet, ask for some."""
        self._folders_lane.submit(in_library(Library.watched_folders))

    @cached_property
    def sources(self) -> SourcesDialog:
        dialog = SourcesDialog(self._bench)
        dialog.saved.connect(self._use_sources)
        return dialog

    def _pick_up_or_ask(self, watched: list[Path]) -> None:
        if watched:
            self.start(None)
        else:
            self.sources.present()

    def _use_sources(self, is_watching: bool) -> None:
        self.changed.emit()
        if is_watching:
            self.start(None)

    def _choose(self, kinds: str) -> None:
        folder = str(self._bench.settings.value(_FOLDER_SETTING, ""))
        ask_for_files(self._bench.window, "Import hands", self._import_chosen, kinds, folder)

    def _import_chosen(self, names: list[str]) -> None:
        if paths := list(map(Path, names)):
            self._bench.settings.setValue(_FOLDER_SETTING, str(paths[0].parent))
            self.start(paths)

    def _start_next(self) -> None:
        if self._waiting:
            self._what = what = self._waiting.popleft()
            self.bar.setValue(0)
            self.lane.submit(lambda job: run_import(what, default_path(), job))
            self._say("Looking for new hands…" if what is None else "Importing…")

    def _stop(self) -> None:
        self._waiting.clear()
        self.lane.cancel()
        self._say("Stopped. The hands read so far are kept; import again to add the rest.")
        self.changed.emit()

    def _finish(self, report: ImportReport) -> None:
        self._causes += report.causes
        self._skipped += report.skipped
        counts = tally(report.added, report.known, report.corrected, report.causes.total(), report.summaries)
        news = report.added or report.corrected or report.summaries.total() > report.summaries["known"]
        if self._what is None and not (news or report.causes):
            self._say("No new hands in the watched folders.")
            self._start_next()
            return
        self._say(counts, "warning" if report.causes else "plain")
        self.summed_up.emit(counts)
        if self._what is None:
            self.changed.emit()
        elif report.summaries:
            self.tournaments_imported.emit()
        elif len(report.ids):
            self.imported.emit(report.ids)
        else:
            self.why.setChecked(bool(report.causes))
        self._start_next()

    def _fail(self, fault: InputError) -> None:
        if self._waiting:  # The next import is about to take over the status line.
            self._skipped.append(fault)
        self._say(str(fault), "error")
        self.summed_up.emit(str(fault))
        self.changed.emit()
        self._start_next()

    def _account(self, with_texts: bool) -> str:
        lines = [*by_cause(self._causes), ""] if with_texts else []
        for each in self._skipped:
            if isinstance(each, Skipped):
                lines.append(f"{each.file}, line {each.line}: {each.reason}")
                lines += [each.text, ""] if with_texts and each.text else []
            else:
                lines.append(str(each))
        if unlisted := self._causes.total() - sum(isinstance(each, Skipped) for each in self._skipped):
            lines.append(f"…and {unlisted:,} more; gecko import lists them all.")
        return "\n".join(lines)

    def _say(self, text: str, tone: Tone = "plain") -> None:
        self.status.set_toned(text, tone)
        set_visible(self.lane.busy, self.bar, self.cancel)
        self._dismiss.setVisible(not self.lane.busy)
        self.causes.set_or_hide(f"Skipped: {'; '.join(by_cause(self._causes))}." if self._causes else "")
        self.reasons.setPlainText(self._account(with_texts=False))
        set_visible(bool(self._skipped), self.why, self.copy)
        self.why.setChecked(self.why.isChecked() and not self.why.isHidden())
        self.show()
