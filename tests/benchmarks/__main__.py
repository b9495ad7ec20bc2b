"""Runs each benchmark in a process of its own, so that none warms or crowds another."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES = sorted(
    path.stem for path in FOLDER.glob("[!_]*.py") if "def main(" in path.read_text(encoding="utf-8")
)

failed = False
for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark called {name!r}; choose from {', '.join(NAMES)}.")
    print(f"\n== {name}", flush=True)
    failed |= subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}"]) != 0
sys.exit(failed)
