"""Lines, actions and inputs in a player's words. Addresses such as `history.2.to` are for files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.base.errors import InputError
from engine.scenario.addresses import locate
from engine.scenario.estimates import plays_on_heads_up, plays_out
from engine.scenario.game import Game, Node
from engine.scenario.lines import ROOT_PLACE, parent_of
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.table.betting import STREETS
from engine.text.formats import amount, percent, percent_with_error
from engine.tree.results import Line

AS_PLAYED = " as played"  # ends the name of the action that was taken in a real hand
_BY_SIZE = {2: ("small", "big"), 3: ("small", "medium", "big")}
_FIELDS = {
    "to": "size",
    "icm": "tournament",
    "gate": "hand strength",
    "policy": "way of playing",
    "hand": "my hand",
    "dead": "dead cards",
    "posted": "blind",
    "first": "first to act",
    "hands_by_card": "hands",
    "realisation": "realised equity",
}


class Notice(NamedTuple):
    line: str
    text: str


def move_words(move: Move, scenario: Scenario) -> str:
    """`check`, `bet 25`, `raise to 100`, `all-in 400`"""
    if not move.aggressive:
        return move.do
    verb = "all-in" if move.all_in else "bet" if move.do == "bet" else "raise to"
    return f"{verb} {amount(move.to, scenario)}"


def own_name(node: Node) -> str:
    """The name that the user gave an action. `bet2` only tells siblings apart, so it is none."""
    label = node.action.label.removesuffix(AS_PLAYED)
    return "" if re.fullmatch(r"(bet|raise)\d*", label) or label == node.move.do else label


def was_played(node: Node) -> bool:
    return node.action.played or node.action.label.endswith(AS_PLAYED)


def short_name(game: Game, line: str) -> str:
    """`check`, `small bet`, `big bet`: words for an action that stay true while a plot varies its size."""
    node = game.nodes[line]
    alike = [each for each in game.nodes[parent_of(line)].children if each.move.do == node.move.do]
    if own_name(node) or was_played(node) or len(alike) not in _BY_SIZE:
        return node.action.label
    alike.sort(key=lambda each: each.move.to)
    return f"{_BY_SIZE[len(alike)][alike.index(node)]} {node.move.do}"


def action_words(node: Node, scenario: Scenario) -> str:
    words, name = move_words(node.move, scenario), own_name(node)
    return f"{name} ({words})" if name else words


def mix_words(node: Node, shares: Sequence[float], scenario: Scenario) -> str:
    """`67% bet 6.76 bb, 33% check`"""
    taken = sorted(zip(shares, node.children, strict=True), key=lambda pair: -pair[0])
    return ", ".join(f"{percent(s, 0)} {action_words(child, scenario)}" for s, child in taken if s >= 0.005)


def line_words(game: Game, line: str) -> str:
    """`check, bet 75, call`"""
    words = []
    while line:
        words.append(action_words(game.nodes[line], game.scenario))
        line = parent_of(line)
    return ", ".join(reversed(words))


def bust_words(line: Line) -> list[str]:
    """`Hero 46.7%`, for each player who can bust on the line."""
    return [f"{name} {percent_with_error(p, line.bust_errors.get(name))}" for name, p in line.busts.items()]


def opening(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def address_words(game: Game, address: str) -> str:
    """`BB's flop raise, size`. Anything that is no address of this game comes back as it is."""
    names = game.scenario.names
    if address in ("", ROOT_PLACE) or address in game.nodes:
        return line_words(game, address) if address and address in game.nodes else address and "the tree"
    try:
        line, path = locate(game.scenario, address)
    except InputError:
        return address
    owner = line_words(game, line) if line and line in game.nodes else line or ""
    if len(path) > 1 and path[1].isdecimal() and line is None:
        at = int(path[1])
        if path[0] == "players" and at < len(names):
            return f"{names[at]}'s {_fields(path[2:]) or 'seat'}"
        if path[0] == "history" and at < len(game.spot.history):
            move = game.spot.history[at]
            owner, path = f"{names[move.seat]}'s {STREETS[move.before.street]} {move.do}", path[2:]
    return f"{_fields(path)} of {owner}" if owner and path else owner or _fields(path)


def fault_words(game: Game, fault: object) -> str:
    if not isinstance(fault, InputError) or (place := address_words(game, fault.place)) == fault.place:
        return str(fault)
    return opening(f"{place}: {fault.cause}")


def _fields(path: tuple[str, ...]) -> str:
    words = (str(int(key) + 1) if key.isdecimal() else _FIELDS.get(key, key) for key in path)
    return " ".join(words).replace("_", " ")


def unfinished_words(game: Game) -> str:
    """What becomes of a line that stops before the hand does."""
    return (
        "plays on" if plays_on_heads_up(game) else "plays out" if plays_out(game.scenario) else "checks down"
    )
