"""Every example in the manual and the docstrings."""

import doctest
import importlib
import inspect
import re
import shlex
import subprocess
import sys
import typing
from pathlib import Path

import pytest

from yahtzee_rules.cli import main

from ..support import oracle
from ..support.commands import run
from ..tools import picture

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = sorted(ROOT.glob("yahtzee_rules/**/*.py"))
PUBLIC_MODULES = [
    "yahtzee_rules",
    "yahtzee_rules.sheets",
    "yahtzee_rules.game",
    "yahtzee_rules.odds",
    "yahtzee_rules.advice",
    "yahtzee_rules.environment",
    "yahtzee_rules.conformance",
    "yahtzee_rules.rulebook",
    "yahtzee_rules.strategies",
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def marks_for(page, example):
    is_advice = "--review" in example or "yahtzee-rules advise" in example
    needs_a_full_solve = is_advice or page.name in ("advice.md", "environment.md")
    return [pytest.mark.slow] if needs_a_full_solve else []


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def blocks(language):
    pattern = re.compile(f"(?ms)^```{language}\n(.*?)^```")
    return [
        pytest.param(block, id=f"{page.name} {number}", marks=marks_for(page, block))
        for page in PAGES
        for number, block in enumerate(pattern.findall(page.read_text("utf-8")), 1)
    ]


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


SESSIONS = [
    pytest.param(page, id=page.name, marks=marks_for(page, ""))
    for page in PAGES
    if ">>>" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", SESSIONS)
def test_sessions(page):
    result = doctest.testfile(str(page), False, optionflags=FLAGS, encoding="utf-8")
    assert result.attempted > result.failed == 0


@pytest.mark.parametrize("path", [p for p in SOURCES if ">>>" in p.read_text("utf-8")], ids=str)
def test_docstrings(path):
    result = doctest.testmod(importlib.import_module(module_name(path)))
    assert result.attempted > result.failed == 0


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_each_public_function_has_an_example(name):
    module = importlib.import_module(name)
    values = [getattr(module, public) for public in module.__all__]
    assert [f for f in filter(inspect.isfunction, values) if ">>>" not in f.__doc__] == []


def test_the_index_has_a_line_and_a_link_for_each_public_name():
    _, *sections = re.split(r"(?m)^## ", (ROOT / "docs/index.md").read_text("utf-8"))
    listed = {
        section.split()[0]: sorted(re.findall(r"(?m)^- \[`(\w+)`\]\(\S+\): \S", section))
        for section in sections
    }
    public = {name: sorted(importlib.import_module(name).__all__) for name in PUBLIC_MODULES}
    assert listed == public


def test_every_module_that_exports_names_is_in_the_index():
    exporting = [path for path in SOURCES if "\n__all__" in path.read_text("utf-8")]
    assert sorted(map(module_name, exporting)) == sorted(PUBLIC_MODULES)


@pytest.mark.slow
def test_the_picture_is_what_play_prints():
    assert picture.PICTURE.read_text("utf-8") == picture.picture()


def classes_given_by(value):
    """The classes in what a function returns, or in a class's public members."""
    if inspect.isfunction(value):
        yield from classes_in(typing.get_type_hints(value).get("return"))
    elif isinstance(value, property):
        yield from classes_given_by(value.fget)
    elif inspect.isclass(value):
        # Gymnasium's base classes import this name only for type checkers.
        hints = typing.get_type_hints(value, localns={"EnvSpec": object})
        for name, member in {**vars(value), **hints}.items():
            if not name.startswith("_") and name != "origin":
                is_method = inspect.isfunction(member) or isinstance(member, property)
                yield from classes_given_by(member) if is_method else classes_in(member)


def classes_in(hint):
    if inspect.isclass(hint):
        yield hint
    for part in typing.get_args(hint):
        yield from classes_in(part)


def test_the_types_that_users_are_given_are_exported():
    modules = list(map(importlib.import_module, PUBLIC_MODULES))
    public = [getattr(module, name) for module in modules for name in module.__all__]
    given = {found for value in public for found in classes_given_by(value)}
    ours = [found for found in given if found.__module__.startswith("yahtzee_rules")]
    assert len(ours) > 30
    assert [found for found in ours if found not in public] == []


@pytest.mark.parametrize("block", blocks("console"))
def test_commands(block, capsys):
    command, expected = block.split("\n", 1)
    assert main(shlex.split(command.removeprefix("$ yahtzee-rules "))) in (0, 1)
    printed = capsys.readouterr().out
    assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed


def test_the_readme_command_needs_nothing_installed():
    command = re.search(r"(?m)^python3 (-m .*?) +#", PAGES[0].read_text("utf-8"))[1]
    printed = subprocess.check_output([sys.executable, "-S", *command.split()], text=True)
    assert "Ben wins with 303" in printed


@pytest.mark.parametrize("program", blocks("python"))
def test_programs_run_and_type_check(program, tmp_path):
    path = tmp_path / "program.py"
    path.write_text(program, "utf-8")
    subprocess.run([sys.executable, "-m", "mypy", "--strict", path], check=True)
    # Only the two programs that ask for input are run below instead.
    if "input(" not in program:
        assert "Grand total" in output_of(program, [], tmp_path)


def output_of(program, lines, folder):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, input="\n".join(lines), text=True, cwd=folder)


def asking_programs():
    pad, against_computer = (b.values[0] for b in blocks("python") if "input(" in b.values[0])
    return {"pad": pad, "against the computer": against_computer}


def test_the_score_pad_keeps_a_game_over_two_sittings(tmp_path):
    pad = asking_programs()["pad"]
    turns = [f"{box} {oracle.points((2, 3, 4, 5, 5), box)}" for box in oracle.BOXES for _ in "ABCD"]
    first = ["fours", "fours 13", "full house 25", "undo", *turns[:20], "fix Ben fives 25", "quit"]
    printed = output_of(pad, first, tmp_path)
    assert "Keypad: 0 4 8 12 16 20" in printed
    assert "nearest: 12 or 16" in printed
    printed = output_of(pad, [*turns[20:], "fix Cy fives 25 0", "quit"], tmp_path)
    assert printed.endswith("Winners: Ben Cy\n")


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_the_score_pad_survives_a_kill_in_the_middle_of_a_save(tmp_path):
    pad = asking_programs()["pad"]
    output_of(pad, ["fours 12", "quit"], tmp_path)
    saved = (tmp_path / "pad.json").read_bytes()
    # The system kills a process that writes past this limit.
    limit = "import resource as r, signal as s; r.setrlimit(r.RLIMIT_FSIZE, (50, 50))\n"
    limit += "r.setrlimit(r.RLIMIT_CORE, (0, 0)); s.signal(s.SIGXFSZ, s.SIG_DFL)\n"
    with pytest.raises(subprocess.CalledProcessError, match="SIGXFSZ"):
        output_of(f"import yahtzee_rules.game\n{limit}{pad}", ["fives 15", "quit"], tmp_path)
    assert (tmp_path / "pad.json").read_bytes() == saved


def test_the_game_against_the_computer(tmp_path):
    opening = ["roll", "hint", "chance", "undo", "undo"]
    # An extra Yahtzee may be refused a box, so every box is tried in every round.
    rest = ["roll", *oracle.BOXES] * len(oracle.BOXES)
    printed = output_of(asking_programs()["against the computer"], opening + rest, tmp_path)
    assert re.search(r"Try: \w", printed)
    # The first roll was undone, and came up again.
    first, *later = re.findall(r"Dice: (\(\d.*?\))", printed)
    assert later[:3] == [first] * 3
    assert "Winners: " in printed


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("text", blocks("sheet"))
def test_the_layouts_to_copy_need_no_guess(text, tmp_path):
    (tmp_path / "sheet").write_text(text)
    result = run("score", tmp_path / "sheet", "--strict")
    assert (result.status, result.data["passed_over"], len(result.data["games"])) == (0, [], 1)
    assert [card["player"] for card in result.data["cards"]] == ["Ann", "Ben"]


@pytest.mark.parametrize("text", blocks("log"))
def test_the_logs_to_copy_need_no_guess(text, tmp_path):
    (tmp_path / "log").write_text(text)
    result = run("stats", tmp_path / "log", "--strict")
    wins = {player["player"]: player["wins"] for player in result.data["players"]}
    assert (result.status, result.data["games"], wins["Mum"], wins["Dad"]) == (0, 2, 1, 1)


def test_the_sheet_that_the_architecture_follows_is_the_example():
    sheet = (ROOT / "docs/examples/supper.csv").read_text("utf-8")
    assert sheet in (ROOT / "docs/architecture.md").read_text("utf-8")
