"""A scenario's tree played through the betting rules: who acts, for how much, and how each line is paid."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.base.errors import InputError
from engine.cards.deck import Cards, cards_text
from engine.scenario.checks import check_decision, check_ending, check_history, check_ranges
from engine.scenario.lines import join, place_of
from engine.scenario.model import Action, Decision, HistoryEntry, Scenario
from engine.scenario.spot import Move, Spot, build_spot, opened, play
from engine.table.betting import STREETS, Table
from engine.table.icm import check_size
from engine.table.settlement import Settlement, check_bounty_pool

MAX_LINES = 20_000
MAX_DEPTH = 60


@dataclass(frozen=True, eq=False)
class Node:
    """The point that a line leads to: a decision if it has children, otherwise a settlement."""

    line: str  # "" at the root
    spec: Decision  # an `Action`, except at the root
    moves: tuple[Move, ...]  # everything that led here, the history included
    table: Table  # at a decision, with the cards dealt that open its round
    deals: bool  # cards are dealt between the line's last action and this decision
    depth: int  # how many streets on from the root
    children: tuple["Node", ...]
    settlement: Settlement | None
    beyond: "Node | None" = None  # where a game is cut short of a deal: the decision that would follow

    @property
    def move(self) -> Move:
        """The line's last action."""
        return self.moves[-1]

    @property
    def action(self) -> Action:
        assert isinstance(self.spec, Action), "the root is not an action"
        return self.spec

    @property
    def unfinished(self) -> bool:
        """The line stops before the hand is over, so it checks down or plays out, as the scenario says."""
        return not (self.children or self.beyond or self.table.finished)

    @property
    def open_table(self) -> Table:
        """The table at which this line's next action would be taken, if there can be one."""
        return opened(self.table)


@dataclass(frozen=True, eq=False)
class Game:
    """The editable tree, played. `Scenario.unfinished` says how the lines that stop early are priced."""

    scenario: Scenario
    spot: Spot
    nodes: Mapping[str, Node]  # by line, each before its children

    @property
    def root(self) -> Node:
        return self.nodes[""]

    @property
    def decisions(self) -> list[Node]:
        return [node for node in self.nodes.values() if node.children]

    @property
    def choices(self) -> list[Node]:
        """The decisions that best play has to settle."""
        return [n for n in self.decisions if n.spec.chooses_by == "best" and len(n.children) > 1]

    @property
    def choosers(self) -> list[int]:
        """The seats that have those decisions. Two or more have to be solved together."""
        return sorted({node.table.seat for node in self.choices})

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes.values())

    def node(self, line: str) -> Node:
        if line not in self.nodes:
            raise InputError("the tree has no such line", line)
        return self.nodes[line]

    def hero_decision(self, line: str = "") -> Node | None:
        """The hero's decision that a selected line is about.

        That is the hero's last choice on the way to it, or else the first below it, or else the first at all.
        """
        mine = [node for node in self.decisions if node.table.actor == self.spot.hero]
        real = [node for node in mine if len(node.children) > 1] or mine
        above = [node for node in real if line and line.startswith(join(node.line, ""))]
        below = [node for node in real if f"{node.line}/".startswith(join(line, ""))]
        return above[-1] if above else next(iter(below or real), None)


def build_game(scenario: Scenario, before: Game | None = None) -> Game:
    """Check everything about a scenario that needs no cards dealt. Quick enough to run on every edit.

    Subtrees that an edit did not touch are taken over from the game `before` it.
    """
    spot = build_spot(scenario)
    check_ranges(scenario, spot)
    check_history(scenario, spot)
    _check_tournament(scenario)
    known = before.nodes if before and _terms(before.scenario, before.spot) == _terms(scenario, spot) else {}
    grower = _Grower(scenario, spot, known)
    grower.grow("", scenario.tree, spot.history, spot.table)
    return Game(scenario, spot, {line: node for line, node in grower.nodes.items() if node})


def first_street(game: Game) -> Game:
    return cut_after(game, 0)


