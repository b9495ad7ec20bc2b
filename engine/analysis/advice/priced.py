"""The advisor's action for one hand, priced in the EV tree."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.analysis.advice.reasons import RuleTrace, verdict_for
from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_cards, combo_text, unblocked
from engine.cards.deck import Cards, card_text
from engine.opponents.advisor import policy as advisor
from engine.opponents.advisor.policy import allowed_sizes, nearest_size
from engine.opponents.advisor.rules import Price
from engine.opponents.situation import Situation
from engine.scenario.game import Game, Node, build_game
from engine.scenario.lines import join, place_of, rewrite
from engine.scenario.model import Action, Decision, Scenario
from engine.scenario.settings.advisor import AdvisorConfig
from engine.table.betting import BOARD_SIZES, Do, Table
from engine.tree.analysis import Analysis
from engine.tree.builder import build
from engine.tree.config import TreeConfig
from engine.tree.editable import as_decision
from engine.tree.view import DecisionView, view_of

# A listed size within this factor of the advised one stands in for it, since it has the user's own replies.
NEAR = 3


def with_config(scenario: Scenario, line: str, config: AdvisorConfig) -> Scenario:
    return rewrite(scenario, line, lambda decision: decision.but(advisor=config))


def with_passive_lines(scenario: Scenario, line: str) -> Scenario:
    """A line that stops early gets its checks, calls and folds, so that there is something to compare."""
    node = build_game(scenario).node(line)
    if node.children:
        return scenario
    actions = tuple(Action(do=do) for do in node.open_table.legal if do not in ("bet", "raise"))
    # Unfinished lines call, and the rest of the tree must go on seeing that.
    actions = tuple(action.but(frequency=float(action.do != "fold")) for action in actions)
    actions = (*actions[:-1], actions[-1].but(realisation=node.spec.realisation))
    return rewrite(scenario, line, lambda end: end.but(policy="frequency", actions=actions, realisation=None))


def line_for(
    situation: Situation, verdict: RuleTrace, at: int, lines: Sequence[str]
) -> tuple[str | None, bool]:
    """The listed line that the policy would play for this advice, if any, and whether its size differs."""
    options = situation.options
    if verdict.to is None:
        same = (line for line, move in zip(lines, options, strict=True) if move.do == verdict.action)
        return next(same, None), False
    allowed = allowed_sizes(situation)
    if not allowed[:, 0, at].any():
        return None, False
    index = int(nearest_size(situation, verdict.rule, allowed)[:, 0, at].argmax())
    price = Price.at(situation.table)
    factor = float(price.cost(options[index].to) / price.cost(verdict.to))
    return (lines[index], abs(factor - 1) >= 1e-6) if 1 / NEAR <= factor <= NEAR else (None, False)


def with_added_line(scenario: Scenario, line: str, do: Do, to: float | None) -> tuple[Scenario, str]:
    """The scenario with one more action, and the new line."""
    node = build_game(scenario).node(line)
    taken = {action.label for action in node.spec.actions}
    name = next(
        name for name in (do, "advised", *(f"advised {n}" for n in range(len(taken)))) if name not in taken
    )
    replies = _replies(scenario, node.table.act(do, to)) if to else Decision()
    action = Action(
        do=do, to=to, name=None if name == do else name, policy=replies.policy, actions=replies.actions
    )
    # No hand takes it unless the policy chooses for itself, so the other lines keep their ranges.
    if all(sibling.frequency is not None for sibling in node.spec.actions):
        action = action.but(frequency=0)
    if node.spec.chooses_by == "hands":
        action = action.but(hands="")
    added = rewrite(scenario, line, lambda decision: decision.but(actions=(*decision.actions, action)))
    return added, join(line, name)


def _replies(scenario: Scenario, table: Table) -> Decision:
    tree = build(TreeConfig(), table)  # With no sizes, it has only the folds and calls that end the round.
    return as_decision(tree, lambda seat, _: "model" if scenario.players[seat].model else "best")


@dataclass(frozen=True, eq=False)
class Advice:
    player: str
    hand: int
    figures: Mapping[str, float]  # as `Strengths` names them
    verdict: RuleTrace
    policy: Mapping[str, float]  # by line: what the `advisor` policy does with the hand, in the tree as given
    line: str  # the one that prices the advice
    evs: Mapping[str, float]  # the player's own with this hand, by line
    ev_error: float | None  # of the loss: 0 if exact, and None if sampled with no estimate
    added: Scenario | None  # the scenario with the advised line, if it had none like it
    stands_in: bool  # `line` has another size than the advised one
    analysis: Analysis = field(repr=False)  # that gave the EVs

    @property
    def best(self) -> str:
        return max(self.evs, key=self.evs.__getitem__) if self.ev_loss else self.line

    @property
    def ev_loss(self) -> float:
        return self.loss_of(self.line)

    def loss_of(self, line: str) -> float:
        loss = max(self.evs.values()) - self.evs[line]
        return loss if loss > 1e-9 else 0.0


def advise(
    scenario: Scenario,
    hand: int,
    line: str = "",
    *,
    config: AdvisorConfig | None = None,
    cards: Cards = (),
    job: Job | None = None,
    previous: Analysis | None = None,
) -> Advice:
    """Advice for whoever acts after `line`, once `cards` have come. Without `config`, the decision's own."""
    job = job or Job()
    _check(build_game(scenario), hand, line, cards)
    given = with_passive_lines(with_config(scenario, line, config) if config else scenario, line)
    analysis, view = _analysed(given, hand, line, cards, job, previous)
    situation, name = on_its_board(view), scenario.names[view.seat]
    if hand not in situation.hands:
        raise InputError(f"is not in {name}'s range", combo_text(hand))
    at = int(np.searchsorted(situation.hands, hand))
    figures = advisor.figures_of(situation).of(at)
    if math.isnan(figures["hs"]):
        raise InputError("no opposing hands can be dealt beside it here", combo_text(hand))
    verdict = verdict_for(situation, at)
    policy = dict(zip(view.lines, advisor.probabilities(situation)[:, 0, at].tolist(), strict=True))

    added = None
    priced, stands_in = line_for(situation, verdict, at, view.lines)
    if priced is None:
        added, priced = with_added_line(given, line, verdict.action, verdict.to)
        analysis, view = _analysed(added, hand, line, cards, job, None)
    evs = dict(zip(view.lines, view.evs[:, hand].tolist(), strict=True))
    if any(map(math.isnan, evs.values())):
        raise InputError(f"{combo_text(hand)} never meets this decision", place_of(line))
    error = _error(analysis, view, priced, evs)
    return Advice(name, hand, figures, verdict, policy, priced, evs, error, added, stands_in, analysis)


