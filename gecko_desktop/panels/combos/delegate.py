"""Drawing the cells of the combos table."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.cards.combos import combo_cards
from gecko_desktop.panels.combos.model import ComboModel
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.tables import LEFT, RIGHT, Index

_CRUMB = 1e-7  # EVs this close are equal


def _card_face(card: int, height: int, scale: float) -> QPixmap:
    key, face = f"gecko card {card} {height} {scale} {colours().dark}", QPixmap()
    if not QPixmapCache.find(key, face):
        face = QPixmap(QSize(28, height) * scale)
        face.setDevicePixelRatio(scale)
        face.fill(Qt.GlobalColor.transparent)
        with QPainter(face) as painter:
            paint_card(painter, QRectF(0, 0, 28, height), card)
        QPixmapCache.insert(key, face)
    return face


class ComboDelegate(QStyledItemDelegate):
    """Draws a cell in one call, where Qt's own delegate would ask the model for seven roles."""

    def __init__(self, model: ComboModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, tokens, box = self._model, colours(), QRectF(option.rect)
        column, combo = model.columns[index.column()], int(model.combos[index.row()])
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, tokens.selected)
        if column.key == "combo":
            for at, card in enumerate(combo_cards(combo)):
                face = _card_face(card, option.rect.height() - 2, painter.device().devicePixelRatioF())
                painter.drawPixmap(option.rect.x() + 4 + 29 * at, option.rect.y() + 1, face)
            return
        value, ink, font = column.values[combo], tokens.text, QFont(option.font)
        if column.key.startswith("margin") and abs(value) > _CRUMB:
            ink = tokens.gain if value > 0 else tokens.loss
        if model.table and column.action is not None:
            font.setBold(bool(value >= model.table.choices.evs[:, combo].max() - _CRUMB))
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(box.adjusted(4, 0, -8, 0), LEFT if column.is_words else RIGHT, column.text(combo))
