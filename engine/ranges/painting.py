"""Changing some hands' weights in range text, while its rules stay rules."""

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.ranges.rules import Term, parse_rule
from engine.ranges.text import format_overrides, format_range, weighted


def fixed_weights(text: str) -> Floats | None:
    """The weights of text that names only hands; None if they depend on the board or the opponent."""
    rule = parse_rule(text)
    return None if rule.head else np.fmax(rule.overrides, 0)


def with_combos(text: str, chosen: Bools, weights: Floats | float) -> str:
    """
    >>> from engine.ranges.text import parse_range
    >>> with_combos("top pair+, AA:0", parse_range("KK") > 0, 0)
    'top pair+, KK+:0'
    """
    rule = parse_rule(text)
    return _spelled([*rule.head], np.where(chosen, weights, rule.overrides))


def with_term(text: str, words: str, weight: float) -> str:
    """The text with one more term, such as `flush draw`, which overrides all that came before."""
    rule = parse_rule(text)
    kept = _spelled([term for term in rule.head if term.piece.words != words], rule.overrides)
    if not kept:
        return weighted(words, weight) if weight else ""
    return f"{kept}, {weighted(words, weight)}"


def _spelled(terms: list[Term], overrides: Floats) -> str:
    if not terms:
        return format_range(np.fmax(overrides, 0))
    typed = [weighted(term.piece.typed, term.weight) for term in terms]
    return ", ".join(filter(None, [*typed, format_overrides(overrides)]))
