"""The open Poker Hand History format (PHH): one TOML table to a hand."""

import re
from functools import lru_cache
from itertools import compress
from typing import Any

from engine.base.errors import InputError
from engine.cards.deck import Cards, card_text, parse_cards
from engine.histories.played_hand import PlayedHand
from engine.histories.quick_toml import read_fields
from engine.histories.referee import (
    SLACK,
    Betting,
    Move,
    Posts,
    check_cards,
    check_seat_count,
    referee,
    split_antes,
    tidy,
)
from engine.histories.showdown import winnings
from engine.table.betting import chips_text

HEADER = re.compile(
    r"""(?P<phh>^[ \t]*\[[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$)""", re.MULTILINE
)
SIGN = re.compile(
    r"""^[ \t]*["']?(?:variant|starting_stacks|blinds_or_straddles)["']?[ \t]*=""", re.MULTILINE
)

_AMOUNT = re.compile(r"\d{1,15}(\.\d*)?")
_DECK = {card_text(card): card for card in range(52)}
_SEATS = {f"p{seat + 1}": seat for seat in range(10)}
_SEAT_NAMES = frozenset([*_SEATS, *(f"Anon{seat + 1}" for seat in range(10))])
_MOST_CHIPS = 1e15
_NUMBERS = {int, float}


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
    hero = fields.get("_hero")
    return PlayedHand(
        str(fields.get("venue") or "PHH"),
        *posts,
        betting.actions,
        betting.board,
        cards,
        face_up,
        betting.put_in,
        won,
        betting.total_pot,
        rake,
        count,
        hero=hero - 1 if type(hero) is int and 1 <= hero <= count else None,
        anonymous=not _SEAT_NAMES.isdisjoint(posts.names),
        number=str(fields.get("hand", "")),
        time=_time(fields) if "year" in fields else "",
        table=str(fields.get("table", "")),
        tournament=str(fields.get("event") or "tournament") if "level" in fields else "",
        currency=str(fields.get("currency_symbol") or fields.get("currency", "")),
        group=str(fields.get("_group", "")),
        note=note.replace("_", " "),
        ordinal=ordinal,
    )


def _required(fields: dict[str, Any], key: str) -> Any:
    if key not in fields:
        raise InputError(f"{key} is missing")
    return fields[key]


def _amounts(fields: dict[str, Any], key: str, count: int | None = None, least: float = 0) -> list[float]:
    values = _required(fields, key)
    if type(values) is not list or not _NUMBERS.issuperset(map(type, values)):
        raise InputError(f"{key} should be a list of amounts")
    if count is not None and len(values) != count:
        raise InputError(f"{key} has {len(values)} amounts for {count} players")
    for value in values:
        if not least <= value <= _MOST_CHIPS:
            raise InputError(f"{key} holds {value!r:.30}, which is not a known amount of chips")
    return values


def _posts(fields: dict[str, Any]) -> Posts:
    stacks = _amounts(fields, "starting_stacks", least=SLACK)
    count = len(stacks)
    check_seat_count(count)
    antes = _amounts(fields, "antes", count)
    owed = _amounts(fields, "blinds_or_straddles", count, -_MOST_CHIPS)
    min_bet = _required(fields, "min_bet")
    if type(min_bet) not in _NUMBERS or not 0 < min_bet <= _MOST_CHIPS:
        raise InputError(f"min_bet should be an amount above 0, not {min_bet!r:.30}")
    names = fields.get("players") or list(_SEATS)[:count]
    if type(names) is not list or len(names) != count:
        raise InputError(f"players should be a list of {count} names")
    if count == 2:  # Heads-up, the first player is the big blind, but the lists keep their usual order.
        antes, owed = antes[::-1], owed[::-1]

    # A negative blind is posted by a newcomer: it is live, but does not move the first turn.
    blinds = tuple(map(abs, owed))
    if max(antes) + max(blinds) > min(stacks):
        antes = list(map(min, antes, stacks))
        blinds = tuple(min(b, tidy(s - a)) for b, s, a in zip(blinds, stacks, antes, strict=True))
    first = (count - owed[::-1].index(max(owed))) % count
    big_blind_seat = int(owed[1] > owed[0] or (count > 2 and owed[1] == owed[0]))
    posted = split_antes(antes, stacks)
    return Posts(tuple(map(str, names)), tuple(stacks), *posted, blinds, min_bet, big_blind_seat, first)


@lru_cache(maxsize=2**14)
def _entry(text: str) -> tuple[str, int, Any]:
    """What an entry of `actions` does, to which seat, and with what cards or amount."""
    match text.partition("#")[0].split():
        case ["d", "dh", player, cards] if player in _SEATS:
            return "dealt", _SEATS[player], _hole_cards(cards)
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
        return tuple([_DECK[text[at : at + 2]] for at in range(0, len(text), 2)])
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
    if type(entries) is not list or not {str}.issuperset(map(type, entries)):
        raise InputError("actions should be a list of texts")
    moves: list[Move] = []
    board: Cards = ()
    cards: list[Cards] = [()] * count
    face_up = [False] * count
    street = 0
    for index, (kind, seat, what) in enumerate(map(_entry, entries)):
        if seat >= count:
            raise InputError(f"{entries[index]!r:.40} names a player beyond the {count} who have stacks")
        if kind == "dealt":
            cards[seat], face_up[seat] = what, bool(what)
        elif kind == "board":
            board += what
            street = max(min(len(board), 5) - 2, 0)
        elif kind == "shown":
            cards[seat] = cards[seat] or what
        elif kind:
            moves.append((seat, kind, what, street, index))  # type: ignore[arg-type]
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
        ends = zip(_amounts(fields, "finishing_stacks", count), posts.stacks, betting.put_in, strict=True)
        won = tuple([tidy(end - start + put_in) for end, start, put_in in ends])
        kept = tidy(pot - sum(won))
        odd_chips = posts.big_blind / 2
        folded_winner = sum(won) > sum(compress(won, betting.table.live)) + SLACK
        if min(won) < -SLACK or folded_winner or kept < -odd_chips or abs(kept - (rake or kept)) > odd_chips:
            raise InputError(f"finishing_stacks do not fit the replayed pot of {chips_text(pot)}")
        return won, max(kept, 0) if rake is None else rake
    if "winnings" in fields and 0 < sum(listed := _amounts(fields, "winnings", count)) <= pot + SLACK:
        return tuple(listed), round(pot - sum(listed), 6) if rake is None else rake
    return None if settled_apart else winnings(betting.table, cards, betting.board, rake or 0), rake or 0


def _time(fields: dict[str, Any]) -> str:
    year, month, day = (fields.get(key, 1) for key in ("year", "month", "day"))
    if not all(type(part) is int for part in (year, month, day)):
        return ""
    return f"{year:04}-{month:02}-{day:02} {fields.get('time', '00:00:00')!s:.8}"
