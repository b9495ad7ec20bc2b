"""The advisor's settings, and what each costs the range."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pyqtgraph import InfiniteLine, mkPen
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.scenario.model import Scenario
from engine.scenario.settings.advisor import SETTINGS, AdvisorConfig, config_text, load_config
from engine.scenario.settings.s_curve import Curve
from engine.text.formats import ev_scale, ev_unit
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, GAP, SNUG, TIGHT
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice, button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, hbox
from gecko_desktop.widgets.number_field import setting_field

if TYPE_CHECKING:
    from engine.analysis.advice.cost import CostCurve

# The S-curve shapes the ranges, not this decision's rules, so it comes last.
RULE_SETTINGS = tuple(name for name in SETTINGS if name not in Curve.model_fields)


class AdvisorSettings(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self._address = workbench, ""
        names = (*RULE_SETTINGS, *Curve.model_fields)
        self.fields = {name: setting_field(workbench, AdvisorConfig, name) for name in names}
        modes = QFileDialog.AcceptMode
        load = button("Load TOML…", lambda: self._ask("Load an advisor config", modes.AcceptOpen, self.load))
        save = button(
            "Save as TOML…", lambda: self._ask("Save the advisor config", modes.AcceptSave, self.save)
        )
        grid = grid_layout(self, margins=BAR, row_spacing=TIGHT, stretch={2: 1})
        grid.addLayout(hbox(load, save, Stretch()), 0, 0, 1, 3)
        for row, (name, field) in enumerate(self.fields.items(), 1):
            meaning = Label(AdvisorConfig.model_fields[name].description or "", "muted", wrap=True)
            add_row(grid, row, Label(name), field, meaning)

    def bind(self, address: str) -> None:
        """`address` is the config's."""
        if address != self._address:
            self._address = address
            for name, field in self.fields.items():
                field.bind(f"{address}.{name}")

    def load(self, path: str) -> None:
        try:
            self._workbench.document.set(self._address, load_config(path))
        except InputError as error:
            self._workbench.warn(error)

    def save(self, path: str) -> None:
        try:
            config = self._workbench.document.get(self._address) or AdvisorConfig()
            write_whole(Path(path), config_text(config))
            self._workbench.tell(f"Saved {Path(path).name}")
        except InputError as error:
            self._workbench.warn(error)

    def _ask(self, title: str, mode: QFileDialog.AcceptMode, then: Callable[[str], None]) -> None:
        dialog = QFileDialog(self, title, "", "Advisor configs (*.toml);;All files (*)")
        dialog.setAcceptMode(mode)
        dialog.setDefaultSuffix("toml")
        dialog.fileSelected.connect(then)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class CostPlot(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chosen: str | None = None
        self.choice = Choice("Setting to plot", on_choice=self._choose)
        self.plot = PlotView("Cost of the config")
        grid = grid_layout(self, margins=(GAP, SNUG, SNUG, 0), row_spacing=TIGHT, stretch={1: 1})
        add_row(grid, 0, Label("The whole range's EV loss, by", "muted"), self.choice)
        grid.addWidget(self.plot, 1, 0, 1, 2)

    def setting(self, facing_a_bet: bool) -> str:
        return self._chosen or ("call_base" if facing_a_bet else "value_hs_min")

    def show_curve(self, curve: CostCurve | None, now: float, scenario: Scenario) -> None:
        self.plot.clear()
        if curve is None:
            return
        self.choice.show_options([(name, name) for name in RULE_SETTINGS], curve.setting)
        self.plot.name_axes(curve.setting, ev_unit(scenario))
        losses = curve.losses / ev_scale(scenario)
        self.plot.plot(curve.values, losses, pen=mkPen(colours().accent, width=2), connect="finite")
        self.plot.addItem(InfiniteLine(now, pen=mkPen(colours().muted, style=Qt.PenStyle.DashLine)))

    def _choose(self, setting: str) -> None:
        self._chosen = setting
        self.changed.emit()
