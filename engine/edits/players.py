"""Changing who is at the table, who is the hero, and whether they hold cards."""

from collections.abc import Sequence
from itertools import count

from engine.base.errors import InputError
from engine.cards.deck import parse_board
from engine.edits.history import mend_spot, with_default_tree
from engine.edits.mend import Mended, follow_rename, mend
from engine.scenario.game import build_game
from engine.scenario.model import Decision, HistoryEntry, Player, Point, Scenario
from engine.scenario.sizes import after
from engine.scenario.spot import build_spot, opened, seat_of
from engine.table.betting import Table

_ANY_RIVER = "Kc 9d 7s 4h 2c"


def add_player(scenario: Scenario) -> Mended:
    """Seat one more player, last to act."""
    names = (f"Player {number}" for number in count(len(scenario.names) + 1))
    name = next(name for name in names if name not in scenario.names)
    stack = max(player.stack for player in scenario.players)
    player = Player(name=name, stack=stack, range=None if scenario.typed else "random")
    return _reseated(scenario, (*scenario.players, player))


def remove_player(scenario: Scenario, name: str) -> Mended:
    seat = seat_of(scenario, name, "players")
    return _reseated(scenario, scenario.players[:seat] + scenario.players[seat + 1 :])


def move_player(scenario: Scenario, name: str, steps: int) -> Mended:
    """Have a player act earlier (below 0) or later."""
    players, seat = list(scenario.players), seat_of(scenario, name, "players")
    players.insert(max(0, seat + steps), players.pop(seat))
    return _reseated(scenario, players)


def rename_player(scenario: Scenario, old: str, new: str) -> Scenario:
    seat, new = seat_of(scenario, old, "players"), new.strip()
    players = list(scenario.players)
    players[seat] = players[seat].but(name=new)
    renamed = scenario.but(
        players=players,
        hero=new if scenario.hero == old else scenario.hero,
        first=new if scenario.first == old else scenario.first,
        side_pots=[
            pot.but(players=[new if n == old else n for n in pot.players]) for pot in scenario.side_pots
        ],
    )
    build_spot(renamed)
    return follow_rename(renamed, old, new)


def use_ranges(scenario: Scenario, board: str = "") -> Mended:
    """Give every player of a typed scenario a range. Typed frequencies stay; the cards decide showdowns."""
    if not scenario.typed:
        return Mended(scenario, ())
    players = [player.but(range="random") for player in scenario.players]
    board = board or scenario.board
    dead = scenario.dead if board else ""
    dealt = scenario.but(players=players, board=board or _ANY_RIVER, dead=dead)
    return mend(dealt).after("Typed equities are gone: the cards decide now.")


def use_typed(scenario: Scenario) -> Mended:
    """Take the cards away. A typed scenario is on the river, so an earlier tree keeps one round."""
    if scenario.typed:
        return Mended(scenario, ())
    notes = ["The ranges are gone: type each showdown's equity."]
    history = [HistoryEntry(do=entry.do, to=entry.to) for entry in scenario.history]
    typed = scenario.but(players=[p.but(range=None) for p in scenario.players], hand=None, history=history)
    if len(parse_board(scenario.board)) < 5:
        typed = _from_the_root(typed.but(board="", street=None, history=()), scenario)
        notes.append("The spot is now on the river.")
    return mend(typed).after(*notes)


def _from_the_root(typed: Scenario, scenario: Scenario) -> Scenario:
    """The chips as they stand where the history ends, with no history."""
    if not scenario.history and not any(player.posted for player in scenario.players):
        return typed
    spot = build_spot(scenario)
    table = opened(spot.table)
    seats = table.contenders
    players = [typed.players[seat].but(stack=table.stacks[seat], posted=table.bets[seat]) for seat in seats]
    names = [player.name for player in players]
    side_pots = [pot.but(players=[n for n in pot.players if n in names]) for pot in scenario.side_pots]
    side_pots = [pot for pot in side_pots if pot.players]
    pot = table.in_play - sum(player.posted for player in players) - sum(pot.amount for pot in side_pots)
    first = None if table.actor is None else scenario.names[table.seat]
    hero = scenario.names[spot.hero]
    return typed.but(players=players, pot=max(pot, 0), side_pots=side_pots, first=first, hero=hero)


def _reseated(before: Scenario, players: Sequence[Player]) -> Mended:
    names, game = [player.name for player in players], build_game(before)
    if not 2 <= len(names) <= 9:
        raise InputError(f"a scenario has 2 to 9 players, not {len(names)}", "players")
    hero = before.names[game.spot.hero]
    side_pots = [pot.but(players=[name for name in pot.players if name in names]) for pot in before.side_pots]
    scenario = before.but(
        players=players,
        hero=hero if hero in names else None,
        hand=before.hand if hero in names else None,
        first=before.first if before.first in names else None,
        side_pots=[pot for pot in side_pots if pot.players],
    )
    if scenario.typed and not before.typed:
        raise InputError("would leave no one with a range", "players")
    mended = mend_spot(scenario, before)
    spot = build_spot(mended.scenario)
    if _same_turns(before.tree, game.spot.table, before.names, spot.table, names):
        return mended
    # Frequencies and hands were meant for the player who used to act there.
    note = "The tree starts afresh, since the players take other turns."
    return Mended(with_default_tree(mended.scenario), (note,))


def _same_turns(point: Decision, old: Table, was: Sequence[str], new: Table, now: Sequence[str]) -> bool:
    old, new = opened(old), opened(new)
    if not point.actions:
        return True
    if new.actor is None or was[old.seat] != now[new.seat]:
        return False
    for action in point.actions:
        option = action.do, action.to
        try:
            if not _same_turns(action, after(old, option), was, after(new, option), now):
                return False
        except InputError:
            continue  # `mend` deals with an action that is no longer legal.
    return True


def set_hero(scenario: Scenario, name: str) -> Mended:
    """My hand was the old hero's, and so were a typed scenario's shares."""
    spot = build_spot(scenario)
    if scenario.names[spot.hero] == name:
        return Mended(scenario, ())
    turned = scenario.but(hero=name, hand=None)
    build_spot(turned)  # Refuses a player who folds in the history, which mending would cut short instead.
    notes: tuple[str, ...] = ()
    if scenario.typed and len(spot.table.contenders) == 2:
        turned = turned.but(tree=_with_other_shares(scenario.tree))
    elif scenario.typed:
        notes = (f"The typed equities now count as {name}'s shares: check each one.",)
    return mend_spot(turned, scenario).after(*notes)


def _with_other_shares(point: Point) -> Point:
    shares = point.equity
    if isinstance(shares, tuple):
        shares = tuple(round(1 - share, 12) for share in shares)
    elif shares is not None:
        shares = round(1 - shares, 12)
    return point.but(equity=shares, actions=tuple(map(_with_other_shares, point.actions)))
