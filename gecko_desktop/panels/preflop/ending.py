"""Where the betting is over: the ranges of those still in, and the way on to the flop."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text
from engine.cards.deck import cards_text, parse_cards
from engine.scenario.model import Scenario
from engine.solver.preflop.onward import flop_scenario
from engine.solver.preflop.solution import Point, Solution
from engine.text.formats import percent
from engine.text.preflop_charts import game_title, line_words
from gecko_desktop.panels.preflop.chart import copy_button
from gecko_desktop.panels.range.copying import copy_range
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Weights
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, grid_layout, hbox, set_visible, vbox

_ACROSS = 3


class _Range(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.title, self.grid = Label(bold=True, shrinks=True), HandGrid("Range")
        self.copy = copy_button(
            "Copy this range", lambda dialect: copy_range(workbench, self.grid.picture.weights, None, dialect)
        )
        vbox(hbox((self.title, 1), self.copy), (self.grid, 1), on=self, margins=0, spacing=3)

    def show_range(self, name: str, hands: Floats, share: float, at: int) -> None:
        self.title.setText(f"{name}: {percent(share)} of hands")
        self.grid.setAccessibleName(f"{name}'s range")
        self.copy.setAccessibleName(f"Copy {name}'s range")
        self.grid.describe = lambda cell: f"{cell_text(cell)}: {percent(float(hands[cell]), 0)}"
        self.grid.show_picture(Weights(hands.round(2)[CELL_OF], colours().player(at), counted=False))


class Ending(QWidget):
    flop_asked = Signal(object)  # a scenario

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._shown: tuple[Point, Solution] | None = None
        self._lane = workbench.workers.lane("flop after a line", lambda go: go(), on_fault=workbench.warn)
        self.ranges: list[_Range] = []
        self.board = CardsField("Flop to solve", (3,), 34)
        self.board.set_cards(flop := parse_cards("Ks 8d 3c"))
        self._flop = flop
        self.board.picked.connect(self._pick)
        tip = "A quick solve from these ranges, pot and stacks, with the game's rake or prizes"
        self.solve = button("Solve the flop", lambda: self._go(self.flop_asked.emit), tip, primary=True)
        self.study = button(
            "Open in Study", lambda: self._go(workbench.open_scenario), "Change its sizes first"
        )
        self._grids = grid_layout(spacing=10)
        vbox(hbox(self.board, self.solve, self.study, Stretch()), (self._grids, 1), on=self, margins=0)

    def show_point(self, point: Point, solution: Solution, ready: bool) -> None:
        self._shown, ranges = (point, solution), point.ranges
        while len(self.ranges) < len(ranges):
            self._grids.addWidget(pane := _Range(self._bench), *divmod(len(self.ranges), _ACROSS))
            self.ranges.append(pane)
        for at, pane in enumerate(self.ranges):
            pane.setVisible(at < len(ranges))
        for at, (name, hands) in enumerate(ranges.items()):
            share = float(point.reaches[point.names.index(name)][CELL_OF].mean())
            self.ranges[at].show_range(name, hands, share, at)
        set_visible(bool(point.flop) and len(ranges) == 2, self.board, self.solve, self.study)
        for push in (self.solve, self.study):
            push.setEnabled(ready)

    def _pick(self, flop: tuple[int, ...]) -> None:
        self._flop = flop
        self.board.set_cards(flop)

    def _go(self, take: Callable[[Scenario], object]) -> None:
        assert self._shown
        point, game, board = self._shown[0], self._shown[1].game, cards_text(self._flop)

        def work(_: Job) -> object:
            title = f"{line_words(point.line, game)}; {game_title(game)}"
            return partial(take, flop_scenario(game, point, board).but(title=title))

        self._lane.submit(work)
