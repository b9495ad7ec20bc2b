"""The parts of hand entry: the game's set-up, a player's choices, and the deck."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton, QWidget

from engine.base.errors import InputError
from engine.cards.deck import RANKS, SUITS
from engine.histories.notes.edits import with_kind, with_seats
from engine.histories.notes.model import MOST_CHIPS, Amount, Note, NotedAction, NotedCards, Verb
from engine.histories.notes.seating import USUAL_STACK, positions_at
from engine.table.betting import Table, chips_text
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.cards import CardButton
from gecko_desktop.widgets.controls import Choice, TextField, button, named, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Part, Stretch, grid_layout, hbox, set_visible, vbox
from gecko_desktop.widgets.quantities import split_number

_BETS = {"⅓ pot": 1 / 3, "½ pot": 1 / 2, "¾ pot": 3 / 4, "Pot": 1}
_RAISES = (2.5, 3, 4, 5)
_UNKNOWN = "x"
_LIVE, _ONLINE, _TOURNAMENT = "Live cash", "Online cash", "Tournament"
_USUAL_BLINDS = ((0.25, 0.5), (0.5, 1), (1, 2), (1, 3), (2, 3), (2, 5), (5, 5), (5, 10), (10, 20), (25, 50))
_USUAL_BIG_BLINDS = (200, 300, 400, 600, 800, 1000, 1200, 1600, 2000, 3000, 4000, 6000, 10_000, 20_000)
_USUAL_DEPTHS = (10, 15, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 500)  # in big blinds
_CHIPS = (0.01, 0.05, 0.25, 1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)


def read_chips(text: str, big_blind: float) -> float:
    size, unit = split_number(text)
    if unit in ("%", "x") or not 1e-4 <= size <= MOST_CHIPS / 1000:
        raise InputError(f"{text.strip()!r:.30} is not an amount, such as 40 or 12 bb")
    return size * (big_blind if unit == "bb" else 1)


def amount_field(name: str, placeholder: str = "") -> TextField:
    field = TextField(name, placeholder)
    field.setAlignment(Qt.AlignmentFlag.AlignRight)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("8888888") + 8)
    return field


def _list_button(name: str, lines: Callable[[], dict[str, Callable[[], object]]]) -> QToolButton:
    """The usual values of a field, for whoever has only a mouse."""
    push = small_button("▾", name, flat=False)

    def offer() -> None:
        menu = QMenu(push)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, slot in lines().items():
            add_entry(menu, text, slot)
        menu.popup(push.mapToGlobal(push.rect().bottomLeft()))

    push.clicked.connect(offer)
    return push


def _usual_stacks(big_blind: float, enter: Callable[[str], object]) -> dict[str, Callable[[], object]]:
    stacks = {depth: chips_text(depth * big_blind) for depth in _USUAL_DEPTHS}
    return {f"{stack} ({depth} bb)": partial(enter, stack) for depth, stack in stacks.items()}


class GameRow(QWidget):
    """Cash or tournament, stakes, seats, stacks, straddle and antes.

    `changed` gives a function from a note to the new one.
    """

    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.small, self.big = amount_field("Small blind"), amount_field("Big blind")
        self.stack, self.straddle = amount_field("Stacks"), amount_field("Straddle size")
        self.ante = amount_field("Ante size")
        self.seats = Choice("Players", letters=1)
        self.straddler, self.payer = Choice("Straddle", letters=3), Choice("Ante", letters=3)
        self.stack.setToolTip("What everyone has, roughly. Set one player's stack on their turn.")
        self._big_blind = 1.0
        self.kind, self._is_tournament = Choice("Cash or tournament"), False
        self.kind.setToolTip("It sets the opponents and the rake that the hand is reviewed with")
        self._straddle_caption = Label("Straddle", "muted")
        stacks = _list_button("Usual stacks", lambda: _usual_stacks(self._big_blind, self.stack.entered.emit))
        blinds = _list_button("Usual blinds", self._usual_blinds)
        parts: list[Part] = [
            *(self.kind, Gap(GAP)),
            *(Label("Blinds", "muted"), self.small, self.big, blinds, Gap(GAP)),
            *(Label("Players", "muted"), self.seats, Gap(GAP)),
            *(Label("Stacks", "muted"), self.stack, stacks, Gap(GAP)),
            *(self._straddle_caption, self.straddler, self.straddle, Gap(GAP)),
            *(Label("Ante", "muted"), self.payer, self.ante, Gap(GAP)),
        ]
        hbox(*parts, Stretch(), on=self, margins=0, spacing=SNUG)
        self.controls = [part for part in parts if isinstance(part, Choice | TextField | QToolButton)]
        self._typed(self.small, lambda note, size: _with_blinds(note, size, max(size, _blind(note))))
        self._typed(self.big, lambda note, size: _with_blinds(note, min(size, _blind(note, 0)), size))
        self._typed(self.stack, lambda note, size: replace(note, stack=Amount(size)))
        self._typed(self.straddle, lambda note, size: _straddled(note, note.straddles[0].who, size))
        self._typed(self.ante, lambda note, size: _anted(note, "all" if note.ante else "BB", size))
        self._wire(self.kind.chosen, _as_kind)
        self._wire(self.seats.chosen, with_seats)
        self._wire(self.straddler.chosen, lambda note, who: _straddled(note, who, 2 * _blind(note)))
        self._wire(self.payer.chosen, lambda note, who: _anted(note, who, _blind(note, who == "BB")))

    def show_note(self, note: Note) -> None:
        self._big_blind, self._is_tournament = _blind(note), bool(note.tournament)
        kind = _TOURNAMENT if note.tournament else _ONLINE if note.online else _LIVE
        self.kind.show_options([(each, each) for each in (_LIVE, _ONLINE, _TOURNAMENT)], kind)
        set_visible(bool(note.straddles) or not note.tournament, self._straddle_caption, self.straddler)
        ante, straddle = note.ante or note.big_blind_ante, note.straddles[0] if note.straddles else None
        for field, amount in (
            (self.small, Amount(_blind(note, 0))),
            (self.big, Amount(_blind(note))),
            (self.stack, note.stack),
            (self.straddle, straddle and straddle.amount),
            (self.ante, ante),
        ):
            field.show_text(chips_text(amount.size) + amount.unit if amount else "")
            field.setVisible(bool(amount))
        self.seats.show_options([(str(count), count) for count in range(2, 11)], note.seats)
        chairs = [(chair, chair) for chair in positions_at(note.seats or 2)[2:]]
        self.straddler.show_options([("None", ""), *chairs], straddle.who if straddle else "")
        payers = (("None", ""), ("BB", "BB"), ("Each", "all"))
        self.payer.show_options(payers, "all" if note.ante else "BB" if ante else "")

    def _usual_blinds(self) -> dict[str, Callable[[], object]]:
        games = [(big / 2, big) for big in _USUAL_BIG_BLINDS] if self._is_tournament else _USUAL_BLINDS
        return {f"{small:g}/{big:g}": partial(self._choose_game, small, big) for small, big in games}

    def _choose_game(self, small: float, big: float) -> None:
        stack = Amount(USUAL_STACK * big)
        self.changed.emit(lambda note: replace(_with_blinds(note, small, big), stack=stack))

    def _typed(self, field: TextField, change: Callable[[Note, float], Note]) -> None:
        self._wire(field.entered, lambda note, text: change(note, read_chips(text, _blind(note))))

    def _wire(self, signal: SignalInstance, change: Callable[[Note, Any], Note]) -> None:
        signal.connect(lambda value: self.changed.emit(lambda note: change(note, value)))


def _blind(note: Note, which: int = 1) -> float:
    return note.blinds[which] if note.blinds else 1


def _with_blinds(note: Note, small: float, big: float) -> Note:
    """An ante of one big blind stays one."""
    follows = note.big_blind_ante in (Amount(_blind(note)), Amount(1, "bb"))
    return replace(note, blinds=(small, big), big_blind_ante=Amount(big) if follows else note.big_blind_ante)


def _as_kind(note: Note, kind: str) -> Note:
    """Before any play, the stakes change to usual ones too."""
    note, tournament = replace(note, online=kind == _ONLINE), kind == _TOURNAMENT
    if tournament == note.tournament:
        return note
    if not (note.has_begun or note.stacks):
        small, big = (100, 200) if tournament else (1, 3)
        note = replace(note, blinds=(small, big), stack=Amount(USUAL_STACK * big))
        note = _anted(note, "BB" if tournament else "", big)
    return with_kind(note, tournament)


def _straddled(note: Note, who: str, size: float) -> Note:
    return replace(note, straddles=(NotedAction(who, "raise", Amount(size)),) if who else ())


def _anted(note: Note, who: str, size: float) -> Note:
    ante = Amount(size)
    return replace(note, ante=ante if who == "all" else None, big_blind_ante=ante if who == "BB" else None)


class Moves(QWidget):
    """What the player to act can do."""

    chosen = Signal(str, str)  # a `Verb`, and for a raise its size as typed
    stack_typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._stay: Verb = "check"
        self._quick: list[float] = []
        self.fold = button("Fold", lambda: self.chosen.emit("fold", ""), "F")
        self.stay = button("Check or call", lambda: self.chosen.emit(self._stay, ""), "X or C")
        self.wager = button("Bet or raise", self._wager, "Type the amount, then Enter")
        self.all_in = button("All in", lambda: self.chosen.emit("all-in", ""), "A")
        self.amount, self.stack = amount_field("Amount", "amount"), amount_field("This player's stack")
        self.amount.returnPressed.connect(self._wager)
        self.amount.entered.connect(self.amount.show_text)  # It must outlast a click on Bet.
        self.stack.entered.connect(self.stack_typed)
        self.sizes = [button(f"Size {at + 1}", lambda _=False, at=at: self._size(at)) for at in range(4)]  # type: ignore[misc]
        self.chips = [button(f"Chip {at + 1}", lambda _=False, at=at: self._add(at)) for at in range(4)]  # type: ignore[misc]
        self._clear = button("Clear", lambda: self.amount.show_text(""))
        self._whose, self._big_blind = Label(tone="muted"), 1.0
        self._worths: tuple[float, ...] = _CHIPS[:4]
        stacks = _list_button(
            "Usual stacks for this player", lambda: _usual_stacks(self._big_blind, self.stack_typed.emit)
        )
        for widget in (self.fold, self.stay, self.wager, self.amount, self.all_in):
            widget.setMinimumHeight(36)
        first = hbox((self.fold, 1), (self.stay, 1), (self.wager, 1), self.amount, (self.all_in, 1))
        second = hbox(self._whose, self.stack, stacks, Stretch(), *self.sizes)
        third = hbox(Stretch(), Label("Or count out the amount", "muted"), *self.chips, self._clear)
        vbox(first, second, third, Stretch(), on=self, margins=0)

    def show_turn(self, table: Table, words: Wording) -> None:
        hand, can_raise = words.hand, table.legal[-1] in ("bet", "raise")
        self._stay = "call" if table.to_call else "check"
        self.fold.setEnabled(bool(table.to_call))
        self.stay.setText(f"Call {words.amount(table.to_call)}" if table.to_call else "Check")
        self.wager.setText("Raise to" if table.level else "Bet")
        sizes = {f"{times:g}×": times * table.level for times in _RAISES}
        sizes = sizes if table.level else {text: share * table.in_play for text, share in _BETS.items()}
        # Live chips come in whole dollars.
        self._quick = [round(size, 0 if hand.big_blind >= 2 else 2) for size in sizes.values()]
        for push, text, size in zip(self.sizes, sizes, self._quick, strict=True):
            push.setText(f"{text}  {words.amount(size)}")
            push.setEnabled(can_raise and table.min_to <= size <= table.all_in_to)
        self._big_blind = hand.big_blind
        smallest = min(max(sum(chip <= hand.big_blind / 2 for chip in _CHIPS) - 1, 0), len(_CHIPS) - 4)
        self._worths = _CHIPS[smallest : smallest + 4]
        for push, worth in zip(self.chips, self._worths, strict=True):
            push.setText(f"+{words.amount(worth)}")
        for widget in (self.wager, self.amount, self.all_in, self._clear, *self.chips):
            widget.setEnabled(can_raise)
        self.amount.show_text("")
        self._whose.setText(f"{hand.names[table.seat]} started with")
        self.stack.show_text(chips_text(hand.stacks[table.seat]))

    def press(self, key: str) -> bool:
        pushes = {"f": self.fold, "x": self.stay, "c": self.stay, "a": self.all_in}
        if key in pushes:
            pushes[key].click()
        elif key in "br0123456789." and self.amount.isEnabled():
            self.amount.setFocus()
            self.amount.setText(key.strip("br"))
        else:
            return False
        return True

    def _size(self, at: int) -> None:
        self.chosen.emit("raise", chips_text(self._quick[at]))

    def _add(self, at: int) -> None:
        so_far = 0.0
        with suppress(InputError):
            so_far = read_chips(self.amount.text(), self._big_blind)
        self.amount.setText(chips_text(so_far + self._worths[at]))

    def _wager(self) -> None:
        self.chosen.emit("raise", self.amount.text())


class _Card(CardButton):
    def __init__(self, text: str) -> None:
        card = None if text[1] == _UNKNOWN else 4 * RANKS.index(text[0]) + SUITS.index(text[1])
        super().__init__(card, text, (42, 26))
        self.setText(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_marks(self, painter: QPainter) -> None:
        painter.setPen(colours().accent if self.isChecked() else colours().muted)
        if self.card is None:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, f"{self.text()[0]} ?")
        if self.isChecked():
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -2, -2), 3, 3)


class Deck(QWidget):
    """The 52 cards, and a row for those whose suit is forgotten."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._count, self._chosen, self._rank = 0, list[str](), ""
        self.cards = {rank + suit: _Card(rank + suit) for suit in "shdcx" for rank in reversed(RANKS)}
        self.suited = named(QPushButton("Suited"), "Suited")
        self.suited.setCheckable(True)
        self.suited.setToolTip("Click this first if the two cards marked ? are of one suit")
        self._so_far = Label(tone="accent", bold=True)
        grid = grid_layout(self, margins=0, spacing=TIGHT, stretch={15: 1})
        for at, (text, card) in enumerate(self.cards.items()):
            grid.addWidget(card, *divmod(at, 13))
            card.clicked.connect(lambda _=False, text=text: self._pick(text))
        grid.addWidget(self._so_far, 0, 13, Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(Label(" suit unknown ", "muted"), 4, 13)
        grid.addWidget(self.suited, 4, 14)

    def ask_for(self, count: int, taken: Collection[str]) -> None:
        self._count, self._chosen, self._rank = count, [], ""
        self.suited.setChecked(False)
        self.suited.setVisible(count == 2)
        for text, card in self.cards.items():
            card.setEnabled(text[1] == _UNKNOWN or text not in taken)
        self._show()

    def press(self, key: str) -> bool:
        if key.upper() in RANKS:
            self._rank = key.upper()
            self._show()
        elif (card := self.cards.get(self._rank + key.replace("?", _UNKNOWN))) and card.isEnabled():
            self._pick(card.text())
        else:
            return False
        return True

    def _pick(self, text: str) -> None:
        self._rank = ""
        if text in self._chosen and text[1] != _UNKNOWN:
            self._chosen.remove(text)
        else:
            self._chosen.append(text)
        chosen = tuple(self._chosen)
        if is_whole := len(chosen) == self._count:
            self._chosen = []
        self._show()
        if is_whole:
            self.picked.emit(NotedCards(chosen, "suited" if self.suited.isChecked() else ""))

    def _show(self) -> None:
        self._so_far.setText(" ".join([*self._chosen, self._rank]))
        for text, card in self.cards.items():
            card.setChecked(text in self._chosen)
