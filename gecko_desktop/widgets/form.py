"""A small dialog of text fields, which stays open until what was typed is taken."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from engine.base.errors import InputError
from gecko_desktop.theme.metrics import SNUG
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout, vbox


class Form(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        titles: Mapping[str, str],
        texts: Mapping[str, str],
        take: Callable[[dict[str, str]], object],
        hints: Mapping[str, str] | None = None,
    ) -> None:
        """All the mappings are by field. `take` may raise an `InputError` whose place is a field's title."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._take, self.fields = take, {field: named(QLineEdit(), name) for field, name in titles.items()}
        self.fault = Label(tone="error", wrap=True, name="Fault")
        grid = grid_layout(row_spacing=SNUG, stretch={1: 1})
        for row, (field, line) in enumerate(self.fields.items()):
            line.setText(texts.get(field, ""))
            line.setPlaceholderText((hints or {}).get(field, ""))
            line.setMinimumWidth(self.fontMetrics().horizontalAdvance("8" * 40))
            grid.addWidget(Label(titles[field], "muted"), row, 0)
            grid.addWidget(line, row, 1)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        vbox(grid, self.fault, buttons, on=self)
        self.fault.hide()

    def accept(self) -> None:
        try:
            self._take({field: line.text() for field, line in self.fields.items()})
        except InputError as fault:
            self.fault.set_or_hide(str(fault))
            for line in self.fields.values():
                if line.accessibleName() == fault.place:
                    line.setFocus()
                    line.selectAll()
        else:
            super().accept()
