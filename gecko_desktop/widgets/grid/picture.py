"""What a grid shows, from one figure for each of the 1,326 combos to each cell's blocks and caption."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from engine.base.arrays import Bools, Floats, ratio
from engine.ranges.cells import cell_means, cell_sums
from gecko_desktop.widgets.grid.inks import Inks

_SHADES = 32
_THINNEST, _MOST_STRETCH = 0.25, 3


@dataclass(frozen=True, eq=False)
class Weights:
    """Each cell fills from the bottom by weight. `within` is a wider range, drawn faintly behind.

    If `scaled`, the heaviest hand fills its cell: several streets of narrowing would leave the grid white.
    """

    weights: Floats
    colour: QColor | None = None
    within: Floats | None = None
    _: KW_ONLY
    counted: bool = True  # Each cell has its number of combos written in it.
    scaled: bool = False
    in_shares: bool = False  # What is written is the cell's share of all the weight.


@dataclass(frozen=True, eq=False)
class Actions:
    """Each cell fills by weight, and is split from the left by `probabilities` [action, combo]."""

    weights: Floats
    probabilities: Floats
    colours: Sequence[QColor]
    captioned: int | None = None  # the action whose share is written in the cells that mix
    notes: dict[int, str] | None = None  # by cell, written in place of that


@dataclass(frozen=True, eq=False)
class Heat:
    """Each cell fills by weight, in a colour for its mean value. NaN is no figure.

    `limits` are the values at the two ends of the scale, by default the extremes of the cells. A scale
    that is `signed` runs from the colour of a loss through nothing to that of a gain.
    """

    values: Floats
    weights: Floats
    caption: Callable[[float], str] | None = None
    limits: tuple[float, float] | None = None
    signed: bool = False

    def ends(self, means: Floats) -> tuple[float, float]:
        known = means[~np.isnan(means)]
        low, high = self.limits or ((known.min(), known.max()) if known.size else (0.0, 0.0))
        reach = max(-low, high)
        return (-reach, reach) if self.signed else (low, high)


Picture = Weights | Actions | Heat


class Layer(NamedTuple):
    """One colour's block in every cell, as shares of the cell's width and height."""

    colour: QColor
    left: Floats
    width: Floats
    height: Floats


class Faces(NamedTuple):
    layers: list[Layer]
    captions: dict[int, str]

    def cells_unlike(self, other: "Faces") -> list[int]:
        """The cells that have to be drawn again, which in a stroke are one or two."""
        if [layer.colour for layer in self.layers] != [layer.colour for layer in other.layers]:
            return list(range(169))
        mine, theirs = (
            np.reshape([layer[1:] for layer in faces.layers], (-1, 169)) for faces in (self, other)
        )
        reworded = (cell for cell, _ in self.captions.items() ^ other.captions.items())
        return [*np.flatnonzero((mine != theirs).any(axis=0)).tolist(), *reworded]


def faces_of(picture: Picture, live: Bools, inks: Inks) -> Faces:
    """Blocked combos count for nothing, so a cell is full when all that is left of it is."""
    weights = np.where(live & (picture.weights > 0), picture.weights, 0.0)
    height = cell_means(weights, live, 0)
    if not isinstance(picture, Weights) and height.any():
        # Narrowing leaves slivers, too thin to show a colour. Hands that have all but gone stay slivers.
        height = height / height.max()
        height = np.maximum(height, np.minimum(_MOST_STRETCH * height, _THINNEST))
    none, whole = np.zeros(169), np.ones(169)
    match picture:
        case Weights(colour=colour, within=within):
            heaviest = (height.max() or 1) if picture.scaled else 1
            layers = [Layer(inks.fill(colour or inks.weight), none, whole, height / heaviest)]
            if within is not None:
                behind = np.minimum(cell_means(within, live, 0) / heaviest, 1)
                layers.insert(0, Layer(inks.ghost, none, whole, behind))
            if picture.in_shares:
                shares = enumerate((cell_sums(weights) / (weights.sum() or 1)).tolist())
                return Faces(layers, {cell: f"{share:.0%}" for cell, share in shares if share > 5e-3})
            counts = enumerate(cell_sums(weights * picture.counted).tolist())
            return Faces(layers, {cell: count_text(count) for cell, count in counts if count > 5e-3})
        case Actions(probabilities=probabilities, colours=colours):
            widths = np.array([cell_means(row, weights, 0) for row in probabilities])
            lefts = widths.cumsum(axis=0) - widths
            parts = zip(colours, lefts, widths, strict=True)
            layers = [Layer(inks.fill(colour), left, width, height) for colour, left, width in parts]
            if picture.notes:
                return Faces(layers, picture.notes)
            percents = none if picture.captioned is None else (100 * widths[picture.captioned]).round()
            mixed = np.flatnonzero(percents % 100).tolist()
            return Faces(layers, {cell: f"{percents[cell]:.0f}%" for cell in mixed})
        case Heat(values=values, caption=caption, signed=signed):
            means = cell_means(values, weights)
            low, high = picture.ends(means)
            shades = (ratio(means - low, np.full(169, high - low), 0.5).clip(0, 1) * _SHADES).round()
            known = ~np.isnan(means)
            layers = [
                Layer(inks.heat(shade / _SHADES, signed), none, whole, height * ((shades == shade) & known))
                for shade in np.unique(shades[known])
            ]
            cells = np.flatnonzero(known).tolist()
            return Faces(layers, {cell: caption(means[cell]) for cell in cells} if caption else {})


@lru_cache(maxsize=1024)
def count_text(combos: float) -> str:
    """`12`, `4.5`, `0.25`"""
    return f"{combos:.{2 if combos < 1 else 1}f}".rstrip("0").rstrip(".")
