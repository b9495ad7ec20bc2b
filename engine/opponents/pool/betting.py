"""The public state of a hand as one record that kernels can bet on, and its numbers for the network.

The rules are `engine.table.betting`'s again, compiled, since a review plays thousands of hands to the end.
The size of the bet faced enters the network only as `price`, so a larger bet is always folded to more.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import helper, kernel
from engine.opponents.population.model import CALL, FOLD, KIND_OF, RAISE
from engine.opponents.population.pool import BETTING_FEATURES
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, RIVER, Table

SEATS = 10
OVER = -1  # as the actor
# Bets and raises as shares of the pot after calling. A real size counts as a blend of its two neighbours.
SIZES = np.array([0.3, 0.5, 0.72, 1.0, 1.6, 4.0])
ACTIONS = 2 + len(SIZES)  # fold, check or call, then each size
# After the flop the features begin with the earlier rounds, which a scenario may not tell of.
PREFLOP_COLUMNS, EARLIER_COLUMNS = slice(0, 17), slice(0, 32)
SPARE_COLUMN = 32  # always 0 here

_SMALL_BLIND, BIG_BLIND, _EARLIEST = -2, -1, 5  # The other positions count the seats to the button.
_POSITIONS = {"SB": _SMALL_BLIND, "BB": BIG_BLIND, "BTN": 0, "CO": 1, "HJ": 2, "LJ": 3, "MP": 3, "UTG": 3}
_POSITIONS |= {"UTG+1": _EARLIEST, "UTG+2": _EARLIEST}
_CHECKED, _CALLED, RAISED, _LIMPED = 1, 2, 4, 8
_SLACK = 1 + 1e-9
_ALL_IN_ABOVE = 0.75  # of the effective stack: no one leaves less behind

STATE = np.dtype(
    [
        *((name, float, SEATS) for name in ("stacks", "bets", "paid", "answered")),
        *((name, float) for name in ("level", "increment", "big_blind", "middle", "pot_before")),
        ("began", np.float32, SEATS),  # stacks in big blinds
        ("size", np.float32, 4),  # by street: of the last bet or raise
        *((name, np.int8, SEATS) for name in ("live", "position")),
        ("did", np.int8, (4, SEATS)),
        *((name, np.int64, 4) for name in ("leader", "raises")),
        *((name, np.int64) for name in ("seats", "actor", "street", "first_street", "callers", "saw_flop")),
    ],
    align=True,
)
State: TypeAlias = Any  # one record of STATE, or an array of them


def states_along(start: Table, moves: Sequence[Move], names: Sequence[str] = ()) -> State:
    """The state before each move, and last the one after them all.

    Where few players are listed, `names` such as `CO` give positions that their order cannot.
    """
    states = np.zeros(len(moves) + 1, STATE)
    first, seats = states[0], len(start.stacks)
    for name in ("stacks", "bets", "paid", "answered", "live"):
        first[name][:seats] = getattr(start, name)
    blind = start.big_blind or (start.level if start.street == PREFLOP else 0)
    first["level"], first["increment"], first["big_blind"] = start.level, start.increment, blind
    first["middle"] = sum(pot.amount for pot in start.middle)
    first["seats"], first["actor"] = seats, OVER if start.actor is None else start.actor
    first["street"] = first["first_street"] = start.street
    first["position"][:seats], first["leader"] = _positions(start, names), -1
    first["began"][:seats] = np.add(start.stacks, start.bets) / (blind or 1)
    first["pot_before"] = start.in_play
    if start.level and start.street != PREFLOP:  # A bet is already out.
        first["leader"][start.street], first["raises"][start.street] = start.bets.index(max(start.bets)), 1
        first["pot_before"] = start.in_play - start.level
    played = np.array([(move.seat, KIND_OF[move.do], move.to) for move in moves], float).reshape(-1, 3)
    _replay(states, played)
    return states


def state_after(state: State, move: Move) -> State:
    """[1]: the state that a move leads to."""
    states = np.array([state, state], STATE)
    _replay(states, np.array([(move.seat, KIND_OF[move.do], move.to)], float))
    return states[1:]


def _positions(start: Table, names: Sequence[str]) -> list[int]:
    seats = len(start.stacks)
    positions = [min(seats - 1 - seat, _EARLIEST) for seat in range(seats)]
    if start.street == PREFLOP and (blinds := [seat for seat in range(min(seats, 2)) if start.bets[seat]]):
        big = max(blinds, key=lambda seat: (start.bets[seat], seat))
        for seat in blinds:
            positions[seat] = BIG_BLIND if seat == big else _SMALL_BLIND
    if 2 < seats < 6 or (seats == 2 and _SMALL_BLIND not in positions):
        for seat, name in enumerate(names):
            positions[seat] = _POSITIONS.get(name.upper(), positions[seat])
    return positions


@kernel
def _replay(states: State, played: Floats) -> None:
    for at in range(len(played)):
        states[at].actor = int(played[at, 0])  # Sites now and then skip a player.
        states[at + 1] = states[at]
        act(states[at + 1], int(played[at, 1]), played[at, 2])


@helper
def in_play(state: State) -> float:
    chips: float = state.middle
    for seat in range(state.seats):
        chips += state.paid[seat] + state.bets[seat]
    return chips


@helper
def _with_chips(state: State) -> int:
    count = 0
    for seat in range(state.seats):
        count += state.live[seat] and state.stacks[seat] > 0
    return count


@helper
def _cost(state: State, seat: int) -> float:
    level = state.level
    if _with_chips(state) < 2:
        level = 0.0
        for other in range(state.seats):
            level = max(level, state.bets[other])
    return min(level - state.bets[seat], state.stacks[seat]) if level > state.bets[seat] * _SLACK else 0.0


@helper
def _most_to(state: State) -> float:
    """The actor's total that puts either them or every opponent all in."""
    seat, covering = state.actor, 0.0
    for other in range(state.seats):
        if state.live[other] and other != seat:
            covering = max(covering, state.bets[other] + state.stacks[other])
    return float(min(covering, state.bets[seat] + state.stacks[seat]))


