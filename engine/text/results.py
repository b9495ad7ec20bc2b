"""Results as tables and sentences, the same for the window, the commands and CSV."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.base.arrays import Ints
from engine.base.csv_text import csv_of
from engine.base.jobs import Job
from engine.cards.deck import cards_text
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.old_hands import DOUBTS
from engine.text.formats import NO_FIGURE, number
from engine.tracker.comparison import Compared, Opponent
from engine.tracker.filters import SelectedHands
from engine.tracker.ledger import GAMES, game_of
from engine.tracker.pool_leaks import PoolReport
from engine.tracker.statistics import Share
from engine.tracker.winnings import CONFIDENCE, Winnings

if TYPE_CHECKING:
    from engine.tracker.leaks import Leak, LeakReport

GROUPINGS = ("position", "stake", "session", "hand")
_UNLIKE = 3  # Standard errors between two statistics, of twenty, before it is worth saying.
_FEW_CHANCES = 20


class SheetColumn(NamedTuple):
    heading: str
    text: Callable[[Any], str] = str
    signed: bool = False  # A gain or a loss.


class Sheet(NamedTuple):
    columns: Sequence[SheetColumn]
    rows: Sequence[Sequence[Any]]  # Figures as numbers, or None.
    tips: Sequence[str] = ()

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def text(self, row: int, column: int) -> str:
        value = self.rows[row][column]
        return NO_FIGURE if value is None else self.columns[column].text(value)

    @property
    def texts(self) -> list[list[str]]:
        return [[self.text(row, at) for at in range(len(self.columns))] for row in range(len(self.rows))]

    @property
    def csv(self) -> str:
        return csv_of([self.headings, *([_plain(value) for value in row] for row in self.rows)])


def _plain(value: Any) -> Any:
    return "" if value is None else round(value, 4) + 0.0 if isinstance(value, float) else value


def whole(value: float) -> str:
    return f"{round(value):+,}" if round(value) else "0"


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _tenths(value: float) -> str:
    return number(value, 1, trim=False)


def _rate(value: float) -> str:
    return number(value, 1, signed=True, trim=False)


def _percent(share: Share) -> float | None:
    return None if share.value is None else 100 * share.value


def _game(selection: SelectedHands) -> str:
    return GAMES[selection.wanted.game or "cash"]


def kept_apart(selection: SelectedHands, game: str) -> str:
    """The selection's hands of any other kind of game."""
    counts = {kind: count for kind, count in selection.hands_by_game().items() if kind != game}
    parts = [f"{count:,} {GAMES[kind]}" for kind, count in counts.items()]
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    return listed and f"{listed} {'hand is' if sum(counts.values()) == 1 else 'hands are'} kept apart"


def not_counted(selection: SelectedHands) -> str:
    if not (count := selection.for_study):
        return ""
    hands = "1 hand is" if count == 1 else f"{count:,} hands are"
    return f"{hands} for study, and left out: see Count in results on the Hands tab."


def doubts(selection: SelectedHands) -> dict[str, int]:
    """How many of the player's hands need a new import, by what is in doubt."""
    bits = selection.of_hands("doubts")
    counts = {doubt: int((bits >> at & 1).sum()) for at, doubt in enumerate(DOUBTS)}
    return {doubt: count for doubt, count in counts.items() if count}


def new_import(selection: SelectedHands) -> str:
    if not (counts := doubts(selection)):
        return ""
    listed = ", ".join(f"{doubt} ({count:,})" for doubt, count in counts.items())
    return (
        f"An earlier Gecko imported some of these hands, and may have this wrong: {listed}. "
        "Import their files again to put it right. No hand is doubled, and tags and notes stay."
    )


