"""Blocks of words, each perhaps beside a grid of hands, set one under the other on numbered pages."""

from html import escape
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QTextDocument

from gecko_desktop.theme.theme import sized_font
from gecko_desktop.widgets.grid.hand_grid import Cells
from gecko_desktop.widgets.grid.paper import print_grid
from gecko_desktop.widgets.grid.picture import Picture

_GAP = 14  # in dots, at 96 to the inch


class PrintedGrid(NamedTuple):
    picture: Picture
    caption: str = ""
    blocked_by: tuple[int, ...] = ()
    marked: int | None = None  # a cell


class Block(NamedTuple):
    html: str
    grid: PrintedGrid | None = None
    is_heading: bool = False  # It is not left at the foot of a page.


def lines(*texts: str) -> str:
    """Plain text as HTML."""
    return "<br>".join(escape(text).replace("\n", "<br>") for text in texts if text)


class Paper:
    """Blocks are laid out one at a time and grids are painted: Qt takes minutes over 200 tables of hands."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, cells: Cells) -> None:
        self._writer, self._painter, self._cells = writer, painter, cells
        self._width, self._height = writer.width(), writer.height() - 2 * _GAP  # less the page's number
        self._top, self._page = 0.0, 1
        self._number_page()

    def turn(self) -> None:
        self._writer.newPage()
        self._top, self._page = 0, self._page + 1
        self._number_page()

    def add(self, block: Block) -> None:
        """One that would run over the foot of a page starts the next, unless this one is nearly empty."""
        grid, cells = block.grid, self._cells
        width, height = 13 * cells.width, 13 * cells.height
        words = self._laid_out(block.html, self._width - (width + _GAP) * bool(grid))
        caption = self._laid_out(f"<small>{escape(grid.caption) if grid else ''}</small>", width)
        beside = height + caption.size().height() if grid else 0
        tall = max(words.size().height(), beside) + block.is_heading * height
        if self._top + tall > self._height and self._top > self._height / 4:
            self.turn()
        if grid:
            self._painter.save()
            self._painter.translate(self._width - width, self._top)
            print_grid(self._painter, cells, grid.picture, grid.blocked_by, grid.marked)
            self._painter.restore()
            self._paint(caption, self._width - width, self._top + height)
        page, below_grid = self._page, self._top + beside
        below_words = self._flow(words)
        self._top = max(below_grid * (page == self._page), below_words) + _GAP

    def _flow(self, words: QTextDocument) -> float:
        """Over as many pages as a long note needs. Returns how far down the last of them it ends."""
        if self._top + words.size().height() <= self._height:
            self._paint(words, 0, self._top)
            return self._top + words.size().height()
        room = self._height - self._top
        words.setPageSize(QSizeF(words.textWidth(), room))
        for page in range(words.pageCount()):
            if page:
                self.turn()
            self._paint(words, 0, self._top - page * room, QRectF(0, page * room, self._width, room))
        return self._top + room

    def _laid_out(self, html: str, width: float) -> QTextDocument:
        document = QTextDocument()
        document.setDefaultFont(sized_font(10))
        document.documentLayout().setPaintDevice(self._writer)
        document.setDocumentMargin(0)
        document.setTextWidth(width)
        document.setHtml(f"<body style='color:black'>{html}</body>")
        return document

    def _paint(self, document: QTextDocument, left: float, top: float, part: QRectF | None = None) -> None:
        self._painter.save()
        self._painter.translate(left, top)
        document.drawContents(self._painter, part or QRectF())
        self._painter.restore()

    def _number_page(self) -> None:
        self._painter.setPen(QColor("black"))
        self._painter.setFont(sized_font(8))
        foot = QRectF(0, self._height + _GAP, self._width, _GAP)
        self._painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self._page))
