"""The settings for which pool the user plays in, and for what their plays are held to."""

from engine.opponents.population.files import AUTOMATIC, population_names
from engine.scenario.settings.leanings import GradedBy, Standard
from engine.text.pools import pool_label
from gecko_desktop.shell.workbench import Workbench

POPULATION_SETTING = "review/population"
STANDARD_SETTING = "review/standard"
_STANDARDS: dict[Standard, str] = {
    "both": "best play and pool",
    "best play": "best play alone",
    "charts": "my charts",
}


def chosen_population(workbench: Workbench) -> str:
    """The pool that the user's opponents are taken to be like, or `AUTOMATIC`."""
    name = str(workbench.settings.value(POPULATION_SETTING, AUTOMATIC))
    return name if name in population_names() else AUTOMATIC


def population_options(prefix: str = "") -> list[tuple[str, str]]:
    return [(prefix + (pool_label(name) or "Automatic"), name) for name in (AUTOMATIC, *population_names())]


def chosen_standard(workbench: Workbench) -> Standard:
    chosen = workbench.settings.value(STANDARD_SETTING)
    return next((standard for standard in _STANDARDS if standard == chosen), "both")


def standard_options(prefix: str = "") -> list[tuple[str, Standard]]:
    return [(prefix + words, standard) for standard, words in _STANDARDS.items()]


def chosen_grading(workbench: Workbench) -> GradedBy:
    return GradedBy(chosen_population(workbench), chosen_standard(workbench))
