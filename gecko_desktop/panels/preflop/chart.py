"""A decision on the grid, with its actions' totals. A locked action's range is painted or typed here."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from engine.base.arrays import Floats, ratio
from engine.cards.combos import CELL_OF, COMBOS, cell_combos, cell_text
from engine.ranges.cells import cell_means
from engine.ranges.text import parse_range
from engine.solver.preflop.comparing import held
from engine.solver.preflop.solution import Choice as Action
from engine.solver.preflop.solution import Point, Solution, range_text
from engine.text.formats import percent
from engine.text.preflop_charts import action_label, ev_figure, ev_unit, hand_story
from gecko_desktop.panels.range.colouring import short_figure
from gecko_desktop.panels.range.copying import copy_range, offer_dialects
from gecko_desktop.panels.solver.solved_range import Totals
from gecko_desktop.panels.solver.tables import ActionLooks, SolveTable, mix_column
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Switch, TextField, menu_button, named
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.grid.picture import Actions
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import hbox
from gecko_desktop.widgets.tables import Column

_FREQUENCIES, _EVS = range(2)


def looks_of(point: Point, solution: Solution) -> ActionLooks:
    moves = [choice.move for choice in point.choices]
    return ActionLooks([action_label(m, solution.game) for m in moves], [(m.do, m.pot_share) for m in moves])


def copy_button(name: str, copy: Callable[[str], object]) -> QToolButton:
    button = menu_button("Copy ", name)
    offer_dialects(button.menu(), copy)
    return button


class ChartGrid(PaintGrid):
    """It picks a hand, unless it is told to paint."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.picking = True
        self.totals = named(Totals(), f"{name}'s totals")

    def show_point(
        self, point: Point, solution: Solution, action: int, evs: bool, hands: Floats | None = None
    ) -> None:
        """Each cell has one action's frequency or EV written in it. `hands` stand in for that action's."""
        looks, weights = looks_of(point, solution), held(point)
        plays = np.array([choice.hands for choice in point.choices])
        if hands is not None:
            plays[action] = 0
            plays[int(action == 0) % len(plays)] += 1e-9  # A hand taken out needs somewhere to go.
            plays *= ratio(1 - hands, plays.sum(axis=0), 0)
            plays[action] = hands
        scale = 1 if solution.game.in_prizes else solution.game.big_blind
        worth = (point.choices[action].evs / scale).tolist()
        notes = (
            {hand: short_figure(worth[hand]) for hand in np.flatnonzero(weights).tolist()} if evs else None
        )
        self.describe = lambda cell: tooltip(hand_story(point, solution, cell))
        self.show_picture(Actions(weights[CELL_OF], plays[:, CELL_OF], looks.hues, action, notes))
        self.totals.show_mix(looks, [choice.share for choice in point.choices])


