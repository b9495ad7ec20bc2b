"""Naming a pool. One that rests on no real hands says so wherever it is named."""

from engine.opponents.population.files import is_model_made


def pool_name(name: str) -> str:
    """In a sentence: `bovada pool`, `model-made live pool`."""
    return f"model-made {name} pool" if is_model_made(name) else f"{name} pool"


def pool_label(name: str) -> str:
    """In a list to choose from."""
    return f"{name} (model-made)" if is_model_made(name) else name
