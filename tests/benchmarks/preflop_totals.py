"""Solves before the flop beside GTO Wizard's totals, in percent, as third parties have published them."""

from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import solve_preflop

_NEAR = 3  # points
_RAKE = {"percent": 5, "cap": 4}
# A game; then by seat, raises first in and any limps; and by opener, the big blind's calls and raises.
_GAMES = {
    "six-handed, 100 bb, raked": (
        {"stacks": (100,) * 6, "rake": _RAKE},
        {"UTG": (17.6,), "HJ": (21.2,), "CO": (28.2,), "BTN": (42.0,), "SB": (37.5, 11.1)},
        {"UTG": (18.4, 5.6), "CO": (21.9, 9.2), "BTN": (25.8, 13.9)},
    ),
    "nine-handed, 20 bb, antes": (
        {"stacks": (20.125,) * 9, "ante": 0.125},
        {"UTG": (16.0,), "LJ": (22.4,), "CO": (32.3,), "BTN": (41.9,), "SB": (30.5, 55.2)},
        {"UTG": (67.7, 7.2), "BTN": (68.0, 19.8)},
    ),
    "nine-handed, 40 bb, antes": (
        {"stacks": (40.125,) * 9, "ante": 0.125},
        {"UTG": (15.6,), "LJ": (24.5,), "CO": (38.7,), "BTN": (53.4,), "SB": (26.8, 58.8)},
        {"HJ": (71.1, 9.9), "BTN": (71.1, 17.5)},
    ),
    "three-handed, 25 bb": (
        {"stacks": (25,) * 3},
        {"BTN": (38.6,), "SB": (40.7, 24.1)},
        {"BTN": (59.1, 15.8)},
    ),
}


def share_of(point, do):
    return 100 * sum(choice.share for choice in point.choices if choice.move.do == do)


def turn_of(solution, point, name):
    """When all fold from this point to the seat."""
    while solution.game.names[point.table.seat] != name:
        point = solution.at(point.choices[0].line)
    return point


def main():
    near = []
    for title, (fields, first_in, defence) in _GAMES.items():
        solution, rows = (
            solve_preflop(PreflopGame.from_data({"small_blind": 0.5, "big_blind": 1} | fields)),
            [],
        )
        for name, published in first_in.items():
            point = turn_of(solution, solution.at(""), name)
            rows += zip(
                (f"{name} raises", f"{name} limps"),
                (share_of(point, "raise"), share_of(point, "call")),
                published,
                strict=False,
            )
        for name, published in defence.items():
            opened = next(c for c in turn_of(solution, solution.at(""), name).choices if c.move.do == "raise")
            point = turn_of(solution, solution.at(opened.line), "BB")
            ours = share_of(point, "call"), share_of(point, "raise")
            rows += zip((f"BB calls {name}", f"BB raises {name}"), ours, published, strict=True)
        near += [abs(ours - theirs) <= _NEAR for _, ours, theirs in rows]
        print(
            f"{title}: {', '.join(f'{what} {ours:.1f} ({theirs})' for what, ours, theirs in rows)}",
            flush=True,
        )
    print(f"{sum(near)} of {len(near)} are within {_NEAR} points")


if __name__ == "__main__":
    main()
