"""Adding up a strategy profile: walks of the tree, turned into the figures of each line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job, spread
from engine.cards.deck import Cards
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.tree.dealer import Dealer, Measure
from engine.tree.estimate import Estimate
from engine.tree.leaves import Leaves
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, weighed
from engine.tree.results import BestAction, Line
from engine.tree.walk import TIE, LazyStrategies, TallyWalk, Walk

_MIXED = 0.05  # how often a hand must take an action for it to be part of its mix


@dataclass(frozen=True, eq=False)
class Figures:
    leaves: Leaves
    tally_walks: Mapping[tuple[int, Measure], TallyWalk]  # by the seat that looks, and what it measures
    totals: Mapping[Measure, Estimate]  # at the root

    @property
    def dealer(self) -> Dealer:
        return self.leaves.dealer

    @classmethod
    def of(cls, play: StrategyProfile, job: Job) -> "Figures":
        game, hero = play.game, play.game.spot.hero
        play, start = play.given_hand()
        leaves, dealer = play.leaves, play.dealer
        actors = sorted({hero} | {node.table.seat for node in game.decisions})
        measures = [Measure(hero), Measure(hero, "chips")][: 1 + game.scenario.in_prizes]
        wanted = [(seat, measure) for measure in measures for seat in actors]
        wanted += [(hero, Measure(seat, "busted")) for seat in _at_risk(game)]
        tally_walks = {key: TallyWalk(leaves, play.strategies, *key, job) for key in wanted}
        if isinstance(play.strategies, LazyStrategies):
            play.strategies.tally(list(tally_walks.values()), start, job)

        others = [s for s in range(len(start)) if s != hero and (not game.scenario.typed or len(start) == 2)]
        # Without rake or prizes, what the last player wins is what the others leave.
        derived = others.pop() if others and not (game.scenario.rake or game.scenario.in_prizes) else None
        walks = [
            *tally_walks.values(),
            *(Walk(leaves, play.strategies, hero, Measure(s), job) for s in others),
        ]
        sums = spread(lambda walk: _root_sums(walk, start), walks, job, None if dealer.worth_threads else 1)

        mass = dealer.by_sample(weighed(start[hero], dealer.masses(0, hero, start)))
        totals = {
            walk.measure: Estimate.ratio(dealer.by_sample(total), mass) or Estimate(0.0)
            for walk, total in zip(walks, sums, strict=True)
            if walk.seat == hero
        }
        if derived is not None:
            totals[Measure(derived)] = Estimate(float(game.spot.table.in_play))
            for seat in (hero, *others):
                totals[Measure(derived)] = totals[Measure(derived)].minus(totals[Measure(seat)])
        return cls(leaves, tally_walks, totals)

    def lines(self, cards: Cards = ()) -> dict[str, Line]:
        """Every line, given that `cards` come next. Lines that they make impossible are left out."""
        game = self.dealer.game
        reach, parts = {"": Estimate(1.0)}, {}
        for line, node in game.nodes.items():
            if line and parent_of(line) in reach and (figures := self._line(node, cards)):
                reach[line] = reach[parent_of(line)].times(figures[0])
                parts[line] = figures

        lines: dict[str, Line] = {}
        for line, (frequency, ev, ev_all) in reversed(parts.items()):
            node, contribution = game.nodes[line], frequency.times(ev)
            below = [lines[child.line] for child in node.children if child.line in lines]
            lines[line] = Line(
                player=game.scenario.names[node.move.seat],
                frequency=frequency.value,
                reach=reach[line].value,
                ev=ev.value,
                ev_all=ev_all.value,
                contribution=contribution.value,
                frequency_error=frequency.error,
                reach_error=reach[line].error,
                ev_error=ev.error,
                ev_all_error=ev_all.error,
                contribution_error=contribution.error,
                unfinished=float(
                    sum(child.frequency * child.unfinished for child in below) + node.unfinished
                ),
                **(self._tournament(node, cards) if game.scenario.in_prizes else {}),
            )
        return dict(reversed(lines.items()))

    def choices(self, slack: float | None = None, cards: Cards = ()) -> dict[str, BestAction]:
        """With an equilibrium, `slack` is what the solve left to gain: a smaller margin means nothing."""
        game = self.dealer.game
        mine = (node for node in game.decisions if node.table.actor == game.spot.hero)
        return {node.line: choice for node in mine if (choice := self._choice(node, slack, cards))}

    def _choice(self, node: Node, slack: float | None, cards: Cards) -> BestAction | None:
        spot = self.dealer.game.spot
        found = {c.line: self._ev_all(c, Measure(spot.hero), cards) for c in node.children}
        evs = {line: ev for line, ev in found.items() if ev}
        if len(evs) < 2:
            return None
        mix: dict[str, float] = {}
        if slack is not None and node.spec.chooses_by == "best":
            tallies = self.tally_walks[spot.hero, Measure(spot.hero)].tallies
            for child in node.children:
                share = self._ratio(child, tallies[child.line].taken, tallies[child.line].offered, cards)
                if share and share.value >= _MIXED:
                    mix[child.line] = share.value
        # The EVs of actions that one hand mixes are level, but for noise that the frequencies do not have.
        ranked = sorted(mix, key=lambda line: -mix[line])[:2] if spot.hand is not None else []
        mixed = len(ranked) > 1
        while len(ranked) < 2:
            ranked.append(first_best({line: ev.value for line, ev in evs.items() if line not in ranked}))
        margin = evs[ranked[0]].minus(evs[ranked[1]])
        estimated = any(below.startswith((f"{ranked[0]}/", f"{ranked[1]}/")) for below in self._estimated)
        error = math.hypot(margin.error, self.leaves.error if estimated else 0)
        close = mixed or margin.value <= max(2 * error + (slack or 0), TIE)
        return BestAction(ranked[0], ranked[1], max(margin.value, 0), error, close, mixed)

    @cached_property
    def _estimated(self) -> list[str]:
        return [f"{end.line}/" for end in self.leaves.estimated]

    def by_card(self, line: str, cards: Cards = ()) -> dict[Cards, tuple[float, float]]:
        dealer, hero = self.dealer, self.dealer.game.spot.hero
        node = dealer.game.node(line)
        if not node.deals:
            return {}
        mass, value = (dealer.pool(node.depth, s) for s in self.tally_walks[hero, Measure(hero)].dealt[line])
        dealt, known = dealer.runouts.dealt(node.depth), dealer.runouts.dealt(node.depth - 1).shape[1]
        rows = dealer.runouts.matching(node.depth, cards[:known]) & (mass > 1e-12 * mass.max())
        keys, which = np.unique(dealt[rows, known:], axis=0, return_inverse=True)
        masses, values = (np.bincount(which.ravel(), sums[rows]) for sums in (mass, value))
        return {
            tuple(key): (float(part / masses.sum()), float(worth / part))
            for key, part, worth in zip(keys.tolist(), masses, values, strict=True)
        }

    def _line(self, node: Node, cards: Cards) -> tuple[Estimate, Estimate, Estimate] | None:
        hero = self.dealer.game.spot.hero
        tally = self.tally_walks[hero, Measure(hero)].tallies[node.line]
        frequency = self._ratio(node, tally.taken, tally.offered, cards)
        ev, ev_all = self._ev(node, Measure(hero), cards), self._ev_all(node, Measure(hero), cards)
        if frequency is None or not (either := ev or ev_all):
            return None
        ev_all = ev_all or either
        return frequency, either if frequency.value > 1e-12 else ev_all, ev_all

    def _tournament(self, node: Node, cards: Cards) -> dict[str, Any]:
        """The fields of a `Line` that only ICM fills."""
        game = self.dealer.game
        chips = Measure(game.spot.hero, "chips")
        ev, ev_all = self._ev(node, chips, cards), self._ev_all(node, chips, cards)
        busts = {
            game.scenario.names[measure.seat]: chance
            for _, measure in self.tally_walks
            if measure.kind == "busted"
            and (chance := self._ev(node, measure, cards))
            and chance.value > 1e-12
        }
        return {
            "chip_ev": ev.value if ev else None,
            "chip_ev_error": ev.error if ev else 0.0,
            "chip_ev_all": ev_all.value if ev_all else None,
            "busts": {name: min(chance.value, 1.0) for name, chance in busts.items()},
            "bust_errors": {name: chance.error for name, chance in busts.items()},
        }

    def _ev(self, node: Node, measure: Measure, cards: Cards) -> Estimate | None:
        tally = self.tally_walks[self.dealer.game.spot.hero, measure].tallies[node.line]
        return self._ratio(node, tally.value, tally.mass, cards)

    def _ev_all(self, node: Node, measure: Measure, cards: Cards) -> Estimate | None:
        tally = self.tally_walks[node.move.seat, measure].tallies[node.line]
        assert tally.value_all is not None
        return self._ratio(node, tally.value_all, tally.offered, cards)

    def _ratio(self, node: Node, tops: Floats, bottoms: Floats, cards: Cards) -> Estimate | None:
        dealer, depth = self.dealer, node.depth - node.deals
        if cards and depth:
            rows = np.repeat(dealer.runouts.matching(depth, cards), dealer.batches)
            rows &= bottoms > 1e-12 * bottoms.max()
            tops, bottoms = tops * rows, bottoms * rows
        if len(tops) > 1:
            tops, bottoms = dealer.by_sample(tops), dealer.by_sample(bottoms)
        return Estimate.ratio(tops, bottoms)


def first_best(evs: Mapping[str, float]) -> str:
    """The line with the highest EV; a tie goes to the one listed first."""
    top = max(evs.values())
    return next(line for line, ev in evs.items() if ev >= top - TIE)


def _root_sums(walk: Walk, start: Reach) -> Floats:
    if isinstance(walk, TallyWalk) and not walk.dealer.game.scenario.typed:
        from engine.tree import river  # It loads numba.

        if river.is_small_river(walk):
            return weighed(start[walk.seat], river.tally(walk, start))
    return weighed(start[walk.seat], walk.values(walk.dealer.game.root, start))


def _at_risk(game: Game) -> list[int]:
    """Under ICM, the seats that are all in at the end of some line."""
    endings = [node.settlement for node in game.nodes.values() if node.settlement and game.scenario.in_prizes]
    return [
        seat
        for seat in game.spot.table.contenders
        if any(not end.table.stacks[seat] and not end.pots.uncalled[seat] for end in endings)
    ]
