"""The numbers that a bet has to beat: folds for a bluff, equity for a call, the minimum defence.

Each is found by settling the hand both ways, so side pots, rake and ICM are all allowed for.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.scenario.estimates import plays_out
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.spot import Move
from engine.scenario.stakes import bet_faced, bluff_stakes, closed, defence_each, defenders, settling, worth
from engine.table.betting import RIVER, Table
from engine.table.pots import gather, is_dry_side_pot
from engine.text.formats import ev, number, percent
from engine.tree.analysis import Analysis
from engine.tree.results import Line
from engine.tree.walk import TIE


class FoldRate(NamedTuple):
    value: float | None  # None if the fold rate cannot change the answer
    text: str


def break_even_folds(
    analysis: Analysis, line: str, lines: Mapping[str, Line] | None = None
) -> FoldRate | None:
    """Holds the EV of being called and of everyone folding as they are, and moves only their frequencies.

    None where the tree cannot say: it has no fold, no check or call to compare with, or the bet is made
    with other hands than the alternative is priced for.
    """
    game, scenario = analysis.game, analysis.scenario
    node, lines = game.node(line), analysis.lines if lines is None else lines
    if line not in lines or not node.move.aggressive or node.move.seat != game.spot.hero:
        return None
    siblings = game.node(parent_of(line)).children
    passive = [sibling for sibling in siblings if not sibling.move.aggressive and sibling.line in lines]
    outcomes = _outcomes(node, lines)
    if not passive or not outcomes or abs(lines[line].ev - lines[line].ev_all) > 1e-6:
        return None
    other = max(passive, key=lambda sibling: lines[sibling.line].ev_all)
    now, folded, called = outcomes
    base, bet, instead = lines[other.line].ev_all, _doing(node), _doing(other)
    gain, loss = folded - base, base - called

    def chip(value: float) -> str:
        return ev(value, scenario, unit=False)

    evs = f"{chip(folded)} if they fold and {chip(called)} if not, against {chip(base)}"
    if gain <= TIE and loss >= -TIE:
        return FoldRate(None, f"{bet} is never better than {instead}: it makes {evs}")
    if gain >= -TIE and loss <= TIE:
        return FoldRate(None, f"{bet} is no worse than {instead} at any fold rate: it makes {evs}")
    rate, before = loss / (loss + gain), node.move.before
    if gain < 0:
        return FoldRate(
            rate, f"{bet} is better while they fold under {percent(rate)}; they fold {percent(now)}"
        )
    sums = f"{chip(loss)} / ({chip(loss)} + {chip(gain)})"
    stake = min(node.move.to, before.covering_to)
    if is_dry_side_pot(before) and not scenario.in_prizes and abs(base) + abs(called + stake) < 1e-6:
        main = gather(before).total
        sums = f"B / (qM + B) = {chip(stake)} / ({number(folded / main, 4)} × {chip(main)} + {chip(stake)})"
    return FoldRate(rate, f"{percent(rate)} = {sums}, to beat {instead}; they fold {percent(now)}")


def _doing(node: Node) -> str:
    return {"bet": "betting", "raise": "raising"}.get(node.move.do, f"{node.move.do}ing")


def _outcomes(bet: Node, lines: Mapping[str, Line]) -> tuple[float, float, float] | None:
    """How often everyone folds, the EV when they do, and the EV when they do not."""
    node, share, continued = bet, 1.0, list[tuple[float, float]]()
    while node.table.actor is not None and not node.deals:
        answers = [child for child in node.children if child.line in lines]
        fold = next((child for child in answers if child.move.do == "fold"), None)
        if not fold:
            return None
        others = sorted((child for child in answers if child is not fold), key=lambda c: c.move.aggressive)
        continued += [(share * lines[child.line].frequency, lines[child.line].ev) for child in others]
        node, share = fold, share * lines[fold.line].frequency
    if not continued:
        return None
    total = sum(part for part, _ in continued)
    called = sum(part * value for part, value in continued) / total if total > TIE else continued[0][1]
    return share, lines[node.line].ev, called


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
    # The hero's own question comes first.
    found.insert(0 if table.seat == game.spot.hero else len(found), _for_the_call(game, node, bet, lines))
    if node.line and (rate := break_even_folds(analysis, node.line, lines)):
        found.append(Threshold("Break-even folds", *rate))
    return found


def _for_the_bluff(game: Game, bet: Move, node: Node, lines: Mapping[str, Line]) -> Iterator[Threshold]:
    name, stakes = f"{game.scenario.names[bet.seat]}'s bluff breaks even", bluff_stakes(bet, settling(game))
    if stakes is None:
        yield Threshold(name, None, "no rate will do: a hand with no equity wins nothing when they fold")
        return
    loss, gain = stakes
    needed = loss / (loss + gain)
    risked, won = (ev(part, game.scenario, unit=False) for part in (loss, gain))
    sums = f"{risked} / ({risked} + {won}){_unit(game)}"
    yield Threshold(name, needed, f"if it gets {percent(needed)} folds = {sums}")

    text = percent(1 - needed)
    if defenders(bet.before) > 1:
        some_folded = len(node.table.contenders) < len(bet.before.contenders)
        them = f"the {defenders(bet.before)} who faced it" if some_folded else "them"
        text += f" between {them}, or {percent(defence_each(loss, gain, bet.before))} each"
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
    name = f"{game.scenario.names[seat]}'s call breaks even"
    if prize <= max(price, 0) + 1e-12:
        return Threshold(name, None, "never: even winning is worth no more than folding")
    sums = " / ".join(ev(part, game.scenario, unit=False) for part in (price, prize))
    alone = ", if those behind fold" if len(called.contenders) < len(table.contenders) else ""
    needed, value = percent(price / prize), _plain_call(game, node, lines)
    if bet and table.street == RIVER and len(table.contenders) == 2 and not game.scenario.typed:
        bets = f"{game.scenario.names[bet.seat]}'s {bet.do}s"
        text = f"if {needed} of {bets} are bluffs, or other hands that it beats"
        if value is not None:
            beats = percent((value - lost) / prize)
            text += f"; now {beats} are" if game.scenario.hand else f"; the whole range beats {beats}"
        return Threshold(name, price / prize, f"{text}. The price is {sums}{_unit(game)}")
    text = f"with {needed} equity = {sums}{_unit(game)}{alone}"
    if len(called.contenders) > 2 and len(gather(called).pots) > 1:
        text += ", if it wins every pot or none"
    elif value is not None:
        has = "with the later betting it realises" if _plays_on(game, called) else "it has"
        text += f"; {has} {percent((value - lost) / prize)}"
    return Threshold(name, price / prize, text)


def _plays_on(game: Game, called: Table) -> bool:
    return plays_out(game.scenario) and not called.finished


def _plain_call(game: Game, node: Node, lines: Mapping[str, Line]) -> float | None:
    """The EV of the hero's call, where that is nothing but a heads-up share of the pot."""
    call = next((child for child in node.children if child.move.do == "call"), None)
    if not call or call.line not in lines or node.table.seat != game.spot.hero or game.scenario.in_prizes:
        return None
    plain = not call.children and len(call.table.contenders) == 2 and call.spec.realisation is None
    return lines[call.line].ev_all if plain else None


def _unit(game: Game) -> str:
    return " in prize equity" if game.scenario.in_prizes else " after rake" if game.scenario.rake else ""
