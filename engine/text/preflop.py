"""A preflop solve in a player's words: what it rests on, and how far to trust it."""

import math

from engine.solver.preflop.solution import Point, Solution


def situation(point: Point) -> str:
    """The line without its folds."""
    entered = [step for step in point.line.split(", ") if step and not step.endswith(" fold")]
    return f"{point.actor} after {', '.join(entered)}" if entered else f"{point.actor} first in"


def basis(solution: Solution) -> str:
    game, gap = solution.game, max(math.ceil(10_000 * solution.gap), 1) / 10_000
    unit = "prize money, by ICM" if game.in_prizes else "chips"
    free = " where it is not locked" if solution.locked.any() else ""
    worth = "the worth of " if game.in_prizes else ""
    sentences = [
        f"Solved in {unit}, with flops priced by a model.",
        f"Within that model, no seat gains more than {worth}{gap:g} bb a hand by playing otherwise{free}.",
    ]
    if len(game.stacks) > 2:
        sentences.append("With three or more players there may be other equilibria.")
    if not solution.settled:
        sentences.append("It has not settled to the accuracy asked for, so doubt the marginal hands.")
    return " ".join(sentences)
