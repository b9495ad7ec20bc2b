"""Questions that a preflop solve, or the user's own chart, answers."""

from dataclasses import dataclass
from functools import partial

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text, combo_cards
from engine.histories.made_up import after_moves, new_hand
from engine.histories.played_hand import PlayedHand
from engine.payouts.structures import Terms
from engine.ranges.positions import positions
from engine.review.setting import Setting
from engine.scenario.file import scenario_text
from engine.solver.preflop.plan import Plan
from engine.text.drills.kinds import STAGE_NAMES, kind_in_hand
from engine.text.drills.scenes import ante_note, move_label, prize_note, scene_of
from engine.text.played_spot import study_decision
from engine.training.preflop import Decision, PreflopDealer
from engine.training.question import CLOSE, MIXED, Deal, Grid, Question, Random, Reply


@dataclass
class PreflopDrill:
    dealer: PreflopDealer
    population: str  # that the opponents play as in Study

    def deal(self, random: Random, job: Job) -> Deal:
        decision, combo = self.dealer.draw(random, job)
        point, game, names = decision.point, self.dealer.solution.game, self.dealer.names
        seat, cell = point.table.seat, CELL_OF[combo]
        hand = new_hand(
            len(names), tuple(game.stacks[at] for at in game.order), Plan.of(game).conditions.blinds
        )
        cards = [combo_cards(combo) if each == seat else () for each in range(len(names))]
        hand = after_moves(hand, point.moves, (), cards)._replace(hero=seat)
        scene = scene_of(names, point.table, point.moves, (), combo_cards(combo), 1.0, self._notes())
        evs = [float(choice.evs[cell]) for choice in decision.choices]
        close = [ev >= max(evs) - CLOSE * decision.pot_worth for ev in evs]
        choices = [
            Reply(
                label=move_label(choice.move, scene, 1.0),
                do=choice.move.do,
                right=often >= MIXED or (is_close and not decision.own),
                ev=ev,
                frequency=often,
            )
            for choice, often, ev, is_close in zip(
                decision.choices, decision.chances[:, combo].clip(0, 1).tolist(), evs, close, strict=True
            )
        ]
        basis = "Judged by a solve of this game, in which play after the flop is estimated."
        if decision.own:
            basis = "Judged by your own chart. The EVs are from a solve of this game."
            if not any(choice.right and is_close for choice, is_close in zip(choices, close, strict=True)):
                basis += f" It prefers another play: {choices[evs.index(max(evs))].label.lower()}."
        question = Question(
            kind=kind_in_hand(hand, len(point.moves)),
            scene=scene,
            choices=tuple(choices),
            unit="in prize money" if game.in_prizes else "bb",
            blind_worth=max(decision.pot_worth / point.table.in_play, 1e-12),
            reason=_reason(decision, combo),
            basis=basis,
            grid=Grid.of(_title(decision, names), decision.held, decision.chances),
        )
        return Deal(question, partial(self._with_study, question, hand))

    def _notes(self) -> list[str]:
        game = self.dealer.solution.game
        antes = game.ante * len(game.stacks) + game.big_blind_ante
        notes = [ante_note(antes)] if antes else []
        if game.straddle:
            notes.append(f"{game.seats[0]} straddles to {game.straddle:g} bb.")
        if rake := game.rake:
            notes.append(
                f"The rake is {rake.percent:g}%" + (f", up to {rake.cap:g} bb." if rake.cap else ".")
            )
        return [*notes, prize_note(game)] if game.in_prizes else notes

    def _with_study(self, question: Question, hand: PlayedHand, _: Job) -> Question:
        game = self.dealer.solution.game
        terms = Terms(payouts=game.icm.payouts) if game.in_prizes else None
        setting = Setting(self.population, game.rake and game.rake.but(no_flop_no_drop=True), terms=terms)
        study = study_decision(hand._replace(tournament="Drill" if terms else ""), len(hand.actions), setting)
        if study.icm:
            bounties = dict(zip(positions(len(game.stacks)), game.bounties, strict=False))
            study = study.but(
                icm=game.icm.but(other_stacks=(*study.icm.other_stacks, *game.icm.other_stacks)),
                players=[player.but(bounty=bounties.get(player.name, 0)) for player in study.players],
            )
        return question.but(study=scenario_text(study.but(unit="bb")))


def _reason(decision: Decision, combo: int) -> str:
    held = decision.held
    verbs = ["shoves" if choice.name == "all-in" else f"{choice.move.do}s" for choice in decision.choices]

    def shares(chances: Floats) -> list[str]:
        return [f"{verb} {often:.0%}" for verb, often in zip(verbs, chances, strict=True) if often >= 0.005]

    taken, overall = shares(decision.chances[:, combo]), shares(decision.chances @ held / held.sum())
    does = f"always {taken[0].split()[0]}" if len(taken) == 1 else " and ".join(taken) + " of"
    whose = "Your chart" if decision.own else "Best play"
    return f"{whose} {does} {cell_text(CELL_OF[combo])}. Of the whole range it {', '.join(overall)}."


def _title(decision: Decision, names: tuple[str, ...]) -> str:
    point = decision.point
    rivals = dict.fromkeys(
        names[m.seat] for m in point.moves if m.do != "fold" and m.seat != point.table.seat
    )
    stage = STAGE_NAMES[decision.raises] if decision.raises < len(STAGE_NAMES) else "Facing a five-bet"
    stage = "facing a limp" if rivals and not decision.raises else stage.lower()
    return f"{names[point.table.seat]}, {stage}" + (f", against {' and '.join(rivals)}" if rivals else "")
