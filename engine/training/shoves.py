"""Shove or fold, at tables whose stacks are drawn from a span."""

from dataclasses import dataclass

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_cards, combo_of
from engine.payouts.lobby import payouts_line
from engine.review.shoves import CLOSE
from engine.scenario.file import scenario_text
from engine.scenario.spot import Move
from engine.solver.shoves.charts import Charts, ShoveChart, solve_charts
from engine.solver.shoves.seating import Seating
from engine.solver.shoves.spot import chart_scenario, moves_before
from engine.text.shoves import basis, hand_story, headline
from engine.training.obvious import OBVIOUS, plain_cells
from engine.training.question import MIXED, Deal, Grid, Question, Random, Reply, Scene, ante_note

_HANDS_AT_A_TABLE, _MOST_TRIES = 8, 5000


@dataclass
class ShoveDrill:
    seating: Seating  # its blinds, antes and prizes, and without a span its stacks and locks too
    span: tuple[float, float] | None = (3, 15)  # in big blinds
    actions: tuple[str, ...] = ("shove", "call")
    skip_obvious: bool = False
    _charts: Charts | None = None
    _dealt: int = 0

    def deal(self, random: Random, job: Job) -> Deal:
        if not self._charts or (self.span and self._dealt >= _HANDS_AT_A_TABLE):
            self._charts, self._dealt = self._table(random, job), 0
        self._dealt += 1
        charts, seats = self._charts, len(self.seating.stacks)
        for tries in range(_MOST_TRIES):
            job.check()
            deck, hero, facing = random.permutation(52).tolist(), random.integers(seats), tuple[int, ...]()
            for seat in range(hero + 1):
                chart, combo = charts.at(seat, facing), combo_of(*deck[2 * seat : 2 * seat + 2])
                facing += (seat,) * bool(chart and random.random() < chart.hands[CELL_OF[combo]])
            if not chart or chart.turn.forced or chart.action not in self.actions:
                continue
            # Where every hand is obvious, an obvious one is better than none.
            if not (self.skip_obvious and tries < _MOST_TRIES / 2 and _is_obvious(charts, chart, combo)):
                return _deal(charts, chart, combo)
        raise InputError("this table hardly ever has such a decision")

    def _table(self, random: Random, job: Job) -> Charts:
        seating = self.seating
        if self.span:
            depths = (2 * random.uniform(*self.span, len(seating.stacks))).round() / 2
            stacks = tuple((depths * seating.big_blind).tolist())
            terms = seating.terms.but(average_stack=None)
            seating = seating.but(stacks=stacks, terms=terms, other_stacks=(), locks={})
        return solve_charts(seating.setup(), seating.locks_that_apply, job=job)


def _is_obvious(charts: Charts, chart: ShoveChart, combo: int) -> bool:
    if abs(chart.gains[CELL_OF[combo]]) > OBVIOUS * charts.pot_worth[chart.turn.seat]:
        return True
    gains = chart.gains[CELL_OF]
    return bool(plain_cells(1.0 * np.array([gains < 0, gains >= 0]), np.ones(COMBOS))[CELL_OF[combo]])


def _deal(charts: Charts, chart: ShoveChart, combo: int) -> Deal:
    setup, seat, cell = charts.setup, chart.turn.seat, int(CELL_OF[combo])
    past: list[Move] = moves_before(charts, chart)
    table = past[-1].after if past else setup.posted()
    antes = table.in_play - sum(table.bets)
    notes = [ante_note(antes / setup.big_blind)] if antes > 1e-9 else []
    if setup.in_prizes:
        left = len(setup.stacks) + len(setup.icm.outside)
        notes.append(
            f"{left:,} left, {len(setup.icm.payouts):,} paid: {payouts_line(setup.icm.payouts):.90}."
        )
    if any(setup.bounties):
        heads = ", ".join(
            f"{name} {bounty:g}" for name, bounty in zip(setup.seats, setup.bounties, strict=True)
        )
        notes.append(f"A knockout pays: {heads}.")
    notes += [
        f"Read: {headline(charts, each)}."
        for each in charts.charts.values()
        if each.locked and each is not chart
    ]
    scene = Scene.of(setup.seats, table, past, (), combo_cards(combo), setup.big_blind, notes[:5])

    scale, worth = 1 if setup.in_prizes else setup.big_blind, float(charts.pot_worth[seat])
    gain, often = float(chart.gains[cell]), float(chart.hands[cell])
    close = abs(gain) < CLOSE * worth
    # A locked chart is the user's read, not best play, so only the gain can judge it.
    folds, enters = (close or (not chart.locked and share >= MIXED) for share in (1 - often, often))
    label = f"Call {scene.amount(scene.to_call)}" if chart.turn.facing else "All in"
    choices = (
        Reply(label="Fold", do="fold", right=folds or gain < 0, ev=0.0, frequency=1 - often),
        Reply(
            label=label,
            do="call" if chart.turn.facing else "raise",
            right=enters or gain >= 0,
            ev=gain / scale,
            frequency=often,
        ),
    )
    plays = chart.hands[CELL_OF]
    question = Question(
        kind="Short stack, " + ("facing a shove" if chart.turn.facing else "first in"),
        scene=scene,
        choices=choices,
        unit="in prize money" if setup.in_prizes else "bb",
        blind_worth=max(worth * setup.big_blind / charts.pot / scale, 1e-12),
        reason=hand_story(charts, chart, cell),
        basis=basis(charts),
        grid=Grid.of(headline(charts, chart), np.ones(COMBOS), [1 - plays, plays]),
    )
    return Deal(question, lambda _: question.but(study=scenario_text(chart_scenario(charts, chart, combo))))
