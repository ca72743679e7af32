"""Merged names, periods, and the standings to take away."""

import io
import re
import shutil
from datetime import date

import openpyxl
import pandas as pd
import pytest

from yahtzee_rules import HASBRO_2016, sheets
from yahtzee_rules.cli import main
from yahtzee_rules.sheets.writers.blank_workbook import blank_workbook

from ..support.commands import run
from ..tools.office import converted
from .samples import ANN, BEN

LOG = """Date,Player,Score
2022-12-31,Mum,250
2022-12-31,Dad,200
2023-01-01,Mom,180
2023-01-01,Dad,220
2023-05-31,mom,300
2023-05-31,Dad,210
2023-12-31,Mum,190
2024-02-29,Lily,150
"""


def stats(**options):
    return sheets.stats(io.StringIO(LOG), **options)


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.csv").write_text(LOG)
    return "log.csv"


@pytest.mark.parametrize(
    ("same", "name"),
    [
        ({"Mom": "Mum"}, "Mum"),
        ({"MUM": "Mom"}, "Mom"),
        ({"Mom": "Mum", "Mum": "Mary"}, "Mary"),
        ({"Mum": "Mary", "Mom": "Mum"}, "Mary"),
        ({"Mom": "Mum", "Mum": "MUM"}, "MUM"),
    ],
)
def test_two_names_are_one_player_called_by_the_second(same, name):
    found = stats(same=same)
    assert [(p.player, p.games, p.wins, p.win_rate) for p in found.players] == [
        (name, 4, 2, 2 / 3),
        ("Dad", 3, 1, 1 / 3),
        ("Lily", 1, 0, None),
    ]
    assert (found.head_to_head[name, "Dad"], found.records[0].player) == (2, name)
    assert len(found.notes) == 1


def test_the_option_that_a_note_suggests_settles_it(log):
    (option,) = re.findall(r"--same '(.*)'", " ".join(run("stats", log).data["notes"]))
    players = run("stats", log, "--same", option).data["players"]
    assert [player["games"] for player in players] == [4, 3, 1]


def test_a_merge_that_changes_nothing_or_seats_a_player_twice_is_reported():
    assert "No player is called 'Mam'" in stats(same={"Mam": "Mum"}).notes[0]
    found = stats(same={"Dad": "Mum"})
    assert found.left_out["doubtful"] == 1
    assert [note.place for note in found.flagged] == ["the game of 2022-12-31"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("Mom", "expected NAME=NAME"),
        ("Mom=Mum,Jon=John", "once for each name"),
        ("Mom=", "expected NAME=NAME"),
        ("Mom=Mum mom=Dad", "'mom' is given as 'Mum' and as 'Dad'"),
        ("Mom=Mum Mum=Mom", "leads back to itself"),
    ],
)
def test_merges_that_make_no_sense_are_refused(log, options, words):
    result = run("stats", log, *(f"--same={option}" for option in options.split()))
    assert (result.status, words in result.errors) == (2, True)


@pytest.mark.parametrize(
    ("since", "until", "days"),
    [
        ("2023", "2023", ["2023-01-01", "2023-05-31", "2023-12-31"]),
        ("2023-05", "2023-05", ["2023-05-31"]),
        ("2023-06", "2024-02", ["2023-12-31", "2024-02-29"]),
        ("0001", "2022", ["2022-12-31"]),
        ("2024-2-29", "9999", ["2024-02-29"]),
    ],
)
def test_a_year_or_a_month_is_all_its_days(log, since, until, days):
    assert stats(since=since, until=until).days == tuple(map(date.fromisoformat, days))
    assert run("stats", log, "--since", since, "--until", until).data["games"] == len(days)


@pytest.mark.parametrize("text", ["2023-13", "0000", "23", "05-2023", "2023-02-30", ""])
def test_what_is_no_period_is_refused(log, text):
    result = run("stats", log, "--until", text)
    assert (result.status, f"--until: {text!r} is no day" in result.errors) == (2, True)


def test_rows_are_flat():
    first, _ = sheets.stats([{"Player": "Ann", **ANN}, {"Player": "Ben", **BEN}]).to_rows()
    assert list(first.items())[:11] == [
        ("player", "Ann"),
        ("games", 1),
        ("wins", 1),
        ("win_rate", 1),
        ("average", 241),
        ("best", 241),
        ("worst", 241),
        ("longest_streak", 1),
        ("yahtzees", 0),
        ("upper_bonus_rate", 1),
        ("aces_average", ANN["Ones"]),
    ]
    assert (len(first), stats().to_rows()[0].keys()) == (23, first.keys())


