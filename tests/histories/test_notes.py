import random

import pytest

from engine.base.errors import InputError
from engine.cards.deck import cards_text
from engine.histories.library import Library
from engine.histories.notes.reading import follow_note, looks_like_note, read_note, split_notes
from engine.histories.replay import final_table

NOTE = """$1/$3, 9 players, $300 deep, UTG straddles 6
Hero CO AhKh
pre: HJ calls, Hero raises to 30, BB calls, HJ folds
flop Kd 9h 4h: BB checks, Hero bets 40, BB raises to 120, Hero calls
turn 2c: BB all in
"""
SPELLINGS = [
    NOTE.upper(),
    NOTE.lower().replace("$", "").replace(", ", ","),
    "\ufeff\r\n" + NOTE.replace(" ", "  \t").replace("\n", " \r\n\r\n"),
    "1/3 9 players 300 deep utg straddles 6 hero co ahkh pre hj c hero r30 bb c hj f flop kd9h4h x b40 r120 c"
    " turn 2c all in",
    "1 / 3, 9-max, 100bb eff, straddle\nHero (CO): A♥️ K♥️\nPreflop: HJ limps, Hero isos to $30, BB flats\n"
    "Flop ($73) [K♦ 9♥ 4♥]: x, b 40, r 120, c\nTurn [K♦ 9♥ 4♥] [2♣]: BB shoves",
    "1/3/6 NL, nine handed, stacks 300. I'm in the cutoff with Ah Kh. Hijack limps, I make it 30, big blind"
    " calls, rest fold. Flop comes Kd, 9h, 4h. He checks, I c-bet 40, he check-raises to 120, I call."
    " Turn is 2c. Villain jams for 150.",
    "$1-$3 live, full ring, effective 300, $6 straddle\nHero has AhKh in the CO\n"
    "1 limper, Hero opens 5x, BB calls 30, straddler folds, HJ folds\n"
    "F: Kd 9h 4h checked to Hero, bets 40, BB 3x... ".replace(
        "BB 3x... ", "BB r3x, Hero calls 80\nT: 2c BB ai"
    ),
    "1/3,300 deep,9 players,UTG straddles to 6\nCO (Hero) AhKh\npre: folds to HJ, HJ calls, Hero raises 10bb,"
    " BTN, SB fold, BB calls\nflop Kd-9h-4h: xb40 r120 c\nturn 2c: BB goes all-in",
    "1$/3$; 9p; ~300 deep; UTG straddles 6; Villain BB; Hero CO, AhKh\npf: f f f c r30 f f c f f\n"
    "flop: K d 9 h 4 h: V x / H b40 / V r120 / H c\nturn: 2 c: V allin",
    "blinds 1/3, 9 seats, 300 effective, UTG straddles $6.00\nhero is CO holding AhKh\n"
    "pre-flop: HJ calls 6, Hero raises to $30.00, BB calls 27, everyone else folds\n"
    "flop Kd 9h 4h (pot 73): BB checks, Hero bets $40, BB raises to $120, Hero calls\nturn 2c: BB bets 150",
]


def told(hand):
    return [(hand.names[action.seat], action.do, action.to) for action in hand.actions]


def test_the_manuals_note():
    hand = read_note(NOTE)
    assert hand.names == ("SB", "BB", "UTG", "UTG+1", "MP", "LJ", "HJ", "Hero", "BTN")
    assert hand.blinds[:4] == (1, 3, 6, 0) and set(hand.stacks) == {300}
    assert told(hand) == [
        *[(name, "fold", 0) for name in ("UTG+1", "MP", "LJ")],
        *[("HJ", "call", 6), ("Hero", "raise", 30), ("BTN", "fold", 0), ("SB", "fold", 1)],
        *[("BB", "call", 30), ("UTG", "fold", 6), ("HJ", "fold", 6)],
        *[("BB", "check", 0), ("Hero", "bet", 40), ("BB", "raise", 120), ("Hero", "call", 120)],
        ("BB", "bet", 150),
    ]
    table = final_table(hand)
    assert (table.actor, table.to_call, table.in_play) == (hand.hero, 150, 1 + 6 + 6 + 150 + 300)
    assert (cards_text(hand.board), hand.won, hand.note) == ("Kd 9h 4h 2c", None, "")


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings_give_one_hand(text):
    assert read_note(text)._replace(note="") == read_note(NOTE)
    assert looks_like_note(text) or text.startswith("$1-$3")


def test_a_showdown_is_settled_and_filed(tmp_path):
    hand = read_note(NOTE + "Hero calls\nriver 7h\nBB shows 99")
    assert hand.net(hand.hero) == 313 and hand.total_pot == 613
    assert read_note(NOTE + "Hero calls\nriver 7h\nHero wins").won == hand.won
    with Library.open(tmp_path / "hands.sqlite") as library:
        unfinished = read_note(NOTE)
        library.add([hand, unfinished])
        assert list(library.hands()) == [hand, unfinished]


