"""How far an action's frequency is from what best play would make it, all else as it is."""

from dataclasses import dataclass, field

from engine.base.jobs import Job
from engine.scenario.lines import parent_of
from engine.scenario.model import Scenario
from engine.study.reads.lock import Mix, unlocked
from engine.tree.analysis import Analysis, analyse
from engine.tree.holdings import times


@dataclass(frozen=True, eq=False)
class Leaning:
    """Both frequencies are over the hands that best play brings here, so a shift reads back as it was set."""

    line: str
    action: int
    frequency: float
    best: Mix = field(repr=False)
    freed: Scenario = field(repr=False)  # with this one decision on `best`

    @property
    def best_frequency(self) -> float:
        return float(self.best.frequencies[self.action])

    def shifted(self, by: float) -> Mix:
        return self.best.shifted(self.action, by)


def leaning_of(
    analysis: Analysis, line: str, job: Job | None = None, previous: Leaning | None = None
) -> Leaning:
    """`previous` is reused while only this decision changes, as it does all through a drag of the slider."""
    decision = analysis.game.node(parent_of(line))
    freed = unlocked(analysis.scenario, decision.line)
    if previous and previous.best.node.line == decision.line and previous.freed == freed:
        best = previous.best
    elif decision.spec.chooses_by == "best":
        best = Mix.at(analysis, decision.line, job)
    else:
        best = Mix.at(analyse(freed, job=job, previous=analysis), decision.line, job)

    action = [child.line for child in decision.children].index(line)
    if decision.spec.chooses_by == "best":
        frequency = best.frequencies[action]
    elif analysis.play.dealer.runouts is best.play.dealer.runouts:
        frequency = (
            times(analysis.play.strategies[decision.line][action], best.weights).sum() / best.weights.sum()
        )
    else:  # The two met different samples of flops.
        frequency = Mix.at(analysis, decision.line, job).frequencies[action]
    return Leaning(line, action, float(frequency), best, freed)
