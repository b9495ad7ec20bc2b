"""The passes over one street for any number of players, who never block each other's cards."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import LANES, fma, load, pointer, splat, store, total
from engine.solver.exact.endings import Pointer
from engine.solver.exact.kernels import Pass, Plan, Side, descend, value_up

# A hand that is a fraction x of the way up its band beats that much of the band. Its share of a pot is the
# mean over x of a product of opponents, which Gauss's two points give exactly for up to three of them.
_LOW, _HIGH = 0.5 - 12**-0.5, 0.5 + 12**-0.5
BELOW = np.triu(np.ones((LANES, LANES), np.float32), 1)  # [band, band]: whether the first is the weaker
_LEAST = 1e-6  # of a range: products of less would be denormal, which is slow


class Faced(NamedTuple):
    """What the others need of each player's reach, at the nodes that hold it for some ending."""

    masses: Floats  # [board, seat, held]
    beaten: Floats  # [board, seat, held, low and high, band]: for the first ones, which reach a showdown


class Terms(NamedTuple):
    """One player's payoffs. Each is an amount times the chance of getting there and beating some others."""

    node: Ints
    amount: Floats
    beats: Ints  # how many. They are in order of this, and each ending has one term with none.
    places: Ints  # [term, opponent]: in a board's `beaten` for so many, and in its `masses` for the rest


@bare_kernel
def send_down(
    plan: Plan,
    side: Side,
    how: Pass,
    held: Ints,
    weights: Floats,  # [board, bucket]
    reach_in: Floats,  # [board, root, bucket]
    reach_out: Floats,  # [board, exit, bucket]
    faced: Faced,
    seat: int,
    shown: int,
    below: Floats,
    scratch: Floats,
) -> None:
    boards, roots, width = reach_in.shape
    reach = pointer(scratch, 0)
    for board in range(boards):
        row = board * faced.masses.shape[1] + seat
        masses = pointer(faced.masses, row * faced.masses.shape[2])
        for at in range(len(held)):
            masses[at] = _LEAST
        for hand in range(0, width, LANES):
            descend(plan, side, how, board, hand, pointer(reach_in, board * roots * width), width, reach)
            for exit in range(len(plan.exits)):
                came = load(reach, side.held[plan.exits[exit] >> 4])
                store(reach_out, (board * len(plan.exits) + exit) * width + hand, came)
            weight = load(weights, board * width + hand)
            for at in range(len(held)):
                within = load(reach, held[at]) * weight
                store(reach, held[at], within)
                masses[at] += total(within)
        for at in range(shown):
            within, weaker = pointer(reach, held[at]), splat(_LEAST)
            for band in range(LANES - 1):
                weaker = fma(load(below, band * LANES), within[band], weaker)
            out = pointer(faced.beaten, (row * faced.beaten.shape[2] + at) * 2 * LANES)
            store(out, 0, fma(load(within, 0), _LOW, weaker))
            store(out, LANES, fma(load(within, 0), _HIGH, weaker))


@unrolled
def _settle_against(opponents: int, terms: Terms, masses: Pointer, beaten: Pointer, values: Pointer) -> None:
    nodes, amounts, beats = pointer(terms.node, 0), pointer(terms.amount, 0), pointer(terms.beats, 0)
    for term in range(len(terms.node)):
        amount, places = amounts[term], pointer(terms.places, term * opponents)
        low = high = splat(0.5)
        for other in range(opponents):
            if other < beats[term]:
                low, high = low * load(beaten, places[other]), high * load(beaten, places[other] + LANES)
            else:
                amount *= masses[places[other]]
        store(
            values,
            nodes[term],
            fma(low + high, amount, load(values, nodes[term]) if beats[term] else splat(0)),
        )


@unrolled
def _settle(terms: Terms, masses: Pointer, beaten: Pointer, values: Pointer) -> None:
    if terms.places.shape[1] == 2:  # A constant unrolls the loop.
        _settle_against(2, terms, masses, beaten, values)
    else:
        _settle_against(terms.places.shape[1], terms, masses, beaten, values)


@bare_kernel
def send_up(
    plan: Plan,
    side: Side,
    how: Pass,
    terms: Terms,
    faced: Faced,
    values_in: Floats,  # [board, exit, bucket]
    values_out: Floats,  # [board, root, bucket]
    scratch: Floats,
) -> None:
    boards, roots, width = values_out.shape
    values, table, counts = pointer(scratch, 0), pointer(side.upward, 0), pointer(plan.counts, 0)
    for board in range(boards):
        masses = pointer(faced.masses, board * faced.masses.size // boards)
        beaten = pointer(faced.beaten, board * faced.beaten.size // boards)
        _settle(terms, masses, beaten, values)
        for hand in range(0, width, LANES):
            for exit in plan.endings:
                store(
                    values, plan.exits[exit], load(values_in, (board * len(plan.exits) + exit) * width + hand)
                )
            at = (board * width + hand) * side.regrets.shape[2]
            played = pointer(side.regrets, at)
            value_up(table, len(side.upward), counts, how, played, values)
            for root in range(roots):
                store(values_out, (board * roots + root) * width + hand, load(values, root * LANES))
