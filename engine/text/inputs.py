"""The menu of a scenario's inputs: what each is called, and the span that a plot shows."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from engine.analysis.inputs.access import FAR, Input, Kind, get_input
from engine.analysis.inputs.bluffs import BLUFFS, Bluffs, bets_faced, by_showdown
from engine.analysis.inputs.derived import Derived, is_plain, measures_in
from engine.base.errors import InputError
from engine.base.records import Record
from engine.edits.defaults import takes_frequencies
from engine.opponents.population.features import Round
from engine.opponents.population.files import load_population
from engine.opponents.population.model import shape_name, shape_parts
from engine.ranges.categories import CATEGORIES, membership
from engine.ranges.text import parse_range
from engine.scenario.addresses import locate
from engine.scenario.checks import contested_pots, is_rest
from engine.scenario.estimates import plays_out
from engine.scenario.game import Game, Node
from engine.scenario.lines import place_of
from engine.scenario.model import REST, HistoryEntry, PolicyChoice
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.settings.gate import GateSettings
from engine.scenario.settings.player_model import PlayerModel
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, STREETS, Table
from engine.text.lines import line_words, short_name

_MOST_WEIGHTS = 8  # of one action's hands: a painted range can have hundreds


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


class NumberSetting(NamedTuple):
    path: tuple[str, ...]
    value: float | None
    low: float
    high: float
    whole: bool


def policy_inputs(
    place: str, owner: str, choice: PolicyChoice, table: Table, past: Sequence[Move], line: str | None
) -> Iterator[Input]:
    """The settings of the gate or the advisor at one decision."""
    if choice.policy == "advisor":
        yield from record_inputs(
            f"{place}.advisor", f"{owner} advisor", choice.advisor or AdvisorConfig(), line
        )
    if choice.policy != "gate":
        return
    gate, kind = choice.gate or GateSettings(), shape_name(table, Round.of(past, table.street))
    shaped = gate
    with suppress(InputError):  # The analysis is where a missing population is reported.
        shaped = gate.but(**dict(gate.over(load_population(gate.population).shape(gate.against, kind))))
    for found in record_inputs(f"{place}.gate", f"{owner} hand strength", shaped, line):
        part = found.address.rpartition(".")[2]
        given = getattr(gate, part) is not None  # A fitted part is not the user's guess.
        yield replace(found, assumed=given, listed=given or part in shape_parts(kind, gate.against))


def record_inputs(place: str, owner: str, settings: Record, line: str | None = None) -> Iterator[Input]:
    for setting in settings_in(settings):
        words = f"{owner} {' '.join(setting.path).replace('_', ' ')}"
        yield setting_input(".".join((place, *setting.path)), words, setting, line)


def setting_input(address: str, words: str, setting: NumberSetting, line: str | None) -> Input:
    """A plot shows a setting from one of its limits to the other, unless they dwarf it."""
    _, value, low, limit, whole = setting
    kind: Kind = "count" if whole else "probability" if (low, limit) == (0, 1) else "number"
    middle, high = value or 0, limit
    reach = max(2 * abs(middle), 1)
    if limit - low > 5 * reach:
        low, high = max(low, middle - reach), min(limit, math.ceil(middle + reach))
    return Input(
        address, kind, words, value, low, high, min(limit, high + FAR * reach), line, value is not None
    )


def settings_in(value: Any, path: tuple[str, ...] = (), declared: Any = None) -> Iterator[NumberSetting]:
    """Every number at any depth. `declared` is the field that holds `value`."""
    if isinstance(value, Record):
        for name, field in type(value).model_fields.items():
            if name != "format":
                yield from settings_in(getattr(value, name), (*path, name), field)
    elif isinstance(value, tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from settings_in(item, (*path, str(key)), declared)
    elif not isinstance(value, bool | str):
        marks = list(_marks(declared))
        if float in marks or int in marks:
            low = max(_limits(marks, "ge", "gt"), default=-math.inf)
            high = min(_limits(marks, "le", "lt"), default=math.inf)
            yield NumberSetting(path, value, low, high, float not in marks)


def _marks(declared: Any) -> Iterator[Any]:
    """The types and constraints anywhere in a declaration, through unions and `Annotated`."""
    yield declared
    inner = (declared.annotation, *declared.metadata) if hasattr(declared, "metadata") else get_args(declared)
    for part in inner:
        yield from _marks(part)


def _limits(marks: list[Any], *names: str) -> list[float]:
    return [float(getattr(mark, name)) for mark in marks for name in names if hasattr(mark, name)]


def list_inputs(game: Game) -> list[Input]:
    """Every number worth varying. A range scenario reads its board, so use a worker."""
    lister = _Lister(game)
    inputs = _told_apart([*lister.bluff_shares(), *lister.written(), *lister.categories()])
    return [found for found in inputs if found.listed]


def describe(game: Game, address: str) -> Input:
    """The input at any address that holds a number, listed or not."""
    lister = _Lister(game)
    value = get_input(game.scenario, address)
    inputs = _told_apart(list(lister.written()))
    if Derived.parse(address):
        return next((found for found in inputs if found.address == address), None) or lister.derived(address)
    target = locate(game.scenario, address)
    for found in inputs:
        if not Derived.parse(found.address) and locate(game.scenario, found.address) == target:
            return found
    if target.path[0] in ("equity", "frequency") and isinstance(value, float):
        return lister.share(address, address, value, target.line)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError("is not a number here, so it cannot be plotted", address)
    return setting_input(address, address, NumberSetting((), value, -math.inf, math.inf, False), target.line)


def is_plottable(game: Game, address: str) -> bool:
    """Quick enough for a menu: it reads no board."""
    try:
        derived = Derived.parse(address)
        if derived and derived.measure == "weight":
            text = get_input(game.scenario, derived.source)
            return isinstance(text, str) and not is_rest(text)
        return bool(describe(game, address))
    except InputError:
        return False


def _told_apart(inputs: list[Input]) -> list[Input]:
    uses = Counter(found.words for found in inputs)
    return [
        replace(found, words=f"{found.words} ({found.line or found.address})")
        if uses[found.words] > 1
        else found
        for found in inputs
    ]


class _Lister:
    def __init__(self, game: Game) -> None:
        self.game, self.scenario, self.hero = game, game.scenario, game.spot.hero
        self.pot = pot_of(game)

    def written(self) -> Iterator[Input]:
        for node in self.game.nodes.values():
            yield from self._of_ending(node) if node.settlement else self._of_decision(node)
        for at, (entry, move) in enumerate(zip(self.scenario.history, self.game.spot.history, strict=True)):
            yield from self._of_history(at, entry, move)
        yield from self._of_players()
        yield from chip_inputs(self.game)

    def bluff_shares(self) -> Iterator[Input]:
        for place in bets_faced(self.game).values():
            with suppress(InputError):
                yield self.derived(place + BLUFFS)

    def categories(self) -> Iterator[Input]:
        if self.scenario.typed or not self.game.spot.board:
            return
        members = membership(self.game.spot.board)
        for seat in self.game.spot.table.contenders:
            player = self.scenario.players[seat]
            for name, count in zip(CATEGORIES, members @ parse_range(player.range or ""), strict=True):
                if count:
                    yield replace(
                        self.derived(f"{player.name}.range.weight.{name}"), assumed=seat != self.hero
                    )

    def share(self, address: str, words: str, value: float | None, line: str | None = None) -> Input:
        return Input(address, "probability", words, value, 0, 1, 1, line, pot=self.pot)

    def derived(self, address: str) -> Input:
        derived = Derived.parse(address)
        assert derived
        line, path = locate(self.scenario, derived.source)
        if derived.measure == "bluffs":
            bluffs = Bluffs.at(self.game, derived.source)
            bettor = (self.game.node(line).move if line else self.game.spot.history[-1]).seat
            meaning = "bets you beat" if by_showdown(self.game) else "no pair"
            words = f"{owner_of(self.game, bettor)} bluff share ({meaning})"
            low = min(math.ceil(100 * bluffs.least) / 100, bluffs.share)
            high = max(0.99, bluffs.share)  # With no value bets left, there would be no way back.
            return replace(self.share(address, words, bluffs.share, line), low=low, high=high, limit=high)
        if path[0] == "players":
            has_acted = any(move.seat == int(path[1]) for move in self.game.spot.history)
            holder = f"{owner_of(self.game, int(path[1]))} {'starting range' if has_acted else 'range'}"
        elif line:
            node = self.game.node(line)
            holder = f"{owner_of(self.game, node.move.seat)} {short_name(self.game, line)} range"
        else:
            move = self.game.spot.history[int(path[1])]
            holder = f"{self._earlier(move)} range"
        measure = {"width": "width of", "cutoff": "equity cutoff of"}.get(derived.measure)
        words = f"the {measure or f'weight of {derived.term} in'} {holder}"
        found = self.share(address, words, get_input(self.scenario, address), line)
        if derived.measure == "width" and path[0] == "players":  # Nobody's narrow range is really all hands.
            return replace(found, high=min(1, math.ceil(30 * (found.value or 0) + 1e-9) / 10))
        return found

    def _earlier(self, move: Move) -> str:
        return f"{owner_of(self.game, move.seat)} {STREETS[move.before.street]} {move.do}"

    def _size(self, address: str, words: str, move: Move, line: str | None) -> Iterator[Input]:
        table = move.before
        if move.aggressive:
            low, limit = table.min_to, table.all_in_to
            high = min(limit, max(table.level + 2 * (table.in_play + table.to_call), 2 * move.to))
            yield Input(
                address, "size", words, move.to, low if low < high else 0, high, limit, line, True, self.pot
            )

    def _hands(self, address: str, text: str | None, move: Move) -> Iterator[Input]:
        if text is None or is_rest(text):
            return
        if move.before.street == PREFLOP and is_plain(text):
            yield self.derived(f"{address}.width")
        for measure in measures_in(text)[:_MOST_WEIGHTS]:
            yield self.derived(f"{address}.{measure}")

    def _of_decision(self, node: Node) -> Iterator[Input]:
        whose, policy = owner_of(self.game, node.table.seat), node.spec.chooses_by
        for child in node.children:
            line, action, name = child.line, child.action, short_name(self.game, child.line)
            yield from self._size(f"{line}.to", f"{whose} {name} size", child.move, line)
            if policy in ("frequency", "gate") and len(node.children) > 1 and action.frequency is not None:
                value = get_input(self.scenario, f"{line}.frequency")
                found = self.share(f"{line}.frequency", f"{whose} {name} frequency", value, line)
                yield replace(found, assumed=action.frequency != REST and takes_frequencies(node.spec))
            if policy == "hands":
                yield from self._hands(f"{line}.hands", action.hands, child.move)
        yield from policy_inputs(place_of(node.line), whose, node.spec, node.table, node.moves, node.line)

    def _of_ending(self, node: Node) -> Iterator[Input]:
        assert node.settlement
        place, equity = place_of(node.line), node.spec.equity
        contested = contested_pots(node.settlement, self.hero)
        words = f"your equity {self._showdown(node)}"
        if contested and isinstance(equity, float):
            yield self.share(f"{place}.equity", words, equity, node.line)
        elif contested and isinstance(equity, tuple):
            for at, share in enumerate(equity):
                which = "" if len(equity) == 1 else f" in side pot {at}" if at else " in the main pot"
                yield self.share(f"{place}.equity.{at}", words + which, share, node.line)
        if node.unfinished and not plays_out(self.scenario):
            given = node.spec.realisation
            words = (
                f"your realised equity {f'after {line_words(self.game, node.line)}' if node.line else 'now'}"
            )
            found = self.share(f"{place}.realisation", words, 1 if given is None else given, node.line)
            yield replace(found, high=2, limit=2, assumed=given is not None)

    def _showdown(self, node: Node) -> str:
        if not node.line or node.unfinished or node.move.do == "check":
            return "when it checks down" if not node.line or node.move.do == "check" else "when called"
        if node.move.do == "fold":
            return f"when {self.scenario.names[node.move.seat]} folds"
        bettor = next((move for move in reversed(node.moves) if move.aggressive), None)
        return "when called" if not bettor or bettor.seat == self.hero else f"facing the {bettor.do}"

    def _of_history(self, at: int, entry: HistoryEntry, move: Move) -> Iterator[Input]:
        place, earlier = f"history.{at}", self._earlier(move)
        yield from self._size(f"{place}.to", f"{earlier} size", move, None)
        if entry.policy == "gate" and entry.frequency is not None and takes_frequencies(entry):
            yield self.share(f"{place}.frequency", f"{earlier} frequency", entry.frequency)
        if entry.policy in (None, "hands"):
            yield from self._hands(f"{place}.hands", entry.hands, move)
        yield from policy_inputs(place, earlier, entry, move.before, self.game.spot.history[:at], None)

    def _of_players(self) -> Iterator[Input]:
        spot = self.game.spot
        modelled = {node.table.actor for node in self.game.decisions if node.spec.policy == "model"}
        moves = zip(spot.history, self.scenario.history, strict=True)
        modelled |= {move.seat for move, entry in moves if entry.policy == "model"}
        for seat, player in enumerate(self.scenario.players):
            name, whose = player.name, owner_of(self.game, seat)
            if player.range is not None and spot.table.live[seat]:
                yield self.derived(f"{name}.range.width")
            if seat in modelled or player.model:
                for found in record_inputs(f"{name}.model", whose, player.model or PlayerModel()):
                    yield replace(found, assumed=found.assumed and seat in modelled)
