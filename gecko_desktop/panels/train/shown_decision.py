"""The decision that the user is looking at in Review or Study, as a question."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, cast

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.training.question import Deal
from gecko_desktop.shell.places import REVIEW, STUDY
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.review.grading import Graded


class _Reviewing(Protocol):
    """Review leads to Solve and Solve to Train, so importing it here would close a circle."""

    @property
    def shown(self) -> "Graded | None": ...


def shown_decision(workbench: Workbench) -> Callable[[Job], Deal] | None:
    """The work that makes the question. If there is no such decision, the user is told what to do."""
    place, analysis = workbench.places.current, workbench.results.analysis
    if place == REVIEW and (graded := cast(_Reviewing, workbench.show_place(REVIEW)).shown):

        def reviewed(_: Job) -> Deal:
            from engine.text.drills.graded import graded_deal

            return graded_deal(graded)

        return reviewed
    if place != STUDY or not analysis or not analysis.final:
        workbench.warn("Choose a decision in Review, or one that Study has finished working out.")
        return None
    selection = workbench.document.selection.within(analysis.game)
    node, combo = analysis.game.hero_decision(selection.line), analysis.game.spot.hand

    def studied(_: Job) -> Deal:
        from engine.text.drills.tree import TreeDrill

        if node is None or combo is None:
            raise InputError("Give the hero a decision, and cards under My hand, to ask about.")
        dealt = analysis.play.dealer.runouts.dealt(node.depth).shape[1]
        if len(selection.cards) < dealt:
            raise InputError("Choose the cards that come before this decision.")
        return TreeDrill(analysis.play, line=node.line).ask(node, selection.cards[:dealt], combo)

    return studied
