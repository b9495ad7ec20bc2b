"""The setting for which pool the user plays in."""

from engine.opponents.population.files import AUTOMATIC, population_names
from gecko_desktop.shell.workbench import Workbench

POPULATION_SETTING = "review/population"


def chosen_population(workbench: Workbench) -> str:
    """The pool that the user's opponents are taken to be like, or `AUTOMATIC`."""
    name = str(workbench.settings.value(POPULATION_SETTING, AUTOMATIC))
    return name if name in population_names() else AUTOMATIC


def population_options(prefix: str = "") -> list[tuple[str, str]]:
    return [(prefix + (name or "Automatic"), name) for name in (AUTOMATIC, *population_names())]
