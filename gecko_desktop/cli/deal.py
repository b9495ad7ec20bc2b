"""`gecko deal`: split the prizes that are left."""

import argparse

from engine.base.errors import InputError
from engine.payouts.deals import split_prizes
from engine.text.deals import deal_notes, deal_sheet
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.icm import amount, amounts, payouts
from gecko_desktop.cli.output import print_json, print_sheet

_FLAGS = {
    "Stacks": "--stacks",
    "Payouts": "--payouts",
    "Left to play for": "--play-for",
    "Round to": "--round-to",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--stacks", required=True, metavar="S1,S2,...", help="of everyone who is left")
    add("--payouts", required=True, metavar="P1,P2,...", help="first place first, or as a lobby prints them")
    add("--play-for", default="0", metavar="AMOUNT", help="kept out of first prize, for the winner")
    add("--round-to", default="0.01", metavar="AMOUNT", help="the smallest step (default: a cent)")
    add("--csv", action="store_true", help="print CSV instead of text")


def run(arguments: argparse.Namespace) -> None:
    stacks, prizes = read(amounts, arguments.stacks, "--stacks"), payouts(arguments)
    kept, step = amount(arguments.play_for, "--play-for"), amount(arguments.round_to, "--round-to")
    try:
        deal = split_prizes(stacks, prizes, kept or 0, step or 0)
    except InputError as fault:
        raise InputError(fault.cause, _FLAGS[fault.place]) from None
    if arguments.json:
        print_json({key: getattr(deal, key) for key in ("icm", "chip_chop", "even", "pool", "to_play_for")})
        return
    print_sheet(deal_sheet(deal, [str(at) for at in range(1, len(stacks) + 1)]), arguments.csv)
    if not arguments.csv:
        print(deal_notes(deal))
