"""Telling a report that is still as a command wrote it from a file that someone has worked on.

A page, a drawing or a workbook carries a checksum where no viewer shows it. Tables and JSON have
no such place, so they are known by their exact shape.
"""

import csv
import io
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from ...category import LOWER_BOXES, UPPER_BOXES
from ...sheets.exports import is_standings_header
from ...sheets.load.tables import markdown_cells
from ...sheets.report import is_written_header
from ...sheets.table_text import as_csv

_SOFTWARE = "yahtzee-rules"
_START_OF_A_COMMENT = b"<!-- "
# It holds the time of saving.
_PROPERTIES_OF_A_WORKBOOK = "docProps/core.xml"
_BYTES_BEFORE_THE_PIXELS = 200
_JSON_REPORT = re.compile(r'\{"rules": "[^\n]*",\n "cards": \[\n  \{"player": .*\]\}\n', re.DOTALL)
_END_OF_A_TEXT_REPORT = re.compile(r"\d+ cards?, (?:no|\d+) findings?, under .*\.\n")
_PARTS_OF_EACH_SUM = {
    "Upper total": [box.label for box in UPPER_BOXES],
    "Lower total": [box.label for box in LOWER_BOXES],
    "Grand total": ["Upper total", "Upper bonus", "Lower total", "Yahtzee bonus"],
}


class Origin(NamedTuple):
    command: str
    # The file's suffix.
    form: str


def marked(data: bytes, origin: Origin) -> bytes:
    """The data with a checksum, if its form has a place for one."""
    if origin.form in ("html", "svg"):
        return data + _comment_on(data, origin)
    if origin.form == "xlsx":
        file = io.BytesIO(data)
        with ZipFile(file, "a") as archive:
            archive.comment = _mark_of_workbook(archive, origin)
        return file.getvalue()
    return data


def is_untouched(data: bytes, origin: Origin) -> bool:
    if origin.form in ("html", "svg"):
        body, _, _ = data.rpartition(_START_OF_A_COMMENT)
        return data == body + _comment_on(body, origin)
    if origin.form == "png":
        return f"Software\0{_SOFTWARE}".encode() in data[:_BYTES_BEFORE_THE_PIXELS]
    try:
        if origin.form == "xlsx":
            with ZipFile(io.BytesIO(data)) as archive:
                return archive.comment == _mark_of_workbook(archive, origin)
        return _is_untouched_text(data.decode(), origin)
    except (BadZipFile, NotImplementedError, ValueError, csv.Error):
        return False


def is_same(old: bytes, new: bytes, origin: Origin) -> bool:
    """Whether two untouched reports say the same."""
    if origin.form != "xlsx":
        return old == new
    with ZipFile(io.BytesIO(old)) as first, ZipFile(io.BytesIO(new)) as second:
        return first.comment == second.comment


def _mark(data: bytes, origin: Origin) -> bytes:
    return f"{_SOFTWARE} {origin.command} {zlib.crc32(data):08x}".encode()


def _comment_on(data: bytes, origin: Origin) -> bytes:
    return _START_OF_A_COMMENT + _mark(data, origin) + b" -->\n"


def _mark_of_workbook(archive: ZipFile, origin: Origin) -> bytes:
    parts = [part for part in archive.infolist() if part.filename != _PROPERTIES_OF_A_WORKBOOK]
    return _mark(" ".join(str(part.CRC) for part in parts).encode(), origin)


def _is_untouched_text(text: str, origin: Origin) -> bool:
    if origin.form == "json":
        return bool(_JSON_REPORT.fullmatch(text))
    if origin.form == "txt":
        _, _, last_paragraph = text.rpartition("\n\n")
        return bool(_END_OF_A_TEXT_REPORT.fullmatch(last_paragraph))
    rows = _rows_of_csv(text) if origin.form == "csv" else _rows_of_markdown(text)
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    header, *body = rows
    if origin.command == "stats":
        return is_standings_header(header)
    return is_written_header(header) and all(_adds_up(header, row) for row in body)


def _rows_of_csv(text: str) -> list[list[str]]:
    """There are none if it was saved again, with other quotes or line ends."""
    rows = list(csv.reader(io.StringIO(text, newline="")))
    return rows if as_csv(rows) == text else []


def _rows_of_markdown(text: str) -> list[list[str]]:
    lines = text.removesuffix("\n").split("\n")
    without_rule = lines[:1] + lines[2:]
    return [markdown_cells(line.removesuffix("|")) for line in without_rule]


def _adds_up(header: Sequence[str], row: Sequence[str]) -> bool:
    """A card that was added or changed by hand hardly ever has all its sums right."""
    cells = dict(zip(header, row, strict=True))
    for total, parts in _PARTS_OF_EACH_SUM.items():
        points = [int(cells[part]) for part in parts if cells[part] not in ("", "open")]
        if int(cells[total]) != sum(points):
            return False
    return True
