"""Pots of three or more after the flop."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_cards, parse_combo
from engine.cards.deck import parse_cards
from engine.histories.notes.reading import read_note
from engine.opponents.pool.betting import SIZES, states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands, sharpened
from engine.opponents.pool.playing_on import WAYS, played_on
from engine.opponents.pool.rollouts import Lineup, Played
from engine.opponents.pool.shoe import steady_deals
from engine.opponents.population.files import load_pool
from engine.payouts.structures import Terms
from engine.ranges.text import parse_range
from engine.review.multiway import pool_prices
from engine.review.played_spot import spot_scenario
from engine.scenario.spot import Move, opened
from engine.table.betting import FLOP, RIVER, Pot, Table
from engine.table.settlement import Icm, Rake, Settlement
from engine.tree.multiway import Multiway, price_moves
from tests.equity import naive as naive_equity
from tests.review.hands import last_spot
from tests.tree.test_canonical import renamed, renamed_range

HEAD = "$1/$2, 6 players, $200 deep\nHero {}\n"
THREE_WAYS = HEAD + "pre: CO raises to 6, BTN calls, Hero calls\n"
FOUR_WAYS = HEAD + "pre: HJ raises to 6, CO calls, BTN calls, Hero calls\n"
NINE_WAYS = """$1/$2, 9 players, $1000 deep
Hero BTN 8h7h
pre: UTG raises to 6, UTG+1 calls, MP calls, LJ calls, HJ calls, CO calls, Hero calls, SB calls, BB calls
flop 9h 6h 2c: SB bets 10, BB calls, UTG calls, UTG+1 calls, MP calls, LJ calls, HJ calls, CO calls, Hero c
turn Kd: SB bets 20, BB c, UTG c, UTG+1 c, MP c, LJ c, HJ c, CO c, Hero c
river 3s: SB bets 20, BB c, UTG c, UTG+1 c, MP c, LJ c, HJ c, CO c, Hero c"""
NOTES = [
    THREE_WAYS.format("BB Tc7c") + "flop Qs 5c 5s: Hero checks",
    THREE_WAYS.format("BB AhJh") + "flop Kh 8h 2h: x, b10, c, Hero calls",
    THREE_WAYS.format("BB 9s8s") + "flop Ts 7d 2c: x, b194, c, Hero calls",
    THREE_WAYS.format("BB KdQc") + "flop Ks 7d 2c: x, b15, c, c\nturn 9h: x, b60, c, Hero raises to 179",
    FOUR_WAYS.format("BB 4d4c") + "flop Js 4h 3s: x, x, x, x\nturn Qd: Hero bets 15",
    FOUR_WAYS.format("BB As5d") + "flop Ad 9h 3s: x, x, x, x\nturn 6d: x, x, x, x\nriver 6c: x, b20, c, c, c",
]


def prices_of(note, **setting):
    spot = last_spot(read_note(note), **setting)
    return spot, pool_prices(spot, spot.ranges, Job())


def moves_at(table, *wanted):
    return [Move(table, do, table.act(do, to)) for do, to in wanted]


def pool_moves(table):
    """One for each of the pool's actions, or None where it has no such."""
    moves = [table.to_call and "fold", "call" if table.to_call else "check"]
    moves = [Move(table, do, table.act(do)) if do else None for do in moves]
    do, most = table.legal[-1], min(table.all_in_to, table.covering_to)
    for size in SIZES:
        to = max(table.level + size * (table.in_play + table.to_call), table.min_to)
        raised = do in ("bet", "raise") and table.act(do, most if to >= 0.75 * most else to, as_played=True)
        moves.append(Move(table, do, raised) if raised else None)
    return moves


def multiway(start, past, board, hand, ranges, rake=None, icm=None, bounties=()):
    """The decision after `past`, with the moves that led to it."""
    table, moves = start, []
    for do, to in past:
        moves += moves_at(table, (do, to))
        table = opened(moves[-1].after)
    offsets = np.array([offsets_of() for _ in start.stacks])
    lineup = Lineup(load_pool("bovada"), offsets, table.seat, load_pool("pluribus"))
    held = dict(zip((seat for seat in table.contenders if seat != table.seat), ranges, strict=True))
    terms, state = Settlement(table, table, rake, icm, bounties), states_along(start, moves)[-1:]
    cards = parse_cards(board), (), parse_combo(hand)
    return Multiway(
        terms, state, *cards, {seat: parse_range(text) for seat, text in held.items()}, lineup
    ), moves


