"""CSV in which users' text stays text."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any


def csv_of(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> str:
    """A spreadsheet would run a name such as `+EV` as a formula."""
    if not isinstance(value, str):
        return json.dumps(value)
    text = value.replace("\r", "\n")  # Quoted only if it is the line end that the writer knows.
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\n")) else text
