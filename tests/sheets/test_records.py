"""Dates, statistics, and the files that are handed back."""

import csv
import io
import json
import re
import shutil
import zipfile
from datetime import date
from itertools import groupby, permutations

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yahtzee_rules import Rules, sheets, strategies
from yahtzee_rules.cli import main
from yahtzee_rules.sheets.writers.workbooks import checked_workbook

from ..support import oracle
from ..support.effort import examples
from ..tools.office import converted
from .layouts import column_per_card, xlsx
from .samples import ANN, BEN, HEADER, PAPER, ROWS, A, B, audited
from .test_copies import BACK


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (
            ["19 Feb 2023", "March 12, 2024", "2024-03-12 20:01"],
            [(2023, 2, 19), *[(2024, 3, 12)] * 2],
        ),
        (["1. März 2024", "3rd of May 2024"], [(2024, 3, 1), (2024, 5, 3)]),
        (["3/4/24", "13/4/24"], [(2024, 4, 3), (2024, 4, 13)]),
        (["3/4/24", "4/13/24"], [(2024, 3, 4), (2024, 4, 13)]),
        (["3/4/24", "4/4/24", "2024-01-13"], [None, (2024, 4, 4), (2024, 1, 13)]),
        (["3/4/24", "13/4/24", "4/13/24"], [None, (2024, 4, 13), (2024, 4, 13)]),
        (["12 May", "31/31/24", "soon"], [None] * 3),
    ],
)
def test_days(texts, days):
    report = audited("Date;Aces;Twos\n" + "".join(f"{text};3;4\n" for text in texts))
    expected = [day and date(*day) for day in days]
    assert [(c.entry.date, c.entry.played_on) for c in report.cards] == [
        *zip(texts, expected, strict=True)
    ]
    assert bool(report.passed_over) == (None in days)


GAME = [["Game 1", "Ann", "'=Ben"], *ROWS[1:]]
WRONG = [["Game 1", "Ann", "Ben"], *ROWS[1:], ["Yahtzee bonus", 100], ["Total", 341, 213]]
BOOK = xlsx([], **{"19 Feb 2023": GAME, "Easter": WRONG, "Again": [["Night of 13.5.2023"], *GAME]})


@pytest.mark.parametrize("form", BACK)
def test_every_export_reads_back_as_the_same_games(form):
    report = audited(BOOK)
    assert [str(game).split(":")[0] for game in report.games] == [
        "Game 1, 19 Feb 2023",
        "Game 1, Easter",
        "Game 1, 13.5.2023",
    ]
    back = sheets.audit(BACK[form](report))
    assert [card.entry for card in back.cards] == [card.entry for card in report.cards]
    assert [(g.winners, g.played_on, g.doubt) for g in back.games] == [
        (("Ann",), day, "") for day in (date(2023, 2, 19), None, date(2023, 5, 13))
    ]
    assert back.assumed == ()


@pytest.mark.parametrize("turn", [False, True])
def test_any_frame_is_read(turn):
    frame = pd.DataFrame([ANN, BEN | {"Chance": None}], index=["Ann", "Ben"])
    entries = sheets.read(frame.T if turn else frame)
    assert [(e.player, len(e.boxes)) for e in entries] == [("Ann", 13), ("Ben", 12)]


FRAME = pd.DataFrame([{"Player": "Ann", **ANN}, {"Player": "Ben", **BEN, "Threes": 10}])


@pytest.mark.parametrize(
    ("frame", "place"),
    [
        (FRAME, "[1].Threes"),
        (FRAME.iloc[::-1], "[1].Threes"),
        (FRAME.set_axis([40, 70]), "[70].Threes"),
        (FRAME.set_index("Player"), "['Ben'].Threes"),
        (FRAME.set_index("Player").T, "['Threes'].Ben"),
        (FRAME.assign(Game=7).set_index(["Game", "Player"]), "[(7, 'Ben')].Threes"),
        (FRAME.assign(Game=7).set_index(["Game", "Player"]).T, "['Threes'].(7, 'Ben')"),
        (FRAME.assign(read="good game"), "[1].Threes"),
    ],
)
def test_a_finding_in_a_frame_goes_by_its_labels(frame, place):
    findings = [found for card in sheets.audit(sheets.read(frame)).cards for found in card.findings]
    assert [found.place for found in findings] == [f"the data, at {place}"]


