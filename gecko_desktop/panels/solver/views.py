"""The three ways to look at a point of a solve: the strategy, both ranges, and the next card."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.arrays import Bools
from engine.cards.combos import CELL_OF, cell_combos, cell_text, combo_cards, combo_text
from engine.cards.deck import card_text
from engine.ranges.categories import CATEGORIES
from engine.scenario.model import Scenario
from engine.solver.breakdown import KindFigures
from engine.text.formats import ev, number, percent
from gecko_desktop.panels.next_card.table import DeckTable, Face
from gecko_desktop.panels.range.colouring import Key, KeyEntry, by_equity, by_ev
from gecko_desktop.panels.range.copying import copy_range
from gecko_desktop.panels.solver.tables import ActionLooks, SolveTable, cards_column, mix_column, paint_mix
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice, named, small_button
from gecko_desktop.widgets.grid.hand_grid import PickingGrid
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Actions, Picture, Weights, count_text
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.tables import Column

if TYPE_CHECKING:
    from engine.solver.browsing import Point

_HELD = 5e-3  # of the likeliest combo: a solve leaves a trace of every hand on every line


class Look(NamedTuple):
    """All that is shown of one point."""

    scenario: Scenario
    point: Point
    kinds: dict[int, list[KindFigures]]  # by seat
    deal: Point | None  # the last deal on the way here, before its card

    @property
    def choices(self) -> ActionLooks:
        return ActionLooks.at(self.point.node, self.scenario)

    def ev(self, value: float) -> str:
        return ev(value, self.scenario, trim=False, unit=False)

    def held(self, seat: int) -> Bools:
        weights = self.point.players[seat].weights
        return np.asarray(weights > _HELD * weights.max())


def share_text(share: float) -> str:
    return percent(share, trim=False)


def _kind_column(kinds: list[KindFigures]) -> Column:
    return Column("Kind", [f"+ {kind.name}" if kind.is_draw else kind.name for kind in kinds], is_words=True)


class Switch(Choice):
    """A choice that keeps its own value."""

    def __init__(self, name: str, options: list[str], changed: Callable[[], None]) -> None:
        super().__init__(name)
        self._changed = changed
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.offer(options)
        self.chosen.connect(self._take)

    def offer(self, options: list[str], at: int | None = None) -> None:
        at = min(max(self.currentIndex(), 0), len(options) - 1) if at is None else at
        self._texts = options
        self.show_options([(text, number) for number, text in enumerate(options)], at)

    def _take(self, at: int) -> None:
        self.offer(self._texts, at)
        self._changed()


class SolvedRange(QWidget):
    """One player's grid, under a line of their figures."""

    def __init__(self, workbench: Workbench, name: str, switch: Switch | None) -> None:
        super().__init__()
        self.grid, self.title, self._key = PickingGrid(name), Label(bold=True, shrinks=True), Key()
        self._look: Look | None = None
        self._seat = 0
        self.grid.describe = self._describe
        top = hbox((self.title, 1))
        if switch:
            top.addWidget(switch)
        top.addWidget(small_button("Copy", f"Copy the range in: {name}", partial(self._copy, workbench)))
        vbox(top, (self.grid, 1), self._key, on=self, margins=0, spacing=3)

    def show_range(self, look: Look, seat: int, mode: str) -> None:
        self._look, self._seat = look, seat
        point, scenario = look.point, look.scenario
        held = point.players[seat]
        weights = held.weights * look.held(seat)
        picture: Picture = Weights(weights, colours().player(seat), scaled=True)
        key = [KeyEntry((), "A full cell is the likeliest hand.")]
        if mode == "Strategy":
            picture = Actions(weights, np.nan_to_num(point.strategy), look.choices.hues)
            key = look.choices.key
        elif mode == "Equity":
            picture, key = by_equity(held.equity, weights)
        elif mode == "EV":
            picture, key = by_ev(held.ev, weights, scenario)
        self.grid.show_picture(picture, point.board)
        self._key.show_entries(key)
        figures = f"equity {percent(held.mean(held.equity))}, EV {ev(held.mean(held.ev), scenario)}"
        tip = f"{count_text(float(held.weights.sum()))} combos. EVs count from here."
        self.title.set_with_tip(f"{scenario.names[seat]}: {figures}", tip)

    def forget(self) -> None:
        self._look = None

    def _copy(self, workbench: Workbench) -> None:
        if self._look:
            weights = self._look.point.players[self._seat].weights
            copy_range(workbench, (weights / (weights.max() or 1)).round(3))

    def _describe(self, cell: int) -> str:
        look, lines = self._look, []
        for combo in cell_combos(cell).tolist()[::-1]:
            if look and look.held(self._seat)[combo]:
                point, held = look.point, look.point.players[self._seat]
                acts = point.seat == self._seat
                mix = f"{look.choices.words(point.strategy[:, combo].tolist())}; " if acts else ""
                lines.append(f"{combo_text(combo)}: {mix}EV {look.ev(held.ev[combo])}")
        return tooltip("\n".join(lines) or f"{cell_text(cell)} is not in the range.")


