"""Each player's equity, win and tie. The colour beside a name is the key to the plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.text.formats import number, percent, with_error
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.glossary import meaning
from gecko_desktop.widgets.tables import Column, RowStyle, Table

if TYPE_CHECKING:
    from engine.analysis.showdowns.line_equity import LineEquity

_COLUMNS = {
    "Player": "",
    "Combos": "The weighted number of combos that get here.",
    "Equity": meaning("Equity"),
    "Win": "The part of the equity that comes from winning alone.",
    "Tie": "The part of the equity that comes from split pots.",
}


class SharesTable(Table):
    def __init__(self) -> None:
        super().__init__("Equities", padding=5)
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("100.00% "))
        self.show_shares(None)

    def show_shares(self, equity: LineEquity | None, names: Sequence[str] = ()) -> None:
        rows = _rows(equity, names) if equity else []
        columns = [
            Column(title, [row[at] for row in rows], tip=tip, is_words=not at)
            for at, (title, tip) in enumerate(_COLUMNS.items())
        ]
        seats = equity.seats if equity else ()
        self.cells.fill(columns, [RowStyle(swatch=colours().player(seat)) for seat in seats])
        self.fit_columns(0)

    def width_for(self, at: int) -> int:
        return max(self.sizeHintForColumn(at), self.horizontalHeader().sectionSizeHint(at))


def _rows(equity: LineEquity, names: Sequence[str]) -> list[tuple[str, ...]]:
    shares, rows = equity.shares, list[tuple[str, ...]]()
    places = 3 if 0 < max(shares.error) < 0.0001 else 2
    for row, seat in enumerate(equity.seats):
        parts = shares.equity, shares.win, shares.tie
        whole, win, tie = (percent(part[row], places, trim=False) for part in parts)
        whole = with_error(whole, shares.error[row], 0.01, "%")
        rows.append((names[seat], number(equity.combos[row], 1), whole, win, tie))
    return rows
