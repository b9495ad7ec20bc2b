"""The actions so far, a column for each decision, with a card to choose at each deal."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.cards.deck import Cards
from engine.scenario.game import Game, Node
from engine.scenario.locks import is_locked
from engine.table.betting import STREETS
from engine.text.formats import amount
from gecko_desktop.panels.solver.tables import ActionLooks
from gecko_desktop.theme.metrics import SNUG, TIGHT
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, vbox
from gecko_desktop.widgets.strip import ActionStrip, Step


class Strip(ActionStrip):
    card_chosen = Signal(int, int)  # which deal since the root, from 0, and its card
    flop_chosen = Signal(object)
    before: Callable[[], list[QWidget]] | None = (
        None  # makes the columns before the flop, which then can change
    )

    def show_line(self, game: Game, furthest: str, line: str, cards: Cards, locked: Collection[str]) -> None:
        """The line goes on to `furthest`, so that stepping back forgets nothing."""
        spot, self._locked = game.spot, locked
        board = CardsField("Flop" if self.before else "Board", (len(spot.board),))
        board.set_cards(spot.board)
        board.picked.connect(self.flop_chosen)
        if not self.before:
            board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        columns = [*(self.before() if self.before else ()), _deal(game, game.root, board)]
        names = furthest.split("/") if furthest else []
        path = [game.nodes["/".join(names[:count])] for count in range(len(names) + 1)]
        current: QWidget = board
        for node, taken in zip(path, [*path[1:], None], strict=True):
            if node.deals:
                picker = self._picker(game, node, cards)
                columns.append(_deal(game, node, picker))
                if len(cards) < node.depth:
                    current = picker if node.line == line else current
                    break
            columns.append(column := self._decision(game, node, taken, node.line == line))
            current = column if node.line == line else current
        rows = min(max(len(node.children) for node in game.decisions), 7) + 1
        self.show_columns(columns, current, max(rows, 5 * bool(self.before)))

    def _picker(self, game: Game, node: Node, cards: Cards) -> CardsField:
        field, at = CardsField(f"{STREETS[node.table.street].capitalize()} card", (1,)), node.depth - 1
        field.set_cards(cards[at : at + 1], game.spot.board + game.spot.dead + cards[:at])
        field.picked.connect(lambda picked: self.card_chosen.emit(at, picked[0]))
        return field

    def _decision(self, game: Game, node: Node, taken: Node | None, is_current: bool) -> QWidget:
        scenario = game.scenario
        choices = ActionLooks.at(node, scenario)
        title = "Showdown" if len(node.table.contenders) > 1 else "Hand over"
        if node.children:
            stack = amount(node.table.stacks[node.table.seat], scenario, unit=False)
            locked = node.line in self._locked or is_locked(node.spec)
            title = f"{scenario.names[node.table.seat]}  {stack}{'  locked' * locked}"
        steps = [(Step(title, f"Go to {node.line or 'the start'}", None, is_current), node.line)]
        for child, name, hue in zip(node.children, choices.names, choices.hues, strict=True):
            steps.append((Step(name, f"Take {child.line}", hue, child is taken), child.line))
        return self.column(steps)


def _deal(game: Game, node: Node, cards: CardsField) -> QWidget:
    widget = QWidget()
    pot = amount(node.table.in_play, game.scenario, unit=False)
    parts = Label(f"{STREETS[node.table.street].capitalize()}  {pot}", "muted"), cards, Stretch()
    vbox(*parts, on=widget, margins=(SNUG, TIGHT, SNUG, 0), spacing=TIGHT)
    widget.setToolTip(tooltip(f"The pot is {pot}."))
    return widget
