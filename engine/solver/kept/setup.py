"""A heads-up solve from a few choices, and what it will cost. Amounts are in big blinds."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.base.errors import InputError
from engine.base.jobs import Job, most_threads
from engine.base.memory import bytes_text, memory_for_work
from engine.base.records import Chips, Number, Record
from engine.cards.deck import cards_text, parse_board
from engine.edits.new_spot import PotType, SpotPlan, new_spot
from engine.edits.whole_trees import build_tree, parse_sizes
from engine.ranges.charts import chart_range
from engine.ranges.text import format_range, parse_range
from engine.scenario.game import Game
from engine.scenario.model import Player, Scenario
from engine.scenario.sizes import Size
from engine.scenario.spot import build_spot
from engine.solver.deciding import starting_ranges
from engine.table.betting import STREETS
from engine.table.settlement import Rake
from engine.tree.config import Sizes, StreetSizes, TreeConfig
from engine.tree.fixed import fixed_strategies
from engine.tree.leaves import Leaves
from engine.tree.size import check_size, trim

USUAL_ACCURACY = 0.5  # percent of the pot
USUAL_PACE = 0.75e-9  # seconds of one core for each cell and iteration, until this computer's is known
_RAISING = "open", "three-bet", "four-bet"
_CALLING = "limp", "call", "call three-bet", "call four-bet"


class TypedSizes(Record):
    """One player's sizes on one street, as typed."""

    bets: str = ""
    raises: str = ""
    leads: str = ""  # out of position, into the player whose bet was called on the street before


Streets = tuple[TypedSizes, TypedSizes, TypedSizes]  # flop, turn, river
Detail = Literal["Simple", "Standard", "Thorough"]
# Bets, raises and leads, each by street.
_USUAL = {
    "Simple": (("33%", "75%", "75%"), ("50%", "50%", "60%"), ("", "", "")),
    "Standard": (("33%, 75%", "75%", "50%, 125%"), ("50%", "50%", "60%"), ("", "", "50%")),
    "Thorough": (("33%, 75%", "50%, 125%", "33%, 75%, 150%"), ("50%", "50%", "60%"), ("33%", "33%", "50%")),
}


class Setup(Record):
    """Pairs have the player out of position first. `with_preflop` and `with_sizes` fill most of it in."""

    seats: int = 6
    hero: str = "BTN"
    opponent: str = "BB"
    pot_type: PotType = "single-raised"
    depth: Chips = 100
    names: tuple[str, str] = "BB", "BTN"
    ranges: tuple[str, str] = "", ""
    aggressor: int | None = 1  # before the flop
    pot: Chips = 5.5
    stack: Chips = 97.5
    board: str = "Ks 8d 3c"
    sizes: tuple[Streets, Streets] = ((TypedSizes(),) * 3, (TypedSizes(),) * 3)
    max_raises: Annotated[int, Field(ge=0, le=5)] = 1
    all_in_above: Annotated[Number, Field(gt=0, le=1)] = 0.67
    rake: Rake = Rake(percent=0)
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


def usual_setup() -> Setup:
    return with_sizes(with_preflop(Setup()), "Standard")


def with_preflop(setup: Setup) -> Setup:
    """The pot, stacks and ranges that its positions lead to, by the user's charts or else the presets."""
    pair = setup.hero, setup.opponent
    if setup.pot_type == "limped" and "BB" not in pair:
        raise InputError("a limped pot is heads-up only against the big blind", "positions")
    plan = SpotPlan(pair[0], pair[1:], setup.seats, setup.pot_type, dict.fromkeys(pair, setup.depth))
    scenario = new_spot(plan).scenario
    spot, raises, aggressor = build_spot(scenario), 0, None
    seats = spot.table.contenders
    names = [scenario.names[seat] for seat in seats]
    ranges = [parse_range("random") for _ in seats]
    for move in (move for move in spot.history if move.seat in seats):
        side = seats.index(move.seat)
        situation = "check" if move.do == "check" else (_RAISING if move.aggressive else _CALLING)[raises]
        against = names[1 - side] if raises or move.do == "check" else None
        ranges[side] = ranges[side] * parse_range(chart_range(names[side], situation, against, setup.seats))
        raises, aggressor = raises + move.aggressive, side if move.aggressive else aggressor
    return setup.but(
        names=names,
        ranges=[format_range(weights.round(3)) for weights in ranges],
        aggressor=aggressor,
        pot=spot.table.in_play,
        stack=min(spot.table.stacks[seat] for seat in seats),
    )


def with_sizes(setup: Setup, detail: Detail) -> Setup:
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
    spot = Scenario(
        title=f"{' v '.join(setup.names[::-1])}, {setup.pot_type}, {setup.depth:g} bb",
        pot=setup.pot,
        board=cards_text(board),
        players=tuple(
            Player(name=name, stack=setup.stack, range=text)
            for name, text in zip(setup.names, setup.ranges, strict=True)
        ),
        hero=setup.hero,
        big_blind=1.0,
        unit="bb",
        rake=setup.rake if setup.rake.percent else None,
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
            typed = parse_sizes(getattr(betting, kind))
            if kind != "raises" and any(Size.parse(size).unit == "x" for size in typed):
                raise InputError("only a raise can be a multiple; write a share of the pot, such as 75%")
        except InputError as error:
            raise error.within(f"{place} {kind}") from None
        # As in other solvers, a bare number is a share of the pot.
        return tuple(size if isinstance(size, str) else f"{size:g}%" for size in typed)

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
    return Cost(len(game.nodes) - 1, solver.bytes_needed, solver.cells * (iterations + 8), trim(game))
