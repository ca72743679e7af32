"""A checksum inside a written file, where no viewer shows it. Any later change breaks it."""

import io
import struct
import zlib
from zipfile import BadZipFile, ZipFile

FORMS_WITH_A_CHECKSUM = ("html", "svg", "png", "xlsx")
_START_OF_A_COMMENT = b"<!-- "
# It holds the time of saving.
_PROPERTIES_OF_A_WORKBOOK = "docProps/core.xml"
# A PNG is a run of chunks, each with its length before it and a sum after it. The last is empty.
_NUMBER_IN_PNG = struct.Struct(">I")
_COMMENT_IN_PNG = b"tEXtComment\0"
_BYTES_OF_LAST_CHUNK = 12


def sealed(data: bytes, form: str, command: str) -> bytes:
    if form == "xlsx":
        file = io.BytesIO(data)
        with ZipFile(file, "a") as archive:
            archive.comment = _seal_of_workbook(archive, command)
        return file.getvalue()
    if form == "png":
        return data[:-_BYTES_OF_LAST_CHUNK] + _chunk(data, command) + data[-_BYTES_OF_LAST_CHUNK:]
    return data + _START_OF_A_COMMENT + _seal(data, command) + b" -->\n"


def intact_seal(data: bytes, form: str, command: str) -> bytes | None:
    """The seal, if this command made it for just this content."""
    if form == "xlsx":
        return _intact_seal_of_workbook(data, command)
    if form == "png":
        before, _, _ = data.rpartition(_COMMENT_IN_PNG)
        content = before[: -_NUMBER_IN_PNG.size] + data[-_BYTES_OF_LAST_CHUNK:]
    else:
        content, _, _ = data.rpartition(_START_OF_A_COMMENT)
    return _seal(content, command) if data == sealed(content, form, command) else None


def _seal(content: bytes, command: str) -> bytes:
    return f"yahtzee-rules {command} {zlib.crc32(content):08x}".encode()


def _chunk(picture: bytes, command: str) -> bytes:
    body = _COMMENT_IN_PNG + _seal(picture, command)
    length = len(body) - len(b"tEXt")
    return _NUMBER_IN_PNG.pack(length) + body + _NUMBER_IN_PNG.pack(zlib.crc32(body))


def _seal_of_workbook(archive: ZipFile, command: str) -> bytes:
    parts = [part for part in archive.infolist() if part.filename != _PROPERTIES_OF_A_WORKBOOK]
    return _seal(" ".join(str(part.CRC) for part in parts).encode(), command)


def _intact_seal_of_workbook(data: bytes, command: str) -> bytes | None:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            seal = _seal_of_workbook(archive, command)
            return seal if archive.comment == seal else None
    except (BadZipFile, NotImplementedError, ValueError):
        return None
