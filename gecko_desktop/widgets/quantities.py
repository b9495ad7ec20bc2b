"""Kinds of number: how each is shown in a field, read back as people type it, and nudged."""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QLocale

from engine.base.errors import InputError
from engine.scenario.model import REST, Scenario
from engine.scenario.sizes import Size
from engine.text.formats import Unit, chips_per_unit, in_big_blinds, number

_TYPED = re.compile(r"[$€£]?([-+]?[\d.,]*\d[.,]?(?:e[-+]?\d+)?)(%|x|×|bb|k|chips|[$€£])?")
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"


def split_number(text: str, *, grouped: bool = True) -> tuple[float, str]:
    """A typed number and its suffix. `1,500` follows the user's locale; without `grouped` it is 1.5.

    >>> split_number("12,5 %"), split_number("1.234,5")
    ((12.5, '%'), (1234.5, ''))
    """
    plain = re.sub(r"[\s'’_]", "", unicodedata.normalize("NFKC", text).lower().replace("−", "-"))
    if match := _TYPED.fullmatch(plain):
        digits, suffix = match[1], (match[2] or "").replace("×", "x").strip("$€£")
        marks = re.findall("[.,]", digits)
        if len(set(marks)) == 2:
            whole, _, fraction = digits.rpartition(marks[-1])
            if re.fullmatch(_GROUPED.format(re.escape(marks[0])), whole):
                digits = f"{whole.replace(marks[0], '')}.{fraction}"
        elif marks and re.fullmatch(_GROUPED.format(re.escape(marks[0])), digits):
            comma_groups = grouped and marks == [","] and not suffix and QLocale().decimalPoint() != ","
            if len(marks) > 1 or comma_groups:
                digits = digits.replace(marks[0], "")
        try:
            value = float(digits.replace(",", "."))
        except ValueError:
            value = math.nan
        if math.isfinite(value):
            return (1000 * value, "") if suffix == "k" else (value, suffix)
    raise InputError(f"{text.strip()!r:.40} is not a number")


def round_step(size: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is at most `size`."""
    power = 10.0 ** math.floor(math.log10(size))
    return max((lead * power for lead in (2, 5) if lead * power <= size), default=power)


def _stepped(value: float, steps: int, step: float) -> float:
    return round((round(value / step) + steps) * step, 10)


@dataclass(frozen=True)
class Quantity:
    """A plain number. It is shown multiplied by `scale`, and `step` and the limits are as it is stored."""

    step: float = 0.1
    low: float = -math.inf
    high: float = math.inf
    scale: float = 1
    suffix: str = ""
    places: int = 4
    whole: bool = False

    def show(self, value: Any, scenario: Scenario) -> str:
        return value if isinstance(value, str) else number(value * self.scale, self.places) + self.suffix

    def read(self, text: str, scenario: Scenario) -> Any:
        value, suffix = split_number(text, grouped=self.suffix != "%" and self.high > 1000)
        if suffix not in ("", self.suffix):
            raise InputError(f"takes no {suffix!r}")
        value = round(value / self.scale, 12)
        if not self.low <= value <= self.high:
            side, limit = ("least", self.low) if value < self.low else ("most", self.high)
            raise InputError(f"should be at {side} {self.show(limit, scenario)}, not {text.strip()}")
        return round(value) if self.whole else value

    def nudge(self, value: Any, steps: int, scenario: Scenario) -> Any:
        moved = min(self.high, max(self.low, _stepped(value or 0, steps, self.step)))
        return round(moved) if self.whole else moved


class Frequency(Quantity):
    def read(self, text: str, scenario: Scenario) -> Any:
        return REST if text.strip().lower() == REST else super().read(text, scenario)


class Money(Quantity):
    """Chips, shown and typed in the scenario's unit. `12 bb` and `$30` are understood in either."""

    def show(self, value: Any, scenario: Scenario) -> str:
        text = number(value / chips_per_unit(scenario), self.places)
        return Unit.of(scenario).attach(text)

    def read(self, text: str, scenario: Scenario) -> Any:
        value, suffix = split_number(text.replace(scenario.currency, ""))
        if not suffix and any(sign in text for sign in (*"$€£", scenario.currency) if sign):
            if in_big_blinds(scenario) and scenario.big_blind == 1 and not scenario.currency:
                raise InputError("is in big blinds, as this spot has no stakes yet: choose dollars above")
            suffix = "chips"
        if suffix in ("%", "x"):
            raise InputError(f"is an amount, so it takes no {suffix!r}")
        if value < 0:
            raise InputError("cannot be less than 0")
        if suffix == "bb" and not scenario.big_blind:
            raise InputError("cannot be in big blinds until the scenario has a big blind")
        scale = {"bb": scenario.big_blind or 1, "chips": 1}.get(suffix, chips_per_unit(scenario))
        return round(value * scale, 10)

    def nudge(self, value: Any, steps: int, scenario: Scenario) -> Any:
        scale = chips_per_unit(scenario)
        typical = max(value or 0, scenario.pot, scenario.big_blind or 0) or 100
        return max(0.0, _stepped(value or 0, steps, scale * round_step(typical / scale / 50)))


class BetSize(Money):
    """An amount, a share of the pot, a multiple of the bet faced, or all in."""

    def show(self, value: Any, scenario: Scenario) -> str:
        return value if isinstance(value, str) else super().show(value, scenario)

    def read(self, text: str, scenario: Scenario) -> Any:
        word = re.sub(r"[\s_-]", "", text.lower())
        if word in ("allin", "all", "jam", "shove", "pot"):
            return "100%" if word == "pot" else "all-in"
        value, suffix = split_number(text.replace(scenario.currency, ""))
        return f"{value:.12g}{suffix}" if suffix in ("%", "x") else super().read(text, scenario)

    def nudge(self, value: Any, steps: int, scenario: Scenario) -> Any:
        size = Size.parse(value)
        if size.unit == "all-in":
            return value
        if size.unit:
            step = 1 if size.unit == "%" else 0.1
            return Size(max(step, _stepped(size.amount, steps, step)), size.unit).written
        return super().nudge(value, steps, scenario) or value


NUMBER = Quantity()
CHIPS = Money()
SIZE = BetSize()
PERCENT = Quantity(step=0.01, low=0, high=1, scale=100, suffix="%", places=2)  # stored from 0 to 1
FREQUENCY = Frequency(step=0.01, low=0, high=1, scale=100, suffix="%", places=2)
POINTS = Quantity(step=0.1, low=0, high=100, suffix="%")  # stored from 0 to 100
