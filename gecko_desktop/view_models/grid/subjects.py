"""What the range grid can edit: a starting range, a history entry's hands, or an action's."""

from dataclasses import dataclass

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards, parse_cards
from engine.ranges.cells import cell_sums
from engine.ranges.painting import fixed_weights, with_combos, with_term
from engine.ranges.rules import range_on_board
from engine.ranges.terms import RangeError
from engine.ranges.text import format_range, parse_range
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.scenario.stakes import bet_faced
from engine.table.betting import BOARD_SIZES
from gecko_desktop.view_models.grid.action_hands import NOT_READY, ActionHands, range_text


@dataclass(frozen=True)
class StartingRange:
    seat: int

    def text(self, scenario: Scenario, shown: Floats | None = None) -> str:
        return scenario.players[self.seat].range or ""

    def fixed_chances(self, scenario: Scenario) -> Floats:
        return parse_range(self.text(scenario))

    def is_empty(self, scenario: Scenario) -> bool:
        live = unblocked(parse_cards(f"{scenario.board} {scenario.dead}"))
        return not self.fixed_chances(scenario)[live].any()

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        """A starting range holds only hands, so category words become the hands that they name."""
        try:
            parse_range(text)
        except RangeError:
            board = parse_cards(scenario.board)
            text = format_range(range_on_board(text, board), unblocked(board))
        players = list(scenario.players)
        players[self.seat] = players[self.seat].model_copy(update={"range": text})
        return scenario.model_copy(update={"players": tuple(players)})

    def painted(self, scenario: Scenario, shown: Floats | None, chosen: Bools, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_combos(self.text(scenario), chosen, weight))

    def with_category(self, scenario: Scenario, shown: Floats | None, name: str, weight: float) -> Scenario:
        """Blocked combos go with the rest of their cell, which keeps the text short."""
        board = parse_cards(scenario.board)
        chosen = range_on_board(name, board) > 0
        whole_cells = (cell_sums(chosen) > 0) & (cell_sums(unblocked(board) & ~chosen) == 0)
        return self.painted(scenario, shown, chosen | whole_cells[CELL_OF], weight)


@dataclass(frozen=True)
class RangeNow(StartingRange):
    """What the history leaves of a range, on the present board. To change it, change an action's hands."""


@dataclass(frozen=True)
class HistoryHands:
    """`shown` has one row: the chance that each hand took the action."""

    index: int

    def move(self, game: Game) -> Move:
        return game.spot.history[self.index]

    def text(self, scenario: Scenario, shown: Floats | None) -> str | None:
        entry = scenario.history[self.index]
        if entry.policy in (None, "hands") and entry.hands is not None:
            return entry.hands
        if entry.policy in (None, "frequency"):
            return "random"
        return None if shown is None else range_text(shown[0])

    def fixed_chances(self, scenario: Scenario) -> Floats | None:
        text = self.text(scenario, None)
        return None if text is None else fixed_weights(text)

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        history = list(scenario.history)
        history[self.index] = history[self.index].but(hands=text, policy=None)
        return scenario.model_copy(update={"history": tuple(history)})

    def painted(self, scenario: Scenario, shown: Floats | None, chosen: Bools, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_combos(self._start(scenario, shown), chosen, weight))

    def with_category(self, scenario: Scenario, shown: Floats | None, name: str, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_term(self._start(scenario, shown), name, weight))

    def _start(self, scenario: Scenario, shown: Floats | None) -> str:
        text = self.text(scenario, shown)
        if text is None:
            raise InputError(NOT_READY, f"history.{self.index}")
        return text


Subject = StartingRange | HistoryHands | ActionHands


def subject_at(
    game: Game, line: str, history: int | None, player: int | None, cards: Cards, from_start: bool = False
) -> Subject:
    """What a selection is about."""
    if history is not None:
        return HistoryHands(history)
    if player is not None:
        return StartingRange(player) if from_start else range_now(game, player)
    if not line:
        return _at_the_root(game)
    dealt = BOARD_SIZES[game.node(line).move.before.street] - len(game.spot.board)
    return ActionHands(line, cards[:dealt] if len(cards) >= dealt else ())


def last_narrowing(game: Game, seat: int) -> int | None:
    """The last entry of the history that says something of this player's hand."""
    own = [(at, game.scenario.history[at]) for at, move in enumerate(game.spot.history) if move.seat == seat]
    telling = (at for at, entry in own if entry.hands or entry.policy not in (None, "frequency"))
    return max(telling, default=None)


def range_now(game: Game, seat: int) -> Subject:
    """An action of this street stands for the range that it left, since that can be edited."""
    last, spot = last_narrowing(game, seat), game.spot
    if last is None or not spot.table.live[seat]:
        return StartingRange(seat)
    is_fresh = BOARD_SIZES[spot.history[last].before.street] == len(spot.board)
    return HistoryHands(last) if is_fresh else RangeNow(seat)


def _at_the_root(game: Game) -> Subject:
    """The range that the spot turns on: the opponent's as the hero decides, or else the hero's strategy."""
    spot, decision = game.spot, game.hero_decision("")
    if spot.hand is None:
        if decision and not decision.depth and (game.scenario.history or len(game.choosers) > 1):
            return ActionHands(decision.children[-1].line)
        return range_now(game, spot.hero)
    if decision and decision.line and not decision.depth and decision.move.seat != spot.hero:
        return ActionHands(decision.line)
    if (bet := bet_faced(spot.history, spot.table)) and bet.seat != spot.hero:
        return HistoryHands(spot.history.index(bet))
    rivals = [seat for seat in spot.table.contenders if seat != spot.hero]
    return range_now(game, max(rivals, key=lambda seat: last_narrowing(game, seat) or 0, default=spot.hero))


def board_of(game: Game, subject: Subject, cards: Cards) -> Cards:
    """The board as far as it is known to the subject, with `cards` stepped into."""
    match subject:
        case HistoryHands(index):
            return game.spot.board[: BOARD_SIZES[game.spot.history[index].before.street]]
        case ActionHands(line):
            return (game.spot.board + cards)[: BOARD_SIZES[game.node(line).move.before.street]]
    return game.spot.board
