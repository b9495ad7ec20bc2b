"""A game's charts on paper, six to a page."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.solver.preflop.comparing import chart_points, held
from engine.solver.preflop.solution import Point, Solution
from engine.solver.preflop.solver import solve_preflop
from engine.text.formats import percent
from engine.text.preflop import basis
from engine.text.preflop_charts import RARE, chart_title, game_title
from gecko_desktop.files.pdf import a4_pages
from gecko_desktop.panels.preflop.chart import looks_of
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.theme.theme import sized_font
from gecko_desktop.widgets.grid.hand_grid import Cells
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.paper import print_grid
from gecko_desktop.widgets.grid.picture import Actions

_ACROSS, _DOWN = 2, 3
_CELLS = Cells(0, 25, 18, 1)  # in dots, at 96 to the inch
_WIDTH, _HEIGHT = 13 * _CELLS.width, 13 * _CELLS.height
_HEAD, _FOOT, _TITLE = 26, 44, 30
_FLAGS = Qt.AlignmentFlag


def write_charts(solution: Solution, path: Path, job: Job) -> Path:
    if rough := [point.line for point in chart_points(solution) if point.rough]:
        solution = solve_preflop(solution.game, start=solution.strategy, focus=rough, job=job)
    points, title = chart_points(solution), game_title(solution.game)
    with a4_pages(path, title, job) as (writer, painter):
        width, height = writer.width(), writer.height()
        for at, point in enumerate(points):
            job.check()
            page, place = divmod(at, _ACROSS * _DOWN)
            if not place:
                if page:
                    writer.newPage()
                _write(painter, QRectF(0, 0, width, _HEAD), title, 11 if len(title) < 70 else 7, bold=True)
                _write(
                    painter,
                    QRectF(0, height - _FOOT, width - 30, _FOOT),
                    basis(solution),
                    7,
                    _FLAGS.AlignBottom,
                )
                _write(
                    painter,
                    QRectF(0, 0, width, height),
                    str(page + 1),
                    8,
                    _FLAGS.AlignBottom | _FLAGS.AlignRight,
                )
            row, column = divmod(place, _ACROSS)
            painter.save()
            painter.translate(
                column * (width - _WIDTH), _HEAD + _TITLE + row * (height - _HEAD - _FOOT) / _DOWN
            )
            _paint_chart(painter, point, solution)
            painter.restore()
    return path


def _paint_chart(painter: QPainter, point: Point, solution: Solution) -> None:
    looks, inks, weights = looks_of(point, solution), Inks(LIGHT), held(point)
    hues, plays = LIGHT.actions(looks.kinds), np.array([choice.hands[CELL_OF] for choice in point.choices])
    title = chart_title(point, solution.game) + (f". {RARE}" if point.rough else "")
    _write(painter, QRectF(0, -_TITLE, _WIDTH, _TITLE - 2), title, 8, _FLAGS.AlignBottom, bold=True)
    print_grid(painter, _CELLS, Actions(weights[CELL_OF], plays, hues))
    taken = [each for each in zip(looks.names, hues, point.choices, strict=True) if each[2].share >= 5e-4]
    for at, (name, hue, choice) in enumerate(taken):
        box = QRectF(at * _WIDTH / len(taken), _HEIGHT + 3, _WIDTH / len(taken) - 1, 15)
        painter.fillRect(box, inks.fill(hue))
        _write(painter, box, f"{name}: {percent(choice.share)}", 6, _FLAGS.AlignCenter)


def _write(
    painter: QPainter, box: QRectF, text: str, size: int, align: _FLAGS = _FLAGS.AlignTop, bold: bool = False
) -> None:
    painter.setFont(sized_font(size, bold=bold))
    painter.setPen(LIGHT.text)
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text)
