"""The open Poker Hand History format (PHH): one TOML table to a hand."""

import operator
import re
from functools import lru_cache
from itertools import compress
from typing import Any

from engine.base.errors import InputError
from engine.base.tuples import maker
from engine.cards.deck import Cards, card_text, parse_cards
from engine.histories.played_hand import PlayedHand
from engine.histories.quick_toml import read_fields
from engine.histories.referee import (
    SLACK,
    Amounts,
    Betting,
    Move,
    Posts,
    check_cards,
    check_seat_count,
    referee,
    split_antes,
    tidy,
    tidy_all,
)
from engine.histories.showdown import winnings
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
_SEAT_NAMES = frozenset([*_SEATS, *(f"Anon{seat + 1}" for seat in range(10))])
_CLAIMS = {"fold", "stay", "raise"}
_STREET_OF_BOARD = {0: PREFLOP, 1: PREFLOP, 2: PREFLOP, 3: FLOP, 4: TURN}
_MOST_CHIPS = 10**15
_NUMBERS, _TEXTS = {int, float}, {str}
_NO_EXTRAS = (0, 0, 0, (), ())  # From `fees` to `idle_stacks`: what only the sites' own formats record.
_make_posts, _make_hand = maker(Posts), maker(PlayedHand)


def read_hand(text: str, ordinal: int = 0) -> PlayedHand:
    """One hand's fields, without the `[1]` above them."""
    fields = read_fields(text)
    if (variant := _required(fields, "variant")) != "NT":
        raise InputError(f"the game is not No-Limit Hold'em: the variant is {variant!r:.20}, not 'NT'")
    posts = _posts(fields)
    count = len(posts.stacks)
    moves, board, cards, face_up = _actions(fields, count)
    check_cards(cards, board)
    betting = referee(posts, moves, board)
    note = str(fields.get("_note", ""))
    won, rake = _result(fields, posts, betting, cards, settled_apart=bool(note) or len(board) > 5)
    site, hero = str(fields.get("venue") or "PHH"), fields.get("_hero")
    hero = hero - 1 if type(hero) is int and 1 <= hero <= count else None
    anonymous = not _SEAT_NAMES.isdisjoint(posts.names)
    number, table = str(fields.get("hand", "")), str(fields.get("table", ""))
    time = _time(fields) if "year" in fields else ""
    tournament = str(fields.get("event") or "tournament") if "level" in fields else ""
    currency = str(fields.get("currency_symbol") or fields.get("currency", ""))
    group = str(fields.get("_group", ""))
    play = (betting.actions, betting.board, cards, face_up, betting.put_in, won, betting.total_pot, rake)
    labels = (anonymous, number, time, table, tournament, currency, group, note.replace("_", " "), ordinal)
    return _make_hand((site, *posts, *play, count, hero, *_NO_EXTRAS, *labels))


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


def _amounts(values: Amounts, key: str, least: float = 0) -> Amounts:
    for value in values:
        if not least <= value <= _MOST_CHIPS:
            raise InputError(f"{key} holds {value!r:.30}, which is not a known amount of chips")
    return values


def _posts(fields: dict[str, Any]) -> Posts:
    stacks = _amounts(_numbers(fields, "starting_stacks"), "starting_stacks", least=SLACK)
    count = len(stacks)
    check_seat_count(count)
    antes, blinds, most, big_blind_seat, first = _forced_bets(
        _numbers(fields, "antes", count), _numbers(fields, "blinds_or_straddles", count)
    )
    min_bet = _required(fields, "min_bet")
    if type(min_bet) not in _NUMBERS or not 0 < min_bet <= _MOST_CHIPS:
        raise InputError(f"min_bet should be an amount above 0, not {min_bet!r:.30}")
    names = fields.get("players") or list(_SEATS)[:count]
    if type(names) is not list or len(names) != count:
        raise InputError(f"players should be a list of {count} names")

    if most > min(stacks):
        antes = tuple(map(min, antes, stacks))
        blinds = tuple(min(b, tidy(s - a)) for b, s, a in zip(blinds, stacks, antes, strict=True))
    antes, dead = split_antes(antes, stacks)
    return _make_posts((tuple(map(str, names)), stacks, antes, dead, blinds, min_bet, big_blind_seat, first))


