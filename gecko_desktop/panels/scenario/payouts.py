"""A tournament's prizes, its field and its bounties."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from engine.base.errors import InputError
from engine.payouts.amounts import read_chips, read_stacks, write_amount
from engine.payouts.lobby import payouts_line, read_payouts
from engine.payouts.structures import in_percent
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario
from engine.table.settlement import Icm
from engine.text.formats import in_big_blinds
from gecko_desktop.panels.scenario.section import SeatFields, Section
from gecko_desktop.panels.tournament.terms_fields import PayoutsField
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextField, named
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import add_row
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS, Quantity

_MONEY = Quantity(step=1, low=0)
_FIRST_BOUNTY_ROW = 8


class Tournament(Section):
    title = "Tournament"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.priced = named(QCheckBox("Price by ICM"), "Price by ICM")
        self.priced.setToolTip(explain("ICM"))
        self.priced.clicked.connect(self._switch)
        self.payouts, self.others = PayoutsField("50, 30, 20"), TextField("Other stacks", "none")
        self.unlisted, self.average = TextField("More players", "none"), TextField("Their average")
        self.pool = TextField("Bounty pool", "none")
        self.bounties = SeatFields(self.grid, _FIRST_BOUNTY_ROW, self._bounty_row)
        self._bounty_caption = term_label("Bounty", "Bounty for each")
        self.lacking = Label("", "warning", wrap=True)
        self.grid.addWidget(self.priced, 0, 0, 1, 2)
        fields: tuple[tuple[TextField, str, Callable[[str], Any]], ...] = (
            (self.payouts, "payouts", read_payouts),
            (self.others, "other_stacks", self._stacks),
            (self.unlisted, "other_players", _count),
            (self.average, "other_average", lambda text: CHIPS.read(text, self.document.scenario)),
            (self.pool, "bounty_pool", lambda text: read_chips(text) or None),
        )
        for row, (field, name, read) in zip((1, 3, 4, 5, 6), fields, strict=True):
            add_row(self.grid, row, term_label(field.accessibleName()), field)
            field.entered.connect(partial(self._enter, name, read))
        self.grid.addWidget(self.lacking, 2, 0, 1, 2)
        self.grid.addWidget(self._bounty_caption, _FIRST_BOUNTY_ROW - 1, 0, 1, 2)

    def refresh(self, scenario: Scenario) -> None:
        icm = scenario.icm or Icm()
        self.priced.setChecked(scenario.icm is not None)
        self.payouts.show_text(payouts_line(icm.payouts))
        self.others.show_text(", ".join(_stack_text(stack, scenario) for stack in icm.other_stacks))
        self.unlisted.show_text(str(icm.other_players or ""))
        self.average.show_text(_stack_text(icm.other_average, scenario) if icm.other_players else "")
        self.average.setEnabled(bool(icm.other_players))
        self.pool.show_text("" if icm.bounty_pool is None else write_amount(icm.bounty_pool))
        self.pool.setEnabled(scenario.in_prizes)
        self.lacking.set_or_hide(_trouble(scenario))
        self._bounty_caption.setVisible(scenario.in_prizes)
        names = scenario.names if scenario.in_prizes else ()
        self.bounties.show(names, "bounty", "bounty", lambda name: name[:12])

    @staticmethod
    def summary(scenario: Scenario) -> str:
        if not (scenario.icm and scenario.in_prizes):
            return "chip EV only" if scenario.icm else ""
        return f"ICM{', bounties,' if _has_bounties(scenario) else ''} {payouts_line(scenario.icm.payouts)}"

    @staticmethod
    def needs_attention(scenario: Scenario) -> bool:
        return bool(_trouble(scenario))

    def _bounty_row(self) -> tuple[Label, NumberField]:
        return Label(tone="muted"), NumberField(self.workbench, "", _MONEY, "Bounty")

    def _switch(self, priced: bool) -> None:
        self.document.edit("Switch ICM", lambda scenario: scenario.but(icm=Icm() if priced else None))
        if priced:
            self.payouts.setFocus()

    def _stacks(self, text: str) -> tuple[float, ...]:
        scenario = self.document.scenario
        return read_stacks(text, scenario.big_blind, "bb" if in_big_blinds(scenario) else "chips")

    def _enter(self, name: str, read: Callable[[str], Any], text: str) -> None:
        def change(scenario: Scenario) -> Scenario:
            try:
                value = read(text)
            except InputError as error:
                raise error.within(f"icm.{name}") from None
            if name == "other_players" and not (scenario.icm and scenario.icm.other_average):
                table = self.document.game.spot.table
                average = (sum(table.stacks) + table.in_play) / len(table.stacks)
                scenario = with_input(scenario, "icm.other_average", round(average, 2))
            return with_input(scenario, f"icm.{name}", value)

        if self.document.edit(f"Set the {name.replace('_', ' ')}", change):
            self.refresh(self.document.scenario)


def _count(text: str) -> float:
    count = read_chips(text, thousands=".")
    return int(count) if count.is_integer() else count


def _stack_text(stack: float, scenario: Scenario) -> str:
    return CHIPS.show(stack, scenario) if in_big_blinds(scenario) else write_amount(stack)


def _has_bounties(scenario: Scenario) -> bool:
    return any(player.bounty for player in scenario.players)


def _trouble(scenario: Scenario) -> str:
    if scenario.icm and not scenario.in_prizes:
        return "Chip EV only, until you type the payouts."
    if scenario.icm and _has_bounties(scenario) and in_percent(scenario.icm.payouts):
        return "If the payouts are percentages, give them in money, like the bounties."
    return ""