def summary(winnings: Winnings) -> list[tuple[str, str, str]]:
    """Each headline's name, its figure, and a line more."""

    def rate(value: float | None, error: float | None) -> str:
        margin = f" ± {number(CONFIDENCE * error, 1 if error < 5 else 0)}" if error else ""
        return NO_FIGURE if value is None else f"{_rate(value)}{margin} BB/100"

    total, purses = winnings.total, winnings.purses
    won, adjusted, rake = (
        ", ".join(purse.text(getattr(purse, field), signed=field != "rake") for purse in purses)
        for field in ("net", "adjusted", "rake")
    )
    left_out = f"and {winnings.unknown:,} without a result" * bool(winnings.unknown)
    lines = [
        (
            f"{_game(winnings.selection).capitalize()} hands",
            f"{total.hands:,}",
            left_out,
        ),
        ("Won", rate(total.rate, total.error), "; ".join(filter(None, [f"{whole(total.net)} bb", won]))),
        (
            "Chip EV" if winnings.selection.in_tournaments else "All-in adjusted",
            rate(total.adjusted_rate, winnings.adjusted_error),
            "; ".join(filter(None, [f"{whole(total.adjusted)} bb", adjusted])),
        ),
    ]
    if purses:
        lines.append(("Rake paid", f"{_tenths(100 * winnings.rake / total.hands)} BB/100", rake))
    return lines


def totals(winnings: Winnings, by: str) -> Sheet:
    listed = (
        list(winnings.by_starting_hand().values())
        if by == "hand"
        else {"position": winnings.by_position, "stake": winnings.by_stake, "session": winnings.by_session}[
            by
        ]()
    )
    columns = [
        SheetColumn(by.capitalize()),
        SheetColumn("Hands", _count),
        SheetColumn("Won, bb", whole, True),
        SheetColumn("BB/100", _rate, True),
        SheetColumn("± 95%", _count),
        SheetColumn("Chip EV" if winnings.selection.in_tournaments else "Adjusted", _rate, True),
    ]
    rows: list[list[Any]] = [
        [
            each.name,
            each.hands,
            each.net,
            each.rate,
            each.error and CONFIDENCE * each.error,
            each.adjusted_rate,
        ]
        for each in listed
    ]
    if any(each.money for each in listed):
        columns.append(SheetColumn("Money"))
        rows = [[*row, each.money] for row, each in zip(rows, listed, strict=True)]
    return Sheet(columns, rows)


def statistics(compared: list[Compared]) -> Sheet:
    def beside(own: Share, other: Share) -> str:
        distance = own.distance(other)
        if min(own.chances, other.chances) < _FEW_CHANCES:
            return "too few"
        return "higher" if distance > _UNLIKE else "lower" if distance < -_UNLIKE else ""

    columns = (
        SheetColumn("Statistic"),
        SheetColumn("%", _tenths),
        SheetColumn("± 95%", _tenths),
        SheetColumn("Chances", _count),
        SheetColumn("Pool %", _tenths),
        SheetColumn("Pool's chances", _count),
        SheetColumn("Pluribus %", _tenths),
        SheetColumn("Beside Pluribus"),
    )
    rows = [
        (
            *(
                statistic.title,
                _percent(own),
                100 * CONFIDENCE * own.error if own.chances else None,
                own.chances,
            ),
            *(_percent(pool), pool.chances, _percent(strong), beside(own, strong)),
        )
        for statistic, own, pool, strong in compared
    ]
    return Sheet(columns, rows, [each.statistic.meaning for each in compared])


def opponents(listed: list[Opponent]) -> Sheet:
    columns = (
        SheetColumn("Opponent"),
        *(SheetColumn(name, _count) for name in ("Hands", "VPIP", "PFR", "3-bet")),
        SheetColumn("Note"),
    )
    rows = [(each.name, each.hands, *map(_percent, each.shares), each.note) for each in listed]
    return Sheet(columns, rows, [f"{each.name}, {each.site}\n{each.note}".strip() for each in listed])


def cost(leak: "Leak") -> str:
    return f"{_tenths(leak.cost)} ± {_tenths(CONFIDENCE * leak.error)} BB/100, over {leak.times:,} decisions"


