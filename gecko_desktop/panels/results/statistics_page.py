"""The statistics beside the pool's and best play's, and the selected one by seat and on the grid."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.jobs import Job
from engine.cards.combos import cell_text
from engine.ranges.cells import cell_means
from engine.text import results as sheets
from engine.text.formats import percent
from engine.text.statistics import STATISTIC_WORDS
from engine.tracker.books import Books
from engine.tracker.comparison import Split, compare, split
from engine.tracker.filters import Filter, SelectedHands
from engine.tracker.real_ranges import RealRange, SolvedRange, real_range, solved_range
from engine.tracker.statistics import STATISTICS
from gecko_desktop.panels.results.grader import Grader
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.pictures import real_picture, solved_picture
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.grid.hand_grid import HandGrid, PickingGrid
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import add_row, grid_layout, hbox, splitter, vbox
from gecko_desktop.workers.lane import Task

_YARDSTICKS = (
    "The pool is everyone else in these games. Best play has your cards in your graded spots. Pluribus is "
    "the bot and its professional opponents, six-handed, 100 bb deep and without rake."
)
_KEYS = tuple(STATISTICS)
_OPENERS = {"": "Every chance", "yes": "Taken", "no": "Not taken"}  # By the filter's `taken`.


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, books: Books, selection: SelectedHands, job: Job) -> None:
        self.selection = selection = selection.one_game()
        self.sample = sample = books.sample(selection, job)
        who, kind = selection.wanted.player or "You", selection.wanted.game
        self.waiting = sample.waiting if sample else int(selection.of_seats("face_up").sum())
        so_far = f", of which {sample.graded if sample else 0:,} are graded" * bool(self.waiting)
        self.heading = f"{who}, in {len(selection.seats):,} {kind} hands{so_far}"
        self.statistics = sheets.statistics(compare(selection, sample))


class _Ranges(NamedTuple):
    wanted: Filter
    real: RealRange
    solved: SolvedRange | None = None


class StatisticsPage(Page):
    player_chosen = Signal(str)
    hands_asked = Signal(object)  # The filter that shows them.

    def __init__(self, workbench: Workbench, books: Books, grader: Grader) -> None:
        super().__init__(workbench, books, "Statistics")
        self._grader, self._key, self._parts = grader, _KEYS[0], list[Split]()
        self._shown: _Shown | None = None
        self._asked: object = None  # What the grids are of.
        self.ranges: _Ranges | None = None
        self._own, self._best = Label(tone="muted", shrinks=True), Label(tone="muted", shrinks=True)
        self._splitting = workbench.workers.lane("one statistic", self._show_parts, on_fault=workbench.warn)
        self._solving = workbench.workers.lane(
            "real range", self._show_ranges, on_fault=workbench.warn, doing="Solving this game"
        )
        self._solving.partial.connect(self._show_ranges)
        self._solving.progressed.connect(lambda done: self._best.setText(f"Solving best play… {done:.0%}"))
        self.heading, self.meaning = Label(bold=True, name="Whose statistics"), Label(bold=True, wrap=True)
        self.table, self.parts = SheetView("Statistics", -1), SheetView("The statistic by seat", -1)
        self.mine = button("Back to mine", lambda: self.player_chosen.emit(""))
        self.openers = {taken: button(name, partial(self._open, taken)) for taken, name in _OPENERS.items()}
        self.real, self.solved = PickingGrid("The real range"), HandGrid("Best play's range")
        self.real.describe = self.solved.describe = self._describe
        self.real.picked.connect(lambda cell: self._open("", cards=cell_text(cell)))
        self.table.picked.connect(self._split)
        self.table.opened.connect(lambda row: self.hands_asked.emit(self._whole.but(situation=_KEYS[row])))
        self.parts.picked.connect(self._follow_part)
        self.parts.opened.connect(lambda: self._open(""))
        grader.graded.connect(lambda: None if self.lane.busy else self.outdate(self.wanted))
        theme().changed.connect(self._draw)
        self._lay_out()

    def work(self) -> Work:
        return partial(_Shown, self.books)

    def show_result(self, shown: _Shown) -> None:
        self._shown = shown
        if shown.waiting and not self._grader.stopped:
            self._grader.start(self.wanted)
        self.heading.setText(shown.heading)
        self.table.show_sheet(shown.statistics)
        self.mine.setVisible(bool(self.wanted.player))
        if self.table.row is None:
            self.table.pick(_KEYS.index(self.wanted.situation or "open"))

    def csv(self) -> Callable[[Job], str]:
        sheet = (self.parts if self.parts.hasFocus() else self.table).sheet
        return lambda _: sheet.csv

    def _lay_out(self) -> None:
        left, right, self._grids = QWidget(), QWidget(), QWidget()
        vbox(hbox((self.heading, 1), self.mine), self.table, Label(_YARDSTICKS, "muted", wrap=True), on=left)
        grids = grid_layout(self._grids, margins=0, stretch={0: 1, 1: 1})
        add_row(grids, 0, self._own, self._best)
        add_row(grids, 1, self.real, self.solved)
        opening = hbox((Label("Show the hands", "muted"), 1), *self.openers.values())
        vbox(self.meaning, (self.parts, 2), opening, (self._grids, 3), on=right)
        vbox(splitter(left, right, sizes=(920, 1080)), on=self.content, margins=0)

    @property
    def _whole(self) -> Filter:
        assert self._shown
        return self._shown.selection.wanted.but(situation=self._key, taken="")

    @property
    def _part(self) -> Filter:
        row = self.parts.row
        return self._whole if row is None else self._whole.but(**self._parts[row].where)

    def _split(self, row: int) -> None:
        assert self._shown
        key, shown = _KEYS[row], self._shown
        self._splitting.submit(lambda _: (key, split(shown.selection, key, shown.sample)))

    def _show_parts(self, found: tuple[str, list[Split]]) -> None:
        if self._splitting.outdated:
            return
        self._key, self._parts = found
        words = STATISTIC_WORDS[self._key]
        self.meaning.setText(f"{words.name}: {words.meaning[0].lower()}{words.meaning[1:]}")
        self.parts.show_sheet(sheets.splits(self._parts))
        if not self._parts:
            self._follow_part()
        elif self.parts.row is None:
            self.parts.pick(0)

    def _follow_part(self) -> None:
        assert self._shown
        row, key, wanted, books = self.parts.row, self._key, self._part, self.books
        times, chances = (0, 0) if row is None else self._parts[row].own
        for (taken, push), count in zip(self.openers.items(), (chances, times, chances - times), strict=True):
            push.setText(f"{_OPENERS[taken]}: {count:,}")
            push.setEnabled(bool(count))
        self._grids.setVisible(bool(chances) and STATISTICS[key].is_preflop)
        asked = wanted, self._shown.selection.ledger, books.graded_by
        if self._grids.isHidden() or asked == self._asked:
            return

        def work(job: Task) -> _Ranges:
            selection = books.select(wanted, job)
            job.publish(ranges := _Ranges(wanted, real_range(selection, key)))
            if not ranges.real.chances.any():
                return ranges
            return ranges._replace(
                solved=solved_range(selection, key, books.path, books.graded_by.population, job)
            )

        self._asked = asked
        self._solving.submit(work)

    def _show_ranges(self, ranges: _Ranges) -> None:
        if not self._solving.outdated:
            self.ranges = ranges
            self._draw()

    def _draw(self) -> None:
        if not self.ranges:
            return
        wanted, real, solved = self.ranges
        is_known, name = bool(real.chances.any()), STATISTIC_WORDS[wanted.situation].name
        self._own.setText(
            f"{name}, by hand: times of chances" if is_known else "The cards are not known from the deal"
        )
        self._best.setText("Best play in the same spots" if solved else "Solving best play…" * is_known)
        self.real.show_picture(real_picture(real, wanted.situation, colours()))
        self.solved.set_dimmed(not solved)
        if solved:
            self.solved.show_picture(solved_picture(solved, wanted.situation, colours()))

    def _describe(self, cell: int) -> str:
        if not self.ranges:
            return ""
        _, real, solved = self.ranges
        best = f"; best play {percent(cell_means(solved.taken, solved.reach)[cell], 0)}" if solved else ""
        return tooltip(f"{cell_text(cell)}: {real.times[cell]:,} of {real.chances[cell]:,} chances{best}")

    def _open(self, taken: str, **more: str) -> None:
        self.hands_asked.emit(self._part.but(taken=taken, **more))