def test_stacks_antes_and_heads_up():
    hand = read_note("100/200/200, 6 players, 20k deep, BB has 2,500\nHero BTN 77\npre: Hero r450, BB all in")
    assert (hand.dead[1], hand.stacks[:2], told(hand)[-1]) == (200, (20000, 2500), ("BB", "raise", 2300))
    hand = read_note("1/2 heads up, ante 0.5\nHero BTN 72o\npre: c x\nflop A K Q: b 50% f")
    assert told(hand) == [("Hero", "call", 2), ("BB", "check", 2), ("BB", "bet", 2.5), ("Hero", "fold", 0)]
    assert hand.won == (5, 0)


def test_an_all_in_tells_an_approximate_stack():
    assert read_note(NOTE.replace("all in", "all in for 95")).stacks[1] == 30 + 120 + 95


def test_a_note_that_stops_before_the_flop_is_the_heros_turn():
    hand = read_note("1/2, 6 players\nHero CO QQ\npre: Hero r6, BTN r20")
    assert final_table(hand).actor == hand.hero


@pytest.mark.parametrize(
    ("hero", "flop", "most_alike"), [("AKs", "K94r", 2), ("AKo", "K 9 4", 2), ("AhKh", "K94hh", 4)]
)
def test_unknown_suits_make_no_draw_that_was_not_noted(hero, flop, most_alike):
    hand = read_note(f"1/2, 6max, 200 deep\nHero CO {hero}\npre: Hero r6, BB c\nflop {flop}: x x\nturn 2")
    suits = [card % 4 for card in hand.cards[hand.hero] + hand.board]
    assert max(map(suits.count, suits)) == most_alike and "Assumed: suits" in hand.note


@pytest.mark.parametrize(
    ("old", "new", "marked", "said"),
    [
        ("Hero bets 40", "Hero bats 40", "bats", "line 4: 'bats' is not an action"),
        ("raises to 120", "raises to 50", "BB raises to 50", "smallest raise is to 80"),
        ("bets 40", "bets 400", "Hero bets 400", "allows only 270"),
        ("BB checks, ", "", "Hero bets 40", "BB acts first"),
        ("BB checks", "HJ checks", "HJ checks", "HJ has folded"),
        ("turn 2c", "turn Ah", "Ah", "Ah is dealt twice"),
        ("Kd 9h 4h", "Kd 9h", "flop Kd 9h", "three cards"),
        (", Hero calls", "", "2c", "Hero has yet to act"),
        ("turn", "river", "river", "the turn comes next"),
        ("9 players", "12 players", "12 players", "2 to 10"),
        ("9 players", "4 players", "HJ calls", "no HJ with 4 players"),
        ("AhKh", "", "", "what you held"),
    ],
)
def test_faults_name_their_words(old, new, marked, said):
    text = NOTE.replace(old, new).replace("UTG straddles", "straddle")
    with pytest.raises(InputError, match=said):
        read_note(text)
    fault = follow_note(text).fault
    assert (text[slice(*fault.span)] if fault else "") == marked


