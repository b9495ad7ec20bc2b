"""Walks a solve from the flop on. Sizes and locks are changed in a variant, so the solve stays as it is."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QUndoStack
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_text
from engine.cards.deck import Cards
from engine.cards.textures import DISTINCT_FLOPS
from engine.scenario.estimates import is_estimated
from engine.scenario.lines import join, parent_of
from engine.solver.sizing import can_size, read_sizes, sizes_at
from engine.table.betting import STREETS
from engine.text import solves as words
from engine.text.cautions import QUICK_SOLVE
from engine.text.formats import percent
from engine.tree.results import QUICK_HAND_ERROR
from gecko_desktop.panels.solver.cards_view import CardsView
from gecko_desktop.panels.solver.equity_view import EquityView
from gecko_desktop.panels.solver.filter_bar import FilterBar
from gecko_desktop.panels.solver.lock_view import LockView
from gecko_desktop.panels.solver.look import Look, View
from gecko_desktop.panels.solver.simplify_view import SimplifyView
from gecko_desktop.panels.solver.strip import Strip
from gecko_desktop.panels.solver.tables import ActionLooks
from gecko_desktop.panels.solver.views import BothRanges, StrategyView
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import LEAD, PAGE, SNUG
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import TextField, button, named
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import hbox, set_visible, vbox
from gecko_desktop.widgets.panel import Veil
from gecko_desktop.widgets.undo import UndoStep

if TYPE_CHECKING:
    from engine.solver.browsing import Solve
    from engine.solver.variants import Solved, Variant

_ACCURACIES = 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01
_LOCKED = "This is best play against the locked decisions, and not the equilibrium."
_FLOPS = 25, 49, 95, 184, DISTINCT_FLOPS


class Place(NamedTuple):
    line: str
    cards: Cards = ()
    combo: int | None = None  # to point at


class Browser(QWidget):
    finer = Signal(float)
    flops_asked = Signal(int)  # how many
    study_asked = Signal()  # for the whole solve, as it was kept
    keep_asked = Signal(object)  # a strategy profile
    copy_asked = Signal()
    close_asked = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self.undo_stack = workbench, QUndoStack(self)
        workbench.undo_group.addStack(self.undo_stack)
        self._opened: Solved | None = None
        self.solved: Solved | None = None
        self._variant: Variant | None = None  # the newest, which may not be solved yet
        self.look: Look | None = None
        self.line, self._furthest, self.cards = "", "", Cards()
        self._combo: int | None = None
        self._awaited = ""  # What is said while the figures on screen are of something else.
        lane = partial(workbench.workers.lane, on_fault=workbench.warn)
        self._lane, self._errands = (
            lane("solve browser", self._present),
            lane("solve errand", lambda go: go()),
        )
        self._varying = workbench.workers.lane("solve variant", self._take_solved, on_fault=self._refuse)
        for each in (self._lane, self._varying):
            each.busy_changed.connect(self._dim)
        self.headline = enlarged(Label(bold=True, shrinks=True, name="What best play does"), LEAD)
        self.standing = Label(tone="muted", shrinks=True, name="State of the solve")
        self.caution, self.strip, self.filter = Label(tone="warning", wrap=True), Strip(), FilterBar()
        self.sizes, self._sizes_title = TextField("Sizes here", "none", self._resize), Label("Sizes", "muted")
        self.sizes.setFixedWidth(self.fontMetrics().horizontalAdvance("33%, 75%, 125%, all-in"))
        self.sizes.setToolTip(tooltip("The bets or raises at this decision, such as 33, 75 or 3x, all-in"))
        self.strategy, self.ranges, self.equity = StrategyView(workbench), BothRanges(workbench), EquityView()
        self.next_cards, self.lock = CardsView(workbench), LockView(workbench, lambda: self.variant)
        self.simplify = SimplifyView(workbench)
        self.views = self.strategy, self.ranges, self.equity, self.next_cards, self.lock, self.simplify
        self.tabs = named(QTabWidget(documentMode=True), "Views of the solve")
        for view in self.views:
            self.tabs.addTab(view, view.title)
        self.tabs.setCornerWidget(self.filter)
        self._wanted_view: View = self.strategy
        self._veil = Veil(self.tabs)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.strip.line_chosen.connect(self.go)
        self.strip.card_chosen.connect(self.deal)
        self.next_cards.picked.connect(self._deal_from_the_deck)
        self.filter.changed.connect(self._ask)
        for editor in (self.lock, self.simplify):
            editor.edited.connect(self._edit)
        self.tabs.currentChanged.connect(self._switch)
        theme().changed.connect(self._ask)

    @property
    def solve(self) -> Solve | None:
        return self.solved.after if self.solved else None

    @property
    def variant(self) -> Variant:
        assert self._variant
        return self._variant

    @property
    def path(self) -> Path | None:
        """Of the solve that was opened."""
        return self._opened.whole.path if self._opened else None

    @property
    def is_changed(self) -> bool:
        return bool(self._opened and self.solve is not self._opened.whole)

    @property
    def place(self) -> Place:
        return Place(self.line, self.cards)

    def show_solve(self, solve: Solve, place: Place | None = None) -> None:
        from engine.solver.variants import Solved

        self._varying.cancel()
        self.undo_stack.clear()
        self._opened, self._awaited = Solved.of(solve), ""
        self._variant, (first, *others) = self._opened.variant, solve.game.root.children
        if not place or not place.line:
            past_a_check = "" if others or first.deals or not first.children else first.line
            place = (place or Place(""))._replace(line=past_a_check)
            self._wanted_view = self._wanted_view if self.look else self.strategy
        self._furthest = self._furthest if place.line == self.line else place.line
        taken = {*solve.game.spot.board, *solve.game.spot.dead}
        self.line, self.cards, self._combo = place._replace(cards=place.cards * taken.isdisjoint(place.cards))
        self._take_solved(self._opened)

    def wait(self, words: str) -> None:
        """Another solve is on its way."""
        self._awaited = words
        self.headline.setText(words)
        self._dim()

    def forget(self) -> None:
        for lane in (self._lane, self._varying, self._errands):
            lane.cancel()
        self.undo_stack.clear()
        self._opened = self.solved = self._variant = self.look = None
        for view in self.views:
            view.forget()

    def go(self, line: str) -> None:
        if not join(self._furthest, "").startswith(join(line, "")):
            self._furthest = line
        self.line, self._combo = line, None
        self.setFocus()
        self._ask()

    def deal(self, at: int, card: int) -> None:
        """Another turn keeps the line and the river, so that cards can be compared."""
        self.cards = (*self.cards[:at], card, *(later for later in self.cards[at + 1 :] if later != card))
        self.setFocus()
        self._ask()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        node = self.solve.game.nodes[self.line] if self.solve else None
        actions = node.children if node and len(self.cards) >= node.depth else ()
        letter = {"f": ("fold",), "c": ("check", "call"), "r": ("bet", "raise")}.get(event.text().lower(), ())
        wanted = [
            each for at, each in enumerate(actions, 1) if event.text() == str(at) or each.move.do in letter
        ]
        if event.key() == Qt.Key.Key_Backspace and self.line:
            self.go(parent_of(self.line))
        elif wanted:
            self.go(wanted[0].line)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(self.size())

    def _lay_out(self) -> None:
        self._finer, self._flops, more = (
            named(QPushButton(t), t) for t in ("Solve finer", "Many flops", "More")
        )
        for push in (self._finer, self._flops, more):
            push.setMenu(QMenu(push))
        for count in _FLOPS:
            title = f"All {count:,} flops" if count == DISTINCT_FLOPS else f"{count} flops that stand for all"
            add_entry(self._flops.menu(), title, partial(self.flops_asked.emit, count))
        self._keeping = add_entry(more.menu(), "Keep this solve", self._keep)
        self._for_a_file = [
            add_entry(more.menu(), "Save a copy…", self.copy_asked.emit),
            add_entry(more.menu(), "Close", self.close_asked.emit),
        ]
        self._tools = [
            self._finer,
            self._flops,
            button("Drill", self._drill, "Be dealt hands at this decision, or from the start whole hands"),
            button("Open in Study", self._study, "This street as a scenario, at this point"),
            more,
        ]
        answer = hbox((self.headline, 1), self._sizes_title, self.sizes)
        parts = hbox((self.standing, 1), *self._tools), self.strip, answer, self.caution, (self.tabs, 1)
        vbox(*parts, on=self, margins=PAGE, spacing=SNUG)

    def _edit(self, label: str, variant: Variant) -> None:
        if self._variant:
            self.undo_stack.push(UndoStep(label, self._variant, variant, None, self._vary))

    def _vary(self, variant: Variant) -> None:
        from engine.solver.variants import solve_variant

        self._variant, known = variant, [each for each in (self._opened, self.solved) if each]
        self._varying.submit(partial(solve_variant, variant, known))

    def _refuse(self, fault: InputError) -> None:
        self._bench.warn(fault)
        self.undo_stack.undo()

    def _resize(self, text: str) -> None:
        if not (solved := self.solved):
            return
        variant, line = self.variant, self.line

        def work(_: Job) -> Callable[[], None]:
            try:
                return partial(
                    self._edit, "Change the sizes", variant.resized(solved.whole.game, line, read_sizes(text))
                )
            except InputError as error:
                raise error.within("Sizes") from None

        self._errands.submit(work)
        self.setFocus()

    def _take_solved(self, solved: Solved) -> None:
        if solved.variant is not self._variant:
            return
        self.solved, solve = solved, solved.after
        if self._furthest not in solve.game.nodes:
            while self.line not in solve.game.nodes:
                self.line = parent_of(self.line)
            self._furthest = self.line
        measured, title = solve.play.measured, solve.scenario.title
        state = f"quick solve, a hand's EV ± {percent(QUICK_HAND_ERROR)} of the pot"
        state = f"exploitable by {percent(measured.of_pot / 100, 2)} of the pot" if measured else state
        state += " (partly estimated from how players act)" if is_estimated(solve.game) else ""
        state = f"{state}, with your changes" if self.is_changed else state
        if locks := solved.variant.lock_count:
            state = f"{locks} decision{'s' * (locks > 1)} locked · {state}"
        standing = f"{state[0].upper()}{state[1:]} · {' '.join(title.split()) or 'Untitled':.140}"
        self.standing.set_toned(standing, "warning" if locks else "muted")
        detail = f"{state}, {measured.solver.age:,} iterations" if measured else QUICK_SOLVE
        self.standing.setToolTip(tooltip(f"{title:.200}\n{detail}" + f"\n{_LOCKED}" * bool(locks)))
        self._finer.setText("Solve finer" if measured else "Solve exactly")
        named(self._finer, self._finer.text())
        menu = self._finer.menu()
        menu.clear()
        for accuracy in (each for each in _ACCURACIES if not measured or each < measured.of_pot):
            add_entry(menu, f"To {accuracy:g}% of the pot", partial(self.finer.emit, accuracy))
        self._flops.setVisible(len(solve.game.spot.board) == 3)
        self._keeping.setEnabled(self.is_changed or not self.path)
        for entry in self._for_a_file:
            entry.setVisible(bool(self.path))
        self._ask()

    def _drill(self) -> None:
        if self.solve:
            solve, line = self.solve.own_street(self.line, self.cards)
            first = self.solve.game.root
            at_start = self.line in ("", first.children[0].line * (len(first.children) == 1))
            has_choice = len(solve.game.nodes[line].children) > 1 and not at_start
            train_place(self._bench).drill_play(solve.play, line if has_choice else None)

    def _keep(self) -> None:
        if self.solve:
            self.keep_asked.emit(self.solve.own_street(self.line, self.cards)[0].play)

    def _study(self) -> None:
        if not (look := self.look):
            return
        point = look.whole
        if self.path and not self.is_changed and not point.cards:
            self._bench.select_when_open(look.scenario, point.node.line)
            self.study_asked.emit()
            return

        def work(job: Job) -> Callable[[], None]:
            from engine.analysis.analyse import analyse
            from engine.scenario.game import build_game
            from engine.solver.variants import street_as_played

            line = parent_of(point.node.line) if point.awaits_card else point.node.line
            scenario, line = street_as_played(look.solved, line, point.cards, job)
            game = build_game(scenario)
            analysis = analyse(game, quick=True, job=job) if len(game.spot.board) == 3 else None

            def show() -> None:
                self._bench.select_when_open(scenario, line)
                self._bench.analysis_offered.emit(analysis) if analysis else self._bench.open_scenario(
                    scenario
                )

            return show

        self._errands.submit(work)

    def _deal_from_the_deck(self, at: int, card: int, line: str) -> None:
        if self._wanted_view is self.next_cards:
            self._wanted_view = self.strategy
        self.cards = (*self.cards[:at], card, *(later for later in self.cards[at + 1 :] if later != card))
        self.go(line)

    def _ask(self) -> None:
        if not (solved := self.solved):
            return
        game, cards, known = solved.after.game, self.cards, self.look
        while len(cards) < (node := game.nodes[self.line]).depth - node.deals:
            self.line = parent_of(self.line)
        line, is_decided = self.line, len(cards) >= node.depth
        locked = {lock.line for lock in solved.variant.locks if lock.cards == cards[: len(lock.cards)]}
        self.strip.show_line(game, self._furthest, line, cards, locked)
        self.filter.offer_actions(ActionLooks.at(node, game.scenario).names * is_decided)
        self.sizes.show_text(", ".join(map(str, sizes_at(node))))
        set_visible(can_size(node) and is_decided, self._sizes_title, self.sizes)
        by, dealt = self.filter.by, cards[: node.depth]
        same = (
            known and known.solved is solved and (known.whole.node.line, known.whole.cards) == (line, dealt)
        )
        # A quick solve takes a moment over a new turn, and the last one's figures must not pass for it.
        if solved.after.quick and dealt[:1] not in ((), known and known.whole.cards[:1]):
            self.wait("Solving for this card…")
        self._lane.submit(
            lambda job: Look.of(
                solved, known.whole if known and same else solved.after.at(line, cards, job), by
            )
        )
        self._dim()

    def _present(self, look: Look) -> None:
        if look.solved is not self.solved:
            return
        self.look, point, wanted = look, look.whole, self._wanted_view
        self._awaited = self._awaited * self._lane.outdated
        with QSignalBlocker(self.tabs):
            for at, view in enumerate(self.views):
                self.tabs.setTabEnabled(at, view.can_show(look))
            street = f"{STREETS[point.node.table.street].capitalize()} cards"
            self.tabs.setTabText(
                self.views.index(self.next_cards), street if point.node.depth else "Next card"
            )
            otherwise = self.next_cards if point.awaits_card else self.strategy
            self.tabs.setCurrentWidget(next(v for v in (wanted, otherwise, self.ranges) if v.can_show(look)))
        self._show_view()
        lock = look.solved.variant.lock_at(point.node.line, point.cards)
        is_locked = look.solved.variant.is_locked_at(point.node.line, point.cards)
        self.headline.set_with_tip(words.headline(look.solved.after, point, lock))
        caution = words.caution(look.solved.after, point, is_locked)
        if self._combo is not None and point.seat is not None:
            if self.tabs.currentWidget() is self.strategy:
                self.strategy.point_at(self._combo)
            if not look.held(point.seat)[self._combo]:
                caution = f"Best play does not come here with {combo_text(self._combo)}. {caution}"
        self.caution.set_or_hide(caution)
        self._dim()

    def _switch(self) -> None:
        self._wanted_view = cast(View, self.tabs.currentWidget())
        self._show_view()
        self._dim()

    def _show_view(self) -> None:
        """The other views let go of their solves."""
        shown = cast(View, self.tabs.currentWidget())
        for view in self.views:
            if view.look and view is not shown and (not self.look or view.look.solved is not self.solved):
                view.forget()
        if self.look and shown.look is not self.look:
            shown.show_look(self.look)

    def _dim(self) -> None:
        stale = (
            bool(self._awaited) or self._varying.busy or not self.look or self.look.solved is not self.solved
        )
        is_locking = self.tabs.currentWidget() is self.lock and not self._awaited
        self._veil.cover(stale and not is_locking)
        for grid in self.lock.grids:
            grid.set_dimmed(stale)
        for push in self._tools:
            push.setEnabled(not stale and not (push is self._finer and self._finer.menu().isEmpty()))
        if self._varying.busy:
            self.headline.setText("Solving with your changes…")
