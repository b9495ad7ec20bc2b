"""The Next card tab: which turns or rivers help whom, at the selected line."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import combo_text
from engine.cards.deck import card_text, cards_text
from engine.scenario.estimates import is_estimated
from engine.text import formats
from engine.text.lines import line_words
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.next_card.table import DeckTable, Face
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Task, Work

if TYPE_CHECKING:
    from engine.analysis.showdowns.next_card import NextCards

_EV = -1  # Shown instead of a seat's equity.
_STRONGEST_FILL = 0.85
_NO_CARD = "There is no turn or river to come here. Give the players ranges and a flop, or step into a flop."


class NextCardPanel(Panel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Next card")
        self._shown: tuple[Analysis, NextCards] | None = None
        self._wanted: int | None = None
        self.heading, self.status = Label(bold=True, shrinks=True), Label(tone="muted", shrinks=True)
        self.measure, self.table = Choice("Figure by card", letters=16, on_choice=self._choose), DeckTable()
        self.table.picked.connect(self._step)
        self.document.replaced.connect(self._forget_choice)
        bar = hbox((self.heading, 1), self.measure)
        vbox(bar, (self.table, 1), self.status, on=self, margins=BAR, spacing=TIGHT)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        if analysis.scenario.typed:
            self.present(None)
            return None

        def work(job: Task) -> tuple[Analysis, NextCards] | None:
            from engine.analysis.showdowns.next_card import next_cards  # Loads numba.

            cards = next_cards(analysis, selection.line, selection.cards, job)
            return (analysis, cards) if cards else None

        return work

    def present(self, result: tuple[Analysis, NextCards] | None) -> None:
        self._shown = result
        self.measure.setEnabled(result is not None)
        if result:
            self._fill(*result)
        else:
            self.table.show_faces({}, None)
            self.heading.set_with_tip("")
            self.status.set_with_tip(_NO_CARD)

    def _fill(self, analysis: Analysis, cards: NextCards) -> None:
        game, scenario = analysis.game, analysis.scenario
        options = [(f"{scenario.names[seat]}'s equity", seat) for seat in cards.seats]
        if cards.evs is not None:
            options.append((f"{scenario.names[game.spot.hero]}'s EV", _EV))
        offered = [value for _, value in options]
        shown = next(value for value in (self._wanted, game.spot.hero, offered[0]) if value in offered)
        self.measure.show_options(options, shown)

        if shown == _EV and cards.evs is not None:
            figures, write = cards.evs, partial(formats.ev, scenario=scenario, trim=False, unit=False)
            standing = f"EVs in {formats.ev_unit(scenario)}" + ("" if analysis.exact else ", approximate")
        else:
            at = offered.index(shown)
            figures, write = cards.equities[at], partial(formats.percent, trim=False)
            error = 0.0 if cards.errors is None else float(np.nanmax(cards.errors[at]))
            whole = "For estimated ranges" if is_estimated(game) else "Exact"
            standing = f"Sampled, standard errors up to {formats.error(error, 0.01)}%" if error else whole

        mean = cards.mean(figures)
        changes: Floats = figures - mean
        widest = max(float(np.nanmax(abs(changes))), 1e-6)
        faces = {}
        for card in np.flatnonzero(np.isfinite(figures)).tolist():
            figure, change = write(figures[card]), write(changes[card], signed=True)
            chance = formats.percent(cards.chances[card], 2)
            tip = f"{card_text(card)}: {figure}, {change} from the average. It comes {chance} of the time."
            fill = colours().diverging(_STRONGEST_FILL * changes[card] / widest)
            faces[card] = Face(figure, change, fill, tip)
        self.table.show_faces(faces, self._stepped_into(cards))

        words = [f"{'Turn' if len(cards.board) == 3 else 'River'} on {cards_text(cards.board)}"]
        words += [f"after {line_words(game, cards.line)}"] if cards.line else []
        words += [f"holding {combo_text(game.spot.hand)}"] if game.spot.hand is not None else []
        self.heading.set_with_tip(", ".join(words))
        best, worst = (card_text(int(pick(figures))) for pick in (np.nanargmax, np.nanargmin))
        extremes = f", best {best}, worst {worst}" if widest > 1e-6 else ""
        hint = " Click a card to step into it, and again to step out." if cards.steps_in else ""
        self.status.set_with_tip(f"Average {write(mean)}{extremes}. {standing}.{hint}")

    def _stepped_into(self, cards: NextCards) -> int | None:
        return next(iter(self.document.selection.cards[len(cards.stepped) :]), None)

    def _choose(self, measure: int) -> None:
        self._wanted = measure
        self.present(self._shown)

    def _forget_choice(self) -> None:
        self._wanted = None

    def _step(self, card: int) -> None:
        if not self._shown:
            return
        cards = self._shown[1]
        if not cards.steps_in:
            self.workbench.tell(
                "The tree ends before this card. Add an action on the next street to step into it."
            )
        elif card == self._stepped_into(cards):
            self.document.select_cards(cards.stepped)
        else:
            self.document.select_cards((*cards.stepped, card))
