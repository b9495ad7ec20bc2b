"""Everything that a feature may ask of the window."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from engine.base.folders import user_data
from engine.scenario.model import Scenario
from engine.text.lines import fault_words
from gecko_desktop.document.document import Document
from gecko_desktop.document.results import Results
from gecko_desktop.shell.layout import StudyLayout, Tabs
from gecko_desktop.shell.menus import Menus, add_entry
from gecko_desktop.shell.messages import Toast
from gecko_desktop.shell.places import STUDY, Places
from gecko_desktop.workers.lane import Workers

if TYPE_CHECKING:
    from engine.histories.played_hand import PlayedHand
    from engine.tracker.books import Books
    from gecko_desktop.document.game_in_hand import GameInHand

_DETAILS = "view/details"


class Workbench(QObject):
    scenario_offered = Signal(object)
    analysis_offered = Signal(object)  # a scenario that comes with its figures
    review_asked = Signal(object)
    drill_asked = Signal(object)  # a leak
    details_switched = Signal()
    stop_asked = Signal()
    closing = Signal()

    def __init__(self, window: QMainWindow, scenario: Scenario) -> None:
        super().__init__(window)
        self.window = window
        self.settings = QSettings(str(user_data("settings.ini")), QSettings.Format.IniFormat, self)
        self.detailed = bool(self.settings.value(_DETAILS, False, bool))  # Study shows every input
        self.workers = Workers(self)
        self.document = Document(scenario, self)
        self.undo_group = QUndoGroup(self)  # A place's own `undo_stack` is added here, and is active there.
        self.undo_group.addStack(self.document.undo_stack)
        self.document.undo_stack.setActive()
        self.results = Results(self.document, self.workers)
        self.menus = Menus(window)
        self.tabs = Tabs(self.document)
        self.layout = StudyLayout(self.tabs)
        self.places = Places(window)
        self.add_action, self.add_tab, self.place = self.menus.add, self.tabs.add, self.layout.place
        self.add_place, self.show_place = self.places.add, self.places.visit
        self.add_place(STUDY, lambda: self.layout, 30, "What if? Any spot, with its tree, ranges and plots")
        window.setCentralWidget(self.places)
        self.toast = Toast(window)
        # Each handler says whether it took what it was given.
        self.paste_handlers: list[Callable[[str], bool]] = []  # for text pasted outside a field, or dropped
        self.drop_handlers: list[Callable[[list[Path]], bool]] = []  # for all but scenarios
        self.file_handlers: list[Callable[[Path], bool]] = []  # for opened files that are not scenarios
        self._number_actions: list[tuple[str, Callable[[str], object], Callable[[str], bool] | None]] = []
        self._to_select: tuple[Scenario, str] | None = None
        self.document.replaced.connect(self._show_study)
        self.places.visited.connect(lambda title: self.menus.menus["Tree"].setEnabled(title == STUDY))
        self.document.refused.connect(self.warn)
        self.document.changed.connect(self._withdraw_warning)

    @cached_property
    def game_in_hand(self) -> "GameInHand":
        from gecko_desktop.document.game_in_hand import GameInHand  # It would slow every launch.

        game = GameInHand(self.settings)
        self.undo_group.addStack(game.undo_stack)
        return game

    @cached_property
    def books(self) -> "Books":
        from engine.histories.library import default_path
        from engine.tracker.books import Books

        return Books(default_path())

    def show_details(self, detailed: bool) -> None:
        if detailed != self.detailed:
            self.detailed = detailed
            self.settings.setValue(_DETAILS, detailed)
            self.details_switched.emit()

    def review(self, hand: "PlayedHand") -> None:
        """Grade a hand in the Review place."""
        self.review_asked.emit(hand)

    def show_tab(self, title: str) -> QWidget:
        """Raise a tab, relevant or not, and return its widget."""
        self.show_place(STUDY)
        self.layout.open_tabs()
        return self.tabs.reveal(title)

    def on_paste(self, handler: Callable[[str], bool]) -> None:
        self.paste_handlers.append(handler)

    def open_scenario(self, scenario: Scenario) -> None:
        """Open a scenario that has no file, once it is known to work and any unsaved work is settled."""
        self.scenario_offered.emit(scenario)

    def select_when_open(self, scenario: Scenario, line: str) -> None:
        self._to_select = scenario, line

    def _show_study(self) -> None:
        self.show_place(STUDY)
        wanted, self._to_select = self._to_select, None
        if wanted and wanted[0] == self.document.scenario:
            QTimer.singleShot(0, self, partial(self.document.select_line, wanted[1]))

    def add_number_action(
        self, text: str, run: Callable[[str], object], applies: Callable[[str], bool] | None = None
    ) -> None:
        """An entry in the context menu of every number. Both callables are given its address."""
        self._number_actions.append((text, run, applies))

    def number_menu(self, address: str, parent: QWidget) -> QMenu:
        """Show it with `popup`. It deletes itself when it closes."""
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_number_menu(menu, address)
        return menu

    def fill_number_menu(self, menu: QMenu, address: str) -> None:
        for text, run, applies in self._number_actions:
            if not applies or applies(address):
                add_entry(menu, text, partial(run, address))
        copy = partial(QApplication.clipboard().setText, address)
        add_entry(menu, "Copy its name for the command line", copy)

    def tell(self, text: str) -> None:
        self.toast.say(text, is_fault=False)

    def warn(self, fault: object, *, lasting: bool = False) -> None:
        """Unless it is `lasting`, the warning goes with the next edit that succeeds."""
        self.toast.say(fault_words(self.document.game, fault))
        self.toast.outlasts_edits = lasting

    def _withdraw_warning(self) -> None:
        if not self.toast.outlasts_edits:
            self.toast.hide()
