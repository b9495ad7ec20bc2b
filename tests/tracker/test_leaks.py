import itertools

import numpy as np
import pytest

from engine.base.errors import Cancelled
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.reading import read_file
from engine.opponents.population.files import load_pool
from engine.opponents.profiles.profiling import Profiler
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.scenario.settings.leanings import GradedBy
from engine.text.leaks import leak_title
from engine.tracker import grades
from engine.tracker.books import Books
from engine.tracker.facts import chances_by_turn
from engine.tracker.filters import Filter
from engine.tracker.grades import DECISION, Grades
from engine.tracker.leaks import find_leaks
from engine.tracker.situations import SITUATIONS, situation_of
from engine.tracker.statistics import STATISTICS
from tests.tracker.samples import overfolded, phh, planted, selected, stored, timid


def test_situations_are_named_as_a_coach_would():
    hand = phh(
        "p3 cbr 5, p1 cc, p2 cbr 20, p3 cc, p1 cc, d db Kd7c2h, p1 cc, p2 cbr 9, p3 cbr 30, p1 f, p2 cc, "
        "d db 3s, p2 cc, p3 cc, d db 4s, p2 cc, p3 cbr 9"
    )
    assert [SITUATIONS[situation_of(hand, turn)].where for turn in range(len(hand.actions) + 1)] == [
        "when first in on the button",
        "in the small blind against a raise",
        "in the big blind against button raises",
        "against 3-bets after opening",
        "against 3-bets when someone else opened",
        "on the flop ahead of the preflop raiser",
        "on the flop as the preflop raiser, out of position",
        "against flop c-bets",
        "against flop raises",
        "against flop raises",
        "on the turn ahead of the flop's last bettor",
        "on the turn as the flop's last bettor, in position",
        "on the river when no one has the lead",
        "on the river when checked to",
        "against river bets other than a barrel",
    ]


def simulated(seed, hands, count=6000, folding=None):
    """Decisions drawn from the strong players' frequencies, but for a situation that is always folded."""
    chance, decisions = np.random.default_rng(seed), np.zeros(count, DECISION)
    values = chance.normal(size=(count, 3)) * chance.lognormal(size=(count, 1))
    decisions["costs"] = values.max(axis=1, keepdims=True) - values
    decisions["strong"] = strong = chance.dirichlet([1, 1, 1], count)
    decisions["situation"] = chance.integers(len(SITUATIONS), size=count)
    kinds = (chance.random((count, 1)) > strong.cumsum(axis=1)[:, :2]).sum(axis=1)
    decisions["did"] = np.where(decisions["situation"] == folding, 0, 2 * kinds)
    decisions["hand"], decisions["seat"], decisions["holding"] = np.arange(count) % hands, 1, -1
    return Grades(0, 0, 0, np.array([(hand, 1, 0) for hand in range(hands)]), decisions)


def test_a_strong_player_is_seldom_accused_and_a_planted_cost_is_recovered():
    selection = selected(stored(timid()))
    assert sum(bool(find_leaks(selection, simulated(seed, 30)).leaks) for seed in range(40)) <= 4
    planted = simulated(0, 30, folding=5)
    here = planted.decisions[planted.decisions["situation"] == 5]
    leak = find_leaks(selection, planted).leaks[0]
    assert (leak_title(leak), leak.times) == ("You fold too often against limpers", len(here))
    assert leak.cost == pytest.approx(100 * (here["costs"] * (1 - here["strong"]))[:, 0].sum() / 30)


def test_the_command_names_the_leak_and_its_grades_are_the_reviews(gecko, tmp_path):
    stored(timid())
    found = gecko("leaks", "--json").json
    leak = found["leaks"][0]
    assert leak["title"] == "You fold too often in the big blind against button raises"
    assert (found["decisions"], leak["street"], leak["did"], leak["count"]) == (30, "preflop", "fold", 30)
    with Library.open() as library:
        settings, job = Settings(), Job()
        spots = [next(spots_of(hand, 1, settings.of(hand, library, job, 1))) for hand in timid()]
    losses = [grade(spot, job).loss / 2 for spot in spots]
    assert leak["cost_bb_per_100"] == pytest.approx(100 * np.mean(losses), rel=0.02)
    assert gecko("results", "--json", "--grade", "mistake").json["hands"] == 30
    assert "known only from showdowns" in gecko("leaks", "--player", "Bud").out
    assert gecko("leaks", "--model", "none").status == 2


def test_grading_resumes_and_redoes_only_what_is_outdated(monkeypatch):
    books, graded, work = stored(timid(20)), [], grades._decisions
    monkeypatch.setattr(grades, "_decisions", lambda *given: graded.append(given[1][0]) or work(*given))
    monkeypatch.setattr(grades, "_BATCH", 5)
    job = Job(lambda _: job.cancel())
    books.ledger(Job())
    with pytest.raises(Cancelled):
        books.grade(Filter(), job)
    assert books.leaks(Filter(), Job())[:2] == (10, 10)
    stored(timid(2, first=20)).grade(Filter(), Job())
    assert sorted(graded) == list(range(1, 23)) and books.leaks(Filter(), Job())[:2] == (22, 0)
    monkeypatch.setattr(grades, "VERSION", grades.VERSION + 1)
    assert books.leaks(Filter(), Job())[:2] == (0, 22)


