"""The panel's widgets, laid out, and how they show a sheet. Nothing here changes the scenario."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSpinBox, QWidget

from engine.ranges.categories import tally
from gecko_desktop.document.document import Document
from gecko_desktop.panels.range import wording
from gecko_desktop.panels.range.band_slider import BandSlider
from gecko_desktop.panels.range.category_list import CategoryList
from gecko_desktop.panels.range.colouring import Key, KeyEntry, coloured
from gecko_desktop.panels.range.controls import DefenceRow, SubjectBox, Tools
from gecko_desktop.panels.range.editor import Editor
from gecko_desktop.panels.range.rule_box import RuleBox
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import RangeNow
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox


class RangeView(QWidget):
    def __init__(self, document: Document, editor: Editor, mode: object, detailed: bool) -> None:
        super().__init__()
        self._editor, self._document = editor, document
        self.detailed = detailed
        self._key: list[KeyEntry] = []
        self._pointed, self._lit = -1, ""
        self._is_current = self._dimmed = False
        self.subjects, self.count = SubjectBox(document), small_button("", "Combo count")
        self.count.setCheckable(True)
        self.count.setToolTip("Click to list how often each kind of hand takes the action, or how many do")
        self.tools, self.grid, self.key = Tools(mode), PaintGrid(), Key()
        self.band_name, self.slider = Label(tone="muted"), BandSlider()
        self.band_name.setMinimumWidth(self.fontMetrics().horizontalAdvance("Best 88–88.8%"))
        self.brush = QSpinBox(minimum=1, maximum=100, singleStep=5, value=100, suffix="%")
        self.brush.setAccessibleName("Brush weight")
        self.text, self.note = RuleBox(editor.type_text), Label(tone="muted", name="Range note")
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.lock = small_button("", "Lock these hands to edit them", editor.unlock_painting, flat=False)
        self._brush_name = Label("Brush", "muted")
        self.defence, self.categories = DefenceRow(editor), CategoryList()
        self.categories.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

        self._body = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        tools = hbox(self.band_name, (self.slider, 1), self._brush_name, self.brush)
        painting = vbox((self.grid, 1), self.key, tools)
        self._body.addLayout(painting, 1)
        self._body.addWidget(self.categories, 0, Qt.AlignmentFlag.AlignTop)
        vbox(
            hbox((self.subjects, 1), self.count),
            self.tools,
            (self._body, 1),
            self.defence,
            self.text,
            hbox((self.note, 1), self.lock),
            on=self,
            margins=BAR,
            spacing=TIGHT,
        )

        self.grid.describe = lambda cell: wording.cell_table(editor.sheet, cell) if editor.sheet else ""
        self.grid.hovered.connect(self._point_at)
        self.categories.pointed.connect(self._light)
        self.text.fault_changed.connect(self._show_note)
        for signal in (self.count.toggled, self.tools.mode_changed, self.tools.my_hand.toggled):
            signal.connect(self._redraw)

    def show_sheet(self, is_current: bool, dimmed: bool) -> None:
        """Show the editor's sheet. `is_current`: its figures are those of the scenario as it is now."""
        self._is_current, self._dimmed = is_current, dimmed
        self._redraw()

    def show_grid(self, sheet: RangeSheet) -> None:
        picture, self._key = coloured(sheet, self.tools.mode)
        self.grid.show_picture(picture, sheet.blockers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        if not (sheet := self._editor.sheet):
            return
        self.subjects.show_subject(sheet.subject, sheet.game)
        self.tools.suggest("Action" if sheet.picked_by == "best" else "Weight")
        self.show_grid(sheet)
        self.grid.set_dimmed(self._dimmed and (self.tools.mode != "Weight" or not sheet.is_fixed))
        selected = self._document.selection.combo
        self.grid.mark(sheet.my_hand if selected is None else selected)
        self.tools.show_hand(sheet.game.spot.hand)
        # An action's counts rest on the range that gets there, which only the analysis knows.
        stale = (bool(sheet.move) or sheet.is_read_only) and (self._dimmed or not sheet.has_figures)
        self.count.setText("… combos" if stale else wording.count(sheet))
        self.slider.show_band(*(round(100 * end, 1) for end in sheet.band))
        self.band_name.setText(wording.band(sheet))
        self.text.show_text(sheet.subject, sheet.text or "")
        self.defence.show_sheet(sheet, self._is_current)
        self._show_tools(sheet)
        self._show_categories(sheet, stale)
        self._point_at(self._pointed)
        self._show_note()

    def _show_tools(self, sheet: RangeSheet) -> None:
        is_now = isinstance(sheet.subject, RangeNow)
        self.lock.setVisible(sheet.is_read_only)
        self.lock.setEnabled(is_now or (sheet.text is not None and self._is_current))
        self.lock.setText("Edit the last action" if is_now else "Lock and edit")
        for tool in (self.band_name, self.slider, self._brush_name, self.brush):
            tool.setVisible(self.detailed or not sheet.is_read_only)
            tool.setEnabled(not sheet.is_read_only)
        self.text.setReadOnly(is_now)
        self.text.setVisible(self.detailed or not sheet.is_read_only)
        if not self.detailed:
            self.defence.hide()

    def _show_categories(self, sheet: RangeSheet, stale: bool) -> None:
        """Below the grid in a tall panel, and beside it in a wide one."""
        beside = self.height() < 1.25 * self.width() and self.height() < 900
        self._body.setDirection(
            QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom
        )
        tallies, in_percent = sheet.tallies, self.count.isChecked()
        if sheet.is_thinned and not in_percent:  # What these hands are made of, and not who takes the action.
            tallies, in_percent = tally(sheet.board, sheet.met), True
        self.categories.show_tallies(tallies, in_percent, beside, stale)
        self.categories.setVisible(bool(sheet.tallies))
        self._light(self._lit)

    def _point_at(self, cell: int) -> None:
        self._pointed, sheet = cell, self._editor.sheet
        self.key.show_entries(
            [KeyEntry((), wording.cell_line(sheet, cell))] if sheet and cell >= 0 else self._key
        )

    def _light(self, name: str) -> None:
        self._lit, sheet = name, self._editor.sheet
        if sheet and name in sheet.tallies:
            self.grid.light(sheet.category(name) & sheet.possible)
        elif self.grid.lit is not None:
            self.grid.light(None)

    def _show_note(self) -> None:
        sheet, fault = self._editor.sheet, self.text.fault
        text = str(fault) if fault else wording.note(sheet) if sheet else ""
        if self.tools.my_hand.isChecked():
            text = "Click the hand that you hold."
        text = text or "Drag to paint. Shift: rectangle. Ctrl: and better. Right-click: suits."
        room = self.width() - 12 - (0 if self.lock.isHidden() else self.lock.sizeHint().width() + 6)
        self.note.set_with_tip(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room), text)
        self.note.set_tone("error" if fault else "muted")
