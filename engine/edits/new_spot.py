"""A scenario from a few choices: positions, the kind of pot, stacks, the board and the action so far."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.base.errors import InputError
from engine.cards.deck import cards_text, parse_board
from engine.edits.actions import Offer, offers_at
from engine.edits.whole_trees import ready_tree
from engine.ranges.charts import chart_range, own_chart
from engine.ranges.presets import positions
from engine.scenario.model import HistoryEntry, Player, Scenario
from engine.scenario.sizes import Option, after, legal_size, passive
from engine.scenario.spot import build_spot, opened, play
from engine.table.betting import BOARD_SIZES, Table
from engine.table.blinds import Blinds

PotType = Literal["single-raised", "three-bet", "four-bet", "limped"]
RAISES: Mapping[PotType, int] = {"single-raised": 1, "three-bet": 2, "four-bet": 3, "limped": 0}
USUAL_STACK = 100.0
_RAISING = ("open", "three-bet", "four-bet")
_CALLING = ("limp", "call", "call three-bet", "call four-bet")


@dataclass(frozen=True)
class SpotPlan:
    """Amounts are in big blinds. Of the players, the first to act opens and the last makes any three-bet."""

    hero: str = "BTN"
    opponents: tuple[str, ...] = ("BB",)
    seats: int = 6
    pot_type: PotType = "single-raised"
    stacks: Mapping[str, float] = field(default_factory=dict)  # by position, before the blinds
    board: str = "Kc 9d 7s"
    actions: tuple[Option, ...] = ()  # from the flop on


class NewSpot(NamedTuple):
    scenario: Scenario
    offers: list[Offer]  # what could follow the plan's actions on this board, and leave a spot to study


def new_spot(plan: SpotPlan) -> NewSpot:
    """Where the actions stop short of the board's street, the players check or call their way to it."""
    board = parse_board(plan.board)
    if not board:
        raise InputError("choose at least a flop", "board")
    street, playing = BOARD_SIZES.index(len(board)), _playing(plan)
    scenario = _seated(plan, playing)
    entries, table = _preflop(plan, playing, scenario)
    for do, to in plan.actions:
        entries.append(_narrowed((do, to)))
        table = play(opened(table), do, to, f"history.{len(entries) - 1}", scenario.names).after
    following = opened(table)
    while opened(table).actor is not None and opened(table).street < street:
        entries.append(_narrowed(option := passive(opened(table))[-1]))
        table = after(opened(table), option)
    title = f"{plan.hero} against {' and '.join(p for p in playing if p != plan.hero)}, {plan.pot_type} pot"
    scenario = scenario.but(title=title, board=cards_text(board), history=entries)
    has_room = following.actor is not None and following.street <= street
    may_fold = has_room and len(following.contenders) > 2 and scenario.names[following.seat] != plan.hero
    offers = [offer for offer in offers_at(following) if has_room and (may_fold or offer.do != "fold")]
    return NewSpot(ready_tree(scenario), offers)


def with_seats(plan: SpotPlan, seats: int) -> SpotPlan:
    """The plan at another size of table. If that lacks its positions, the button meets the big blind."""
    if {plan.hero, *plan.opponents} <= set(positions(seats)):
        return replace(plan, seats=seats, actions=())
    return replace(plan, seats=seats, hero="BTN", opponents=("BB",), actions=())


def with_board(plan: SpotPlan, board: str) -> SpotPlan:
    """The plan on another board, without the actions that it is too short for."""
    for kept in range(len(plan.actions), 0, -1):
        with suppress(InputError):
            new_spot(shorter := replace(plan, board=board, actions=plan.actions[:kept]))
            return shorter
    return replace(plan, board=board, actions=())


def _narrowed(option: Option) -> HistoryEntry:
    return HistoryEntry(do=option[0], to=option[1], policy=None if option[0] == "fold" else "pool")


def _playing(plan: SpotPlan) -> list[str]:
    """Who sees the flop, in the order in which they act before it."""
    order, chosen = positions(plan.seats), [plan.hero, *plan.opponents]
    for position in chosen:
        if position not in order:
            raise InputError(f"{position!r} is not a position at {plan.seats} seats", "positions")
        if chosen.count(position) > 1:
            raise InputError(f"two players are in the {position}", "positions")
    if len(chosen) != 2 and (not plan.opponents or RAISES[plan.pot_type] > 1):
        wanted = "just two" if len(chosen) > 2 else "two"
        raise InputError(f"a {plan.pot_type} pot needs {wanted} players", "positions")
    # The big blind has no reason to fold to a limp.
    return [p for p in order if p in chosen or (p == "BB" and plan.pot_type == "limped")]


def _seated(plan: SpotPlan, playing: list[str]) -> Scenario:
    """The table before the flop. Of those who fold only the big blind is listed: it sets the bet."""
    order = positions(plan.seats)
    names = order[::-1] if plan.seats == 2 else order[-2:] + order[:-2]
    players, dead = [], 0.0
    for name, posted in zip(names, Blinds().table((USUAL_STACK,) * plan.seats).bets, strict=True):
        if name in playing or name == "BB":
            stack = plan.stacks.get(name, USUAL_STACK)
            if stack <= 1:
                raise InputError("should be more than one big blind", f"{name}.stack")
            held = "random" if name in playing else None
            players.append(Player(name=name, stack=stack - posted, posted=posted, range=held))
        else:
            dead += posted
    return Scenario(
        pot=dead,
        players=tuple(players),
        hero=plan.hero,
        first=playing[0],
        big_blind=1.0,
        unit="bb",
        street="preflop",
        unfinished="play out",
    )


def _preflop(plan: SpotPlan, playing: list[str], scenario: Scenario) -> tuple[list[HistoryEntry], Table]:
    everyone = scenario.but(players=[player.but(range="random") for player in scenario.players])
    table, names, wanted = build_spot(everyone).table, scenario.names, RAISES[plan.pot_type]
    entries: list[HistoryEntry] = []
    raises, rival = 0, None
    while table.actor is not None:
        name = names[table.seat]
        option: Option = passive(table)[-1]
        situation = "check" if option[0] == "check" else _CALLING[raises]
        if name not in playing:
            entries.append(HistoryEntry(do="fold"))
            table = table.act("fold")
            continue
        if raises < wanted:
            if "raise" not in table.legal:
                raise InputError(f"are too short for a {plan.pot_type} pot", "stacks")
            in_position = rival is not None and table.seat > names.index(rival)
            option, situation = ("raise", _raise_to(table, name, raises, in_position)), _RAISING[raises]
        # The pool has hardly played heads-up, where every range is far wider.
        hands = (chart_range if plan.seats == 2 else own_chart)(name, situation, rival, plan.seats)
        entries.append(_narrowed(option).but(policy=None, hands=hands) if hands else _narrowed(option))
        raises += option[0] == "raise"
        rival = name if option[0] == "raise" or rival is None else rival
        table = after(table, option)
    return entries, table


def _raise_to(table: Table, name: str, raises: int, in_position: bool) -> float | str:
    if not raises:
        return legal_size(table, 3.0 if name == "SB" else 2.5)
    multiple = (3.0 if in_position else 4.0) if raises == 1 else 2.3
    return legal_size(table, round(2 * multiple * table.level) / 2)
