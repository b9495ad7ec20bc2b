"""The flags that `gecko results` and `gecko leaks` share: the library, and the filter."""

import argparse
from pathlib import Path

from engine.base.errors import InputError
from engine.histories.library import Library, default_path
from engine.histories.notebook import Notebook
from engine.histories.tournament_log import TournamentLog
from engine.tracker.filters import CHOICES, Filter
from gecko_desktop.cli.arguments import check_library

_TEXTS = {
    "player": ("NAME", "this player's hands, instead of the hero's"),
    "since": ("DATE", "from this day, such as 2025-01-31"),
    "until": ("DATE", "up to and including this day"),
    "site": ("SITE", "as gecko import names it"),
    "cards": ("RANGE", "the player's cards"),
    "opponent": ("NAME", "pots that this player entered too"),
    "tag": ("TAG", "hands with this tag"),
    "tournament": ("TEXT", "a tournament's number, or a part of its name"),
}
_AMOUNTS = {
    "big_blind": "the stake",
    "least_stack": "effective stacks of this many big blinds or more",
    "most_stack": "effective stacks of no more big blinds than this",
    "least_buy_in": "tournaments that cost this or more, with the bounty and the fee",
    "most_buy_in": "tournaments that cost no more than this",
}
_HELP = {
    "against": "the position of the raiser whom the player faced, or of their one opponent on the flop",
    "situation": "hands with a chance of this statistic",
    "taken": "whether the chance that --situation names was taken",
}


def add_filter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--library", type=Path, metavar="DB", help="a library other than your own")
    parser.add_argument("--csv", action="store_true", help="print CSV instead of text")
    group = parser.add_argument_group("filter")
    group.add_argument("--filter", metavar="NAME", help="one saved in the window; other flags change it")
    for name, (metavar, purpose) in _TEXTS.items():
        group.add_argument(f"--{name}", metavar=metavar, help=purpose)
    for name, purpose in _AMOUNTS.items():
        group.add_argument(f"--{name.replace('_', '-')}", type=float, metavar="AMOUNT", help=purpose)
    for name, choices in CHOICES.items():
        group.add_argument(f"--{name}", choices=choices, help=_HELP.get(name))


def read_filter(arguments: argparse.Namespace) -> tuple[Path, Filter]:
    path, wanted = arguments.library or default_path(), Filter()
    check_library(arguments.library)
    with Library.open(path) as library:
        if arguments.filter:
            if arguments.filter not in (saved := Notebook(library).filters()):
                known = ", ".join(saved) or "none is saved"
                raise InputError(f"there is no filter called {arguments.filter!r} ({known})", "--filter")
            wanted = Filter.from_text(saved[arguments.filter])
        given = {name: getattr(arguments, name) for name in (*_TEXTS, *CHOICES, *_AMOUNTS)}
        wanted = wanted.but(**{name: value for name, value in given.items() if value is not None})
        if wanted.taken and not wanted.situation:
            raise InputError("needs a --situation", "--taken")
        for flag, name in (("--player", wanted.player), ("--opponent", wanted.opponent)):
            in_summaries = (
                flag == "--player" and "tournament" in wanted.game and TournamentLog(library).sites()
            )
            if name and not (library.player_ids(name) or in_summaries):
                raise InputError(f"the library has no player called {name!r:.80}", flag)
    return path, wanted
