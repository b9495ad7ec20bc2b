"""Which actions a betting tree has. With a starting table (see `Blinds`) this fixes the whole tree."""

from typing import Annotated, Literal

from pydantic import Field

from engine.base.records import Chips, Number, Record
from engine.scenario.model import Verb, Written

Sizes = tuple[Written, ...]  # chips, "75%" of the pot, "3x" the bet faced, or "all-in"
Count = Annotated[int, Field(ge=0)]
Players = Annotated[int, Field(ge=2)]


class StreetSizes(Record):
    """The last three fields have an entry for each raise of the round in turn; the final entry repeats."""

    bets: Sizes = ()
    leads: Sizes | None = None  # in place of `bets`, into the player whose bet was called a round before
    raises: tuple[Sizes, ...] = ()  # Before the flop the first is the open.
    per_caller: tuple[Chips, ...] = ()  # added to a multiple such as "3x", for each limper or caller
    out_of_position: tuple[Chips, ...] = ()  # added to it when one who has matched the bet has position


class Step(Record):
    do: Verb
    to: Written | None = None


class TreeConfig(Record):
    """Every decision has its check, or its fold and call, and the sizes given here."""

    streets: tuple[StreetSizes, ...] = ()  # from preflop to the river
    by_seat: tuple[tuple[StreetSizes, ...] | None, ...] = ()  # in place of `streets`
    max_raises: Count = 1  # in each round
    all_in_above: Annotated[Number, Field(gt=0, le=1)] = 0.75  # of the effective stack: such a size is all in
    last_street: Annotated[int, Field(ge=0, le=3)] | None = None  # by default, the last that has a size

    # Limits before the flop. None bars a call after which there can be no more betting.
    open_limps: Literal["anyone", "blinds", "no one"] = "anyone"
    max_raises_called_cold: Count | None = None  # With 1, an open can be called cold and a three-bet cannot.
    max_entrants: Players | None = None  # Once this many are in by choice, the rest fold.
    max_on_flop: Players | None = None  # Once this many have matched the bet, the rest raise or fold.

    # Actions from the starting table that the tree must have, whatever the limits above.
    lines: tuple[tuple[Step, ...], ...] = ()
    lines_replace_sizes: bool = False  # Where a line bets or raises, its size ousts the others but all in.
    # Where a line fills the pot, anyone may still call its bet. After a raise, `max_on_flop` more may enter.
    lines_lift_limits: bool = False
