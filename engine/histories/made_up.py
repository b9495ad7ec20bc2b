"""Hands that no one played: an empty cash table, actions added to it, and cards dealt again."""

from collections.abc import Sequence

from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.scenario.spot import Move
from engine.table.blinds import Blinds


def new_hand(
    seats: int, depth: float | tuple[float, ...] = 100.0, blinds: Blinds | None = None
) -> PlayedHand:
    """Blinds posted and no cards dealt. Players are named by position."""
    blinds, none, big = blinds or Blinds(), (0.0,) * seats, int(seats > 2)
    stacks = depth if isinstance(depth, tuple) else (depth,) * seats
    table = blinds.table(stacks)
    hand = PlayedHand(
        site="Drill",
        names=("",) * seats,
        stacks=stacks,
        antes=(blinds.ante,) * seats,
        dead=tuple(blinds.big_blind_ante if seat == big else 0.0 for seat in range(seats)),
        blinds=table.bets,
        big_blind=1.0,
        big_blind_seat=big,
        first=table.seat,
        actions=(),
        board=(),
        cards=((),) * seats,
        face_up=(True,) * seats,
        put_in=none,
        won=None,
        total_pot=0,
        rake=0,
        seats_listed=seats,
        stops_early=True,
    )
    return hand._replace(names=hand.positions)


def after_moves(hand: PlayedHand, moves: Sequence[Move], board: Cards, cards: Sequence[Cards]) -> PlayedHand:
    actions = (PlayedAction(move.seat, move.do, move.to, move.street, at) for at, move in enumerate(moves))
    return hand._replace(actions=tuple(actions), board=board, cards=tuple(cards))


def stopped_at(hand: PlayedHand, turn: int, board: Cards) -> PlayedHand:
    """The hand as it stood before an action, on this board, with nothing left that tells of its outcome."""
    return hand._replace(
        actions=hand.actions[:turn], board=board, other_boards=(), won=None, stops_early=True
    )


def unnamed(hand: PlayedHand) -> PlayedHand:
    """Names would give the hand away, and do not belong in a file that is handed on."""
    return hand._replace(names=hand.positions, number="", time="", table="", note="")
