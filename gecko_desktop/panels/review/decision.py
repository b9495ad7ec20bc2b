"""One graded decision: the plain words, the two answers side by side, and what the opponent has."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from engine.opponents.population.model import KIND_OF
from engine.review.best_play import BestPlay, can_solve
from engine.review.grading import Graded
from engine.review.holdings import WhatIf
from engine.table.betting import PREFLOP
from engine.text.review import Words, cautions
from gecko_desktop.panels.review.answers import AnswerRow, AnswerTable, grade_colour, rows_of
from gecko_desktop.panels.review.holdings import OpponentRange
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import Gap, grid_layout, hbox, vbox

_POOL_TIP = (
    "Each option's EV from here on, after the rake, so a fold is 0. It is an estimate: the hand is played "
    "out thousands of times, your opponents acting as the pool does with their cards, and you as strong "
    "players do. A bet that they seldom make is marked down a little, for the model's error."
)
_BEST_TIP = (
    "How often best play takes each option with your hand, and its EV. The street is solved from its start, "
    "with the ranges estimated up to there and a few sizes. A quick solve pools the turn and river cards."
)


class GradedDecision(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Decision")
        self.spot = Label(tone="muted", wrap=True)
        self.price = enlarged(Label(bold=True, wrap=True, name="Price"), 1.3)
        self.verdict = enlarged(Label(bold=True, wrap=True, name="Verdict"), 1.15)
        self.reason, self.difference = Label(wrap=True), Label(wrap=True, name="Why the answers differ")
        self.cautions = Label(tone="warning", wrap=True, name="Cautions")
        self.reads = Label(tone="muted", wrap=True, name="Reads used")
        self.pool_title, self.best_title = Label(bold=True, tip=_POOL_TIP), Label(bold=True, tip=_BEST_TIP)
        self.pool, self.best = AnswerTable("Against this pool"), AnswerTable("Best play")
        self.solve = small_button("Solve exactly", "Solve this flop exactly", flat=False)
        self.solve.setFixedHeight(self.best_title.sizeHint().height() + 4)
        self.holdings = OpponentRange()

        answers = grid_layout(row_spacing=2)
        title = hbox((self.best_title, 1), self.solve)
        answers.setHorizontalSpacing(12)
        answers.setRowMinimumHeight(0, self.solve.maximumHeight())
        answers.addWidget(self.pool_title, 0, 0)
        answers.addLayout(title, 0, 1)
        for side, table in enumerate((self.pool, self.best)):
            answers.addWidget(table, 1, side)
            answers.setColumnStretch(side, 1)
        vbox(
            self.spot,
            self.price,
            self.verdict,
            self.reason,
            self.cautions,
            answers,
            self.difference,
            Gap(4),
            (self.holdings, 1),
            self.reads,
            on=self,
            margins=0,
            spacing=4,
        )

    def show_decision(
        self, graded: Graded, what_if: WhatIf | None, solved: BestPlay | str | None, in_big_blinds: bool
    ) -> None:
        """`solved` is best play, or how solving it stands, or None if that was never asked for."""
        words, changed = Words(graded, in_big_blinds), self.holdings.changed
        self.spot.setText(words.spot())
        self.price.setText(words.price())
        self.verdict.setText(("With your changes: " if changed else "") + words.verdict())
        palette = QPalette()
        palette.setColor(
            QPalette.ColorRole.WindowText, grade_colour(None if graded.grade == "close" else graded.grade)
        )
        self.verdict.setPalette(palette)
        self.reason.set_or_hide(words.reason())
        self.cautions.set_or_hide("\n".join(cautions(graded)))
        unit = ", in prize money" if graded.in_prizes else ""
        self.pool_title.setText(
            f"By the shove charts{unit}" if graded.chart else f"Against this pool (estimated{unit})"
        )
        self.pool.show_rows(rows_of(graded.answer, words))
        self._show_best_play(words, solved)
        self.holdings.show_range(graded, what_if, words)
        self.reads.setText(" ".join([*words.reads(), *([] if graded.chart else [words.rake()])]))

    def _show_best_play(self, words: Words, solved: BestPlay | str | None) -> None:
        graded = words.graded
        spot, table = graded.spot, graded.spot.table
        rows, message, title, why = list[AnswerRow](), "", "Best play (solver)", ""
        if graded.chart:
            chart = graded.chart
            message = f"The {chart.chart} chart is best play. It goes all in with {chart.share:.0%} of hands."
        elif table.street == PREFLOP:
            title, chances = "Strong players (Pluribus), with this hand", spot.professionals
            for do in table.legal:
                share, played = float(chances[KIND_OF[do]]), bool(spot.played and spot.played.do == do)
                usual = share == float(chances.max())
                rows.append(AnswerRow(do.capitalize(), do, 0, share, f"{share:.0%}", usual, played))
            why = words.against_professionals()
        elif not can_solve(spot):
            message = "Best play is solved for two players. Open the decision in Study to go further."
        elif isinstance(solved, BestPlay):
            rows, why = rows_of(solved.answer, words), words.difference(solved)
            title = "Best play (quick solve)" if solved.quick else title
            title += ", without your changes" if self.holdings.changed else ""
        else:
            message = solved or ""
        self.best_title.setText(title)
        self.best.show_rows(rows, message)
        self.difference.setText(why or " ")
        self.solve.setVisible(isinstance(solved, BestPlay) and solved.quick)
