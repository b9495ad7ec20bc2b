"""Tournament summaries: the files, apart from the hands, in which sites say what was paid and won."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from engine.base.errors import InputError
from engine.histories.currencies import PLAY_MONEY, currency_in, currency_named
from engine.histories.sites import vocabulary
from engine.histories.sites.grammar import OTHER_GAMES, other_game
from engine.histories.sites.prices import CASH, PRICE, TICKET, cash_in, read_price, ticket_value
from engine.histories.sites.spelling import NUMBER, amount, amounts, find
from engine.histories.sites.transcript import Transcript
from engine.histories.summary import Finisher, Summary, SummaryFile, bands

_CUT_SHORT = "the summary is cut short"
_PLACE = rf"(?i)you finished (?:the tournament )?in ({NUMBER})\w* place"
_STARS_ROW = re.compile(r"^([\d,]+): (.+?)(?: \[\d+\])? \([^()\n]*(?:\([^()\n]*\))?\),(.*)$", re.MULTILINE)


def read_summary(header: str, text: str, file: str = "") -> SummaryFile:
    """`header` is a key of `HEADERS`."""
    lines = (" ".join(line.lstrip("> ").split()) for line in text.split("\n"))
    read = _READERS[header]("\n".join(filter(None, lines)), re.split(r"[/\\]", file)[-1])
    summary = read.summary
    if summary.place == 0 or summary.entries == 0 or max(summary.place or 0, summary.entries or 0) > 10**7:
        raise InputError("the summary's place or count of players cannot be right")
    return read


def _required(pattern: str, text: str, what: str) -> str:
    if not (found := find(pattern, text)):
        raise InputError(f"{_CUT_SHORT}: it does not give {what}")
    return found


def _count(pattern: str, text: str) -> int | None:
    return int(amount(found)) if (found := find(pattern, text)) else None


def _started(text: str, usual_zone: str = "") -> Summary:
    vocabulary.read_time(clock := Transcript(), text, usual_zone)
    return Summary(time=clock.time or None, utc_offset=clock.utc_offset)


def _check_game(game: str) -> None:
    if not re.fullmatch(r"(?i)no limit hold.?em|hold.?em no limit|holdem-no-limit", game.strip()):
        raise other_game(game)


def _paid(summary: Summary, prize: str) -> Summary:
    """With the currency that a prize is in, which is all that a freeroll has."""
    if not (currency := currency_in(prize)) or currency == summary.currency:
        return summary
    if not summary.price:
        return summary.but(currency=currency)
    return summary.but(paid_in=currency, pool=None, prizes=None)


def _pokerstars(text: str, _: str) -> SummaryFile:
    _check_game(find(r"#\d+, (.*)", text))
    own, _, target = text.partition("Target Tournament")
    started = _required(r"(?i)tournament started (.*)", text, "the start")
    seat = find(rf"Buy-In: ({PRICE})", target)
    seat_value = round(sum(amounts(seat)), 2) if currency_in(seat) else None
    finishers = [
        _stars_finisher(name, int(place.replace(",", "")), won, seat_value)
        for place, name, won in _STARS_ROW.findall(text)
    ]
    players, pool = _count(r"(?im)^([\d,]+) players", text), find(r"(?i)total prize pool: (.*)", text)
    if finishers and finishers[-1].place < (players or 0) and not re.search("(?m)^You ", text):
        raise InputError(f"{_CUT_SHORT}: it lists {len(finishers):,} of {players:,} players")
    settled = [each for each in finishers if each.prize is not None and each.ticket != 0]
    rebuys = find(r"(?i)you made .*(?:rebuy|add-?on).* for a total of (.*)", text)
    summary = Summary(
        site="PokerStars",
        number=find(r"#(\d+)", text),
        name=find(r"(?m)^((?:Super )?Satellite)$", text) or None,
        entries=max(players or 0, len(finishers)) or None,
        pool=None if TICKET.search(pool) else cash_in(pool) or None,
        prizes=bands((each.place, (each.prize or 0) + (each.ticket or 0)) for each in settled) or None,
        seats=_count(r"(\d+) tickets? to the target", text)
        or sum(each.ticket is not None for each in finishers)
        or None,
        seat_value=seat_value,
        player=find(r"(?m)^Dear (.+),$", text) or None,
        place=_count(_PLACE, text),
        bounties=cash_in(found) if (found := find(r"bount\w+ for a total of (.*)", text)) else None,
        re_entries=_count(r"(?i)you made (\d+) re-entr", text),
        rebuys=cash_in(rebuys),
    )
    summary = summary.over(read_price(find(r"Buy-In: (.*)", own) or "Free")).over(_started(started, "ET"))
    summary = _paid(summary, pool)
    if not summary.currency and not (target or TICKET.search(pool)) and summary.pool:
        summary = summary.but(currency=PLAY_MONEY)
    if name := summary.player or next((each.name for each in finishers if each.place == summary.place), ""):
        summary = summary.as_played_by(name, finishers)
    if summary.place and not finishers:  # The mail that follows a finish.
        award = find(rf"An? ((?:[A-Z]{{3}} )?{CASH}) award", text)
        won = Summary(prize=cash_in(award), ticket=(seat_value or 0) if "qualified" in text else None)
        summary = summary.over(won)
    return SummaryFile(summary, finishers=() if summary.player else tuple(finishers))


def _stars_finisher(name: str, place: int, won: str, seat_value: float | None) -> Finisher:
    if "still playing" in won:
        return Finisher(name, place, None)
    if not TICKET.search(won):
        return Finisher(name, place, cash_in(won.partition("(")[0]))
    cash = find(rf"^ ({CASH}) \(", won)
    return Finisher(name, place, cash_in(cash), seat_value or (0 if cash else ticket_value(won)))


def _ggpoker(text: str, _: str) -> SummaryFile:
    """One sum holds the prize and the bounties."""
    text = re.sub(r"\b[TC]\$", "$", text)  # Its tournament and cash-game dollars are US dollars.
    name, _, game = find(r"#\d+, (.*)", text).rpartition(", ")
    _check_game(game)
    row = re.search(rf"(?m)^({NUMBER})(?:st|nd|rd|th) ?: (.+?), (.*)", text)
    won = find(r"received a total of (.*?)\.?(?:\n|$)", text) or (row[3] if row else "")
    if not won and "advanced" not in text:
        raise InputError(f"{_CUT_SHORT}: it does not give the result")
    price = read_price(_required(r"(?i)buy-in: (.*)", text, "the buy-in"), ("buy_in", "fee", "bounty"))
    pool, is_ticket = find(r"(?i)total prize pool: (.*)", text), bool(TICKET.search(won))
    into_pool = (price.buy_in or 0) / ((price.buy_in or 0) + price.bounty) if price.bounty else 1
    summary = Summary(
        site="GGPoker",
        number=find(r"#(\d+)", text),
        name=name or None,
        entries=_count(r"(?im)^([\d,]+) players", text),
        pool=round(cash_in(pool) * into_pool, 2) or None,
        seats=_count(r"(?i)\b(\d+) seats?\b", name),
        seat_value=(is_ticket and ticket_value(won)) or None,
        player=row[2] if row else None,
        place=_count(_PLACE, text) or (int(amount(row[1])) if row else None),
        prize=0 if is_ticket else cash_in(won),
        ticket=ticket_value(won) if is_ticket else None,
        re_entries=_count(r"(?i)you (?:made|have re-entered) (\d+) (?:re-entr|time)", text) or 0,
        prize_holds_bounties=bool(price.bounty) or None,
        advanced="advanced" in text.rpartition("\n")[2] or None,
    )
    summary = summary.over(price).over(_started(find(r"(?i)tournament started (.*)", text)))
    return SummaryFile(_paid(summary, won if summary.prize or summary.ticket or summary.price else pool))


def _winamax(text: str, _: str) -> SummaryFile:
    """A file has one of these for each entry."""

    def field(title: str) -> str:
        return find(rf"(?im)^{title} ?: (.*)", text)

    if game := find(r"\[[^:\]]*:[^:\]]*:[^:\]]*:([a-z][\w-]*)", field("levels")):
        _check_game(game)
    title = re.match(r".*? : (.*)\((\d+)\)", text)
    if not title:
        raise InputError(f"{_CUT_SHORT}: it does not give the tournament's number")
    place, won = _required(_PLACE, text, "the result"), " + ".join(re.findall(r"(?m)^You won (.*)", text))
    parts = won.split(" + ")
    tickets = [ticket_value(part) for part in parts if TICKET.search(part)]
    bounties = [part for part in parts if "bounty" in part.lower() and not TICKET.search(part)]
    spent = (
        sum(amounts(field(f"{kind} cost"))) * cash_in(field(f"your {kind}s")) for kind in ("rebuy", "addon")
    )
    summary = Summary(
        site="Winamax",
        number=title[2],
        name=title[1].strip() or None,
        entries=int(cash_in(field("registered players"))) or None,
        # A flight's pool is that of all the flights.
        pool=None if field("type") == "flight" else cash_in(field("prizepool")) or None,
        seat_value=max(tickets, default=0) or None,
        player=field("player") or None,
        place=int(amount(place)),
        prize=sum(cash_in(part) for part in parts if part not in bounties and not TICKET.search(part)),
        bounties=sum(map(cash_in, bounties)),
        ticket=sum(tickets) if tickets else None,
        re_entries=0,
        rebuys=round(sum(spent), 2),
    )
    price = read_price(_required(r"(?i)buy-in ?: (.*)", text, "the buy-in"))
    summary = summary.over(price).over(_started(find(r"(?i)tournament started (.*)", text), "UTC"))
    entry = " ".join([place, *re.findall(r"\d+", find(r"You played (.*)", text))])
    return SummaryFile(_paid(summary, won or field("prizepool")), entry)


def _poker888(text: str, file: str) -> SummaryFile:
    """The date and the game are only in the file's name."""
    if OTHER_GAMES.search(find(r"(?i)((?:no|pot|fix\w*) limit (?:hold|omaha)\w*)", file)):
        raise other_game(file)
    if not (result := re.search(r"(?m)^(.+) finished (\d+)/(\d+)(?: and won (.*))?", text)):
        raise InputError(f"{_CUT_SHORT}: it does not give the result")
    won, day = result[4] or "", re.search(r"(20\d\d)([01]\d)([0-3]\d)\b", file)
    spent = sum(
        sum(amounts(find(rf"(?im)^{kind}: (.*)", text))) * (_count(rf"performed (\d+) {kind}", text) or 0)
        for kind in ("rebuy", "add-on")
    )
    is_ticket = bool(TICKET.search(won))
    summary = Summary(
        site="888poker",
        number=_required(r"(?i)tournament id: (\d+)", text, "the tournament's number"),
        name=find(r"\d{8} (?:Tournament |Sit & Go )?(.+?) \(\d+\)", file) or None,
        time="{}-{}-{} 00:00:00".format(*day.groups()) if day else None,
        entries=int(result[3]),
        player=result[1],
        place=int(result[2]),
        prize=0 if is_ticket else cash_in(won),
        ticket=ticket_value(won) if is_ticket else None,
        re_entries=0 if spent else None,
        rebuys=round(spent, 2),
    )
    return SummaryFile(
        _paid(summary.over(read_price(_required(r"(?i)buy-in: (.*)", text, "the buy-in"))), won)
    )


