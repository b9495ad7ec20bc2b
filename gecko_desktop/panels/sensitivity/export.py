"""Saving a picture as PNG or SVG, and its figures as CSV."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu, QToolButton

from engine.base.errors import InputError
from engine.base.files import write_whole
from gecko_desktop.files import dialogs
from gecko_desktop.shell.workbench import Workbench

_SHARPNESS = 2
_FORMATS = {"png": "PNG image", "svg": "SVG drawing", "csv": "CSV table"}


class Picture(NamedTuple):
    size: QSize
    paint: Callable[[QPainter], None]
    csv: Callable[[], str]  # runs on a worker


class ExportButton(QToolButton):
    def __init__(self, workbench: Workbench, name: str, picture: Callable[[], Picture | None]) -> None:
        super().__init__()
        self._workbench, self._name, self._picture = workbench, name, picture
        self._lane = workbench.workers.lane(
            f"{name} export", workbench.tell, on_fault=workbench.warn, doing="Exporting"
        )
        self.setText("Export")
        self.setAccessibleName(f"Export {name}")
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        menu.addAction("Copy as an image").triggered.connect(self.copy)
        for suffix, words in _FORMATS.items():
            menu.addAction(f"{words}…").triggered.connect(lambda _=False, suffix=suffix: self._ask(suffix))
        self.setMenu(menu)

    def copy(self) -> None:
        if picture := self._picture():
            QApplication.clipboard().setImage(QImage.fromData(_png(picture)))
            self._workbench.tell(f"Copied the {self._name} as an image.")
        else:
            self._workbench.warn(InputError(f"The {self._name} is still being worked out"))

    def save(self, path: Path, suffix: str) -> None:
        picture = self._picture()
        if not picture:
            self._workbench.warn(InputError(f"The {self._name} is still being worked out"))
            return
        drawn = None if suffix == "csv" else _png(picture) if suffix == "png" else _svg(picture)

        def write(_: object) -> str:
            write_whole(path, drawn or picture.csv())
            return f"Saved {path.name}"

        self._lane.submit(write)

    def _ask(self, suffix: str) -> None:
        folder = str(self._workbench.settings.value("export/folder", Path.home()))
        suggested, kinds = Path(folder, f"{self._name}.{suffix}"), f"{_FORMATS[suffix]} (*.{suffix})"
        if path := dialogs.file_to_save(self, suggested, "Export", kinds):
            self._workbench.settings.setValue("export/folder", str(path.parent))
            self.save(path, suffix)


def _png(picture: Picture) -> bytes:
    image, buffer = QImage(picture.size * _SHARPNESS, QImage.Format.Format_RGB32), QBuffer()
    with QPainter(image) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        picture.paint(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _svg(picture: Picture) -> bytes:
    drawing, buffer = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11), QBuffer()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiX())  # Or text changes size.
    drawing.setSize(picture.size)
    drawing.setViewBox(QRect(0, 0, picture.size.width(), picture.size.height()))
    drawing.setTitle("Gecko")
    with QPainter(drawing) as painter:
        picture.paint(painter)
    return bytes(buffer.data().data())
