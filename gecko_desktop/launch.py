"""Opening the window. Qt is imported only once it is known that it can be."""

import os
import sys
from pathlib import Path

from engine.base.errors import InputError
from gecko_desktop.system_libraries import advice, missing_libraries, uses_x11


def launch(file: str | None) -> int:
    if file and not Path(file).exists():
        raise InputError("is neither a file nor a command; `gecko --help` lists the commands", file)
    if missing := missing_libraries(uses_x11()):
        print(f"gecko: {advice(missing)}", file=sys.stderr)
        return 2
    if sys.platform == "linux" and uses_x11() and not os.environ.get("DISPLAY"):
        print("gecko: there is no display for the window; `gecko --help` lists the commands", file=sys.stderr)
        return 2

    from gecko_desktop.shell.application import run

    return run(Path(file) if file else None)