def naive_river(spot, start, past, move, best):
    """Along every line and every deal. The hero plays on at best, or as strong players mostly do."""
    hero, rivals = spot.lineup.hero, sorted(spot.ranges)
    known = {*spot.board, *combo_cards(spot.combo)}
    deals = np.array(
        [
            combos
            for combos in product(*(np.flatnonzero(spot.ranges[seat]).tolist() for seat in rivals))
            if len(known.union(*map(combo_cards, combos))) == len(known) + 2 * len(rivals)
        ]
    )
    held = {hero: np.full(len(deals), spot.combo), **dict(zip(rivals, deals.T, strict=True))}
    strengths = np.zeros((len(deals), len(start.stacks)), int)
    for seat, combos in held.items():
        strengths[:, seat] = [naive_equity.peer_strength(spot.board + combo_cards(each)) for each in combos]
    hands = cache(lambda pool: read_hands(pool, spot.board))

    def value(moves, weights):
        table, terms = moves[-1].after, spot.terms
        if table.actor is None:
            ending = Settlement(table, terms.root, terms.rake, terms.icm, terms.bounties)
            return weights @ ending.pay(ending.shares(strengths)).value[:, hero]
        if table.seat == hero and best:
            return max(value([*moves, reply], weights) for reply in set(pool_moves(table)) if reply)
        pool = sharpened(spot.lineup.strong) if table.seat == hero else spot.lineup.pool
        chances = chances_by_kind(pool, states_along(start, moves)[-1:], hands(pool), offsets_of())
        replies = {}
        for chance, reply in zip(
            chances[:, hands(pool).kind_of[held[table.seat]]], pool_moves(table), strict=True
        ):
            replies[reply] = replies.get(reply, 0) + chance
        return sum(value([*moves, reply], weights * chance) for reply, chance in replies.items() if reply)

    weights = np.prod([spot.ranges[seat][held[seat]] for seat in rivals], axis=0)
    return value([*past, move], weights / weights.sum())


TERMS = {
    "chips": {},
    "rake": {"rake": Rake(percent=10, cap=12)},
    "prizes": {"icm": Icm(payouts=(500, 300, 200), other_stacks=(40, 90))},
    "bounties": {"icm": Icm(payouts=(50, 30)), "bounties": (40, 10, 25, 30)},
}


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize(
    ("stacks", "past", "wanted"),
    [
        ((120, 60, 150), [], [("check", 0), ("bet", 30), ("bet", 120)]),
        ((120, 60, 90), [], [("bet", 120)]),
        ((50, 140, 25, 110), [("bet", 20), ("call", 0), ("raise", 25)], [("fold", 0), ("call", 0)]),
        ((90, 0, 140, 70), [("check", 0)], [("check", 0), ("bet", 40), ("bet", 90)]),
    ],
)
def test_a_river_price_lies_between_the_usual_play_and_the_best(terms, stacks, past, wanted):
    able = frozenset(seat for seat, stack in enumerate(stacks) if stack)
    pots = Pot(60, frozenset(range(len(stacks)))), Pot(20, able)
    start = Table.set_up(stacks, pots, street=RIVER, big_blind=2)
    ranges = ["KQs, 99, QJs, A9s, 65s", "AKs, KJs, 77, JTs, 88", "KTs, 44, T8s, A7s"][: len(stacks) - 1]
    given = {**TERMS[terms], "bounties": TERMS[terms].get("bounties", ())[: len(stacks)]}
    spot, history = multiway(start, past, "Ks9d4c7s2d", "KhJd", ranges, **given)
    moves = moves_at(spot.terms.root, *wanted)
    found = price_moves(spot, moves, Job())
    values = found.payoffs.value[:, spot.lineup.hero]
    for move, value, error in zip(moves, values, found.own_errors, strict=True):
        usual, best = (naive_river(spot, start, history, move, each) for each in (False, True))
        assert usual - 4 * error - 1e-5 <= value <= best + 4 * error + 1e-5
        assert error < 0.03 * start.in_play or terms == "prizes"
    if terms == "chips":
        assert found.payoffs.chips.sum(axis=1) == pytest.approx(spot.terms.root.in_play, abs=0.01)


def test_an_all_in_that_two_can_only_call_or_fold_has_no_sampling_error():
    start = Table.set_up((120, 60, 90), [Pot(80, frozenset(range(3)))], street=RIVER, big_blind=2)
    spot, _ = multiway(start, [], "Ks9d4c7s2d", "KhJd", ["KQs, 99, QJs, A9s", "AKs, KJs, 77, 88"])
    (shove,) = moves_at(start, ("bet", 120))
    found = price_moves(spot, [shove], Job())
    assert found.own_errors[0] == 0
    assert found.payoffs.value[0, 0] == pytest.approx(naive_river(spot, start, [], shove, True))
    assert 0.05 < found.folds[0] < 0.6


