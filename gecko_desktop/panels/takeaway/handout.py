"""A reviewed hand on one page: the story, each verdict beside the opponent's range, and the user's notes."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageLayout, QPageSize, QPainter, QPdfWriter

from engine.cards.deck import cards_text
from engine.histories.forum import forum_text
from engine.review.grading import Graded
from engine.review.holdings import kinds_on
from engine.table.betting import STREETS
from engine.text.pools import pool_name
from engine.text.review import Words, cautions
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.widgets.grid.hand_grid import Cells
from gecko_desktop.widgets.grid.paper import print_grid
from gecko_desktop.widgets.grid.picture import Weights
from gecko_desktop.widgets.paper import PrintedGrid

LONGEST_NOTES = 3000
_WIDTH, _TWO_COLUMNS, _GAP = 700, 1100, 10  # in the page's own pixels
_CELLS = Cells(0, 21, 14, 1)
_WRAPPED, _UNCLIPPED = int(Qt.TextFlag.TextWordWrap), int(Qt.TextFlag.TextDontClip)
_INKS = {"good": LIGHT.accent, "mistake": LIGHT.warning, "blunder": LIGHT.loss}  # Paper is always light.


class Paragraph(NamedTuple):
    text: str
    size: int = 12
    bold: bool = False
    ink: QColor = LIGHT.text


class HandoutDecision(NamedTuple):
    paragraphs: list[Paragraph]
    grid: PrintedGrid  # the opponent's range


class Handout(NamedTuple):
    head: list[Paragraph]
    sections: list[HandoutDecision]
    foot: list[Paragraph]
    notes: str = ""

    @classmethod
    def of(cls, graded: Sequence[Graded], in_big_blinds: bool) -> "Handout":
        spot, last = graded[-1].spot, Words(graded[-1], in_big_blinds)
        hand, seat = spot.hand, spot.seat
        title = f"{cards_text(spot.cards)} in the {hand.positions[seat]}"
        head = [
            Paragraph(title + (f" on {cards_text(hand.board)}" if hand.board else ""), 20, True),
            Paragraph(forum_text(hand, seat, in_big_blinds).strip()),
            Paragraph(Words.summary(graded, in_big_blinds), 13, True),
        ]
        basis = (
            f"Made with Gecko. EVs count from each decision on, and are estimates against the "
            f"{pool_name(spot.setting.population)}. A full cell is the likeliest hand. {last.rake()}"
        )
        warnings = dict.fromkeys(caution for each in graded for caution in cautions(each))
        foot = [Paragraph(" ".join(warnings), 10, ink=LIGHT.warning), Paragraph(basis, 10, ink=LIGHT.muted)]
        return cls(head, [_section(Words(each, in_big_blinds)) for each in graded], foot)

    def paint(self, painter: QPainter, page: QSizeF) -> None:
        """A long hand is set smaller, and then in two columns, until it fits."""
        shape = page.height() / page.width()
        width = next(width for width in count(_WIDTH, _WIDTH // 20) if self._set(width) <= width * shape)
        painter.save()
        painter.scale(page.width() / width, page.width() / width)
        self._set(width, painter)
        painter.restore()

    def pdf(self) -> bytes:
        writer = QPdfWriter(buffer := QBuffer())
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer.setPageLayout(usual_page())
        writer.setTitle(self.head[0].text)
        writer.setCreator("Gecko")
        with QPainter(writer) as painter:
            self.paint(painter, QSizeF(writer.width(), writer.height()))
        return bytes(buffer.data().data())

    def _set(self, width: float, painter: QPainter | None = None) -> float:
        """The height that the page takes. Without a painter it is only measured."""

        def rule(top: float) -> float:
            if painter:
                painter.fillRect(QRectF(0, top, width, 0.7), LIGHT.border)
            return top + _GAP / 2

        def write(paragraphs: list[Paragraph], left: float, top: float, room: float) -> float:
            for paragraph in paragraphs:
                if paragraph.text:
                    metrics = QFontMetricsF(font := _font(paragraph.size, paragraph.bold))
                    text = _breakable(paragraph.text, int(room / metrics.horizontalAdvance("W")))
                    # A printer's letters are a hair wider or narrower than the screen's.
                    tall = metrics.boundingRect(QRectF(0, 0, 0.98 * room, 1e6), _WRAPPED, text).height()
                    if painter:
                        painter.setFont(font)
                        painter.setPen(paragraph.ink)
                        painter.drawText(QRectF(left, top, room, tall), _WRAPPED | _UNCLIPPED, text)
                    top += tall + paragraph.size / 3
            return top

        columns = 1 + (width >= _TWO_COLUMNS)
        across, top = (width + 2 * _GAP) / columns, write(self.head, 0, 0, width)
        for first in range(0, len(self.sections), columns):
            top = bottom = rule(top)
            for at, (paragraphs, grid) in enumerate(self.sections[first : first + columns]):
                room = across - 13 * _CELLS.width - 3 * _GAP
                if painter:
                    painter.save()
                    painter.translate(at * across + room + _GAP, top)
                    print_grid(painter, _CELLS, grid.picture, grid.blocked_by)
                    painter.restore()
                bottom = max(bottom, top + 13 * _CELLS.height, write(paragraphs, at * across, top, room))
            top = bottom + _GAP / 2
        notes = [Paragraph("My notes", 13, True), Paragraph(self.notes.strip()[:LONGEST_NOTES])]
        return write((notes if self.notes.strip() else []) + self.foot, 0, rule(top), width)


def usual_page() -> QPageLayout:
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    size = QPageSize(QPageSize.PageSizeId.Letter if american else QPageSize.PageSizeId.A4)
    return QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF(36, 36, 36, 36))


def _section(words: Words) -> HandoutDecision:
    graded, spot = words.graded, words.graded.spot
    held = graded.ranges[spot.rival]
    shares = {kind.name: float(held[kind.combos].sum()) for kind in kinds_on(spot.board)}
    kinds = "; ".join(f"{name} {share:.0%}" for name, share in shares.items() if share > 0.005)
    street = f"{STREETS[spot.table.street].capitalize()} {cards_text(spot.board)}".strip()
    paragraphs = [
        Paragraph(f"{street}. {words.price()}", 13, True),
        Paragraph(words.verdict(), 13, True, _INKS.get(graded.grade or "", LIGHT.text)),
        Paragraph(words.reason()),
        Paragraph(f"Against this pool: {words.options(graded.answer)}."),
        Paragraph(f"{words.best_play()}." if graded.best_play else ""),
        Paragraph(f"{spot.hand.positions[spot.rival]}'s range: {kinds}.", ink=LIGHT.muted),
    ]
    caption = f"{spot.hand.positions[spot.rival]}'s range. A full cell is the likeliest hand."
    picture = Weights(held / held.max(), counted=False, scaled=True)
    return HandoutDecision(paragraphs, PrintedGrid(picture, caption, spot.board + spot.cards))


def _breakable(text: str, letters: int) -> str:
    """Qt would run a word that is wider than the page off its edge."""
    text = text.replace("(+", "(+\N{WORD JOINER}")  # It would also part a sign from its currency.
    return "\n".join(
        " ".join(word[at : at + letters] for word in line.split() for at in range(0, len(word), letters))
        for line in text.splitlines()
    )


def _font(size: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # so that the PDF can be searched for "flop"
    return font
