"""xlsx, through the optional openpyxl."""

import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from ....errors import MissingExtraError
from ...errors import SheetError
from .worksheet import Area, Budget, Worksheet, moment_text, number_text, serial_text

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml"
# A program that cannot calculate stores 0 for each formula, and sets this flag.
_CALCULATE_ON_LOAD = re.compile(rb"fullCalcOnLoad=.(?:1|true)")


def book_parts(archive: ZipFile) -> bytes:
    """What the archive says about a workbook, if it is an xlsx file."""
    parts = [name for name in set(archive.namelist()) if name.endswith("workbook.xml")]
    return b"".join(map(archive.read, parts))


def xlsx_worksheets(
    source: str, data: bytes, archive: ZipFile, budget: Budget
) -> Iterator[Worksheet]:
    about_the_book = book_parts(archive)
    if _STRICT_NAMESPACE in about_the_book:
        raise SheetError(source, "this is strict OOXML; save it as an ordinary Excel workbook")
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("reading xlsx needs the xlsx extra: pip install openpyxl") from None
    # openpyxl reports the flag even where it is absent.
    has_placeholders = bool(_CALCULATE_ON_LOAD.search(about_the_book))
    with closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            yield _XlsxReader(sheet, has_placeholders, budget).read(archive)


class _XlsxReader:
    """Fills in a worksheet from its XML."""

    def __init__(self, sheet: Any, has_placeholders: bool, budget: Budget) -> None:
        self._worksheet = Worksheet(sheet.title, is_hidden=sheet.sheet_state != "visible")
        self._has_placeholders, self._budget = has_placeholders, budget
        self._epoch = sheet.parent.epoch
        # openpyxl's public loop shows neither what is hidden nor a formula beside its result.
        # These private names are why pyproject.toml allows only the versions that were tested.
        try:
            from openpyxl.worksheet._reader import WorkSheetParser

            parser = WorkSheetParser(io.BytesIO(), sheet._shared_strings, data_only=True)
            self._parse_row: Any = parser.parse_row
            self._path, self._date_styles = sheet._worksheet_path, sheet.parent._date_formats
        except (ImportError, AttributeError, TypeError):
            cause = 'this version of openpyxl cannot read xlsx here: pip install "openpyxl==3.1.*"'
            raise MissingExtraError(cause) from None

    def read(self, archive: ZipFile) -> Worksheet:
        with archive.open(self._path) as xml:
            elements: Any = iterparse(xml)
            for _, element in elements:
                if element.tag == _MAIN + "row":
                    self._add_row(element)
                    element.clear()
        for column in elements.root.iter(_MAIN + "col"):
            if column.get("hidden") in ("1", "true"):
                span = range(int(column.attrib["min"]), int(column.attrib["max"]) + 1)
                self._worksheet.hidden_columns.append(span)
        self._worksheet.merged = list(map(_area_of, elements.root.iter(_MAIN + "mergeCell")))
        for comment in _comments_of(archive, self._path):
            rows, columns = _area_of(comment)
            self._worksheet.comments[rows.start, columns.start] = "".join(comment.itertext())
        return self._worksheet

    def _add_row(self, row: Element) -> None:
        number, cells = self._parse_row(row)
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
        # Empty text is a result too, but then the cell has a place for it.
        has_no_result = value is None if is_numeric else node.find(_MAIN + "v") is None
        if formula is not None and (has_no_result or (is_numeric and is_placeholder)):
            typed = f"={formula.text or ''}"
            self._worksheet.uncalculated.add(typed)
            return typed
        if value is None:
            return ""
        if is_numeric and cell["style_id"] in self._date_styles:
            return serial_text(value, self._epoch)
        if is_numeric:
            return number_text(value)
        return moment_text(value) if isinstance(value, datetime) else str(value)


def _area_of(element: Element) -> Area:
    from openpyxl.worksheet.cell_range import CellRange

    left, top, right, bottom = CellRange(element.attrib["ref"]).bounds
    return Area(range(top, bottom + 1), range(left, right + 1))


def _comments_of(archive: ZipFile, path: str) -> Iterator[Element]:
    """They are in a file of their own, to which the worksheet has a link."""
    folder, name = posixpath.split(path)
    links = f"{folder}/_rels/{name}.rels"
    if links not in archive.NameToInfo:
        return
    found = fromstring(archive.read(links))
    targets = {link.attrib["Type"].split("/")[-1]: link.attrib["Target"] for link in found}
    if "comments" in targets:
        target = posixpath.normpath(posixpath.join(folder, targets["comments"])).lstrip("/")
        yield from fromstring(archive.read(target)).iter(_MAIN + "comment")
