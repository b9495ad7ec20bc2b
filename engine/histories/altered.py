"""A played hand with something changed, up to one decision."""

from typing import NamedTuple

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import opening_table, steps, take
from engine.table.betting import BOARD_SIZES, STREETS, IllegalAction, Table, chips_text, exceeds


class Alteration(NamedTuple):
    cards: Cards = ()  # of the player who decides
    board: Cards = ()
    sizes: tuple[tuple[int, float], ...] = ()  # an earlier bet's or raise's turn, and its new total
    stacks: tuple[tuple[int, float], ...] = ()  # a seat, and its chips at the deal


def altered(hand: PlayedHand, turn: int, seat: int, change: Alteration) -> PlayedHand:
    """It stops with `seat` to act at `turn`. A bet that is not changed keeps its share of the pot."""
    street = hand.actions[turn].street if turn < len(hand.actions) else hand.street
    held, board = change.cards or hand.cards[seat], change.board or hand.board[: BOARD_SIZES[street]]
    if len({*held, *board}) < len(held) + len(board):
        raise InputError("a card cannot be both in the hand and on the board")
    stacks = tuple(dict(change.stacks).get(at, stack) for at, stack in enumerate(hand.stacks))
    for at, stack in change.stacks:
        if not exceeds(stack, hand.antes[at] + hand.dead[at] + hand.blinds[at]):
            raise InputError(f"{hand.names[at]} needs more chips than the blind and the ante")
    new = hand._replace(
        stacks=stacks,
        board=board,
        cards=tuple(held if at == seat else () for at in range(len(stacks))),
        face_up=tuple(at == seat for at in range(len(stacks))),
        hero=seat,
        stops_early=True,
        won=None,
        other_boards=(),
        cash_outs=(),
    )
    table, actions, sizes = opening_table(new), list[PlayedAction](), dict(change.sizes)
    for at, (before, action, after) in zip(range(turn), steps(hand), strict=False):
        table = _on_street(table, action.street)
        if table.finished or (before.actor == action.seat != table.actor):
            raise _never_comes(action.street)
        if action.do in ("bet", "raise"):
            to = _size(table, before, after, action, sizes.get(at))
            if not exceeds(to, table.level):
                raise _never_comes(action.street)
            action = action._replace(to=to)
        try:
            table = take(table, action.seat, action.do, action.to)
        except IllegalAction:
            raise _never_comes(action.street) from None
        actions.append(action._replace(to=table.bets[action.seat]))
    table = _on_street(table, street)
    if table.actor != seat:
        raise _never_comes(street)
    put_in = tuple(start - left for start, left in zip(stacks, table.stacks, strict=True))
    return new._replace(actions=(*actions,), put_in=put_in, total_pot=table.in_play, rake=0, fees=0)


def _on_street(table: Table, street: int) -> Table:
    while table.street < street and table.actor is None and not table.finished:
        table = table.next_street()
    return table


def _size(table: Table, before: Table, after: Table, action: PlayedAction, wanted: float | None) -> float:
    """`before` and `after` are as it was really played."""
    most = table.stacks[action.seat] + table.bets[action.seat]
    least = min(table.min_to, most)
    if wanted is not None:
        if exceeds(least, wanted):
            raise InputError(f"that {action.do} must be to at least {chips_text(least)}")
        return min(wanted, most)
    pot, was = (each.in_play + each.to_call for each in (table, before))
    if pot == was and table.level == before.level:
        return min(action.to, most)
    if not after.stacks[action.seat]:
        return most
    return min(max(round(table.level + (action.to - before.level) * pot / was, 2), least), most)


def _never_comes(street: int) -> InputError:
    when = f"on the {STREETS[street]}" if street else "before the flop"
    return InputError(f"this decision would never come, since a player would be all in by the action {when}")
