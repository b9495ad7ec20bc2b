"""The `hands` policy: each action takes the hands that its text names, read afresh on every board."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.cards.combos import combo_text
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.opponents.situation import Situation
from engine.ranges.rules import parse_rule
from engine.scenario.checks import is_rest
from engine.scenario.lines import ROOT_PLACE, join
from engine.scenario.model import Action

_REST = -1.0  # stands in for a weight until the other actions have taken theirs
_CRUMB = 1e-9


def probabilities(situation: Situation) -> Floats:
    actions = situation.decision.actions
    wanted = np.stack(np.broadcast_arrays(*(_wanted(situation, action) for action in actions)))
    takes_rest = wanted[:, :, :1] == _REST
    left = np.ones(wanted.shape[1:])
    for taken in wanted:
        np.clip(taken, 0, left, out=taken)
        left -= taken
    left[left < 1e-12] = 0

    uncovered = ~takes_rest.any(axis=0)
    if uncovered.any():
        _check_covered(situation, left * uncovered)
        # Hands that never get here still need an answer, for "what if every hand had come this way?".
        passive = next((at for at, action in enumerate(actions) if action.do in ("fold", "check")), 0)
        takes_rest[passive] |= uncovered
    for taken, rest in zip(wanted, takes_rest, strict=True):
        if rest.any():
            taken += left * rest
            left *= ~rest
    return wanted


def text_weights(situation: Situation, text: str, place: str, rows: slice = slice(None)) -> Floats:
    """[board, hand]: the weight that `text` gives each of the actor's hands."""
    with faults_in(place):
        return parse_rule(text).weights(
            situation.boards[rows],
            situation.hands,
            lambda: situation.held[rows],
            lambda: situation.equities[rows],
        )


def dealt_key(cards: Cards, on_board: int) -> Cards:
    """Cards dealt onto a board of `on_board` cards, in a form that ignores the order within a flop."""
    return cards if on_board else (*sorted(cards[:3]), *cards[3:])


def _wanted(situation: Situation, action: Action) -> Floats:
    line = join("" if situation.place == ROOT_PLACE else situation.place, action.label)

    def read(text: str, place: str, rows: slice = slice(None)) -> Floats:
        if is_rest(text):
            return np.full((1, len(situation.hands)), _REST)
        return text_weights(situation, text, place, rows)

    wanted = read(action.hands or "", f"{line}.hands").astype(float)
    if not action.hands_by_card:
        return wanted
    boards = situation.boards
    before = boards.shape[1] - situation.dealt
    row_of = {dealt_key(tuple(cards), before): row for row, cards in enumerate(boards[:, before:].tolist())}
    wanted = np.repeat(wanted, len(boards) // len(wanted), axis=0)
    for key, text in action.hands_by_card.items():
        situation.job.check()
        if (row := row_of.get(dealt_key(parse_cards(key), before))) is not None:
            wanted[row] = read(text, f"{line}.hands_by_card.{key}", slice(row, row + 1))[0]
    return wanted


def _check_covered(situation: Situation, left: Floats) -> None:
    missed = np.argwhere((left > _CRUMB) & (situation.held > 0))
    if len(missed):
        row = missed[0, 0]
        combos = situation.hands[missed[missed[:, 0] == row, 1]][::-1]
        named = ", ".join(map(combo_text, combos[:4])) + (
            f" and {len(combos) - 4} more" if len(combos) > 4 else ""
        )
        where = f" on {cards_text(situation.boards[row])}" if situation.dealt else ""
        raise InputError(
            f'no action takes all of {named}{where}; give one action the "rest"', situation.place
        )
