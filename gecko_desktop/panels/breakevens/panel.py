"""The Break-evens tab."""

from PySide6.QtWidgets import QWidget

from engine.analysis.inputs.bluffs import BLUFFS
from engine.analysis.sensitivity.breakeven import Breakevens, find_breakevens
from engine.analysis.sensitivity.prices import Pricer
from engine.scenario.game import Game
from engine.text.inputs import list_inputs
from engine.text.lines import opening
from engine.text.sensitivity import action_names, breakevens_csv_text, noise_caution
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.breakevens.tornado import Tornado
from gecko_desktop.panels.sensitivity.export import ExportButton, Picture
from gecko_desktop.panels.sensitivity.slow_panel import SlowPanel, wait_for_a_pause
from gecko_desktop.panels.sensitivity.wording import decision_name, sentence
from gecko_desktop.panels.study_tabs import plot_input
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR
from gecko_desktop.widgets.controls import scrolled_column
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.workers.lane import Task, Work

_SENTENCES, _WORDS_WIDTH = 3, 290
_SEARCHING = "Still searching"


class BreakevensPanel(SlowPanel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Break-evens")
        self.heading, self.caution = Label(bold=True, wrap=True), Label("", "warning", wrap=True)
        self.words = Label(wrap=True, name="Break-evens in words", selectable=True)
        self.tornado, self.export = Tornado(), ExportButton(workbench, "break-evens", self._picture)

        side = QWidget()
        title = hbox((self.heading, 1), self.export)
        vbox(title, self.caution, self.words, Stretch(), on=side, margins=BAR)
        words, chart = scrolled_column(side), scrolled_column(self.tornado)
        words.setFixedWidth(_WORDS_WIDTH)
        hbox(words, (chart, 1), on=self, margins=0, spacing=0)
        self.tornado.stepped.connect(lambda y: chart.ensureVisible(0, y))
        self.tornado.chosen.connect(self._plot)
        self.document.replaced.connect(self._clear)

    def question(self, game: Game) -> object:
        return Pricer.about(game, self.document.selection.line).decision

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        self.complete, pricer = False, Pricer.about(analysis.game, selection.line)

        def work(job: Task) -> Breakevens:
            wait_for_a_pause(pricer.game, job)
            return find_breakevens(pricer, list_inputs(pricer.game), job, job.publish)

        if len(pricer.lines) > 1:
            return work
        self._clear()
        self.words.setText(
            "Give yourself two or more actions in the tree to see which guess decides between them."
        )
        return None

    def present(self, result: Breakevens) -> None:
        self.complete = not result.waiting and not self.lane.outdated
        # Facing a bet, the bluffs are what a player asks about first.
        flipping = (found for found in result.inputs if found.flips)
        ranked = sorted(flipping, key=lambda found: not found.input.address.endswith(BLUFFS))
        said = [sentence(result, found) for found in ranked[:_SENTENCES]]
        if result.waiting:
            said.insert(0, f"{_SEARCHING}: {result.waiting} to go.")
        best = opening(action_names(result.pricer)[result.best])
        self.heading.setText(decision_name(result.pricer.decision))
        self.words.setText("\n\n".join(said) or f"{best} stays best however far any one input moves.")
        analysis = self.results.analysis
        choice = analysis.choices.get(result.pricer.decision or "") if analysis else None
        tied = "The best two actions cannot be told apart. " if choice and choice.indifferent else ""
        self.caution.set_or_hide(tied + noise_caution(result.pricer))
        self.tornado.show_result(result)

    def show_stopped(self) -> None:
        found = self.words.text().split("\n\n")[1:] if self.words.text().startswith(_SEARCHING) else []
        self.words.setText("\n\n".join(["Stopped, with inputs still to search. F5 starts again.", *found]))

    def _clear(self) -> None:
        self.tornado.show_result(None)
        self.heading.setText("Break-evens")
        self.words.clear()
        self.caution.hide()

    def _plot(self, address: str) -> None:
        if self.tornado.result:
            plot_input(self.workbench, address, decision=self.tornado.result.pricer.decision)

    def _picture(self) -> Picture | None:
        result = self.tornado.result
        if not result or not self.complete or self.results.stale:
            return None
        return Picture(self.tornado.size(), self.tornado.paint, lambda: breakevens_csv_text(result))
