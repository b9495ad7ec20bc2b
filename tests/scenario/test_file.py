import json
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

import engine
from engine.base.errors import InputError
from engine.base.folders import resource
from engine.scenario.file import save_scenario, scenario_from_data, scenario_from_text, scenario_text
from tests.published import FIXTURES

TYPED, RIVER = (FIXTURES / "cases" / f"{name}.gecko" for name in ("typed-block-bet", "heads-up-river"))
EVERY_FILE = [*FIXTURES.rglob("*.gecko"), *resource("examples").glob("*.gecko")]


@pytest.mark.parametrize("path", EVERY_FILE, ids=lambda path: path.stem)
def test_saving_and_reading_back_loses_nothing(path):
    scenario = engine.load_scenario(path)
    assert scenario_from_text(scenario_text(scenario)) == scenario


def test_format_one_opens_whole():
    path = FIXTURES / "formats" / "scenario-1.gecko"
    scenario = engine.load_scenario(path)
    assert json.loads(scenario_text(scenario)) == json.loads(path.read_text("utf-8"))
    assert len(engine.analyse(scenario).lines) == 11


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_however_it_was_saved(tmp_path, encoding):
    scenario = engine.load_scenario(RIVER).but(title="Café – €5")
    (tmp_path / "spot.gecko").write_bytes(scenario_text(scenario).replace("\n", "\r\n").encode(encoding))
    assert engine.load_scenario(tmp_path / "spot.gecko") == scenario


@pytest.mark.parametrize(
    "notes",
    ["é", "Ã©", "ボタン", "\x1b$B é", "<meta charset=windows-1252> é", "♠" * 400_000],
    ids=lambda notes: ascii(notes[:8]),
)
def test_whatever_gecko_wrote_reads_back(tmp_path, notes):
    scenario = engine.load_scenario(RIVER).but(notes=notes)
    (tmp_path / "spot.gecko").write_bytes(scenario_text(scenario).encode())
    assert engine.load_scenario(tmp_path / "spot.gecko") == scenario


def test_null_counts_as_left_out():
    data = json.loads(TYPED.read_text("utf-8")) | dict.fromkeys(
        ["notes", "board", "dead", "side_pots", "history"]
    )
    data["players"][0]["posted"] = None
    assert scenario_from_text(json.dumps(data)) == engine.load_scenario(TYPED)


def test_cards_as_people_type_them():
    scenario = engine.load_scenario(RIVER)
    assert engine.analyse(scenario.but(board="k♠,9H 7♦️ 4c2s")).ev == engine.analyse(scenario).ev


@pytest.mark.parametrize(
    ("source", "old", "new", "message"),
    [
        (TYPED, '"format": 1', '"format": 2', "format 2, from a newer Gecko"),
        (TYPED, '"format": 1, ', "", "format: is missing"),
        (TYPED, '"pot": 100', '"pot": NaN', "pot: should be a finite number"),
        (TYPED, '"pot": 100', '"pot": -5', "pot: should be greater than or equal to 0"),
        (TYPED, '"pot": 100', '"pot": true', "pot: should be a valid number"),
        (TYPED, '"pot": 100', '"pot": 100, "pot": 50', "pot: is given twice"),
        (TYPED, '"pot": 100,', '"pot": 100', "line 1, column 54: this is not JSON"),
        (TYPED, '"stack": 400}]', '"stack": "deep"}]', "Villain.stack: should be a valid number"),
        (TYPED, '"Villain"', '"Hero"', "players: two players are called 'Hero'"),
        (TYPED, '"frequency": 0.2', '"frequncy": 0.2', "bet/fold.frequncy: .*did you mean 'frequency'"),
        (TYPED, '"frequency": 0.2', '"frequency": 20', "bet/fold.frequency: should be from 0 to 1"),
        (TYPED, '"frequency": 0.2', '"frequency": 0.95', "bet: the frequencies add up to 105%"),
        (TYPED, '"to": 100', '"to": 40', "bet/raise: 40 is too small: the smallest raise is to 50"),
        (TYPED, '"to": 25', '"to": "big"', "bet.to: 'big' is not a size"),
        (TYPED, '"do": "raise"', '"do": "bet"', "bet/bet: there is already a bet of 25"),
        (TYPED, ', "equity": 0.55', "", "bet/call.equity: is missing"),
        (TYPED, '"equity": 0.55', '"equity": [0.5, 0.5]', "bet/call.equity: has 2 shares for 1 pot"),
        (RIVER, "4c 2s", "4c Ks", "board: Ks is used twice"),
        (RIVER, '"pot": 100', '"pot": 100, "dead": "9h"', "dead: 9h is used twice"),
        (RIVER, '"pot": 100', '"pot": 100, "hand": "KsQs"', "hand: Ks is used twice"),
        (RIVER, "KJs, KTo:0.5, 99, T9s, JTs", "", "Hero.range: is empty"),
        (RIVER, "KJs, KTo:0.5, 99, T9s, JTs", "KsJs", "Hero.range: every hand in it uses a board"),
        (RIVER, "KTo:0.5", "KTx", "Hero.range: .*KTx"),
        (RIVER, "77, T8s:0.5", "77, T8z", "bet/raise.hands: .*T8z"),
        (RIVER, '"pot": 100', '"pot": 100, "street": "turn"', "history: stops with Hero to act in the turn"),
    ],
)  # fmt: skip
def test_a_fault_names_its_place(source, old, new, message):
    text = json.dumps(json.loads(source.read_text("utf-8")))
    assert old in text
    with pytest.raises(InputError, match=message):
        scenario_from_text(text.replace(old, new, 1))


