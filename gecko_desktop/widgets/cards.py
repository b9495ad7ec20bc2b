"""Showing and choosing cards."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QLineEdit, QSizePolicy

from engine.base.errors import InputError
from engine.cards.deck import Cards, card_text, cards_text, parse_cards
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import button, place_popup
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout, hbox, vbox

BOARD_COUNTS = (0, 3, 4, 5)
_GAP = 3


class CardsField(QAbstractButton):
    """A row of cards. A click, the space bar or typing a card opens the deck.

    `picked` gives each choice whose size is one of `counts`. The owner answers with `set_cards`.
    """

    picked = Signal(object)
    deck_closed = Signal()

    def __init__(self, name: str, counts: Collection[int] = BOARD_COUNTS, height: int = 38) -> None:
        super().__init__()
        self.cards: Cards = ()
        self.taken: frozenset[int] = frozenset()
        self.counts, self._most = counts, max(counts)
        self.popup: DeckPopup | None = None
        self._card = QSize(round(0.76 * height) if height > 28 else round(1.25 * height), height)
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self.open_deck)

    def set_cards(self, cards: Iterable[int], taken: Iterable[int] = ()) -> None:
        """`taken` cards are in use elsewhere, and cannot be chosen."""
        cards, self.taken = tuple(cards), frozenset(taken)
        if (cards, max(self.counts)) != (self.cards, self._most):
            self.cards, self._most = cards, max(self.counts)
            self.setAccessibleDescription(cards_text(cards))
            self.updateGeometry()
            self.update()

    def open_deck(self) -> "DeckPopup":
        self.popup = self.popup or DeckPopup(self)
        self.popup.open()
        return self.popup

    def close_deck(self) -> None:
        if self.popup:
            self.popup.hide()

    @property
    def deck_is_open(self) -> bool:
        return self.popup is not None and self.popup.isVisible()

    def sizeHint(self) -> QSize:
        return QSize(self._places() * (self._card.width() + _GAP) + 1, self._card.height() + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            typed = self.open_deck().text
            typed.clear()
            typed.insert(event.text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and 0 in self.counts:
            self.picked.emit(())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            for place in range(self._places()):
                box = QRectF(2 + place * (self._card.width() + _GAP), 2, *self._card.toTuple())
                paint_card(painter, box, self.cards[place] if place < len(self.cards) else None)
                if place == len(self.cards):
                    painter.setPen(colours().muted)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "+")
            if self.hasFocus():
                painter.setPen(colours().accent)
                painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), 3, 3)

    def _places(self) -> int:
        return self._most if self._most <= 5 else min(5, len(self.cards) + 1)


class CardButton(QAbstractButton):
    """A card of a deck to choose from; with None, an empty face."""

    def __init__(self, card: int | None, name: str, size: tuple[int, int]) -> None:
        super().__init__()
        self.card = card
        self.setCheckable(True)
        self.setFixedSize(*size)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill = colours().selected if self.isChecked() else None
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.2)
            paint_card(painter, QRectF(self.rect()), self.card, fill)
            self.paint_marks(painter)

    def paint_marks(self, painter: QPainter) -> None:
        if self.isChecked():
            painter.setPen(QPen(colours().accent, 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 3, 3)


class DeckPopup(QFrame):
    """All 52 cards and a line to type them in. Each whole choice takes effect at once."""

    def __init__(self, field: CardsField) -> None:
        super().__init__(field, Qt.WindowType.Popup)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._field = field
        self._chosen: Cards = ()
        self.text = QLineEdit(placeholderText="Type cards, such as Kc 9d 7s")
        self.text.setAccessibleName(f"{field.accessibleName()} as text")
        self.text.textEdited.connect(self._read)
        self.text.returnPressed.connect(self._finish)
        self.hint = Label(tone="muted")
        self.buttons = [CardButton(card, card_text(card), (32, 28)) for card in range(52)]
        deck = grid_layout(spacing=TIGHT)
        for card, push in enumerate(self.buttons):
            deck.addWidget(push, 3 - (card & 3), 12 - (card >> 2))
            push.clicked.connect(lambda _=False, card=card: self._toggle(card))
        top = hbox((self.text, 1), button("Clear", lambda: self._choose(())), button("Done", self._finish))
        vbox(top, deck, self.hint, on=self)

    def open(self) -> None:
        self._show(self._field.cards)
        self.text.setText(cards_text(self._chosen))
        place_popup(self, self._field, self._field.rect().bottomLeft())
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._chosen:
            self._offer()
        self._field.deck_closed.emit()

    def _toggle(self, card: int) -> None:
        chosen, most = self._chosen, max(self._field.counts)
        if card in chosen:
            self._choose(tuple(other for other in chosen if other != card))
        else:
            # With no room left, a board changes its last card and a hand starts again.
            kept = chosen if len(chosen) < most else chosen[:-1] if most > 2 else ()
            self._choose((*kept, card))
            if len(self._chosen) == most <= 2:
                self.hide()

    def _choose(self, cards: Cards) -> None:
        self._show(cards)
        self.text.setText(cards_text(cards))
        if cards:  # No cards at all is usually on the way to others, so that waits until the deck closes.
            self._offer()

    def _read(self) -> bool:
        try:
            cards = parse_cards(self.text.text())
            for card in self._field.taken.intersection(cards):
                raise InputError(f"{card_text(card)} is already in use")
        except InputError as error:
            self.hint.setText(error.cause)
            return False
        self._show(cards)
        return len(cards) in self._field.counts

    def _finish(self) -> None:
        if self._read():
            self._offer()
            self.hide()
        else:
            self.hint.set_tone("error")

    def _offer(self) -> None:
        if len(self._chosen) in self._field.counts and self._chosen != self._field.cards:
            self._field.picked.emit(self._chosen)

    def _show(self, cards: Cards) -> None:
        self._chosen = cards
        for push in self.buttons:
            push.setChecked(push.card in cards)
            push.setEnabled(push.card not in self._field.taken)
        counts = self._field.counts
        missing = min((count - len(cards) for count in counts if count >= len(cards)), default=None)
        too_many = f"Choose at most {max(counts)} cards."
        self.hint.set_toned(
            too_many if missing is None else f"Choose {missing} more." if missing else "", "muted"
        )
