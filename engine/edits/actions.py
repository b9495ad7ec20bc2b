"""Adding, removing, renaming and reordering actions, and changing how a decision is made."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from engine.base.errors import InputError
from engine.edits import defaults
from engine.edits.mend import follow_rename, mend_edit
from engine.edits.replies import Replies
from engine.scenario.checks import is_rest
from engine.scenario.estimates import plays_on_heads_up
from engine.scenario.frequencies import frequencies
from engine.scenario.game import Game, Node, build_game
from engine.scenario.lines import join, name_of, parent_of, place_of, rewrite
from engine.scenario.model import REST, Action, Decision, Policy, Scenario
from engine.scenario.sizes import ALL_IN, Option, after, legal_size, passive
from engine.scenario.spot import Move, play
from engine.table.betting import Do, Table

POLICIES: tuple[Policy, ...] = get_args(Policy)
_BETS = ("33%", "50%", "75%", "100%", "150%", ALL_IN)
_RAISES = ("2.5x", "3x", "4x", ALL_IN)


class Offer(NamedTuple):
    do: Do
    to: float | str | None
    move: Move


class Placed(NamedTuple):
    scenario: Scenario
    line: str  # where the action now is


def offers(game: Game, line: str) -> list[Offer]:
    """The legal actions that the decision after `line` does not have yet, with a choice of sizes."""
    node = game.node(line)
    listed = {(child.move.do, child.move.to) for child in node.children}
    return [offer for offer in offers_at(node.open_table) if (offer.do, offer.move.to) not in listed]


def offers_at(table: Table) -> list[Offer]:
    options = passive(table)
    if {"bet", "raise"} & set(table.legal):
        sizes = _RAISES if table.level else _BETS
        options += [(table.legal[-1], to) for to in sizes if legal_size(table, to) == to]
    found = {}
    for do, to in options:
        move = Move(table, do, after(table, (do, to)))
        found[do, move.to] = Offer(do, to, move)  # Of sizes that come to the stack, "all-in" is the last.
    return list(found.values())


def add_action(subject: Scenario | Game, line: str, do: Do, to: float | str | None = None) -> Placed:
    """Add an action to the decision after `line`, with the replies to it.

    Where the line ended until now, the new decision also gets its check, or its fold and call.
    """
    game, scenario = _both(subject)
    node, replies = game.node(line), Replies.of(scenario, game.spot)
    table = node.open_table
    if to is None and do in ("bet", "raise") and do in table.legal:
        to = defaults.usual_size(table)
    move = play(table, do, to, place_of(line), scenario.names)
    if node.children:
        new = _like_its_siblings(game, node, replies, (do, to))
        policy, actions, label = node.spec.policy, _joined(node, new, move), new.label
    else:
        options: list[Option] = passive(table) + ([(do, to)] if move.aggressive else [])
        policy, actions, label = replies.policy(table.seat), replies.decision(table, options).actions, do
    grown = rewrite(scenario, line, lambda point: point.but(policy=policy, actions=actions))
    return Placed(mend_edit(game, grown, _typed_equity(node.spec)).scenario, join(line, label))


def _like_its_siblings(game: Game, node: Node, replies: Replies, option: Option) -> Action:
    """Where lines play on as in Review, a new one gets Review's replies, so that their EVs compare."""
    table = node.open_table
    if plays_on_heads_up(game):
        replies = replies.as_in_review(table, node.moves)
    new = replies.action(table, option, [action.label for action in node.spec.actions])
    stop_at_once = not (node.line or replies.raises is not None or any(c.children for c in node.children))
    plays_on = game.scenario.unfinished == "play on" and not game.scenario.typed
    return new.but(policy=None, actions=()) if plays_on and stop_at_once else new


def remove_action(subject: Scenario | Game, line: str) -> Scenario:
    """Remove a line and all below it. Its share of the range goes to its siblings."""
    game, scenario = _both(subject)
    gone, parent = _with_parent(game, line)
    kept = [child for child in parent.children if child is not gone]
    actions = defaults.covering([child.action for child in kept], [child.move for child in kept])
    if gone.action.frequency == REST and defaults.has_frequencies(parent.spec.actions) and actions:
        actions = (actions[0].but(frequency=REST), *actions[1:])
    pruned = rewrite(scenario, parent.line, lambda point: point.model_copy(update={"actions": actions}))
    return mend_edit(game, pruned, _typed_equity(parent.spec)).scenario


def end_line(subject: Scenario | Game, line: str) -> Scenario:
    """Remove everything below a line, so that it checks down or plays out."""
    game, scenario = _both(subject)
    equity = _typed_equity(game.node(line).spec)
    return mend_edit(game, rewrite(scenario, line, lambda point: point.but(actions=())), equity).scenario


