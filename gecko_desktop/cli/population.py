"""`gecko population`: list the population models, fit one, or predict real decisions with one."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_either, split_file
from engine.histories.sources import find_files
from engine.histories.summary import SummaryFile
from engine.opponents.population.files import load_population, own_path, population_names
from engine.opponents.population.model import Population
from engine.payouts.summarised import with_summaries
from engine.scenario.settings.gate import DEFAULT_POPULATION, Against
from gecko_desktop.cli.arguments import check_library, read
from gecko_desktop.cli.output import print_json


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, dest="command", metavar="{list,fit,predict}")
    listing = commands.add_parser("list", help="the shipped models and your own")
    fit = commands.add_parser("fit", help="fit a model on your hands")
    fit.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="hand histories (default: the library)"
    )
    fit.add_argument("--name", default="mine", help="replaces your model of that name (default: %(default)s)")
    fit.add_argument("--library", type=Path, metavar="DB", help="a hand library other than your own")
    fit.add_argument("--site", help="only the library's hands from this site")
    fit.add_argument("--start", default=DEFAULT_POPULATION, metavar="NAME", help="the model to begin from")
    predict = commands.add_parser("predict", help="JSON Lines: a prediction for each action in a file")
    predict.add_argument("file", type=Path, metavar="FILE", help="a PHH file, or other hand histories")
    predict.add_argument("--model", default=DEFAULT_POPULATION, metavar="NAME", help="default: %(default)s")
    gate = "read the cards with the equity gate, on this setting, and not with the pool"
    predict.add_argument("--against", choices=get_args(Against), help=gate)
    for command in (listing, fit, predict):
        command.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    {"list": _list, "fit": _fit, "predict": _predict}[arguments.command](arguments)


def _list(arguments: argparse.Namespace) -> None:
    models = [_summary(name, load_population(name)) for name in population_names()]
    if arguments.json:
        print_json({"models": models})
    else:
        print("\n".join(map(_in_words, models)))


def _fit(arguments: argparse.Namespace) -> None:
    from engine.opponents.fitting.population_fit import fit_own

    if arguments.paths and (arguments.library or arguments.site):
        raise InputError("give either files, or a library and site, not both", "PATH")
    check_library(arguments.library)
    hands = hands_in(arguments.paths) if arguments.paths else _from_library(arguments.library, arguments.site)
    summary = _summary(arguments.name, fit_own(arguments.name, hands, Job(), arguments.start))
    if arguments.json:
        print_json(summary)
    else:
        print(f"{_in_words(summary)}\nSaved as {own_path(arguments.name)}")


def _predict(arguments: argparse.Namespace) -> None:
    from engine.opponents.fitting.prediction import predict_hands

    population = read(load_population, arguments.model, "--model")
    if arguments.file.is_dir():
        raise InputError("is a folder; give one file", str(arguments.file))
    for prediction in predict_hands(hands_in([arguments.file]), population, arguments.against):
        line = {"hand": prediction.hand, "action": prediction.action, "public": prediction.public.tolist()}
        if prediction.with_cards is not None:
            line["with_cards"] = prediction.with_cards.tolist()
        print_json(line)


def hands_in(paths: Sequence[Path]) -> Iterator[PlayedHand]:
    """A tournament's hands wait for all the files, since its summary may be among them."""
    found, summaries = False, []
    waiting: list[PlayedHand] = []
    for path in find_files(paths):
        for each in map(read_either, split_file(path)):
            if isinstance(each, Skipped):
                print(f"gecko: skipped {each.file}, line {each.line}: {each.reason}", file=sys.stderr)
            elif isinstance(each, SummaryFile):
                summaries.append(each)
            elif waiting or each.tournament:
                waiting.append(each)
            else:
                found = True
                yield each
    yield from with_summaries(waiting, summaries) if summaries else waiting
    if not (found or waiting):
        raise InputError("no hand could be read", ", ".join(map(str, paths)))


def _from_library(path: Path | None, site: str | None) -> Iterator[PlayedHand]:
    with Library.open(path) as library:
        yield from library.hands(site=site)


def _summary(name: str, population: Population) -> dict[str, Any]:
    return {
        "name": name,
        "hands": population.hands,
        "decisions": population.decisions,
        "about": population.about,
    }


def _in_words(summary: dict[str, Any]) -> str:
    return "{name}: {decisions:,} decisions in {hands:,} hands. {about}".format_map(summary)
