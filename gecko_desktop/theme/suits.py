"""Suits drawn as paths, so that they look the same whatever fonts there are, and cards made of them."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QPixmapCache, QPolygonF, QTransform

from engine.cards.deck import RANKS
from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.theme import colours

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


@cache
def suit_path(suit: int) -> QPainterPath:
    """A suit's outline inside the unit square."""
    if suit == DIAMONDS:
        return _polygon((0.5, 0), (0.9, 0.5), (0.5, 1), (0.1, 0.5))
    if suit == HEARTS:
        return _heart()
    stem = _polygon((0.5, 0.45), (0.66, 1), (0.34, 1))
    if suit == SPADES:
        spade = QTransform(1, 0, 0, -0.85, 0, 0.85).map(_heart()).toReversed()
        spade.setFillRule(Qt.FillRule.WindingFill)
        spade.addPath(stem)
        return spade
    leaves = QPainterPath()
    leaves.setFillRule(Qt.FillRule.WindingFill)
    for x, y, radius in ((0.5, 0.24, 0.23), (0.24, 0.58, 0.23), (0.76, 0.58, 0.23), (0.5, 0.52, 0.12)):
        leaves.addEllipse(QPointF(x, y), radius, radius)
    leaves.addPath(stem)
    return leaves


def paint_suit(painter: QPainter, box: QRectF, suit: int, colour: QColor | None = None) -> None:
    side = min(box.width(), box.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center() - QPointF(side, side) / 2)
    painter.scale(side, side)
    painter.fillPath(suit_path(suit), colour or colours().suits[suit])
    painter.restore()


def paint_card(painter: QPainter, box: QRectF, card: int | None, fill: QColor | None = None) -> None:
    """A card's face, or with None its empty place. The suit is below the rank, or beside it in a low box."""
    tokens = colours()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    edge = box.adjusted(0.5, 0.5, -0.5, -0.5)
    if card is None:
        painter.setPen(tokens.border)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(edge, 3, 3)
    else:
        ink = tokens.suits[card & 3]
        painter.setPen(mix(tokens.border, ink, 0.35))
        painter.setBrush(fill or mix(tokens.surface, ink, 0.07))
        painter.drawRoundedRect(edge, 3, 3)
        x, y, width, height = box.x(), box.y(), box.width(), box.height()
        if height > 1.15 * width:
            rank = QRectF(x, y + 0.04 * height, width, 0.52 * height)
            pip = QRectF(x, y + 0.56 * height, width, 0.33 * height)
        else:
            rank = QRectF(x + 0.04 * width, y + 0.1 * height, 0.5 * width, 0.8 * height)
            pip = QRectF(x + 0.54 * width, y + 0.2 * height, 0.37 * width, 0.6 * height)
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(max(6, round(min(0.85 * rank.height(), 1.05 * rank.width()))))
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(rank, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, RANKS[card >> 2])
        paint_suit(painter, pip, card & 3)
    painter.restore()


def stamp_card(painter: QPainter, box: QRectF, card: int) -> None:
    """`paint_card` from a cache, for tables that show a hundred cards at once."""
    size, scale, face = box.size().toSize(), painter.device().devicePixelRatioF(), QPixmap()
    key = f"gecko card {card} {size.width()} {size.height()} {scale} {colours().dark}"
    if not QPixmapCache.find(key, face):
        face = QPixmap(size * scale)
        face.setDevicePixelRatio(scale)
        face.fill(Qt.GlobalColor.transparent)
        with QPainter(face) as own:
            paint_card(own, QRectF(QPointF(), size), card)
        QPixmapCache.insert(key, face)
    painter.drawPixmap(box.topLeft().toPoint(), face)


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0.5, 0.98))
    path.cubicTo(0.3, 0.72, 0.02, 0.55, 0.02, 0.3)
    path.cubicTo(0.02, 0.0, 0.42, -0.04, 0.5, 0.26)
    path.cubicTo(0.58, -0.04, 0.98, 0.0, 0.98, 0.3)
    path.cubicTo(0.98, 0.55, 0.7, 0.72, 0.5, 0.98)
    return path
