"""A point of a solve on the grid: the strategy of the player to act, and both ranges."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.arrays import Bools, Ints
from engine.cards.combos import CELL_OF, cell_combos, cell_text, combo_cards
from engine.ranges.categories import CATEGORIES
from engine.solver.breakdown import KindFigures, blocker_scores, realisation
from engine.text.formats import number, percent
from gecko_desktop.panels.solver.look import Look, View, share_text
from gecko_desktop.panels.solver.solved_range import REALISATION, SolvedRange, Totals, modes
from gecko_desktop.panels.solver.tables import SolveTable, cards_column, mix_column
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, UNDER_TABS
from gecko_desktop.widgets.controls import Switch, named, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.tables import Column


def _kind_column(kinds: list[KindFigures]) -> Column:
    return Column("Kind", [f"+ {kind.name}" if kind.is_draw else kind.name for kind in kinds], is_words=True)


class StrategyView(View):
    title = "Strategy"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._among: tuple[str, Bools] | None = None  # the hands that the table is narrowed to
        self.mode = Switch("Colour the grid by", ["Strategy"], self._show_grid, letters=9)
        self.range, self._totals = SolvedRange(workbench, "Strategy grid", self.mode), Totals()
        self.kinds, self.hands = SolveTable("By kind of hand"), SolveTable("By hand")
        self.tabs = named(QTabWidget(documentMode=True), "Hands")
        self.tabs.addTab(self.kinds, "By kind of hand")
        self.tabs.addTab(self.hands, "By hand")
        self._chosen_mix = Label(bold=True, wrap=True, name="Actions of the chosen hands")
        self._all = small_button("Show all", "Show every hand", lambda: self._narrow(None))
        self.columns = Switch("Figures by hand", ["EVs", "Regrets", "Why"], lambda: self._narrow(self._among))
        self.columns.hide()
        self.tabs.currentChanged.connect(lambda at: self.columns.setVisible(bool(at)))
        hbox(self._all, self.columns, on=(corner := QWidget()), margins=0)
        self.tabs.setCornerWidget(corner)
        self.range.grid.picked.connect(self._pick_cell)
        self.kinds.pointed.connect(self._point_at_kind)
        self.kinds.picked.connect(lambda: self.tabs.setCurrentWidget(self.hands))
        right = vbox(self._totals, self._chosen_mix, (self.tabs, 1))
        hbox((self.range, 1), (right, 1), on=self, margins=UNDER_TABS, spacing=GAP)

    def can_show(self, look: Look) -> bool:
        return look.point.seat is not None

    def point_at(self, combo: int) -> None:
        self._among = None
        self._pick_cell(int(CELL_OF[combo]))

    def show_look(self, look: Look) -> None:
        point, self.look = look.point, look
        assert point.seat is not None
        self.mode.offer(modes(look, acting=True))
        kinds = look.kinds[point.seat]
        self._totals.show_mix(look.choices, point.frequencies.tolist())
        self.kinds.fill(
            [
                _kind_column(kinds),
                Column("Range", [k.share for k in kinds], share_text, tip="Draws overlap with made hands"),
                mix_column("Strategy, %", [kind.frequencies for kind in kinds], look.choices),
                Column("Equity", [kind.equity for kind in kinds], share_text),
                Column("EV", [kind.ev for kind in kinds], look.ev, tip="From here on: a fold is worth 0"),
            ]
        )
        self._show_grid()
        self._narrow(None)

    def forget(self) -> None:
        self.look = None
        self.range.forget()

    def _show_grid(self) -> None:
        if self.look and self.look.point.seat is not None:
            self.range.show_range(self.look, self.look.point.seat, self.mode.currentText())

    def _pick_cell(self, cell: int) -> None:
        again = self._among is not None and self._among[0] == cell_text(cell)
        self.kinds.clearSelection()
        self._narrow(None if again else (cell_text(cell), cell == CELL_OF), lit=False)
        self.range.grid.mark(None if again else int(cell_combos(cell)[0]))
        self.tabs.setCurrentWidget(self.hands)

    def _point_at_kind(self, row: int) -> None:
        if self.look and self.look.point.seat is not None:
            kind = self.look.kinds[self.look.point.seat][row]
            self._narrow((kind.name, kind.members) if row >= 0 else None)

    def _narrow(self, among: tuple[str, Bools] | None, lit: bool = True) -> None:
        look, self._among = self.look, among
        if not look or look.point.seat is None:
            return
        point, held, listed = look.point, look.point.actor, look.held(look.point.seat)
        combos = np.flatnonzero(listed & among[1] if among else listed)
        combos = combos[np.argsort(-np.nan_to_num(held.equity[combos]), kind="stable")]
        self.range.grid.light(among[1] & listed if among and lit else None)
        self.range.grid.mark(None)
        self.tabs.setTabText(1, f"By hand: {among[0]}" if among else "By hand")
        self._all.setVisible(among is not None)
        weights = held.weights[combos]
        mix = look.choices.words((point.strategy[:, combos] @ weights / (weights.sum() or 1)).tolist())
        self._chosen_mix.setText(f"{among[0]}: {mix}" if among and len(combos) else " ")
        self.hands.fill(
            [
                cards_column("Hand", [combo_cards(combo) for combo in combos.tolist()]),
                Column("Weight", held.weights[combos].tolist(), partial(number, trim=False)),
                mix_column("Strategy, %", point.strategy[:, combos].T.tolist(), look.choices),
                Column("Equity", held.equity[combos].tolist(), share_text),
                *_figures(look, self.columns.currentText(), combos),
            ]
        )


class BothRanges(View):
    title = "Both ranges"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._members: list[Bools] = []
        self.mode = Switch("Colour both grids by", ["Range"], self._show_grids)
        self.sides = [SolvedRange(workbench, f"{side} position grid", None) for side in ("Out of", "In")]
        self.kinds = SolveTable("Both ranges by kind of hand")
        self.kinds.pointed.connect(self._light)
        middle = vbox(self.mode, self.kinds)
        hbox((self.sides[0], 10), (middle, 7), (self.sides[1], 10), on=self, margins=UNDER_TABS, spacing=GAP)

    def show_look(self, look: Look) -> None:
        self.look = look
        self.mode.offer(modes(look, acting=False))
        shares = {seat: {kind.name: kind.share for kind in kinds} for seat, kinds in look.kinds.items()}
        found = {kind.name: kind for kinds in look.kinds.values() for kind in kinds}
        kinds = [found[name] for name in CATEGORIES if name in found]
        self._members = [kind.members for kind in kinds]
        sides = (
            Column(f"{look.scenario.names[seat]:.10}", [own.get(k.name, 0.0) for k in kinds], share_text)
            for seat, own in shares.items()
        )
        self.kinds.fill([_kind_column(kinds), *sides])
        self._show_grids()
        self._light(-1)

    def forget(self) -> None:
        self.look = None
        for side in self.sides:
            side.forget()

    def _show_grids(self) -> None:
        if self.look:
            for side, seat in zip(self.sides, self.look.point.players, strict=True):
                side.show_range(self.look, seat, self.mode.currentText())

    def _light(self, row: int) -> None:
        if self.look:
            for side, seat in zip(self.sides, self.look.point.players, strict=True):
                side.grid.light(self._members[row] & self.look.held(seat) if row >= 0 else None)


def _figures(look: Look, which: str, combos: Ints) -> list[Column]:
    point, held = look.point, look.point.actor
    if which == "Why":
        whole = partial(percent, places=0)
        realised = realisation(held.ev, held.equity, point.node.table.in_play)[combos].tolist()
        tip = "The share of the opponent's {} quarter that this hand rules out"
        blockers = (
            Column(f"Blocks\n{end}", each[combos].tolist(), share_text, tip=tip.format(end))
            for end, each in zip(
                ("best", "worst"), blocker_scores(look.whole, point.node.table.seat), strict=True
            )
        )
        return [
            *[Column("Realises", realised, whole, tip=REALISATION)] * (not look.scenario.in_prizes),
            *blockers,
        ]
    tip = "The EV of {} from here on. Where a hand mixes, its EVs differ only by what is left unsolved."
    what, figures, tip = ("EV", point.action_evs, tip)
    if which == "Regrets":
        what, figures, tip = "Regret", point.regrets, "What {} gives up against the hand's best action"
    return [
        Column(f"{what}\n{name.partition(' (')[0]}", each[combos].tolist(), look.ev, tip=tip.format(name))
        for name, each, (do, _) in zip(look.choices.names, figures, look.choices.kinds, strict=True)
        if do != "fold" or look.scenario.in_prizes or which == "Regrets"
    ]
