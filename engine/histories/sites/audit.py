"""Checking a replayed pot against the file's own account of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.base.errors import InputError
from engine.histories.referee import CUT_SHORT, SLACK, Betting
from engine.histories.sites.grammar import Site
from engine.histories.sites.transcript import Sitter, Transcript
from engine.table.betting import chips_text

_HIGHEST_RAKE = 0.1


class Account(NamedTuple):
    won: tuple[float, ...] | None
    rake: float
    fees: float
    difference: float


def audit(
    site: Site, hand: Transcript, players: Sequence[Sitter], betting: Betting, big_blind: float
) -> Account:
    pot = betting.total_pot
    rounding = max(0.01, pot * 1e-4) + SLACK
    unlisted = min(max(big_blind, 0.5), pot / 3) if site.unlisted_fees and not hand.tournament else 0
    # Uncalled chips that the file never hands back; some converters hand back too many instead.
    held = [p.spent - p.returned - put_in for p, put_in in zip(players, betting.put_in, strict=True)]

    if hand.rake is not None:
        least = most = hand.rake + hand.fees
    else:
        least, most = 0, 0 if hand.tournament else pot * _HIGHEST_RAKE + 0.02
    cashed_out = any(player.cashed_out is not None for player in players)
    lowest, highest = 0 if cashed_out else max(pot - most - unlisted - rounding, SLACK), pot - least
    readings = list(_readings(site, players, held))
    fits = (wins for over in (SLACK, rounding) for wins in readings if lowest <= sum(wins) <= highest + over)
    wins = next(fits, None)
    kept = 0 if wins is None or cashed_out or hand.tournament else max(round(pot - sum(wins), 6), 0)
    rake = round(max(kept - hand.fees, 0), 6) if hand.rake is None else hand.rake

    difference: float = 0
    if hand.stated_pot is not None:
        deductions = (0, rake + hand.fees) if site.pot_may_be_raked else (0,)
        gaps = [hand.stated_pot + taken - pot - back for taken in deductions for back in (0, sum(held))]
        fitting = [gap for gap in gaps if -unlisted - rounding <= gap <= rounding]
        if not fitting:
            raise InputError(_mismatch(pot, f"the summary says {chips_text(hand.stated_pot)}"))
        closest = min(fitting, key=abs)
        difference = round(closest, 6)
    # With the pot confirmed, odd winnings are only noted, unless the figure itself may have been cut off.
    doubtful = hand.pot_line == hand.lines[-1] or not any(player.collected for player in players)
    if wins is None and (hand.stated_pot is None or doubtful):
        paid = sum(player.collected or player.credited for player in players)
        raise InputError(_mismatch(pot, f"the winners are paid {chips_text(paid)}"))

    if wins is None:
        hand.note("the winnings do not add up to the pot")
        return Account(None, rake, hand.fees, difference)
    won = (
        round((win if player.cashed_out is None else player.cashed_out) + player.paid_aside, 6)
        for win, player in zip(wins, players, strict=True)
    )
    return Account(tuple(won), rake, max(hand.fees, round(kept - rake, 6)), difference)


def check_ending(site: Site, hand: Transcript) -> None:
    reached = {"pot": hand.stated_pot is not None, "summary": hand.in_summary, "winner": True}
    if not reached[site.ends_with]:
        raise InputError(f"{CUT_SHORT}: it ends before its summary")
    if not any(s.collected or s.credited or s.cashed_out is not None for s in hand.sitters):
        raise InputError(f"{CUT_SHORT}: no one is paid the pot")


def _readings(site: Site, players: Sequence[Sitter], held: Sequence[float]) -> Iterator[list[float]]:
    """What the file may mean each player's share of the pot to be, likeliest first."""
    for paid in ([player.collected for player in players], [player.credited for player in players]):
        net = [win - back if win > back - SLACK else win for win, back in zip(paid, held, strict=True)]
        yield from (net, paid) if site.wins_hold_uncalled else (paid, net)


def _mismatch(pot: float, claim: str) -> str:
    return f"the actions make a pot of {chips_text(pot)}, but {claim}"
