"""Study this decision: a moment of a played hand as a scenario."""

import math
from collections.abc import Iterator, Mapping, Sequence

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_of, combo_text
from engine.cards.deck import cards_text
from engine.histories.library import Library, Search
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import steps
from engine.learning.observer_store import model_of
from engine.players.gate_settings import new_spot_gate
from engine.players.player_model import PlayerModel
from engine.ranges.presets import SHORT_STACK
from engine.ranges.text import format_range
from engine.scenario.game import build_game
from engine.scenario.model import HistoryEntry, Player, Scenario, SidePot
from engine.scenario.spot import build_spot
from engine.study.advice.modelled_players import following_models
from engine.study.spots.played_ranges import read_preflop
from engine.study.spots.tree_builder import ready_tree
from engine.table.betting import BOARD_SIZES, PREFLOP, STREETS, Table, chips_text
from engine.table.pots import gather
from engine.table.settlement import Icm

_MOST_PLAYERS = 9


def study_decision(hand: PlayedHand, turn: int, models: Mapping[int, PlayerModel] | None = None) -> Scenario:
    """The spot just before `hand.actions[turn]`, with whoever takes that action as the hero.

    `models` are the real opponents' profiles by seat, which the scenario keeps and follows.
    """
    study = _Study(hand, turn, models or {})
    for start in study.starts():
        try:
            scenario, seats = study.scenario_from(start)
            if study.is_true(scenario, seats):
                return following_models(_with_tree(scenario, hand.actions[turn]))
        except InputError:
            continue
    raise InputError("this moment of the hand cannot be set up under the betting rules")


def opponent_models(
    hand: PlayedHand, turn: int, library: Library, job: Job | None = None
) -> dict[int, PlayerModel]:
    """The profiles of the opponents still in, by seat. One seen in this hand alone has none worth using."""
    gone = {action.seat for action in hand.actions[:turn] if action.do == "fold"} | {hand.actions[turn].seat}
    models = {}
    for seat, name in enumerate(hand.names):
        named = seat not in gone and (seat == hand.hero or not hand.anonymous)
        met_before = named and len(library.find(Search(name, hand.site))) > 1
        if met_before and (model := model_of(library, name, hand.site, job)):
            models[seat] = model
    return models


