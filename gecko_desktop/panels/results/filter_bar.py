"""The controls of the one filter: the usual ones in a row, and the rest on request."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QInputDialog, QMenu, QPushButton, QWidget

from engine.base.errors import InputError
from engine.histories.live_log import LiveLog
from engine.histories.notebook import Notebook
from engine.ranges.text import parse_range
from engine.text.formats import number
from engine.text.live import title
from engine.text.results import stake
from engine.text.statistics import STATISTIC_WORDS
from engine.tracker.filters import CHOICES, Filter
from engine.tracker.ledger import GAMES, Stakes
from engine.tracker.typed import read_money
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, TextField, button, named
from gecko_desktop.widgets.labels import Label, set_bold, tooltip
from gecko_desktop.widgets.layouts import grid_layout, hbox, vbox
from gecko_desktop.workers.library import in_library

Options = Sequence[tuple[str, Any]]


def _options(field: str, none: str, template: str = "{}", **words: str) -> Options:
    texts = {value: words.get(value) or template.format(value) for value in CHOICES[field]}
    return [(none, ""), *((text[0].upper() + text[1:], value) for value, text in texts.items())]


_GAMES = dict(zip(GAMES, ("cash games", "tournaments", "play money", "play-money tournaments"), strict=True))
_DAYS = [("All dates", 0), ("Today", 1), *((f"Last {days} days", days) for days in (7, 30, 90, 365))]
_FLOPS = {"broadway": "ten- to king-high flops", "low": "nine-high or lower"}
_GRADES = {"good": "all good", "close": "close at worst", "mistake": "mistake or blunder"}
_STREETS = _options("street", "On any street", "on the {}", preflop="before the flop")
_KEYS = CHOICES["situation"]
_SITUATIONS = {STATISTIC_WORDS[key].situation: key for key in reversed(_KEYS)}  # Each by its first statistic.
# By the filter's field: the control's name, and its options.
_CHOICES: dict[str, tuple[str, Options]] = {
    "days": ("Dates", _DAYS),
    "game": ("Game", _options("game", "Any game", **_GAMES)),
    "site": ("Site", [("Any site", "")]),
    "stake": ("Stake", [("Any stake", (None, 0))]),
    "position": ("Position", _options("position", "Any position")),
    "against": ("Against", _options("against", "Against anyone", "against the {}")),
    "situation": (
        "Situation",
        [("Any situation", ""), *sorted(_SITUATIONS.items(), key=lambda each: _KEYS.index(each[1]))],
    ),
    "taken": ("What was done there", [("Whatever was done", "")]),
    "order": ("Order on the flop", _options("order", "In or out of position")),
    "kind": ("Kind of tournament", _options("kind", "Any kind of tournament")),
    "table": ("Table size", _options("table", "Any table size")),
    "pot": ("Kind of pot", _options("pot", "Any kind of pot", "{} pots", multiway="multiway flops")),
    "texture": ("Flop texture", _options("texture", "Any flop", "{} flops", **_FLOPS)),
    "reached": ("Street reached", _options("reached", "However far", "saw the {}", showdown="showdown")),
    "action": ("Action taken", _options("action", "Any action", "{}ed", bet="bet", **{"raise": "raised"})),
    "street": ("Street of the action", _STREETS),
    "result": ("Result", _options("result", "Any result", even="broke even")),
    "grade": ("Grade", _options("grade", "Any grade", **_GRADES)),
    "tag": ("Tag", [("Any tag", "")]),
    "live_session": ("Live session", [("Any live session", 0)]),
}
_TEXTS = {
    "player": ("Player", "Player (you, if empty)", "Whose hands, results and leaks are shown"),
    "opponent": ("Opponent", "Against opponent", "Pots that this player entered too"),
    "cards": ("Cards", "Cards, such as 22+, AK", "The player's cards, as a range"),
    "since": ("From date", "From 2025-01-31", "The first day, as year-month-day"),
    "until": ("To date", "To 2025-12-31", "The last day, as year-month-day"),
    "least_pot": ("Smallest pot", "Pot from, bb", "The smallest final pot, in big blinds"),
    "most_pot": ("Largest pot", "Pot up to, bb", "The largest final pot, in big blinds"),
    "least_stack": ("Shortest stack", "Stack from, bb", "The shortest effective stack, in big blinds"),
    "most_stack": ("Deepest stack", "Stack up to, bb", "The deepest effective stack, in big blinds"),
    "tournament": ("Tournament", "Tournament", "Its number, or a part of its name"),
    "least_buy_in": ("Smallest buy-in", "Buy-in from", "The smallest buy-in, with its bounty and fee"),
    "most_buy_in": ("Largest buy-in", "Buy-in up to", "The largest buy-in, with its bounty and fee"),
}
_USUAL = ("player", "days", "game", "site", "stake", "position")
_MORE = (
    *("against", "situation", "taken", "order", "pot", "least_stack", "most_stack", "table"),
    *("cards", "texture", "action", "street", "reached", "result", "least_pot", "most_pot"),
    *("since", "until", "opponent", "tag", "grade", "live_session"),
    *("kind", "tournament", "least_buy_in", "most_buy_in"),
)
_ACROSS = 9


class FilterBar(QWidget):
    changed = Signal(object)

    def __init__(self, workbench: Workbench, notes: NotebookQueue) -> None:
        super().__init__()
        self.wanted, self._notes = Filter(), notes
        self._offered = {field: options for field, (_, options) in _CHOICES.items()}
        self.choices = {field: Choice(name) for field, (name, _) in _CHOICES.items()}
        self.fields = {field: TextField(name, hint) for field, (name, hint, _) in _TEXTS.items()}
        for field, choice in self.choices.items():
            choice.setMaxVisibleItems(20)
            choice.setToolTip(choice.accessibleName())
            choice.chosen.connect(partial(self.change, field))
        for field, text in self.fields.items():
            text.setToolTip(tooltip(_TEXTS[field][2]))
            text.entered.connect(partial(self._enter, field))
        self._names = QStringListModel(self)
        self._lane = workbench.workers.lane("player names", self._suggest)
        for field in ("player", "opponent"):
            completer = QCompleter(
                self._names, self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion
            )
            completer.activated.connect(partial(self._enter, field))
            self.fields[field].setCompleter(completer)
            self.fields[field].textEdited.connect(self._look_up)
        self.more = named(QPushButton(), "More filters")
        self.more.setCheckable(True)
        self.saved = QPushButton("Saved filters")
        self.saved.setMenu(QMenu(self.saved))
        self.clear = button("Clear", lambda: self.use(Filter()))
        self.fault = Label(tone="error", wrap=True, name="Fault in the filter")
        self._lay_out()
        self._show()

    def use(self, wanted: Filter) -> None:
        was, self.wanted = self.wanted, wanted
        self._show()
        if wanted != was:
            self.changed.emit(wanted)

    def change(self, field: str, value: Any) -> None:
        changes = {"currency": value[0], "big_blind": value[1]} if field == "stake" else {field: value}
        if field == "situation":
            changes["taken"] = ""
        self.use(self.wanted.but(**changes))

    def offer_games(self, games: Sequence[Stakes], other_sites: Sequence[str]) -> None:
        stakes = {(game.currency, game.big_blind): stake(game) for game in games if game.big_blind}
        self._offer("site", [(site, site) for site in sorted({*(game.site for game in games), *other_sites})])
        self._offer("stake", [(stakes[stake], stake) for stake in sorted(stakes)])

    def read_notebook(self) -> None:
        self._notes.ask(Notebook.tags, lambda tags: self._offer("tag", [(tag, tag) for tag in tags]))
        self._notes.ask(Notebook.filters, self._list_saved)
        self._notes.ask(
            lambda notebook: LiveLog(notebook.library).sessions(),
            lambda found: self._offer("live_session", [(title(found[at]), at) for at in reversed(found)]),
        )

    def save(self, name: str) -> None:
        self._keep(" ".join(name.split()), self.wanted.text)

    def _lay_out(self) -> None:
        controls: dict[str, QWidget] = {**self.choices, **self.fields}
        usual = [(controls[field], 4 if field == "player" else 3) for field in _USUAL]
        row, rest = hbox(*usual, self.more, self.saved, self.clear), QWidget()
        grid = grid_layout(rest, margins=0)
        for at, field in enumerate(_MORE):
            grid.addWidget(controls[field], *divmod(at, _ACROSS))
            grid.setColumnStretch(at % _ACROSS, 1)
        vbox(row, rest, self.fault, on=self, margins=0)
        rest.hide()
        self.more.toggled.connect(rest.setVisible)

    def _offer(self, field: str, options: Options) -> None:
        self._offered[field] = [self._offered[field][0], *options]
        self._show_choices()

    def _show(self) -> None:
        self._show_choices()
        for field, text in self.fields.items():
            value = getattr(self.wanted, field)
            text.show_text(value if isinstance(value, str) else number(value) if value else "")
        hidden = sum(bool(getattr(self.wanted, field)) for field in _MORE)
        self.more.setText(f"More filters ({hidden} on)" if hidden else "More filters")
        self.clear.setEnabled(self.wanted != Filter())
        self.fault.hide()

    def _show_choices(self) -> None:
        wanted = self.wanted
        for field, choice in self.choices.items():
            value = (wanted.currency, wanted.big_blind) if field == "stake" else getattr(wanted, field)
            options = self._offered[field]
            if wanted.situation and field in ("situation", "taken"):
                name, where, _ = STATISTIC_WORDS[wanted.situation]
                answers = [*options, (f"{name}: yes", "yes"), (f"{name}: no", "no")]
                named_so = [(text, value if text == where else key) for text, key in options]
                options = answers if field == "taken" else named_so
            if all(value != offered for _, offered in options):  # A saved filter may name what is gone.
                stakes = Stakes("", wanted.currency or "", wanted.big_blind)
                words = {"stake": stake(stakes), "live_session": "A removed session"}
                options = [*options, (words.get(field, str(value)), value)]
            choice.show_options(options, value)
            set_bold(choice, value != options[0][1])
        self.choices["taken"].setEnabled(bool(wanted.situation))

    def _enter(self, field: str, typed: str) -> None:
        text = typed.strip()
        try:
            if field == "cards" and text:
                parse_range(text)
            blinds = text.lower().removesuffix("bb").strip() or 0
            typed_value = read_money(text) if field.endswith("_buy_in") else text
            self.change(field, blinds if field.endswith(("_pot", "_stack")) else typed_value)
        except InputError as fault:
            self.fault.set_or_hide(f"{_TEXTS[field][0]}: {fault.cause}")

    def _look_up(self, prefix: str) -> None:
        self._lane.submit(in_library(lambda library: library.players(prefix.strip(), limit=20)))

    def _suggest(self, players: Sequence[Any]) -> None:
        names = list(dict.fromkeys(player.name for player in players))
        self._names.setStringList(names)
        for field in (self.fields["player"], self.fields["opponent"]):
            if field.hasFocus() and field.isModified() and field.text() and names not in ([], [field.text()]):
                field.completer().complete()

    def _list_saved(self, saved: dict[str, str]) -> None:
        menu = self.saved.menu()
        menu.clear()
        for name, text in saved.items():
            add_entry(menu, name, partial(self._use_saved, text))
        menu.addSeparator()
        add_entry(menu, "Save this filter…", self._ask_name)
        if saved:
            deleting = menu.addMenu("Delete")
            for name in saved:
                add_entry(deleting, name, partial(self._keep, name, ""))

    def _use_saved(self, text: str) -> None:
        try:
            self.use(Filter.from_text(text))
        except InputError as fault:
            self.fault.set_or_hide(str(fault))

    def _ask_name(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Save this filter")
        dialog.setLabelText("Name")
        dialog.textValueSelected.connect(self.save)
        dialog.open()

    def _keep(self, name: str, text: str) -> None:
        if name:
            self._notes.ask(lambda notebook: notebook.set_filter(name, text))
            self._notes.ask(Notebook.filters, self._list_saved)
