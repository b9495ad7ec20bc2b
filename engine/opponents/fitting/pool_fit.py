"""Fitting the pool's networks to real hands, by maximum likelihood.

Cards seen only at showdown are a biased sample, so hands whose cards stay hidden must count too. Each such
player is dealt hands from the range that their actions give under the model so far, the model is fitted to
those, and the two steps are repeated: Monte Carlo EM (Wei and Tanner, 1990).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, COMBOS, combo_of, unblocked
from engine.cards.evaluator import rank_boards, strength
from engine.histories.played_hand import PlayedHand
from engine.opponents.fitting.adam import Adam
from engine.opponents.pool.betting import (
    ACTIONS,
    EARLIER_COLUMNS,
    PREFLOP_COLUMNS,
    SIZES,
    SPARE_COLUMN,
    betting_features,
)
from engine.opponents.pool.hands import STRENGTH, hand_features
from engine.opponents.pool.network import FIRST_SIZE, FOLD_SLOPE, FOLDING, LEAST_SLOPE, RAISE_SLOPE, RAISING
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.population.network import sigmoid
from engine.opponents.population.pool import LAYERS, STARTS, Pool, layers_of
from engine.table.betting import BOARD_SIZES, PREFLOP, RIVER

BATCH = 256
FORGETTING = 0.06  # The share of examples shown without each part of their history.
_ROUNDS = 3  # of dealing hidden cards
_SURE_THINGS = 0.05  # made-up examples for each real one after the flop
_NUTS, _HOPELESS = 0.985, 0.2  # strengths


class Schedule(NamedTuple):
    steps: int
    rate: float
    ridge: float  # how hard each weight is drawn to where it began, against the log loss of one decision


# Before the flop and after it.
AFRESH = Schedule(10_000, 6e-3, 12.0), Schedule(10_000, 6e-3, 25.0)
ONWARD = Schedule(2000, 2e-3, 100.0), Schedule(1500, 1e-3, 300.0)


class PoolExamples(NamedTuple):
    hands: Floats  # [decision, feature]
    bettings: Floats
    offers: Floats  # may fold, may raise, the price
    taken: Floats  # [decision, action]: how far each action would have looked like the real one


class _Decisions(NamedTuple):
    """All but the cards of every decision of some hands."""

    streets: Ints
    boards: Ints  # [decision, 5]
    players: Ints  # numbered through all the hands
    bettings: Floats
    offers: Floats
    taken: Floats


def fit_pair(first: Sequence[PlayedHand], second: Sequence[PlayedHand], job: Job) -> tuple[Pool, Pool]:
    """Two pools from nothing, on hands with every card known.

    They share all but one input, which says whose decision it is. So each learns poker from both.
    """
    random, both = np.random.default_rng(0), []
    for which, hands in enumerate((first, second)):
        replays = [Replay(hand) for hand in hands]
        both.append(_examples(_decisions(replays, job), replays, None, random, job))
        for examples in both[-1]:
            examples.bettings[:, SPARE_COLUMN] = which
    networks = []
    for later, parts in enumerate(zip(*both, strict=True)):
        examples = PoolExamples(*map(np.concatenate, zip(*parts, strict=True)))
        networks.append(_fit(examples, None, None, AFRESH[later], bool(later), job.progress))
    first_pool = _rounded(networks)
    for network in networks:
        layers_of(network)[2][-1] += layers_of(network)[2][SPARE_COLUMN]
    return first_pool, _rounded(networks)


def fit_pool(hands: Sequence[PlayedHand], start: Pool, job: Job, report: Callable[[float], None]) -> Pool:
    """A pool that stays close to `start` wherever these hands say little."""
    random, replays = np.random.default_rng(0), [Replay(hand) for hand in hands]
    decisions, pool = _decisions(replays, job), start
    rounds = 1 if all(all(hand.cards) for hand in hands) else _ROUNDS
    for done in range(rounds):
        networks = []
        for later, examples in enumerate(_examples(decisions, replays, pool, random, job)):

            def progress(share: float, part: float = 2 * done + later) -> None:
                report((part + share) / (2 * rounds))

            anchor, begin = (each.weights.reshape(2, -1)[later] for each in (start, pool))
            networks.append(_fit(examples, anchor, begin, ONWARD[later], bool(later), progress))
        pool = _rounded(networks)
    return pool


def _rounded(networks: list[Floats]) -> Pool:
    preflop, postflop = ((network.astype(float).round(4) + 0).tolist() for network in networks)
    return Pool(preflop=preflop, postflop=postflop)


def _decisions(replays: Sequence[Replay], job: Job) -> _Decisions:
    parts, players = [], 0
    for replay in replays:
        job.check()
        turns, board = np.flatnonzero(replay.chosen), (*replay.hand.board, 0, 0, 0, 0, 0)[:5]
        states = replay.states[turns]
        bettings, offers = betting_features(states)
        taken = replay.weights[turns]
        taken[:, CALL] += taken[:, FOLD] * (1 - offers[:, 0])  # Some fold when they could check.
        taken[:, FOLD] *= offers[:, 0]
        taken[:, CALL] += taken[:, RAISE:].any(axis=1) * (1 - offers[:, 1])
        seats = players + states["actor"].astype(int)
        parts.append(
            (states["street"].copy(), np.tile(board, (len(turns), 1)), seats, bettings, offers, taken)
        )
        players += len(replay.hand.names)
    return _Decisions(*map(np.concatenate, zip(*parts, strict=True)))


def _deal(replay: Replay, pool: Pool | None, random: np.random.Generator, job: Job) -> Ints:
    """[seat]: each player's combo, drawn from their range where it is not known."""
    job.check()
    hand = replay.hand
    combos = np.array([combo_of(*cards) if len(cards) == 2 else -1 for cards in hand.cards])
    if (combos >= 0).all():
        return combos
    assert pool, "hidden cards need a model to start from"
    reading, free = Reading(replay, pool), unblocked(sum(hand.cards, hand.board))
    live = replay.table(len(replay.moves)).live
    shown = [
        strength(hand.board + cards)
        for cards, kept in zip(hand.cards, live, strict=True)
        if kept and len(hand.board + cards) == 7
    ]
    for seat in np.flatnonzero(combos < 0).tolist():
        weights = free.astype(float)
        for turn in replay.turns_of(seat):
            weights *= reading.likelihood(turn) + 1e-9
        if shown and live[seat] and hand.won and not hand.won[seat]:  # Mucked, so beaten.
            weights *= (rank_boards(np.array([hand.board]), np.arange(COMBOS))[0] < max(shown)) + 1e-9
        running = weights.cumsum()
        combos[seat] = running.searchsorted(random.random() * running[-1], side="right")
    return combos


