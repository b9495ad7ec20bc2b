"""The colour tokens. Hues follow Okabe and Ito's palette, so no meaning rests on red against green."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor

if TYPE_CHECKING:
    from engine.scenario.spot import Move

_SMALLEST_BET, _USUAL_BET, _LARGEST_BET = 0.3, 0.66, 1.6  # of the pot, along the ramp of `bets`
_LEAST_GAP = 0.3  # of that ramp


def mix(start: QColor, end: QColor, share: float) -> QColor:
    """The colour that lies `share` of the way from `start` to `end`."""
    return QColor(
        round(start.red() + (end.red() - start.red()) * share),
        round(start.green() + (end.green() - start.green()) * share),
        round(start.blue() + (end.blue() - start.blue()) * share),
    )


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def ink_on(fill: QColor) -> QColor:
    """Whichever of black and white reads better on this fill."""
    light = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
    return QColor("#14181d" if light > 0.52 else "#ffffff")


def _along(stops: Sequence[QColor], share: float) -> QColor:
    place = (min(share, 1.0) if share > 0 else 0.0) * (len(stops) - 1)
    stop = min(int(place), len(stops) - 2)
    return mix(stops[stop], stops[stop + 1], place - stop)


def _each(names: str) -> tuple[QColor, ...]:
    return tuple(map(QColor, names.split()))


@dataclass(frozen=True)
class Colours:
    dark: bool
    window: QColor  # behind everything
    surface: QColor  # tables, plots and fields
    raised: QColor  # buttons and alternate rows
    border: QColor
    text: QColor
    muted: QColor  # captions, and figures that are stale
    accent: QColor
    selected: QColor  # a fill that `text` reads on
    gain: QColor
    loss: QColor
    warning: QColor
    fold: QColor
    passive: QColor  # check and call
    bets: tuple[QColor, ...]  # small to large
    series: tuple[QColor, ...]  # nine that can be told apart
    suits: tuple[QColor, ...]  # clubs, diamonds, hearts, spades
    ramp: tuple[QColor, ...]

    def action(self, do: str, pot_share: float = _USUAL_BET) -> QColor:
        """A bet or raise deepens with its size, as a share of the pot."""
        return self.actions([(do, pot_share)])[0]

    def actions(self, choices: Sequence[tuple[str, float]]) -> list[QColor]:
        """For the `(do, pot share)` of each action at one decision.

        A size has the same colour everywhere, unless its neighbour is too near to be told from it.
        """
        colours = [self.fold if do == "fold" else self.passive for do, _ in choices]
        bets = sorted((size, at) for at, (do, size) in enumerate(choices) if do in ("bet", "raise"))
        depth, gap = -1.0, min(_LEAST_GAP, 1 / max(len(bets) - 1, 1))
        for rank, (size, at) in enumerate(bets):
            own = math.log(max(size, _SMALLEST_BET) / _SMALLEST_BET, _LARGEST_BET / _SMALLEST_BET)
            depth = min(max(own, depth + gap), 1 - gap * (len(bets) - 1 - rank))
            colours[at] = _along(self.bets, depth)
        return colours

    def moves(self, moves: Iterable["Move"]) -> list[QColor]:
        return self.actions([(move.do, move.pot_share) for move in moves])

    def player(self, seat: int) -> QColor:
        return self.series[seat % len(self.series)]

    def sequential(self, share: float) -> QColor:
        """From 0 to 1, such as an equity."""
        return _along(self.ramp, share)

    def diverging(self, share: float) -> QColor:
        """From -1 (a loss) through 0 to 1 (a gain)."""
        return _along((self.loss, self.raised, self.gain), (share + 1) / 2)


LIGHT = Colours(
    dark=False,
    window=QColor("#f1f3f5"),
    surface=QColor("#ffffff"),
    raised=QColor("#f7f8fa"),
    border=QColor("#cdd3da"),
    text=QColor("#1b2129"),
    muted=QColor("#616b78"),
    accent=QColor("#0a7a64"),
    selected=QColor("#cfe9e2"),
    gain=QColor("#0b69a8"),
    loss=QColor("#bf4b00"),
    warning=QColor("#8f6200"),
    fold=QColor("#4a8fd1"),
    passive=QColor("#3cb496"),
    bets=_each("#f0b03c #dd6a1f #c8406a"),
    series=_each("#0072b2 #d55e00 #009e73 #b8609a #b98400 #3f9fd6 #6b4fbb #7a5a3a #5b6673"),
    suits=_each("#12834a #1668d4 #d02b2b #1b2129"),
    ramp=_each("#f6f3d7 #a5d6b8 #47a7bd #2563a8 #1b2a6b"),
)

DARK = Colours(
    dark=True,
    window=QColor("#1b1f24"),
    surface=QColor("#23282f"),
    raised=QColor("#2c323a"),
    border=QColor("#434b56"),
    text=QColor("#e6e9ed"),
    muted=QColor("#9aa4b1"),
    accent=QColor("#43c6a6"),
    selected=QColor("#24524a"),
    gain=QColor("#62b5f0"),
    loss=QColor("#f58f4c"),
    warning=QColor("#ecc055"),
    fold=QColor("#437fc0"),
    passive=QColor("#2c9f84"),
    bets=_each("#e5ad45 #d96a28 #b03a56"),
    series=_each("#56b4e9 #f58f4c #35c79f #e094c4 #e9c93f #8ea2ff #b79cf5 #c4a07a #a9b3bf"),
    suits=_each("#45c97e #62a8ff #ff6f6f #e6e9ed"),
    ramp=_each("#262c4a #2b5590 #2f93a8 #7cc99c #f0eaa0"),
)
