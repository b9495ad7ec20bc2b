"""A range's figures hand by hand, read from an analysis. This is work for a worker."""

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.text.lines import short_name
from engine.tree.analysis import Analysis
from engine.tree.history import history_steps
from engine.tree.view import DecisionView, view_of
from gecko_desktop.view_models.grid.defence import facing_bet
from gecko_desktop.view_models.grid.hand_figures import HandFigures, HandStrategy, unknown
from gecko_desktop.view_models.grid.subjects import HistoryHands, StartingRange, Subject, board_of


def figures_of(analysis: Analysis, subject: Subject, cards: Cards, job: Job | None = None) -> HandFigures:
    board = board_of(analysis.game, subject, cards)
    if isinstance(subject, StartingRange):
        return _starting_range(analysis, subject, board, job)
    if isinstance(subject, HistoryHands):
        return _history_entry(analysis, subject, board, job)
    view = view_of(analysis, subject.line, cards, job)
    assert view.taken, "every action is taken at a decision"
    choices, taken = choices_at(view.taken), view.taken.lines.index(subject.line)
    reply = None
    if facing := facing_bet(analysis.game, subject.line):
        reply = choices_at(view.next, priced=False) if view.next and facing is view.node else choices
    return HandFigures(
        subject, board, choices, taken, view.taken.equity, choices.evs[taken], reply, analysis.exact
    )


def choices_at(decision: DecisionView, priced: bool = True) -> HandStrategy:
    game, children = decision.play.game, decision.node.children
    labels, moves = tuple(short_name(game, c.line) for c in children), tuple(c.move for c in children)
    evs = decision.evs if priced else np.full((len(children), COMBOS), np.nan)
    return HandStrategy(decision.line, labels, moves, decision.weights, decision.probabilities, evs)


def _starting_range(analysis: Analysis, subject: StartingRange, board: Cards, job: Job | None) -> HandFigures:
    """Figures at the root, with the player's first decision."""
    view, seat = view_of(analysis, "", (), job), subject.seat
    if seat not in view.live:
        return HandFigures(subject, board)
    own = [node for node in analysis.game.decisions if node.table.seat == seat]
    first = min(own, key=lambda node: (len(node.children) < 2, len(node.moves)), default=None)
    decision = first and view_of(analysis, first.line, (), job).next
    choices = choices_at(decision) if decision else None
    # A decision at the root has priced every hand already.
    ev = (choices.probabilities * choices.evs).sum(axis=0) if choices and not choices.line else view.evs(seat)
    return HandFigures(
        subject, board, choices, 0, view.equities(seat), ev, None, analysis.exact, view.ranges[seat]
    )


def _history_entry(analysis: Analysis, subject: HistoryHands, board: Cards, job: Job | None) -> HandFigures:
    step = history_steps(analysis.game, job)[subject.index]
    situation, before = step.situation, step.before[step.move.seat]
    if before is None:
        return HandFigures(subject, board)
    entry = analysis.scenario.history[subject.index]
    equity = unknown()
    if situation.opponents:
        equity[situation.hands] = situation.equities[0]
    if step.probabilities is None or entry.policy in (None, "hands"):
        # The entry says nothing of what the other hands did instead.
        chances = np.ones((1, COMBOS)) if step.probabilities is None else step.probabilities[[step.taken]]
        moves, taken = situation.options[step.taken : step.taken + 1], 0
    else:
        chances, moves, taken = step.probabilities, situation.options, step.taken
    labels = tuple(str(move.do) for move in moves)
    choices = HandStrategy(situation.place, labels, moves, before, chances, np.full(chances.shape, np.nan))
    return HandFigures(
        subject, board, choices, taken, equity, exact=len(situation.opponents) < 2 or analysis.exact
    )