def cut_after(game: Game, depth: int) -> Game:
    """The game up to the deal that ends a street. A line that is cut there settles as if it checked down."""

    def cut(node: Node) -> Node:
        if node.depth <= depth:
            return replace(node, children=tuple(map(cut, node.children)))
        closed = node.move.after
        return Node(
            node.line, node.spec, node.moves, closed, False, depth, (), checked_down(game, node), node
        )

    def from_the_top(node: Node) -> list[Node]:
        return [node, *(below for child in node.children for below in from_the_top(child))]

    return Game(game.scenario, game.spot, {node.line: node for node in from_the_top(cut(game.root))})


def rooted_scenario(game: Game, node: Node, cards: Cards) -> Scenario:
    """The game from a decision on, once `cards` have come. Its history narrows no range."""
    history = [HistoryEntry(do=move.do, to=move.to if move.aggressive else None) for move in node.moves]
    return game.scenario.but(
        board=cards_text(game.spot.board + cards),
        street=STREETS[game.spot.start.street],
        history=history,
        hand=None,
        tree=Decision(**{name: getattr(node.spec, name) for name in Decision.model_fields}),
        plots=(),
        pin=None,
    )


def checked_down(game: Game, node: Node) -> Settlement:
    return node.settlement or settlement_of(game.scenario, game.spot, node.table.called_down())


def settlement_of(scenario: Scenario, spot: Spot, table: Table) -> Settlement:
    """How a scenario pays a table whose betting has closed."""
    bounties = tuple(player.bounty for player in scenario.players)
    return Settlement(table, spot.table, scenario.rake, scenario.icm, bounties)


def _check_tournament(scenario: Scenario) -> None:
    if not (icm := scenario.icm):
        return
    if icm.other_players and not icm.other_average:
        raise InputError("is missing: the other players need an average stack", "icm.other_average")
    try:
        check_size(len(scenario.players) + len(icm.outside), len(icm.payouts))
        check_bounty_pool(icm, [player.bounty for player in scenario.players])
    except InputError as error:
        raise error.within("icm") from None


class _Grower:
    def __init__(self, scenario: Scenario, spot: Spot, known: Mapping[str, Node]) -> None:
        self.scenario, self.spot, self.known = scenario, spot, known
        self.nodes: dict[str, Node | None] = {}

    def _keep(self, node: Node) -> Node:
        self.nodes[node.line] = node
        for child in node.children:
            self._keep(child)
        return node

    def grow(self, line: str, spec: Decision, moves: tuple[Move, ...], table: Table) -> Node:
        if (old := self.known.get(line)) and old.spec is spec and old.moves == moves:
            return self._keep(old)
        scenario, spot, nodes = self.scenario, self.spot, self.nodes
        nodes[line] = None  # Holds its place ahead of its children.
        children, settlement, here = [], None, table
        if spec.actions:
            if table.finished:
                raise InputError("the hand is over, so no action can follow", place_of(line))
            if len(moves) - len(spot.history) >= MAX_DEPTH:
                raise InputError(f"is past the limit of {MAX_DEPTH} actions deep", "tree")
            here = opened(table)
            check_decision(scenario, spot, line, spec, here)
            for action in spec.actions:
                below = join(line, action.label)
                move = play(here, action.do, action.to, below, scenario.names)
                children.append(self.grow(below, action, (*moves, move), move.after))
                if len(nodes) > MAX_LINES:
                    raise InputError(f"is past the limit of {MAX_LINES:,} lines", "tree")
        else:
            settlement = settlement_of(scenario, spot, table.called_down())
            check_ending(scenario, spot, line, spec, settlement)
        depth = here.street - spot.table.street
        node = nodes[line] = Node(line, spec, moves, here, here is not table, depth, (*children,), settlement)
        return node


def _terms(scenario: Scenario, spot: Spot) -> tuple[object, ...]:
    """All that a subtree depends on, besides itself and the moves that lead to it."""
    return spot.board, spot.dead, spot.hero, scenario.typed, settlement_of(scenario, spot, spot.table)
