"""Why a tree's best action is best for one hand, in a sentence."""

from engine.scenario.spot import Move
from engine.table.betting import RIVER
from engine.table.pots import pot_after_call


def reason(best: Move, holding: str, equity: float, folds: float, in_prizes: bool) -> str:
    """`holding` is such as `top pair`, and `folds` how often everyone folds to `best`, if it is a bet."""
    table = best.before
    has = f"You have {equity:.0%} equity{f' ({holding})' if holding else ''}"
    more_cards = table.street != RIVER
    if best.aggressive and equity >= 0.5:
        return f"{has}, and they continue against this {best.do} {1 - folds:.0%} of the time."
    if best.aggressive:
        said = f"{has}, and they fold to this {best.do} {folds:.0%} of the time"
        if in_prizes or not all(table.stacks[seat] for seat in table.contenders):
            return f"{said}."  # The price of a bluff in chips does not hold.
        risk = min(best.to, table.covering_to) - table.bets[table.seat]
        needs = risk / (risk + table.in_play)
        outs = ", but this hand can still win" if more_cards and folds < needs else ""
        return f"{said}. A pure bluff needs {needs:.0%}{outs}."
    if not table.to_call:
        if equity > 0.8:
            return f"{has}, and letting them bet earns at least as much as betting."
        if equity >= 0.35:
            return f"{has}: enough to check, but a bet gains little from worse hands."
        return f"{has}, and a bluff earns no more than a check."
    if in_prizes:
        return f"{has}, which under ICM is {'too little' if best.do == 'fold' else 'enough'} to call."

    needs = table.to_call / pot_after_call(table)
    said = f"{has} and a call needs {needs:.0%}"
    if more_cards and not table.act("call").finished and (best.do == "fold") == (equity > needs):
        return (
            f"{said}, but {'more betting is to come' if best.do == 'fold' else 'this hand wins more later'}."
        )
    return f"{said}."
