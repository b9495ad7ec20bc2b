"""Notes in players' own words are read rightly, or the word in doubt is named."""

import re
import tomllib
from pathlib import Path

import pytest

from engine.cards.deck import cards_text
from engine.histories.notes.edits import spelled_out, written
from engine.histories.notes.reading import follow_note, read_note
from engine.histories.reading import read_pasted
from engine.histories.replay import final_table

FIXTURE = Path(__file__).parents[1] / "fixtures" / "notes" / "to-a-friend.toml"
HANDS = tomllib.loads(FIXTURE.read_text("utf-8"))["hand"]


def bets(hand):
    streets = [
        ", ".join(
            f"{hand.positions[each.seat]} {each.to:g}"
            for each in hand.actions
            if each.street == street and each.do not in ("fold", "check")
        )
        for street in range(4)
    ]
    return " ".join(" | ".join(streets).split()).rstrip("| ")


def matches(pattern, text):
    return re.fullmatch(re.escape(pattern).replace("x", ".").replace(r"\?", r"\S+"), text)


def spelled(cards):
    return cards_text(cards).replace(" ", "")


@pytest.mark.parametrize("case", HANDS, ids=range(1, len(HANDS) + 1))
def test_a_hand_sent_to_a_friend(case):
    text = case["text"]
    if "asks" in case:
        assert case["asks"] in text[slice(*follow_note(text).fault.span)].split()
        text = text.replace(*case["mended"])
    (hand,) = read_pasted(text)
    assert not hasattr(hand, "reason"), hand.reason
    assert matches(case["hero"], f"{hand.positions[hand.hero]} {spelled(hand.cards[hand.hero])}")
    assert matches(case.get("board", ""), spelled(hand.board))
    assert matches(case["bets"], bets(hand)), bets(hand)
    assert bool(hand.tournament) == case.get("tournament", False)
    for position, stack in case.get("stacks", {}).items():
        assert hand.stacks[hand.positions.index(position)] == stack
    if "net" in case:
        assert hand.net(hand.hero) == pytest.approx(case["net"])
    else:
        assert final_table(hand).actor == hand.hero
    # A click at the table writes the notes out again.
    again = read_note(written(spelled_out(follow_note(text, to_hero=True))))
    assert again._replace(note="") == hand._replace(note="")