def leaks(report: "LeakReport") -> Sheet:
    columns = (
        SheetColumn("Leak"),
        SheetColumn("BB/100", _tenths),
        SheetColumn("± 95%", _tenths),
        SheetColumn("Times", _count),
        SheetColumn("Trend"),
    )
    rows = [(each.title, each.cost, CONFIDENCE * each.error, each.times, each.trend) for each in report.leaks]
    return Sheet(columns, rows, [f"{each.title}. {each.detail}" for each in report.leaks])


def graded(report: "LeakReport", selection: SelectedHands) -> str:
    if not report.hands + report.waiting:
        if len(selection.seats):
            return (
                "This player's cards are known only from showdowns, which are too biased a sample to grade."
            )
        return why_none(selection)
    if not report.hands:
        return f"None of these {report.waiting:,} hands is graded yet."
    of = f" of {report.hands + report.waiting:,}" * bool(report.waiting)
    kind, grades = _game(selection), report.grades
    counted = (
        f"{report.decisions:,} decisions in {report.hands:,}{of} {kind} hands; "
        f"mistakes {grades['mistake']:,}, blunders {grades['blunder']:,}."
    )
    if selection.wanted.picks_by_play:
        return f"{counted} This filter picks hands by their play, which makes anyone look leaky."
    return counted if report.leaks else f"{counted} No leak stands out from chance; more hands may show some."


def pool(report: PoolReport) -> Sheet:
    columns = (
        SheetColumn("Spot"),
        SheetColumn("Seen %", _count),
        SheetColumn("± 95%", _count),
        SheetColumn("Bets", _count),
        SheetColumn("Break-even %", _count),
        SheetColumn("Pluribus %", _count),
        SheetColumn("What to do"),
    )
    rows = [
        (
            *(each.title, _percent(each.seen), 100 * CONFIDENCE * each.seen.error, each.seen.chances),
            *(100 * each.price, _percent(each.professionals)),
            each.advice.rpartition(": ")[2].capitalize() if each.leaks else "",
        )
        for each in report.spots
    ]
    return Sheet(columns, rows, [each.advice for each in report.spots])


def hands_csv(path: Path, ids: Ints, player: str, job: Job) -> str:
    """From the player's seat, or else each hand's hero's."""
    headings = "Time,Site,Number,Game,Currency,Big blind,Seat,Hand,Board,Pot,Result,Tags,Note"
    parts = [headings + "\n"]
    with Library.open(path, job) as library:
        notebook = Notebook(library)
        for start in range(0, len(ids), 500):
            job.progress(start / len(ids))
            some, rows = ids[start : start + 500].tolist(), []
            for id_, hand in zip(some, library.fetch(some), strict=True):
                seat, remarks = hand.seat_named(player) if player else hand.hero, notebook.remarks(id_)
                position, cards, net = (
                    ("", (), None)
                    if seat is None
                    else (hand.positions[seat], hand.cards[seat], hand.net(seat))
                )
                rows.append(
                    (
                        hand.local_time,
                        hand.site,
                        hand.number,
                        game_of(hand).kind,
                        hand.currency,
                        hand.big_blind,
                        position,
                        cards_text(cards),
                        cards_text(hand.board),
                        hand.total_pot,
                        _plain(net),
                        ", ".join(remarks.tags),
                        remarks.note,
                    )
                )
            parts.append(csv_of(rows))
    return "".join(parts)


def why_none(selection: SelectedHands) -> str:
    """For a selection without a seat."""
    if not selection.ledger.present.any():
        return "The library has no hands yet."
    if selection.for_study:
        return not_counted(selection)
    if (selection.own >= 0).any():
        return "No hand fits this filter." + " Hands are graded on the Leaks tab." * bool(
            selection.wanted.grade
        )
    if selection.wanted.player:
        return f"The library has no player called {selection.wanted.player}."
    return "No hand marks your seat. Name a player, or give your screen names."
