"""xls, through the optional xlrd."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ....errors import MissingExtraError
from .worksheet import Area, Budget, Worksheet, number_text, serial_text

# By a workbook's `datemode`: the day that its dates count from.
_EPOCHS = (datetime(1899, 12, 30), datetime(1904, 1, 1))
# xlrd does not give a formula's text.
_SOME_FORMULA = "=..."
# The library xlwt signs its files so. It stores empty text as the result of every formula.
_AUTHOR_OF_XLWT = b"\x5c\x00\x70\x00None "


def xls_worksheets(data: bytes, budget: Budget) -> Iterator[Worksheet]:
    try:
        from xlrd import open_workbook
    except ImportError:
        raise MissingExtraError("reading xls needs the xls extra: pip install xlrd") from None
    # Without a log of its own, xlrd prints its remarks on standard output.
    with open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    ) as book:
        is_uncalculated = _AUTHOR_OF_XLWT in data
        for index in range(book.nsheets):
            worksheet = _worksheet_of(book, book.sheet_by_index(index), is_uncalculated, budget)
            book.unload_sheet(index)
            yield worksheet


def _worksheet_of(book: Any, sheet: Any, is_uncalculated: bool, budget: Budget) -> Worksheet:
    # xlrd has made a list for every row up to the last, so the empty ones count too.
    budget.spend(rows=sheet.nrows, cells=sum(map(sheet.row_len, range(sheet.nrows))))
    worksheet = Worksheet(sheet.name, is_hidden=bool(sheet.visibility))
    for index, column in sheet.colinfo_map.items():
        if column.hidden:
            worksheet.hidden_columns.append(range(index + 1, index + 2))
    for top, bottom, left, right in sheet.merged_cells:
        worksheet.merged.append(Area(range(top + 1, bottom + 1), range(left + 1, right + 1)))
    for (row, column), note in sheet.cell_note_map.items():
        worksheet.comments[row + 1, column + 1] = note.text
    if is_uncalculated:
        worksheet.uncalculated.add(_SOME_FORMULA)
    for index in range(sheet.nrows):
        cells = _texts_of(book, sheet.row_types(index), sheet.row_values(index), is_uncalculated)
        if cells:
            budget.spend(size=sum(map(len, cells)))
            worksheet.rows[index + 1] = cells
    return worksheet


def _texts_of(book: Any, kinds: list[int], values: list[Any], is_uncalculated: bool) -> list[str]:
    import xlrd

    texts = []
    for kind, value in zip(kinds, values, strict=True):
        if kind == xlrd.XL_CELL_NUMBER:
            texts.append(number_text(value))
        elif kind == xlrd.XL_CELL_DATE:
            texts.append(serial_text(value, _EPOCHS[book.datemode]))
        elif kind == xlrd.XL_CELL_BOOLEAN:
            texts.append(str(bool(value)))
        elif kind == xlrd.XL_CELL_ERROR:
            texts.append(xlrd.error_text_from_code.get(value, "#VALUE!"))
        elif kind == xlrd.XL_CELL_TEXT and is_uncalculated:
            texts.append(value or _SOME_FORMULA)
        else:
            texts.append(value)
    while texts and not texts[-1]:
        texts.pop()
    return texts
