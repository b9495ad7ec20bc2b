"""The Equity tab: the players' shares of the pot at the selected line, and their distributions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar

from engine.cards.combos import combo_text
from engine.cards.deck import Cards, cards_text
from engine.scenario.estimates import is_estimated
from engine.text.formats import percent
from engine.text.lines import line_words
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.equity.plot import DistributionPlot, hand_at
from gecko_desktop.panels.equity.table import SharesTable
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.widgets.controls import named, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, set_visible, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Task, Work

if TYPE_CHECKING:
    from engine.analysis.showdowns.line_equity import Distribution, LineEquity
    from engine.tree.analysis import Analysis

_LEAST_REFINED, _MOST_TRIALS = 10**7, 10**9


@dataclass(frozen=True)
class _Reading:
    analysis: Analysis
    cards: Cards
    equity: LineEquity
    curves: tuple[Distribution, ...]
    final: bool = True


def _read(analysis: Analysis, line: str, cards: Cards, job: Task) -> _Reading:
    # Loads numba.
    from engine.analysis.showdowns.line_equity import FIRST_LOOK, distributions, line_equity, needs_sampling

    if not needs_sampling(analysis, line, cards):
        equity = line_equity(analysis, line, cards, job)
        return _Reading(analysis, cards, equity, distributions(analysis, line, cards, job))
    first = _Reading(analysis, cards, line_equity(analysis, line, cards, job, FIRST_LOOK), (), final=False)
    job.publish(first)
    first = replace(first, curves=distributions(analysis, line, cards, job))
    job.publish(first)
    return replace(first, equity=line_equity(analysis, line, cards, job), final=True)


def _refined(reading: _Reading, job: Task) -> _Reading:
    from engine.analysis.showdowns.line_equity import line_equity

    trials = min(max(10 * reading.equity.shares.trials, _LEAST_REFINED), _MOST_TRIALS)
    equity = line_equity(reading.analysis, reading.equity.line, reading.cards, job, trials)
    return replace(reading, equity=equity)


class EquityPanel(Panel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Equity")
        self._reading: _Reading | None = None
        self._answered = self._stopped = False
        self.heading = Label(bold=True, shrinks=True)
        self.status, self.readout = Label(tone="muted", shrinks=True), Label(tone="muted", shrinks=True)
        self.table, self.plot = SharesTable(), DistributionPlot()
        self.progress = named(QProgressBar(textVisible=False), "Sampling progress")
        self.progress.setMaximumSize(90, 12)
        self.cancel = small_button("Cancel", "Cancel sampling", self._cancel, flat=False)
        self.refine = small_button("Refine", "Sample more deals", self._refine, flat=False)
        self._lay_out()
        self.plot.pointed.connect(self._show_readout)
        self.plot.picked.connect(self.document.select_combo)
        self.lane.progressed.connect(self._show_progress)
        self.lane.busy_changed.connect(self._show_standing)
        self._show_standing()

    def _lay_out(self) -> None:
        self.status.setMinimumHeight(self.cancel.sizeHint().height())
        self.readout.setMinimumHeight(self.cancel.sizeHint().height())
        footer = hbox((self.status, 1), self.progress, self.cancel, self.refine)
        left = vbox(self.heading, (self.table, 1), footer, spacing=TIGHT)
        right = vbox((self.plot, 1), self.readout, spacing=TIGHT)
        hbox((left, 1), (right, 1), on=self, margins=BAR)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        line, cards, shown = selection.line, selection.cards, self._reading
        self._stopped = False
        if analysis.scenario.typed:
            self.present(None)
            return None
        is_current = shown and shown.final and shown.analysis is analysis
        if shown and is_current and (shown.equity.line, shown.cards) == (line, cards):
            self.present(shown)
            self._answered = True
            return None
        self._answered = False
        return lambda job: _read(analysis, line, cards, job)

    def present(self, result: _Reading | None) -> None:
        self._reading, self._answered = result, result is not None and not self.lane.outdated
        if result:
            game, combo = result.analysis.game, self.document.selection.combo
            marked: dict[int, int | None] = dict.fromkeys(result.equity.seats, combo)
            if combo is None:
                marked[game.spot.hero] = game.spot.hand
            self.table.show_shares(result.equity, game.scenario.names)
            self.plot.show_curves(result.curves, marked)
        else:
            self.table.show_shares(None)
            self.plot.show_curves((), {})
        blank = "" if self._stopped else "Equity needs ranges."
        self.heading.set_with_tip(_heading(result) if result else blank)
        self._show_readout(None)
        self._show_standing()

    def _cancel(self) -> None:
        self._stopped = True
        self.lane.cancel()
        if not self._answered:  # What is on screen belongs to an earlier question.
            self.present(None)

    def _refine(self) -> None:
        self._stopped = False
        if (reading := self._reading) and reading.final:
            self.lane.submit(lambda job: _refined(reading, job))
        else:
            self.ask()

    def _show_progress(self, done: float) -> None:
        self.progress.setRange(0, 100)
        self.progress.setValue(round(100 * done))

    def show_state(self) -> None:
        super().show_state()
        self._show_standing()

    def _show_standing(self) -> None:
        shares = self._reading.equity.shares if self._reading else None
        trials = shares.trials if shares else 0
        working = self.lane.busy and (bool(trials) or self.dimmed)
        if not self.lane.busy:
            self.progress.setRange(0, 0)
        set_visible(working, self.progress, self.cancel)
        self.refine.setVisible(not self.lane.busy and (self._stopped or 0 < trials < _MOST_TRIALS))
        words = ["Stopped."] if self._stopped else []
        if self._reading and shares:
            sample = f"{trials:,} sampled deals" if trials else "A sample of boards"
            whole = "For estimated ranges." if is_estimated(self._reading.analysis.game) else "Exact."
            words.append(whole if shares.exact else f"{sample}, ± one standard error.")
            if self._reading.equity.line and not self._reading.analysis.final:
                words.append("The ranges are still changing.")
        self.status.set_with_tip(" ".join(words))

    def _show_readout(self, share: float | None) -> None:
        curves = self.plot.curves
        if not self._reading or not curves:
            self.readout.setText("")
        elif share is None:
            sampled = "" if all(curve.exact for curve in curves) else "Sampled curves. "
            self.readout.setText(f"{sampled}Point to read a hand; click to select it.")
        else:
            names, places = self._reading.analysis.scenario.names, [hand_at(curve, share) for curve in curves]
            hands = (
                f"{names[curve.seat]} {combo_text(int(curve.combos[at]))} {percent(curve.equities[at])}"
                for curve, at in zip(curves, places, strict=True)
            )
            self.readout.setText(",  ".join(hands))


def _heading(reading: _Reading) -> str:
    game, equity = reading.analysis.game, reading.equity
    words = f"After {line_words(game, equity.line)}" if equity.line else "At the start"
    if equity.board:
        words += f", on {cards_text(equity.board)}"
    if equity.averaged:
        words += " and any card" if equity.board else ", on any flop"
    if game.spot.hand is not None:
        words += f", holding {combo_text(game.spot.hand)}"
    return words
