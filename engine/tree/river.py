"""A heads-up river walked in one compiled call: there the Python of a walk costs far more than its sums."""

from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.equity.showdown import WIN_TIE_LOSE
from engine.scenario.game import Game
from engine.tree.exact import ExactDealer
from engine.tree.reach import Reach
from engine.tree.river_kernels import Facing, Round, walk
from engine.tree.walk import BestResponse, LazyStrategies, Tally, TallyWalk, Walk

_MOST_NODES = 500  # Every node's arrays are held at once.
_Shape = tuple[dict[str, int], Ints, Ints, Ints]
_SHAPES: WeakKeyDictionary[Game, _Shape] = WeakKeyDictionary()


def is_small_river(walker: Walk) -> bool:
    dealer = walker.dealer
    return (
        isinstance(dealer, ExactDealer)
        and len(dealer.seats) == 2
        and dealer.runouts.on_board == 5
        and not dealer.game.depth
        and len(dealer.game.nodes) <= _MOST_NODES
        and not walker.leaves.chosen
        and not isinstance(walker.strategies, LazyStrategies)
    )


def respond(response: BestResponse, start: Reach) -> None:
    """As `response.values` from the root."""
    tree = _round(response, response.open)
    _walk(response, tree, start, response.noise, responding=True)
    numbers, hands = _shape(response.dealer.game)[0], start[response.seat].shape[1]
    for line in response.open:
        rows = [numbers[child.line] for child in response.dealer.game.nodes[line].children]
        response.chosen[line] = tree.chances[rows, None, :hands] > 0


def tally(tallier: TallyWalk, start: Reach) -> Floats:
    """As `tallier.values` from the root."""
    tree = _round(tallier, set())
    values, sums = _walk(tallier, tree, start, 0.0, responding=False)
    lines = zip(tallier.dealer.game.nodes, tree.own.tolist(), *sums.T[:, :, None], strict=True)
    for line, own, offered, taken, mass, value, value_all in lines:
        if line:
            tallier.tallies[line] = Tally(offered, taken, mass, value, value_all if own else None)
    return values[None]


def _walk(walker: Walk, tree: Round, start: Reach, noise: float, responding: bool) -> tuple[Floats, Floats]:
    dealer, seat = walker.dealer, walker.seat
    assert isinstance(dealer, ExactDealer)
    mine, theirs = (np.array(start[each][0], float) for each in (seat, sum(dealer.seats) - seat))
    return walk(tree, Facing(*dealer.facing(seat)), mine, theirs, noise, responding)


def _round(walker: Walk, choosing: set[str]) -> Round:
    dealer = walker.dealer
    assert isinstance(dealer, ExactDealer)
    numbers, parents, ends, actors = _shape(dealer.game)
    chances = np.ones((len(ends), max(map(len, dealer.ranges.combos))))
    chooses, paid = np.zeros(len(ends), bool), np.zeros((len(ends), 3))
    for at, node in enumerate(dealer.game.nodes.values()):
        if not node.children:
            payout = walker.leaves[node].payout
            assert payout
            paid[at] = dealer.by_ordering(payout, walker.measure)
        elif node.line in choosing:
            chooses[at] = True
        else:
            rows, hands = (
                [numbers[child.line] for child in node.children],
                dealer.ranges.combos[node.table.seat],
            )
            chances[rows, : len(hands)] = walker.strategies[node.line][:, 0]
    paid = paid.take(WIN_TIE_LOSE[dealer.seats.index(walker.seat)], axis=1)
    return Round(parents, ends, actors == walker.seat, chooses, chances, paid)


def _shape(game: Game) -> _Shape:
    """Each line's number; and by number its parent, the end of its subtree, and who takes its action."""
    if game in _SHAPES:
        return _SHAPES[game]
    numbers = {line: at for at, line in enumerate(game.nodes)}
    parents, ends, actors = [0] * len(numbers), [*range(1, len(numbers) + 1)], [-1] * len(numbers)
    for node in reversed(game.decisions):
        for child in node.children:
            at = numbers[child.line]
            parents[at], actors[at] = numbers[node.line], node.table.seat
            ends[parents[at]] = ends[at]
    return _SHAPES.setdefault(game, (numbers, np.array(parents), np.array(ends), np.array(actors)))
