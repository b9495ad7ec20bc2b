"""Live sessions: their money against plain sums, their interval by simulation, and the files they come in."""

import shutil

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.live_log import NO_SESSION, LiveLog, Session
from engine.tracker.books import Books
from engine.tracker.live import Earnings
from engine.tracker.session_file import read_sessions
from tests.tracker.samples import selected, stored, timid
from tests.tracker.tournaments import SUMMARIES

FORMATS = SUMMARIES.parent / "formats"
SESSIONS = FORMATS / "sessions-1.csv"


def test_the_command_adds_up_each_currency_and_gives_the_file_back(gecko):
    found = gecko("sessions", "--import", SESSIONS, "--json").json["money"]
    assert (found["$"]["net"], found["€"]["net"], found["€"]["hourly"]) == (392.5, 60, None)
    assert found["$"]["hourly"] == pytest.approx(392.5 / 16.75)
    assert found["$"]["big_blinds_hourly"] == pytest.approx((1392.5 / 3 - 200) / 16.75)
    again = gecko("sessions", "--import", SESSIONS, "--csv")
    assert "0 added, 4 already there" in again.err and again.out == SESSIONS.read_text("utf-8")
    assert gecko("sessions", "--since", "2025-02-01", "--json").json["sessions"] == 2
    assert "Café Royal,$,2,13.75,1392.5" in gecko("sessions", "--by", "venue", "--csv").out
    assert "Profit: +$392.50" in gecko("sessions").out


@pytest.mark.parametrize("count", [10, 60])
def test_the_interval_holds_the_true_rate_19_times_in_20(count):
    random, held = np.random.default_rng(count), 0
    for _ in range(1000):
        hours, blinds = random.uniform(1, 10, count), random.choice([2, 5], count)
        nets = 20 * hours + random.normal(size=count) * 80 * blinds * np.sqrt(hours)
        sessions = [
            Session("", "$", (1e5,), 1e5 + net, length) for net, length in zip(nets, hours, strict=True)
        ]
        low, high = Earnings(sessions, "$").interval
        held += low < 20 < high
    assert 930 <= held <= 975


def read(tmp_path, text, day_first=None):
    (path := tmp_path / "sessions.csv").write_text(text, "utf-8")
    return read_sessions(path, "£", day_first)


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        (
            "My year\n\nDate;Casino;Blinds;Buy-in (€);Out;Duration\n"
            "17.01.2025;Vic;5-Feb;1.000,00;750;5,5\nTotal;;;1000;750",
            "€",
        ),
        ('Date,Start,End,Location,Stakes,Profit\n1/17/2025,9:00 PM,2:30 AM,Vic,$2/$5 NLH,"($250.00)"', "$"),
        (
            "date\tplace\tsb\tbb\tbuy in\trebuy\tnet\tminutes\n17 Jan 2025\tVic\t2\t5\t500\t500\t-250\t330",
            "£",
        ),
        (
            "starttime,endtime,breakminutes,variant,location,buyin,cashout,rebuys,rebuycosts,"
            "smallblind,bigblind,currency\n"
            "2025-01-17 18:00:00,2025-01-18 00:00:00,30,Cash Game,Vic,500,750,1,500,2,5,CAD\n"
            "2025-01-19 18:00:00,2025-01-19 20:00:00,0,Tournament,Vic,100,0,0,0,0,0,CAD",
            "CAD",
        ),
    ],
)
def test_one_session_as_spreadsheets_and_apps_save_it(tmp_path, text, currency):
    (each,) = read(tmp_path, text).sessions
    assert (each.start[:10], each.venue, each.blinds, each.net, each.hours) == (
        "2025-01-17",
        "Vic",
        (2, 5),
        -250,
        5.5,
    )
    assert each.currency == currency


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("2025-01-17,300,,5", "line 2: Cash-out: is missing"),
        ("2025-01-17,300,10,5\n\n2025-02-30,300,10,5", "line 4: Date: there is no day"),
        ("2025-01-17,1,300,10,5", "line 2: has more cells than headings"),
        ("2025-01-17,300,10,330", "line 2: Hours: a session can be at most"),
        ("01/02/2025,300,10,5", "could have the day or the month first"),
    ],
)
def test_a_fault_names_its_line(tmp_path, rows, fault):
    with pytest.raises(InputError, match=fault):
        read(tmp_path, f"Date,Buy-in,Cash-out,Hours\n{rows}")


def test_live_hands_go_with_their_session_unless_moved():
    times = "01 18:00", "01 23:00", "02 10:00", "02 21:00", "09 12:00"
    hands = [
        hand._replace(site="Live", time=f"2025-03-{at}:00") for hand, at in zip(timid(5), times, strict=True)
    ]
    books = stored([*hands, timid(1, 9)[0]._replace(time="2025-03-01 22:00:00")])
    with Library.open() as library:
        log = LiveLog(library)
        log.write(
            {7: Session("2025-03-01 19:00:00", "$", (1,), 2), 8: Session("2025-03-02 19:00:00", "$", (1,), 2)}
        )
        assert books.live(Job()).of_hand.tolist() == [0, 7, 7, 8, 0, 0]
        log.attach({2: NO_SESSION, 5: 7})
    assert selected(books, live_session=7).hands.tolist() == [2, 4]


def test_the_sessions_of_a_library_of_version_4_are_still_read(tmp_path):
    live = Books(shutil.copy(FORMATS / "hand-library-4.sqlite", tmp_path / "old.db")).live(Job())
    assert live.by_id == {
        5: Session("2025-01-17 19:30:00", "$", (300, 200), 742.5, 5.5, "Vic", (1, 3), "Soft")
    }
    assert live.hand_counts == {5: 1}
