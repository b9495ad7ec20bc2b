"""The `model` policy: a player's frequencies say how wide each range is, and the S-curve which hands."""

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.cards.combos import CELL_OF
from engine.equity.improvement import against_uniform
from engine.opponents.action_shares import action_targets
from engine.opponents.profiles.model_settings import curve_of, model_of, player_frequencies
from engine.opponents.situation import Situation
from engine.ranges.order import ORDER
from engine.scenario.settings.s_curve import mean_between, s_curve
from engine.table.betting import PREFLOP

_PREFLOP_SCORES = -np.argsort(ORDER)[CELL_OF].astype(float)


def probabilities(situation: Situation) -> Floats:
    _, calls, raises = player_frequencies(situation)[0].tolist()
    curve = curve_of(situation.scenario, model_of(situation, situation.seat))
    raising = s_curve(raises, curve)
    staying = np.maximum(s_curve(round(calls + raises, 12), curve), raising)
    span = _ranks(_scores(situation), situation.held)
    stays, raised = mean_between(staying, *span), mean_between(raising, *span)
    by_kind = np.array([1 - stays, (stays - raised).clip(0), raised])
    chances: Floats = np.tensordot(action_targets(situation, np.eye(3)), by_kind, 1)
    return chances


def _scores(situation: Situation) -> Floats:
    """A modelled player ranks hands by their cards alone, knowing nothing of the opposing ranges."""
    if situation.table.street == PREFLOP:
        return np.asarray(_PREFLOP_SCORES[None, situation.hands])
    return against_uniform(situation.boards, situation.dead, situation.hands, situation.job).equity


def _ranks(scores: Floats, held: Floats) -> tuple[Floats, Floats]:
    """The share of the range that is stronger than each hand, and the share that is at least as strong."""
    order = np.argsort(-scores, axis=1)
    ordered = np.take_along_axis(scores, order, axis=1)
    held = np.where(held.any(axis=1, keepdims=True), held, scores != 0)  # A line that no hand takes.
    weights = np.take_along_axis(held, order, axis=1)
    running = weights.cumsum(axis=1)
    changes = np.diff(ordered, axis=1, prepend=np.inf, append=-np.inf) != 0
    before = np.maximum.accumulate(np.where(changes[:, :-1], running - weights, 0), axis=1)
    through = np.minimum.accumulate(np.where(changes[:, 1:], running, np.inf)[:, ::-1], axis=1)[:, ::-1]
    start, stop = np.empty_like(running), np.empty_like(running)
    np.put_along_axis(start, order, ratio(before, running[:, -1:], 0.0), axis=1)
    np.put_along_axis(stop, order, ratio(through, running[:, -1:], 1.0), axis=1)
    return start, stop
