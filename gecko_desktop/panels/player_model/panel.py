"""One player's model: choose it, edit it, and put it to work."""

import numpy as np
from pyqtgraph import mkPen
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QSizePolicy, QTabWidget, QWidget

from engine.analysis.advice.modelled_players import narrowed_by_model, played_by_model, use_of_model
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import KnownPlayer, Library, default_path
from engine.opponents.profiles.model_settings import curve_of
from engine.opponents.profiles.observer import AGGRESSION, PFR, VPIP, Profile, blend
from engine.opponents.profiles.observer_store import profile_of
from engine.scenario.settings.player_model import FREQUENCIES, POPULATION, PRESETS, PlayerModel
from engine.scenario.settings.s_curve import STEPS, Curve, s_curve
from engine.table.betting import STREETS
from engine.text.formats import NO_FIGURE, number, percent
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, GAP, SNUG, TIGHT
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import Choice, button, named, scrolled
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import add_row, grid_layout, hbox, vbox
from gecko_desktop.widgets.number_field import setting_field
from gecko_desktop.widgets.quantities import PERCENT
from gecko_desktop.widgets.tables import RowStyle, figure_table

_WORDS = {"cbet": "Continuation bet", "reraise": "Re-raise"}
_AFTER_THE_FLOP = 5  # the column of their captions
_WIDTHS = (0.1, 0.35, 0.7)
_CAPTIONS = ("Centre offset", "Strong hands", "Steepness")
_HEADINGS = ("Frequency", "Chances", "Pool", "Stored", "Recent", "Blend")
_NARROW = (
    "Narrow this player's range by the S-curve at each of their actions in the history, and by nothing else."
)
_PLAY = "Play each of this player's decisions in the tree by the player model."


def caption(frequency: str) -> str:
    """Without its street."""
    action = frequency.partition("_")[2]
    words = action.replace("three_", "3-").replace("four_", "4-").replace("_", " ")
    return _WORDS.get(action, words.capitalize())


