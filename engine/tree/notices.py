"""What a reader must be told about how the figures were found."""

from collections.abc import Iterator

from engine.scenario.game import Game
from engine.table.betting import RIVER
from engine.tree.profile import StrategyProfile
from engine.tree.results import Notice


def samples_strengths(game: Game) -> bool:
    """The advisor faces several opponents, whose hands it samples unless there are two on the river."""
    past = zip(game.scenario.history, game.spot.history, strict=True)
    tables = [move.before for entry, move in past if entry.policy == "advisor"]
    tables += [node.table for node in game.decisions if node.spec.policy == "advisor"]
    return any(len(table.contenders) > 2 + (table.street == RIVER) for table in tables)


def notices(play: StrategyProfile, final: bool) -> Iterator[Notice]:
    game, dealer, solution = play.game, play.dealer, play.solution
    scenario = game.scenario
    if scenario.icm and not scenario.in_prizes:
        yield Notice("", "Chip EV only: this tournament has no payouts yet.")
    for node in game.choices:
        given = any(action.frequency is not None or action.hands is not None for action in node.spec.actions)
        if given and node.spec.policy is None:
            text = "This decision names no policy, so it plays best and its frequencies and hands are unused."
            yield Notice(node.line, text)
    if samples_strengths(game):
        yield Notice("", "The advisor samples against several opponents. The errors shown leave that out.")
    if final and dealer.runouts.sampled:
        flops = len(dealer.runouts.boards[1])
        what = "Play after the flop, and the exploitability, are" if solution else "Play after the flop is"
        yield Notice("", f"{what} judged on a sample of {flops} flops.")
    if final and game.choosers and dealer.samples_deals:
        text = "Best play is chosen on one sample of deals and scored on another, so it errs on the low side."
        yield Notice("", text)
    if final and solution and not play.leaves.exact and not game.spot.board and not game.depth:
        text = "Marginal hands follow the luck of the sampled deals. The Tournament place samples nothing."
        yield Notice("", text)
    if solution and (len(solution.gains) > 2 or scenario.in_prizes):
        why = "three or more players" if len(solution.gains) > 2 else "ICM"
        gains = ", ".join(f"{scenario.names[seat]} {gain:.2f}%" for seat, gain in solution.gains.items())
        yield Notice("", f"With {why}, convergence is not guaranteed. Gains from deviating alone: {gains}.")
    if final and solution and not solution.converged:
        text = f"Solving stopped after {solution.iterations:,} iterations, short of the accuracy asked for."
        yield Notice("", text)
