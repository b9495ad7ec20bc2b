import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.equity import preflop
from engine.equity.calculator import compute_equity
from engine.equity.enumeration import enumerate_equity
from engine.ranges.text import parse_range


def test_the_shipped_table_is_what_its_command_builds(tmp_path):
    preflop.write_table(tmp_path / "table.npz")
    assert np.array_equal(preflop.read_table(tmp_path / "table.npz"), preflop.read_table(preflop.TABLE))


def test_a_newer_table_is_refused(tmp_path):
    np.savez(tmp_path / "table.npz", format=preflop.FORMAT + 1)
    with pytest.raises(InputError, match="newer Gecko"):
        preflop.read_table(tmp_path / "table.npz")


def test_counting_patterns_agrees_with_dealing_every_board():
    ranges, dead = ["AhKh, 5s4s:0.5", "QhQd, 7h6h"], parse_cards("2h Ks Qc")
    dealt = enumerate_equity(np.array([parse_range(text) for text in ranges]), (), dead, None, Job())
    counted = compute_equity(ranges, dead=dead)
    assert counted.exact
    assert counted.win + counted.tie == pytest.approx(dealt.win + dealt.tie, abs=1e-12)
