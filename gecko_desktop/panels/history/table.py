"""The history as a table: a row for each action, and a bar for what is left of each range after it."""

from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from engine.cards.deck import Cards, cards_text
from engine.scenario.game import Game
from engine.scenario.model import HistoryEntry, Policy, Scenario
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, STREETS
from engine.text.formats import amount, number, percent
from engine.text.policies import POLICY_WORDS
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import Index, Role, RowsModel, Table

STREET, ACTION, POT, NARROWING, FIRST_RANGE = range(5)
_HEADINGS = ("Street", "Action", "Pot", "Narrowed by")
_WIDTHS = {STREET: 13, ACTION: 29, POT: 10}  # in digits
NARROWINGS: dict[Policy | None, str] = {
    name: words.name.capitalize() for name, words in POLICY_WORDS.items() if name not in ("best", "frequency")
}
NARROWINGS[None] = "Nothing"


class Combos(NamedTuple):
    """One range's weighted combos around one action."""

    start: float
    before: float
    after: float


class HistoryRow(NamedTuple):
    words: tuple[str, ...]
    dealt: Cards  # just before this action
    seat: int


class HistoryModel(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[HistoryRow] = []
        self.seats: list[tuple[int, str]] = []  # the players who reach the tree with a range
        self.combos: dict[tuple[int, int], Combos] = {}  # by entry and seat
        self.dimmed = False

    def show_game(self, game: Game) -> None:
        scenario, rows = game.scenario, _rows(game)
        ranged = () if scenario.typed else game.spot.table.contenders
        seats = [(seat, scenario.names[seat]) for seat in ranged]
        if (len(rows), seats) != (len(self.rows), self.seats):
            self.beginResetModel()
            self.rows, self.seats, self.combos = rows, seats, {}
            self.endResetModel()
        elif rows != self.rows:
            self.rows = rows
            self.repaint()

    def show_combos(self, combos: dict[tuple[int, int], Combos], dimmed: bool) -> None:
        if (combos, dimmed) != (self.combos, self.dimmed):
            self.combos, self.dimmed = combos, dimmed
            self.repaint()

    def seat_at(self, index: Index) -> int | None:
        return self.seats[index.column() - FIRST_RANGE][0] if index.column() >= FIRST_RANGE else None

    def combos_at(self, index: Index) -> Combos | None:
        seat = self.seat_at(index)
        return None if seat is None else self.combos.get((index.row(), seat))

    def shape(self) -> tuple[int, int]:
        return len(self.rows), FIRST_RANGE + len(self.seats)

    def head(self, column: int, role: int) -> Any:
        name = _HEADINGS[column] if column < FIRST_RANGE else self.seats[column - FIRST_RANGE][1]
        if role == Role.ToolTipRole and column >= FIRST_RANGE:
            return tooltip(f"The combos in {name}'s range after each action, by weight")
        return name if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if index.column() < FIRST_RANGE:
            text = self.rows[index.row()].words[index.column()]
        elif not (combos := self.combos_at(index)):
            return None
        elif role == Role.DisplayRole:
            text = number(combos.after, 0 if combos.after >= 10 else 1)
        else:
            kept = percent(combos.after / combos.before if combos.before else None)
            text = f"{number(combos.after, 1)} of {number(combos.before, 1)} combos go on ({kept})"
        return text if role == Role.DisplayRole else tooltip(text)


class HistoryCells(QStyledItemDelegate):
    """Draws the cards that open a street, and the range bars."""

    def __init__(self, model: HistoryModel) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        shows_cards = index.column() == STREET and self._model.rows[index.row()].dealt
        if shows_cards or index.column() >= FIRST_RANGE:
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        row, box = self._model.rows[index.row()], QRectF(option.rect).adjusted(3, 2, -3, -2)
        seat, combos = self._model.seat_at(index), self._model.combos_at(index)
        if index.column() == STREET:
            width = min(1.3 * box.height(), box.width() / max(1, len(row.dealt)))
            for place, card in enumerate(row.dealt):
                paint_card(painter, QRectF(box.x() + place * width, box.y(), width - 1, box.height()), card)
        elif combos and seat is not None:
            acts, ink = seat == row.seat, colours().player(seat)
            painter.save()
            painter.setOpacity(0.4 if self._model.dimmed else 1)
            for count, opacity in ((combos.before, 0.12), (combos.after, 0.45 if acts else 0.1)):
                width = box.width() * count / combos.start if combos.start else 0
                painter.fillRect(QRectF(box.x(), box.y(), width, box.height()), faded(ink, opacity))
            painter.setPen(colours().text if acts else colours().muted)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, index.data())
            painter.restore()


def history_table(model: HistoryModel) -> Table:
    table = Table("Actions of the history", model, padding=7, striped=False)
    table.setItemDelegate(HistoryCells(model))
    heading, digit = table.horizontalHeader(), table.fontMetrics().horizontalAdvance("0")
    heading.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    heading.setDefaultSectionSize(16 * digit)
    heading.setMinimumSectionSize(9 * digit)
    heading.setSectionResizeMode(NARROWING, QHeaderView.ResizeMode.Stretch)
    for column, digits in _WIDTHS.items():
        heading.resizeSection(column, digits * digit)
    return table


def _rows(game: Game) -> list[HistoryRow]:
    scenario, rows, street = game.scenario, [], None
    for entry, move in zip(scenario.history, game.spot.history, strict=True):
        opens = move.before.street != street
        dealt = game.spot.board[BOARD_SIZES[street or 0] : BOARD_SIZES[move.before.street]]
        street = move.before.street
        heading = f"{STREETS[street].capitalize()} {cards_text(dealt)}".strip() if opens else ""
        pot = amount(move.after.in_play, scenario)
        words = heading, _move_words(move, scenario), pot, _narrowing_words(entry)
        rows.append(HistoryRow(words, dealt, move.seat))
    return rows


def narrowing(entry: HistoryEntry) -> Policy | None:
    """The policy by which an entry narrows a range. A frequency treats every hand alike, so it does not."""
    if entry.policy is None:
        return None if entry.hands is None else "hands"
    return None if entry.policy == "frequency" else entry.policy


def _narrowing_words(entry: HistoryEntry) -> str:
    policy = narrowing(entry)
    return f"{entry.hands:.200}" if policy == "hands" else NARROWINGS[policy].lower() if policy else ""


def _move_words(move: Move, scenario: Scenario) -> str:
    words = f"{scenario.names[move.seat]} {move.do}s"
    if move.do in ("fold", "check"):
        return words
    size = amount(move.to if move.aggressive else move.cost, scenario)
    return f"{words} {'to ' if move.do == 'raise' else ''}{size}{', all in' if move.all_in else ''}"
