"""The Review place: a hand's replay with every decision graded, and one decision in full."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QPushButton, QStackedWidget, QWidget

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.histories.forum import forum_text
from engine.histories.library import default_path
from engine.histories.notes.reading import read_note
from engine.histories.played_hand import PlayedHand
from engine.review.grading import Graded, grade
from engine.review.holdings import WhatIf
from engine.review.ranges import spots_of
from engine.review.setting import Setting, Settings
from engine.scenario.settings.leanings import Read, Standard
from engine.text.played_spot import study_decision
from engine.text.review import Words
from gecko_desktop.panels.hands.replayer import Replayer
from gecko_desktop.panels.hands.units import in_big_blinds, keep_unit
from gecko_desktop.panels.review.altering import Altering
from gecko_desktop.panels.review.answers import grade_colour
from gecko_desktop.panels.review.decision import GradedDecision
from gecko_desktop.panels.review.kept_reads import keep_reads, kept_reads
from gecko_desktop.panels.review.next_mistake import NextMistake
from gecko_desktop.panels.review.population import (
    POPULATION_SETTING,
    STANDARD_SETTING,
    chosen_population,
    chosen_standard,
    population_options,
    standard_options,
)
from gecko_desktop.panels.solver.install import solve_place
from gecko_desktop.panels.takeaway.handout import Handout
from gecko_desktop.panels.takeaway.images import copy_image
from gecko_desktop.panels.takeaway.sharing import HandoutWindow
from gecko_desktop.panels.tournament.terms_bar import TermsBar
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import PAGE
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import Choice, button, scrolled_column
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, splitter, vbox
from gecko_desktop.workers.lane import Task

_GRADE_COLUMN = 4
_SOLVING_EXACTLY = "Solving exactly…"
_INVITATION = "Copy a hand from your poker site and paste it here. Every decision of yours is graded at once."


class Review(NamedTuple):
    hand: PlayedHand
    setting: Setting
    decisions: dict[int, Graded]  # by turn
    trouble: str = ""  # with the library, which a review can do without
    waiting: tuple[int, ...] = ()  # turns still to be graded


class ReviewPlace(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Review")
        self._bench = workbench
        self.review: Review | None = None
        self._exact_turn: int | None = None  # that is being solved exactly
        self._hand: PlayedHand | None = None
        self.seat, self._reads = 0, dict[int, Read]()
        self._is_new = True  # The grading under way is the first of this hand.
        self._wanted_turn: int | None = None
        self._led_to = -1  # the turn that was last selected for the player
        self._what_if: WhatIf | None = None
        self._settings: dict[str, Settings] = {}  # Only the grading lane touches these.

        lane = workbench.workers.lane
        self._grading = lane("review", self._receive, on_fault=self._refuse, doing="Grading")
        self._solving = lane(
            "review best play", self._receive_solve, on_fault=self._give_up_solving, doing="Solving exactly"
        )
        self._weighing = lane("review what if", self._receive_what_if, on_fault=workbench.warn)
        self._opening = lane(
            "review to study", workbench.open_scenario, on_fault=workbench.warn, doing="Opening in Study"
        )
        self._grading.partial.connect(self._receive)
        self._solving.progressed.connect(self._show_progress)
        self._solving.stopped.connect(self._stop_solving)
        self._grading.stopped.connect(self._stop_grading)

        self.replayer, self.altering, self.terms = Replayer(), Altering(workbench), TermsBar(workbench)
        self.decision = GradedDecision(self.altering)
        self.replayer.steps.setHeaderLabels(["Street", "Seat", "Player", "Action", "Grade"])
        self.replayer.review.hide()
        self.replayer.steps.currentItemChanged.connect(self._select)
        self.replayer.study_asked.connect(self._study)
        self.summary = Label(bold=True, wrap=True, name="Summary of the hand")
        self.message = Label(_INVITATION, "muted", wrap=True, centred=True, name="Review message")
        self.resume = button("Grade it", lambda: self._review_seat(self.seat), primary=True)
        self.player = Choice("Player under review", on_choice=self._review_seat, letters=12)
        self.population = Choice("Pool", on_choice=self._use_population, letters=13)
        self.population.setToolTip(tooltip("The players that your opponents are taken to be like"))
        self.standard = Choice("Grade by", on_choice=self._use_standard, letters=13)
        self.standard.setToolTip(
            tooltip("What a play is held to. By both, a mistake loses against best play and this pool.")
        )
        self.big_blinds = QCheckBox("In big blinds")
        self.big_blinds.toggled.connect(self._use_big_blinds)
        self.terms.changed.connect(self._grade)
        self.decision.solve.clicked.connect(self._solve_exactly)
        self.decision.holdings.kinds_changed.connect(self._weigh)
        self.decision.holdings.bluffs_changed.connect(self._show_decision)
        self.decision.holdings.read.chosen.connect(self._use_read)
        theme().changed.connect(self._show_all)
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1)):
            shortcut = QShortcut(
                QKeySequence(keys), self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut
            )
            shortcut.activated.connect(partial(self._step, step))
        self.share, self.mistakes = ShareButton(workbench, self), NextMistake(workbench)
        self.solve = button(
            "Open in Solve", self._open_in_solve, "This table, line and board, at this decision"
        )
        self._placing = lane(
            "review to solve", lambda go: go(), on_fault=workbench.warn, doing="Opening in Solve"
        )
        self.mistakes.turn_asked.connect(self.replayer.go_to)
        self.mistakes.hand_asked.connect(self._go_to_mistake)
        self._lay_out()

    @property
    def shown(self) -> Graded | None:
        """The selected decision, with the player's changes to the range."""
        graded = self.review.decisions.get(self.replayer.turn) if self.review else None
        return self._what_if.at(self.decision.holdings.bluffs) if graded and self._what_if else graded

    def show_hand(self, hand: PlayedHand, turn: int | None = None) -> None:
        """Opens at `turn`, or else at the costliest decision."""
        self.mistakes.follow(None)
        self._open(hand, turn)

    def _open(self, hand: PlayedHand, turn: int | None) -> None:
        known = [seat for seat, cards in enumerate(hand.cards) if len(cards) == 2]
        acted = [action.seat for action in hand.actions if action.seat in known]
        seat = hand.hero if hand.hero is not None else (acted or known or [0])[-1]
        self._hand, self._reads, self._wanted_turn = hand, kept_reads(self._bench.settings, hand), turn
        self.terms.setVisible(bool(hand.tournament))
        with QSignalBlocker(self.big_blinds):
            self.big_blinds.setChecked(in_big_blinds(self._bench.settings, bool(hand.tournament)))
        if hand.tournament:
            self.terms.show_hand(hand)
        self._pages.setCurrentIndex(1)
        self._review_seat(hand.actions[turn].seat if turn is not None and turn < len(hand.actions) else seat)
        self.replayer.steps.setFocus()

    def _go_to_mistake(self, hand: PlayedHand, turn: int) -> None:
        if hand == self._hand and self.review and turn in self.review.decisions:
            self.replayer.go_to(turn)
            self._show_decision()
        else:
            self._open(hand, turn)

    def _lay_out(self) -> None:
        empty, left, right = QWidget(), QWidget(), QWidget()
        buttons = hbox(
            Stretch(),
            button("Paste a hand", self._paste, "Ctrl+V does the same anywhere in the window"),
            button("Show an example", self._show_example),
            Stretch(),
        )
        vbox(
            Stretch(2),
            (Label("Was this hand played well?", bold=True), Qt.AlignmentFlag.AlignHCenter),
            (Label(_INVITATION, "muted"), Qt.AlignmentFlag.AlignHCenter),
            buttons,
            Stretch(3),
            on=empty,
        )

        self.tools = hbox(self.player, self.big_blinds, Stretch(), self.solve, self.share)
        vbox(
            (self.replayer, 1),
            self.summary,
            self.mistakes,
            hbox((self.population, 1), (self.standard, 1)),
            self.tools,
            on=left,
            margins=PAGE,
        )
        self._sides = QStackedWidget()
        notice = QWidget()
        vbox(Stretch(), self.message, (self.resume, Qt.AlignmentFlag.AlignHCenter), Stretch(), on=notice)
        self._sides.addWidget(notice)
        self._sides.addWidget(scrolled_column(self.decision))
        vbox(self.terms, (self._sides, 1), on=right, margins=PAGE)
        self._pages = QStackedWidget()
        self._pages.addWidget(empty)
        self._pages.addWidget(splitter(left, right, sizes=(3800, 6200)))
        vbox(self._pages, on=self, margins=0)

    def _paste(self) -> None:
        text = QApplication.clipboard().text()
        if not any(handler(text) for handler in self._bench.paste_handlers):
            self._bench.warn("There is no hand on the clipboard. Copy one from your poker site first.")

    def _show_example(self) -> None:
        self.show_hand(read_note(resource("examples", "review.txt").read_text(encoding="utf-8")))

    def _review_seat(self, seat: int) -> None:
        assert self._hand
        hand, self.seat, self.review = self._hand, seat, None
        known = [at for at, cards in enumerate(hand.cards) if len(cards) == 2]
        self.player.show_options([(f"{hand.names[at]} ({hand.positions[at]})", at) for at in known], seat)
        self.player.setVisible(len(known) > 1)
        self._list_steps()
        slow = "" if self._bench.results.warm else " The first hand after installing takes a while."
        self._say(f"Grading…{slow}")
        self._grade()

    def _list_steps(self) -> None:
        self.replayer.use_big_blinds(self.big_blinds.isChecked())
        self.replayer.show_hand(self._hand, self.seat)
        self.summary.clear()

    def _grade(self) -> None:
        assert self._hand
        hand, seat, name, reads = self._hand, self.seat, chosen_population(self._bench), dict(self._reads)
        self.population.show_options(population_options("Pool: "), name)
        standard, self._exact_turn = chosen_standard(self._bench), None
        self._is_new = is_new = self.review is None
        self.standard.show_options(standard_options("Grade by "), standard)
        for lane in (self._solving, self._weighing):
            lane.cancel()

        def work(job: Task) -> Review:
            if name not in self._settings or self._settings[name].outdated:
                self._settings[name] = Settings(name)
            setting, trouble = self._settings[name].with_library(hand, default_path(), job, seat)
            setting = replace(setting, reads=reads)
            spots, decisions = list(spots_of(hand, seat, setting)), dict[int, Graded]()
            for spot in spots:
                if decisions and is_new:
                    waiting = tuple(each.turn for each in spots[len(decisions) :])
                    job.publish(Review(hand, setting, dict(decisions), waiting=waiting))
                decisions[spot.turn] = grade(spot, job, standard)
            return Review(hand, setting, decisions, trouble)

        self._grading.submit(work)

    def _receive(self, review: Review) -> None:
        if self._grading.outdated:
            return
        before, self.review = self.review, review
        first = before is None or bool(before.waiting)
        self._bench.results.mark_warm()
        if review.trouble:
            self._bench.warn(review.trouble)
        # Grades come one by one, and the selection follows them until the player moves it.
        if first and review.decisions and (before is None or self.replayer.turn == self._led_to):
            self._led_to = _most_instructive(review) if self._wanted_turn is None else self._wanted_turn
            self.replayer.go_to(self._led_to)
        if not review.waiting:
            self._wanted_turn = None
        self._show_grades()
        if not (before and before.waiting and self._what_if):
            self._select(keep_rival=not first)

    def _refuse(self, error: InputError) -> None:
        self.review = None
        self._say(f"This hand cannot be graded: {error}.")

    def _solve_exactly(self) -> None:
        assert self.review
        graded = self.review.decisions[self.replayer.turn]
        self._exact_turn = graded.spot.turn
        self._solving.submit(lambda job: grade(graded.spot, job, graded.standard, "exact"))
        self._show_decision()

    def _show_progress(self, done: float) -> None:
        if self._exact_turn == self.replayer.turn:
            self.decision.best_title.setText(f"{_SOLVING_EXACTLY} {done:.0%}")

    def _receive_solve(self, graded: Graded) -> None:
        if self.review and not self._solving.outdated:
            self._exact_turn, self.review.decisions[graded.spot.turn] = None, graded
            if self._what_if and self._what_if.spot is graded.spot:
                self._what_if = replace(
                    self._what_if, graded=replace(self._what_if.graded, best_play=graded.best_play)
                )
            self._show_all()

    def _stop_grading(self) -> None:
        if self.review and self.review.waiting and self._is_new:
            self.review = self.review._replace(waiting=())
            self._show_all()
            return
        # Any grades on show are those of the settings before.
        turn, self.review, self._what_if = self.replayer.turn, None, None
        self._list_steps()
        self.replayer.go_to(turn)
        self._say("Stopped before the hand was graded.", may_resume=True)

    def _stop_solving(self) -> None:
        self._exact_turn = None
        self._show_decision()

    def _give_up_solving(self, error: InputError) -> None:
        self._bench.warn(f"This could not be solved exactly: {error.cause}.")
        self._stop_solving()

    def _select(self, *_: object, keep_rival: bool = False) -> None:
        self._what_if = None
        self._weighing.cancel()
        if graded := self.shown:
            holdings = self.decision.holdings
            kept = keep_rival and holdings.rival in graded.spot.rivals
            holdings.start(holdings.rival if kept else graded.spot.rival)
            self._weigh()
        self._show_decision()

    def _step(self, step: int) -> None:
        decisions = self.review.decisions if self.review else {}
        turns = [turn for turn in decisions if (turn - self.replayer.turn) * step > 0]
        if turns:
            self.replayer.go_to(min(turns) if step > 0 else max(turns))

    def _weigh(self) -> None:
        assert self.review
        graded, holdings = self.review.decisions[self.replayer.turn], self.decision.holdings
        if self._what_if and self._what_if.rival != holdings.rival:
            self._what_if = None
        self._weighing.submit(partial(WhatIf.of, graded, holdings.rival, frozenset(holdings.without)))

    def _receive_what_if(self, what_if: WhatIf) -> None:
        if not self._weighing.outdated:
            self._what_if = what_if
            self._show_decision()

    def _use_read(self, read: Read | None) -> None:
        rival = self.decision.holdings.rival
        self._reads = {seat: each for seat, each in (self._reads | {rival: read}).items() if each}
        assert self._hand
        keep_reads(self._bench.settings, self._hand, self._reads)
        self._grade()

    def _use_population(self, name: str) -> None:
        self._bench.settings.setValue(POPULATION_SETTING, name)
        self._grade()

    def _use_standard(self, standard: Standard) -> None:
        self._bench.settings.setValue(STANDARD_SETTING, standard)
        self._grade()

    def _use_big_blinds(self, wanted: bool) -> None:
        keep_unit(self._bench.settings, bool(self._hand and self._hand.tournament), wanted)
        self.replayer.use_big_blinds(wanted)
        self._show_all()

    def _study(self, hand: PlayedHand, turn: int) -> None:
        setting, holdings = self.review.setting if self.review else None, self.decision.holdings
        emphasis = self._what_if.emphasis(holdings.without, holdings.bluffs) if self._what_if else {}
        unit = "bb" if self.big_blinds.isChecked() else "chips"
        self._opening.submit(lambda job: study_decision(hand, turn, setting, emphasis, job).but(unit=unit))

    def _open_in_solve(self) -> None:
        if not (review := self.review):
            return
        turn, seat = (
            min(self.replayer.turn, len(review.hand.actions) - (not review.hand.stops_early)),
            self.seat,
        )

        def work(_: Task) -> Callable[[], None]:
            from engine.solver.real_hands import place_of

            real = place_of(review.hand, turn, seat, review.setting.rake, review.setting.terms)
            return lambda: solve_place(self._bench).show_preflop(
                lambda page: page.go_to(real.plan, real.line, real)
            )

        self._placing.submit(work)

    def _show_all(self) -> None:
        self._show_grades()
        self._show_decision()

    def _show_grades(self) -> None:
        if not self.review:
            return
        decisions, in_blinds = self.review.decisions, self.big_blinds.isChecked()
        for turn, graded in decisions.items():
            if item := self.replayer.steps.topLevelItem(turn):
                item.setText(_GRADE_COLUMN, Words(graded, in_blinds).grade())
                item.setForeground(_GRADE_COLUMN, grade_colour(graded))
                item.setFont(_GRADE_COLUMN, self.summary.font())
        summary = Words.summary(list(decisions.values()), in_blinds)
        self.summary.setText("Grading…" if self.review.waiting else summary)

    def _show_decision(self) -> None:
        decisions = self.review.decisions if self.review else {}
        wrong = [turn for turn, each in decisions.items() if each.grade in ("mistake", "blunder")]
        self.mistakes.note(wrong, self.replayer.turn)
        if graded := self.shown:
            solving = _SOLVING_EXACTLY if self._exact_turn == self.replayer.turn else ""
            self.decision.show_decision(graded, self._what_if, solving, self.big_blinds.isChecked())
            self.altering.start(decisions[self.replayer.turn], self.big_blinds.isChecked())
            self._sides.setCurrentIndex(1)
        elif self.review and self.replayer.turn in self.review.waiting:
            self._say("Grading…")
        elif self.review:
            name = self.review.hand.names[self.seat]
            some = f"Choose one of {name:.40}'s decisions, in bold. Alt+Up and Alt+Down go to them."
            self._say(some if self.review.decisions else f"{name:.40} had no decision to make in this hand.")

    def _say(self, text: str, *, may_resume: bool = False) -> None:
        self.resume.setVisible(may_resume)
        self.message.setText(text)
        self._sides.setCurrentIndex(0)