@helper
def offer(state: State) -> tuple[bool, bool, float]:
    """Whether the actor may fold, whether they may raise, and the price: the log of call over pot."""
    seat = state.actor
    answered, call, pot = state.answered[seat], _cost(state, seat), in_play(state)
    reopened = answered < 0 or state.level * _SLACK >= answered + state.increment
    for other in range(state.seats):
        pot -= max(state.bets[other] - state.bets[seat] - state.stacks[seat], 0)
    price = math.log(call / max(pot - call, 1e-3 * call) / 0.6) if call else 0.0
    return call > 0, reopened and _most_to(state) > state.level * _SLACK, price


@helper
def total_for(state: State, size: float) -> float:
    """The actor's total for the round after a bet or raise of this share of the pot."""
    most = _most_to(state)
    to = state.level + max(size * (in_play(state) + _cost(state, state.actor)), state.increment)
    return float(most if to >= _ALL_IN_ABOVE * most else to)


@helper
def size_of(state: State, to: float) -> float:
    pot = in_play(state) + _cost(state, state.actor)
    return float((min(to, _most_to(state)) - state.level) / max(pot, 1e-12))


@helper
def weigh_action(state: State, kind: int, to: float, weights: Floats) -> None:
    """How far each of the pool's `ACTIONS` would come out as this real one."""
    if kind != RAISE:
        weights[kind] = 1
        return
    share, place = max(size_of(state, to), 1e-9), 0.0
    for size in range(1, len(SIZES)):
        step = math.log(share / SIZES[size - 1]) / math.log(SIZES[size] / SIZES[size - 1])
        place += min(max(step, 0.0), 1.0)
    all_in = to * _SLACK >= _most_to(state)
    for size in range(len(SIZES)):
        same = all_in and total_for(state, SIZES[size]) * _SLACK >= _most_to(state)
        weights[2 + size] = 1 if same else max(1 - abs(place - size), 0)


