"""Try an installed Gecko from an empty folder: every command, then the window.

python3 packaging/check.py dist/gecko/gecko

The window opens on the current display. Where there is none, put `xvfb-run` in front.
"""

import json
import math
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"
TYPED, RIVER, FLOP = "typed-block-bet.gecko", "heads-up-river.gecko", "heads-up-flop.gecko"
COMMANDS = (
    f"run {TYPED}",
    f"run {RIVER}",
    f"run {FLOP}",
    "equity QQ+,AKs 22+,ATs+",
    "equity AA KK QQ --board Jh7s2c --trials 20000",
    "range 15% --board Kc9d7s",
    f"sweep {TYPED} --vary pot=50,100",
    f"breakeven {TYPED}",
    f"export {RIVER} casebook",
    "strength AdQc random --board 3h4cJh",
    f"advise {FLOP} --hand AsAh",
    "import pokerstars.txt ansi.txt",
    "population predict hands.phhs",
    "review river-fold.txt --street river --best-play",
    "run turn.gecko --accuracy 1 --save kept.gsolve",
    "run kept.gsolve",
    "pushfold --stacks 10,10,10 --blinds 0.5,1",
    "icm --stacks 50,30,20 --payouts 65,35",
    "results",
    "leaks",
)
OPENED = FLOP, "river-fold.txt", "kept.gsolve", "quiz-1.gquiz"  # Study, Review, Solve and Train
WINDOW_SECONDS = 15


def commands_work(gecko: str) -> bool:
    expected = json.loads((FIXTURES / "cases" / "expected.json").read_text("utf-8"))
    results = []
    for command in COMMANDS:
        start, words = time.perf_counter(), command.split()
        done = subprocess.run([gecko, *words, "--json"], capture_output=True, text=True)
        good = done.returncode == 0 and bool(done.stdout) and not done.stderr
        if good and words[0] == "run" and words[1] in (TYPED, RIVER, FLOP):
            found, wanted = json.loads(done.stdout)["ev"], expected[words[1]]["ev"]
            good = all(math.isclose(found[name], ev, abs_tol=1e-6) for name, ev in wanted.items())
        results.append(report(good, f"gecko {command} ({time.perf_counter() - start:.1f} s)", done.stderr))
    verified = subprocess.run([sys.executable, "casebook/verify.py"], capture_output=True, text=True)
    return report(verified.returncode == 0, "the casebook verifies", verified.stderr) and all(results)


def window_works(gecko: str, file: str, log: Path) -> bool:
    """It must stay open on the file, with nothing to complain of. A quiz has its first spot answered."""
    answered = True
    with subprocess.Popen([gecko, file], stderr=subprocess.PIPE, text=True) as window:
        try:
            return report(False, "the window closed", window.communicate(timeout=WINDOW_SECONDS)[1])
        except subprocess.TimeoutExpired:
            if file.endswith(".gquiz"):
                answered = answer_counts(window.pid, log.with_name("training.sqlite"))
            window.kill()
            printed = window.communicate()[1]
    logged = log.read_text("utf-8") if log.exists() else ""
    return report(
        answered and not logged and "Traceback" not in printed, f"the window on {file}", printed + logged
    )


def answer_counts(process: int, progress: Path) -> bool:
    if not shutil.which("xdotool"):
        return report(True, "no drill is answered, since that needs xdotool", "")
    found = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process), "--name", "Gecko"]
    subprocess.run([*found, "windowfocus", "--sync", "sleep", "1", "key", "--window", "0", "f"], check=False)
    time.sleep(3)
    with closing(sqlite3.connect(progress)) as database, suppress(sqlite3.Error):
        return report(database.execute("SELECT count(*) FROM answers").fetchone() == (1,), "a drill", "")
    return report(False, "a drill", "no answer was kept")


def report(good: bool, what: str, details: str) -> bool:
    print(f"{'ok    ' if good else 'FAILED'} {what}\n{details}".rstrip(), flush=True)
    return good


def main(program: str) -> int:
    gecko = str(Path(shutil.which(program) or sys.exit(f"{program} is not a program")).absolute())
    with tempfile.TemporaryDirectory() as folder:
        for fixtures in ("cases", "histories", "jobs", "solved", "formats"):
            for file in (FIXTURES / fixtures).iterdir():
                shutil.copyfile(file, Path(folder, file.name))
        Path(folder, "ansi.txt").write_bytes(Path(folder, "winamax.txt").read_text("utf-8").encode("cp1252"))
        os.environ["GECKO_HOME"] = str(home := Path(folder, "home"))
        os.chdir(folder)
        results = [commands_work(gecko), *(window_works(gecko, file, home / "gecko.log") for file in OPENED)]
        os.chdir(FIXTURES)  # Windows cannot delete the folder that a process is in.
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
