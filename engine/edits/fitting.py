"""Giving a decision's actions the frequencies or hands that its policy needs."""

from collections.abc import Sequence

from engine.base.errors import InputError
from engine.edits.defaults import as_frequencies, as_rules, boldness, usual_shares
from engine.scenario.checks import is_rest
from engine.scenario.frequencies import frequencies
from engine.scenario.model import REST, Action, PolicyChoice
from engine.scenario.spot import Move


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
