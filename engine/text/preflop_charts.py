"""The words of the page that browses a game before the flop, and of its printed charts."""

import math

from engine.cards.combos import cell_text
from engine.payouts.lobby import payouts_line
from engine.scenario.settings.leanings import lean_words
from engine.scenario.sizes import ALL_IN
from engine.scenario.spot import Move
from engine.solver.preflop.comparing import KINDS, MOST_NAMED, Difference, held
from engine.solver.preflop.game import PoolSeat, PreflopGame
from engine.solver.preflop.lines import action_name
from engine.solver.preflop.routes import rescaled
from engine.solver.preflop.solution import Point, Solution
from engine.solver.preflop.solver import ReadWorth
from engine.text.formats import number, percent
from engine.text.pools import pool_name

RARE = "A rare line, so these figures are still rough."
LINES_LOST = "An added line cannot be played at this table, so it has gone. Undo brings it back."
PREPARING = "Preparing the solver. The first run after installing compiles it, which takes a minute."
_SEEN = 5e-4  # of a range: less is written as 0%


def in_big_blinds(chips: float, game: PreflopGame) -> str:
    return number(chips / game.big_blind)


def game_title(game: PreflopGame) -> str:
    """`6 players, 100 bb, 5% rake to 4 bb`"""
    depths = [number(stack / game.big_blind, 1) for stack in game.stacks]
    parts = ["Heads-up" if len(depths) == 2 else f"{len(depths)} players"]
    parts.append(f"{depths[0] if len(set(depths)) == 1 else '/'.join(depths)} bb")
    if game.ante or game.big_blind_ante:
        parts.append(f"{in_big_blinds(game.ante, game)} bb ante each" if game.ante else "BB ante")
    if game.straddle:
        parts.append("straddle")
    if game.rake and game.rake.percent:
        cap = "" if game.rake.cap is None else f" to {in_big_blinds(game.rake.cap, game)} bb"
        parts.append(f"{number(game.rake.percent)}% rake{cap}")
    if game.in_prizes:
        left = len(game.stacks) + len(game.icm.other_stacks) + game.icm.other_players
        parts.append(f"ICM with {left:,} left and {len(game.icm.payouts):,} paid")
    extras = {
        "bounties": any(game.bounties),
        "shove or fold": game.sizes.shove_or_fold,
        "own sizes": game.sizes != type(game.sizes)() and not game.sizes.shove_or_fold,
        _counted(len(game.lines), "added line"): game.lines,
        _counted(len(game.locks), "lock"): game.locks,
        f"{'/'.join(each.seat for each in game.pool_seats)} as a pool": game.pool_seats,
    }
    return ", ".join([*parts, *(word for word, applies in extras.items() if applies)])


def standing(solution: Solution | None, *, busy: bool, stopped: bool) -> str:
    """What the figures on screen are. `solution` is the latest for this game, if there is one."""
    if not solution:
        return "Stopped, with no figures for this game" if stopped else "Solving"
    if busy or stopped:
        return "Stopped, so rough" if stopped else "Still solving"
    return "Solved" if solution.settled else "Not settled"


def so_far(words: str, *, stale: bool) -> str:
    return f"{'Before the change' if stale else 'Rough so far'}. {words}"


def rough_basis(solution: Solution) -> str:
    gap = f"{solution.gap:.2g}" if solution.gap >= 1e-4 else "0.0001"
    worth = "the worth of " if solution.game.in_prizes else ""
    return f"Not finished, so any figure may change. A seat could still gain about {worth}{gap} bb a hand."


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def game_details(game: PreflopGame) -> str:
    """What tells apart two games with one title."""
    lines = [f"Blinds {number(game.small_blind)}/{number(game.big_blind)}"]
    lines += [f"Payouts {payouts_line(game.icm.payouts):.80}"] if game.in_prizes else []
    lines += [f"Added: {line_words(line, game)}" for line in game.lines]
    lines += [f"Locked: {line_words(lock.line, game)} to {lock.hands:.80}" for lock in game.locks]
    return "\n".join([*lines, *map(_pool_words, game.pool_seats)])


def _pool_words(playing: PoolSeat) -> str:
    leans = lean_words(playing.read) if playing.read else ""
    return f"{playing.seat} plays as the {pool_name(playing.population)} does{leans and f', but {leans}'}."


def held_note(point: Point, game: PreflopGame) -> str:
    """What at this decision is a read, and not best play."""
    pools = [_pool_words(each) for each in game.pool_seats if each.seat == point.actor]
    locks = {lock.line for lock in game.locks}
    locked = ", ".join(action_label(each.move, game) for each in point.choices if each.line in locks)
    return " ".join([*pools, f"Locked: {locked}."] if locked else pools)


def line_words(line: str, game: PreflopGame) -> str:
    """In big blinds, and without the folds on the way."""
    *before, last = rescaled(line, 1 / game.big_blind).split(", ")
    return ", ".join([*(step for step in before if not step.endswith(" fold")), last])


def action_label(move: Move, game: PreflopGame) -> str:
    """`Limp`, `Raise 2.5`, `All-in 40`"""
    if move.aggressive:
        return f"{'All-in' if action_name(move) == ALL_IN else 'Raise'} {in_big_blinds(move.to, game)}"
    is_limp = move.do == "call" and max(move.before.bets) <= (game.straddle or game.big_blind)
    return "Limp" if is_limp and not move.all_in else move.do.capitalize()


