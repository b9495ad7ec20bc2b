"""Finding, reading and saving population models: the shipped ones and the user's own."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.base.folders import resource, user_data
from engine.base.stored import make_folder, read_record
from engine.opponents.population.model import Population
from engine.opponents.population.pool import Pool
from engine.scenario.settings.gate import DEFAULT_POPULATION

PROFESSIONALS, FULL_RING, LIVE = "pluribus", "pokerstars", "live"
FITTED = ("bovada", "ggpoker", PROFESSIONALS, FULL_RING)  # on real hands
SHIPPED = (*FITTED, LIVE)
AUTOMATIC = ""  # in place of a name: each hand gets the shipped pool that suits it
_NAME = re.compile(r"\w(?:[\w .-]{0,58}\w)?")
_LARGEST = 8 * 2**20


def population_names() -> list[str]:
    own = (path.stem for path in user_data("population").glob("*.json"))
    return [
        *SHIPPED,
        *sorted(
            name for name in own if _NAME.fullmatch(name) and name not in SHIPPED and not _is_shipped(name)
        ),
    ]


def load_population(name: str) -> Population:
    """A model by name. It is read again only when its file has changed."""
    if _is_shipped(name):
        return _shipped(name.lower())
    path = user_data("population", f"{name}.json")
    if not _NAME.fullmatch(name) or not path.is_file():
        raise InputError(
            f"there is no population called {name!r:.80}; choose from {', '.join(population_names())}"
        )
    return _cached(path, path.stat().st_mtime_ns)


def load_pool(name: str) -> Pool:
    """The part of a model that knows the cards. One fitted in format 1 has the default model's."""
    pool = load_population(name).pool or load_population(DEFAULT_POPULATION).pool
    assert pool
    return pool


def is_model_made(name: str) -> bool:
    """As its `made_up`, without reading the file."""
    return name.lower() == LIVE and _is_shipped(name)


def _is_shipped(name: str) -> bool:
    """A user's own model keeps a name that it had before Gecko shipped one of that name."""
    taken = name.lower() in (FULL_RING, LIVE) and user_data("population", f"{name}.json").is_file()
    return name.lower() in SHIPPED and not taken


@cache
def _shipped(name: str) -> Population:
    return read_population(resource("population", f"{name}.json"))


@lru_cache(maxsize=8)
def _cached(path: Path, changed: int) -> Population:
    return read_population(path)


def read_population(path: Path) -> Population:
    return read_record(Population, path, required=True, limit=_LARGEST)


def own_path(name: str) -> Path:
    """Where the user's model of this name is kept. Refuses a name that it cannot have."""
    if _is_shipped(name):
        raise InputError(f"{name!r} is a shipped population; choose another name")
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r:.80} cannot name a population: use up to 60 letters, digits, spaces and dashes"
        )
    return user_data("population", f"{name}.json")


def write_population(path: Path, population: Population) -> None:
    make_folder(path.parent)
    fields = population.model_dump(mode="json")
    lines = (
        f"{json.dumps(name)}: {json.dumps(value, separators=(',', ':'))}" for name, value in fields.items()
    )
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")
