"""The window in which a handout is finished."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPageLayout, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from engine.base.errors import InputError
from engine.base.files import write_whole
from gecko_desktop.files import dialogs
from gecko_desktop.files.kept_text import keep_text
from gecko_desktop.panels.takeaway.handout import LONGEST_NOTES, Handout, usual_page
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextBox, button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class _Preview(QWidget):
    def __init__(self, handout: Handout) -> None:
        super().__init__()
        self.handout = handout
        self.setAccessibleName("The handout's page")
        self.setMinimumSize(300, 400)

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = usual_page()
        paper, inside = layout.fullRect(QPageLayout.Unit.Point), layout.paintRect(QPageLayout.Unit.Point)
        scale = min(self.width() / paper.width(), self.height() / paper.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - scale * paper.width()) / 2, 0)
            painter.scale(scale, scale)
            painter.fillRect(QRectF(paper), Qt.GlobalColor.white)
            painter.translate(inside.topLeft())
            self.handout.paint(painter, inside.size())


class HandoutWindow(QDialog):
    """The notes are kept in the settings under `key`, for the next handout of the same hand."""

    def __init__(self, workbench: Workbench, handout: Handout, key: str) -> None:
        super().__init__(workbench.window)
        self._bench = workbench
        self.setWindowTitle("Handout")
        self.setAccessibleName("Handout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.page, self.message = _Preview(handout), Label(wrap=True, name="About the handout")
        self.notes = TextBox("My notes", "Your read, your question, or what you learnt")
        keep_text(self.notes, workbench.settings, key, handout.notes)
        self.notes.textChanged.connect(self._take_notes)
        self._take_notes()
        side = vbox(
            Label("My notes", bold=True),
            (self.notes, 1),
            self.message,
            button("Save as PDF…", self._save, primary=True),
            button("Print…", self._ask_for_printer),
            button("Close", self.close),
        )
        hbox((self.page, 2), (side, 1), on=self)
        tall = workbench.window.height() - 40
        self.resize(round(1.15 * tall), tall)

    def print_on(self, printer: QPrinter) -> None:
        painter = QPainter()
        if painter.begin(printer):
            self.page.handout.paint(painter, printer.pageRect(printer.Unit.DevicePixel).size())
        if painter.isActive() and painter.end():
            self.message.set_toned("Sent to the printer.", "muted")
        else:
            self.message.set_toned("The printer could not be used.", "error")

    def _take_notes(self) -> None:
        text = self.notes.toPlainText()
        self.page.handout = self.page.handout._replace(notes=text)
        self.page.update()
        room = f"The page has room for the first {LONGEST_NOTES:,} characters."
        self.message.set_toned(room if len(text.strip()) > LONGEST_NOTES else "", "error")

    def _save(self) -> None:
        settings = self._bench.settings
        folder = Path(str(settings.value("export/folder", Path.home())))
        name = f"{self.page.handout.head[0].text}.pdf"
        if path := dialogs.file_to_save(self, folder / name, "Save the handout", "PDF documents (*.pdf)"):
            settings.setValue("export/folder", str(path.parent))
            try:
                write_whole(path, self.page.handout.pdf())
                self.message.set_toned(f"Saved {path.name}.", "muted")
            except InputError as error:
                self.message.set_toned(str(error), "error")

    def _ask_for_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageMargins(usual_page().margins(), QPageLayout.Unit.Point)
        dialog = QPrintDialog(printer, self)
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()
