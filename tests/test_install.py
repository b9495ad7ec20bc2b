"""Quick checks of what an installed copy relies on. `packaging/check.py` tries a whole install."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from engine.base.compiled import kernel_folder

ROOT = Path(__file__).resolve().parents[1]

KERNEL = """
from engine.base.compiled import kernel
from engine.middle import (
    RAKE,
)

@kernel
def raked(pot):
    return pot - RAKE
"""


@pytest.fixture
def small_engine(tmp_path):
    """A copy of `engine.base` with one kernel, whose constant comes from two files away."""
    engine = tmp_path / "engine"
    shutil.copytree(ROOT / "engine" / "base", engine / "base")
    (engine / "__init__.py").touch()
    (engine / "sums.py").write_text(KERNEL)
    (engine / "middle.py").write_text("from engine import house\nRAKE = house.RAKE\n")
    (engine / "house.py").write_text("RAKE = 3\n")
    return engine


def raked(engine):
    """The kernel's answer in a new process, and whether its code came from the disk."""
    script = "from engine.sums import raked; print(raked(100), len(raked.stats.cache_hits))"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(engine.parent / "cache")}
    words = subprocess.check_output([sys.executable, "-Bc", script], cwd=engine.parent, env=environment)
    answer, hits = map(int, words.split())
    return answer, bool(hits)


def test_compiled_code_is_reused_until_a_source_that_it_reaches_changes(small_engine):
    assert raked(small_engine) == (97, False)
    (small_engine / "unrelated.py").write_text("RAKE = 4\n")
    assert raked(small_engine) == (97, True)
    (small_engine / "house.py").write_text("RAKE = 5\n")
    assert raked(small_engine) == (95, False)


def test_a_damaged_or_unwritable_cache_costs_only_a_compilation(small_engine):
    raked(small_engine)
    (file,) = (small_engine.parent / "cache").rglob("raked-*")
    code = file.read_bytes()
    file.write_bytes(code[: len(code) // 2] + bytes(64) + code[len(code) // 2 + 64 :])
    assert raked(small_engine) == (97, False)
    assert raked(small_engine) == (97, True)
    shutil.rmtree(small_engine.parent / "cache")
    (small_engine.parent / "cache").touch()
    assert raked(small_engine) == (97, False)


def test_old_versions_of_kernels_are_cleared_away(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    versions = tmp_path / "Gecko" / "kernels" / "engine.base.compiled"
    for day in range(6):
        (versions / str(day)).mkdir(parents=True)
        os.utime(versions / str(day), (0, day * 86400))
    assert kernel_folder.__wrapped__("engine.base.compiled").parent == versions
    assert sorted(folder.name for folder in versions.iterdir()) == ["3", "4", "5"]


def test_the_engine_has_no_relative_imports_for_the_fingerprint_to_miss():
    sources = (ROOT / "engine").rglob("*.py")
    assert [path for path in sources if re.search(r"^from \.", path.read_text("utf-8"), re.MULTILINE)] == []


def test_every_dependency_has_a_tested_version():
    def name(requirement):
        return re.match(r"[\w.-]*", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    pinned = {name(line) for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines()}
    assert {name(requirement) for group in groups for requirement in group} <= pinned


@pytest.mark.skipif(sys.platform != "linux", reason="the Linux installer")
def test_the_app_installs_for_one_user_and_goes_again(tmp_path):
    app, home = tmp_path / "app", tmp_path / "a home & 100%"
    shutil.copytree(ROOT / "packaging" / "linux", app)
    shutil.copy(ROOT / "resources" / "icon.svg", app / "gecko.svg")
    (app / "gecko").write_text("#!/bin/sh\necho started\n")
    (app / "gecko").chmod(0o755)
    share, environment = home / ".local/share", {"HOME": str(home), "PATH": os.environ["PATH"]}
    (share / "Gecko").mkdir(parents=True)
    (share / "Gecko/ranges.json").touch()

    subprocess.check_call(["sh", app / "install.sh"], env=environment)
    assert subprocess.check_output([home / ".local/bin/gecko"]) == b"started\n"
    program = str(share / "gecko-app/gecko").replace("%", "%%")
    assert f'Exec="{program}" %f\n' in (share / "applications/gecko.desktop").read_text("utf-8")

    subprocess.check_call(["sh", share / "gecko-app/install.sh", "--remove"], env=environment)
    assert [path for path in home.rglob("*gecko*") if not path.is_dir()] == []
    assert (share / "Gecko/ranges.json").exists()
