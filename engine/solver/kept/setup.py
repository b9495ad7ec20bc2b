"""A heads-up solve from a few choices, and what it will cost. Amounts are in big blinds."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job, most_threads
from engine.base.memory import bytes_text, memory_for_work
from engine.base.records import Chips, Number, Record
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import cards_text, parse_board
from engine.edits.conditions import Conditions
from engine.edits.new_spot import PotType, SpotPlan, new_spot, players_of
from engine.edits.whole_trees import build_tree
from engine.ranges.cells import cell_means
from engine.ranges.positions import positions
from engine.ranges.text import format_range
from engine.scenario.game import Game, build_game
from engine.scenario.model import Player, Scenario
from engine.scenario.sizes import Size
from engine.scenario.spot import build_spot
from engine.solver.deciding import starting_ranges
from engine.solver.preflop.plan import USUAL_PLAN, Plan
from engine.solver.preflop.pots import preflop_of
from engine.solver.sizing import read_sizes
from engine.table.betting import STREETS
from engine.table.settlement import Icm
from engine.tree.config import Sizes, StreetSizes, TreeConfig
from engine.tree.fixed import fixed_strategies
from engine.tree.history import root_ranges
from engine.tree.leaves import Leaves
from engine.tree.size import check_size, trim

USUAL_ACCURACY = 0.5  # percent of the pot
_BESIDE_THE_SOLVER = 250 * 2**20  # bytes, for the quick solve that it starts from, and for trimming
USUAL_PACE = 0.75e-9  # seconds of one core for each cell and iteration, until this computer's is known


class TypedSizes(Record):
    """One player's sizes on one street, as typed."""

    bets: str = ""
    raises: str = ""
    leads: str = ""  # out of position, into the player whose bet was called on the street before


Streets = tuple[TypedSizes, TypedSizes, TypedSizes]  # flop, turn, river
Detail = Literal["Simple", "Standard", "Thorough"]
Sizing = Detail | Literal["To play"]  # The last is small, but forces no check.
# Bets, raises and leads, each by street.
_USUAL = {
    "Simple": (("33%", "75%", "75%"), ("50%", "50%", "60%"), ("", "", "")),
    "Standard": (("33%, 75%", "75%", "50%, 125%"), ("50%", "50%", "60%"), ("", "", "50%")),
    "To play": (("33%, 75%", "75%", "75%"), ("50%", "50%", "60%"), ("33%", "33%", "50%")),
    "Thorough": (("33%, 75%", "50%, 125%", "33%, 75%, 150%"), ("50%", "50%", "60%"), ("33%", "33%", "50%")),
}


class Setup(Conditions):
    """Pairs have the player out of position first. `with_preflop` and `with_sizes` fill most of it in."""

    in_hand: Plan = USUAL_PLAN  # the game whose solve gives the ranges
    seats: int = 6
    hero: str = "BTN"
    opponent: str = "BB"
    pot_type: PotType = "single-raised"
    depth: Chips = 100  # 0 for the game's own stacks
    names: tuple[str, str] = "BB", "BTN"
    ranges: tuple[str, str] = "", ""
    basis: str = ""  # where the ranges come from, unless the user has set them
    awaited: Literal["", "stacks", "ranges"] = ""  # what is outdated until `with_preflop` has been run
    icm: Icm | None = None  # with the stacks of those who have folded
    bounties: tuple[Chips, Chips] = 0, 0
    aggressor: int | None = 1  # before the flop
    pot: Chips = 5.5
    stack: Chips = 97.5
    board: str = "Ks 8d 3c"
    sizes: tuple[Streets, Streets] = ((TypedSizes(),) * 3, (TypedSizes(),) * 3)
    max_raises: Annotated[int, Field(ge=0, le=5)] = 2  # With no re-raise to fear, a raise would be too good.
    all_in_above: Annotated[Number, Field(gt=0, le=1)] = 0.67
    accuracy: Annotated[Number, Field(gt=0)] = USUAL_ACCURACY


class Cost(NamedTuple):
    lines: int
    memory: int
    work: float  # cells times iterations
    advice: str  # on making it smaller

    @property
    def excess(self) -> str:
        limit = f"past this computer's limit of {bytes_text(memory_for_work())}"
        return f"An exact solve needs {bytes_text(self.memory)}, {limit}. {self.advice}."

    @property
    def fits(self) -> bool:
        return self.memory <= memory_for_work()

    def seconds(self, pace: float = USUAL_PACE) -> float:
        return self.work * pace / effective_cores()


def effective_cores() -> float:
    return float(most_threads() ** 0.85)


def quick_seconds(lines: int) -> float:
    """Roughly, for one flop on one core."""
    return 0.3 + lines / 2000