def _examples(
    decisions: _Decisions, replays: Sequence[Replay], pool: Pool | None, random: np.random.Generator, job: Job
) -> list[PoolExamples]:
    """Before the flop, and after it."""
    combos = np.concatenate([_deal(replay, pool, random, job) for replay in replays])[decisions.players]

    def at(rows: Ints, held: Ints) -> PoolExamples:
        hands = np.empty((len(rows), LAYERS[0][0] - 1), np.float32)
        for street, size in enumerate(BOARD_SIZES):
            here = decisions.streets[rows] == street
            hands[here] = hand_features(decisions.boards[rows[here], :size], held[here])
        return PoolExamples(hands, *(part[rows].astype(np.float32) for part in decisions[3:]))

    early, late = (np.flatnonzero((decisions.streets > PREFLOP) == later) for later in (False, True))
    real, facing = at(late, combos[late]), late[decisions.offers[late, 0] > 0]
    if len(facing):
        # Few real hands face huge bets, and a best response would find any slip there. So made-up ones
        # say what no one does at any price: fold the nuts, or call on the river with nothing.
        wanted = int(_SURE_THINGS * len(late) / 2)
        rows = random.choice(facing, 60 * wanted)
        held = random.integers(COMBOS, size=len(rows))
        made = at(rows, held)
        dealt = (COMBO_MASK[held, None] >> decisions.boards[rows] & 1 == 0).all(axis=1)
        made.offers[:, 2] += random.uniform(0, 2.5, len(rows)) * (random.random(len(rows)) < 0.5)
        nuts = np.flatnonzero(dealt & (made.hands[:, STRENGTH] > _NUTS))[:wanted]
        hopeless = dealt & (made.hands[:, STRENGTH] < _HOPELESS) & (decisions.streets[rows] == RIVER)
        nothing = np.flatnonzero(hopeless & (made.offers[:, 2] > 0))[: wanted // 2]
        made.taken[nuts], made.taken[nothing] = np.arange(ACTIONS) != FOLD, np.arange(ACTIONS) != CALL
        real = PoolExamples(
            *(np.concatenate([a, b[nuts], b[nothing]]) for a, b in zip(real, made, strict=True))
        )
    return [at(early, combos[early]), real]


def _fit(
    examples: PoolExamples,
    anchor: Floats | None,
    begin: Floats | None,
    schedule: Schedule,
    postflop: bool,
    progress: Callable[[float], None],
) -> Floats:
    """Adam on the log loss, keeping a running average of the weights."""
    random, count = np.random.default_rng(0), len(examples.taken)
    weights = _untrained(random) if begin is None else begin.copy()
    if not count:
        return weights
    steps = min(schedule.steps, 200 + count // 4)
    adam, gradient = Adam(weights, steps, least=1e-12), np.zeros(len(weights), np.float32)
    pull = np.full(len(weights), schedule.ridge / count, np.float32)
    for layer in layers_of(pull):
        layer[-1] *= 0.1
    some = int(FORGETTING * BATCH)
    for step in range(1, steps + 1):
        if step % 100 == 0:
            progress(step / steps)
        rows = random.integers(count, size=BATCH)
        batch = PoolExamples(*(part[rows] for part in examples))
        if postflop:  # Many scenarios give no history, or none before the flop.
            batch.bettings[:some, EARLIER_COLUMNS] = batch.bettings[-some:, PREFLOP_COLUMNS] = 0
        _differentiate(layers_of(weights), batch, layers_of(gradient))
        gradient += pull * (weights if anchor is None else weights - anchor)
        adam.update(step, gradient, schedule.rate * min(step / 100, 1.05 - step / steps))
    return adam.average


def _untrained(random: np.random.Generator) -> Floats:
    weights = np.zeros(STARTS[-1], np.float32)
    for layer in layers_of(weights):
        layer[:-1] = random.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    layers_of(weights)[-1][-1, [FOLD_SLOPE, RAISE_SLOPE]] = 0.7
    return weights


def _differentiate(layers: list[Floats], batch: PoolExamples, gradients: list[Floats]) -> None:
    """Fill `gradients`, of the mean log loss, by back-propagation."""

    def through(layer: int, values: Floats) -> Floats:
        return np.asarray(values @ layers[layer][:-1] + layers[layer][-1])

    def back(layer: int, values: Floats, error: Floats) -> Floats:
        gradients[layer][:-1], gradients[layer][-1] = values.T @ error, error.sum(axis=0)
        return error if layer in (0, 2) else error @ layers[layer][:-1].T * (values > 0)

    hand, betting = np.maximum(through(0, batch.hands), 0), np.maximum(through(2, batch.bettings), 0)
    joined = np.maximum(through(1, hand) + through(3, betting), 0)
    error = back(4, joined, _output_errors(through(4, joined), batch) / len(joined))
    back(0, batch.hands, back(1, hand, error))
    back(2, batch.bettings, back(3, betting, error))


def _output_errors(outputs: Floats, batch: PoolExamples) -> Floats:
    may_fold, may_raise, price = batch.offers.T
    sized = slice(FIRST_SIZE, FIRST_SIZE + len(SIZES))
    folds = may_fold * sigmoid(outputs[:, FOLDING] + (LEAST_SLOPE + outputs[:, FOLD_SLOPE] ** 2) * price)
    raises = may_raise * sigmoid(outputs[:, RAISING] - outputs[:, RAISE_SLOPE] ** 2 * price)
    sizes = np.exp(outputs[:, sized] - outputs[:, sized].max(axis=1, keepdims=True))
    sizes /= sizes.sum(axis=1, keepdims=True)
    stays = np.column_stack([1 - raises, raises[:, None] * sizes]) * (1 - folds[:, None])
    meant = batch.taken * (np.column_stack([folds, stays]) + 1e-12)
    meant /= meant.sum(axis=1, keepdims=True)  # Which action the real one was, as far as can be told.
    raised, errors = meant[:, RAISE:].sum(axis=1), np.zeros_like(outputs)
    errors[:, FOLDING] = may_fold * (folds - meant[:, FOLD])
    errors[:, RAISING] = may_raise * (raises * (1 - meant[:, FOLD]) - raised)
    errors[:, FOLD_SLOPE] = errors[:, FOLDING] * 2 * outputs[:, FOLD_SLOPE] * price
    errors[:, RAISE_SLOPE] = -errors[:, RAISING] * 2 * outputs[:, RAISE_SLOPE] * price
    errors[:, sized] = sizes * raised[:, None] - meant[:, RAISE:]
    return errors
