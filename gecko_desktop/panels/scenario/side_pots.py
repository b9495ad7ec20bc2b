"""Side pots that are there before the tree starts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from engine.scenario.model import Scenario, SidePot
from engine.study.formats import amount
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.glossary import explain
from gecko_desktop.widgets.labels import menu_text, tooltip
from gecko_desktop.widgets.mending import chips_field, reshape, set_and_mend


class SidePots(Section):
    title = "Side pots"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._rows: list[tuple[QWidget, QPushButton, QWidget]] = []
        self.add = small_button("Add a side pot", "Add a side pot", self._add, flat=False)
        self.add.setToolTip(explain("Side pot"))
        self.grid.addWidget(self.add, 0, 0, 1, 3)
        self.grid.setColumnStretch(1, 1)

    def refresh(self, scenario: Scenario) -> None:
        for index in range(len(self._rows), len(scenario.side_pots)):
            self._rows.append(self._new_row(index))
        for index, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(index < len(scenario.side_pots))
        for pot, (_, players, _) in zip(scenario.side_pots, self._rows, strict=False):
            players.setText(menu_text(", ".join(pot.players)))
            players.setToolTip(tooltip(f"Who can win it: {', '.join(pot.players)}"))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return ", ".join(amount(pot.amount, scenario) for pot in scenario.side_pots)

    def _new_row(self, index: int) -> tuple[QWidget, QPushButton, QWidget]:
        name = f"side pot {index + 1}"
        players = QPushButton()
        players.setAccessibleName(f"Who can win {name}")
        players.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        menu = QMenu(players)
        menu.aboutToShow.connect(partial(self._list_players, menu, index))
        players.setMenu(menu)
        field = chips_field(self.workbench, f"side_pots.{index}.amount", name.capitalize())
        row = (field, players, small_button("×", f"Remove {name}", partial(self._remove, index)))
        for column, widget in enumerate(row):
            self.grid.addWidget(widget, index + 1, column)
        return row

    def _list_players(self, menu: QMenu, index: int) -> None:
        menu.clear()
        scenario = self.document.scenario
        for name in scenario.names:
            entry = add_entry(menu, name, partial(self._toggle, index, name))
            entry.setCheckable(True)
            entry.setChecked(name in scenario.side_pots[index].players)

    def _toggle(self, index: int, name: str) -> None:
        scenario = self.document.scenario
        eligible = {name} ^ set(scenario.side_pots[index].players)
        pots = list(scenario.side_pots)
        pots[index] = pots[index].but(players=[other for other in scenario.names if other in eligible])
        self._set("Change who can win a side pot", pots)

    def _add(self) -> None:
        scenario = self.document.scenario
        with_chips = tuple(player.name for player in scenario.players if player.stack)
        pot = SidePot(amount=0, players=with_chips if len(with_chips) > 1 else scenario.names)
        self._set("Add a side pot", (*scenario.side_pots, pot))

    def _remove(self, index: int) -> None:
        pots = self.document.scenario.side_pots
        self._set("Remove a side pot", pots[:index] + pots[index + 1 :])

    def _set(self, label: str, pots: Sequence[SidePot]) -> None:
        reshape(self.workbench, label, lambda scenario: set_and_mend(scenario, "side_pots", pots))
