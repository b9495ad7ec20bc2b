"""The tree as a picture, and in words for those who cannot see it."""

import html
import re
from typing import NamedTuple

from engine.scenario.lines import parent_of
from engine.study.formats import ev, ev_with_error, percent
from engine.study.line_words import action_words
from engine.tree.analysis import Analysis

_ROW, _INDENT, _MARGIN, _LETTER = 30, 26, 16, 8.2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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
        weight = ' font-weight="bold"' * entry.best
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
    hero, best = (
        scenario.names[game.spot.hero],
        {c.best for c in analysis.choices.values() if not c.indifferent},
    )
    entries = [
        _Entry(
            "", 0, "Start", f"{hero}'s EV {ev_with_error(analysis.ev[hero], analysis.error, scenario)}", False
        )
    ]
    for name, line in analysis.lines.items():
        node = game.nodes[name]
        figures = [percent(line.frequency), f"EV {ev_with_error(line.ev, line.ev_error, scenario)}"]
        if line.player == hero and ev(line.ev_all, scenario) != ev(line.ev, scenario):
            figures.append(f"{ev(line.ev_all, scenario)} with every hand")
        figures += ["best"] * (name in best) + ["checks down"] * node.unfinished
        words = f"{line.player}: {action_words(node, scenario)}"
        entries.append(_Entry(name, name.count("/") + 1, words, ", ".join(figures), name in best))
    return entries
