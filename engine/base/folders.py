"""Where the shipped resources and the user's own files are."""

import os
from pathlib import Path

import platformdirs

_ENGINE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    """A shipped file. A wheel carries `resources/` inside `engine`; a checkout has it beside."""
    inside = _ENGINE / "resources"
    return (inside if inside.is_dir() else _ENGINE.parent / "resources").joinpath(*parts)


def user_data(*parts: str) -> Path:
    """A path in the user's data folder, which `GECKO_HOME` moves. Nothing is created."""
    home = os.environ.get("GECKO_HOME") or platformdirs.user_data_dir("Gecko", appauthor=False)
    return Path(home, *parts)
