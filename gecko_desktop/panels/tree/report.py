"""Everything that the panel says about an analysis, gathered on a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards, cards_text
from engine.scenario.estimates import is_estimated
from engine.scenario.game import Node
from engine.scenario.lines import parent_of
from engine.table.betting import BOARD_SIZES
from engine.text.arithmetic import Working, arithmetic
from engine.text.cautions import QUICK_SOLVE, cautions, method_notes
from engine.text.formats import ev, number
from engine.text.lines import Notice
from engine.text.pin import compare
from engine.text.played_out import CheckedDown
from engine.text.thresholds import thresholds
from engine.text.verdict import Verdict, verdict
from engine.tree.analysis import Analysis
from engine.tree.results import Line
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.tree.cells import TreeFigures

_CAUTIONS: WeakKeyDictionary[Analysis, tuple[Notice, ...]] = WeakKeyDictionary()


@dataclass(frozen=True)
class CardEvs:
    before: Cards  # those stepped into on earlier streets
    values: Mapping[int, tuple[float, float]]
    chosen: int | None


@dataclass(frozen=True)
class TreeReport:
    analysis: Analysis
    line: str
    cards: Cards
    figures: TreeFigures
    verdict: Verdict
    played_out: str  # what became of the verdict, if the lines have just been played out
    workings: tuple[Working, ...]
    cautions: tuple[Notice, ...]
    next_cards: CardEvs | None


def figures_of(analysis: Analysis, cards: Cards = ()) -> TreeFigures:
    """Without `cards` this only looks things up, so the GUI thread may call it."""
    scenario = analysis.scenario
    worth = analysis.ev[scenario.names[analysis.game.spot.hero]]
    root = Line("", 1, 1, worth, worth, worth, ev_error=analysis.error)
    root = replace(root, chip_ev=analysis.chip_ev, chip_ev_error=analysis.chip_ev_error)
    comparison = compare(scenario.pin, analysis) if scenario.pin and not cards else None
    return TreeFigures({**analysis.lines_given(cards), "": root}, analysis.choices_given(cards), comparison)


def report(analysis: Analysis, selection: Selection, before: CheckedDown | None, job: Job) -> TreeReport:
    line, cards = selection.line, selection.cards if analysis.game.depth else ()
    figures = figures_of(analysis, cards)
    lines = {name: own for name, own in figures.lines.items() if name}
    workings = arithmetic(analysis, line, lines)
    workings += [Working(found.name, found.text) for found in thresholds(analysis, line, lines)]
    deal = _last_deal(analysis, line)
    if deal and not analysis.game.spot.board and deal.depth == 1:
        workings += _flops(analysis, deal)
        deal = None
    if (pin := figures.comparison) and (pin.removed or pin.note) and not line:
        gone = f"Gone since: {', '.join(pin.removed[:6])}." if pin.removed else ""
        workings.append(Working("Pin", f"{pin.note} {gone}".strip()))
    return TreeReport(
        analysis=analysis,
        line=line,
        cards=cards,
        figures=figures,
        verdict=verdict(analysis, line, cards),
        played_out=before.outcome(analysis, line, job) if before else "",
        workings=tuple(workings),
        cautions=_cautions(analysis, job),
        next_cards=_next_cards(analysis, deal, cards) if deal else None,
    )


def standing(analysis: Analysis) -> tuple[str, str]:
    """How far the figures can be trusted: a word or two, and their meaning."""
    solved = analysis.exploitability and f"{number(max(analysis.exploitability, 0.01), 2)}%"
    if not analysis.final:
        words = f"solving: {solved}" if solved else "estimate"
        return words, "An early result. Better ones are on their way."
    if analysis.quick:
        return "quick solve", f"{QUICK_SOLVE} ± gives its usual error."
    if is_estimated(analysis.game):
        closeness = f" Best play is within {solved} of an equilibrium." if solved else ""
        basis = "This rests on a model of how people play, and your opponent may differ."
        return "estimated", basis + closeness
    if not analysis.exact:
        return "sampled", "Some deals were sampled. ± gives one standard error."
    if solved:
        return f"solved to {solved}", "Every deal is counted. Best play is this close to an equilibrium."
    return "exact", "Every deal is counted."


def _cautions(analysis: Analysis, job: Job) -> tuple[Notice, ...]:
    if analysis not in _CAUTIONS:
        try:
            _CAUTIONS[analysis] = cautions(analysis, job)
        except InputError as error:
            unchecked = Notice("", f"Not every check could be made: {error}")
            _CAUTIONS[analysis] = (*method_notes(analysis), unchecked)
    return _CAUTIONS[analysis]


def _last_deal(analysis: Analysis, line: str) -> Node | None:
    """The line itself if a card follows it, or else the last such line on the way to it."""
    while not analysis.game.nodes[line].deals:
        if not line:
            return None
        line = parent_of(line)
    return analysis.game.nodes[line]


def _next_cards(analysis: Analysis, deal: Node, cards: Cards) -> CardEvs:
    known = BOARD_SIZES[deal.table.street - 1] - len(analysis.game.spot.board)
    values = {key[0]: value for key, value in analysis.by_card(deal.line, cards[:known]).items()}
    return CardEvs(cards[:known], values, cards[known] if len(cards) > known else None)


def _flops(analysis: Analysis, deal: Node) -> list[Working]:
    flops = sorted(analysis.by_card(deal.line).items(), key=lambda item: -item[1][1])
    words = [f"{cards_text(flop)} {ev(value, analysis.scenario)}" for flop, (_, value) in flops]
    best, worst = "; ".join(words[:4]), "; ".join(words[:-5:-1])
    return [Working("Best sampled flops", best), Working("Worst sampled flops", worst)]
