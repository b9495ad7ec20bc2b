"""Results as tables and sentences, the same for the window, the commands and CSV."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.base.arrays import Floats, Ints
from engine.base.csv_text import csv_of
from engine.base.jobs import Job
from engine.cards.deck import cards_text
from engine.histories.currencies import PLAY_MONEY
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.old_hands import DOUBTS
from engine.text.formats import NO_FIGURE, Unit, number
from engine.text.leaks import leak_detail, leak_title, loss_title, pool_advice, pool_remedy, pool_title
from engine.text.statistics import STATISTIC_WORDS
from engine.tracker.comparison import Compared, Opponent, Split
from engine.tracker.filters import Marks, SelectedHands
from engine.tracker.ledger import Stakes, game_of
from engine.tracker.pool_leaks import PoolReport
from engine.tracker.statistics import BestPlay, Share
from engine.tracker.winnings import CONFIDENCE, FEW_HANDS, Total, Winnings

if TYPE_CHECKING:
    from engine.tracker.leaks import Leak, LeakReport
    from engine.tracker.losses import Loss

GROUPINGS = ("position", "stake", "session", "hand")

_tenths = partial(number, places=1, trim=False)
_rate = partial(_tenths, signed=True)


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


class Graph(NamedTuple):
    hands: Ints
    lines: dict[str, Floats]


def _plain(value: Any) -> Any:
    return "" if value is None else round(value, 4) + 0.0 if isinstance(value, float) else value


def whole(value: float) -> str:
    return f"{round(value):+,}" if round(value) else "0"


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _percent(share: Share) -> float | None:
    return None if share.value is None else 100 * share.value


def _game(kind: str) -> str:
    return "play-money tournament" if kind == "play-tournament" else kind or "cash"


def stake(game: Stakes) -> str:
    blind = Unit.of_play(game.currency if game.is_money else "").write(game.big_blind)
    words = f"{blind} big blind" if game.big_blind else "Tournament"
    return f"{words}, play money" if game.currency == PLAY_MONEY else words


def _money(amounts: Iterable[tuple[Stakes, float]], *, signed: bool = True) -> str:
    return ", ".join(
        Unit.of_play(game.currency).write(won, signed=signed)
        if game.is_money
        else f"{number(won, 0, signed=signed, commas=True)} chips"
        for game, won in amounts
    )


def kept_apart(selection: SelectedHands, game: str) -> str:
    """The selection's hands of any other kind of game."""
    counts = {kind: count for kind, count in selection.hands_by_game().items() if kind != game}
    parts = [f"{count:,} {_game(kind)}" for kind, count in counts.items()]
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

    total, by_currency = winnings.total, winnings.by_currency
    won, adjusted, rake = (
        _money(((each.game, getattr(each, field)) for each in by_currency), signed=field != "rake")
        for field in ("net", "adjusted", "rake")
    )
    left_out = f"and {winnings.unknown:,} without a result" if winnings.unknown else ""
    lines = [
        (f"{_game(winnings.selection.wanted.game).capitalize()} hands", f"{total.hands:,}", left_out),
        ("Won", rate(total.rate, total.error), "; ".join(filter(None, [f"{whole(total.net)} bb", won]))),
        (
            _adjusted(winnings),
            rate(total.adjusted_rate, winnings.adjusted_error),
            "; ".join(filter(None, [f"{whole(total.adjusted)} bb", adjusted])),
        ),
    ]
    if by_currency:
        lines.append(("Rake paid", f"{_tenths(100 * winnings.rake / total.hands)} BB/100", rake))
    return lines


def last_session(game: str, session: Total) -> tuple[str, str]:
    """What was won, and in what."""
    hands = f"{session.hands:,} {_game(game)} hand{'s' * (session.hands != 1)}"
    about = [session.name, hands, _money(session.money) if game == "cash" else ""]
    return f"{whole(session.net)} bb", " · ".join(filter(None, about))


def _adjusted(winnings: Winnings) -> str:
    return "Chip EV" if winnings.selection.in_tournaments else "All-in adjusted"


def win_rate(winnings: Winnings) -> str:
    """Judged with all-in luck taken out, which is the better guide."""
    total, error = winnings.total, winnings.adjusted_error
    if total.hands < FEW_HANDS or total.adjusted_rate is None or error is None:
        return f"Under {FEW_HANDS:,} hands, a win rate is nearly all luck."
    if winnings.selection.wanted.picks_by_outcome:
        return "This filter picks hands by how they went, so their rate is no win rate."
    low, high = (total.adjusted_rate + side * CONFIDENCE * error for side in (-1, 1))
    span = f"between {number(low, 0, signed=True)} and {number(high, 0, signed=True)} BB/100"
    said = "Winning" if low > 0 else "Losing" if high < 0 else "Too few hands to tell winning from losing"
    return f"{said}: with all-in luck taken out, the true rate is {span} (95% confidence)."


