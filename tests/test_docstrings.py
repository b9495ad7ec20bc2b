"""The examples in the source's docstrings give what they say."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("engine", "gecko_desktop")
    for path in (ROOT / package).rglob("*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_run(module):
    found = import_module(module)
    failed, tried = doctest.testmod(found)
    assert not failed
    # Doctest would pass over an example in a place where it does not look, such as a kernel.
    assert tried == Path(found.__file__).read_text(encoding="utf-8").count(">>> ")
