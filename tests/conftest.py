import io
import os
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from yahtzee_rules.cli import main

from .support.effort import IS_FULL, examples

settings.register_profile(
    "seeded",
    examples(200),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """A run has a new cache of its own, which its workers and their commands inherit."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="yahtzee-tests-")
        config.add_cleanup(folder.cleanup)
        os.environ["YAHTZEE_RULES_CACHE"] = folder.name


@pytest.fixture(autouse=True)
def _use_cache_lasts_for_one_test(monkeypatch):
    monkeypatch.setattr("yahtzee_rules.advice.disk.chosen_folder", None)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.parent.name == "core":
            item.add_marker("core")
    asks_for_slow = "slow" in config.option.markexpr
    if not IS_FULL and not asks_for_slow:
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    return item.get_closest_marker("slow") is not None
