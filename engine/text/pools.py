"""Naming a pool. One that rests on no real hands says so wherever it is named."""

from engine.opponents.population.files import is_model_made

_SITES = {"bovada": "Bovada", "ggpoker": "GGPoker", "pluribus": "Pluribus", "pokerstars": "PokerStars"}


def pool_name(name: str) -> str:
    """In a sentence: `Bovada pool`, `model-made live pool`."""
    return f"model-made {name} pool" if is_model_made(name) else f"{_SITES.get(name, name)} pool"


def pool_label(name: str) -> str:
    """In a list to choose from."""
    return f"{name} (model-made)" if is_model_made(name) else _SITES.get(name, name)
