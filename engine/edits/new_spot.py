"""A scenario from a few choices: positions, the kind of pot, stacks, the board and the action so far."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.base.errors import InputError
from engine.cards.deck import cards_text, parse_board
from engine.edits.actions import Offer, offers_at
from engine.edits.conditions import Conditions
from engine.edits.whole_trees import ready_tree
from engine.opponents.population.files import LIVE
from engine.ranges.positions import positions
from engine.scenario.model import HistoryEntry, Player, Scenario
from engine.scenario.sizes import Option, after, passive
from engine.scenario.spot import build_spot, opened, play
from engine.table.betting import BOARD_SIZES, STREETS, exceeds
from engine.table.settlement import Icm

PotType = Literal["single-raised", "three-bet", "four-bet", "limped"]
RAISES: Mapping[PotType, int] = {"single-raised": 1, "three-bet": 2, "four-bet": 3, "limped": 0}
USUAL_STACK, LIVE_STACK = 100.0, 200.0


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
    conditions: Conditions = field(default_factory=Conditions)
    by_pool: bool = False  # Before the flop, ranges are the pool's and not best play's.
    live: bool = False  # The pool is the live one, and so are the sizes of the raises.
    over_limpers: bool = False  # Live, a single raise comes from the last player outside the blinds.

    @property
    def all_stacks(self) -> tuple[float, ...]:
        """In the order of play before the flop."""
        for name, stack in self.stacks.items():
            if stack <= 1:
                raise InputError("should be more than one big blind", f"{name}.stack")
        return tuple(self.stacks.get(name, USUAL_STACK) for name in positions(self.seats))


class Preflop(NamedTuple):
    """How a plan's players come to the flop."""

    steps: Sequence[tuple[str, HistoryEntry]]  # with each one's position, the folds included
    basis: str  # where the ranges come from
    icm: Icm  # around the table
    bounties: Mapping[str, float]  # by position


class NewSpot(NamedTuple):
    scenario: Scenario
    offers: list[Offer]  # what could follow the plan's actions on this board, and leave a spot to study
    so_far: Scenario | None = None  # where those actions stop, if that is short of the board's street


def new_spot(plan: SpotPlan, preflop: Preflop) -> NewSpot:
    """Where the actions stop short of the board's street, the players check or call their way to it."""
    board = parse_board(plan.board)
    if not board:
        raise InputError("choose at least a flop", "board")
    street, playing = BOARD_SIZES.index(len(board)), players_of(plan)
    scenario = _seated(plan, preflop, playing)
    entries = [entry for name, entry in preflop.steps if name in scenario.names]
    table = build_spot(scenario.but(players=[p.but(range="random") for p in scenario.players])).table
    for entry in entries:
        table = after(table, (entry.do, entry.to))
    for do, to in plan.actions:
        entries.append(_narrowed((do, to)))
        table = play(opened(table), do, to, f"history.{len(entries) - 1}", scenario.names).after
    following, given = opened(table), len(entries)
    while opened(table).actor is not None and opened(table).street < street:
        entries.append(_narrowed(option := passive(opened(table))[-1]))
        table = after(opened(table), option)
    title = f"{plan.hero} against {' and '.join(p for p in playing if p != plan.hero)}, {plan.pot_type} pot"
    scenario = scenario.but(title=title, notes=preflop.basis, board=cards_text(board), history=entries)
    has_room = following.actor is not None and following.street <= street
    may_fold = has_room and len(following.contenders) > 2 and scenario.names[following.seat] != plan.hero
    offers = [offer for offer in offers_at(following) if has_room and (may_fold or offer.do != "fold")]
    if len(entries) == given:
        return NewSpot(ready_tree(scenario), offers)
    dealt = cards_text(board[: BOARD_SIZES[following.street]])
    return NewSpot(ready_tree(scenario), offers, scenario.but(board=dealt, history=entries[:given]))


