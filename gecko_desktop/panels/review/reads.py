"""Study's Reads tab: how each player differs from the pool."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.scenario.settings.leanings import FURTHEST, TRAIT_WORDS, Read, lean_words
from engine.text.pools import pool_name
from engine.text.reads import broken_read
from gecko_desktop.panels.review.read_boxes import ReadBoxes
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, named, scrolled_column
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

_TICKS = 10  # for each unit of log odds


class ReadsPanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Reads")
        self._document, self._name = workbench.document, ""
        self.player, self.read = Choice("Player that the read is on", letters=12), ReadBoxes()
        self.profile = Label(tone="muted", wrap=True)
        self.broken = Label(tone="error", wrap=True, name="What contradicts the read")
        self._checking = workbench.workers.lane(
            "read against the history", self._show_broken, on_fault=lambda _: self._show_broken("")
        )
        self.player.chosen.connect(self._show_player)
        self.read.chosen.connect(self._change)

        body, grid, self.sliders = QWidget(), QGridLayout(), dict[str, QSlider]()
        top = hbox((self.player, 0), (self.profile, 1))
        for row, (trait, (less, more)) in enumerate(TRAIT_WORDS.items()):
            slider = self.sliders[trait] = named(QSlider(Qt.Orientation.Horizontal), more.capitalize())
            slider.setRange(-round(FURTHEST * _TICKS), round(FURTHEST * _TICKS))
            slider.setTickPosition(QSlider.TickPosition.TicksBelow)
            slider.setTickInterval(slider.maximum())
            slider.valueChanged.connect(partial(self._slide, trait))
            slider.sliderReleased.connect(self._document.end_merge)
            grid.addWidget(Label(less.capitalize()), row, 0, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(slider, row, 1)
            grid.addWidget(Label(more.capitalize()), row, 2)
        vbox(self.read, Label("On top of those", "muted"), grid, Stretch(), on=body, margins=0)
        vbox(top, self.broken, (scrolled_column(body), 1), on=self)
        self._document.changed.connect(self._refresh)

    @property
    def seat(self) -> int:
        """Until one is chosen, the hero's first opponent."""
        names, spot = self._document.scenario.names, self._document.game.spot
        if self._name in names:
            return names.index(self._name)
        return next(seat for seat in spot.table.contenders if seat != spot.hero)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _show_player(self, name: str) -> None:
        self._name = name
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario = self._document.scenario
        player, live = scenario.players[self.seat], self._document.game.spot.table.contenders
        self.player.show_options([(scenario.names[seat],) * 2 for seat in live], player.name)
        self.read.show_read(player.read)
        self._check(self._document.game, self.seat)
        about = f"Plays as the {pool_name(scenario.population)} does, unless you say otherwise."
        if profile := player.profile:
            leans = lean_words(profile) or "no different from the pool so far"
            about = f"Your read adds to a profile of {profile.hands:,} hands: {leans}."
        self.profile.setText(about)
        for trait, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(_TICKS * getattr(player.read or Read(), trait)))

    def _check(self, game: Game, seat: int) -> None:
        def work(_: Job) -> str:
            from engine.opponents.pool.policy import history_against_habits

            who = f"{game.scenario.names[seat]:.40}"
            return " ".join(broken_read(who, move) for move in history_against_habits(game, seat))

        if (read := game.scenario.players[seat].read) and read.habits:
            self._checking.submit(work)
        else:
            self._checking.cancel()
            self._show_broken("")

    def _show_broken(self, text: str) -> None:
        self.broken.setText(text)
        self.broken.setVisible(bool(text))

    def _slide(self, trait: str, ticks: int) -> None:
        read = (self._document.scenario.players[self.seat].read or Read()).but(**{trait: ticks / _TICKS})
        self._change(None if read == Read() else read, merge=("read", trait, self.seat))

    def _change(self, read: Read | None, merge: object = None) -> None:
        seat = self.seat

        def change(scenario: Scenario) -> Scenario:
            players = [p.but(read=read) if at == seat else p for at, p in enumerate(scenario.players)]
            return scenario.but(players=players)

        self._document.edit("Change a read", change, merge)
