"""`gecko breakeven`: how far each input can move before the best action changes."""

import argparse
import sys

from engine.analysis.sensitivity.breakeven import find_breakevens
from engine.analysis.sensitivity.prices import Pricer
from engine.scenario.file import load_scenario
from engine.scenario.game import build_game
from engine.text.inputs import list_inputs
from engine.text.sensitivity import breakeven_sentence, input_text, noise_caution
from gecko_desktop.cli.output import print_json, print_table

_SENTENCES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--line", metavar="LINE", help="take the hero's decision after this line, not the first"
    )


def run(arguments: argparse.Namespace) -> None:
    pricer = Pricer.at(build_game(load_scenario(arguments.file)), arguments.line)
    if pricer.takes_minutes:
        print("gecko: each point tried is a large analysis, so this may take minutes", file=sys.stderr)
    result = find_breakevens(pricer, list_inputs(pricer.game))
    actions = result.pricer.actions
    if arguments.json:
        inputs = [
            {"address": each.input.address, "value": each.value, "flips_at": [flip.at for flip in each.flips]}
            for each in result.inputs
        ]
        print_json({"best": actions[result.best], "inputs": inputs, "exact": not result.pricer.is_noisy})
        return
    fragile = [found for found in result.inputs if found.flips]
    for found in fragile[:_SENTENCES]:
        print(breakeven_sentence(result, found))
    if not fragile:
        print(f"The best action is {actions[result.best]}, and no one input changes that.")
    if result.pricer.is_noisy:
        print(noise_caution(result.pricer))
    rows = []
    for found in result.inputs:
        changes = []
        for flip in found.flips:
            best, side = (flip.below, "below") if result.falls(found, flip) else (flip.above, "above")
            changes.append(f"{actions[best]} {side} {input_text(found.input, flip.at, places=2)}")
        now = input_text(found.input, found.value, places=2)
        rows.append((found.input.address, now, "; ".join(changes) or "never"))
    print()
    print_table(("input", "now", "the best action changes to"), rows, text_columns=3)
