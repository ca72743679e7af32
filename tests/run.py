"""Set up a virtual environment in the checkout and run every check: python3 tests/run.py"""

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
BESIDE_THE_CORE = {"__main__.py", "odds.py"}
CORE = [
    str(path.relative_to(ROOT))
    for pattern in ("*.py", "wording/*.py")
    for path in sorted(ROOT.glob(f"yahtzee_rules/{pattern}"))
    if path.name not in BESIDE_THE_CORE
]

STEPS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["lint-imports"],
    ["mypy"],
    ["pytest", "-q", "-n", "auto", "--cov", "--cov-report=", "-m", "not slow", "tests/core"],
    ["coverage", "report", "--fail-under=100", *CORE],
    ["pytest", "-q", "-n", "auto", "--dist", "worksteal", "-m", "slow or not core"],
]


def run(program, *arguments):
    print("+", program, *arguments, flush=True)
    if status := subprocess.run([BIN / program, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


if __name__ == "__main__":
    wanted = f"# {ROOT}\n" + (ROOT / "pyproject.toml").read_text("utf-8")
    is_whole = INSTALLED.exists() and any(path.exists() for path in BIN.glob("python*"))
    if not is_whole:
        venv.create(VENV, with_pip=True, clear=True)
    if not is_whole or INSTALLED.read_text("utf-8") != wanted:
        INSTALLED.unlink(missing_ok=True)
        run("python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        INSTALLED.write_text(wanted, "utf-8")
    for step in STEPS:
        run(*step)
