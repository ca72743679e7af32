"""Set up a virtual environment in the checkout and run every check: python3 tests/run.py"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = VENV / ("Scripts" if os.name == "nt" else "bin") / "python"
BESIDE_THE_CORE = {"__main__.py", "keeps.py", "odds.py"}
CORE = [
    f"yahtzee_rules/{path.name}"
    for path in sorted(ROOT.glob("yahtzee_rules/*.py"))
    if path.name not in BESIDE_THE_CORE
]

STEPS = [
    ["pip", "install", "--quiet", "--editable", ".[dev]"],
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["coverage", "run", "-m", "pytest", "-q", "-m", "not slow", "tests/core"],
    ["coverage", "report", "--fail-under=100", *CORE],
    ["pytest", "-q", "-m", "slow", "tests/core"],
    ["pytest", "-q", "--ignore=tests/core"],
]

if __name__ == "__main__":
    if not VENV.exists():
        venv.create(VENV, with_pip=True)
    for step in STEPS:
        print("+", *step, flush=True)
        if status := subprocess.run([PYTHON, "-m", *step], cwd=ROOT, check=False).returncode:
            sys.exit(status)
