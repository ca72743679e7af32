"""Workbooks: xlsx through the optional openpyxl, ods and xls through the optional calamine."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from ...errors import MissingExtraError
from ..errors import MOST_BYTES, SheetError, check_size, too_large
from ..places import Grid, Remark, Sheet
from ..vocabulary import Vocabulary
from .tables import grid_of

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TRUE = ("1", "true")


class _Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    # Each row's number, whether it is hidden, and its cells.
    rows: Iterator[tuple[int, bool, list[str]]]
    hidden_columns: list[range]
    part: tuple[int, int]


def workbook_grids(source: str, data: bytes, vocabulary: Vocabulary) -> Iterator[Grid]:
    """A grid for each worksheet."""
    rows = cells = 0
    try:
        for worksheet in _worksheets(source, data):
            lines: list[tuple[int, bool, list[str]]] = []
            for line in worksheet.rows:
                rows, cells = rows + 1, cells + len(line[2])
                check_size(source, rows, cells)
                lines.append(line)
            yield _visible(Sheet(source, worksheet.name), worksheet, lines, vocabulary)
    except (SheetError, MissingExtraError):
        raise
    except Exception as error:  # the libraries let through whatever their parsers raise
        cause = f"not a readable workbook ({error}); save it as xlsx or CSV, with no password"
        raise SheetError(source, cause) from error


def _visible(
    sheet: Sheet,
    worksheet: _Worksheet,
    lines: list[tuple[int, bool, list[str]]],
    vocabulary: Vocabulary,
) -> Grid:
    sheet.numbers = [number for number, _, _ in lines]
    if worksheet.is_hidden:
        return Grid(sheet, [], [Remark(sheet.place(), "")])
    hidden = [Remark(sheet.place(at), " ".join(x[2])) for at, x in enumerate(lines) if x[1]]
    for column in range(max((len(cells) for *_, cells in lines), default=0)):
        if any(column + 1 in span for span in worksheet.hidden_columns):
            cut = [cells for *_, cells in lines if column < len(cells)]
            hidden.append(Remark(sheet.place(None, column), " ".join(c[column] for c in cut)))
            for cells in cut:
                cells[column] = ""
    hidden = [remark for remark in hidden if remark.text.strip()]
    shown: list[tuple[int, list[str]]] = []
    last = 0
    for number, is_hidden, cells in lines:
        shown += [(number - 1, [])] * (number > last + 1) + [(number, cells)] * (not is_hidden)
        last = number
    sheet.is_typed = all(len(cells) <= 1 for _, cells in shown)
    padded = ((number, cells if sheet.is_typed else [*cells, ""]) for number, cells in shown)
    return Grid(sheet, grid_of(sheet, padded, vocabulary).rows, hidden, worksheet.part)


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
            yield _Worksheet(
                sheet.title,
                sheet.sheet_state != "visible",
                rows,
                columns,
                (at, len(book.worksheets)),
            )


def _xlsx_rows(
    sheet: Any, is_uncalculated: bool, hidden_columns: list[range]
) -> Iterator[tuple[int, bool, list[str]]]:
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
            texts = {}
            for cell, node in zip(cells, element, strict=True):
                value, formula = cell["value"], node.find(_MAIN + "f")
                no_result = (value is None and cell["data_type"] == "n") or (
                    is_uncalculated and value == 0
                )
                if formula is not None and no_result:
                    texts[cell["column"]] = f"={formula.text or ''}"
                elif value is not None:
                    texts[cell["column"]] = _text(value)
            yield number, is_hidden, [texts.get(at + 1, "") for at in range(max(texts, default=0))]
            element.clear()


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
        rows = ((number, False, list(map(_text, values))) for number, values in lines)
        yield _Worksheet(
            about.name,
            about.visible != SheetVisibleEnum.Visible,
            rows,
            [],
            (at, len(book.sheet_names)),
        )


def _text(value: object) -> str:
    text = str(value)
    return text if isinstance(value, str) else text.removesuffix(" 00:00:00").removesuffix(".0")