def test_any_damage_is_an_input_error():
    chance = random.Random(1)
    pieces = " ".join([*SPELLINGS, "0 99999999999999 wins covers ante 2 callers shows AA AA x% 3x"]).split()
    for _ in range(400):
        words = chance.choice(SPELLINGS).split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(words))
            words[at : at + chance.randint(0, 2)] = chance.sample(pieces, chance.randint(0, 2))
        text = " ".join(words)
        progress = follow_note(text[: chance.randint(len(text) // 2, 2 * len(text))], to_hero=True)
        assert progress.fault or final_table(progress.hand).in_play == pytest.approx(progress.table.in_play)


def test_other_text_is_not_a_note():
    assert not any(map(looks_like_note, ["22-66, AKs", "", "1/2 cup of flour", "12/03/2024 Hero"]))
    assert [line for line, _ in split_notes(f"# Friday\n{NOTE}\n{NOTE}")] == [1, 8]


GAME = "1/3, 300 deep. I have AhKh in the CO. "
FLOP = GAME + "I raise to 10, BB calls. Flop Kd 9h 4h. "
RIVER = FLOP + "x x. Turn 2c x x. River 7s. "


def wagers(text):
    return [(name, to) for name, do, to in told(read_note(text)) if do not in ("fold", "check")]


@pytest.mark.parametrize(
    ("words", "size"),
    [
        *[(f"10 BB {verb}", 10) for verb in ("defends", "flats", "tanks and calls", "quickly calls", "c")],
        *[(f"{size} BB calls", 12) for size in ("4 BB,", "4bb", "4 bb and", "4 big blinds", "4x,")],
    ],
)
def test_bb_after_a_size_is_the_seat_or_the_unit(words, size):
    assert wagers(f"{GAME}I raise to {words}") == [("Hero", size), ("BB", size)]


@pytest.mark.parametrize(
    ("typed", "stack"),
    [
        *[(each, 1500) for each in ("€1.500", "1,500", "1 500 €", "1\u202f500", "1'500", "1.5k", "1,5k")],
        *[("1.500,50", 1500.5), ("1,500.50", 1500.5), ("150,50", 150.5), ("1.125k", 1125), ("12.5bb", 62.5)],
    ],
)
def test_thousands_and_decimals(typed, stack):
    assert set(read_note(f"2/5, {typed} deep. Hero CO AhKh").stacks) == {stack}


@pytest.mark.parametrize(
    ("game", "is_tournament"),
    [
        ("500/1000/1000 tournament", True),
        ("MTT, blinds 25/50", True),
        ("$400 deepstack, 1.000/2.000", True),
        ("500/1000", True),
        ("0.5/1 NL Hold'em tournament", True),
        ("$100/$200", False),
        ("100/200 cash", False),
        ("1/3. BB is a tournament player", False),
        ("Busted the tourney, now 1/3 cash", False),
    ],
)
def test_cash_or_tournament(game, is_tournament):
    hand = read_note(f"{game}. Hero CO AhKh")
    assert (bool(hand.tournament), hand.currency) == (is_tournament, "" if is_tournament else "$")


@pytest.mark.parametrize(
    "game", ["2/5, $10 straddle", "2/5/10, UTG straddles", "2/5/10 with the straddle on"]
)
@pytest.mark.parametrize("who", ["straddle", "the straddler"])
def test_the_straddler_acts(game, who):
    hand = read_note(f"{game}. I have AcAd in the CO. I raise to 50, {who} calls")
    assert [blind for blind in hand.blinds if blind] == [2, 5, 10] and told(hand)[-1] == ("UTG", "call", 50)


@pytest.mark.parametrize(
    ("ending", "net"),
    [
        ("BB shows QJs, BB wins", -40),
        ("BB shows QJs", 41),
        ("BB shows QJo and loses", 41),
        ("He's good", -40),
        ("He mucks", 41),
        ("We chop", 0.5),
    ],
)
def test_the_suits_left_open_agree_with_the_stated_winner(ending, net):
    hand = read_note(
        f"1/3. Hero BTN AsAc. Hero r10, BB c. Flop Kd 9h 4h x x. Turn 2h x x. River 3h b30 c. {ending}"
    )
    assert hand.net(hand.hero) == net


@pytest.mark.parametrize(
    ("talk", "then"),
    [
        ("He bets 15 and I can't fold, so I call.", [("BB", 15), ("Hero", 15)]),
        ("He bets 15. I should raise to 50 here but I call", [("BB", 15), ("Hero", 15)]),
        ("He bets 15, I call?", [("BB", 15)]),
        ("He bets 15. If I raise to 50, he jams.", [("BB", 15)]),
        ("He checks, I bet 15, he probably calls with any pair", [("Hero", 15)]),
        ("He checks, I bet 15, he says all in", [("Hero", 15), ("BB", 290)]),
        ("I bet 15 and he check-raises to 60", [("Hero", 15), ("BB", 60)]),
        ("He checks, I bet 15 and get raised to 60", [("Hero", 15), ("BB", 60)]),
        ("He bets 15. Earlier he bet 40 and folded.", [("BB", 15)]),
    ],
)
def test_only_what_happened_is_played(talk, then):
    assert wagers(FLOP + talk)[2:] == then


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (GAME + "I raise to 10BB defends", "10BB"),
        (GAME + "UTG splashes in, I raise to 10", "splashes"),
        (GAME + "Several limpers, I raise to 20", "Several limpers"),
        (GAME + "I call a raise to 12 from UTG", "I call a raise"),
        (GAME + "I raise to 15, BTN calls. Three ways to the flop Kd 9h 4h", "Three ways"),
        (GAME + "UTG raises to 10, BB calls", "BB calls"),
        (GAME + "I raise to 10, BB calls. Flop K 7 2, I have the flush draw", "flush"),
        (GAME + "I raise to 15, BB calls. Flop ($60) Kd 9h 4h", "($60)"),
        (FLOP + "He bets 15, I toss in a chip", "toss"),
        (FLOP + "He checks, 40 from me", "40"),
        (RIVER + "He bets 15, I call, he has kings", "kings"),
        (RIVER + "He bets 15, I call, he shows 99 and I win", "I win"),
        ("1/3 PLO. Hero CO AhKh", "PLO"),
        ("Busted the tourney so I sat at 1/3. Hero CO AhKh", "tourney"),
    ],
)
def test_a_word_in_doubt_is_named(text, marked):
    assert text[slice(*follow_note(text).fault.span)] == marked
