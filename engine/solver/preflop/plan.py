"""A game as the user describes it in the window, the usual ones, and the edits that keep it playable."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import Field

from engine.base.errors import InputError
from engine.base.records import Record
from engine.edits.conditions import Conditions
from engine.payouts.structures import Terms, bounty_terms
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.lines import action_name, extended, read_line
from engine.solver.preflop.routes import Routes, rescaled
from engine.solver.preflop.setup import TableSetup
from engine.solver.shoves.seating import Seating
from engine.table.settlement import Rake

RAISES = ("opens", "three_bets", "four_bets", "five_bets")
_POSTS = "small_blind", "ante", "big_blind_ante"


class Plan(Record):
    table: Seating  # as it was typed, with whatever does not count yet, such as bounties with no prizes
    game: PreflopGame
    profiles: dict[str, str] = Field(default_factory=dict)  # by seat: the player whose read it has

    @classmethod
    def at(cls, table: Seating, **fields: Any) -> "Plan":
        return cls(table=table, game=PreflopGame.from_data(_table_fields(table) | fields))

    @classmethod
    def of(cls, game: PreflopGame) -> "Plan":
        """The table is worked back from the game, with the field as a lobby gives it."""
        icm, listed = game.icm, game.stacks + game.icm.other_stacks
        left = len(listed) + icm.other_players
        terms = Terms(payouts=icm.payouts)
        if icm.other_players:
            average = (sum(listed) + icm.other_players * icm.other_average) / left
            terms = terms.but(players_left=left, average_stack=round(average, 6))
        posts = game.model_dump(include=set(TableSetup.model_fields) - {"icm", "bounties"})
        table = Seating(**posts, terms=terms, other_stacks=icm.other_stacks)
        if any(game.bounties):
            heads = tuple(2 * paid for paid in game.bounties)
            grows = math.isclose(bounty_terms(heads, True, left)[1], icm.bounty_pool or 0)
            table = table.but(
                knockouts="progressive" if grows else "plain", heads=heads if grows else game.bounties
            )
        locks = [lock.but(line=written_out(game, lock.line)) for lock in game.locks]
        return cls(table=table, game=game.but(locks=locks))

    @property
    def depths(self) -> tuple[float, ...]:
        """The stacks in big blinds."""
        return self.in_big_blinds().table.stacks

    @property
    def conditions(self) -> Conditions:
        plan = self.in_big_blinds()
        posts = plan.game.model_dump(include={*_POSTS, "straddle"})
        return Conditions(**posts, rake=plan.game.rake or Rake(percent=0), terms=plan.table.terms)

    @property
    def depth(self) -> float:
        """Everyone's stack in big blinds, or 0 if they differ."""
        return self.depths[0] if len(set(self.depths)) == 1 else 0

    def depths_at(self, seats: int) -> tuple[float, ...]:
        return self.in_big_blinds().table.with_players(seats).stacks

    def with_conditions(self, conditions: Conditions) -> "Plan":
        if conditions == self.conditions:
            return self
        blind, rake, terms = self.table.big_blind, conditions.rake_taken, conditions.terms
        table = self.table.but(
            **{name: getattr(conditions, name) * blind for name in _POSTS},
            terms=terms.but(average_stack=terms.average_stack and terms.average_stack * blind),
        )
        return self.with_table(table).with_game(
            straddle=conditions.straddle * blind,
            rake=rake and Rake(percent=rake.percent, cap=rake.cap and rake.cap * blind),
        )

    def in_big_blinds(self) -> "Plan":
        table, blind = self.table, self.table.big_blind
        if blind == 1:
            return self
        average = table.terms.average_stack
        return self.with_table(
            table.but(
                **{name: getattr(table, name) / blind for name in (*_POSTS, "big_blind")},
                stacks=[stack / blind for stack in table.stacks],
                other_stacks=[other / blind for other in table.other_stacks],
                terms=table.terms.but(average_stack=average and average / blind),
            )
        )

    def for_spot(self, depths: Sequence[float], conditions: Conditions) -> "Plan":
        """In big blinds, at another table, and with flops to play."""
        plan = self.in_big_blinds()
        plan = plan.with_game(sizes=plan.game.sizes.but(shove_or_fold=False))
        plan = plan.with_table(plan.table.with_players(len(depths)).but(stacks=depths))
        left = conditions.terms.players_left
        terms = conditions.terms.but(
            players_left=left and max(left, len(depths) + len(plan.table.other_stacks))
        )
        return plan.with_conditions(conditions.but(terms=terms).for_seats(len(depths)))

    def with_table(self, table: Seating) -> "Plan":
        """Whatever is in chips moves with the big blind."""
        game, scale = self.game, table.big_blind / self.game.big_blind
        fields = _table_fields(table)
        rake = None if table.terms.payouts else game.rake
        sizes = {
            name: tuple(size if isinstance(size, str) else size * scale for size in typed)
            for name in RAISES
            if (typed := getattr(game.sizes, name))
        }
        return self.but(table=table).with_game(
            **fields,
            straddle=game.straddle * scale if len(table.stacks) > 2 else 0,
            rake=rake.but(cap=rake.cap * scale) if rake and rake.cap else rake,
            sizes=game.sizes.but(**sizes),
            lines=[rescaled(line, scale) for line in game.lines],
            locks=[lock.but(line=rescaled(lock.line, scale)) for lock in game.locks],
        )

    def with_depth(self, big_blinds: float) -> "Plan":
        """The rest of a tournament's field keeps its share of the chips."""
        table, stack = self.table, big_blinds * self.table.big_blind
        if not stack:
            raise InputError("every player must have chips", "Stacks")
        scale, average = stack * len(table.stacks) / sum(table.stacks), table.terms.average_stack
        return self.with_table(
            table.but(
                stacks=(stack,) * len(table.stacks),
                other_stacks=[other * scale for other in table.other_stacks],
                terms=table.terms.but(average_stack=average and average * scale),
            )
        )

    def in_chips(self) -> "Plan":
        return self.with_table(self.table.but(terms=Terms(), other_stacks=(), knockouts="none", heads=()))

    def with_game(self, **changes: Any) -> "Plan":
        """Added lines that can no longer be played go, and so do reads on seats that have gone."""
        game = self.game.but(**changes)
        game.check()
        lines = []
        for line in () if game.sizes.shove_or_fold else game.lines:
            with suppress(InputError):
                lines.append(written_out(game, line))
        pool_seats = [each for each in game.pool_seats if each.seat in game.seats]
        with_reads = {each.seat for each in pool_seats if each.read}
        return self.but(
            game=game.but(
                lines=lines, lines_add_sizes=game.lines_add_sizes and bool(lines), pool_seats=pool_seats
            ),
            profiles={seat: name for seat, name in self.profiles.items() if seat in with_reads},
        )

    def with_line(self, line: str) -> "Plan":
        if self.game.sizes.shove_or_fold:
            raise InputError("This game is shove or fold. Untick that under Sizes to add other actions")
        line = written_out(self.game, line)
        others = [each for each in self.game.lines if not f"{line}, ".startswith(f"{each}, ")]
        return self.with_game(lines=[*others, line], lines_add_sizes=True)


