"""Real files, against figures that were read from them independently."""

import itertools
import json
import lzma
import tomllib

import pytest
from phevaluator import evaluate_cards

from engine.cards.deck import card_text
from engine.histories.reading import read_file
from engine.histories.replay import final_table
from engine.table.pots import gather

# Where the site's stated pot is not the contract's, these were added up from the actions.
POTS = {
    "winamax/cash-go-fast-uncalled-bet-kept-in-pot.txt": 24.46 + 1.04 - 9.5,
    "winamax/cash-side-pot.txt": 12.9 + 0.8 - 1.42,
    "winamax/cash-all-in.txt": 43.45 + 3,
    "winamax/tournament-short-big-blind-all-in.txt": 3555 - 854,
    "wpn/cash-old-format-straddle.txt": 1.1,
    "ignition/cash-zone.txt": 1,
    "partypoker/tournament-2021-format-antes.txt": 6609748,
    "partypoker/cash-fastforward.txt": 0.45,
    "partypoker/cash-euro-dead-blind.txt": 2.2,
    "partypoker/cash-all-in-name-with-space.txt": 21.66,
    "partypoker/cash-heads-up-several-hands.txt": 2,
    "888poker/cash-snap-walk.txt": 0.04,
    "888poker/cash-decimal-comma-local-suits-dead-blind.txt": 0.08,
    "888poker/cash-header-blind-differs-from-posted.txt": 4.59,
    "888poker/cash-dead-blind.txt": 6,
    "888poker/cash-unmarked-all-in.txt": 201.5,
    "888poker/tournament-space-thousands.txt": 741370,
    "888poker/tournament-ante-all-in-side-pot.txt": 120 + 3403,
    "888poker/tournament-cp1252-dot-thousands.txt": 50,
}


def test_every_sample_file(shared, gecko):
    for name, expected in json.loads((shared / "histories" / "expected.json").read_text("utf-8")).items():
        report = gecko("import", shared / "histories" / name, "--json").json
        skipped = expected.get("incomplete_hands", 0) if expected["game"] == "nlhe" else expected["hands"]
        assert (len(report["hands"]), len(report["skipped"])) == (expected["hands"] - skipped, skipped), name
        if report["hands"]:
            hand, first = report["hands"][0], expected["first_hand"]
            assert hand["site"].lower() == ("pokermaster" if "pokermaster" in name else name.split("/")[0])
            assert all(hand[key] == first[key] for key in ("players", "big_blind", "board")), name
            assert hand["total_pot"] == pytest.approx(POTS.get(name, first["stated_pot"])), name
            assert first["rake"] in (None, hand["rake"]), name
            assert hand["fees"] == first.get("jackpot_fee", hand["fees"]), name


def finishing_stacks(hand):
    """From the replayed table and a peer's evaluator, before rake."""
    table = final_table(hand)
    pots = gather(table)
    stacks = [behind + back for behind, back in zip(table.stacks, pots.uncalled, strict=True)]
    for amount, eligible in pots.pots:
        winners = list(eligible)
        if len(winners) > 1:
            shown = [seat for seat in eligible if hand.cards[seat]]
            ranks = {seat: evaluate_cards(*map(card_text, hand.cards[seat] + hand.board)) for seat in shown}
            winners = [seat for seat in shown if ranks[seat] == min(ranks.values())]
        for seat in winners:
            stacks[seat] += amount / len(winners)
    return stacks


@pytest.mark.parametrize("source", ["pluribus", "bovada", "ggpoker"])
def test_hands_replay_to_their_finishing_stacks(shared, source):
    path = shared / "hands" / f"{source}.phhs.xz"
    blocks = lzma.decompress(path.read_bytes()).decode().strip().split("\n\n")
    for hand, block in itertools.zip_longest(read_file(path), blocks):
        lines = [line for line in block.splitlines() if line.startswith(("finishing_stacks", "_rake"))]
        recorded = tomllib.loads("\n".join(lines))
        assert hand.total_pot > 0
        if recorded:
            gaps = [a - b for a, b in zip(finishing_stacks(hand), recorded["finishing_stacks"], strict=True)]
            assert sum(gaps) == pytest.approx(recorded["_rake"]), block
            assert all(-1 <= gap <= recorded["_rake"] + 1 for gap in gaps), block
