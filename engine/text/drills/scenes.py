"""The table that a question shows, and the story of the hand so far."""

from collections.abc import Sequence

from engine.cards.deck import Cards, cards_text
from engine.edits.options import effective_to
from engine.payouts.lobby import payouts_line
from engine.scenario.settings.leanings import Leanings, lean_words
from engine.scenario.spot import Move
from engine.solver.preflop.setup import TableSetup
from engine.table.betting import BOARD_SIZES, STREETS, Table
from engine.table.pots import gather
from engine.text.formats import Unit, number
from engine.training.question import Question, Scene


def scene_of(
    names: Sequence[str],
    table: Table,
    past: Sequence[Move],
    board: Cards,
    cards: Cards,
    big_blind: float | None,
    notes: Sequence[str] = (),
) -> Scene:
    unit, latest = big_blind or 1, {move.seat: move.do for move in past if move.street == table.street}
    earlier = gather(table._replace(bets=(0,) * len(names))).pots
    return Scene(
        names=tuple(names),
        stacks=tuple(stack / unit for stack in table.stacks),
        bets=tuple(bet / unit for bet in table.bets),
        live=table.live,
        latest=tuple(map(latest.get, range(len(names)))),
        pots=tuple(pot.amount / unit for pot in earlier),
        in_play=table.in_play / unit,
        to_call=table.to_call / unit,
        seat=table.seat,
        cards=cards_text(sorted(cards, reverse=True)),
        board=cards_text(board),
        in_big_blinds=bool(big_blind),
        story=(*_story(names, table, past, board, unit), *notes),
    )


def amount(scene: Scene, value: float) -> str:
    return (Unit(big_blind=1, places=1) if scene.in_big_blinds else Unit()).write(value)


def prompt(question: Question) -> str:
    scene = question.scene
    price = f"{amount(scene, scene.to_call)} to call" if scene.to_call else "nothing to call"
    return question.prompt or f"Pot {amount(scene, scene.in_play)}, {price}. What do you do?"


def move_label(move: Move, scene: Scene, big_blind: float | None) -> str:
    """`Call 4 bb`, `Bet 3.5 bb (33%)`"""
    table, unit = move.before, big_blind or 1
    if not move.aggressive:
        return f"Call {amount(scene, scene.to_call)}" if move.do == "call" else move.do.capitalize()
    if move.to >= (most := effective_to(table)) - 1e-9:
        return f"All in {amount(scene, most / unit)}"
    if move.do == "raise":
        return f"Raise to {amount(scene, move.to / unit)}"
    share = f" ({move.to / table.in_play:.0%})" if table.in_play else ""
    return f"Bet {amount(scene, move.to / unit)}{share}"


def told(move: Move, names: Sequence[str], hero: int, unit: float) -> str:
    """`CO raises to 2.5`, `you call`"""
    said = f"you {move.do}" if move.seat == hero else f"{names[move.seat]:.24} {move.do}s"
    if move.aggressive:
        said += f"{' to' if move.do == 'raise' else ''} {number(move.to / unit, 1)}"
    return f"{said} (all in)" if move.all_in and move.do != "fold" else said


def ante_note(big_blinds: float) -> str:
    return f"The pot has {number(big_blinds, 1)} bb of antes."


def prize_note(setup: TableSetup) -> str:
    left, payouts = len(setup.stacks) + len(setup.icm.outside), setup.icm.payouts
    return f"{left:,} left, {len(payouts):,} paid: {payouts_line(payouts):.90}."


def read_notes(name: str, *reads: Leanings | None) -> list[str]:
    return [f"{name:.24}: {words}." for read in reads if read and (words := lean_words(read))]


def _story(names: Sequence[str], table: Table, past: Sequence[Move], board: Cards, unit: float) -> list[str]:
    entered, lines = {move.seat for move in past if move.do != "fold"}, list[str]()
    for street in range(past[0].street if past else table.street, table.street + 1):
        moves = [move for move in past if move.street == street]
        shown = (move for move in moves if move.seat in entered or street)
        said = ", ".join(told(move, names, table.seat, unit) for move in shown)
        dealt = cards_text(board[BOARD_SIZES[street - 1] if lines else 0 : BOARD_SIZES[street]])
        heading = f"{STREETS[street].capitalize()} {dealt}".strip()
        lines.append(f"{heading}: {said or ('folded to you' if moves else 'you are first to act')}.")
    return lines
