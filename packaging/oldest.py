"""Run the tests on the lowest version of each library that pyproject.toml allows.

python3 packaging/oldest.py [WORDS FOR PYTEST]
"""

import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main(words: list[str]) -> int:
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    lowest = [f"{found[1]}=={found[2]}" for each in declared if (found := re.match(r"(.+?)>=([\d.]+)", each))]
    print(*lowest, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        install = [python, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", ".[test]"]
        tests = [python, "-m", "pytest", *(words or ["-q", "-n", "auto"])]
        return subprocess.call([*install, *lowest], cwd=ROOT) or subprocess.call(tests, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
