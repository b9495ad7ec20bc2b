"""How a line's EV comes about, with the numbers filled in."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.analysis.siblings import comparable
from engine.scenario.checks import contested_pots
from engine.scenario.game import Node
from engine.scenario.model import Scenario
from engine.table.settlement import Settlement
from engine.text.formats import amount, ev, ev_with_error, percent
from engine.text.lines import action_words, bust_words
from engine.tree.analysis import Analysis
from engine.tree.results import Line
from engine.tree.typed import hero_shares


class Working(NamedTuple):
    """One figure, and the sum that gives it."""

    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def arithmetic(analysis: Analysis, line: str, lines: Mapping[str, Line] | None = None) -> list[Working]:
    """`lines` are the figures to explain, if not the analysis's own: those given some cards."""
    scenario, node, hero = analysis.scenario, analysis.game.node(line), analysis.game.spot.hero
    lines = analysis.lines if lines is None else lines
    own = lines.get(line)
    if line and not own:
        return [Working("EV", "none: no deal reaches this line")]
    value = own.ev if own else analysis.ev[scenario.names[hero]]
    chips = (own.chip_ev if own else analysis.chip_ev) if scenario.in_prizes else value
    result = ev_with_error(value, own.ev_error if own else analysis.error, scenario)

    if node.children:
        total = _decision(node, lines, value, result, scenario)
        if any(_differs(child, lines, hero, scenario) for child in node.children):
            total += ", each action over the hands that take it"
        workings = [Working("EV", total)]
        workings += [Working("Chip EV", amount(chips, scenario))] if scenario.in_prizes else []
    else:
        assert node.settlement
        paid = _ending(node, node.settlement, hero, chips or 0.0, scenario)
        if scenario.in_prizes:
            workings = [Working("EV", f"{result} in prize equity, averaged over the stacks that can result")]
            workings.append(Working("Chip EV", f"{paid} = {amount(chips, scenario)}"))
        else:
            workings = [Working("EV", f"{paid} = {result}")]
    if own and _differs(node, lines, hero, scenario):
        every = ev_with_error(own.ev_all, own.ev_all_error, scenario)
        workings = [
            Working("EV", f"{every} if every hand here takes it, to compare with the other actions"),
            *(Working(f"{name} of the hands that take it", text) for name, text in workings),
        ]
    return workings + (_about_the_action(own, scenario) if own else [])


def _differs(node: Node, lines: Mapping[str, Line], hero: int, scenario: Scenario) -> bool:
    """The tree shows another EV than that of the hands in the line."""
    own = lines.get(node.line)
    return bool(own and ev(own.ev, scenario) != ev(comparable(own, node, hero).ev, scenario))


def _about_the_action(own: Line, scenario: Scenario) -> list[Working]:
    contribution = ev_with_error(own.contribution, own.contribution_error, scenario)
    text = f"{_product(own, scenario)} = {contribution}"
    if abs(own.reach - own.frequency) > 1e-9:
        text += f"; the line happens {percent(own.reach, 2)} of the time"
    workings = [Working("Contribution", text)]
    if own.busts:
        workings.append(Working("Busts", ", ".join(bust_words(own))))
    return workings


def _product(line: Line, scenario: Scenario) -> str:
    value = ev(line.ev, scenario, unit=False)
    return f"{percent(line.frequency, 2)} × {f'({value})' if value.startswith('-') else value}"


def _decision(node: Node, lines: Mapping[str, Line], value: float, result: str, scenario: Scenario) -> str:
    below = {child: lines[child.line] for child in node.children if child.line in lines}
    if abs(sum(line.contribution for line in below.values()) - value) > 1e-6 * max(1, abs(value)):
        return f"{result} over all cards; the lines below are for the cards stepped into"
    if node.spec.chooses_by == "best" and len(below) > 1 and any(b.frequency == 1 for b in below.values()):
        options = (
            f"{action_words(c, scenario)} ({ev(b.ev, scenario, unit=False)})" for c, b in below.items()
        )
        return f"{scenario.names[node.table.seat]}'s best of {', '.join(options)} = {result}"
    return f"{' + '.join(_product(line, scenario) for line in below.values() if line.frequency)} = {result}"


def _ending(node: Node, settlement: Settlement, hero: int, chips: float, scenario: Scenario) -> str:
    def chip(value: float) -> str:
        return amount(value, scenario, unit=False)

    cost, pots = settlement.cost(hero), settlement.pots.pots
    mine = [at for at, pot in enumerate(pots) if hero in pot.eligible]
    contested, raked = contested_pots(settlement, hero), " after rake" if settlement.raked else ""
    terms = [f"{chip(settlement.winnable[at])} uncontested{raked}" for at in mine if at not in contested]
    won = chips + cost - sum(settlement.winnable[at] for at in mine if at not in contested)
    if contested:
        sizes = [float(settlement.winnable[at]) for at in contested]
        shares = _shares(node, hero, sizes, won)
        realised = " realised" if node.unfinished and node.spec.realisation not in (None, 1) else ""
        if shares:
            parts = (
                f"{percent(q, 2)}{realised} × {chip(size)}" for q, size in zip(shares, sizes, strict=True)
            )
            terms.insert(0, f"{' + '.join(parts)} {'pot' if len(sizes) == 1 else 'by pot'}{raked}")
        else:
            terms.insert(
                0, f"{chip(won)} won on average from pots of {' and '.join(map(chip, sizes))}{raked}"
            )
    text = " + ".join(terms) or "nothing won"
    if abs(cost) > 1e-9:
        text += f" − {chip(cost)} put in" if cost > 0 else f" + {chip(-cost)} returned"
    return text


def _shares(node: Node, hero: int, sizes: list[float], won: float) -> list[float]:
    """The hero's share of each contested pot, where that is known."""
    if len(sizes) == 1:
        return [won / sizes[0] if sizes[0] else 0.0]
    if not (shares := list(hero_shares(node, hero).values())):
        return []
    agrees = abs(sum(q * size for q, size in zip(shares, sizes, strict=True)) - won) < 1e-6 * sum(sizes)
    return shares if agrees else []
