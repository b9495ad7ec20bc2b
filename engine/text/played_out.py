"""Whether a verdict that rested on checking down survives when the lines are played out."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.analysis.analyse import analyse
from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.scenario.lines import parent_of
from engine.text.formats import ev
from engine.text.lines import action_words, line_words
from engine.tree.analysis import Analysis
from engine.tree.results import BestAction


@dataclass
class CheckedDown:
    """The tree before it was played out, and its verdicts if they were known by then."""

    game: Game
    choices: Mapping[str, BestAction] | None = None

    def outcome(self, played: Analysis, line: str = "", job: Job | None = None) -> str:
        """A sentence on the old tree's decision that `line` is about; empty if it had none."""
        if self.choices is None:
            self.choices = analyse(self.game.scenario, job=job).choices
        while line not in self.game.nodes:
            line = parent_of(line)
        node = self.game.hero_decision(line)
        then, now = (node and choices.get(node.line) for choices in (self.choices, played.choices))
        if not (node and then and now):
            return ""
        where = f" after {line_words(self.game, node.line)}" if node.line else ""
        subject = f"Played out{'' if played.final else ' so far'}, the verdict{where}"
        if now.indifferent and not played.final:
            return f"{subject} is too close to call."
        if _best(then) != _best(now):
            return f"{subject} changes from {self._words(then)} to {self._words(now)}."
        if now.indifferent:
            return f"{subject} stands: {self._words(now)}."
        margin, was = (ev(choice.margin, played.scenario) for choice in (now, then))
        return f"{subject} stands: {self._words(now)}, by {margin} where it was {was}."

    def _words(self, choice: BestAction) -> str:
        names = [action_words(self.game.nodes[line], self.game.scenario) for line in sorted(_best(choice))]
        return f"a tie between {' and '.join(names)}" if choice.indifferent else names[0]


def _best(choice: BestAction) -> set[str]:
    return {choice.best, choice.runner_up} if choice.indifferent else {choice.best}
