"""A game's conditions in a few words, and the wait for its solve."""

from engine.solver.preflop.plan import Plan
from engine.text.lines import opening


def game_words(plan: Plan, *, posts: bool = True) -> str:
    game, whole = plan.conditions, plan.game
    parts = [f"ante {game.ante:g}"] if game.ante else []
    parts += [f"BB ante {game.big_blind_ante:g}"] if game.big_blind_ante else []
    parts = parts or ["no ante"]
    parts += [f"straddle {game.straddle:g}"] if game.straddle else []
    parts = parts if posts else []
    if game.terms.payouts:
        parts.append(f"{len(game.terms.payouts):,} paid")
    else:
        parts.append(f"{game.rake.percent:g}% rake" if game.rake.percent else "no rake")
    extras = {
        "bounties": any(whole.bounties),
        "own sizes": whole.lines or whole.sizes != type(whole.sizes)(),
        "reads": whole.locks or whole.pool_seats,
    }
    return opening(", ".join([*parts, *(word for word, applies in extras.items() if applies)]))


def table_names(seats: int, words: str) -> dict[str, int]:
    """The usual sizes of table, and this one."""
    return {"Heads-up" if each == 2 else words.format(each): each for each in sorted({2, 6, 8, 9, seats})}


def solving_words(done: float | None = None) -> str:
    return "Solving this game before the flop…" + (f" {done:.0%}" if done else "")
