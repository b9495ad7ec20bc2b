"""Study's tabs, when each is offered, and the menu entries that belong to them."""

from collections.abc import Callable
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any

from engine.scenario.estimates import plays_out
from engine.scenario.game import Game
from gecko_desktop.panels.best_play.locking import Locking
from gecko_desktop.panels.breakevens.keeping import Keeping
from gecko_desktop.panels.history.stepping import step
from gecko_desktop.panels.pots.casebook import offer_casebook
from gecko_desktop.shell.layout import Relevance
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.glossary import GLOSSARY

_TIPS = {
    "Sensitivity": "Each action's EV as one input changes, or a map for two",
    "Break-evens": "How far each guess can move before the best action changes",
    "Combos": "Each hand's equity and EVs at the selected decision: which hands should bluff?",
    "Equity": "Each player's share of the pot at the selected line, and how it is spread through their range",
    "Next card": "What each turn or river does to the equities and the EV of the selected line",
    "Pots": "Each pot of the selected line, and how it is settled against each opposing hand",
    "Reads": "How each opponent differs from the pool",
    "Hand strength": "Which hands fold, call and raise, given how often the player does",
    "Best play": "Solve the tree, lock in a read, and see what exploiting it gains and risks",
    "Advisor": "What threshold rules advise for one hand, why, and what that costs.",
    "Player model": "How often a player takes each action, from a preset or from real hands.",
    "History": GLOSSARY["History"],
}


def install(workbench: Workbench) -> None:
    document = workbench.document

    def tab(title: str, panel: str, order: int, relevant: Relevance | None = None, **options: bool) -> None:
        build = built_later(panel, workbench)
        workbench.add_tab(title, build, order, relevant=relevant, tip=_TIPS[title], **options)

    def has_ranges(*_: object) -> bool:
        return not document.scenario.typed

    def has_next_card(*_: object) -> bool:
        board = document.game.spot.board
        return has_ranges() and len(board) < 5 and bool(board or document.selection.cards)

    def has_model(*_: object) -> bool:
        return any(player.model for player in document.scenario.players)

    def has_pool(*_: object) -> bool:
        choices = (*document.scenario.history, *(node.spec for node in document.game.decisions))
        return plays_out(document.scenario) or any(choice.policy == "pool" for choice in choices)

    tab("Sensitivity", "sensitivity.panel:SensitivityPanel", 10)
    tab("Break-evens", "breakevens.panel:BreakevensPanel", 20)
    tab("Combos", "combos.panel:CombosPanel", 30, has_ranges)
    tab("Equity", "equity.panel:EquityPanel", 40, has_ranges)
    tab("Next card", "next_card.panel:NextCardPanel", 50, has_next_card)
    tab("Pots", "pots.panel:PotsPanel", 60, lambda *_: _settles_unusually(document.game))
    tab("Reads", "review.reads:ReadsPanel", 65, has_pool)
    tab("Hand strength", "gate.panel:GatePanel", 70, lambda *_: _has_gate(document.game))
    tab("Best play", "best_play.panel:BestPlayPanel", 80, has_ranges)
    tab("Advisor", "advisor.panel:AdvisorPanel", 90, has_ranges, on_request=True)
    tab("Player model", "player_model.panel:PlayerModelPanel", 92, has_model)
    tab("History", "history.panel:HistoryPanel", 95, lambda scenario, _: bool(scenario.history))
    calculator = built_later("equity.calculator:Calculator", workbench)
    workbench.add_place("Equity", calculator, 32, "Hands or ranges against each other, on any board")
    _add_entries(workbench)


def plot_input(workbench: Workbench, address: str, second: bool = False, decision: str | None = None) -> None:
    panel: Any = workbench.show_tab("Sensitivity")
    panel.plot(address, second, decision)


def _add_entries(workbench: Workbench) -> None:
    def show_step(steps: int) -> None:
        workbench.show_tab("History")
        step(workbench.document, steps)

    def can_plot(address: str) -> bool:
        from engine.text.inputs import is_plottable

        return is_plottable(workbench.document.game, address)

    add, locking = workbench.add_action, Locking(workbench)
    fit_dialog = cache(built_later("gate.fitting:FitDialog", workbench))
    add("Tree", "Best play for &everyone", locking.free_all, "Ctrl+Shift+E", 60)
    add("Tree", "&Lock or unlock decision", locking.toggle, "Ctrl+L", 61)
    add("Study", "Ask the &advisor", lambda: workbench.show_tab("Advisor"), "Ctrl+Shift+A", 60)
    add("Study", "&Model a player", lambda: workbench.show_tab("Player model"), "Ctrl+Shift+M", 61)
    add("Study", "&Earlier in the history", lambda: show_step(-1), "Ctrl+[", 80)
    add("Study", "&Later in the history", lambda: show_step(1), "Ctrl+]", 81)
    add("Hands", "Fit a pool to my hands…", lambda: fit_dialog().present(), order=60)
    for text, second in (("Plot", False), ("Map with the plotted input", True)):
        workbench.add_number_action(text, partial(plot_input, workbench, second=second), can_plot)
    Keeping(workbench)
    offer_casebook(workbench)


def built_later(name: str, *arguments: object) -> Callable[[], Any]:
    """A panel's module is imported when it is first shown, which keeps plots and kernels out of start-up."""
    return lambda: resolve_name(f"gecko_desktop.panels.{name}")(*arguments)


def _settles_unusually(game: Game) -> bool:
    scenario = game.scenario
    return len(game.spot.table.contenders) > 2 or bool(scenario.side_pots or scenario.rake or scenario.icm)


def _has_gate(game: Game) -> bool:
    choices = (*game.scenario.history, *(node.spec for node in game.nodes.values()))
    return any(choice.policy == "gate" for choice in choices)
