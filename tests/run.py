"""Set up a virtual environment in the checkout, and run the checks: python3 tests/run.py

That is lint, types and a test of every part. --all adds the exhaustive sweeps, the full solves,
the packaging, more examples for each property, and 100% branch coverage of the core.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
# It is written last, so an environment that was left half made has none.
INSTALLED = VENV / "installed.toml"
BESIDE_THE_CORE = {"__main__.py", "_keeps.py", "odds.py", "strategies.py"}
CORE = [
    str(path.relative_to(ROOT))
    for pattern in ("*.py", "_prose/*.py")
    for path in sorted(ROOT.glob(f"yahtzee_rules/{pattern}"))
    if path.name not in BESIDE_THE_CORE
]

LINT_AND_TYPES = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["lint-imports"],
    ["mypy"],
]
PYTEST = ["pytest", "-q", "-n", "auto", "--dist", "worksteal"]
QUICK_TESTS = [PYTEST]
# Tracing coverage would make the slow tests five times slower, so they run without it.
ALL_TESTS = [
    [*PYTEST, "--cov", "--cov-report=", "-m", "core and not slow"],
    ["coverage", "report", "--fail-under=100", *CORE],
    [*PYTEST, "-m", "slow or not core"],
]


def run(program, *arguments):
    print("+", program, *arguments, flush=True)
    if status := subprocess.run([BIN / program, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


def set_up():
    wanted = f"# {ROOT}\n" + (ROOT / "pyproject.toml").read_text("utf-8")
    is_whole = INSTALLED.exists() and any(path.exists() for path in BIN.glob("python*"))
    if not is_whole:
        venv.create(VENV, with_pip=True, clear=True)
    if not is_whole or INSTALLED.read_text("utf-8") != wanted:
        INSTALLED.unlink(missing_ok=True)
        run("python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        INSTALLED.write_text(wanted, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="run the slow tests too")
    wants_all = parser.parse_args().all
    os.environ["YAHTZEE_RULES_ALL_TESTS"] = "1" if wants_all else "0"
    set_up()
    for step in LINT_AND_TYPES + (ALL_TESTS if wants_all else QUICK_TESTS):
        run(*step)
