"""A report of many flops, at any decision of the flop."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.scenario.game import Game, Node
from engine.scenario.locks import marked
from engine.solver.kept.flops import FlopsReport, reported_decisions, rows_at
from engine.solver.reports import average
from engine.text.lines import mix_words
from engine.text.solves import decision_words
from engine.tree.results import MEANINGFUL
from gecko_desktop.panels.solver.report_view import ReportView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import LEAD, PAGE
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import Switch, button, named
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import hbox, vbox


class FlopsPage(QWidget):
    flop_asked = Signal(object, str)  # and the line to open it at

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.shown: tuple[Path, FlopsReport, Game] | None = None
        self.wanted_line = ""  # for the next report that is opened
        self._nodes: list[Node] = []
        self.headline = named(enlarged(Label(bold=True, wrap=True), LEAD), "Over all the flops")
        self.standing = Label(tone="muted", shrinks=True)
        self.decision = Switch("Decision", [""], self._show, letters=16)
        self.report = ReportView(workbench, "flops", self.decision)
        self._browse = button("Solve this flop to browse", self._ask, "A report keeps only these figures")
        self.report.board_picked.connect(self._ask)
        self.report.table.pointed.connect(lambda: self._browse.setEnabled(bool(self.report.chosen)))
        self.report.redrawn.connect(self._sum_up)
        top = hbox((self.standing, 1), self._browse)
        vbox(top, self.headline, (self.report, 1), on=self, margins=PAGE)
        theme().changed.connect(self._show)

    def show_report(self, path: Path, report: FlopsReport, game: Game) -> None:
        is_new, self.shown = not (self.shown and self.shown[0] == path), (path, report, game)
        nodes = reported_decisions(report.flops, game)
        self._nodes = [node for node in nodes if len(node.children) > 1] or nodes
        wanted = next((at for at, node in enumerate(self._nodes) if node.line == self.wanted_line), 0)
        self.decision.offer([decision_words(game, node) for node in self._nodes], wanted if is_new else None)
        count = f"{len(report.flops):,}" + (f" of {len(report.planned):,}" if report.waiting else "")
        how = "by quick solves" if report.effort else f"each to {report.accuracy:g}% of the pot"
        title = marked(" ".join(report.title.split()), game.scenario)
        self.standing.set_with_tip(f"{count} flops, {how} · {title:.140}")
        self._show()

    @property
    def _node(self) -> Node:
        return self._nodes[self.decision.currentIndex()]

    def _show(self) -> None:
        if self.shown:
            self.report.show_rows(rows_at(self.shown[1].flops, self._node), self.shown[2], self._node)

    def _sum_up(self) -> None:
        assert self.shown
        (_, report, game), node = self.shown, self._node
        mix = mix_words(node, average(self.report.rows).frequencies, game.scenario)
        over = "On the flops solved so far" if report.waiting else "Over these flops"
        self.headline.setText(
            f"{over}, {game.scenario.names[node.table.seat]}: {mix}."
            if report.effort or report.accuracy <= MEANINGFUL
            else "No verdict: these flops are solved too roughly."
        )
        self._browse.setEnabled(bool(self.report.chosen))

    def _ask(self) -> None:
        if row := self.report.chosen:
            self.flop_asked.emit(row.board, self._node.line)
