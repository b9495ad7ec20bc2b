"""Looking through a saved solve. Nothing here changes it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.estimates import is_estimated
from engine.scenario.lines import join, parent_of
from engine.solver.breakdown import by_kind
from engine.table.betting import STREETS
from engine.text.cautions import QUICK_SOLVE
from engine.text.formats import ev, percent
from engine.text.lines import line_words, mix_words
from gecko_desktop.panels.solver.strip import Strip
from gecko_desktop.panels.solver.views import BothRanges, Look, NextCardsView, StrategyView
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Veil

if TYPE_CHECKING:
    from engine.solver.browsing import Solve

_ACCURACIES = 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01
_STRATEGY, _RANGES, _CARDS = range(3)
_View = StrategyView | BothRanges | NextCardsView


class Browser(QWidget):
    finer = Signal(float)
    study_asked = Signal()
    copy_asked = Signal()
    close_asked = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.solve: Solve | None = None
        self.look: Look | None = None
        self.line, self._furthest = "", ""
        self.cards: Cards = ()
        self._wanted_tab, self._solves_card = _STRATEGY, False
        self._lane = workbench.workers.lane("solve browser", self._present, on_fault=workbench.warn)
        self._lane.busy_changed.connect(self._dim)
        self.headline = enlarged(Label(bold=True, shrinks=True, name="What best play does"), 1.2)
        self.standing = Label(tone="muted", shrinks=True, name="State of the solve")
        self.caution, self.strip = Label(tone="warning", wrap=True), Strip()
        self.strategy, self.ranges = StrategyView(workbench), BothRanges(workbench)
        self.next_cards = NextCardsView()
        self.views: tuple[_View, ...] = self.strategy, self.ranges, self.next_cards
        self.tabs = named(QTabWidget(documentMode=True), "Views of the solve")
        for view, title in zip(self.views, ("Strategy", "Both ranges", "Next card"), strict=True):
            self.tabs.addTab(view, title)
        self._veil = Veil(self.tabs)
        self._finer = named(QPushButton("Solve finer"), "Solve finer")
        self._finer.setMenu(QMenu(self._finer))
        self.buttons = hbox(
            (self.standing, 1),
            self._finer,
            button("Drill", partial(self._drill, workbench), "Be dealt hands against this solve"),
            button("Open in Study", self.study_asked.emit, "Lock decisions, or edit the tree, in a copy"),
            button("Save a copy…", self.copy_asked.emit),
            button("Close", self.close_asked.emit, "Give its memory back"),
        )
        parts = self.buttons, self.strip, self.headline, self.caution, (self.tabs, 1)
        vbox(*parts, on=self, margins=(8, 6, 8, 6), spacing=4)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.strip.line_chosen.connect(self.go)
        self.strip.card_chosen.connect(self.deal)
        self.next_cards.picked.connect(self._deal_from_the_deck)
        self.tabs.currentChanged.connect(self._switch)
        theme().changed.connect(self._ask)

    @property
    def path(self) -> Path | None:
        return self.solve.path if self.solve else None

    def show_solve(self, solve: Solve, keep_place: bool) -> None:
        self.solve, scenario = solve, solve.scenario
        if not (keep_place and self._furthest in solve.game.nodes):
            first, *others = solve.game.root.children
            line = "" if others or first.deals or not first.children else first.line  # Past a forced check.
            self.line, self._furthest, self.cards, self._wanted_tab = line, line, (), _STRATEGY
        measured = solve.play.measured
        state = (
            f"exploitable by {percent(measured.of_pot / 100, 2)} of the pot" if measured else "quick solve"
        )
        state += " (partly estimated from how players act)" if is_estimated(solve.game) else ""
        self.standing.setText(f"{' '.join(scenario.title.split()) or 'Untitled':.70} · {state}")
        detail = f"{state}, {measured.solver.age:,} iterations" if measured else QUICK_SOLVE
        self.standing.setToolTip(tooltip(f"{scenario.title:.200}\n{detail}"))
        self._finer.setText("Solve finer" if measured else "Solve exactly")
        named(self._finer, self._finer.text())
        menu = self._finer.menu()
        menu.clear()
        for accuracy in (each for each in _ACCURACIES if not measured or each < measured.of_pot):
            add_entry(menu, f"To {accuracy:g}% of the pot", partial(self.finer.emit, accuracy))
        self._finer.setEnabled(not menu.isEmpty())
        self._ask()

    def forget(self) -> None:
        self._lane.cancel()
        self.solve = self.look = None
        for view in self.views:
            view.forget()

    def go(self, line: str) -> None:
        if not join(self._furthest, "").startswith(join(line, "")):
            self._furthest = line
        self.line = line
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
        if event.key() == Qt.Key.Key_Backspace:
            self.go(parent_of(self.line))
        elif 0 <= (number := event.key() - Qt.Key.Key_1) < min(len(actions), 9):
            self.go(actions[number].line)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(self.size())

    def _drill(self, workbench: Workbench, _: bool = False) -> None:
        """This decision, or from the start whole hands."""
        if self.solve:
            has_choice = self.line and len(self.solve.game.nodes[self.line].children) > 1
            train_place(workbench).drill_play(self.solve.play, self.line if has_choice else None)

    def _deal_from_the_deck(self, at: int, card: int) -> None:
        self._wanted_tab = _STRATEGY if self._wanted_tab == _CARDS else self._wanted_tab
        self.deal(at, card)

    def _ask(self) -> None:
        if not (solve := self.solve):
            return
        game, cards, known = solve.game, self.cards, self.look.deal if self.look else None
        while len(cards) < (node := game.nodes[self.line]).depth - node.deals:
            self.line = parent_of(self.line)
        line, dealing = self.line, node
        while dealing.line and not dealing.deals:
            dealing = game.nodes[parent_of(dealing.line)]
        self.strip.show_line(game, self._furthest, line, cards)

        def work(job: Job) -> Look:
            before, deal = cards[: dealing.depth - 1], None
            if dealing.deals:
                is_known = known and known.node is dealing and known.cards == before
                deal = known if is_known else solve.at(dealing.line, before, job)
            point = deal if deal and len(cards) < node.depth else solve.at(line, cards, job)
            return Look(solve.scenario, point, {seat: by_kind(point, seat) for seat in solve.seats}, deal)

        # A quick solve takes a moment over a new turn, and the last one's figures must not pass for it.
        shown = self.look.point.cards if self.look else ()
        self._solves_card = solve.quick and bool(node.depth and cards) and cards[:1] != shown[:1]
        if self._solves_card:
            self.headline.setText("Solving for this card…")
        self._lane.submit(work)
        self._dim()

    def _present(self, look: Look) -> None:
        if not self.solve or self.solve.scenario is not look.scenario:
            return
        self.look, point, wanted = look, look.point, self._wanted_tab
        possible = point.seat is not None, True, look.deal is not None
        for at, view in enumerate(self.views):
            self.tabs.setTabEnabled(at, possible[at])
            if possible[at]:
                view.show_look(look)
        street = STREETS[look.deal.node.table.street].capitalize() if look.deal else ""
        self.tabs.setTabText(_CARDS, f"{street} cards" if street else "Next card")
        otherwise = _CARDS if point.next_cards else _STRATEGY if possible[_STRATEGY] else _RANGES
        self.tabs.setCurrentIndex(wanted if possible[wanted] else otherwise)
        self._wanted_tab = wanted
        self.headline.set_with_tip(_headline(self.solve, look))
        self.caution.set_or_hide(_caution(self.solve, look))

    def _switch(self, at: int) -> None:
        self._wanted_tab = at

    def _dim(self) -> None:
        self._veil.cover(self._lane.busy and (self._solves_card or not self.look))


def _headline(solve: Solve, look: Look) -> str:
    point, node = look.point, look.point.node
    if not solve.meaningful:
        return "No verdict yet: this is not solved far enough."
    if point.next_cards:
        rough = (
            " These figures are rough until that card is solved." if solve.quick and not point.cards else ""
        )
        return f"Choose the {STREETS[node.table.street]} card.{rough}"
    if point.seat is None:
        return f"The line ends: {line_words(solve.game, node.line)}."
    mix = mix_words(node, point.frequencies.tolist(), solve.scenario)
    if len(node.children) == 1:
        return f"{solve.scenario.names[point.seat]} can only {node.children[0].move.do} here, in this tree."
    fixed = node.spec.chooses_by != "best"
    return f"{solve.scenario.names[point.seat]}{', as set and not solved' if fixed else ''}: {mix}"


def _caution(solve: Solve, look: Look) -> str:
    point = look.point
    if not solve.meaningful:
        return "Above 2% exploitability, which action is best often still changes. Solve it finer."
    if point.rare:
        how_often = f"in {percent(point.reach, 2)} of hands" if point.reach >= 5e-5 else "next to never"
        return f"Best play comes here {how_often}, so what follows is solved only roughly."
    if point.rough:
        loss, how = ev(point.loss, solve.scenario), "exactly" if solve.quick else "finer"
        return f"This decision is not settled: its mix still gives up {loss}. Solve it {how} to be sure."
    return ""