def with_preflop(setup: Setup, job: Job) -> Setup:
    """The pot, stacks and ranges that its game and positions lead to. This may solve the game."""
    depths = (setup.depth,) * setup.seats if setup.depth else setup.in_hand.depths_at(setup.seats)
    stacks = dict(zip(positions(setup.seats), depths, strict=True))
    plan = SpotPlan(setup.hero, (setup.opponent,), setup.seats, setup.pot_type, stacks, conditions=setup)
    if len(playing := players_of(plan)) > 2:
        raise InputError(f"a limped pot is heads-up only against the {playing[-1]}", "positions")
    preflop = preflop_of(plan, job, setup.in_hand)
    scenario = new_spot(plan, preflop).scenario
    spot = build_spot(scenario)
    seats, raisers = spot.table.contenders, [move.seat for move in spot.history if move.aggressive]
    folded = [stack for seat, stack in enumerate(spot.table.stacks) if seat not in seats and stack]
    names = [scenario.names[seat] for seat in seats]
    if setup.awaited != "stacks":
        ranges = [format_range(weights.round(3)) for weights in _ranges(scenario, seats, job)]
        setup = setup.but(ranges=ranges, basis=preflop.basis)
    return setup.but(
        names=names,
        awaited="",
        bounties=[preflop.bounties.get(name, 0) for name in names],
        icm=scenario.icm and scenario.icm.but(other_stacks=(*scenario.icm.other_stacks, *folded)),
        aggressor=seats.index(raisers[-1]) if raisers else None,
        pot=spot.table.in_play,
        stack=min(spot.table.stacks[seat] for seat in seats),
    )


def _ranges(scenario: Scenario, seats: Sequence[int], job: Job) -> list[Floats]:
    """As they come to any flop, so with the combos that this one blocks."""
    ranges, live = root_ranges(build_game(scenario), job), unblocked(parse_board(scenario.board))
    return [cell_means(np.asarray(ranges[seat]), live, 0)[CELL_OF] for seat in seats]


def with_sizes(setup: Setup, detail: Sizing) -> Setup:
    """The caller checks the flop to a raiser who has position, except in a thorough tree."""
    bets, raises, leads = _USUAL[detail]
    last = [TypedSizes(bets=bet, raises=size) for bet, size in zip(bets, raises, strict=True)]
    first = [betting.but(leads=lead) for betting, lead in zip(last, leads, strict=True)]
    first[0] = last[0].but(bets=leads[0] if setup.aggressor == 1 else bets[0])
    return setup.but(sizes=(first, last))


def scenario_of(setup: Setup) -> Scenario:
    board = parse_board(setup.board)
    if not board:
        raise InputError("choose a flop", "board")
    for name, figure in (("pot", setup.pot), ("stack", setup.stack)):
        if not figure:
            raise InputError("should be above 0", name)
    depth = f"{setup.depth:g} bb" if setup.depth else f"{setup.stack:g} bb behind"
    spot = Scenario(
        title=f"{' v '.join(setup.names[::-1])}, {setup.pot_type}, {depth}",
        pot=setup.pot,
        board=cards_text(board),
        players=tuple(
            Player(name=name, stack=setup.stack, range=text, bounty=bounty)
            for name, text, bounty in zip(setup.names, setup.ranges, setup.bounties, strict=True)
        ),
        hero=setup.hero,
        big_blind=1.0,
        unit="bb",
        rake=setup.rake_taken,
        icm=setup.icm,
        accuracy=setup.accuracy,
    )
    by_seat = tuple(
        (StreetSizes(), *(_street(f"{name} {STREETS[at]}", each) for at, each in enumerate(streets, 1)))
        for name, streets in zip(setup.names, setup.sizes, strict=True)
    )
    config = TreeConfig(by_seat=by_seat, max_raises=setup.max_raises, all_in_above=setup.all_in_above)
    return build_tree(spot, config, opponents="best")


def _street(place: str, betting: TypedSizes) -> StreetSizes:
    def sizes(kind: str) -> Sizes:
        try:
            typed = read_sizes(getattr(betting, kind))
            if kind != "raises" and any(Size.parse(size).unit == "x" for size in typed):
                raise InputError("only a raise can be a multiple; write a share of the pot, such as 75%")
        except InputError as error:
            raise error.within(f"{place} {kind}") from None
        return typed

    return StreetSizes(bets=sizes("bets"), raises=(sizes("raises"),), leads=sizes("leads"))


def check_solvable(game: Game) -> None:
    if game.scenario.typed or not game.spot.board or len(game.spot.table.contenders) != 2:
        raise InputError("A kept solve needs two players with ranges, and a flop")
    if len(game.choosers) < 2:
        raise InputError("There is nothing to solve: each player needs a decision that plays best")


def cost_of(game: Game, accuracy: float, job: Job) -> Cost:
    """Known from the tree's layout alone."""
    from engine.solver.exact.solver import Solver
    from engine.solver.starting import starts_quickly
    from engine.tree.exact import ExactDealer
    from engine.tree.played_out import played_out
    from engine.tree.runouts import every_runout

    check_solvable(game)
    starting, spot = starting_ranges(game, job), game.spot
    check_size(game, starting)
    dealer = ExactDealer(game, starting, every_runout(spot.board, spot.dead, game.depth), job)
    fixed = fixed_strategies(dealer, job)
    solver = Solver(Leaves(dealer, played_out(dealer, fixed)), fixed, accuracy)
    usual, power = (13, 0.8) if starts_quickly(solver) else (35, 0.55)
    iterations = usual * len(game.nodes) ** 0.2 * (USUAL_ACCURACY / accuracy) ** power
    memory = solver.bytes_needed + _BESIDE_THE_SOLVER * starts_quickly(solver)
    return Cost(len(game.nodes) - 1, memory, solver.cells * (iterations + 8), trim(game))
