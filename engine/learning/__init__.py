"""Fitting models to real hands."""
