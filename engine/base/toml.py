"""Reading TOML, with the library that is quick enough for files of a million hands."""

import re
from typing import Any

import rtoml

from engine.base.errors import InputError


def read_toml(text: str) -> dict[str, Any]:
    """An error quotes the line at fault."""
    try:
        return rtoml.loads(text.replace("\xa0", " "))  # As pasted from a web page.
    except ValueError as error:
        cause, lines = " ".join(str(error).split()), text.split("\n")
        row = re.search(r"at line (\d+)", cause)
        quoted = f": {lines[min(int(row[1]), len(lines)) - 1].strip()!r:.80}" if row else ""
        raise InputError(f"is not valid TOML: {cause:.200}{quoted}") from None
