"""How much of a bet that the hero faces heads-up is bluffs, as a number to read and to set.

On the river a bluff is whatever My hand beats, and a tie is half of one, so the share is the hand's equity.
Earlier, or without My hand, it is a hand with no pair.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_cards, unblocked
from engine.ranges.rules import range_on_board
from engine.ranges.text import format_range
from engine.scenario.addresses import locate
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.locks import played_by
from engine.scenario.model import Scenario
from engine.scenario.stakes import bet_faced
from engine.table.betting import BOARD_SIZES, RIVER

BLUFFS = ".hands.bluffs"  # ends the address
_PLACES = 5


def by_showdown(game: Game) -> bool:
    return game.spot.hand is not None and len(game.spot.board) == BOARD_SIZES[RIVER]


def bets_faced(game: Game) -> dict[str, str]:
    """By the line of the hero's answer: the bet's place in the history, or its line on a river."""
    spot = game.spot
    if game.scenario.typed or not spot.board or len(spot.table.contenders) != 2:
        return {}
    found = {}
    for node in game.decisions:
        bet = bet_faced(node.moves, node.table)
        if not bet or node.table.seat != spot.hero:
            continue
        if not node.line and game.scenario.history[-1].policy != "gate":  # A gate has its own bluff share.
            found[""] = f"history.{len(spot.history) - 1}"
        elif node.line and bet.do == "bet" and spot.table.street == RIVER and _is_set(game, node):
            found[node.line] = node.line
    return found


def _is_set(game: Game, bet: Node) -> bool:
    """Its hands are chosen without a solve, and the rest of them have a first action to go to."""
    choice = game.nodes[parent_of(bet.line)]
    return choice.spec.policy in ("hands", "pool") and choice.children[0] is not bet


class Bluffs(NamedTuple):
    game: Game
    line: str | None  # of the bet, unless it is the last of the history
    held: Floats  # [combo]: the bettor's range before the bet, as the hero meets it
    chances: Floats  # [action, combo]
    bet: int  # which action
    score: Floats  # [combo]: 1 for a bluff, and a half for a tie

    @classmethod
    def at(cls, game: Game, source: str) -> "Bluffs":
        """`source` is the address of the bet's hands."""
        if source.removesuffix(".hands") not in bets_faced(game).values():
            raise InputError("only a bet that you face heads-up has a share of bluffs")
        line, spot = locate(game.scenario, source).line, game.spot
        held, chances, bet = _in_tree(game, line) if line else _in_history(game)
        seen = spot.board + spot.dead + (() if spot.hand is None else combo_cards(spot.hand))
        found = cls(game, line, held * unblocked(seen), chances, bet, _scores(game))
        if not found.betting @ (found.score < 1) or not found.held @ (found.score == 1):
            raise InputError("the range needs both hands that bet for value and hands that could bluff")
        return found

    @property
    def betting(self) -> Floats:
        return np.asarray(self.held * self.chances[self.bet])

    @property
    def share(self) -> float:
        return float(self.betting @ self.score / self.betting.sum())

    @property
    def least(self) -> float:
        """What the ties come to with no bluffs at all."""
        others = self.betting * (self.score < 1)
        return float(others @ self.score / others.sum())

    def with_share(self, share: float) -> Scenario:
        """The value bets stay, until every hand that could bluff does. The bet becomes a list of hands."""
        scenario, is_bluff, old = self.game.scenario, self.score == 1, self.chances[self.bet]
        if math.isclose(share, self.share):
            return scenario
        if share < self.least - 1e-12:
            raise InputError(f"cannot be under {self.least:.1%}, since a tie counts as half")
        now, most = self.betting @ is_bluff, self.held @ is_bluff
        to_balance = max(share - self.least, 0) * (self.betting @ ~is_bluff)
        if to_balance >= most * (1 - share):
            new = np.where(is_bluff, 1, old * most * (1 - share) / to_balance)
        elif (wanted := to_balance / (1 - share)) < now:
            new = np.where(is_bluff, old * wanted / now, old)
        else:
            new = np.where(is_bluff, old + (1 - old) * (wanted - now) / (most - now), old)
        if not self.line:
            *earlier, last = scenario.history
            hands = format_range(new.round(_PLACES))
            return scenario.but(history=(*earlier, last.but(policy="hands", hands=hands, best_play=None)))
        chances = self.chances * (1 - new) / np.maximum(1 - old, 1e-12)
        chances[self.bet] = new
        return played_by(scenario, parent_of(self.line), chances.clip(0, 1), _PLACES)


def _scores(game: Game) -> Floats:
    from engine.cards.evaluator import rank_boards

    if not by_showdown(game):
        return range_on_board("ace high, nothing", game.spot.board)
    strengths = rank_boards(np.array([game.spot.board]), np.arange(COMBOS))[0].astype(int)
    return np.asarray((1 + np.sign(strengths[game.spot.hand] - strengths)) / 2)


def _in_history(game: Game) -> tuple[Floats, Floats, int]:
    from engine.tree.history import history_steps

    step = history_steps(game)[-1]
    held = step.before[step.move.seat]
    assert held is not None
    if step.probabilities is None:
        return held, np.ones((1, COMBOS)), 0
    return held, step.probabilities, step.taken


def _in_tree(game: Game, line: str) -> tuple[Floats, Floats, int]:
    from engine.solver.deciding import starting_ranges
    from engine.tree.exact import ExactDealer
    from engine.tree.fixed import fixed_strategies
    from engine.tree.runouts import every_runout

    job, spot, bet = Job(), game.spot, game.nodes[line]
    ranges, choice = starting_ranges(game, job), game.nodes[parent_of(line)]
    dealer = ExactDealer(game, ranges, every_runout(spot.board, spot.dead, 0), job)
    # Heads-up, a bet is its player's first action of the street, so nothing has narrowed the range yet.
    held, chances = ranges.weights[bet.move.seat][0], fixed_strategies(dealer, job)[choice.line][:, 0]
    return (
        ranges.by_combo(bet.move.seat, held),
        ranges.by_combo(bet.move.seat, chances),
        choice.children.index(bet),
    )
