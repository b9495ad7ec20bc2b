"""The outline of what usually follows an action, to the end of its round. `mend` fills in the numbers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count

from engine.edits.defaults import usual_size
from engine.players.gate_settings import new_spot_gate
from engine.scenario.model import Action, Decision, Policy, Scenario
from engine.scenario.sizes import Size
from engine.scenario.spot import Spot, opened
from engine.table.betting import Do, Table

Option = tuple[Do, float | str | None]
_CROWD = 5  # From this many players on, every mix of calls and folds would swamp the tree.


def usual_policy(scenario: Scenario) -> Policy:
    """How opponents choose in lines that are added: by the pool, unless the scenario does without it."""
    pooled = scenario.unfinished == "play out" or any(entry.policy == "pool" for entry in scenario.history)
    return "pool" if pooled else "hands"


def decided_by(policy: Policy | None, actions: Iterable[Action]) -> Decision:
    """A new gate takes its targets from the population, so that nothing need be typed."""
    return Decision(policy=policy, gate=new_spot_gate() if policy == "gate" else None, actions=(*actions,))


def leading_to(below: Decision, option: Option, taken: Collection[str]) -> Action:
    """An action and what follows it. If a sibling has `taken` its name, it is `bet2`, `bet3`..."""
    do, to = option
    name = None if do not in taken else next(f"{do}{n}" for n in count(2) if f"{do}{n}" not in taken)
    return Action(do=do, to=to, name=name, policy=below.policy, gate=below.gate, actions=below.actions)


def passive(table: Table) -> list[Option]:
    return [(do, None) for do in table.legal if do not in ("bet", "raise")]


def after(table: Table, option: Option) -> Table:
    do, to = option
    return table.act(do, 0 if to is None else Size.parse(to).chips(table))


@dataclass(frozen=True)
class Replies:
    hero: int
    opponents: Policy
    crowded: bool
    fight_back: bool = False  # An opponent may raise the hero, once in a line.
    answered: bool = False  # An opponent has called or raised, so the rest of a crowd folds.

    @classmethod
    def of(cls, scenario: Scenario, spot: Spot, opponents: Policy | None = None) -> "Replies":
        usual: Policy = "frequency" if scenario.typed else opponents or usual_policy(scenario)
        return cls(spot.hero, usual, len(spot.table.contenders) >= _CROWD)

    def policy(self, table: Table) -> Policy:
        return "best" if table.seat == self.hero else self.opponents

    def start(self, table: Table) -> Decision:
        """A first decision: every kind of action, each with its replies."""
        table = opened(table)
        if table.actor is None:
            return Decision()
        options = passive(table) + [(do, usual_size(table)) for do in table.legal if do in ("bet", "raise")]
        return self.decision(table, options)

    def decision(self, table: Table, options: Iterable[Option]) -> Decision:
        actions: list[Action] = []
        for option in options:
            actions.append(self.action(table, option, [action.label for action in actions]))
        return decided_by(self.policy(table), actions)

    def action(self, table: Table, option: Option, taken: Collection[str] = ()) -> Action:
        following = after(table, option)
        ends = following.actor is None or not following.live[self.hero]
        replies = self if table.seat == self.hero else self._after_opponents(option[0])
        below = Decision() if ends else replies.decision(following, replies._options(following))
        return leading_to(below, option, taken)

    def _options(self, table: Table) -> list[Option]:
        options, busy = passive(table), self.crowded and table.seat != self.hero
        if table.to_call:
            if busy and self.answered:
                return options[:1]
            may_raise = self.fight_back and table.seat != self.hero and "raise" in table.legal
            return [*options, ("raise", usual_size(table))] if may_raise else options
        if table.legal[-1] == "check" or (busy and table.act("check").actor is not None):
            return options
        return [*options, (table.legal[-1], usual_size(table))]

    def _after_opponents(self, do: Do) -> "Replies":
        fight_back = self.fight_back and do not in ("bet", "raise")
        return replace(self, fight_back=fight_back, answered=self.answered or do in ("call", "raise"))
