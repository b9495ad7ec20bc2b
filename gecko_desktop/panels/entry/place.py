"""The place for entering a hand. The notes are the hand: the table shows and rewrites them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QDateTime, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QTextEdit, QWidget

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.histories.entered import Kept, keep_both, keep_entered
from engine.histories.frames import Frame
from engine.histories.library import Library
from engine.histories.notes import edits
from engine.histories.notes.model import Amount, Note, NotedAction, NotedCards, NoteError, Span, Verb
from engine.histories.notes.reading import follow_note, read_note
from engine.histories.notes.reads import reads_words
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import steps
from engine.table.betting import BOARD_SIZES, PREFLOP, STREETS, Table
from engine.text.lines import opening
from gecko_desktop.files.kept_text import keep_text
from gecko_desktop.panels.entry.controls import Deck, GameRow, Moves, read_chips
from gecko_desktop.panels.hands.felt import Felt
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.panels.home.recent import remember, title_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import PAGE, WIDE
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import ButtonRow, TextBox, button, named
from gecko_desktop.widgets.labels import Label, set_bold
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.workers.lane import Task
from gecko_desktop.workers.library import in_library

_DRAFT, _USUAL_GAME = "entry/notes", "$1/$3, 9 players, $300 deep"
_GO_ON = "Correct it, or go on at the table."
_KEPT_AS = "entry/hand"  # The id in the library of the hand that the notes told when last reviewed.
_KEYS = {
    "seat": "Keys: 1 for the first seat in this row, 2 for the second, and so on.",
    "cards": "Keys: ah kh, or ax kx if the suits are unknown. Backspace takes back.",
    "board": "Keys: kd 9h 4h, with x for an unknown suit. Backspace takes back.",
    "action": "Keys: F fold, X check, C call, an amount and Enter, A all in. Backspace takes back.",
    "done": "Keys: Ctrl+Enter reviews the hand. Backspace takes back.",
}


class EntryStep(NamedTuple):
    """Something to enter or correct. `at` is a seat for cards, a street for a board, or an action's index."""

    kind: Literal["seat", "cards", "board", "action", "done"]
    at: int = 0