def test_standings_in_each_format(log, tmp_path):
    for name in ("out.csv", "out.md", "out.xlsx"):
        assert main(["stats", log, "--same", "Mom=Mum", "--output", name]) == 0
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "Player,Games,Wins,Win rate,Average,Best,Worst,Streak",
        "Mum,4,2,0.667,230.0,300,180,1",
        "Dad,3,1,0.333,210.0,220,200,1",
        "Lily,1,0,,150.0,150,150,0",
    ]
    assert "| Mum | 4 | 2 | 67% | 230.0 | 300 | 180 | 1 |\n" in (tmp_path / "out.md").read_text()
    _, first, *_ = openpyxl.load_workbook("out.xlsx").active.values
    assert first == ("Mum", 4, 2, pytest.approx(2 / 3), 230, 300, 180, 1)


@pytest.mark.parametrize("name", ["out.csv", "out.md", "out.xlsx"])
def test_standings_among_the_inputs_are_passed_over(log, name, tmp_path):
    main(["stats", log, "--output", name, "--since", "2024"])
    for _ in range(2):
        result = run("stats", "*", "--output", name)
        assert (result.status, result.data["games"]) == (0, 5)
    assert {note["reason"] for note in result.data["passed_over"]} == {
        "these are standings that stats wrote, and no games"
    }
    assert {path.name for path in tmp_path.iterdir()} == {log, name, name.replace(".", "-1.")}


def test_standings_that_were_saved_again_with_decimals_are_no_log(log, tmp_path):
    main(["stats", log, "--output", "out.csv"])
    pd.read_csv("out.csv", index_col=0).astype(float).to_csv("out.csv")
    result = run("stats", "*")
    assert (result.status, result.data["games"]) == (0, 5)


def test_standings_with_a_note_are_still_passed_over_and_kept(log, tmp_path):
    main(["stats", log, "--output", "out.csv"])
    with open(tmp_path / "out.csv", "a") as file:
        file.write("Mum buys the cake on 3 March\n")
    assert run("stats", "*", "--output", "out.csv").status == 0
    assert "cake" in (tmp_path / "out-1.csv").read_text("utf-8")


@pytest.mark.parametrize("form", ["csv", "md", "xlsx", "svg", "html"])
def test_standings_say_that_they_lack_a_game(log, tmp_path, form):
    def says_so(*files):
        main(["stats", *files, "--output", f"out.{form}"])
        if form == "xlsx":
            return "in doubt" in str(list(openpyxl.load_workbook("out.xlsx").active.values))
        return "in doubt" in (tmp_path / f"out.{form}").read_text("utf-8")

    (tmp_path / "odd.csv").write_text("Date,Mum,Dad\n2025-01-01,250,2O0\n2025-01-02,210,190")
    assert (says_so(log), says_so(log, "gone.csv"), says_so("odd.csv")) == (False, True, True)
    if form not in ("svg", "html"):
        assert main(["stats", log, f"out.{form}"]) == 0


def test_games_below_standings_are_not_passed_over_with_them(log, tmp_path):
    main(["stats", log, "--output", "out.csv"])
    with open(tmp_path / "out.csv", "a") as file:
        file.write("Date,Mum,Dad\n2024-01-07,239,201\n2024-01-21,252,257\n")
    assert run("stats", "out.csv").data["games"] == 2
    assert "is an input" in run("stats", "out.csv", "--output", "out.csv").errors


@pytest.mark.parametrize("count", [1, 4, 12])
def test_a_blank_workbook_prints_on_one_page(tmp_path, count):
    path = tmp_path / "card.xlsx"
    path.write_bytes(blank_workbook(["Ann"] * count, HASBRO_2016))
    sheet = openpyxl.load_workbook(path).active
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
    assert (sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight) == (1, 1)
    assert sheet["A18"].value == "Yahtzee bonus (points)"
    if shutil.which("soffice"):
        converted([path], "pdf", tmp_path)
        assert len(re.findall(rb"/Type ?/Page\b", (tmp_path / "card.pdf").read_bytes())) == 1
