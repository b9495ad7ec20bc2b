"""What the user does in each job of the manual. At each `yield`, a test reads the screen."""

from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt

from engine.histories.library import Library
from engine.histories.reading import read_file
from tests.window.driving import named, settle

HANDS = Path(__file__).parents[1] / "fixtures" / "jobs"
PUBLIC = Path(__file__).parents[3] / "shared" / "hands"
RIVER = "Kc9d7s4h2c"
LOCK = "Lock these hands to edit them"
SHOVES = "99, 44, K9s, AK, QhJh, JhTh"
_VIEWS = "Views of the solve"
ISOLATES = "55+, A9s+, ATo+, KQs"


def study_pasted(user, file):
    user.paste((HANDS / file).read_text("utf-8"))
    user.click(user.window.workbench.show_place("Review").replayer.study)


def first_to_act_on_the_river(user, picture=None):
    """The big blind has called the button's raise, and the flop and turn have been checked through."""
    user.press("Ctrl+Shift+N")
    user.click("Hero: BB")
    user.deal("Spot board", RIVER)
    if picture:
        user.look(picture, at="Open the spot")
    user.click("Open the spot")


def review_a_hand(user):
    user.paste((HANDS / "river-fold.txt").read_text("utf-8"))
    user.look("job-review-1")
    yield
    for kind in ("Ace high", "Nothing"):
        user.click(kind)
    user.look("job-review-2")
    yield
    user.click(user.window.workbench.show_place("Review").replayer.study)
    yield


def solve_a_flop(user):
    user.click("Set up a solve")
    user.choose("Kind of pot", "three-bet pot")
    user.deal("Board to solve", "Kh8h3h")
    user.click("Simple")
    user.look("job-solve-1")
    yield
    user.click("Solve")
    user.look("job-solve-2")
    yield


def solve_before_the_flop(user):
    user.click("Solve before the flop")
    user.choose("Usual games", "Six-max cash, 100 bb")
    user.click("Take UTG fold, HJ fold, CO fold, BTN raise 2.5")
    user.press("F")
    user.look("job-preflop-1")
    yield
    user.choose("Compare with", "The same at 40 bb")
    user.look("job-preflop-2")
    yield
    user.click("Take UTG fold, HJ fold, CO fold, BTN raise 2.5, SB fold, BB call")
    user.deal("Flop", "Qh7h2c")
    yield


def to_the_flop(user, game="Tournament, 40 bb", flop="Qh7h2c"):
    """The cutoff opens, and the big blind calls."""
    user.click("Solve before the flop")
    user.choose("Usual games", game)
    user.fill("Add an action or a line", "CO raise 2, BB call")
    user.deal("Flop", flop)


def walk_a_hand(user, **game):
    to_the_flop(user, **game)
    yield
    user.press("R")
    user.press("C")
    user.deal("Turn card", "As")
    user.press("C")
    user.look("job-strip-1")
    yield
    user.fill("Sizes here", "50, 125")
    yield


def report_on_turns(user, **game):
    to_the_flop(user, **game)
    user.press("R")
    user.press("C")
    user.click("Solve each card, or stop")
    user.look("job-reports-1")
    yield
    user.choose("Filter the cards", "Only: overcard")
    user.click("Group rows")
    yield


def see_why(user, **game):
    to_the_flop(user, **game)
    user.open_tab("Equity", _VIEWS)
    user.look("job-why-1")
    yield
    user.open_tab("Strategy", _VIEWS)
    user.choose("Filter by kind", "Flush draw")
    user.choose("Colour the grid by", "Regret of Check")
    yield


def lock_a_read(user, **game):
    to_the_flop(user, **game)
    user.press("R")
    user.open_tab("Lock", _VIEWS)
    user.choose("Play as", "Folds too much")
    user.look("job-lock-1")
    yield


def simplify(user, **game):
    to_the_flop(user, **{"flop": "9h8h4c"} | game)
    user.open_tab("Simplify", _VIEWS)
    table = named(user.window, "Simpler ways")
    user.click(
        table.viewport(), table.visualRect(table.model().index(table.model().rowCount() - 1, 0)).center()
    )
    user.look("job-simplify-1")
    yield
    user.click("Drill it")
    yield


def enter_a_live_hand(user):
    """The manual's hand, with the mouse alone."""
    user.look("home")
    user.click("Enter a hand")
    user.choose("Straddle", "UTG")
    raise_to = "Bet or raise"
    for name in (
        *("Your seat: CO", "Ah", "Kh", "Fold", "Fold", "Fold", "Check or call", "Size 4"),
        *("Fold", "Fold", "Check or call", "Fold", "Fold", "Kd", "9h", "4h", "Check or call"),
        *("Chip 3", "Chip 2", "Chip 2", "Chip 2", raise_to, "Size 2", "Check or call", "2c", "All in"),
    ):
        user.click(name)
    user.look("job-live-1")
    yield
    user.click("Review this hand")
    yield


