"""What a scenario stores about one gate."""

from typing import Annotated, Literal

from pydantic import Field

from engine.base.records import Number, Probability, Record

DEFAULT_POPULATION = "bovada"
STEEPEST = 200.0

Against = Literal["uniform", "range"]
Slope = Annotated[Number, Field(ge=0, le=STEEPEST)]
Credit = Annotated[Number, Field(ge=0, le=2)]
Steepening = Annotated[Number, Field(ge=0, le=10)]


class GateShape(Record):
    """Which hands act. Slopes are log odds for each whole unit of equity or improvement."""

    slope: Slope = 10.0  # calling against folding; before the flop, continuing
    value_slope: Slope = 12.0
    bluff_slope: Slope = 3.0
    bluff_share: Probability = 0.3  # of all bets and raises
    draw_boost: Slope = 4.0  # in the bluff arm
    draw_credit: Credit = 0.0  # equity credited for each unit of improvement
    nut_slope: Steepening = 0.0  # how much harder the very best hands are to fold than a sigmoid makes them
    size_slope: Slope = 4.0  # how firmly the larger sizes go to the two ends of the range


class GateSettings(Record):
    """The defaults are the published gate. A part of the shape left unset is the population's fitted one."""

    targets: Literal["typed", "population", "player"] = "typed"
    population: str = DEFAULT_POPULATION
    against: Against = "uniform"
    slope: Slope | None = None
    value_slope: Slope | None = None
    bluff_slope: Slope | None = None
    bluff_share: Probability | None = None
    draw_boost: Slope | None = None
    draw_credit: Credit | None = None
    nut_slope: Steepening | None = None
    size_slope: Slope | None = None

    def over(self, fitted: GateShape) -> GateShape:
        """The fitted shape with these settings laid over it."""
        chosen = {
            name: value for name in GateShape.model_fields if (value := getattr(self, name)) is not None
        }
        return fitted.model_copy(update=chosen)


def new_spot_gate(population: str = DEFAULT_POPULATION) -> GateSettings:
    """The gate that needs nothing typed, with the setting that predicts real hands better."""
    return GateSettings(targets="population", population=population, against="range")
