"""The user's preflop charts, or the presets where there are none, dealt at a table that plays by them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, cell_text, combo_cards, combo_of
from engine.edits.options import usual_moves
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table
from engine.ranges.charts import find_chart, opponents, own_charts, range_in_force
from engine.ranges.presets import positions
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_text
from engine.scenario.spot import Move
from engine.table.betting import Do, Table
from engine.training.dealing import after_moves, new_hand
from engine.training.kinds import kind_in_hand
from engine.training.obvious import plain_cells
from engine.training.question import (
    MIXED,
    Deal,
    Grid,
    Question,
    Random,
    Reply,
    Scene,
    draw,
    move_label,
)

# By the raises so far: the situation's name, and its charts for calling and for raising.
STAGES = (
    ("First in", "limp", "open"),
    ("Facing an open", "call", "three-bet"),
    ("Facing a three-bet", "call three-bet", "four-bet"),
    ("Facing a four-bet", "call four-bet", "five-bet"),
)
_DOS: tuple[Do, ...] = ("fold", "call", "raise")
_MOST_TRIES = 100_000


class _Spot(NamedTuple):
    position: str
    raises: int
    against: str | None


class _Plays(NamedTuple):
    chances: Floats  # [fold, call or raise, combo]
    own: bool
    plain: Bools  # [cell]


class PreflopDrill:
    def __init__(
        self,
        population: str,
        seats: int = 6,
        position: str = "",
        raises: int | None = None,
        *,
        only_own: bool = False,
        skip_obvious: bool = False,
    ) -> None:
        self.population, self.seats, self.order = population, seats, positions(seats)
        self._position, self._raises, self._only_own, self._skip = position, raises, only_own, skip_obvious
        self._own, self._plays = own_charts(), cache(self._read)
        spots = (
            _Spot(name, count, against)
            for name in ([position] if position else self.order)
            for count, (_, _, raising) in enumerate(STAGES)
            for against in (opponents(name, raising, seats) if count else [None] * (name != "BB"))
        )
        self._possible = any(map(self._wanted, spots))

    def deal(self, random: Random, job: Job) -> Deal:
        for _ in range(_MOST_TRIES if self._possible else 0):
            job.check()
            hero, deck = (
                self._position or self.order[random.integers(self.seats)],
                random.permutation(52).tolist(),
            )
            combos = {name: combo_of(*deck[2 * at : 2 * at + 2]) for at, name in enumerate(self.order)}
            met = [spot for spot in self._play(combos, random) if spot.position == hero]
            # A seat decides at most twice. Taking one of two turns blindly keeps each as common as it is.
            if (turn := random.integers(2)) < len(met) and self._wanted(met[turn], combos[hero]):
                return self._deal(met[turn], combos[hero])
        raise InputError("no chart covers that position and situation")

    def _wanted(self, spot: _Spot, combo: int | None = None) -> bool:
        plays = self._plays(spot)
        if not plays or self._raises not in (None, spot.raises):
            return False
        plain = self._skip and combo is not None and plays.plain[CELL_OF[combo]]
        return (plays.own or not self._only_own) and not plain

    def _play(self, combos: dict[str, int], random: Random) -> Iterator[_Spot]:
        """Every decision of one hand, until a call leads where the charts do not go."""
        raisers, waiting = list[str](), list(self.order)
        while waiting and len(raisers) < len(STAGES):
            name = waiting.pop(0)
            spot = _Spot(name, len(raisers), raisers[-1] if raisers else None)
            if spot == ("BB", 0, None) or not (plays := self._plays(spot)):
                return
            yield spot
            do = _DOS[draw(random, plays.chances[:, combos[name]])]
            if do == "call":
                return
            if do == "raise":
                waiting = raisers[-1:] or waiting
                raisers.append(name)

    def _read(self, spot: _Spot) -> _Plays | None:
        charts = [
            find_chart(self._own, spot.position, each, spot.against, self.seats)
            for each in STAGES[spot.raises][1:]
        ]
        with suppress(InputError):
            calls, raises = (
                self._weights(spot, name, chart is not None)
                for chart, name in zip(charts, STAGES[spot.raises][1:], strict=True)
            )
            chances = np.array([1 - calls - raises, calls, raises]).clip(0, 1)
            return _Plays(chances, any(charts), plain_cells(chances, np.ones(COMBOS)))
        return None

    def _weights(self, spot: _Spot, situation: str, own: bool) -> Floats:
        if situation == "limp" and not own:  # The presets for limping describe weak players.
            return np.zeros(COMBOS)
        return parse_range(range_in_force(self._own, spot.position, situation, spot.against, self.seats))

    def _deal(self, spot: _Spot, combo: int) -> Deal:
        plays, hand = self._plays(spot), new_hand(self.seats)
        assert plays
        names = ("BB", "BTN") if self.seats == 2 else hand.names
        past, table = _lead_up(opening_table(hand), names, spot)
        calls = not spot.raises and not plays.chances[1].any()
        dos = [do for do in _DOS if not (calls and do == "call")]
        moves = [_move(table, past, do) for do in dos]
        chances = plays.chances[[_DOS.index(do) for do in dos]]
        held: Floats = np.ones(COMBOS)
        if spot.raises > 1 and (
            earlier := self._plays(
                _Spot(spot.position, spot.raises - 2, spot.against if spot.raises > 2 else None)
            )
        ):
            held = earlier.chances[2]

        cards = [combo_cards(combo) if seat == table.seat else () for seat in range(self.seats)]
        hand = after_moves(hand, past, (), cards)._replace(hero=table.seat)
        scene = Scene.of(names, table, past, (), combo_cards(combo), 1.0)
        choices = (
            Reply(label=move_label(move, scene, 1.0), do=move.do, right=often >= MIXED, frequency=often)
            for move, often in zip(moves, chances[:, combo].tolist(), strict=True)
        )
        whose, shares = "Your chart" if plays.own else "The preset", chances @ held / held.sum()
        own = [
            f"{do}s {often:.0%}" for do, often in zip(dos, chances[:, combo], strict=True) if often >= 0.005
        ]
        does = f"always {own[0].split()[0]}" if len(own) == 1 else " and ".join(own) + " of"
        against = f", against {spot.against}" * bool(spot.against)
        overall = " and ".join(f"{do}s {share:.0%}" for do, share in zip(dos[1:], shares[1:], strict=True))
        question = Question(
            kind=kind_in_hand(hand, len(past)),
            scene=scene,
            choices=tuple(choices),
            reason=f"{whose} {does} {cell_text(CELL_OF[combo])}. Of the whole range it {overall}.",
            basis="Judged by your own chart."
            if plays.own
            else "Judged by a model-made preset for 100 bb, not by a solver. Your own charts replace it.",
            grid=Grid.of(f"{spot.position}, {STAGES[spot.raises][0].lower()}{against}", held, chances),
        )
        return Deal(question, partial(_priced, question, hand, moves, self.population))


def _move(table: Table, past: list[Move], do: Do) -> Move:
    return usual_moves(table, past)[-1] if do == "raise" else Move(table, do, table.act(do))


def _lead_up(table: Table, names: tuple[str, ...], spot: _Spot) -> tuple[list[Move], Table]:
    """The two players take turns to raise, and everyone else folds."""
    raisers, past = (
        [(spot.against, spot.position)[step % 2] for step in range(spot.raises)][::-1],
        list[Move](),
    )
    while raisers or names[table.seat] != spot.position:
        raising = raisers[:1] == [names[table.seat]]
        past.append(_move(table, past, "raise" if raising else "fold"))
        table, raisers = past[-1].after, raisers[raising:]
    return past, table


def _priced(question: Question, hand: PlayedHand, moves: list[Move], population: str, job: Job) -> Question:
    """A chart has no EVs. Review's are used, where it agrees that the chart's play is best."""
    # Imported here because they load numba, which a first drill must not wait for.
    from engine.review.grading import grade, spots_of
    from engine.review.played_spot import study_decision
    from engine.review.setting import Settings

    assert hand.hero is not None
    setting = Settings(population).of(hand, None, job)
    *_, spot = spots_of(hand, hand.hero, setting)
    spot.moves = moves
    evs = [option.ev for option in grade(spot, job).answer.options]
    study = scenario_text(study_decision(hand, spot.turn, setting).but(unit="bb"))
    if not question.choices[int(np.argmax(evs))].right:
        uncertainty = f"Against the {population} pool another play earns more, so no cost is counted."
        return question.but(study=study, basis=f"{question.basis} {uncertainty}")
    choices = [choice.but(ev=ev) for choice, ev in zip(question.choices, evs, strict=True)]
    basis = f"{question.basis} EVs are estimated against the {population} pool."
    return question.but(study=study, choices=choices, basis=basis)
