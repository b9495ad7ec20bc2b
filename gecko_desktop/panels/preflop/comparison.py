"""A second game beside the first, at the nearest line that it has."""

from contextlib import suppress

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.cards.combos import CELL_OF
from engine.solver.preflop.comparing import difference
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import Plan
from engine.solver.preflop.routes import Routes
from engine.solver.preflop.solution import Point, Solution
from engine.text.preflop_charts import RARE, difference_words, game_title, story
from gecko_desktop.panels.preflop.chart import Chart, ChartGrid
from gecko_desktop.panels.preflop.solving import Solving
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import SNUG
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, set_visible, vbox

_DEPTHS = 15, 25, 40, 100


def games_to_compare(plan: Plan) -> dict[str, PreflopGame]:
    """By what sets each apart from the plan."""
    game, games = plan.game, {}
    if game.in_prizes:
        games["The same in chips"] = plan.in_chips().game
    if any(game.bounties):
        games["The same without bounties"] = plan.with_table(plan.table.but(knockouts="none")).game
    if game.rake:
        games["The same without rake"] = game.but(rake=None)
    if game.locks or game.pool_seats:
        games["The same without reads"] = game.without_reads()
    for depth in _DEPTHS:
        with suppress(InputError):
            if (other := plan.with_depth(depth).game) != game:
                games[f"The same at {depth} bb"] = other
    return games | {"This game, held while you edit": game}


class Comparison(QWidget):
    def __init__(self, workbench: Workbench, chart: Chart) -> None:
        super().__init__()
        self._chart, self.solving = chart, Solving(workbench, "preflop game to compare")
        self._beside: tuple[Point, Solution] | None = None
        self.point: Point | None = None
        self.title, self.grid = (
            Label(bold=True, shrinks=True, name="Compared game"),
            ChartGrid("Compared grid"),
        )
        self.words = Label(wrap=True, name="What differs most")
        self.words.setMinimumHeight(3 * self.fontMetrics().lineSpacing())  # The grids stay put.
        vbox(self.title, self.grid.totals, (self.grid, 1), Stretch(), on=self, margins=0, spacing=SNUG)
        self.solving.changed.connect(self._draw)
        chart.redrawn.connect(self._draw)

    def show_beside(self, beside: tuple[Point, Solution] | None) -> None:
        self._beside = beside

    def _draw(self) -> None:
        solving, self.point, lit = self.solving, None, None
        if solving.game and self._beside:
            (mine, own), solution = self._beside, solving.current
            state = (
                "Stopped, so rough: " if solving.stopped else "Still solving: " if solving.lane.busy else ""
            )
            self.title.set_with_tip(state + game_title(solving.game))
            self.point = point = _same_decision(mine, own, solution) if solution else None
            text = solving.fault or ("That game has no such decision." if solution else "")
            if solution and point:
                kinds = [choice.name.split()[0] for choice in point.choices]
                kind = self._chart.chosen.name.split()[0]
                action = kinds.index(kind) if kind in kinds else len(kinds) - 1
                self.grid.show_point(point, solution, action, self._chart.shows_evs)
                found = difference(mine, point)
                text, lit = difference_words(found, str(point.actor)), np.isin(CELL_OF, found.named)
                if (there := story(point, solution.game)) != story(mine, own.game):
                    text = f"The nearest line there: {there}. {text}"
                if point.rough and not solving.lane.busy:
                    text += f" {RARE}"
            self.words.setText(text)
            set_visible(bool(point), self.grid, self.grid.totals)
        for grid in (self.grid, self._chart.grid):
            grid.light(lit, veil=False)
        if self.point and self.point.rough:
            solving.refine(self.point.line)


def _same_decision(point: Point, own: Solution, other: Solution) -> Point | None:
    routes = Routes(other.game, other.tree)
    stops, whole = routes.follow(point.line, own.game.big_blind)
    stop = [stops[-1], *routes.folds(stops[-1], point.actor)][-1]
    return other.at_node(stop.node) if whole and routes.actor(stop) == point.actor else None
