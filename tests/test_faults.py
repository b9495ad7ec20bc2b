"""Faults that Gecko once had, each with its right values in `cases.json`."""

import csv
import json
from functools import reduce
from pathlib import Path

import pytest

FAULTS = Path(__file__).parent / "fixtures" / "faults"
CASES = json.loads((FAULTS / "cases.json").read_text("utf-8"))


def answer(gecko, case):
    """The JSON of the case's last step."""
    for name in case.get("import", ()):
        outcome = gecko("import", FAULTS / name, "--json")
    if "range" in case:
        outcome = gecko("range", (FAULTS / case["range"]).read_text("utf-8"), "--json")
    if "--csv" in case.get("command", ()):
        outcome = gecko(*case["command"])
        assert outcome.status == 0, outcome.err
        return {"rows": len(list(csv.DictReader(outcome.out.splitlines())))}
    if "command" in case:
        outcome = gecko(*case["command"], "--json")
    return outcome.json


def value_at(data, path):
    return reduce(lambda part, key: part[int(key) if isinstance(part, list) else key], path.split("."), data)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(gecko, case):
    data = answer(gecko, case)
    if "says" in case:
        (skipped,) = data["skipped"]
        assert case["says"] in skipped["reason"], case["why"]
    else:
        found = {path: value_at(data, path) for path in case["expect"]}
        assert found == pytest.approx(case["expect"], abs=0.005), case["why"]