def graph(winnings: Winnings) -> Graph:
    hands, net, adjusted, shown = winnings.running_totals()
    lines = {"Winnings": net, _adjusted(winnings): adjusted, "Showdown": shown, "Non-showdown": net - shown}
    return Graph(hands, lines)


def grouped(winnings: Winnings, by: str) -> list[Total]:
    if by == "stake":
        return winnings.by_stake(lambda game: f"{game.site}, {stake(game)}")
    if by == "hand":
        return list(winnings.by_starting_hand().values())
    return winnings.by_position() if by == "position" else winnings.by_session()


def totals(winnings: Winnings, by: str) -> Sheet:
    listed = grouped(winnings, by)
    columns = [
        SheetColumn(by.capitalize()),
        SheetColumn("Hands", _count),
        SheetColumn("Won, bb", whole, True),
        SheetColumn("BB/100", _rate, True),
        SheetColumn("± 95%", _count),
        SheetColumn("Chip EV" if winnings.selection.in_tournaments else "Adjusted", _rate, True),
    ]
    rows: list[list[Any]] = [
        [t.name, t.hands, t.net, t.rate, t.error and CONFIDENCE * t.error, t.adjusted_rate] for t in listed
    ]
    if any(each.money for each in listed):
        columns.append(SheetColumn("Money"))
        rows = [[*row, _money(each.money)] for row, each in zip(rows, listed, strict=True)]
    return Sheet(columns, rows)


def statistics(compared: list[Compared]) -> Sheet:
    columns = (SheetColumn("Statistic"), *_SHARES, SheetColumn("Pluribus", _tenths), _VERDICT)
    rows = [
        (STATISTIC_WORDS[key].name, *_shares(own, pool, best), _percent(strong), _verdict(best))
        for key, own, pool, strong, best in compared
    ]
    tips = [f"{STATISTIC_WORDS[each.key].meaning}\n{_samples(each.pool, each.best)}" for each in compared]
    return Sheet(columns, rows, tips)


def splits(parts: Sequence[Split]) -> Sheet:
    rows = [
        (" against ".join(where.values()) or "all", *_shares(own, pool, best), _verdict(best))
        for where, own, pool, best in parts
    ]
    rows = [(name[0].upper() + name[1:], *rest) for name, *rest in rows]
    return Sheet((SheetColumn("Where"), *_SHARES, _VERDICT), rows, [_samples(e.pool, e.best) for e in parts])


_SHARES = (
    SheetColumn("%", _tenths),
    SheetColumn("± 95%", _tenths),
    SheetColumn("Chances", _count),
    SheetColumn("Pool", _tenths),
    SheetColumn("Best play", _tenths),
)
_VERDICT = SheetColumn("Verdict")


def _shares(own: Share, pool: Share, best: BestPlay) -> tuple[Any, ...]:
    margin = 100 * CONFIDENCE * own.error if own.chances else None
    return _percent(own), margin, own.chances, _percent(pool), 100 * best.share if best.chances else None


def _verdict(best: BestPlay) -> str:
    return ("", "too high", "too low")[best.side]


def _samples(pool: Share, best: BestPlay) -> str:
    graded = f" Best play's figure is of {best.chances:,} graded chances, of which {best.own:.0%} were taken."
    return f"The pool had {pool.chances:,} chances.{graded * bool(best.chances)}"


def opponents(listed: list[Opponent]) -> Sheet:
    columns = (
        SheetColumn("Opponent"),
        *(SheetColumn(name, _count) for name in ("Hands", "VPIP", "PFR", "3-bet")),
        SheetColumn("Note"),
    )
    rows = [(each.name, each.hands, *map(_percent, each.shares), each.note) for each in listed]
    return Sheet(columns, rows, [f"{each.name}, {each.site}\n{each.note}".strip() for each in listed])


def cost(leak: "Leak") -> str:
    count = leak.chances if leak.statistic else leak.times
    return f"{_tenths(leak.cost)} ± {_tenths(CONFIDENCE * leak.error)} BB/100, over {count:,} decisions"


