"""The Advisor panel: advice for the selected hand at the selected decision."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from engine.analysis.advice.decision import advised_line
from engine.base.errors import InputError
from engine.cards.combos import combo_cards, combo_of
from engine.scenario.lines import place_of
from engine.scenario.settings.advisor import SHIPPED, AdvisorConfig, load_config
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.advisor.rules import LINE_HEADINGS, rule_tree, show_lines, show_rules
from gecko_desktop.panels.advisor.settings import AdvisorSettings, CostPlot
from gecko_desktop.panels.advisor.summary import AdviceReport, Summary, report
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, button, named, scrolled
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout, hbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.tables import figure_table
from gecko_desktop.workers.lane import Work

_PLAY = "Play this decision by the advisor, so that every hand in the range follows these settings."


class AdvisorPanel(Panel):
    veiled = False  # The controls must stay in sight, since choosing again is how an error is corrected.
    follows_estimates = False

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Advisor")
        self.report: AdviceReport | None = None
        self._seat: int | None = None
        self._shipped = {name.capitalize(): load_config(name) for name in SHIPPED}
        self.player = Choice("Advised player", on_choice=self._choose_player)
        self.config = Choice("Advisor config", on_choice=self._choose_config, letters=12)
        self.hand = CardsField("Advised hand", (2,), 24)
        self.hand.picked.connect(lambda cards: self.document.select_combo(combo_of(*cards)))
        self.play = button("Play the range this way", self._play, _PLAY)
        self.where = Label(tone="muted")
        self.where.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        self.summary, self.settings, self.cost = Summary(), AdvisorSettings(workbench), CostPlot()
        self.summary.add.clicked.connect(self._add_line)
        self.cost.changed.connect(self.ask)
        self.rules = rule_tree()
        self.lines = figure_table("EV of each line", LINE_HEADINGS)
        self.pages = named(QTabWidget(documentMode=True), "Details of the advice")
        self.pages.addTab(self.rules, "Rules")
        self.pages.addTab(self.lines, "EV")
        self.pages.addTab(self.cost, "Cost")
        self.pages.addTab(scrolled(self.settings), "Settings")
        self.pages.currentChanged.connect(self._turn_page)

        top = hbox(
            self.player,
            self.hand,
            self.config,
            self.play,
            (self.where, 1),
            margins=(GAP, SNUG, GAP, 0),
            spacing=GAP,
        )
        grid = grid_layout(self, margins=0, spacing=TIGHT, stretch={0: 1, 1: 1})
        grid.addLayout(top, 0, 0, 1, 2)
        grid.addWidget(scrolled(self.summary), 1, 0)
        grid.addWidget(self.pages, 1, 1)
        self.document.replaced.connect(self._start_afresh)
        self.document.changed.connect(self._show_choices)
        self.document.selection_changed.connect(self._show_choices)
        self._show_choices()

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        if analysis.scenario.typed:
            raise InputError("Advice needs cards: give the players ranges.")
        line = advised_line(analysis.game, selection.line, self._seat)
        table = analysis.game.node(line).open_table
        plots = self.pages.currentWidget() is self.cost and table.actor is not None
        setting = self.cost.setting(table.to_call > 0) if plots else None
        return partial(report, analysis, selection, line, setting)

    def present(self, result: AdviceReport) -> None:
        self.report = result
        self.hand.set_cards(combo_cards(result.advice.hand), self.hand.taken)
        self.summary.show_report(result)
        show_rules(self.rules, result.advice)
        show_lines(self.lines, result.advice, result.scenario)
        now = getattr(result.config, result.curve.setting) if result.curve else 0
        self.cost.show_curve(result.curve, now, result.scenario)

    def show_state(self) -> None:
        if error := self.results.error or self.error:
            self._clear(str(error))
        for widget in (self.summary, self.rules, self.lines, self.cost.plot):
            widget.setEnabled(bool(error) or not self.dimmed)

    @property
    def _line(self) -> str:
        return advised_line(self.document.game, self.document.selection.line, self._seat)

    def _show_choices(self) -> None:
        game, selection, line = self.document.game, self.document.selection, self._line
        node, names = game.node(line), game.scenario.names
        seats = {each.open_table.actor for each in (node, *game.decisions)}
        players = [(name, at) for at, name in enumerate(names) if at in seats]
        self.player.show_options(players, node.open_table.actor)
        config = node.spec.advisor or self._shipped["Baseline"]
        options: list[tuple[str, AdvisorConfig]] = list(self._shipped.items())
        if config not in self._shipped.values():
            title = config.name or "baseline"
            options.append((f"{title.capitalize()}, changed" if title in SHIPPED else title, config))
        self.config.show_options(options, config)
        self.settings.bind(f"{place_of(line)}.advisor")
        shown = self.hand.cards if selection.combo is None else combo_cards(selection.combo)
        self.hand.set_cards(shown, (*game.spot.board, *game.spot.dead, *selection.cards))
        is_playable = bool(node.children) and not game.scenario.typed
        self.play.setEnabled(is_playable and node.spec.policy != "advisor")
        self.where.setText(f"After {line}" if line else "At the first decision")

    def _clear(self, message: str) -> None:
        self.report = None
        self.summary.show_message(message)
        for view in (self.rules, self.lines, self.cost.plot):
            view.clear()

    def _start_afresh(self) -> None:
        self._seat = None
        self.hand.set_cards(())
        self._clear("")

    def _turn_page(self) -> None:
        if self.pages.currentWidget() is self.cost:
            self.ask()

    def _choose_player(self, seat: int) -> None:
        self._seat = seat
        self.document.select_combo(None)
        self._show_choices()
        self.ask()

    def _choose_config(self, config: AdvisorConfig) -> None:
        self.document.set(f"{place_of(self._line)}.advisor", config)

    def _play(self) -> None:
        self.document.set(f"{place_of(self._line)}.policy", "advisor")

    def _add_line(self) -> None:
        shown = self.report
        if shown and (added := shown.advice.added) and shown.scenario == self.document.scenario:
            self.document.edit("Add the advised line", lambda _: added)
