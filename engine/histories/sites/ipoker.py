"""iPoker's XML: a session's heading, then an element to a hand. It states neither pot nor rake."""

import contextlib
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.histories.blocks import split_at
from engine.histories.currencies import PLAY_MONEY, currency_in, currency_named
from engine.histories.referee import CUT_SHORT, Claim
from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Room, other_game
from engine.histories.sites.prices import cash_in, read_price
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript
from engine.histories.summary import Summary
from engine.table.betting import STREETS

SIGN = re.compile(r"<session\s[^>]*sessioncode|<game\s[^>]*gamecode")
ROOM = Room("iPoker", ends_with="winner", wins_hold_uncalled=True)

_PARTS = re.compile(r"(?P<session><session\b)|(?P<game><game(?=\s|$))", re.MULTILINE)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_NO_LIMIT = re.compile(r"(?i)\s*hold.?em (?:NL|SL|БЛ|no limit)\b(.*)")
# By an action's `type`. Others, such as sitting out, move no chips.
_POSTS = {"1": Transcript.post_small_blind, "15": Transcript.post_ante}
_CLAIMS: dict[str, Claim] = {
    "0": "fold",
    "3": "call",
    "4": "check",
    "5": "raise",
    "6": "raise",
    "7": "all-in",
}
_RAISE_TO, _SITS_OUT = "23", ("8", "9")


def split(pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each hand under its session's heading. A file that is still being written has no closing tag."""
    heading = ""
    for line, text, part in split_at(_PARTS, pieces):
        if part == "session":
            heading = find(r"(?s)(<general>.*</general>)", text)
        elif part:
            game, end, _ = text.partition("</game>")
            yield line, f"<session>{heading}{game}{end}</session>"


def transcribe(text: str, hand: Transcript) -> None:
    try:  # Only elements get here, with no declarations, so there are no entities to expand.
        session = ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", text.replace("\xa0", " ")))
    except ElementTree.ParseError as error:
        raise InputError(f"{CUT_SHORT}, or is not valid XML: {str(error).partition(':')[0]}") from None
    game = session.find("game")
    if game is None or session.find("general") is None:
        raise InputError(f"{CUT_SHORT}: its session's heading is missing")
    _read_heading(session, game, hand)
    for element in game.iter("player"):
        player = hand.seat(_whole(element, "seat"), element.get("name", ""), amount(element.get("chips", "")))
        player.collected = amount(element.get("win") or "0")
        if element.get("dealer") == "1":
            hand.button = player.seat
        if player.name == _text(session, "general/nickname"):
            hand.hero = player
    for street in game.iter("round"):
        for cards in street.iter("cards"):
            if (kind := cards.get("type", "").lower()) == "pocket":
                hand.show(_actor(hand, cards), _cards(cards), face_up=True)
            elif kind in STREETS[1:]:
                hand.deal(STREETS.index(kind), _cards(cards))
        for action in sorted(street.iter("action"), key=lambda action: _whole(action, "no")):
            _act(hand, _actor(hand, action), action.get("type", ""), amount(action.get("sum") or "0"))
    finish(hand)


def finish(hand: Transcript) -> None:
    hand.keep_only_hero_face_up()
    hand.anonymous = sum(bool(re.fullmatch(r"Player \d+", each.name)) for each in hand.players) > 1


def _read_heading(session: Element, game: Element, hand: Transcript) -> None:
    kind = _text(session, "general/gametype")
    if not (stakes := _NO_LIMIT.match(kind)):
        raise other_game(kind)
    hand.number, hand.table = game.get("gamecode", ""), _text(session, "general/tablename")
    vocabulary.read_time(hand, _text(game, "general/startdate"))
    hand.play_money = _text(session, "general/mode").lower() in ("fun", "play", "freeplay")
    vocabulary.read_stakes(hand, stakes[1])
    if (level := _text(game, "general/bigblind")) and not hand.big_blind:
        hand.big_blind = amount(level)
    code, title = _text(session, "general/tournamentcode"), _text(session, "general/tournamentname")
    if code or title or not stakes[1].strip():
        hand.tournament = code or find(r", (\d+)", hand.table) or title or "tournament"
        with contextlib.suppress(InputError):  # The hand is sound without it.
            hand.stated = _stated(session).but(name=title or None)
    else:
        table, account = (_text(session, f"general/{name}") for name in ("tablecurrency", "currency"))
        hand.currency = currency_named(table) or currency_in(stakes[1]) or currency_named(account)


def _stated(session: Element) -> Summary:
    """The session's heading has the result once the user is out."""
    whole, place, won = (_text(session, f"general/{name}") for name in ("totalbuyin", "place", "win"))
    price = read_price(whole) if whole else Summary()
    if price.currency == PLAY_MONEY:  # Its sign may be left out.
        price = price.but(currency=currency_named(_text(session, "general/currency")) or None)
    return price.but(place=int(place), prize=cash_in(won)) if place.isdecimal() and int(place) else price


def post_big_blind(hand: Transcript, player: Occupant, chips: float) -> None:
    """A second one is a newcomer's, with any dead small blind in the same sum."""
    (hand.post_to_enter if hand.big_poster else hand.post_big_blind)(player, chips)


def _act(hand: Transcript, player: Occupant, kind: str, chips: float) -> None:
    if kind == "2":
        post_big_blind(hand, player, chips)
    elif kind in _POSTS:
        _POSTS[kind](hand, player, chips)
    elif kind == _RAISE_TO:
        hand.act(player, "raise", chips - player.bet)
    elif kind in _CLAIMS:
        hand.act(player, _CLAIMS[kind], chips)
    elif kind in _SITS_OUT:
        player.has_left = True


def _actor(hand: Transcript, element: Element) -> Occupant:
    return vocabulary.named(hand, " ".join(element.get("player", "").split()))


def _cards(element: Element) -> Cards:
    return spelling.cards(rank_first(element.text or ""))


def rank_first(cards: str) -> str:
    """iPoker puts the suit first, and `X` is a card that was not seen."""
    return " ".join(card[1:] + card[0] for card in cards.split() if card != "X")


def _text(element: Element, path: str) -> str:
    return " ".join(element.findtext(path, "").split())


def _whole(element: Element, name: str) -> int:
    return int(amount(element.get(name, "")))
