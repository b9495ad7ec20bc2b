"""PokerNow's CSV log: a row to an event, newest first. Calls and raises give the round's total."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.histories.referee import CUT_SHORT
from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Room, Rules, other_game
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript
from engine.histories.sites.vocabulary import ActionRule, Notice
from engine.histories.sources import whole_text
from engine.table.betting import STREETS

SIGN = re.compile(r"-- (?:starting|ending) hand #\d+")
ROOM = Room("PokerNow", ends_with="summary", wins_hold_uncalled=True)
ACCOUNT = re.compile(r" @ [\w-]{6,}$")

_COLUMNS = re.compile(r'(?im)^(?:.*[,;\t])?[ "]*entry[ "]*(?:[,;\t].*)?$')
_PLAYER = r'"(.+? @ [\w-]+)"'
_ACTOR = re.compile(rf"{_PLAYER} ")
_STACK = re.compile(rf"#(\d{{1,2}}) {_PLAYER} \(([^()]+)\)")
_CARD = re.compile(r"(?:10|[2-9TJQKA])[♠♥♦♣cdhs]")
_START, _HELD = "-- starting hand #", "Your hand is "

Events = list[str]


def split(pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each hand's events in order, with what only the whole log tells: the hero, and the big blind."""
    hands: list[tuple[int, Events]] = []
    for line, entry, time in _rows(whole_text(pieces)):
        if entry.startswith(_START):
            hands.append((line, [f"{entry} {time}"]))
        elif hands:
            hands[-1][1].append(entry)
    hero = _hero([events for _, events in hands])
    blinds = [find(r'" posts a big blind of ([\d.,]+)(?:\n|$)', "\n".join(events)) for _, events in hands]
    big_blind = next(filter(None, blinds), "0")
    for (line, events), posted in zip(hands, blinds, strict=True):
        big_blind = posted or big_blind
        known = [f"The big blind is {big_blind}", f"The hero is {_showed_held_cards(events) or hero}"]
        yield line, "\n".join([*events[:1], known[0], *events[1:], known[1]])


def transcribe(text: str, hand: Transcript) -> None:
    header, *events = hand.lines = text.split("\n")
    if not re.search(r"(?i)no limit texas hold.?em", header) and "limit" in header.partition('"')[0].lower():
        raise other_game(header)
    hand.number = find(r"\(id: (\w+)\)", header)
    if not hand.number:  # Older logs only count the hands of each game.
        hand.number, hand.own_number = find(r"#(\d+)", header), True
    vocabulary.read_time(hand, header, usual_zone="UTC")
    for event in events:
        try:
            if (actor := _ACTOR.match(event)) and (rule := _ACTIONS.match(event, actor.end())):
                rule[0](hand, vocabulary.named(hand, actor[1]), event[rule[1].end() :])
            elif notice := _NOTICES.match(event):
                notice[0](hand, notice[1])
        except InputError as fault:
            raise InputError(f"{fault}, in {event!r:.80}") from None
    if not hand.players:
        raise InputError(f"{CUT_SHORT}: it lists no stacks")
    dealer = find(rf"dealer: {_PLAYER}", header)
    hand.button = next((player.seat for player in hand.players if player.name == dealer), None)
    hand.drop_suffixes(ACCOUNT)


def _rows(text: str) -> list[tuple[int, str, str]]:
    """The line, entry and time of each, oldest first."""
    if not (columns := _COLUMNS.search(text)):
        raise InputError("the PokerNow log has lost its first row, which names the columns: entry,at,order")
    above = text.count("\n", 0, columns.start())
    reader = csv.reader(
        io.StringIO(text[columns.start() :]),
        delimiter=find(r"([,;\t])", columns[0]) or ",",
        skipinitialspace=True,
    )
    try:
        names = [name.strip().lower() for name in next(reader)]
        rows = [
            (above + reader.line_num, dict(zip(names, map(str.strip, row), strict=False))) for row in reader
        ]
    except csv.Error as error:
        raise InputError(f"line {above + reader.line_num} is not valid CSV: {error}") from None
    rows = [(line, row) for line, row in rows if row.get("entry")]
    orders = [row.get("order", "") for _, row in rows]
    if len(set(orders)) == len(orders) and all(re.fullmatch(r"\d{1,18}", order) for order in orders):
        rows.sort(key=lambda row: int(row[1]["order"]))
    elif not _oldest_first([row["entry"] for _, row in rows]):  # A spreadsheet rounds the order.
        rows.reverse()
    return [(line, " ".join(row["entry"].split()), row.get("at", "")) for line, row in rows]


