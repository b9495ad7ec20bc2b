"""One folder for each feature. Each has an `install.py` with `install(workbench)`."""
