"""Lines as text, such as `UTG fold, HJ raise 2.5, CO call, BTN all-in`."""

import re
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.scenario.sizes import ALL_IN, Option, Size, after
from engine.scenario.spot import Move
from engine.table.betting import Table, chips_text, exceeds

ROUNDING = 6e-5  # An action's name has four decimals.
_ACTION = re.compile(r"(fold|call|limp|check|all[ -]?in|shove)s?|raises?(?: to)? (\S+)")


class Line(NamedTuple):
    moves: tuple[Move, ...]  # the folds of those passed over included
    table: Table  # after them


def read_line(text: str, start: Table, names: tuple[str, ...]) -> Line:
    """`names` are those of the table's seats."""
    moves, table = list[Move](), start

    def make(option: Option) -> None:
        nonlocal table
        moves.append(Move(table, option[0], table := after(table, option)))

    for part in filter(None, (" ".join(part.split()) for part in text.split(","))):
        with faults_in(f"{part!r:.40} in the line {text!r:.120}"):
            name, _, action = part.partition(" ")
            if name.upper() not in names:
                raise InputError(f"there is no seat called {name!r}; there are {', '.join(names)}")
            seat = names.index(name.upper())
            if not (table.live[seat] and table.stacks[seat]):
                raise InputError(f"{names[seat]} {'is all in' if table.live[seat] else 'has folded'} already")
            while table.actor not in (seat, None) and table.to_call:
                make(("fold", None))
            if table.actor != seat:
                waiting = "" if table.actor is None else names[table.actor]
                raise InputError(f"{waiting} acts first" if waiting else "the betting is over by then")
            make(_read_action(action, table))
    return Line(tuple(moves), table)


def _read_action(text: str, table: Table) -> Option:
    if not (found := _ACTION.fullmatch(" ".join(text.lower().split()))):
        raise InputError(f"{text!r:.30} is not an action; write fold, call, raise and its size, or all-in")
    word = found[1]
    passive: Option = ("call" if table.to_call else "check", None)
    if word in ("fold", "check"):
        return "fold" if word == "fold" else "check", None
    if word in ("call", "limp"):
        return passive
    to = table.all_in_to if word else Size.parse(found[2]).chips(table)
    if to < table.all_in_to - ROUNDING:
        return "raise", table.min_to if abs(to - table.min_to) < ROUNDING else to
    return ("raise", ALL_IN) if "raise" in table.legal else passive


def action_name(move: Move) -> str:
    if move.do != "raise":
        return "fold" if move.do == "fold" else "call"
    return f"raise {chips_text(move.to)}" if exceeds(move.before.all_in_to, move.to) else ALL_IN


def extended(line: str, seat: str, action: str) -> str:
    return f"{line}, {seat} {action}" if line.strip() else f"{seat} {action}"
