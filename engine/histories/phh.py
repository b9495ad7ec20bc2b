"""The open Poker Hand History format (PHH): one TOML table to a hand."""

import math
import operator
import re
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from engine.base.errors import InputError
from engine.base.toml import read_toml
from engine.cards.deck import Cards, card_text, parse_cards
from engine.histories.clocks import utc_offset
from engine.histories.currencies import PLAY_MONEY, currency_named
from engine.histories.played_hand import SEAT_NAMES, PlayedHand
from engine.histories.referee import (
    CUT_SHORT,
    SLACK,
    Amounts,
    Betting,
    Move,
    Posts,
    check_cards,
    check_seat_count,
    referee,
    tidy,
    tidy_all,
)
from engine.histories.showdown import winnings, with_cash_outs
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN, chips_text

# Starting with a plain character, rather than `^`, makes the search several times as fast.
HEADER = re.compile(
    r"""\n(?P<phh>[ \t]*\[[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$)""", re.MULTILINE
)
SIGN = re.compile(
    r"""^[ \t]*["']?(?:variant|starting_stacks|blinds_or_straddles)["']?[ \t]*=""", re.MULTILINE
)

_AMOUNT = re.compile(r"\d{1,15}(\.\d*)?")
_ONE_CARD: dict[str, Cards] = {card_text(card): (card,) for card in range(52)}
_TWO_CARDS = {a + b: first + second for a, first in _ONE_CARD.items() for b, second in _ONE_CARD.items()}
_SEATS = {f"p{seat + 1}": seat for seat in range(10)}
_CLAIMS = {"fold", "stay", "raise"}
_STREET_OF_BOARD = {0: PREFLOP, 1: PREFLOP, 2: PREFLOP, 3: FLOP, 4: TURN}
_MOST_CHIPS = 10**15
_NUMBERS, _TEXTS = {int, float}, {str}
_USUAL_STACK = 100  # In big blinds.
_DEALT, _SHOWN, _MUCKED = "dealt", "shown", "mucked"


class _Play(NamedTuple):
    moves: list[Move]
    board: Cards
    cards: tuple[Cards, ...]
    face_up: tuple[bool, ...]
    mucked: list[int]


def read_hand(text: str, ordinal: int = 0) -> PlayedHand:
    """One hand's fields, without the `[1]` above them."""
    fields = _fields(text)
    if (variant := _required(fields, "variant")) != "NT":
        raise InputError(f"the game is not No-Limit Hold'em: the variant is {variant!r:.20}, not 'NT'")
    posts, min_bet = _posts(fields)
    count = len(posts.stacks)
    play = _actions(fields, count)
    check_cards(play.cards, play.board)
    bomb_pot = not any(posts.blinds) and bool(play.moves) and play.moves[0][3] > PREFLOP
    betting = referee(posts, play.moves, play.board, min_bet=min_bet, bomb_pot=bomb_pot, may_stop=True)
    note = str(fields.get("_note", "")).replace("_", " ")
    won, rake = _result(fields, posts, betting, play, settled_apart=bool(note) or len(play.board) > 5)
    if math.inf in posts.stacks:
        posts = posts._replace(stacks=_likely_stacks(posts, betting))
        note = ", ".join(filter(None, [note, "stacks that were not recorded are taken to be deep"]))
    venue, hero, number = fields.get("venue"), fields.get("_hero"), str(fields.get("hand", ""))
    hero = hero - 1 if type(hero) is int and 1 <= hero <= count else None
    named = [seat for seat, name in enumerate(posts.names) if name not in SEAT_NAMES]
    time = _time(fields) if "year" in fields else ""
    # A day without an hour is not a moment, and stays that day in every zone.
    zone = "time" in fields and (fields.get("time_zone") or fields.get("time_zone_abbreviation"))
    money = fields.get("currency") or fields.get("currency_symbol")
    currency = currency_named(str(money)) if money else ""
    hand = PlayedHand(
        str(venue or "PHH"),
        *posts,
        betting.actions,
        betting.board,
        play.cards,
        play.face_up,
        betting.put_in,
        won,
        betting.total_pot,
        rake,
        count,
        hero,
        anonymous=not named or named == [hero],
        number=number,
        time=time,
        table=str(fields.get("table", "")),
        tournament=str(fields.get("event") or "tournament") if "level" in fields else "",
        currency="" if currency == PLAY_MONEY else currency,
        group=str(fields.get("_group", "")),
        note=note,
        ordinal=ordinal,
        stops_early=betting.stops_early,
        bomb_pot=bomb_pot,
        min_bet=min_bet,
        own_number=bool(venue and number),
        utc_offset=utc_offset(time, str(zone)) if zone else None,
        play_money=currency == PLAY_MONEY,
    )
    return with_cash_outs(hand)


def _fields(text: str) -> dict[str, Any]:
    try:
        return read_toml(text)
    except InputError as error:  # Its lines are counted from the hand's first, not the file's.
        raise InputError(f"the hand {error.cause.replace('at line', 'at its line', 1)}") from None


def _required(fields: dict[str, Any], key: str) -> Any:
    if key not in fields:
        raise InputError(f"{key} is missing")
    return fields[key]


