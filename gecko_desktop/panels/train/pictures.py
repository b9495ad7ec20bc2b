"""A question's table and grid, for the window and for paper."""

from PySide6.QtGui import QColor

from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from engine.histories.frames import Frame
from engine.histories.made_up import new_hand
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.training.question import Question, Scene
from gecko_desktop.panels.hands.felt import Felt
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Actions, Weights


class _Named(PlayedHand):
    """A scene lists only some seats, so their number does not tell their positions."""

    @property
    def positions(self) -> tuple[str, ...]:
        return self.names


def show_scene(felt: Felt, scene: Scene) -> None:
    seats = range(len(scene.names))
    cards = tuple(parse_cards(scene.cards) if seat == scene.seat else () for seat in seats)
    hand = _Named(*new_hand(len(seats))._replace(names=scene.names, cards=cards))
    latest = tuple(
        do and PlayedAction(seat, do, scene.bets[seat], 0, 0) for seat, do in enumerate(scene.latest)
    )
    frame = Frame(
        *(scene.stacks, scene.bets, scene.live, scene.pots, scene.in_play, parse_cards(scene.board), latest),
        action=PlayedAction(scene.seat, "check", 0, 0, 0),
        is_decision=True,
        to_call=scene.to_call,
    )
    felt.show_frame(Wording(hand, scene.in_big_blinds), frame, scene.seat, frozenset([scene.seat]))


def choice_colours(question: Question) -> list[QColor]:
    return colours().actions([(choice.do, choice.size) for choice in question.choices])


def show_range(grid: HandGrid, question: Question) -> None:
    """The player's own range with their hand ringed, or an opponent's with the real cards ringed."""
    shown, scene = question.grid, question.scene
    if shown.plays:
        picture = Actions(shown.weights, shown.probabilities, choice_colours(question))
        grid.show_picture(picture, parse_cards(scene.board))
        grid.mark(scene.combo)
    else:
        grid.show_picture(Weights(shown.weights, counted=False), parse_cards(f"{scene.board} {scene.cards}"))
        grid.mark(parse_combo(question.real_cards) if question.real_cards else None)


def range_caption(question: Question) -> str:
    real = f". The real cards, ringed, were {question.real_cards}" if question.real_cards else ""
    return f"{question.grid.title}{real}."
