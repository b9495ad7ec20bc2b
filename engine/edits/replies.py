"""The outline of what usually follows an action, to the end of its round. `mend` fills in the numbers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from engine.edits.defaults import usual_size
from engine.edits.options import BETS, effective_to, reply_moves
from engine.scenario.model import Action, Decision, Policy, Scenario
from engine.scenario.sizes import ALL_IN, Option, passive
from engine.scenario.spot import Move, Spot, opened, raises_so_far
from engine.table.betting import Do, Table
from engine.tree.builder import grow
from engine.tree.editable import as_decision, free_name
from engine.tree.flat import Branch

_CROWD = 5  # From this many players on, every mix of calls and folds would swamp the tree.


def usual_policy(scenario: Scenario) -> Policy:
    """How opponents choose in lines that are added: by the pool, unless the scenario does without it."""
    pooled = scenario.unfinished != "check down" or any(entry.policy == "pool" for entry in scenario.history)
    return "pool" if pooled else "hands"


@dataclass(frozen=True)
class Replies:
    hero: int
    opponents: Policy
    crowded: bool
    fight_back: bool = False  # An opponent may raise the hero, once in a line.
    answered: bool = False  # An opponent has called or raised, so the rest of a crowd folds.
    raises: int | None = None  # so far in the round. If given, the replies are those that Review weighs.

    @classmethod
    def of(cls, scenario: Scenario, spot: Spot, opponents: Policy | None = None) -> "Replies":
        usual: Policy = "frequency" if scenario.typed else opponents or usual_policy(scenario)
        return cls(spot.hero, usual, len(spot.table.contenders) >= _CROWD)

    def as_in_review(self, table: Table, past: Iterable[Move]) -> "Replies":
        return replace(self, raises=raises_so_far(past, table))

    def policy(self, seat: int) -> Policy:
        return "best" if seat == self.hero else self.opponents

    def start(self, table: Table) -> Decision:
        """A first decision: every kind of action, each with its replies."""
        table = opened(table)
        if table.actor is None:
            return Decision()
        options = passive(table) + [(do, usual_size(table)) for do in table.legal if do in ("bet", "raise")]
        return self.decision(table, options)

    def decision(self, start: Table, options: Iterable[Option]) -> Decision:
        def offered(table: Table, replies: Replies | None) -> list[Branch]:
            if table.street > start.street or (replies and not table.live[self.hero]):
                return []
            here = replies._options(table) if replies else options
            return [Branch(option, (replies or self)._after(table.seat, option[0])) for option in here]

        return as_decision(grow(start, offered), lambda seat, _: self.policy(seat))

    def action(self, table: Table, option: Option, taken: Collection[str]) -> Action:
        return self.decision(table, [option]).actions[0].but(name=free_name(option[0], taken))

    def _options(self, table: Table) -> list[Option]:
        if self.raises is not None:
            return [_option(move) for move in reply_moves(table, self.raises)]
        options, busy = passive(table), self.crowded and table.seat != self.hero
        if table.to_call:
            if busy and self.answered:
                return options[:1]
            may_raise = self.fight_back and table.seat != self.hero and "raise" in table.legal
            return [*options, ("raise", usual_size(table))] if may_raise else options
        if table.legal[-1] == "check" or (busy and table.act("check").actor is not None):
            return options
        return [*options, (table.legal[-1], usual_size(table))]

    def _after(self, seat: int, do: Do) -> "Replies":
        if self.raises is not None:
            return replace(self, raises=self.raises + (do in ("bet", "raise")))
        if seat == self.hero:
            return self
        fight_back = self.fight_back and do not in ("bet", "raise")
        return replace(self, fight_back=fight_back, answered=self.answered or do in ("call", "raise"))


def _option(move: Move) -> Option:
    """Not in chips, so that it follows the size before it when that is edited or plotted."""
    if not move.aggressive or move.all_in:
        return move.do, ALL_IN if move.aggressive else None
    if move.do == "raise":
        return move.do, f"{move.to / move.before.level:.2g}x" if move.to < effective_to(
            move.before
        ) else move.to
    share = min(BETS, key=lambda usual: abs(usual - move.pot_share))
    is_usual = move.before.min_to < move.to < effective_to(move.before) and abs(share - move.pot_share) < 0.1
    return move.do, f"{100 * share:g}%" if is_usual else round(move.to, 6)
