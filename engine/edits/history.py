"""Editing the history and the board, which have to agree on the street."""

from collections.abc import Sequence
from typing import Any

from engine.base.errors import InputError
from engine.cards.deck import Cards, cards_text, parse_board
from engine.edits.mend import Mended, changed, legal_form, mend, reads_board
from engine.edits.replies import Replies
from engine.scenario.game import build_game
from engine.scenario.model import Decision, HistoryEntry, Scenario
from engine.scenario.sizes import after, passive
from engine.scenario.spot import Spot, build_spot, opened, play
from engine.table.betting import BOARD_SIZES, PREFLOP, RIVER, STREETS, Do, Table


def next_history_table(scenario: Scenario) -> Table:
    """Where one more entry would be played. Its street may be one that the board does not have yet."""
    return opened(build_spot(scenario).table)


def append_history(
    scenario: Scenario, do: Do, to: float | str | None = None, *, board: str | None = None, **fields: Any
) -> Mended:
    """Make one more action part of the past. If the tree starts with it, the tree goes on from there.

    `board` is the longer board that an action on a new street needs; `fields` are the entry's others.
    """
    game = build_game(scenario)
    place = f"history.{len(scenario.history)}"
    move = play(game.root.open_table, do, to, place, scenario.names)
    entry = HistoryEntry.from_data({"do": do, "to": to, **(fields or _by_pool(scenario, do))})
    longer = _anchored(scenario, game.spot).but(
        history=(*scenario.history, entry), board=scenario.board if board is None else board
    )
    taken = next((child.spec for child in game.root.children if child.move == move), None)
    if taken and taken.actions:
        tree = Decision(**{name: getattr(taken, name) for name in Decision.model_fields})
        return mend(longer.but(tree=tree))
    return _with_new_tree(longer, scenario)


def change_history(scenario: Scenario, index: int, **fields: Any) -> Mended:
    """Change one entry's `do`, `to`, `hands`... Later entries stay for as long as they are legal."""
    spot, entries = build_spot(scenario), list(scenario.history)
    if "do" in fields and fields["do"] not in ("bet", "raise"):
        fields["to"] = None
    old = entries[index]
    # Hands and frequencies that were given for one action say nothing of another.
    stale = fields.get("do", old.do) != old.do and (old.hands is not None or old.frequency is not None)
    unread = fields.keys() & {"do", "to"} and old.policy is None and old.hands is None
    if stale or unread:
        forgotten = dict.fromkeys(("policy", "hands", "frequency", "others"))
        fields = forgotten | _by_pool(scenario, fields.get("do", old.do)) | fields
    entry = entries[index] = old.but(**fields)
    table = spot.history[index].before
    if entry.to is None and (form := legal_form(table, entry.do, "3x")):
        entry = entries[index] = entry.but(to=form[1])
    play(table, entry.do, entry.to, f"history.{index}", scenario.names)
    return mend_spot(_anchored(scenario, spot).but(history=entries), scenario)


def remove_history(scenario: Scenario, index: int) -> Mended:
    """Go back to just before an entry: it and every later one go, and so do the cards dealt since."""
    spot = build_spot(scenario)
    table, entry = spot.history[index].before, scenario.history[index]
    earlier = _anchored(scenario, spot).but(
        history=scenario.history[:index], board=_board_on(scenario, spot.board, table.street)
    )
    earlier = _with_ranges_for(earlier, table.contenders)
    if index < len(scenario.history) - 1 or not scenario.tree.actions:
        return _with_new_tree(earlier, scenario)
    # One step back loses nothing: the old tree hangs below the action that led to it.
    replies = Replies.of(earlier, spot)
    options = [option for option in passive(table) if option[0] != entry.do]
    start = replies.decision(table, [*options, (entry.do, entry.to)])
    last = start.actions[-1].model_copy(update=dict(scenario.tree))
    return mend(earlier.but(tree=start.but(actions=(*start.actions[:-1], last))))


def set_board(scenario: Scenario, board: str) -> Mended:
    """Change the board. The history is cut back to a shorter one, and checked or called up to a longer."""
    spot = build_spot(scenario)
    dealt = scenario.but(board=board)
    if not scenario.history or scenario.typed:
        return mend(dealt.but(street=None) if not scenario.typed and scenario.street else dealt)
    street = BOARD_SIZES.index(len(parse_board(board)))
    if street < spot.start.street:
        fresh = _with_new_tree(dealt.but(history=(), street=None))
        return fresh.after("Dropped the history: it starts on a later street.")
    entries, table = list(scenario.history), spot.table
    while opened(table).actor is not None and opened(table).street < street:
        option = passive(opened(table))[-1]
        entries.append(HistoryEntry(do=option[0], **_by_pool(scenario, option[0])))
        table = after(opened(table), option)
    return mend_spot(_anchored(dealt, spot).but(history=entries), scenario)


