"""The pool's policy, and the kernels that play it."""

import random

import numpy as np
import pytest

from engine.cards.combos import COMBOS, combo_cards, combo_of, unblocked
from engine.cards.deck import parse_cards
from engine.opponents.pool.betting import OVER, states_along
from engine.opponents.pool.hands import STRENGTH, hand_features
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.opponents.pool.playing_on import WAYS
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.pool.rollouts import Lineup, Rollouts
from engine.opponents.pool.shoe import Shoe
from engine.opponents.population.files import SHIPPED, load_pool
from engine.ranges.text import parse_range
from engine.scenario.settings.leanings import READS, TRAITS
from engine.scenario.spot import Move, opened
from engine.table.betting import Pot, Table
from engine.table.settlement import Rake, Settlement
from tests.equity.naive import peer_strength
from tests.review.hands import on_the_river, river_fold

BOARDS = ["Ks9d4c", "Th9h8h", "7c7d2sAh", "Ks9d4c7s2d", "QhJh3h3c8s"]


def random_hand(seed):
    """Uneven stacks, so that there are short all-ins and side pots."""
    chance = random.Random(seed)
    stacks = [chance.choice([3, 11, 40, 100]) for _ in range(chance.randint(3, 6))]
    table = start = Table.set_up(stacks, posted=(1, 2, *[0] * (len(stacks) - 2)), big_blind=2)
    moves = []
    while (table := opened(table)).actor is not None:
        do = chance.choice(table.legal)
        to = min(table.min_to * chance.choice([1, 1.5, 4]), table.all_in_to)
        moves.append(Move(table, do, table.act(do, to)))
        table = moves[-1].after
    return start, moves


def replies(name, board, size, read=None):
    """[action, combo] of a player facing a bet of this share of the pot."""
    cards, pool = parse_cards(board), load_pool(name)
    table = Table.set_up((1000, 1000), [Pot(10, frozenset({0, 1}))], street=len(cards) - 2)
    state = states_along(table, [Move(table, "bet", table.act("bet", 10 * size))])[-1:]
    hands = read_hands(pool, cards)
    return chances_by_kind(pool, state, hands, offsets_of(read))[:, hands.kind_of]


def test_the_kernels_bet_and_settle_as_the_table_does():
    pool = load_pool("bovada")
    for seed in range(150):
        start, moves = random_hand(seed)
        for count, move in enumerate(moves):
            state, seats = states_along(start, moves[:count])[-1], len(start.stacks)
            assert (state["actor"], state["street"]) == (move.seat, move.street)
            assert state["stacks"][:seats] == pytest.approx(move.before.stacks)
        end, rake = states_along(start, moves)[-1:], Rake(percent=5, cap=3, no_flop_no_drop=bool(seed % 2))
        assert end["actor"] == OVER
        deals = Shoe(np.zeros((1, 0), int), (), [np.ones((1, COMBOS))] * seats, seed).deal(0, 8)
        strengths = [
            [peer_strength((*board, *combo_cards(combo))) for combo in held]
            for board, held in zip(deals.boards.tolist(), deals.hands.tolist(), strict=True)
        ]
        settlement = Settlement(moves[-1].after, start, rake)
        stacks = (
            Rollouts(Lineup(pool, np.zeros((seats, len(TRAITS))), 0, pool), end, start, rake)
            .play(deals, 0, WAYS[:1])
            .stacks[:, :, 0]
        )
        assert stacks[:, 0] == pytest.approx(settlement.final_stacks(settlement.shares(np.array(strengths))))


def test_hands_are_dealt_by_their_weights_from_the_cards_left():
    board, ranges = parse_cards("AsKd2c"), [parse_range("AA, KK:0.5"), parse_range("random")]
    deals = Shoe(np.array([board]), (), [(each * unblocked(board))[None] for each in ranges], 1).deal(0, 3000)
    for cards, held in zip(deals.boards.tolist(), deals.hands.tolist(), strict=True):
        assert len({*cards, *combo_cards(held[0]), *combo_cards(held[1])}) == 9
    assert parse_range("AA")[deals.hands[:, 0]].mean() == pytest.approx(2 / 3, abs=0.01)


@pytest.mark.parametrize("board", BOARDS)
def test_strength_is_about_the_share_of_hands_beaten(board):
    cards = parse_cards(board)
    combos = np.flatnonzero(unblocked(cards))
    ranks = np.array([peer_strength(cards + combo_cards(int(combo))) for combo in combos])
    beaten = (np.sign(ranks[:, None] - ranks).mean(axis=1) + 1) / 2
    assert np.abs(hand_features(np.array([cards]), combos)[:, STRENGTH] - beaten).max() < 0.07


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("board", BOARDS)
def test_a_stronger_range_never_folds_more_and_a_larger_bet_never_less(name, board):
    cards = parse_cards(board)
    combos = np.flatnonzero(unblocked(cards))
    best_first = sorted(combos, key=lambda combo: -peer_strength(cards + combo_cards(int(combo))))
    chances = np.array([replies(name, board, size)[:, best_first] for size in (0.2, 0.5, 1, 2, 10)])
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (np.diff(chances[:, 0], axis=0) >= -1e-9).all()
    tops = [
        chances[:, 0, : int(share * len(combos))].mean(axis=1) for share in (0.02, 0.1, 0.25, 0.5, 0.75, 1)
    ]
    assert (np.diff(tops, axis=0) > -1e-4).all()
    assert (tops[0][:4] < 0.1).all()


def test_suits_can_be_relabelled():
    one, other = replies("bovada", "Th9h2c", 0.5), replies("bovada", "Ts9s2d", 0.5)
    for hand, twin in (("AhKh", "AsKs"), ("AhKc", "AsKd"), ("8c7c", "8d7d")):
        assert one[:, combo_of(*parse_cards(hand))] == pytest.approx(other[:, combo_of(*parse_cards(twin))])


def test_reads_move_what_they_name():
    free = unblocked(parse_cards(BOARDS[3]))
    folds = [
        replies("bovada", BOARDS[3], 0.75, READS.get(name))[0, free].mean()
        for name in ("Calls too much", "", "Folds too much")
    ]
    assert folds == sorted(folds) and folds[2] - folds[0] > 0.1

    hand, air = on_the_river("KhJh", "x, b36"), parse_range("QJ, QT, JT, T8, 86, 65") > 0

    def bluffs(read):
        offsets = np.tile(offsets_of(read), (6, 1))
        weights = Reading(Replay(hand), load_pool("bovada"), offsets).range_of(5, len(hand.actions))
        return weights[air].sum() / weights.sum()

    assert bluffs(READS["Never bluffs"]) < 0.01 < 0.1 < bluffs(None) < bluffs(READS["Bluffs a lot"])


def test_no_hand_is_ruled_out_but_by_a_card():
    hand = river_fold()
    weights = Reading(Replay(hand), load_pool("bovada")).range_of(hand.names.index("Dario"), 14)
    assert np.array_equal(weights > 0, unblocked(hand.board))
