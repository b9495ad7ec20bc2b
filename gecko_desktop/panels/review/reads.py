"""Study's Reads tab: how each player differs from the pool."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from engine.scenario.model import Scenario
from engine.scenario.settings.leanings import FURTHEST, READS, TRAIT_WORDS, Read, lean_words
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, named, scrolled_column
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox

_TICKS = 10  # for each unit of log odds


def read_options(read: Read | None) -> list[tuple[str, Read | None]]:
    custom = [("Your own read", read)] if read and read not in READS.values() else []
    return [("No read", None), *READS.items(), *custom]


class ReadsPanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Reads")
        self._document, self._name = workbench.document, ""
        self.player, self.read = Choice("Player that the read is on", letters=12), Choice("Read", letters=16)
        self.profile = Label(tone="muted", wrap=True)
        self.player.chosen.connect(self._show_player)
        self.read.chosen.connect(self._change)

        body = QWidget()
        top = hbox((self.player, 0), (self.read, 0), (self.profile, 1))
        grid, self.sliders = QGridLayout(body), dict[str, QSlider]()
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
        grid.setRowStretch(len(TRAIT_WORDS), 1)
        vbox(top, (scrolled_column(body), 1), on=self)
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
        self.read.show_options(read_options(player.read), player.read)
        about = f"Plays as the {scenario.population} pool does, unless you say otherwise."
        if profile := player.profile:
            leans = lean_words(profile) or "no different from the pool so far"
            about = f"Your read adds to a profile of {profile.hands:,} hands: {leans}."
        self.profile.setText(about)
        for trait, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(_TICKS * getattr(player.read or Read(), trait)))

    def _slide(self, trait: str, ticks: int) -> None:
        read = (self._document.scenario.players[self.seat].read or Read()).but(**{trait: ticks / _TICKS})
        self._change(None if read == Read() else read, merge=("read", trait, self.seat))

    def _change(self, read: Read | None, merge: object = None) -> None:
        seat = self.seat

        def change(scenario: Scenario) -> Scenario:
            players = [p.but(read=read) if at == seat else p for at, p in enumerate(scenario.players)]
            return scenario.but(players=players)

        self._document.edit("Change a read", change, merge)
