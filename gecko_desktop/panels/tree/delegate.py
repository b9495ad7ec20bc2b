"""The line editor that opens over a cell."""

from PySide6.QtCore import QAbstractItemModel, QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.panels.tree.model import Index


class CellDelegate(QStyledItemDelegate):
    typed = Signal(object, str)  # the cell's index, and the new text

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, option.fontMetrics.height() + 6)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(index.data(Qt.ItemDataRole.EditRole), parent, maxLength=1_000_000)
        editor.setAccessibleName(
            f"{index.model().headerData(index.column(), Qt.Orientation.Horizontal)} editor"
        )
        editor.selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Figures arrive while the user types, and must not replace what is typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self.typed.emit(index, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect
        if index.column() == Column.POLICY:
            box.setWidth(max(box.width(), 300))
        elif index.column() == Column.SIZE:
            box.setLeft(min(box.left(), box.right() - 64))
        editor.setGeometry(box)
