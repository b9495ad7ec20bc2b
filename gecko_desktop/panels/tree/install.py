from functools import cache

from gecko_desktop.panels.study_tabs import built_later
from gecko_desktop.panels.takeaway.images import copy_image
from gecko_desktop.panels.tree.panel import TreePanel
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    panel = TreePanel(workbench)
    workbench.place("centre", panel)
    tree, commands = panel.tree, panel.commands
    builder = cache(built_later("tree.builder_dialog:BuilderDialog", workbench))

    workbench.add_action("Tree", "&Add an action…", tree.offer_actions, "Ctrl+I", 0)
    on_a_line = [
        workbench.add_action("Tree", "Change what the &player plays by…\tP", tree.offer_policies, order=1),
        workbench.add_action("Tree", "Re&name the line\tF2", tree.rename, order=2),
        workbench.add_action("Tree", "&Remove the line\tDel", lambda: commands.remove(tree.line), order=3),
    ]
    workbench.add_action("Tree", "&Build a tree…", lambda: builder().present(), "Ctrl+T", 10)
    workbench.add_action("Tree", "S&olve unfinished lines", commands.play_out, "Ctrl+Shift+T", 11)
    workbench.add_action("Tree", "&Expand below the line", tree.open_below, order=20)
    workbench.add_action("Tree", "&Collapse below the line", tree.close_below, order=21)

    def copy_answer() -> None:
        workbench.show_place(STUDY)
        copy_image(workbench, "the answer", panel)

    workbench.add_action("Edit", "Copy the &answer as an image", copy_answer, order=21)

    def follow_selection() -> None:
        for action in on_a_line:
            action.setEnabled(bool(tree.line))

    workbench.document.selection_changed.connect(follow_selection)
    follow_selection()
