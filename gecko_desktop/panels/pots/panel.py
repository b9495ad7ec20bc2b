"""The Pots tab."""

from engine.analysis.showdowns.branches import opponents
from engine.text.pots import PotReport, pot_report
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, GAP
from gecko_desktop.widgets.controls import Choice
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.tables import Table
from gecko_desktop.workers.lane import Work


class PotsPanel(Panel):
    follows_estimates = False

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Pots")
        self._against: str | None = None
        self.title, self._note = Label(bold=True, shrinks=True), Label(tone="muted", shrinks=True)
        self.summary = Label(wrap=True)
        self.pots, self.combos = Table("Pots of the line"), Table("Result by opposing combo")
        self._opponent = Choice("Opponent", letters=10, on_choice=self._choose)

        self.title.setFixedHeight(self._opponent.sizeHint().height())
        left = vbox(self.title, self.pots, self.summary)
        bar = hbox(Label("Your result against each hand of"), self._opponent, Stretch())
        right = vbox(bar, self.combos, self._note)
        hbox((left, 1), (right, 1), on=self, margins=BAR, spacing=GAP)

    def request(self, analysis: Analysis, selection: Selection) -> Work:
        seats = {analysis.scenario.names[seat]: seat for seat in opponents(analysis.game)}
        name = self._against if self._against in seats else next(iter(seats))
        self._opponent.show_options([(other, other) for other in seats], name)
        return lambda job: pot_report(analysis, selection.line, seats[name], selection.cards, job)

    def present(self, result: PotReport) -> None:
        self.title.setText(result.title)
        self.pots.show_texts(*result.pots)
        self.summary.setText(result.summary)
        self.combos.show_texts(*result.combos)
        self._note.set_or_hide(result.note)

    def _choose(self, name: str) -> None:
        self._against = name
        self.ask()
