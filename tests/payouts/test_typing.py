import pytest

from engine.base.errors import InputError
from engine.payouts.amounts import read_amount, read_amounts, write_amount
from engine.payouts.lobby import read_payouts, write_payouts
from engine.payouts.structures import Structures


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,250,500", [1250500]),
        ("12 500", [12500]),
        ("12\u202f500; 1'250", [12500, 1250]),
        ("125,000", [125000]),
        ("125,500, 80,000", [125500, 80000]),
        ("125,500 80,000", [125500, 80000]),
        ("12 500, 8 000", [12500, 8000]),
        ("1.250.500 1.500", [1250500, 1500]),
        ("1,500; 250,5", [1500, 250.5]),
        ("1500,2500,800", [1500, 2500, 800]),
        ("50 30 20", [50, 30, 20]),
        ("12.5k, 1.2M", [12500, 1200000]),
        ("10.125, 7.5", [10.125, 7.5]),
        ("1500\r\n2500\r\n", [1500, 2500]),
        ("", []),
    ],
)
def test_stacks_are_read_as_meant(text, values):
    assert [value for value, _ in read_amounts(text)] == values


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("125,500", "type 125500 or 125, 500"),
        ("1.500", "type 1500 or 1.5"),
        ("1,000,2,000", "cannot tell where each amount ends"),
        ("100, lots", "'lots' is not an amount"),
        ("100, -5", "less than 0"),
    ],
)
def test_what_is_ambiguous_is_named(text, words):
    with pytest.raises(InputError, match=words):
        read_amounts(text)


@pytest.mark.parametrize("value", [1.125, 1500, 0.125, 12.5, 125500.25])
def test_an_amount_that_is_shown_reads_back(value):
    assert read_amount(write_amount(value)) == (value, "")


