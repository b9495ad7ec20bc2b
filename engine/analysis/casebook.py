"""A casebook's figures, as the data that all its files are written from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.analysis.showdowns.branches import Branch, endings, opponents, settle
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_text
from engine.cards.deck import cards_text
from engine.scenario.spot import Move
from engine.tree.analysis import Analysis

FORMAT = 1
MAX_ROWS = 500_000
_MOST_WEIGHTS = 300_000  # Past this many, ranges by card are left out and those rows cannot be dealt again.
_MOST_OTHER_STACKS = 12  # The check sums ICM over every finishing order.
_BET_SIZES = (0.25, 0.5, 1.0)
_MAIN_POT_SHARES = (0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Book:
    analysis: Analysis
    data: dict[str, Any]  # casebook.json
    cases: list[list[Any]]  # with their heading
    thresholds: list[list[Any]]


def compile_book(analysis: Analysis, verdict: str, cautions: list[str], job: Job) -> Book:
    game, scenario = analysis.game, analysis.scenario
    acting = {node.table.actor for node in game.decisions}
    seats = [seat for seat in opponents(game) if seat in acting and not scenario.typed] or opponents(game)[:1]
    ends = list(endings(game.root))
    rows = len(ends) * sum(len(analysis.play.dealer.ranges.combos[seat]) for seat in seats)
    if rows > MAX_ROWS:
        raise InputError(f"would give up to {rows:,} rows, past the limit of {MAX_ROWS:,}", "tree")

    pots = max(len(end.settlement.pots.pots) for end in ends if end.settlement)
    cases, branches, room = [_heading(pots, scenario.in_prizes)], [], _MOST_WEIGHTS
    icm = scenario.icm
    small_field = not icm or (not icm.other_players and len(icm.other_stacks) <= _MOST_OTHER_STACKS)
    for number, end in enumerate(ends, 1):
        job.progress(number / len(ends))
        for seat in seats:
            branch = settle(analysis, end.line, seat, job=job)
            cases += _cases(analysis, number, branch, seat, pots)
        weights = max(map(len, branch.reach)) * sum(held.shape[1] for held in branch.reach)
        dealable = analysis.exact and not scenario.typed and weights <= room and small_field
        if dealable:
            room -= weights
        branches.append(
            _branch(analysis, number, branch) | {"ranges": _ranges(analysis, branch) if dealable else None}
        )

    data = {
        "format": FORMAT,
        "title": scenario.title,
        "hero": scenario.names[game.spot.hero],
        "board": cards_text(game.spot.board),
        "dead": cards_text(game.spot.dead),
        "verdict": verdict,
        "cautions": cautions,
        "exact": analysis.exact,
        "ev": dict(analysis.ev),
        "error": analysis.error,
        "exploitability": analysis.exploitability,
        "lines": {
            name: {key: getattr(line, key) for key in ("player", "frequency", "ev", "ev_all", "ev_error")}
            for name, line in analysis.lines.items()
        },
        "history": [_move(move) for move in game.spot.history],
        "branches": branches,
    }
    return Book(analysis, _rounded(data), _rounded(cases), _rounded(_thresholds(game.spot.table.in_play)))


def _heading(pots: int, in_prizes: bool) -> list[str]:
    by_pot = [f"{word}_{pot + 1}" for pot in range(pots) for word in ("pot", "share")]
    start = ["branch", "line", "seat", "opponent", "combo", "chance"]
    results = ["rake", "won", "put_in", "returned", "net", *(["prize_equity"] if in_prizes else [])]
    return start + by_pot + results


def _cases(analysis: Analysis, number: int, branch: Branch, seat: int, pots: int) -> list[list[Any]]:
    scenario, hero, settlement = analysis.scenario, analysis.game.spot.hero, branch.settlement
    returned, sizes = settlement.pots.uncalled[hero], [pot.amount for pot in settlement.pots.pots]
    return [
        [
            *(number, branch.node.line, seat, scenario.names[seat]),
            *("" if row.combo is None else combo_text(row.combo), row.chance),
            *(figure for pair in zip(sizes, row.shares, strict=True) for figure in pair),
            *[""] * (2 * (pots - len(sizes))),
            *(settlement.raked, float(settlement.winnable @ row.shares)),
            *(settlement.cost(hero) + returned, returned, row.net),
            *([row.value] if scenario.in_prizes else []),
        ]
        for row in branch.rows or filter(None, [branch.total])
    ]


def _branch(analysis: Analysis, number: int, branch: Branch) -> dict[str, Any]:
    node, table = branch.node, branch.node.table
    moves = list(node.moves[len(analysis.game.spot.history) :])
    while table.actor is not None:
        do = table.legal[bool(table.to_call)]
        moves.append(Move(table, do, table := table.act(do)))
    return {
        "branch": number,
        "line": node.line,
        "moves": [_move(move) for move in moves],
        "unfinished": node.unfinished,
        "realisation": node.spec.realisation if node.unfinished else None,
        "pots": [
            {"amount": pot.amount, "seats": sorted(pot.eligible)} for pot in branch.settlement.pots.pots
        ],
        "ev": branch.total.value if branch.total else None,
    }


def _move(move: Move) -> dict[str, Any]:
    return {"seat": move.seat, "street": move.before.street, "do": move.do, "to": move.to}


def _ranges(analysis: Analysis, branch: Branch) -> dict[str, list[dict[str, float]]]:
    """Everyone's weights on the branch, by the cards that have come, if those made any difference."""
    dealer, rows = analysis.play.dealer, max(map(len, branch.reach))
    depth = [len(boards) for boards in dealer.runouts.boards].index(rows)
    names = [list(map(combo_text, combos.tolist())) for combos in dealer.ranges.combos]

    def held(seat: int, row: int) -> dict[str, float]:
        weights = branch.reach[seat][row // (rows // len(branch.reach[seat]))]
        return {names[seat][at]: float(weights[at]) for at in np.flatnonzero(weights > 1e-20)}

    dealt = dealer.runouts.dealt(depth).tolist()
    return {
        cards_text(cards): [held(seat, row) for seat in range(len(names))] for row, cards in enumerate(dealt)
    }


def _thresholds(main: float) -> list[list[Any]]:
    """The folds that a bet needs if it loses when called, and wins a share of the main pot when not."""
    rows = [[main, size * main, q, size / (q + size)] for size in _BET_SIZES for q in _MAIN_POT_SHARES]
    return [["main_pot", "bet", "main_pot_share", "break_even_folds"], *rows]


def _rounded(value: Any) -> Any:
    """Twelve digits: the last few of a sum depend on the processor, and the files should not."""
    if isinstance(value, float):
        short = float(f"{value:.12g}") + 0.0
        return int(short) if short.is_integer() else short
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return [_rounded(item) for item in value] if isinstance(value, list) else value