def likeliest_hand(analysis: Analysis, line: str, cards: Cards = (), job: Job | None = None) -> int:
    """A hand to start with: the highest of those that the actor holds most."""
    game = analysis.game
    weights = view_of(analysis, line, cards, job).ranges[_actor(game.node(line))]
    assert weights is not None, "everyone still in has a range"
    weights = (weights + 1e-30) * unblocked((*game.spot.board, *game.spot.dead, *cards))
    return len(weights) - 1 - int(weights[::-1].argmax())


def _actor(node: Node) -> int:
    if node.open_table.actor is None:
        raise InputError("the betting is over here, so there is no decision to advise", place_of(node.line))
    return node.open_table.seat


def _check(game: Game, hand: int, line: str, cards: Cards) -> None:
    if game.scenario.typed:
        raise InputError("advice needs cards, and this scenario has none; give the players ranges")
    node, spot = game.node(line), game.spot
    _actor(node)
    needed = BOARD_SIZES[node.open_table.street] - len(spot.board)
    if len(cards) < needed:
        cause = f"comes after a deal, so advice needs the {needed} card{'s' if needed > 1 else ''} that came"
        raise InputError(cause, place_of(line))
    out = [*spot.board, *spot.dead, *cards[:needed], *combo_cards(hand)]
    for card in out:
        if out.count(card) > 1:
            raise InputError(f"{card_text(card)} is used twice: it is on the board or dead", combo_text(hand))


def _analysed(
    scenario: Scenario, hand: int, line: str, cards: Cards, job: Job, previous: Analysis | None
) -> tuple[Analysis, DecisionView]:
    """An analysis that holds the hand, even if its player's range does not."""
    game = build_game(scenario)
    seat = game.node(line).table.seat
    known = previous and previous.scenario == scenario and previous.final and previous.figures.leaves.exact
    if previous and known and hand in previous.play.dealer.ranges.combos[seat]:
        analysis = previous
    else:
        # Realisation is the hero's, so it would change sides with the hero.
        if seat == game.spot.hero or all(node.spec.realisation is None for node in game.nodes.values()):
            scenario = scenario.but(hero=scenario.names[seat], hand=combo_text(hand))
        analysis = analyse(scenario, job=job, previous=previous)
    view = view_of(analysis, line, cards, job).next
    assert view is not None, "the decision has actions"
    return analysis, view


def on_its_board(view: DecisionView) -> Situation:
    """What the policy sees on the one board that a view has stepped into."""
    return view.situation.on_one_board(int(view.rows.argmax()))


def _error(analysis: Analysis, view: DecisionView, priced: str, evs: Mapping[str, float]) -> float | None:
    best = max(evs, key=evs.__getitem__)
    if analysis.figures.leaves.exact:
        return 0.0
    if view.seat != analysis.game.spot.hero:
        return None
    lines = analysis.lines_given(view.cards)
    return math.hypot(lines[best].ev_all_error, lines[priced].ev_all_error)
