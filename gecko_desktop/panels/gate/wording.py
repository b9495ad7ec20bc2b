"""What the Gate tab says."""

from engine.cards.combos import CELL_OF, cell_text, combo_text
from engine.text.formats import NO_FIGURE, number, percent
from gecko_desktop.view_models.gates.reading import GateReading, Update

FEW = 30  # Decisions. With fewer, a frequency is known to no better than about nine points.

SOURCES = [
    ("My frequencies", "typed"),
    ("The pool's frequencies", "population"),
    ("The player model's", "player"),
]
AGAINST = [("Equity against a uniform hand", "uniform"), ("Against their range, with draws", "range")]
AGAINST_TIP = (
    "The published method rates a hand against a uniform one, and so folds draws early. The other setting "
    "rates it against the opponent's current range and credits draws when calling."
)
SHAPE = {
    "slope": ("Call slope", "How sharply continuing rises with equity."),
    "value_slope": ("Value slope", "How sharply betting or raising for value rises with equity."),
    "bluff_slope": ("Bluff slope", "How sharply bluffing falls with equity."),
    "bluff_share": ("Bluff share", "The share of bets and raises that come from the bluff arm."),
    "draw_boost": ("Draw boost", "How much the bluff arm favours hands that can improve."),
    "draw_credit": ("Draw credit", "Equity credited to a hand for its draws when it calls."),
    "nut_slope": ("Nut slope", "How much harder the very best hands are to fold."),
    "size_slope": ("Size slope", "How firmly larger sizes go to the ends of the range."),
}


def evidence(reading: GateReading) -> str:
    count, name = reading.evidence.decisions, reading.settings.population
    uncertainty = ": a rough guess" if count < FEW else ""
    return f"{count:,} real decision{'s' if count != 1 else ''} like this in {name}{uncertainty}"


def evidence_in_full(reading: GateReading) -> str:
    kinds = ("fold", "check or call", "bet or raise")
    counted = zip(reading.evidence.counts, kinds, strict=True)
    counts = ", ".join(f"{count:,} {kind}" for count, kind in counted)
    shares = ", ".join(
        f"{percent(share)} {kind}" for share, kind in zip(reading.predicted, kinds, strict=True)
    )
    return f"Counted: {reading.evidence.spot}.\nThey were {counts}.\nPredicted for this very spot: {shares}."


def hand_update(reading: GateReading, action: int, combo: int) -> str:
    update = reading.update(action, combo)
    return f"{combo_text(combo)}: {_arithmetic(update)}" + ("" if update.prior else "; not in the range")


def class_update(reading: GateReading, action: int, combo: int) -> str:
    cell = int(CELL_OF[combo])
    update = reading.class_update(action, cell)
    points = number(100 * (update.posterior - update.prior), signed=True, trim=False)
    change = "" if points == NO_FIGURE else f", {points} points"
    combos = "1 combo" if update.combos == 1 else f"{update.combos} combos"
    return f"{cell_text(cell)}: {_arithmetic(update)}{change}, {combos}"


def _arithmetic(update: Update) -> str:
    prior, posterior = (percent(share, 4, trim=False) for share in (update.prior, update.posterior))
    likelihood, frequency = (percent(share, 2, trim=False) for share in (update.likelihood, update.frequency))
    if not update.frequency:
        return f"{prior} before; the action is never taken"
    return f"{prior} × {likelihood} ÷ {frequency} = {posterior} ({number(update.multiple, trim=False)}×)"


def hand_inputs(reading: GateReading, combo: int) -> str:
    draws = "" if len(reading.board) in (0, 5) else f", improvement {percent(reading.improvement[combo])}"
    return f"{combo_text(combo)}: equity {percent(reading.equity[combo])}{draws}"
