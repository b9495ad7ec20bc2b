"""What the panel says of a range, a cell and its combos."""

from html import escape

import numpy as np

from engine.cards.combos import cell_combos, cell_text, combo_cards
from engine.cards.deck import RANKS, cards_text
from engine.ranges.cells import cell_means, cell_sums
from engine.scenario.game import Game
from engine.scenario.lines import parent_of
from engine.table.betting import STREETS
from engine.text.formats import ev, percent
from engine.text.lines import line_words, move_words, opening, short_name
from engine.text.policies import policy_name
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.grid.action_hands import ActionHands
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import HistoryHands, RangeNow, StartingRange, Subject
from gecko_desktop.widgets.grid.picture import count_text


def title(game: Game, subject: Subject) -> str:
    names = game.scenario.names
    if isinstance(subject, StartingRange):
        before = "range before the hand" if game.scenario.history else "range"
        return f"{names[subject.seat]}: {'range now' if isinstance(subject, RangeNow) else before}"
    move = subject.move(game)
    if isinstance(subject, HistoryHands):
        return f"{names[move.seat]}: {STREETS[move.before.street]} {move_words(move, game.scenario)}"
    words = [short_name(game, subject.line)]
    words += [f"after {line_words(game, before)}"] if (before := parent_of(subject.line)) else []
    words += [f"on {cards_text(subject.cards)}"] if subject.cards else []
    return f"{names[move.seat]}: {' '.join(words)}"


def count(sheet: RangeSheet) -> str:
    if sheet.is_thinned:
        return f"{percent(sheet.share)} of {'the range' if sheet.move else 'all hands'}"
    count = count_text(sheet.combos)
    return f"{count} combo{'s' if count != '1' else ''}, {percent(sheet.share)}"


def band(sheet: RangeSheet) -> str:
    """The slider's caption has figures only while the range is just the band that they name."""
    low, high = sheet.band
    figures = (f"{100 * low:.3g}–" if low else "") + f"{100 * high:.3g}" if sheet.is_band else "X"
    return f"{'Best' if sheet.ranks_by_equity else 'Top'} {figures}%"


def note(sheet: RangeSheet) -> str:
    """What the user should know before painting here, if anything."""
    subject = sheet.subject
    if isinstance(subject, RangeNow):
        return "What the actions so far leave of the range."
    if sheet.picked_by:
        averaged = (
            isinstance(subject, ActionHands)
            and sheet.game.node(parent_of(subject.line)).depth
            and not subject.cards
        )
        over = ", averaged over the cards" if averaged else ""
        return f"{opening(policy_name(sheet.picked_by))} picks these{over}."
    if isinstance(subject, StartingRange) and sheet.scenario is not sheet.game.scenario:
        return "Empty. The tree keeps the last range until you paint a hand."
    return _action_note(sheet, subject) if isinstance(subject, ActionHands) else ""


def _action_note(sheet: RangeSheet, subject: ActionHands) -> str:
    node = sheet.game.node(parent_of(subject.line))
    policy = node.spec.chooses_by
    averaged = node.depth and not subject.cards
    if len(node.children) < 2:
        return "The only action here, so every hand takes it."
    if policy == "frequency":
        return "Every hand plays alike here. Painting tells them apart."
    if subject.cards:
        return f"Edits apply only when {cards_text(subject.cards)} comes."
    if own := {key for action in node.spec.actions for key in action.hands_by_card or ()}:
        return f"Averaged. Cards with hands of their own ({len(own)}) ignore edits made here."
    return "Averaged over the cards to come. Edits apply to all of them." if averaged else ""


def cell_line(sheet: RangeSheet, cell: int) -> str:
    painted, live = (count_text(cell_sums(combos)[cell]) for combos in (sheet.weights, sheet.live))
    parts = [f"{cell_text(cell)}: {painted} of {live} combos"]
    equity, value = (cell_means(figures, sheet.held)[cell] for figures in (sheet.equity, sheet.ev))
    parts += [] if np.isnan(equity) else [f"equity {percent(equity)}"]
    parts += [] if np.isnan(value) else [f"EV {ev(value, sheet.scenario)}"]
    return ", ".join(parts)


def cell_table(sheet: RangeSheet, cell: int) -> str:
    """Each combo's weight, equity, and chance and EV of each action, as HTML."""
    choices, scenario = sheet.choices, sheet.scenario
    held = sheet.held
    heads = ["weight", "equity", *(choices.labels if choices else ["EV"])]
    rows = [
        f"<th align=left>{cell_text(cell)}</th>" + "".join(f"<th align=right>{escape(h)}</th>" for h in heads)
    ]
    for combo in cell_combos(cell)[::-1]:
        if not sheet.live[combo] or not held[combo]:
            why = "not in the range" if sheet.live[combo] else "blocked"
            cells = (
                f"<td colspan={len(heads)} align=right><font color={colours().muted.name()}>{why}</font></td>"
            )
        else:
            figures = [percent(held[combo]), percent(sheet.equity[combo])]
            if choices:
                for chance, value in zip(choices.probabilities[:, combo], choices.evs[:, combo], strict=True):
                    priced = "" if np.isnan(value) else f", EV <b>{ev(value, scenario, trim=False)}</b>"
                    figures.append(percent(chance, 0) + priced)
            else:
                figures.append(ev(sheet.ev[combo], scenario))
            cells = "".join(f"<td align=right>&nbsp;&nbsp;{figure}</td>" for figure in figures)
        rows.append(f"<td>{_suited(int(combo))}</td>{cells}")
    after = f"Actions after {escape(choices.line)}. " if choices and choices.line and not sheet.move else ""
    rough = "" if sheet.figures.exact else "Estimated, so each combo's figures are rough."
    return f"<table style='white-space:pre'><tr>{'</tr><tr>'.join(rows)}</tr></table>{after}{rough}"


def _suited(combo: int) -> str:
    return "".join(
        f"<font color={colours().suits[card & 3].name()}><b>{RANKS[card >> 2]}{'♣♦♥♠'[card & 3]}</b></font>"
        for card in combo_cards(combo)
    )
