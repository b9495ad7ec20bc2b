"""The `.gecko` file: JSON, read strictly and written in one step."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from engine.base.errors import InputError
from engine.base.files import read_text, write_whole
from engine.base.places import faults_in
from engine.base.records import Location, Record, dotted
from engine.base.stored import refuse_newer
from engine.scenario.game import MAX_DEPTH, MAX_LINES, build_game
from engine.scenario.lines import join, place_of
from engine.scenario.model import FORMAT, Scenario

MAX_BYTES = 2**30  # A locked river decision has a range for each of 2,352 boards, and can take 20 MB.
_TOO_DEEP = f"is nested too deeply; a tree may be {MAX_DEPTH} actions deep"


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    """Read a scenario. Raises `InputError`, naming the file and the field or line, if it cannot be played."""
    text = read_text(Path(path), MAX_BYTES)
    with faults_in(str(path)):
        return scenario_from_text(text)


def save_scenario(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    write_whole(Path(path), readable_size(scenario_text(scenario), Path(path)))


def readable_size(text: str, path: Path) -> bytes:
    """A scenario's text as bytes, unless there are too many to be read again."""
    if len(content := text.encode()) > MAX_BYTES:
        size = f"{len(content) / 2**20:,.0f} MB, past the {MAX_BYTES / 2**20:,g} MB that can be opened"
        raise InputError(f"cannot be saved: it would be {size}. Unlock some river decisions", str(path))
    return content


def scenario_from_text(text: str) -> Scenario:
    if not text.strip():
        raise InputError("the file is empty")
    try:
        data = json.loads(text, object_pairs_hook=_fields_given)
        if "\\ud" in text.lower():  # Half of an escaped pair could be read, but never saved again.
            json.dumps(data, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object[error.start]!a} is half of a character") from None
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut_short else f"this is not JSON: {error.msg}"
        raise InputError(cause, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has far too many digits") from None
    return scenario_from_data(data)


def scenario_from_data(data: Any) -> Scenario:
    if not isinstance(data, dict):
        raise InputError("this is not a Gecko scenario: it should be a JSON object")
    version = data.get("format")
    refuse_newer(version, FORMAT)
    if version != FORMAT or version is True:
        raise InputError(f"should be {FORMAT}" if "format" in data else "is missing", "format")
    _check_lines(data.get("tree"))
    _check_nesting(data)
    scenario = Scenario.from_data(data, lambda location: _address(data, location))
    build_game(scenario)
    return scenario


def scenario_text(scenario: Scenario) -> str:
    return json.dumps({"format": FORMAT} | _plain(scenario), indent=1, ensure_ascii=False) + "\n"


def _plain(value: Any) -> Any:
    """JSON data without the fields that hold their defaults, and with an action's replies last."""
    if isinstance(value, Record):
        fields = type(value).model_fields
        names = sorted(fields, key=lambda name: (name != "do", name not in ("to", "name"), name == "actions"))
        return {
            name: _plain(getattr(value, name))
            for name in (names if "do" in fields else fields)
            if name == "format" or getattr(value, name) != fields[name].default
        }
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _fields_given(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InputError("is given twice in one place", name)
        fields[name] = value
    return {name: value for name, value in fields.items() if value is not None}  # Null means left out.


def _check_lines(tree: Any) -> None:
    """Before anything slower looks at the tree."""
    points = [tree]
    for point in points:
        if isinstance(point, dict) and isinstance(actions := point.get("actions"), list):
            points += actions
        if len(points) > MAX_LINES:
            raise InputError(f"is past the limit of {MAX_LINES:,} lines", "tree")


def _check_nesting(data: Any) -> None:
    level = [data]
    for _ in range(2 * MAX_DEPTH + 8):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise InputError(_TOO_DEEP)


def _address(data: Any, location: Location) -> str:
    """A path through the JSON, respelled with players' names and lines."""
    match location:
        case ("players", int(seat), *rest) if rest and rest != ["name"]:
            return dotted([data["players"][seat].get("name") or f"players.{seat}", *rest])
        case ("tree", *rest):
            point, line = data["tree"], ""
            while len(rest) >= 2 and rest[0] == "actions":
                point = point["actions"][rest[1]]
                label = isinstance(point, dict) and (point.get("name") or point.get("do"))
                line, rest = join(line, str(label or f"action {int(rest[1]) + 1}")), rest[2:]
            return dotted([place_of(line), *rest])
    return dotted(location)
