"""A seeded user who clicks, drags and types on whatever the window shows."""

import random
import time
from collections import Counter, deque
from functools import partial

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from engine.base.folders import resource
from engine.cards.deck import parse_cards
from engine.histories.reading import read_pasted
from engine.opponents.pool.reading import Replay
from engine.solver.kept.library import amend_order
from engine.solver.preflop.plan import usual_plans
from engine.text.played_spot import study_decision
from gecko_desktop.panels.solver.runner import Runner
from gecko_desktop.shell.examples import example, examples
from gecko_desktop.widgets.cards import DeckPopup
from tests.window.driving import CASES, LEFT, action, click

SPOTS = [*sorted(CASES.glob("*.gecko")), *(path for _, path in examples())]
HANDS = [*sorted((CASES.parent / "jobs").glob("*.txt")), resource("examples", "live-hand.txt")]
HISTORIES = sorted((CASES.parent / "histories").iterdir())
RIVER_SOLVE = "solved-river"
TEXTS = (
    *("0", "1", "25", "12,5", "60%", "3x", "400", "1e9", "-1", "", "all-in", "rest", "50, 30, 20"),
    *("AA, KQs", "22+, A2s+", "top pair+", "best 40%", "random", "Kc 9d 7s", "<b>&x", "a/b", "Hero CO AhKh"),
)
KEYS = [
    Qt.Key[f"Key_{name}"]
    for name in ["Up", "Down", "Left", "Right", "Space", "Delete", "Return", "Escape", "Tab"]
]
SIZES = ((1366, 768), (1366, 768), (1600, 940), (1920, 1080))
PATIENCE = 4  # seconds of CPU
# These would write over a fixture, end the run, or reach a printer or a browser.
NEVER = ("&Save", "&Quit", "Print…", "Manual")
SLOW = ("Solve", "Deal a flop", "Simplify", "Solve this flop to browse")


