"""Workbooks: xlsx through the optional openpyxl, ods and xls through the optional calamine."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from ...errors import MissingExtraError
from ..errors import MOST_BYTES, SheetError, check_size, too_large
from ..places import Grid, Remark, Sheet
from ..vocabulary import Vocabulary
from .rows import table_grid, typed_grid

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TRUE = ("1", "true")


class _SheetRow(NamedTuple):
    number: int
    is_hidden: bool
    cells: list[str]


class _Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: Iterator[_SheetRow]
    # It is filled in as the rows are read. Columns count from 1.
    hidden_columns: list[range]
    # The share of the workbook that has been read with it.
    progress: float


def workbook_grids(source: str, data: bytes, vocabulary: Vocabulary) -> Iterator[Grid]:
    """A grid for each worksheet."""
    row_count = cell_count = 0
    try:
        for worksheet in _worksheets(source, data):
            rows: list[_SheetRow] = []
            for row in worksheet.rows:
                row_count, cell_count = row_count + 1, cell_count + len(row.cells)
                check_size(source, row_count, cell_count)
                rows.append(row)
            yield _visible(source, worksheet, rows, vocabulary)
    except (SheetError, MissingExtraError):
        raise
    except Exception as error:  # the libraries let through whatever their parsers raise
        cause = f"not a readable workbook ({error}); save it as xlsx or CSV, with no password"
        raise SheetError(source, cause) from error


def _visible(
    source: str, worksheet: _Worksheet, rows: list[_SheetRow], vocabulary: Vocabulary
) -> Grid:
    sheet = Sheet(source, worksheet.name, form="a worksheet", numbers=[r.number for r in rows])
    if worksheet.is_hidden:
        return Grid(sheet, [], hidden=[Remark(sheet.place(), "")])
    hidden = [
        Remark(sheet.place(at), " ".join(row.cells)) for at, row in enumerate(rows) if row.is_hidden
    ]
    hidden += _take_hidden_columns(sheet, worksheet.hidden_columns, rows)
    shown = list(_shown_rows(rows))
    if all(len(cells) <= 1 for _, cells in shown):
        grid = typed_grid(sheet, ((number, "".join(cells)) for number, cells in shown), vocabulary)
    else:
        # The empty cell keeps a row of one cell from being split like a typed line.
        grid = table_grid(sheet, ((number, [*cells, ""]) for number, cells in shown), vocabulary)
    hidden = [remark for remark in hidden if remark.text.strip()]
    return replace(grid, hidden=hidden, progress=worksheet.progress)


def _take_hidden_columns(sheet: Sheet, spans: list[range], rows: list[_SheetRow]) -> list[Remark]:
    """Empty the hidden columns, and return what they held."""
    remarks = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if any(column + 1 in span for span in spans):
            reaching = [row.cells for row in rows if column < len(row.cells)]
            text = " ".join(cells[column] for cells in reaching)
            remarks.append(Remark(sheet.place(None, column), text))
            for cells in reaching:
                cells[column] = ""
    return remarks


def _shown_rows(rows: list[_SheetRow]) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not hidden, with one empty row for each gap that the file skips."""
    last = 0
    for row in rows:
        if row.number > last + 1:
            yield row.number - 1, []
        if not row.is_hidden:
            yield row.number, row.cells
        last = row.number


def _worksheets(source: str, data: bytes) -> Iterator[_Worksheet]:
    if not data.startswith(b"PK"):
        return _calamine_worksheets(source, data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise too_large(f"{source}, unpacked")
        names = archive.namelist()
        if "content.xml" in names or "xl/workbook.bin" in names:
            return _calamine_worksheets(source, data)
        book = b"".join(archive.read(name) for name in names if name.endswith("workbook.xml"))
    if not book:
        raise SheetError(source, "this is a zip archive or a document, and no workbook; use CSV")
    if b"purl.oclc.org/ooxml" in book:
        raise SheetError(source, "this is strict OOXML; save it as an ordinary Excel workbook")
    # openpyxl reports this flag even where it is absent.
    return _xlsx_worksheets(data, bool(re.search(rb"fullCalcOnLoad=.(?:1|true)", book)))


def _xlsx_worksheets(data: bytes, is_uncalculated: bool) -> Iterator[_Worksheet]:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("reading xlsx needs the xlsx extra: pip install openpyxl") from None
    with closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as book:
        for at, sheet in enumerate(book.worksheets):
            columns: list[range] = []
            rows = _xlsx_rows(sheet, is_uncalculated, columns)
            is_hidden = sheet.sheet_state != "visible"
            yield _Worksheet(sheet.title, is_hidden, rows, columns, (at + 1) / len(book.worksheets))


def _xlsx_rows(
    sheet: Any, is_uncalculated: bool, hidden_columns: list[range]
) -> Iterator[_SheetRow]:
    # openpyxl's own loop shows neither what is hidden nor a formula beside its result, and it
    # warns of every feature that it could not save again. So its parser is given just the rows.
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as xml:
        parser = WorkSheetParser(xml, sheet._shared_strings, True, book.epoch, book._date_formats)
        elements: Iterator[tuple[str, Any]] = iterparse(xml)
        for _, element in elements:
            is_hidden = element.get("hidden") in _TRUE
            if element.tag == _MAIN + "col" and is_hidden:
                hidden_columns.append(range(int(element.get("min")), int(element.get("max")) + 1))
            if element.tag != _MAIN + "row":
                continue
            number, cells = parser.parse_row(element)
            yield _SheetRow(number, is_hidden, _xlsx_texts(cells, element, is_uncalculated))
            element.clear()


def _xlsx_texts(cells: list[dict[str, Any]], element: Any, is_uncalculated: bool) -> list[str]:
    """A row's cells as text. A formula that has no result is given as it was typed."""
    texts = {}
    for cell, node in zip(cells, element, strict=True):
        value, formula = cell["value"], node.find(_MAIN + "f")
        is_missing = value is None and cell["data_type"] == "n"
        is_placeholder = is_uncalculated and value == 0
        if formula is not None and (is_missing or is_placeholder):
            texts[cell["column"]] = f"={formula.text or ''}"
        elif value is not None:
            texts[cell["column"]] = _text(value)
    return [texts.get(at + 1, "") for at in range(max(texts, default=0))]


def _calamine_worksheets(source: str, data: bytes) -> Iterator[_Worksheet]:
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise MissingExtraError(
            "reading ods and xls needs the ods extra: pip install python-calamine"
        ) from None
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for at, about in enumerate(book.sheets_metadata):
        sheet = book.get_sheet_by_index(at)
        check_size(source, sheet.total_height, sheet.total_height * sheet.total_width)
        lines = enumerate(sheet.to_python(skip_empty_area=False), 1)
        rows = (_SheetRow(number, False, list(map(_text, values))) for number, values in lines)
        is_hidden = about.visible != SheetVisibleEnum.Visible
        yield _Worksheet(about.name, is_hidden, rows, [], (at + 1) / len(book.sheet_names))


def _text(value: object) -> str:
    text = str(value)
    return text if isinstance(value, str) else text.removesuffix(" 00:00:00").removesuffix(".0")
