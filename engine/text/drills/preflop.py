"""Questions that a preflop chart answers."""

from functools import partial

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text, combo_cards
from engine.histories.played_hand import PlayedHand
from engine.scenario.file import scenario_text
from engine.scenario.spot import Move
from engine.text.drills.kinds import kind_in_hand
from engine.text.drills.scenes import move_label, scene_of
from engine.training.preflop import PreflopDealer
from engine.training.question import MIXED, Deal, Grid, Question, Random, Reply

STAGE_NAMES = ("First in", "Facing an open", "Facing a three-bet", "Facing a four-bet")  # by raises so far
_PRESET = "Judged by a model-made preset for 100 bb, not by a solver. Your own charts replace it."


class PreflopDrill(PreflopDealer):
    def deal(self, random: Random, job: Job) -> Deal:
        chart, names, hand, table, past, moves, combo, held, chances, own = self.draw(random, job)
        scene = scene_of(names, table, past, (), combo_cards(combo), 1.0)
        plays = list(zip(moves, chances[:, combo].tolist(), chances @ held / held.sum(), strict=True))
        choices = (
            Reply(label=move_label(move, scene, 1.0), do=move.do, right=often >= MIXED, frequency=often)
            for move, often, _ in plays
        )
        taken = [f"{move.do}s {often:.0%}" for move, often, _ in plays if often >= 0.005]
        does = f"always {taken[0].split()[0]}" if len(taken) == 1 else " and ".join(taken) + " of"
        whose, against = (
            "Your chart" if own else "The preset",
            f", against {chart.against}" if chart.against else "",
        )
        overall = " and ".join(f"{move.do}s {share:.0%}" for move, _, share in plays[1:])
        question = Question(
            kind=kind_in_hand(hand, len(past)),
            scene=scene,
            choices=tuple(choices),
            reason=f"{whose} {does} {cell_text(CELL_OF[combo])}. Of the whole range it {overall}.",
            basis="Judged by your own chart." if own else _PRESET,
            grid=Grid.of(f"{chart.position}, {STAGE_NAMES[chart.raises].lower()}{against}", held, chances),
        )
        return Deal(question, partial(_priced, question, hand, moves, self.population))


def _priced(question: Question, hand: PlayedHand, moves: list[Move], population: str, job: Job) -> Question:
    """A chart has no EVs. Review's are used, where it agrees that the chart's play is best."""
    # Imported here because they load numba, which a first drill must not wait for.
    from engine.review.grading import grade, spots_of
    from engine.review.setting import Settings
    from engine.text.played_spot import study_decision

    assert hand.hero is not None
    setting = Settings(population).of(hand, None, job)
    *_, spot = spots_of(hand, hand.hero, setting)
    spot.moves = moves
    evs = [option.ev for option in grade(spot, job).answer.options]
    study = scenario_text(study_decision(hand, spot.turn, setting).but(unit="bb"))
    if not question.choices[int(np.argmax(evs))].right:
        note = f"Against the {population} pool another play earns more, so no cost is counted."
        return question.but(study=study, basis=f"{question.basis} {note}")
    choices = [choice.but(ev=ev) for choice, ev in zip(question.choices, evs, strict=True)]
    basis = f"{question.basis} EVs are estimated against the {population} pool."
    return question.but(study=study, choices=choices, basis=basis)
