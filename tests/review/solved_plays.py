"""Hands played by a whole table's solve, at tables and sizes that the grader has to solve for itself.

`python -m tests.review.solved_plays [DECISIONS]` prints how often its plays, and losing ones, are mistakes.
"""

import sys
from typing import NamedTuple

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.opponents.pool.choice import game_kind, population_for
from engine.payouts.structures import Terms
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting
from engine.solver.preflop.finishes import DEALT
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import solve_preflop

_RARE = 1e-3


def game_of(stacks, **fields):
    return PreflopGame.from_data({"stacks": stacks, "small_blind": 0.5, "big_blind": 1} | fields)


def _sizes(opens, three_bets, four_bets="2.4x", **more):
    return {"opens": [opens], "three_bets": [three_bets], "four_bets": [four_bets]} | more


GAMES = {
    "cash, six, 100 bb": game_of((100,) * 6, rake={"percent": 5, "cap": 4}, sizes=_sizes("2.2x", "3.4x")),
    "cash, six, 45 to 160 bb": game_of(
        (70, 45, 130, 100, 160, 85), rake={"percent": 4.5, "cap": 1.5}, sizes=_sizes("3x", "3x")
    ),
    "tournament, eight, 20 bb": game_of((20.125,) * 8, ante=0.125, sizes=_sizes("2x", "2.8x")),
    "tournament, eight, 40 bb": game_of((40.125,) * 8, ante=0.125, sizes=_sizes("2.2x", "3.2x")),
    "tournament, six, 8 to 45 bb": game_of((14, 45, 8, 27, 19, 33), big_blind_ante=1),
    "final table of five, ICM": game_of(
        (42, 18, 60, 25, 11), big_blind_ante=1, icm={"payouts": (30, 21, 15, 11, 8)}
    ),
    "three-handed, 15 bb": game_of((15,) * 3),
    "three-handed, 25 bb": game_of((25,) * 3, sizes=_sizes("2x", "3x")),
    "heads-up, 11 bb": game_of((11,) * 2),
    "heads-up, 28 bb": game_of((28,) * 2, sizes=_sizes("2x", "2.7x")),
    "heads-up, 70 bb": game_of((70,) * 2, sizes=_sizes("2.3x", "3.5x")),
}


class Play(NamedTuple):
    hand: PlayedHand  # Its last action is the one in question.
    setting: Setting
    line: str
    loss: float  # by the solve, in big blinds

    @property
    def spot(self):
        *_, last = spots_of(self.hand, self.hand.hero, self.setting)
        return last


def hand_of(game, moves, cards, scale=1.0):
    """The last to move holds the `cards`."""
    start, seats, hero = game.table(), len(game.stacks), moves[-1].seat
    stacks, big = [game.stacks[seat] for seat in game.order], game.names.index("BB")
    return PlayedHand(
        site="PokerStars",
        names=game.names,
        stacks=tuple(scale * stack for stack in stacks),
        antes=tuple(scale * ante for ante in start.paid),
        dead=tuple(scale * start.middle[0].amount * (seat == big) for seat in range(seats)),
        blinds=tuple(scale * bet for bet in start.bets),
        big_blind=scale * game.big_blind,
        big_blind_seat=big,
        first=start.seat,
        actions=tuple(PlayedAction(m.seat, m.do, scale * m.to, 0, at) for at, m in enumerate(moves)),
        board=(),
        cards=tuple(cards if seat == hero else () for seat in range(seats)),
        face_up=tuple(seat == hero for seat in range(seats)),
        put_in=(0,) * seats,
        won=None,
        total_pot=0,
        rake=0,
        seats_listed=seats,
        hero=hero,
        tournament="" if game.rake else "1",
    )


def setting_of(game, hand):
    terms = Terms(payouts=game.icm.payouts) if game.in_prizes else None
    return Setting(population_for(hand), game.rake, terms=terms, game=game_kind(hand))


def points_of(solution, count, random):
    """Rare decisions are drawn more often than they come up."""
    reach = solution.reach * (solution.tree.child_count > 1)
    weights = np.sqrt(reach * (reach > _RARE))
    count = min(count, np.count_nonzero(weights))
    points = map(solution.at_node, random.choice(len(reach), count, False, weights / weights.sum()).tolist())
    return [point for point in points if not point.rough]


def plays_at(solution, point, count, random, *, losing):
    """The solve's own plays, or those that lose 0.5 to 3 big blinds, with hands as they come there."""
    game, evs = solution.game, np.array([choice.evs for choice in point.choices])
    blind = game.worth_of(game.big_blind)[game.order[point.table.seat]] / game.big_blind
    losses = (evs.max(axis=0) - evs) / blind
    chances = (losses >= 0.5) & (losses <= 3) if losing else np.array([c.hands for c in point.choices])
    weights = (chances * point.reach * DEALT).ravel()
    for drawn in random.choice(len(weights), count, p=weights / weights.sum()) if weights.any() else ():
        action, cell = divmod(drawn, len(DEALT))
        cards = combo_cards(int(random.choice(np.flatnonzero(cell == CELL_OF))))
        hand = hand_of(game, (*point.moves, point.choices[action].move), cards)
        yield Play(hand, setting_of(game, hand), point.choices[action].line, float(losses[action, cell]))


def graded_wrong(solution, points, count, random, *, losing):
    """For each of some plays: itself, and whether it is graded a mistake or a blunder."""
    for point in points_of(solution, points, random):
        for play in plays_at(solution, point, count, random, losing=losing):
            yield play, grade(play.spot, Job()).grade in ("mistake", "blunder")


def main(points):
    for name, game in GAMES.items():
        solution, random = solve_preflop(game), np.random.default_rng(1)
        own, losing = (
            [wrong for _, wrong in graded_wrong(solution, points, 6, random, losing=losing)]
            for losing in (False, True)
        )
        print(f"{name}: {np.mean(own):.1%} of {len(own)} own, {np.mean(losing):.0%} of {len(losing)} losing")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
