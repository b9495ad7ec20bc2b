"""Commands end in figures or in a message, never in a traceback."""

import json

import numpy as np
import pytest

from engine.base.folders import resource
from gecko_desktop.cli.main import main

EXAMPLE = resource("examples", "river-block-bet-ranges.gecko")


@pytest.mark.parametrize("name", ["Old\nnit", "a.range", "\x1b[2J\t"])
def test_a_name_changes_no_breakeven_and_breaks_no_table(name, tmp_path, capsys):
    def printed(*words):
        assert main(["breakeven", *map(str, words)]) == 0
        return capsys.readouterr().out

    (file := tmp_path / "odd.gecko").write_text(
        EXAMPLE.read_text("utf-8").replace('"Villain"', json.dumps(name))
    )
    usual = printed(EXAMPLE, "--json")
    assert printed(file, "--json") == usual.replace("Villain", json.dumps(name)[1:-1])
    table = printed(file).rpartition("\n\n")[2].splitlines()
    assert len(table) == 1 + len(json.loads(usual)["inputs"])
    assert all(row.isprintable() for row in table)


def test_running_out_of_memory_is_a_message(monkeypatch, capsys):
    monkeypatch.setattr("gecko_desktop.cli.range.range_on_board", lambda *_: np.empty(2**59))
    assert main(["range", "AA"]) == 2
    assert "more memory than is free" in capsys.readouterr().err


def test_a_name_in_another_encoding_is_a_message(gecko_home, capsys):
    assert main(["import", str(resource("examples", "review.txt"))]) == 0
    assert main(["results", "--player", "Jos\udce9"]) == 2
    assert "is not text in this terminal's encoding" in capsys.readouterr().err