class Chart(QWidget):
    """It is the row of tools. Its owner lays out the grid and the table."""

    lock_asked = Signal(str, object)  # an action's line, and range text or None to unlock
    redrawn = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._shown: tuple[Point, Solution] | None = None
        self._locks: dict[str, str] = {}
        self._stroke: tuple[Floats, float] | None = None  # the hands before it, and what it paints
        self._painted: Floats | None = None
        self._listed: list[int] = []
        self.hand: int | None = None
        self.grid, self.table = ChartGrid("Preflop grid"), SolveTable("Each hand's play and EVs")
        self.action = Switch("Action", [""], self._draw)
        self.action.setToolTip(
            tooltip("The action whose figures are in the grid, and whose range is beside this")
        )
        self.figures = Switch("Figures in the grid", ["How often", "EV"], self._draw)
        self.lock = named(QCheckBox("Lock"), "Lock this range")
        self.lock.setToolTip(
            tooltip("Hold this action to its range, then paint or type a read. The others adjust.")
        )
        self.text = TextField("Action's range", "no hands", on_enter=self._ask_lock)
        self.text.setToolTip(
            tooltip("Type a read, such as 20% or 22+, A8+, and the other seats adjust to it")
        )
        copy = copy_button("Copy this action's range", self._copy)
        hbox(self.action, self.figures, self.lock, (self.text, 1), copy, on=self, margins=0)
        self.lock.clicked.connect(lambda locked: self._ask_lock(self.text.text() if locked else None))
        self.grid.stroke_began.connect(self._begin)
        self.grid.stroke_covered.connect(self._cover)
        self.grid.stroke_ended.connect(self._end)
        self.grid.copy_wanted.connect(self._copy)
        self.grid.hand_wanted.connect(self._pick)
        self.grid.suits_wanted.connect(self._pick)
        self.table.pointed.connect(lambda row: self._mark(self._listed[row]) if row >= 0 else None)

    @property
    def chosen(self) -> Action:
        assert self._shown
        return self._shown[0].choices[self.action.currentIndex()]

    @property
    def shows_evs(self) -> bool:
        return self.figures.currentIndex() == _EVS

    def show_point(self, point: Point, solution: Solution, locks: dict[str, str]) -> None:
        """`locks` are range texts by line. They may be newer than the solution."""
        before, self._shown, self._locks = self._shown, (point, solution), locks
        looks, choices = looks_of(point, solution), point.choices
        stays = before and [each.line for each in before[0].choices] == [each.line for each in choices]
        if not stays:
            self._stroke = self._painted = None
        usual = max(choices, key=lambda each: (each.line in locks, each.name != "fold", each.share))
        self.action.offer(looks.names, None if stays else [each.line for each in choices].index(usual.line))
        self._draw()

        weights, scrolled = held(point), self.table.verticalScrollBar().value()
        best = np.max([choice.evs for choice in choices], axis=0)
        self._listed = hands = [hand for hand in np.argsort(-best, kind="stable").tolist() if weights[hand]]
        tip = f"What it is worth over folding now, in {ev_unit(solution)}, by the model of flops"
        evs = [
            Column(f"EV\n{name}", each.evs[hands].tolist(), lambda ev: ev_figure(ev, solution), tip=tip)
            for name, each in zip(looks.names, choices, strict=True)
            if each.name != "fold"
        ]
        mixes = np.array([choice.hands[hands] for choice in choices]).T.tolist()
        share = Column(
            "Held", weights[hands].tolist(), lambda w: percent(w, 0), tip="How much of it comes here"
        )
        self.table.fill(
            [
                Column("Hand", hands, cell_text, lambda hand: -hand, is_words=True),
                *([share] if weights.min() < 1 else []),
                mix_column("Strategy, %", mixes, looks),
                *evs,
            ]
        )
        if self.hand in hands:
            self.table.pick(hands.index(self.hand))
        if stays:
            self.table.verticalScrollBar().setValue(scrolled)

    def _hands(self) -> Floats:
        text = self._locks.get(self.chosen.line)
        return self.chosen.hands if text is None else cell_means(parse_range(text), np.ones(COMBOS))

    def _draw(self) -> None:
        if not self._shown:
            return
        point, text = self._shown[0], self._locks.get(self.chosen.line)
        hands = self._painted if self._stroke else None if text is None else self._hands()
        self.grid.show_point(*self._shown, self.action.currentIndex(), self.shows_evs, hands)
        self.grid.picking = text is None
        self.lock.setChecked(text is not None)
        if not self.text.isModified():
            self.text.show_text(range_text(self.chosen.hands * (held(point) > 0)) if text is None else text)
        self.redrawn.emit()

    def _ask_lock(self, text: str | None) -> None:
        if self._shown:
            self.text.setModified(False)
            self.lock_asked.emit(self.chosen.line, text)

    def _pick(self, hand: int) -> None:
        self._mark(hand)
        if hand in self._listed:
            self.table.pick(self._listed.index(hand))

    def _mark(self, hand: int) -> None:
        self.hand = hand
        self.grid.mark(int(cell_combos(hand)[0]))

    def _begin(self, cell: int, erasing: bool) -> None:
        if self.grid.picking:  # by the keyboard
            self._pick(cell)
        else:
            self._painted = hands = self._hands()
            self._stroke = hands, float(not erasing and hands[cell] < 0.5)

    def _cover(self, cells: frozenset[int]) -> None:
        if self._stroke:
            self._painted = self._stroke[0].copy()
            self._painted[list(cells)] = self._stroke[1]
            self._draw()

    def _end(self, keep: bool) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and keep and self._painted is not None:
            self._ask_lock(range_text(self._painted))
        self._draw()

    def _copy(self, dialect: str = "") -> None:
        """The hands that come here and take the action, which is what a flop solver needs."""
        if self._shown:
            weights = self._hands() * held(self._shown[0])
            copy_range(self._bench, weights.round(2)[CELL_OF], dialect=dialect)