@pytest.mark.parametrize(
    "text",
    [
        "1st $1,200.50\n2nd $600\n3rd-4th $120",
        "\ufeffPlace\tPrize\r\n1\t$1,200.50\r\n2\t$600.00\r\n3 – 4\t$120.00\r\n\r\n",
        "Prize\tPlayer\tPlace\n$1,200.50\tAce99\t1\n$600\t\t2\n$120\tBo\t3-4",
        "1. 1.200,50 €\n2. 600 €\n3.-4. 120 €",
        "1st\n$1,200.50\n2nd\n$600\n3rd to 4th\n$120 each",
        "1\n$1,200.50\n2\n$600\n3-4\n$120",
        "1st $1,200.50, 2nd $600, 3rd - 4th $120",
        "1st place: $1,200.50 + bounties\n2nd place: $600 + bounties\n3rd-4th places: $120 + bounties",
        "#1 1 200,50\n#2 600\n#3 120\n#4 120",
        "3-4 120\n2 600\n1 1200.5",
        'place,prize\n1,"1,200.50"\n2,600\n3-4,120',
        "1 58.8% $1,200.50\n2 29.4% $600\n3-4 5.9% $120",
        "Prize pool $2,000\n1st 60.025%\n2nd 30%\n3rd-4th 6%",
        "$1,200.50\n$600\n$120\n$120",
        "$1,200.50, $600, $120, $120",
        "1200.5,600,120,120",
        "1 200,50 €\n600 €\n120 €\n120 €",
        "1 200,50 € 600 € 120 € 120 €",
        "$1,200.50,$600,$120,$120",
        "1st - $1,200.50\n2nd – $600\n3rd - 4th — $120",
        "1st-$1,200.50\n2nd-$600\n3rd-4th-$120",
        "1st-1200.50\n2nd-600\n3rd-4th-120",
        "1 - 1 200,50 €\n2 - 600 €\n3 - 4 - 120 €",
        "1 - 1200.50\n2 - 600\n3 - 120\n4 - 120",
        "1st - 1 200,50\n2nd - 600\n3rd-4th - 120",
        "1 Ace99 $1,200.50\n2 Bo 7 $600\n3-4 Cy $120",
        "1,1200.5\n2,600\n3,120\n4,120",
        "Sunday 500, 2026\n\nPrize;Knockouts;Place\n1200,5;3;1\n600;0;2\n120;1;3\n120;0;4\n;;\nTotal;2040,5",
        "Place,Player,Bounties,Prize\n1,7up,$40,$1,200.50\n2,,$10,$600\n3-4,Cy,$0,$120",
        "| Place | % | Prize |\n|-|-|-|\n| 1 | 58.8 | 1200.5 |\n| 2 | 29.4 | 600 |\n| 3-4 | 5.9 | 120 |",
        "PokerStars Tournament #31, No Limit Hold'em\nBuy-In: $340.09/$10 USD\n6 players\n"
        "Total Prize Pool: $2,040.50 USD\nTournament started 2026/01/05 20:00:00 ET\n"
        "  1: 1st Ace (Canada), $1,200.50 (58.83%)\n  2: B7, $5 [2] (Korea, Republic of), $600.00 (29.4%)\n"
        "  3: Hero (Norway), $120.00 (5.88%)\n  4: 44 (Peru), $120.00 (5.88%)\n"
        "  5: E (Chad), \n  6: F (Fiji),\n"
        "You finished in 3rd place.",
    ],
)
def test_a_lobby_however_it_is_copied(text):
    assert read_payouts(text) == (1200.5, 600, 120, 120)


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("125,500", (125500,)),
        ("500,300,200", (500, 300, 200)),
        ("1,250,500", (1250500,)),
        ("12 500", (12500,)),
        ("52,5 %; 47,5 %", (52.5, 47.5)),
        ("$1,500\n$900\n$250", (1500, 900, 250)),
        ("1 500\n900\n250", (1500, 900, 250)),
        ("3\n2\n1", (3, 2, 1)),
        ("3 500 €\n2 100 €\n1 400 €", (3500, 2100, 1400)),
        ("3\u202f500\n2\u202f100\n1\u202f400\n700", (3500, 2100, 1400, 700)),
        ("2,500\n1,500\n999.50", (2500, 1500, 999.5)),
        ("2 500,50\n1 500,25", (2500.5, 1500.25)),
        ("$2,500\n$1,500", (2500, 1500)),
        ("1 500\n2 300\n3 200", (500, 300, 200)),
        ("1 3 500 €\n2 2 100 €\n3 1 400 €", (3500, 2100, 1400)),
        ("1 - 3 500 €\n2 - 2 100 €\n3 - 1 400 €", (3500, 2100, 1400)),
        ("1 - 2 500\n3 - 4 100", (500, 500, 100, 100)),
        ("1: Al (Peru), $45.00 (60%)\n2: Bo, $30.00 (40%)", (45, 30)),
        ("1st - 3 500", (3500,)),
        ("3 500 kr (50%)\n2 100 kr (30%)\n1 400 kr (20%)", (3500, 2100, 1400)),
        ("Prizes, in dollars\n500\n300", (500, 300)),
        ("1st 500, 2nd - 3rd 100", (500, 100, 100)),
        ("50, 30, 20%", (50, 30, 20)),
        ("1st 9\n2nd-1,200th 1", (9, *[1] * 1199)),
    ],
)
def test_lists_of_prizes(text, prizes):
    assert read_payouts(text) == prizes
    assert read_payouts(write_payouts(prizes)) == read_payouts(write_payouts(prizes, ", ")) == prizes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1st 500\n3rd 100", "line 2: place 2 has no prize"),
        ("4th-6th $120", "place 1 has no prize"),
        ("1st-2nd 500\n2nd 100", "place 2 has two prizes"),
        ("1st 500\n2nd a ticket", "line 2: .* is not a place and its prize"),
        ("1st-99999999th 5", "past the limit"),
        ("1st 1.500", "line 1: 1.500 could be 1500"),
        ("Place Prize", "no prizes"),
        ("Place,Prize\n1,500\n2,\n3,200", "line 3: place 2 has no prize"),
        ("Place,Prize\n1,\n2,300\n3,200", "line 2: place 1 has no prize"),
        ("Place,Prize\n1,500\n,300\n3,200", "line 3: the place is missing"),
        ("Place,Prize,Player\n1,$1,200,Bo", "line 2: has more cells"),
        ("1,500\n2,\n3,200", "line 2: place 2 has no prize"),
        ("1st 500\n2nd\n3rd 200", "line 2: place 2 has no prize"),
        ("1: Al (Peru), still playing\n2: Bo (Chad), $27.00 (30%)", "line 1: .*still playing"),
        ("1\t12\t500\n2\t3\t300", "line 1: either '12' or '500'"),
        ("500\nn/a\n200", "line 2: 'n/a' is not a prize"),
        ("#REF!\n300\n200", "line 1: '#ref!' is not a prize"),
        ("2 500\n1 500 each", "'each' is not an amount"),
        ("500\n120 (x3)", "not an amount"),
        ("500,,200", "an amount is missing"),
        ("20, 30, 50", "rise from 20 for 1st place to 30 for 2nd"),
        ("1st $500\n2nd-3rd $100\n4th $150", "rise from 100 for 3rd place to 150 for 4th"),
        ("1st 50%\n2nd $30", "some prizes are percentages"),
    ],
)
def test_a_faulty_lobby_is_refused_at_its_line(text, words):
    with pytest.raises(InputError, match=words):
        read_payouts(text)


def test_rising_prizes_that_were_saved_still_open(tmp_path):
    Structures(tmp_path / "payouts.json").keep("Scrambled", (400, 100, 500))
    assert Structures(tmp_path / "payouts.json").named()["Scrambled"] == (400, 100, 500)
