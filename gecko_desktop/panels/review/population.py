"""The setting for which pool the user plays in."""

from engine.opponents.population.files import population_names
from engine.scenario.settings.gate import DEFAULT_POPULATION
from gecko_desktop.shell.workbench import Workbench

POPULATION_SETTING = "review/population"


def chosen_population(workbench: Workbench) -> str:
    """The pool that the user's opponents are taken to be like."""
    name = str(workbench.settings.value(POPULATION_SETTING, DEFAULT_POPULATION))
    return name if name in population_names() else DEFAULT_POPULATION
