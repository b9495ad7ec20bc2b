"""The answer in a sentence: the hero's best action, by how much, and what that rests on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from engine.cards.combos import combo_text
from engine.cards.deck import Cards, cards_text
from engine.scenario.estimates import plays_out
from engine.scenario.game import Game, Node
from engine.scenario.model import PolicyChoice
from engine.text.formats import amount, chips_per_unit, ev, ev_scale, ev_with_error, percent, with_error
from engine.text.lines import action_words, line_words, mix_words, opening, was_played
from engine.text.pools import pool_name
from engine.tree.analysis import Analysis
from engine.tree.results import BestAction, Line

_UNFINISHED = "Unfinished lines check down, which overvalues bluff-catchers and undervalues draws."
_TOO_ROUGH = "Above 2%, which action is best often still changes."
_SELDOM = 0.002  # of the deals


class Verdict(NamedTuple):
    headline: str
    remarks: tuple[str, ...] = ()
    decision: str | None = None  # the line after which the hero makes the choice that is judged

    @property
    def unfinished(self) -> bool:
        return _UNFINISHED in self.remarks

    @property
    def sentence(self) -> str:
        return " ".join((self.headline, *self.remarks))


def verdict(analysis: Analysis, line: str = "", cards: Cards = ()) -> Verdict:
    """Judges the hero's decision that `line` is about, given that `cards` come."""
    game, scenario = analysis.game, analysis.scenario
    node, solution = game.hero_decision(line), analysis.play.measured
    if solution and not analysis.meaningful:
        state = "No verdict: the solve ended" if analysis.final else "No verdict yet: the solve is still"
        return Verdict(f"{state} exploitable by {percent(solution.of_pot / 100)} of the pot.", (_TOO_ROUGH,))
    cards = cards[: _dealt(analysis, node)] if node else ()
    choice = analysis.choices_given(cards).get(node.line) if node else None
    if not node or not choice:
        return _without_a_choice(analysis, node)
    best, second = (action_words(game.nodes[at], scenario) for at in (choice.best, choice.runner_up))
    margin = ev_with_error(choice.margin, choice.error, scenario, signed=True)
    unit = " in prize equity" if scenario.in_prizes else ""
    if not choice.indifferent:
        lead = margin if margin.startswith("+") else f"+{choice.margin / ev_scale(scenario):.1g}"
        judgement = f"{best} is best: {lead}{unit} over {second}."
    elif choice.error:
        judgement = f"indifferent between {best} and {second}: {margin}{unit} is within the error."
    else:
        judgement = f"indifferent between {best} and {second}."
    lines = analysis.lines_given(cards)
    setting = _setting(analysis, node, cards)
    model_error = _model_error(analysis, node, choice, cards)
    remarks = [*_remarks(analysis, lines, node, choice, model_error)]
    if model_error:
        judgement = f"it is close: {best} shows {margin} over {second}."
    is_split = _is_split(lines, node)
    if solution and node.line in lines and lines[node.line].reach < _SELDOM and game.spot.hand is None:
        remarks.insert(0, "Best play hardly ever comes here, so this is solved only roughly.")
    if choice.mixed:
        judgement = f"best play mixes: {_mix(analysis, lines, node)}."
    elif solution and game.spot.hand is not None and node.spec.chooses_by == "best":
        # A solve bounds what whole ranges lose, and says nothing so firm of one hand's margin.
        near = f"{second} is close" if choice.indifferent else f"about {margin}{unit} over {second}"
        judgement = f"best play is {best}: {near}."
    elif is_split and solution and game.spot.hand is None:
        # The replies were solved against this mix, so one action for every hand would be no advice at all.
        judgement = f"best play is {_mix(analysis, lines, node)}."
    elif is_split and game.spot.hand is None and node.spec.chooses_by == "best":
        remarks.insert(0, f"With one action for every hand, {judgement}")
        judgement = f"best is to split the range: {_mix(analysis, lines, node)}."
        remarks[1:1] = _gain_from_choosing(analysis, lines, node, choice)
    elif is_split:
        if game.spot.hand is None:
            setting += "if every hand acts alike, "
        remarks[:0] = _gain_from_choosing(analysis, lines, node, choice)
    return Verdict(opening(setting + judgement), tuple(remarks), node.line)


def _mix(analysis: Analysis, lines: Mapping[str, Line], node: Node) -> str:
    shares = [lines[child.line].frequency if child.line in lines else 0 for child in node.children]
    return mix_words(node, shares, analysis.scenario)


def _gain_from_choosing(
    analysis: Analysis, lines: Mapping[str, Line], node: Node, choice: BestAction
) -> Iterator[str]:
    scenario, best = analysis.scenario, lines[choice.best]
    gain = sum(lines[child.line].contribution for child in node.children if child.line in lines) - best.ev_all
    if gain > 2 * best.ev_all_error + choice.error and ev(gain, scenario, unit=False) != "0":
        each = "hand by hand" if analysis.game.spot.hand is None else "card by card"
        yield f"Choosing {each}, as the tree does, earns {ev(gain, scenario)} more."


def _dealt(analysis: Analysis, node: Node) -> int:
    """How many cards have come since the root."""
    return node.depth + 2 * (node.depth > 0 and not analysis.game.spot.board)


