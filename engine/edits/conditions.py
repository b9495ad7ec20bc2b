"""What sets one game apart from another with the same seats and stacks. Amounts are in big blinds."""

from pydantic import Field

from engine.base.records import Chips, Record
from engine.payouts.structures import Terms
from engine.table.blinds import Blinds
from engine.table.settlement import Rake


class Conditions(Record):
    ante: Chips = 0  # from everyone
    big_blind_ante: Chips = 0
    straddle: Chips = 0
    rake: Rake = Rake(percent=0)
    terms: Terms = Field(default_factory=lambda: Terms())

    @property
    def blinds(self) -> Blinds:
        straddles = (self.straddle,) if self.straddle else ()
        return Blinds(ante=self.ante, big_blind_ante=self.big_blind_ante, straddles=straddles)

    @property
    def rake_taken(self) -> Rake | None:
        """A tournament's pots pay none."""
        return self.rake.but(no_flop_no_drop=True) if self.rake.percent and not self.terms.payouts else None
