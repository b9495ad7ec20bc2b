"""Questions about one decision of a hand, answered by Review's grading."""

import numpy as np

from engine.base.jobs import Job
from engine.cards.deck import cards_text
from engine.histories.made_up import unnamed
from engine.review.decisions import PlayedSpot, exact_equity
from engine.review.grading import Graded, grade
from engine.review.holdings import kinds_on
from engine.scenario.file import scenario_text
from engine.scenario.settings.leanings import Standard
from engine.table.pots import pot_after_call
from engine.text.drills.kinds import kind_in_hand
from engine.text.drills.scenes import amount, ante_note, move_label, read_notes, scene_of
from engine.text.played_spot import pricing_note, study_decision
from engine.text.pools import pool_name
from engine.text.review import Words, cautions
from engine.training.obvious import is_obvious
from engine.training.question import Deal, Grid, Question, Reply, Scene, size_of

EQUITY_LEEWAY, PRICE_LEEWAY = 0.07, 0.03
_NARROW = 0.25  # A range to paint differs from any two cards in at least this share of its weight.


def ask_action(
    spot: PlayedSpot,
    job: Job,
    *,
    standard: Standard = "both",
    skip_obvious: bool = False,
    own_range: bool = False,
) -> Deal | None:
    graded = grade(spot, job, standard)
    deal, worth = graded_deal(graded, own_range=own_range), spot.table.in_play * graded.chip_worth
    choices, scale = deal.question.choices, 1 if graded.in_prizes else spot.hand.big_blind
    teaches_nothing = all(choice.right for choice in choices) or is_obvious(deal.question, worth / scale)
    if len(choices) < 2 or (skip_obvious and teaches_nothing):
        return None
    return deal


def graded_deal(graded: Graded, *, own_range: bool = False) -> Deal:
    """The grid has the opponent's range, unless `own_range`. Before the flop that is often any two cards."""
    spot, answer, words = graded.spot, graded.answer, Words(graded, in_big_blinds=True)
    blind, scene, against = spot.hand.big_blind, _scene(spot), f"the {pool_name(spot.setting.population)}"
    if graded.best_play and graded.standard != "both":
        answer, against = graded.best_play, "best play"
    choices = (
        Reply(
            label=move_label(move, scene, blind),
            do=option.do,
            size=size_of(move),
            right=graded.grade_of(option.name) in ("good", "close"),
            ev=option.ev / (1 if graded.in_prizes else blind),
            frequency=graded.best_play[option.name].frequency if graded.best_play else None,
        )
        for move, option in zip(spot.moves, answer.options, strict=True)
    )
    then = spot.played and f"In the real hand: {move_label(spot.played, scene, blind).lower()}."
    estimated = f"EVs are estimated against {against}, and marked as in Review."
    rival, real_cards, shown = scene.names[spot.rival], _real_cards(spot), ""
    if own_range or not spot.board:
        grid, real_cards, shown = _own_grid(graded), "", real_cards and f"{rival} had {real_cards}."
    else:
        grid = Grid.of(f"What {rival} has", graded.ranges[spot.rival])
    question = Question(
        kind=kind_in_hand(spot.hand, spot.turn),
        scene=scene,
        choices=tuple(choices),
        unit="in prize money" if graded.in_prizes else "bb",
        blind_worth=max(graded.chip_worth * blind, 1e-12) if graded.in_prizes else 1.0,
        reason=" ".join(filter(None, [words.price(), words.reason(), then, shown])),
        basis=" ".join([estimated, *cautions(graded)]),
        grid=grid,
        real_cards=real_cards,
    )
    return _deal(question, spot)


def _own_grid(graded: Graded) -> Grid:
    spot = graded.spot
    held = spot.reading.range_of(spot.seat, spot.turn)
    if graded.best_play and graded.best_play.strategy is not None:
        return Grid.of("Your whole range, in best play", held, graded.best_play.strategy)
    return Grid.of("Your whole range, as strong players play it", held, spot.strong_plays)


def ask_equity(spot: PlayedSpot, job: Job) -> Deal | None:
    if not spot.board or len(spot.rivals) > 1:
        return None
    rival = spot.hand.positions[spot.rival]
    return _skill(
        spot,
        form="estimate",
        kind="Skill: equity",
        prompt=f"What is your equity against the range that {rival} has here?",
        figure=min(max(exact_equity(spot, spot.ranges) or 0.0, 0.0), 1.0),
        leeway=EQUITY_LEEWAY,
    )


def ask_price(spot: PlayedSpot, job: Job) -> Deal | None:
    table = spot.table
    if not table.to_call or not any(move.aggressive for move in spot.past):
        return None
    if table.act("call").actor is not None:  # With players to come, the price is not the whole story.
        return None
    scene, blind = _scene(spot), spot.hand.big_blind
    pot = pot_after_call(table)
    call, need = amount(scene, scene.to_call), table.to_call / pot
    return _skill(
        spot,
        form="estimate",
        kind="Skill: the price",
        prompt=f"It is {call} to call. How much equity does that need?",
        figure=need,
        leeway=PRICE_LEEWAY,
        reason=f"You put in {call} of a pot that will be {amount(scene, pot / blind)}, which is {need:.0%}.",
        basis="Exact, in chips and before any rake.",
    )


def ask_range(spot: PlayedSpot, job: Job) -> Deal | None:
    weights = spot.ranges[spot.rival]
    anything = (weights > 0) / np.count_nonzero(weights)
    if np.abs(weights - anything).sum() / 2 < _NARROW:
        return None
    prompt = f"Paint the hands that {spot.hand.positions[spot.rival]} has here, and press Enter."
    return _skill(spot, form="paint", kind="Skill: reading a range", prompt=prompt)


def _skill(spot: PlayedSpot, **asked: object) -> Deal:
    weights, rival = spot.ranges[spot.rival], spot.hand.positions[spot.rival]
    shares = sorted(((weights[kind.combos].sum(), kind.name) for kind in kinds_on(spot.board)), reverse=True)
    most = ", ".join(
        f"{name if name[:2].isupper() else name.lower()} {share:.0%}"
        for share, name in shares[:4]
        if share >= 0.005
    )
    usual = {
        "scene": _scene(spot),
        "reason": f"{rival}'s range: {most}.",
        "basis": f"The range is estimated from the {pool_name(spot.setting.population)}.",
        "grid": Grid.of(f"What {rival} has", weights),
        "real_cards": _real_cards(spot),
    }
    return _deal(Question.from_data(usual | asked), spot)


def _scene(spot: PlayedSpot) -> Scene:
    hand, setting = spot.hand, spot.setting
    notes = []
    for seat in spot.rivals:
        notes += read_notes(hand.positions[seat], setting.profiles.get(seat), setting.reads.get(seat))
    if antes := sum(hand.antes) + sum(hand.dead):
        notes.append(ante_note(antes / hand.big_blind))
    if hand.tournament:
        notes.append(pricing_note(hand, setting.terms))
    return scene_of(hand.positions, spot.table, spot.past, spot.board, spot.cards, hand.big_blind, notes)


def _real_cards(spot: PlayedSpot) -> str:
    held = spot.hand.cards[spot.rival]
    return cards_text(sorted(held, reverse=True)) if len(held) == 2 else ""


def _deal(question: Question, spot: PlayedSpot) -> Deal:
    def in_full(_: Job) -> Question:
        scenario = study_decision(unnamed(spot.hand), spot.turn, spot.setting)
        return question.but(study=scenario_text(scenario.but(unit="bb")))

    return Deal(question, in_full)