def _oldest_first(entries: Events) -> bool:
    after_starts = (after for entry, after in pairwise(entries) if entry.startswith(_START))
    return any(after.startswith(("Player stacks", "Players stacks")) for after in after_starts)


def _hero(hands: list[Events]) -> str:
    """The log gives "your hand" but not your name. Showdowns tell it, or else who could have held them."""
    if votes := Counter(filter(None, map(_showed_held_cards, hands))):
        return votes.most_common(1)[0][0]
    possible: set[str] | None = None
    for events in filter(_held, hands):
        seated = {_name(player) for event in events for _, player, _ in _STACK.findall(event)}
        showed_others = {name for name, cards in _shown(events) if not cards <= _held(events)}
        possible = (seated if possible is None else possible & seated) - showed_others
    return possible.pop() if possible and len(possible) == 1 else ""


def _held(events: Events) -> set[str]:
    return {
        card for event in events if event.startswith(_HELD) for card in _CARD.findall(event[len(_HELD) :])
    }


def _shown(events: Events) -> Iterator[tuple[str, set[str]]]:
    for event in events:
        if shown := re.match(rf"{_PLAYER} shows a (.*)", event):
            yield _name(shown[1]), set(_CARD.findall(shown[2]))


def _showed_held_cards(events: Events) -> str:
    return next((name for name, cards in _shown(events) if cards and cards <= _held(events)), "")


def _name(player: str) -> str:
    return player.rpartition(" @ ")[0]


def _cards(text: str) -> Cards:
    return spelling.cards(" ".join(_CARD.findall(text)))


def _seat(hand: Transcript, line: re.Match[str]) -> None:
    for seat, name, stack in _STACK.findall(line[0]):
        hand.seat(int(seat), name, amount(stack)).dealt_in = True


def _know_hero(hand: Transcript, line: re.Match[str]) -> None:
    held = [event[len(_HELD) :] for event in hand.lines if event.startswith(_HELD)]
    heroes = [player for player in hand.players if _name(player.name) == line[1]]
    if held and len(heroes) == 1:
        hand.hero = heroes[0]
        hand.show(heroes[0], _cards(held[0]), face_up=True)
    elif held:
        hand.note("the log does not tell which player you are")


def _know_big_blind(hand: Transcript, line: re.Match[str]) -> None:
    hand.big_blind = amount(line[1])


def _deal(hand: Transcript, line: re.Match[str]) -> None:
    hand.deal(STREETS.index(line[1].lower()), _cards(line[3]), int(bool(line[2])))


def _show(hand: Transcript, player: Occupant, rest: str) -> None:
    """Cards may be shown one at a time."""
    player.cards = tuple(dict.fromkeys(player.cards + _cards(rest)))
    hand.show(player, player.cards)


def _pay_side_bet(hand: Transcript, player: Occupant, rest: str) -> None:
    player.paid_aside -= amount(rest)
    vocabulary.named(hand, find(rf" to {_PLAYER}", rest)).paid_aside += amount(rest)
    hand.note("side bet")


_posting = vocabulary.posting
_ACTIONS: Rules[ActionRule] = Rules(
    {
        r"(?:posts an ante|(?:posts|calls|bets)(?=.*bomb pot))": _posting(Transcript.post_ante),
        r"posts a small blind": _posting(Transcript.post_small_blind),
        r"posts a big blind": _posting(Transcript.post_big_blind),
        r"posts a miss\w+ small blind": _posting(Transcript.post_missed),
        r"posts a miss\w+ big blind": _posting(Transcript.post_live),
        r"posts a straddle": _posting(Transcript.post_straddle),
        r"folds": vocabulary.fold,
        r"checks": vocabulary.check,
        r"calls": vocabulary.up_to("call"),
        r"bets|raises": vocabulary.up_to("raise"),
        r"shows a": _show,
        r"collected(?= \S+ from pot)|(?:gained|wins)(?= \d)": vocabulary.collect,
        r"paid(?=.* bounty to )": _pay_side_bet,
    }
)
_NOTICES: Rules[Notice] = Rules(
    {
        r"players? stacks:.*": _seat,
        r"the big blind is (.+)": _know_big_blind,
        r"the hero is (.*)": _know_hero,
        r"(flop|turn|river)( \(second \w+\))?:(.*)": _deal,
        rf"uncalled bet of (\S+) returned to {_PLAYER}": vocabulary.return_uncalled,
        r"-- ending hand": vocabulary.enter_summary,
    }
)
