"""Every line's figures, once it is settled how each hand plays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.estimates import samples_strengths
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.tree.dealer import Measure
from engine.tree.figures import Figures
from engine.tree.profile import StrategyProfile
from engine.tree.results import BestAction, Line, QuickSolution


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
    def quick(self) -> bool:
        """The later streets were pooled, and `game` ends with the first."""
        return isinstance(self.play.solution, QuickSolution)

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


def _slack(play: StrategyProfile) -> float | None:
    """No margin means anything until the solve does."""
    return None if not play.solution else play.slack if play.solution.meaningful else math.inf


def report(play: StrategyProfile, job: Job, final: bool) -> Analysis:
    game, solution, figures = play.game, play.measured, Figures.of(play, job)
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
        final=final,
        play=play,
        figures=figures,
    )
