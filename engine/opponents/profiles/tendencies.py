"""Which of a player model's frequencies a decision is about."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.histories.played_hand import PlayedAction
from engine.scenario.settings.player_model import PlayerModel
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, STREETS, Table

AGGRESSIVE = ("bet", "raise")


class Tendencies(NamedTuple):
    """The fields that speak of a decision. Whatever they leave over takes the remaining action."""

    raises: str  # or bets
    folds: str | None = None
    calls: str | None = None

    def frequencies(self, model: PlayerModel) -> tuple[float, float, float]:
        """Fold, check or call, and bet or raise. Where two fields exceed 100%, raising comes first."""
        raises: float = getattr(model, self.raises)
        field = self.folds or self.calls
        named: float = min(getattr(model, field), 1 - raises) if field else 0.0
        rest = max(0.0, 1 - raises - named)
        return (rest, named, raises) if self.calls else (named, rest, raises)


def tendencies_at(table: Table, past: Sequence[Move | PlayedAction]) -> Tendencies:
    this_round = [action for action in past if action.street == table.street]
    raises = sum(action.do in AGGRESSIVE for action in this_round)
    if table.street == PREFLOP:
        return _before_the_flop(table, this_round, raises)
    if table.to_call:
        return facing(table.street, raised=raises > 1)
    leaders = [a.seat for a in past if a.street == table.street - 1 and a.do in AGGRESSIVE]
    return Tendencies(f"{STREETS[table.street]}_{'cbet' if leaders[-1:] == [table.seat] else 'bet'}")


def facing(street: int, *, raised: bool) -> Tendencies:
    """Facing a bet or a raise after the flop."""
    name = STREETS[street]
    if raised:
        return Tendencies(f"{name}_reraise", folds=f"{name}_fold_to_raise")
    return Tendencies(f"{name}_raise", folds=f"{name}_fold_to_bet")


def _before_the_flop(table: Table, this_round: Sequence[Move | PlayedAction], raises: int) -> Tendencies:
    if raises > 1 and any(action.seat == table.seat for action in this_round):
        return Tendencies("preflop_four_bet", folds="preflop_fold_to_three_bet")
    if raises:
        return Tendencies("preflop_three_bet", folds="preflop_fold_to_raise")
    if any(action.do == "call" for action in this_round):
        return Tendencies("preflop_raise_limpers", calls="preflop_limp_behind" if table.to_call else None)
    return Tendencies("preflop_open_raise", calls="preflop_open_limp" if table.to_call else None)
