"""How commands print."""

import json
from collections.abc import Sequence
from typing import Any


def print_json(data: Any) -> None:
    print(json.dumps(data, allow_nan=False))


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> None:
    """Aligned columns: the first `text_columns` to the left, the figures to the right."""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in (heading, *rows):
        cells = (
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(cells).rstrip())
