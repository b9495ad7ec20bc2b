"""The range panel: keeps its sheet in step with the document, and wires its widgets to the editor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QStackedLayout, QToolTip, QWidget

from engine.edits.players import use_ranges
from engine.ranges.cells import only
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.range.copying import copy_range, offer_dialects
from gecko_desktop.panels.range.editor import Editor
from gecko_desktop.panels.range.library_dialog import LibraryDialog
from gecko_desktop.panels.range.sheet_view import RangeView
from gecko_desktop.panels.range.suit_popup import SuitPopup
from gecko_desktop.panels.takeaway.images import copy_image
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, LOOSE
from gecko_desktop.theme.theme import theme
from gecko_desktop.view_models.grid.hand_figures import HandFigures
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import StartingRange, Subject, subject_at
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.grid.paint_grid import HELP
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.repairs import edit_and_repair
from gecko_desktop.workers.lane import Task, Work

if TYPE_CHECKING:
    from engine.tree.analysis import Analysis

_TYPED = (
    "This spot has no cards: you give each frequency and each share at showdown. "
    "With ranges, you paint them here and the cards decide."
)
_BUTTON_WIDTH = 34  # in digits
_MODE_SETTING = "range/colour_by"
# During a stroke the grid and the tree come first. The rest of the panel catches up this much later.
_CATCH_UP_MS = 25


def _typed_page(workbench: Workbench) -> QWidget:
    def give_ranges() -> None:
        edit_and_repair(workbench, "Use ranges", lambda typed: use_ranges(typed, typed.board))

    page, offer = QWidget(), button("Give the players ranges", give_ranges)
    offer.setMinimumWidth(_BUTTON_WIDTH * page.fontMetrics().horizontalAdvance("0"))
    about = Label(_TYPED, "muted", wrap=True, centred=True)
    vbox(
        Stretch(),
        about,
        (offer, Qt.AlignmentFlag.AlignCenter),
        Stretch(),
        on=page,
        margins=(LOOSE, GAP, LOOSE, GAP),
    )
    return page


def _subject(game: Game, selection: Selection) -> Subject:
    return subject_at(
        game, selection.line, selection.history, selection.player, selection.cards, selection.from_start
    )


class RangePanel(Panel):
    veiled = False  # Painting goes on while the figures catch up.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Range")
        self.editor = Editor(self.document, self)
        self.view = RangeView(
            self.document, self.editor, workbench.settings.value(_MODE_SETTING), workbench.detailed
        )
        self._figures: tuple[Scenario, HandFigures] | None = None
        self._popup: SuitPopup | None = None
        self._library: LibraryDialog | None = None
        self._was_dimmed = False
        self._later = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._later.timeout.connect(self._catch_up)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.view)
        self._pages.addWidget(_typed_page(workbench))
        self._wire()
        workbench.details_switched.connect(self._refresh)
        self.document.replaced.connect(self._forget)
        self.document.changed.connect(self._follow_edit)
        for signal in (self.document.selection_changed, self.editor.drafted, theme().changed):
            signal.connect(self._refresh)
        self._refresh()

    def ask(self) -> None:
        if not self.editor.is_painting:
            super().ask()
        elif not self._later.isActive():
            self._later.start()

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        if analysis.scenario.typed:
            return None

        def work(job: Task) -> tuple[Scenario, HandFigures]:
            from gecko_desktop.view_models.grid.figures import figures_of

            return analysis.scenario, figures_of(
                analysis, _subject(analysis.game, selection), selection.cards, job
            )

        return work

    def present(self, result: tuple[Scenario, HandFigures]) -> None:
        self._figures = result
        self._refresh()

    def show_state(self) -> None:
        failed = bool(self._figures and (self.results.error or self.error))
        if failed:
            self._figures = None
        if failed or self.dimmed != self._was_dimmed:
            self._refresh()

    def open_library(self) -> LibraryDialog:
        if not self._library:
            self._library = LibraryDialog(self.workbench.workers, self._portable_text, self)
            self._library.used.connect(lambda text: self.editor.replace_text(text, "Use a saved range"))
        self._library.show()
        self._library.raise_()
        return self._library

    def pick_hand(self) -> None:
        self.view.tools.my_hand.setChecked(True)
        self.view.grid.setFocus()

    def copy_image(self) -> None:
        view = self.view
        self.workbench.show_place(STUDY)
        parts = (view.subjects, view.grid, view.key) if view.isVisible() else (self,)
        copy_image(self.workbench, "the grid", *parts)

    def take_paste(self, text: str) -> bool:
        """Text pasted on the grid goes through the text box, which shows any fault in it."""
        taken = self.editor.sheet is not None and self.view.grid.hasFocus()
        if taken:
            self.view.text.enter(text)
        return taken

    def _wire(self) -> None:
        view, editor, grid, tools = self.view, self.editor, self.view.grid, self.view.tools
        grid.stroke_began.connect(editor.begin_stroke)
        grid.stroke_covered.connect(editor.cover)
        grid.stroke_ended.connect(editor.end)
        grid.stroke_ended.connect(self._catch_up)
        grid.suits_wanted.connect(lambda cell: self._open_suits(cell, grid.picking))
        grid.hand_wanted.connect(lambda cell: self._open_suits(cell, picking=True))
        grid.brush_wanted.connect(lambda weight: view.brush.setValue(round(100 * weight)))
        grid.copy_wanted.connect(self._copy)
        view.brush.valueChanged.connect(lambda percent: setattr(editor, "brush", percent / 100))
        view.slider.moved.connect(editor.slide)
        view.slider.released.connect(editor.end)
        view.text.finished.connect(editor.end)
        view.categories.chosen.connect(editor.toggle_category)
        tools.mode_changed.connect(lambda: self.workbench.settings.setValue(_MODE_SETTING, tools.mode))
        tools.my_hand.toggled.connect(self._set_picking)
        tools.drop_hand.clicked.connect(lambda: editor.hold(None))
        tools.library.clicked.connect(self.open_library)
        editor.barred.connect(self._say_how_to_edit)
        offer_dialects(tools.menu, self._copy)
        tools.menu.addSeparator()
        for text, slot in (
            ("Copy as an image", self.copy_image),
            ("My preflop charts…", lambda: self.workbench.menus.entry("My preflop").trigger()),
            ("Paste text", lambda: view.text.enter(QApplication.clipboard().text())),
            ("Clear", lambda: editor.replace_text("", "Clear range")),
            ("All hands", lambda: editor.replace_text("random", "Fill range")),
            ("Mouse and keys", lambda: QToolTip.showText(grid.mapToGlobal(grid.rect().topLeft()), HELP)),
        ):
            tools.menu.addAction(text).triggered.connect(slot)

    def _forget(self) -> None:
        self._figures = None
        self.view.tools.my_hand.setChecked(False)

    def _follow_edit(self) -> None:
        if not self.editor.is_painting:
            self._refresh()
        elif sheet := self._draft_sheet():
            self.view.show_grid(sheet)
            self.ask()

    def _catch_up(self) -> None:
        self._later.stop()
        self._refresh()
        super().ask()

    def _draft_sheet(self) -> RangeSheet | None:
        game, selection = self.document.game, self.document.selection
        figures = self._figures and self._figures[1]
        self.editor.sheet = None
        if not game.scenario.typed:
            scenario = self.editor.draft or game.scenario
            self.editor.sheet = RangeSheet(
                game, scenario, _subject(game, selection), selection.cards, figures
            )
        return self.editor.sheet

    def _refresh(self) -> None:
        sheet, self._was_dimmed = self._draft_sheet(), self.dimmed
        self._pages.setCurrentIndex(sheet is None)
        self.view.detailed = self.workbench.detailed
        if sheet:
            self.view.show_sheet(bool(self._figures and self._figures[0] is sheet.scenario), self.dimmed)
            if self._popup:
                self._popup.show_sheet(sheet)

    def _set_picking(self, picking: bool) -> None:
        self.view.grid.picking = picking
        self.view.grid.setCursor(Qt.CursorShape.PointingHandCursor if picking else Qt.CursorShape.ArrowCursor)
        if picking:
            self._show_hero()

    def _show_hero(self) -> None:
        if self.editor.sheet and not self.editor.sheet.is_heros:
            self.document.select_player(self.document.game.spot.hero)

    def _open_suits(self, cell: int, picking: bool) -> None:
        if picking:
            self._show_hero()
        if sheet := self.editor.sheet:
            popup = self._popup = SuitPopup(cell, picking, self)
            popup.toggled.connect(lambda combo: self.editor.toggle(only(combo)))
            popup.picked.connect(self._hold)
            popup.closed.connect(self._drop_popup)
            popup.show_sheet(sheet)
            popup.open_under(self.view.grid, self.view.grid.cell_rect(cell))

    def _drop_popup(self) -> None:
        self._popup = None

    def _hold(self, combo: int) -> None:
        self.view.tools.my_hand.setChecked(False)
        self.editor.hold(combo)

    def _portable_text(self) -> str:
        return self.editor.sheet.portable_text if self.editor.sheet else ""

    def _copy(self, dialect: str = "") -> None:
        if sheet := self.editor.sheet:
            is_whole = type(sheet.subject) is StartingRange
            copy_range(self.workbench, sheet.exported, None if is_whole else sheet.live, dialect)

    def _say_how_to_edit(self) -> None:
        self.workbench.tell(
            f"These hands are only to look at. To change them, click {self.view.lock.text()}."
        )
