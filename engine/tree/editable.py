"""From a flat tree to the editable one that a scenario holds, and back."""

from collections.abc import Callable, Collection
from itertools import count

from engine.scenario.game import Game, Node
from engine.scenario.model import Action, Decision, Policy
from engine.scenario.settings.gate import new_spot_gate
from engine.table.betting import Do, Table
from engine.tree.builder import grow
from engine.tree.flat import Branch, FlatTree


def as_decision(tree: FlatTree, policy_of: Callable[[int, int], Policy | None] = lambda *_: None) -> Decision:
    """`policy_of` is given a decision's seat and its number of actions."""

    def below(node: int) -> Decision:
        actions: list[Action] = []
        for child in tree.children(node):
            (do, to), _, name = tree.branch[child]
            name, then = name or free_name(do, [action.label for action in actions]), below(child)
            actions.append(
                Action(do=do, to=to, name=name, policy=then.policy, gate=then.gate, actions=then.actions)
            )
        policy = policy_of(int(tree.actor[node]), len(actions)) if actions else None
        # A new gate takes its targets from the population, so that nothing need be typed.
        return Decision(
            policy=policy, gate=new_spot_gate() if policy == "gate" else None, actions=(*actions,)
        )

    return below(0)


def flatten(game: Game) -> FlatTree:
    """Each branch's state is the game's `Node` that it leads to."""

    def listed(_: Table, node: Node) -> list[Branch]:
        return [
            Branch((child.action.do, child.action.to), child, child.action.name) for child in node.children
        ]

    return grow(game.spot.table, listed, game.root)


def free_name(do: Do, taken: Collection[str]) -> str | None:
    """None is the verb itself. If a sibling has taken that, it is `bet2`, `bet3`..."""
    return None if do not in taken else next(f"{do}{n}" for n in count(2) if f"{do}{n}" not in taken)
