"""The selected line's pots, and what happens against each opposing combo, written out as tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.analysis.showdowns.branches import Branch, endings, settle
from engine.base.jobs import Job
from engine.cards.combos import combo_text
from engine.cards.deck import Cards
from engine.scenario.game import Node
from engine.scenario.lines import parent_of
from engine.table.pots import is_dry_side_pot
from engine.text.formats import NO_FIGURE, amount, ev, percent
from engine.text.lines import line_words, move_words, opening
from engine.tree.analysis import Analysis
from engine.tree.results import Line

_MOST_ENDINGS = 12


class ReportTable(NamedTuple):
    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text_columns: int  # the first few; the rest are figures


@dataclass(frozen=True)
class PotReport:
    title: str
    pots: ReportTable
    summary: str
    combos: ReportTable
    note: str  # on the table of combos


def pot_name(index: int) -> str:
    return f"Side pot {index}" if index else "Main pot"


def pot_report(
    analysis: Analysis, line: str, opponent: int, cards: Cards = (), job: Job | None = None
) -> PotReport:
    game, branch = analysis.game, settle(analysis, line, opponent, cards, job)
    title = opening(line_words(game, line)) or "At the start"
    if branch.node.children or branch.node.unfinished:
        owing = branch.node.table.actor is not None and branch.node.table.level
        title += ", if called and checked down" if owing else ", if checked down"
    combos, note = _combos(analysis, branch.node, opponent, cards, job)
    return PotReport(title, _pots(analysis, branch), _summary(analysis, branch), combos, note)


def _pots(analysis: Analysis, branch: Branch) -> ReportTable:
    scenario, rows = analysis.scenario, []
    for index, pot in enumerate(branch.settlement.pots.pots):
        share = branch.total.shares[index] if branch.total else None
        won = None if share is None else share * float(branch.settlement.winnable[index])
        names = ", ".join(scenario.names[seat] for seat in sorted(pot.eligible))
        rows.append(
            (pot_name(index), names, amount(pot.amount, scenario), percent(share), amount(won, scenario))
        )
    return ReportTable(("Pot", "Who can win it", "Size", "Your share", "You win"), tuple(rows), 2)


def _summary(analysis: Analysis, branch: Branch) -> str:
    scenario, hero, settlement = analysis.scenario, analysis.game.spot.hero, branch.settlement
    sentences = [
        f"{amount(chips, scenario)} goes back to {'you' if seat == hero else scenario.names[seat]} uncalled."
        for seat, chips in enumerate(settlement.pots.uncalled)
        if chips
    ]
    if settlement.raked:
        sentences.append(f"The rake is {amount(settlement.raked, scenario)}.")
    cost = settlement.cost(hero)
    sentences.append(f"The line costs you {amount(cost, scenario) if abs(cost) > 1e-9 else 'nothing'}.")
    if branch.total:
        prize = f", or {ev(branch.total.value, scenario)} in prize equity" if scenario.in_prizes else ""
        sentences.append(f"Net: {amount(branch.total.net, scenario, signed=True)}{prize}.")
    if branch.node.children and is_dry_side_pot(branch.node.table):
        sentences.append("The side pot is dry: a bet that is not called wins nothing that the all-in cannot.")
    if not analysis.exact:
        sentences.append("Shares are sampled; the tree shows their errors.")
    return " ".join(sentences)


def _combos(
    analysis: Analysis, node: Node, opponent: int, cards: Cards, job: Job | None
) -> tuple[ReportTable, str]:
    scenario, lines = analysis.scenario, analysis.lines_given(cards)
    ends = [(chance, end) for end in endings(node) if (chance := _chance(node, end, lines)) > 1e-6]
    shown = sorted(ends, key=lambda pair: -pair[0])[:_MOST_ENDINGS]
    branches = [(chance, settle(analysis, end.line, opponent, cards, job)) for chance, end in shown]
    pots = max((len(branch.settlement.pots.pots) for _, branch in branches), default=1)

    rows: list[tuple[int, int, tuple[str, ...]]] = []
    for chance, branch in branches:
        moves = branch.node.moves[len(node.moves) - bool(node.line and node.move.seat == opponent) :]
        named = len({move.seat for move in moves} - {opponent}) > 0
        words = [
            (f"{scenario.names[move.seat]} " if named else "") + move_words(move, scenario) for move in moves
        ]
        for row in branch.rows or filter(None, [branch.total]):
            cells = (
                "any" if row.combo is None else combo_text(row.combo),
                ", ".join(words) or "showdown",
                percent(chance * row.chance, 2),
                *map(percent, row.shares),
                *[NO_FIGURE] * (pots - len(row.shares)),
                amount(row.net, scenario, signed=True),
                *([ev(row.value, scenario)] if scenario.in_prizes else []),
            )
            rows.append((-(row.combo or 0), len(rows), cells))
    shares = [name.removesuffix(" pot").replace(" pot", "") for name in map(pot_name, range(pots))]
    heading = (scenario.names[opponent], "Action", "Chance", *(shares if pots > 1 else ["Share"]), "Net")
    if scenario.in_prizes:
        heading += ("Prize",)
    grid = ReportTable(heading, tuple(cells for *_, cells in sorted(rows)), 2)
    more = f"The {len(shown)} likeliest of {len(ends)} endings; select a longer line for the rest."
    return grid, more if len(ends) > len(shown) else ""


def _chance(start: Node, end: Node, lines: Mapping[str, Line]) -> float:
    """Of an ending, given the line that it lies below."""
    chance, line = 1.0, end.line
    while line != start.line:
        chance, line = chance * (lines[line].frequency if line in lines else 0), parent_of(line)
    return chance
