"""The package as it is built, installed and imported."""

import re
import subprocess
import sys
import tarfile
import venv
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from yahtzee_rules import Scorecard

from ..sheets.layouts import xlsx
from ..support import oracle

ROOT = Path(__file__).parents[2]


def test_importing_loads_only_the_core():
    code = "import sys, yahtzee_rules; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    on_demand = {"sheets", "game", "odds", "advice", "conformance", "rulebook", "cli"}
    on_demand |= {"numpy", "openpyxl", "pydantic", "hypothesis", "environment", "gymnasium"}
    assert "yahtzee_rules" in loaded
    assert on_demand.isdisjoint(part for name in loaded for part in name.split("."))


def test_the_reader_loads_the_game_only_for_a_saved_one():
    code = "import sys, yahtzee_rules.sheets; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "yahtzee_rules.sheets" in loaded
    assert "yahtzee_rules.game" not in loaded


def test_no_two_classes_share_a_name():
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("yahtzee_rules/**/*.py"))
    counts = Counter(re.findall(r"(?m)^class _?(\w+)", sources))
    assert (counts["Game"], [name for name in counts if counts[name] > 1]) == (1, [])


def test_a_card_is_under_1_kb():
    card = Scorecard(dict.fromkeys(oracle.BOXES, 0) | {"chance": 5})
    parts = [card, *(getattr(card, slot) for slot in Scorecard.__slots__)]
    assert sum(map(sys.getsizeof, parts)) < 1024


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="assumes a bin folder")
def test_the_wheel_works_with_no_other_package(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True)
    (wheel,), (sdist,) = tmp_path.glob("*.whl"), tmp_path.glob("*.tar.gz")
    with zipfile.ZipFile(wheel) as built, tarfile.open(sdist) as source:
        assert "yahtzee_rules/py.typed" in built.namelist()
        assert any(name.endswith("tests/support/oracle.py") for name in source.getnames())
    venv.create(tmp_path / "env", with_pip=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "--no-index", wheel], check=True)
    (tmp_path / "a.xlsx").write_bytes(xlsx([["Aces", 3]]))

    def run(*arguments):
        command = [tmp_path / "env/bin/yahtzee-rules", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert "Ben wins with 303" in run("score", ROOT / "docs/examples/game-night.csv").stdout
    assert "you may roll any die again" in run("rules", "reroll", "kept", "dice").stdout
    for arguments, extra in [(["score", "a.xlsx"], "openpyxl"), (["advise", "11666"], "numpy")]:
        done = run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert f"pip install {extra}" in done.stderr
    for module, library in [("strategies", "hypothesis"), ("environment", "gymnasium")]:
        command = [tmp_path / "env/bin/python", "-c", f"import yahtzee_rules.{module}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.stderr.endswith(f"pip install {library}\n")


@pytest.mark.slow
def test_a_default_pyinstaller_build_works(tmp_path):
    program = "from yahtzee_rules.cli import main\nraise SystemExit(main())"
    (tmp_path / "frozen.py").write_text(program)
    # Leaving the extras out only saves minutes.
    without = [f"--exclude-module={name}" for name in ("numpy", "matplotlib", "openpyxl")]
    build = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", *without, "frozen.py"]
    subprocess.run(build, cwd=tmp_path, check=True)

    def run(*arguments):
        command = [tmp_path / "dist/frozen/frozen", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True, input="quit\n")

    assert "Ben wins with 303" in run("score", ROOT / "docs/examples/game-night.csv")
    assert "you may roll any die again" in run("rules", "reroll", "kept", "dice")
    assert "Round 1 of 13" in run("play", "Ann")
