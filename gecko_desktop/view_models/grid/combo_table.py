"""Every combo at one decision, with what each action earns it. This is work for a worker."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.ranges.categories import MADE_HANDS, hand_names, membership
from engine.ranges.rules import parse_rule
from engine.scenario.model import Scenario
from engine.table.betting import BOARD_SIZES
from engine.tree.analysis import Analysis
from gecko_desktop.view_models.grid.hand_figures import HandStrategy


@dataclass(frozen=True, eq=False)
class ComboTable:
    """Arrays have a figure for each of the 1,326 combos."""

    scenario: Scenario
    seat: int
    board: Cards
    choices: HandStrategy
    selected: int | None  # the action that margins are about; None for each hand's best
    equity: Floats
    margin: Floats
    bet_gain: Floats | None  # the best bet or raise, less the best action that is neither
    folds: dict[int, Floats]  # by bet or raise
    names: list[str]
    strength: Ints  # the made hand's place, from nothing upward
    is_averaged: bool  # over cards that come before the decision and were not stepped into
    exact: bool

    def combos(self, rule: str = "") -> Ints:
        """Those that the player can hold, and that pass a rule if one is given."""
        held = self.choices.weights
        passing = held > 0
        if rule.strip():
            boards = np.array([self.board], np.int64)
            ranges, equities = held[None], self.equity[None]
            weights = parse_rule(rule).weights(boards, np.arange(COMBOS), lambda: ranges, lambda: equities)
            passing &= weights[0] > 0
        return np.flatnonzero(passing)


def combo_table(
    analysis: Analysis, decision: str, line: str, cards: Cards, job: Job | None = None
) -> ComboTable:
    """The table at `decision`. If `line` is one of its actions, margins compare that with the best other."""
    from engine.tree.view import view_of
    from gecko_desktop.view_models.grid.figures import choices_at

    view = view_of(analysis, decision, cards, job).next
    assert view, "a decision has actions"
    choices, board = choices_at(view), view.board
    selected = view.lines.index(line) if line in view.lines else None
    made = membership(board)[: len(MADE_HANDS)] if board else np.ones((1, COMBOS), bool)
    return ComboTable(
        scenario=analysis.scenario,
        seat=view.seat,
        board=board,
        choices=choices,
        selected=selected,
        equity=view.equity,
        margin=_margins(choices.evs, selected),
        bet_gain=_bet_gain(choices),
        folds={at: view.folds[at] for at, move in enumerate(choices.moves) if move.aggressive},
        names=hand_names(board),
        strength=made[::-1].argmax(axis=0),
        is_averaged=len(board) < BOARD_SIZES[view.node.table.street],
        exact=analysis.exact,
    )


def _bet_gain(choices: HandStrategy) -> Floats | None:
    bets = np.array([move.aggressive for move in choices.moves])
    if bets.all() or not bets.any():
        return None
    gain: Floats = choices.evs[bets].max(axis=0) - choices.evs[~bets].max(axis=0)
    return gain


def _margins(evs: Floats, selected: int | None) -> Floats:
    if len(evs) < 2:
        return np.full(COMBOS, np.nan)
    if selected is None:
        *_, runner_up, best = np.sort(evs, axis=0)
    else:
        best, runner_up = evs[selected], np.delete(evs, selected, axis=0).max(axis=0)
    margins: Floats = best - runner_up
    return margins
