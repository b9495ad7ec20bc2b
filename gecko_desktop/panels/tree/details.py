"""The foot of the panel: the selected line's arithmetic, thresholds, cautions and EV by card."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from engine.cards.deck import RANKS, card_text
from engine.scenario.model import Scenario
from engine.text.formats import ev, ev_scale, number, percent
from gecko_desktop.panels.tree.report import TreeReport
from gecko_desktop.theme.colours import ink_on
from gecko_desktop.theme.metrics import BAR, SMALL, TIGHT
from gecko_desktop.theme.suits import paint_suit
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import vbox

_MARGIN = 16  # for the suits
_MOVES = {Qt.Key.Key_Left: 4, Qt.Key.Key_Right: -4, Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class CardValues(QWidget):
    picked = Signal(object)  # a card, or None to step out again

    def __init__(self) -> None:
        super().__init__()
        self.values: Mapping[int, tuple[float, float]] = {}  # each card's chance and EV
        self.chosen: int | None = None
        self._cursor = 51
        self._texts: dict[int, str] = {}
        self._tips: dict[int, str] = {}
        self.setAccessibleName("EV by card")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(5 * self.fontMetrics().height())

    def show_values(
        self, values: Mapping[int, tuple[float, float]], chosen: int | None, scenario: Scenario
    ) -> None:
        self.values, self.chosen = values, chosen
        shown = {card: value / ev_scale(scenario) for card, (_, value) in values.items()}
        largest = max(map(abs, shown.values()), default=0)
        places = 0 if largest >= 1000 else 1 if largest >= 100 else 2
        self._texts = {card: number(value, places, trim=False) for card, value in shown.items()}
        self._tips = {
            card: f"{card_text(card)}: EV {ev(value, scenario)}; comes {percent(chance)} of the time"
            for card, (chance, value) in values.items()
        }
        self.update()

    def box(self, card: int) -> QRect:
        """Aces on the left and spades on top, below a row of ranks."""
        width, height = (self.width() - _MARGIN) // 13, self.height() // 5
        return QRect(_MARGIN + (12 - (card >> 2)) * width, (4 - (card & 3)) * height, width - 1, height - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, centre = colours(), Qt.AlignmentFlag.AlignCenter
        mean = sum(chance * value for chance, value in self.values.values())
        spread = max((abs(value - mean) for _, value in self.values.values()), default=0) or 1
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(SMALL * font.pointSizeF())
            painter.setFont(font)
            painter.setPen(tokens.muted)
            for rank, letter in enumerate(RANKS):
                painter.drawText(self.box(4 * rank + 3).translated(0, -self.height() // 5), centre, letter)
            for suit in range(4):
                box = self.box(suit)
                paint_suit(painter, QRectF(0, box.top() + 2, 12, box.height() - 3), suit)
            for card, (_, value) in self.values.items():
                fill = tokens.diverging(0.8 * (value - mean) / spread)
                painter.fillRect(self.box(card), fill)
                painter.setPen(ink_on(fill))
                painter.drawText(self.box(card), centre, self._texts[card])
            if self.hasFocus():
                painter.setPen(QPen(tokens.accent, 2, Qt.PenStyle.DotLine))
                painter.drawRect(self.box(self._cursor))
            if self.chosen is not None:
                painter.setPen(QPen(tokens.text, 2))
                painter.drawRect(self.box(self.chosen))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick(self._card_at(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _MOVES.get(Qt.Key(event.key())):
            self._cursor = (self._cursor + move) % 52
            self.setAccessibleDescription(self._tips.get(self._cursor, ""))
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self._pick(self._cursor)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (card := self._card_at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), self._tips[card], self)
            return True
        return super().event(event)

    def _card_at(self, point: QPoint) -> int | None:
        return next((card for card in self.values if self.box(card).contains(point)), None)

    def _pick(self, card: int | None) -> None:
        if card in self.values:
            self.picked.emit(None if card == self.chosen else card)


class Details(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.cards = CardValues()
        self.text = Label(wrap=True, name="Arithmetic", selectable=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        page = QWidget()
        vbox(self.cards, (self.text, 1), on=page, margins=BAR, spacing=TIGHT)
        self.setAccessibleName("Selected line")
        self.setWidget(page)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clear()

    def sizeHint(self) -> QSize:
        return QSize(400, 7 * self.fontMetrics().height() + 6)

    def clear(self) -> None:
        self.cards.hide()
        self.text.clear()

    def show_report(self, report: TreeReport) -> None:
        tokens = colours()
        rows = [
            f'<span style="color:{tokens.warning.name()}">{escape(notice.text)}</span>'
            for notice in report.cautions
            if notice.line == report.line
        ]
        workings = [
            f'<span style="color:{tokens.muted.name()}">{escape(name)}:</span> {escape(text)}'
            for name, text in report.workings
        ]
        self.text.setText("<br>".join(workings[:1] + rows + workings[1:]))
        self.cards.setVisible(report.next_cards is not None)
        if cards := report.next_cards:
            self.cards.show_values(cards.values, cards.chosen, report.analysis.scenario)
