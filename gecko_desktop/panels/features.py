"""Every feature of the window. Each has an `install(workbench)`."""

from gecko_desktop.panels.entry.install import install as entry
from gecko_desktop.panels.hands.install import install as hands
from gecko_desktop.panels.home.install import install as home
from gecko_desktop.panels.new_spot.install import install as new_spot
from gecko_desktop.panels.range.install import install as range_grid
from gecko_desktop.panels.results.install import install as results
from gecko_desktop.panels.review.install import install as review
from gecko_desktop.panels.scenario.install import install as scenario
from gecko_desktop.panels.solver.install import install as solver
from gecko_desktop.panels.study_tabs import install as study_tabs
from gecko_desktop.panels.takeaway.install import install as takeaway
from gecko_desktop.panels.tournament.install import install as tournament
from gecko_desktop.panels.train.install import install as train
from gecko_desktop.panels.tree.install import install as tree

FEATURES = (
    study_tabs,
    entry,
    hands,
    home,
    new_spot,
    range_grid,
    results,
    review,
    scenario,
    solver,
    takeaway,
    tournament,
    train,
    tree,
)
