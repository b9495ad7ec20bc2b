"""A strategy profile once the next cards are known. Walks of it meet only the boards that can still come."""

from collections.abc import Iterator

from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.opponents.choose import Policy
from engine.tree.dealer import Dealer
from engine.tree.exact import ExactDealer
from engine.tree.fixed import Strategies, situation_at
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Strategy
from engine.tree.runouts import RunoutTree


def given_cards(play: StrategyProfile, cards: Cards, job: Job) -> StrategyProfile:
    """Right for the points that come after all of `cards`. Where nothing can be saved, `play` itself."""
    dealer = play.dealer
    if not cards or not isinstance(dealer, ExactDealer) or not play.leaves.exact:
        return play
    runouts = dealer.runouts
    kept = (boards[runouts.matching(depth, cards)] for depth, boards in enumerate(runouts.boards))
    narrow = ExactDealer(play.game, dealer.ranges, RunoutTree(tuple(kept)), job)
    return StrategyProfile(play.leaves.dealt_by(narrow), _PolicyStrategies(play, narrow), play.solution)


class _PolicyStrategies(Strategies):
    """A policy that reads no ranges, asked about each decision when it is first needed."""

    def __init__(self, policy: Policy, dealer: Dealer) -> None:
        self._policy, self._dealer = policy, dealer
        self._kept: dict[str, Strategy] = {}

    def __getitem__(self, line: str) -> Strategy:
        if line not in self._kept:
            dealer = self._dealer
            situation = situation_at(dealer, dealer.game.nodes[line], dealer.ranges.weights, Job())
            self._kept[line] = self._policy.probabilities(situation)
        return self._kept[line]

    def __iter__(self) -> Iterator[str]:
        return (node.line for node in self._dealer.game.decisions)

    def __len__(self) -> int:
        return len(self._dealer.game.decisions)
