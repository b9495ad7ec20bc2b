"""Fitting a population and its pool to real hands."""
