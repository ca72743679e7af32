"""The first stage: a file's contents become grids of located cells. Nothing is judged here."""

import codecs
import re
from collections.abc import Iterator

from ..errors import MOST_BYTES, SheetError, too_large
from ..places import Grid
from ..vocabulary import Vocabulary
from .json_values import json_grids
from .tables import text_grid
from .workbooks import workbook_grids

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NO_SHEETS = {
    r"SQLite format 3": "an SQLite database; export its table of scores as CSV",
    r"%PDF-": "a PDF; copy its table into a spreadsheet, or type the scores",
    r"\x89PNG|\xff\xd8\xff|GIF8": "a picture; type the scores into a text file",
    r"\{\\rtf": "rich text (RTF); save it as plain text",
    r"(?is).*<(?:!doctype html|html|table)[ >]": "HTML; open it in a spreadsheet and save as CSV",
    r"\W*<\?xml": "XML; open it in a spreadsheet and save it as xlsx or CSV",
    r'(?s).*"format": *"yahtzee-rules game"': "a saved game; open it with yahtzee-rules replay",
}


def grids(source: str, data: str | bytes, vocabulary: Vocabulary) -> Iterator[Grid | SheetError]:
    """The grids of a file in any format. The format is told from the contents."""
    if len(data) > MOST_BYTES:
        raise too_large(source)
    if isinstance(data, bytes):
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return workbook_grids(source, data, vocabulary)
        _refuse_other_files(source, data[:16].decode("latin-1"))
        data = _decoded(source, data)
    _refuse_other_files(source, data[:2000] if data.lstrip("\ufeff \n")[:1] in "<{" else "")
    text = data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if re.match(r'\s*(?://.*\n\s*)?(?:\{|\[\s*(?:[\]{"]|\[(?![a-zA-Z.]+\]\])|\d+\s*[,\]]))', text):
        return json_grids(source, text, vocabulary)
    return iter([text_grid(source, text, vocabulary)])


def _refuse_other_files(source: str, start: str) -> None:
    for pattern, cause in _NO_SHEETS.items():
        if re.match(pattern, start):
            raise SheetError(source, f"this is {cause}")


def _decoded(source: str, data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)][:1]
    start = data[:400]
    if not encodings and start.count(0) > len(start) / 4:
        # UTF-16 without a mark: every Latin letter and digit has a zero byte on the same side.
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise SheetError(source, "not text in UTF-8, UTF-16 or Windows-1252; save it as CSV or xlsx")
