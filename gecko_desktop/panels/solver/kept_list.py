"""The list of the queue and of what is kept."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from engine.base.memory import bytes_text
from engine.cards.deck import cards_text
from engine.solver.kept.library import Kept
from engine.text.formats import number
from gecko_desktop.panels.solver.runner import Runner
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import Index

_CARD = QSize(23, 19)


def duration(seconds: float) -> str:
    """To the digits that an estimate has."""
    for unit, length, below in (("s", 1, 90), ("min", 60, 90), ("hours", 3600, 48)):
        if seconds / length < below:
            count = max(round(seconds / length), 1)
            return f"{count if count < 15 else 5 * round(count / 5)} {unit}"
    return f"{seconds / 86400:.0f} days"


def state_of(kept: Kept, runner: Runner) -> str:
    progress, order = runner.progress, kept.order
    so_far = "" if kept.exploitability is None else f"{number(kept.exploitability)}%"
    if kept.flops:
        so_far = f"{kept.flops[0]:,} of {kept.flops[1]:,}" if kept.flops[0] < kept.flops[1] else "Done"
    quick = "Quick solve" if kept.quick and not kept.flops else ""
    if kept.fault:
        return kept.fault.removeprefix(f"{kept.path}: ")
    if order and progress and progress.path == kept.path:
        now = so_far if progress.exploitability is None else f"{number(progress.exploitability, 1)}% off"
        left = "" if progress.seconds_left is None else f", {duration(progress.seconds_left)} left"
        return "Pausing…" if order.paused else f"{now or ('Refining…' if quick else 'Starting…')}{left}"
    if order:
        state = "Paused" if order.paused else "Queued in another window" if runner.elsewhere else "Waiting"
        return f"{state} at {so_far}" if so_far else f"{quick}, {state.lower()}" if quick else state
    return so_far if kept.flops else quick or f"{so_far or 'No solve'}, {bytes_text(kept.size)}"


class _Rows(QStyledItemDelegate):
    def __init__(self, owner: "KeptList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + _CARD.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        kept, runner, tokens = self._owner.shown[index.row()], self._owner.runner, colours()
        box, metrics = QRectF(option.rect).adjusted(6, 4, -6, -6), option.fontMetrics
        painter.save()
        if index.row() == self._owner.currentRow():
            painter.fillRect(option.rect, tokens.selected)
        if runner.progress and runner.progress.path == kept.path:
            width = option.rect.width() * max(runner.progress.done, 0.02)
            painter.fillRect(QRectF(0, option.rect.bottom() - 2, width, 3), tokens.accent)

        def write(text: str, where: QRectF) -> None:
            shown = metrics.elidedText(
                " ".join(text[:200].split()), Qt.TextElideMode.ElideRight, int(where.width())
            )
            painter.drawText(where, Qt.AlignmentFlag.AlignVCenter, shown)

        painter.setPen(tokens.text)
        write(kept.title, QRectF(box.x(), box.y(), box.width(), metrics.height()))
        lower = QRectF(box.x(), box.bottom() - _CARD.height(), box.width(), _CARD.height())
        for card in kept.board:
            paint_card(painter, QRectF(lower.x(), lower.y(), _CARD.width() - 1, _CARD.height()), card)
            lower.setLeft(lower.left() + _CARD.width())
        painter.setPen(tokens.loss if kept.fault else tokens.muted)
        flops = f"{kept.flops[1]:,} flops{', quick' if kept.quick else ''}: " if kept.flops else ""
        write(flops + state_of(kept, runner), lower.adjusted(5 if kept.board else 0, 0, 0, 0))
        painter.restore()


class KeptList(QListWidget):
    chosen = Signal(object)

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.runner = runner
        self.shown: list[Kept] = []
        self.setAccessibleName("Solves")
        self.setItemDelegate(_Rows(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._choose)
        runner.progressed.connect(self.viewport().update)

    def fill(self, search: str, current: Path | None) -> None:
        def words(kept: Kept) -> str:
            return f"{kept.title} {cards_text(kept.board)} {cards_text(kept.board).replace(' ', '')}".lower()

        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.shown = [k for k in self.runner.kept if all(word in words(k) for word in search.lower().split())]
        for kept in self.shown:
            item, text = QListWidgetItem(self), f"{kept.title:.200} {cards_text(kept.board)}"
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{text}, {state_of(kept, self.runner)}")
            item.setToolTip(tooltip(f"{text}\n{kept.fault or kept.path}"))
            if kept.path == current:
                self.setCurrentItem(item)
        self.blockSignals(False)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _choose(self) -> None:
        if self.selectedItems():
            self.chosen.emit(self.shown[self.row(self.selectedItems()[0])].path)
