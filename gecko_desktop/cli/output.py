"""How commands print."""

import json
import re
from collections.abc import Sequence
from typing import Any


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


def _on_one_line(cell: str) -> str:
    """A name may hold line breaks, tabs or a terminal's own codes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", lambda mark: ascii(mark[0])[1:-1], cell)
