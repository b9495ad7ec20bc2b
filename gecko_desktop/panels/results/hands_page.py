"""The list of hands, smooth however long it is, with the replayer and each hand's tags and note."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QHeaderView, QVBoxLayout, QWidget

from engine.base.arrays import Bools, Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.live_log import NO_SESSION, LiveLog
from engine.histories.notebook import Remarks
from engine.histories.played_hand import PlayedHand
from engine.text.live import title
from engine.text.results import hands_csv
from engine.tracker.books import Books
from engine.tracker.filters import Marks, SelectedHands
from engine.tracker.live import LiveSessions
from gecko_desktop.panels.hands import hand_list as columns
from gecko_desktop.panels.hands.hand_list import CardsDelegate, HandList
from gecko_desktop.panels.hands.replayer import Replayer
from gecko_desktop.panels.hands.units import in_big_blinds, keep_unit
from gecko_desktop.panels.results.changes import Changes, on_delete
from gecko_desktop.panels.results.grader import Grader
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.panels.results.page import Page, Work, study_of
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.places import REVIEW
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import SNUG
from gecko_desktop.widgets.controls import TextField, button, menu_button
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, splitter, vbox
from gecko_desktop.widgets.tables import Table

if TYPE_CHECKING:
    from gecko_desktop.panels.review.place import ReviewPlace

_ORDERS: dict[int, Literal["time", "pot", "net", "stack"]] = {
    columns.TIME: "time",
    columns.STACK: "stack",
    columns.POT: "pot",
    columns.RESULT: "net",
}
_SESSIONS_TO_A_MENU = 25


class _Found(NamedTuple):
    ids: Ints
    counted: Bools  # For each, whether it is part of the results.
    total: int
    row: int  # Of the hand that was selected before, or else of the one that has taken its place.
    live: LiveSessions
    marks: Marks
    waiting: bool  # Some are yet to be graded.


class HandsPage(Page):
    tagged = Signal()
    with_study = True

    def __init__(
        self, workbench: Workbench, books: Books, notes: NotebookQueue, changes: Changes, grader: Grader
    ) -> None:
        super().__init__(workbench, books, "Hands")
        self._notes, self._changes = notes, changes
        self._imported: Ints | None = None
        self._announced: tuple[int, int | None] | None = None  # The hand's id, and the seat.
        self._vacant = 0  # The row of a hand that has just been removed.
        self._sorted_by = columns.TIME, Qt.SortOrder.DescendingOrder
        self.hands, self.replayer = HandList(workbench.workers), Replayer()
        self.listed = Label(tone="muted", name="Hands listed")
        self.only_imported = QCheckBox("Last import only")
        self.big_blinds = QCheckBox("Amounts in big blinds")
        self.tags = TextField("Tags", "Tags, with commas between", self._keep_remarks)
        self.note = TextField("Note", "Note on this hand", self._keep_remarks)
        self.counts = QCheckBox("Count in results")
        why = "Hands that you enter or paste are for study, and count only if you say so"
        self.counts.setToolTip(tooltip(why))
        self.remove = button("Remove", self._remove, "The selected hands, from the library. Delete")
        self.session = menu_button("Session", "Attach the selected hands to a live session")
        self.session.menu().aboutToShow.connect(self._list_sessions)
        self._live: LiveSessions | None = None
        self.grade = button("Grade these", lambda: grader.start(self.wanted), "In the background")
        tip = "Opens Review at the next mistake, from the selected hand down the list"
        self.mistakes = button("Review mistakes", self._review_mistakes, tip)
        self._marking = workbench.workers.lane("hands' grades", self._show_marks, on_fault=workbench.warn)
        grader.graded.connect(self._follow_grades)
        self.view = self._make_view()
        self._studying = self.study_lane(self.replayer.study, self._refuse)
        self.hands.lane.failed.connect(workbench.warn)
        self.hands.rows_read.connect(self._announce)
        self.view.selectionModel().currentRowChanged.connect(self._announce)
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        self.counts.clicked.connect(self._count)
        on_delete(self.view, self.remove)
        self.view.activated.connect(self.replayer.ask_to_review)
        self.only_imported.clicked.connect(lambda: self.refresh())
        self.replayer.review_asked.connect(self._review)
        self.replayer.study_asked.connect(self._study)
        self.big_blinds.toggled.connect(self._use_big_blinds)
        self._show_unit(False)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.replayer.ask_to_study)
        self._lay_out()

    @property
    def selected_ids(self) -> Ints:
        return self.hands.ids[self._selected_rows()]

    def note_import(self, ids: Ints, only: bool) -> None:
        self._imported, self._announced = ids, None
        self.only_imported.setChecked(only)
        self.only_imported.show()

    def has_something(self, selection: SelectedHands) -> bool:
        return bool(len(selection.hands))

    def work(self) -> Work:
        (column, direction), selected = self._sorted_by, self._announced[0] if self._announced else 0
        among = self._imported if self.only_imported.isChecked() else None
        vacant, books = self._vacant, self.books
        self._marking.cancel()

        def work(selection: SelectedHands, job: Job) -> _Found:
            marks, ids = books.marks(selection, job), selection.listed(_ORDERS.get(column, "time"))
            if column not in _ORDERS:
                keys = marks.worst if column == columns.GRADE else np.nan_to_num(marks.lost, nan=-1)
                ids = ids[np.argsort(keys[ids - 1], kind="stable")]
            ids = ids if among is None else ids[np.isin(ids, among)]
            ids = ids[::-1] if direction == Qt.SortOrder.DescendingOrder else ids
            rows, ledger = np.flatnonzero(ids == selected), selection.ledger
            row = int(rows[0]) if len(rows) else min(vacant, len(ids) - 1)
            return _Found(
                ids,
                ledger.counted[ids - 1],
                int(ledger.present.sum()),
                row,
                books.live(job, ledger),
                marks,
                _is_waiting(selection, marks),
            )

        return work

    def show_result(self, found: _Found) -> None:
        spans = self._spans() if np.array_equal(found.ids, self.hands.ids) else []
        self._vacant, self._live = 0, found.live
        self.session.setVisible(bool(found.live.by_id))
        self._show_marks((found.marks, found.waiting))
        self.hands.show_hands(found.ids, found.counted, self.wanted.player or None)
        for_study = len(found.ids) - int(found.counted.sum())
        apart = f", {for_study:,} for study" if for_study else ""
        self.listed.setText(f"{len(found.ids):,} of {found.total:,} hands{apart}")
        for field in (self.tags, self.note):
            field.setEnabled(bool(len(found.ids)))
        self._follow_selection()
        if len(found.ids):
            self.view.setCurrentIndex(self.hands.index(found.row, 0))
            for top, bottom in spans:
                rows = QItemSelection(self.hands.index(top, 0), self.hands.index(bottom, columns.LOST))
                self.view.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.Select)
        else:
            self._announced = None
            self.replayer.show_hand(None)

    def csv(self) -> Callable[[Job], str]:
        path, ids, player = self.books.path, self.hands.ids, self.wanted.player
        return partial(hands_csv, path, ids, player, self.hands.marks)

    def hideEvent(self, event: Any) -> None:
        self.replayer.play.setChecked(False)

    def _lay_out(self) -> None:
        left = QWidget()
        remarks = hbox((self.tags, 2), (self.note, 3), self.counts, self.session, self.remove)
        below = hbox((self.listed, 1), self.only_imported, self.big_blinds, self.grade, self.mistakes)
        self.only_imported.hide()
        vbox(self.view, remarks, below, on=left, margins=(0, 0, SNUG, 0))
        halves = splitter(left, self.replayer, sizes=(1300, 760))
        QVBoxLayout(self.content).addWidget(halves)

    def _make_view(self) -> Table:
        view = Table("Hands", self.hands, padding=8)
        view.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        header, width = view.horizontalHeader(), view.fontMetrics().horizontalAdvance
        samples = (
            "2025-08-08 23:42",
            "PokerStars",
            "UTG+1",
            "",
            "",
            "888 bb",
            "609,748",
            "+530,625",
            "blunder",
            "88.8 bb",
        )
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
        if column in (*_ORDERS, columns.GRADE, columns.LOST):
            down, up = Qt.SortOrder.DescendingOrder, Qt.SortOrder.AscendingOrder
            self._sorted_by = column, up if self._sorted_by == (column, down) else down
            self.refresh()
        self.view.horizontalHeader().setSortIndicator(*self._sorted_by)

    def _announce(self) -> None:
        current = self.view.currentIndex()
        if not (current.isValid() and (row := self.hands.row(current.row()))):
            return
        hand = int(self.hands.ids[current.row()]), row.seat

        def show(remarks: Remarks | None = None) -> None:
            if self._announced == hand:
                self.tags.show_text(", ".join(remarks.tags) if remarks else "")
                self.note.show_text(remarks.note if remarks else "")
                for field in (self.tags, self.note):
                    field.setReadOnly(remarks is None)  # Or typing could replace a note that is yet to show.

        if hand != self._announced:
            self._announced = hand
            self._show_unit(bool(row.hand.tournament))
            self.replayer.show_hand(row.hand, row.seat)
            show()
            self._notes.ask(lambda notebook: notebook.remarks(hand[0]), show)

    def _spans(self) -> list[tuple[int, int]]:
        """The first and last of each run of selected rows, of which there may be a million."""
        chosen = self.view.selectionModel().selection()
        return [(chosen.at(at).top(), chosen.at(at).bottom()) for at in range(chosen.count())]

    def _selected_rows(self) -> Ints:
        chosen = np.zeros(len(self.hands.ids), bool)
        for top, bottom in self._spans():
            chosen[top : bottom + 1] = True
        return np.flatnonzero(chosen)

    def _follow_selection(self) -> None:
        counted = self.hands.counted[self._selected_rows()]
        some = Qt.CheckState.PartiallyChecked if counted.any() else Qt.CheckState.Unchecked
        self.counts.setCheckState(Qt.CheckState.Checked if len(counted) and counted.all() else some)
        self.remove.setText(f"Remove {len(counted):,}" if len(counted) > 1 else "Remove")
        for control in (self.counts, self.session, self.remove):
            control.setEnabled(bool(len(counted)))

    def _remove(self) -> None:
        rows = self._selected_rows()
        ids, self._vacant = self.hands.ids[rows], int(rows[0])
        self.view.clearSelection()  # Or a second press would remove them again.
        what = _hands(len(ids))
        self._changes.make(
            f"Remove {what}", lambda library: library.remove(ids), lambda library: library.restore(ids)
        )
        self._changes.offer_undo(f"Removed {what}.")

    def _count(self) -> None:
        rows = self._selected_rows()
        wanted = not self.hands.counted[rows].all()
        ids = self.hands.ids[rows[self.hands.counted[rows] != wanted]]
        self.hands.counted[rows] = wanted
        self._follow_selection()
        self._changes.make(
            f"Count {_hands(len(ids))}" if wanted else f"Keep {_hands(len(ids))} for study",
            lambda library: library.set_counted(ids, wanted),
            lambda library: library.set_counted(ids, not wanted),
        )

    def _follow_grades(self) -> None:
        """The list keeps its order and its place while grades come in."""
        books, wanted = self.books, self.wanted

        def work(job: Job) -> tuple[Marks, bool]:
            selection = books.select(wanted, job, with_study=True)
            return (marks := books.marks(selection, job)), _is_waiting(selection, marks)

        if self.isVisible():
            self._marking.submit(work)
        else:
            self.outdate(wanted)

    def _show_marks(self, found: tuple[Marks, bool]) -> None:
        self.hands.show_marks(found[0])
        self.grade.setVisible(found[1])

    def _review(self, hand: PlayedHand) -> None:
        from engine.tracker.mistakes import HandsToReview

        self.bench.review(hand)
        hands = HandsToReview(self.books, self.hands.ids, self.wanted.player)
        cast("ReviewPlace", self.bench.show_place(REVIEW)).mistakes.follow(
            hands, self.view.currentIndex().row()
        )

    def _review_mistakes(self) -> None:
        if self.replayer.review.isEnabled():
            self.replayer.ask_to_review()
            cast("ReviewPlace", self.bench.show_place(REVIEW)).mistakes.go_on()

    def _list_sessions(self) -> None:
        assert self._live
        menu, live = self.session.menu(), self._live
        menu.clear()
        now = np.unique(live.of_hand[self.hands.ids[self._selected_rows()] - 1]).tolist()
        titles = {NO_SESSION: "None"} | {id_: title(live.by_id[id_]) for id_ in reversed(live.by_id)}
        for at, (id_, text) in enumerate(titles.items()):
            if at and not at % _SESSIONS_TO_A_MENU:
                menu = menu.addMenu("Earlier")
            entry = add_entry(menu, text, partial(self._attach, id_))
            entry.setCheckable(True)
            entry.setChecked(now == [id_])

    def _attach(self, session: int) -> None:
        assert self._live
        ids = self.hands.ids[self._selected_rows()].tolist()
        before, after = {id_: self._live.attached.get(id_) for id_ in ids}, dict.fromkeys(ids, session)
        self._changes.make(
            f"{'Attach' if session else 'Detach'} {_hands(len(ids))}",
            lambda library: LiveLog(library).attach(after),
            lambda library: LiveLog(library).attach(before),
        )

    def _keep_remarks(self) -> None:
        if self._announced:
            hand, tags, note = self._announced[0], self.tags.text(), self.note.text()
            self.tags.show_text(tags)
            self.note.show_text(note)
            self._notes.ask(
                lambda notebook: notebook.set_remarks(hand, tags.split(","), note),
                lambda _: self.tagged.emit(),
            )

    def _use_big_blinds(self, wanted: bool) -> None:
        keep_unit(
            self.bench.settings,
            tournament := bool(self.replayer.hand and self.replayer.hand.tournament),
            wanted,
        )
        self._show_unit(tournament)

    def _show_unit(self, tournament: bool) -> None:
        """The box is for the selected hand's kind of game."""
        by_kind = {kind: in_big_blinds(self.bench.settings, kind) for kind in (False, True)}
        with QSignalBlocker(self.big_blinds):
            self.big_blinds.setChecked(by_kind[tournament])
        self.hands.use_big_blinds(by_kind)
        self.replayer.use_big_blinds(by_kind[tournament])

    def _study(self, hand: PlayedHand, turn: int) -> None:
        unit, books = "bb" if self.big_blinds.isChecked() else "chips", self.books
        self._studying.submit(lambda job: study_of(hand, turn, books, job).but(unit=unit))

    def _refuse(self, fault: InputError) -> None:
        self.replayer.question.setText(f"Cannot study this: {fault}")


def _is_waiting(selection: SelectedHands, marks: Marks) -> bool:
    return bool(np.isnan(marks.lost[selection.of_seats("hand")[selection.of_seats("face_up")]]).any())


def _hands(count: int) -> str:
    return "1 hand" if count == 1 else f"{count:,} hands"
