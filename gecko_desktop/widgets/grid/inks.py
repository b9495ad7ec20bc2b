"""The grid's colours. Fills are softened towards the background, so that one ink reads on all of them."""

from PySide6.QtGui import QColor

from gecko_desktop.theme.colours import Colours, faded, mix
from gecko_desktop.theme.theme import colours


class Inks:
    def __init__(self, tokens: Colours | None = None) -> None:
        tokens = self._tokens = tokens or colours()
        self.empty = tokens.surface
        self.line = faded(tokens.muted, 0.35)
        self.text = tokens.text
        self.caption = faded(tokens.text, 0.8)
        self.faint = faded(tokens.muted, 0.75)
        self.ghost = mix(tokens.surface, tokens.muted, 0.22)
        self.veil = faded(tokens.surface, 0.72)
        self.weight = tokens.passive
        self.marked = tokens.loss

    def fill(self, colour: QColor) -> QColor:
        return mix(self.empty, colour, 0.66 if self._tokens.dark else 0.72)

    def heat(self, share: float, signed: bool) -> QColor:
        if signed:
            end = self._tokens.gain if share > 0.5 else self._tokens.loss
            return mix(self.ghost, end, 0.58 * abs(2 * share - 1))
        return mix(
            self.empty, self._tokens.sequential(0.08 + 0.8 * share), 0.56 if self._tokens.dark else 0.66
        )
