"""Changing a gate's targets and settings, and carrying its result on to the next decision."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.base.errors import InputError
from engine.edits.actions import set_policy
from engine.edits.defaults import usual_size
from engine.edits.players import use_ranges
from engine.opponents.population.files import SHIPPED, population_names
from engine.scenario.addresses import with_input
from engine.scenario.game import Node, build_game
from engine.scenario.lines import rewrite
from engine.scenario.model import REST, Action, Scenario
from engine.scenario.settings.gate import DEFAULT_POPULATION, GateSettings, new_spot_gate
from gecko_desktop.view_models.gates.sites import GateSite, gate_sites


class Carried(NamedTuple):
    scenario: Scenario
    site: GateSite


def with_settings(scenario: Scenario, site: GateSite, **changes: object) -> Scenario:
    settings = site.settings(build_game(scenario)).but(**changes)
    return with_input(scenario, f"{site.place}.gate", settings)


def with_targets(scenario: Scenario, site: GateSite, targets: Sequence[float]) -> Scenario:
    """Type in a target for each of the decision's actions. A history entry has one of each legal kind."""
    if len(targets) != len(site.kinds(build_game(scenario))):
        raise InputError("its actions have just changed; try again", site.place)
    scenario = with_settings(scenario, site, targets="typed")
    if site.entry is None:
        return rewrite(scenario, site.line, lambda point: point.but(actions=_typed(point.actions, targets)))
    entry, table = scenario.history[site.entry], site.table(build_game(scenario))
    others = dict(zip(table.legal, targets, strict=True))
    frequency = others.pop(entry.do)
    del others[next(iter(others))]  # It takes the rest.
    return with_input(scenario, site.place, entry.but(frequency=frequency, others=others or None))


def moved_target(targets: Sequence[float], action: int, value: float) -> list[float]:
    """One target set, and the others rescaled to fill what is left.

    >>> moved_target([0.5, 0.375, 0.125], 0, 0.0)
    [0.0, 0.75, 0.25]
    """
    parts = [0.0 if at == action else target for at, target in enumerate(targets)]
    if not sum(parts):
        parts = [float(at != action) for at in range(len(targets))]
    return [value if at == action else (1 - value) * part / sum(parts) for at, part in enumerate(parts)]


def _typed(actions: Sequence[Action], targets: Sequence[float]) -> tuple[Action, ...]:
    pairs = zip(actions, targets, strict=True)
    return tuple(a if a.frequency == REST else a.but(frequency=round(target, 12)) for a, target in pairs)


def use_gate(scenario: Scenario, site: GateSite) -> Scenario:
    """Have the gate decide here, on the population's targets. Anyone without a range starts from uniform."""
    scenario = use_ranges(scenario).scenario
    game = build_game(scenario)
    actor = scenario.players[site.table(game).seat]
    if actor.range is None:
        scenario = with_input(scenario, f"{actor.name}.range", "random")
    scenario = with_input(scenario, f"{site.place}.gate", site.choice(game).gate or new_spot_gate())
    if site.entry is None:
        return set_policy(scenario, site.line, "gate")
    return with_input(scenario, f"{site.place}.policy", "gate")


def share_settings(scenario: Scenario, site: GateSite) -> Scenario:
    """Give every gate this one's population and equity setting."""
    game = build_game(scenario)
    model = site.settings(game)
    for other in gate_sites(game):
        settings = other.settings(game).but(population=model.population, against=model.against)
        scenario = with_input(scenario, f"{other.place}.gate", settings)
    return scenario


def with_known_populations(scenario: Scenario) -> Scenario:
    """Gates that name a model which this user does not have take the default one."""
    game, known = build_game(scenario), population_names()
    for site in gate_sites(game):
        name = site.settings(game).population
        if name not in known and name.lower() not in SHIPPED:
            scenario = with_input(scenario, f"{site.place}.gate.population", DEFAULT_POPULATION)
    return scenario


def carry_on(scenario: Scenario, site: GateSite, action: int) -> Carried:
    """The actor's next decision after an action, where its posterior is the prior.

    The others check or call on the way. Where the tree stops short it is continued with gates.
    """
    game = build_game(scenario)
    seat, settings = site.table(game).seat, site.settings(game)
    name, line = scenario.names[seat], ""
    if action >= len(site.kinds(game)):
        raise InputError("has no such action", site.place)
    if site.entry is None:
        line = game.node(site.line).children[action].line
    else:
        if site.kinds(game)[action] != scenario.history[site.entry].do:
            cause = f"{name} did not take that action, so its range cannot be carried on"
            raise InputError(cause, site.place)
        for entry in range(site.entry + 1, len(scenario.history)):
            if game.spot.history[entry].seat == seat:
                return Carried(scenario, GateSite(entry=entry))
    gate = new_spot_gate(settings.population).but(against=settings.against)
    while True:
        node = game.node(line)
        if node.table.finished or not (node.table.live[seat] and node.table.stacks[seat]):
            raise InputError(f"{name} has no decision left after that")
        if not node.children:
            scenario = _continued(scenario, node, gate)
            game = build_game(scenario)
        elif node.table.seat == seat:
            return Carried(scenario, GateSite(line))
        else:
            # Calling the last bet of the river would end the hand, so there a raise is the way on.
            line = min(node.children, key=lambda c: (c.table.finished, c.move.do == "fold", c.move.to)).line


def _continued(scenario: Scenario, node: Node, gate: GateSettings) -> Scenario:
    table = node.open_table
    actions = [Action(do=do, to=usual_size(table) if do in ("bet", "raise") else None) for do in table.legal]
    return rewrite(scenario, node.line, lambda point: point.but(policy="gate", gate=gate, actions=actions))
