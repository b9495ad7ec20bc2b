"""What each cell of the tree says. Inputs come from the open game, figures from the last analysis."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.analysis.siblings import comparable, is_heros
from engine.edits.defaults import takes_frequencies
from engine.scenario.checks import contested_pots
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of, place_of
from engine.scenario.model import REST
from engine.scenario.stakes import minimum_defence, settling
from engine.table.betting import STREETS
from engine.table.pots import is_dry_side_pot
from engine.text.formats import (
    NO_FIGURE,
    amount,
    chips_per_unit,
    ev,
    ev_scale,
    ev_with_error,
    percent,
    with_error,
)
from engine.text.lines import AS_PLAYED, bust_words, own_name, unfinished_words, was_played
from engine.text.pin import Comparison
from engine.text.policies import policy_name
from engine.tree.results import BestAction, Line
from gecko_desktop.panels.tree.columns import Column, can_realise
from gecko_desktop.widgets.glossary import GLOSSARY
from gecko_desktop.widgets.quantities import FREQUENCY, PERCENT, SIZE, Quantity

Tone = Literal["plain", "muted", "gain", "loss"]
REALISATION = Quantity(step=0.01, low=0, high=2, scale=100, suffix="%", places=2)
_SHARE_OF_HANDS = re.compile(r"(best|worst) ([\d.]+-)?[\d.]+%")


class Handle(NamedTuple):
    """A number that can be dragged, stepped or plotted."""

    address: str
    quantity: Quantity


class Cell(NamedTuple):
    text: str = ""
    aside: str = ""  # smaller and fainter: an error, a size in chips, a mark
    tone: Tone = "plain"
    tip: str = ""
    typed_as: str | None = None  # what an editor opens with; None if the cell is not typed into
    handles: tuple[Handle, ...] = ()
    figure: bool = False  # worked out, and so dimmed while it is out of date


_BLANK, _COLUMNS, _MOST_KEPT = Cell(), tuple(Column), 200


@dataclass(frozen=True)
class TreeFigures:
    lines: Mapping[str, Line] = field(default_factory=dict)
    choices: Mapping[str, BestAction] = field(default_factory=dict)
    comparison: Comparison | None = None


@dataclass(frozen=True)
class TreeSheet:
    game: Game
    figures: TreeFigures = field(default_factory=TreeFigures)
    cautions: Mapping[str, str] = field(default_factory=dict)
    _kept: dict[str, tuple[object, dict[Column, Cell]]] = field(default_factory=dict, compare=False)

    def row(self, line: str) -> tuple[Cell, ...]:
        node, own = self.game.nodes[line], self.figures.lines.get(line)
        cells = dict(self._inputs(node))
        if line:
            cells[Column.FREQUENCY] = self._frequency(node, own)
        cells |= self._values(node, own) if own else {Column.EV: Cell(NO_FIGURE, figure=True)}
        return tuple(cells.get(column, _BLANK) for column in _COLUMNS)

    def _inputs(self, node: Node) -> dict[Column, Cell]:
        """The cells that hold no figure. A stroke on the grid leaves them alone, so they are kept."""
        scenario, line = self.game.scenario, node.line
        settings = scenario.names, scenario.unit, scenario.currency, scenario.unfinished
        basis = node, self.game.nodes[parent_of(line)], self.cautions.get(line), settings
        if line not in self._kept or self._kept[line][0] != basis:
            cells = {Column.LINE: self._line(node), Column.EQUITY: self._equity(node)}
            cells[Column.REALISATION] = self._realisation(node)
            if line:
                cells |= {Column.SIZE: self._size(node), Column.POLICY: self._policy(node)}
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            self._kept[line] = basis, cells
        return self._kept[line][1]

    def _line(self, node: Node) -> Cell:
        marks, tips = [], [self.cautions.get(node.line, "")]
        if node.deals:
            marks.append(f"→ {STREETS[node.table.street]}")
            tips.append("The next card is dealt here. Select the line to see its EV by card.")
        if node.unfinished:
            marks.append(unfinished_words(self.game))
            tips.append(GLOSSARY["Unfinished"])
        if self._opens_dry_side_pot(node):
            marks.insert(0, "dry side pot")
            tips.append(GLOSSARY["Dry side pot"])
        tip = "\n".join(filter(None, tips))
        if not node.line:
            pot = f"Pot {amount(node.table.in_play, self.game.scenario)}"
            return Cell(pot, " · ".join(marks), tip=tip)
        is_shove = node.move.aggressive and node.move.all_in
        words = own_name(node) or ("is all in" if is_shove else f"{node.move.do}s")
        text = f"{self.game.scenario.names[node.move.seat]} {words}"
        marks = ([AS_PLAYED.strip()] if was_played(node) else []) + marks
        return Cell(text, " · ".join(marks), tip=tip, typed_as=node.action.label)

    def _opens_dry_side_pot(self, node: Node) -> bool:
        first_in_round = node.deals or not node.line
        return first_in_round and bool(node.children) and is_dry_side_pot(node.table)

    def _size(self, node: Node) -> Cell:
        scenario, move, to = self.game.scenario, node.move, node.action.to
        if move.do == "call":
            return Cell(amount(move.cost, scenario, unit=False), tone="muted", tip="What the call costs.")
        if to is None:
            return Cell()
        chips = amount(move.to, scenario, unit=False)
        aside = to if isinstance(to, str) and not move.all_in else ""
        handle = Handle(f"{node.line}.to", SIZE)
        return Cell(chips, aside, typed_as=SIZE.show(to, scenario), handles=(handle,))

    def _policy(self, node: Node) -> Cell:
        decision = self.game.nodes[parent_of(node.line)]
        policy, rule = decision.spec.chooses_by, node.action.hands or ""
        if policy != "hands":
            return Cell(policy_name(policy), tone="muted")
        tip = f"Hands: {rule or 'none'}"
        if node.action.hands_by_card:
            tip += f"\nOther hands on: {', '.join(node.action.hands_by_card)}"
        if decision.table.to_call and node.move.do != "fold":
            defence = minimum_defence(decision.moves, decision.table, settling(self.game))
            tip += f"\nMinimum defence frequency: {percent(defence)}"
        handles = (Handle(f"{node.line}.hands.width", PERCENT),) if _SHARE_OF_HANDS.match(rule) else ()
        return Cell(rule[:60] or "no hands", tip=tip, typed_as=rule, handles=handles)

    def _frequency(self, node: Node, own: Line | None) -> Cell:
        decision, given = self.game.nodes[parent_of(node.line)].spec, node.action.frequency
        text = percent(own.frequency if own else None)
        aside = with_error("", own.frequency_error if own else 0, 0.01).strip()
        tip = f"Happens {percent(own.reach, 2)} of the time, counted from the start." if own else ""
        if not takes_frequencies(decision) or given is None:
            return Cell(text, aside, tip=tip, figure=True)
        typed = FREQUENCY.show(given, self.game.scenario)
        handles = (Handle(f"{node.line}.frequency", FREQUENCY),)
        if decision.policy == "gate":
            tip = f"You asked for {typed}; blockers move it a little. {tip}"
        elif isinstance(given, float):
            return Cell(percent(given), tip=tip, typed_as=typed, handles=handles)
        return Cell(text, REST if given == REST else aside, "plain", tip, typed, handles, figure=True)

    def _equity(self, node: Node) -> Cell:
        place, scenario = place_of(node.line), self.game.scenario
        contested = contested_pots(node.settlement, self.game.spot.hero) if node.settlement else []
        if not contested or node.spec.equity is None:
            return Cell()
        given = node.spec.equity
        shares = given if isinstance(given, tuple) else (given,)
        addresses = [f"{place}.equity.{at}" for at in range(len(shares))]
        handles = tuple(Handle(a, PERCENT) for a in (addresses if shares is given else [f"{place}.equity"]))
        tip = "One share for each pot, main pot first, such as 100 / 0." if len(contested) > 1 else ""
        typed = " / ".join(PERCENT.show(share, scenario) for share in shares)
        return Cell(" / ".join(map(percent, shares)), "", "plain", tip, typed, handles)

    def _realisation(self, node: Node) -> Cell:
        if not can_realise(self.game, node.line):
            return Cell()
        share, handle = node.spec.realisation, Handle(f"{place_of(node.line)}.realisation", REALISATION)
        text = percent(1 if share is None else share)
        tone: Tone = "muted" if share is None else "plain"
        return Cell(text, "", tone, GLOSSARY["Realised equity"], text, (handle,))

    def _values(self, node: Node, own: Line) -> dict[Column, Cell]:
        scenario = self.game.scenario
        shown = comparable(own, node, self.game.spot.hero)
        worth, taken = self._ev(shown.ev, shown.ev_error), ev(own.ev, scenario)
        if taken != ev(shown.ev, scenario):
            tip = f"If every hand here took this action. The hands that do take it earn {taken}."
            worth = worth._replace(aside=worth.aside or "all hands", tip=tip)
        cells = {Column.EV: worth}
        if node.line:
            cells[Column.CONTRIBUTION] = self._ev(own.contribution, own.contribution_error)
            cells[Column.MARGIN] = self._margin(node, own)
        if comparison := self.figures.comparison:
            cells[Column.PIN] = self._change(node, comparison)
        if shown.chip_ev is not None:
            error = with_error("", own.chip_ev_error, chips_per_unit(scenario)).strip()
            chips = amount(shown.chip_ev, scenario, unit=False, trim=False)
            cells[Column.CHIP_EV] = Cell(chips, error, figure=True)
        if busts := bust_words(own):
            cells[Column.BUSTS] = Cell(", ".join(busts), tip="\n".join(busts), figure=True)
        return cells

    def _ev(self, value: float, error: float = 0, *, signed: bool = False) -> Cell:
        scenario = self.game.scenario
        text = ev(value, scenario, signed=signed, unit=False, trim=False)
        tone: Tone = "gain" if text.startswith("+") else "loss" if text.startswith("-") else "plain"
        return Cell(text, with_error("", error, ev_scale(scenario)).strip(), tone, figure=True)

    def _margin(self, node: Node, own: Line) -> Cell:
        choice = self.figures.choices.get(parent_of(node.line))
        if not choice or choice.best not in self.figures.lines:
            return Cell()
        if node.line in (choice.best, choice.runner_up):
            margin, error = choice.margin * (1 if node.line == choice.best else -1), choice.error
        else:
            best = self.figures.lines[choice.best]
            margin, error = own.ev_all - best.ev_all, max(choice.error, own.ev_all_error)
        against = "the next best action" if node.line == choice.best else "the best action"
        tip = f"Against {against}, over the same hands."
        if choice.indifferent and node.line in (choice.best, choice.runner_up):
            tip = f"Indifferent: {ev_with_error(margin, error, self.game.scenario)}"
            return Cell("≈ 0", tone="muted", tip=tip, figure=True)
        return self._ev(margin, error, signed=True)._replace(tip=tip)

    def _change(self, node: Node, comparison: Comparison) -> Cell:
        if comparison.ev is None:
            return Cell(NO_FIGURE, tone="muted", tip=comparison.note)
        if not node.line:
            return self._ev(comparison.ev, signed=True)._replace(tip=comparison.note)
        if not (change := comparison.lines.get(node.line)):
            return Cell("new", tone="muted")
        then, alike = change.pinned, is_heros(node, self.game.spot.hero)
        was, since = (then.ev_all, change.ev_all) if alike else (then.ev, change.ev)
        tip = f"Pinned: EV {ev(was, self.game.scenario)}, frequency {percent(then.frequency)}."
        return self._ev(since, signed=True)._replace(tip=tip)
