"""Bet sizes as they are written: chips, a share of the pot, a multiple of the bet faced, or all in."""

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.base.errors import InputError
from engine.table.betting import Do, Table, exceeds

Option = tuple[Do, float | str | None]  # an action as it is written
USUAL_BET = "75%"
ALL_IN = "all-in"
_WRITTEN = re.compile(r"\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([%x×]?)\s*", re.IGNORECASE)


class Size(NamedTuple):
    amount: float
    unit: Literal["", "%", "x", "all-in"]

    @classmethod
    def parse(cls, written: float | str) -> "Size":
        """
        >>> Size.parse("75%")
        Size(amount=75.0, unit='%')
        """
        if isinstance(written, float) and 0 < written < math.inf:
            return cls(written, "")
        if size := _read(str(written)):
            return size
        raise InputError(f'{written!r} is not a size; write chips above 0, "75%", "3x" or "all-in"')

    @property
    def written(self) -> float | str:
        if self.unit == "all-in":
            return self.unit
        return f"{self.amount:.12g}{self.unit}" if self.unit else self.amount

    def chips(self, table: Table) -> float:
        """The actor's total for the round. It may be more than the stack."""
        if self.unit == "%":
            called = table.bets[table.seat] + table.to_call
            return called + self.amount / 100 * (table.in_play + table.to_call)
        if self.unit == "x":
            if not table.level:
                raise InputError(f"{self.written} needs a bet to multiply; write chips or a share of the pot")
            return self.amount * table.level
        return self.amount


@lru_cache(maxsize=1024)
def _read(text: str) -> Size | None:
    if re.sub(r"[\s_-]", "", text.lower()) == "allin":
        return Size(math.inf, "all-in")
    match = _WRITTEN.fullmatch(text)
    if not match or not 0 < float(match[1]) < math.inf:
        return None
    return Size(float(match[1]), "%" if match[2] == "%" else "x" if match[2] else "")


def legal_size(table: Table, to: float | str | None) -> float | str:
    """The size as written if the rules allow it here, or else the nearest that they do."""
    size = Size.parse(to or USUAL_BET)
    if size.unit == "x" and not table.level:
        size = Size.parse(USUAL_BET)
    chips = size.chips(table)
    if exceeds(chips, table.level) and not exceeds(table.min_to, chips):
        return size.written
    return table.min_to if table.level < table.min_to < table.all_in_to else ALL_IN


def passive(table: Table) -> list[Option]:
    return [(do, None) for do in table.legal if do not in ("bet", "raise")]


def after(table: Table, option: Option) -> Table:
    do, to = option
    return table.act(do, 0 if to is None else Size.parse(to).chips(table))
