"""Any decision of the turn or river, on every card that can open that street."""

import time
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent

from engine.cards.deck import card_text
from engine.scenario.game import Node
from engine.solver.reports import ReportRow, average
from engine.text.solves import decision_words
from gecko_desktop.panels.next_card.table import DeckTable, Face
from gecko_desktop.panels.solver.look import Look, View
from gecko_desktop.panels.solver.report_view import ReportView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT, UNDER_TABS
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Switch, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.workers.lane import Task

_DWELL_MS = 1500  # Someone who only passes through to deal a card does not wait for the others.
_BETWEEN_ROWS = 0.5  # seconds


class _Found(NamedTuple):
    look: Look
    nodes: list[Node]
    node: Node
    rows: list[ReportRow]


class CardsView(View):
    title = "Next card"
    picked = Signal(int, int, str)  # which deal since the root, its card, and the decision's line

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.found: _Found | None = None
        self._lane = workbench.workers.lane("cards report", self._present, on_fault=workbench.warn)
        self._lane.partial.connect(self._present)
        self._lane.busy_changed.connect(self._show_state)
        self._dwell = QTimer(self, singleShot=True, interval=_DWELL_MS)
        self._dwell.timeout.connect(self._refine)
        self.decision = Switch("Decision to report on", [""], self._choose, letters=16)
        self.deck = DeckTable()
        self.deck.setMinimumHeight(4 * (self.fontMetrics().height() + 4) + 28)
        self.report = ReportView(workbench, "cards", self.decision, self.deck)
        self.state = Label(tone="muted", shrinks=True, name="State of the cards")
        self.go = small_button("Solve each card", "Solve each card, or stop", self._stop_or_go, flat=False)
        self.deck.picked.connect(self._pick)
        self.report.board_picked.connect(lambda board: self._pick(board[-1]))
        self.report.redrawn.connect(self._show_deck)
        vbox((self.report, 1), hbox((self.state, 1), self.go), on=self, margins=UNDER_TABS, spacing=TIGHT)

    def can_show(self, look: Look) -> bool:
        return bool(look.whole.node.depth)

    def show_look(self, look: Look) -> None:
        self.look = look
        self._ask(look.whole.node.line)

    def forget(self) -> None:
        self._lane.cancel()
        self.look = self.found = None
        self.report.forget()

    def hideEvent(self, event: QHideEvent) -> None:
        self._dwell.stop()
        if self._is_rough and self.found and self.found.look is self.look:
            self._lane.cancel()

    @property
    def _is_rough(self) -> bool:
        return bool(self.found and any(row.rough for row in self.found.rows))

    def _ask(self, line: str, refine: bool = False) -> None:
        self._dwell.stop()
        if self.look:
            self._lane.submit(partial(_find, self.look, line, refine))
            if not refine:
                self._dwell.start()

    def _choose(self) -> None:
        if self.found:
            self._ask(self.found.nodes[self.decision.currentIndex()].line)

    def _refine(self) -> None:
        if self._lane.busy:
            self._dwell.start()
        elif self.found and self._is_rough:
            self._ask(self.found.node.line, refine=True)

    def _stop_or_go(self) -> None:
        self._dwell.stop()
        if self._lane.busy:
            self._lane.cancel()
        else:
            self._refine()

    def _present(self, found: _Found) -> None:
        if self._lane.outdated:
            return
        self.found, game = found, found.look.solved.after.game
        self.decision.offer(
            [decision_words(game, node) for node in found.nodes], found.nodes.index(found.node)
        )
        self.report.setVisible(bool(found.rows))
        if found.rows:
            self.report.show_rows(found.rows, game, found.node)
        self._show_state()

    def _show_state(self) -> None:
        rows = self.found.rows if self.found else []
        rough = sum(row.rough for row in rows)
        said = "Click a card to deal it. Under each figure is its gap to the average." * bool(rows)
        if rough:
            doing = ", and being solved" * self._lane.busy
            said = f"{rough} of {len(rows)} cards are still rough{doing}. {said}"
        self.state.set_toned(
            said or "No hand comes here." * bool(self.found), "warning" if rough else "muted"
        )
        self.go.setText("Stop" if self._lane.busy else "Solve each card")
        self.go.setVisible(bool(rough))

    def _show_deck(self) -> None:
        assert self.found
        figure, rows, faces = self.report.shown_figure, self.report.rows, {}
        changes = np.array([*map(figure.of, rows)]) - (mean := figure.of(average(rows)))
        reach = max(np.nan_to_num(np.abs(changes)).max(), 0.02 * abs(np.nan_to_num(mean)), 1e-9)
        for row, change in zip(rows, np.nan_to_num(changes).tolist(), strict=True):
            text, shift = (
                figure.text(figure.of(row)),
                f"{'+' if change >= 0 else '−'}{figure.text(abs(change))}",
            )
            title = "bets, raises or, facing an all-in, calls" if figure.title == "Strategy" else figure.title
            tip = f"{card_text(row.board[-1])}: {title} {text}{', rough' * row.rough}"
            faces[row.board[-1]] = Face(
                f"{'~' * row.rough}{text}", shift, colours().diverging(0.8 * change / reach), tip
            )
        point = self.found.look.whole
        self.deck.show_faces(faces, None if point.awaits_card else point.cards[-1])

    def _pick(self, card: int) -> None:
        if self.found:
            self.picked.emit(self.found.node.depth - 1, card, self.found.node.line)


def _find(look: Look, line: str, refine: bool, job: Task) -> _Found:
    from engine.solver.browsing import street_start
    from engine.solver.pool_locks import street_choices

    solve, point = look.solved.after, look.whole
    nodes = street_choices(solve.game, line) or [street_start(solve.game, line)]
    node = next((each for each in nodes if each.line == line), nodes[0])
    before = point.cards[: node.depth - 1]
    by = look.by if node.line == point.node.line else look.by._replace(action=None)

    def found() -> _Found:
        cards = solve.by_card(node.line, before, by, job)[::-1]
        return _Found(
            look, nodes, node, [ReportRow.of(each, solve.game.spot.board + before) for each in cards]
        )

    due = 0.0
    for _ in solve.solve_each_card(node.line, job) if refine else ():
        if time.monotonic() > due:
            job.publish(found())
            due = time.monotonic() + _BETWEEN_ROWS
    return found()