class _Finish(msgspec.Struct):
    player_name: str
    finish_position: int
    still_playing: bool = False
    prize: float | None = None
    ticket_value: float | None = None


class _OpenSummary(msgspec.Struct):
    tournament_number: str | int
    tournament_finishes_and_winnings: list[_Finish]
    network_name: str | None = None
    site_name: str | None = None
    tournament_name: str | None = None
    start_date_utc: str | None = None
    currency: str | None = None
    buyin_amount: float | None = None
    fee_amount: float | None = None
    bounty_fee_amount: float | None = None
    prize_pool: float | None = None
    player_count: int | None = None


def _open_summary(text: str, file: str) -> SummaryFile:
    """WPN's. It does not say who the user is, and gives the buy-in and the game only in the file's name."""
    try:
        data: Any = msgspec.json.decode(text)
        record = msgspec.convert(data.get("ots", data), _OpenSummary, strict=False)
    except (msgspec.DecodeError, AttributeError, RecursionError) as error:
        raise InputError(f"{_CUT_SHORT}, or is not valid JSON: {error!s:.200}") from None
    title = re.match(rf"TS\d+ \S+ (.*?) ?({CASH} \+ {CASH}(?: \+ {CASH})?)?(?: ?\(\d+\))?\.\w+$", file)
    if title and re.search(r"(?i)omaha|stud|\bPLO|\b[PF]L hold", title[1]):
        raise other_game(title[1])
    finishers = [
        Finisher(each.player_name, each.finish_position, each.prize or 0, each.ticket_value or None)
        for each in record.tournament_finishes_and_winnings
        if not each.still_playing
    ]
    # It is written when the user is out, and lists those who are still in with no prize.
    paid = [each.place for each in finishers if each.prize or each.ticket]
    settled = [each for each in finishers if paid and each.place >= min(paid)]
    is_wpn = "winning" in (record.network_name or "").lower()
    code = record.currency or ""
    summary = Summary(
        site="WPN" if is_wpn else record.site_name or "Open Hand History",
        number=str(record.tournament_number).removeprefix("T#"),
        name=record.tournament_name or (title and title[1]) or None,
        buy_in=record.buyin_amount,
        bounty=record.bounty_fee_amount,
        fee=record.fee_amount,
        entries=max(record.player_count or 0, len(finishers)) or None,
        pool=record.prize_pool or None,
        prizes=bands((each.place, (each.prize or 0) + (each.ticket or 0)) for each in settled) or None,
        seat_value=max((each.ticket or 0 for each in finishers), default=0) or None,
    )
    summary = summary.over(read_price(title[2]) if title and title[2] else None)
    # WPN plays for dollars, and has codes of its own for tickets.
    summary = summary.over(Summary(currency="$" if is_wpn else currency_named(code) or None))
    return SummaryFile(summary.over(_started(record.start_date_utc or "", "UTC")), "", tuple(finishers))


OPEN_SUMMARY = "summary_open"
OPEN_SIGN = re.compile(r'\A\s*\{(?s:.{0,2000}?)"tournament_finishes_and_winnings"')
# How each of the others starts.
HEADERS = {
    "summary_stars": r"PokerStars Tournament #\d+,",
    "summary_gg": r"(?<![\w:]\x20)\bTournament #\d+, (?!.*\d:\d\d:)",
    "summary_winamax": r"Winamax Poker - Tournament summary",
    "summary_888": r"\*{4,5} (?:[\w.]+ )?Tournament Summary \*",
}
_READERS: dict[str, Callable[[str, str], SummaryFile]] = dict(
    zip((*HEADERS, OPEN_SUMMARY), (_pokerstars, _ggpoker, _winamax, _poker888, _open_summary), strict=True)
)
