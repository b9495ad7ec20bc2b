"""The endings to fit on: those of the preflop solver's own games, disturbed to cover what users will lock."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Floats
from engine.scenario.model import Player, Scenario
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_fit.solves import Ending
from engine.solver.preflop.flop_model import hand_traits
from engine.solver.preflop.game import PreflopGame, PreflopSizes
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import flops_of, solve_preflop
from engine.table.settlement import Icm, Rake

Random = np.random.Generator

_ROUGHLY = 0.02  # big blinds
_SEATS = (2, 3, 4, 6, 3, 2, 6, 4, 5, 3, 8, 6, 2, 4, 9, 7)
_FLATTENED = 0.4  # An ending is drawn by its pot times this power of its chance,
_UNREACHED = 0.1  # but this share are drawn evenly.


def random_game(number: int, random: Random) -> PreflopGame:
    """Cash, tournament chips and prize money take turns."""
    seats, kind = _SEATS[number % len(_SEATS)], ("cash", "prizes", "chips", "cash", "prizes")[number % 5]
    depth = np.clip(random.lognormal(np.log(100 if kind == "cash" else 28), 0.6), 5, 300)
    stacks = (depth * random.lognormal(0, 0.5 if kind == "prizes" else 0.15, seats)).clip(4, 300).round()
    sizes = PreflopSizes(
        opens=(f"{random.uniform(2, 3.3):.1f}x",) if random.random() < 0.4 else None,
        open_limps="anyone" if random.random() < 0.25 and seats < 7 else "blinds",
        max_entrants=3 if seats > 4 else None,
    )
    game = PreflopGame(stacks=tuple(stacks), small_blind=0.5, big_blind=1, sizes=sizes)
    if kind == "cash":
        return game.but(rake=random_rake(random))
    game = game.but(ante=0.125 if seats > 3 or random.random() < 0.5 else 0)
    if kind == "chips":
        return game
    others = int(random.integers(1, 9)) if seats < 3 or random.random() < 0.4 else 0
    paid = max(seats + others - int(random.integers(4)), 2)
    payouts = random.uniform(0.55, 0.9) ** np.arange(paid)
    if paid < seats + others and random.random() < 0.3:  # a satellite
        payouts[:] = 1
    icm = Icm(payouts=tuple(payouts), other_stacks=tuple(depth * random.lognormal(0, 0.6, others)))
    bounties = payouts.mean() * random.uniform(0.1, 0.6) * random.lognormal(0, 0.6, seats)
    return game.but(icm=icm, bounties=tuple(bounties) if random.random() < 0.45 else ())


def random_rake(random: Random) -> Rake | None:
    cap = None if random.random() < 0.15 else random.lognormal(np.log(3), 0.9)
    percent = random.uniform(2, 12) if random.random() < 0.5 else 5
    return None if random.random() < 0.2 else Rake(percent=percent, cap=cap)


def ending_at(solution: Solution, node: int, ranges: Floats, pair: tuple[int, int] = (0, 1)) -> Ending:
    """Between two of the players who see that flop, whose `ranges` these are."""
    game, table = solution.game, solution.at_node(node).flop
    assert table
    betting = [seat for seat in table.contenders if table.stacks[seat]]
    seats = [betting[place] for place in pair]
    bounties = [game.bounties[game.order[seat]] if game.bounties else 0 for seat in seats]
    players = tuple(
        Player(name=game.names[seat], stack=table.stacks[seat], range="random", bounty=bounty)
        for seat, bounty in zip(seats, bounties, strict=True)
    )
    others = [stack for seat, stack in enumerate(table.stacks) if stack and seat not in seats]
    icm = game.icm.but(other_stacks=(*others, *game.icm.other_stacks)) if game.in_prizes else None
    return Ending(ranges, Scenario(pot=table.in_play, players=players, rake=game.rake, icm=icm))


def endings_of(game: PreflopGame, count: int, random: Random) -> Iterator[Ending]:
    """Pairs from multiway flops are among them, since those are priced from heads-up values too."""
    solution = solve_preflop(game, _ROUGHLY)
    batches = flops_of(solution)
    found = [each for nodes, _, flops in batches for each in zip(nodes.tolist(), flops.ranges, strict=True)]
    if not found:
        return
    crowds = np.array([len(ranges) for _, ranges in found])
    # An error costs more in a large pot, and narrow ranges are the hardest to learn.
    pots = solution.tree.put_in[[node for node, _ in found]].sum(axis=1)
    weights = pots * np.concatenate([chances for _, chances, _ in batches]) ** _FLATTENED / (crowds - 1) ** 4
    weights = (1 - _UNREACHED) * weights / weights.sum() + _UNREACHED / len(weights)
    for index in random.choice(len(found), count, p=weights / weights.sum()):
        node, ranges = found[index]
        first, second = sorted(random.choice(len(ranges), 2, replace=False).tolist())
        ending = ending_at(solution, node, ranges[[first, second]].astype(float), (first, second))
        lost, won, _, _ = (ending := _disturbed(ending, random)).worths()
        if (won - lost).min() > 1e-6:  # A runaway leader in a satellite has nothing to play for.
            yield ending


def _disturbed(ending: Ending, random: Random) -> Ending:
    scenario, ranges = ending.scenario, np.array([noised(hands, random) for hands in ending.ranges])
    if random.random() < 0.12:
        ranges = ranges[::-1]
    spread = 1.0 if random.random() < 0.15 else 0.25
    pot = max(scenario.pot * random.lognormal(0, spread), ending.stack / 200)
    rake = random_rake(random) if scenario.rake or (not scenario.icm and random.random() < 0.2) else None
    return Ending(ranges, scenario.but(pot=pot, rake=rake))


def noised(hands: Floats, random: Random) -> Floats:
    traits, kind = hand_traits(), random.random()
    taste = traits @ random.normal(size=traits.shape[1])
    taste = (taste - taste.mean()) / taste.std()
    if kind < 0.3:
        return hands
    if kind < 0.65:  # more of some kinds of hand, and fewer of others
        hands = hands / (hands + (1.05 - hands) * np.exp(random.uniform(0.5, 2.5) * taste))
    else:  # mixed with, or replaced by, the best hands as someone sees them, perhaps without the very best
        order = np.argsort(-traits[:, 0] / traits[:, 0].std() + random.uniform(0, 0.8) * taste)
        place, width = np.empty(HANDS), min(float(hands @ DEALT + 0.01) * random.lognormal(0.1, 0.6), 1)
        place[order] = DEALT[order].cumsum() - DEALT[order]
        top = random.uniform(0, 0.12) * (random.random() < 0.3)
        own = np.where(place < top, 0.1, place <= top + width)
        hands = hands + min(random.uniform(0, 1.4), 1) * (own - hands)
    return np.asarray(hands / hands.max())
