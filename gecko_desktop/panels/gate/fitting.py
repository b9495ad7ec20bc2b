"""Fitting a population model on the user's own hand library."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QProgressBar

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.opponents.population.files import population_names
from engine.opponents.population.model import Population
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.text.pools import pool_label
from engine.text.tournaments import counted
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import vbox

_INTRODUCTION = (
    "Learns how often the players in your hand library fold, call and raise, you among them. Where "
    "your hands say little, the model stays close to the one that it starts from."
)


def _fit(name: str, site: str | None, start: str, job: Job) -> tuple[str, Population]:
    from engine.opponents.fitting.population_fit import fit_own

    with Library.open(job=job) as library:
        return name, fit_own(name, library.hands(site=site), job, start)


def _survey(job: Job) -> tuple[int, list[str]]:
    with Library.open(job=job) as library:
        return len(library), sorted({player.site for player in library.players(limit=10_000)})


class FitDialog(QDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("Fit a pool to my hands")
        self._workbench = workbench
        self.name, self.site, self.start = QLineEdit("mine"), QComboBox(), QComboBox()
        self.name.textChanged.connect(self._show_state)
        self.progress = named(QProgressBar(), "Progress of the fit")
        self.outcome = Label(wrap=True, name="Outcome of the fit")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.go = buttons.addButton("Fit", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._go)
        buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.addRow(Label(_INTRODUCTION, "muted", wrap=True))
        for caption, field in (("Name", self.name), ("Hands", self.site), ("Start from", self.start)):
            field.setAccessibleName(caption)
            form.addRow(caption, field)
        vbox(form, self.progress, (self.outcome, 1), buttons, on=self)
        self.go.setDefault(True)
        self.outcome.setMinimumHeight(3 * self.fontMetrics().height())
        self.setMinimumWidth(440)

        self._surveying = workbench.workers.lane("Library sites", self._list_sites, on_fault=self._refuse)
        self.lane = workbench.workers.lane("Population fit", self._finish, on_fault=self._refuse)
        self.lane.progressed.connect(lambda done: self.progress.setValue(round(100 * done)))
        self.lane.busy_changed.connect(self._show_state)

    def present(self) -> None:
        if not self.lane.busy:
            self.start.clear()
            for name in population_names():
                self.start.addItem(pool_label(name), name)
            self.start.setCurrentText(DEFAULT_POPULATION)
            self.outcome.clear()
            self._surveying.submit(_survey)
        self._show_state()
        self.show()
        self.raise_()

    def _list_sites(self, survey: tuple[int, list[str]]) -> None:
        hands, sites = survey
        self.site.clear()
        self.site.addItem(f"All sites ({counted(hands, 'hand')})", None)
        for site in sites:
            self.site.addItem(site, site)
        if not hands:
            self._refuse("The library is empty. Import hands from the Hands menu first.")

    def _go(self) -> None:
        if self.lane.busy:
            self.lane.cancel()
            return
        name, site, start = self.name.text().strip(), self.site.currentData(), self.start.currentData()
        self.outcome.clear()
        self.progress.setValue(0)
        self.lane.submit(lambda job: _fit(name, site, start, job))

    def _show_state(self) -> None:
        busy, taken = self.lane.busy, self.name.text().strip() in population_names()
        self.go.setText("Stop" if busy else "Fit and replace" if taken else "Fit")
        self.progress.setVisible(busy)
        for field in (self.name, self.site, self.start):
            field.setEnabled(not busy)

    def _finish(self, result: tuple[str, Population]) -> None:
        name, population = result
        decisions = f"{population.decisions:,} decisions"
        done = f"Fitted {name} on {decisions}. Choose it as the pool in Review or Study."
        self.outcome.set_toned(done, "plain")
        self._workbench.tell(done)
        self._workbench.results.refresh()  # The open scenario may use the model that this replaced.

    def _refuse(self, fault: object) -> None:
        self.outcome.set_toned(str(fault), "error")
