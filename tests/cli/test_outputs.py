"""Nothing that the command writes destroys anything, and it copes with odd systems."""

import errno
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from yahtzee_rules.cli import main
from yahtzee_rules.cli.files import games
from yahtzee_rules.game import Game

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
COMMAND = shlex.join([sys.executable, "-m", "yahtzee_rules"])
NIGHT = (EXAMPLES / "game-night.csv").read_bytes()
OUTPUTS = [
    *(("score", form) for form in ("csv", "md", "json", "txt", "html", "xlsx")),
    *(("stats", form) for form in ("csv", "md", "xlsx", "png", "svg", "html")),
]
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    Path("jan.csv").write_bytes(NIGHT)
    shutil.copy(EXAMPLES / "disputed.csv", "feb.csv")

    def run(line, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), "utf-8"))
        return main(shlex.split(line)), *capsys.readouterr()

    return run


def new_files():
    return sorted(set(os.listdir()) - {"jan.csv", "feb.csv"})


def failing(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_hand_kept_file_is_kept_under_a_free_name(run):
    by_hand = Path("feb.csv").read_bytes()
    Path("feb-1.csv").write_text("taken")
    status, _, err = run("score --output feb.csv jan.csv")
    assert (status, Path("feb-2.csv").read_bytes()) == (0, by_hand)
    assert (Path("feb-1.csv").read_text(), err.count("kept as feb-2.csv")) == ("taken", 1)
    assert Path("feb.csv").read_text("utf-8-sig").startswith("Player,")


def test_a_saved_game_and_a_piped_file_are_kept(run):
    Path("game.json").write_text(saved := Game(["Ann"]).to_json())
    run("score jan.csv --output game.json")
    run("score - --output jan.csv", stdin=NIGHT)
    assert (Path("game-1.json").read_text(), Path("jan-1.csv").read_bytes()) == (saved, NIGHT)


@pytest.mark.parametrize(("command", "form"), OUTPUTS)
def test_a_file_that_differs_is_kept_unless_forced(run, monkeypatch, command, form):
    output = Path(f"out.{form}")
    line = f"{command} jan.csv --output {output}"
    assert run(line)[2] == ""
    first = output.read_bytes()
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert (run(line)[2], new_files()) == ("", [output.name])
    # One byte differs, and the size does not.
    output.write_bytes(edited := first[:-1] + b"!")
    assert f"kept as out-1.{form}" in run(line)[2]
    assert (Path(f"out-1.{form}").read_bytes(), output.read_bytes()) == (edited, first)
    output.write_bytes(edited)
    assert (run(f"{line} --force")[2], output.read_bytes(), len(new_files())) == ("", first, 2)


@pytest.mark.parametrize("command", ["score", "stats"])
def test_an_input_is_not_replaced_even_by_force(run, command):
    Path("feb.csv").write_bytes(unreadable := "Zoë".encode("cp1252"))
    for name in ("jan.csv", "feb.csv"):
        assert "is an input" in run(f"{command} jan.csv feb.csv --output {name} --force")[2]
    assert (Path("jan.csv").read_bytes(), Path("feb.csv").read_bytes()) == (NIGHT, unreadable)


@needs_a_shell
def test_a_csv_file_has_a_byte_order_mark_and_a_pipe_has_none(run):
    Path("jan.csv").write_bytes(NIGHT.replace(b"Ann", "Zoë".encode()))
    run("score jan.csv --output a.csv")
    run("stats jan.csv --output b.csv")
    line = f"{COMMAND} score jan.csv --format csv"
    subprocess.run(f"{line} > c.csv; {line} >> c.csv; {line} | cat > piped.csv", shell=True)
    for name in ("a.csv", "b.csv", "c.csv"):
        text = Path(name).read_text("utf-8")
        assert (text[:7], text.count("\ufeff"), "Zoë" in text) == ("\ufeffPlayer", 1, True)
    assert Path("piped.csv").read_text("utf-8").startswith("Player")


@pytest.mark.parametrize("line", ["score out.html", "score out.txt", "stats out.html"])
def test_a_page_gives_only_the_names_of_its_files(run, tmp_path, line):
    folder = tmp_path / "Ann's <secret>"
    folder.mkdir()
    for name in ("jan.csv", "feb.csv"):
        Path(name).rename(folder / name)
    run(f"score {shlex.quote(str(folder / 'jan.csv'))} --output copy.json")
    command, output = line.split()
    run(f"{command} copy.json {shlex.quote(str(folder / 'feb.csv'))} --output {output}")
    page = Path(output).read_text("utf-8")
    assert ("jan.csv" in page, "feb.csv" in page, "secret" in page) == (True, True, False)


def test_the_name_of_a_source_cannot_change_the_markup(run):
    run("score jan.csv --output copy.json")
    Path("copy.json").write_text(Path("copy.json").read_text().replace("jan.csv", "/td"))
    run("score copy.json --output out.html")
    page = Path("out.html").read_text()
    assert page.count("<td>") == page.count("</td>") > 0


@needs_a_shell
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["--format csv > out.csv", "--output out.xlsx"])
def test_a_disk_that_fills_up_is_one_error(run, line, unbuffered):
    files = "jan.csv " * 20
    done = subprocess.run(
        f"ulimit -f 2; {COMMAND} score {files} {line}",
        shell=True,
        capture_output=True,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("form", ["csv", "md", "json", "txt", "xlsx"])
def test_a_report_that_is_an_input_is_never_replaced(run, form):
    run(f"score jan.csv --output out.{form}")
    assert "is an input" in run(f"score out.{form} --output out.{form}")[2]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_changes_nothing(run, monkeypatch, step):
    run("score jan.csv --output out.csv")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    monkeypatch.setattr(os, step, failing(errno.ENOSPC))
    for line in ("score feb.csv --output out.csv", "score feb.csv --output jan.csv"):
        status, _, err = run(line)
        assert (status, "cannot write: No space left" in err) == (2, True)
    assert run("blank --output card.html")[0] == 2
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


def test_the_old_file_comes_back_if_the_new_cannot_take_its_name(run, monkeypatch):
    replace = os.replace

    def all_but_drafts(source, target):
        return failing(errno.EIO)() if source.suffix == ".tmp" else replace(source, target)

    monkeypatch.setattr(os, "replace", all_but_drafts)
    assert run("score feb.csv --output jan.csv")[0] == 2
    assert (Path("jan.csv").read_bytes(), new_files()) == (NIGHT, [])


def test_blank_replaces_only_an_empty_file(run):
    Path("card.html").touch()
    assert run("blank Ann --output card.html")[0] == 0
    status, _, err = run("blank Ben --output card.html")
    assert (status, "choose another name" in err) == (2, True)
    assert ("Ann" in Path("card.html").read_text(), new_files()) == (True, ["card.html"])
    assert run("blank Ben, Cy --output card.html --force")[0] == 0
    assert "<th>Ben</th><th>Cy</th>" in Path("card.html").read_text()


@needs_a_shell
def test_a_link_a_mode_and_a_device_are_respected(run):
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    Path("nothing.csv").symlink_to(os.devnull)
    for name in ("link.csv", "nothing.csv"):
        assert (run(f"score jan.csv --output {name}")[0], Path(name).is_symlink()) == (0, True)
    assert (Path("real.csv").stat().st_mode & 0o777, "Ben" in Path("real.csv").read_text()) == (
        0o600,
        True,
    )
    Path("feb.csv").chmod(0o444)
    assert "read-only" in run("score jan.csv --output feb.csv")[2]


@pytest.mark.parametrize(
    ("number", "status", "words"),
    [
        (errno.ENOLCK, 0, ""),
        (errno.EOPNOTSUPP, 0, ""),
        (errno.EAGAIN, 2, "another yahtzee-rules play"),
        (errno.EACCES, 2, "another yahtzee-rules play"),
        (errno.EIO, 2, "cannot save: Input/output error"),
    ],
)
def test_errors_from_locking_are_told_apart(run, monkeypatch, number, status, words):
    monkeypatch.setattr(games, "_lock", failing(number))
    result = run("play Ann --save game.json", stdin=b"\n")
    assert (result[0], words in result[2], Path("game.json").exists()) == (status, True, not status)


@pytest.mark.parametrize(("blocks", "status"), [(3, 0), (100, 2)])
def test_a_file_that_is_held_for_a_moment_is_waited_for(run, monkeypatch, blocks, status):
    attempts = iter([failing(errno.EACCES)] * blocks + [os.replace])
    monkeypatch.setattr(os, "replace", lambda source, target: next(attempts)(source, target))
    result = run("score jan.csv --output out.csv")
    assert (result[0], "has it open" in result[2]) == (status, bool(status))
    assert new_files() == ([] if status else ["out.csv"])


def test_files_without_numbers_are_told_apart_by_name(run, monkeypatch):
    stat = os.stat

    def unnumbered(*arguments, **options):
        mode, _, *rest = stat(*arguments, **options)
        return os.stat_result([mode, 0, *rest])

    monkeypatch.setattr(os, "stat", unnumbered)
    assert run("score jan.csv --output feb.csv")[0] == 0
    assert "is an input" in run("score jan.csv --output ./jan.csv")[2]


@pytest.mark.parametrize("command", ["score", "stats"])
def test_a_pattern_that_the_shell_left_is_expanded(run, command):
    assert run(f"{command} *.csv") == run(f"{command} feb.csv jan.csv")
    assert "is an input" in run(f"{command} *.csv --output jan.csv")[2]
    assert "*.tsv: cannot be opened" in run(f"{command} *.tsv")[2]
    Path("jan.csv").rename("[2024] jan.csv")
    assert run(f"{command} '[2024] ???.csv'")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig"])
def test_verify_reads_what_powershell_writes(run, encoding):
    answers = run("cases --rules forced-joker")[1].replace("\n", "\r\n")
    status, out, _ = run("verify - --json", stdin=answers.encode(encoding))
    assert (status, json.loads(out)["rules"]) == (0, "forced-joker")


@needs_a_shell
@pytest.mark.parametrize("errors", ["2>&-", "2</dev/null"])
def test_without_standard_error_the_output_is_whole(run, errors):
    boxes = "1s=3,2s=6,3s=9,4s=12,5s=15,6s=18,3k=0,4k=0,fh=0,ss=0,ls=0,yahtzee=0"
    for line in ("score jan.csv gone.csv --format csv --explain", f"advise 11666 --card {boxes}"):
        done = subprocess.run(f"{COMMAND} {line} {errors}", shell=True, capture_output=True)
        assert (done.returncode, done.stdout.decode()) == run(line)[:2]


def test_play_and_replay_cut_long_names(run):
    long = "Wolfeschlegel" * 20
    played = run(f"play {long} Ben --real-dice --save game.json", stdin=b"fours 12\nresign\n")
    for status, out, _ in (played, run("replay game.json --rules no-joker")):
        assert (status, long[:37] + "..." in out, long[:41] in out) == (0, True, False)


@pytest.mark.parametrize("year", ["0001", "9999"])
def test_a_chart_survives_an_absurd_date(run, year):
    days = [f"{year}-01-01", f"{year}-12-31", "2024-01-01", "2024-02-01"]
    rows = [f"{day},{250 - 17 * at},{190 + 9 * at * at}\n" for at, day in enumerate(days)]
    Path("log.csv").write_text("Date,Mum,Dad\n" + "".join(rows))
    assert run("stats log.csv --output chart.png")[0] == 0


def test_a_chart_ignores_the_settings_of_matplotlib(run):
    Path("matplotlibrc").write_text("text.usetex: True\nfont.family: No Such Font")
    environment = os.environ | {"MPLBACKEND": "module://absent.inline", "PATH": ""}
    command = [*shlex.split(COMMAND), "stats", "jan.csv", "--output", "chart.png"]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_name_is_drawn_with_an_installed_font_or_the_user_is_told(run, monkeypatch):
    from matplotlib import font_manager, get_data_path

    # DejaVu Sans lacks this letter, which the STIX font that comes with matplotlib has.
    Path("log.csv").write_text("Game,Mum,Daⓓ\n1,250,200", "utf-8")
    installed = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    status, _, err = run("stats log.csv --output boxes.png")
    assert (status, "'Daⓓ'" in err, ".svg or .html" in err) == (0, True, True)
    installed.append(str(Path(get_data_path(), "fonts/ttf/STIXGeneral.ttf")))
    assert run("stats log.csv --output letters.png")[2] == ""
    assert Path("boxes.png").read_bytes() != Path("letters.png").read_bytes()


def test_an_input_whose_games_only_a_label_shows_is_not_replaced(run):
    run(f"stats {EXAMPLES / 'family.csv'} --output mix.csv")
    with open("mix.csv", "a") as file:
        file.write("\nDate,Rank,Wins\n2024-01-07,255,248\n2024-01-08,252,258\n")
    before = Path("mix.csv").read_bytes()
    status = run("stats mix.csv --label Rank=Player --label Wins=Player --output mix.csv --force")[
        0
    ]
    assert (status, Path("mix.csv").read_bytes()) == (2, before)


@pytest.mark.parametrize("command", ["score", "stats"])
def test_a_missing_extra_hides_no_other_file(run, monkeypatch, command):
    Path("night.csv").write_bytes(NIGHT)
    run("score night.csv --output night.xlsx")
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    status, out, err = run(f"{command} night.xlsx night.csv")
    assert (status, "303" in out, "night.xlsx: reading xlsx needs" in err) == (2, True, True)
