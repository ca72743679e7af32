"""Bytes as text."""

import codecs

from ..decisions import Guess, rule
from ..errors import SheetError
from ..places import Place

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_BYTES_LOOKED_AT = 400


def decoded(source: str, data: bytes) -> tuple[str, Guess[str] | None]:
    """The text, and the guess at its encoding if the file has no mark and is not UTF-8."""
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    guess = None
    if not marked:
        guess = utf_16_without_a_mark(source, data) or windows_1252(source, data)
    try:
        return data.decode(guess.choice if guess else marked or "utf-8"), guess
    except UnicodeDecodeError:
        cause = "not text in UTF-8, UTF-16 or Windows-1252; save it as CSV or xlsx"
        raise SheetError(source, cause) from None


@rule
def utf_16_without_a_mark(source: str, data: bytes) -> Guess[str] | None:
    """In UTF-16, every Latin letter and digit has a zero byte, always on the same side."""
    start = data[:_BYTES_LOOKED_AT]
    if start.count(0) <= len(start) / 4:
        return None
    is_little_endian = start[1::2].count(0) > start[::2].count(0)
    encoding = "utf-16-le" if is_little_endian else "utf-16-be"
    return Guess(Place(source), "the text was read as UTF-16, for its many zero bytes", encoding)


@rule
def windows_1252(source: str, data: bytes) -> Guess[str] | None:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        reason = "the text is not UTF-8, so it was read as Windows-1252; check accented names"
        return Guess(Place(source), reason, "cp1252")
    return None