class Monkey:
    """`lap` is called after every single input, for whoever times them. Flops take minutes to solve."""

    def __init__(self, window, seed, lap=lambda: None, solves_flops=False):
        self._never = NEVER if solves_flops else NEVER + SLOW
        self.window, self.random, self._lap = window, random.Random(seed), lap
        self.trail = deque(["start"], maxlen=12)  # the last things done, for whoever reads a failure
        self.used = Counter()  # widgets, by place
        self._usher = QTimer(window, interval=40, timeout=self._leave_blocking_dialog)
        self._usher.start()
        self._moves = {
            self._use_widget: 700,
            self._use_menu: 120,
            self._undo: 100,
            self._wait: 50,
            self._open: 12,
            self._cancel: 12,
            self._go: 12,
            self._paste_hand: 6,
            self._study_a_hand: 8,
            self._keep_a_solve: 1,
            self._queue_a_solve: 2,
            self.solve_before_the_flop: 2,
            self._drop_histories: 1,
            self._resize: 3,
        }

    def act(self, count):
        for _ in range(count):
            self.random.choices(list(self._moves), self._moves.values())[0]()
            self._lap()
            self._answer_popups()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._lap()

    def rest(self):
        """Leave the window at rest, on a scenario that has figures. A solve of minutes is backed out of."""
        self._close_others()
        self.window.workbench.show_place("Study")
        self.window.setFocus()
        self.trail.append("rest")
        undos = 0
        while not self._has_figures_soon():
            undos += 1
            self._pause_the_queue()
            self.window.workbench.stop_asked.emit()
            self.window.document.undo_stack.undo() if undos % 4 else self._open()

    def _has_figures_soon(self):
        results, workers = self.window.results, self.window.workbench.workers
        if results.stopped:
            results.refresh()
        deadline, quiet = time.process_time() + PATIENCE, 0
        while quiet < 3 and time.process_time() < deadline:
            pause(10)
            quiet = quiet + 1 if workers.idle else 0
        return quiet == 3 and not results.error

    def close_during_a_job(self):
        self.trail.append("close")
        self._close_others()
        self.window.results.refresh()
        assert self.window.results.lane.busy
        assert self.window.close()

    def _use_widget(self):
        bench = self.window.workbench
        place = bench.places.current
        own = [*bench.layout.areas.values(), bench.tabs] if place == "Study" else [bench.show_place(place)]
        self.used[place] += 1
        self._use_within(self.random.choice(self._others()[-1:] or own))

    def go_to(self, place):
        self.trail.append(f"go to {place}")
        self._close_others()
        self.window.workbench.show_place(place)

    def _go(self):
        self.go_to(self.random.choice(self.window.workbench.places.titles))

    def _keep_a_solve(self):
        """A river's, so that Solve and Train have one to work on."""
        self.trail.append("keep a solve")
        self.window.document.replace(example(RIVER_SOLVE))
        if self._has_figures_soon():
            action(self.window, "Keep this solve").trigger()

    def _queue_a_solve(self):
        board = self.random.choice(("Kc9d7s4h2c", "Kc9d7s4h2c", "QsTh6h3d"))
        self.go_to("Solve")
        self.trail.append(f"solve {board}")
        place = self.window.workbench.show_place("Solve")
        place.set_up(False)
        place.setup.which.setCurrentIndex(0)
        place.setup.board.picked.emit(parse_cards(board))
        click(place.setup.start)

    def solve_before_the_flop(self):
        """From a small game, so that there is soon something to walk."""
        self.go_to("Solve")
        place = self.window.workbench.show_place("Solve")
        place.show_preflop()
        while not place.preflop:
            pause(2)
        name = self.random.choice(("Heads-up cash, 100 bb", "Spin, 15 bb"))
        self.trail.append(f"solve {name}")
        place.preflop.edit(name, usual_plans()[name])
        place.preflop.tabs.setCurrentIndex(self.random.randrange(place.preflop.tabs.count()))
        for _ in range(20):
            self._use_within(self.random.choice((place.preflop, place.preflop.browser)))
            self._answer_popups()
            self._wait()
            self._lap()

    def _pause_the_queue(self):
        runner = self.window.workbench.findChild(Runner)
        for path in (kept.path for kept in runner.kept if kept.order and not kept.order.paused):
            runner.change(partial(amend_order, path, paused=True), path)

    def _drop_histories(self):
        path = self.random.choice(HISTORIES)
        self.trail.append(f"drop {path.name}")
        assert any(handler([path]) for handler in self.window.workbench.drop_handlers)

    def _use_within(self, area):
        if widgets := [widget for widget in area.findChildren(QWidget) if _usable(widget, self._never)]:
            self._use(self.random.choice(widgets))

    def _use(self, widget):
        how, pick = self.random.random(), self.random.choice
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        name = f"{type(widget).__name__} {widget.accessibleName()!r}"
        if isinstance(widget, QComboBox):
            self.trail.append(f"choose in {name}")
            widget.setFocus()
            QTest.keyClick(widget, pick(KEYS[:2]))
        elif isinstance(widget, QLineEdit | QPlainTextEdit) and how < 0.7:
            self.trail.append(f"type in {name}")
            self._type(widget, pick(TEXTS))
        elif isinstance(widget, QAbstractButton) or how < 0.4:
            self.trail.append(f"click {name}")
            click(surface, self._point(surface))
        elif how < 0.5:
            self.trail.append(f"double-click {name}")
            QTest.mouseDClick(surface, LEFT, pos=self._point(surface))
        elif how < 0.6:
            self.trail.append(f"press a key in {name}")
            widget.setFocus()
            QTest.keyClick(widget, pick(KEYS))
        elif how < 0.9:
            self.trail.append(f"drag in {name}")
            for send in (QTest.mousePress, _move, _move, QTest.mouseRelease):
                send(surface, LEFT, pos=self._point(surface))
                self._lap()
        else:
            self.trail.append(f"right-click {name}")
            point = self._point(surface)
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, surface.mapToGlobal(point))
            QApplication.sendEvent(surface, event)

    def _type(self, field, text):
        field.setFocus()
        field.selectAll()
        for key in (Qt.Key.Key_Delete, *text, Qt.Key.Key_Return):
            QTest.keyClick(field, key)
            self._lap()

    def _use_menu(self):
        menus = self.window.workbench.menus.menus
        self._pick_from(menus[self.random.choice([name for name in menus if name != "Help"])])

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        entries = [
            entry
            for entry in menu.actions()
            if entry.text() and entry.text() not in self._never and entry.isEnabled() and entry.isVisible()
        ]
        if entries:
            entry = self.random.choice(entries)
            self.trail.append(f"menu {entry.text()!r}")
            inner = next((m for m in self.window.findChildren(QMenu) if m.menuAction() is entry), None)
            self._pick_from(inner) if inner else entry.trigger()

    def _undo(self):
        stack = self.window.workbench.undo_group
        self.trail.append("undo or redo")
        self.random.choice((stack.undo, stack.undo, stack.redo))()

    def _open(self):
        path = self.random.choice(SPOTS)
        self.trail.append(f"open {path.name}")
        self.window.file.open(path)
        while self.window.file.lane.busy:
            pause(2)

    def _cancel(self):
        self.trail.append("stop a job")
        action(self.window, "Calculate Again").trigger()
        self._wait()
        action(self.window, "Stop Calculating").trigger()

    def _paste_hand(self):
        self.trail.append("paste a hand")
        QApplication.clipboard().setText(self.random.choice(HANDS).read_text("utf-8"))
        action(self.window, "Paste Hand or Scenario").trigger()

    def _study_a_hand(self):
        """The examples check down, but a real hand's spot has the pool and plays out."""
        (hand,) = read_pasted(self.random.choice(HANDS).read_text("utf-8"))
        turn = self.random.choice(Replay(hand).turns_of(hand.hero))
        self.trail.append(f"study turn {turn} of {hand.number}")
        self.window.workbench.open_scenario(study_decision(hand, turn))

    def _resize(self):
        self.trail.append("resize")
        self.window.resize(*self.random.choice(SIZES))

    def _wait(self):
        pause(self.random.choice((2, 10, 30, 60)))

    def _answer_popups(self):
        others = self._others()
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu):
            self._pick_from(popup)
        elif isinstance(popup, DeckPopup):
            for button in self.random.sample(popup.buttons, 3):
                if popup.isVisible():
                    click(button)
                    self._lap()
        elif popup:
            self._use_within(popup)
        self._lap()
        if popup or (others and self.random.random() < 0.15):  # A dialog stays for a few moves.
            self._close_others()

    def _others(self):
        """File dialogs are dismissed untouched: through one, random clicks would reach the whole disk."""
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QFileDialog) and widget.isVisible():
                widget.reject()
        others = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not self.window]
        return sorted(others, key=QWidget.windowTitle)

    def _close_others(self):
        for other in self._others():
            other.close()
            self.window.activateWindow()

    def _leave_blocking_dialog(self):
        if dialog := QApplication.activeModalWidget() or QApplication.activePopupWidget():
            dialog.close()

    def _point(self, widget):
        return QPoint(
            self.random.randint(1, max(1, widget.width() - 1)),
            self.random.randint(1, max(1, widget.height() - 1)),
        )


def _move(widget, button, pos):
    QTest.mouseMove(widget, pos)


def _usable(widget, never):
    return (
        widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget.window(), QFileDialog)
        and (widget.text() not in never if isinstance(widget, QAbstractButton) else widget.accessibleName())
    )


def pause(milliseconds):
    """`QTest.qWait` would keep the GIL from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
