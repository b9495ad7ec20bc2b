"""What a decision starts out with, until the user says otherwise: sizes, frequencies and hands."""

from collections.abc import Sequence

from engine.base.errors import InputError
from engine.scenario.checks import is_rest
from engine.scenario.frequencies import frequencies
from engine.scenario.model import REST, Action, PolicyChoice
from engine.scenario.sizes import USUAL_BET, legal_size
from engine.scenario.spot import Move
from engine.scenario.stakes import bet_faced, defence_each, minimum_defence
from engine.table.betting import PREFLOP, Do, Table

USUAL_RAISE = "3x"
_BETS = 0.35  # of a range that is checked to
_RAISES = 0.15  # of the hands that continue against a bet
_BLUFFS = 0.3  # of a betting range
_BOLDNESS: dict[Do, int] = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}


def boldness(move: Move) -> tuple[int, float]:
    """Sorts actions from the fold up to the largest raise."""
    return _BOLDNESS[move.do], move.to


def usual_size(table: Table) -> float | str:
    return legal_size(table, USUAL_RAISE if table.level else USUAL_BET)


def usual_defence(past: Sequence[Move], table: Table) -> float:
    """The minimum defence in chips. Where there is none, what it would be if folds won the whole pot."""
    defence, bet = minimum_defence(past, table), bet_faced(past, table)
    if defence is None and bet:
        before = bet.before
        return defence_each(min(bet.to, before.covering_to) - before.bets[bet.seat], before.in_play, before)
    return defence or 0.0


def usual_shares(past: Sequence[Move], options: Sequence[Move]) -> list[float]:
    table, kinds = options[0].before, [move.do for move in options]
    shares: dict[Do, float] = {"check": 1 - _BETS, "bet": _BETS, "raise": _BETS}
    if table.to_call:
        defence = max(usual_defence(past, table), 0.01)
        raises = 0 if "raise" not in kinds else defence * _RAISES if "call" in kinds else defence
        shares = {"fold": max(1 - defence, 0.01), "call": defence - raises, "raise": raises}
    parts = [shares[kind] / kinds.count(kind) for kind in kinds]
    return [part / sum(parts) for part in parts]


def as_frequencies(options: Sequence[Move], shares: Sequence[float]) -> list[float | str]:
    """Shares to a tenth of a percent, with the call or check taking the rest."""
    rest = max(range(len(options)), key=lambda at: (options[at].do in ("check", "call"), shares[at]))
    rounded = [round(share, 3) for share in shares]
    if sum(rounded) - rounded[rest] > 1:
        rounded = [int(1000 * share) / 1000 for share in shares]
    return [REST if at == rest else share for at, share in enumerate(rounded)]


def as_rules(options: Sequence[Move], shares: Sequence[float]) -> list[str]:
    """Hands rules that take about these shares: the stronger the hand, the stronger the action."""
    order = sorted(range(len(options)), key=lambda at: boldness(options[at]), reverse=True)
    rules = [REST] * len(options)
    bets = sum(shares[at] for at in order[:-1] if options[at].do == "bet")
    taken = 0.0
    for at in order[:-1]:
        if options[at].do == "bet" and options[order[-1]].do == "check":
            rules[at] = betting_rule(options[at].before, bets, shares[at] / bets if bets else 0)
        else:
            rules[at] = band("best", taken, taken + shares[at])
            taken += shares[at]
    return rules


def betting_rule(table: Table, share: float, weight: float = 1) -> str:
    """Value bets and some bluffs. Sizes divide the same hands by weight, so that none gives them away."""
    bluffs = 0 if table.street == PREFLOP else share * _BLUFFS
    terms = filter(None, [band("best", 0, share - bluffs), band("worst", 0, bluffs)])
    return ", ".join(term if weight > 0.999 else f"{term}:{round(weight, 3):g}" for term in terms)


def band(end: str, low: float, high: float) -> str:
    """
    >>> band("best", 0, 4 / 7), band("best", 0.1, 0.5), band("worst", 0, 0)
    ('best 57.1%', 'best 10-50%', '')
    """
    start, stop = (round(100 * min(share, 1), 1) for share in (low, high))
    return "" if stop <= start else f"{end} {start:g}-{stop:g}%" if start else f"{end} {stop:g}%"


def takes_frequencies(choice: PolicyChoice) -> bool:
    typed_targets = choice.gate is None or choice.gate.targets == "typed"
    return choice.policy == "frequency" or (choice.policy == "gate" and typed_targets)


def fitted(
    choice: PolicyChoice,
    actions: Sequence[Action],
    past: Sequence[Move],
    options: Sequence[Move],
    shares: Sequence[float] | None = None,
) -> tuple[Action, ...]:
    """Whatever is there and usable is kept. The remainder comes from `shares`, or else from defaults."""
    if takes_frequencies(choice) and not has_frequencies(actions):
        values = as_frequencies(options, shares or _rescaled(actions) or usual_shares(past, options))
        return tuple(a.model_copy(update={"frequency": f}) for a, f in zip(actions, values, strict=True))
    if choice.policy == "hands" and not has_hands(actions):
        rules = as_rules(options, shares or usual_shares(past, options))
        return tuple(a.model_copy(update={"hands": r}) for a, r in zip(actions, rules, strict=True))
    return tuple(actions)


def has_frequencies(actions: Sequence[Action]) -> bool:
    try:
        frequencies(actions)
    except InputError:
        return False
    return True


def has_hands(actions: Sequence[Action]) -> bool:
    return all(a.hands is not None for a in actions) and sum(is_rest(a.hands) for a in actions) <= 1


def covering(actions: Sequence[Action], options: Sequence[Move]) -> tuple[Action, ...]:
    """The actions with one of them taking the rest of the hands: the weakest, unless one already does."""
    if not actions or not has_hands(actions) or any(is_rest(action.hands) for action in actions):
        return tuple(actions)
    weakest = min(range(len(options)), key=lambda at: boldness(options[at]))
    rest = actions[weakest].model_copy(update={"hands": REST, "hands_by_card": None})
    return (*actions[:weakest], rest, *actions[weakest + 1 :])


def _rescaled(actions: Sequence[Action]) -> list[float] | None:
    """Frequencies that no longer come to 100%, because a sibling has gone, in their old proportions."""
    given = [action.frequency for action in actions if isinstance(action.frequency, float)]
    total = sum(given)
    return [part / total for part in given] if len(given) == len(actions) and total else None
