"""The gate's settings: where its targets come from, the targets, and its shape."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from engine.opponents.population.files import is_model_made, population_names
from engine.scenario.model import Scenario
from engine.scenario.settings.gate import STEEPEST, GateShape
from engine.text.formats import percent
from engine.text.pools import pool_label
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import SNUG, TIGHT
from gecko_desktop.view_models.gates.edits import moved_target, share_settings, with_settings, with_targets
from gecko_desktop.view_models.gates.reading import GateReading
from gecko_desktop.widgets.controls import Choice, small_button
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, hbox, set_visible, vbox
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import PERCENT, Quantity

Setter = Callable[[Scenario, float | None], Scenario]
_SLOPE = Quantity(step=0.5, low=0, high=STEEPEST, places=1)
_QUANTITIES = {
    "bluff_share": (PERCENT, 1),
    "nut_slope": (Quantity(step=0.1, low=0, high=10, places=1), 10),
    "draw_credit": (Quantity(step=0.01, low=0, high=2, places=2), 1.5),
}
_FEW = 30  # Decisions. With fewer, a frequency is known to no better than about nine points.
_SOURCES = [
    ("My frequencies", "typed"),
    ("The pool's frequencies", "population"),
    ("The player model's", "player"),
]
_AGAINST = [("Equity against a uniform hand", "uniform"), ("Against their range, with draws", "range")]
_AGAINST_TIP = (
    "The published method rates a hand against a uniform one, and so folds draws early. The other setting "
    "rates it against the opponent's current range and credits draws when calling."
)
_SHAPE = {
    "slope": ("Call slope", "How sharply continuing rises with equity."),
    "value_slope": ("Value slope", "How sharply betting or raising for value rises with equity."),
    "bluff_slope": ("Bluff slope", "How sharply bluffing falls with equity."),
    "bluff_share": ("Bluff share", "The share of bets and raises that come from the bluff arm."),
    "draw_boost": ("Draw boost", "How much the bluff arm favours hands that can improve."),
    "draw_credit": ("Draw credit", "Equity credited to a hand for its draws when it calls."),
    "nut_slope": ("Nut slope", "How much harder the very best hands are to fold."),
    "size_slope": ("Size slope", "How firmly larger sizes go to the ends of the range."),
}


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past must not edit the scenario.


class _Field(NumberField):
    """Shows the figure in force, which the scenario may leave to the population."""

    figure: float | None = None

    def value(self) -> Any:
        return self.figure

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.address:  # A predicted target is no input, so it cannot be plotted.
            super().contextMenuEvent(event)


class SliderRow:
    """The slider runs to `reach`, and the field takes anything that the quantity allows."""

    def __init__(
        self, workbench: Workbench, grid: QGridLayout, quantity: Quantity, reach: float, setter: Setter
    ) -> None:
        self._document, self._setter, self._step = workbench.document, setter, quantity.step
        self.caption = Label(tone="muted")
        self.caption.setFixedWidth(self.caption.fontMetrics().horizontalAdvance("raise to 12 bb") + 2)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(round(reach / quantity.step))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderPressed.connect(self._document.end_merge)
        self.slider.sliderReleased.connect(self._document.end_merge)
        self.field = _Field(workbench, "", quantity, setter=lambda old, _, value: self._set(old, value))
        self.field.setFixedSize(self.field.fontMetrics().horizontalAdvance("88.88%") + 12, 20)
        self.widgets = self.caption, self.slider, self.field
        add_row(grid, grid.rowCount(), *self.widgets)

    def show(self, caption: str, name: str, address: str, tip: str = "") -> None:
        room = self.caption.width()
        cut = self.caption.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, room)
        self.caption.set_with_tip(cut, tip or name)
        self.field.setAccessibleName(name)
        self.field.address = address
        self.slider.setAccessibleName(f"{name} slider")
        set_visible(True, *self.widgets)

    def show_figure(self, figure: float) -> None:
        self.field.figure = figure
        if not self.field.isModified():
            self.field.refresh()
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(figure / self._step))

    def _slide(self, steps: int) -> None:
        figure = round(steps * self._step, 10)
        self._document.edit(f"Set {self.field.accessibleName()}", lambda s: self._set(s, figure), merge=self)

    def _set(self, scenario: Scenario, figure: float | None) -> Scenario:
        changed = self._setter(scenario, figure)
        if figure is not None:
            self.show_figure(figure)
        return changed


class GateControls(QWidget):
    _reading: GateReading  # The controls are hidden until there is one.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self._document = workbench, workbench.document
        self.source, self.population = Choice("Source of targets"), Choice("Pool")
        self.against = Choice("Equity setting")
        self.against.setToolTip(tooltip(_AGAINST_TIP))
        self.source.chosen.connect(self._choose_source)
        self.population.chosen.connect(lambda name: self._change("Choose population", population=name))
        self.against.chosen.connect(lambda against: self._change("Choose equity setting", against=against))
        self.evidence = Label(wrap=True, name="Decisions behind the prediction")
        self.about = Label(tone="muted", wrap=True)
        self.targets: list[SliderRow] = []
        self._targets: list[float] = []
        self._target_rows, shape_rows = grid_layout(row_spacing=0), grid_layout(row_spacing=0)
        self.shape: dict[str, SliderRow] = {}
        for part in GateShape.model_fields:
            quantity, reach = _QUANTITIES.get(part, (_SLOPE, 80))
            self.shape[part] = SliderRow(
                workbench, shape_rows, quantity, reach, partial(self._with_part, part)
            )
        self.reset = small_button("Fitted shape", "Go back to the fitted shape", self._reset, flat=False)
        everywhere = "Use this pool and equity setting wherever hand strength decides"
        top = hbox((self.source, 4), (self.population, 3))
        buttons = hbox(
            self.reset, small_button("Apply to all", everywhere, self._share, flat=False), Stretch()
        )
        parts = top, self._target_rows, self.evidence, self.against, shape_rows, buttons, self.about
        vbox(*parts, Stretch(), on=self, margins=(0, 0, SNUG, 0), spacing=TIGHT)

    def present(self, reading: GateReading, addresses: list[str], *, current: bool) -> None:
        """A reading that is not `current` leaves the dials where the user has just put them."""
        self._reading, settings = reading, reading.settings
        self.source.show_options(_SOURCES, settings.targets)
        self.against.show_options(_AGAINST, settings.against)
        self.population.show_options(
            [(pool_label(name), name) for name in population_names()], settings.population
        )
        self.population.setToolTip(tooltip(reading.about))
        self.about.setText(f"{settings.population}: {reading.about}")
        self.evidence.set_with_tip(_evidence(reading), _evidence_in_full(reading))
        self.evidence.set_tone("warning" if reading.evidence.decisions < _FEW else "muted")
        self.reset.setEnabled(any(getattr(settings, part) is not None for part in self.shape))

        if current or len(self._targets) != len(addresses):
            self._remember(reading.targets.tolist())
        while len(self.targets) < len(addresses):
            self._add_target()
        for dial in self.targets[len(addresses) :]:
            set_visible(False, *dial.widgets)
        shown = zip(self.targets, reading.words, addresses, reading.targets, strict=False)
        for dial, words, address, target in shown:
            dial.show(words, f"Target for {words}", address if settings.targets == "typed" else "")
            for control in (dial.slider, dial.field):
                control.setEnabled(len(addresses) > 1)
            if current:
                dial.show_figure(float(target))
        for part, dial in self.shape.items():
            caption, tip = _SHAPE[part]
            if part in reading.parts:
                dial.show(caption, caption, f"{reading.site.place}.gate.{part}", tip)
            else:
                set_visible(False, *dial.widgets)
            if current:
                dial.show_figure(getattr(reading.shape, part))

    def _with_target(self, action: int, scenario: Scenario, value: float | None) -> Scenario:
        moved = moved_target(self._targets, action, value or 0)
        self._remember(moved)
        return with_targets(scenario, self._reading.site, moved)

    def _remember(self, targets: list[float]) -> None:
        """A drag works from the targets as they were, so going to 100% and back loses nothing."""
        if not any(dial.slider.isSliderDown() for dial in self.targets):
            self._targets = targets

    def _add_target(self) -> None:
        last = self.targets[-1].field if self.targets else self.population
        setter = partial(self._with_target, len(self.targets))
        dial = SliderRow(self._workbench, self._target_rows, PERCENT, 1, setter)
        self.targets.append(dial)
        self.setTabOrder(last, dial.slider)
        self.setTabOrder(dial.slider, dial.field)

    def _with_part(self, part: str, scenario: Scenario, value: float | None) -> Scenario:
        return with_settings(scenario, self._reading.site, **{part: value})

    def _choose_source(self, source: str) -> None:
        if source == "typed":
            change = partial(with_targets, site=self._reading.site, targets=self._targets)
            self._document.edit("Type the targets", change)
        else:
            self._change("Choose source of targets", targets=source)

    def _reset(self) -> None:
        self._change("Use the fitted shape", **dict.fromkeys(self.shape))

    def _share(self) -> None:
        if self._document.edit("Apply to all", partial(share_settings, site=self._reading.site)):
            self._workbench.tell("Every decision by hand strength now has this pool and equity setting.")

    def _change(self, label: str, **changes: object) -> None:
        self._document.edit(label, lambda scenario: with_settings(scenario, self._reading.site, **changes))


def _evidence(reading: GateReading) -> str:
    count, name = reading.evidence.decisions, reading.settings.population
    uncertainty = ": a rough guess" if count < _FEW else ""
    kind = "made-up" if is_model_made(name) else "real"
    return (
        f"{count:,} {kind} decision{'s' if count != 1 else ''} like this in {pool_label(name)}{uncertainty}"
    )


def _evidence_in_full(reading: GateReading) -> str:
    kinds = ("fold", "check or call", "bet or raise")
    counted = zip(reading.evidence.counts, kinds, strict=True)
    counts = ", ".join(f"{count:,} {kind}" for count, kind in counted)
    shares = ", ".join(
        f"{percent(share)} {kind}" for share, kind in zip(reading.predicted, kinds, strict=True)
    )
    return f"Counted: {reading.evidence.spot}.\nThey were {counts}.\nPredicted for this very spot: {shares}."
