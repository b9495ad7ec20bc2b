"""Where spots to ask about come from: hands that the pool plays out, and the user's own."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_cards, combo_of
from engine.edits.options import effective_to, usual_moves
from engine.histories.library import Library, Search
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table
from engine.opponents.pool.betting import SIZES, state_after, states_along
from engine.opponents.pool.network import chances_by_kind, read_hands
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.review.decisions import PlayedSpot, spots_of
from engine.review.setting import Setting, Settings
from engine.scenario.settings.leanings import TRAITS
from engine.scenario.spot import Move, opened
from engine.table.betting import BOARD_SIZES, PREFLOP, Do, Table
from engine.tracker.situations import situation_of
from engine.training.dealing import after_moves, new_hand, stopped_at
from engine.training.question import Deal, Random, draw

SpotSource = Callable[[Random, Job], Iterator[PlayedSpot | None]]  # None is a try that came to nothing
Decision = tuple[int, int]  # a hand's id in the library, and a turn
_MOST_TRIES, _BOARDS_TRIED, _SEATS, _MOST_TURNS = 5000, 4, 6, 10


@dataclass
class SpotDrill:
    spots: SpotSource
    ask: Callable[[PlayedSpot, Job], Deal | None]  # None for a spot that makes no such question
    _coming: Iterator[PlayedSpot | None] | None = None

    def deal(self, random: Random, job: Job) -> Deal | None:
        # The source outlives this job, so it gets one that is never cancelled.
        self._coming = self._coming or self.spots(random, Job())
        for tries, spot in enumerate(self._coming):
            job.check()
            if spot and (deal := self.ask(spot, job)):
                return deal
            if tries > _MOST_TRIES:
                raise InputError("these hands have no such decision")
        return None


def pool_spots(
    population: str, streets: Collection[int], random: Random, job: Job, situations: Collection[int] = ()
) -> Iterator[PlayedSpot | None]:
    """Six of the pool's players, 100 big blinds deep. Each decision comes as often as it does in play."""
    setting = Settings(population).of(new_hand(_SEATS), None, job)
    while True:
        hand = pool_hand(population, random)
        turns = [at for at, action in enumerate(hand.actions) if action.street in streets]
        if situations:
            turns = [turn for turn in turns if situation_of(hand, turn) in situations]
        # A number picked blindly, so that a decision of a long hand is no rarer than one of a short hand.
        pick = random.integers(2 if situations else _MOST_TURNS)
        yield _waiting(hand, turns[pick], setting) if pick < len(turns) else None


def pool_hand(population: str, random: Random) -> PlayedHand:
    pool, hand, deck = load_pool(population), new_hand(_SEATS), random.permutation(52).tolist()
    cards = [tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(_SEATS)]
    combos, board = np.array([combo_of(*held) for held in cards]), tuple(deck[-5:])
    table, moves, street = opening_table(hand), list[Move](), -1
    state, offsets = states_along(table, ()), np.zeros(len(TRAITS))
    while len(table.contenders) > 1 and (table := opened(table)).actor is not None:
        if table.street != street:
            street, hands = table.street, read_hands(pool, board[: BOARD_SIZES[table.street]], combos)
        action = draw(random, chances_by_kind(pool, state, hands, offsets)[:, hands.kind_of[table.seat]])
        moves.append(_pool_move(table, moves, action))
        table, state = moves[-1].after, state_after(state[0], moves[-1])
    return after_moves(hand, moves, board[: BOARD_SIZES[street]], cards)


def _pool_move(table: Table, past: Sequence[Move], action: int) -> Move:
    do: Do = table.legal[0] if action == FOLD else "call" if table.to_call else "check"
    if action in (FOLD, CALL) or table.legal[-1] not in ("bet", "raise"):
        return Move(table, do, table.act(do))
    size, most = SIZES[action - RAISE], effective_to(table)
    if table.street == PREFLOP and size < 0.7:  # A size class stands for a blend, and these open too small.
        return usual_moves(table, past)[-1]
    to = max(round(2 * (table.level + size * (table.in_play + table.to_call))) / 2, table.min_to)
    return Move(
        table, table.legal[-1], table.act(table.legal[-1], most if to > 0.75 * most else to, as_played=True)
    )


