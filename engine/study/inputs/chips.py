"""The inputs that stand outside the tree: stacks, blinds, pots, rake and prizes."""

from collections.abc import Iterator
from dataclasses import replace

from engine.scenario.game import Game
from engine.study.inputs.access import FAR, Input


def pot_of(game: Game) -> float:
    """What a change in chips is measured against."""
    return game.spot.table.in_play or game.scenario.big_blind or 1.0


def owner_of(game: Game, seat: int) -> str:
    return "your" if seat == game.spot.hero else f"{game.scenario.names[seat]}'s"


def chip_inputs(game: Game) -> Iterator[Input]:
    scenario, pot = game.scenario, pot_of(game)

    def chips(address: str, words: str, value: float | None, high: float) -> Input:
        high = max(high, 2 * (value or 0))
        return Input(address, "chips", words, value, 0, high, FAR * high, assumed=bool(value), pot=pot)

    deepest = max(player.stack for player in scenario.players)
    for seat, player in enumerate(scenario.players):
        whose = owner_of(game, seat)
        yield chips(f"{player.name}.stack", f"{whose} stack", player.stack, max(deepest, pot))
        if player.posted:
            yield chips(f"{player.name}.posted", f"{whose} blind", player.posted, 3 * player.posted)
    yield chips("pot", "the pot", scenario.pot, 3 * pot)
    for at, side_pot in enumerate(scenario.side_pots):
        yield chips(f"side_pots.{at}.amount", f"side pot {at + 1}", side_pot.amount, pot)
    if scenario.big_blind:
        yield replace(chips("big_blind", "the big blind", scenario.big_blind, 0), assumed=False)

    rake = scenario.rake
    percent = rake.percent if rake else 0
    high = min(100, max(20, 2 * percent))
    yield Input("rake.percent", "percent", "the rake", percent, 0, high, 100, assumed=bool(rake))
    if rake:
        yield chips("rake.cap", "the rake cap", rake.cap, pot / 5)

    if icm := scenario.icm:
        high = 2 * (max(icm.payouts, default=0) or 1)
        for at, prize in enumerate(icm.payouts):
            yield Input(f"icm.payouts.{at}", "number", f"the prize for place {at + 1}", prize, 0, high, high)
        for at, stack in enumerate(icm.other_stacks):
            yield chips(f"icm.other_stacks.{at}", f"other stack {at + 1}", stack, pot)