def leaks(report: "LeakReport") -> Sheet:
    columns = (
        SheetColumn("Leak"),
        SheetColumn("BB/100", _tenths),
        SheetColumn("± 95%", _tenths),
        SheetColumn("Times", _count),
        SheetColumn("Trend"),
    )
    rows = [(leak_title(e), e.cost, CONFIDENCE * e.error, e.times, e.trend) for e in report.leaks]
    return Sheet(columns, rows, [f"{leak_title(each)}. {leak_detail(each)}" for each in report.leaks])


def losses(listed: "Sequence[Loss]") -> Sheet:
    columns = (
        SheetColumn("EV lost"),
        SheetColumn("BB/100", _tenths),
        SheetColumn("± 95%", _tenths),
        SheetColumn("Mistakes", _count),
        SheetColumn("Decisions", _count),
        SheetColumn("Trend"),
    )
    rows = [(loss_title(e), e.cost, CONFIDENCE * e.error, e.mistakes, e.decisions, e.trend) for e in listed]
    return Sheet(columns, rows)


def loss_detail(loss: "Loss") -> str:
    if not loss.mistakes:
        return f"None of these {loss.decisions:,} decisions is a mistake."
    rate = f"{_tenths(loss.cost)} ± {_tenths(CONFIDENCE * loss.error)} BB/100"
    return f"Mistakes in {loss.mistakes:,} of these {loss.decisions:,} decisions lose {rate}."


def graded(report: "LeakReport", selection: SelectedHands) -> str:
    if not report.hands + report.waiting:
        if len(selection.seats):
            return (
                "This player's cards are known only from showdowns, which are too biased a sample to grade."
            )
        return why_none(selection)
    if not report.hands:
        return f"None of these {report.waiting:,} hands is graded yet."
    of = f" of {report.hands + report.waiting:,}" if report.waiting else ""
    kind, grades = _game(selection.wanted.game), report.grades
    is_known = all(report.losses.hands) and report.losses.total.mistakes > 0
    lost = f" They lose {_tenths(report.losses.total.cost)} BB/100." * is_known
    counted = (
        f"{report.decisions:,} decisions in {report.hands:,}{of} {kind} hands; "
        f"mistakes {grades['mistake']:,}, blunders {grades['blunder']:,}.{lost}"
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
            *(pool_title(each), _percent(each.seen), 100 * CONFIDENCE * each.seen.error, each.seen.chances),
            *(100 * each.price, _percent(each.professionals)),
            pool_remedy(each).capitalize(),
        )
        for each in report.spots
    ]
    return Sheet(columns, rows, [pool_advice(each) for each in report.spots])


def hands_csv(path: Path, ids: Ints, player: str, marks: Marks, job: Job) -> str:
    """From the player's seat, or else each hand's hero's."""
    headings = "Time,Site,Number,Game,Currency,Big blind,Seat,Hand,Board,Pot,Result,Tags,Note"
    headings += ",Stack in bb,Grade,EV lost in bb"

    def rows(library: Library) -> Iterator[Sequence[Any]]:
        notebook = Notebook(library)
        for done, (id_, hand) in enumerate(zip(ids.tolist(), library.stream(ids), strict=True)):
            if done % 500 == 0:
                job.progress(done / len(ids))
            seat, (tags, note) = hand.seat_named(player) if player else hand.hero, notebook.remarks(id_)
            game = hand.local_time, hand.site, hand.number, game_of(hand).kind, hand.currency, hand.big_blind
            held = ("", "") if seat is None else (hand.positions[seat], cards_text(hand.cards[seat]))
            net = None if seat is None else hand.net(seat)
            played = cards_text(hand.board), hand.total_pot, _plain(net), ", ".join(tags), note
            stack = None if seat is None else hand.effective_stack(seat) / hand.big_blind
            yield *game, *held, *played, _plain(stack), *map(_plain, marks.of(id_))

    with Library.open(path, job) as library:
        return f"{headings}\n{csv_of(rows(library))}"


def why_none(selection: SelectedHands) -> str:
    """For a selection without a seat."""
    if not selection.ledger.present.any():
        return "The library has no hands yet."
    if selection.for_study:
        return not_counted(selection)
    if (selection.own >= 0).any():
        hint = " Hands are graded on the Leaks tab." if selection.wanted.grade else ""
        return f"No hand fits this filter.{hint}"
    if selection.wanted.player:
        return f"The library has no player called {selection.wanted.player}."
    return "No hand marks your seat. Name a player, or give your screen names."
