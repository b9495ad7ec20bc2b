"""Questions that a preflop solve, or the user's own chart, answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text, combo_cards
from engine.cards.deck import Cards
from engine.histories.made_up import after_moves, new_hand
from engine.histories.played_hand import PlayedHand
from engine.review.setting import Setting
from engine.scenario.file import scenario_text
from engine.scenario.model import Scenario
from engine.scenario.spot import Move, opened
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import Plan
from engine.text.drills.kinds import STAGE_NAMES, kind_in_hand
from engine.text.drills.scenes import ante_note, move_label, prize_note, scene_of
from engine.text.played_spot import study_decision
from engine.training.preflop import Decision, PreflopDealer
from engine.training.question import CLOSE, MIXED, Deal, Grid, Question, Random, Reply, size_of


@dataclass
class PreflopDrill:
    dealer: PreflopDealer
    population: str  # that the opponents play as in Study

    def deal(self, random: Random, job: Job) -> Deal:
        return self.ask(*self.dealer.draw(random, job))

    def ask(self, decision: Decision, combo: int) -> Deal:
        point, game, names = decision.point, self.dealer.solution.game, self.dealer.names
        hand, cell = hand_at(game, point.moves, (), combo), CELL_OF[combo]
        scene = scene_of(names, point.table, point.moves, (), combo_cards(combo), 1.0, game_notes(game))
        evs = [float(choice.evs[cell]) for choice in decision.choices]
        close = [ev >= max(evs) - CLOSE * decision.pot_worth for ev in evs]
        choices = [
            Reply(
                label=move_label(choice.move, scene, 1.0),
                do=choice.move.do,
                size=size_of(choice.move),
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

        def in_full(_: Job) -> Question:
            return question.but(study=scenario_text(study_at(game, point.moves, combo, self.population)))

        return Deal(question, in_full)


def game_notes(game: PreflopGame) -> list[str]:
    antes = game.ante * len(game.stacks) + game.big_blind_ante
    notes = [ante_note(antes)] if antes else []
    if game.straddle:
        notes.append(f"{game.seats[0]} straddles to {game.straddle:g} bb.")
    if rake := game.rake:
        notes.append(f"The rake is {rake.percent:g}%" + (f", up to {rake.cap:g} bb." if rake.cap else "."))
    return [*notes, prize_note(game)] if game.in_prizes else notes


def hand_at(game: PreflopGame, moves: Sequence[Move], board: Cards, combo: int) -> PlayedHand:
    """In big blinds, stopped where the holder of the combo is to act."""
    plan, blind = Plan.of(game), game.big_blind
    hand = new_hand(
        len(game.stacks), tuple(game.stacks[at] / blind for at in game.order), plan.conditions.blinds
    )
    seat = opened(moves[-1].after).seat if moves else hand.first
    hand = after_moves(
        hand, moves, board, [combo_cards(combo) * (at == seat) for at in range(len(game.stacks))]
    )
    heads = plan.table.heads if any(game.bounties) else ()
    return hand._replace(
        hero=seat,
        actions=tuple(action._replace(to=action.to / blind) for action in hand.actions),
        tournament="Drill" * game.in_prizes,
        bounties=tuple(heads[at] for at in game.order) if heads else (),
        progressive=plan.table.knockouts == "progressive",
    )


def setting_of(game: PreflopGame, population: str) -> Setting:
    """For `hand_at`'s hands."""
    conditions = Plan.of(game).conditions
    if not game.in_prizes:
        return Setting(population, conditions.rake_taken)
    field = (*game.stacks, *game.icm.outside)
    terms = conditions.terms.but(
        players_left=len(field), average_stack=sum(field) / len(field) / game.big_blind
    )
    return Setting(population, terms=terms, game="tournament")


def study_at(game: PreflopGame, moves: Sequence[Move], combo: int, population: str) -> Scenario:
    study = study_decision(hand_at(game, moves, (), combo), len(moves), setting_of(game, population))
    if study.icm:  # A hand's terms hold only the size of the field, and only where there are payouts.
        others = *study.icm.other_stacks, *(stack / game.big_blind for stack in game.icm.other_stacks)
        average = game.icm.other_average / game.big_blind
        study = study.but(icm=game.icm.but(other_stacks=others, other_average=average))
    return study.but(unit="bb")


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
