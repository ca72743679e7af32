"""What every written workbook shares, through the optional openpyxl."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..._support.text import quoted
from ...errors import MissingExtraError
from ..book import column_letters
from ..errors import SheetError
from ..names import guarded

try:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter
except ImportError:
    raise MissingExtraError("writing xlsx needs the xlsx extra: pip install openpyxl") from None

# Excel holds no more in one cell, and openpyxl would cut the rest off without a word.
LONGEST_CELL = 32_767
BOLD = Font(name="Calibri", bold=True)
FINE_PRINT = Font(name="Calibri", size=7, color="888888")
RED = PatternFill("solid", fgColor="FFC7CE")
GOLD = PatternFill("solid", fgColor="FFE699")
WRAPPED = Alignment(wrap_text=True, vertical="top")
_GREY = PatternFill("solid", fgColor="EEEEEE")
_CENTRED = Alignment(horizontal="center")
_THIN = Side(style="thin", color="BBBBBB")
_BORDER = Border(_THIN, _THIN, _THIN, _THIN)
# A workbook must name some time, and this is the earliest that its archive can hold.
_NO_TIME = datetime(1980, 1, 1)


def new_sheet(title: str, widths: Sequence[int]) -> Any:
    """The one worksheet of a new workbook. It prints one page wide."""
    sheet: Any = Workbook().active
    sheet.title = title
    sheet.freeze_panes = "B1"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[column_letters(column)].width = width
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToWidth = 1
    sheet.page_setup.fitToHeight = 0
    return sheet


def name_cell(name: str) -> str:
    """Someone's own words, in a form that stays text and reads back the same."""
    text = guarded(name)
    if len(text) > LONGEST_CELL:
        cause = f"a cell of a workbook holds {LONGEST_CELL:,} characters; shorten it, or write JSON"
        raise SheetError(quoted(name), cause)
    return text


def write_row(sheet: Any, number: int, values: Sequence[object], is_shaded: bool) -> None:
    for column, value in enumerate(values, 1):
        cell = sheet.cell(number, column, value)
        cell.border = _BORDER
        if column > 1:
            cell.alignment = _CENTRED
        if is_shaded:
            cell.font = BOLD
            cell.fill = _GREY


def add_comment(cell: Any, text: str) -> None:
    cell.comment = Comment(guarded(text), "", height=120, width=300)


def saved(sheet: Any) -> bytes:
    """It holds no time of saving, so the same cells always give the same file."""
    data = io.BytesIO()
    sheet.parent.properties.created = sheet.parent.properties.modified = _NO_TIME
    _MemoryWriter(sheet.parent, _TimelessArchive(data, "w")).save()
    return data.getvalue()


class _TimelessArchive(ZipFile):
    def writestr(self, name: Any, data: Any) -> None:  # type: ignore[override]
        super().writestr(ZipInfo(name), data, ZIP_DEFLATED)


class _MemoryWriter(ExcelWriter):
    """openpyxl's own goes through a temporary file, and prints a traceback if the disk is full."""

    _archive: ZipFile

    def write_worksheet(self, ws: Any) -> None:
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path.removeprefix("/"), writer.read())
        self.manifest.append(ws)
