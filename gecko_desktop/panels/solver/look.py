"""All that is shown of one point of a solve, and what its views share."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Bools
from engine.scenario.model import Scenario
from engine.solver.breakdown import KindFigures, by_kind
from engine.solver.points import HandFilter, Point
from engine.text.formats import ev, percent
from gecko_desktop.panels.solver.tables import ActionLooks

if TYPE_CHECKING:  # It loads numba.
    from engine.solver.variants import Solved

_HELD = 5e-3  # of the likeliest combo: a solve leaves a trace of every hand on every line


class Look(NamedTuple):
    solved: Solved
    whole: Point
    by: HandFilter
    point: Point  # of the hands that the filter lets through
    kinds: dict[int, list[KindFigures]]  # by seat

    @classmethod
    def of(cls, solved: Solved, whole: Point, by: HandFilter) -> Look:
        point = whole.filtered(by)
        return cls(solved, whole, by, point, {seat: by_kind(point, seat) for seat in point.players})

    @property
    def scenario(self) -> Scenario:
        return self.solved.after.scenario

    @property
    def choices(self) -> ActionLooks:
        return ActionLooks.at(self.point.node, self.scenario)

    @property
    def has_choice(self) -> bool:
        return len(self.whole.strategy) > 1

    def ev(self, value: float) -> str:
        return ev(value, self.scenario, trim=False, unit=False)

    def held(self, seat: int) -> Bools:
        return np.asarray(self.point.players[seat].weights > _HELD * self.whole.players[seat].weights.max())


class View(QWidget):
    """A tab of the browser. Only the one that is seen is given the look."""

    title = ""
    look: Look | None = None

    def can_show(self, look: Look) -> bool:
        return True

    def show_look(self, look: Look) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """A look holds its solve's memory."""
        self.look = None


def share_text(share: float) -> str:
    return percent(share, trim=False)
