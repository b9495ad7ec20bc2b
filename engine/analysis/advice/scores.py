"""`python -m engine.analysis.advice.scores [CONFIG...]`: each config's mean EV loss in fixed spots."""

import sys
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from engine.analysis.advice.cost import mean_loss, range_loss
from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.scenario.model import Scenario
from engine.scenario.settings.advisor import SHIPPED, load_config
from engine.table.betting import STREETS
from engine.tree.view import view_of

BOARDS = ("Kc7d2s9h4c", "Jh8h3c2dQs", "As9s5d5cTs", "Td9c8dKh3d", "6s6h2cJdAh", "7c5c4hQc8s")
BETS_FACED = (0, 33, 75)  # per cent of the pot; 0 is a check
PASSIVE = "always check or call"

_OPENS = "22+, A2s+, K2s+, Q5s+, J7s+, T7s+, 96s+, 86s+, 75s+, 65s, 54s, A4o+, K9o+, Q9o+, J9o+, T9o"
_DEFENDS = (
    "99-22, ATs-A2s, KTs-K2s, QTs-Q2s, J4s+, T6s+, 96s+, 85s+, 74s+, 64s+, 53s+, AJo-A4o, K8o+, Q9o+, J9o+"
)


def spots() -> Iterator[tuple[int, Scenario]]:
    """The button, 100 BB deep in a single-raised pot, against a big blind who plays as the population."""
    for board, street, faced in product(BOARDS, (1, 2, 3), BETS_FACED):
        led = {"do": "bet", "to": f"{faced}%"} if faced else {"do": "check"}
        replies = [{"do": "fold"}, {"do": "call"}, _wager("raise", 60)]
        data = {
            "pot": 5.5,
            "big_blind": 1,
            "board": board[: 4 + 2 * street],
            "players": [
                {"name": "BB", "stack": 97.5, "range": _DEFENDS},
                {"name": "BTN", "stack": 97.5, "range": _OPENS},
            ],
            "hero": "BTN",
            "history": [led | {"policy": "model"}],
            "tree": {
                "actions": replies if faced else [{"do": "check"}, *(_wager("bet", n) for n in (25, 50, 100))]
            },
        }
        yield street, Scenario.from_data(data)


def _wager(do: str, percent: int) -> dict[str, Any]:
    """Met by the strongest hands, just enough of them that a pure bluff breaks even."""
    defence = f"best {100 / (1 + percent / 100) if do == 'bet' else 50:.4g}%"
    replies = [{"do": "call", "hands": defence}, {"do": "fold", "hands": "rest"}]
    return {"do": do, "to": f"{percent}%", "name": f"{do} {percent}", "policy": "hands", "actions": replies}


def scores(names: Sequence[str], scenarios: Sequence[Scenario]) -> dict[str, list[float]]:
    """For each config, and for never folding or raising: each spot's loss, in per cent of its pot."""
    configs = {name: load_config(name) for name in names}
    losses: dict[str, list[float]] = {name: [] for name in (*names, PASSIVE)}
    for scenario in scenarios:
        view = view_of(analyse(scenario), "").next
        assert view is not None
        pot = view.node.table.in_play
        passive = np.array([[float(move.do in ("check", "call"))] for move in view.situation.options])
        losses[PASSIVE].append(100 * mean_loss(view, passive) / pot)
        for name, config in configs.items():
            losses[name].append(100 * range_loss(view, config) / pot)
    return losses


def main(names: Sequence[str]) -> None:
    streets, scenarios = zip(*spots(), strict=True)
    losses = scores(names or SHIPPED, scenarios)
    print(f"Mean EV loss over {len(scenarios)} spots, in per cent of the pot")
    print(f"{'':<24}", *(f"{title:>6}" for title in (*STREETS[1:], "all")))
    for name, each in losses.items():
        by_street = [np.mean(each, where=np.equal(streets, street)) for street in (1, 2, 3)]
        print(f"{name:<24}", *(f"{loss:6.2f}" for loss in (*by_street, np.mean(each))))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except InputError as error:
        sys.exit(str(error))