def calculate_equity(user):
    user.click("Calculate equity")
    user.click("Clear the board")
    user.deal("Equity board", "Kd9h4h2c")
    user.fill("Player 2's range", SHOVES)
    user.look("job-equity-1")
    yield


def narrow_a_range(user):
    user.press("Ctrl+Shift+N")
    user.click("Open the spot")
    user.open_tab("History")
    for do in ("check", "bet", "call"):
        user.click(f"Add a {do} to the history")
    user.click(LOCK)
    user.fill("Range text", "weak pair+, draw")
    yield
    user.deal("Next cards", "2h")
    for do in ("check", "bet", "call"):
        user.click(f"Add a {do} to the history")
    user.click(LOCK)
    yield
    for category in ("weak pair", "gutshot"):
        user.click(category)
    user.click("Colour by weight")
    user.look("job-narrow-1")
    yield


def choose_a_size(user):
    first_to_act_on_the_river(user, "job-sizes-1")
    user.select_line("bet2")
    user.click("Colour by action")
    yield
    user.deal("My hand", "KsJd")
    user.look("job-sizes-2")
    yield


def exploit_a_folder(user):
    first_to_act_on_the_river(user)
    user.open_tab("Best play")
    user.click("Best play for everyone")
    user.select_line("bet2/fold")
    yield
    user.click("Points more often than best play")
    for _ in range(2):
        user.press("PgUp")
    yield
    user.select_line("bet2")
    user.click("Colour by action")
    user.look("job-exploit-1")
    yield


def study_turn_cards(user):
    user.press("Ctrl+Shift+N")
    user.click("Preflop ranges: The pool")
    user.click("Next action: Check")
    user.click("Open the spot")
    user.open_tab("Next card")
    user.look("job-turn-1")
    yield
    user.deal("My hand", "JsTs")
    user.select_line("bet2/call")
    user.look("job-turn-2")
    yield


def call_on_the_bubble(user):
    study_pasted(user, "bubble-call.txt")
    user.open_tab("History")
    user.select_history(1)
    user.click(LOCK)
    user.fill("Range text", ISOLATES)
    user.select_history(0)
    user.click(LOCK)
    user.fill("Range text", "50%")
    yield
    user.fill("Payouts", "50, 30, 20")
    user.open_tab("Pots")
    user.select_line("call as played")
    user.look("job-tournament-1")
    yield


def chart_a_bubble(user):
    user.paste((HANDS / "bubble-call.txt").read_text("utf-8"))
    user.fill("Payouts", "500, 300, 200")
    user.click("Open this table's shove charts")
    user.look("job-tournament-2")
    yield


def hand_out(user):
    user.click("A hand I played live: Example")
    user.click("Review this hand")
    user.press("Ctrl+P")
    user.click("My notes")
    user.type("He had shown one bluff all night.")
    user.look("job-share-1", at="My notes")
    yield


def drill_a_solve(user):
    user.click("Start a drill")
    drills = named(user.window, "Drills")
    (row,) = drills.findItems("A solve or study", Qt.MatchFlag.MatchExactly)
    user.click(drills.viewport(), drills.visualItemRect(row).center())
    user.press("C")
    user.look("train")
    yield


def find_my_leaks(user):
    """Only for pictures, since it needs the public hands."""
    with Library.open() as library:
        library.add(islice(read_file(PUBLIC / "ggpoker.phhs.xz"), 1500))
    user.window.workbench.show_place("Results")
    settle(user.window)
    user.look("results-1")
    for number, title in enumerate(("Leaks", "Outlook", "Statistics"), 2):
        user.open_tab(title, "Results tabs")
        user.look(f"results-{number}")
    yield


def show_off(user):
    """The README's picture."""
    user.press("Ctrl+Shift+N")
    user.deal("Spot board", "QsTh6h3d")
    for do in ("Check", "Bet 33%", "Call", "Check"):
        user.click(f"Next action: {do}")
    user.click("Open the spot")
    user.deal("My hand", "Tc9c")
    user.click("Colour by action")
    user.look("window")
    yield


JOBS = {
    "live": enter_a_live_hand,
    "equity": calculate_equity,
    "review": review_a_hand,
    "preflop": solve_before_the_flop,
    "solve": solve_a_flop,
    "strip": walk_a_hand,
    "reports": report_on_turns,
    "why": see_why,
    "lock": lock_a_read,
    "simplify": simplify,
    "narrow": narrow_a_range,
    "sizes": choose_a_size,
    "exploit": exploit_a_folder,
    "turn": study_turn_cards,
    "tournament": call_on_the_bubble,
    "charts": chart_a_bubble,
    "share": hand_out,
    "train": drill_a_solve,
    "results": find_my_leaks,
    "window": show_off,
}