def test_the_biggest_pots_come_first_and_make_no_leak_until_the_rest_are_graded(monkeypatch):
    sizes = [4, 11, 3, 9, 6]
    hands = [phh(f"p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cbr {size}, p3 cbr 30, p2 f") for size in sizes]
    books = stored([hand._replace(hero=1, number=str(at)) for at, hand in enumerate(hands)])
    selection = books.select(Filter(), Job())
    parts = grades.ungraded(selection, books.grades(Job()))
    assert parts[:, 2].tolist() == [0] * 5 + [1] * 5
    assert [sizes[number - 1] for number in parts[5:, 0]] == sorted(sizes, reverse=True)
    grades.grade_parts(books.path, books.graded_by, parts[:6], Job())
    assert [books.sample(selection, Job()).hands(part) for part in (0, 1)] == [5, 0]
    assert books.leaks(Filter(), Job())[:3] == (1, 4, 7)


def test_each_standard_keeps_its_own_grades():
    books = stored(timid(3))
    books.grade(Filter(), Job())
    alone = Books(books.path, GradedBy(standard="best play"))
    assert alone.leaks(Filter(), Job())[:2] == (0, 3)
    alone.grade(Filter(), Job())
    assert Books(books.path).leaks(Filter(), Job())[:2] == alone.leaks(Filter(), Job())[:2] == (3, 0)


def test_grades_and_profiles_follow_hands_that_are_removed_or_for_study(gecko):
    books, pool = stored(timid(20)), load_pool("bovada")
    books.grade(Filter(), Job())
    with Library.open() as library:
        name = timid(1)[0].names[1]
        assert Profiler.kept_in(library, name, "PHH", pool, Job()).observed_read().hands == 20
        library.remove([1, 2, 20])
        library.set_counted([3], False)
        assert Profiler.kept_in(library, name, "PHH", pool, Job()).observed_read().hands == 17
        assert books.leaks(Filter(), Job())[:2] == (16, 0)
        assert "1 hand is for study" in gecko("results").out
        library.restore([1, 2, 20])
    assert books.leaks(Filter(), Job())[:2] == (19, 0)


def test_a_profile_is_updated_from_the_new_hands_alone(monkeypatch):
    hands, pool, read, gradient = overfolded(12), load_pool("bovada"), [], Profiler._gradient
    whole = Profiler("Bea", pool).observe(hands, Job())
    monkeypatch.setattr(Profiler, "_gradient", lambda self, hand: read.append(hand) or gradient(self, hand))
    for some in (hands[:10], hands[10:], []):
        with Library.open() as library:
            library.add(some)
            kept = Profiler.kept_in(library, "Bea", "PHH", pool, Job())
    assert read == hands
    assert (kept.observed_read(), kept.observed_read(hands[3])) == (
        whole.observed_read(),
        whole.observed_read(hands[3]),
    )
    assert kept.observed_read(hands[3]).hands == 11


def test_too_few_folds_to_three_bets_are_found_in_real_hands(shared):
    """The benchmark plants all three leaks, in whole libraries."""
    random, facing = np.random.default_rng(0), STATISTICS["fold_to_three_bet"].bits
    hands = [
        hand._replace(
            hero=hand.actions[turn].seat,
            actions=hand.actions[: turn + 1],
            board=(),
            won=None,
            stops_early=True,
        )
        for hand in itertools.islice(read_file(shared / "hands" / "pluribus.phhs.xz"), 2000)
        for turn, bits in chances_by_turn(hand).items()
        if bits & facing
    ]
    books = stored([planted(hand, "fold_to_three_bet", random) or hand for hand in hands])
    books.grade(Filter(), Job())
    titles = [leak_title(leak) for leak in books.leaks(Filter(), Job()).leaks]
    assert "You fold too seldom to 3-bets after opening" in titles


def test_the_ev_lost_is_that_of_the_mistakes_in_every_grouping(gecko):
    stored(timid(10) + overfolded(10))
    lost = gecko("leaks", "--json").json["ev_lost"]
    with Library.open() as library:
        settings, job = Settings(), Job()
        spots = [next(spots_of(hand, 1, settings.of(hand, library, job, 1))) for hand in timid(10)]
    folds = 100 * sum(grade(spot, job).loss / 2 for spot in spots) / 20
    assert lost["by_position"]["BB"]["bb_per_100"] == pytest.approx(folds, rel=0.02)
    assert lost["by_action"]["fold"]["mistakes"] == 10
    for by in ("street", "position", "pot", "action"):
        assert sum(each["bb_per_100"] for each in lost[f"by_{by}"].values()) == pytest.approx(
            lost["bb_per_100"]
        )
