"""One folder for each feature. `features.py` lists them, and `study_tabs.py` lists Study's tabs."""