def test_calling_two_all_ins_on_the_flop_is_priced_pot_by_pot():
    start = Table.set_up((30, 80, 200), [Pot(20, frozenset(range(3)))], street=FLOP, big_blind=2)
    ranges, board = ["77, AhKh", "TT, 9h8h"], "Th7d2h"
    spot, _ = multiway(start, [("bet", 30), ("raise", 80)], board, "JsJd", ranges, Rake(percent=5))
    found = price_moves(spot, moves_at(spot.terms.root, ("call", 0)), Job())
    combos, wanted, deals = [[spot.combo], *(np.flatnonzero(parse_range(text)) for text in ranges)], 0, 0
    for _, strengths in naive_equity.deals(spot.board, (), combos):
        for mine, short, deep in strengths:
            main = 110 / [mine, short, deep].count(mine) * (mine >= max(short, deep))
            wanted, deals = wanted + main + 50 * (np.sign(mine - deep) + 1), deals + 1
    assert found.payoffs.value[0, 2] == pytest.approx(0.95 * wanted / deals - 80)
    held = [1.0 * (np.arange(COMBOS) == spot.combo), *map(parse_range, ranges)]
    assert found.equity == pytest.approx(naive_equity.shares(spot.board, (), held)[0, 0])


def test_a_call_with_no_equity_loses_exactly_the_call():
    spot, prices = prices_of(NINE_WAYS)
    assert [move.do for move in spot.moves[:2]] == ["fold", "call"]
    assert (prices.evs[0], prices.evs[1], prices.errors[0, 1], prices.equity) == (0, -20, 0, 0)


@pytest.mark.parametrize(("note", "ways"), [(THREE_WAYS, 3), (FOUR_WAYS, 4)])
def test_a_board_that_plays_for_all_is_split_exactly(note, ways):
    checks, calls = ", ".join(["x"] * ways), ", ".join(["c"] * (ways - 1))
    streets = f"flop As Ks Qs: {checks}\nturn Js: {checks}\nriver Ts: x, b100, {calls}"
    _, prices = prices_of(note.format("BB 7h2d") + streets, rake=Rake(percent=5, cap=3))
    assert prices.evs[1] == pytest.approx((6 * ways + 1 - 3) / ways, abs=1e-8)
    assert prices.errors[0, 1] == 0


@pytest.mark.parametrize("seed", range(12))
def test_no_move_is_worth_less_than_giving_up_after_it(seed):
    cards = [
        f"{'23456789TJQKA'[card // 4]}{'cdhs'[card % 4]}"
        for card in np.random.default_rng(seed).permutation(52)
    ]
    action = ("Hero checks", "x, b20, r60, Hero folds")[seed % 2]
    spot, prices = prices_of(
        THREE_WAYS.format(f"BB {cards[0]}{cards[1]}") + f"flop {' '.join(cards[2:5])}: {action}"
    )
    assert (prices.evs >= [-move.cost for move in spot.moves]).all()
    assert ((prices.folds > 0) == [move.aggressive for move in spot.moves]).all()


def test_choosing_among_ways_that_differ_only_by_luck_gains_nothing():
    table = Table.set_up((100, 100, 100), [Pot(10, frozenset(range(3)))], street=FLOP)
    ranges, random, gains = dict.fromkeys((1, 2), np.ones(COMBOS)), np.random.default_rng(0), []
    deals = steady_deals(parse_cards("Ks9d4c"), (), 0, parse_combo("JhTh"), ranges, 3, 0, 1000)
    for _ in range(60):
        stacks = 100 + 10 * random.standard_normal((1000, 1, len(WAYS), 3))
        faced = (
            random.integers(1, 4, (1000, 1)),
            2 * random.random((1000, 1)),
            random.integers(1, 3, (1000, 1)),
        )
        played = Played(stacks, np.full(stacks.shape[:3], 7), *faced)
        gains.append(played_on(played, deals, 0, Settlement(table, table))[0][:, 0, 0].mean())
    # Choosing on the deals that are scored would gain about 2.
    assert abs(np.mean(gains)) < 0.2


