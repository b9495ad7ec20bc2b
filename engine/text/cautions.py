"""Assumptions that make a scenario's figures mean less than they seem to."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

import numpy as np

from engine.analysis.sensitivity.consistency import ROUNDING, Bounds, Finding, examine
from engine.base.arrays import Bools
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_text, unblocked
from engine.cards.deck import Cards
from engine.cards.evaluator import rank_boards
from engine.ranges.text import parse_range
from engine.scenario.estimates import samples_strengths
from engine.scenario.frequencies import frequencies
from engine.scenario.game import Game, Node
from engine.table.betting import STREETS
from engine.text.formats import percent
from engine.text.lines import Notice
from engine.tree.analysis import Analysis

_FLAT_FOLDS_CHECKED = 12  # Each needs its range worked out, and one warning of the kind makes the point.
_WILD, _FEW_COMBOS = 0.6, 100

SHORT_STACK = 40  # Big blinds. The pools played at about 100, and below this they mislead.
QUICK_SOLVE = (
    "A quick solve plays the first street's hands exactly and pools the later cards, so its EVs are "
    "estimates. Its exploitability is not measured."
)


def cautions(analysis: Analysis, job: Job | None = None) -> tuple[Notice, ...]:
    found = [*impossible_assumptions(analysis)]
    if not analysis.scenario.typed:
        found += [*_cards_seen(analysis), *_nuts_folded(analysis, job), *_hindsight(analysis.game)]
        found += [*_deep_ranges(analysis.game), *_raising_everything(analysis, job)]
    return (*found, *method_notes(analysis))


def method_notes(analysis: Analysis) -> Iterator[Notice]:
    """What a reader must be told about how the figures were found."""
    play, final = analysis.play, analysis.final
    game, dealer, solution = play.game, play.dealer, play.measured
    scenario = game.scenario
    if analysis.quick:
        street = STREETS[game.spot.table.street]
        yield Notice("", f"A quick solve: the cards after the {street} are pooled, so EVs are estimates.")
    if scenario.icm and not scenario.in_prizes:
        yield Notice("", "Chip EV only: this tournament has no payouts yet.")
    for node in game.choices:
        given = any(action.frequency is not None or action.hands is not None for action in node.spec.actions)
        if given and node.spec.policy is None:
            text = "This decision names no policy, so it plays best and its frequencies and hands are unused."
            yield Notice(node.line, text)
    if samples_strengths(game):
        yield Notice("", "The advisor samples against several opponents. The errors shown leave that out.")
    if final and dealer.runouts.sampled:
        flops = len(dealer.runouts.boards[1])
        what = "Play after the flop, and the exploitability, are" if solution else "Play after the flop is"
        yield Notice("", f"{what} judged on a sample of {flops} flops.")
    if final and game.choosers and dealer.samples_deals:
        text = "Best play is chosen on one sample of deals and scored on another, so it errs on the low side."
        yield Notice("", text)
    if final and solution and not play.leaves.exact and not game.spot.board and not game.depth:
        text = "Marginal hands follow the luck of the sampled deals. The Tournament place samples nothing."
        yield Notice("", text)
    if solution and (len(solution.gains) > 2 or scenario.in_prizes):
        why = "three or more players" if len(solution.gains) > 2 else "ICM"
        gains = ", ".join(f"{scenario.names[seat]} {gain:.2f}%" for seat, gain in solution.gains.items())
        yield Notice("", f"With {why}, convergence is not guaranteed. Gains from deviating alone: {gains}.")
    if final and solution and not solution.converged:
        text = f"Solving stopped after {solution.iterations:,} iterations, short of the accuracy asked for."
        yield Notice("", text)


def impossible_assumptions(analysis: Analysis) -> tuple[Notice, ...]:
    game = analysis.game
    findings = examine(game, lambda line: analysis.lines[line].frequency)
    return tuple(
        Notice(each.decision.line, _contradiction(game, each)) for each in reversed(findings) if each.broken
    )


def _contradiction(game: Game, finding: Finding) -> str:
    named = list(zip((child.line for child in finding.decision.children), finding.lines, strict=True))
    high_line, higher = max(named, key=lambda pair: float(pair[1].low))
    low_line, lower = min(named, key=lambda pair: float(pair[1].high))
    ends = 100 * float(higher.low), 100 * float(lower.high)
    places = next((n for n in range(1, 8) if round(ends[0], n) != round(ends[1], n)), 8)

    def implied(bounds: Bounds, end: float, limit: str) -> str:
        text = f"{round(end, places):.10g}%"
        return text if bounds.high - bounds.low <= ROUNDING else limit.format(text)

    opponent = next(
        game.scenario.names[seat] for seat in game.spot.table.contenders if seat != game.spot.hero
    )
    more = implied(higher, ends[0], "at least {}, even if every hand that folds beats you")
    less = implied(lower, ends[1], "at most {}, even if you beat every hand that folds")
    return (
        f"These numbers cannot all be true: {high_line} implies that your equity is {more}, but {low_line} "
        f"implies {less}. {opponent} holds the same range whichever you pick, so the two must agree."
    )


def _only_combo(game: Game, seat: int) -> str | None:
    weights = parse_range(game.scenario.players[seat].range or "") * unblocked(
        game.spot.board + game.spot.dead
    )
    return combo_text(int(weights.argmax())) if np.count_nonzero(weights) == 1 else None


def _cards_seen(analysis: Analysis) -> Iterator[Notice]:
    game, names = analysis.game, analysis.scenario.names
    for seat in game.spot.table.contenders:
        combos = analysis.play.dealer.ranges.combos[seat]
        if len(combos) != 1 or not game.spot.table.stacks[seat]:
            continue
        facing = (node for node in game.choices if node.table.live[seat] and node.table.seat != seat)
        if node := next(facing, None):
            advice = " Give a range, and price the combo with My hand." if seat == game.spot.hero else ""
            yield Notice(
                node.line,
                f"{names[node.table.seat]} plays best against a range of one combo, and so sees "
                f"{names[seat]}'s {combo_text(int(combos[0]))}.{advice}",
            )


def _hindsight(game: Game) -> Iterator[Notice]:
    table = game.spot.table
    for seat in table.contenders:
        if not table.stacks[seat] and game.decisions and (combo := _only_combo(game, seat)):
            yield Notice(
                "",
                f"Hindsight: {game.scenario.names[seat]}'s {combo} stays hidden while others can bet. "
                "For a live decision, give that player a range.",
            )


def _deep_ranges(game: Game) -> Iterator[Notice]:
    scenario, spot = game.scenario, game.spot
    if not scenario.big_blind or not spot.history:
        return
    depth = sorted(spot.history[0].before.stacks[seat] for seat in spot.table.contenders)[-2:][0]
    if depth >= SHORT_STACK * scenario.big_blind:
        return
    past = zip(scenario.history, spot.history, strict=True)
    seats = {move.seat for entry, move in past if entry.policy == "pool" and entry.best_play is None}
    seats -= {spot.hero}
    if names := [scenario.names[seat] for seat in spot.table.contenders if seat in seats]:
        yield Notice(
            "", f"Stacks are short, but the pool played at 100 bb: set the hands of {' and '.join(names)}."
        )


def _raising_everything(analysis: Analysis, job: Job | None) -> Iterator[Notice]:
    """A best response takes any edge with every hand, however thin, and no opponent would let it."""
    from engine.tree.view import view_of

    game, root = analysis.game, analysis.game.root
    raises = [at for at, child in enumerate(root.children) if child.move.do == "raise"]
    replies = [root.children[at] for at in raises if root.children[at].children]
    plays_on = bool(raises) and game.scenario.unfinished == "play on" and not game.spot.board
    meets_the_pool = plays_on or any(reply.spec.policy == "pool" for reply in replies)
    if root.spec.chooses_by != "best" or not meets_the_pool:
        return
    view = view_of(analysis, "", job=job)
    held = view.ranges[root.table.seat]
    assert held is not None and view.next is not None
    share = float(view.next.probabilities[raises].sum(axis=0) @ held / held.sum())
    if share > _WILD and np.count_nonzero(held) > _FEW_COMBOS:
        yield Notice(
            "",
            f"{game.scenario.names[root.table.seat]} raises {percent(share)} of hands here, since the pool "
            "never adjusts. The weakest gain little, and lose to a player who notices.",
        )


def _flat_folds(game: Game) -> Iterator[tuple[Node, Node, float]]:
    for node in game.decisions:
        if node.spec.policy == "frequency":
            for child, share in zip(node.children, frequencies(node.spec.actions), strict=True):
                if child.move.do == "fold" and share:
                    yield node, child, share


def _nuts_folded(analysis: Analysis, job: Job | None) -> Iterator[Notice]:
    from engine.tree.view import view_of

    game = analysis.game
    for node, fold, share in islice(_flat_folds(game), _FLAT_FOLDS_CHECKED):
        held = view_of(analysis, node.line, job=job).ranges[node.table.seat]
        assert held is not None
        nuts = np.flatnonzero(_nuts(game.spot.board, game.spot.dead, node.depth) & (held > 0))
        if len(nuts):
            example = "" if node.depth else f" ({combo_text(int(nuts[-1]))})"
            yield Notice(
                fold.line,
                f"{game.scenario.names[node.table.seat]} folds the nuts{example} {percent(share)} of the "
                "time: a flat frequency folds every hand alike. Use hands, such as best 60%, or the pool.",
            )


@lru_cache(maxsize=16)
def _nuts(board: Cards, dead: Cards, to_come: int) -> Bools:
    """The combos that nothing beats, on at least one way for `to_come` more cards to fall."""
    if not board:
        return np.greater(parse_range("random" if to_come else "AA"), 0)
    deck = sorted(set(range(52)) - {*board, *dead})
    boards = np.array([(*board, *cards) for cards in combinations(deck, to_come)])
    strengths = rank_boards(boards, np.arange(COMBOS)) * unblocked(dead)
    return np.asarray((strengths == strengths.max(axis=1, keepdims=True)).any(axis=0))
