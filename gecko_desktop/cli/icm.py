"""`gecko icm`: each stack's share of the prizes."""

import argparse
import re

import numpy as np

from engine.base.errors import InputError
from engine.payouts.amounts import read_amount, read_stacks, write_amount
from engine.payouts.lobby import falling, read_payouts
from engine.payouts.structures import unlisted_field
from engine.solver.preflop.setup import SEATS
from engine.solver.shoves.game import ShoveTable
from engine.solver.shoves.pressure import pressures
from engine.table.icm import check_size, field_equity
from engine.table.settlement import Icm
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.output import print_json, print_table

_PLAIN_LIST = re.compile(r"[\d.]+(,(?!0\d)[\d.]+)*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stacks", required=True, metavar="S1,S2,...", help="the players' chips")
    add_prizes(parser, required=True)


def add_prizes(parser: argparse.ArgumentParser, *, required: bool, other_stacks: bool = True) -> None:
    add = parser.add_argument
    prizes = "first place first, or '1st 500, 2nd-3rd 120'"
    add("--payouts", required=required, metavar="P1,P2,...", help=prizes)
    if other_stacks:
        add("--other-stacks", default="", metavar="S1,S2,...", help="stacks at other tables")
    add("--players-left", type=int, metavar="N", help="in the whole tournament, if not all are listed")
    add("--average-stack", metavar="S", help="of the whole tournament (default: of those listed)")


def amounts(text: str) -> tuple[float, ...]:
    """Scripts write `125,500` for two amounts and `1.500` for a fraction, so here those mean just that."""
    if _PLAIN_LIST.fullmatch(text):
        return tuple(read_amount(piece, ",")[0] for piece in text.split(","))
    return read_stacks(text)


def amount(text: str | None, place: str) -> float | None:
    return None if text is None else read(lambda typed: read_amount(typed, ",")[0], text, place)


def payouts(arguments: argparse.Namespace) -> tuple[float, ...]:
    def parse(text: str) -> tuple[float, ...]:
        return falling(amounts(text)) if _PLAIN_LIST.fullmatch(text) else read_payouts(text)

    prizes = read(parse, arguments.payouts or "", "--payouts")
    if arguments.payouts is not None and not prizes:
        raise InputError("lists no prizes", "--payouts")
    return prizes


def average_stack(arguments: argparse.Namespace) -> float | None:
    average = amount(arguments.average_stack, "--average-stack")
    if average is not None and not arguments.players_left:
        raise InputError("needs --players-left", "--average-stack")
    return average


def tournament(arguments: argparse.Namespace, stacks: tuple[float, ...]) -> Icm:
    prizes = payouts(arguments)
    others = read(amounts, arguments.other_stacks, "--other-stacks")
    if not stacks or not any(stacks):
        raise InputError("no one has any chips", "--stacks")
    if not all(others):
        raise InputError("a player at another table must have chips", "--other-stacks")
    check_size(arguments.players_left or len(stacks) + len(others), len(prizes))
    unlisted, mean = unlisted_field(stacks + others, arguments.players_left, average_stack(arguments))
    return Icm(payouts=prizes, other_stacks=others, other_players=unlisted, other_average=mean)


def run(arguments: argparse.Namespace) -> None:
    stacks = read(amounts, arguments.stacks, "--stacks")
    icm = tournament(arguments, stacks)
    field = np.array(stacks + icm.outside)
    equity = field_equity(field, icm.payouts)[: len(stacks)]
    tables = {}
    if len(stacks) in SEATS and all(stacks):
        found = pressures(ShoveTable(stacks=stacks, small_blind=0, big_blind=1, icm=icm))
        tables = {"bubble_factor": found.bubble_factors, "risk_premium": found.risk_premiums}
    if arguments.json:
        pairs = {name: np.ma.masked_invalid(table).tolist() for name, table in tables.items()}
        print_json({"equity": equity.tolist(), **pairs})
        return

    players = [str(seat + 1) for seat in range(len(stacks))]
    rows = [
        [player, write_amount(stack), f"{stack / field.sum():.2%}", f"{value:,.4f}"]
        for player, stack, value in zip(players, stacks, equity, strict=True)
    ]
    print_table(["player", "stack", "of the chips", "equity"], rows)
    for (name, table), style in zip(tables.items(), (".2f", "+.1%"), strict=False):
        print()
        cells = [["" if np.isnan(value) else format(value, style) for value in row] for row in table]
        heading = [name.replace("_", " "), *(f"vs {player}" for player in players)]
        print_table(heading, [[player, *row] for player, row in zip(players, cells, strict=True)])
