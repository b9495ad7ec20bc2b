"""The strip of a game before the flop. It runs on past the line, so that any later seat is one click away."""

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.cards.deck import Cards
from engine.solver.preflop.betting import move_of
from engine.solver.preflop.lines import extended
from engine.solver.preflop.routes import Routes, Stop
from engine.text.preflop_charts import action_label, in_big_blinds
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.strip import ActionStrip, Step

_ROWS = 5  # the seat, fold, call, a raise and all in


class PreflopStrip(ActionStrip):
    flop_chosen = Signal(object, str)  # and the line that leads to it

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self._way: tuple[Routes, list[Stop]] | None = None
        self.setFixedHeight(_ROWS * self.fontMetrics().height())

    def show_stops(self, routes: Routes, stops: list[Stop], current: Stop, flop: Cards) -> None:
        self._way, taken = (routes, stops), {stop.line for stop in stops}
        stops = [*stops, *routes.folds(stops[-1])]
        # Buttons stay put while a solve refines, or a click could be lost.
        offered = [[each.line for each in routes.after(stop)] for stop in stops]
        if (shown := (current.line, taken, offered, routes.game, colours(), flop)) == self._shown:
            return
        self._shown, columns = shown, [self._column(routes, stop, taken, current.line) for stop in stops]
        last = stops[-1]
        if not routes.actor(last) and len(last.table.contenders) == 2 and not last.table.finished:
            field = CardsField("Flop", (3,))
            field.set_cards(flop)
            field.picked.connect(lambda cards: self.flop_chosen.emit(cards, last.line))
            cast(QBoxLayout, columns[-1].layout()).insertWidget(1, field)
        self.show_columns(columns, columns[[stop.line for stop in stops].index(current.line)], _ROWS)

    def lead_in(self) -> list[QWidget]:
        """New columns for the strip that goes on from the flop, of the seats that entered the pot."""
        assert self._way
        routes, stops = self._way
        taken, entered = (
            {stop.line for stop in stops},
            {s.move.seat for s in stops if s.move and s.move.do != "fold"},
        )
        return [self._column(routes, stop, taken, None) for stop in stops[:-1] if stop.table.seat in entered]

    def _column(self, routes: Routes, stop: Stop, taken: set[str], current: str | None) -> QWidget:
        game, table, actor, after = routes.game, stop.table, routes.actor(stop), routes.after(stop)
        title = "Hand over" if len(table.contenders) < 2 else "Showdown" if table.finished else "Flop"
        if actor:
            title = f"{actor}  {in_big_blinds(table.stacks[table.seat], game)}"
        steps = [(Step(title, f"Go to {stop.line or 'the start'}", None, stop.line == current), stop.line)]
        moves = [each.move for each in after if each.move]
        hues = colours().moves(moves)
        for each, move, hue in zip(after, moves, hues, strict=True):
            steps.append(
                (Step(action_label(move, game), f"Take {each.line}", hue, each.line in taken), each.line)
            )
        lacks_call = table.to_call and all(move.do != "call" for move in moves) if actor else False
        if actor and lacks_call and not game.sizes.shove_or_fold:
            line, label = (
                extended(stop.line, actor, "call"),
                action_label(move_of(table, ("call", None)), game),
            )
            steps.insert(2, (step := Step(f"+ {label}", f"Add {line}", None, False), line))
            step.setToolTip(tooltip("Add this action to the game, and solve again"))
        return self.column(steps)
