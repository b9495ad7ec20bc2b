"""Sentences, units and headings. Nothing else in the engine imports these."""
