"""Keeping saved plots and the pinned result pointed at a line or a player that is renamed."""

from engine.scenario.model import Scenario


def follow_rename(scenario: Scenario, old: str, new: str) -> Scenario:
    def moved(name: str) -> str:
        return new + name[len(old) :] if f"{name}/".startswith(f"{old}/") else name

    if scenario.plots:
        scenario = scenario.but(plots=[plot.renamed(old, new) for plot in scenario.plots])
    if pin := scenario.pin:
        lines = {moved(line): pinned for line, pinned in pin.lines.items()}
        scenario = scenario.but(pin=pin.but(hero=moved(pin.hero), lines=lines))
    return scenario
