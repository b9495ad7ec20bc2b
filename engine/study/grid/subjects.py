"""What the range grid can edit: a starting range, a history entry's hands, or an action's."""

from dataclasses import dataclass

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards, parse_cards
from engine.ranges.cells import cell_sums
from engine.ranges.painting import fixed_weights, with_combos, with_term
from engine.ranges.rules import range_on_board
from engine.ranges.text import format_range, parse_range
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.study.grid.action_hands import NOT_READY, ActionHands, spelled
from engine.table.betting import BOARD_SIZES


@dataclass(frozen=True)
class StartingRange:
    seat: int

    def text(self, scenario: Scenario, shown: Floats | None = None) -> str:
        return scenario.players[self.seat].range or ""

    def fixed_chances(self, scenario: Scenario) -> Floats:
        return parse_range(self.text(scenario))

    def is_empty(self, scenario: Scenario) -> bool:
        return not self.fixed_chances(scenario)[
            unblocked(parse_cards(f"{scenario.board} {scenario.dead}"))
        ].any()

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        """A starting range holds only hands, so category words become the hands that they name."""
        if fixed_weights(text) is None:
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
        return None if shown is None else spelled(shown[0])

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


def subject_at(game: Game, line: str, history: int | None, player: int | None, cards: Cards) -> Subject:
    """What a selection is about. The root stands for whatever last shaped the hero's range."""
    if history is None and player is None and not line:
        entries = enumerate(zip(game.scenario.history, game.spot.history, strict=True))
        narrowing = (at for at, (entry, move) in entries if move.seat == game.spot.hero and entry.hands)
        history = max(narrowing, default=None)
    if history is not None:
        return HistoryHands(history)
    if player is not None or not line:
        return StartingRange(game.spot.hero if player is None else player)
    dealt = BOARD_SIZES[game.node(line).move.before.street] - len(game.spot.board)
    return ActionHands(line, cards[:dealt] if len(cards) >= dealt else ())


def board_of(game: Game, subject: Subject, cards: Cards) -> Cards:
    """The board as far as it is known to the subject, with `cards` stepped into."""
    match subject:
        case HistoryHands(index):
            return game.spot.board[: BOARD_SIZES[game.spot.history[index].before.street]]
        case ActionHands(line):
            return (game.spot.board + cards)[: BOARD_SIZES[game.node(line).move.before.street]]
    return game.spot.board
