"""The flop that a line leads to, as a scenario to solve."""

from engine.base.errors import InputError
from engine.scenario.model import Scenario
from engine.solver.kept.setup import Setup, Sizing, scenario_of, with_sizes
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solution import Point, range_text


def flop_scenario(game: PreflopGame, point: Point, board: str, detail: Sizing = "Standard") -> Scenario:
    """With the line's ranges, pot and stacks, the game's rake or prizes, and usual sizes."""
    table = point.flop
    if not table or len(seats := table.contenders) != 2:
        raise InputError("Only a flop with two players can be solved")
    raisers = [move.seat for move in point.moves if move.aggressive]
    setup = Setup(
        names=(point.names[seats[0]], point.names[seats[1]]),
        hero=point.names[seats[1]],
        ranges=tuple(map(range_text, point.ranges.values())),  # type: ignore[arg-type]
        aggressor=seats.index(raisers[-1]) if raisers else None,
        pot=table.in_play,
        stack=min(table.stacks[seat] for seat in seats),
        board=board,
    )
    scenario = scenario_of(with_sizes(setup, detail))
    bounties = game.bounties or (0,) * len(game.stacks)
    folded = [stack for seat, stack in enumerate(table.stacks) if seat not in seats]
    return scenario.but(
        players=[
            player.but(stack=table.stacks[seat], bounty=bounties[game.order[seat]])
            for player, seat in zip(scenario.players, seats, strict=True)
        ],
        big_blind=game.big_blind,
        rake=game.rake,
        icm=game.icm.but(other_stacks=(*folded, *game.icm.other_stacks)) if game.in_prizes else None,
    )
