"""One seat's pass over a batch, board by board: the opponent's reach, the endings, and its own values."""

from engine.base.arrays import Floats
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import LANES, fma, load, pointer, splat, store, total, transpose
from engine.solver.exact import shares
from engine.solver.exact.endings import CARD_SUMS, Pointer, StrengthOrder, settle
from engine.solver.exact.kernels import LEARN, TALLY, BoardChunk, Pass, Plan, Side, descend, value_up
from engine.solver.exact.shares import SharesPass


def scratch_size(plan: Plan, width: int) -> int:
    return 4 * LANES * len(plan.counts) + CARD_SUMS + 2 * (width + 1) * len(plan.endings)


@bare_kernel
def walk_boards(
    plan: Plan,
    sides: tuple[Side, Side],  # the walking seat, and heads-up its opponent
    orders: tuple[StrengthOrder, StrengthOrder],
    chunk: BoardChunk,
    how: Pass,
    compact: SharesPass | None,  # Each of the two is compiled without the other's branches.
    paid: Floats,  # [sixteen endings, win tie lose, ending]
    reach_in: tuple[Floats, Floats],  # [parent, root, hand]
    values_in: Floats,  # [board, exit, hand]
    values_out: Floats,  # [row, root, hand], which is added to
    tallies: Floats,  # [board visited, node, 2]: its values weighed by the reach there, and at its parent
    scratch: Floats,
) -> None:
    me, rival = sides
    width, their_width = reach_in[0].shape[2], reach_in[1].shape[2]
    nodes, room = len(plan.counts), (max(width, their_width) + 1) * LANES
    values = pointer(scratch, 0)
    reach = pointer(values, nodes * LANES)
    sums = pointer(reach, nodes * LANES)
    card_sums = pointer(sums, 2 * nodes * LANES)
    faced = pointer(card_sums, CARD_SUMS)  # [sixteen endings, their hand, ending]
    settled = pointer(faced, room * len(paid))  # likewise for my hands
    table, counts = pointer(me.upward, 0), pointer(plan.counts, 0)
    for turn in range(len(chunk.board)):
        board, row = chunk.board[turn], chunk.parent[turn] * reach_in[0].shape[1]
        for hand in range(0, their_width if len(paid) else 0, LANES):
            came = pointer(reach_in[1], row * their_width)
            if compact is None:
                descend(plan, rival, how, board, hand, came, their_width, reach)
            else:
                shares.descend(plan, rival, how, compact, board, row, hand, came, their_width, reach)
            for part in range(len(paid)):
                rows = pointer(rival.held_at_endings, part * LANES)
                transpose(reach, rows, pointer(faced, part * room + hand * LANES), None)

        settle(orders[0], orders[1], board, paid, faced, card_sums, settled, room)

        for node in range(2 * nodes if how.task == TALLY else 0):
            store(sums, node * LANES, splat(0))
        out = pointer(values_out, (chunk.into[turn] * values_out.shape[1] + plan.first_root) * width)
        weight = splat(chunk.weight[turn])
        for hand in range(0, width, LANES):
            for part in range(len(paid)):
                rows = pointer(plan.endings, part * LANES)
                transpose(pointer(settled, part * room + hand * LANES), None, values, rows)
            for exit in range(len(plan.exits)):
                at = (board * values_in.shape[1] + plan.exits[exit, 1]) * width + hand
                store(values, plan.exits[exit, 0], load(values_in, at))
            stored = me.regrets if how.task == LEARN else me.averages
            played = pointer(stored, (board * width + hand) * stored.shape[2])
            if compact is None:
                value_up(table, len(plan.decisions), counts, how, played, values)
            else:
                dither = pointer(compact.my_dither, (board % len(compact.my_dither)) * width + hand)
                shares.value_up(table, len(plan.decisions), counts, how, played, dither, values)
            for root in range(plan.roots):
                at = root * width + hand
                store(out, at, fma(load(values, root * LANES), weight, load(out, at)))
            if how.task == TALLY:
                came = pointer(reach_in[0], row * width)
                if compact is None:
                    descend(plan, me, how, board, hand, came, width, reach)
                else:
                    shares.descend(plan, me, how, compact, board, row, hand, came, width, reach)
                _tally(pointer(me.held, 0), pointer(plan.parents, 0), nodes, reach, values, sums)
        for node in range(2 * nodes if how.task == TALLY else 0):
            tallies[turn, node >> 1, node & 1] = total(load(sums, node * LANES))


@unrolled
def _tally(
    held: Pointer, parents: Pointer, nodes: int, reach: Pointer, values: Pointer, sums: Pointer
) -> None:
    for node in range(nodes - 1):
        value, at = load(values, node * LANES), 2 * node * LANES
        store(sums, at, fma(load(reach, held[node]), value, load(sums, at)))
        store(sums, at + LANES, fma(load(reach, held[parents[node]]), value, load(sums, at + LANES)))
