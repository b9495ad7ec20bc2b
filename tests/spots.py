"""New spots as the window makes them, with their game solved."""

from engine.base.jobs import Job
from engine.edits.new_spot import SpotPlan, new_spot
from engine.solver.preflop.plan import USUAL_PLAN
from engine.solver.preflop.pots import preflop_of


def spot_of(**choices):
    plan = SpotPlan(**choices)
    return new_spot(plan, preflop_of(plan, Job())).scenario


def game_of(stacks, conditions):
    return USUAL_PLAN.for_spot(stacks, conditions).game
