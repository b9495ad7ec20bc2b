"""A decision of a played hand as a scenario."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_of, combo_text
from engine.cards.deck import cards_text
from engine.edits.options import option_names
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import steps
from engine.opponents.pool.reading import Replay
from engine.payouts.structures import priced
from engine.ranges.text import format_range
from engine.review import heads_up
from engine.review.ranges import Narrowing
from engine.review.setting import Setting
from engine.scenario.model import Action, Decision, HistoryEntry, Player, Scenario, SidePot
from engine.scenario.sizes import ALL_IN
from engine.scenario.spot import Move, build_spot, opened
from engine.solver.rounds import Line
from engine.table.betting import STREETS, Table
from engine.table.pots import gather

_MOST_PLAYERS = 9


class SpotScenario(NamedTuple):
    scenario: Scenario
    start: int  # the turn at which its history begins
    seats: list[int]  # in the hand, of its players
    table: Table  # at the decision, with every seat of the hand
    played: Move | None


def spot_scenario(
    hand: PlayedHand, turn: int, setting: Setting, emphasis: Mapping[int, Floats], job: Job
) -> SpotScenario:
    """The spot just before `hand.actions[turn]`, with whoever takes that action as the hero.

    A turn past the last is the decision at which a hand stops. `emphasis` reweighs ranges, by seat.
    """
    study = _Study(hand, turn, setting, emphasis, job)
    for start in study.starts():
        try:
            scenario, seats = study.scenario_from(start)
            if study.matches_hand(scenario, seats):
                return SpotScenario(study.with_tree(scenario), start, seats, study.root, study.played)
        except InputError:
            continue
    raise InputError("this point of the hand cannot be set up under the betting rules")


def distinct_names(hand: PlayedHand) -> list[str]:
    return [
        name if name.strip() and hand.names.count(name) == 1 else f"{name} {position}".strip()
        for name, position in zip(hand.names, hand.positions, strict=True)
    ]


class _Study:
    def __init__(
        self, hand: PlayedHand, turn: int, setting: Setting, emphasis: Mapping[int, Floats], job: Job
    ) -> None:
        self.hand, self.turn, self.setting, self.emphasis = hand, turn, setting, emphasis
        self.replay = replay = Replay(hand)
        self.tables = [*(before for before, _, _ in steps(hand)), replay.table(len(hand.actions))]
        waiting = hand.stops_early and self.tables[-1].actor is not None
        if not 0 <= turn < len(self.tables) or not [*replay.chosen, waiting][turn]:
            raise InputError("no one has a decision to make at this point of the hand")
        if hand.two_boards:
            raise InputError("a bomb pot on two boards is another game, which Gecko does not study")
        self.root = self.tables[turn]
        self.hero, self.board = self.root.seat, replay.board(turn)
        self.played = replay.moves[turn] if turn < len(replay.moves) else None
        self.names, self.reading = distinct_names(hand), Narrowing(replay, setting, self.hero)
        self.best_chances = self.reading.loose_chances(turn, job)

    def starts(self) -> Iterator[int]:
        """Where the history may begin. Sites allow a few things that scenarios do not, such as folding
        when a check is free, and then it has to begin after them."""
        streets = [table.street for table in self.tables[: self.turn + 1]]
        yield from dict.fromkeys([*map(streets.index, streets), self.turn])

    def scenario_from(self, start: int) -> tuple[Scenario, list[int]]:
        hand, table = self.hand, self.tables[start]
        seats = self._seats(start)
        pot, side_pots, returned = self._pots(table, seats)
        setting = self.setting
        icm, bounties = priced(hand, setting.terms) if hand.tournament else (None, ())

        def starting_range(seat: int) -> str:
            weights = (self.reading.range_of(seat, start) if start else np.ones(COMBOS)) * self.emphasis.get(
                seat, 1
            )
            return format_range((weights / weights.max()).round(4))

        played = {action.seat for action in hand.actions[start : self.turn] if action.do != "fold"}
        players = [
            Player(
                name=self.names[seat],
                stack=round(table.stacks[seat] + returned[seat], 6),
                posted=table.bets[seat],
                range=starting_range(seat) if self.root.live[seat] or seat in played else None,
                profile=setting.profiles.get(seat) if self.root.live[seat] and seat != self.hero else None,
                read=setting.reads.get(seat) if seat != self.hero else None,
                bounty=bounties[seat] if bounties else 0,
            )
            for seat in seats
        ]
        first = next((action.seat for action in hand.actions[start:] if action.seat in seats), self.hero)
        stacks, posted = [player.stack for player in players], [player.posted for player in players]
        by_the_rules = Table.set_up(stacks, (), posted, street=table.street).actor
        others = [stack for seat, stack in enumerate(self.root.stacks) if stack and seat not in seats]
        cards = hand.cards[self.hero]
        scenario = Scenario(
            pot=pot,
            side_pots=side_pots,
            board=cards_text(self.board),
            players=tuple(players),
            hero=self.names[self.hero],
            hand=combo_text(combo_of(*cards)) if cards else None,
            big_blind=hand.big_blind,
            first=None if by_the_rules == seats.index(first) else self.names[first],
            street=STREETS[table.street],  # type: ignore[arg-type]
            history=tuple(self._history(start, seats)),
            rake=setting.rake,
            icm=icm and icm.but(other_stacks=(*others, *icm.other_stacks)),
            population=setting.population,
            game=setting.game,
            unfinished="play on",
            currency=hand.currency[:4],
        )
        return scenario, seats

    def matches_hand(self, scenario: Scenario, seats: Sequence[int]) -> bool:
        """The same player faces the same price for the same pot."""
        table, real = build_spot(scenario).table, self.root
        if table.actor != seats.index(self.hero):
            return False
        pairs = (table.to_call, real.to_call), (_pot_if_called(table), _pot_if_called(real, seats))
        return all(math.isclose(ours, theirs, abs_tol=1e-6) for ours, theirs in pairs)

    def _seats(self, start: int) -> list[int]:
        """Those still in, less any who go on to fold unasked."""
        past = list(zip(self.tables[start : self.turn], self.hand.actions[start:], strict=False))
        unasked = {a.seat for t, a in past if a.do == "fold" and (t.actor != a.seat or not t.to_call)}
        seats = [seat for seat in self.tables[start].contenders if seat not in unasked]
        if len(seats) > _MOST_PLAYERS:
            idle = [
                seat
                for seat in seats
                if seat != self.hero and not self.root.bets[seat] + self.hand.blinds[seat]
            ]
            seats.remove(min(idle or seats, key=lambda seat: self.root.live[seat]))
        return seats

    def _pots(self, table: Table, seats: Sequence[int]) -> tuple[float, tuple[SidePot, ...], Sequence[float]]:
        live = tuple(seat in seats for seat in range(len(table.live)))
        pots = gather(table._replace(live=live, bets=(0,) * len(live)))
        main = sum(bet for bet, kept in zip(table.bets, live, strict=True) if not kept)
        main += sum(pot.amount for pot in pots.pots if len(pot.eligible) == len(seats))
        side_pots = (
            SidePot(amount=round(amount, 6), players=tuple(self.names[seat] for seat in sorted(eligible)))
            for amount, eligible in pots.pots
            if len(eligible) < len(seats)
        )
        return round(main, 6), tuple(side_pots), pots.uncalled

    def _history(self, start: int, seats: Sequence[int]) -> Iterator[HistoryEntry]:
        for turn in range(start, self.turn):
            seat, do, to, _, _ = self.hand.actions[turn]
            if seat not in seats:
                continue
            # A site may cut a raise down to what the opponents can call; the rest would come back anyway.
            covers = do in ("bet", "raise") and to >= self.tables[turn].covering_to
            size = round(max(to, self.tables[turn].min_to) if covers else to, 6)
            entry = HistoryEntry(do=do, to=size) if do in ("bet", "raise") else HistoryEntry(do=do)
            best = format_range(self.best_chances[turn]) if turn in self.best_chances else None
            yield entry if do == "fold" else entry.but(policy="pool", best_play=best)

    def with_tree(self, scenario: Scenario) -> Scenario:
        """With the options that a review weighs."""
        spot, table = self.reading.spot(self.turn), opened(build_spot(scenario).table)
        names = dict(zip(spot.moves, option_names([move.do for move in spot.moves]), strict=True))
        moves = [move for move in spot.moves if move.do in spot.table.legal]
        # Only heads-up after the flop are the replies few enough to list.
        lines = [Line(move.do, move.to) for move in moves]
        lines = [*heads_up.option_lines(spot)] if heads_up.is_heads_up(spot.table) else lines
        actions = (
            _action(table, line, table.seat, names[move]).but(played=move is spot.played)
            for move, line in zip(moves, lines, strict=True)
            if move.do in table.legal
        )
        return scenario.but(tree=Decision(policy="best", actions=(*actions,)))


def _action(table: Table, line: Line, hero: int, name: str) -> Action:
    # Over a straddle, some sites allow a smaller raise than the rules do.
    after, sized = table.act(line.do, max(line.to, table.min_to), as_played=True), line.do in ("bet", "raise")
    to = ALL_IN if not after.stacks[table.seat] else round(after.bets[table.seat], 6)
    names = option_names([reply.do for reply in line.then])
    return Action(
        do=line.do,
        to=to if sized else None,
        name=None if name == line.do else name,
        policy=None if len(line.then) < 2 else "best" if after.actor == hero else "pool",
        actions=tuple(
            _action(after, reply, hero, each) for reply, each in zip(line.then, names, strict=True)
        ),
    )


def _pot_if_called(table: Table, seats: Sequence[int] | None = None) -> float:
    while table.actor is not None:
        stays = seats is None or table.actor in seats
        table = table.act("fold" if not stays else "call" if table.to_call else "check", as_played=True)
    return gather(table).total