def _numbers(fields: dict[str, Any], key: str, count: int | None = None) -> Amounts:
    values = fields.get(key)
    if type(values) is not list or not _NUMBERS.issuperset(map(type, values)):
        _required(fields, key)
        raise InputError(f"{key} should be a list of amounts")
    if count is not None and len(values) != count:
        raise InputError(f"{key} has {len(values)} amounts for {count} players")
    return tuple(values)


def _amounts(values: Amounts, key: str, least: float = 0, may_be_unknown: bool = False) -> Amounts:
    for value in values:
        if not least <= value <= _MOST_CHIPS and not (may_be_unknown and value == math.inf):
            raise InputError(f"{key} holds {value!r:.30}, which is not a known amount of chips")
    return values


def _posts(fields: dict[str, Any]) -> tuple[Posts, float]:
    """And the smallest bet, if it is not the big blind."""
    stacks = _amounts(_numbers(fields, "starting_stacks"), "starting_stacks", SLACK, may_be_unknown=True)
    count = len(stacks)
    check_seat_count(count)
    min_bet = _required(fields, "min_bet")
    if type(min_bet) not in _NUMBERS or not 0 < min_bet <= _MOST_CHIPS:
        raise InputError(f"min_bet should be an amount above 0, not {min_bet!r:.30}")
    antes, lost, blinds, big_blind, big_blind_seat, first = _forced_bets(
        _numbers(fields, "antes", count), _numbers(fields, "blinds_or_straddles", count), min_bet
    )
    trimmed = fields.get("ante_trimming_status") is True
    if trimmed:  # As with a bet, what no one matches goes back.
        antes = tuple(min(ante, sorted(antes)[-2]) for ante in antes)
    if max(antes) + max(lost) + max(blinds) >= min(stacks):
        antes = tuple(map(min, antes, stacks))
        left = tidy_all(map(operator.sub, stacks, antes))
        if blinds[big_blind_seat] == left[big_blind_seat]:  # Some files list only what a short stack posted.
            big_blind = max(big_blind, min_bet)
        blinds = tuple(map(min, blinds, left))
        lost = tuple(map(min, lost, tidy_all(map(operator.sub, left, blinds))))
    if not trimmed and min(antes) != max(antes):  # Untrimmed antes all go to the main pot.
        antes, lost = (0,) * count, tidy_all(map(operator.add, antes, lost))
    posts = Posts(_names(fields, count), stacks, antes, lost, blinds, big_blind, big_blind_seat, first)
    return posts, 0 if min_bet == big_blind else min_bet


def _names(fields: dict[str, Any], count: int) -> tuple[str, ...]:
    """A player whose name is unknown, or is someone else's too, goes by the seat."""
    listed = fields.get("players") or [""] * count
    if type(listed) is not list or len(listed) != count:
        raise InputError(f"players should be a list of {count} names")
    names = [" ".join(str(name).split()) for name in listed]
    if all(names) and len(set(names)) == count:
        return tuple(names)
    return tuple(
        name if name and name not in _SEATS and names.count(name) == 1 else seat
        for name, seat in zip(names, _SEATS, strict=False)
    )


@lru_cache(maxsize=256)
def _forced_bets(
    antes: Amounts, owed: Amounts, min_bet: float
) -> tuple[Amounts, Amounts, Amounts, float, int, int]:
    """Antes, dead blinds and live ones by seat; the big blind and its seat; and who acts first."""
    _amounts(antes, "antes")
    _amounts(owed, "blinds_or_straddles", least=-_MOST_CHIPS)
    count = len(owed)
    small, big = owed[:2]
    big_blind = big if big > 0 and big >= small else max(small, min_bet)
    if count == 2:  # Heads-up, the first player is the big blind, but the lists keep their usual order.
        antes, owed = antes[::-1], owed[::-1]
    # A negative blind is posted by a newcomer. It does not move the first turn, and is live up to the bet.
    level = max(*owed, big_blind)
    blinds = tuple(min(abs(blind), level) for blind in owed)
    dead = tidy_all(abs(blind) - live for blind, live in zip(owed, blinds, strict=True))
    first = (count - owed[::-1].index(max(owed))) % count
    big_blind_seat = int(owed[1] > owed[0] or (count > 2 and owed[1] == owed[0]))
    return antes, dead, blinds, big_blind, big_blind_seat, first


def _likely_stacks(posts: Posts, betting: Betting) -> Amounts:
    """In place of `inf`: the usual buy-in, or more where the betting shows that the stack was deeper."""
    most = max(map(operator.add, betting.table.paid, betting.table.bets)) + max(posts.dead)
    deep = tidy(max(_USUAL_STACK * posts.big_blind, 2 * most))
    return tuple(deep if stack == math.inf else stack for stack in posts.stacks)


