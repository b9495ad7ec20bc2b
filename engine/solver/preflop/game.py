"""A game before the flop: the table, the sizes on offer, the lines that it must have, and any reads."""

from typing import Annotated, Literal

from pydantic import Field

from engine.base.errors import InputError
from engine.base.records import Chips, Number, Record
from engine.scenario.settings.leanings import Read
from engine.solver.preflop.setup import TableSetup
from engine.table.betting import Table
from engine.table.blinds import Blinds
from engine.table.settlement import Rake
from engine.tree.config import Sizes


class PreflopSizes(Record):
    """None takes the default for the depth. All in is always on offer as well."""

    opens: Sizes | None = None  # raises over limpers too
    three_bets: Sizes | None = None  # squeezes too
    four_bets: Sizes | None = None
    five_bets: Sizes | None = None
    # Added to a multiple such as "3x", by raise, as in `StreetSizes`:
    per_caller: tuple[Chips, ...] | None = None
    out_of_position: tuple[Chips, ...] | None = None
    all_in_above: Annotated[Number, Field(gt=0, le=1)] = 0.4  # of the effective stack
    open_limps: Literal["anyone", "blinds", "no one"] = "blinds"
    max_entrants: Annotated[int, Field(ge=2, le=9)] | None = None
    max_on_flop: Annotated[int, Field(ge=2, le=9)] = 3
    three_bets_called_cold: bool = False
    shove_or_fold: bool = False  # Whoever enters is all in, and nothing above counts.


class Lock(Record):
    """Holds one action to a range. The other hands share the actions that are left as they see fit."""

    line: str  # that ends with the action, such as "BTN raise 2.5, BB call"
    hands: str  # range text: how often each hand takes the action there


class PoolSeat(Record):
    """A seat that plays every decision as a pool does."""

    seat: str
    population: str
    read: Read | None = None  # how this player, or their profile, differs from it


class PreflopGame(TableSetup):
    straddle: Chips = 0  # from the first seat
    rake: Rake | None = None  # never taken from a hand that ends before the flop
    sizes: PreflopSizes = Field(default_factory=lambda: PreflopSizes())
    lines: tuple[str, ...] = ()  # such as "UTG call, CO raise 5"; their sizes replace the default ones
    lines_add_sizes: bool = False  # or stand beside them
    locks: tuple[Lock, ...] = ()
    pool_seats: tuple[PoolSeat, ...] = ()

    @property
    def order(self) -> list[int]:
        """The seats in their order of play after the flop, which is how a `Table` numbers them."""
        count = len(self.stacks)
        return [1, 0] if count == 2 else [count - 2, count - 1, *range(count - 2)]

    @property
    def names(self) -> tuple[str, ...]:
        """Of the `Table`'s seats."""
        return tuple(self.seats[seat] for seat in self.order)

    def check(self) -> None:
        super().check()
        if self.straddle and len(self.stacks) < 3:
            raise InputError("needs three or more players", "straddle")
        if self.straddle and self.straddle <= self.big_blind:
            raise InputError("should be more than the big blind", "straddle")
        if self.rake and self.rake.percent and self.in_prizes:
            raise InputError("is not taken from a tournament's pots; give it or payouts, not both", "rake")

    def table(self) -> Table:
        """As the cards are dealt."""
        posts = self.model_dump(include=set(Blinds.model_fields))
        if self.sizes.shove_or_fold and self.small_blind == self.big_blind:
            posts["small_blind"] *= 1 - 1e-10  # With no check on offer, it must still be able to fold.
        blinds = Blinds.from_data(posts | {"straddles": (self.straddle,) if self.straddle else ()})
        return blinds.table([self.stacks[seat] for seat in self.order])

    def without_reads(self) -> "PreflopGame":
        return self.but(locks=(), pool_seats=())
