"""Checks that a decision or an ending has what its policy needs."""

from collections import Counter

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.cards.combos import unblocked
from engine.cards.deck import parse_cards
from engine.ranges.rules import parse_rule
from engine.ranges.text import parse_range
from engine.scenario.frequencies import frequencies
from engine.scenario.lines import join, place_of
from engine.scenario.model import REST, Action, Decision, Scenario
from engine.scenario.spot import Spot
from engine.table.betting import BOARD_SIZES, Table
from engine.table.settlement import Settlement

_NEEDS_CARDS = 'needs cards: give every player a range ("random" holds all hands alike)'


def is_rest(hands: str | None) -> bool:
    return hands is not None and hands.strip().lower() == REST


def check_ranges(scenario: Scenario, spot: Spot) -> None:
    for seat, player in enumerate(scenario.players):
        if player.range is None:
            continue
        with faults_in(f"{player.name}.range"):
            weights = parse_range(player.range)
        if spot.table.live[seat] and not weights[unblocked(spot.board + spot.dead)].any():
            cause = "every hand in it uses a board or dead card" if weights.any() else "is empty"
            raise InputError(cause, f"{player.name}.range")


def check_history(scenario: Scenario, spot: Spot) -> None:
    for index, entry in enumerate(scenario.history):
        place = f"history.{index}"
        if entry.policy == "best":
            raise InputError("best play needs a tree to look down; give hands instead", f"{place}.policy")
        if scenario.typed and (entry.hands is not None or entry.policy not in (None, "frequency")):
            raise InputError(f"narrowing a range {_NEEDS_CARDS}", place)
        if entry.policy == "hands" and entry.hands is None:
            raise InputError("is missing: say which hands took the action", f"{place}.hands")
        if is_rest(entry.hands):
            raise InputError('cannot be the "rest": no other action here has hands', f"{place}.hands")
        if entry.hands is not None:
            _check_rule(entry.hands, f"{place}.hands")


def check_decision(scenario: Scenario, spot: Spot, line: str, decision: Decision, table: Table) -> None:
    labels = [action.label for action in decision.actions]
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError("two actions have this name; give one a `name` of its own", join(line, label))
    policy, place = decision.chooses_by, f"{place_of(line)}.policy"
    if scenario.typed and policy not in ("frequency", "best"):
        raise InputError(f"{policy} {_NEEDS_CARDS}", place)
    chooses = policy == "best" and len(labels) > 1
    if scenario.typed and chooses and len(spot.table.contenders) > 2 and table.actor != spot.hero:
        raise InputError("with more than two typed players only the hero can play best", place)
    if decision.equity is not None:
        raise InputError("the line goes on, so its equity belongs where it ends", f"{place_of(line)}.equity")
    if policy == "frequency":
        frequencies(decision.actions, line)
    if policy == "hands":
        if sum(is_rest(action.hands) for action in decision.actions) > 1:
            raise InputError('only one action may take the "rest" of the hands', place_of(line))
        for action in decision.actions:
            _check_hands(action, join(line, action.label), spot, table)


def check_ending(scenario: Scenario, spot: Spot, line: str, end: Decision, settlement: Settlement) -> None:
    place = f"{place_of(line)}.equity"
    if not scenario.typed:
        if end.equity is not None:
            raise InputError("is for scenarios without ranges; here the cards decide", place)
        return
    contested = contested_pots(settlement, spot.hero)
    if contested and end.equity is None:
        raise InputError("is missing: this line ends in a showdown, so give the hero's share", place)
    pots = len(settlement.pots.pots)
    if contested and isinstance(end.equity, tuple) and len(end.equity) not in (pots, len(contested)):
        raise InputError(f"has {len(end.equity)} shares for {pots} {'pot' if pots == 1 else 'pots'}", place)


def contested_pots(settlement: Settlement, seat: int) -> list[int]:
    """The pots that a player has to show down for."""
    return [
        at for at, pot in enumerate(settlement.pots.pots) if seat in pot.eligible and pot.eligible - {seat}
    ]


def _check_hands(action: Action, line: str, spot: Spot, table: Table) -> None:
    if action.hands is None:
        raise InputError('is missing: give range text or "rest"', f"{line}.hands")
    _check_rule(action.hands, f"{line}.hands")
    dealt = BOARD_SIZES[table.street] - len(spot.board)
    # A locked river can have thousands of texts, so reading those is left to the policy, on a worker.
    for key in action.hands_by_card or ():
        place = f"{line}.hands_by_card.{key}"
        with faults_in(place):
            cards = parse_cards(key)
        if len(cards) != dealt or not dealt:
            raise InputError(f"names {len(cards)} of the {dealt} cards dealt since the root", place)
        if set(cards) & set(spot.board + spot.dead):
            raise InputError("uses a card twice: it is on the board or dead", place)


def _check_rule(text: str, place: str) -> None:
    with faults_in(place):
        if not is_rest(text):
            parse_rule(text)