class Frequencies(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.fields = {name: setting_field(workbench, PlayerModel, name, PERCENT) for name in FREQUENCIES}
        grid = grid_layout(self, margins=(GAP, TIGHT, GAP, TIGHT), row_spacing=TIGHT)
        grid.addWidget(Label("Preflop", bold=True), 0, 0)
        for place, name in enumerate(self._on("preflop")):
            row, column = 1 + place // 2, 2 * (place % 2)
            add_row(grid, row, Label(caption(name), "muted"), self.fields[name], first=column)
        for column, street in enumerate(STREETS[1:], _AFTER_THE_FLOP + 1):
            grid.addWidget(Label(street.capitalize(), bold=True), 0, column, Qt.AlignmentFlag.AlignRight)
            for row, name in enumerate(self._on(street), 1):
                grid.addWidget(self.fields[name], row, column)
        for row, name in enumerate(self._on("flop"), 1):
            grid.addWidget(Label(caption(name), "muted"), row, _AFTER_THE_FLOP)
        grid.setColumnMinimumWidth(_AFTER_THE_FLOP - 1, 16)
        grid.setColumnStretch(grid.columnCount(), 1)
        grid.setRowStretch(grid.rowCount(), 1)

    def _on(self, street: str) -> list[str]:
        return [name for name in self.fields if name.startswith(f"{street}_")]


class CurveView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.fields = {name: setting_field(workbench, Curve, name) for name in Curve.model_fields}
        form = QFormLayout()
        for text, field in zip(_CAPTIONS, self.fields.values(), strict=True):
            form.addRow(Label(text, "muted"), field)
        about = "A frequency is the area under its curve. The settings move it among the hands."
        form.addRow(Label(about, "muted", wrap=True))
        self.plot = PlotView("S-curves")
        self.plot.name_axes("Rank in the player's range, strongest first (%)", "Acts (%)")
        self._legend = self.plot.addLegend(offset=(-8, 2), verSpacing=-6)
        hbox((form, 1), (self.plot, 3), on=self, margins=(GAP, SNUG, SNUG, 0))

    def show_curve(self, curve: Curve) -> None:
        self.plot.clear()
        self._legend.setLabelTextColor(colours().text)
        ranks = np.linspace(0, 100, STEPS)[::5]
        for width, colour in zip(_WIDTHS, colours().series, strict=False):
            chances = 100 * s_curve(width, curve)[::5]
            self.plot.plot(ranks, chances, pen=mkPen(colour, width=2), name=f"{width:.0%} wide")


class Observed(QWidget):
    chosen = Signal(object)  # a PlayerModel

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._players: list[KnownPlayer] = []
        self._profile: Profile | None = None
        self._finder = workbench.workers.lane("Observed players", self._show_players, on_fault=self._refuse)
        self._reader = workbench.workers.lane("Observed profile", self._show_profile, on_fault=self._refuse)

        self.search = named(QLineEdit(placeholderText="Find a player"), "Find a player")
        self.search.textChanged.connect(self._find)
        self.list = named(QListWidget(), "Players in the hand library")
        self.list.currentRowChanged.connect(self._read)
        self.summary = Label(wrap=True, name="Profile summary")
        self.use = button("Use this profile", self._use)
        self.use.setEnabled(False)
        self.table = figure_table("Observed frequencies", _HEADINGS)
        grid = grid_layout(self, margins=BAR, row_spacing=TIGHT, stretch={0: 1, 1: 2})
        add_row(grid, 0, self.search, self.summary, self.use)
        grid.addWidget(self.list, 1, 0)
        grid.addWidget(self.table, 1, 1, 1, 2)

    def showEvent(self, event: QShowEvent) -> None:
        self._find()

    def _find(self) -> None:
        prefix = self.search.text().strip()

        def find(job: Job) -> list[KnownPlayer]:
            if not default_path().exists():
                return []
            with Library.open(job=job) as library:
                return library.players(prefix)

        self._finder.submit(find)

    def _show_players(self, players: list[KnownPlayer]) -> None:
        if players and players == self._players:
            return
        self.list.clear()
        self._players = players
        self.list.addItems([f"{each.name}  ({each.site}, {each.hands:,} hands)" for each in players])
        self.list.setCurrentRow(0)
        if not players:
            empty = "Import hand histories from the Hands menu to observe real opponents."
            self.summary.setText("No player's name starts so." if self.search.text().strip() else empty)

    def _read(self, row: int) -> None:
        self._profile = None
        self._reader.cancel()
        self.use.setEnabled(False)
        self.table.clear()
        if row < 0:
            return
        name, site, hands = self._players[row]
        self.summary.setText(f"Reading {hands:,} hands…")

        def read(job: Job) -> Profile:
            with Library.open(job=job) as library:
                return profile_of(library, name, site, job)

        self._reader.submit(read)

    def _show_profile(self, profile: Profile) -> None:
        self._profile = profile
        self.use.setEnabled(True)
        vpip, pfr, aggression = map(profile.average, (VPIP, PFR, AGGRESSION))
        entered = f"VPIP {percent(vpip.stored)}, PFR {percent(pfr.stored)}" if vpip.chances else "No VPIP yet"
        factor = number(profile.aggression_factor, 1)
        self.summary.setText(
            f"{entered} ({vpip.chances:,} hands); AF {factor} ({aggression.chances:,} actions)"
        )
        rows, styles = [], []
        for name in FREQUENCIES:
            average, usual = profile.average(name), getattr(POPULATION, name)
            mixed = blend(average, usual)
            seen = (
                percent(each) if average.chances else NO_FIGURE for each in (average.stored, average.recent)
            )
            title = f"{name.partition('_')[0].capitalize()} {caption(name).lower()}"
            rows.append((title, f"{average.chances:,}", percent(usual), *seen, percent(mixed.value)))
            tip = f"{mixed.population:.0%} pool, {mixed.stored:.0%} stored, {mixed.recent:.0%} recent"
            styles.append(RowStyle(tip))
        self.table.show_texts(_HEADINGS, rows, styles=styles)

    def _refuse(self, fault: InputError) -> None:
        self.summary.setText(str(fault))

    def _use(self) -> None:
        if self._profile:
            self.chosen.emit(self._profile.model())


class PlayerModelPanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Player model")
        self._document = workbench.document
        self._seat: int | None = None
        self.player = Choice("Modelled player", on_choice=self.show_player)
        self.preset = Choice("Model", on_choice=self._give, letters=16)
        self.narrow = button("Narrow the history", self._narrow, _NARROW)
        self.play = button("Play the tree", self._play, _PLAY)
        self.use = Label(name="Use of the model")
        self.use.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        self.frequencies, self.curve = Frequencies(workbench), CurveView(workbench)
        self.observed = Observed(workbench)
        self.observed.chosen.connect(self._give)
        self.pages = named(QTabWidget(documentMode=True), "Parts of the model")
        self.pages.addTab(scrolled(self.frequencies), "Frequencies")
        self.pages.addTab(self.curve, "S-curve")
        self.pages.addTab(self.observed, "Real opponents")

        top = hbox(
            self.player,
            self.preset,
            self.narrow,
            self.play,
            (self.use, 1),
            margins=(GAP, SNUG, GAP, 0),
            spacing=GAP,
        )
        vbox(top, (self.pages, 1), on=self, margins=0, spacing=TIGHT)
        self._document.replaced.connect(self._forget_player)
        self._document.changed.connect(self._refresh)
        self._document.selection_changed.connect(self._follow_selection)
        theme().changed.connect(self._refresh)

    @property
    def seat(self) -> int:
        """Until one is chosen, the hero's first opponent."""
        spot = self._document.game.spot
        if self._seat is not None and self._seat < len(spot.table.stacks):
            return self._seat
        return next(seat for seat in spot.table.contenders if seat != spot.hero)

    def show_player(self, seat: int) -> None:
        self._seat = seat
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _forget_player(self) -> None:
        self._seat = None

    def _follow_selection(self) -> None:
        if self._document.selection.player is not None:
            self.show_player(self._document.selection.player)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario, seat = self._document.scenario, self.seat
        name, model = scenario.names[seat], scenario.players[seat].model
        self.player.show_options([(each, at) for at, each in enumerate(scenario.names)], seat)
        options = [("No model", None), *((title.capitalize(), each) for title, each in PRESETS.items())]
        if model and model not in PRESETS.values():
            changed = f"{model.name.capitalize()}, changed" if model.name in PRESETS else model.name
            options.append((changed or "Custom", model))
        self.preset.show_options(options, model)
        for setting, field in (self.frequencies.fields | self.curve.fields).items():
            field.bind(f"{name}.model.{setting}")
        self.curve.show_curve(curve_of(scenario, model or POPULATION))

        use = use_of_model(self._document.game, seat)
        self.narrow.setEnabled(use.entries < use.history and not scenario.typed)
        self.play.setEnabled(use.decisions < use.tree and not scenario.typed)
        text = f"Sets {use.entries} of {use.history} past actions, {use.decisions} of {use.tree} decisions"
        self.use.set_with_tip("A model needs the players to have ranges" if scenario.typed else text)
        self.use.set_tone("warning" if model and not use.entries + use.decisions else "muted")

    def _give(self, model: PlayerModel | None) -> None:
        self._document.set(f"{self._document.scenario.names[self.seat]}.model", model)

    def _narrow(self) -> None:
        self._document.edit("Narrow the history by a model", lambda old: narrowed_by_model(old, self.seat))

    def _play(self) -> None:
        self._document.edit("Play the tree by a model", lambda old: played_by_model(old, self.seat))
