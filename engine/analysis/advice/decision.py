"""Which decision to advise. It loads no compiled code, so the window may ask directly."""

from dataclasses import replace

from engine.scenario.game import Game


def advised_line(game: Game, line: str = "", seat: int | None = None) -> str:
    """The decision of a player, by default the hero, that a selected line is about; or else the root."""
    seat = game.spot.hero if seat is None else seat
    node = game.node(line)
    if len(node.children) > 1 and node.table.actor == seat:
        return line
    decision = replace(game, spot=replace(game.spot, hero=seat)).hero_decision(line)
    return decision.line if decision else ""
