"""What the commands share, and `score`."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from yahtzee_rules.game import Game

from ..support import oracle

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
COMMAND = [sys.executable, "-m", "yahtzee_rules"]


def test_score_json(run):
    status, out, _ = run("score", "-", "--json", stdin="Game,Player,Aces,Twos,Total\n3,Ann,3,,4")
    data = json.loads(out)
    (card,) = data["cards"]
    assert (status, data["rules"], card["player"], card["game"]) == (1, "hasbro-2016", "Ann", "3")
    assert card["boxes"] == dict.fromkeys(oracle.BOXES) | {"aces": 3}
    sums = {"upper": 3, "upper_bonus": 0, "lower": 0, "yahtzee_bonus": 0, "grand_total": 3}
    assert (card["totals"], card["yahtzee_bonuses"]) == (sums, 0)
    assert [finding["code"] for finding in card["findings"]] == ["wrong_total"]


def test_a_bad_file_hides_no_others(run):
    status, out, err = run("score", "missing.csv", EXAMPLES / "game-night.csv")
    assert (status, err.count("\n")) == (2, 1)
    assert "missing.csv" in err
    assert "Ben wins with 303" in out


@pytest.mark.parametrize("form", ["json", "csv", "markdown"])
def test_output_reads_back(run, form):
    arguments = "--rules", "free-joker", "--format", form
    status, written, _ = run("score", EXAMPLES / "game-night.csv", *arguments)
    assert (status, run("score", "-", "--format", form, stdin=written)) == (0, (0, written, ""))


def test_odds_and_advice_json(run):
    odds = json.loads(run("odds", "23446", "--rolls-left=1", "--json")[1])["odds"][10]
    assert (odds["category"], odds["fraction"], odds["keep"]) == (
        "large_straight",
        "1/6",
        [2, 3, 4, 6],
    )
    card = ",".join(f"{box}=0" for box in oracle.BOXES[:-1])
    best = json.loads(run("advise", "12456", "--card", card, "--rolls-left=1", "--json")[1])
    assert best["options"][0]["keep"] == [4, 5, 6]
    assert best["options"][0]["expected_score"] == pytest.approx(15 + 2 * 3.5)
    assert json.loads(run("advise", "12456", "--card", card, "--json")[1])["rolls_left"] == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["judge", "full", "house", "22333"], "the dice come first"),
        (["moves", "4444"], "expected 5 dice"),
        (["judge", "44444", "lorge straight"], "did you mean Large Straight"),
        (["moves", "44444", "--card", "fours"], "expected BOX=POINTS"),
        (["moves", "44444", "--card", "4s=4, fours=8"], "Fours twice"),
        (["judge", "44444", "4s", "--card", "3s=10", "--rules=all"], "cannot hold 10"),
        (["odds", "44444", "--rules", "all"], "no edition"),
        (["judge", "44444", "yahtzee bonus"], "a box must be filled as well"),
        (["advise", "44444", "--card", "fours=filled"], "depends on the points in Fours"),
        (["moves", "44444", "--card", "bonuses=filled"], "expected BOX=POINTS"),
        (
            ["moves", "44444", "--card=y=filled", "--rules=wild-joker, joker_after_zero=false"],
            "whether Yahtzee holds 50 or 0",
        ),
        (["odds", "--rolls-left", "4"], "from 0 to 3"),
        (["score", "x", "--json", "--format=csv"], "disagree"),
        (["score", "\x1b[2J"], "\\x1b[2J"),
        (["replay", "nothing.json"], "nothing.json"),
        (["replay", EXAMPLES / "game-night.csv"], "not a saved game"),
        (["play"], "name the players"),
        (["play", "Ann", "Lee,", "Ben"], "'Ann Lee' could be one player or several"),
        (["play", "Ann", "--save", "no/such/folder.json"], "cannot save"),
        (["dance"], "--help"),
    ],
)
def test_unreadable_input_is_one_line_and_status_2(run, arguments, words):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_console_that_is_not_utf8(tmp_path):
    (tmp_path / "a.txt").write_text("Player: 太郎\naces: 3", "utf-8")

    def output(*arguments):
        env = os.environ | {"PYTHONIOENCODING": "ascii"}
        return subprocess.check_output([*COMMAND, *arguments], env=env, cwd=tmp_path, input=b"\n")

    assert b"\\u592a" in output("score", "a.txt")
    assert "太郎".encode() in output("score", "a.txt", "--format=csv")
    assert b"+-----+" in output("play", "Ann")
    assert b"####" in output("odds")


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "odds"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def saved(name="game.json"):
    return Game.from_json(Path(name).read_bytes())


def test_a_real_table_waits_for_no_solve():
    program = "from yahtzee_rules.cli import main; import sys\n"
    program += "main(['play', 'Ann', 'Ben', '--real-dice']); assert 'numpy' not in sys.modules"
    out = subprocess.check_output([sys.executable, "-c", program], input="4s 12\n", text=True)
    assert "of winning" not in out


def test_label_ignore_and_explain(run):
    sheet = ",Ann,Par\nFours,20,12\nYahtzee,50,0\nJoker,100,"
    assert run("score", "-", stdin=sheet)[0] == 1
    options = "--label", "Joker=yahtzee bonus", "--ignore", "Par", "--explain", "--json"
    status, out, err = run("score", "-", *options, stdin=sheet)
    assert (status, [card["totals"]["grand_total"] for card in json.loads(out)["cards"]]) == (
        0,
        [170],
    )
    assert "Joker    Yahtzee bonus" in err
    assert "column C (Par): it is headed 'Par'" in err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "line",
    ["score - <&-", "replay - <&-", "play A <&-", "odds >&-", "odds >/dev/full", "-h >/dev/full"],
)
def test_closed_and_full_streams(line):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_the_help_and_the_manual_give_the_same_exit_statuses(run):
    manual = (EXAMPLES.parent / "command.md").read_text("utf-8")
    in_manual = re.findall(r"(?m)^\| (\d+) \| (.*) \|$", manual)
    listing = run()[2].partition("exit status:")[2]
    in_help = re.findall(r"(\d+) (\D+)(?: |$)", " ".join(listing.split()))
    assert in_help == in_manual
    assert [status for status, _ in in_help] == ["0", "1", "2", "130", "141"]