def with_pot(plan: SpotPlan, preflop: Preflop, pot: float) -> SpotPlan:
    """The plan with the further betting that brings this pot to the board's street.

    The last to have bet or raised bets a like share of the pot on each street until then, and is called.
    """
    street, made = BOARD_SIZES.index(len(parse_board(plan.board))), new_spot(plan, preflop)
    spot, actions = build_spot(made.so_far or made.scenario), list(plan.actions)
    table = opened(spot.table)
    while table.actor is not None and table.to_call:
        actions.append(("call", None))
        table = opened(after(table, actions[-1]))
    seats = table.contenders
    bettor = next((m.seat for m in spot.history[::-1] if m.aggressive and m.seat in seats), seats[-1])
    behind = min(table.stacks[seat] for seat in seats)
    if not behind or not exceeds(table.in_play + len(seats) * behind, pot):
        raise InputError("leaves nothing to bet; make the stacks deeper", "pot")
    while (left := street - table.street) > 0:
        each = table.in_play * ((pot / table.in_play) ** (1 / left) - 1) / len(seats)
        bet = round(each, 9) if left == 1 else round(2 * each) / 2
        while table.street == street - left:
            bets = table.seat == bettor and "bet" in table.legal and not exceeds(1, bet)
            actions.append(("bet", bet) if bets else passive(table)[-1])
            table = opened(after(table, actions[-1]))
    if exceeds(pot, table.in_play) or exceeds(table.in_play, pot):
        raise InputError(f"cannot be reached by the betting that is left before the {STREETS[street]}", "pot")
    return replace(plan, actions=tuple(actions))


def with_seats(plan: SpotPlan, seats: int) -> SpotPlan:
    """The plan at another size of table. If that lacks its positions, the button meets the big blind."""
    if {plan.hero, *plan.opponents} <= set(positions(seats)):
        return replace(plan, seats=seats, actions=())
    return replace(plan, seats=seats, hero="BTN", opponents=("BB",), actions=())


def at_live_table(plan: SpotPlan) -> SpotPlan:
    """Nine-handed, and deep unless the stacks have been set."""
    are_set = any(stack != USUAL_STACK for stack in plan.stacks.values())
    stacks = plan.stacks if are_set else dict.fromkeys(positions(9), LIVE_STACK)
    return replace(with_seats(plan, 9), stacks=stacks, by_pool=True, live=True)


def with_board(plan: SpotPlan, preflop: Preflop, board: str) -> SpotPlan:
    """The plan on another board, without the actions that it is too short for."""
    for kept in range(len(plan.actions), 0, -1):
        with suppress(InputError):
            new_spot(shorter := replace(plan, board=board, actions=plan.actions[:kept]), preflop)
            return shorter
    return replace(plan, board=board, actions=())


def _narrowed(option: Option) -> HistoryEntry:
    return HistoryEntry(do=option[0], to=option[1], policy=None if option[0] == "fold" else "pool")


def players_of(plan: SpotPlan) -> list[str]:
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
    # The last blind has no reason to fold to a limp.
    return [p for p in _acting(plan) if p in chosen or (p == _acting(plan)[-1] and plan.pot_type == "limped")]


def _acting(plan: SpotPlan) -> tuple[str, ...]:
    order = positions(plan.seats)
    return order[1:] + order[:1] if plan.conditions.for_seats(plan.seats).straddle else order


def _seated(plan: SpotPlan, preflop: Preflop, playing: list[str]) -> Scenario:
    """The table before the flop. Of those who fold only the last blind is listed: it sets the bet."""
    order, conditions = positions(plan.seats), plan.conditions
    names = order[::-1] if plan.seats == 2 else order[-2:] + order[:-2]
    stacks = dict(zip(order, plan.all_stacks, strict=True))
    table, icm = conditions.for_seats(plan.seats).blinds.table([stacks[name] for name in names]), preflop.icm
    players, unlisted = [], []
    for name, stack, posted in zip(names, table.stacks, table.bets, strict=True):
        if name in playing or name == _acting(plan)[-1]:
            hands, bounty = "random" if name in playing else None, preflop.bounties.get(name, 0.0)
            players.append(Player(name=name, stack=stack, posted=posted, range=hands, bounty=bounty))
        elif stack:
            unlisted.append(stack)
    scenario = Scenario(
        pot=round(table.in_play - sum(player.posted for player in players), 9),
        players=tuple(players),
        rake=conditions.rake_taken,
        icm=icm.but(other_stacks=(*unlisted, *icm.other_stacks)) if icm.payouts else None,
        hero=plan.hero,
        first=playing[0],
        big_blind=1.0,
        unit="bb",
        street="preflop",
        unfinished="play on",
    )
    return scenario.but(population=LIVE, game="live") if plan.live else scenario