class _Study:
    def __init__(self, hand: PlayedHand, turn: int, models: Mapping[int, PlayerModel]) -> None:
        self.hand, self.turn, self.models = hand, turn, models
        self.tables = [before for before, _, _ in steps(hand)]
        if not 0 <= turn < len(self.tables) or self.tables[turn].actor != hand.actions[turn].seat:
            raise InputError("no one has a decision to make at this point of the hand")
        self.root = self.tables[turn]
        self.hero = self.root.seat
        self.board = hand.board[: BOARD_SIZES[self.root.street]]
        self.seen = self.board + hand.cards[self.hero]
        self.names = [
            name if name.strip() and hand.names.count(name) == 1 else f"{name} {position}".strip()
            for name, position in zip(hand.names, hand.positions, strict=True)
        ]

    def starts(self) -> Iterator[int]:
        """Where the history may begin. Sites allow a few things that scenarios do not, such as folding
        when a check is free, and then it has to begin after them."""
        streets = [action.street for action in self.hand.actions[: self.turn + 1]]
        yield from dict.fromkeys([*map(streets.index, streets), self.turn])

    def scenario_from(self, start: int) -> tuple[Scenario, list[int]]:
        hand, table = self.hand, self.tables[start]
        seats = self._seats(start)
        pot, side_pots, returned = self._pots(table, seats)
        ranges = read_preflop(hand, start, self.seen).weights
        played = {action.seat for action in hand.actions[start : self.turn] if action.do != "fold"}
        players = [
            Player(
                name=self.names[seat],
                stack=round(table.stacks[seat] + returned[seat], 6),
                posted=table.bets[seat],
                range=format_range(ranges[seat]) if self.root.live[seat] or seat in played else None,
                model=self.models.get(seat) if self.root.live[seat] and seat != self.hero else None,
            )
            for seat in seats
        ]
        first = next(action.seat for action in hand.actions[start:] if action.seat in seats)
        stacks, posted = [player.stack for player in players], [player.posted for player in players]
        by_the_rules = Table.set_up(stacks, (), posted, street=table.street).actor
        others = [stack for seat, stack in enumerate(self.root.stacks) if stack and seat not in seats]
        cards = hand.cards[self.hero]
        scenario = Scenario(
            title=self._title(),
            notes=self._notes(start, seats),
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
            icm=Icm(other_stacks=(*others, *hand.idle_stacks)) if hand.tournament else None,
        )
        return scenario, seats

    def is_true(self, scenario: Scenario, seats: Sequence[int]) -> bool:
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
        presets = read_preflop(self.hand, self.turn, self.seen).presets
        for turn in range(start, self.turn):
            seat, do, to, _, _ = self.hand.actions[turn]
            if seat not in seats:
                continue
            # A site may cut a raise down to what the opponents can call; the rest would come back anyway.
            covers = do in ("bet", "raise") and to >= self.tables[turn].covering_to
            size = round(max(to, self.tables[turn].min_to) if covers else to, 6)
            entry = HistoryEntry(do=do, to=size) if do in ("bet", "raise") else HistoryEntry(do=do)
            if turn in presets:
                yield entry.but(hands=presets[turn])
            else:
                yield entry if do == "fold" else entry.but(policy="gate", gate=new_spot_gate())

    def _title(self) -> str:
        when = f"on the {STREETS[self.root.street]}" if self.root.street else "before the flop"
        return f"{self.names[self.hero]} ({self.hand.positions[self.hero]}) {when}"

    def _notes(self, start: int, seats: Sequence[int]) -> str:
        hand, action = self.hand, self.hand.actions[self.turn]
        size = f" {'to ' * (action.do == 'raise')}{chips_text(action.to)}" * (action.do in ("bet", "raise"))
        source = " ".join(filter(None, [hand.site, "hand", hand.number, hand.time and f"of {hand.time}"]))
        still_in = [seat for seat in self.root.contenders if seat in seats]
        notes = [
            f"From {source}. Played: {action.do}{size}.",
            ", ".join(f"{hand.positions[seat]} is {self.names[seat]}" for seat in still_in) + ".",
        ]
        if sorted(hand.stacks[seat] for seat in still_in)[-2] < SHORT_STACK * hand.big_blind:
            notes.append("The preset ranges are made for deep stacks, and these are short: check them.")
        if start:
            notes.append("The history starts late, after a move that only the site's rules allow.")
        for seat in set(self.root.contenders) - set(seats):
            notes.append(f"{self.names[seat]} is taken to fold, since a scenario has at most nine players.")
        if hand.tournament:
            notes.append("Only this table's stacks are known. Give the payouts to price it in prizes.")
        elif hand.rake:
            notes.append(f"The site raked {chips_text(hand.rake)} from the final pot; no rake is set here.")
        return "\n".join(notes)


def _pot_if_called(table: Table, seats: Sequence[int] | None = None) -> float:
    while table.actor is not None:
        stays = seats is None or table.actor in seats
        table = table.act("fold" if not stays else "call" if table.to_call else "check", as_played=True)
    return gather(table).total


def _with_tree(scenario: Scenario, taken: PlayedAction) -> Scenario:
    size = round(taken.to, 6) if taken.do in ("bet", "raise") else None
    ready = ready_tree(scenario, taken.do, size, opponents=None if taken.street == PREFLOP else "gate")
    lines = [
        node.action.but(name=f"{taken.do} as played")
        if node.move.do == taken.do and math.isclose(node.move.to, taken.to)
        else node.action
        for node in build_game(ready).root.children
    ]
    return ready.but(tree=ready.tree.but(actions=tuple(lines)))