@pytest.mark.parametrize(
    ("second", "headings"),
    [
        ("2,2024-01-02", ["Ann #1", "Ann #2"]),
        ("1,2024-01-02", ["Ann #1 2024-01-01", "Ann #1 2024-01-02"]),
        ("1,2024-01-01", ["Ann #1 (1)", "Ann #1 (2)"]),
    ],
)
def test_no_two_cards_have_one_heading(second, headings):
    text = str(audited(f"Game,Date,Player,Aces,Twos\n1,2024-01-01,Ann,3,4\n{second},Ann,3,5"))
    assert re.split("  +", text.split("\n")[0]) == ["Box", *headings]
    assert f"- {headings[1]}: Twos cannot hold 5" in text


@pytest.mark.parametrize(
    ("written", "period", "games", "undated"),
    [
        ("3/4/24", {"since": "2024"}, 1, 0),
        ("3/4/24", {"since": "2024-03", "until": "2024-04"}, 1, 0),
        ("3/4/24", {"since": "2024-04"}, 0, 1),
        ("3/4/24", {"until": "2024-02"}, 0, 0),
        ("3/2024", {"until": "2024"}, 1, 0),
        ("3/2024", {"since": "2024-06"}, 0, 1),
        ("12 May", {"since": "2024"}, 0, 1),
    ],
)
def test_an_unsure_date_counts_where_every_reading_does(written, period, games, undated):
    for text in (f"Date,Mum,Dad\n{written},250,200", f"Date,Player,{HEADER}\n{written},Ann,{A}"):
        found = sheets.stats(io.StringIO(text), **period)
        assert (len(found.days), found.left_out["undated"]) == (games, undated)


def test_the_checked_workbook_marks_and_explains():
    sheet = openpyxl.load_workbook(io.BytesIO(checked_workbook(audited(BOOK)))).active
    cells = [cell for row in sheet.rows for cell in row]
    assert [(c.value, c.comment.text[:21]) for c in cells if c.comment] == [
        (100, "1 Yahtzee bonus is ma"),
        (213, "The grand total is wr"),
    ]
    assert [cell for cell in cells if cell.data_type == "f"] == []


def test_a_corrected_total_stands_beside_the_sum():
    report = audited(xlsx(WRONG))
    assert str(report).split("\n\n")[0].split()[-12:] == (
        [
            "Grand",
            "total",
            "341",
            "203",
            "Written",
            "total",
            "341",
            "213",
            "Corrected",
            "total",
            "241",
            "203",
        ]
    )
    assert next(csv.DictReader(io.StringIO(report.to_csv())))["Corrected total"] == "241"
    assert json.loads(report.to_json())["cards"][0]["corrected_total"] == 241


finished = strategies.scorecards(rules=Rules(), complete=True)
tables = st.dictionaries(st.sampled_from(["Mum", "Dad", "Lily"]), st.integers(0, 3), min_size=1)


@examples(30)
@given(st.lists(finished, min_size=4, max_size=4), st.lists(tables, min_size=1, max_size=12))
def test_figures_against_a_naive_count(pool, seatings):
    games = [{name: pool[at] for name, at in table.items()} for table in seatings]
    entries = [
        sheets.Entry(
            player=n, date=f"2024-01-{day:02}", boxes=c.boxes, yahtzee_bonuses=c.yahtzee_bonuses
        )
        for day, game in enumerate(games, 1)
        for n, c in game.items()
    ]
    found = sheets.stats(sheets.audit(reversed(entries)))
    scores = [
        {n: oracle.grand_total(c.boxes, c.yahtzee_bonuses) for n, c in g.items()} for g in games
    ]
    assert {p.player for p in found.players} == {name for game in games for name in game}
    for p in found.players:
        cards, own = ([g[p.player] for g in each if p.player in g] for each in (games, scores))
        won = [g[p.player] == max(g.values()) for g in scores if p.player in g and len(g) > 1]
        streak = max((len(list(run)) for is_won, run in groupby(won) if is_won), default=0)
        assert (p.games, p.wins, p.best, p.worst) == (len(own), sum(won), max(own), min(own))
        assert (p.average, p.longest_streak) == (sum(own) / len(own), streak)
        assert p.yahtzees == sum((c["yahtzee"] == 50) + c.yahtzee_bonuses for c in cards)
        made = [sum(c[box] for box in oracle.UPPER) >= 63 for c in cards]
        assert p.upper_bonus_rate == sum(made) / len(cards)
        assert p.box_averages == {b: sum(c[b] for c in cards) / len(cards) for b in oracle.BOXES}
    for a, b in permutations(["Mum", "Dad", "Lily"], 2):
        shared = [g[a] > g[b] for g in scores if a in g and b in g]
        assert found.head_to_head.get((a, b)) == (sum(shared) if shared else None)
    highest = found.records[0]
    assert highest.value == scores[highest.played_on.day - 1][highest.player]
    assert highest.value == max(max(game.values()) for game in scores)
    assert max(map(len, str(found).splitlines())) <= 80