@helper
def act(state: State, kind: int, to: float) -> None:
    """Make the actor's move, and go on to whoever is next, on a later street if the round has closed."""
    seat, street = state.actor, state.street
    call = _cost(state, seat)
    if kind == FOLD:
        state.live[seat] = 0
    elif kind == CALL and not call:
        state.did[street, seat] |= _CHECKED
    elif kind == CALL:
        state.did[street, seat] |= _CALLED if state.raises[street] else _LIMPED
        state.callers += 1
        _put_in(state, seat, state.bets[seat] + call)
    else:
        state.size[street], state.pot_before = size_of(state, to), in_play(state)
        state.did[street, seat] |= RAISED
        state.leader[street], state.callers = seat, 0
        state.raises[street] = min(state.raises[street] + 1, 9)
        _put_in(state, seat, to)
        state.increment = max(state.increment, state.bets[seat] - state.level)
        state.level = max(state.level, state.bets[seat])
    state.answered[seat] = state.level
    live, start = 0, seat + 1
    for other in range(state.seats):
        live += state.live[other]
    while live > 1:
        for turn in range(start, start + state.seats):
            other = turn % state.seats
            waiting = state.live[other] and state.stacks[other] > 0 and state.answered[other] < state.level
            if waiting and (_with_chips(state) > 1 or _cost(state, other)):
                state.actor = other
                return
        if state.street == RIVER or _with_chips(state) < 2:
            break
        next_street(state)
        start = 0
    state.actor = OVER


@helper
def _put_in(state: State, seat: int, to: float) -> None:
    whole = state.bets[seat] + state.stacks[seat]
    state.bets[seat] = min(to, whole)
    state.stacks[seat] = whole - to if whole > to * _SLACK else 0.0


@helper
def next_street(state: State) -> None:
    live = 0
    for seat in range(state.seats):
        state.paid[seat] += state.bets[seat]
        state.bets[seat], state.answered[seat] = 0, -1
        live += state.live[seat]
    if state.street == PREFLOP:
        state.saw_flop = live
    state.level, state.increment, state.callers = 0, state.big_blind, 0
    state.street, state.pot_before = state.street + 1, in_play(state)


