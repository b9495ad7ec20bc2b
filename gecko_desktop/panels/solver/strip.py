"""The actions so far, a column for each decision, with a card to choose at each deal."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QWidget

from engine.cards.deck import Cards
from engine.scenario.game import Game, Node
from engine.table.betting import STREETS
from engine.text.formats import amount
from gecko_desktop.panels.solver.tables import ActionLooks
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox


class _Step(QAbstractButton):
    """An action, with its colour; or without one, the name at the top of its column."""

    def __init__(self, text: str, name: str, hue: QColor | None, marked: bool) -> None:
        super().__init__()
        self._text, self._hue, self._marked = text, hue, marked
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(self.fontMetrics().height() + 3)
        self.setMinimumWidth(self.sizeHint().width())

    def sizeHint(self) -> QSize:
        return QSize(max(min(self.fontMetrics().horizontalAdvance(self._text), 160) + 22, 72), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self._marked:
                painter.fillRect(box, Inks().fill(self._hue) if self._hue else tokens.accent)
            elif self.underMouse() or self.hasFocus():
                painter.fillRect(box, tokens.selected)
            if self._hue:
                painter.fillRect(QRectF(0, 1, 4, box.height() - 2), self._hue)
            painter.setPen(tokens.text if self._hue else tokens.surface if self._marked else tokens.muted)
            shown = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width() - 12)
            painter.drawText(box.adjusted(9, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, shown)
            if self.hasFocus():
                painter.setPen(tokens.text)
                painter.drawRect(box.adjusted(0, 0, -1, -1))


class Strip(QScrollArea):
    line_chosen = Signal(str)
    card_chosen = Signal(int, int)  # which deal since the root, from 0, and its card

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Actions so far")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_line(self, game: Game, furthest: str, line: str, cards: Cards) -> None:
        """The line goes on to `furthest`, so that stepping back forgets nothing."""
        content, spot = QWidget(), game.spot
        board = CardsField("Board", (len(spot.board),))
        board.set_cards(spot.board)
        board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row = hbox(_deal(game, game.root, board), on=content, margins=0, spacing=4)
        names = furthest.split("/") if furthest else []
        path = [game.nodes["/".join(names[:count])] for count in range(len(names) + 1)]
        current: QWidget = board
        for node, taken in zip(path, [*path[1:], None], strict=True):
            if node.deals:
                picker = self._picker(game, node, cards)
                row.addWidget(_deal(game, node, picker))
                if len(cards) < node.depth:
                    current = picker if node.line == line else current
                    break
            row.addWidget(column := self._decision(game, node, taken, node.line == line))
            current = column if node.line == line else current
        row.addStretch()
        if old := self.takeWidget():
            old.deleteLater()  # One of its buttons may be sending the signal that led here.
        self.setWidget(content)
        rows = min(max(len(node.children) for node in game.decisions), 7) + 1
        height = max(rows * (self.fontMetrics().height() + 3) + 4, content.minimumSizeHint().height())
        self.setFixedHeight(height + self.horizontalScrollBar().sizeHint().height())
        QTimer.singleShot(0, current, lambda: self.ensureWidgetVisible(current, 140, 0))

    def _picker(self, game: Game, node: Node, cards: Cards) -> CardsField:
        field, at = CardsField(f"{STREETS[node.table.street].capitalize()} card", (1,)), node.depth - 1
        field.set_cards(cards[at : at + 1], game.spot.board + game.spot.dead + cards[:at])
        field.picked.connect(lambda picked: self.card_chosen.emit(at, picked[0]))
        return field

    def _decision(self, game: Game, node: Node, taken: Node | None, is_current: bool) -> QWidget:
        frame, scenario = QFrame(frameShape=QFrame.Shape.StyledPanel), game.scenario
        choices = ActionLooks.at(node, scenario)
        column = vbox(on=frame, margins=1, spacing=0)
        title = "Showdown" if len(node.table.contenders) > 1 else "Hand over"
        if node.children:
            stack = amount(node.table.stacks[node.table.seat], scenario, unit=False)
            title = f"{scenario.names[node.table.seat]}  {stack}"
        steps = [(_Step(title, f"Go to {node.line or 'the start'}", None, is_current), node)]
        steps[0][0].setToolTip(tooltip("Look at this point. The figure is the stack behind."))
        for child, name, hue in zip(node.children, choices.names, choices.hues, strict=True):
            steps.append((_Step(name, f"Take {child.line}", hue, child is taken), child))
        for step, target in steps:
            step.clicked.connect(lambda _=False, line=target.line: self.line_chosen.emit(line))
            column.addWidget(step)
        column.addStretch()
        return frame


def _deal(game: Game, node: Node, cards: CardsField) -> QWidget:
    widget = QWidget()
    pot = amount(node.table.in_play, game.scenario, unit=False)
    parts = Label(f"{STREETS[node.table.street].capitalize()}  {pot}", "muted"), cards, Stretch()
    vbox(*parts, on=widget, margins=(4, 2, 4, 0), spacing=2)
    widget.setToolTip(tooltip(f"The pot is {pot}."))
    return widget
