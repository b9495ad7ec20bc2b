"""`analyse`: a scenario in, every line's figures out."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from engine.base.arrays import ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.tree.dealer import Measure
from engine.tree.deciding import (
    DEFAULT_ACCURACY,
    Request,
    check_accuracy,
    range_play,
    starting_ranges,
    typed_play,
)
from engine.tree.figures import Figures
from engine.tree.notices import notices, samples_strengths
from engine.tree.profile import StrategyProfile
from engine.tree.reach import weighed
from engine.tree.results import BestAction, Line, Notice
from engine.tree.size import turns_to_estimate
from engine.tree.walk import Walk


@dataclass(frozen=True, eq=False)
class Analysis:
    ev: Mapping[str, float]  # by player
    ev_errors: Mapping[str, float]
    exact: bool  # no deal was sampled, and no leaf estimated
    error: float  # of the hero's EV
    lines: Mapping[str, Line]
    choices: Mapping[str, BestAction]  # by the line of each of the hero's decisions
    chip_ev: float | None  # the hero's, under ICM
    chip_ev_error: float
    exploitability: float | None  # with an equilibrium: the mean of `gains`
    gains: Mapping[str, float]  # from deviating alone, in percent of the chips in play or of the prize pool
    warnings: tuple[Notice, ...]
    final: bool  # False for an early estimate
    play: StrategyProfile = field(repr=False)
    figures: Figures = field(repr=False)

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def scenario(self) -> Scenario:
        return self.game.scenario

    @property
    def meaningful(self) -> bool:
        """False while a solve is so far from the equilibrium that no advice should be drawn from it."""
        return self.play.solution is None or self.play.solution.meaningful

    def by_card(self, line: str, cards: Cards = ()) -> dict[Cards, tuple[float, float]]:
        """For a line that goes on to a deal: each card's (or sampled flop's) chance, and the hero's EV on it.

        `cards` fixes the deals before that one; otherwise they are averaged.
        """
        return self.figures.by_card(line, cards)

    def lines_given(self, cards: Cards) -> Mapping[str, Line]:
        """The lines once `cards` are known to come. Those of earlier streets stay as they are."""
        return self.figures.lines(cards) if cards else self.lines

    def choices_given(self, cards: Cards) -> Mapping[str, BestAction]:
        return self.figures.choices(_slack(self.play), cards) if cards else self.choices


def analyse(
    scenario: Scenario | Game,
    *,
    accuracy: float | None = None,
    job: Job | None = None,
    previous: Analysis | None = None,
    on_estimate: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Price every line. Raises `InputError` if the scenario cannot be played.

    An equilibrium is solved until its exploitability is `accuracy` percent, starting from the `previous` one.
    `on_estimate` hears early results of slow work.
    """
    game = scenario if isinstance(scenario, Game) else build_game(scenario)
    scenario, job = game.scenario, job or Job()
    check_accuracy(accuracy)
    if scenario.typed:
        return report(typed_play(game, job), job, final=True)

    def estimate(play: StrategyProfile) -> None:
        if on_estimate:
            on_estimate(report(play, job, final=False))

    ranges = starting_ranges(game, job)
    accuracy = accuracy or scenario.accuracy or DEFAULT_ACCURACY
    solution = previous.play.solution if previous else None
    request = Request(job, accuracy, solution, estimate if on_estimate else None)
    if on_estimate and len(game.choosers) < 2 and (turns := turns_to_estimate(game, ranges)):
        # A few cards can block what the whole deck allows. A real fault is raised again below.
        with suppress(InputError):
            estimate(range_play(game, ranges, request, turns))
    return report(range_play(game, ranges, request), job, final=True)


def price_actions(scenario: Scenario | Game, line: str, job: Job | None = None) -> dict[str, float]:
    """The hero's `ev_all` for each action at one decision, without the work of pricing other lines."""
    game, job = scenario if isinstance(scenario, Game) else build_game(scenario), job or Job()
    node, request = game.node(line), Request(job, game.scenario.accuracy or DEFAULT_ACCURACY)
    play = (
        typed_play(game, job)
        if game.scenario.typed
        else range_play(game, starting_ranges(game, job), request)
    )
    play, start = play.given_hand()
    seat, reach = node.table.seat, play.reach_at(line, start)
    walk = Walk(play.leaves, play.strategies, seat, Measure(game.spot.hero), job)
    mass = play.dealer.masses(node.depth, seat, reach)
    offered = weighed(reach[seat], mass).sum()
    return {
        child.line: float(ratio(weighed(reach[seat], walk.values(child, reach, mass)).sum(), offered))
        for child in node.children
    }


def _slack(play: StrategyProfile) -> float | None:
    """No margin means anything until the solve does."""
    return None if not play.solution else play.slack if play.solution.meaningful else math.inf


def report(play: StrategyProfile, job: Job, final: bool) -> Analysis:
    game, solution, figures = play.game, play.solution, Figures.of(play, job)
    names, hero = game.scenario.names, game.spot.hero
    evs = {name: ev for seat, name in enumerate(names) if (ev := figures.totals.get(Measure(seat)))}
    chips = figures.totals.get(Measure(hero, "chips"))
    gains = {names[seat]: gain for seat, gain in solution.gains.items()} if solution else {}
    if game.scenario.typed and len(seats := game.choosers) > 1:
        gains = {names[seat]: 0.0 for seat in seats}  # Found exactly, from the bottom up.
    errors = {name: math.hypot(ev.error, figures.leaves.error) for name, ev in evs.items()}
    return Analysis(
        ev={name: ev.value for name, ev in evs.items()},
        ev_errors=errors,
        exact=figures.leaves.exact and not samples_strengths(game),
        error=errors[names[hero]],
        lines=figures.lines(),
        choices=figures.choices(_slack(play)),
        chip_ev=chips.value if chips else None,
        chip_ev_error=chips.error if chips else 0.0,
        exploitability=sum(gains.values()) / len(gains) if gains else None,
        gains=gains,
        warnings=tuple(notices(play, final)),
        final=final,
        play=play,
        figures=figures,
    )
