"""Numbers that live inside range text: its width, an equity cutoff, a weight, and a bet's share of bluffs.

Their addresses extend the text's own: `Villain.range.width`, `bet/call.hands.weight.top pair`. Setting one
to the value it has changes nothing, so a plot always passes through the scenario's own EV.
"""

import re
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.inputs.bluffs import Bluffs
from engine.base.arrays import Bools, Floats, ratio
from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, COMBOS, unblocked
from engine.cards.deck import parse_board
from engine.ranges.conditions import Named
from engine.ranges.hands import BAND
from engine.ranges.order import ORDER
from engine.ranges.rules import Rule, parse_rule, range_on_board
from engine.ranges.terms import NUMBER
from engine.ranges.text import format_range, parse_range
from engine.scenario.addresses import read_input, with_input
from engine.scenario.checks import is_rest
from engine.scenario.game import build_game
from engine.scenario.model import Scenario

_ADDRESS = re.compile(
    r"(.+\.(?:range|hands|hands_by_card\.[^.]+))\.(?:(width|cutoff|bluffs)|weight\.([^.]+))", re.DOTALL
)
_BAND = re.compile(rf"\b(best|worst) *{BAND}", re.IGNORECASE)
_CUTOFF = re.compile(rf"\b(equity *(?:[<>]=?|[≥≤])) *({NUMBER})( *%)?", re.IGNORECASE)


class Derived(NamedTuple):
    source: str  # the address of the text
    measure: str  # "width", "cutoff", "bluffs" or "weight"
    term: str  # the hand or category that is weighed

    @classmethod
    def parse(cls, address: str) -> "Derived | None":
        found = _ADDRESS.fullmatch(address)
        return cls(found[1], found[2] or "weight", found[3] or "") if found else None

    def read(self, scenario: Scenario) -> float | None:
        """None for a weight that the rule does not give as one number."""
        if self.measure == "bluffs":
            return Bluffs.at(build_game(scenario), self.source).share
        text = self._text(scenario)
        if self.measure == "cutoff":
            cutoff = _cutoff(text)
            return float(cutoff[2]) / (100 if cutoff[3] or float(cutoff[2]) > 1 else 1)
        if self.measure == "width":
            band = _BAND.search(text)
            return float(band[3]) / 100 if band else float(_plain_weights(text).sum() / COMBOS)
        if self._by_combo(text):
            return float(parse_range(text)[self._members(scenario, text)].mean())
        own = [term.weight for term in parse_rule(text).terms if self._names(term.piece.words)]
        return own[-1] if own else None

    def write(self, scenario: Scenario, value: Any) -> Scenario:
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
            raise InputError(f"should be from 0 to 1 (which is 100%), not {value!r:.60}")
        if self.measure == "bluffs":
            return Bluffs.at(build_game(scenario), self.source).with_share(value)
        text = self._text(scenario)
        if self.measure == "cutoff":
            text = _spliced(text, cutoff := _cutoff(text), f"{cutoff[1]}{100 * value:.12g}%")
        elif self.measure == "weight" and self._by_combo(text):
            text = format_range(_reweighed(parse_range(text), self._members(scenario, text), value))
        elif self.measure == "weight":
            text = self._with_term(parse_rule(text), value)
        elif band := _BAND.search(text):
            start = f"{min(float(band[2]), 100 * value):.12g}-" if band[2] else ""
            text = _spliced(text, band, f"{band[1]} {start}{100 * value:.12g}%")
        else:
            text = format_range(_resized(_plain_weights(text), value))
        return with_input(scenario, self.source, text)

    def _text(self, scenario: Scenario) -> str:
        text = read_input(scenario, self.source)
        if not isinstance(text, str):
            raise InputError(f"there is no range at {self.source}")
        if is_rest(text):
            raise InputError("these are the rest of the hands; vary the hands of another action")
        return text

    def _by_combo(self, text: str) -> bool:
        """Whether the weights can be changed combo by combo. An action's category is read on every board."""
        return self.source.endswith(".range") or (is_plain(text) and is_plain(self.term))

    def _members(self, scenario: Scenario, text: str) -> Bools:
        """A hand's combos; or a category's, as far as the range has any, so that no junk is let in."""
        board = parse_board(scenario.board)
        if is_plain(self.term):
            members = parse_range(self.term) > 0
            held = members & unblocked(board)
        else:
            members = range_on_board(self.term, board) > 0
            held = members & (parse_range(text) > 0)
        if not members.any():
            raise InputError(f"no hand is {self.term!r} on this board")
        return held if held.any() else members

    def _names(self, words: str) -> bool:
        return words.split() == self.term.lower().split()

    def _with_term(self, rule: Rule, weight: float) -> str:
        parse_rule(self.term)
        terms = [(term.piece.typed, term.weight) for term in rule.terms]
        own = [at for at, term in enumerate(rule.terms) if self._names(term.piece.words)]
        at = own[-1] if own else len(terms)
        terms[at : at + 1] = [(self.term, weight)]
        return ", ".join(words if share == 1 else f"{words}:{share:.12g}" for words, share in terms)


def is_plain(text: str) -> bool:
    return all(term.is_plain for term in parse_rule(text).terms)


def measures_in(text: str) -> list[str]:
    """The ends of the addresses of the numbers that are written in a rule, and of its categories' weights."""
    if is_rest(text):
        return []
    weighed = [
        term.piece.typed.strip()
        for term in parse_rule(text).terms
        if 0 < term.weight < 1 or not isinstance(term.conditions[0], Named)
    ]
    return [
        *(["width"] if _BAND.search(text) else []),
        *(["cutoff"] if _CUTOFF.search(text) else []),
        *(f"weight.{words}" for words in dict.fromkeys(weighed) if not re.search(r"[.%<>=≥≤]", words)),
    ]


def _cutoff(text: str) -> re.Match[str]:
    if cutoff := _CUTOFF.search(text):
        return cutoff
    raise InputError("these hands have no condition such as equity>60%")


def _spliced(text: str, found: re.Match[str], new: str) -> str:
    return text[: found.start()] + new + text[found.end() :]


def _plain_weights(text: str) -> Floats:
    if not is_plain(text):
        raise InputError("a rule has a width only if it is written as one, such as best 40%")
    return parse_range(text)


def _resized(weights: Floats, width: float) -> Floats:
    """Widen with the best starting hands that are missing, or narrow by dropping the worst."""
    change = width * COMBOS - weights.sum()
    room, order = (1 - weights, ORDER) if change > 0 else (weights, ORDER[::-1])
    in_turn = np.bincount(CELL_OF, room)[order]
    moved = np.empty(len(ORDER))
    moved[order] = ratio(abs(change) - (in_turn.cumsum() - in_turn), in_turn, 0).clip(0, 1)
    resized: Floats = (weights + np.sign(change) * room * moved[CELL_OF]).round(12).clip(0, 1)
    return resized


def _reweighed(weights: Floats, members: Bools, mean: float) -> Floats:
    """Move the members' mean weight. Uneven weights all reach 0 together, and 1 together."""
    now = weights[members].mean()
    if mean == now:
        return weights
    moved = weights * mean / now if mean < now else 1 - (1 - weights) * (1 - mean) / (1 - now)
    return np.where(members, moved.round(12).clip(0, 1), weights)
