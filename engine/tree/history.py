"""Ranges through a scenario's history, each action narrowing one on the board as it was then."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import unblocked
from engine.cards.deck import Cards
from engine.opponents.choose import probabilities
from engine.opponents.hands import text_weights
from engine.opponents.situation import Situation
from engine.ranges.text import parse_range
from engine.scenario.game import Game
from engine.scenario.model import REST, Action, Decision, HistoryEntry
from engine.scenario.sizes import Size
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES
from engine.tree.reach import StartingRanges

Ranges = tuple[Floats | None, ...]  # by seat: 1,326 weights, or None for a player without a range

# The size that stands for betting or raising when the player did something else.
_UNTAKEN_SIZE = Size(75, "%")


@dataclass(frozen=True, eq=False)
class Step:
    move: Move
    board: Cards
    situation: Situation  # one action of each legal kind
    taken: int  # which of them the player took
    probabilities: Floats | None  # [action, combo]; None if the entry narrows nothing
    before: Ranges
    after: Ranges


def history_steps(game: Game, job: Job | None = None) -> list[Step]:
    scenario, spot = game.scenario, game.spot
    ranges, steps = _written_ranges(game), list[Step]()
    for index, (entry, move) in enumerate(zip(scenario.history, spot.history, strict=True)):
        board, place = spot.board[: BOARD_SIZES[move.before.street]], f"history.{index}"
        before = _without(ranges, board + spot.dead)
        known, options = StartingRanges.of(before), _options(move)
        situation = Situation(
            scenario=scenario,
            place=place,
            decision=_decision(entry, move, options),
            options=options,
            past=spot.history[:index],
            boards=np.array([board], dtype=np.int64),
            dealt=0,
            dead=spot.dead,
            combos=known.combos,
            ranges=known.weights,
            job=job or Job(),
        )
        taken, held, chances = options.index(move), before[move.seat], None
        if held is not None and held.any() and situation.decision.policy != "frequency":
            chances = known.by_combo(move.seat, _chances(situation, entry, taken)[:, 0])
            held = held * chances[taken]
            if spot.table.live[move.seat] and not held[unblocked(spot.board)].any():
                raise InputError(f"leaves {scenario.names[move.seat]} no hand that fits the board", place)
        ranges = (*before[: move.seat], held, *before[move.seat + 1 :])
        steps.append(Step(move, board, situation, taken, chances, before, ranges))
    return steps


def root_ranges(game: Game, job: Job | None = None) -> Ranges:
    """What each player still in can hold where the tree starts."""
    steps, spot = history_steps(game, job), game.spot
    ranges = _without(steps[-1].after if steps else _written_ranges(game), spot.board + spot.dead)
    return tuple(weights if live else None for weights, live in zip(ranges, spot.table.live, strict=True))


def _written_ranges(game: Game) -> Ranges:
    return tuple(None if p.range is None else parse_range(p.range) for p in game.scenario.players)


def _without(ranges: Ranges, cards: Cards) -> Ranges:
    free = unblocked(cards)
    return tuple(None if weights is None else weights * free for weights in ranges)


@lru_cache(maxsize=256)
def _options(move: Move) -> tuple[Move, ...]:
    table = move.before
    to = max(_UNTAKEN_SIZE.chips(table), table.min_to) or table.all_in_to
    return tuple(move if do == move.do else Move(table, do, table.act(do, to)) for do in table.legal)


def _decision(entry: HistoryEntry, move: Move, options: tuple[Move, ...]) -> Decision:
    shares: dict[str, float | str] = {}
    if entry.frequency is not None:
        shares = {option.do: (entry.others or {}).get(option.do, 0.0) for option in options}
        shares[move.do] = entry.frequency
        unnamed = [o.do for o in options if o.do != move.do and o.do not in (entry.others or {})]
        shares |= dict.fromkeys(unnamed[:1], REST)
    actions = _actions(options, tuple(shares.get(option.do) for option in options))
    policy = entry.policy or ("frequency" if entry.hands is None else "hands")
    return Decision(policy=policy, gate=entry.gate, advisor=entry.advisor, actions=actions)


@lru_cache(maxsize=256)
def _actions(options: tuple[Move, ...], shares: tuple[float | str | None, ...]) -> tuple[Action, ...]:
    return tuple(
        Action(do=option.do, to=option.to if option.aggressive else None, frequency=share)
        for option, share in zip(options, shares, strict=True)
    )


def _chances(situation: Situation, entry: HistoryEntry, taken: int) -> Floats:
    policy = situation.decision.policy
    if policy == "hands":
        return _written(situation, entry.hands or "", "hands", taken)
    if policy != "pool" or entry.best_play is None:
        return probabilities(situation)
    from engine.opponents.pool.policy import trust_in  # Loads numba, as the pool does anyway.
    from engine.opponents.pool.trust import blended

    best = _written(situation, entry.best_play, "best_play", taken)
    return blended(probabilities(situation), best, trust_in(situation, situation.options[taken]))


def _written(situation: Situation, text: str, field: str, taken: int) -> Floats:
    weights = text_weights(situation, text, f"{situation.place}.{field}")
    chances = np.zeros((len(situation.options), *weights.shape))
    chances[0 if taken else min(1, len(chances) - 1)] = 1 - weights
    chances[taken] = weights
    return chances
