"""Makes the flop model from Gecko's own solves: `python -m engine.solver.preflop.flop_fit FOLDER`."""
