"""A coach's report as one PDF: results, leaks, where the EV goes, statistics, and chosen hands."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.forum import forum_text
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.played_hand import PlayedHand
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.text import results as sheets
from engine.text.leaks import grid_title, leak_detail, leak_title
from engine.text.statistics import STATISTIC_WORDS
from engine.tracker.books import Books
from engine.tracker.comparison import compare
from engine.tracker.filters import Filter, SelectedHands
from engine.tracker.leaks import Leak, LeakReport, find_leaks
from engine.tracker.losses import GROUPS
from engine.tracker.real_ranges import real_range, solved_range
from engine.tracker.statistics import STATISTICS
from engine.tracker.winnings import Winnings
from gecko_desktop.files.pdf import a4_pages
from gecko_desktop.panels.results.pictures import costs_by_hand, real_picture, solved_picture
from gecko_desktop.panels.takeaway.handout import Handout, Paragraph
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.widgets.grid.hand_grid import Cells
from gecko_desktop.widgets.paper import Block, Paper, PrintedGrid, lines

_CELLS = Cells(0, 28, 23, 1)  # in dots, at 96 to the inch: half of a page's width
_MOST_LEAKS, _WORST = 8, 5


class Wanted(NamedTuple):
    title: str
    notes: str
    hands: Sequence[int] | None  # Their ids, or None for those with the costliest mistakes.


def write_report(books: Books, among: Filter, wanted: Wanted, path: Path, job: Job) -> str:
    selection = books.select(among, job).one_game()
    report = find_leaks(selection, books.grades(job))
    ids = wanted.hands
    if ids is None:
        ids = list(dict.fromkeys(each.hand for each in report.losses.total.examples))[:_WORST]
    leaks, settings = report.leaks[:_MOST_LEAKS], Settings(books.graded_by.population)
    with a4_pages(path, wanted.title, job) as (writer, painter), Library.open(books.path, job) as library:
        paper = Paper(writer, painter, _CELLS)
        parts = [_summary(wanted, selection, report)]
        parts += (_leak(at, leak, books, selection, job) for at, leak in enumerate(leaks, 1))
        parts.append(_figures(books, selection, report, job))
        for at, (id_, hand) in enumerate(zip(ids, library.fetch(ids), strict=True), 1):
            seat = hand.seat_named(among.player) if among.player else hand.hero
            note = Notebook(library).remarks(id_).note
            parts.append(_hand(at, hand, seat, note, books, settings, library, job))
        for done, part in enumerate(parts):
            job.progress(done / len(parts))
            for block in part:
                paper.add(block)
    return f"Saved {path.name}."


def _summary(wanted: Wanted, selection: SelectedHands, report: LeakReport) -> Iterator[Block]:
    winnings = Winnings(selection)
    yield Block(f"<h1>{escape(wanted.title)}</h1>{lines(wanted.notes.strip())}")
    cells = "".join(
        f"<td>{escape(name)}<br><big><b>{escape(figure)}</b></big><br><small>{escape(more)}</small></td>"
        for name, figure, more in sheets.summary(winnings)
    )
    yield Block(f"<table width='100%'><tr>{cells}</tr></table>")
    yield Block(lines(sheets.win_rate(winnings), sheets.graded(report, selection)))
    if report.leaks:
        yield Block(f"<h2>Leaks</h2>{_table(sheets.leaks(report))}")


def _leak(number: int, leak: Leak, books: Books, selection: SelectedHands, job: Job) -> Iterator[Block]:
    words = f"<h3>{number}. {escape(leak_title(leak))}</h3>"
    words += lines(f"It costs {sheets.cost(leak)}.", leak_detail(leak), f"Over time: {leak.trend}.")
    if not (leak.statistic and STATISTICS[leak.statistic].is_preflop):
        yield Block(words, PrintedGrid(costs_by_hand(leak.by_combo), f"{grid_title(leak.statistic)}."))
        return
    key, name = leak.statistic, STATISTIC_WORDS[leak.statistic].name
    real = real_picture(real_range(selection, key), key, LIGHT)
    yield Block(words, PrintedGrid(real, f"{name}, by hand: times of chances."))
    solved = solved_range(selection, key, books.path, books.graded_by.population, job)
    yield Block("", PrintedGrid(solved_picture(solved, key, LIGHT), f"{name}: best play in the same spots."))


def _figures(books: Books, selection: SelectedHands, report: LeakReport, job: Job) -> Iterator[Block]:
    if report.losses.total.decisions:
        losses = [report.losses.total, *(each for by in GROUPS for each in report.losses.grouped(by))]
        yield Block(f"<h2>Where the EV goes</h2>{_table(sheets.losses(losses))}")
    compared = [each for each in compare(selection, books.sample(selection, job)) if each.own.chances]
    yield Block(f"<h2>Statistics</h2>{_table(sheets.statistics(compared))}")


def _hand(
    number: int,
    hand: PlayedHand,
    seat: int | None,
    note: str,
    books: Books,
    settings: Settings,
    library: Library,
    job: Job,
) -> Iterator[Block]:
    """A grid goes beside each decision that was not simply good, and beside the last."""
    try:
        if seat is None:
            raise InputError("The hand does not say whose it is.")
        spots = spots_of(hand, seat, settings.of(hand, library, job, seat))
        if not (graded := [grade(spot, job, books.graded_by.standard) for spot in spots]):
            raise InputError("There is no decision to grade.")
    except InputError as fault:
        story = "" if seat is None else forum_text(hand, seat, True)
        yield Block(f"<h2>Hand {number}</h2>{lines(story, str(fault), note)}")
        return
    handout = Handout.of(graded, in_big_blinds=True)
    title, *told = handout.head
    heading = f"<h2>Hand {number}: {escape(title.text)}</h2>"
    yield Block(f"{heading}{_paragraphs(told)}<p><i>{lines(note)}</i></p>", is_heading=True)
    for each, (paragraphs, grid) in zip(graded, handout.sections, strict=True):
        yield Block(_paragraphs(paragraphs), grid if each.grade != "good" or each is graded[-1] else None)
    yield Block(f"<small>{_paragraphs(handout.foot)}</small>")


def _paragraphs(paragraphs: Sequence[Paragraph]) -> str:
    return "<br>".join(
        f"<span style='color:{each.ink.name()}; font-weight:{700 if each.bold else 400}'>"
        f"{lines(each.text)}</span>"
        for each in paragraphs
        if each.text
    )


def _table(sheet: sheets.Sheet) -> str:
    sides = ["left" if column.text is str else "right" for column in sheet.columns]

    def row(at: int, texts: Sequence[str]) -> str:
        tag, shade = "td" if at else "th", (LIGHT.surface, LIGHT.window)[at % 2].name()
        cells = (
            f"<{tag} align={side} style='padding-left:8px'>{escape(text)}</{tag}>"
            for side, text in zip(sides, texts, strict=True)
        )
        return f"<tr bgcolor='{shade}'>{''.join(cells)}</tr>"

    rows = "".join(row(*each) for each in enumerate([sheet.headings, *sheet.texts]))
    return f"<table width='100%' cellspacing=0 cellpadding=2 style='font-size:9pt'>{rows}</table>"
