"""What sets one game apart from another with the same seats and stacks. Amounts are in big blinds."""

from typing import Self

from pydantic import Field

from engine.base.records import Chips, Record
from engine.payouts.structures import Terms
from engine.table.blinds import Blinds
from engine.table.settlement import Rake


class Conditions(Record):
    small_blind: Chips = 0.5
    ante: Chips = 0  # from everyone
    big_blind_ante: Chips = 0
    straddle: Chips = 0
    rake: Rake = Rake(percent=0)
    terms: Terms = Field(default_factory=lambda: Terms())

    @property
    def blinds(self) -> Blinds:
        straddles = (self.straddle,) if self.straddle else ()
        return Blinds(**self.model_dump(include=set(Blinds.model_fields)), straddles=straddles)

    def for_seats(self, seats: int) -> Self:
        """No one straddles heads-up."""
        return self if seats > 2 else self.but(straddle=0)

    @property
    def rake_taken(self) -> Rake | None:
        """A tournament's pots pay none."""
        return self.rake.but(no_flop_no_drop=True) if self.rake.percent and not self.terms.payouts else None
