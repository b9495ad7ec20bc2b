from itertools import combinations
from math import prod

import numpy as np
import pytest

from engine.cards.combos import COMBOS, combo_cards, parse_combo, unblocked
from engine.cards.deck import parse_board, parse_cards
from engine.equity.strength import hand_strength, strengths
from engine.ranges.text import parse_range
from tests.equity.naive import deals, peer_strength
from tests.published import PUBLISHED


def share(strengths):
    return (strengths[0] == max(strengths)) / strengths.count(max(strengths))


def naive(hand, ranges, board, dead=()):
    """hs, ppot, npot and win_prob from every deal, ranked by phevaluator."""
    combos = [np.array([hand]), *map(np.flatnonzero, ranges)]
    total = now = rise = fall = river = 0
    for places, runouts in deals(board, dead, combos):
        held = [own[place] for own, place in zip(combos, places, strict=True)]
        weight = prod(weights[combo] for weights, combo in zip(ranges, held[1:], strict=True))
        before = share([peer_strength(combo_cards(combo) + board) for combo in held])
        after = np.array([share(row) for row in runouts])
        total, now, river = total + weight, now + weight * before, river + weight * after.mean()
        rise += weight * (after - before).clip(0).mean()
        fall += weight * (before - after).clip(0).mean()
    ppot, npot = rise / (total - now) if rise else 0, fall / now if fall else 0
    return {"hs": now / total, "ppot": ppot, "npot": npot, "win_prob": river / total}


def test_the_published_example(gecko):
    published = PUBLISHED["hand_strength"]
    found = gecko("strength", published["hole"], "random", "--board", published["board"], "--json").json
    hs, ahead = published["hand_strength"], published["two_card_lookahead"]
    assert [found["hs"], found["ppot"], found["npot"]] == pytest.approx(
        [hs, ahead["ppot"], ahead["npot"]], abs=1e-6
    )
    assert found["win_prob"] == pytest.approx(hs * (1 - ahead["npot"]) + (1 - hs) * ahead["ppot"], abs=1e-6)
    assert (found["range_width"], found["error"], found["exact"]) == (1, 0, True)


@pytest.mark.parametrize("board", ["Jh8h3c", "Td9c8d8s", "AsKs5s5d", "Ks9h7d4c2s", "AhKdQcJsTh"])
@pytest.mark.parametrize("hand", ["QhTc", "As5h", "9d9s", "7h6h"])
def test_weighted_ranges_and_dead_cards_match_every_deal(board, hand):
    board, dead, combo = parse_board(board), parse_cards("2d"), parse_combo(hand)
    if set(combo_cards(combo)) & set(board):
        combo = parse_combo("Ac3d")
    weights = parse_range("AJs:0.3, QTs, 99, 76s:0.5, A5s, Kh2h, Kd2d")
    found, expected = hand_strength(combo, [weights], board, dead), naive(combo, [weights], board, dead)
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("hand", ["AhQh", "Kh4d", "JsJd", "9c7c"])
def test_nut_potential_and_robustness_match_every_river(hand):
    board, combo, weights = (
        parse_board("Jh8h3cTh"),
        parse_combo(hand),
        parse_range("QQ+, 88:0.5, AJs, KQs, 97s"),
    )
    mine, total, nuts, favourite = combo_cards(combo), 0, 0, 0
    for river in set(range(52)) - {*board, *mine}:
        full = (*board, river)
        own, facing = peer_strength(mine + full), weights * unblocked(mine + full)
        others = combinations(sorted(set(range(52)) - {*full, *mine}), 2)
        shares = {c: share([own, peer_strength(combo_cards(c) + full)]) for c in np.flatnonzero(facing)}
        total += facing.sum()
        nuts += facing.sum() * all(peer_strength(cards + full) <= own for cards in others)
        favourite += facing.sum() * (sum(facing[c] * s for c, s in shares.items()) >= facing.sum() / 2)
    found = hand_strength(combo, [weights], board)
    assert [found["nutpot"], found["rpot"]] == pytest.approx([nuts / total, favourite / total])


@pytest.mark.parametrize("start", ["Jh8h", "Jh8h3c", "Jh8h3h3d"])
@pytest.mark.parametrize("opponents", [1, 2])
def test_a_hand_alone_gets_its_figures_in_a_range(start, opponents):
    random = np.random.default_rng(3)
    boards = np.array([(*parse_cards(start), card) for card in parse_cards("Ah 8c")])
    combos = np.sort(random.choice(COMBOS, 150, replace=False))
    facing = [(combos, random.random((2, 150))) for _ in range(opponents)]
    hands = np.sort(np.union1d(combos[::3], random.choice(COMBOS, 40)))
    whole = np.array(strengths(boards, (5,), hands, facing, deals=2000))
    assert np.isfinite(whole).any()
    for at in range(0, len(hands), 7):
        second = [(theirs, weights[1:]) for theirs, weights in facing]
        alone = np.array(strengths(boards[1:], (5,), hands[[at]], second, deals=2000))
        np.testing.assert_allclose(alone[:, 0, 0], whole[:, 1, at], atol=1e-9)


def test_multiway_is_within_its_error_of_every_deal():
    board, combo = parse_board("Jh8h3c2d"), parse_combo("JsTs")
    ranges = [parse_range("AJs:0.5, JTs, T9s, 99"), parse_range("AhKh, JTs, 88:0.2, T9s")]
    found, expected = hand_strength(combo, ranges, board), naive(combo, ranges, board)
    assert 0 < found["error"] < 0.005
    for name, value in expected.items():
        assert found[name] == pytest.approx(value, abs=4 * found["error"])


def test_width_counts_the_weights_that_the_cards_leave():
    found = hand_strength(parse_combo("AdQc"), [parse_range("AA, KK:0.5")], parse_board("3h4cJh"))
    assert found["range_width"] == pytest.approx((3 + 3) / 1081)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("AdQc", "random", "--board", "Ad4cJh"), "Ad is used twice"),
        (("AdQx", "random", "--board", "3h4cJh"), "HAND"),
        (("AdQc", "AdKd", "--board", "3h4cJh"), "no opposing hands"),
        (("AdQc", "AhAs", "AhKs", "--board", "3h4cJh"), "no opposing hands"),
        (("AdQc", "AAx", "--board", "3h4cJh"), "range 1"),
        (("AdQc", "JhTh", "--board", "3h4cJh"), "range 1"),
        (("AdQc", "random", "--board", "3h4c"), "--board"),
        (("AdQc", "random", "--board", "3h4cJh", "--dead", "3h"), "3h is used twice"),
    ],
)
def test_bad_input_is_named(gecko, words, message):
    outcome = gecko("strength", *words)
    assert outcome.status == 2
    assert message in outcome.err
