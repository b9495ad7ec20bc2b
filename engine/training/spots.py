"""Where spots to ask about come from: hands that the pool plays out, and the user's own."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_cards
from engine.edits.options import usual_moves
from engine.histories.library import Library, Search
from engine.histories.made_up import stopped_at
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.choice import usual_table
from engine.opponents.pool.playing import play_hand, raised_by
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import load_pool
from engine.review.decisions import PlayedSpot
from engine.review.ranges import spots_of
from engine.review.setting import Setting, Settings
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, PREFLOP, Table
from engine.tracker.situations import situation_of
from engine.training.question import Deal, Random, draw

SpotSource = Callable[[Random, Job], Iterator[PlayedSpot | None]]  # None is a try that came to nothing
Decision = tuple[int, int]  # a hand's id in the library, and a turn
_MOST_TRIES, _BOARDS_TRIED, _MOST_TURNS = 5000, 4, 10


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
    """The pool's players at their usual table. Each decision comes as often as it does in play."""
    empty = usual_table(population := population or DEFAULT_POPULATION)
    setting, pool = Settings(population).of(empty, None, job), load_pool(population)
    while True:
        hand = play_hand(empty, pool, random, _usually_sized)
        turns = [at for at, action in enumerate(hand.actions) if action.street in streets]
        if situations:
            turns = [turn for turn in turns if situation_of(hand, turn) in situations]
        # A number picked blindly, so that a decision of a long hand is no rarer than one of a short hand.
        pick = random.integers(2 if situations else _MOST_TURNS)
        yield _waiting(hand, turns[pick], setting) if pick < len(turns) else None


def _usually_sized(table: Table, past: Sequence[Move], share: float) -> Move:
    if table.street == PREFLOP and share < 0.7:  # A size class stands for a blend, and these open too small.
        return usual_moves(table, past)[-1]
    return raised_by(table, share)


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
    settings = Settings(population)
    while decisions:
        decision = _, turn = decisions[int(random.integers(len(decisions)))]
        if not (found := _fetched(settings, decision, job)):
            yield None
            continue
        (hand, hero, setting), size = found, BOARD_SIZES[found[0].actions[turn].street]
        boards = [tuple(random.permutation(52)[:size].tolist()) for _ in range(_BOARDS_TRIED if size else 1)]
        pool = load_pool(setting.population)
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
