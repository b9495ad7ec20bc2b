"""Six jobs, done in the real window with mouse and keys alone."""
