"""A workbook gives one result, in whichever format it was saved."""

import io
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
import xlwt

from yahtzee_rules import MissingExtraError, sheets

from ..support.commands import run
from ..tools.office import FOLDER, FORMS
from .layouts import xlsx
from .samples import PAPER, ROWS, audited, totals

SHARED = Path(__file__).parents[3] / "shared/sheets/workbooks"
WITHOUT_THE_HIDDEN = {"Helper": None, "2023": None}
LOG = [
    ["Date", "Mum", "Dad"],
    ["2024-03-03", 250, 200],
    ["2024-03-04", 180, 220],
    ["2024-03-05", 300, 210],
]


def wins(found):
    return {player.player: player.wins for player in found.players}


def asked(notes):
    """How each question begins."""
    return {note.split(",")[0].split(" could")[0] for note in notes}


@pytest.mark.parametrize("form", FORMS)
def test_a_card_with_formulas_a_filter_a_comment_and_hidden_lines(form):
    result = run("score", FOLDER / f"card.{form}")
    assert asked(result.objections()) >= {
        "The comment 'It was 8 at first.'",
        "This column is hidden",
    }
    report = sheets.audit(sheets.read(FOLDER / f"card.{form}", labels={"Helper": None}))
    assert totals(report) == [("Ann", 241), ("Ben", 303)]
    assert [(f.row, f.column) for card in report.cards for f in card.findings] == [(3, 2)]


@pytest.mark.parametrize("form", FORMS)
def test_an_error_in_a_bonus_refuses_the_card(form):
    with pytest.raises(sheets.SheetError, match=r"row 15, column C \(Yahtzee bonus\): '#DIV/0!'"):
        sheets.read(FOLDER / f"card-error.{form}")


@pytest.mark.parametrize("form", FORMS)
def test_a_log_with_formulas_a_filter_and_hidden_lines(form):
    flags = sheets.stats(FOLDER / f"log.{form}").flagged
    assert asked(x.reason for x in flags) == {"This column is hidden", "This worksheet is hidden"}
    found = sheets.stats(FOLDER / f"log.{form}", labels=WITHOUT_THE_HIDDEN)
    assert (wins(found), found.flagged) == ({"Mum": 3, "Dad": 4}, ())
    assert found.days == (*(date(2024, 3, day) for day in range(3, 9)), date(2024, 4, 1))


@pytest.mark.parametrize("form", FORMS)
def test_an_error_in_a_log_leaves_its_game_out(form):
    found = sheets.stats(FOLDER / f"log-error.{form}", labels=WITHOUT_THE_HIDDEN)
    assert (wins(found), found.left_out["doubtful"]) == ({"Mum": 2, "Dad": 4}, 1)
    assert [(note.row, note.column) for note in found.flagged] == [(4, 2)]


@pytest.mark.parametrize("command", ["score", "stats"])
@pytest.mark.parametrize("name", ["card", "card-error", "log", "log-error"])
def test_all_that_is_said_is_the_same(name, command):
    paths = [FOLDER / f"{name}.{form}" for form in FORMS]
    said = [repr(run(command, path, "--explain")).replace(path.name, "") for path in paths]
    assert said[0] == said[1] == said[2]


def with_cells(rows, **cells):
    """The rows with some cells, such as B2, replaced."""
    book, data = openpyxl.load_workbook(io.BytesIO(xlsx(rows))), io.BytesIO()
    for cell, value in cells.items():
        book.active[cell] = value
    book.save(data)
    return io.BytesIO(data.getvalue())


@pytest.mark.parametrize("failure", ["#REF!", "#N/A", "#ССЫЛКА!", "#NOM?", "Err:502", "=Names!A1"])
@pytest.mark.parametrize(
    ("cells", "games"),
    [("B1", 0), ("B3", 2), ("B3 C3", 2), ("C2 C3 C4", 0), ("A3", 2)],
    ids=["a name", "a total", "a game", "a player's totals", "a date"],
)
def test_a_cell_without_a_value_is_flagged_wherever_it_is_in_a_log(failure, cells, games):
    found = sheets.stats(with_cells(LOG, **dict.fromkeys(cells.split(), failure)))
    assert (len(found.days), repr(failure) in found.flagged[0].reason) == (games, True)
    assert wins(found).keys() <= {"Mum", "Dad"}


def test_a_row_whose_name_and_total_are_errors_is_flagged():
    text = "Game,Player,Score\n1,Mum,250\n1,Dad,200\n2,#N/A,#N/A\n2,Dad,220"
    found = sheets.stats(io.StringIO(text))
    assert (len(found.days), found.flagged[0].row) == (1, 4)


@pytest.mark.parametrize("failure", ["#REF!", "=Names!A1"])
def test_a_cell_without_a_value_wins_no_game(failure):
    report = sheets.audit(sheets.read(with_cells(ROWS, B1=failure)))
    assert (totals(report), report.games) == ([(None, 241), ("Ben", 203)], ())
    assert [(f.code, f.row, f.column) for f in report.cards[0].findings] == [("unread", 1, 2)]


def test_an_error_under_an_unknown_label_could_be_a_bonus():
    assert audited(PAPER + "Joker,,#N/A").games[0].doubt == "a cell was not understood for Ben"


