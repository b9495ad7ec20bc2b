"""The tree's pop-up menus. They offer only what is legal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from engine.edits.actions import offers, policies_at
from engine.scenario.lines import parent_of
from engine.scenario.stakes import minimum_defence
from engine.table.betting import STREETS
from engine.text.formats import percent
from engine.text.lines import move_words, opening
from engine.text.policies import PLAYS_BY, POLICY_WORDS
from gecko_desktop.panels.tree.cells import Handle
from gecko_desktop.panels.tree.commands import Commands
from gecko_desktop.widgets.labels import menu_text


class TreeMenus:
    def __init__(self, commands: Commands, parent: QWidget) -> None:
        self._commands, self._document, self._parent = commands, commands.document, parent

    def add_menu(self, line: str) -> QMenu:
        menu = self._new()
        self._fill_offers(menu, line)
        return menu

    def policy_menu(self, line: str) -> QMenu:
        menu = self._new()
        self._fill_policies(menu, parent_of(line))
        return menu

    def row_menu(self, line: str, handles: tuple[Handle, ...], rename: Callable[[], object] | None) -> QMenu:
        menu, commands, node = self._new(), self._commands, self._document.game.node(line)
        for at, handle in enumerate(handles):
            part = menu.addMenu(f"Side pot {at}" if at else "Main pot") if len(handles) > 1 else menu
            commands.workbench.fill_number_menu(part, handle.address)
        menu.addSeparator()
        self._fill_offers(menu.addMenu("&Add"), line)
        if line:
            siblings = self._document.game.node(parent_of(line)).children
            self._fill_policies(menu.addMenu(f"&{PLAYS_BY}"), parent_of(line))
            if rename:
                _entry(menu, "Re&name\tF2", rename)
            _entry(menu, "Move &up\tAlt+Up", partial(commands.move, line, -1), node is not siblings[0])
            _entry(menu, "Move &down\tAlt+Down", partial(commands.move, line, 1), node is not siblings[-1])
            menu.addSeparator()
        if node.children:
            _entry(menu, "&End the line here", partial(commands.end, line))
        if line:
            _entry(menu, "&Remove\tDel", partial(commands.remove, line))
        return menu

    def _new(self) -> QMenu:
        menu = QMenu(self._parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _fill_offers(self, menu: QMenu, line: str) -> None:
        """What can come next, then what the same player could have done instead."""
        game, scenario = self._document.game, self._document.scenario
        for place, when in [(line, "next"), (parent_of(line), "instead")][: 1 + bool(line)]:
            if found := offers(game, place):
                node = game.node(place)
                table = node.open_table
                street = f", on the {STREETS[table.street]}" if node.deals or table is not node.table else ""
                menu.addSeparator()
                menu.addAction(menu_text(f"{scenario.names[table.seat]} {when}{street}:")).setEnabled(False)
            for do, to, move in found:
                written = f"\t{to}" if isinstance(to, str) and not move.all_in else ""
                text = f"   {opening(move_words(move, scenario))}{written}"
                _entry(menu, text, partial(self._commands.add, place, do, to))
        if menu.isEmpty():
            menu.addAction("No other action is legal here").setEnabled(False)

    def _fill_policies(self, menu: QMenu, decision: str) -> None:
        game = self._document.game
        node, allowed = game.node(decision), policies_at(game, decision)
        for policy, (name, meaning, _) in POLICY_WORDS.items():
            text = f"{opening(name)}: {meaning}" + ("" if policy in allowed else "\tneeds ranges")
            choose = partial(self._commands.set_policy, decision, policy)
            entry = _entry(menu, text, choose, policy in allowed)
            entry.setCheckable(True)
            entry.setChecked(policy == node.spec.chooses_by)
        if node.table.to_call and (defence := minimum_defence(node.moves, node.table)):
            share = percent(defence)
            how = f"{share} of the time" if game.scenario.typed else f"with the best {share}"
            basis = " in chips, before rake and ICM" if game.scenario.rake or game.scenario.in_prizes else ""
            menu.addSeparator()
            defend = partial(self._commands.defend, decision)
            _entry(menu, f"&Continue {how}: the minimum defence{basis}", defend)


def _entry(menu: QMenu, text: str, run: Callable[[], object], enabled: bool = True) -> QAction:
    entry = menu.addAction(text)
    entry.setEnabled(enabled)
    entry.triggered.connect(lambda: run())
    return entry
