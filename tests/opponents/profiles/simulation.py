"""Heads-up hands between players who act on dice, with their own reading of which frequency applies."""

from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.table.betting import STREETS, Table


def _chances(model, table, raises, leader, acted):
    """Of raising and of folding."""
    street = STREETS[table.street]
    if street == "preflop":
        if raises > 1:
            return model.preflop_four_bet, model.preflop_fold_to_three_bet
        if raises:
            return model.preflop_three_bet, model.preflop_fold_to_raise
        if acted:
            return model.preflop_raise_limpers, 0
        return model.preflop_open_raise, 1 - model.preflop_open_raise - model.preflop_open_limp
    if not raises:
        return getattr(model, f"{street}_cbet" if leader == table.seat else f"{street}_bet"), 0
    up, down = ("raise", "fold_to_bet") if raises == 1 else ("reraise", "fold_to_raise")
    return getattr(model, f"{street}_{up}"), getattr(model, f"{street}_{down}")


def simulated_hand(models, random, number):
    """`models` is by name. The blinds change sides each hand."""
    names = tuple(models)[:: 1 if number % 2 else -1]
    table, actions, leader = Table.set_up([1e9 - 2, 1e9 - 1], posted=[2, 1], big_blind=2), [], None
    while not table.finished:
        raises, last, start = 0, None, len(actions)
        while table.actor is not None:
            seat = table.seat
            up, down = _chances(models[names[seat]], table, raises, leader, len(actions) > start)
            roll, to = random.random(), table.min_to
            do = table.legal[-1] if roll < up else "fold" if roll > 1 - down else table.legal[-2]
            if roll < up:
                raises, last = raises + 1, seat
            street, table = table.street, table.act(do, to)
            actions.append(PlayedAction(seat, do, table.bets[seat], street, len(actions)))
        leader = last
        if not table.finished:
            table = table.next_street()
    nothing, put_in = (0, 0), tuple(1e9 - stack for stack in table.stacks)
    return PlayedHand(
        site="Dice",
        names=names,
        stacks=(1e9, 1e9),
        antes=nothing,
        dead=nothing,
        blinds=(2, 1),
        big_blind=2,
        big_blind_seat=0,
        first=1,
        actions=tuple(actions),
        board=(0, 5, 10, 15, 20)[: (0, 3, 4, 5)[table.street]],
        cards=((), ()),
        face_up=(False, False),
        put_in=put_in,
        won=None,
        total_pot=sum(put_in),
        rake=0,
        seats_listed=2,
        number=str(number),
    )
