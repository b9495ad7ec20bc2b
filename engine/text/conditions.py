"""A game's conditions in a few words, and the wait for its solve."""

from engine.edits.conditions import Conditions
from engine.text.lines import opening


def conditions_words(game: Conditions, *, posts: bool = True) -> str:
    parts = [f"ante {game.ante:g}"] if game.ante else []
    parts += [f"BB ante {game.big_blind_ante:g}"] if game.big_blind_ante else []
    parts = parts or (["no ante"] if posts else [])
    parts += [f"straddle {game.straddle:g}"] if game.straddle else []
    if game.terms.payouts:
        parts.append(f"{len(game.terms.payouts):,} paid")
    else:
        parts.append(f"{game.rake.percent:g}% rake" if game.rake.percent else "no rake")
    return opening(", ".join(parts))


def solving_words(done: float | None = None) -> str:
    return "Solving this game before the flop…" + (f" {done:.0%}" if done else "")
