"""The Solve place: games before the flop, or the kept flop solves beside the open one or a new set-up."""

import shutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.files import replacing
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.cards.textures import flop_subset
from engine.scenario.file import scenario_from_text
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.solver import large
from engine.solver.deciding import starting_ranges
from engine.solver.kept import file, flops, library
from engine.solver.kept.setup import USUAL_ACCURACY, cost_of
from engine.solver.quick.solve import obstacle, solve_quickly
from gecko_desktop.files import dialogs
from gecko_desktop.panels.solver.browser import Browser, Place
from gecko_desktop.panels.solver.flops_page import FlopsPage
from gecko_desktop.panels.solver.kept_list import KeptList, state_of
from gecko_desktop.panels.solver.runner import Runner
from gecko_desktop.panels.solver.setup_page import Planned, SetupPage
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.workers.garbage import trim_heap

if TYPE_CHECKING:
    from gecko_desktop.panels.preflop.page import PreflopPage

_PREFLOP, _FLOPS = range(2)
_EMPTY = "Solves wait their turn here, and are kept when they are done."


class SolvePlace(QWidget):
    def __init__(self, workbench: Workbench, runner: Runner) -> None:
        super().__init__()
        self._bench, self.runner = workbench, runner
        self.path: Path | None = None  # what is open, or awaited
        self._fault = ""
        self._place: Place | None = None  # at which the awaited solve is to open
        self._when_loaded: Callable[[PreflopPage], None] | None = None
        self._opener = workbench.workers.lane("open solve", lambda show: show(), on_fault=self._refuse)
        self._quick = workbench.workers.lane("quick solve", self._take_quick, on_fault=self._refuse)
        self._file_jobs = workbench.workers.lane("solve errands", lambda finish: finish())
        self._file_jobs.failed.connect(workbench.warn)
        self.setup, self.browser, self.flops = SetupPage(workbench), Browser(workbench), FlopsPage(workbench)
        self.message = Label(wrap=True, centred=True, name="State of the chosen solve")
        self.message.setMargin(40)
        self.pages = QStackedWidget()
        for page in (self.setup, self.browser, self.flops, self.message):
            self.pages.addWidget(page)
        self.list, self._hint = KeptList(runner), Label(_EMPTY, "muted", wrap=True)
        self.search = named(QLineEdit(placeholderText="Find: BTN three-bet Ks"), "Find a solve")
        self.search.setClearButtonEnabled(True)
        self.pause, self.delete = button("Pause", self._pause), button("Delete", self._delete)
        side = QWidget()
        side.setFixedWidth(15 * self.fontMetrics().height())
        buttons = hbox(self.pause, self.delete)
        parts = button("New solve", lambda: self.set_up(False)), self.search, self._hint, self.list, buttons
        vbox(self._street_tabs(_FLOPS), *parts, on=side, margins=(GAP, GAP, 0, GAP))
        self.preflop: PreflopPage | None = None
        self._loader = workbench.workers.lane("load preflop solver", self._add_preflop)
        self._streets, flop_side = QStackedWidget(), QWidget()
        hbox(side, (self.pages, 1), on=flop_side, margins=0, spacing=0)
        for half in (Label("Opening…", "muted", centred=True), flop_side):
            self._streets.addWidget(half)
        self._streets.setCurrentIndex(_FLOPS)
        vbox(self._streets, on=self, margins=0)

        self.pages.currentChanged.connect(self._use_undo_stack)
        self.search.textChanged.connect(self._show_list)
        self.list.chosen.connect(self.open)
        self.setup.ordered.connect(self._order)
        self._serve(self.browser)
        self.browser.study_asked.connect(self._study)
        self.browser.copy_asked.connect(self._save_copy)
        self.browser.close_asked.connect(lambda: self.set_up(False))
        self.flops.flop_asked.connect(self._solve_flop)
        runner.listed.connect(self._show_list)
        runner.progressed.connect(self._show_state)
        runner.saved.connect(lambda path: self._load() if path == self.path else None)
        self._show_list()

    @property
    def chosen(self) -> library.Kept | None:
        return next((kept for kept in self.runner.kept if kept.path == self.path), None)

    @property
    def undo_stack(self) -> QUndoStack | None:
        if self._streets.currentIndex() == _PREFLOP:
            return self.preflop.undo_stack if self.preflop else None
        return self.browser.undo_stack if self.pages.currentWidget() is self.browser else None

    def show_preflop(self, then: "Callable[[PreflopPage], None] | None" = None) -> None:
        self._turn_to(_PREFLOP)
        self._when_loaded = then
        if self.preflop:
            if then:
                then(self.preflop)
        elif not self._loader.busy:  # Importing the solver would hold up the window.
            self._loader.submit(lambda _: import_module("engine.text.preflop_charts"))

    def show_flops(self) -> None:
        self._turn_to(_FLOPS)

    def set_up(self, from_study: bool) -> None:
        self.show_flops()
        self._leave(None, self.setup)
        self.setup.use_study(from_study)

    def open(self, path: Path, place: Place | None = None) -> None:
        self.show_flops()
        self._leave(path, self.message)
        self._place = place
        self._load()

    def showEvent(self, event: QShowEvent) -> None:
        self.runner.refresh()

    def _street_tabs(self, own: int) -> QTabBar:
        """Each half has its own, in its side column, which costs the grids no height."""
        tabs = named(QTabBar(drawBase=False, usesScrollButtons=False), "Street to solve")
        for title in ("Any game", "Flop solves"):
            tabs.addTab(title)
        tabs.setCurrentIndex(own)

        def leave(at: int) -> None:
            if at != own:
                tabs.setCurrentIndex(own)
                self.show_preflop() if at == _PREFLOP else self.show_flops()

        tabs.currentChanged.connect(leave)
        return tabs

    def _add_preflop(self, _: object) -> None:
        from gecko_desktop.panels.preflop.page import PreflopPage

        shown, waiting = self._streets.currentIndex(), self._streets.widget(_PREFLOP)
        assert waiting
        self.preflop = PreflopPage(self._bench, self._street_tabs(_PREFLOP))
        self._serve(self.preflop.flop)
        self.preflop.turned.connect(self._use_undo_stack)
        self.preflop.flop.undo_stack.indexChanged.connect(self._use_undo_stack)
        self._streets.removeWidget(waiting)
        waiting.deleteLater()
        self._streets.insertWidget(_PREFLOP, self.preflop)
        self._turn_to(shown)
        if self._when_loaded:
            self._when_loaded(self.preflop)

    def _serve(self, browser: Browser) -> None:
        browser.finer.connect(partial(self._solve_finer, browser))
        browser.flops_asked.connect(partial(self._report_on, browser))
        browser.keep_asked.connect(self.runner.keep)

    def _turn_to(self, half: int) -> None:
        self._streets.setCurrentIndex(half)
        self.setFocusProxy(self.preflop if half == _PREFLOP else None)  # type: ignore[arg-type]
        self._use_undo_stack()
        if self.isVisible() and half == _PREFLOP:
            self.setFocus()

    def _use_undo_stack(self) -> None:
        if self.isVisible():
            self._bench.undo_group.setActiveStack(self.undo_stack)  # type: ignore[arg-type]

    def _leave(self, path: Path | None, page: QWidget) -> None:
        self._opener.cancel()
        self.path, self._fault, self._place = path, "", None
        self.browser.forget()
        trim_heap()
        self.pages.setCurrentWidget(page)
        self._show_list()

    def _load(self) -> None:
        path, again = self.path, self.browser.path == self.path

        def work(job: Job) -> Any:
            """Returns what the GUI thread is to do."""
            from engine.solver.browsing import Solve, can_browse
            from engine.solver.trimmed import is_worth_trimming, trimmed

            if not path or (not path.exists() and path.parent == library.solves_folder()):
                return self._show_state
            if path.suffix.lower() == flops.SUFFIX:
                report = flops.read_report(path)
                game = build_game(scenario_from_text(report.scenario))
                return partial(self._show_report, path, report, game) if report.flops else self._show_state
            play = file.load_solve(path, job)
            if not (play.solution and can_browse(play)):
                return self._study
            play = trimmed(play, job) if is_worth_trimming(play) else play  # It was saved whole.
            return partial(self._show_solve, Solve(play, path), again)

        self._fault = ""
        self._opener.submit(work)
        self._show_state()

    def _show_solve(self, solve: Any, again: bool) -> None:
        if again and self.browser.is_changed:  # Its locks and sizes would be lost.
            self._bench.toast.say("The finer solve is ready.", is_fault=False)
            self._bench.toast.offer("Open it", partial(self.open, solve.path, self.browser.place))
            return
        self.browser.show_solve(solve, self.browser.place if again else self._place)
        self.pages.setCurrentWidget(self.browser)
        if self.isVisible() and not (again or self.list.hasFocus()):
            self.browser.setFocus()

    def _show_report(self, *report: Any) -> None:
        self.flops.show_report(*report)
        self.pages.setCurrentWidget(self.flops)

    def _refuse(self, fault: InputError) -> None:
        self._leave(self.path, self.message)
        self._fault = str(fault)
        self._show_state()

    def _show_list(self) -> None:
        self.list.fill(self.search.text(), self.path)
        self._hint.setVisible(not self.runner.kept)
        self.search.setVisible(len(self.runner.kept) > 8 or bool(self.search.text()))
        self._show_state()

    def _show_state(self) -> None:
        kept = self.chosen
        order = kept.order if kept else None
        stopped = bool(order and (order.paused or order.fault)) or (not order and _is_partial(kept))
        self.pause.setText("Go on" if stopped else "Pause")
        self.pause.setEnabled(stopped or bool(order))
        self.delete.setEnabled(kept is not None)
        text = "Opening…" if self._opener.busy else "This solve opens in Study." if kept and kept.size else ""
        text = "Solving…" if self._quick.busy and not self.path else text
        if kept and order and not (kept.size and self._opener.busy):
            text = f"{kept.title:.200}\n\n{state_of(kept, self.runner)}\n\n"
            if not stopped:
                text += f"It opens here once it is exploitable by under {order.accuracy:g}% of the pot.\n"
                text += "Work on meanwhile, or close Gecko: it goes on from where it was."
        self.message.setText(self._fault or text)
        self.message.set_tone("error" if self._fault or (kept and kept.fault) else "plain")

    def _order(self, planned: Planned) -> None:
        scenario, boards, accuracy = planned.scenario, planned.flops, planned.accuracy
        if boards:
            queue = partial(library.queue_flops, scenario, boards, accuracy)
            self.runner.change(lambda: self.open(queue("standard" if planned.quick else None)))
        else:
            self._solve(scenario, planned.quick, accuracy if planned.cost else None)

    def _solve_flop(self, flop: Cards, line: str) -> None:
        assert self.flops.shown
        _, report, game = self.flops.shown
        scenario = flops.on_flop(game.scenario, flop).scenario
        self._solve(scenario, bool(report.effort), None if report.effort else report.accuracy, Place(line))

    def _solve(
        self, scenario: Scenario, quick: bool, accuracy: float | None, place: Place | None = None
    ) -> None:
        """A quick solve does not wait for the queue. With an `accuracy`, an exact one is queued."""
        if accuracy and not quick:
            self.runner.change(lambda: self.open(library.queue_solve(scenario, accuracy), place))
            return

        def work(job: Job) -> Any:
            from engine.solver.browsing import Solve

            game = build_game(scenario)
            play = solve_quickly(game, starting_ranges(game, job), job)
            path = library.keep_solve(play, job)
            if accuracy:
                library.queue_more(path, accuracy)
            return Solve(play, path)

        self._quick.submit(work)
        self._leave(None, self.message)
        self._place = place

    def _take_quick(self, solve: Any) -> None:
        if not self.path and self.pages.currentWidget() is self.message:  # It is still awaited.
            self.path = solve.path
            self._show_solve(solve, False)
        self.runner.change(lambda: None)

    def _solve_finer(self, browser: Browser, accuracy: float) -> None:
        """A solve that is not kept as it stands is kept first, and opens among the others."""
        if not (solve := browser.solve):
            return
        path, place = None if browser.is_changed else browser.path, browser.place
        if any(lock.cards for lock in browser.variant.locks):
            self._bench.tell("Locks on a later street are for their own cards, so this solve omits them.")

        def work(job: Job) -> Any:
            if not (cost := cost_of(solve.game, accuracy, job)).fits:
                raise InputError(cost.excess)
            if path:
                return partial(self.runner.change, partial(library.queue_more, path, accuracy), path)
            library.queue_more(kept := library.keep_solve(solve.play, job), accuracy)
            return partial(self.runner.change, partial(self.open, kept, place))

        self._file_jobs.submit(work)

    def _report_on(self, browser: Browser, count: int) -> None:
        """With its sizes, and without its locks, which name one flop's hands."""
        scenario, self.flops.wanted_line = browser.variant.all_unlocked().scenario, browser.line

        def work(_: Job) -> Any:
            path = library.queue_flops(scenario, flop_subset(count), USUAL_ACCURACY, "standard")
            return partial(self.runner.change, partial(self.open, path))

        self._file_jobs.submit(work)

    def _pause(self) -> None:
        if not (kept := self.chosen):
            return
        if order := kept.order:
            pauses = not (order.paused or order.fault)
            self.runner.change(partial(library.amend_order, kept.path, paused=pauses, fault=""), kept.path)
        else:
            self.runner.change(lambda: library.queue_more(kept.path, flops.read_report(kept.path).accuracy))

    def _delete(self) -> None:
        """A solve that lives outside the library only leaves the queue."""
        if not (kept := self.chosen):
            return
        is_ours = kept.path.parent == library.solves_folder()
        question = f"Delete “{kept.title:.100}” from this computer?"
        if not (is_ours and kept.size) or dialogs.ask(self, question, "Keep it", "Delete") == "Delete":
            self.runner.change(partial(library.delete if is_ours else library.unqueue, kept.path), kept.path)
            self.set_up(False)

    def _study(self) -> None:
        """A small solve goes as it is. Study answers a larger one quickly, until it is asked for more."""
        if not (path := self.path):
            return

        def work(job: Job) -> Any:
            heading = file.read_heading(path)
            if heading.trimmed or path.stat().st_size > large.LARGE:
                game = build_game(file.read_scenario(path))
                if obstacle(game, starting_ranges(game, job)):
                    return partial(self._bench.open_scenario, game.scenario)
                return partial(self._bench.analysis_offered.emit, analyse(game, quick=True, job=job))
            return partial(self._bench.analysis_offered.emit, file.load_analysis(path, job, to_carry_on=True))

        self._file_jobs.submit(work)
        self._show_state()

    def _save_copy(self) -> None:
        if not (path := self.path):
            return
        copy = dialogs.file_to_save(self, Path(path.name), "Save a copy", f"Gecko solves (*{file.SUFFIX})")
        if not copy:
            return

        def work(_: Job) -> Any:
            with replacing(copy) as target, path.open("rb") as source:
                shutil.copyfileobj(source, target)
            return partial(self._bench.tell, f"Saved {copy.name}")

        self._file_jobs.submit(work)


def _is_partial(kept: library.Kept | None) -> bool:
    return bool(kept and kept.flops and kept.flops[0] < kept.flops[1])
