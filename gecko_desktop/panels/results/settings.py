"""What start-up reads, before the place itself is imported."""

GRADING_SETTING = "results/grading"  # True while there is grading to take up again.
