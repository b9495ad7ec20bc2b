"""All that the range panel shows of one range. Drafting a sheet is quick enough for every stroke."""

from functools import cached_property

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import CELL_OF, COMBOS, combo_cards, unblocked
from engine.cards.deck import Cards
from engine.ranges.categories import CATEGORIES, CategoryCount, membership, tally
from engine.ranges.cells import cell_sums, in_cells
from engine.ranges.conditions import Best
from engine.ranges.order import band_of, cells_between
from engine.ranges.rules import parse_rule
from engine.ranges.text import format_range, parse_range
from engine.scenario.checks import is_rest
from engine.scenario.game import Game
from engine.scenario.lines import parent_of
from engine.scenario.model import Policy, Scenario
from engine.text.lines import short_name
from engine.text.policies import POLICY_WORDS
from gecko_desktop.view_models.grid.action_hands import ActionHands, range_text
from gecko_desktop.view_models.grid.defence import Defence, defence_at
from gecko_desktop.view_models.grid.hand_figures import HandFigures
from gecko_desktop.view_models.grid.subjects import HistoryHands, RangeNow, StartingRange, Subject, board_of


class RangeSheet:
    """`scenario` is the game's, or a draft of it. `figures` may be an edit behind, or not there yet."""

    def __init__(
        self, game: Game, scenario: Scenario, subject: Subject, cards: Cards, figures: HandFigures | None
    ):
        self.game, self.scenario, self.subject = game, scenario, subject
        self.board = board_of(game, subject, cards)
        self.blockers = self.board + game.spot.dead
        self.live = unblocked(self.blockers)
        self.move = None if isinstance(subject, StartingRange) else subject.move(game)
        self.seat = subject.seat if isinstance(subject, StartingRange) else subject.move(game).seat
        self.has_figures = figures is not None and self._fits(figures)
        self.figures = figures if figures and self.has_figures else HandFigures(subject, self.board)
        self.equity, self.ev, self.choices = self.figures.equity, self.figures.ev, self.figures.choices
        self.shown = self.choices.probabilities if self.choices and self.move else None
        if self.shown is not None and isinstance(subject, HistoryHands):
            self.shown = self.shown[[self.figures.taken]]
        self.is_heros = self.seat == game.spot.hero
        self.my_hand = game.spot.hand if self.is_heros else None

    @cached_property
    def text(self) -> str | None:
        if isinstance(self.subject, RangeNow):
            return range_text(np.where(self.live, self.exported, np.nan))
        return self.subject.text(self.scenario, self.shown)

    @property
    def picked_by(self) -> Policy | None:
        """The policy that works these hands out, if the user did not list them."""
        policy = None
        if isinstance(self.subject, HistoryHands):
            policy = self.scenario.history[self.subject.index].policy
        elif isinstance(self.subject, ActionHands):
            policy = self.game.node(parent_of(self.subject.line)).spec.chooses_by
        return policy if policy and POLICY_WORDS[policy].worked_out else None

    @property
    def is_read_only(self) -> bool:
        return isinstance(self.subject, RangeNow) or self.picked_by is not None

    @property
    def is_thinned(self) -> bool:
        """Actions have left only a small part of most hands, so counts of combos would say little."""
        held = self.held
        is_faint = 0 < held.max() < 0.75 or held.dot(held) < held.sum() / 2
        return type(self.subject) is not StartingRange and bool(is_faint)

    @property
    def exported(self) -> Floats:
        """The hands on show, for use elsewhere. What a history has thinned is scaled to its heaviest hand."""
        if type(self.subject) is StartingRange:
            return self.chances
        return self.weights / ((self.weights.max() or 1) if self.scenario.history else 1)

    @property
    def hands_text(self) -> str:
        """The hands on show as plain range text."""
        return format_range(self.exported.round(6), self.live if self.move else None)

    @property
    def portable_text(self) -> str:
        """Text that means something away from this decision: a rule stays one, but "rest" cannot."""
        return self.hands_text if self.text is None or is_rest(self.text) else self.text

    @cached_property
    def _fixed(self) -> Floats | None:
        return None if isinstance(self.subject, RangeNow) else self.subject.fixed_chances(self.scenario)

    @property
    def is_fixed(self) -> bool:
        """The text alone says which hands these are."""
        return self._fixed is not None

    @cached_property
    def chances(self) -> Floats:
        """What painting sets: a starting range's weights, or the chance that each hand takes the action."""
        known = self.figures.weights if isinstance(self.subject, RangeNow) else self._fixed
        if known is None:
            known = self.choices.probabilities[self.figures.taken] if self.choices else np.zeros(COMBOS)
        return np.nan_to_num(known)

    @cached_property
    def within(self) -> Floats | None:
        """The range that an action's hands are taken from."""
        if not self.move:
            return None
        if self.choices:
            return np.where(self.live, self.choices.weights, 0.0)
        return self.live * StartingRange(self.seat).fixed_chances(self.scenario)

    @cached_property
    def weights(self) -> Floats:
        return self.chances * (self.live if self.within is None else self.within)

    @property
    def met(self) -> Floats:
        """The `weights` that the hero's own hand leaves."""
        hand = None if self.is_heros else self.game.spot.hand
        return self.weights if hand is None else self.weights * unblocked(combo_cards(hand))

    @property
    def held(self) -> Floats:
        """All that the player can hold here, whichever action it takes."""
        return self.weights if self.within is None else self.within

    @cached_property
    def possible(self) -> Bools:
        return self.live if self.within is None else self.within > 0

    @cached_property
    def paintable(self) -> Bools:
        """Whole cells, so that the text stays short, but none that the player cannot hold."""
        return np.ones(COMBOS, bool) if self.within is None else cell_sums(self.possible)[CELL_OF] > 0

    @property
    def combos(self) -> float:
        return float(self.weights.sum())

    @property
    def share(self) -> float:
        """Of all hands that the board leaves, or for an action, of the player's range there."""
        whole = float(self.live.sum() if self.within is None else self.within.sum())
        return self.combos / whole if whole else 0.0

    @property
    def ranks_by_equity(self) -> bool:
        """After the flop, an action's best hands are those with most equity, not the best starting hands."""
        return bool(self.move and self.move.before.street)

    @cached_property
    def band(self) -> tuple[float, float]:
        if not self.ranks_by_equity:
            return band_of(self.chances)
        return (self._best.low, self._best.high) if self._best else (0.0, self.share)

    @property
    def is_band(self) -> bool:
        if self.ranks_by_equity:
            return self._best is not None
        return np.array_equal(self.chances, in_cells(cells_between(*self.band)))

    @cached_property
    def _best(self) -> Best | None:
        rule = parse_rule("" if is_rest(self.text) else self.text or "")
        conditions = [condition for term in rule.head for condition in term.conditions]
        alone = len(conditions) == 1 and np.isnan(rule.overrides).all()
        return conditions[0] if alone and isinstance(conditions[0], Best) else None

    def band_text(self, low: float, high: float) -> str:
        band = f"{100 * low:.3g}-{100 * high:.3g}%" if low else f"{100 * high:.3g}%"
        return f"best {band}" if self.ranks_by_equity else format_range(parse_range(band))

    @cached_property
    def tallies(self) -> dict[str, CategoryCount]:
        return tally(self.board, self.weights, self.within)

    @cached_property
    def defence(self) -> Defence | None:
        if not isinstance(self.subject, ActionHands):
            return None
        return defence_at(self.game, self.subject, self.figures.reply)

    def category(self, name: str) -> Bools:
        inside: Bools = membership(self.board)[list(CATEGORIES).index(name)]
        return inside

    def has_weight(self, combos: Bools, weight: float) -> bool:
        """All of these combos that the player can hold are painted with just this weight."""
        found = self.chances[combos & self.possible]
        return bool(np.abs(found - weight).max() < 1e-6) if found.size else bool(self.chances[combos].all())

    def holds_all(self, combos: Bools) -> bool:
        """These combos are in the range with uneven weights, as the pool leaves them."""
        found = self.chances[combos & self.possible]
        return bool(found.size and np.mean(found > 0) > 0.9 and np.ptp(found) > 1e-6)

    def check(self, text: str) -> None:
        """Raises `RangeError` if this text cannot stand here."""
        if is_rest(text) and isinstance(self.subject, ActionHands):
            return
        for term in parse_rule(text).head:
            if term.reads_equity and not self.move:
                raise term.piece.fault("needs an opponent, so it works only in an action's hands")
            if term.reads_board and not (self.move.before.street if self.move else self.board):
                raise term.piece.fault("reads the board, so it cannot be used before the flop")

    def _fits(self, figures: HandFigures) -> bool:
        if (figures.subject, figures.board) != (self.subject, self.board):
            return False
        if isinstance(self.subject, ActionHands) and figures.choices:
            siblings = self.game.node(parent_of(self.subject.line)).children
            return figures.choices.labels == tuple(short_name(self.game, each.line) for each in siblings)
        return True
