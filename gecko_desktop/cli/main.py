"""`gecko`: picks the command, or opens the window."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from engine.base.errors import InputError
from engine.base.memory import OUT_OF_MEMORY
from gecko_desktop import VERSION

# Each is a module here with `configure(parser)` and `run(arguments)`, loaded only when asked for.
COMMANDS = {
    "run": ("run", "price every line of a scenario"),
    "equity": ("equity", "equity of two to nine ranges"),
    "range": ("range", "count a range, and read it on a board"),
    "sweep": ("sweep", "each action's EV as inputs change"),
    "breakeven": ("breakeven", "how far each input can move before the best action changes"),
    "export": ("export", "write a scenario's casebook"),
    "strength": ("strength", "a hand's strength and potential against a range"),
    "advise": ("advise", "the advisor's action for a hand, and what it costs"),
    "flops": ("flops", "solve one tree on many flops"),
    "review": ("review", "grade the decisions of hands really played"),
    "preflop": ("preflop", "best play before the flop for a whole table"),
    "pushfold": ("pushfold", "shove and call charts for a whole table"),
    "icm": ("icm", "each stack's share of the prizes"),
    "deal": ("deal", "split the prizes that are left, by ICM or by chips"),
    "payouts": ("payouts", "usual payouts for a field of any size, or a satellite's"),
    "import": ("import_hands", "read hand histories into the hand library"),
    "population": ("population", "fit a model of a player pool, or predict with one"),
    "results": ("results", "winnings and statistics from the hand library"),
    "sessions": ("sessions", "live sessions and their hourly rate, with CSV in and out"),
    "outlook": ("outlook", "the chance of being a winner, downswings and the risk of ruin"),
    "leaks": ("leaks", "grade the library's hands, and name the costliest leaks"),
    "prepare": ("prepare", "compile the engine now, so that the first review does not wait"),
}
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe an old code page. Elsewhere, a name may not fit the terminal's.
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="backslashreplace")
    try:
        if words and words[0] in COMMANDS:
            status = _run_command(words[0], words[1:])
            sys.stdout.flush()  # so that a full disk is heard of here, and not as Python ends
            return status
        return _open_window(words)
    except InputError as error:
        cause = str(error)
    except MemoryError:
        cause = OUT_OF_MEMORY
    except UnicodeEncodeError as error:  # An argument held bytes that the system could not decode.
        cause = f"{error.object!a:.80} is not text in this terminal's encoding"
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno in _CLOSED_PIPE and not error.filename:
            _drop_output()  # The reader has gone, as with `| head`.
            return 0
        cause = f"{error.filename or 'cannot write'}: {error.strerror or error}"
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
    print(f"gecko: {cause}", file=sys.stderr)
    return 2


def _drop_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run_command(name: str, words: list[str]) -> int:
    module, summary = COMMANDS[name]
    command = importlib.import_module(f"gecko_desktop.cli.{module}")
    parser = argparse.ArgumentParser(prog=f"gecko {name}", description=summary)
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    command.configure(parser)
    return command.run(parser.parse_args(words)) or 0


def _open_window(words: list[str]) -> int:
    commands = "\n".join(f"  {name:<11} {summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="gecko",
        usage="gecko [FILE]\n       gecko COMMAND [--help] ...",
        description="Study No-Limit Hold'em spots. Without a command, opens the window.",
        epilog=f"commands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a scenario to open")
    parser.add_argument("--version", action="version", version=f"gecko {VERSION}")
    if len(words) > 1 and not words[0].startswith("-"):
        parser.error(f"{words[0]!r} is not a command; choose from {', '.join(COMMANDS)}")
    file = parser.parse_args(words).file

    from gecko_desktop.launch import launch

    return launch(file)
