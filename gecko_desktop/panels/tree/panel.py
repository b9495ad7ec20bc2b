"""The centre of the window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from engine.cards.combos import combo_cards
from engine.cards.deck import Cards
from engine.table.betting import BOARD_SIZES
from engine.text.verdict import Verdict
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.tree.cells import TreeFigures, TreeSheet
from gecko_desktop.panels.tree.commands import Commands
from gecko_desktop.panels.tree.details import Details
from gecko_desktop.panels.tree.drawn import DrawnTree
from gecko_desktop.panels.tree.editor import TreeEditor
from gecko_desktop.panels.tree.heading import VerdictBar
from gecko_desktop.panels.tree.report import TreeReport, figures_of, report, standing
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import scrolled
from gecko_desktop.widgets.layouts import set_visible, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Work

_DRAWN = "view/drawn_tree"


class TreePanel(Panel):
    prompt = True
    veiled = False  # Inputs stay crisp; only figures dim.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Tree")
        self.commands = Commands(workbench)
        self.heading, self.tree, self.details = VerdictBar(), TreeEditor(self.commands), Details()
        self.report: TreeReport | None = None
        self._rows_show: tuple[Analysis, Cards] | None = None
        split = QSplitter(Qt.Orientation.Vertical)
        self.drawn, self._views = DrawnTree(self.tree), QStackedWidget()
        self._views.addWidget(self.tree)
        self._views.addWidget(scrolled(self.drawn))
        split.addWidget(self._views)
        split.addWidget(self.details)
        split.setStretchFactor(0, 1)
        split.setCollapsible(0, False)
        vbox(self.heading, (split, 1), on=self, margins=0, spacing=0)
        self.setFocusProxy(self.tree)
        self.document.replaced.connect(self.tree.start_afresh)
        self.document.changed.connect(self._follow_document)
        self.document.selection_changed.connect(self._show_cards)
        self.results.changed.connect(self._follow_figures)
        self.heading.cards.picked.connect(self.document.select_cards)
        self.heading.caution_clicked.connect(self.document.select_line)
        self.heading.play_out.clicked.connect(self.commands.play_out)
        self.details.cards.picked.connect(self._step_into)
        workbench.details_switched.connect(self._follow_details)
        self.heading.draw.toggled.connect(self._draw)
        for signal in (self.document.changed, self.document.selection_changed, self.results.changed):
            signal.connect(self._arrange_drawing)
        self._follow_details()
        self._follow_document()
        self._follow_figures()
        self.heading.draw.setChecked(bool(workbench.settings.value(_DRAWN, False, bool)))

    def request(self, analysis: Analysis, selection: Selection) -> Work:
        before = self.commands.checked_down(analysis.scenario)
        return lambda job: report(analysis, selection, before, job)

    def present(self, result: TreeReport) -> None:
        self.report = result
        self.heading.show_verdict(result.verdict, result.cautions, result.played_out)
        self.details.show_report(result)
        self._arrange_drawing()
        cautions: dict[str, str] = {}
        for line, text in result.cautions:
            cautions[line] = f"{cautions.get(line, '')}\n{text}".strip()
        sheet, subject = self.tree.tree.sheet, (result.analysis, result.cards)
        if subject != self._rows_show and (result.cards or result.analysis is self.results.analysis):
            self._rows_show = subject
            self.tree.show_sheet(replace(sheet, figures=result.figures, cautions=cautions))
        elif cautions != sheet.cautions:
            self.tree.show_sheet(replace(sheet, cautions=cautions))

    def show_state(self) -> None:
        results, analysis = self.results, self.results.analysis
        dimmed = self.dimmed if self.document.selection.cards else results.dimmed
        if dimmed != self.tree.dimmed:
            self.tree.dimmed = dimmed
            self.tree.viewport().update()
            self.drawn.update()
        for part in (self.heading.verdict, self.heading.remarks, self.details.text, self.details.cards):
            part.setEnabled(not self.dimmed)
        if not analysis:
            words, tip = "", ""
        elif results.stale and (results.dimmed or results.stopped):
            words, tip = "stale", "These figures are from before the last edit."
        elif results.stopped and not analysis.final:
            words, tip = "stopped early", "An early result, kept because the work was stopped."
        else:
            words, tip = standing(analysis)
        self.heading.standing.set_with_tip(words, tip)

    def _draw(self, drawn: bool) -> None:
        self.workbench.settings.setValue(_DRAWN, drawn)
        self._views.setCurrentIndex(drawn)
        self.details.setVisible(not drawn)
        self.setFocusProxy(self.drawn if drawn else self.tree)
        self._arrange_drawing()

    def _arrange_drawing(self) -> None:
        if self.heading.draw.isChecked():
            self.drawn.arrange()

    def _follow_details(self) -> None:
        self.tree.show_details(self.workbench.detailed)

    def _follow_document(self) -> None:
        self.tree.show_sheet(replace(self.tree.tree.sheet, game=self.document.game), figures_follow=True)
        self._show_cards()

    def _follow_figures(self) -> None:
        """The rows do not wait for the report, unless cards are stepped into."""
        analysis = self.results.analysis
        if not analysis:
            self.report = self._rows_show = None
            self.tree.show_sheet(TreeSheet(self.document.game, TreeFigures()))
            self.heading.show_verdict(Verdict("No figures." if self.results.error else "Working it out…"))
            self.details.clear()
        elif not (self.document.selection.cards and analysis.game.depth):
            self._rows_show = (analysis, ())
            self.tree.show_sheet(replace(self.tree.tree.sheet, figures=figures_of(analysis)))

    def _show_cards(self) -> None:
        game, field = self.document.game, self.heading.cards
        spot, street = game.spot, game.spot.table.street
        depth = game.depth if not game.scenario.typed else 0
        set_visible(depth > 0, field, self.heading.cards_caption)
        field.counts = [BOARD_SIZES[later] - len(spot.board) for later in range(street, street + depth + 1)]
        held = combo_cards(spot.hand) if spot.hand is not None else ()
        field.set_cards(self.document.selection.cards, spot.board + spot.dead + held)
        field.updateGeometry()

    def _step_into(self, card: int | None) -> None:
        if not self.report or not (cards := self.report.next_cards):
            return
        game = self.report.analysis.game
        deal = game.nodes[self.report.line]
        if len(game.spot.board) + len(cards.before) < BOARD_SIZES[deal.table.street] - 1:
            self.workbench.tell("Step into the earlier card first: these EVs are averaged over it.")
        else:
            self.document.select_cards(cards.before if card is None else (*cards.before, card))