def _most_instructive(review: Review) -> int:
    """The decision still to be made, the costliest mistake, the play that leaves most, or the last."""

    def interest(turn: int) -> tuple[bool, float, float, int]:
        graded = review.decisions[turn]
        wrong = graded.grade in ("mistake", "blunder")
        return graded.grade is None, graded.loss / graded.chip_worth * wrong, graded.left_on_the_table, turn

    return max(review.decisions, key=interest)


class ShareButton(QPushButton):
    def __init__(self, workbench: Workbench, place: "ReviewPlace") -> None:
        super().__init__("Share")
        self._bench, self._place = workbench, place
        self.setAccessibleName("Share")
        menu = QMenu(self)
        add_entry(
            menu, "Copy as forum text, up to this decision", lambda: self.copy_text(place.replayer.turn)
        )
        add_entry(menu, "Copy as forum text, with the result", lambda: self.copy_text(None))
        for what, widget in (("the answer", place.decision), ("the range", place.decision.holdings)):
            entry = add_entry(menu, f"Copy {what} as an image", partial(copy_image, workbench, what, widget))
            menu.aboutToShow.connect(lambda entry=entry: entry.setEnabled(place.shown is not None))
        add_entry(menu, "Print or save a handout…", self.open_handout)
        self.setMenu(menu)

    def copy_text(self, until: int | None) -> None:
        place = self._place
        if hand := place.replayer.hand:
            QApplication.clipboard().setText(
                forum_text(hand, place.seat, place.big_blinds.isChecked(), until)
            )
            self._bench.tell("Copied the hand, with no names in it.")

    def open_handout(self) -> None:
        place = self._place
        if not (place.review and place.review.decisions) or place.review.waiting:
            self._bench.warn("A handout is made of a graded hand. Paste or enter one first.")
            return
        hand, decisions = place.review.hand, list(place.review.decisions.values())
        key = hashlib.sha256(forum_text(hand, place.seat).encode()).hexdigest()[:16]
        handout = Handout.of(decisions, place.big_blinds.isChecked())._replace(notes=hand.note)
        HandoutWindow(self._bench, handout, f"handout/{key}").show()
