"""Frozen, validated values: the base of everything that Gecko stores in a file."""

import difflib
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from engine.base.errors import InputError

Number = Annotated[float, Field(strict=True)]
Chips = Annotated[float, Field(strict=True, ge=0, le=1e15)]
Probability = Annotated[float, Field(strict=True, ge=0, le=1)]
Location = Sequence[str | int]


def dotted(location: Location) -> str:
    return ".".join(map(str, location))


class Record(BaseModel):
    """Unknown fields are refused, because a mistyped one would otherwise change a result silently."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def from_data(cls, data: Any, place: Callable[[Location], str] = dotted) -> Self:
        """Validate plain data. `place` turns the path to a faulty field into the user's words."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            faults = error.errors()
            # A mistyped name also leaves its field missing, and the typo is the better clue.
            fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
            raise InputError(_cause(fault), place(fault["loc"])) from None

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        return self.from_data(kept | changes)


def _field_names(record: type[BaseModel]) -> set[str]:
    return set(record.model_fields).union(*map(_field_names, record.__subclasses__()))


def _cause(fault: ErrorDetails) -> str:
    match fault["type"]:
        case "missing":
            return "is missing"
        case "extra_forbidden":
            near = difflib.get_close_matches(str(fault["loc"][-1]), sorted(_field_names(Record)), n=1)
            hint = f"; did you mean {near[0]!r}?" if near and near[0] != fault["loc"][-1] else ""
            return f"is not a field here{hint}"
        case "value_error":
            return str(fault["ctx"]["error"])
        case "tuple_type":
            wanted = "should be a list"
        case "model_type" | "dict_type":
            wanted = "should be a set of named fields"
        case _:
            wanted = fault["msg"].removeprefix("Input ").removeprefix("String ").removeprefix("Tuple ")
    return f"{wanted}, not {fault['input']!r:.60}"
