"""Moved to `engine.study.formats`."""

from engine.study.formats import *  # noqa: F403
