import csv
import hashlib
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import engine
from engine.base.folders import resource
from engine.scenario.addresses import with_input
from engine.text.casebook.export import export_casebook
from engine.text.pots import pot_report
from engine.text.thresholds import break_even_folds
from tests.published import FIXTURES
from tests.tree.spots import bet_or_check, random_spot, spot

CASES = sorted((FIXTURES / "cases").glob("*.gecko"))
DRY = {"dead-bluff": (0, -90), "isolation": (0, 30), "thin-value": (300, 360)}


def example(name):
    return engine.load_scenario(resource("examples", f"dry-side-pot-{name}.gecko"))


def verify(folder):
    # -I keeps the engine out of reach, and -O strips any assert that a check might lean on.
    return subprocess.run(
        [sys.executable, "-I", "-S", "-O", folder / "verify.py"], capture_output=True, text=True
    )


def rows(folder, name="cases.csv"):
    with (folder / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def alter(folder, name, old, new, *, reseal):
    path, manifest = folder / name, folder / "MANIFEST.sha256"
    before = path.read_bytes()
    assert old.encode() in before
    path.write_bytes(before.replace(old.encode(), new.encode(), 1))
    if reseal:
        digests = (hashlib.sha256(data).hexdigest() for data in (before, path.read_bytes()))
        manifest.write_text(manifest.read_text("utf-8").replace(*digests))


def test_the_three_published_cases_have_thirty_branches(tmp_path):
    bets = 0
    for name, (check, bet) in DRY.items():
        export_casebook(example(name), tmp_path / name)
        lines = json.loads((tmp_path / name / "casebook.json").read_text("utf-8"))["lines"]
        assert (lines["check"]["ev"], lines["bet"]["ev"]) == pytest.approx((check, bet))
        bets += sum(row["line"].startswith("bet/") for row in rows(tmp_path / name))
        assert "20 rows settled again, 20 of them from the cards" in verify(tmp_path / name).stdout
    assert bets == 30


def test_break_even_folds_of_the_published_cases():
    assert break_even_folds(engine.analyse(example("isolation")), "bet").value == pytest.approx(
        150 / (300 + 150)
    )
    assert "never better" in break_even_folds(engine.analyse(example("dead-bluff")), "bet").text


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_every_case_verifies(path, tmp_path):
    export_casebook(engine.load_scenario(path), tmp_path)
    assert verify(tmp_path).stdout.startswith("OK"), verify(tmp_path).stderr


@pytest.mark.parametrize(
    ("players", "board", "seed"), [(2, 4, 1), (3, 5, 2), (3, 4, 3), (4, 5, 4), (5, 5, 5)]
)
def test_random_tournament_trees_verify(players, board, seed, tmp_path):
    scenario = random_spot(seed, players, board).but(icm={"payouts": [50, 30, 20], "other_stacks": [90]})
    ends = [line for line, node in engine.analyse(scenario).game.nodes.items() if node.unfinished]
    for line in ends[:2]:
        scenario = with_input(scenario, f"{line}.realisation", 0.8)
    export_casebook(scenario, tmp_path)
    assert verify(tmp_path).stdout.startswith("OK"), verify(tmp_path).stderr


def test_a_sampled_casebook_verifies(tmp_path):
    export_casebook(spot(["QQ+", "AKs", "JTs"], "", stack=0), tmp_path)
    assert "0 of them from the cards" in verify(tmp_path).stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "reseal", "message"),
    [
        ("report.html", "300", "301", False, "report.html has been altered"),
        ("cases.csv", ",150,150,300\n", ",150,150,301\n", True, "net is 301"),
        ("cases.csv", "KdTd,0.25", "QdTd,0.25", True, "QdTd cannot be held"),
        ("scenario.gecko", '"pot": 300', '"pot": 310', True, "pot 1 is 300"),
        ("casebook.json", '"board": "Kc 9d 7s 4h 2c"', '"board": "Kc 9d 7s 4h 5c"', True, "share of pot 1"),
        ("thresholds.csv", ",0.5\n", ",0.4\n", True, "thresholds.csv line 2"),
    ],
)
def test_an_altered_casebook_fails(tmp_path, name, old, new, reseal, message):
    export_casebook(example("isolation"), tmp_path)
    alter(tmp_path, name, old, new, reseal=reseal)
    outcome = verify(tmp_path)
    assert outcome.returncode == 1
    assert message in outcome.stderr


@pytest.mark.parametrize(("board", "streets"), [("Qh 7s 2c 9d", 2), ("Jh 7s 3c", 1)])
def test_the_same_scenario_exports_the_same_bytes(tmp_path, board, streets):
    scenario = spot(["AA, 76s, KQs", "QQ, AJs, 98s"], board, bet_or_check(streets), accuracy=1)
    names = export_casebook(scenario, tmp_path / "a")
    export_casebook(scenario, tmp_path / "b")
    assert all((tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes() for name in names)
    assert verify(tmp_path / "a").returncode == 0, verify(tmp_path / "a").stderr


def test_names_stay_text(tmp_path):
    name = '=<script>"&\x07'
    scenario = with_input(example("isolation"), "players.1.name", name).but(
        title="<b>x</b>", notes="</p><img>"
    )
    export_casebook(scenario, tmp_path)
    page, picture = (
        (tmp_path / "report.html").read_text("utf-8"),
        ElementTree.parse(tmp_path / "decision-tree.svg"),
    )
    assert not any(tag in page for tag in ("<script", "<b>", "<img"))
    assert '=<script>"&\ufffd: fold' in picture.find("{*}desc").text
    assert rows(tmp_path)[0]["opponent"] == f"'{name}"
    assert verify(tmp_path).returncode == 0


def test_the_command_overwrites_nothing_but_a_casebook(gecko, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    outcome = gecko("export", CASES[0], tmp_path)
    assert (outcome.status, (tmp_path / "report.html").read_text("utf-8")) == (2, "mine")
    assert "report.html: is there already" in outcome.err
    for path in CASES[:2]:
        assert "cases.csv" in gecko("export", path, tmp_path / "book", "--json").json["files"]


def test_the_pots_of_a_called_bet_and_of_a_fold():
    analysis = engine.analyse(example("thin-value"))
    called, folded = (pot_report(analysis, line, 1) for line in ("bet/call", "bet/fold"))
    assert called.pots.rows == (
        ("Main pot", "Hero, Villain, All-in", "300", "100%", "300"),
        ("Side pot 1", "Hero, Villain", "300", "100%", "300"),
    )
    assert "costs you 150. Net: +450" in called.summary
    assert "150 goes back to you uncalled" in folded.summary
    actions = [row[1] for row in pot_report(analysis, "bet", 1).combos.rows]
    assert (actions.count("fold"), actions.count("call")) == (6, 4)
