"""`gecko export`: a scenario's casebook."""

import argparse
from pathlib import Path

from engine.scenario.file import load_scenario
from engine.text.casebook.export import export_casebook
from gecko_desktop.cli.output import print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="made if it is not there")


def run(arguments: argparse.Namespace) -> None:
    files = export_casebook(load_scenario(arguments.file), arguments.folder)
    if arguments.json:
        print_json({"files": files})
    else:
        print(*(arguments.folder / name for name in files), sep="\n")
