"""Checking a replayed pot against the file's own account of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.base.errors import InputError
from engine.histories.referee import CUT_SHORT, SLACK, Betting
from engine.histories.showdown import winnings
from engine.histories.sites.grammar import Room
from engine.histories.sites.transcript import Occupant, Transcript
from engine.table.betting import PREFLOP, Pot, chips_text

_HIGHEST_RAKE = 0.1


class Account(NamedTuple):
    won: tuple[float, ...] | None
    rake: float
    fees: float
    difference: float


def audit(
    site: Room, hand: Transcript, players: Sequence[Occupant], betting: Betting, big_blind: float
) -> Account:
    if betting.stops_early:
        return Account(None, 0, 0, 0)
    pot = betting.total_pot
    _pay_unpaid_pot(site, hand, players, betting)
    rounding = max(0.01, pot * 1e-4) + SLACK
    unlisted = min(max(big_blind, 0.5), pot / 3) if site.unlisted_fees and not hand.tournament else 0
    if unlisted and hand.stated_pot is None and hand.lines[-1][-1].isdigit():
        unlisted = 0  # The last amount may have been cut off, which must not pass for a fee.
    # Uncalled chips that the file never hands back; some converters hand back too many instead.
    held = [p.spent - p.returned - put_in for p, put_in in zip(players, betting.put_in, strict=True)]

    if hand.rake is not None:
        least = most = hand.rake + hand.fees
    else:
        least, most = 0, 0 if hand.tournament else pot * _HIGHEST_RAKE + 0.02
    cashed_out = any(player.cashed_out is not None for player in players)
    lowest = 0 if cashed_out or not pot else max(pot - most - unlisted - rounding, SLACK)
    highest = pot - least
    readings = list(_readings(site, players, held))
    if (
        site.wins_omit_house_chips
        and hand.house_chips
        and sum(readings[0]) <= highest - hand.house_chips + rounding
    ):
        shares = _house_shares(hand, players, betting)
        readings = [[win + share for win, share in zip(wins, shares, strict=True)] for wins in readings]
    if site.wins_may_hold_rake and least:
        readings += [_less_rake(wins, least) for wins in readings if abs(sum(wins) - pot) <= rounding]
    fits = (wins for over in (SLACK, rounding) for wins in readings if lowest <= sum(wins) <= highest + over)
    wins = next(fits, None)
    kept = 0 if wins is None or cashed_out or hand.tournament else max(round(pot - sum(wins), 6), 0)
    rake = round(max(kept - hand.fees, 0), 6) if hand.rake is None else hand.rake

    difference: float = 0
    if hand.stated_pot is not None:
        deductions = (0, rake + hand.fees) if site.pot_may_be_raked else (0,)
        gaps = [hand.stated_pot + taken - pot - back for taken in deductions for back in (0, sum(held))]
        leeway = max(rounding, hand.pot_rounding)
        fitting = [gap for gap in gaps if -unlisted - leeway <= gap <= leeway]
        if not fitting:
            raise InputError(_mismatch(pot, f"the summary says {chips_text(hand.stated_pot)}"))
        closest = min(fitting, key=abs)
        difference = 0 if hand.pot_rounding else round(closest, 6)
    # With the pot confirmed, odd winnings are only noted, unless the figure itself may have been cut off.
    doubtful = hand.pot_line in hand.lines[-1:] or not any(player.collected for player in players)
    if wins is None and (hand.stated_pot is None or doubtful):
        paid = sum(player.collected or player.credited for player in players)
        raise InputError(_mismatch(pot, f"the winners are paid {chips_text(paid)}"))

    if wins is None:
        hand.note("the winnings do not add up to the pot")
        return Account(None, rake, hand.fees, difference)
    if hand.tournament and not cashed_out:  # partypoker keeps only seven digits of a win.
        wins[wins.index(max(wins))] += pot - rake - hand.fees - sum(wins)
    won = (
        round((win if player.cashed_out is None else player.cashed_out) + player.paid_aside, 6)
        for win, player in zip(wins, players, strict=True)
    )
    return Account(tuple(won), rake, max(hand.fees, round(kept - rake, 6)), difference)


def check_ending(site: Room, hand: Transcript) -> None:
    reached = {"pot": hand.stated_pot is not None, "summary": hand.in_summary, "winner": True}
    if not reached[site.ends_with]:
        raise InputError(f"{CUT_SHORT}: it ends before its summary")


def _pay_unpaid_pot(site: Room, hand: Transcript, players: Sequence[Occupant], betting: Betting) -> None:
    """Some sites name no winner of a walk, or of a hand that the hero has left."""
    if any(player.collected or player.credited for player in players):
        return
    table, unpaid = betting.table, InputError(f"{CUT_SHORT}: no one is paid the pot")
    if any(player.cashed_out is not None for player in players):
        # The site keeps the pot only if its winner has cashed out.
        shares = winnings(table, [player.hole_cards for player in players], betting.board)
        owed = [players[seat] for seat, share in enumerate(shares or ()) if share]
        unsure = not hand.in_summary or (shares is None and site.ends_with == "winner")
        if unsure or any(player.cashed_out is None for player in owed):
            raise unpaid
        return
    goes_unsaid = table.street == PREFLOP or site.stops_at_hero_fold
    summed_up = hand.stated_pot is not None and hand.pot_line not in hand.lines[-1:]
    if len(table.contenders) > 1 or not (goes_unsaid and summed_up if betting.total_pot else hand.in_summary):
        raise unpaid
    players[table.contenders[0]].collected = max(betting.total_pot - (hand.rake or 0) - hand.fees, 0)


def _house_shares(hand: Transcript, players: Sequence[Occupant], betting: Betting) -> list[float]:
    """The site's own chips go with the main pot, a part on each board."""
    nothing = (0,) * len(players)
    boards = [betting.board, *(board for board in hand.boards[1:] if len(board) == 5)]
    part = Pot(hand.house_chips / len(boards), frozenset(range(len(players))))
    table = betting.table._replace(bets=nothing, paid=nothing, middle=(part,))
    cards = [player.hole_cards for player in players]
    mucked = [seat for seat, player in enumerate(players) if not (cards[seat] or player.collected)]
    parts = [winnings(table, cards, board, mucked=mucked) or nothing for board in boards]
    return [sum(shares) for shares in zip(*parts, strict=True)]


def _readings(site: Room, players: Sequence[Occupant], held: Sequence[float]) -> Iterator[list[float]]:
    """What the file may mean each player's share of the pot to be, likeliest first."""
    accounts = [player.collected for player in players], [player.credited for player in players]
    for paid in list(filter(any, accounts)) or accounts[:1]:
        net = [win - back if win > back - SLACK else win for win, back in zip(paid, held, strict=True)]
        yield from (net, paid) if site.wins_hold_uncalled else (paid, net)


def _less_rake(wins: Sequence[float], rake: float) -> list[float]:
    """Each winner pays in proportion, and the largest any odd cent."""
    total = sum(wins)
    left = [round(win * (1 - rake / total), 2) if win else 0 for win in wins]
    left[left.index(max(left))] += total - rake - sum(left)
    return left


def _mismatch(pot: float, claim: str) -> str:
    return f"the actions make a pot of {chips_text(pot)}, but {claim}"