def test_every_cut_of_a_file_is_refused_with_its_line():
    text = TYPED.read_text("utf-8").rstrip()
    for end in range(1, len(text), 7):
        with pytest.raises(InputError, match=r"line \d+"):
            scenario_from_text(text[:end])


def test_ranges_that_cannot_be_dealt_together():
    data = json.loads(RIVER.read_text("utf-8")) | {"tree": {}}
    for player, text in zip(data["players"], ["AhAd", "AhKh, AdQd"], strict=True):
        player["range"] = text
    with pytest.raises(
        InputError, match=r"Hero\.range, Villain\.range: these ranges cannot be dealt together"
    ):
        engine.analyse(scenario_from_data(data))


def test_hands_that_no_action_takes_are_named():
    text = json.dumps(json.loads(RIVER.read_text("utf-8"))).replace(
        '"hands": "rest"', '"hands": "KQo, QJs, A9s, 98s"', 1
    )
    with pytest.raises(InputError, match=r"check: no action takes all of 8s8h"):
        engine.analyse(scenario_from_text(text))


def test_absurd_nesting_is_refused():
    for depth in (200, 100_000):
        with pytest.raises(InputError, match="nested too deeply"):
            scenario_from_text('{"format": 1, "tree": ' + '{"actions": [' * depth + "]}" * depth + "}")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path, scenario = tmp_path / "spot.gecko", engine.load_scenario(TYPED)
    save_scenario(scenario, path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_scenario(scenario.but(pot=5), path)
    assert (engine.load_scenario(path), list(tmp_path.iterdir())) == (scenario, [path])


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    3,
    1e308,
    10**400,
    "",
    "rest",
    "AA",
    "Hero",
    "3x",
    "\ud800",
    [],
    [0],
    {},
    {"a": 1},
]


@pytest.mark.parametrize("seed", range(4))
def test_any_mangled_file_gives_figures_or_a_clear_error(seed):
    rng, outcomes = random.Random(seed), set()
    sources = [path.read_text("utf-8") for path in sorted((FIXTURES / "cases").glob("*.gecko"))]

    def places(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield value, key
                yield from places(value[key])

    for _ in range(300):
        data = json.loads(rng.choice(sources))
        found = list(places(data))
        (holder, key), (other, other_key) = rng.sample(found, 2)
        match rng.randrange(4):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[other_key] = json.loads(json.dumps(other[other_key]))
            case _:
                holder[key] = rng.choice(ODD_VALUES)
        try:
            scenario = scenario_from_text(json.dumps(data))
            analysis = engine.analyse(scenario, accuracy=5)
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("priced")
            figures = [analysis.ev, *(vars(replace(line, busts={})) for line in analysis.lines.values())]
            json.dumps(figures, allow_nan=False)
            assert scenario_from_text(scenario_text(scenario).encode().decode()) == scenario
    assert outcomes == {"refused", "priced"}


def test_a_typed_scenario_loads_neither_numba_nor_qt():
    script = (
        "import sys; from gecko_desktop.cli.main import main; main(['run', sys.argv[1]]);"
        "sys.exit(any(name in sys.modules for name in ('numba', 'PySide6')))"
    )
    outcome = subprocess.run([sys.executable, "-c", script, TYPED], capture_output=True, text=True)
    assert (outcome.returncode, "Bet 25 is best" in outcome.stdout) == (0, True)
