#!/usr/bin/env python3
"""Install whatever Gecko needs into `.venv`, then run it.

python3 start.py              open the window
python3 start.py test         run the tests; further words go to pytest
python3 start.py lint         run ruff, mypy and import-linter
python3 start.py bench        run the benchmarks, or only those named
python3 start.py app          build the standalone app into dist/
python3 start.py run FILE     or any other `gecko` command
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": "[test]", "lint": "[lint]", "bench": "[test,bench]", "app": "[app]"}


def succeeds(*command: str | Path) -> bool:
    quiet = subprocess.DEVNULL
    return subprocess.call(command, stdout=quiet, stderr=quiet) == 0


def as_root(command: str) -> bool:
    """Run a system package command, if we may."""
    allowed = hasattr(os, "geteuid") and os.geteuid() == 0
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return allowed and subprocess.call(command, shell=True, env=environment) == 0


def pip() -> list[str | Path]:
    """The words that run pip on `.venv`. The system's own packages are never touched."""
    runs = PYTHON.exists() and succeeds(PYTHON, "-c", "")
    if not runs and subprocess.call([sys.executable, "-m", "venv", "--clear", "--without-pip", VENV]):
        sys.exit(f"{VENV} could not be made. Copy this folder to a place where you may write.")
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu keep ensurepip in a package of its own.
    outside: list[str | Path] = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds(*outside, "--version"):
        return outside
    package = f"python3.{sys.version_info.minor}-venv"
    command = f"apt-get update && apt-get install -y {package}"
    if shutil.which("apt-get") and as_root(command) and succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    sys.exit(f"This Python has no pip. On Debian or Ubuntu, get it with:\n\n  sudo sh -c '{command}'\n")


def install(extras: str) -> bool:
    """Says whether there was anything to do."""
    pins = ROOT / "constraints.txt"
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = VENV / f"installed{extras}-{wanted.hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return False
    print(f"Installing Gecko's packages into {VENV}; this takes a minute or so.", file=sys.stderr, flush=True)
    # An older wheel beats a newer source that needs a compiler.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    command = [*pip(), "install", *options, "--editable", f".{extras}"]
    if subprocess.call([*command, "--constraint", pins.name], cwd=ROOT, stdout=sys.stderr):
        print("The tested versions cannot be installed here; trying others.", file=sys.stderr, flush=True)
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The packages could not be installed: see pip's message above.")
    for old in VENV.glob("installed*"):
        if not old.name.endswith(stamp.name[-16:]):
            old.unlink()
    stamp.touch()
    return True


def install_qt_libraries(x11: bool) -> None:
    from gecko_desktop.system_libraries import advice, install_command, missing_libraries

    missing = missing_libraries(x11)
    if missing:
        command = install_command(missing)
        if not (command and as_root(command)):
            sys.exit(advice(missing))


def module(*words: str) -> int:
    return subprocess.call([PYTHON, "-m", *words], cwd=ROOT)


def gecko(words: list[str]) -> int:
    command = [str(PYTHON), "-P", "-m", "gecko_desktop", *words]
    if os.name == "posix":
        os.execv(PYTHON, command)  # So that signals reach Gecko itself.
    return subprocess.call(command)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Gecko needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if sys.platform == "darwin" and platform.machine() == "x86_64" and sys.version_info >= (3, 14):
        sys.exit("On an Intel Mac, Gecko needs Python 3.13 or older: numba has no later build for it.")
    task = words[0] if words else ""
    if install(EXTRAS.get(task, "")) and not task:
        module("gecko_desktop", "prepare")
    if task == "lint":
        checks = [module("ruff", "check"), module("ruff", "format", "--check"), module("mypy")]
        return int(any([*checks, subprocess.call([PYTHON.with_name("lint-imports")], cwd=ROOT)]))
    if task in ("test", "bench", "app"):
        install_qt_libraries(x11=task == "app")  # The app carries the X11 ones.
    if task == "test":
        return module("pytest", *(words[1:] or ["-q", "-n", "auto", "--maxprocesses", "4"]))
    if task == "bench":
        return module("tests.benchmarks", *words[1:])
    if task == "app":
        return subprocess.call([PYTHON, ROOT / "packaging" / "build.py"])
    return gecko(words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