def mend_spot(scenario: Scenario, before: Scenario | None = None) -> Mended:
    """`mend`, for an edit that may also have upset the history: of stacks, blinds, players or an entry.

    Given the scenario as it was `before`, a tree that would now start with another decision is replaced.
    """
    scenario, notes = _mend_history(scenario)
    if before and (fresh := _without_stale_best_play(scenario, before)) != scenario:
        scenario, notes = fresh, [*notes, "From the change on, the pool alone narrows the ranges."]
    if before and scenario.history + before.history and _decision(scenario) != _decision(before):
        return _with_new_tree(scenario).after(*notes)
    return mend(scenario, new_ranges=bool(before and _holdings(before) != _holdings(scenario))).after(*notes)


def _without_stale_best_play(scenario: Scenario, before: Scenario) -> Scenario:
    """What best play did holds only as far as the actions and the cards are what they were."""
    if not any(entry.best_play for entry in scenario.history):
        return scenario
    new, old, same = build_spot(scenario), build_spot(before), 0
    for move, was in zip(new.history, old.history, strict=False):
        cards = slice(BOARD_SIZES[move.street])
        if (move.seat, move.do, new.board[cards]) != (was.seat, was.do, old.board[cards]):
            break
        same += 1
    later = (entry.but(best_play=None) for entry in scenario.history[same:])
    return scenario.but(history=(*scenario.history[:same], *later))


def _by_pool(scenario: Scenario, do: Do) -> dict[str, Any]:
    """The fields by which a new entry narrows its player's range."""
    return {} if scenario.typed or do == "fold" else {"policy": "pool"}


def _mend_history(scenario: Scenario) -> tuple[Scenario, list[str]]:
    if not scenario.history:
        return scenario, []
    board = parse_board(scenario.board)
    street = RIVER if scenario.typed else BOARD_SIZES.index(len(board))
    opening = _opening(scenario, board)
    table, notes = opening.start, []
    entries: list[HistoryEntry] = []
    for entry in scenario.history:
        here = opened(table)
        form = legal_form(here, entry.do, entry.to) if here.street <= street else None
        following = form and after(here, form)
        if not form or not following or not following.live[opening.hero] or len(following.contenders) < 2:
            notes.append(f"Dropped the history from action {len(entries) + 1} on: it cannot be played now.")
            break
        if form != (entry.do, entry.to):
            notes.append(f"Action {len(entries) + 1} of the history is now a {form[0]} of a legal size.")
        if here.street == PREFLOP and reads_board(entry.hands):
            entry = entry.but(policy=None, hands=None)
        entries.append(changed(entry, do=form[0], to=form[1]))
        table = following
    if opened(table).actor is not None and opened(table).street < street:
        if scenario.typed:
            raise InputError("would stop before the river, where a scenario without ranges is", "history")
        street = opened(table).street
        notes.append(f"The board goes back to the {STREETS[street]}, where the history now stops.")
        scenario = scenario.but(board=_board_on(scenario, board, street))
    scenario = changed(scenario, history=tuple(entries))
    return _with_ranges_for(scenario, table.contenders), notes


def _opening(scenario: Scenario, board: Cards) -> Spot:
    """The spot at which the history starts."""
    street = STREETS.index(scenario.street) if scenario.street else None
    players = tuple(player.but(range="random") for player in scenario.players)
    if street is None:
        street = RIVER if scenario.typed else BOARD_SIZES.index(len(board))
    stand_in = cards_text(range(BOARD_SIZES[street]))  # Only the number of cards matters to the betting.
    return build_spot(scenario.but(history=(), board=stand_in, dead="", hand=None, players=players))


def _with_ranges_for(scenario: Scenario, seats: Sequence[int]) -> Scenario:
    """A player who no longer folds in the history needs a range."""
    players = tuple(
        player.but(range="random") if player.range is None and seat in seats else player
        for seat, player in enumerate(scenario.players)
    )
    return scenario if scenario.typed or players == scenario.players else scenario.but(players=players)


def _anchored(scenario: Scenario, spot: Spot) -> Scenario:
    """With the history's street spelled out, so that it stays put when the board changes."""
    return scenario.but(street=STREETS[spot.start.street])


def _board_on(scenario: Scenario, board: Cards, street: int) -> str:
    return scenario.board if len(board) <= BOARD_SIZES[street] else cards_text(board[: BOARD_SIZES[street]])


def _decision(scenario: Scenario) -> tuple[str | None, bool]:
    table = next_history_table(scenario)
    return (None, False) if table.actor is None else (scenario.names[table.seat], bool(table.to_call))


def _holdings(scenario: Scenario) -> list[str | None]:
    return [player.range for player in scenario.players] + [entry.hands for entry in scenario.history]


def _with_new_tree(scenario: Scenario, before: Scenario | None = None) -> Mended:
    """The loss goes unsaid if the tree was only the default one for the spot as it was `before`."""
    untouched = not scenario.tree.actions or (before and before.tree == with_default_tree(before).tree)
    notes = () if untouched else ("The tree starts afresh, since it opens with another decision.",)
    return Mended(with_default_tree(scenario), notes)


def with_default_tree(scenario: Scenario) -> Scenario:
    spot = build_spot(scenario)
    return mend(scenario.but(tree=Replies.of(scenario, spot).start(spot.table))).scenario
