"""Changing who is at the table, and whether they hold cards."""

from collections.abc import Sequence
from itertools import count

from engine.base.errors import InputError
from engine.cards.deck import parse_board
from engine.edits.history import mend_spot
from engine.edits.mend import Mended, mend
from engine.edits.references import follow_rename
from engine.edits.replies import Replies
from engine.scenario.game import build_game
from engine.scenario.model import Decision, HistoryEntry, Player, Scenario
from engine.scenario.sizes import after
from engine.scenario.spot import build_spot, opened, seat_of
from engine.table.betting import Table

_ANY_RIVER = "Kc 9d 7s 4h 2c"


def add_player(scenario: Scenario, name: str | None = None, stack: float | None = None) -> Mended:
    """Seat one more player, last to act."""
    name = name or next(f"Player {n}" for n in count(len(scenario.names) + 1) if _is_free(scenario, n))
    stack = max(player.stack for player in scenario.players) if stack is None else stack
    player = Player.from_data({"name": name, "stack": stack, "range": None if scenario.typed else "random"})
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
    mended = mend(scenario.but(players=players, board=board or _ANY_RIVER, dead=dead))
    return Mended(mended.scenario, ("Typed equities are gone: the cards decide now.", *mended.notes))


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
    mended = mend(typed)
    return Mended(mended.scenario, (*notes, *mended.notes))


def _is_free(scenario: Scenario, number: int) -> bool:
    return f"Player {number}" not in scenario.names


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
    tree = Replies.of(mended.scenario, spot).start(spot.table)
    note = "The tree starts afresh, since the players take other turns."
    return Mended(mend(mended.scenario.but(tree=tree)).scenario, (note,))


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
