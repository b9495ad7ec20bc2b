import random
import re

import pytest

from engine.histories.forum import forum_text
from engine.histories.notes import edits as note_edits
from engine.histories.notes.model import Amount, NotedAction, NotedCards
from engine.histories.notes.reading import follow_note, read_note
from engine.histories.played_hand import SEAT_NAMES, PlayedHand
from engine.histories.replay import final_table
from tests.histories.samples import FILES, hands_of
from tests.histories.test_notes import NOTE


def test_the_text_as_a_forum_sees_it():
    hand = read_note(NOTE + "Hero calls\nriver 7h\nBB shows 9s9c")
    assert forum_text(hand, hand.hero).splitlines() == [
        "$1/$3 NL Hold'em, 9 players, $300 deep, UTG straddles $6",
        "Hero (CO) A♥ K♥",
        "Preflop: HJ calls $6, Hero raises to $30, BB calls $27, HJ folds",
        "Flop K♦ 9♥ 4♥ (pot $73): BB checks, Hero bets $40, BB raises to $120, Hero calls $80",
        "Turn 2♣ (pot $313): BB bets $150 (all in), Hero calls $150 (all in)",
        "River 7♥ (pot $613)",
        "BB shows 9♠ 9♣",
        "Hero wins $613",
    ]
    asked = forum_text(hand, hand.hero, in_big_blinds=True, until=13)
    assert asked.endswith("BB raises to 40bb\nNote: Hero to act, 26.67bb to call, pot 77.67bb\n")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_every_sites_hands_lose_their_names_and_read_back(file):
    for hand in hands_of(file.name):
        if not isinstance(hand, PlayedHand):
            continue
        for seat in (seat for seat, cards in enumerate(hand.cards) if len(cards) == 2):
            text = forum_text(hand, seat)
            names = set(hand.names) - {"Hero", *hand.positions, *SEAT_NAMES}
            assert not names & set(re.findall(r"[^\s,]+", text))
            plain = hand.blind_seats[0] is not None and sum(map(bool, hand.blinds)) == 2
            if plain and not (hand.house_chips or hand.dead[0] or any(hand.dead[2:])):
                again = read_note(text)
                assert [each[:4] for each in again.actions] == [each[:4] for each in hand.actions], text
                assert (again.board, again.cards[seat]) == (hand.board, hand.cards[seat])
                assert bool(again.tournament) == bool(hand.tournament)
                assert (again.antes, again.dead) == (hand.antes, hand.dead)


@pytest.mark.parametrize("in_big_blinds", [False, True])
@pytest.mark.parametrize("game", ["500/1000/1000 tournament", "500/1000 chips", "€5/€10"])
def test_cash_and_tournaments_read_back_as_they_were(game, in_big_blinds):
    hand = read_note(f"{game}. Hero CO AhKh. Hero raises to 3bb, BB calls")
    assert bool(read_note(forum_text(hand, hand.hero, in_big_blinds)).tournament) == ("tournament" in game)


def test_any_clicks_at_the_table_write_notes_that_say_the_same():
    chance = random.Random(4)
    for _ in range(40):
        seats = chance.randint(2, 10)
        text = f"2/5, {seats} players, 400 deep, BB has 90{', straddle' * (seats > 3)}\nHero SB AhKh"
        deck, clicked = ["2c", "7d", "Js", "9x", "Qx"], []
        while not (progress := follow_note(text)).table.finished:
            table, note = progress.table, note_edits.spelled_out(progress)
            if table.actor is None:
                dealt = NotedCards(tuple(deck.pop() for _ in range(1 if table.street else 3)))
                note = note_edits.with_board(note, table.street + 1, dealt)
            else:
                do = chance.choice([*table.legal, *set(table.legal) - {"fold", "bet", "raise"}])
                size = Amount(min(table.min_to, table.all_in_to)) if do in ("bet", "raise") else None
                clicked.append((table.seat, do))
                noted = NotedAction(progress.hand.positions[table.seat], "raise" if size else do, size)
                note = note_edits.with_action(note, noted)
            text, lost = note_edits.fitted(note)
            assert not lost
        hand = read_note(text)
        assert [each[:2] for each in hand.actions] == clicked and final_table(hand).finished
