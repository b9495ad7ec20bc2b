"""The casebook's report, and its diagram of the tree."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.analysis.casebook import Book
from engine.analysis.siblings import comparable
from engine.cards.deck import cards_text
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.model import Scenario
from engine.text.formats import amount, ev, ev_with_error, number, percent
from engine.text.lines import action_words, line_words, move_words, opening
from engine.text.policies import POLICY_WORDS
from engine.text.thresholds import break_even_folds
from engine.tree.analysis import Analysis

_ROW, _INDENT, _MARGIN, _LETTER = 30, 26, 16, 8.2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_ROWS = 400
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #111827; background: #fff; max-width: 60rem;
       margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums;
        overflow-wrap: normal }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #d1d5db; text-align: left }
.figure { text-align: right } .wide { overflow-x: auto } .notes { white-space: pre-wrap }
.verdict { font-size: 1.15rem; border-left: 4px solid #0b63b6; padding-left: .8rem }
"""


class _Entry(NamedTuple):
    line: str
    depth: int
    words: str
    figures: str
    best: bool


def escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))


def tree_in_words(analysis: Analysis) -> str:
    return "\n".join(f"{'  ' * e.depth}{e.words}: {e.figures}" for e in _entries(analysis))


def tree_svg(analysis: Analysis) -> str:
    entries = _entries(analysis)
    row_of = {entry.line: row for row, entry in enumerate(entries)}
    figures_x = round(2 * _MARGIN + 14 + max(e.depth * _INDENT + _LETTER * len(e.words) for e in entries))
    width = round(figures_x + _MARGIN + _LETTER * max(len(entry.figures) for entry in entries))
    height = 2 * _MARGIN + _ROW * len(entries)
    shapes = []
    for row, entry in enumerate(entries):
        x, y = _MARGIN + 5 + entry.depth * _INDENT, _MARGIN + _ROW * row + _ROW // 2
        if entry.line:
            top = y - _ROW * (row - row_of[parent_of(entry.line)]) + 5
            shapes.append(f'<path d="M{x - _INDENT} {top}V{y}H{x - 5}" fill="none" stroke="#6b7280"/>')
        weight = ' font-weight="bold"' if entry.best else ""
        shapes += [
            f'<circle cx="{x}" cy="{y}" r="5" fill="{"#0b63b6" if entry.best else "#fff"}" stroke="#333"/>',
            f'<text x="{x + 11}" y="{y + 5}"{weight}>{escaped(entry.words)}</text>',
            f'<text x="{figures_x}" y="{y + 5}"{weight}>{escaped(entry.figures)}</text>',
        ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" aria-labelledby="tree-title tree-words" '
            'font-family="sans-serif" font-size="14" fill="#111827">',
            f'<title id="tree-title">Decision tree: {escaped(analysis.scenario.title or "untitled")}</title>',
            f'<desc id="tree-words">{escaped(tree_in_words(analysis))}</desc>',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _entries(analysis: Analysis) -> list[_Entry]:
    scenario, game = analysis.scenario, analysis.game
    hero = scenario.names[game.spot.hero]
    best = {choice.best for choice in analysis.choices.values() if not choice.indifferent}
    overall = ev_with_error(analysis.ev[hero], analysis.error, scenario)
    entries = [_Entry("", 0, "Start", f"{hero}'s EV {overall}", False)]
    for name, line in analysis.lines.items():
        node = game.nodes[name]
        shown = comparable(line, node, game.spot.hero)
        figures = [percent(line.frequency), f"EV {ev_with_error(shown.ev, shown.ev_error, scenario)}"]
        if ev(shown.ev, scenario) != ev(line.ev, scenario):
            figures[-1] += " with every hand"
        if name in best:
            figures.append("best")
        if node.unfinished:
            figures.append("checks down")
        words = f"{line.player}: {action_words(node, scenario)}"
        entries.append(_Entry(name, name.count("/") + 1, words, ", ".join(figures), name in best))
    return entries


def report_html(book: Book) -> str:
    analysis, scenario = book.analysis, book.analysis.scenario
    title = escaped(scenario.title or "Casebook")
    rates = [(line, break_even_folds(analysis, line)) for line in analysis.lines if line.count("/") < 2]
    count = len(book.cases) - 1
    cut = f" The first {_MOST_ROWS} are shown; cases.csv has them all." if count > _MOST_ROWS else ""
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        f'<p class="verdict">{escaped(book.data["verdict"])}</p>',
        f'<p class="notes">{escaped(scenario.notes)}</p>' if scenario.notes else "",
        f'<h2>The tree</h2>\n<div class="wide">{tree_svg(analysis)}</div>',
        "<details><summary>The tree in words</summary>",
        f"<pre>{escaped(tree_in_words(analysis))}</pre></details>",
        f"<h2>Assumptions</h2>\n{_list(_assumptions(analysis.game))}",
        f"<h2>What this does not show</h2>\n{_list([*book.data['cautions'], *_limits(book)])}",
        "<h2>Break-even folds</h2>",
        _list(f"{opening(line_words(analysis.game, line))}: {rate.text}." for line, rate in rates if rate),
        "<p>Take a hand that wins nothing by checking and loses whenever it is called. If it wins a share q "
        "of the main pot M when the bet B is not called, it needs folds of B / (qM + B). "
        "With q = 0, betting is never better.</p>",
        _table(book.thresholds),
        f"<h2>Every branch</h2>\n<p>{count:,} rows, in chips, from the hero's side.{cut}</p>",
        _table(book.cases[: _MOST_ROWS + 1]),
        "<p>To check these files, run <code>python3 verify.py</code> in their folder.</p>",
        "</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts))


def _assumptions(game: Game) -> Iterator[str]:
    scenario, spot = game.scenario, game.spot
    cards = "Showdown shares are typed." if scenario.typed else f"Board: {cards_text(spot.board) or 'none'}."
    yield f"{amount(spot.table.in_play, scenario)} is in play. {cards}"
    if spot.dead:
        yield f"Dead cards: {cards_text(spot.dead)}."
    for seat in spot.table.contenders:
        player, stack = scenario.players[seat], spot.table.stacks[seat]
        holds = "" if player.range is None else f" and starts with {player.range}"
        yield f"{player.name} {f'has {amount(stack, scenario)} behind' if stack else 'is all in'}{holds}."
    if scenario.hand:
        yield f"Every figure is given that {scenario.names[spot.hero]} holds {scenario.hand}."
    for entry, move in zip(scenario.history, spot.history, strict=True):
        how = f" with {entry.hands}" if entry.hands else f" ({entry.policy})" if entry.policy else ""
        yield f"Earlier, {scenario.names[move.seat]}: {move_words(move, scenario)}{how}."
    if scenario.rake:
        cap = "" if scenario.rake.cap is None else f", at most {amount(scenario.rake.cap, scenario)}"
        yield f"The rake is {number(scenario.rake.percent)}%{cap}."
    if scenario.icm and scenario.in_prizes:
        prizes, stacks = (
            ", ".join(map(number, figures)) for figures in (scenario.icm.payouts, scenario.icm.other_stacks)
        )
        yield f"EVs are prize equity, for payouts of {prizes}; other stacks: {stacks or 'none'}."
    for node in game.decisions[:_MOST_ROWS]:
        where = f"After {line_words(game, node.line)}" if node.line else "At the start"
        words = POLICY_WORDS[node.spec.chooses_by]
        policy = f"plays by {words.name} ({words.meaning})"
        yield f"{where}, {scenario.names[node.table.seat]} {policy}{_given(node, scenario)}."


def _given(node: Node, scenario: Scenario) -> str:
    if node.spec.chooses_by != "hands":
        return ""
    return ": " + "; ".join(
        f"{action_words(child, scenario)} with {child.action.hands or 'nothing'}"
        + (" (varying by card)" if child.action.hands_by_card else "")
        for child in node.children
    )


def _limits(book: Book) -> Iterator[str]:
    analysis = book.analysis
    yield "The ranges and responses are inputs, not findings. Other inputs give other EVs."
    if analysis.exploitability is None:
        yield "This is not an equilibrium: an opponent who adjusts may do better."
    else:
        yield f"The equilibrium is within {analysis.exploitability:.3f}%, and only for the sizes in the tree."
    yield "Actions and sizes that are not in the tree were not considered."
    if any(node.unfinished for node in analysis.game.nodes.values()):
        share = sum(
            line.frequency * line.unfinished for name, line in analysis.lines.items() if "/" not in name
        )
        yield (
            f"Unfinished lines are checked down ({percent(share if analysis.lines else 1)} of play), "
            "which overvalues bluff-catchers and undervalues draws."
        )
    if not analysis.exact:
        yield "The figures are sampled. Single rows are far less certain than the totals."
    if not analysis.scenario.rake:
        yield "No rake is taken."
    yield (
        "The prize model ignores skill, position and rising blinds."
        if analysis.scenario.in_prizes
        else "EVs are in chips: tournament payouts and bounties are not counted."
    )
    yield "Passing verify.py shows that these files agree with each other, not that anyone plays this way."


def _list(items: Iterable[str]) -> str:
    entries = "".join(f"<li>{escaped(item)}</li>\n" for item in items)
    return f"<ul>\n{entries}</ul>" if entries else ""


def _table(rows: Sequence[Sequence[Any]]) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, str):
            return f"<td>{escaped(value)}</td>"
        return f'<td class="figure">{number(value, 4)}</td>'

    heading = "".join(f'<th scope="col">{title.replace("_", " ")}</th>' for title in rows[0])
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>\n" for row in rows[1:])
    return f'<div class="wide"><table>\n<tr>{heading}</tr>\n{body}</table></div>'