@helper
def describe_betting(state: State, out: Floats) -> None:
    """Fill `out` for the player to act."""
    for feature in range(BETTING_FEATURES):
        out[feature] = 0
    seat, street = state.actor, state.street
    bettor, raises, did = state.leader[street], state.raises[street], state.did[street, seat]
    live = behind = to_act = checks = limpers = 0
    rival, deepest = bettor, 0.0
    for other in range(state.seats):
        checks += state.did[street, other] & _CHECKED
        limpers += state.did[PREFLOP, other] & _LIMPED > 0
        if state.live[other] and other != seat:
            live, behind = live + 1, behind + (other > seat)
            to_act += state.stacks[other] > 0 and state.answered[other] < state.level
            deepest = max(deepest, state.stacks[other] + state.bets[other])
            rival = other if bettor < 0 else bettor
    pot = max(state.pot_before, 1e-12)
    depth = (min(state.stacks[seat] + state.bets[seat], deepest) - state.bets[seat]) / pot

    if street == PREFLOP:
        if state.answered[seat] < 0 <= state.position[seat]:  # A scenario may not list those who will fold.
            unlisted = state.position[seat] + 2
            for other in range(state.seats):
                unlisted -= other != seat and state.answered[other] < 0
            live, to_act = live + max(unlisted, 0), to_act + max(unlisted, 0)
            behind = max(behind, state.position[seat])
        out[2 + state.position[seat]] = 1
        if bettor >= 0:
            out[10 + min(state.position[bettor], 3)] = 1
            out[14], out[15] = _depth(state, bettor)
            out[16] = state.did[PREFLOP, bettor] & _LIMPED > 0
        out[17], out[18] = _depth(state, seat)
        out[19], out[20], out[21] = min(limpers, 3) / 2, limpers > 0, did & _LIMPED > 0
        out[22] = min(math.log(max(pot / max(state.big_blind, 1e-12), 1)), 4.5) / 3
        out[23] = max(state.position[seat], 0) / 3
    else:
        if state.first_street == PREFLOP:
            _describe_round(state, PREFLOP, rival, out, 0)
            out[7], out[8] = state.raises[PREFLOP] > 1, state.saw_flop > 2
            out[9], out[10] = state.position[seat] == _SMALL_BLIND, state.position[seat] == BIG_BLIND
            out[11], out[12] = max(state.position[seat], 0) / 3, max(state.position[rival], 0) / 3
            out[13], out[14] = _depth(state, seat)
            out[15], out[16] = state.did[PREFLOP, seat] & _LIMPED > 0, state.position[rival] < 0
        for back in (1, 2):
            if street - back >= max(state.first_street, 1):
                _describe_round(state, street - back, rival, out, 9 + 8 * back)
        if street > max(state.first_street, 1):
            out[24] = state.did[street - 1, seat] & _CHECKED
        out[32 + street] = 1
    out[36 + min(raises, 3)], out[40] = 1, _cost(state, seat) > 0
    out[41], out[42], out[43] = min(live - 1, 5) / 3, live == 1, min(to_act, 5) / 3
    out[44], out[45], out[46] = behind == 0, behind == live, 0 <= bettor < seat
    out[47], out[48] = min(state.callers, 2), min(checks, 2)
    out[49], out[50], out[51] = did & _CHECKED, did & _CALLED > 0, did & RAISED > 0
    out[52] = bettor >= 0 and state.did[street, bettor] & (_CHECKED | _CALLED) > 0
    out[53], out[54] = min(state.bets[seat] / pot, 1) * 2, min(math.log1p(depth), 4.5) / 2
    out[55] = min(depth, 2) / 2


@helper
def _depth(state: State, seat: int) -> tuple[float, float]:
    """A stack against the usual 100 big blinds. Those who do not top up play differently."""
    stack = state.began[seat] / 100
    return min(max(math.log(stack + 1e-6), -2.5), 1), min(max(1 - stack, 0), 0.2) * 5


@helper
def _describe_round(state: State, street: int, rival: int, out: Floats, at: int) -> None:
    seat, leader = state.actor, state.leader[street]
    out[at], out[at + 1], out[at + 2], out[at + 3] = 1, leader < 0, leader == seat, leader == rival
    if leader >= 0:
        out[at + 4] = leader > seat or -(state.did[state.street, leader] & _CHECKED)
        out[at + 5] = min(state.raises[street] - 1, 2)
        out[at + 6] = min(state.size[street], 1.5)


@kernel
def _describe_all(states: State, features: Floats, offers: Floats) -> None:
    for at in range(len(states)):
        describe_betting(states[at], features[at])
        offers[at, 0], offers[at, 1], offers[at, 2] = offer(states[at])


def betting_features(states: State) -> tuple[Floats, Floats]:
    """[state, feature], and [state, part of its `offer`]."""
    features, offers = np.empty((len(states), BETTING_FEATURES), np.float32), np.empty((len(states), 3))
    _describe_all(states, features, offers)
    return features, offers


@kernel
def _weigh_all(states: State, kinds: Ints, totals: Floats, weights: Floats) -> None:
    for at in range(len(kinds)):
        weigh_action(states[at], kinds[at], totals[at], weights[at])


def action_weights(states: State, moves: Sequence[Move]) -> Floats:
    """[move, action]: `weigh_action` for each move, made in the state of the same number."""
    weights = np.zeros((len(moves), ACTIONS))
    kinds = np.array([KIND_OF[move.do] for move in moves], np.int64)
    _weigh_all(states, kinds, np.array([move.to for move in moves], float), weights)
    return weights
