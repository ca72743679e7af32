"""A file's contents as a book of cells. The format is told from the contents."""

import json
import re

from ..._support.text import quoted
from ..book import Book
from ..errors import MOST_BYTES, SheetError, too_large
from ..vocabulary import Vocabulary
from .json_files import load_json
from .text import load_text
from .workbooks import WORKBOOK_MARKS, load_workbook

# How far into a file the signs of its kind are looked for.
_SIGNATURE_BYTES, _OPENING_CHARACTERS = 16, 2000
_NO_SHEETS = {
    r"SQLite format 3": "an SQLite database; export its table of scores as CSV",
    r"%PDF-": "a PDF; copy its table into a spreadsheet, or type the scores",
    r"\x89PNG|\xff\xd8\xff|GIF8": "a picture; type the scores into a text file",
    r"\{\\rtf": "rich text (RTF); save it as plain text",
    r"(?is).*<(?:!doctype html|html|table)[ >]": "HTML; open it in a spreadsheet and save as CSV",
    r"\W*<\?xml": "XML; open it in a spreadsheet and save it as xlsx or CSV",
}
# A bracket opens JSON if a value follows it. "[Ann]" and a chat's "[1/6/24, 21:04]" are typed.
_JSON_START = re.compile(
    r'\s*+(?://.*\n\s*+)?(?:\{|\[\s*+(?:[\]{"]|\[(?![a-zA-Z.]+\]\])|\d+\s*[,\]]))'
)


def load(book: Book, data: str | bytes, vocabulary: Vocabulary, encoding: str | None) -> None:
    if len(data) > MOST_BYTES:
        raise too_large(book.source)
    if isinstance(data, bytes):
        if data.startswith(WORKBOOK_MARKS):
            load_workbook(book, data, vocabulary)
            return
        _refuse_other_files(book.source, data[:_SIGNATURE_BYTES].decode("latin-1"))
        data = _decoded(book.source, data, encoding)
    text = data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith(("<", r"{\rtf")):
        _refuse_other_files(book.source, text[:_OPENING_CHARACTERS])
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if _JSON_START.match(text):
        load_json(book, text, vocabulary)
    else:
        load_text(book, text, vocabulary)


def _decoded(source: str, data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        cause = f"{quoted(encoding)} is no known encoding; give one such as cp1252"
    except UnicodeError:
        cause = (
            f'this is not {encoding or "Unicode"} text; save it as "CSV UTF-8", '
            "or give its code page, as in --encoding cp1252"
        )
    raise SheetError(source, cause)


def _refuse_other_files(source: str, start: str) -> None:
    for pattern, cause in _NO_SHEETS.items():
        if re.match(pattern, start):
            raise SheetError(source, f"this is {cause}")
