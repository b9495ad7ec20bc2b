"""What can be put right in a hand that a library of version 1 or 2 holds, and what only its file tells."""

from engine.histories.currencies import PLAY_MONEY, currency_named
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.histories.showdown import winnings, with_cash_outs
from engine.histories.sites.converted import app_of_table

DOUBTS = ("time zone", "currency", "real or play money", "site", "cash or tournament", "result", "cash-out")

_IN_UTC = ("Winamax", "Unibet")
_NO_ZONE_STATED = ("GGPoker", "ClubGG", "888poker", "iPoker", "WPN", "Live")
_WPN_NEW_FORMAT = "2019-06"  # From then on its hands are in UTC.
_COPIED = ("PokerStars", "PokerStars layout", "partypoker")  # Layouts that other rooms' hands are written in.
_UNBALANCED = "the winnings do not add up to the pot"


def upgraded(hand: PlayedHand) -> PlayedHand:
    """As today's readers would give it, so far as the stored hand tells."""
    if was_for_study(hand):
        return hand
    righted = with_cash_outs(_in_its_money(_with_result(_in_its_room(hand))))
    return righted._replace(utc_offset=0 if _is_in_utc(hand) else None, doubts=_doubts(hand))


def _in_its_room(hand: PlayedHand) -> PlayedHand:
    if hand.site in _COPIED:
        return hand._replace(site=app_of_table(hand.table) or hand.site)
    # Only in a tournament does WPN leave a table without a name.
    if hand.site == "WPN" and not (hand.table or hand.tournament or hand.rake) and hand.big_blind >= 10:
        return hand._replace(tournament="tournament", group="tournament", currency="")
    return hand


def _in_its_money(hand: PlayedHand) -> PlayedHand:
    currency = currency_named(hand.currency)
    if hand.site == "WPN":
        play_money = hand.table.partition(" ")[0] == "PM"
    elif hand.site in ("PokerStars", "Ignition", "Winamax") and not (hand.own_number or _is_phh(hand)):
        play_money = not (hand.tournament or currency)  # These sites give real money its sign.
    else:
        play_money = currency == PLAY_MONEY
    return hand._replace(currency="" if play_money else currency, play_money=play_money)


def _with_result(hand: PlayedHand) -> PlayedHand:
    """Winnings that were stated before the rake were dropped, but the cards say who won."""
    if (hand.site, hand.note) != ("PokerStars layout", _UNBALANCED):
        return hand
    won = winnings(final_table(hand), hand.cards, hand.board, hand.rake + hand.fees) if hand.rake else None
    return hand._replace(won=won, note="") if won else hand


def was_for_study(hand: PlayedHand) -> bool:
    """Hands entered or written as notes are filed under Live. A site's hand that was pasted left no sign."""
    return hand.site == "Live" and not hand.number


def _is_phh(hand: PlayedHand) -> bool:
    """Whatever site it names. Every other reader groups hands by tournament, or by table and day."""
    return hand.site == "PHH" or hand.group not in (hand.tournament or None, f"{hand.table} {hand.time[:10]}")


def _is_in_utc(hand: PlayedHand) -> bool:
    if not hand.time or _is_phh(hand):
        return False
    if hand.site == "PokerNow":
        return not hand.table  # Its own log names no table. Converters choose their zones.
    return hand.own_number or hand.site in _IN_UTC or (hand.site == "WPN" and hand.time >= _WPN_NEW_FORMAT)


def _doubts(hand: PlayedHand) -> tuple[str, ...]:
    site, is_cash, is_phh = hand.site, not hand.tournament, _is_phh(hand)
    is_record = is_phh or (hand.own_number and site != "PokerNow") or site == "iPoker"
    in_doubt = (
        hand.time and not _is_in_utc(hand) and (is_phh or site not in _NO_ZONE_STATED),
        is_cash
        and (
            (hand.currency == "$" and (is_record or site in _COPIED))
            or (not hand.currency and is_record and not is_phh)
        ),
        site in ("888poker", "partypoker", "BetOnline", "iPoker")
        or (site in ("PokerStars", "PokerStars layout", "Winamax") and not hand.currency),
        site in _COPIED,
        site == "WPN" and is_cash and not hand.rake and hand.time < _WPN_NEW_FORMAT,
        _UNBALANCED in hand.note and site == "PokerStars layout",
        "cash out" in hand.note and site in ("GGPoker", "ClubGG", "partypoker") and not is_phh,  # Its street.
    )
    return tuple(doubt for doubt, applies in zip(DOUBTS, in_doubt, strict=True) if applies)
