"""Workbooks. Each format has a reader that gives `Worksheet`s, and from there they are alike."""

import io
from collections.abc import Iterator
from zipfile import ZipFile

from ....errors import MissingExtraError
from ...book import Book
from ...errors import MOST_BYTES, SheetError, too_large
from ...vocabulary import Vocabulary
from .grids import add_worksheet
from .ods import CONTENT, ods_worksheets
from .worksheet import Budget, Worksheet
from .xls import xls_worksheets
from .xlsx import book_parts, xlsx_worksheets

_ZIP_MARK = b"PK\x03\x04"
_XLS_MARK = b"\xd0\xcf\x11\xe0"
WORKBOOK_MARKS = (_ZIP_MARK, _XLS_MARK)


def load_workbook(book: Book, data: bytes, vocabulary: Vocabulary) -> None:
    budget = Budget(book.source)
    for worksheet in _worksheets(book.source, data, budget):
        add_worksheet(book, worksheet, vocabulary, budget)


def _worksheets(source: str, data: bytes, budget: Budget) -> Iterator[Worksheet]:
    try:
        if data.startswith(_XLS_MARK):
            yield from xls_worksheets(data, budget)
        else:
            yield from _zipped_worksheets(source, data, budget)
    except (SheetError, MissingExtraError):
        raise
    except Exception as error:
        # The libraries let through whatever their parsers raise.
        cause = f"not a readable workbook ({error}); save it as xlsx or CSV, with no password"
        raise SheetError(source, cause) from error


def _zipped_worksheets(source: str, data: bytes, budget: Budget) -> Iterator[Worksheet]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise too_large(f"{source}, unpacked")
        if CONTENT in archive.namelist():
            yield from ods_worksheets(archive, budget)
        elif book_parts(archive):
            yield from xlsx_worksheets(source, data, archive, budget)
        elif "xl/workbook.bin" in archive.namelist():
            raise SheetError(source, "this is a binary workbook (xlsb); save it as xlsx")
        else:
            cause = "this is a zip archive or a document, and no workbook; use CSV"
            raise SheetError(source, cause)
