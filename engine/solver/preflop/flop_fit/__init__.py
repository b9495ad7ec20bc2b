"""Makes the flop model from Gecko's own solves: `python -m engine.solver.preflop.flop_fit FOLDER`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would spin on the cores that ours need.
