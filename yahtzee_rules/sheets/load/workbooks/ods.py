"""ods, whose XML says plainly what is hidden and what is an error. It needs no extra."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from ...cells import is_error
from .worksheet import Area, Budget, Worksheet, number_text, time_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
CONTENT = "content.xml"
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
# One cell can stand for a million alike. Each counts as the XML that it would take on its own.
_BYTES_OF_A_CELL = 64


def ods_worksheets(archive: ZipFile, budget: Budget) -> list[Worksheet]:
    hidden_styles = set()
    worksheets: dict[Element, Worksheet] = {}
    reader = _OdsReader(budget)
    with archive.open(CONTENT) as xml:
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
                reader = _OdsReader(budget)
    spreadsheet = elements.root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise ValueError("it is a document of another kind")
    return [worksheets[table] for table in spreadsheet.findall(_TABLE + "table")]


def _hides_its_table(style: Element) -> bool:
    properties = style.find(_STYLE + "table-properties")
    return properties is not None and properties.get(_TABLE + "display") == "false"


class _OdsReader:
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
        if cells := self._cells_of(row, count):
            self._budget.spend(rows=count)
            self.worksheet.rows.update(dict.fromkeys(span, cells))
        self._next_row = span.stop

    def _cells_of(self, row: Element, row_count: int) -> list[str]:
        cells: list[str] = []
        empty = 0
        for cell in row:
            if cell.tag not in _CELLS:
                continue
            self._add_what_is_on(cell, column=len(cells) + empty + 1)
            count, text = _repeats(cell, "columns"), self._text_of(cell)
            if not text:
                empty += count
                continue
            size = count * (len(text) + _BYTES_OF_A_CELL)
            self._budget.spend(cells=(empty + count) * row_count, size=size * row_count)
            cells += [""] * empty + [text] * count
            empty = 0
        return cells

    def _add_what_is_on(self, cell: Element, column: int) -> None:
        row = self._next_row
        down = int(cell.get(_TABLE + "number-rows-spanned", 1))
        across = int(cell.get(_TABLE + "number-columns-spanned", 1))
        if down > 1 or across > 1:
            area = Area(range(row, row + down), range(column, column + across))
            self.worksheet.merged.append(area)
        if paragraphs := cell.findall(f"{_OFFICE}annotation/{_TEXT}p"):
            lines = ("".join(paragraph.itertext()) for paragraph in paragraphs)
            self.worksheet.comments[row, column] = " ".join(lines)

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
        # Some programs save 0 as the value of an error.
        if not is_error(shown) and (text := _value_text(cell, kind)):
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
        return cell.get(_OFFICE + "date-value", "").replace("T", " ").removesuffix(" 00:00:00")
    if kind == "time" and (time := _DURATION.fullmatch(cell.get(_OFFICE + "time-value", ""))):
        hours, minutes, seconds = map(float, time.groups())
        return time_text((hours * 60 + minutes) * 60 + seconds)
    return cell.get(_OFFICE + "string-value")