def _does(move: Move, game: PreflopGame) -> str:
    verb, _, size = action_label(move, game).lower().partition(" ")
    return f"shoves {size} bb" if verb == ALL_IN else f"raises to {size} bb" if size else f"{verb}s"


def story(point: Point, game: PreflopGame) -> str:
    """What has happened, without the folds of those who had not entered."""
    entered = {move.seat for move in point.moves if move.do != "fold"}
    return ", ".join(f"{point.names[m.seat]} {_does(m, game)}" for m in point.moves if m.seat in entered)


def chart_title(point: Point, game: PreflopGame) -> str:
    return f"{point.actor} after {told}" if (told := story(point, game)) else f"{point.actor} first in"


def headline(point: Point, game: PreflopGame) -> str:
    if not point.choices:
        return _ending(point, game)
    taken = sorted((each for each in point.choices if each.share >= _SEEN), key=lambda each: -each.share)
    taken.sort(key=lambda each: each.name == "fold")
    parts = [
        f"{_does(each.move, game)} {'with ' if each.move.aggressive else ''}{percent(each.share)}"
        for each in taken
    ]
    if len(taken) == 1:
        parts = [f"{_does(taken[0].move, game)} {'with ' if taken[0].move.aggressive else ''}every hand"]
    plays = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return (
        f"After {told}: {point.actor} {plays}"
        if (told := story(point, game))
        else f"First in, {point.actor} {plays}"
    )


def _ending(point: Point, game: PreflopGame) -> str:
    names = list(point.ranges)
    if len(names) == 1:
        return f"{names[0]} wins the pot"
    who = f"{', '.join(names[:-1])} and {names[-1]}"
    if not (flop := point.flop):
        return f"{who} are all in"
    behind = sorted(flop.stacks[seat] for seat in flop.contenders)[-2]
    pot = f"{in_big_blinds(flop.in_play, game)} bb in the pot and {in_big_blinds(behind, game)} bb behind"
    return f"{who} see a flop, with {pot}"


def how_often(point: Point) -> str:
    if not point.line:
        return ""
    if point.chance < 1e-4:
        return "Best play all but never comes here, so those who erred hold the hands that lose least by it."
    if point.chance >= 0.095:
        return f"This spot comes up in {percent(point.chance, 0)} of deals."
    return f"This spot comes up once in {float(f'{1 / point.chance:.2g}'):,.0f} deals."


def ev_unit(solution: Solution) -> str:
    return "prize money" if solution.game.in_prizes else "bb"


def ev_note(solution: Solution) -> str:
    return f"EVs are the model's estimates, in {ev_unit(solution)} over folding."


def ev_figure(value: float, solution: Solution, finer: int = 0) -> str:
    """To about a hundredth of a big blind, or of its worth."""
    scale = 1 if solution.game.in_prizes else solution.game.big_blind
    places = min(6, max(0, 2 + finer - math.floor(math.log10(solution.unit / scale) + 0.3)))
    return number(value / scale, places, signed=True, trim=False)


def hand_story(point: Point, solution: Solution, hand: int) -> str:
    if not held(point)[hand]:
        return f"{cell_text(hand)} does not come here."
    plays = [
        f"{action_label(each.move, solution.game)}: {percent(float(each.hands[hand]), 0)}, "
        f"EV {ev_figure(float(each.evs[hand]), solution)}"
        for each in point.choices
    ]
    return "\n".join([f"{cell_text(hand)}, with EVs in {ev_unit(solution)} over folding", *plays])


def difference_words(found: Difference, actor: str) -> str:
    """From the game on the left to that on the right."""
    verbs = "folds", "calls", "raises", "shoves"
    moved = [
        f"{verbs[kind]} {percent(found.shares[1, kind])} (from {percent(found.shares[0, kind])})"
        for kind in sorted(
            range(len(KINDS)), key=lambda kind: -abs(found.shares[1, kind] - found.shares[0, kind])
        )
        if abs(found.shares[1, kind] - found.shares[0, kind]) >= 0.005
    ]
    sentences = [f"On the right, {actor} {', '.join(moved) or 'takes each action as often'}."]
    for (left, right), hands in found.changes.items():
        named = ", ".join(map(cell_text, hands[:MOST_NAMED]))
        more = f" and {len(hands) - MOST_NAMED} more" if len(hands) > MOST_NAMED else ""
        sentences.append(f"{KINDS[left].capitalize()} becomes {KINDS[right]}: {named}{more}.")
    return " ".join(sentences if found.changes else [*sentences, "No hand changes its usual play."])


def worth_words(seat: str, worth: ReadWorth, solution: Solution) -> str:
    unit = "in prize money" if solution.game.in_prizes else "bb"
    before, after = (ev_figure(100 * (ev - worth.without), solution, -1) for ev in worth[1:])
    whole = f"Per 100 hands as {seat}, the reads are worth {after} {unit}"
    return f"{whole} once everyone adjusts, and {before} if no one does."


def locks_left_out(count: int) -> str:
    return f"Left out, since this game has no such action: {_counted(count, 'lock')}." if count else ""
