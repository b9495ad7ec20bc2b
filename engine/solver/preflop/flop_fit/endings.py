"""The endings to fit on: those of the preflop solver's own games, disturbed to cover what users will lock."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Floats
from engine.scenario.model import Player, Scenario
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_features import Flops, hand_traits
from engine.solver.preflop.flop_fit.solves import Crowded, Ending
from engine.solver.preflop.game import PreflopGame, PreflopSizes
from engine.solver.preflop.multiway_fit.solver import Stakes
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import flops_of, solve_preflop
from engine.table.settlement import Icm, Rake

Random = np.random.Generator

_ROUGHLY = 0.0004  # big blinds, times the square of the number of players
_ALIKE = 3  # So many endings in a row differ only in their ranges, which saves building and paying a tree.
_SEATS = (2, 3, 4, 6, 3, 2, 6, 4, 5, 3, 8, 6, 2, 4, 9, 7)
_FLATTENED = 0.5  # An ending is drawn by this power of its pot times its chance,
_UNREACHED = 0.15  # but this share are drawn whatever their chance.
_MOST_BEND = 6  # Multiway, utilities further than this many times from the chips are left out.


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


def ending_at(solution: Solution, node: int, ranges: Floats) -> Ending:
    game, table = solution.game, solution.at_node(node).flop
    assert table
    seats = [seat for seat in table.contenders if table.stacks[seat]]
    bounties = [game.bounties[game.order[seat]] if game.bounties else 0 for seat in seats]
    players = tuple(
        Player(name=game.names[seat], stack=table.stacks[seat], range="random", bounty=bounty)
        for seat, bounty in zip(seats, bounties, strict=True)
    )
    others = [stack for seat, stack in enumerate(table.stacks) if stack and seat not in seats]
    icm = game.icm.but(other_stacks=(*others, *game.icm.other_stacks)) if game.in_prizes else None
    return Ending(ranges, Scenario(pot=table.in_play, players=players, rake=game.rake, icm=icm))


class SolvedGame:
    """A game's flops, to draw from."""

    def __init__(self, number: int) -> None:
        self.game = random_game(number, np.random.default_rng(number))
        self.solution = solve_preflop(self.game, _ROUGHLY * len(self.game.stacks) ** 2)
        # The later batches of as many players have others all in beside them.
        self.batches = {batch.flops.ranges.shape[1]: batch for batch in flops_of(self.solution)[::-1]}

    def draw(self, players: int, count: int, random: Random) -> Iterator[tuple[int, Flops]]:
        """Nodes, each with its fields of `Flops` alone."""
        if players not in self.batches:
            return
        nodes, chances, flops = self.batches[players]
        # The endings with little left to bet are by far the most in number, and have the least to teach.
        evenly = flops.stack_to_pot / (flops.stack_to_pot + 2) + 1e-9
        weights = evenly * (self.solution.tree.put_in[nodes].sum(axis=1) * chances + 1e-12) ** _FLATTENED
        weights = (1 - _UNREACHED) * weights / weights.sum() + _UNREACHED * evenly / evenly.sum()
        for at in random.choice(len(nodes), count, p=weights / weights.sum()):
            yield int(nodes[at]), flops.only(int(at))


def endings_of(game: SolvedGame, count: int, random: Random) -> Iterator[Ending]:
    """Heads-up."""
    for node, flops in game.draw(2, count // _ALIKE, random):
        ending = _with_other_stakes(ending_at(game.solution, node, flops.ranges.astype(float)), random)
        lost, won, _, _ = ending.worths()
        if (won - lost).min() > 1e-6:  # A runaway leader in a satellite has nothing to play for.
            for _ in range(_ALIKE):
                yield ending._replace(ranges=_disturbed(ending.ranges, random))


def crowded_at(solution: Solution, node: int, flops: Flops) -> Crowded:
    """`flops` has that ending's fields alone."""
    table = solution.at_node(node).flop
    assert table
    stacks = np.array([table.stacks[seat] for seat in table.contenders if table.stacks[seat]])
    stacks = np.minimum(stacks, np.sort(stacks)[-2]) / table.in_play
    stakes = Stakes(stacks, float(flops.rake), float(flops.rake_cap), flops.wins, flops.losses)
    return Crowded(flops.ranges.astype(float), stakes)


def crowded_endings(game: SolvedGame, players: int, count: int, random: Random) -> Iterator[Crowded]:
    """A fourth player takes after one of three."""
    for node, flops in game.draw(3, count, random):
        places = np.insert(np.arange(3), random.integers(4, size=players - 3), random.integers(3))
        ranges, stakes = crowded_at(game.solution, node, flops)
        stacks, swings = stakes.stacks[places], np.array([flops.wins - 1, -flops.losses])[:, places]
        if not ((swings > stacks / _MOST_BEND) & (swings < stacks * _MOST_BEND)).all():
            continue
        deeper = min(random.lognormal(0, 1.0 if random.random() < 0.15 else 0.25), 100 / stacks.max())
        deeper *= 3 / players
        rake = random_rake(random) if game.game.rake else None
        pot = game.solution.tree.put_in[node].sum()
        cap = rake.cap * deeper / pot if rake and rake.cap is not None else np.inf
        wins, losses = 1 + swings[0] * deeper, -swings[1] * deeper
        stakes = Stakes(stacks * deeper, rake.percent if rake else 0, cap, wins, losses)
        yield Crowded(_disturbed(ranges[places], random), stakes)


def _disturbed(ranges: Floats, random: Random) -> Floats:
    ranges = np.array([_noised(hands, random) for hands in ranges])
    return np.roll(ranges, random.integers(1, len(ranges)), axis=0) if random.random() < 0.1 else ranges


def _with_other_stakes(ending: Ending, random: Random) -> Ending:
    scenario, spread = ending.scenario, 0.8 if random.random() < 0.15 else 0.2
    pot = max(scenario.pot * random.lognormal(0, spread), ending.stack / 200)
    rake = random_rake(random) if scenario.rake or (not scenario.icm and random.random() < 0.2) else None
    return ending._replace(scenario=scenario.but(pot=pot, rake=rake))


def _noised(hands: Floats, random: Random) -> Floats:
    traits, kind = hand_traits(), random.random()
    taste = traits @ random.normal(size=traits.shape[1])
    taste = (taste - taste.mean()) / taste.std()
    if kind < 0.4:
        return hands
    if kind < 0.8:  # more of some kinds of hand, and fewer of others
        taste += random.normal(0, random.uniform(0, 1), HANDS)
        hands = hands / (hands + (1.05 - hands) * np.exp(random.uniform(0.5, 2.5) * taste))
    else:  # mixed with, or replaced by, the best hands as someone sees them, perhaps without the very best
        order = np.argsort(-traits[:, 0] / traits[:, 0].std() + random.uniform(0, 0.8) * taste)
        place, width = np.empty(HANDS), min(float(hands @ DEALT + 0.01) * random.lognormal(0.1, 0.6), 1)
        place[order] = DEALT[order].cumsum() - DEALT[order]
        top = random.uniform(0, 0.12) * (random.random() < 0.3)
        own = np.where(place < top, 0.1, place <= top + width)
        hands = hands + min(random.uniform(0, 1.4), 1) * (own - hands)
    return np.asarray(hands / hands.max())