@lru_cache(maxsize=2**14)
def _entry(text: str) -> tuple[str, int, Any]:
    """What an entry of `actions` does, to which seat, and with what cards or amount."""
    match text.partition("#")[0].split():
        case ["d", "dh", player, cards] if player in _SEATS:
            return _DEALT, _SEATS[player], _TWO_CARDS.get(cards) or _hole_cards(cards)
        case ["d", "db", cards] if "?" not in cards:
            return "board", 0, _cards(cards)
        case [player, "cbr", amount] if player in _SEATS and _AMOUNT.fullmatch(amount):
            return "raise", _SEATS[player], int(amount) if amount.isdigit() else float(amount)
        case [player, "sm"] if player in _SEATS:
            return _MUCKED, _SEATS[player], ()
        case [player, "sm", *shown] if player in _SEATS:
            return _SHOWN, _SEATS[player], _hole_cards("".join(shown))
        case [player, "f" | "cc" as do] if player in _SEATS:
            return "fold" if do == "f" else "stay", _SEATS[player], 0
        case []:
            return "", 0, None
    raise InputError(f"{text!r:.40} is not an action of No-Limit Hold'em")


def _cards(text: str) -> Cards:
    try:
        return (
            _ONE_CARD[text[:2]] + _TWO_CARDS[text[2:]]
            if len(text) > 4
            else _TWO_CARDS.get(text) or _ONE_CARD[text]
        )
    except KeyError:
        return parse_cards(text)


def _hole_cards(text: str) -> Cards:
    """Those that are known, which may be only one."""
    known = "".join(card for card in re.findall("..?", text) if "?" not in card) if "?" in text else text
    return () if known in ("", "-") else _cards(known)


def _actions(fields: dict[str, Any], count: int) -> _Play:
    entries = _required(fields, "actions")
    if type(entries) is not list or not _TEXTS.issuperset(map(type, entries)):
        raise InputError("actions should be a list of texts")
    moves: list[Move] = []
    board: Cards = ()
    cards: list[Cards] = [()] * count
    face_up = [False] * count
    mucked: list[int] = []
    street = 0
    for index, (kind, seat, what) in enumerate(map(_entry, entries)):
        if seat >= count:
            raise InputError(f"{entries[index]!r:.40} names a player beyond the {count} who have stacks")
        if kind in _CLAIMS:
            moves.append((seat, kind, what, street, index))  # type: ignore[arg-type]
        elif kind == _DEALT:
            if what:
                cards[seat] += what
                face_up[seat] = len(cards[seat]) == 2
        elif kind == "board":
            board += what
            street = _STREET_OF_BOARD.get(len(board), RIVER)
        elif kind == _SHOWN and not face_up[seat]:
            cards[seat] = what if len(what) > 1 else tuple(dict.fromkeys(cards[seat] + what))
        elif kind == _MUCKED:
            mucked.append(seat)
    if (most := max(map(len, cards))) > 2:
        raise InputError(f"the game is not No-Limit Hold'em: a player holds {most} cards")
    return _Play(
        moves, board, tuple([held if len(held) == 2 else () for held in cards]), tuple(face_up), mucked
    )


def _result(
    fields: dict[str, Any], posts: Posts, betting: Betting, play: _Play, settled_apart: bool
) -> tuple[tuple[float, ...] | None, float]:
    """What each player won, and the rake."""
    count, pot = len(posts.stacks), betting.total_pot
    ends: Amounts = ()
    if "finishing_stacks" in fields:
        ends = _amounts(_numbers(fields, "finishing_stacks", count), "finishing_stacks", may_be_unknown=True)
    if betting.stops_early:
        if any(
            end > start - put_in + SLACK
            for end, start, put_in in zip(ends, posts.stacks, betting.put_in, strict=False)
        ):
            raise InputError(f"{CUT_SHORT}: finishing_stacks pay a pot that the actions leave undecided")
        return None, 0
    rake = fields.get("_rake")
    if rake is not None and (type(rake) not in _NUMBERS or not 0 <= rake <= pot):
        raise InputError(f"_rake should be an amount within the pot, not {rake!r:.30}")
    if ends and math.inf not in ends and math.inf not in posts.stacks:
        won = tidy_all(map(operator.add, map(operator.sub, ends, posts.stacks), betting.put_in))
        paid = sum(won)
        kept = tidy(pot - paid)
        odd_chips = posts.big_blind / 2
        folded_winner = paid > sum(compress(won, betting.table.live)) + SLACK
        if min(won) < -SLACK or folded_winner or kept < -odd_chips or abs(kept - (rake or kept)) > odd_chips:
            raise InputError(f"finishing_stacks do not fit the replayed pot of {chips_text(pot)}")
        return won, max(kept, 0) if rake is None else rake
    if "winnings" in fields:
        listed = _amounts(_numbers(fields, "winnings", count), "winnings")
        if 0 < sum(listed) <= pot + SLACK:
            return listed, round(pot - sum(listed), 6) if rake is None else rake
    if settled_apart:
        return None, rake or 0
    return winnings(betting.table, play.cards, betting.board, rake or 0, play.mucked), rake or 0


def _time(fields: dict[str, Any]) -> str:
    year, month, day = (fields.get(key, 1) for key in ("year", "month", "day"))
    if not all(type(part) is int for part in (year, month, day)):
        return ""
    return f"{year:04}-{month:02}-{day:02} {fields.get('time', '00:00:00')!s:.8}"
