"""Figures as the window and its sentences write them."""

import math
from typing import NamedTuple

from engine.scenario.model import Scenario

NO_FIGURE = "–"


def number(
    value: float | None, places: int = 2, *, signed: bool = False, trim: bool = True, commas: bool = False
) -> str:
    """
    >>> number(57.75), number(35.0), number(-0.001), number(3, signed=True)
    ('57.75', '35', '0', '+3')
    """
    if value is None or not math.isfinite(value):
        return NO_FIGURE
    rounded = round(round(value, 9), places) + 0.0
    text = f"{rounded:{'+' if signed and rounded else ''}{',' if commas else ''}.{places}f}"
    return text.rstrip("0").rstrip(".") if trim and places else text


def percent(share: float | None, places: int = 1, *, signed: bool = False, trim: bool = True) -> str:
    text = number(None if share is None else 100 * share, places, signed=signed, trim=trim)
    return text if text == NO_FIGURE else f"{text}%"


def in_big_blinds(scenario: Scenario) -> bool:
    return scenario.unit == "bb" and bool(scenario.big_blind)


def chips_per_unit(scenario: Scenario) -> float:
    """Divide chips by this to get what the window shows, as on a plot's axis."""
    return scenario.big_blind if scenario.big_blind and in_big_blinds(scenario) else 1.0


class Unit(NamedTuple):
    """How amounts of chips are written: in big blinds if one is given, or else in the currency.

    >>> Unit("$").write(-41.5), Unit().write(41.5), Unit(big_blind=2).write(5, signed=True)
    ('-$41.50', '41.5', '+2.5 bb')
    >>> Unit.of_play("").write(1234.5), Unit.of_play("€", big_blind=3).write(10)
    ('1,234.50', '3.3 bb')
    """

    currency: str = ""
    big_blind: float | None = None
    places: int = 2
    as_sites_do: bool = False  # with commas between thousands, and cents even on chips

    @classmethod
    def of(cls, scenario: Scenario) -> "Unit":
        # At the smallest stakes a cent is a large part of the pot.
        places = 4 if 0 < (scenario.big_blind or scenario.pot) / chips_per_unit(scenario) < 0.5 else 2
        return cls(scenario.currency, scenario.big_blind if in_big_blinds(scenario) else None, places)

    @classmethod
    def of_play(cls, currency: str, big_blind: float | None = None) -> "Unit":
        """For hands that were really played."""
        return cls(currency, big_blind, 1 if big_blind else 2, as_sites_do=True)

    def figure(self, chips: float | None, *, signed: bool = False, trim: bool = True) -> str:
        """The bare number, for a column whose heading names the unit."""
        value = None if chips is None else chips / (self.big_blind or 1)
        return number(value, self.places, signed=signed, trim=trim, commas=self.as_sites_do)

    def write(self, chips: float | None, *, signed: bool = False, trim: bool = True) -> str:
        return self.attach(self.figure(chips, signed=signed, trim=trim))

    def attach(self, figure: str) -> str:
        """A number that is already written, with the unit."""
        if figure == NO_FIGURE:
            return figure
        if self.big_blind:
            return f"{figure} bb"
        size = figure.lstrip("+-−")
        cents = "0" if (self.currency or self.as_sites_do) and size[-2:-1] == "." else ""
        gap = " " if self.currency.isalpha() else ""
        return f"{figure.removesuffix(size)}{self.currency}{gap}{size}{cents}"


def amount(
    chips: float | None, scenario: Scenario, *, signed: bool = False, trim: bool = True, unit: bool = True
) -> str:
    """Chips, in the scenario's unit."""
    write = Unit.of(scenario).write if unit else Unit.of(scenario).figure
    return write(chips, signed=signed, trim=trim)


def ev(
    value: float | None, scenario: Scenario, *, signed: bool = False, trim: bool = True, unit: bool = True
) -> str:
    """An EV or a margin: an amount, or under ICM prize equity, which is never in big blinds."""
    if scenario.icm and scenario.in_prizes:
        return number(value, 4 if sum(scenario.icm.payouts) < 10 else 3, signed=signed, trim=trim)
    return amount(value, scenario, signed=signed, trim=trim, unit=unit)


def ev_scale(scenario: Scenario) -> float:
    """Divide an EV by this to get what the window shows."""
    return 1.0 if scenario.in_prizes else chips_per_unit(scenario)


def ev_unit(scenario: Scenario) -> str:
    if scenario.in_prizes:
        return "prize equity"
    return "bb" if in_big_blinds(scenario) else scenario.currency or "chips"


def error(size: float, scale: float = 1.0) -> str:
    """A standard error to two digits, never rounded to nothing."""
    shown = max(size / scale, 1e-6)
    return f"{shown:.{min(6, max(0, 1 - math.floor(math.log10(shown))))}f}"


def with_error(text: str, size: float | None, scale: float = 1.0, suffix: str = "") -> str:
    """A figure and its standard error, if it has one."""
    return f"{text} ± {error(size, scale)}{suffix}" if size and math.isfinite(size) else text


def ev_with_error(
    value: float | None, error: float | None, scenario: Scenario, *, signed: bool = False
) -> str:
    if scenario.in_prizes and value is not None and error and math.isfinite(error):
        value = round(value, 1 - math.floor(math.log10(error)))  # No more digits than the error has.
    return with_error(ev(value, scenario, signed=signed), error, ev_scale(scenario))


def percent_with_error(share: float | None, error: float | None, places: int = 1) -> str:
    return with_error(percent(share, places), error, 0.01, "%")