def rename_action(subject: Scenario | Game, line: str, name: str) -> Placed:
    """An empty name gives the action its verb back."""
    game, scenario = _both(subject)
    node, parent = _with_parent(game, line)
    try:
        renamed = node.action.but(name=name.strip() or None)
    except InputError as error:
        raise InputError(error.cause, line) from None
    if any(child.action.label == renamed.label for child in parent.children if child is not node):
        raise InputError(f"another action here is called {renamed.label!r}", line)
    new_line = join(parent.line, renamed.label)
    return Placed(follow_rename(rewrite(scenario, line, lambda _: renamed), line, new_line), new_line)


def move_action(subject: Scenario | Game, line: str, steps: int) -> Scenario:
    """Move an action among its siblings. Order breaks ties, and says who takes overlapping hands."""
    game, scenario = _both(subject)
    node, parent = _with_parent(game, line)
    actions = list(parent.spec.actions)
    at = parent.children.index(node)
    actions.insert(max(0, at + steps), actions.pop(at))
    return rewrite(scenario, parent.line, lambda point: point.model_copy(update={"actions": (*actions,)}))


def policies_at(game: Game, line: str) -> tuple[Policy, ...]:
    """The policies that the decision after `line` can have."""
    if not game.scenario.typed:
        return POLICIES
    heads_up = len(game.spot.table.contenders) == 2
    return POLICIES[:2] if heads_up or game.node(line).table.actor == game.spot.hero else ("frequency",)


def set_policy(
    subject: Scenario | Game, line: str, policy: Policy, shares: Sequence[float] | None = None
) -> Scenario:
    """Change how the decision after `line` is made. `shares`: how often each action is taken now.

    Frequencies and hands that the decision had under an earlier policy come back as they were.
    """
    game, scenario = _both(subject)
    node = game.node(line)
    if not node.children:
        raise InputError("the line ends here, so there is no decision to make", place_of(line))
    options = [child.move for child in node.children]
    actions = defaults.fitted(node.spec.but(policy=policy), node.spec.actions, node.moves, options, shares)
    chosen = rewrite(scenario, line, lambda point: point.but(policy=policy, actions=actions))
    if policy not in policies_at(game, line):
        build_game(chosen)  # It says why not, where mending would put another policy in its place.
    return mend_edit(game, chosen).scenario


def defend_minimum(subject: Scenario | Game, line: str) -> Scenario:
    """Have the decision after `line` continue at the minimum defence frequency, with its best hands."""
    game, scenario = _both(subject)
    node = game.node(line)
    if not node.children or not node.table.to_call:
        raise InputError("there is no bet to defend against here", place_of(line))
    blank = {"frequency": None, "hands": None, "hands_by_card": None}
    actions = tuple(action.model_copy(update=blank) for action in node.spec.actions)
    policy = "frequency" if scenario.typed else "hands"
    defending = rewrite(scenario, line, lambda point: point.but(policy=policy, actions=actions))
    return mend_edit(game, defending).scenario


def _both(subject: Scenario | Game) -> tuple[Game, Scenario]:
    """A caller that has the game passes that, since a large one is slow to build."""
    game = subject if isinstance(subject, Game) else build_game(subject)
    return game, game.scenario


def _with_parent(game: Game, line: str) -> tuple[Node, Node]:
    if not name_of(line):
        raise InputError("is the start of the tree, not an action", place_of(line))
    return game.node(line), game.node(parent_of(line))


def _typed_equity(point: Decision) -> float | None:
    """The first share typed at or below a point: the best guess for a new showdown beside it."""
    if point.equity is not None:
        return point.equity[0] if isinstance(point.equity, tuple) else point.equity
    return next((share for share in map(_typed_equity, point.actions) if share is not None), None)


def _joined(node: Node, new: Action, move: Move) -> tuple[Action, ...]:
    """The decision's actions with a new one that takes its usual share from them."""
    actions, options = list(node.spec.actions), [child.move for child in node.children]
    share = defaults.usual_shares(node.moves, [*options, move])[-1]
    at = sum(defaults.boldness(option) <= defaults.boldness(move) for option in options)
    if defaults.has_frequencies(actions):
        share, old = round(share, 2), frequencies(actions)
        spare = sum(part for a, part in zip(actions, old, strict=True) if a.frequency == REST)
        if spare <= share:
            actions = [
                a if a.frequency == REST else a.but(frequency=part * (1 - share))
                for a, part in zip(actions, old, strict=True)
            ]
        new = new.but(frequency=share)
    if defaults.has_hands(actions):
        new = new.but(hands=_rule_for(node, move, share))
        explicit = [index for index, action in enumerate(actions) if not is_rest(action.hands)]
        if move.aggressive and explicit:  # Hands go in listed order, so a raise must pick before the call.
            at = min(at, explicit[0])
        elif move.do == "call" and explicit:
            at = max(at, explicit[-1] + 1)
    return (*actions[:at], new, *actions[at:])


def _rule_for(node: Node, move: Move, share: float) -> str:
    if move.do == "bet":
        sizes = 1 + sum(child.move.aggressive for child in node.children)
        return defaults.betting_rule(move.before, share * sizes, 1 / sizes)
    if move.do == "call":
        return defaults.band("best", 0, defaults.usual_defence(node.moves, move.before))
    return defaults.band("best" if move.aggressive else "worst", 0, share)
