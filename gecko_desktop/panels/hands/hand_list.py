"""The list of hands. It holds only their ids, and reads the rows in view a page at a time."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from engine.base.arrays import Bools, Ints
from engine.cards.deck import cards_text
from engine.histories.played_hand import PlayedHand
from engine.text.formats import number as figure
from engine.tracker.filters import Marks
from gecko_desktop.panels.hands.units import USUALLY_IN_BIG_BLINDS
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.theme.suits import stamp_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.tables import RIGHT, Index, Role, RowsModel
from gecko_desktop.workers.lane import Workers
from gecko_desktop.workers.library import in_library

COLUMNS = ("Time", "Site", "Seat", "Hand", "Board", "Stack", "Pot", "Result", "Grade", "EV lost")
TIME, SITE, SEAT, HAND, BOARD, STACK, POT, RESULT, GRADE, LOST = range(len(COLUMNS))
CARD_WIDTH = 25
_PAGE, _PAGES_KEPT = 64, 40
_DISPLAY, _ALIGNMENT, _INK = map(int, (Role.DisplayRole, Role.TextAlignmentRole, Role.ForegroundRole))


class HandRow(NamedTuple):
    hand: PlayedHand
    seat: int | None  # The chosen player's, or else the hero's.
    texts: tuple[str, ...]


class HandList(RowsModel):
    rows_read = Signal()

    def __init__(self, workers: Workers) -> None:
        super().__init__()
        self.ids: Ints = np.zeros(0, dtype=np.int64)
        self.counted: Bools = np.zeros(0, bool)  # By row. The others are for study.
        self.marks = Marks(np.zeros(0), np.zeros(0, np.int64))
        self._in_big_blinds = USUALLY_IN_BIG_BLINDS
        self._player: str | None = None
        self._pages: dict[int, list[HandRow]] = {}
        self._wanted: list[int] = []
        self.lane = workers.lane("hand rows", self._receive)

    def show_hands(self, ids: Ints, counted: Bools, player: str | None) -> None:
        self.beginResetModel()
        self.lane.cancel()
        self.ids, self._player, self._pages, self._wanted = ids, player, {}, []
        self.counted = counted
        self.endResetModel()

    def show_marks(self, marks: Marks) -> None:
        self.marks = marks
        self.repaint()

    def use_big_blinds(self, wanted: dict[bool, bool]) -> None:
        if wanted != self._in_big_blinds:
            self._in_big_blinds = wanted
            self._receive({page: [row.hand for row in rows] for page, rows in self._pages.items()})

    def row(self, number: int) -> HandRow | None:
        """None until it has been read, which this sets going."""
        page, place = divmod(number, _PAGE)
        if rows := self._pages.get(page):
            return rows[place]
        if page not in self._wanted and 0 <= number < len(self.ids):
            self._wanted = [*self._wanted[-3:], page]  # Pages scrolled past are not worth reading.
            self._read({page: self.ids[page * _PAGE :][:_PAGE] for page in self._wanted})
        return None

    def shape(self) -> tuple[int, int]:
        return len(self.ids), len(COLUMNS)

    def head(self, column: int, role: int) -> Any:
        return COLUMNS[column] if role == _DISPLAY else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _INK) and index.column() >= GRADE:
            grade, lost = self.marks.of(self.ids[index.row()])
            if role == _INK:
                return {"mistake": colours().warning, "blunder": colours().loss}.get(grade, colours().muted)
            return grade if index.column() == GRADE else f"{figure(lost, 1)} bb" if lost else ""
        if role == _DISPLAY and index.isValid():
            return row.texts[index.column()] if (row := self.row(index.row())) else ""
        if role == _ALIGNMENT and index.column() >= STACK:
            return RIGHT
        if role == _INK and index.isValid() and not self.counted[index.row()]:
            return colours().muted
        if role == _INK and index.column() == RESULT and (row := self.row(index.row())):
            return {"+": colours().gain, "-": colours().loss}.get(row.texts[RESULT][:1])
        return None

    def _read(self, pages: dict[int, Ints]) -> None:
        self.lane.submit(in_library(lambda library: {at: library.fetch(ids) for at, ids in pages.items()}))

    def _receive(self, pages: dict[int, list[PlayedHand]]) -> None:
        self._wanted = [page for page in self._wanted if page not in pages]
        for page, hands in pages.items():
            self._pages[page] = list(map(self._describe, hands))
            first = page * _PAGE
            self.dataChanged.emit(self.index(first, 0), self.index(first + len(hands) - 1, RESULT))
        for page in list(self._pages)[:-_PAGES_KEPT]:
            del self._pages[page]
        self.rows_read.emit()

    def _describe(self, hand: PlayedHand) -> HandRow:
        seat = hand.seat_named(self._player) if self._player else hand.hero
        words = Wording(hand, self._in_big_blinds[bool(hand.tournament)])
        position, cards, stack, result = "", "", "", ""
        if seat is not None:
            position, cards = hand.positions[seat], cards_text(hand.cards[seat])
            stack = f"{figure(hand.effective_stack(seat) / hand.big_blind, 0)} bb"
            result = words.amount(hand.net(seat), signed=True)
        when = hand.local_time[:16] or f"hand {hand.ordinal + 1}"
        texts = (
            when,
            hand.site,
            position,
            cards,
            cards_text(hand.board),
            stack,
            words.amount(hand.total_pot),
            result,
        )
        return HandRow(hand, seat, texts)


class CardsDelegate(QStyledItemDelegate):
    """Draws the cards whose text the model gives to screen readers."""

    def displayText(self, value: Any, locale: Any) -> str:
        return ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model, cell = index.model(), option.rect
        if isinstance(model, HandList) and (row := model.row(index.row())):
            held = () if row.seat is None else sorted(row.hand.cards[row.seat], reverse=True)
            for place, card in enumerate(row.hand.board if index.column() == BOARD else held):
                left = cell.x() + 2 + place * CARD_WIDTH
                stamp_card(painter, QRectF(left, cell.y() + 2, CARD_WIDTH - 1, cell.height() - 4), card)
