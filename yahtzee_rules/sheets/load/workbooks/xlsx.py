"""xlsx, through the optional openpyxl."""

import io
import posixpath
import re
from collections.abc import Callable, Iterator, Set
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile, ZipInfo

from ....errors import MissingExtraError
from ...errors import SheetError
from .worksheet import ALL_ROWS, Budget, Worksheet, moment_text, number_text, serial_text

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TRUE = ("1", "true")
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml"
# A program that cannot calculate stores 0 for each formula, and sets this flag.
_CALCULATE_ON_LOAD = re.compile(rb"fullCalcOnLoad=.(?:1|true)")


class _Internals(NamedTuple):
    """What is taken from openpyxl's private parts, for one worksheet."""

    # Where its XML is in the archive.
    path: str
    # It gives the number of a row, and its cells with their values.
    parse_row: Callable[[Any], tuple[int, list[dict[str, Any]]]]
    date_styles: Set[int]


def is_xlsx(archive: ZipFile) -> bool:
    return any(part.file_size for part in _workbook_parts(archive))


def _workbook_parts(archive: ZipFile) -> list[ZipInfo]:
    return [part for part in archive.infolist() if part.filename.endswith("workbook.xml")]


def xlsx_worksheets(
    source: str, data: bytes, archive: ZipFile, budget: Budget
) -> Iterator[Worksheet]:
    about_the_book = b"".join(map(archive.read, _workbook_parts(archive)))
    if _STRICT_NAMESPACE in about_the_book:
        raise SheetError(source, "this is strict OOXML; save it as an ordinary Excel workbook")
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("reading xlsx needs the xlsx extra: pip install openpyxl") from None
    # openpyxl reports the flag even where it is absent.
    has_placeholders = bool(_CALCULATE_ON_LOAD.search(about_the_book))
    with closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as book:
        for number, sheet in enumerate(book.worksheets, 1):
            worksheet = Worksheet(
                sheet.title,
                is_hidden=sheet.sheet_state != "visible",
                progress=number / len(book.worksheets),
            )
            if not worksheet.is_hidden:
                internals = _internals_of(sheet)
                reader = _SheetReader(worksheet, internals, book.epoch, has_placeholders, budget)
                reader.read(archive)
            yield worksheet


def _internals_of(sheet: Any) -> _Internals:
    """openpyxl's public loop shows neither what is hidden nor a formula beside its result.

    These private names are why pyproject.toml allows only the versions that were tested.
    """
    try:
        from openpyxl.worksheet._reader import WorkSheetParser

        parser = WorkSheetParser(io.BytesIO(), sheet._shared_strings, data_only=True)
        return _Internals(sheet._worksheet_path, parser.parse_row, sheet.parent._date_formats)
    except (ImportError, AttributeError, TypeError):
        raise MissingExtraError(
            'this version of openpyxl cannot be used to read xlsx: pip install "openpyxl==3.1.*"'
        ) from None


class _SheetReader:
    """Fills in a worksheet from its XML."""

    def __init__(
        self,
        worksheet: Worksheet,
        internals: _Internals,
        epoch: datetime,
        has_placeholders: bool,
        budget: Budget,
    ) -> None:
        self._worksheet = worksheet
        self._internals = internals
        self._epoch = epoch
        self._has_placeholders = has_placeholders
        self._budget = budget

    def read(self, archive: ZipFile) -> None:
        with archive.open(self._internals.path) as xml:
            elements: Any = iterparse(xml)
            for _, element in elements:
                if element.tag == _MAIN + "row":
                    self._add_row(element)
                    element.clear()
        tables = _tables_of(archive, self._internals.path)
        self._worksheet.hidden_columns = _hidden_columns(elements.root)
        self._worksheet.filtered_rows = _filtered_rows(elements.root, tables)

    def _add_row(self, row: Element) -> None:
        number, cells = self._internals.parse_row(row)
        if row.get("hidden") in _TRUE:
            self._worksheet.hidden_rows.append(range(number, number + 1))
        texts = {}
        for cell, node in zip(cells, row, strict=True):
            if text := self._text_of(cell, node):
                texts[cell["column"]] = text
        if texts:
            self._budget.spend(rows=1, cells=max(texts), size=sum(map(len, texts.values())))
            self._worksheet.rows[number] = [texts.get(at + 1, "") for at in range(max(texts))]

    def _text_of(self, cell: dict[str, Any], node: Element) -> str:
        value, is_numeric = cell["value"], cell["data_type"] == "n"
        formula = node.find(_MAIN + "f")
        is_placeholder = self._has_placeholders and value == 0
        if formula is not None and is_numeric and (value is None or is_placeholder):
            typed = f"={formula.text or ''}"
            self._worksheet.uncalculated.add(typed)
            return typed
        if value is None:
            return ""
        if is_numeric and cell["style_id"] in self._internals.date_styles:
            return serial_text(value, self._epoch)
        if is_numeric:
            return number_text(value)
        return moment_text(value) if isinstance(value, datetime) else str(value)


def _hidden_columns(sheet: Element) -> list[range]:
    return [
        range(int(column.attrib["min"]), int(column.attrib["max"]) + 1)
        for column in sheet.iter(_MAIN + "col")
        if column.get("hidden") in _TRUE
    ]


def _tables_of(archive: ZipFile, path: str) -> Iterator[Element]:
    """The ranges that were formatted as tables. Each has a file, and a filter, of its own."""
    folder, name = posixpath.split(path)
    links = f"{folder}/_rels/{name}.rels"
    if links not in archive.namelist():
        return
    targets = {
        link.attrib["Target"]
        for link in fromstring(archive.read(links))
        if link.attrib["Type"].endswith("/table")
    }
    for target in targets:
        table_path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        yield fromstring(archive.read(table_path))


def _filtered_rows(sheet: Element, tables: Iterator[Element]) -> list[range]:
    spans = []
    for owner in (sheet, *tables):
        buttons = owner.find(_MAIN + "autoFilter")
        if buttons is not None and _has_a_condition(buttons):
            numbers = [int(digits) for digits in re.findall(r"\d+", buttons.get("ref", ""))]
            spans.append(range(numbers[0], numbers[-1] + 1) if numbers else ALL_ROWS)
    properties = sheet.find(_MAIN + "sheetPr")
    is_filtered = properties is not None and properties.get("filterMode") in _TRUE
    has_advanced_filter = is_filtered and sheet.find(_MAIN + "autoFilter") is None
    if has_advanced_filter and not spans:
        return [ALL_ROWS]
    return spans


def _has_a_condition(buttons: Element) -> bool:
    return buttons.find(f"{_MAIN}filterColumn/*") is not None
