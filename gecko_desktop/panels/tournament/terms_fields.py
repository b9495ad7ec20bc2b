"""The fields for a tournament's payouts and field, which Review and the Tournament place share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QToolButton

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.payouts.amounts import read_chips, write_amount
from engine.payouts.lobby import payouts_line, read_payouts
from engine.payouts.structures import COMMON, Structures, Terms
from engine.payouts.templates import read_paid, satellite_payouts, usual_payouts
from engine.table.icm import MOST_PLAYERS
from engine.tracker.typed import read_count
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextField, small_button
from gecko_desktop.widgets.form import Form
from gecko_desktop.widgets.labels import tooltip

_TEMPLATE_TITLES = {
    "entries": "Entries",
    "pool": "Prize pool",
    "paid": "Places paid",
    "seat": "A seat is worth",
    "left": "Players left",
}
_TEMPLATE_HINTS = {"pool": "Without bounties", "paid": "15%, and more in a sit-and-go", "left": "This table"}


class PayoutsField(TextField):
    """A table pasted from a lobby takes effect at once."""

    def __init__(self, placeholder: str) -> None:
        super().__init__("Payouts", placeholder)
        self.setToolTip(tooltip("Paste the lobby's table (4th-6th $120), or type the prizes from first down"))
        self.textEdited.connect(self._take_table)

    def _take_table(self, text: str) -> None:
        if "\n" in text.strip():
            self.entered.emit(text)


class TermsFields(QObject):
    """Its owner lays the widgets out, and is given each change. It may refuse one with an `InputError`."""

    refused = Signal(object)

    def __init__(self, workbench: Workbench, take: Callable[[Terms], None]) -> None:
        super().__init__(workbench)
        self.terms, self.big_blind, self._take = Terms(), 1.0, take
        self.payouts = PayoutsField("Paste from the lobby, or type 500, 300, 200")
        self.left = TextField("Players left", "this table")
        self.left.setToolTip(tooltip("In the whole tournament, this table included"))
        self.average = TextField("Average stack", "as here")
        self.average.setToolTip(tooltip("Of the whole tournament, as the lobby gives it"))
        self.structures = small_button("Saved", "Saved payout structures, and templates", flat=False)
        self.structures.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu = QMenu(self.structures)
        self.menu.aboutToShow.connect(lambda: self._trying(self._list_structures))
        self.structures.setMenu(self.menu)
        self.payouts.entered.connect(
            lambda text: self._change("Payouts", lambda: {"payouts": read_payouts(text), "name": ""})
        )
        self.left.entered.connect(
            lambda text: self._change("Players left", lambda: {"players_left": read_players_left(text)})
        )
        self.average.entered.connect(
            lambda text: self._change(
                "Average stack", lambda: {"average_stack": read_chips(text, self.big_blind) or None}
            )
        )
        self.refused.connect(workbench.warn)

    def show_terms(self, terms: Terms, big_blind: float) -> None:
        self.terms, self.big_blind = terms, big_blind
        self.payouts.show_text(payouts_line(terms.payouts))
        self.left.show_text(str(terms.players_left or ""))
        self.average.show_text(write_amount(terms.average_stack) if terms.average_stack else "")
        self.average.setEnabled(bool(terms.players_left))

    def keep_as(self, name: str) -> None:
        if name := " ".join(name.split()):
            self._trying(lambda: Structures().keep(name, self.terms.payouts))
            self._change("Payouts", lambda: {"name": name})

    def _change(self, place: str, changes: Callable[[], dict[str, object]]) -> None:
        def change() -> None:
            try:
                terms = self.terms.but(**changes())
            except InputError as error:
                raise error.within(place) from None
            self._take(terms)

        self._trying(change)

    def _trying(self, step: Callable[[], object]) -> None:
        try:
            step()
        except InputError as error:
            self.refused.emit(error)

    def _list_structures(self) -> None:
        self.menu.clear()
        named = Structures().named()
        for name, payouts in {**named, "None: price in chips": ()}.items():
            chosen = {"name": name if payouts else "", "payouts": payouts}
            entry = add_entry(self.menu, name, lambda chosen=chosen: self._change("Payouts", lambda: chosen))  # type: ignore[misc]
            entry.setCheckable(True)
            entry.setChecked(payouts == self.terms.payouts)
        self.menu.addSeparator()
        add_entry(self.menu, "Usual payouts for a field…", lambda: self._ask_template(satellite=False))
        add_entry(self.menu, "Seats in a satellite…", lambda: self._ask_template(satellite=True))
        self.menu.addSeparator()
        add_entry(self.menu, "Save these payouts as…", self._ask_name).setEnabled(bool(self.terms.payouts))
        if (name := self.terms.name) in named and named[name] != COMMON.get(name):
            add_entry(
                self.menu, f"Forget {name}", lambda: self._trying(lambda: Structures().keep(name, None))
            )

    def _ask_template(self, satellite: bool) -> None:
        fields = ("pool", "seat", "left") if satellite else ("entries", "pool", "paid", "left")

        def take(form: dict[str, str]) -> None:
            def read(field: str, reader: Callable[[str], Any] = read_chips) -> Any:
                with faults_in(_TEMPLATE_TITLES[field]):
                    return reader(form[field])

            if satellite:
                payouts, name = satellite_payouts(read("pool"), read("seat")), "satellite"
            else:
                entries = read("entries", read_count)
                paid = read("paid", lambda text: read_paid(text, entries))
                payouts, name = usual_payouts(entries, read("pool"), paid), f"usual for {entries:,} entries"
            self._take(
                self.terms.but(payouts=payouts, name=name, players_left=read("left", read_players_left))
            )

        title, titles = (
            "Satellite" if satellite else "Usual payouts",
            {f: _TEMPLATE_TITLES[f] for f in fields},
        )
        Form(self.structures, title, titles, {"left": self.left.text()}, take, _TEMPLATE_HINTS).open()

    def _ask_name(self) -> None:
        dialog = QInputDialog(self.structures)
        dialog.setWindowTitle("Save payouts")
        dialog.setLabelText("Name of this structure")
        dialog.textValueSelected.connect(self.keep_as)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def read_players_left(text: str) -> int | None:
    if not text.strip():
        return None
    count = read_chips(text, thousands=".")  # No one means a fraction of a player by 1.500.
    if count != int(count) or not 2 <= count <= MOST_PLAYERS:
        raise InputError(f"should be a whole number from 2 to {MOST_PLAYERS:,}, not {text.strip():.40}")
    return int(count)