def _setting(analysis: Analysis, node: Node, cards: Cards) -> str:
    game, parts = analysis.game, []
    if node.line:
        parts.append(f"after {line_words(game, node.line)}")
    if cards:
        parts.append(f"on {cards_text(cards)}")
    if game.spot.hand is not None:
        parts.append(f"with {combo_text(game.spot.hand)}")
    return " ".join(parts) + (" – " if node.line else ", ") if parts else ""


def _without_a_choice(analysis: Analysis, node: Node | None) -> Verdict:
    scenario = analysis.scenario
    hero = scenario.names[analysis.game.spot.hero]
    worth = ev_with_error(analysis.ev[hero], analysis.error, scenario)
    if node and len(node.children) > 1:
        remarks = ["No deal reaches this decision, so there is nothing to compare."]
    elif analysis.game.root.table.finished:
        remarks = []
    else:
        remarks = [f"{hero} has no choice to make yet: add an action to compare."]
    stops = analysis.game.root.unfinished or _unfinished(analysis.lines, analysis.game.root) > 1e-9
    if stops and not plays_out(scenario):
        remarks.append(_UNFINISHED)
    return Verdict(f"{hero}'s {'prize equity' if scenario.in_prizes else 'EV'} is {worth}.", tuple(remarks))


def _model_error(analysis: Analysis, node: Node, choice: BestAction, cards: Cards) -> float:
    """Review's uncertainty of the margin, if it is the larger: for the hero's own hand against the pool."""
    game, scenario, combo = analysis.game, analysis.scenario, analysis.game.spot.hand
    moves = [game.nodes[line].move for line in (choice.best, choice.runner_up)]
    against_pool = any(each.policy == "pool" for each in _opposing_choices(game))
    if combo is None or not against_pool or analysis.play.solution or scenario.in_prizes:
        return 0.0
    if (
        len(cards) < _dealt(analysis, node) or choice.indifferent or moves[0].do == moves[1].do
    ):  # Sizes are always close.
        return 0.0
    from engine.review.uncertainty import (  # These load numba, as the pool has already.
        DecisionPoint,
        widest_spread,
    )
    from engine.tree.view import view_of

    equity = float(np.nan_to_num(view_of(analysis, node.line, cards).equity_of(game.spot.hero, combo)))
    here = DecisionPoint(node.table, node.moves, moves, scenario.population, scenario.game)
    uncertainty = float(here.pool_errors(widest_spread(equity))[0, 1])
    return uncertainty if choice.margin < uncertainty else 0.0


def _remarks(
    analysis: Analysis, lines: Mapping[str, Line], node: Node, choice: BestAction, model_error: float
) -> Iterator[str]:
    game, scenario = analysis.game, analysis.scenario
    options = {child.line: lines[child.line] for child in node.children if child.line in lines}

    def words(line: str) -> str:
        return action_words(game.nodes[line], scenario)

    as_played = [child.line for child in node.children if was_played(child) and child.line in options]
    for played in as_played:
        if played == choice.best or (played == choice.runner_up and choice.indifferent):
            yield f"As played, {words(played)} gives up nothing."
        else:
            cost = options[choice.best].ev_all - options[played].ev_all
            yield f"As played, {words(played)} gives up {ev(cost, scenario)}."
    if scenario.in_prizes:
        chips = {
            line: option.chip_ev_all for line, option in options.items() if option.chip_ev_all is not None
        }
        top = max(chips, key=chips.__getitem__, default=choice.best)
        error = max((option.chip_ev_error for option in options.values()), default=0)
        if choice.best in chips and (lead := chips[top] - chips[choice.best]) > 1e-9 + 2 * error:
            by = with_error(amount(lead, scenario), error, chips_per_unit(scenario))
            yield f"In chips, {words(top)} would be better by {by}."
    if pool := _population_behind(game):
        rests = "The ranges are those of" if len(game.choosers) > 1 else "Opponents are taken to play like"
        close = f", whose model may be off by {ev(model_error, scenario)} here"
        yield f"{rests} the {pool_name(pool)}{close if model_error else ''}."
    if not plays_out(scenario) and any(option.unfinished > 1e-9 for option in options.values()):
        yield _UNFINISHED


def _opposing_choices(game: Game) -> list[PolicyChoice]:
    past = zip(game.scenario.history, game.spot.history, strict=True)
    choices: list[PolicyChoice] = [entry for entry, move in past if move.seat != game.spot.hero]
    return choices + [node.spec for node in game.decisions if node.table.actor != game.spot.hero]


def _population_behind(game: Game) -> str | None:
    """Figures can be exact and still rest on a guess that the user never made."""
    choices = _opposing_choices(game)
    if any(choice.policy == "pool" for choice in choices):
        return game.scenario.population
    gates = (choice.gate for choice in choices if choice.policy == "gate")
    return next((gate.population for gate in gates if gate and gate.targets == "population"), None)


def _is_split(lines: Mapping[str, Line], node: Node) -> bool:
    """Best play takes different actions with different hands, so no one action is best for them all."""
    taken = [child for child in node.children if child.line in lines and lines[child.line].frequency > 5e-4]
    return node.spec.chooses_by == "best" and len(taken) > 1


def _unfinished(lines: Mapping[str, Line], node: Node) -> float:
    below = (lines[child.line] for child in node.children if child.line in lines)
    return sum(line.frequency * line.unfinished for line in below)
