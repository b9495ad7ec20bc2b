"""The numbers that a bet has to beat: folds for a bluff, equity for a call, the minimum defence.

Each is found by settling the hand both ways, so side pots, rake and ICM are all allowed for.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.spot import Move
from engine.scenario.stakes import bet_faced, bluff_stakes, closed, defence_each, defenders, settling, worth
from engine.study.explaining.fold_rate import break_even_folds
from engine.study.formats import ev, percent
from engine.table.pots import gather
from engine.tree.analysis import Analysis
from engine.tree.results import Line


class Threshold(NamedTuple):
    name: str
    value: float | None  # None where no rate will do, or none is needed
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


def thresholds(analysis: Analysis, line: str, lines: Mapping[str, Line] | None = None) -> list[Threshold]:
    """For the bet that a line makes, or else the one that it answers."""
    game, node = analysis.game, analysis.game.node(line)
    lines = analysis.lines if lines is None else lines
    if line and not node.move.aggressive:
        node = game.node(parent_of(line))
    table, found = node.table, list[Threshold]()
    if table.actor is None or not table.to_call:
        return []
    bet = bet_faced(node.moves, table)
    if bet:
        found += _for_the_bluff(game, bet, node, lines)
    found.append(_for_the_call(game, node, bet, lines))
    if node.line and (rate := break_even_folds(analysis, node.line, lines)):
        found.append(Threshold("Break-even folds", *rate))
    return found


def _for_the_bluff(game: Game, bet: Move, node: Node, lines: Mapping[str, Line]) -> Iterator[Threshold]:
    name, stakes = f"Folds {game.scenario.names[bet.seat]}'s bluff needs", bluff_stakes(bet, settling(game))
    if stakes is None:
        yield Threshold(name, None, "no rate will do: a hand with no equity wins nothing when they fold")
        return
    loss, gain = stakes
    needed = loss / (loss + gain)
    risked, won = (ev(part, game.scenario, unit=False) for part in (loss, gain))
    yield Threshold(name, needed, f"{percent(needed)} = {risked} / ({risked} + {won}){_unit(game)}")

    text = percent(1 - needed)
    if defenders(bet.before) > 1:
        text += f" between them, or {percent(defence_each(loss, gain, bet.before))} each"
    answers = [lines[c.line] for c in node.children if c.move.do != "fold" and c.line in lines]
    one_hand = game.spot.hand is not None and node.table.seat == game.spot.hero
    if answers and not one_hand:
        text += f"; {answers[0].player} continues {percent(sum(answer.frequency for answer in answers))}"
    yield Threshold("Minimum defence", 1 - needed, text)


def _for_the_call(game: Game, node: Node, bet: Move | None, lines: Mapping[str, Line]) -> Threshold:
    table = node.table
    seat, settle = table.seat, settling(game)
    rival = bet.seat if bet else max(table.contenders, key=lambda other: (other != seat, table.bets[other]))
    called = closed(table.act("call"), None)
    lost = worth(settle, called, seat, rival)
    price = worth(settle, closed(table.act("fold"), None), seat, rival) - lost
    prize = worth(settle, called, seat, seat) - lost
    name = f"Equity {game.scenario.names[seat]}'s call needs"
    if prize <= max(price, 0) + 1e-12:
        return Threshold(name, None, "none will do: even winning is worth no more than folding")
    sums = " / ".join(ev(part, game.scenario, unit=False) for part in (price, prize))
    alone = ", if those behind fold" if len(called.contenders) < len(table.contenders) else ""
    text = f"{percent(price / prize)} = {sums}{_unit(game)}{alone}"
    if len(called.contenders) > 2 and len(gather(called).pots) > 1:
        text += ", if it wins every pot or none"
    elif (value := _plain_call(game, node, lines)) is not None:
        text += f"; it has {percent((value - lost) / prize)}"
    return Threshold(name, price / prize, text)


def _plain_call(game: Game, node: Node, lines: Mapping[str, Line]) -> float | None:
    """The EV of the hero's call, where that is nothing but a heads-up share of the pot."""
    call = next((child for child in node.children if child.move.do == "call"), None)
    if not call or call.line not in lines or node.table.seat != game.spot.hero or game.scenario.in_prizes:
        return None
    plain = not call.children and len(call.table.contenders) == 2 and call.spec.realisation is None
    return lines[call.line].ev_all if plain else None


def _unit(game: Game) -> str:
    return " in prize equity" if game.scenario.in_prizes else " after rake" if game.scenario.rake else ""
