"""The shipped heads-up charts. `python -m engine.analysis.advice.chart_solving` rebuilds them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from engine.base.folders import resource
from engine.base.stored import refuse_newer

FORMAT = 1
CHARTS = resource("advisor", "heads-up-charts.json")
STACKS = range(15, 26)


@cache
def read_charts(path: Path = CHARTS) -> dict[str, Any]:
    """By stack in big blinds: its `exploitability`, and by line, each action's `to` and `hands`."""
    data = json.loads(path.read_text(encoding="utf-8"))
    refuse_newer(data["format"], FORMAT, str(path))
    charts: dict[str, Any] = data["stacks"]
    return charts
