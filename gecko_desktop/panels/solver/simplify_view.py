"""Simpler ways to play a decision, each with what it loses."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import cards_text
from engine.text.formats import ev, percent
from engine.text.solves import decision_words, loss_words, way_title, way_words
from gecko_desktop.files.dialogs import ask_where_to_save
from gecko_desktop.files.pdf import a4_pages
from gecko_desktop.panels.range.colouring import Key
from gecko_desktop.panels.solver.look import Look, View
from gecko_desktop.panels.solver.tables import ActionLooks, SolveTable
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.theme.metrics import GAP, TIGHT, UNDER_TABS
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.grid.hand_grid import Cells, HandGrid
from gecko_desktop.widgets.grid.picture import Actions
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible, vbox
from gecko_desktop.widgets.paper import Block, Paper, PrintedGrid, lines
from gecko_desktop.widgets.tables import Column
from gecko_desktop.workers.lane import Task

if TYPE_CHECKING:  # It loads numba.
    from engine.solver.simplifying import Simpler


class SimplifyView(View):
    title = "Simplify"
    edited = Signal(str, object)  # as `LockView`'s

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self.ways, self._complete = workbench, list["Simpler"](), False
        self._lane = workbench.workers.lane("simplify", self._finish, on_fault=self._refuse)
        self._lane.partial.connect(self._list)
        self._lane.busy_changed.connect(self._show_state)
        self._errands = workbench.workers.lane(
            "simpler way", lambda go: go(), on_fault=workbench.warn, doing="Preparing the strategy"
        )
        self.table, self.grid, self._key = SolveTable("Simpler ways"), HandGrid("The simpler way"), Key()
        self.table.pointed.connect(self._show_way)
        self.rules = Label(bold=True, wrap=True, name="Rules of the simpler way")
        self.loss = Label(wrap=True, name="What the simpler way loses")
        self.bar = named(QProgressBar(format="Solving each way: %p%"), "Progress of simplifying")
        self._lane.progressed.connect(lambda done: self.bar.setValue(round(100 * done)))
        self.stop = button("Stop", lambda: self._lane.cancel() if self._lane.busy else self._start())
        self._for_a_way = [
            button("Play it here", self._apply, "The solve adjusts to it. Undo takes it back"),
            button("Drill it", self._drill),
            button("Print…", self._ask_where),
        ]
        actions = hbox(*self._for_a_way, Stretch(), (self.bar, 1), self.stop)
        left, right = vbox((self.table, 1), self.rules, self.loss, actions), QWidget()
        vbox((self.grid, 1), self._key, on=right, margins=0, spacing=TIGHT)
        hbox((left, 1), (right, 1), on=self, margins=UNDER_TABS, spacing=GAP)

    @property
    def way(self) -> Simpler | None:
        return self.ways[self.table.current] if 0 <= self.table.current < len(self.ways) else None

    def can_show(self, look: Look) -> bool:
        return look.has_choice

    def show_look(self, look: Look) -> None:
        is_new, self.look = not self.look or self.look.whole is not look.whole, look
        self._start() if is_new else self._show_way()

    def forget(self) -> None:
        self._lane.cancel()
        self.look, self.ways = None, []

    def hideEvent(self, event: QHideEvent) -> None:
        self._lane.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_state()

    def _start(self) -> None:
        assert self.look
        self._complete, solved, point = False, self.look.solved, self.look.whole

        def work(job: Task) -> list[Simpler]:
            from engine.solver.simplifying import simpler_ways

            ways = []
            for way in simpler_ways(solved, point.node.line, point.cards, job):
                ways.append(way)
                job.publish(list(ways))
            return ways

        self.bar.setValue(0)
        self._show_ways([])
        self._lane.submit(work)

    def _list(self, ways: list[Simpler]) -> None:
        if not self._lane.outdated:
            self._show_ways(ways)

    def _finish(self, ways: list[Simpler]) -> None:
        self._complete = not self._lane.outdated
        self._list(ways)
        self._show_state()

    def _refuse(self, fault: InputError) -> None:
        self._complete = True
        self.loss.setText(f"{fault.cause[0].upper()}{fault.cause[1:]}.")
        self._show_state()

    def _show_ways(self, ways: list[Simpler]) -> None:
        row, self.ways = self.table.current, ways
        tip = "Against an opponent who knows it and adjusts, for each hand that starts the street"

        def loss(way: Simpler, text: str) -> str:
            return text if abs(way.loss) > way.error else "next to nothing"

        self.table.fill(
            [
                Column("Way", ways, way_title, way_title, is_words=True),
                Column("Loses", ways, lambda w: loss(w, ev(w.loss, w.scenario)), lambda w: w.loss, tip),
                Column(
                    "Of the pot", [w.loss / w.pot_worth for w in ways], partial(percent, trim=False), tip=tip
                ),
            ]
        )
        if ways:
            self.table.selectRow(self.table.cells.order.index(row if 0 <= row < len(ways) else 0))
        self._show_way()

    def _show_state(self) -> None:
        self.bar.setVisible(self._lane.busy)
        self.stop.setText("Stop" if self._lane.busy else "Go on")
        self.stop.setVisible(not self._complete)

    def _show_way(self) -> None:
        way = self.way
        set_visible(bool(way), self.grid, self._key, *self._for_a_way)
        self.rules.setText("\n".join(way_words(way)) if way else "")
        self.loss.setText(loss_words(way) if way else "")
        if way and self.look:
            choices, point = ActionLooks.at(way.point.node, way.scenario), way.point
            weights = point.actor.weights * self.look.by.members(point.board)
            self.grid.show_picture(Actions(weights, np.nan_to_num(point.strategy), choices.hues), point.board)
            self._key.show_entries(choices.key)

    def _apply(self) -> None:
        if way := self.way:
            self.edited.emit("Play a simpler way", way.variant)

    def _drill(self) -> None:
        if not (way := self.way):
            return

        def work(job: Job) -> Callable[[], None]:
            from engine.solver.variants import solve_soon

            play, rules = solve_soon(way.scenario, job).play, " ".join(way_words(way)) * bool(way.rules)
            return lambda: train_place(self._bench).drill_play(play, way.point.node.line, rules)

        self._errands.submit(work)

    def _ask_where(self) -> None:
        ask_where_to_save(self, "Save the simpler way", "PDF (*.pdf)", "Simpler way.pdf", self.print_to)

    def print_to(self, path: Path) -> None:
        if not ((way := self.way) and (look := self.look)):
            return
        heading = f"{cards_text(way.point.board)}: {decision_words(look.solved.after.game, look.whole.node)}"

        def work(job: Job) -> Callable[[], None]:
            _print(way, heading, path, job)
            return partial(self._bench.tell, f"Saved {path.name}")

        self._errands.submit(work)


def _print(way: Simpler, heading: str, path: Path, job: Job) -> None:
    point, choices = way.point, ActionLooks.at(way.point.node, way.scenario)
    hues, rules = LIGHT.actions(choices.kinds), "".join(f"<li>{escape(each)}</li>" for each in way_words(way))
    key = "<br>".join(
        f"<span style='color:{hue.name()}'>■</span> {escape(name)}: {percent(share, 0)}"
        for hue, name, share in zip(hues, choices.names, point.frequencies.tolist(), strict=True)
    )
    grid = PrintedGrid(Actions(point.actor.weights, np.nan_to_num(point.strategy), hues), "", point.board)
    with a4_pages(path, heading, job) as (writer, painter):
        paper = Paper(writer, painter, Cells(0, 40, 30, 1))
        paper.add(Block(f"<h1>{escape(heading)}</h1>{lines(way.scenario.title)}<big><ol>{rules}</ol></big>"))
        paper.add(Block(lines(loss_words(way))))
        paper.add(Block(key, grid))