def _table_fields(table: Seating) -> dict[str, Any]:
    setup = table.setup()
    return {name: getattr(setup, name) for name in TableSetup.model_fields}


def written_out(game: PreflopGame, line: str) -> str:
    """As a solution writes it."""
    text = ""
    for move in read_line(line, game.table(), game.names).moves:
        text = extended(text, game.names[move.seat], action_name(move))
    return text


def with_locks_placed(game: PreflopGame) -> PreflopGame:
    """The usual sizes change with the stacks, and a lock follows its action to the nearest of them."""
    if not game.locks:
        return game
    placed = Routes(game, betting_tree(game)).locks(game)
    return game.but(locks=[lock.but(line=line) for line, lock in placed.items()])


USUAL_PLAN = Plan.at(
    Seating(stacks=(100,) * 6, small_blind=0.5, big_blind=1, big_blind_ante=0, terms=Terms())
)


def usual_plans() -> dict[str, Plan]:
    def table(stacks: tuple[float, ...], ante: float = 0, **rest: Any) -> Seating:
        posts = {"small_blind": 0.5, "big_blind": 1, "big_blind_ante": ante, "terms": Terms()}
        return Seating.from_data({"stacks": stacks} | posts | rest)

    online = {"percent": 5, "cap": 4}
    final = Terms(payouts=(3000, 2100, 1500, 1100, 800, 600))
    bubble = Terms(payouts=(900, 620, 440, 320, 240, 190, 150, 120, 100), players_left=10)
    heads = {"knockouts": "progressive", "heads": (120, 60, 200, 80, 100)}
    return {
        "Six-max, 100 bb, no rake": USUAL_PLAN,
        "Six-max cash, 100 bb": Plan.at(table((100,) * 6), rake=online),
        "Six-max cash, 200 bb": Plan.at(table((200,) * 6), rake=online),
        "Nine-handed cash, 100 bb": Plan.at(table((100,) * 9), rake=online),
        "Live with a straddle, 200 bb": Plan.at(
            table((200,) * 8), straddle=2, rake={"percent": 10, "cap": 2}
        ),
        "Heads-up cash, 100 bb": Plan.at(table((100,) * 2), rake={"percent": 5, "cap": 1}),
        **{f"Spin, {depth} bb": Plan.at(table((depth,) * 3)) for depth in (25, 15)},
        **{f"Tournament, {depth} bb": Plan.at(table((depth,) * 8, 1)) for depth in (60, 40, 25, 15)},
        "Final table of six, ICM": Plan.at(table((42, 18, 65, 25, 11, 33), 1, terms=final)),
        "Bounty bubble, ICM": Plan.at(table((28, 12, 55, 19, 31), 1, terms=bubble, **heads)),
    }
