"""The library browser: filters above a list that stays smooth however long it is."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from engine.base.arrays import Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from gecko_desktop.panels.hands import hand_list as columns
from gecko_desktop.panels.hands.filters import Filters
from gecko_desktop.panels.hands.hand_list import CardsDelegate, HandList
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.tables import show_as_rows
from gecko_desktop.workers.lane import Lane

_ORDERS: dict[int, Literal["time", "pot", "net"]] = {
    columns.TIME: "time",
    columns.POT: "pot",
    columns.RESULT: "net",
}


class _Found(NamedTuple):
    ids: Ints
    player: str | None
    total: int
    row: int  # Of the hand that was selected before, if it is still listed.


class Browser(QWidget):
    chosen = Signal(object)  # A `Row`, or None when the list is empty.

    def __init__(self, library: Path, new_lane: Callable[[str], Lane]) -> None:
        super().__init__()
        self._library = library
        self._imported: Ints | None = None
        self._announced: tuple[int, int | None] | None = None  # The hand's id, and the seat.
        self._sorted_by = columns.TIME, Qt.SortOrder.DescendingOrder
        self.filters, self.hands = Filters(library, new_lane), HandList(library, new_lane)
        self.count = Label(tone="muted", wrap=True)
        self.count.setAccessibleName("Hands listed")
        self.only_imported = QCheckBox("Last import only")
        self.only_imported.hide()
        self.view = self._make_view()
        self._lane = new_lane("hand search")
        self._lane.finished.connect(self._list)
        self._lane.failed.connect(self._fail)
        self.hands.lane.failed.connect(self._fail)
        self.filters.changed.connect(self.search)
        self.only_imported.clicked.connect(self.search)
        self.hands.rows_read.connect(self._announce)
        self.view.selectionModel().currentRowChanged.connect(self._announce)

        below = QHBoxLayout()
        below.addWidget(self.count, 1)
        below.addWidget(self.only_imported)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.filters)
        column.addWidget(self.view)
        column.addLayout(below)

    def show_imported(self, ids: Ints) -> None:
        self._imported, self._announced = ids, None
        self.filters.reset()
        self.only_imported.setChecked(True)
        self.only_imported.show()
        self.search()

    def search(self) -> None:
        column, direction = self._sorted_by
        search, path = replace(self.filters.search, order=_ORDERS[column]), self._library
        among = self._imported if self.only_imported.isChecked() else None
        selected = self._announced[0] if self._announced else 0

        def find(job: Job) -> _Found:
            with Library.open(path, job) as library:
                ids, total = library.find(search), len(library)
            ids = ids if among is None else ids[np.isin(ids, among)]
            ids = ids[::-1] if direction == Qt.SortOrder.DescendingOrder else ids
            return _Found(ids, search.player, total, int(np.argmax(ids == selected)) if len(ids) else 0)

        self.count.set_tone("muted")
        self.count.setText("Searching…")
        self._lane.submit(find)

    def _make_view(self) -> QTableView:
        view = QTableView()
        show_as_rows(view, "Hands", padding=8)
        view.setModel(self.hands)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        header, width = view.horizontalHeader(), view.fontMetrics().horizontalAdvance
        samples = ("2025-08-08 23:42", "PokerStars", "UTG+1", "", "", "6,609,748", "+3,530,625")
        for column, sample in enumerate(samples):
            view.setColumnWidth(column, width(sample) + 10)
        for column, cards in ((columns.HAND, 2), (columns.BOARD, 5)):
            view.setItemDelegateForColumn(column, CardsDelegate(view))
            view.setColumnWidth(column, cards * columns.CARD_WIDTH + 8)
        header.setSectionResizeMode(columns.SITE, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(*self._sorted_by)
        header.sectionClicked.connect(self._sort)
        return view

    def _sort(self, column: int) -> None:
        if column in _ORDERS:
            down = Qt.SortOrder.DescendingOrder
            self._sorted_by = (
                column,
                Qt.SortOrder.AscendingOrder if self._sorted_by == (column, down) else down,
            )
            self.search()
        self.view.horizontalHeader().setSortIndicator(*self._sorted_by)

    def _list(self, found: _Found) -> None:
        if self._lane.outdated:
            return
        self.hands.show_hands(found.ids, found.player)
        self.count.setText(f"{len(found.ids):,} of {found.total:,} hands" if found.total else "No hands yet")
        if len(found.ids):
            self.view.setCurrentIndex(self.hands.index(found.row, 0))
        else:
            self._announced = None
            self.chosen.emit(None)

    def _announce(self) -> None:
        current = self.view.currentIndex()
        if current.isValid() and (row := self.hands.row(current.row())):
            hand = int(self.hands.ids[current.row()]), row.seat
            if hand != self._announced:
                self._announced = hand
                self.chosen.emit(row)

    def _fail(self, fault: InputError) -> None:
        self.count.set_tone("error")
        self.count.setText(str(fault))