def _waiting(hand: PlayedHand, turn: int, setting: Setting) -> PlayedSpot:
    """The player at that turn, who does not know what they went on to do."""
    action = hand.actions[turn]
    stopped = stopped_at(hand, turn, hand.board[: BOARD_SIZES[action.street]])._replace(hero=action.seat)
    *_, spot = spots_of(stopped, action.seat, setting)
    return spot


def _fetched(settings: Settings, decision: Decision, job: Job) -> tuple[PlayedHand, int, Setting] | None:
    """The hand, and the seat that decided. None if the hand has since been corrected or removed."""
    number, turn = decision
    with Library.open(job=job) as library:
        for hand in [] if number in library.removed() else library.fetch([number]):
            if turn < len(hand.actions) and len(hand.cards[seat := hand.actions[turn].seat]) == 2:
                return hand, seat, settings.of(hand, library, job, seat)
    return None


def own_spots(
    population: str, decisions: Sequence[Decision], random: Random, job: Job
) -> Iterator[PlayedSpot | None]:
    """These decisions as they were played, each once."""
    settings = Settings(population)
    for decision in decisions:
        if found := _fetched(settings, decision, job):
            yield next((each for each in spots_of(*found) if each.turn == decision[1]), None)


def library_spots(population: str, random: Random, job: Job) -> Iterator[PlayedSpot | None]:
    """Any decision of the user's, and by choice one whose opponent showed their cards."""
    settings = Settings(population)
    with Library.open(job=job) as library:
        ids = library.find(Search())
    while len(ids):
        with Library.open(job=job) as library:
            numbers = np.unique(ids[random.integers(len(ids), size=40)]).tolist()
            hands = [hand for hand in library.fetch(numbers) if hand.hero is not None and not hand.two_boards]
            hands = [hand for hand in hands if len(hand.cards[hand.hero or 0]) == 2 and hand.actions]
            shown = [hand for hand in hands if hand.board and sum(map(bool, hand.cards)) > 1]
            if not (hands := shown or hands):
                raise InputError("the library has no hands with your cards in them")
            hand = hands[random.integers(len(hands))]
            setting = settings.of(hand, library, job, hand.hero)
        spots = list(spots_of(hand, hand.hero or 0, setting))
        yield spots[random.integers(len(spots))] if spots else None


def fresh_spots(
    population: str, decisions: Sequence[Decision], random: Random, job: Job
) -> Iterator[PlayedSpot | None]:
    """The betting of these decisions, on new boards and with new cards that would have played that way."""
    settings, pool = Settings(population), load_pool(population)
    while decisions:
        decision = _, turn = decisions[int(random.integers(len(decisions)))]
        if not (found := _fetched(settings, decision, job)):
            yield None
            continue
        (hand, hero, setting), size = found, BOARD_SIZES[found[0].actions[turn].street]
        boards = [tuple(random.permutation(52)[:size].tolist()) for _ in range(_BOARDS_TRIED if size else 1)]
        readings = [Reading(Replay(stopped_at(hand, turn, board)), pool) for board in boards]
        live = readings[0].replay.table(turn).contenders
        ranges = [{seat: reading.range_of(seat, turn) for seat in live} for reading in readings]
        at = draw(random, np.array([np.prod([held.sum() for held in each.values()]) for each in ranges]))
        cards = [
            combo_cards(draw(random, ranges[at][hero])) if seat == hero else ()
            for seat in range(len(hand.names))
        ]
        *_, spot = spots_of(stopped_at(hand, turn, boards[at])._replace(cards=tuple(cards)), hero, setting)
        yield spot
