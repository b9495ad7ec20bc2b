"""Reading one gate out of an analysis. This loads compiled code, so the window imports it on a worker."""

from dataclasses import replace

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, COMBOS, board_masks
from engine.cards.deck import Cards
from engine.equity.improvement import Prospects
from engine.opponents.gate.policy import (
    Gate,
    population_frequencies,
    population_of,
    prospects,
    settings_of,
    shape_of,
    targets,
)
from engine.opponents.population.features import Round
from engine.opponents.population.model import shape_name, shape_parts
from engine.opponents.situation import Situation
from engine.scenario.settings.gate import GateShape
from engine.table.betting import PREFLOP
from engine.text.lines import action_words, move_words
from engine.tree.analysis import Analysis
from engine.tree.history import history_steps
from engine.tree.view import DecisionView
from gecko_desktop.view_models.gates.reading import DRAW, EQUITIES, GateReading
from gecko_desktop.view_models.gates.sites import GateSite


def read_gate(
    analysis: Analysis, site: GateSite, cards: Cards = (), combo: int | None = None, job: Job | None = None
) -> GateReading:
    """`cards` are those dealt since the root. Any more that are needed are chosen to leave `combo` free."""
    game, job = analysis.game, job or Job()
    if site.entry is None:
        node = game.node(site.line)
        situation = DecisionView(analysis.play, node, node.depth, cards, job).situation
        fits = analysis.play.dealer.runouts.matching(node.depth, cards)
        words = tuple(action_words(child, game.scenario) for child in node.children)
    else:
        step = history_steps(game, job)[site.entry]
        situation, fits = step.situation, np.ones(1, bool)
        words = tuple(
            move_words(move, game.scenario) if move == step.move else move.do for move in situation.options
        )
    if not fits.any():
        raise InputError("those cards are not among the ones that the tree was priced on", site.place)
    free = board_masks(situation.boards) & (0 if combo is None else COMBO_MASK[combo]) == 0
    # Of the boards that fit, show a plain one: with as many ranks and suits as can be.
    kinds = 1 << (situation.boards >> 2) | 1 << (13 + (situation.boards & 3))
    variety = np.bitwise_count(np.bitwise_or.reduce(kinds, axis=1))
    row = int(np.argmax(fits * (1 + variety + 10 * free)))
    return _read(_with_every_combo(situation.on_one_board(row)), site, words)


def _with_every_combo(situation: Situation) -> Situation:
    """The actor is given every combo, so that hands outside the range have figures too."""
    seat, combos, ranges = situation.seat, list(situation.combos), list(situation.ranges)
    own = np.zeros((1, COMBOS))
    own[:, combos[seat]] = ranges[seat]
    combos[seat], ranges[seat] = np.arange(COMBOS), own
    return replace(situation, combos=combos, ranges=ranges)


def _read(situation: Situation, site: GateSite, words: tuple[str, ...]) -> GateReading:
    held, hands, wanted = situation.held, prospects(situation), targets(situation)
    if not held.any():
        name = situation.scenario.names[situation.seat]
        raise InputError(f"no hand of {name}'s gets here, so there is nothing to share out", site.place)
    # The curves are read off made-up hands of no weight, which follow the gate without moving it.
    made_up = np.tile(EQUITIES, (1, 2)), np.repeat([[0, DRAW]], len(EQUITIES), axis=1)
    inputs = Prospects(*(np.hstack(parts) for parts in zip(hands, made_up, strict=True)))
    shape, population = shape_of(situation), population_of(situation)
    board = tuple(situation.boards[0].tolist())
    chances = Gate(situation.options, shape).share_out(inputs, np.hstack([held, 0 * made_up[0]]), wanted)
    probabilities, curves, draw_curves = np.split(chances[:, 0], [COMBOS, COMBOS + len(EQUITIES)], axis=1)
    return GateReading(
        site=site,
        board=board,
        dead=situation.dead,
        dealt=board[len(board) - situation.dealt :],
        options=situation.options,
        words=words,
        settings=settings_of(situation),
        shape=shape,
        parts=_parts(situation, shape),
        targets=wanted[:, 0],
        prior=held[0] / held.sum(),
        equity=hands.equity[0],
        improvement=hands.improvement[0],
        probabilities=probabilities,
        curves=curves,
        draw_curves=draw_curves,
        predicted=population_frequencies(situation)[0],
        evidence=population.evidence(situation.table, situation.past),
        about=population.about,
    )


def _parts(situation: Situation, shape: GateShape) -> list[str]:
    table, sizes = situation.table, {move.to for move in situation.options if move.aggressive}
    against = "range" if shape.draw_credit else settings_of(situation).against
    parts = shape_parts(shape_name(table, Round.of(situation.past, table.street)), against)
    if "slope" in parts and table.street > PREFLOP and (shape.nut_slope or against == "range"):
        parts.append("nut_slope")
    if not sizes:
        return [part for part in parts if part in ("slope", "draw_credit", "nut_slope")]
    return [*parts, "size_slope"] if len(sizes) > 1 else parts
