"""Open Hand History: one JSON object to a hand, as trackers and converters write it."""

import json
import re
from collections.abc import Iterator

import msgspec

from engine.base.errors import InputError
from engine.histories.blocks import split_at
from engine.histories.currencies import currency_named
from engine.histories.referee import CUT_SHORT, Claim
from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Room, other_game
from engine.histories.sites.transcript import Occupant, Transcript
from engine.histories.summary import Summary
from engine.table.betting import STREETS

SIGN = re.compile(r'(?P<hand>"ohh"\s*:)')
ROOM = Room("Open Hand History", pot_may_be_raked=True)

_CLAIMS: dict[str, Claim] = {
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "raise",
    "raise": "raise",
}
_POSTS = {
    "post ante": Transcript.post_ante,
    "post sb": Transcript.post_small_blind,
    "post bb": Transcript.post_big_blind,
    "post dead": Transcript.post_missed,
    "post extra blind": Transcript.post_to_enter,
    "straddle": Transcript.post_straddle,
}
_MOST_CHIPS = 10**15

Id = int | str
Chips = float | None


class _Player(msgspec.Struct):
    id: Id
    seat: int
    starting_stack: float
    name: str | int | None = None
    player_bounty: Chips = None


class _Action(msgspec.Struct):
    action: str
    player_id: Id | None = None
    amount: Chips = None
    cards: list[str] | None = None


class _Round(msgspec.Struct):
    street: str
    cards: list[str] | None = None
    actions: list[_Action] | None = None


class _Win(msgspec.Struct):
    player_id: Id
    win_amount: Chips = None
    cashout_amount: Chips = None
    bonus_amount: Chips = None


class _Pot(msgspec.Struct):
    amount: float
    rake: Chips = None
    jackpot: Chips = None
    player_wins: list[_Win] | None = None


class _Limit(msgspec.Struct):
    bet_type: str = "NL"
    bet_cap: Chips = None


class _Tournament(msgspec.Struct):
    tournament_number: Id | None = None
    name: str | None = None
    currency: str | None = None
    buyin_amount: Chips = None
    bounty_fee_amount: Chips = None
    fee_amount: Chips = None


class _Hand(msgspec.Struct):
    game_type: str
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]
    bet_limit: _Limit | None = None
    site_name: str | None = None
    game_number: Id | None = None
    start_date_utc: str | None = None
    table_name: Id | None = None
    currency: str | None = None
    tournament: bool | None = None
    tournament_info: _Tournament | None = None
    dealer_seat: int | None = None
    small_blind_amount: Chips = None
    big_blind_amount: Chips = None
    hero_player_id: Id | None = None


def split(pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
    """At each hand's key, so that it does not matter whether hands are on lines, in a list or apart."""
    return ((line, text) for line, text, header in split_at(SIGN, pieces) if header)


def transcribe(text: str, hand: Transcript) -> None:
    record = _parsed(text)
    _read_heading(record, hand)
    by_id = {
        str(player.id): hand.seat(player.seat, str(player.name or ""), _chips(player.starting_stack))
        for player in record.players
    }

    def with_id(known_as: Id | None) -> Occupant:
        if str(known_as) not in by_id:
            raise InputError(f"no player has the id {known_as!r:.30}")
        return by_id[str(known_as)]

    for each in record.players:
        with_id(each.id).bounty = _chips(each.player_bounty)
    hand.hero = by_id.get(str(record.hero_player_id))
    for street in record.rounds:
        if street.cards and (name := street.street.lower()) in STREETS[1:]:
            hand.deal(STREETS.index(name), spelling.cards(" ".join(street.cards)))
        for action in street.actions or ():
            if action.action.lower() in ("add to pot", "added to pot"):
                hand.add_house_chips(_chips(action.amount))
            else:
                _act(hand, with_id(action.player_id), action)
    hand.keep_only_hero_face_up()

    hand.stated_pot = _chips(sum(pot.amount for pot in record.pots))
    hand.fees = _chips(sum(pot.jackpot or 0 for pot in record.pots))
    if any(pot.rake is not None for pot in record.pots):
        hand.rake = _chips(sum(pot.rake or 0 for pot in record.pots))
    for win in (win for pot in record.pots for win in pot.player_wins or ()):
        winner = with_id(win.player_id)
        winner.collected += _chips(win.win_amount)
        if win.bonus_amount:
            winner.paid_aside += _chips(win.bonus_amount)
            hand.note("bonus")
        if win.cashout_amount:
            winner.cashed_out = (winner.cashed_out or 0) + _chips(win.cashout_amount)
            hand.note("cash out")


def _parsed(text: str) -> _Hand:
    try:
        fields, _ = json.JSONDecoder().raw_decode(text.replace("\xa0", " ").partition(":")[2].lstrip())
        msgspec.json.encode(fields)  # Refuses half of a character, which could not be stored.
        return msgspec.convert(fields, _Hand, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"the hand is not a valid Open Hand History: {error!s:.200}") from None
    except (ValueError, RecursionError, OverflowError) as error:
        raise InputError(f"{CUT_SHORT}, or is not valid JSON: {error!s:.200}") from None


def _read_heading(record: _Hand, hand: Transcript) -> None:
    limit, event = record.bet_limit or _Limit(), record.tournament_info or _Tournament()
    if not re.fullmatch(r"(?i)hold.?em", record.game_type) or limit.bet_type.upper() != "NL":
        raise other_game(f"{record.game_type} {limit.bet_type}")
    hand.site, hand.number = record.site_name or "", str(record.game_number or "")
    hand.own_number = True  # Converters count from 1 under a real site's name.
    hand.table, hand.currency = str(record.table_name or ""), currency_named(record.currency or "")
    vocabulary.read_time(hand, record.start_date_utc or "", usual_zone="UTC")
    if record.tournament:
        hand.tournament = str(event.tournament_number or event.name or "tournament")
        hand.stated = Summary(name=event.name or None)
        if event.buyin_amount is not None:
            hand.stated = hand.stated.but(
                currency=currency_named(event.currency or "") or hand.currency or None,
                buy_in=_chips(event.buyin_amount),
                bounty=_chips(event.bounty_fee_amount),
                fee=_chips(event.fee_amount),
            )
    hand.small_blind, hand.big_blind = _chips(record.small_blind_amount), _chips(record.big_blind_amount)
    hand.button, hand.cap = record.dealer_seat, _chips(limit.bet_cap) or None


def _act(hand: Transcript, player: Occupant, action: _Action) -> None:
    verb, chips = action.action.lower(), _chips(action.amount)
    if verb in _POSTS:
        _POSTS[verb](hand, player, chips)
    elif verb in _CLAIMS:
        # The standard gives the chips added, but some converters give a raise's total.
        total = verb == "raise" and player.bet > 0 and hand.reads_otherwise()
        added = chips - player.bet if total else chips
        hand.act(player, _CLAIMS[verb], 0 if verb in ("fold", "check") else added)
    elif action.cards:
        known = [card for card in action.cards if card.strip("?Xx*")]
        hand.show(player, spelling.cards(" ".join(known)), face_up=verb.startswith("dealt"))


def _chips(amount: Chips) -> float:
    if not 0 <= (amount := round(amount or 0, 6)) <= _MOST_CHIPS:
        raise InputError(f"{amount!r:.30} is not an amount")
    return int(amount) if amount == int(amount) else amount
