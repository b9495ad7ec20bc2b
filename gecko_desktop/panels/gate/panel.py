"""The Hand strength tab: the gate that the selection is about, and everything that shapes it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.gate.controls import GateControls
from gecko_desktop.panels.gate.workings import GateCharts, select_site, selected_action, target_addresses
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.view_models.gates.edits import use_gate, with_known_populations
from gecko_desktop.view_models.gates.reading import GateReading
from gecko_desktop.view_models.gates.sites import GateSite, gate_sites, site_near
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, button, scrolled_column
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Work

_WHAT_IT_DOES = "Say how often a player folds, calls and raises, and hand strength picks the hands that do."


class _Shown(NamedTuple):
    game: Game
    selection: Selection
    combo: int | None
    reading: GateReading


class GatePanel(Panel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Hand strength")
        self._site: GateSite | None = None
        self._last: tuple[GateSite, str] | None = None
        self.controls, self.workings = GateControls(workbench), GateCharts(workbench)
        go_to = partial(select_site, self.document)
        self.sites = Choice("Decision shown", on_choice=go_to)
        self.other_sites = Choice("Other decisions", on_choice=go_to, letters=24)
        self.other_sites.setPlaceholderText("Go to a decision that does…")
        self.cards = CardsField("Cards dealt before the decision", (1,), 20)
        self.cards.setToolTip(tooltip("The hands are picked again for each card. Choose which to look at."))
        self.cards.picked.connect(self.document.select_cards)
        self.invitation = Label(wrap=True, centred=True)
        self.use = button("Play by hand strength here", self._use_gate)
        self.substitute = button(f"Use {DEFAULT_POPULATION} instead", self._substitute)
        self.substitute.hide()
        self.pages = QStackedLayout(self)
        self.pages.addWidget(self._invitation_page())
        self.pages.addWidget(self._gate_page())

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        game = analysis.game
        site = self._site = site_near(game, selection.line, selection.history)
        if site is None or site.choice(game).policy != "gate":
            self._invite(game, site)
            return None
        heroes = site.table(game).seat == game.spot.hero
        combo = game.spot.hand if selection.combo is None and heroes else selection.combo

        def read(job: Job) -> _Shown:
            from gecko_desktop.view_models.gates.reader import read_gate

            return _Shown(game, selection, combo, read_gate(analysis, site, selection.cards, combo, job))

        return read

    def present(self, result: _Shown) -> None:
        game, selection, combo, reading = result
        site = reading.site
        self.sites.show_options([(other.words(game), other) for other in gate_sites(game)], site)
        self.cards.setVisible(bool(reading.dealt))
        if reading.dealt:
            self.cards.counts = (len(reading.dealt),)
            self.cards.set_cards(reading.dealt, game.spot.board + game.spot.dead)
        current = game is self.document.game or game.scenario == self.document.scenario
        self.controls.present(reading, target_addresses(game, site), current=current)
        moved, self._last = self._last != (site, selection.line), (site, selection.line)
        action = selected_action(game, site, selection.line) if moved or site.entry is None else None
        if moved and action is None:
            action = int(reading.targets.argmax())
        followed = reading.likeliest() if combo is None or not reading.live[combo] else combo
        self.workings.present(reading, action, followed)
        self.pages.setCurrentIndex(1)

    def show_state(self) -> None:
        """A file may name a model that is not here. There are then no figures, so offer a way out."""
        error = self.results.error
        missing = bool(error and error.place.endswith(".gate.population"))
        self.substitute.setVisible(missing)
        super().show_state()
        if missing:
            self._veil.cover(False)
            self.invitation.setText(str(error))
            set_visible(False, self.use, self.other_sites)
            self.pages.setCurrentIndex(0)

    def _invite(self, game: Game, site: GateSite | None) -> None:
        if site is None:
            here = "Add an action to the tree, or select an entry of the history."
        else:
            here = f"This decision does not play by it yet ({site.words(game)})."
        uniform = "\nNo ranges are given, so each starts from uniform." if game.scenario.typed else ""
        self.invitation.setText(f"{_WHAT_IT_DOES}\n{here}{uniform}")
        self.use.setVisible(site is not None)
        gates = gate_sites(game)
        self.other_sites.show_options([(other.words(game), other) for other in gates], None)
        self.other_sites.setVisible(bool(gates))
        self.pages.setCurrentIndex(0)

    def _substitute(self) -> None:
        self.document.edit("Choose the pool", with_known_populations)

    def _use_gate(self) -> None:
        if site := self._site:
            self.document.edit("Play by hand strength", lambda scenario: use_gate(scenario, site))

    def _invitation_page(self) -> QWidget:
        page = QWidget()
        ways_on = [
            (way, Qt.AlignmentFlag.AlignCenter) for way in (self.use, self.substitute, self.other_sites)
        ]
        vbox(Stretch(), self.invitation, *ways_on, Stretch(), on=page)
        return page

    def _gate_page(self) -> QWidget:
        page, scroller = QWidget(), scrolled_column(self.controls)
        scroller.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 36)
        charts = self.workings
        header = hbox((self.sites, 2), self.cards, charts.hand, (charts.action_choice, 1), charts.views)
        right = vbox(header, (charts, 1), spacing=TIGHT)
        hbox(scroller, (right, 1), on=page, margins=BAR)
        return page
