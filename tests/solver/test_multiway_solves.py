import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBO_MASK, COMBOS, unblocked
from engine.cards.deck import parse_board
from engine.edits.whole_trees import flat_tree
from engine.ranges.text import parse_range
from engine.scenario.game import build_game
from engine.scenario.model import Player, Scenario
from engine.solver.deciding import starting_ranges
from engine.solver.preflop.multiway_fit.solver import Betting, Effort, Stakes, solve, usual_sizes
from engine.solver.quick.buckets import Detail
from engine.solver.quick.solve import solve_quickly
from engine.table.settlement import Rake
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.editable import as_decision
from tests.solver.judging import exact_play, hand_evs

FLOP, DETAIL = "Kh 8h 5c", Detail(turns=8, buckets=32, rivers=4, bands=16)
RANGES = [
    "88-22, K9s-K6s, Q9s, J9s, 97s, 86s, 76s, 64s, A7s-A5s",
    "AA-TT, AKs-ATs, AKo, KQs, QJs, A4s, A3s",
    "99-66, KJs, KTs, QTs, JTs, T9s, T8s, 98s, 65s, A9s, A8s",
    "77-33, KQo, AJs, 87s, 54s",
]
WEIGHTS = np.array([parse_range(text) for text in RANGES])


def coarsely(stakes, config, iterations=60, deals=12_000):
    effort, ranges = Effort(DETAIL, iterations, deals), WEIGHTS[: len(stakes.stacks)]
    return solve(
        Betting(stakes, config),
        parse_board(FLOP),
        ranges,
        np.ones(COMBOS, bool),
        effort,
        np.random.default_rng(0),
    )


def means(figures):
    """Over each range, by how often its hands are dealt beside the others'."""
    random, held = np.random.default_rng(0), WEIGHTS[: len(figures)] * unblocked(parse_board(FLOP))
    deals = np.array([random.choice(COMBOS, 100_000, p=own / own.sum()) for own in held])
    deals = deals[:, COMBO_MASK[deals].sum(axis=0) == np.bitwise_or.reduce(COMBO_MASK[deals])]
    return np.take_along_axis(figures, CELL_OF[deals], axis=1).mean(axis=1)


def game(stacks, config, rake=None):
    players = [Player(name=f"P{at}", stack=100 * stack, range=RANGES[at]) for at, stack in enumerate(stacks)]
    scenario = Scenario(pot=100, players=players, board=FLOP, rake=rake)
    return build_game(scenario.but(tree=as_decision(flat_tree(scenario, config))))


def misses(solved, play, stacks):
    """[player, 2], in pots: of the range's mean, and the root mean square over the 169 hands."""
    checked, found = exact_play(game(stacks, TreeConfig()), 1), []
    for seat, added in enumerate(solved.added):
        (evs, dealt), (shares, _) = hand_evs(play, seat), hand_evs(checked, seat)
        cells = CELL_OF[play.dealer.ranges.combos[seat]]
        sums, dealt = (np.bincount(cells, each, len(added)) for each in (dealt * (evs - shares) / 100, dealt))
        missed = added - sums / np.maximum(dealt, 1e-12)
        found.append((abs(missed @ dealt), np.sqrt(missed**2 @ dealt)))
    return np.array(found)


def test_three_players_with_a_side_pot_and_rake_against_the_exact_solver():
    stacks = np.array([1.0, 0.3, 1.0])
    config = TreeConfig(streets=(StreetSizes(), StreetSizes(bets=("all-in",))))
    play = exact_play(game(stacks, config, Rake(percent=10, cap=20)), 0.2)
    missed = misses(coarsely(Stakes(stacks, 10, 0.2), config), play, stacks)
    assert (missed < [0.008, 0.02]).all()


def test_three_streets_heads_up_against_a_quick_solve():
    stacks = np.array([5.0, 5.0])
    whole = game(stacks, config := usual_sizes(stacks))
    play = solve_quickly(whole, starting_ranges(whole, Job()), Job(), "bulk")
    missed = misses(coarsely(Stakes(stacks), config, 120), play, stacks)
    assert (missed < [0.012, 0.05]).all()


@pytest.mark.parametrize("stacks", [(2, 2, 2), (0.5, 2, 2), (0.2, 0.6, 1, 1)])
def test_the_shares_are_the_pot_less_a_capped_rake(stacks):
    stakes = Stakes(np.array(stacks, float), rake=10, rake_cap=0.08)
    solved = coarsely(stakes, usual_sizes(stakes.stacks), 20)
    assert means(solved.share).sum() == pytest.approx(1, abs=0.015)
    assert means(solved.added).sum() == pytest.approx(-0.08, abs=0.015)


def test_a_player_who_fears_losing_a_stack_is_pushed_off_pots():
    stacks = np.full(3, 2.0)
    afraid = Stakes(stacks, wins=np.array([3, 2.2, 3]), losses=np.array([-2, -5, -2]))
    assert afraid.utility(1, np.array([-2, 0, 1, 3])) == pytest.approx([-5, 0, 1, 2.2])
    in_chips, in_prizes = (
        means(coarsely(each, usual_sizes(stacks), 40).added) for each in (Stakes(stacks), afraid)
    )
    assert in_prizes[1] < in_chips[1] - 0.03
    assert in_prizes[[0, 2]].sum() > in_chips[[0, 2]].sum()
