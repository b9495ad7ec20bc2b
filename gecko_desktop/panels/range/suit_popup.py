"""One cell's combos, to paint one at a time or to pick as My hand."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from engine.cards.combos import cell_combos, cell_text, combo_cards, combo_text
from engine.text.formats import ev, percent
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.widgets.controls import place_popup, small_button
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout


class ComboButton(QAbstractButton):
    def __init__(self, combo: int) -> None:
        super().__init__()
        self.combo, self.chance, self.lines, self.is_mine = combo, 0.0, "", False
        self.setAccessibleName(combo_text(combo))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def sizeHint(self) -> QSize:
        return QSize(84, 36 + 3 * self.fontMetrics().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, box = Inks(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.fillRect(box, inks.empty)
            painter.fillRect(box.adjusted(0, box.height() * (1 - self.chance), 0, 0), inks.fill(inks.weight))
            for at, card in enumerate(combo_cards(self.combo)):
                paint_card(painter, QRectF(box.center().x() - 35 + 36 * at, 6, 34, 24), card)
            painter.setPen(inks.text)
            painter.drawText(box.adjusted(0, 30, 0, 0), Qt.AlignmentFlag.AlignCenter, self.lines)
            edge = inks.marked if self.is_mine else inks.text if self.hasFocus() else colours().border
            painter.setPen(QPen(edge, 2 if self.is_mine or self.hasFocus() else 1))
            painter.drawRect(box)


class SuitPopup(QFrame):
    toggled = Signal(int)
    picked = Signal(int)
    closed = Signal()

    def __init__(self, cell: int, picking: bool, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAccessibleName(f"Suits of {cell_text(cell)}")
        self.buttons = [ComboButton(int(combo)) for combo in cell_combos(cell)[::-1]]
        self._name = cell_text(cell)
        self._sheet: RangeSheet | None = None
        self._title = Label(bold=True)
        self._picking = small_button("My hand", "Pick My hand", flat=False)
        self._picking.setCheckable(True)
        self._picking.setChecked(picking)
        self._picking.toggled.connect(self._refresh)
        layout = grid_layout(self, spacing=TIGHT)
        columns = 4 if len(self.buttons) == 4 else 3
        layout.addWidget(self._title, 0, 0, 1, columns - 1)
        layout.addWidget(self._picking, 0, columns - 1, Qt.AlignmentFlag.AlignRight)
        for at, button in enumerate(self.buttons):
            layout.addWidget(button, 1 + at // columns, at % columns)
            button.clicked.connect(lambda _=False, combo=button.combo: self._choose(combo))

    def show_sheet(self, sheet: RangeSheet) -> None:
        self._sheet = sheet
        self._refresh()

    def open_under(self, anchor: QWidget, box: QRectF) -> None:
        place_popup(self, anchor, box.bottomLeft().toPoint())
        self.show()
        next((button for button in self.buttons if button.isEnabled()), self._picking).setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _refresh(self) -> None:
        if not (sheet := self._sheet):
            return
        picking = self._picking.isChecked()
        self._picking.setVisible(picking or sheet.is_heros)
        self._title.setText(f"{self._name}: click to {'hold' if picking else 'paint'}")
        for button in self.buttons:
            combo = button.combo
            lines = [percent(sheet.chances[combo])]
            if not np.isnan(sheet.equity[combo]):
                lines.append(f"eq {percent(sheet.equity[combo])}")
            if not np.isnan(sheet.ev[combo]):
                lines.append(f"EV {ev(sheet.ev[combo], sheet.scenario, unit=False)}")
            live = bool(sheet.live[combo])
            usable = live and (picking or bool(sheet.possible[combo]))
            button.chance = float(np.nan_to_num(sheet.chances[combo])) * usable
            button.lines = "\n".join(lines) if usable else "not in range" if live else "blocked"
            button.is_mine = combo == sheet.my_hand
            button.setEnabled(usable)
            button.setAccessibleDescription(button.lines)
            button.update()

    def _choose(self, combo: int) -> None:
        if self._picking.isChecked():
            self.picked.emit(combo)
            self.close()
        else:
            self.toggled.emit(combo)
