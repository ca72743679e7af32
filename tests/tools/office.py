"""Workbooks as LibreOffice saves them. `python -m tests.tools.office` makes them again."""

import subprocess
import tempfile
from datetime import date
from pathlib import Path

import openpyxl
from openpyxl.comments import Comment

from ..sheets.samples import ROWS

FOLDER = Path(__file__).parents[1] / "data/workbooks"
FORMS = ("xlsx", "ods", "xls")


def converted(paths, form, folder):
    with tempfile.TemporaryDirectory() as profile:
        own_settings = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = ["soffice", own_settings, "--headless", "--convert-to", form, "--outdir", folder]
        subprocess.run([*command, *paths], check=True, capture_output=True)


def card(bonus):
    """Ann has 241 and Ben 203 without his bonus. The filter hides Full House and Large Straight."""
    book = openpyxl.Workbook()
    sheet = book.active
    for row in ROWS:
        sheet.append([*row, "Helper" if row is ROWS[0] else row[1]])
    sheet.append(["Yahtzee bonus", '=IF(1=1,"",0)', bonus])
    sheet.append(["Total", "=SUM(B2:B15)+35", "=SUM(C2:C15)"])
    sheet.append(["Wins", 3, 1])
    sheet["B2"] = "=(0.1+0.2)*10-1"
    sheet["B3"].comment = Comment("It was 8 at first.", "Ann")
    sheet.column_dimensions["D"].hidden = True
    sheet.row_dimensions[17].hidden = True
    filter_out(sheet, "A1:C16", [10, 12])
    return book


def log(total):
    """Mum wins three games and Dad four, besides those of a hidden column and worksheet."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Mum's. games"
    sheet.append(["Date", "Mum", "Dad", "Helper"])
    games = [(250, 200), (180, 220), (total, 210), (190, 240), (230, 205), (111, 333)]
    for number, totals in enumerate(games, 2):
        day = date(2024, 3, 3) if number == 2 else f"=A{number - 1}+1"
        sheet.append([day, *totals, f"=C{number}+17*ROW()"])
        sheet[f"A{number}"].number_format = "dd.mm.yy"
    sheet.column_dimensions["D"].hidden = True
    sheet.row_dimensions[7].hidden = True
    filter_out(sheet, "A1:C6", [2, 5])
    old = book.create_sheet("2023")
    old.append(["Date", "Mum", "Dad"])
    old.append([date(2023, 1, 1), 100, 400])
    old.sheet_state = "hidden"
    more = book.create_sheet("Practice")
    more.append(["Date", "Mum", "Dad"])
    more.append([date(2024, 4, 1), 100, 400])
    more.auto_filter.ref = "A1:C2"
    more.row_dimensions[2].hidden = True
    return book


def filter_out(sheet, area, rows):
    shown = [str(cell.value) for cell in sheet["C"] if cell.row not in rows]
    sheet.auto_filter.ref = area
    sheet.auto_filter.add_filter_column(2, shown)
    for row in rows:
        sheet.row_dimensions[row].hidden = True


if __name__ == "__main__":
    books = {
        "card": card("=1*100"),
        "card-error": card("=1/0"),
        "log": log("=150*2"),
        "log-error": log("=NA()"),
    }
    with tempfile.TemporaryDirectory() as drafts:
        for name, book in books.items():
            book.save(Path(drafts, f"{name}.xlsx"))
        for form in FORMS:
            converted(sorted(Path(drafts).iterdir()), form, FOLDER)
