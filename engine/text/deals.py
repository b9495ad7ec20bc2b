"""A deal as a table and a few sentences."""

from collections.abc import Sequence
from functools import partial

from engine.payouts.deals import Deal
from engine.text.formats import number
from engine.text.results import Sheet, SheetColumn
from engine.text.tournaments import cents, gain


def deal_sheet(deal: Deal, names: Sequence[str]) -> Sheet:
    columns = (
        SheetColumn("Player"),
        SheetColumn("Chips", partial(number, commas=True)),
        SheetColumn("% of chips", partial(number, places=1, trim=False)),
        *(SheetColumn(way, cents) for way in ("ICM", "Chip chop", "Even")),
        SheetColumn("Chop less ICM", gain, True),
    )
    rows = [
        (name, chips, 100 * chips / sum(deal.stacks), icm, chop, even, chop - icm)
        for name, chips, icm, chop, even in zip(
            names, deal.stacks, deal.icm, deal.chip_chop, deal.even, strict=True
        )
    ]
    return Sheet(columns, rows)


def deal_notes(deal: Deal) -> str:
    shared = cents(deal.pool - deal.to_play_for)
    said = [f"Each way shares {shared} among these {len(deal.stacks)} players."]
    if deal.to_play_for:
        chance = "Between equal players, the chance of that is one's share of the chips."
        said.append(f"Whoever then wins gets {cents(deal.to_play_for)} more. {chance}")
    if deal.is_capped:
        said.append("The chip chop gives no one more than first prize.")
    return " ".join(said)
