"""Running ordinary code on thousands of values at once, so that a map needs no second copy of the rules.

A `Lanes` stands where a float would and holds one value for each point of a sweep. Arithmetic applies to
every point. A comparison has to give one answer, so it gives the first point's, and the points that would
have answered otherwise drop out of the `Convoy`, to go again with the next. A map of two chip amounts takes
a handful of convoys: one for each way in which the players can be all in, short or covered.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from engine.base.arrays import Bools, Floats


class Convoy:
    """The points that have so far taken the same branches as the first."""

    def __init__(self, points: int) -> None:
        self.together = np.ones(points, bool)

    def follow(self, answers: Bools) -> bool:
        answer = bool(answers[0])
        self.together &= answers if answer else ~answers
        return answer


def _arithmetic(operation: Callable[[Any, Any], Floats], reflected: bool = False) -> Any:
    def apply(self: "Lanes", other: float) -> "Lanes":
        operands = (spread_out(other), self.values) if reflected else (self.values, spread_out(other))
        return Lanes(operation(*operands), self.convoy)

    return apply


def _comparison(operation: Callable[[Any, Any], Bools]) -> Any:
    def compare(self: "Lanes", other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return self.convoy.follow(operation(self.values, spread_out(other)))

    return compare


class Lanes(float):
    """As a plain float it is NaN, so code that bypasses these operators cannot give a wrong number."""

    __slots__ = ("convoy", "values")
    __array_ufunc__ = None
    values: Floats
    convoy: Convoy

    def __new__(cls, values: Floats, convoy: Convoy) -> Self:
        lanes = super().__new__(cls, math.nan)
        lanes.values, lanes.convoy = values, convoy
        return lanes

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)

    def __bool__(self) -> bool:
        return self.convoy.follow(self.values != 0)

    def __hash__(self) -> int:
        return hash(float(self.values[0]))


def spread_out(number: Any) -> Any:
    """The array behind a `Lanes`; anything else as it is."""
    return number.values if isinstance(number, Lanes) else number
