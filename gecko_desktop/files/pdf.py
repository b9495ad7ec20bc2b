"""Writing a PDF, from any thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from engine.base.files import write_whole
from engine.base.jobs import Job


@contextmanager
def a4_pages(path: Path, title: str, job: Job) -> Iterator[tuple[QPdfWriter, QPainter]]:
    """At 96 dots to the inch. The file is written last, so stopping leaves it as it was."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(96)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF(45, 40, 45, 40)
        )
    )
    with QPainter(writer) as painter:
        yield writer, painter
    job.check()
    write_whole(path, bytes(buffer.data().data()))
