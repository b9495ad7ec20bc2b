"""What best play does at a decision: heads-up after the flop, solved from the estimated ranges.

The solve starts where the street did, so the opponent's bets on it are best play's too. That is what makes
it a second opinion: the pool's answer takes their bets as the pool makes them.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.analysis.analyse import analyse
from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_text, unblocked
from engine.cards.deck import cards_text
from engine.edits.options import effective_to, option_names, usual_moves
from engine.payouts.structures import priced
from engine.ranges.text import format_range
from engine.review.answers import Answer, answer_of
from engine.review.decisions import PlayedSpot, Worth
from engine.scenario.lines import join
from engine.scenario.model import Player, Scenario
from engine.scenario.sizes import legal_size
from engine.scenario.spot import Move, build_spot
from engine.scenario.stakes import settling, worth
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN, Table
from engine.tree.analysis import Analysis
from engine.tree.builder import grow
from engine.tree.editable import as_decision
from engine.tree.flat import Branch
from engine.tree.results import QUICK_HAND_ERROR
from engine.tree.view import view_of

MIXED = 0.1  # An action that best play takes this often is one of its plays.
_ACCURACY = {FLOP: 1.0, TURN: 0.4, RIVER: 0.1}  # percent of the pot
_NEGLIGIBLE = 0.02  # of a range: its unlikeliest hands, which would only slow the solve
_SELDOM = 0.05  # Best play says little about a line that it takes less often.
_LATER_BET = 0.7  # of the pot: the one size on later streets
_UNCERTAINTY = 0.02  # of the chips at stake, for the few sizes and the estimated ranges


class BestPlay(NamedTuple):
    answer: Answer
    rival_range: Floats  # at the decision, summing to 1
    equity: float
    folds: tuple[float, ...]  # by option: how often the opponent folds to it
    from_the_street: bool  # False where best play never gets here, so that the solve began at the decision
    exploitability: float | None  # percent of the pot; None after a quick solve

    @property
    def quick(self) -> bool:
        return self.exploitability is None


def can_solve(spot: PlayedSpot) -> bool:
    return spot.table.street != PREFLOP and len(spot.rivals) == 1


def best_play(spot: PlayedSpot, job: Job, exactly: bool = False) -> BestPlay:
    """A flop gets a quick solve, unless it is asked for `exactly`."""
    stakes, quick = Worth(spot), spot.table.street == FLOP and not exactly
    moves, turn = spot.reading.replay.moves, spot.turn
    first = turn
    while (
        first
        and moves[first - 1].street == spot.table.street
        and len(moves[first - 1].before.contenders) == 2
    ):
        first -= 1
    for start in dict.fromkeys((first, turn)):
        analysis, line = _solve(spot, start, stakes.in_prizes, quick, job)
        if start == turn or _reach(analysis, line) >= _SELDOM:
            break
    node, table = analysis.game.node(line), spot.table
    lines = [
        analysis.lines[join(line, name)]
        for name in option_names(spot.moves)
        if join(line, name) in analysis.lines
    ]
    seat = node.table.seat
    given_up = node.table.stacks[seat] - analysis.game.spot.table.stacks[seat]
    if stakes.in_prizes:
        given_up = worth(settling(analysis.game), node.table.act("fold", as_played=True), seat, 1 - seat)
    idle = [0.0] * (len(spot.moves) - len(lines))  # A fold when a check was free.
    evs = np.array(idle + [each.ev_all - given_up for each in lines]).round(9)
    view = view_of(analysis, line, job=job)
    assert view.next
    frequencies = np.array(idle + np.nan_to_num(view.next.probabilities[:, spot.combo]).tolist())
    risked = spot.risked
    uncertainties = _UNCERTAINTY * (table.in_play + np.maximum(risked[:, None], risked))
    uncertainties = stakes.chip * np.hypot(uncertainties, analysis.quick * QUICK_HAND_ERROR * table.in_play)
    top = evs.argmax()
    uncertainties[top] = np.where(
        frequencies >= MIXED, np.maximum(uncertainties[top], evs[top] - evs), uncertainties[top]
    )
    held = view.ranges[1 - node.table.seat]
    assert held is not None
    held = held * unblocked(spot.cards)
    return BestPlay(
        answer_of(spot, evs, uncertainties, frequencies),
        held / (held.sum() or 1),
        float(np.nan_to_num(view.next.equity[spot.combo])),
        (*idle, *np.nan_to_num(view.next.folds[:, spot.combo]).tolist()),
        start == first,
        None if analysis.quick else analysis.play.measured.of_pot if analysis.play.measured else 0.0,
    )


def _solve(spot: PlayedSpot, start: int, in_prizes: bool, quick: bool, job: Job) -> tuple[Analysis, str]:
    """The solve from turn `start`, and the line in it that leads to the decision."""
    replay = spot.reading.replay
    real, seats = replay.table(start), spot.table.contenders
    icm, bounties = priced(spot.hand, spot.setting.terms) if in_prizes else (None, ())
    folded = [stack for seat, stack in enumerate(real.stacks) if stack and seat not in seats]
    players = []
    for seat in seats:
        weights = _trimmed(spot.reading.range_of(seat, start))
        if seat == spot.seat:  # The hand itself must be in the range for the solve to learn to play it.
            weights[spot.combo] = max(weights[spot.combo], 0.05)
        name = "Hero" if seat == spot.seat else "Villain"
        players.append(
            Player(
                name=name,
                stack=real.stacks[seat],
                posted=real.bets[seat],
                range=format_range(weights),
                bounty=bounties[seat] if bounties else 0,
            )
        )
    scenario = Scenario(
        pot=real.in_play - sum(real.bets[seat] for seat in seats),
        board=cards_text(spot.board),
        players=tuple(players),
        hero="Hero",
        hand=combo_text(spot.combo),
        big_blind=min(real.big_blind, real.increment),
        first=players[seats.index(real.seat)].name,
        rake=spot.setting.rake,
        icm=icm and icm.but(other_stacks=(*folded, *icm.other_stacks)),
    )
    path = [
        move
        for move, chosen in zip(replay.moves[start : spot.turn], replay.chosen[start:], strict=False)
        if chosen
    ]
    tree = grow(build_spot(scenario).table, partial(_branches, spot, path), (0, ()))
    line = "/".join(branch.name for branch in tree.branch[1:] if branch.state[0] is not None)
    scenario = scenario.but(tree=as_decision(tree))
    return analyse(scenario, accuracy=_ACCURACY[real.street], quick=quick, job=job), line


def _branches(
    spot: PlayedSpot, path: Sequence[Move], table: Table, state: tuple[int | None, tuple[Move, ...]]
) -> list[Branch]:
    """The state is how many steps of the path lead here, or None off it, and the bets and raises so far."""
    step, bets = state
    real = path[step] if step is not None and step < len(path) else None
    wanted = spot.moves if step == len(path) else _moves(spot.table.street, table, bets, real)
    branches = []
    for name, move in zip(option_names(wanted), wanted, strict=True):
        onward = step + 1 if step is not None and move is real else None
        if move.aggressive and move.do in table.legal:
            branches.append(Branch((move.do, legal_size(table, move.to)), (onward, (*bets, move)), name))
        elif (do := "call" if move.aggressive else move.do) in table.legal:
            branches.append(Branch((do, None), (onward, bets), name))
    return branches


def _moves(street: int, table: Table, past: Sequence[Move], real: Move | None) -> list[Move]:
    """The real sizes on the way to the decision, the usual ones beside them, and one on later streets."""
    moves = usual_moves(table, past, real)
    passive, sized = [m for m in moves if not m.aggressive], [m for m in moves if m.aggressive]
    if real:
        return moves if street == RIVER or not real.aggressive else [*passive, real]
    bets = sum(move.street == table.street for move in past)
    if not sized or bets >= (1 if table.street > street else 3 if street == RIVER else 2):
        return passive
    if street == RIVER or table.level:
        return moves
    to = min(max(_LATER_BET * table.in_play, table.min_to), effective_to(table))
    return [*passive, Move(table, "bet", table.act("bet", to, as_played=True))]


def _trimmed(weights: Floats) -> Floats:
    order = np.lexsort((CELL_OF, weights))
    edge = weights[order[np.searchsorted(weights[order].cumsum(), _NEGLIGIBLE * weights.sum())]]
    return np.asarray((np.where(weights >= edge, weights, 0) / weights.max()).round(3))


def _reach(analysis: Analysis, line: str) -> float:
    """The rarest step on the way to a line, over whole ranges."""
    play, rarest = analysis.play, 1.0
    for node, index in play.steps_to(line):
        before = play.reach_at(node.line)[node.table.seat]
        rarest = min(rarest, float((before * play.strategies[node.line][index]).sum() / before.sum()))
    return rarest
