"""Bet sizes as they are written: chips, a share of the pot, a multiple of the bet faced, or all in."""

import math
import re
from typing import Literal, NamedTuple

from engine.base.errors import InputError
from engine.table.betting import Table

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
        if isinstance(written, str) and re.sub(r"[\s_-]", "", written.lower()) == "allin":
            return cls(math.inf, "all-in")
        match = _WRITTEN.fullmatch(str(written))
        if not match or not 0 < float(match[1]) < math.inf:
            raise InputError(f'{written!r} is not a size; write chips above 0, "75%", "3x" or "all-in"')
        return cls(float(match[1]), "%" if match[2] == "%" else "x" if match[2] else "")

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
