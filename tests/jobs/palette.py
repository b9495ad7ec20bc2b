"""Screenshots in 256 colours, which makes them a third of the size."""

import numpy as np
from PySide6.QtGui import QImage

_COLOURS = 160


def reduced(image):
    """Each next colour is the worst served so far, so flat fills stay true and nothing dithers."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    colours, places, counts = np.unique(
        np.frombuffer(image.constBits(), np.uint32), return_inverse=True, return_counts=True
    )
    channels = colours.view(np.uint8).reshape(-1, 4).astype(float)
    nearest, distance, palette = np.zeros(len(colours), np.uint8), np.full(len(colours), 1e9), []
    while len(palette) < _COLOURS and distance.any():
        chosen = (distance * np.sqrt(counts)).argmax()
        apart = np.square(channels - channels[chosen]).sum(axis=1)
        nearest[apart < distance] = len(palette)
        distance = np.minimum(distance, apart)
        palette.append(int(colours[chosen]))
    pixels = nearest[places].tobytes()
    indexed = QImage(pixels, image.width(), image.height(), image.width(), QImage.Format.Format_Indexed8)
    indexed.setColorTable(palette)
    return indexed.copy()
