"""The drawn table."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.cards.deck import cards_text
from engine.histories.frames import Frame
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours

# The table is drawn on a canvas of this size, which is scaled to fit.
_WIDTH, _HEIGHT = 640, 380
_CENTRE = QPointF(_WIDTH / 2, _HEIGHT / 2 + 12)
_PLATE_WIDTH, _PLATE_HEIGHT = 116, 36
_CENTRED = Qt.AlignmentFlag.AlignCenter
_INVITATION = "Paste a hand, or drop hand history files here."


class Felt(QWidget):
    seat_clicked = Signal(int)

    def __init__(self, *, large_cards: bool = False) -> None:
        """`large_cards` are for the nearest seat, whose player has to read them at a glance."""
        super().__init__()
        self._large_cards = large_cards
        self.setAccessibleName("Table")
        self.setMinimumSize(480, 285)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._shown: tuple[Wording, Frame] | None = None
        self.open_seats: frozenset[int] = frozenset()
        self._bottom, self._message = 0, _INVITATION

    def show_frame(self, words: Wording, frame: Frame, bottom: int, open_seats: frozenset[int]) -> None:
        """`bottom` is the seat drawn nearest, and `open_seats` those whose cards are face up."""
        self._shown, self._bottom, self.open_seats = (words, frame), bottom, open_seats
        self.setAccessibleDescription(f"{words.question(frame)}. Board: {cards_text(frame.board) or 'none'}")
        self.update()

    def clear(self, message: str = _INVITATION) -> None:
        self._shown, self._message = None, message
        self.setAccessibleDescription(message)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._canvas.inverted()[0].map(event.position())
        for seat in range(len(self._shown[1].stacks) if self._shown else 0):
            plate = _box(_CENTRE + self._towards(seat, 258, 150), _PLATE_WIDTH, _PLATE_HEIGHT)
            if plate.adjusted(0, -16, 0, 0).contains(point):
                self.seat_clicked.emit(seat)
                return

    @property
    def _canvas(self) -> QTransform:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        left, top = (self.width() - scale * _WIDTH) / 2, (self.height() - scale * _HEIGHT) / 2
        return QTransform(scale, 0, 0, scale, left, top)

    def _towards(self, seat: int, across: float, down: float) -> QPointF:
        angle = math.tau * (seat - self._bottom) / (len(self._shown[1].stacks) if self._shown else 1)
        # Bent towards the corners, where an ellipse would crowd a full table.
        bent = math.copysign(abs(math.sin(angle)) ** 0.85, math.sin(angle))
        return QPointF(-across * bent, down * math.cos(angle))

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.setTransform(self._canvas)
            painter.setPen(QPen(mix(tokens.border, tokens.accent, 0.3), 4))
            painter.setBrush(mix(tokens.surface, tokens.accent, 0.14))
            painter.drawRoundedRect(_box(_CENTRE, 530, 284), 142, 142)
            if self._shown is None:
                _write(painter, _box(_CENTRE, 480, 40), self._message, tokens.muted, 15)
                return
            words, frame = self._shown
            _paint_middle(painter, words, frame)
            for seat in range(len(frame.stacks)):
                self._paint_seat(painter, words, frame, seat)

    def _paint_seat(self, painter: QPainter, words: Wording, frame: Frame, seat: int) -> None:
        tokens, hand = colours(), words.hand
        centre = _CENTRE + self._towards(seat, 258, 150)
        plate = _box(centre, _PLATE_WIDTH, _PLATE_HEIGHT)
        live, acting = frame.live[seat], frame.action is not None and frame.action.seat == seat

        cards = hand.cards[seat] if seat in self.open_seats else ()
        painter.setOpacity(1 if live else 0.5)
        large = self._large_cards and seat == self._bottom
        if cards and large:
            _paint_cards(painter, cards, centre - QPointF(0, 42), 36, 50)
        elif cards:
            _paint_cards(painter, cards, centre - QPointF(0, 32), 36, 26)
        elif live:
            painter.setPen(tokens.border)
            painter.setBrush(mix(tokens.surface, tokens.muted, 0.45))
            for offset in (-12, 12):
                painter.drawRoundedRect(_box(centre + QPointF(offset, -22), 22, 26), 3, 3)
        painter.setOpacity(1)

        painter.setPen(QPen(tokens.accent, 2.5) if acting else QPen(tokens.border))
        painter.setBrush(tokens.selected if acting else tokens.surface if live else tokens.window)
        painter.drawRoundedRect(plate, 6, 6)
        ink = tokens.text if live else tokens.muted
        _write(painter, plate.adjusted(4, 2, -4, -18), hand.names[seat], ink, 12, bold=live)
        is_over = not (frame.action or hand.stops_early)
        stack = words.amount(frame.stacks[seat]) if frame.stacks[seat] or is_over else "all in"
        position = "" if hand.names[seat] == hand.positions[seat] else f"{hand.positions[seat]}  "
        _write(painter, plate.adjusted(2, 17, -2, -2), position + stack, ink, 11)

        if hand.bounties and hand.bounties[seat]:
            _paint_bounty(painter, plate, words.bounty(seat))
        if tag := _tag(words, frame, seat):
            # Clear of the cards, which are above every plate.
            lift = QPointF(0, 42 if large else max(self._towards(seat, 0, 30).y(), 0))
            _paint_tag(painter, _CENTRE + self._towards(seat, 152, 112) - lift, *tag)


def _tag(words: Wording, frame: Frame, seat: int) -> tuple[str, QColor] | None:
    """What lies in front of a player: a bet, a check, or at the end the gain or loss."""
    tokens, latest = colours(), frame.latest[seat]
    if frame.action is None and not words.hand.stops_early:
        net = words.hand.net(seat)
        return (words.amount(net, signed=True), tokens.gain if net > 0 else tokens.loss) if net else None
    if frame.bets[seat]:
        return words.amount(frame.bets[seat]), tokens.action(latest.do) if latest else tokens.muted
    return ("check", tokens.passive) if latest and latest.do == "check" else None


def _paint_middle(painter: QPainter, words: Wording, frame: Frame) -> None:
    tokens = colours()
    boards = [frame.board, *(words.hand.other_boards[:2] if frame.action is None else ())]
    if len(boards) == 1:
        places = frame.board + (None,) * (5 - len(frame.board))
        _paint_cards(painter, places, _CENTRE - QPointF(0, 12), 36, 50)
    else:
        for run, board in enumerate(boards):
            rise = 4 + 24 * (len(boards) - 1 - run) - 10 * (len(boards) - 1)
            _paint_cards(painter, board, _CENTRE - QPointF(0, rise + 12), 34, 22)
    pot = f"Pot {words.amount(frame.in_play)}"
    _write(painter, _box(_CENTRE + QPointF(0, 28), 200, 18), pot, tokens.text, 14, bold=True)
    if len(frame.pots) > 1:
        main, *sides = map(words.amount, frame.pots)
        parts = f"main {main}, side {', '.join(sides)}"
        _write(painter, _box(_CENTRE + QPointF(0, 44), 250, 14), parts, tokens.muted, 10)


def _paint_cards(
    painter: QPainter, cards: Sequence[int | None], centre: QPointF, width: float, height: float
) -> None:
    for index, card in enumerate(cards):
        offset = (index - (len(cards) - 1) / 2) * (width + 3)
        paint_card(painter, _box(centre + QPointF(offset, 0), width, height), card)


def _paint_bounty(painter: QPainter, plate: QRectF, text: str) -> None:
    painter.setFont(_font(painter, 10, bold=True))
    box = _box(
        QPointF(plate.center().x(), plate.bottom() + 5),
        painter.fontMetrics().horizontalAdvance(text) + 12,
        14,
    )
    painter.setPen(colours().warning)
    painter.setBrush(colours().surface)
    painter.drawRoundedRect(box, 7, 7)
    _write(painter, box, text, colours().warning, 10, bold=True)


def _paint_tag(painter: QPainter, centre: QPointF, text: str, colour: QColor) -> None:
    painter.setFont(_font(painter, 11, bold=True))
    box = _box(centre, painter.fontMetrics().horizontalAdvance(text) + 14, 18)
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(mix(colours().surface, colour, 0.15))
    painter.drawRoundedRect(box, 9, 9)
    _write(painter, box, text, colours().text, 11, bold=True)


def _write(painter: QPainter, box: QRectF, text: str, ink: QColor, size: int, bold: bool = False) -> None:
    painter.setFont(_font(painter, size, bold))
    painter.setPen(ink)
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
    painter.drawText(box, _CENTRED, fitted)


def _font(painter: QPainter, size: int, bold: bool) -> QFont:
    font = painter.font()
    font.setPixelSize(size)
    font.setBold(bold)
    return font


def _box(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
