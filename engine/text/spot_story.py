"""A scenario's history in a few lines of text."""

from itertools import groupby

from engine.cards.deck import cards_text
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.scenario.spot import Move, opened
from engine.table.betting import BOARD_SIZES, STREETS
from engine.text.formats import amount
from engine.text.lines import move_words


def streets_played(game: Game, early_folds: bool = True) -> list[str]:
    """A line for each street. Early folds are those of players who had put nothing in by choice."""
    spot, scenario, lines = game.spot, game.scenario, []
    played = {move.seat for move in spot.history if move.do != "fold" or move.before.street}
    told = (move for move in spot.history if early_folds or move.seat in played)
    for street, moves in groupby(told, lambda move: move.before.street):
        cards = cards_text(spot.board[BOARD_SIZES[max(street - 1, 0)] : BOARD_SIZES[street]])
        words = ", ".join(f"{scenario.names[move.seat]} {_action_words(move, scenario)}" for move in moves)
        lines.append(f"{STREETS[street].capitalize()} {cards}".strip() + f": {words}")
    return lines


def _action_words(move: Move, scenario: Scenario) -> str:
    """`raises to $30`"""
    verb, _, rest = move_words(move, scenario).partition(" ")
    return f"{'is all in for' if verb == 'all-in' else f'{verb}s'} {rest}".strip()


def story(scenario: Scenario) -> list[str]:
    """One line for each street played, and one for where things stand."""
    game = build_game(scenario)
    spot, names, lines = game.spot, scenario.names, streets_played(game)
    table = opened(spot.table)
    stacks = ", ".join(f"{names[seat]} {amount(table.stacks[seat], scenario)}" for seat in table.contenders)
    turn = "No one can bet"
    if table.actor is not None:
        turn = f"{names[table.seat]} to act on the {STREETS[table.street]}"
    return [*lines, f"{turn}. Pot {amount(table.in_play, scenario)}; behind: {stacks}."]