def test_what_is_left_out_and_what_is_one_player():
    rows = [
        *(f"1,2024-01-01,{n},{c}" for n, c in [("Mum", A), ("Jon", B)]),
        *(f"2,2024-02-01,{n},{c},100" for n, c in [("mum", B), ("John", A)]),
        *(f"3,2024-03-01,{n},{c}" for n, c in [("Mum", A), ("Jon", "3")]),
        *(f"4,2024-04-01,{n},{c}" for n, c in [("Mum", A), ("Jon", "7" + B[1:])]),
    ]
    text = "\n".join([f"Game,Date,Player,{HEADER},Yahtzee bonus", *rows])
    found = sheets.stats(io.StringIO(text))
    assert [(p.player, p.wins, p.best) for p in found.players] == [
        ("Mum", 2, 303),
        ("John", 0, 241),
        ("Jon", 0, 203),
    ]
    assert (found.left_out["unfinished"], found.left_out["doubtful"]) == (1, 1)
    assert [note.row for note in found.flagged] == [9]
    assert found.notes == (
        "'Mum' and 'mum' are one player.",
        "'Jon' and 'John' are kept apart. If they are one player, say --same 'John=Jon'.",
    )
    later = sheets.stats(io.StringIO(text), audited(PAPER), since=date(2024, 2, 1))
    assert (later.days, later.left_out["undated"]) == ((date(2024, 2, 1),), 1)


@pytest.mark.parametrize(
    "text",
    [
        "Ours\nDate,Mum,Dad,Winner\n1/2/24,301,198,Mum\n,250,250,\n13/2/24,-,1574,\nTotal,551,448,",
        "Date,Player,Score\n1/2/24,Mum,301\n,Dad,198\n,Dad,250\n,Mum,250\n13/2/24,Dad,4",
    ],
)
def test_a_log_of_totals(text):
    found = sheets.stats(io.StringIO(text))
    assert [(p.player, p.wins, p.average, p.yahtzees) for p in found.players] == [
        ("Mum", 2, 275.5, None),
        ("Dad", 1, 224, None),
    ]
    assert (found.days, len(found.flagged)) == ((date(2024, 2, 1),) * 2, 1)


@pytest.mark.parametrize(("total", "is_possible"), [(5, True), (1575, True), (1576, False)])
def test_an_extreme_total_is_asked_about_and_counts_only_if_possible(total, is_possible):
    log = [{"Game": game, "Mum": points} for game, points in enumerate([200, 250, total], 1)]
    assert len(sheets.stats(log).flagged) == 1
    found = sheets.stats(log, labels={"Mum": "Player"})
    assert (len(found.days), len(found.flagged)) == ((3, 0) if is_possible else (2, 1))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.xlsx").write_bytes(BOOK)
    return tmp_path


