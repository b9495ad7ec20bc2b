"""What is solved when the user has asked only for figures: nothing that takes much memory."""

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.memory import bytes_text
from engine.scenario.game import Game
from engine.solver.deciding import starting_ranges
from engine.solver.large import is_large, rough_bytes
from engine.solver.quick.solve import obstacle


class NotAskedFor(InputError):
    pass


def quick_unless_asked(game: Game, job: Job, *, prefers_quick: bool = False) -> bool:
    """Whether to solve it quickly. A large game that cannot be is refused."""
    if game.scenario.typed or len(game.choosers) < 2 or not game.depth:
        return False
    ranges = starting_ranges(game, job)
    large, fault = is_large(game, ranges), obstacle(game, ranges)
    if large and fault:
        size = bytes_text(rough_bytes(game, ranges))
        raise NotAskedFor(f"This tree needs an exact solve of up to {size}. Study > Solve exactly starts it")
    return (large or prefers_quick) and not fault
