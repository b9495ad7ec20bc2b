"""The strip of a game before the flop. It runs on past the line, so that any later seat is one click away."""

from engine.solver.preflop.betting import move_of
from engine.solver.preflop.lines import extended
from engine.solver.preflop.routes import Routes, Stop
from engine.text.preflop_charts import action_label, in_big_blinds
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.strip import ActionStrip, Step

_ROWS = 5  # the seat, fold, call, a raise and all in


class PreflopStrip(ActionStrip):
    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.setFixedHeight(_ROWS * self.fontMetrics().height())

    def show_stops(self, routes: Routes, stops: list[Stop], current: Stop) -> None:
        taken, game = {stop.line for stop in stops}, routes.game
        stops = [*stops, *routes.folds(stops[-1])]
        offered = [routes.after(stop) for stop in stops]
        # Buttons stay put while a solve refines, or a click could be lost.
        shown = current.line, taken, [[each.line for each in after] for after in offered], game, colours()
        if shown == self._shown:
            return
        self._shown, columns = shown, []
        for stop, after in zip(stops, offered, strict=True):
            table, actor = stop.table, routes.actor(stop)
            title = "Hand over" if len(table.contenders) < 2 else "Showdown" if table.finished else "Flop"
            if actor:
                title = f"{actor}  {in_big_blinds(table.stacks[table.seat], game)}"
            name = f"Go to {stop.line or 'the start'}"
            steps = [(Step(title, name, None, stop.line == current.line), stop.line)]
            moves = [each.move for each in after if each.move]
            hues = colours().actions([(move.do, move.to) for move in moves])
            for each, move, hue in zip(after, moves, hues, strict=True):
                step = Step(action_label(move, game), f"Take {each.line}", hue, each.line in taken)
                steps.append((step, each.line))
            lacks_call = actor and table.to_call and all(move.do != "call" for move in moves)
            if actor and lacks_call and not game.sizes.shove_or_fold:
                line, label = (
                    extended(stop.line, actor, "call"),
                    action_label(move_of(table, ("call", None)), game),
                )
                steps.insert(2, (step := Step(f"+ {label}", f"Add {line}", None, False), line))
                step.setToolTip(tooltip("Add this action to the game, and solve again"))
            columns.append(self.column(steps))
        at = [stop.line for stop in stops].index(current.line)
        self.show_columns(columns, columns[at], _ROWS)
