"""A game's betting tree, with sizes to suit each seat's depth, and how lines are found in it."""

from collections.abc import Hashable

import numpy as np

from engine.base.errors import InputError
from engine.scenario.sizes import ALL_IN, Option, after
from engine.scenario.spot import Move
from engine.solver.preflop.game import PreflopGame, PreflopSizes
from engine.solver.preflop.lines import ROUNDING, action_name, read_line
from engine.table.betting import PREFLOP, Table
from engine.tree.builder import build, grow
from engine.tree.config import Step, StreetSizes, TreeConfig
from engine.tree.flat import KINDS, Branch, FlatTree

MOST_LINES = 250_000
_MOST_RAISES = 20  # The sizes run out long before.


def betting_tree(game: PreflopGame) -> FlatTree:
    game.check()
    if game.sizes.shove_or_fold:
        return grow(game.table(), _shove_or_fold)
    return build(tree_config(game), game.table(), max_lines=MOST_LINES)


def _shove_or_fold(table: Table, _: Hashable) -> list[Branch]:
    if table.street != PREFLOP:
        return []
    enter = Branch(("raise", ALL_IN) if "raise" in table.legal else (table.legal[-1], None))
    return [Branch(("fold", None)), enter] if table.to_call else [enter]


def tree_config(game: PreflopGame) -> TreeConfig:
    sizes, blind = game.sizes, game.straddle or game.big_blind
    depths = np.minimum(game.stacks, sorted(game.stacks)[-2]) / blind
    # Short stacks go in together more often, and have few enough raises to leave room for it.
    entrants = 4 if depths.mean() > 12 else 5 if depths.mean() > 6 else 6
    antes = bool(game.ante or game.big_blind_ante)
    return TreeConfig(
        by_seat=tuple((usual_sizes(sizes, float(depths[seat]), antes=antes),) for seat in game.order),
        max_raises=_MOST_RAISES,
        all_in_above=sizes.all_in_above,
        last_street=PREFLOP,
        open_limps=sizes.open_limps,
        max_raises_called_cold=None if sizes.three_bets_called_cold else 1,
        max_entrants=sizes.max_entrants or max(entrants, sizes.max_on_flop),
        max_on_flop=sizes.max_on_flop,
        lines=tuple(_steps(game, line) for line in game.lines),
        lines_replace_sizes=not game.lines_add_sizes,
        lines_lift_limits=True,
    )


def usual_sizes(own: PreflopSizes, depth: float, *, antes: bool) -> StreetSizes:
    """Raises shrink with the stacks. Antes give the blinds such odds that a raise from there is larger."""
    opens = 2 if depth < 45 else 2.3 if antes else 2.5
    three_bet = 2.5 if depth < 30 else 3
    usual = ((f"{opens}x",), (f"{three_bet}x",), ("2.2x",), ("2.2x",) if depth >= 175 else ())
    chosen = (own.opens, own.three_bets, own.four_bets, own.five_bets)
    raises = [default if sizes is None else sizes for default, sizes in zip(usual, chosen, strict=True)]
    out_of_position = (1 if antes and depth >= 18 else 0.5, 1 if depth < 45 else 1.4, 0.3)
    return StreetSizes(
        raises=tuple((*sizes, ALL_IN) for sizes in (*raises, ())),
        per_caller=(1, 1, 0.3) if own.per_caller is None else own.per_caller,
        out_of_position=out_of_position if own.out_of_position is None else own.out_of_position,
    )


def _steps(game: PreflopGame, text: str) -> tuple[Step, ...]:
    """With one more action, so that the decision at the line's end is on the line too."""
    moves, table = read_line(text, game.table(), game.names)
    steps = [
        Step(do=move.do, to=None if move.do != "raise" else ALL_IN if _is_all_in(move) else float(move.to))
        for move in moves
    ]
    return (*steps, *(Step(do=do) for do in table.legal[:1]))


def _is_all_in(move: Move) -> bool:
    return not move.after.stacks[move.seat]


class NotInTree(InputError):
    """A legal line that the game does not offer. Adding it to the game's `lines` puts it there."""


def find(game: PreflopGame, tree: FlatTree, line: str) -> int:
    """The node that a line leads to."""
    moves, node = read_line(line, tree.start, game.names).moves, 0
    for move in moves:
        children = [child for child in tree.children(node) if KINDS[tree.kind[child]] == move.do]
        if move.do == "raise":
            children = [child for child in children if abs(tree.amount[child] - move.to) < ROUNDING]
        if not children:
            missing = f"{game.names[move.seat]} {action_name(move)}"
            raise NotInTree(f"this game's tree has no {missing!r} there", f"the line {line!r:.120}")
        node = children[0]
    return node


def move_of(table: Table, option: Option) -> Move:
    return Move(table, option[0], after(table, option))
