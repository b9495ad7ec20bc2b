"""The players: who is the hero, their stacks, and the way to their ranges."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QRadioButton, QSizePolicy, QWidget

from engine.cards.combos import unblocked
from engine.edits.mend import Mended
from engine.edits.players import add_player, move_player, remove_player, rename_player, set_hero
from engine.ranges.text import parse_range
from engine.scenario.model import Scenario
from engine.text.formats import amount, percent
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.view_models.grid.subjects import last_narrowing
from gecko_desktop.widgets.controls import TextField, small_button
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import add_row
from gecko_desktop.widgets.repairs import chips_field, edit_and_repair

_MOST_PLAYERS = 9


class PlayerRow:
    """The widgets for one seat. They stay for whoever sits there next."""

    def __init__(self, workbench: Workbench, seat: int) -> None:
        self._bench, self._document, self._seat = workbench, workbench.document, seat
        self._shown: object = None
        self.hero = QRadioButton()
        self.hero.setAutoExclusive(False)
        self.hero.setToolTip(explain("Hero"))
        self.hero.clicked.connect(self._become_hero)
        self.name = TextField(f"Name of player {seat + 1}", on_enter=self._rename)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.name.setMinimumWidth(44)
        self.stack = chips_field(workbench, "", "Stack")
        self.behind = Label()
        self.behind.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.range = small_button("", "Range", self._select, flat=False)
        self.range.setCheckable(True)
        self.range.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.more = small_button("⋮", "Move or remove", self._offer_moves)
        self.more.setFixedWidth(18)
        self.widgets: tuple[QWidget, ...] = (self.hero, self.name, self.stack, self.range, self.more)

    @property
    def player(self) -> str:
        return self._document.scenario.names[self._seat]

    def refresh(self, scenario: Scenario) -> None:
        seated, spot = self._seat < len(scenario.players), self._document.game.spot
        detailed, starts_here = self._bench.detailed, not scenario.history
        listed = seated and (detailed or spot.table.live[self._seat])
        wanted = {self.range: not scenario.typed, self.more: detailed, self.stack: detailed or starts_here}
        for widget in self.widgets:
            widget.setVisible(listed and wanted.get(widget, True))
        self.behind.setVisible(listed and not wanted[self.stack])
        if listed:
            behind = spot.table.stacks[self._seat]
            self.behind.setText(amount(behind, scenario) if behind else "all in")
        self.hero.setChecked(spot.hero == self._seat)
        shown = (scenario.players[self._seat], spot.table.live[self._seat]) if seated else None
        if shown == self._shown:
            return
        self._shown = shown
        self.stack.bind(f"{self.player}.stack" if shown else "")
        if shown:
            player, live = shown
            self.name.show_text(player.name)
            for widget, what in ((self.stack, "stack"), (self.range, "range"), (self.more, "seat")):
                widget.setAccessibleName(f"{player.name}'s {what}")
            self.hero.setAccessibleName(f"{player.name} is the hero")
            self.hero.setEnabled(live)
            self.range.setEnabled(player.range is not None)
            self.behind.setAccessibleName(f"{player.name}'s stack now")
            self.range.setToolTip(tooltip(f"Show what {player.name} can hold now, as a share of all hands"))

    def show_width(self) -> None:
        """Once the history has narrowed a range, only the analysis knows how wide it is."""
        game, analysis, seat = self._document.game, self._bench.results.analysis, self._seat
        if seat >= len(game.scenario.players) or game.scenario.typed:
            return
        if last_narrowing(game, seat) is None:
            share = float(parse_range(game.scenario.players[seat].range or "").mean())
        elif analysis and analysis.scenario.names == game.scenario.names and not analysis.scenario.typed:
            share = float(analysis.play.dealer.ranges.weights[seat].sum() / unblocked(game.spot.board).sum())
        else:
            share = None
        text = percent(share, 0 if share is None or share > 0.095 else 1)
        self.range.setText("out" if not game.spot.table.live[seat] else "<0.1%" if text == "0%" else text)

    def show_selection(self) -> None:
        self.range.setChecked(self._document.selection.player == self._seat)

    def _select(self) -> None:
        self._document.select_player(self._seat)
        self.show_selection()

    def _become_hero(self) -> None:
        self._edit("Change the hero", set_hero)
        self.refresh(self._document.scenario)

    def _rename(self, name: str) -> None:
        self._document.edit("Rename a player", lambda scenario: rename_player(scenario, self.player, name))

    def _offer_moves(self) -> None:
        menu, count = QMenu(self.more), len(self._document.scenario.players)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries: tuple[tuple[str, Callable[[Scenario, str], Mended], bool], ...] = (
            ("Act earlier", partial(move_player, steps=-1), self._seat > 0),
            ("Act later", partial(move_player, steps=1), self._seat < count - 1),
            (f"Remove {self.player}", remove_player, count > 2),
        )
        for text, change, allowed in entries:
            add_entry(menu, text, partial(self._edit, text, change)).setEnabled(allowed)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _edit(self, label: str, change: Callable[[Scenario, str], Mended]) -> None:
        edit_and_repair(self._bench, label, lambda scenario: change(scenario, self.player))


class Players(Section):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.rows: list[PlayerRow] = []
        add = partial(edit_and_repair, workbench, "Add a player", add_player)
        self.add = small_button("+", "Add a player", add)
        self.add.setFixedWidth(18)
        self._range, self._stack = term_label("Range"), term_label("Stack")
        players = Label("Players", "muted")
        players.setToolTip(tooltip("In the order in which they act after the flop. The dot marks the hero."))
        self.grid.setSpacing(TIGHT)
        self.grid.addWidget(players, 0, 0, 1, 2)
        self.grid.addWidget(self._stack, 0, 2, Qt.AlignmentFlag.AlignRight)
        self.grid.addWidget(self._range, 0, 3, Qt.AlignmentFlag.AlignCenter)
        self.grid.addWidget(self.add, 0, 4)
        self.grid.setColumnStretch(1, 1)
        self.document.selection_changed.connect(self._show_selection)
        workbench.results.changed.connect(self._show_widths)

    def refresh(self, scenario: Scenario) -> None:
        for seat in range(len(self.rows), len(scenario.players)):
            self.rows.append(PlayerRow(self.workbench, seat))
            add_row(self.grid, seat + 1, *self.rows[seat].widgets)
            self.grid.addWidget(self.rows[seat].behind, seat + 1, 2)
        for row in self.rows:
            row.refresh(scenario)
        self._show_widths()
        self._range.setVisible(not scenario.typed)
        self._stack.setText("Start stack" if scenario.history and self.workbench.detailed else "Stack")
        self.add.setVisible(self.workbench.detailed)
        self.add.setEnabled(len(scenario.players) < _MOST_PLAYERS)

    def _show_widths(self) -> None:
        for row in self.rows:
            row.show_width()

    def _show_selection(self) -> None:
        for row in self.rows:
            row.show_selection()
