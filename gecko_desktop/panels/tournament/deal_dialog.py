"""The deal calculator. Its table follows each keystroke."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QDialog

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.payouts.amounts import read_chips, write_amount
from engine.payouts.deals import read_players, split_prizes
from engine.payouts.lobby import read_payouts, write_payouts
from engine.text.deals import deal_notes, deal_sheet
from engine.text.results import Sheet
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import LineField, TextBox, button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, hbox, vbox


class DealDialog(QDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("Deal calculator")
        self.players = TextBox("Stacks", "Ann 1,250,000\nBen 800k\nor only the stacks")
        self.payouts = TextBox("Payouts", "1st $1,200\n2nd $800\nor 1200, 800")
        self.kept = named(LineField(placeholderText="nothing"), "Left to play for")
        self.step = named(LineField(placeholderText="0.01"), "Round to")
        self.table, self.notes = SheetView("Deal"), Label(wrap=True, name="About the deal")
        self.copy = button("Copy", self._copy, "The table and its note, as text")
        self._lane = workbench.workers.lane("deal", self._show, on_fault=self._refuse)
        for box in (self.players, self.payouts):
            box.textChanged.connect(self._work_out)
        for field in (self.kept, self.step):
            field.textChanged.connect(self._work_out)
        inputs, close = grid_layout(), button("Close", self.close)
        add_row(inputs, 0, *(Label(text, "muted") for text in ("Everyone who is left", "Payouts")))
        add_row(inputs, 1, self.players, self.payouts)
        add_row(inputs, 2, *(Label(field.accessibleName(), "muted") for field in (self.kept, self.step)))
        add_row(inputs, 3, self.kept, self.step)
        for push in (self.copy, close):
            push.setAutoDefault(False)
        vbox((inputs, 4), (self.table, 5), self.notes, hbox(Stretch(), self.copy, close), on=self)
        self.resize(720, 560)
        self._work_out()

    def present(self, names: Sequence[str], stacks: Sequence[float], payouts: tuple[float, ...]) -> None:
        """Undo in each box brings back what was there."""
        lines = (f"{name} {write_amount(stack)}" for name, stack in zip(names, stacks, strict=True))
        self.players.replace_all("\n".join(lines))
        self.payouts.replace_all(write_payouts(payouts))
        self.show()
        self.activateWindow()

    def _work_out(self) -> None:
        players, prizes = self.players.toPlainText(), self.payouts.toPlainText()
        kept, step = self.kept.text(), self.step.text()

        def work(_: object) -> tuple[Sheet, str]:
            if not (players.strip() and prizes.strip()):
                return Sheet((), ()), "Give the stacks and the payouts."
            with faults_in("Stacks"):
                names, stacks = read_players(players)
            with faults_in("Payouts"):
                payouts = read_payouts(prizes)
            with faults_in("Left to play for"):
                to_play_for = read_chips(kept)
            with faults_in("Round to"):
                unit = read_chips(step) or 0.01
            deal = split_prizes(stacks, payouts, to_play_for, unit)
            return deal_sheet(deal, names), deal_notes(deal)

        self._lane.submit(work)

    def _show(self, result: tuple[Sheet, str]) -> None:
        self.table.show_sheet(result[0])
        self.notes.set_toned(result[1], "muted")
        self.copy.setEnabled(bool(result[0].rows))

    def _refuse(self, fault: InputError) -> None:
        self._show((Sheet(self.table.sheet.columns, ()), ""))
        self.notes.set_toned(str(fault), "error")

    def _copy(self) -> None:
        sheet = self.table.sheet
        lines = ["\t".join(row) for row in (sheet.headings, *sheet.texts)]
        QApplication.clipboard().setText("\n".join([*lines, self.notes.text()]))
