"""`gecko prepare`"""

import argparse
import json
import sys

from engine.base.jobs import Job
from gecko_desktop.warm_up import warm_up_kernels


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(arguments: argparse.Namespace) -> None:
    def say(done: float) -> None:
        print(f"Compiling for this processor: {done:.0%}", file=sys.stderr, flush=True)

    warm_up_kernels(Job(say))
    print(json.dumps({"ready": True}) if arguments.json else "Gecko is ready.")