def test_errors_are_named_when_they_are_all_that_there_is():
    with pytest.raises(sheets.SheetError, match=r"row 2, column B \(Ones\): '#REF!' is a spread"):
        sheets.read(with_cells(ROWS, **{f"B{row}": "#REF!" for row in range(2, 15)}))
    with pytest.raises(sheets.SheetError, match=r"no cards .*row 2, column B .*'#REF!'"):
        sheets.stats(io.StringIO("Player,Score\nMum,#REF!\nDad,#REF!"))


def test_a_hidden_worksheet_is_asked_about_even_if_it_repeats_other_games():
    book, data = openpyxl.load_workbook(io.BytesIO(xlsx(LOG, Old=LOG))), io.BytesIO()
    book["Old"].sheet_state = "hidden"
    book.save(data)
    assert sheets.stats(io.BytesIO(data.getvalue())).flagged[0].sheet == "Old"


def test_a_number_that_can_be_no_date_stays_a_number():
    book, data = openpyxl.load_workbook(with_cells(LOG, A3=20240304)), io.BytesIO()
    book.active["A3"].number_format = "yyyy-mm-dd"
    book.save(data)
    found = sheets.stats(io.BytesIO(data.getvalue()))
    assert found.days == (date(2024, 3, 3), None, date(2024, 3, 5))


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return data.getvalue()


def ods(*rows):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(**{"content.xml": f"<office:document {names}>{body}</office:document>"})


def row(*cells, times=1, visibility="visible"):
    about = f'table:number-rows-repeated="{times}" table:visibility="{visibility}"'
    return f"<table:table-row {about}>{''.join(cells)}</table:table-row>"


def cell(text="", times=1):
    about = f'table:number-columns-repeated="{times}"'
    return f"<table:table-cell {about}><text:p>{text}</text:p></table:table-cell>"


CARD = [row(*map(cell, cells)) for cells in ROWS]


def test_a_formula_without_a_result_in_ods():
    bonus = row(cell("Yahtzee bonus"), cell(), '<table:table-cell table:formula="of:=1*100"/>')
    with pytest.raises(sheets.SheetError, match=r"row 15, column C .*'=1\*100' was never calc"):
        audited(ods(*CARD, bonus))


def test_a_formula_without_a_result_in_xls():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Scores")
    for number, cells in enumerate([*ROWS, ["Yahtzee bonus", "", xlwt.Formula("1*100")]]):
        for at, value in enumerate(cells):
            sheet.write(number, at, value)
    book.save(data)
    with pytest.raises(sheets.SheetError, match=r"row 15, column C .* was never calculated"):
        audited(data.getvalue())


@pytest.mark.parametrize("visibility", ["filter", "collapse"])
def test_in_ods_a_row_counts_however_it_is_hidden(visibility):
    hidden = row(*map(cell, ROWS[7]), visibility=visibility)
    assert totals(audited(ods(*CARD[:7], hidden, *CARD[8:]))) == [("Ann", 241), ("Ben", 203)]


def test_a_far_cell_costs_nothing():
    report = audited(
        ods(*CARD, row(cell(times=1024), times=10**6), row(cell(times=999), cell("x")))
    )
    assert totals(report) == [("Ann", 241), ("Ben", 203)]
    assert [(f.row, f.column) for f in report.cards[1].findings] == [(1_000_015, 1000)]


@pytest.mark.parametrize(
    "costly",
    [
        row(cell("1", times=16_000), times=10**6),
        row(cell("1", times=10**12)),
        row(cell("a" * 30_000), times=10**5),
        row(cell(times=10**9), cell("x")),
        row(cell('<text:s text:c="9999999999"/>')),
    ],
    ids=["cells", "one row", "text", "padding", "spaces"],
)
def test_repeats_count_against_the_limits(costly):
    with pytest.raises(sheets.SheetError, match="too large"):
        audited(ods(*CARD, costly))


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"xl/workbook.bin": ""}, "xlsb"),
        ({"content.xml": "<letter/>"}, "a document of another kind"),
        ({"content.xml": "\0 locked"}, "no password"),
    ],
)
def test_other_archives_are_refused_by_name(members, cause):
    with pytest.raises(sheets.SheetError, match=cause):
        audited(zipped(**members))


@pytest.mark.parametrize("name", ["WorkSheetParser", "WorkSheetParser.parse_row"])
def test_a_change_in_openpyxl_is_not_blamed_on_the_file(monkeypatch, name):
    monkeypatch.delattr(f"openpyxl.worksheet._reader.{name}")
    with pytest.raises(MissingExtraError, match="this version of openpyxl"):
        sheets.read(FOLDER / "card.xlsx")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on memory")
@pytest.mark.parametrize("path", sorted(SHARED.glob("costly/*")), ids=lambda path: path.name)
def test_costly_samples_fit_in_a_gigabyte(path):
    limited = 'ulimit -v 1000000; OPENBLAS_NUM_THREADS=1 "$0" -m yahtzee_rules score "$1"'
    done = subprocess.run(["sh", "-c", limited, sys.executable, path], capture_output=True)
    if "far" in path.name:
        assert b"Ben wins with 303" in done.stdout
    else:
        assert b"too large" in done.stderr
