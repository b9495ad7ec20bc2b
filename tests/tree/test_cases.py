import json

import pytest

import engine
from tests.published import FIXTURES

EXPECTED = json.loads((FIXTURES / "cases" / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_reference_figures(name):
    analysis, expected = engine.analyse(engine.load_scenario(FIXTURES / "cases" / name)), EXPECTED[name]
    assert analysis.exact
    assert {player: analysis.ev[player] for player in expected["ev"]} == pytest.approx(
        expected["ev"], abs=1e-6
    )
    assert list(analysis.lines) == list(expected["lines"])
    for line, figures in expected["lines"].items():
        found = {figure: getattr(analysis.lines[line], figure) for figure in figures}
        assert found == pytest.approx(figures, abs=1e-6), line
