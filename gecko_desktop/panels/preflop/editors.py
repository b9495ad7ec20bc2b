"""The fields that describe a game: its table, and the sizes on offer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.base.errors import InputError
from engine.edits.whole_trees import parse_sizes
from engine.payouts.amounts import read_chips, write_amount
from engine.solver.preflop.plan import RAISES, Plan
from engine.text.formats import number
from gecko_desktop.panels.tournament.table_editor import TableEditor
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, PAGE, SNUG
from gecko_desktop.widgets.controls import Choice, TextField, named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, vbox

# A label, the plan with the change made, and a key under which a run of changes is one undo step.
Edit = Callable[[str, Plan, object], None]
_DEEPEST = 200
_SIZES = (
    "Multiples of the bet faced, big blinds, or shares of the pot: 2.2x, 7, 75%. All in is always on offer."
)
_LIMPS = ("Only the blinds", "blinds"), ("Anyone", "anyone"), ("No one", "no one")


class Editor(QWidget):
    def __init__(self, workbench: Workbench, edit: Edit, plan: Plan) -> None:
        super().__init__()
        self.bench, self.plan, self._edit = workbench, plan, edit

    def change(self, name: str, changed: Callable[[], Plan]) -> None:
        try:
            self._edit(f"Change {name}", changed(), None)
        except InputError as error:
            self.bench.warn(InputError(error.cause, name))

    def field(self, name: str, placeholder: str, changed: Callable[[str], Plan]) -> TextField:
        return TextField(name, placeholder, lambda text: self.change(name, partial(changed, text)))


class GameEditor(Editor):
    def __init__(self, workbench: Workbench, edit: Edit, plan: Plan) -> None:
        super().__init__(workbench, edit, plan)
        self.table = TableEditor(
            workbench, lambda label, table, merge: edit(label, self.plan.with_table(table), merge), _DEEPEST
        )
        self.stacks = self.field(
            "All stacks, bb", "mixed", lambda text: self.plan.with_depth(read_chips(text, 1))
        )
        self.straddle = self.field(
            "Straddle", "none", lambda text: self.plan.with_game(straddle=self._chips(text))
        )
        self.rake = self.field("Rake, %", "none", self._with_rake)
        self.cap = self.field("Rake cap", "none", lambda text: self._with_cap(self._chips(text)))
        self.rake.setToolTip(
            tooltip("None is taken from a hand that ends before the flop, or in a tournament")
        )
        fields = self.stacks, self.straddle, self.rake, self.cap
        top = grid_layout(margins=(GAP, GAP, GAP, 0), spacing=SNUG)
        captions = "Stacks, bb", *(field.accessibleName() for field in fields[1:])  # Each must fit its field.
        add_row(top, 0, *(Label(caption, "muted") for caption in captions))
        add_row(top, 1, *fields)
        vbox(top, self.table, on=self, margins=0, spacing=0)

    def show_plan(self, plan: Plan) -> None:
        self.plan, game, rake = plan, plan.game, plan.game.rake
        self.table.show_seating(plan.table)
        self.stacks.show_text(number(game.stacks[0] / game.big_blind) if len(set(game.stacks)) == 1 else "")
        for field, amount, applies in (
            (self.straddle, game.straddle, len(game.stacks) > 2),
            (self.rake, rake and rake.percent, not game.in_prizes),
            (self.cap, rake and rake.cap, bool(rake)),
        ):
            field.show_text(write_amount(amount) if amount else "")
            field.setEnabled(applies)

    def _chips(self, text: str) -> float:
        return read_chips(text, self.plan.game.big_blind)

    def _with_rake(self, text: str) -> Plan:
        percent, rake = read_chips(text.replace("%", "")), self.plan.game.rake
        return self.plan.with_game(rake={"percent": percent, "cap": rake and rake.cap} if percent else None)

    def _with_cap(self, cap: float) -> Plan:
        rake = self.plan.game.rake
        return self.plan.with_game(rake=rake and rake.but(cap=cap or None))


class SizesEditor(Editor):
    def __init__(self, workbench: Workbench, edit: Edit, plan: Plan) -> None:
        super().__init__(workbench, edit, plan)
        self.raises = {
            name: self.field(
                name.replace("_", "-").capitalize(), "usual for the depth", partial(self._sized, name)
            )
            for name in RAISES
        }
        self.limps = Choice("Who limps first in", on_choice=partial(self._set, "open_limps"))
        self.on_flop = Choice("Most on a flop", on_choice=partial(self._set, "max_on_flop"))
        self.ticks = {
            "three_bets_called_cold": QCheckBox("Three-bets can be called cold"),
            "shove_or_fold": QCheckBox("Shove or fold only"),
        }
        grid = grid_layout(spacing=GAP, stretch={1: 1})
        self._rest = [*self.raises.values(), self.limps, self.on_flop]
        for row, field in enumerate(self._rest):
            add_row(grid, row, Label(field.accessibleName(), "muted"), field)
        for name, tick in self.ticks.items():
            named(tick, tick.text()).clicked.connect(partial(self._tick, name))
        more = "Each size makes the solve longer. For one decision only, add the action under the strip."
        note = Label(f"{_SIZES}\n\n{more}", "muted", wrap=True)
        vbox(grid, *self.ticks.values(), note, Stretch(), on=self, margins=PAGE, spacing=GAP)

    def show_plan(self, plan: Plan) -> None:
        self.plan, sizes, blind = plan, plan.game.sizes, plan.game.big_blind
        for name, field in self.raises.items():
            typed = getattr(sizes, name) or ()
            field.show_text(
                ", ".join(each if isinstance(each, str) else number(each / blind, 4) for each in typed)
            )
        self.limps.show_options(_LIMPS, sizes.open_limps)
        counts = sorted({2, 3, 4, sizes.max_on_flop})
        self.on_flop.show_options([(f"{count} players", count) for count in counts], sizes.max_on_flop)
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(sizes, name))
        for widget in (*self._rest, self.ticks["three_bets_called_cold"]):
            widget.setEnabled(not sizes.shove_or_fold)

    def _with(self, name: str, value: Any) -> Plan:
        return self.plan.with_game(sizes=self.plan.game.sizes.but(**{name: value}))

    def _set(self, name: str, value: Any) -> None:
        self.change("Sizes", partial(self._with, name, value))

    def _tick(self, name: str, _: bool = False) -> None:
        self._set(name, self.ticks[name].isChecked())

    def _sized(self, name: str, text: str) -> Plan:
        blind, sizes = self.plan.game.big_blind, parse_sizes(text.lower().replace("bb", ""))
        return self._with(name, [size if isinstance(size, str) else size * blind for size in sizes] or None)
