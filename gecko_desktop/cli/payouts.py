"""`gecko payouts`: usual payouts for a field of any size, or a satellite's."""

import argparse

from engine.base.errors import InputError
from engine.payouts.lobby import write_payouts
from engine.payouts.templates import read_paid, satellite_payouts, usual_payouts
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.icm import amount
from gecko_desktop.cli.output import print_json


def configure(parser: argparse.ArgumentParser) -> None:
    add, kinds = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    add("--pool", required=True, metavar="AMOUNT", help="the prize pool, without bounties")
    kinds.add_argument("--entries", type=int, metavar="N", help="the size of the field")
    kinds.add_argument("--seat", metavar="AMOUNT", help="for a satellite: what one seat is worth")
    add("--paid", metavar="N|PERCENT%", help="the places paid (default: 15%%, and more in a sit-and-go)")


def run(arguments: argparse.Namespace) -> None:
    pool = amount(arguments.pool, "--pool") or 0
    if arguments.seat is None:
        paid = read(lambda text: read_paid(text, arguments.entries), arguments.paid or "", "--paid")
        payouts = usual_payouts(arguments.entries, pool, paid)
    elif arguments.paid:
        raise InputError("a satellite pays as many seats as its pool buys", "--paid")
    else:
        payouts = satellite_payouts(pool, amount(arguments.seat, "--seat") or 0)
    if arguments.json:
        print_json({"payouts": payouts})
    else:
        print(write_payouts(payouts))
