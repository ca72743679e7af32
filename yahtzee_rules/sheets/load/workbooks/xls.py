"""xls, through the optional xlrd."""

import io
import struct
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from ....errors import MissingExtraError
from .worksheet import ALL_ROWS, Budget, Worksheet, number_text, serial_text, without_empty_end

# By a workbook's `datemode`: the day that its dates count from.
_EPOCHS = (datetime(1899, 12, 30), datetime(1904, 1, 1))
# xlrd does not give a formula's text.
_SOME_FORMULA = "=..."
_FILTER_RANGE = "_FilterDatabase"
# The file is a run of records, each headed by its type and its length.
_RECORD_HEAD = struct.Struct("<HH")
_START_RECORD, _AUTHOR_RECORD, _FILTER_IS_ON_RECORD = 0x0809, 0x005C, 0x009B
_WORKSHEET_TYPE = b"\x10\x00"
# The library xlwt signs its files so. It stores empty text as the result of every formula.
_AUTHOR_OF_XLWT = b"None "


class _Unreported(NamedTuple):
    """What the records say, and xlrd does not pass on."""

    # The indexes of the worksheets whose filter is switched on.
    filtered_sheets: set[int]
    is_uncalculated: bool


def xls_worksheets(data: bytes, budget: Budget) -> Iterator[Worksheet]:
    try:
        from xlrd import open_workbook
    except ImportError:
        raise MissingExtraError("reading xls needs the ods extra: pip install xlrd") from None
    # Without a log of its own, xlrd prints its remarks on standard output.
    with open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    ) as book:
        filtered_sheets, is_uncalculated = _unreported_in(book)
        for index in range(book.nsheets):
            worksheet = _worksheet_of(book, book.sheet_by_index(index), is_uncalculated, budget)
            book.unload_sheet(index)
            if index in filtered_sheets:
                worksheet.filtered_rows = _rows_of_filter(book, index)
            worksheet.progress = (index + 1) / book.nsheets
            yield worksheet


def _worksheet_of(book: Any, sheet: Any, is_uncalculated: bool, budget: Budget) -> Worksheet:
    # xlrd has made a list for every row up to the last, so the empty ones count too.
    budget.spend(rows=sheet.nrows, cells=sum(map(sheet.row_len, range(sheet.nrows))))
    if sheet.visibility:
        return Worksheet(sheet.name, is_hidden=True)
    worksheet = Worksheet(
        sheet.name,
        hidden_rows=_hidden(sheet.rowinfo_map),
        hidden_columns=_hidden(sheet.colinfo_map),
    )
    if is_uncalculated:
        worksheet.uncalculated.add(_SOME_FORMULA)
    for index in range(sheet.nrows):
        cells = _texts_of(book, sheet.row_types(index), sheet.row_values(index), is_uncalculated)
        if cells:
            budget.spend(size=sum(map(len, cells)))
            worksheet.rows[index + 1] = cells
    return worksheet


def _hidden(lines: dict[int, Any]) -> list[range]:
    return [range(index + 1, index + 2) for index, line in lines.items() if line.hidden]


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
    return without_empty_end(texts)


def _unreported_in(book: Any) -> _Unreported:
    filtered_sheets = set()
    is_from_xlwt = False
    index = -1
    at, end = book.base, book.base + book.stream_len
    while at + _RECORD_HEAD.size <= end:
        kind, length = _RECORD_HEAD.unpack_from(book.mem, at)
        at += _RECORD_HEAD.size
        # A start record holds the version of the format, and then the type of what starts.
        if kind == _START_RECORD and book.mem[at + 2 : at + 4] == _WORKSHEET_TYPE:
            index += 1
        elif kind == _FILTER_IS_ON_RECORD:
            filtered_sheets.add(index)
        elif kind == _AUTHOR_RECORD:
            is_from_xlwt = book.mem.startswith(_AUTHOR_OF_XLWT, at)
        at += length
    return _Unreported(filtered_sheets, is_uncalculated=is_from_xlwt)


def _rows_of_filter(book: Any, index: int) -> list[range]:
    name = book.name_and_scope_map.get((_FILTER_RANGE.lower(), index))
    areas = name and name.result and name.result.value
    if not areas:
        return [ALL_ROWS]
    return [range(area.rowxlo + 1, area.rowxhi + 1) for area in areas]
