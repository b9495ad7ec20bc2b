"""How commands print."""

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.text.results import Sheet


def print_json(data: Any) -> None:
    print(json.dumps(data, allow_nan=False))


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> None:
    """Aligned columns: the first `text_columns` to the left, the figures to the right."""
    table = [[_on_one_line(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(cells).rstrip())


def print_sheet(sheet: "Sheet", as_csv: bool) -> None:
    if as_csv:
        print(sheet.csv, end="")
    else:
        words = next((at for at, column in enumerate(sheet.columns) if column.text is not str), 0)
        print_table(sheet.headings, sheet.texts, words)


def print_headlines(headlines: Sequence[tuple[str, str, str]]) -> None:
    for name, figure, more in headlines:
        print(_on_one_line(f"{name}: {figure} ({more})" if more else f"{name}: {figure}"))


def _on_one_line(cell: str) -> str:
    """A name may hold line breaks, tabs or a terminal's own codes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", lambda mark: ascii(mark[0])[1:-1], cell)
