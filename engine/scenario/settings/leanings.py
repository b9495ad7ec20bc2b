"""How one player differs from the pool: a few offsets on its log odds, and reads by name."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from engine.base.records import Number, Record
from engine.scenario.settings.habits import HABITS

Standard = Literal["both", "best play", "charts"]  # what a play is held to; both is best play and the pool
GameKind = Literal["cash", "tournament", "live"]  # Cash is online, and live is cash too.

FURTHEST = 4.0
Offset = Annotated[Number, Field(ge=-FURTHEST, le=FURTHEST)]


class GradedBy(NamedTuple):
    population: str = ""  # With none, each hand gets the one that suits it.
    standard: Standard = "both"


class Leanings(Record):
    """0 is the pool's own play, and 1 multiplies the odds of the action by e."""

    preflop_folds: Offset = 0
    preflop_raises: Offset = 0
    folds: Offset = 0  # from here on, after the flop
    bets: Offset = 0  # and raises
    bluffs: Offset = 0  # on top of `bets`, for weak hands

    @property
    def parts(self) -> list["Leanings"]:
        """Their offsets add up."""
        return [self]

    @property
    def habits(self) -> list[str]:
        return []


class ObservedRead(Leanings):
    """What a player's own hands gave."""

    hands: Annotated[int, Field(strict=True, ge=0)] = 0


TRAITS = tuple(Leanings.model_fields)

# Model-made. A tendency is about as far from the pool as one player in ten. Scenarios store these names.
TENDENCIES = {
    "Tight": Leanings(preflop_folds=1.2, preflop_raises=-0.3),
    "Loose and passive": Leanings(preflop_folds=-2, preflop_raises=-1.5, folds=-0.7, bets=-0.7, bluffs=-0.5),
    "Calls too much": Leanings(preflop_folds=-1, folds=-1.2),
    "Folds too much": Leanings(preflop_folds=0.7, folds=1),
    "Seldom bluffs": Leanings(bluffs=-1.2),
    "Bluffs a lot": Leanings(bluffs=1.2),
}
TYPES = {
    "Nit": (
        Leanings(preflop_folds=1.6, preflop_raises=-0.5, folds=0.7, bets=-0.3, bluffs=-1.5),
        ("Three-bets only QQ+ and AK", "Raises only two pair or better"),
    ),
    "Calling station": (
        Leanings(preflop_folds=-3.3, preflop_raises=-1.8, folds=-1.6, bets=-0.8, bluffs=-1),
        ("Never folds top pair",),
    ),
    "Maniac": (Leanings(preflop_folds=-2.5, preflop_raises=1.5, folds=-0.7, bets=1, bluffs=1.2), ()),
}
NAMES = (*TYPES, *TENDENCIES, *HABITS)


def read_name(text: str) -> str:
    """One of `NAMES`, whatever its letter case and punctuation."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    for name in NAMES:
        if plain(text) in (plain(name), plain(name.removeprefix("Calling"))):
            return name
    raise ValueError(f"there is no read called {text!r:.60}; choose from {', '.join(NAMES)}")


class Read(Leanings):
    """What the user says of a player: any of `NAMES`, and offsets of their own on top."""

    named: tuple[Annotated[str, AfterValidator(read_name)], ...] = ()

    @property
    def parts(self) -> list[Leanings]:
        types = [offsets for name, (offsets, _) in TYPES.items() if name in self.named]
        return [self, *types, *(offsets for name, offsets in TENDENCIES.items() if name in self.named)]

    @property
    def habits(self) -> list[str]:
        implied = {habit for name, (_, habits) in TYPES.items() if name in self.named for habit in habits}
        return [name for name in HABITS if name in self.named or name in implied]

    def leans(self, street: int) -> bool:
        """Whether it has an offset on this street."""
        return any(
            getattr(part, trait) for part in self.parts for trait in (TRAITS[2:] if street else TRAITS[:2])
        )


def with_name(read: Read | None, name: str, wanted: bool = True) -> Read | None:
    """The read with or without one of `NAMES`. A player is of one type at most."""
    old = read or Read()
    kept = {each for each in old.named if each != name and not (wanted and {each, name} <= TYPES.keys())}
    new = old.but(named=[each for each in NAMES if each in kept or (wanted and each == name)])
    return None if new == Read() else new


READS = {name: Read(named=(name,)) for name in NAMES}
# For an offset below 0, and above it.
TRAIT_WORDS = {
    "preflop_folds": ("plays more hands", "plays fewer hands"),
    "preflop_raises": ("raises less before the flop", "raises more before the flop"),
    "folds": ("calls down more", "folds more after the flop"),
    "bets": ("bets and raises less", "bets and raises more"),
    "bluffs": ("bluffs less", "bluffs more"),
}
_NOTICEABLE = 0.2  # log odds


def lean_words(read: Leanings) -> str:
    """`nit, bluffs less`: names, then offsets from the strongest. Empty if nothing stands out."""
    names = map(_in_a_sentence, read.named if isinstance(read, Read) else ())
    offsets = sorted(((getattr(read, trait), trait) for trait in TRAITS), key=lambda pair: -abs(pair[0]))
    return ", ".join(
        [*names, *(TRAIT_WORDS[trait][by > 0] for by, trait in offsets if abs(by) >= _NOTICEABLE)]
    )


def meaning_of(name: str) -> str:
    if name in HABITS:
        return HABITS[name].meaning
    offsets, habits = TYPES.get(name) or (TENDENCIES[name], ())
    words = ", ".join([lean_words(offsets), *map(_in_a_sentence, habits)])
    return f"{words[0].upper()}{words[1:]}."


def _in_a_sentence(name: str) -> str:
    return name[0].lower() + name[1:]