class EntryPlace(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._later_boards: dict[int, NotedCards] = {}  # cut off by a correction, and dealt again in turn
        self._lane = workbench.workers.lane("file the hand", self._open_review, on_fault=workbench.warn)
        self._parting = workbench.workers.lane("keep both hands", self._belong_to, on_fault=workbench.warn)
        self._kept_as = str(workbench.settings.value(_KEPT_AS))  # Read once: another window has its own.
        self.game, self.felt, self.moves, self.deck = GameRow(), Felt(), Moves(), Deck()
        self.seats, self.winners = ButtonRow("Your seat"), ButtonRow("Winner")
        self.prompt = Label(bold=True, shrinks=True, name="What to enter")
        self.message = Label(wrap=True, name="About the notes")
        self.story, self.text = named(QListWidget(), "The hand so far"), TextBox("Notes of the hand")
        self.to_hero = button("Fold to me", self._fold_to_hero)
        self.back = button("Take back", self._take_back, "Backspace")
        self.review = button(
            "Review this hand", self._file, "Keeps it in your library too. Ctrl+Enter", primary=True
        )
        self._pages, self._nothing, self._keys = QStackedWidget(), QWidget(), Label(tone="muted")
        self.text.setPlaceholderText(resource("examples", "live-hand.txt").read_text("utf-8"))
        self._lay_out()
        workbench.toast.float_over(self.text)  # The foot of this page is the deck.

        self.game.changed.connect(self._change)
        self.felt.seat_clicked.connect(self._click_seat)
        self.seats.clicked.connect(lambda at: self._sit(self._chairs[at]))
        self.winners.clicked.connect(self._name_winner)
        self.moves.chosen.connect(self._act)
        self.moves.stack_typed.connect(self._set_stack)
        self.deck.picked.connect(self._deal)
        self.story.currentRowChanged.connect(self._show_step)
        self.text.textChanged.connect(self._follow_text)
        theme().changed.connect(self._follow_text)
        for keys, slot in (("Ctrl+Return", self.review.click), ("Ctrl+Z", self.text.undo)):
            QShortcut(QKeySequence(keys), self).activated.connect(slot)
        self.felt.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.felt)
        for one, next_one in pairwise([self.felt, *self.game.controls]):
            self.setTabOrder(one, next_one)
        keep_text(self.text, workbench.settings, _DRAFT, _USUAL_GAME)
        if not self.text.toPlainText():
            self.text.replace_all(_USUAL_GAME)

    def start_with(self, text: str) -> None:
        self._later_boards = {}
        self._belong_to(0)
        self.text.replace_all(text)

    @property
    def step(self) -> EntryStep:
        return self._steps[self.story.currentRow()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, page = event.text().lower(), self._pages.currentWidget()
        if event.key() == Qt.Key.Key_Backspace:
            self.back.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.story.setCurrentRow(self.story.count() - 1)
            self.felt.setFocus()
        elif page is self.seats and key.isdecimal() and (int(key) - 1) % 10 < len(self._chairs):
            self._sit(self._chairs[(int(key) - 1) % 10])
        elif not (key and isinstance(page, Moves | Deck) and page.press(key)):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        for page in (self.seats, self.deck, self.moves, self._nothing):
            self._pages.addWidget(page)
        asking = hbox((self.prompt, 1), self.winners, self.to_hero, self.back)
        left = vbox(self.game, (self.felt, 1), asking, self._pages, self._keys)
        ending = hbox(
            button("New hand", self._start_anew),
            button("Example", lambda: self.start_with(self.text.placeholderText())),
            (self.review, 1),
        )
        right = vbox(
            Label("The hand so far. Click a line to correct it.", "muted"),
            (self.story, 3),
            Label("Or type or paste your notes here. The table follows.", "muted"),
            (self.text, 2),
            self.message,
            ending,
        )
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        hbox((left, 2), (right, 1), on=self, margins=PAGE, spacing=WIDE)

    def _follow_text(self) -> None:
        text = self.text.toPlainText()
        self._typed = progress = follow_note(text if text.strip() else _USUAL_GAME)
        fault = progress.fault
        self._mark(fault, progress.note.asides, text)
        self.progress = progress = progress if progress.hand else follow_note(_USUAL_GAME)
        self.note, hand = edits.spelled_out(progress), progress.hand
        assumed = [f"Assumed: {'; '.join(progress.assumed)}."] if progress.assumed else []
        reads = [f"{words}." for words in reads_words(progress.reads)]
        reads += ["Review grades with that."] if reads else []
        said = f"{opening(fault.cause)}. {_GO_ON}" if fault else " ".join([*assumed, *reads])
        self.message.set_toned(said, "error" if fault else "muted")
        self.review.setEnabled(bool(hand and not fault and hand.hero is not None and hand.cards[hand.hero]))
        rows = self._rows(hand) if hand else {}
        self._steps = [*rows, self._next_step()]
        self.story.blockSignals(True)
        self.story.clear()
        for step, words in (*rows.items(), (self._steps[-1], "…")):
            item = QListWidgetItem(words, self.story)
            set_bold(item, step.kind != "action")
        self.story.setCurrentRow(len(rows))
        self.story.blockSignals(False)
        if hand:
            self.game.show_note(self.note)
        self._show_step()

    def _rows(self, hand: PlayedHand) -> dict[EntryStep, str]:
        rows = {}
        words, note = Wording(hand, False), self.note
        if hand.hero is not None:
            rows[EntryStep("seat")] = f"Your seat: {hand.positions[hand.hero]}"
            if said := note.held.get(hand.positions[hand.hero]):
                rows[EntryStep("cards", hand.hero)] = f"You hold {edits.cards_words(said)}"
        for street, (dealt, _) in enumerate(note.rounds):
            if street:
                rows[EntryStep("board", street)] = f"{opening(STREETS[street])} {edits.cards_words(dealt)}"
            for at, (_, action, after) in enumerate(steps(hand)):
                if action.street == street:
                    did = words.action(action) + ("" if after.stacks[action.seat] else ", all in")
                    rows[EntryStep("action", at)] = f"    {hand.names[action.seat]} {did}"
        for seat, position in enumerate(hand.positions):
            if seat != hand.hero and position in note.held:
                rows[EntryStep("cards", seat)] = f"{position} shows {edits.cards_words(note.held[position])}"
        return rows

    def _next_step(self) -> EntryStep:
        hand, table = self.progress.hand, self.progress.table
        assert hand and table
        if hand.hero is None or not hand.cards[hand.hero]:
            return EntryStep("seat") if hand.hero is None else EntryStep("cards", hand.hero)
        if table.actor is not None:
            return EntryStep("action", len(hand.actions))
        if hand.stops_early:
            return EntryStep("board", table.street + 1)
        unseen = [seat for seat in table.contenders if not hand.cards[seat]]
        return EntryStep("cards", unseen[0]) if unseen and hand.won is None else EntryStep("done")

    def _show_step(self) -> None:
        hand, table, step = self.progress.hand, self.progress.table, self.step
        page = {"seat": self.seats, "cards": self.deck, "board": self.deck, "action": self.moves}
        self._pages.setCurrentWidget(page.get(step.kind, self._nothing))
        self._keys.setText(_KEYS[step.kind])
        self.to_hero.hide()
        self.winners.hide()
        assert hand and table
        correcting, words = self.story.currentRow() < self.story.count() - 1, Wording(hand, False)
        done = step.at if step.kind == "action" else len(hand.actions)
        self._table = table = [*(before for before, _, _ in steps(hand)), table][done]
        self._chairs = hand.positions[2:] + hand.positions[:2] if len(hand.names) > 2 else ("SB", "BB")
        frame = _frame(hand, table, done, step.kind == "action")
        self.felt.show_frame(words, frame, hand.hero or 0, frozenset(range(len(hand.names))))
        prompt = "The hand is over." if hand.won is None else f"{words.outcome()}."
        if step.kind == "seat":
            prompt = "Set the game above, then click your seat."
            self.seats.offer(self._chairs, [hand.positions[hand.hero]] if hand.hero is not None else [])
        elif step.kind == "action":
            prompt = words.question(frame)
            if table.actor == hand.hero and not correcting:
                prompt += ". To ask what is best here, review the hand now."
            self.moves.show_turn(table, words)
            self.to_hero.setVisible(not correcting and self._folds_before(hand.hero) > 0)
        elif step.kind != "done":
            prompt = self._ask_for_cards(hand, table)
        self.prompt.setText(("Correcting. " if correcting else "") + prompt)

    def _ask_for_cards(self, hand: PlayedHand, table: Table) -> str:
        kind, at = self.step
        others = [
            each.dealt for street, each in enumerate(self.note.rounds) if (kind, at) != ("board", street)
        ]
        others += [
            said for who, said in self.note.held.items() if kind == "board" or who != hand.positions[at]
        ]
        count = 2 if kind == "cards" else BOARD_SIZES[at] - BOARD_SIZES[at - 1]
        self.deck.ask_for(count, {card for said in others for card in said.cards})
        if kind == "board":
            return f"Click the {STREETS[at]}{': three cards' if count > 1 else ''}."
        if at == hand.hero:
            return "Click your two cards."
        self.winners.offer([f"{hand.names[seat]} won" for seat in table.contenders])
        self.winners.setVisible(table.finished and hand.won is None)
        return f"What did {hand.names[at]} show? You may leave it out."

    def _mark(self, fault: NoteError | None, asides: Sequence[Span], text: str) -> None:
        """Talk is greyed, so that the user sees what was not taken as part of the hand."""
        talk, slip = QTextCharFormat(), QTextCharFormat()
        talk.setForeground(colours().muted)
        slip.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        slip.setUnderlineColor(colours().loss)
        slip.setBackground(faded(colours().loss, 0.2))
        places = [0, *accumulate(1 + (ord(letter) > 0xFFFF) for letter in text)]  # Qt counts in UTF-16.
        looks = [(span, talk) for span in asides if not fault or span[1] <= fault.span[0]]
        if fault:
            looks.append((fault.span, slip))
        marks = []
        for (start, end), look in looks:
            mark, cursor = QTextEdit.ExtraSelection(), self.text.textCursor()
            cursor.setPosition(places[start])
            cursor.setPosition(places[end], QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.text.setExtraSelections(marks)

    def _change(self, change: Callable[[Note], Note]) -> None:
        try:
            note = change(edits.with_unread(self.note, self._typed, self.text.toPlainText()))
            text, lost = edits.fitted(note)
        except InputError as fault:
            self._bench.warn(opening(fault.cause))
            return
        had_fault = self._typed.fault
        self.text.replace_all(text)
        self._later_boards |= {street: each.dealt for street, each in enumerate(note.rounds) if street}
        if lost:
            actions = "actions" if lost > 1 else "action"
            self._bench.tell(f"Removed {lost} later {actions} that could no longer be played.")
            self._bench.toast.offer("Undo", self.text.undo)
        elif had_fault and "# Not entered" in text:
            self._bench.tell("The notes that could not be read are kept below the hand, as a remark.")
            self._bench.toast.offer("Undo", self.text.undo)
        else:
            self._bench.toast.hide()

    def _sit(self, position: str) -> None:
        self._change(lambda note: edits.with_hero(note, position))
        self.felt.setFocus()

    def _click_seat(self, seat: int) -> None:
        hand = self.progress.hand
        if hand and self.step.kind == "seat":
            self._sit(hand.positions[seat])
        elif hand and self.step == EntryStep("action", len(hand.actions)):
            self._fold(self._folds_before(seat))

    def _folds_before(self, seat: int | None) -> int:
        """How many must fold for it to be this seat's turn before the flop; 0 if it cannot come to that."""
        table, count = self._table, 0
        while table.street == PREFLOP and table.actor not in (seat, None) and table.to_call:
            table, count = table.act("fold"), count + 1
        return count if table.actor == seat else 0

    def _fold_to_hero(self) -> None:
        self._fold(self._folds_before(self.progress.hand and self.progress.hand.hero))

    def _fold(self, count: int) -> None:
        for _ in range(count):
            self._act("fold", "")

    def _act(self, do: Verb, size: str) -> None:
        hand, table, at = self.progress.hand, self._table, self.step.at
        assert hand

        def acted(note: Note) -> Note:
            amount = None
            if do == "raise":
                if not size.strip():
                    raise InputError("type the amount beside the button, or click a size below it")
                amount = Amount(read_chips(size, hand.big_blind))
                if amount.size > table.all_in_to:
                    raise InputError(
                        "that is more than the stack: click All in, or change what they started with"
                    )
                table.act(table.legal[-1], amount.size)
            noted = NotedAction(hand.positions[table.seat], do, amount)
            return edits.with_action(note, noted, at if at < len(hand.actions) else None)

        before = self.progress
        self._change(acted)
        (self.moves.amount if self.progress is before and do == "raise" else self.felt).setFocus()
        if self.step.kind == "board" and self.step.at in self._later_boards:
            self._deal(self._later_boards[self.step.at])

    def _set_stack(self, text: str) -> None:
        if hand := self.progress.hand:
            position, row = hand.positions[self._table.seat], self.story.currentRow()
            self._change(lambda note: edits.with_stack(note, position, read_chips(text, hand.big_blind)))
            self.story.setCurrentRow(min(row, self.story.count() - 1))

    def _deal(self, said: NotedCards) -> None:
        hand, (kind, at) = self.progress.hand, self.step
        if hand and kind == "cards":
            self._change(lambda note: replace(note, held={**note.held, hand.positions[at]: said}))
        else:
            self._change(lambda note: edits.with_board(note, at, said))
        self.felt.setFocus()

    def _name_winner(self, at: int) -> None:
        if hand := self.progress.hand:
            winner = NotedAction(hand.positions[self._table.contenders[at]], "check")
            self._change(lambda note: replace(note, winners=(winner,)))

    def _take_back(self) -> None:
        self._change(edits.taken_back)
        self._later_boards = {}
        self.felt.setFocus()

    def _start_anew(self) -> None:
        self.start_with(edits.written(edits.next_hand(self.note)))
        self.felt.setFocus()

    def _file(self) -> None:
        text, earlier = self.text.toPlainText(), self._kept_as
        time = QDateTime.currentDateTime().toString("yyyy-MM-dd hh:mm:ss")

        def file(job: Task) -> tuple[str, PlayedHand, Kept | InputError]:
            hand = read_note(text)._replace(time=time)
            try:
                with Library.open(job=job) as library:
                    kept = keep_entered(library, hand, int(earlier) if earlier.isdecimal() else 0)
                    return text, library.fetch([kept.id])[0], kept
            except InputError as fault:
                return text, hand, fault

        self._lane.submit(file)

    def _open_review(self, result: tuple[str, PlayedHand, Kept | InputError]) -> None:
        text, hand, kept = result
        remember(self._bench, title_of(hand), text)
        self._bench.review(hand)
        if isinstance(kept, InputError):
            self._bench.warn(f"The hand is not in your library. {kept}", lasting=True)
            return
        self._belong_to(kept.id)
        if kept.replaced:
            self._bench.tell("The hand is corrected in your library.")
            self._bench.toast.offer("Keep both", lambda: self._keep_both(kept))

    def _belong_to(self, number: int) -> None:
        self._kept_as = str(number)
        self._bench.settings.setValue(_KEPT_AS, number)

    def _keep_both(self, kept: Kept) -> None:
        self._parting.submit(in_library(lambda library: keep_both(library, kept)))


def _frame(hand: PlayedHand, table: Table, done: int, asking: bool) -> Frame:
    """The table after `done` actions."""
    latest: list[PlayedAction | None] = [None] * len(hand.names)
    for action in hand.actions[:done]:
        latest[action.seat] = action if action.street == table.street else None
    seat = table.seat if asking else -1
    return Frame(
        *(table.stacks, table.bets, table.live, (), table.in_play),
        board=hand.board[: BOARD_SIZES[table.street]],
        latest=tuple(latest),
        action=PlayedAction(seat, "check", 0, table.street, done),
        is_decision=True,
        to_call=table.to_call if asking else 0,
    )
