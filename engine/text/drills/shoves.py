"""Questions that a shove chart answers."""

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_cards
from engine.scenario.file import scenario_text
from engine.solver.shoves.charts import Charts, ShoveChart
from engine.solver.shoves.spot import moves_before
from engine.table.betting import Do
from engine.text.drills.scenes import amount, ante_note, prize_note, scene_of
from engine.text.shoves import basis, chart_study, hand_story, headline
from engine.training.question import CLOSE, MIXED, Deal, Grid, Question, Random, Reply
from engine.training.shoves import ShoveDealer


class ShoveDrill(ShoveDealer):
    def deal(self, random: Random, job: Job) -> Deal:
        return _deal(*self.draw(random, job))


_SHOVE = 3  # pots, which is all that its colour needs to know


def _deal(charts: Charts, chart: ShoveChart, combo: int) -> Deal:
    setup, seat, cell = charts.setup, chart.turn.seat, int(CELL_OF[combo])
    past = moves_before(charts, chart)
    table = past[-1].after if past else setup.posted()
    antes = table.in_play - sum(table.bets)
    notes = [ante_note(antes / setup.big_blind)] if antes > 1e-9 else []
    if setup.in_prizes:
        notes.append(prize_note(setup))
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
    scene = scene_of(setup.seats, table, past, (), combo_cards(combo), setup.big_blind, notes[:5])

    scale, worth = 1 if setup.in_prizes else setup.big_blind, float(charts.pot_worth[seat])
    gain, often = float(chart.gains[cell]), float(chart.hands[cell])
    close = abs(gain) < CLOSE * worth
    # A locked chart is the user's read, not best play, so only the gain can judge it.
    folds, enters = (close or (not chart.locked and share >= MIXED) for share in (1 - often, often))
    label = f"Call {amount(scene, scene.to_call)}" if chart.turn.facing else "All in"
    do: Do = "call" if chart.turn.facing else "raise"
    choices = (
        Reply(label="Fold", do="fold", right=folds or gain < 0, ev=0.0, frequency=1 - often),
        Reply(
            label=label,
            do=do,
            size=_SHOVE * (do == "raise"),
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
    return Deal(question, lambda _: question.but(study=scenario_text(chart_study(charts, chart, combo))))
