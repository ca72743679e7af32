"""Solved tables between runs: they save the solving, and never change an answer."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from yahtzee_rules import Category, Rules, Scorecard, YahtzeeError, advice
from yahtzee_rules.advice import choices, disk, outlooks, solver
from yahtzee_rules.advice.recent import Recent
from yahtzee_rules.cli import main, usual_cache_folder

ROOT = Path(__file__).parents[2]
VARIABLE = "YAHTZEE_RULES_CACHE"
# The upper section and Chance are open. That is large enough to be kept, and quick to solve.
BOXES = dict.fromkeys(list(Category)[6:11], 0) | {Category.YAHTZEE: 50}
CARD = Scorecard(BOXES)
ADVISE = ["advise", "66666", "--json", "--card", ",".join(f"{b}={n}" for b, n in BOXES.items())]
LATE = Scorecard(dict.fromkeys(list(Category)[:9], 0))


def start_afresh():
    solver.SOLVERS.clear()
    outlooks.SPREADS.clear()
    choices.turn_at.cache_clear()


def in_a_new_run(card=CARD):
    """The advice, and whether anything had to be solved for it."""
    start_afresh()
    calls = []
    options = advice.advise(card, "66666", 2, progress=lambda *call: calls.append(call))
    return options, bool(calls)


@pytest.fixture
def right():
    advice.use_cache(None)
    return in_a_new_run()[0]


@pytest.fixture
def folder(right, tmp_path):
    start_afresh()
    advice.use_cache(tmp_path / "cache")
    yield tmp_path / "cache"
    start_afresh()


@pytest.fixture
def table(folder):
    in_a_new_run()
    (path,) = folder.iterdir()
    return path


def command(folder, *, cwd=ROOT, prelude=""):
    program = f"{prelude}\nfrom yahtzee_rules.cli import main\nmain({ADVISE})"
    environment = os.environ | {VARIABLE: str(folder)}
    return subprocess.Popen(
        [sys.executable, "-c", program], env=environment, cwd=cwd, stdout=subprocess.PIPE
    )


def scores_from(process):
    return [option["expected_score"] for option in json.loads(process.communicate()[0])["options"]]


def test_a_second_run_solves_nothing(folder, right):
    assert [in_a_new_run(), in_a_new_run()] == [(right, True), (right, False)]


def test_a_late_card_never_goes_to_the_disk(folder):
    assert (in_a_new_run(LATE)[1], folder.exists()) == (True, False)


def test_what_was_solved_before_the_folder_was_named_is_kept_too(right, tmp_path):
    advice.use_cache(tmp_path)
    assert in_a_new_run() == (right, False)


def test_a_run_adds_to_what_others_have_kept(table):
    other = Scorecard(dict.fromkeys(list(Category)[7:12], 0) | {"chance": 5})
    assert in_a_new_run(other)[1]
    assert (in_a_new_run()[1], in_a_new_run(other)[1]) == (False, False)


def with_a_bit_flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


DAMAGE = {
    "empty": lambda data: b"",
    "cut in the seal": lambda data: data[:9],
    "cut by a byte": lambda data: data[:-1],
    "longer": lambda data: data + b"\0",
    "in the seal": lambda data: with_a_bit_flipped(data, 0),
    "in a header": lambda data: with_a_bit_flipped(data, 50),
    "in a value": lambda data: with_a_bit_flipped(data, 168),
    "at the end": lambda data: with_a_bit_flipped(data, len(data) - 1),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_solved_again_and_mended(table, right, damage):
    table.write_bytes(DAMAGE[damage](table.read_bytes()))
    assert [in_a_new_run(), in_a_new_run()] == [(right, True), (right, False)]


def test_a_pickle_is_not_opened_even_with_the_right_seal(table, right):
    contents = pickle.dumps(Trap())
    table.write_bytes(disk._digest(CARD.rules.name, contents) + contents)
    assert [in_a_new_run(), in_a_new_run()] == [(right, True), (right, False)]


def test_a_file_for_other_rules_is_noticed_by_its_seal_alone(table, right, monkeypatch):
    in_a_new_run(CARD.with_rules(Rules(yahtzee_bonus=101)))
    (other,) = set(table.parent.iterdir()) - {table}
    other.replace(table)
    monkeypatch.setattr(solver.Solver, "_agrees_with", lambda *_: True)
    assert in_a_new_run() == (right, True)


def test_source_that_changes_under_a_running_process_does_not_seal_its_files(
    folder, right, tmp_path
):
    shutil.copytree(ROOT / "yahtzee_rules", tmp_path / "copy/yahtzee_rules")
    edit = "import yahtzee_rules.advice\nprint('# newer', file=open('yahtzee_rules/joker.py', 'a'))"
    assert scores_from(command(folder, cwd=tmp_path / "copy", prelude=edit))
    assert in_a_new_run() == (right, False)


def test_what_is_written_while_a_thread_solves_has_no_gaps(right):
    class BeingSolved(np.ndarray):
        """Values that another thread fills in, just after the first look at them."""

        def __getitem__(self, states):
            seen = np.asarray(self)[states]
            np.asarray(self)[:] = solved
            return seen

    solved, racing = solver.solver_for(CARD.rules)._values, solver.Solver(CARD.rules)
    racing._values = racing._values.view(BeingSolved)
    written = np.asarray(racing._snapshot())
    assert np.array_equal(written, solved, equal_nan=True)


def test_a_file_from_other_source_code_is_not_used(folder, right, tmp_path):
    shutil.copytree(ROOT / "yahtzee_rules", tmp_path / "copy/yahtzee_rules")
    joker = tmp_path / "copy/yahtzee_rules/joker.py"
    joker.write_text(joker.read_text("utf-8").replace("_OF_A_KIND, _LOWER", "_LOWER"), "utf-8")
    assert scores_from(command(folder, cwd=tmp_path / "copy"))
    assert len(list(folder.iterdir())) == 1
    assert in_a_new_run() == (right, True)


def test_other_values_from_the_same_source_are_noticed(folder, right, monkeypatch):
    turn_values = solver.turn_values
    with monkeypatch.context() as patch:
        patch.setattr(solver, "turn_values", lambda rolls: turn_values(rolls) + 1e-6)
        assert in_a_new_run()[0] != right
    assert [in_a_new_run(), in_a_new_run()] == [(right, True), (right, False)]


def test_a_filled_folder_works_read_only(table, right, monkeypatch):
    # Modes do not stop the root user, so every way of changing the folder is refused instead.
    def refuse(*_, **__):
        raise PermissionError

    for name in ("utime", "mkdir", "replace", "unlink"):
        monkeypatch.setattr(os, name, refuse)
    open_file = Path.open

    def open_only_to_read(path, mode="r", *rest, **options):
        return open_file(path, mode, *rest, **options) if "r" in mode else refuse()

    monkeypatch.setattr(Path, "open", open_only_to_read)
    assert in_a_new_run() == (right, False)
    assert in_a_new_run(CARD.with_rules("no-joker"))[1]
    assert list(table.parent.iterdir()) == [table]


def test_a_file_that_cannot_be_removed_does_not_stop_the_writing(table, right, monkeypatch):
    stuck = table.rename(table.with_suffix(".1234.draft"))
    os.utime(stuck, (0, 0))
    unlink = Path.unlink

    def unlink_the_others(path, **options):
        if path == stuck:
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", unlink_the_others)
    assert [in_a_new_run(), in_a_new_run()] == [(right, True), (right, False)]


def test_a_folder_that_cannot_be_used_costs_only_time(table, right):
    table.unlink()
    table.mkdir()
    assert in_a_new_run() == (right, True)
    assert list(table.parent.iterdir()) == [table]
    (table / "file").write_text("mine")
    advice.use_cache(table / "file")
    assert in_a_new_run() == (right, True)
    assert (table / "file").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="makes a link")
def test_a_link_in_a_shared_folder_is_not_written_through(table, right, tmp_path):
    (tmp_path / "mine").write_text("mine")
    table.unlink()
    table.symlink_to(tmp_path / "mine")
    assert in_a_new_run() == (right, True)
    assert (tmp_path / "mine").read_text() == "mine"


def test_racing_processes_leave_one_sound_file(folder, right):
    scores = [option.expected_score for option in right]
    assert list(map(scores_from, [command(folder) for _ in range(3)])) == [scores] * 3
    assert (len(list(folder.iterdir())), in_a_new_run()) == (1, (right, False))


def test_the_draft_of_a_killed_process_is_ignored_and_later_removed(folder, right):
    die = "import os; os.replace = lambda *_: os._exit(9)"
    assert command(folder, prelude=die).communicate()[0] == b""
    (draft,) = folder.iterdir()
    os.utime(draft, (0, 0))
    assert in_a_new_run() == (right, True)
    assert [path.suffix for path in folder.iterdir()] == [".bin"]


def test_the_limit_removes_what_was_used_longest_ago_and_only_its_own(table, monkeypatch):
    limit = int(2.5 * table.stat().st_size)
    monkeypatch.setattr(disk, "_MOST_BYTES", limit)
    others = [table.with_name(name) for name in ("notes.bin", "yahtzee-values-1.bin", "x.draft")]
    for path in others:
        path.write_text("mine")
    second, third = (CARD.with_rules(Rules(upper_bonus=bonus)) for bonus in (36, 37))
    in_a_new_run(second)
    for path in table.parent.iterdir():
        os.utime(path, (0, 0))
    in_a_new_run(CARD)
    in_a_new_run(third)
    assert sum(path.stat().st_size for path in table.parent.iterdir()) < limit
    assert [in_a_new_run(card)[1] for card in (CARD, third, second)] == [False, False, True]
    assert [path.read_text() for path in others] == ["mine"] * 3


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="uses the folders of Linux")
def test_only_the_command_has_a_cache_unasked(tmp_path):
    def files_after(program, **variables):
        environment = {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT), **variables}
        subprocess.check_output([sys.executable, "-Bc", program], env=environment, cwd=tmp_path)
        return {str(path.parent.relative_to(tmp_path)) for path in tmp_path.rglob("*.bin")}

    library = f"from yahtzee_rules import *\nfrom yahtzee_rules.advice import *\nadvise({CARD!r}"
    library += ", '66666', 2)"
    the_command = f"from yahtzee_rules.cli import main\nmain({ADVISE})"
    assert files_after(library) == files_after(the_command, **{VARIABLE: ""}) == set()
    assert files_after(the_command) == {".cache/yahtzee-rules"}
    assert files_after(library, **{VARIABLE: "~/mine"}) == {".cache/yahtzee-rules", "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX paths")
@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {}, "/home/ann/.cache/yahtzee-rules"),
        ("linux", {"XDG_CACHE_HOME": "/var/ann"}, "/var/ann/yahtzee-rules"),
        ("linux", {"XDG_CACHE_HOME": "relative"}, "/home/ann/.cache/yahtzee-rules"),
        ("darwin", {}, "/home/ann/Library/Caches/yahtzee-rules"),
        ("win32", {"LOCALAPPDATA": "/Ann/Local"}, "/Ann/Local/yahtzee-rules"),
        ("win32", {}, ""),
    ],
)
def test_the_usual_folder(monkeypatch, platform, variables, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(os, "environ", {"HOME": "/home/ann", **variables})
        found = usual_cache_folder()
    assert found == expected


def test_use_cache_overrides_the_variable_and_the_command(right, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    start_afresh()
    assert (main(ADVISE), list(tmp_path.iterdir())) == (0, [])
    with pytest.raises(YahtzeeError, match="folder is"):
        advice.use_cache("a\0b")


def test_memory_keeps_what_was_used_last_within_both_limits():
    recent = Recent(most_values=3, most_bytes=10)
    for key in "abc":
        recent.add(key, key.upper(), size=2)
    assert (recent.get("a"), recent.add("b", "another")) == ("A", "B")
    recent.add("d", "D", size=2)
    assert dict(recent.items()) == {"a": "A", "c": "C", "d": "D"}
    recent.add("e", "E", size=7)
    assert dict(recent.items()) == {"d": "D", "e": "E"}
