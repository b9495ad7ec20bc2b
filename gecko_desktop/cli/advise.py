"""`gecko advise`: the advisor's action for one hand, why, and what it costs."""

import argparse
from typing import Any

from engine.analysis.advice.decision import advised_line
from engine.analysis.advice.priced import Advice, advise
from engine.cards.combos import combo_text, parse_combo
from engine.cards.deck import parse_cards
from engine.scenario.file import load_scenario
from engine.scenario.game import build_game
from engine.scenario.settings.advisor import SHIPPED, load_config
from engine.text.advice import action_text, pricing_notes, reason, sampling_note, why_not
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.output import print_json, print_table
from gecko_desktop.cli.strength import print_figures


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a scenario with ranges")
    parser.add_argument("--hand", required=True, metavar="CARDS", help="the hand of the player to act")
    parser.add_argument("--line", help="advise whoever acts after it; default: the hero's first decision")
    parser.add_argument("--cards", default="", help="for a line below a deal, the cards that came, in order")
    parser.add_argument("--config", metavar="NAME_OR_TOML", help=f"{', '.join(SHIPPED)}, or a file")


def run(arguments: argparse.Namespace) -> None:
    scenario = load_scenario(arguments.file)
    hand, cards = read(parse_combo, arguments.hand, "--hand"), read(parse_cards, arguments.cards, "--cards")
    config = None if arguments.config is None else read(load_config, arguments.config, "--config")
    line = advised_line(build_game(scenario)) if arguments.line is None else arguments.line
    advice = advise(scenario, hand, line, config=config, cards=cards)
    if arguments.json:
        print_json(_report(advice))
    else:
        _print(advice)


def _report(advice: Advice) -> dict[str, Any]:
    verdict = advice.verdict
    return {
        **advice.figures,
        "exact": not sampling_note(advice) and advice.ev_error == 0,
        "action": verdict.action,
        "to": verdict.to,
        "reason": reason(verdict),
        "ev_loss": advice.ev_loss,
        "ev_loss_error": advice.ev_error,
        "player": advice.player,
        "line": advice.line,
        "best": advice.best,
        "ev": dict(advice.evs),
        "notes": tuple(pricing_notes(advice)),
    }


def _print(advice: Advice) -> None:
    verdict = advice.verdict
    action = action_text(verdict.action, verdict.to) + (" (all in)" if verdict.all_in else "")
    print(f"{advice.player} with {combo_text(advice.hand)}: {action}")
    print(reason(verdict))
    error = advice.ev_error
    sampled = " (sampled)" if error is None else f" ± {error:.3f}" if error else ""
    against = f"against {advice.best}" if advice.ev_loss else "as no listed action is better"
    print(f"EV loss: {advice.ev_loss:.3f}{sampled}, {against}.", *pricing_notes(advice), "", sep="\n")
    print_figures(advice.figures, sampling_note(advice))
    print()
    rows = []
    for trial in verdict.trials:
        outcome = f"followed {trial.share:.0%}" if trial.share else why_not(trial)
        rows.append((trial.rule, outcome))
        for check in trial.checks if not trial.barred else ():
            terms = ", ".join(f"{name} {term:+.3f}" for name, term in check.terms.items())
            rows.append(("", f"  {check.figure} threshold {check.threshold:.3f}: {terms}"))
    print_table(("rule", "outcome"), rows, text_columns=2)
    print()
    marks = {advice.best: "best", advice.line: "advised"}
    evs = [(line, marks.get(line, ""), f"{ev:.3f}") for line, ev in advice.evs.items()]
    print_table(("line", "", "EV"), evs, text_columns=2)
