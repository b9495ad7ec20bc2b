"""What the panels are looking at."""

from dataclasses import dataclass, replace

from engine.cards.combos import combo_cards
from engine.cards.deck import Cards
from engine.scenario.game import Game
from engine.scenario.lines import parent_of


@dataclass(frozen=True)
class Selection:
    """There is always a line. While `history` or `player` is set, the range panel shows that instead."""

    line: str = ""
    history: int | None = None  # an entry of the history
    player: int | None = None  # the seat whose range is selected
    cards: Cards = ()  # stepped into since the root, in order
    combo: int | None = None
    from_start: bool = False  # `player`'s range before the history, and not as it now stands

    def within(self, game: Game) -> "Selection":
        """The nearest selection that this game has."""
        scenario, spot = game.scenario, game.spot
        line, history, player, combo = self.line, self.history, self.player, self.combo
        while line not in game.nodes:
            line = parent_of(line)
        if history is not None:
            history = min(history, len(scenario.history) - 1) if scenario.history else None
        if player is not None and (scenario.typed or player >= len(scenario.players)):
            player = None
        out = {*spot.board, *spot.dead}
        held = combo_cards(spot.hand) if spot.hand is not None else ()
        cards = () if scenario.typed else self.cards[: 5 - len(spot.board)]
        if not out.union(held).isdisjoint(cards):
            cards = ()
        if combo is not None and (scenario.typed or not out.union(cards).isdisjoint(combo_cards(combo))):
            combo = None
        return replace(self, line=line, history=history, player=player, cards=cards, combo=combo)
