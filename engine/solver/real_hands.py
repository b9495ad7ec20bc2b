"""A decision of a hand that was played, as a place in the Solve browser."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.base.errors import InputError
from engine.cards.combos import combo_of
from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.payouts.structures import Terms
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.solver.preflop.plan import Plan, written_out
from engine.solver.shoves.seating import Seating, acting_order
from engine.solver.sizing import can_size, sizes_at, with_sizes_at
from engine.table.betting import BOARD_SIZES, PREFLOP
from engine.table.settlement import Rake

_SAME_SIZE, _REPLACED = 0.02, 0.4  # A bet so near to one of the tree's is that one, or takes its place.


class RealPlace(NamedTuple):
    """Amounts are in big blinds."""

    plan: Plan
    line: str  # before the flop
    board: Cards  # as far as it had come
    actions: tuple[PlayedAction, ...]  # since the flop
    combo: int | None  # of the player to act


def place_of(hand: PlayedHand, turn: int, viewer: int, rake: Rake | None, terms: Terms | None) -> RealPlace:
    order, blind = acting_order(hand), hand.big_blind
    straddle = hand.blinds[order[0]] if len(order) > 2 else 0
    blinds = tuple(0 if straddle and seat == order[0] else each for seat, each in enumerate(hand.blinds))
    try:
        table = Seating.of(hand._replace(blinds=blinds), terms or Terms())
    except InputError:
        raise InputError("Solve takes 2 to 9 players, with two blinds and at most one straddle") from None
    taken = Rake(percent=rake.percent, cap=rake.cap) if rake and not table.terms.payouts else None
    plan = Plan.at(table, straddle=straddle, rake=taken).in_big_blinds()
    before = [action._replace(to=action.to / blind) for action in hand.actions[:turn]]
    steps = (
        f"{plan.game.seats[order.index(a.seat)]} {f'raise {a.to:.4f}' if a.do in ('bet', 'raise') else a.do}"
        for a in before
        if a.street == PREFLOP
    )
    street, seat = (
        (hand.actions[turn].street, hand.actions[turn].seat)
        if turn < len(hand.actions)
        else (hand.street, viewer)
    )
    combo = combo_of(*hand.cards[seat]) if len(hand.cards[seat]) == 2 else None
    later = tuple(action for action in before if action.street != PREFLOP)
    line = written_out(plan.game, ", ".join(steps))
    plan = plan.with_game(lines=[line] if line else [])
    return RealPlace(plan, line, hand.board[: BOARD_SIZES[street]], later, combo)


def with_actions(scenario: Scenario, actions: Sequence[PlayedAction]) -> tuple[Scenario, str]:
    """The flop's scenario with the real sizes beside its own, and the line that takes them."""
    game, line = build_game(scenario), ""
    for action in actions:
        node, table = game.nodes[line], game.nodes[line].table
        if action.do in ("bet", "raise") and can_size(node):
            to = min(action.to, table.all_in_to, table.covering_to)
            sized = [
                min(child.move.to, table.covering_to) for child in node.children if child.move.aggressive
            ]
            gaps = [abs(math.log(each / to)) for each in sized]
            if min(gaps, default=1) > _SAME_SIZE:
                # Beside a size that is nearly the same, best play might never take the real one.
                kept = [size for size, gap in zip(sizes_at(node), gaps, strict=True) if gap > _REPLACED]
                game = build_game(with_sizes_at(game, line, [*kept, round(to, 4)]), game)
        alike = [child for child in game.nodes[line].children if child.move.do == action.do]
        if not alike:
            break
        line = min(alike, key=lambda child: abs(child.move.to - action.to)).line
    return game.scenario, line
