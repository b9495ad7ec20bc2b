"""Small scenarios for tests, written out or drawn at random."""

import random

from engine.cards.combos import combo_of, combo_text
from engine.cards.deck import cards_text
from engine.scenario.file import scenario_from_data
from engine.scenario.spot import build_spot
from tests.benchmarks.timing import R1, R2


def spot(ranges, board, tree=None, pot=100, stack=400, **fields):
    players = [{"name": "ABCDEFGHI"[seat], "stack": stack, "range": text} for seat, text in enumerate(ranges)]
    data = {"format": 1, "pot": pot, "board": board, "players": players, "tree": tree or {}}
    return scenario_from_data(data | fields)


def wide(board, tree):
    return spot([R2, R1], board, tree, stack=5000)


def bet_or_check(streets, policies=("best", "best"), calls="best 60%", bets="best 40%"):
    """Heads-up, on each of `streets` streets: either player may bet, and the other calls or folds."""
    if not streets:
        return {}
    onward = bet_or_check(streets - 1, policies, calls, bets)

    def decision(seat, passive, active, hands):
        if policies[seat] == "hands":
            passive, active = passive | {"hands": "rest"}, active | {"hands": hands}
        return {"policy": policies[seat], "actions": [passive, active]}

    def bet(seat):
        return {"do": "bet", "to": "66%"} | decision(1 - seat, {"do": "fold"}, {"do": "call"} | onward, calls)

    return decision(0, {"do": "check"} | decision(1, {"do": "check"} | onward, bet(1), bets), bet(0), bets)


def random_spot(seed, players, board_size, hands=3, choosers=1):
    rng = random.Random(seed)
    deck = rng.sample(range(24, 52), 28)  # Few ranks, so that ties and blockers are common.
    board, pool = deck[:board_size], deck[board_size + players * 2 :]
    ranges = []
    for seat in range(players):
        own = deck[board_size + 2 * seat : board_size + 2 * seat + 2]  # Keeps the ranges dealable.
        combos = {combo_of(*own)} | {combo_of(*rng.sample(pool[:9], 2)) for _ in range(hands - 1)}
        ranges.append({combo_text(combo): rng.choice([1, 1, 0.5, 0.2]) for combo in sorted(combos)})
    stacks = [rng.choice([30, 75, 200, 200] + [0] * (seat > 1)) for seat in range(players)]
    data = {
        "format": 1,
        "pot": 40,
        "board": cards_text(board),
        "big_blind": 2,
        "hero": f"P{rng.randrange(players)}",
        "players": [
            {"name": f"P{seat}", "stack": stack, "range": ",".join(f"{h}:{w}" for h, w in held.items())}
            for seat, (stack, held) in enumerate(zip(stacks, ranges, strict=True))
        ],
    }
    if board_size == 3:
        data["dead"] = cards_text(range(24))  # Keeps the runouts few enough to list.
    if rng.random() < 0.3:
        data["rake"] = {"percent": 5, "cap": 6}
    if rng.random() < 0.3:
        data["hand"] = rng.choice([*ranges[int(data["hero"][1])], combo_text(combo_of(*pool[9:11]))])
    best = rng.sample([seat for seat in range(players) if stacks[seat]], choosers)

    def grow(table, room):
        if table.finished or room <= 0:
            return {}
        table = table.next_street() if table.actor is None else table
        policy = "best" if table.actor in best else rng.choice(["hands", "hands", "frequency"])
        actions = []
        for do in rng.sample(table.legal, rng.randint(min(2, len(table.legal)), len(table.legal))):
            action = {"do": do}
            if do in ("bet", "raise"):
                action["to"] = table.min_to + rng.choice([0, 10, 25, 500])
            if policy == "frequency":
                action["frequency"] = rng.choice([0, 0.25, 0.4]) if actions else "rest"
            if policy == "hands":
                chosen = [
                    f"{hand}:{rng.choice([1, 0.3])}" for hand in ranges[table.actor] if rng.random() < 0.4
                ]
                action["hands"] = ",".join(chosen) if actions else "rest"
            actions.append(action | grow(table.act(do, action.get("to", 0)), room - rng.choice([1, 1, 2])))
        return {"policy": policy, "actions": actions}

    table = build_spot(scenario_from_data(data)).table
    return scenario_from_data(data | {"tree": grow(table, 5 if board_size == 5 else 6)})
