"""How far an action's frequency is from what best play would make it, all else as it is."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.analysis.analyse import analyse
from engine.analysis.reads.lock import Mix, unlocked
from engine.analysis.unasked import quick_unless_asked
from engine.base.arrays import Bools, Floats, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.game import Node, build_game
from engine.scenario.lines import parent_of
from engine.scenario.model import Scenario
from engine.tree.analysis import Analysis
from engine.tree.reach import times


@dataclass(frozen=True, eq=False)
class Deviation:
    """It is measured over the hands that best play brings here, so a shift reads back as it was set."""

    line: str
    action: int
    frequency: float
    in_tree: float | None  # over the hands that come here now, once the others have adjusted
    best: Mix = field(repr=False)
    freed: Scenario = field(repr=False)  # with this one decision on `best`
    cards: Cards  # stepped into, as far as they come before the decision
    rows: Bools = field(repr=False)  # the boards that fit them
    now: Floats = field(repr=False)  # how it is played on the others

    @property
    def best_frequency(self) -> float:
        return float(self._on_cards.frequencies[self.action])

    def shifted(self, by: float) -> Mix:
        """Only on the cards stepped into."""
        moved = self._on_cards.shifted(self.action, by).chances
        return replace(self.best, chances=np.where(self.rows[:, None], moved, self.now))

    @property
    def _on_cards(self) -> Mix:
        return replace(self.best, weights=self.best.weights * self.rows[:, None])


def deviation_of(
    analysis: Analysis,
    line: str,
    job: Job | None = None,
    previous: Deviation | None = None,
    cards: Cards = (),
) -> Deviation:
    """`previous` is reused while only this decision changes, as it does all through a drag of the slider."""
    decision = analysis.game.node(parent_of(line))
    freed = unlocked(analysis.scenario, decision.line)
    if previous and _still_best(previous, analysis, decision, freed):
        best = previous.best
    elif decision.spec.chooses_by == "best":
        best = Mix.at(analysis, decision.line, job)
    else:
        game = build_game(freed)
        quick = quick_unless_asked(game, job or Job(), prefers_quick=analysis.quick)
        if quick and decision.depth:
            raise InputError("To compare with best play here, unlock this decision and solve exactly")
        best = Mix.at(analyse(game, quick=quick, job=job, previous=analysis), decision.line, job)

    action = [child.line for child in decision.children].index(line)
    runouts = best.play.dealer.runouts
    cards = cards[: runouts.dealt(decision.depth).shape[1]]
    if not (rows := runouts.matching(decision.depth, cards)).any():
        cards, rows = (), ~rows
    now, weights = best.chances, best.weights * rows[:, None]
    if analysis.play.dealer.runouts is not runouts:  # The two met different samples of flops.
        frequency = Mix.at(analysis, decision.line, job).frequencies[action]
    else:
        if decision.spec.chooses_by != "best":
            now = np.array(
                [times(each, np.ones_like(weights)) for each in analysis.play.strategies[decision.line]]
            )
        frequency = ratio((now[action] * weights).sum(), weights.sum(), 0)
    shown = analysis.lines_given(cards).get(line)
    in_tree = shown.frequency if shown else None
    return Deviation(line, action, float(frequency), in_tree, best, freed, cards, rows, now)


def _still_best(previous: Deviation, analysis: Analysis, decision: Node, freed: Scenario) -> bool:
    """Another solve of the same tree may be finer, or reach another equilibrium."""
    play = previous.best.play
    if previous.best.node.line != decision.line or previous.freed != freed:
        return False
    if decision.spec.chooses_by == "best":
        return play is analysis.play
    return not play.measured or play.measured.converged
