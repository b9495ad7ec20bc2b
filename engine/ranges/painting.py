"""Changing some hands' weights in range text, while its rules stay rules."""

from functools import lru_cache

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import COMBOS
from engine.ranges.hands import named_combos
from engine.ranges.rules import Term, parse_rule
from engine.ranges.text import format_overrides, format_range, weighted


@lru_cache(maxsize=64)
def fixed_weights(text: str) -> Floats | None:
    """The weights of text that names only hands; None if they depend on the board or the opponent."""
    rule = parse_rule(text)
    if not all(term.is_plain for term in rule.terms):
        return None
    weights = np.nan_to_num(_overrides(rule.terms))
    weights.flags.writeable = False
    return weights


def with_combos(text: str, chosen: Bools, weights: Floats | float) -> str:
    """
    >>> from engine.ranges.text import parse_range
    >>> with_combos("top pair+, AA:0", parse_range("KK") > 0, 0)
    'top pair+, KK+:0'
    """
    terms = parse_rule(text).terms
    rules = max((at + 1 for at, term in enumerate(terms) if not term.is_plain), default=0)
    overrides = np.where(chosen, weights, _overrides(terms[rules:]))
    if not rules:
        return format_range(np.nan_to_num(overrides))
    return ", ".join(filter(None, [*map(_spelled, terms[:rules]), format_overrides(overrides)]))


def with_term(text: str, words: str, weight: float) -> str:
    """The text with one more term, such as `flush draw`, which overrides all that came before."""
    kept = [term for term in parse_rule(text).terms if term.piece.words != words]
    if not weight and not any(term.weight for term in kept):
        return ""
    return ", ".join([*map(_spelled, kept), weighted(words, weight)])


def _overrides(terms: tuple[Term, ...]) -> Floats:
    weights = np.full(COMBOS, np.nan)
    for term in terms:
        weights[named_combos(term.piece)] = term.weight
    return weights


def _spelled(term: Term) -> str:
    return weighted(term.piece.typed, term.weight)
