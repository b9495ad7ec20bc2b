"""Where a tree starts: the players seated, the cards out, and the history replayed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.base.errors import InputError
from engine.cards.combos import combo_cards, parse_combo
from engine.cards.deck import Cards, card_text, parse_board, parse_cards
from engine.scenario.model import Scenario
from engine.scenario.sizes import Size
from engine.table.betting import BOARD_SIZES, RIVER, STREETS, Do, Pot, Table


class Move(NamedTuple):
    """An action as the rules played it."""

    before: Table
    do: Do
    after: Table

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def street(self) -> int:
        return self.before.street

    @property
    def to(self) -> float:
        """The player's total for the round."""
        return self.after.bets[self.seat]

    @property
    def cost(self) -> float:
        return self.to - self.before.bets[self.seat]

    @property
    def aggressive(self) -> bool:
        return self.do in ("bet", "raise")

    @property
    def pot_share(self) -> float:
        """A bet or raise, as a share of the pot after calling."""
        return (self.to - self.before.level) / (self.before.in_play + self.before.to_call or 1)

    @property
    def all_in(self) -> bool:
        return not self.after.stacks[self.seat]


def raises_so_far(past: Iterable[Move], table: Table) -> int:
    """On the table's street, with its first bet."""
    return sum(move.aggressive and move.street == table.street for move in past)


@dataclass(frozen=True)
class Spot:
    board: Cards
    dead: Cards
    hero: int
    hand: int | None
    start: Table  # where the history starts
    history: tuple[Move, ...]
    table: Table  # the root


def opened(table: Table) -> Table:
    """The table at which the next action is taken, with the next card dealt if the round has closed."""
    return table.next_street() if table.actor is None and not table.finished else table


def play(table: Table, do: Do, to: float | str | None, place: str, names: tuple[str, ...]) -> Move:
    """Make one written action. An error names `place`, and whose turn it was."""
    whose = f" ({names[table.actor]} to act)" if table.actor is not None else ""
    if (to is None) == (do in ("bet", "raise")):
        raise InputError(f"a {do} needs a size" if to is None else f"a {do} has no size", f"{place}.to")
    try:
        return Move(table, do, table.act(do, 0 if to is None else Size.parse(to).chips(table)))
    except InputError as error:
        raise type(error)(error.cause + whose, place) from None


def build_spot(scenario: Scenario) -> Spot:
    _check_players(scenario)
    board, dead = parse_board(scenario.board), parse_cards(scenario.dead)
    hand = parse_combo(scenario.hand) if scenario.hand else None
    _check_cards(scenario, board, dead, hand)
    street = RIVER if scenario.typed else BOARD_SIZES.index(len(board))
    start = _seat_players(scenario, STREETS.index(scenario.street) if scenario.street else street)
    history, table = _replay(scenario, start, street)

    hero = seat_of(scenario, scenario.hero, "hero") if scenario.hero is not None else 0
    if not table.live[hero]:
        raise InputError(f"{scenario.names[hero]} folds in the history; choose a player still in", "hero")
    if len(table.contenders) < 2:
        raise InputError("everyone but one player folds, so there is nothing left to study", "history")
    for seat in table.contenders:
        if scenario.players[seat].range is None and not scenario.typed:
            cause = "is missing: give every player a range, or none of them"
            raise InputError(cause, f"{scenario.names[seat]}.range")
    return Spot(board, dead, hero, hand, start, history, table)


def seat_of(scenario: Scenario, name: str, place: str) -> int:
    if name not in scenario.names:
        raise InputError(f"no player is called {name!r}; there are {', '.join(scenario.names)}", place)
    return scenario.names.index(name)


def _check_players(scenario: Scenario) -> None:
    names = scenario.names
    if not 2 <= len(names) <= 9:
        raise InputError(f"a scenario has 2 to 9 players, not {len(names)}", "players")
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two players are called {name!r}", "players")


def _check_cards(scenario: Scenario, board: Cards, dead: Cards, hand: int | None) -> None:
    if scenario.typed and hand is not None:
        raise InputError("a typed scenario has no cards; give the players ranges", "hand")
    if scenario.typed and len(board) in (3, 4):
        raise InputError("a scenario without ranges is on the river; give the players ranges", "board")
    held = combo_cards(hand) if hand is not None else ()
    for place, cards, other, used in (
        ("dead", dead, "on the board", board),
        ("hand", held, "on the board", board),
        ("hand", held, "among the dead cards", dead),
    ):
        for card in set(cards) & set(used):
            raise InputError(f"{card_text(card)} is used twice: it is also {other}", place)
    if len(dead) + 5 + 2 * len(scenario.players) > 52:
        raise InputError("too few cards are left to deal the hand", "dead")


def _seat_players(scenario: Scenario, street: int) -> Table:
    players = scenario.players
    middle = [Pot(scenario.pot, frozenset(range(len(players))))]
    for index, side_pot in enumerate(scenario.side_pots):
        place = f"side_pots.{index}.players"
        eligible = frozenset(seat_of(scenario, name, place) for name in side_pot.players)
        if not eligible:
            raise InputError("no one can win this pot", place)
        middle.append(Pot(side_pot.amount, eligible))
    first = seat_of(scenario, scenario.first, "first") if scenario.first is not None else None
    if first is not None and not players[first].stack:
        raise InputError(f"{scenario.first} is all in and cannot act", "first")
    stacks, posted = [player.stack for player in players], [player.posted for player in players]
    return Table.set_up(stacks, middle, posted, street=street, big_blind=scenario.big_blind or 0, first=first)


def _replay(scenario: Scenario, table: Table, street: int) -> tuple[tuple[Move, ...], Table]:
    if table.street > street:
        raise InputError(f"the {STREETS[table.street]} is later than the board", "street")
    moves = []
    for index, entry in enumerate(scenario.history):
        table = opened(table)
        if table.street > street:
            raise InputError(f"is on the {STREETS[table.street]}, which the board lacks", f"history.{index}")
        moves.append(play(table, entry.do, entry.to, f"history.{index}", scenario.names))
        table = moves[-1].after
    while table.actor is None and table.street < street:
        table = table.next_street()
    if table.street < street:
        cause = f"stops with {scenario.names[table.seat]} to act in the {STREETS[table.street]} round"
        raise InputError(f"{cause}, but the board is on the {STREETS[street]}", "history")
    return tuple(moves), table
