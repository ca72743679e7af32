"""ods, whose XML says plainly what is hidden and what is an error. It needs no extra."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from .worksheet import Budget, Worksheet, moment_text, number_text, time_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_CONTENT = "content.xml"
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
# A range such as Sheet1.A1:Sheet1.C6, or 'Our games'.A1:.C6.
_ADDRESS = re.compile(r"\$?('(?:[^']|'')*+'|[^.']*+)\.[$A-Z]++(\d++):.*\.[$A-Z]++(\d++)")
# One cell can stand for a million alike. Each counts as the XML that it would take on its own.
_BYTES_OF_A_CELL = 64


def is_ods(archive: ZipFile) -> bool:
    return _CONTENT in archive.namelist()


def ods_worksheets(archive: ZipFile, budget: Budget) -> list[Worksheet]:
    """All are read before any is given, because the filters come at the end of the file."""
    hidden_styles = set()
    worksheets: dict[Element, Worksheet] = {}
    reader = _TableReader(budget)
    with archive.open(_CONTENT) as xml:
        elements: Any = iterparse(xml)
        for _, element in elements:
            if element.tag == _TABLE + "table-row":
                reader.add_rows(element)
                element.clear()
            elif element.tag == _TABLE + "table-column":
                reader.add_columns(element)
            elif element.tag == _STYLE + "style" and _hides_its_table(element):
                hidden_styles.add(element.get(_STYLE + "name"))
            elif element.tag == _TABLE + "table":
                reader.worksheet.name = element.get(_TABLE + "name", "")
                reader.worksheet.is_hidden = element.get(_TABLE + "style-name") in hidden_styles
                worksheets[element] = reader.worksheet
                reader = _TableReader(budget)
    spreadsheet = elements.root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise ValueError("it is a document of another kind")
    found = [worksheets[table] for table in spreadsheet.findall(_TABLE + "table")]
    _add_filters(spreadsheet, {worksheet.name: worksheet for worksheet in found})
    for number, worksheet in enumerate(found, 1):
        worksheet.progress = number / len(found)
    return found


def _hides_its_table(style: Element) -> bool:
    properties = style.find(_STYLE + "table-properties")
    return properties is not None and properties.get(_TABLE + "display") == "false"


def _add_filters(spreadsheet: Element, worksheets: dict[str, Worksheet]) -> None:
    """A worksheet's ranges say which rows are filtered, as they do in the other formats.

    A row's own mark counts only on a worksheet without such ranges. LibreOffice also puts that
    mark on rows that were hidden by hand, when it converts a workbook that has filter buttons.
    """
    filtered: dict[str, list[range]] = {}
    for area in spreadsheet.iter(_TABLE + "database-range"):
        address = _ADDRESS.fullmatch(area.get(_TABLE + "target-range-address", ""))
        if not address:
            continue
        name, first, last = address.groups()
        if name.startswith("'"):
            name = name[1:-1].replace("''", "'")
        spans = filtered.setdefault(name, [])
        if area.find(_TABLE + "filter") is not None:
            spans.append(range(int(first), int(last) + 1))
    for name, worksheet in worksheets.items():
        worksheet.filtered_rows = filtered.get(name, worksheet.filtered_rows)


class _TableReader:
    """Fills in a worksheet. Empty rows and cells are only counted, as they run to its very end."""

    def __init__(self, budget: Budget) -> None:
        self.worksheet = Worksheet()
        self._budget = budget
        self._next_row = 1
        self._next_column = 1

    def add_columns(self, column: Element) -> None:
        span = range(self._next_column, self._next_column + _repeats(column, "columns"))
        self._next_column = span.stop
        if column.get(_TABLE + "visibility", "visible") != "visible":
            self.worksheet.hidden_columns.append(span)

    def add_rows(self, row: Element) -> None:
        count = _repeats(row, "rows")
        span = range(self._next_row, self._next_row + count)
        self._next_row = span.stop
        visibility = row.get(_TABLE + "visibility", "visible")
        if visibility != "visible":
            self.worksheet.hidden_rows.append(span)
        if visibility == "filter":
            self.worksheet.filtered_rows.append(span)
        if cells := self._cells_of(row, count):
            self._budget.spend(rows=count)
            self.worksheet.rows.update(dict.fromkeys(span, cells))

    def _cells_of(self, row: Element, row_count: int) -> list[str]:
        cells: list[str] = []
        empty = 0
        for cell in row:
            if cell.tag not in _CELLS:
                continue
            count, text = _repeats(cell, "columns"), self._text_of(cell)
            if not text:
                empty += count
                continue
            size = count * (len(text) + _BYTES_OF_A_CELL)
            self._budget.spend(cells=(empty + count) * row_count, size=size * row_count)
            cells += [""] * empty + [text] * count
            empty = 0
        return cells

    def _text_of(self, cell: Element) -> str:
        paragraphs = cell.findall(_TEXT + "p")
        formula, kind = cell.get(_TABLE + "formula"), cell.get(_OFFICE + "value-type")
        if formula and not kind and not paragraphs:
            # It begins with the name of its language, as in "of:=1*100".
            typed = "=" + formula.partition("=")[2]
            self.worksheet.uncalculated.add(typed)
            return typed
        shown = "\n".join("".join(self._pieces_of(paragraph)) for paragraph in paragraphs)
        if kind == "float" and shown in ("TRUE", "FALSE"):
            return shown.title()
        if text := _value_text(cell, kind):
            return text
        if cell.get(_LIBREOFFICE + "value-type") == "error" and not shown.startswith("#"):
            # That is how LibreOffice saves its own errors, such as Err:502, in other formats.
            return "#VALUE!"
        return shown

    def _pieces_of(self, element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            if child.tag in _SPACES:
                count = _count(child.get(_TEXT + "c", "1"))
                self._budget.spend(size=count)
                yield _SPACES[child.tag] * count
            else:
                yield from self._pieces_of(child)
            yield child.tail or ""


def _repeats(element: Element, of: str) -> int:
    return _count(element.get(f"{_TABLE}number-{of}-repeated", "1"))


def _count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(f"something is repeated {text} times")
    return int(text)


def _value_text(cell: Element, kind: str | None) -> str | None:
    """The cell's value, whatever format it is shown in. With None, its text is all there is."""
    if kind in ("float", "percentage", "currency"):
        number = cell.get(_OFFICE + "value")
        return number and number_text(float(number))
    if kind == "boolean":
        return str(cell.get(_OFFICE + "boolean-value") == "true")
    if kind == "date":
        return _date_text(cell.get(_OFFICE + "date-value", ""))
    if kind == "time" and (time := _DURATION.fullmatch(cell.get(_OFFICE + "time-value", ""))):
        hours, minutes, seconds = map(float, time.groups())
        return time_text((hours * 60 + minutes) * 60 + seconds)
    return cell.get(_OFFICE + "string-value")


def _date_text(text: str) -> str:
    try:
        return moment_text(datetime.fromisoformat(text))
    except ValueError:
        return text
