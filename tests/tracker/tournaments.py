"""Made-up tournaments, written as each site writes them."""

import json
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

SUMMARIES = Path(__file__).parents[1] / "fixtures" / "summaries"
SITES = ("PokerStars", "GGPoker", "Winamax", "888poker", "WPN")


class Played(NamedTuple):
    site: str
    number: int
    buy_in: Decimal
    bounty: Decimal
    fee: Decimal
    entries: int
    re_entries: int
    place: int
    prize: Decimal
    bounties: Decimal

    @property
    def currency(self):
        return "€" if self.site == "Winamax" else "$"


def at_random(rng, number):
    site, entries = SITES[number % 5], int(rng.choice([6, 9, 45, 180]))
    buy_in, place = Decimal(int(rng.integers(45, 120_000))) / 100, int(rng.integers(1, entries - 2))
    knockout = site in SITES[:3] and rng.random() < 0.4
    prize = round(buy_in * entries / (3 * place + 1), 2) if place <= max(2, entries // 9) else Decimal(0)
    bounties = round(buy_in * int(rng.integers(0, 4)) / 2, 2) * knockout
    again = int(rng.integers(0, 3)) * (site != "888poker")
    fee = round(buy_in / 10, 2)
    return Played(site, 7000 + number, buy_in, buy_in * knockout, fee, entries, again, place, prize, bounties)


def write(folder, game, day="2025/01/15"):
    site, number, buy_in, bounty, fee, entries, again, place, prize, bounties = game
    own, pool, name = [place, *range(entries, entries - again, -1)], buy_in * entries, f"{number}.txt"
    if site == "PokerStars":
        paid = f"${prize:,} (9%)" * (prize > 0)
        rows = [
            f"  {at}: {'Me' if at in own else f'P{at}'} (Peru), {paid * (at == place)}"
            for at in range(1, entries + 1)
        ]
        text = f"""PokerStars Tournament #{number}, No Limit Hold'em
Buy-In: ${buy_in}{f"/${bounty}" * (bounty > 0)}/${fee} USD
{entries - again} players
Total Prize Pool: ${pool} USD
Tournament started {day} 14:00:00 ET
{chr(10).join(rows)}

You finished in {place}th place.
{f"You collected 2 bounties for a total of USD {bounties:,}." * (bounties > 0)}"""
    elif site == "GGPoker":
        text = f"""Tournament #{number}, Daily, Hold'em No Limit
Buy-in: ${buy_in:,}+${fee}{f"+${bounty:,}" * (bounty > 0)}
{entries} Players
Total Prize Pool: ${pool + bounty * entries:,}
Tournament started {day} 14:00:00
{place}th : Hero, ${prize + bounties:,}
You finished the tournament in {place}th place.
You {f"made {again} re-entries and " * (again > 0)}received a total of ${prize + bounties:,}."""
    elif site == "Winamax":
        won = " + ".join([f"{prize}€"] * (prize > 0) + [f"Bounty {bounties}€"] * (bounties > 0))
        text = "\n\n".join(
            f"""Winamax Poker - Tournament summary : Daily({number})
Player : Me
Buy-In : {buy_in}€{f" + {bounty}€" * (bounty > 0)} + {fee}€
Registered players : {entries}
Prizepool : {pool}€
Tournament started {day} 14:00:00 UTC
You played {at}min 1s
You finished in {at}th place
{f"You won {won}" * (at == place and bool(won))}"""
            for at in own[::-1]
        )
    elif site == "888poker":
        name = f"888poker{day.replace('/', '')} Tournament Daily ({number}) - Summary.txt"
        text = f"""***** Cassava Tournament Summary *****
Tournament ID: {number}
Buy-In: ${buy_in:,} + ${fee}
Me finished {place}/{entries}{f" and won ${prize:,}" * (prize > 0)}"""
    else:
        name = f"TS20250115 T{number} Daily ${buy_in:,} + ${fee}.ots"
        finishes = [
            {"player_name": "Me" if at in own else f"P{at}", "finish_position": at}
            | {"prize": float(prize * (at == place)), "ticket_value": 0}
            for at in range(1, entries + 1)
        ]
        heading = {"network_name": "WinningPokerNetwork", "tournament_number": f"T#{number}"}
        heading |= {"start_date_utc": f"{day.replace('/', '-')}T14:00:00Z", "prize_pool": float(pool)}
        text = json.dumps(heading | {"tournament_finishes_and_winnings": finishes})
    (folder / name).write_text(text, "utf-8")


def stars_hand(number, stacks, outcome, news="", tournament=3100000001, price="$9.00+$1.00 USD"):
    """The first player, who is the hero, goes all in against the second. Others fold, and `outcome` wins."""
    names = ["Zoë (the best)", "Ann", "Cy", "Di", "Ed", "Flo"][: len(stacks)]
    order = [*names[2:], *names[:2]]
    hero, other, risked = names[0], names[1], min(stacks[:2])
    seats = [f"Seat {at}: {name} ({stacks[names.index(name)]} in chips)" for at, name in enumerate(order, 1)]
    best, worst = "[As Ah]", "[7c 2d]"
    cards = dict(zip((hero, other), (best, worst) if outcome == "won" else (worst, best), strict=True))
    lines = [
        f"PokerStars Hand #{number}: Tournament #{tournament}, {price} Hold'em No Limit - Level I (50/100) - "
        f"2025/02/01 14:{number % 60:02}:00 ET",
        f"Table '{tournament} 1' 6-max Seat #{max(len(stacks) - 2, 1)} is the button",
        *seats,
        f"{hero}: posts small blind 50",
        f"{other}: posts big blind 100",
        "*** HOLE CARDS ***",
        f"Dealt to {hero} {cards[hero]}",
        *(f"{name}: folds" for name in names[2:]),
        f"{hero}: raises {risked - 100} to {risked}",
        f"{other}: calls {risked - 100}",
        "*** FLOP *** [Kd 9h 4s]",
        "*** TURN *** [Kd 9h 4s] [Jc]",
        "*** RIVER *** [Kd 9h 4s Jc] [3h]",
        "*** SHOW DOWN ***",
        *(f"{name}: shows {held}" for name, held in cards.items()),
        f"{hero if outcome == 'won' else other} collected {2 * risked} from pot",
        news.replace("HERO", hero),
        "*** SUMMARY ***",
        f"Total pot {2 * risked} | Rake 0",
    ]
    return "\n".join(filter(None, lines)) + "\n\n"
