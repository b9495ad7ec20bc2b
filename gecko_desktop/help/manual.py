"""The manual's window. It reads only files that ship with Gecko."""

import re
from itertools import product
from pathlib import PurePosixPath
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from gecko_desktop.help.pages import ManualPage
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.layouts import hbox, vbox

_MARGIN = 20


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page: ManualPage | None = None
        self.setAccessibleName("Page")

    def show_page(self, page: ManualPage) -> None:
        self.page = page
        self.document().clear()
        self.document().setDocumentMargin(_MARGIN)
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(page.markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        batch = QTextCursor(self.document())
        batch.beginEditBlock()  # Or the page is laid out again for every cell of every table.
        self._typeset()
        batch.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def go_to_heading(self, slug: str) -> None:
        block = self.document().begin()
        while block.isValid():
            words = re.sub(r"[^\w\- ]", "", block.text().lower())
            if block.blockFormat().headingLevel() and words.replace(" ", "-") == slug:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
                return
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Images, made to fit the page."""
        image = QImage(str(self.page.folder / QUrl(name).path())) if self.page else QImage()
        sharpness = self.devicePixelRatioF()
        room = round((self.width() - 2 * _MARGIN - 30) * sharpness)
        if image.width() > room:
            image = image.scaledToWidth(room, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(sharpness)
        return image

    def _typeset(self) -> None:
        """Qt's Markdown comes with cramped tables and headings."""
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _rule(table)
        block = self.document().begin().next()
        while block.isValid():
            spacing = block.blockFormat()
            if spacing.headingLevel():
                spacing.setTopMargin(16)
                spacing.setBottomMargin(4)
            elif spacing.nonBreakableLines():
                spacing.setBackground(colours().window)
            QTextCursor(block).setBlockFormat(spacing)
            block = block.next()


def _rule(table: QTextTable) -> None:
    style = table.format()
    style.setCellPadding(4)
    style.setCellSpacing(0)
    style.setBorder(0)
    style.setBorderCollapse(True)
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    if table.columns() == 2:  # So that a page's tables line up.
        share = QTextLength.Type.PercentageLength
        style.setColumnWidthConstraints([QTextLength(share, 38), QTextLength(share, 62)])
    style.setTopMargin(6)
    style.setBottomMargin(8)
    table.setFormat(style)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column)
        edge = cell.format().toTableCellFormat()
        edge.setBottomBorder(1)
        edge.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        edge.setBottomBorderBrush(colours().border)
        cell.setFormat(edge)


class Manual(QWidget):
    def __init__(self, parent: QWidget, pages: list[ManualPage]) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Gecko manual")
        self.pages, self.reader = pages, _Reader()
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the manual")
        self.contents = named(QListWidget(), "Contents")
        self.contents.setWordWrap(True)
        self.contents.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.contents.setSpacing(TIGHT)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([page.title for page in pages])
        for widget in (self.search, self.contents):
            widget.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 35))
        hbox(vbox(self.search, self.contents), (self.reader, 1), on=self)
        self.resize(1120, 700)
        self.reader.resize(850, 680)

        self.contents.currentRowChanged.connect(self._show)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.reader.anchorClicked.connect(self._follow)
        theme().changed.connect(self._show)
        self.contents.setCurrentRow(0)

    def turn_to(self, name: str) -> None:
        for row, page in enumerate(self.pages):
            if page.name == name:
                self.search.clear()
                self.contents.setCurrentRow(row)

    def _show(self) -> None:
        self.reader.show_page(self.pages[self.contents.currentRow()])
        self._find_next()

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self.turn_to(PurePosixPath(link.path()).stem)
            self.reader.go_to_heading(link.fragment())

    def _filter(self, words: str) -> None:
        found = [words.lower() in page.markdown.lower() for page in self.pages]
        for row, shown in enumerate(found):
            self.contents.setRowHidden(row, not shown)
        if any(found) and not found[self.contents.currentRow()]:
            self.contents.setCurrentRow(found.index(True))
        self.reader.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (words := self.search.text()) and not self.reader.find(words):
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(words)
