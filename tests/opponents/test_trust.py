from pathlib import Path

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.histories.reading import read_pasted
from engine.opponents.fitting.population_fit import fit_own
from engine.opponents.pool.trust import like_decisions, trust
from engine.opponents.population.files import own_path
from engine.scenario.settings.leanings import READS
from engine.table.betting import Pot, Table
from engine.table.blinds import Blinds
from tests.opponents.made_up_hands import pushovers
from tests.opponents.test_population import after, heads_up

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"


def button_opens(seats=6, depth=100, blinds=None, then=()):
    """The big blind is to act, or calls and the flop's actions follow."""
    opening = ["fold"] * (seats - 3) + [("raise", 2.5)] + ["fold"] * (seats > 2)
    return after((blinds or Blinds()).table((depth,) * seats), *opening, *(["call", *then] if then else []))


def like(spot, game="cash", population="bovada"):
    return like_decisions(population, game, *spot)


def install(name, version):
    own_path(name).parent.mkdir(parents=True, exist_ok=True)
    own_path(name).write_bytes((FORMATS / f"population-{version}.json").read_bytes())


def test_a_six_max_cash_pool_says_next_to_nothing_of_other_games():
    assert like(button_opens()) > 1000 and like(button_opens(then=["check", ("bet", 3)])) > 300
    nine_ways = after(Blinds().table((100,) * 9), *["call"] * 8, *["check"] * 19, ("bet", 5))
    strange = {
        "heads-up and deep": like(button_opens(2, 200)),
        "its flop": like(button_opens(2, 200, then=["check"])),
        "short with antes": like(button_opens(6, 20, Blinds(big_blind_ante=1))),
        "a tournament": like(button_opens(6, 40), "tournament"),
        "an overbet": like(button_opens(then=["check", ("bet", 82)])),
        "a nine-way river": like(nine_ways),
    }
    assert {name: count for name, count in strange.items() if count > 3} == {}


@pytest.mark.parametrize(
    "spots",
    [
        [button_opens(depth=depth) for depth in np.geomspace(8, 400, 300)],
        [button_opens(blinds=Blinds(ante=ante)) for ante in np.linspace(0, 0.2, 300)],
        [button_opens(then=["check", ("bet", to)]) for to in np.geomspace(1, 97, 300)],
    ],
)
def test_trust_has_no_cliffs(spots):
    believed = np.array([trust("bovada", "cash", *spot, None) for spot in spots])
    assert abs(np.diff(believed)).max() < 0.04 and believed.max() - believed.min() > 0.5


def test_the_unit_of_the_amounts_changes_nothing():
    cents = after(
        Table.set_up((9950, 9900, *[10000] * 4), (), (50, 100, 0, 0, 0, 0), big_blind=100),
        *["fold"] * 3,
        ("raise", 250),
        "fold",
    )
    assert like(cents) == pytest.approx(like(button_opens()))


def test_a_spot_that_starts_on_the_flop_is_like_that_flop_at_any_table():
    assert like(after(heads_up(1), "check", ("bet", 5))) > 300


def test_a_spot_that_lists_only_those_who_play_is_not_taken_for_heads_up():
    table = Table.set_up((99, 100), [Pot(0.5, frozenset({0, 1}))], (1, 0), big_blind=1)
    assert like(after(table, ("raise", 2.5))) == pytest.approx(like(button_opens()), rel=0.1)


def test_a_read_is_believed_only_where_it_speaks():
    ante = Blinds(big_blind_ante=1)
    spots = button_opens(6, 20, ante), button_opens(6, 20, ante, ["check"])
    for name, believed in {"Never bluffs": [0, 1], "Tight": [1, 0], "Calls too much": [1, 1]}.items():
        found = [trust("bovada", "tournament", *spot, READS[name]) for spot in spots]
        assert found == pytest.approx(believed, abs=0.01)


def test_a_users_pool_counts_only_its_own_decisions():
    fit_own("few", read_pasted(pushovers(30)), Job())
    assert like(button_opens(3), population="few") == pytest.approx(30, rel=0.15)
    assert like(button_opens(), population="few") < 0.5


def test_pools_of_every_format_say_what_they_rest_on():
    for version in (1, 2, 3):
        install(f"format {version}", version)
    assert like(button_opens(), population="format 1") == like(button_opens())
    assert (
        like(button_opens(2, 200), population="format 2") <= like(button_opens(), population="format 2") < 50
    )
    assert like(button_opens(3), population="format 3") == pytest.approx(20, rel=0.15)
