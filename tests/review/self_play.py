"""Heads-up hands at 200 bb, played by solves at other sizes than Review's, to score it where no pool fits.

`python -m tests.review.self_play OUT.phhs [COUNT]` writes so many that see a flop.
"""

import sys
from pathlib import Path

import numpy as np
import rtoml

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_of, unblocked
from engine.cards.deck import cards_text
from engine.cards.evaluator import rank_boards
from engine.scenario.spot import opened
from engine.solver.preflop.solver import solve_preflop
from engine.solver.rounds import Line, Round, SolvedRound
from engine.table.betting import BOARD_SIZES
from tests.review.solved_plays import game_of

_CHIPS = 100  # to a big blind
_SIZES = (0.5, 1, 2), (0.8,), (0.8,)  # of the pot: a bet, a raise and a re-raise


def lines_from(table, raises=0):
    if table.actor is None:
        return ()
    last = table.legal[-1]
    options = [(do, 0) for do in table.legal if do not in ("bet", "raise")]
    if last in ("bet", "raise") and raises < len(_SIZES):
        totals = (round(table.level + size * (table.in_play + table.to_call), 2) for size in _SIZES[raises])
        options += [(last, to) for to in sorted({min(to, table.all_in_to) for to in totals})]
    return tuple(Line(do, to, lines_from(table.act(do, to), raises + bool(to))) for do, to in options)


def play(solution, random):
    """The PHH fields of one hand, or None if it ends before the flop."""
    deck = random.permutation(52).tolist()
    cards, board, ranges = (deck[:2], deck[2:4]), tuple(deck[4:9]), dict(enumerate(np.ones((2, COMBOS))))
    actions = [f"d dh p{seat + 1} {cards_text(held).replace(' ', '')}" for seat, held in enumerate(cards)]

    def act(table, options, chances):
        own = chances[:, combo_of(*cards[table.seat])].astype(float)
        do, to = options[at := random.choice(len(own), p=own / own.sum())]
        ranges[table.seat] = ranges[table.seat] * chances[at]
        words = {"fold": "f", "check": "cc", "call": "cc"}.get(do, f"cbr {round(to * _CHIPS)}")
        actions.append(f"p{table.seat + 1} {words}")
        return at, table.act(do, round(to, 2))

    point = solution.at("")
    while point.choices:
        options = [(each.move.do, each.move.to) for each in point.choices]
        at, table = act(point.table, options, np.array([each.hands[CELL_OF] for each in point.choices]))
        point = solution.at(point.choices[at].line)
    if table.finished:
        return None
    for street in (1, 2, 3):
        if len(table.contenders) > 1:
            seen = board[: BOARD_SIZES[street]]
            actions.append(f"d db {cards_text(seen[BOARD_SIZES[street - 1] :]).replace(' ', '')}")
        if not table.finished:
            table, steps = opened(table), ()
            lines, held = lines_from(table), {seat: each * unblocked(seen) for seat, each in ranges.items()}
            solved = SolvedRound(Round(table, 0, seen), lines, held, Job())
            while lines:
                at, table = act(table, [line[:2] for line in lines], solved.strategy(steps))
                steps, lines = (*steps, at), lines[at].then
    strengths = rank_boards(np.array([board]), np.array([combo_of(*held) for held in cards]))[0] * table.live
    winners = strengths == strengths.max()
    return {
        "variant": "NT",
        "antes": [0, 0],
        "blinds_or_straddles": [_CHIPS // 2, _CHIPS],
        "min_bet": _CHIPS,
        "starting_stacks": [200 * _CHIPS] * 2,
        "actions": actions,
        "finishing_stacks": ((table.stacks + table.in_play * winners / winners.sum()) * _CHIPS)
        .round()
        .tolist(),
        "_rake": 0,
    }


def main(path, count=300):
    game = game_of((200, 200), sizes={"opens": ["2.5x"], "three_bets": ["4x"], "four_bets": ["2.5x"]})
    solution, random, hands = solve_preflop(game), np.random.default_rng(0), {}
    while len(hands) < int(count):
        if hand := play(solution, random):
            hands[str(len(hands) + 1)] = hand
    Path(path).write_text(rtoml.dumps(hands), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
