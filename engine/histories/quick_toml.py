"""TOML, read quickly when it is as plain as programs write it."""

import json
import re
from typing import Any

from engine.base.errors import InputError

_TIME_OF_DAY = re.compile(r"\ntime = (\d\d:\d\d:\d\d)\n")
_decode = json.JSONDecoder().raw_decode


def read_fields(text: str) -> dict[str, Any]:
    return plain_fields(text) or _toml_fields(text)


def plain_fields(text: str) -> dict[str, Any] | None:
    """Programs write one `key = value` to a line, which is nearly JSON and reads twenty times as fast."""
    text = text.strip()
    lines = text.count("\n") + 1
    if "\\" in text or ('"' in text and "'" in text):
        return None
    if "\ntime = " in text:
        text = _TIME_OF_DAY.sub(r'\ntime = "\1"\n', text)
    parts = text.replace("'", '"').split(" = ")
    if len(parts) != lines + 1:
        return None
    as_json = '{"' + '":'.join(parts).replace("\n", ',"') + "}"
    try:
        fields, end = _decode(as_json)
    except (ValueError, RecursionError):
        return None
    keys_are_bare = "".join(fields).isidentifier() and len(fields) == lines
    return fields if keys_are_bare and end == len(as_json) else None


def _toml_fields(text: str) -> dict[str, Any]:
    import tomllib  # Slow to load, and most files never need it.

    try:
        return tomllib.loads(text.replace("\xa0", " "))  # As pasted from a web page.
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"the hand is not valid TOML: {str(error).replace('at line', 'at its line')}"
        ) from None
