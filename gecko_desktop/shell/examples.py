"""The scenarios that ship with Gecko."""

import json
from pathlib import Path

from engine.base.folders import resource
from engine.scenario.file import load_scenario
from engine.scenario.model import Scenario

FIRST_EXAMPLE = "river-block-bet"


def example(name: str) -> Scenario:
    return load_scenario(resource("examples", f"{name}.gecko"))


def examples() -> list[tuple[str, Path]]:
    """Each one's title and file, by title."""
    paths = resource("examples").glob("*.gecko")
    return sorted((json.loads(path.read_bytes()).get("title", path.stem), path) for path in paths)