def test_outputs(folder):
    (folder / "log.csv").write_text("Game,<b>$\\x$,太郎\n1,200,100", "utf-8")
    for name, start in [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.html", b"<!doctype")]:
        assert main(["stats", "book.xlsx", "log.csv", "--output", name]) == 0
        assert (folder / name).read_bytes().startswith(start)
    page = (folder / "a.html").read_text("utf-8")
    assert ("<svg" in page, "<td><b>" in page, "<script" in page) == (True, False, False)
    assert main(["score", "book.xlsx", "--output", "checked.xlsx"]) == 1
    assert len(sheets.read("checked.xlsx")) == 6


def test_no_input_and_no_filled_in_card_is_overwritten(folder):
    (folder / "link.xlsx").symlink_to("book.xlsx")
    assert main(["score", "book.xlsx", "--output", "link.xlsx"]) == 2
    assert main(["blank", "--output", "book.xlsx"]) == 2
    assert main(["score", "book.xlsx", "--output", "book.doc"]) == 2
    assert (folder / "book.xlsx").read_bytes() == BOOK


@pytest.mark.parametrize("recalculate", [False, True])
def test_a_blank_card_reads_back_when_filled_in(folder, recalculate):
    assert main(["blank", "Ann", "Ben", "Absent", "--output", "card.xlsx"]) == 0
    book = openpyxl.load_workbook("card.xlsx")
    values = iter(column_per_card({"Ann": ANN, "Ben": BEN})[1:])
    for label, *cells in list(book.active.rows)[1:]:
        if not any(word in label.value for word in ("total", "bonus")):
            cells[0].value, cells[1].value = next(values)[1:]
    book.save(name := "card.xlsx")
    if recalculate:
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        converted([name], "xlsx", "out")
        with zipfile.ZipFile(name := "out/card.xlsx") as saved:
            assert b"<v>241</v>" in saved.read("xl/worksheets/sheet1.xml")
    report = sheets.audit(sheets.read(name))
    assert [(c.totals.grand_total, c.findings) for c in report.cards] == [(241, ()), (203, ())]


def test_long_reads_report_progress(monkeypatch):
    monkeypatch.setattr(sheets.reader, "_CELLS_WORTH_A_WAIT", -1)
    calls = []
    sheets.stats(io.BytesIO(BOOK), progress=lambda done, total: calls.append(done / total))
    assert (calls, calls[-1], len(calls) > 1) == (sorted(calls), 1, True)


LOG = "Date,Mum,Dad{}|2024-01-01,200,210{}|2024-01-02,250,190{}|2024-01-03,240,260{}"


@pytest.mark.parametrize(
    "text",
    [
        LOG.format("", "", "", "|,690,660"),
        LOG.format(",M,D", ",200,210", ",450,400", ",690,660"),
        LOG.format(",Mum wins", ",0", ",1", ",1"),
        LOG.format(",Minutes,Winning score", ",35,210", ",40,250", ",31,260"),
        "Date,Mum,Dad|2023-01-01,200,210||2024,Dad,Mum|2024-01-02,190,250|2024-01-03,260,240",
        "Player,Score|Mum,200|Dad,210|Dad,190|Mum,250|Mum,240|Dad,260",
    ],
)
def test_a_log_gives_the_same_standings_however_it_is_kept(text):
    found = sheets.stats(io.StringIO(text.replace("|", "\n")))
    assert [(p.player, p.games, p.wins, p.average) for p in found.players] == [
        ("Dad", 3, 2, 220),
        ("Mum", 3, 1, 230),
    ]


def test_a_log_says_what_it_cannot_know():
    uneven = sheets.stats(io.StringIO("Player,Score\nMum,200\nMum,250\nDad,210"))
    assert (uneven.players, "number the games" in uneven.flagged[0].reason) == ((), True)
    log = [{"Date": "2024-03-12", "Mum": 301, "Dad": 198, "Crisps": 12}]
    twice = sheets.stats(log, log)
    assert [player.player for player in twice.players] == ["Mum", "Dad"]
    assert (twice.players[0].games, "count once: 1" in " ".join(twice.notes)) == (1, True)
    for day in ("2024-03-12", pd.Timestamp("2024-03-12 20:00")):
        assert sheets.stats(log, since=day, until=day).players[0].best == 301
    with pytest.raises(sheets.SheetError, match="'March' is no day"):
        sheets.stats(log, since="March")


def test_exactly_63_makes_the_upper_bonus():
    cards = [ANN | {"Twos": 4}, ANN | {"Ones": 1, "Twos": 4}]
    found = sheets.stats(
        [{"Player": "Ann", "Game": game, **card} for game, card in enumerate(cards)]
    )
    assert found.players[0].upper_bonus_rate == 0.5


@pytest.mark.parametrize(
    ("first", "second", "is_doubted"),
    [
        ("1,2024-03-12", "１,2024-03-12", True),
        ("1,2024-03-12", "01,12/3/24", True),
        ("Final,2024-03-12", "final,2024-03-12", True),
        ("1,2024-03-12", "2,2024-03-12", False),
        ("1,2024-03-12", "1,2024-03-13", False),
    ],
)
def test_one_game_written_in_two_ways_is_never_parted_silently(first, second, is_doubted):
    report = audited(f"Game,Date,Player,{HEADER}\n{first},Ann,{A}\n{second},Ben,{B}")
    assert [bool(card.findings) for card in report.cards] == [is_doubted] * 2


def test_a_day_number_is_told_how_to_be_a_date():
    (note,) = sheets.stats(io.StringIO("Date,Mum,Dad\n45363,250,200")).assumed
    assert "format it as a date" in note.reason