def test_a_set_that_is_always_beaten_checks_and_gives_up():
    start = Table.set_up((900, 900, 900), [Pot(20, frozenset(range(3)))], street=RIVER, big_blind=2)
    spot, _ = multiway(start, [], "Ks9d4c7s2d", "7h7d", ["KK", "99"])
    found = price_moves(spot, moves_at(start, ("check", 0)), Job())
    assert found.payoffs.value[0, 0] == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("seed", range(len(NOTES)))
def test_suits_order_unit_and_noise_change_nothing(seed):
    random, hand = np.random.default_rng(seed), read_note(NOTES[seed])
    spot = last_spot(hand, rake=Rake(percent=5, cap=3))
    # Weights that tell the suits apart, as a user's may.
    ranges = {seat: held * random.uniform(0.5, 1, COMBOS) for seat, held in spot.ranges.items()}
    wanted = pool_prices(spot, ranges, Job())
    for scale in (0.01, 0.35, 1250):
        suits, flop = random.permutation(4), random.permutation(hand.board[:3]).tolist()
        amounts = ("stacks", "antes", "dead", "blinds", "put_in")
        other = hand._replace(
            **{name: tuple(scale * each for each in getattr(hand, name)) for name in amounts},
            big_blind=scale * hand.big_blind,
            actions=tuple(action._replace(to=scale * action.to) for action in hand.actions),
            board=renamed(suits, (*flop, *hand.board[3:])),
            cards=tuple(renamed(suits, cards[::-1]) for cards in hand.cards),
        )
        twin = last_spot(other, rake=Rake(percent=5, cap=3 * scale))
        twin.moves = moves_at(twin.table, *((move.do, scale * move.to) for move in spot.moves))
        noisy = {
            seat: renamed_range(suits, held) * (1 + 1e-10 * random.standard_normal(COMBOS))
            for seat, held in ranges.items()
        }
        found = pool_prices(twin, noisy, Job())
        assert found.evs / scale == pytest.approx(wanted.evs, abs=1e-6)
        assert (found.equity, *found.folds) == pytest.approx((wanted.equity, *wanted.folds))


def test_deals_are_true_to_ranges_that_need_the_same_cards():
    board, ranges = parse_cards("Ks9d4c7s2d"), {0: parse_range("AA, QJs"), 2: parse_range("AKs, AQs, 55")}
    deals = steady_deals(board, (), 1, parse_combo("3h3d"), ranges, 3, 0, 20_000)
    combos = [np.flatnonzero(held) for held in ranges.values()]
    aces = [parse_range("AA")[combos[0][places[0]]] for places, _ in naive_equity.deals(board, (), combos)]
    assert parse_range("AA")[deals.hands[:, 0]].mean() == pytest.approx(np.mean(aces), abs=0.012)


@pytest.mark.parametrize("past", [[], [("bet", 50), ("call", 0)]])
def test_ranges_that_cannot_be_dealt_together_are_refused(past):
    start = Table.set_up((50, 50, 50), [Pot(20, frozenset(range(3)))], street=FLOP, big_blind=2)
    spot, _ = multiway(start, past, "Ks9d4c", "AhAd", ["AA", "AA"])
    with pytest.raises(InputError, match="cannot be dealt together"):
        price_moves(spot, moves_at(spot.terms.root, ("call" if past else "check", 0)), Job())


def study_of(spot):
    scenario = spot_scenario(spot.hand, spot.turn, spot.setting, {}, Job()).scenario
    lines = tuple(action.but(policy=None, actions=()) for action in scenario.tree.actions)
    return scenario.but(unfinished="play on", tree=scenario.tree.but(actions=lines))


@pytest.mark.parametrize("note", NOTES)
def test_study_prices_each_option_as_review_does(note):
    spot, prices = prices_of(note, rake=Rake(percent=5, cap=3))
    found = [line.ev_all for line in analyse(study_of(spot)).lines.values()]
    assert found == pytest.approx(prices.evs, abs=0.01 * spot.table.in_play)


@pytest.mark.parametrize("note", NOTES[1:5:3])
def test_study_and_review_part_the_options_alike_in_prize_money(note):
    hand = read_note(note)._replace(tournament="1", currency="", bounties=(5.0,) * 6)
    spot = last_spot(hand, terms=Terms(payouts=(120, 80, 40)), game="tournament")
    evs = pool_prices(spot, spot.ranges, Job()).evs
    found = np.array([line.ev_all for line in analyse(study_of(spot)).lines.values()])
    assert found - found[0] == pytest.approx(evs - evs[0], abs=0.01 * spot.table.in_play * 240 / 1200)
    assert evs[0] >= 0
