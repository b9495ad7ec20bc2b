"""What stands between a pot and the players' pockets: rake, and a tournament's prizes."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from engine.base.errors import InputError
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario
from engine.study.formats import amount, number
from engine.table.settlement import Icm
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextField
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS, POINTS, split_list, split_number


class Raked(Section):
    title = "Rake"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        share = NumberField(
            workbench, "rake.percent", POINTS, "Rake percentage", placeholder="none", setter=_rake
        )
        cap = NumberField(workbench, "rake.cap", CHIPS, "Rake cap", placeholder="none", setter=_rake)
        for column, widget in enumerate((term_label("Rake", "Share"), share, Label("Cap", "muted"), cap)):
            self.grid.addWidget(widget, 0, column)
            self.grid.setColumnStretch(column, column % 2)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        if not (rake := scenario.rake):
            return ""
        return f"{number(rake.percent)}%" + (
            "" if rake.cap is None else f", cap {amount(rake.cap, scenario)}"
        )


def _rake(scenario: Scenario, address: str, value: Any) -> Scenario:
    no_rake = value is None and (address == "rake.percent" or not scenario.rake)
    return scenario.but(rake=None) if no_rake else with_input(scenario, address, value)


class Tournament(Section):
    title = "Tournament"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.priced = QCheckBox("Price by ICM")
        self.priced.setToolTip(explain("ICM"))
        self.priced.setAccessibleName("Price by ICM")
        self.priced.clicked.connect(self._switch)
        self.payouts = TextField("Payouts", "50, 30, 20")
        self.others = TextField("Other stacks", "none")
        self.grid.addWidget(self.priced, 0, 0, 1, 2)
        for row, (field, name) in enumerate(((self.payouts, "payouts"), (self.others, "other_stacks")), 1):
            self.grid.addWidget(term_label(field.accessibleName()), row, 0)
            self.grid.addWidget(field, row, 1)
            field.entered.connect(partial(self._enter, name))
        self.lacking = Label("Chip EV only, until you type the payouts.", "warning", wrap=True)
        self.grid.addWidget(self.lacking, 3, 0, 1, 2)

    def refresh(self, scenario: Scenario) -> None:
        icm = scenario.icm or Icm()
        self.priced.setChecked(scenario.icm is not None)
        self.payouts.show_text(_payouts_text(icm))
        self.others.show_text(", ".join(CHIPS.show(stack, scenario) for stack in icm.other_stacks))
        self.lacking.setVisible(self.needs_attention(scenario))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return (
            ""
            if not scenario.icm
            else f"ICM {_payouts_text(scenario.icm)}"
            if scenario.in_prizes
            else "chip EV only"
        )

    @staticmethod
    def needs_attention(scenario: Scenario) -> bool:
        return scenario.icm is not None and not scenario.in_prizes

    def _switch(self, priced: bool) -> None:
        self.document.edit("Switch ICM", lambda scenario: scenario.but(icm=Icm() if priced else None))
        if priced:
            self.payouts.setFocus()

    def _enter(self, name: str, text: str) -> None:
        def change(scenario: Scenario) -> Scenario:
            try:
                read = _prize if name == "payouts" else partial(CHIPS.read, scenario=scenario)
                values = [read(piece) for piece in split_list(text)]
            except InputError as error:
                raise error.within(f"icm.{name}") from None
            return with_input(scenario, f"icm.{name}", values)

        if self.document.edit(f"Set the {name.replace('_', ' ')}", change):
            self.refresh(self.document.scenario)


def _prize(text: str) -> float:
    value, suffix = split_number(text)
    if suffix not in ("", "%"):
        raise InputError(f"a prize is money or a percentage, not {text!r}")
    return value


def _payouts_text(icm: Icm) -> str:
    return ", ".join(number(prize, 6) for prize in icm.payouts)