@lru_cache(maxsize=256)
def _forced_bets(antes: Amounts, owed: Amounts) -> tuple[Amounts, Amounts, float, int, int]:
    """Antes and blinds by seat, a stack that covers any of them, the big blind's seat and who acts first."""
    _amounts(antes, "antes")
    _amounts(owed, "blinds_or_straddles", least=-_MOST_CHIPS)
    count = len(owed)
    if count == 2:  # Heads-up, the first player is the big blind, but the lists keep their usual order.
        antes, owed = antes[::-1], owed[::-1]
    # A negative blind is posted by a newcomer: it is live, but does not move the first turn.
    blinds = tuple(map(abs, owed))
    first = (count - owed[::-1].index(max(owed))) % count
    big_blind_seat = int(owed[1] > owed[0] or (count > 2 and owed[1] == owed[0]))
    return antes, blinds, max(antes) + max(blinds), big_blind_seat, first


@lru_cache(maxsize=2**14)
def _entry(text: str) -> tuple[str, int, Any]:
    """What an entry of `actions` does, to which seat, and with what cards or amount."""
    match text.partition("#")[0].split():
        case ["d", "dh", player, cards] if player in _SEATS:
            return "dealt", _SEATS[player], _TWO_CARDS.get(cards) or _hole_cards(cards)
        case ["d", "db", cards] if "?" not in cards:
            return "board", 0, _cards(cards)
        case [player, "cbr", amount] if player in _SEATS and _AMOUNT.fullmatch(amount):
            return "raise", _SEATS[player], int(amount) if amount.isdigit() else float(amount)
        case [player, "sm", *shown] if player in _SEATS:
            return "shown", _SEATS[player], _hole_cards("".join(shown))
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
    if "?" in text or text in ("", "-"):
        return ()
    cards = _cards(text)
    if len(cards) > 2:
        raise InputError(f"the game is not No-Limit Hold'em: a player holds {text!r:.20}")
    return cards if len(cards) == 2 else ()


def _actions(
    fields: dict[str, Any], count: int
) -> tuple[list[Move], Cards, tuple[Cards, ...], tuple[bool, ...]]:
    entries = _required(fields, "actions")
    if type(entries) is not list or not _TEXTS.issuperset(map(type, entries)):
        raise InputError("actions should be a list of texts")
    moves: list[Move] = []
    board: Cards = ()
    cards: list[Cards] = [()] * count
    face_up = [False] * count
    street = 0
    for index, (kind, seat, what) in enumerate(map(_entry, entries)):
        if seat >= count:
            raise InputError(f"{entries[index]!r:.40} names a player beyond the {count} who have stacks")
        if kind in _CLAIMS:
            moves.append((seat, kind, what, street, index))  # type: ignore[arg-type]
        elif kind == "dealt":
            if what or cards[seat]:
                cards[seat], face_up[seat] = what, bool(what)
        elif kind == "board":
            board += what
            street = _STREET_OF_BOARD.get(len(board), RIVER)
        elif kind == "shown":
            cards[seat] = cards[seat] or what
    return moves, board, tuple(cards), tuple(face_up)


def _result(
    fields: dict[str, Any], posts: Posts, betting: Betting, cards: tuple[Cards, ...], settled_apart: bool
) -> tuple[tuple[float, ...] | None, float]:
    """What each player won, and the rake."""
    count, pot = len(posts.stacks), betting.total_pot
    rake = fields.get("_rake")
    if rake is not None and (type(rake) not in _NUMBERS or not 0 <= rake <= pot):
        raise InputError(f"_rake should be an amount within the pot, not {rake!r:.30}")
    if "finishing_stacks" in fields:
        ends = _amounts(_numbers(fields, "finishing_stacks", count), "finishing_stacks")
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
    return None if settled_apart else winnings(betting.table, cards, betting.board, rake or 0), rake or 0


def _time(fields: dict[str, Any]) -> str:
    year, month, day = (fields.get(key, 1) for key in ("year", "month", "day"))
    if not all(type(part) is int for part in (year, month, day)):
        return ""
    return f"{year:04}-{month:02}-{day:02} {fields.get('time', '00:00:00')!s:.8}"
