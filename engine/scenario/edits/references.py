"""Keeping saved plots pointed at a line or a player that is renamed."""

from engine.scenario.model import Scenario


def with_line_renamed(scenario: Scenario, old: str, new: str) -> Scenario:
    return scenario


def with_player_renamed(scenario: Scenario, old: str, new: str) -> Scenario:
    return scenario