class Totals(QWidget):
    """How often the whole range takes each action."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[ActionLooks, list[float]] | None = None
        self.setAccessibleName("Actions of the whole range")
        self.setFixedHeight(3 * self.fontMetrics().height() + 16)

    def show_mix(self, choices: ActionLooks, shares: list[float]) -> None:
        self._shown = choices, shares
        self.setAccessibleDescription(choices.words(shares))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shown:
            return
        (choices, shares), line, inks = self._shown, self.fontMetrics().height(), Inks()
        width, large, centre = self.width() / len(shares), self.font(), Qt.AlignmentFlag.AlignCenter
        large.setBold(True)
        large.setPointSizeF(1.5 * large.pointSizeF())
        with QPainter(self) as painter:
            painter.setPen(inks.text)
            for at, (name, hue, share) in enumerate(zip(choices.names, choices.hues, shares, strict=True)):
                box = QRectF(at * width, 0, width - (3 if at < len(shares) - 1 else 0), self.height() - 10)
                painter.fillRect(box, inks.fill(hue))
                painter.setFont(self.font())
                shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(width) - 6)
                painter.drawText(QRectF(box.x(), 4, box.width(), line), centre, shown)
                painter.setFont(large)
                painter.drawText(box.adjusted(0, line + 2, 0, 0), centre, percent(share))
            painter.setClipRect(0, self.height() - 7, self.width(), 7)
            paint_mix(painter, QRectF(0, self.height() - 7, self.width(), 100), shares, choices.hues)


class StrategyView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._look: Look | None = None
        self._among: tuple[str, Bools] | None = None  # the hands that the table is narrowed to
        self.mode = Switch("Colour the grid by", ["Strategy", "EV", "Equity"], self._show_grid)
        self.range, self._totals = SolvedRange(workbench, "Strategy grid", self.mode), Totals()
        self.kinds, self.hands = SolveTable("By kind of hand"), SolveTable("By hand")
        self.tabs = named(QTabWidget(documentMode=True), "Hands")
        self.tabs.addTab(self.kinds, "By kind of hand")
        self.tabs.addTab(self.hands, "By hand")
        self._chosen_mix = Label(bold=True, wrap=True, name="Actions of the chosen hands")
        self._all = small_button("Show all", "Show every hand", lambda: self._narrow(None))
        self.tabs.setCornerWidget(self._all)
        self.range.grid.picked.connect(self._pick_cell)
        self.kinds.pointed.connect(self._point_at_kind)
        self.kinds.picked.connect(lambda: self.tabs.setCurrentWidget(self.hands))
        right = vbox(self._totals, self._chosen_mix, (self.tabs, 1))
        hbox((self.range, 1), (right, 1), on=self, margins=(0, 6, 0, 0), spacing=10)

    def show_look(self, look: Look) -> None:
        point, self._look = look.point, look
        assert point.seat is not None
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
        self._look = None
        self.range.forget()

    def _show_grid(self) -> None:
        if self._look and self._look.point.seat is not None:
            self.range.show_range(self._look, self._look.point.seat, self.mode.currentText())

    def _pick_cell(self, cell: int) -> None:
        again = self._among is not None and self._among[0] == cell_text(cell)
        self.kinds.clearSelection()
        self._narrow(None if again else (cell_text(cell), cell == CELL_OF), lit=False)
        self.range.grid.mark(None if again else int(cell_combos(cell)[0]))
        self.tabs.setCurrentWidget(self.hands)

    def _point_at_kind(self, row: int) -> None:
        if self._look and self._look.point.seat is not None:
            kind = self._look.kinds[self._look.point.seat][row]
            self._narrow((kind.name, kind.members) if row >= 0 else None)

    def _narrow(self, among: tuple[str, Bools] | None, lit: bool = True) -> None:
        look, self._among = self._look, among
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
        tip = "The EV of {} from here on. Where a hand mixes, its EVs differ only by what is left unsolved."
        evs = [
            Column(f"EV\n{name.partition(' (')[0]}", each[combos].tolist(), look.ev, tip=tip.format(name))
            for name, each, (do, _) in zip(
                look.choices.names, point.action_evs, look.choices.kinds, strict=True
            )
            if do != "fold" or look.scenario.in_prizes
        ]
        self.hands.fill(
            [
                cards_column("Hand", [combo_cards(combo) for combo in combos.tolist()]),
                Column("Weight", held.weights[combos].tolist(), partial(number, trim=False)),
                mix_column("Strategy, %", point.strategy[:, combos].T.tolist(), look.choices),
                Column("Equity", held.equity[combos].tolist(), share_text),
                *evs,
            ]
        )


class BothRanges(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._look: Look | None = None
        self._members: list[Bools] = []
        self.mode = Switch("Colour both grids by", ["Range", "EV", "Equity"], self._show_grids)
        self.sides = [SolvedRange(workbench, f"{side} position grid", None) for side in ("Out of", "In")]
        self.kinds = SolveTable("Both ranges by kind of hand")
        self.kinds.pointed.connect(self._light)
        middle = vbox(self.mode, self.kinds)
        hbox((self.sides[0], 10), (middle, 7), (self.sides[1], 10), on=self, margins=(0, 6, 0, 0), spacing=10)

    def show_look(self, look: Look) -> None:
        self._look = look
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
        self._look = None
        for side in self.sides:
            side.forget()

    def _show_grids(self) -> None:
        if self._look:
            for side, seat in zip(self.sides, self._look.point.players, strict=True):
                side.show_range(self._look, seat, self.mode.currentText())

    def _light(self, row: int) -> None:
        if self._look:
            for side, seat in zip(self.sides, self._look.point.players, strict=True):
                side.grid.light(self._members[row] & self._look.held(seat) if row >= 0 else None)


class NextCardsView(QWidget):
    picked = Signal(int, int)  # as `Strip.card_chosen`

    def __init__(self) -> None:
        super().__init__()
        self._look: Look | None = None
        self.figure, self._key = Switch("Figure on each card", [""], self._show_deck), Key()
        self.deck, self.table = DeckTable(), SolveTable("By card")
        self.deck.setMinimumHeight(4 * (2 * self.fontMetrics().height() + 2) + 28)
        self.deck.picked.connect(self._pick)
        self.table.picked.connect(lambda row: self._pick(self.table.cells.columns[0].values[row][0]))
        about = Label("with its change from the average card. Click a card to deal it.", "muted")
        top = hbox(self.figure, (about, 1))
        vbox(top, (self.deck, 2), (self.table, 3), self._key, on=self, margins=(0, 6, 0, 0))

    def show_look(self, look: Look) -> None:
        self._look, deal = look, look.deal
        assert deal
        names, cards = [look.scenario.names[seat] for seat in deal.players], deal.next_cards[::-1]
        choices, actor = ActionLooks.at(deal.node, look.scenario), look.scenario.names[deal.node.table.seat]
        self._figures = [
            *(Column(f"{n} EV", [c.ev[at] for c in cards], look.ev) for at, n in enumerate(names)),
            *(Column(f"{n} equity", [c.equity[at] for c in cards], share_text) for at, n in enumerate(names)),
        ]
        mixes = mix_column(f"{actor}'s strategy, %", [card.frequencies for card in cards], choices)
        self.table.fill([cards_column("Card", [(card.card,) for card in cards]), mixes, *self._figures])
        self._figures += [
            Column(f"{actor}: {name}", [card.frequencies[at] for card in cards], share_text)
            for at, name in enumerate(choices.names)
        ]
        self.figure.offer([column.title for column in self._figures])
        self._key.show_entries(choices.key)
        self._show_deck()

    def forget(self) -> None:
        self._look = None

    def _show_deck(self) -> None:
        if not (self._look and (deal := self._look.deal) and deal.next_cards):
            return
        column, faces = self._figures[self.figure.currentIndex()], {}
        changes = np.array(column.values) - np.mean(column.values)
        for each, value, change in zip(deal.next_cards[::-1], column.values, changes.tolist(), strict=True):
            fill = colours().diverging(0.8 * change / max(np.abs(changes).max(), 0.02 * abs(value), 1e-9))
            shift = f"{'+' if change >= 0 else '−'}{column.text(abs(change))}"
            tip = f"{card_text(each.card)}: {column.title} {column.text(value)}"
            faces[each.card] = Face(column.text(value), shift, fill, tip)
        self.deck.show_faces(faces, next(iter(self._look.point.cards[len(deal.cards) :]), None))

    def _pick(self, card: int) -> None:
        if self._look and self._look.deal:
            self.picked.emit(len(self._look.deal.cards), card)
