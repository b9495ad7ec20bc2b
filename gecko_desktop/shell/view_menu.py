"""The View menu: places, panels, units, theme and layout."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QWidget

from engine.base.errors import InputError
from engine.scenario.model import Scenario
from engine.text.formats import in_big_blinds
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import MODES, theme

_THEME = "view/theme"


def remembered_theme(workbench: Workbench) -> str:
    mode = workbench.settings.value(_THEME)
    return str(mode) if mode in MODES else "system"


class ViewMenu(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._bench, add = workbench, workbench.add_action
        for title in workbench.places.titles:
            add("View", title, partial(workbench.show_place, title), order=0)
        add("View", "Next place", partial(workbench.places.step, 1), "Ctrl+Tab", 1)
        add("View", "Previous place", partial(workbench.places.step, -1), "Ctrl+Shift+Tab", 1)
        panels = workbench.menus.add_submenu("View", "Study's &panels", 11)
        for number, tab in enumerate(workbench.tabs.tabs, 1):
            entry = add_entry(panels, tab.title, partial(workbench.show_tab, tab.title))
            entry.setShortcut(f"Ctrl+{number % 10}" if number <= 10 else "")
        details = add(
            "View", "Show &details", lambda: workbench.show_details(not workbench.detailed), "Ctrl+D", 10
        )
        details.setCheckable(True)
        details.setChecked(workbench.detailed)
        workbench.details_switched.connect(lambda: details.setChecked(workbench.detailed))
        self._big_blinds = add("View", "Amounts in &big blinds", self._switch_unit, "Ctrl+B", 70)
        self._big_blinds.setCheckable(True)
        themes, group = workbench.menus.add_submenu("View", "&Theme", 80), QActionGroup(self)
        for mode in MODES:
            entry = group.addAction(add_entry(themes, mode.capitalize(), partial(self._use_theme, mode)))
            entry.setCheckable(True)
            entry.setChecked(mode == theme().mode)
        add("View", "&Next area", self._focus_next_area, "F6", 81)
        add("View", "&Reset layout", workbench.layout.reset, order=82)
        workbench.document.changed.connect(self._show_unit)
        self._show_unit()

    def _switch_unit(self) -> None:
        self._bench.document.edit("Switch units", with_other_unit)
        self._show_unit()

    def _show_unit(self) -> None:
        self._big_blinds.setChecked(in_big_blinds(self._bench.document.scenario))

    def _use_theme(self, mode: str) -> None:
        theme().use(mode)
        self._bench.settings.setValue(_THEME, mode)

    def _focus_next_area(self) -> None:
        areas, focused = [*self._bench.layout.areas.values(), self._bench.tabs], QApplication.focusWidget()
        here = next((at for at, area in enumerate(areas) if focused and area.isAncestorOf(focused)), -1)
        for area in areas[here + 1 :] + areas[: here + 1]:
            for widget in (area.focusWidget(), *area.findChildren(QWidget)):
                if widget and _takes_keys(widget):
                    widget.setFocus(Qt.FocusReason.TabFocusReason)
                    return


def with_other_unit(scenario: Scenario) -> Scenario:
    if not scenario.big_blind:
        raise InputError("Give the scenario a big blind first, beside the pot.")
    return scenario.but(unit="chips" if scenario.unit == "bb" else "bb")


def _takes_keys(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled() and bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
