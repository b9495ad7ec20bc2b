"""The advisor's reasons, and how its advice was priced."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.scenario.estimates import plays_out
from engine.scenario.lines import parent_of
from engine.table.betting import PREFLOP, Do, chips_text
from engine.text.lines import opening

if TYPE_CHECKING:  # These load numba.
    from engine.analysis.advice.priced import Advice
    from engine.analysis.advice.reasons import Check, RuleResult, RuleTrace


def action_text(action: Do, to: float | None) -> str:
    return action if to is None else f"{'raise to' if action == 'raise' else action} {chips_text(to)}"


def check_text(check: "Check") -> str:
    relation = "is below" if check.below == check.passed else "is at least"
    return f"{check.figure} {check.value:.3f} {relation} {check.threshold:.3f}"


def why_not(trial: "RuleResult") -> str:
    failed = next((check for check in trial.checks if not check.passed), None)
    if failed and not trial.barred:
        return check_text(failed) + (" (the hard gate)" if "hard gate" in failed.terms else "")
    return trial.barred or "the chart leaves this hand out"


def reason(trace: "RuleTrace") -> str:
    trial = trace.decisive
    if trial.charted:
        plays = (f"{action_text(t.action, t.to)} ({t.share:.0%})" for t in trace.trials if t.share)
        return opening(f"{trial.rule}: {', '.join(plays)}.")
    if trial is not trace.fired:
        return f"No {trial.rule}: {why_not(trial)}."
    why = ", and ".join(map(check_text, trial.checks))
    return opening(f"{trial.rule}: {why or 'nothing else is allowed'}.")


def sampling_note(advice: "Advice") -> str:
    from engine.equity.strength import sampling_words

    street = advice.analysis.game.nodes[advice.line].move.before.street
    return sampling_words(advice.figures["error"], street == PREFLOP)


def pricing_notes(advice: "Advice") -> Iterator[str]:
    analysis, game, scenario = advice.analysis, advice.analysis.game, advice.analysis.scenario
    node, own = game.node(parent_of(advice.line)), game.nodes[advice.line].move
    advised = action_text(advice.verdict.action, advice.verdict.to)
    if advice.stands_in:
        listed = action_text(own.do, own.to)
        yield f"The tree has no {advised}, so the line {advice.line} ({listed}) stands in for it."
    if advice.added:
        note = f"The tree has nothing like {advised}, so it is priced as an added line"
        if own.aggressive:
            note += ": opponents fold or call by their models, or as is best for them if they have none"
        then = "is played out" if plays_out(scenario) else "checks down"
        yield f"{note}." if own.do == "fold" else f"{note}. The hand then {then}."
    yield from dict.fromkeys(
        f"{scenario.names[move.seat]}'s model narrows only the actions that play by it."
        for entry, move in zip(scenario.history, game.spot.history, strict=True)
        if scenario.players[move.seat].model and not entry.policy and entry.hands is None
        if move.seat != own.seat and move.seat in node.table.contenders
    )
    if analysis.exploitability is not None:
        yield f"The EVs rest on an equilibrium solved to {analysis.exploitability:.2f}% of the pot."
    early = (child.unfinished and child.spec.realisation is None for child in node.children)
    if node.table.street == PREFLOP and any(early) and not plays_out(scenario):
        yield "Lines that stop before the flop check down, so every hand realises all its equity."
