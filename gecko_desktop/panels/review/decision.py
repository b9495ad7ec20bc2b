"""One graded decision: the plain words, the two answers side by side, and what the opponent has."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from engine.opponents.population.model import KIND_OF
from engine.review.grading import Graded
from engine.review.holdings import WhatIf
from engine.text.review import Words, cautions
from gecko_desktop.panels.review.answers import AnswerRow, AnswerTable, grade_colour, rows_of
from gecko_desktop.panels.review.holdings import OpponentRange
from gecko_desktop.theme.metrics import LEAD, SNUG, TIGHT, TITLE, WIDE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import Gap, grid_layout, hbox, vbox

_POOL_TIP = (
    "Each option's EV from here on, after the rake, so a fold is 0. Your opponents act as the pool does with "
    "their cards, as far as it has hands like this one, and otherwise play best. You play on well."
)
_BEST_TIP = (
    "How often best play takes each option with your hand, and its EV, had everyone played best from the "
    "deal. It has a few sizes and the real ones. A quick solve pools like hands and later cards."
)


class GradedDecision(QWidget):
    def __init__(self, *beneath_answers: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("Decision")
        self.spot = Label(tone="muted", wrap=True)
        self.price = enlarged(Label(bold=True, wrap=True, name="Price"), TITLE)
        self.verdict = enlarged(Label(bold=True, wrap=True, name="Verdict"), LEAD)
        self.reason, self.difference = Label(wrap=True), Label(wrap=True, name="Why the answers differ")
        self.cautions = Label(tone="warning", wrap=True, name="Cautions")
        self.reads = Label(tone="muted", wrap=True, name="Reads used")
        self.pool_title, self.best_title = Label(bold=True, tip=_POOL_TIP), Label(bold=True, tip=_BEST_TIP)
        self.pool, self.best = AnswerTable("Against this pool"), AnswerTable("Best play")
        self.solve = small_button(
            "Solve exactly", "Solve best play here with every hand and card", flat=False
        )
        self.solve.setFixedHeight(self.best_title.sizeHint().height() + 4)
        self.holdings = OpponentRange()

        answers = grid_layout(row_spacing=TIGHT)
        title = hbox((self.best_title, 1), self.solve)
        answers.setHorizontalSpacing(WIDE)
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
            *beneath_answers,
            Gap(SNUG),
            (self.holdings, 1),
            self.reads,
            on=self,
            margins=0,
            spacing=SNUG,
        )

    def show_decision(
        self, graded: Graded, what_if: WhatIf | None, solving: str, in_big_blinds: bool
    ) -> None:
        """`solving` is how an exact solve stands, if one was asked for."""
        words, changed = Words(graded, in_big_blinds), self.holdings.changed
        self.spot.setText(words.spot())
        self.price.setText(words.price())
        self.verdict.setText(("With your changes: " if changed else "") + words.verdict())
        palette = QPalette()
        palette.setColor(
            QPalette.ColorRole.WindowText, colours().text if graded.grade == "close" else grade_colour(graded)
        )
        self.verdict.setPalette(palette)
        self.reason.set_or_hide(words.reason())
        self.cautions.set_or_hide("\n".join(cautions(graded)))
        unit = ", in prize money" if graded.in_prizes else ""
        self.pool_title.setText(f"Against this pool (estimated{unit})")
        self.pool.show_rows(rows_of(graded.answer, words))
        self._show_best_play(words, solving)
        self.holdings.show_range(graded, what_if, words)
        self.reads.setText(" ".join([*words.reads(), words.rake()]))

    def _show_best_play(self, words: Words, solving: str) -> None:
        spot, best_play = words.graded.spot, words.graded.best_play
        if best_play:
            title = solving or ("Best play (quick solve)" if best_play.quick else "Best play (solver)")
            title += ", without your changes" if self.holdings.changed else ""
            rows, why = rows_of(best_play, words), words.difference()
        else:
            title, rows, chances = "Strong players (Pluribus), with this hand", [], spot.professionals
            for do in spot.table.legal:
                share, played = float(chances[KIND_OF[do]]), bool(spot.played and spot.played.do == do)
                usual = share == float(chances.max())
                rows.append(AnswerRow(do.capitalize(), do, 0, share, f"{share:.0%}", usual, played))
            why = "Pots of three or more are not solved, so their grades are more cautious."
        self.best_title.setText(title)
        self.best.show_rows(rows)
        self.difference.setText(why)
        self.solve.setVisible(bool(best_play and best_play.quick and not solving))
