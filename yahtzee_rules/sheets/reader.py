"""From a file, a text or mappings to entries."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, starmap
from typing import IO, Any, TypeAlias

from ..rules import Rules, check_rules
from ..text import quoted
from .entry import Entry
from .errors import MOST_BYTES, SheetError, too_large
from .grid import Record
from .interpreter import interpret, match_of
from .json_format import json_records, looks_like_json, mapping_records
from .layouts import find_records
from .text_formats import decode, text_rows
from .xlsx_format import xlsx_grids

Source: TypeAlias = (
    str | os.PathLike[str] | IO[bytes] | IO[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]]
)
OnError: TypeAlias = Callable[[SheetError], object] | None
_Records: TypeAlias = Iterator[Record | SheetError]


def read(source: Source, *, rules: Rules | None = None, on_error: OnError = None) -> list[Entry]:
    """The cards of a path, an open file, or mappings such as `csv.DictReader` rows.

    `rules` overrides any that the file names. What cannot be read raises `SheetError`, unless
    `on_error` is given: then it receives each error, and the other cards are still returned.
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        return _entries(name, lambda: _path_records(name), rules, on_error)
    if hasattr(source, "read"):
        name = str(getattr(source, "name", "the file"))
        return _entries(name, lambda: _file_records(name, source), rules, on_error)
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        cause = "expected a path, an open file or mappings; read_text takes a file's contents"
        raise SheetError(quoted(source), cause)
    return _entries("the data", lambda: mapping_records("the data", source), rules, on_error)


def read_text(
    text: str | bytes, *, rules: Rules | None = None, on_error: OnError = None
) -> list[Entry]:
    """Like `read`, for a file's contents."""
    return _entries("the text", lambda: _records("the text", text), rules, on_error)


def _path_records(path: str) -> _Records:
    if "\n" in path or "\0" in path:
        raise SheetError(quoted(path), "not a path; read_text takes a file's contents")
    try:
        with open(path, "rb") as file:
            return _file_records(path, file)
    except OSError as error:
        raise SheetError(path, f"cannot be opened: {error.strerror}") from None


def _file_records(source: str, file: Any) -> _Records:
    try:
        data = file.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        raise SheetError(source, f"cannot be read: {error}") from None
    return _records(source, data)


def _records(source: str, data: str | bytes) -> _Records:
    if len(data) > MOST_BYTES:
        raise too_large(source)
    if isinstance(data, bytes):
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise SheetError(source, "an old or encrypted Excel file; save it as plain xlsx or CSV")
        if data.startswith(b"PK\x03\x04"):
            return chain.from_iterable(starmap(find_records, xlsx_grids(source, data)))
        data = decode(source, data)
    text = data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if looks_like_json(text):
        return json_records(source, text)
    return find_records(source, text_rows(source, text))


def _entries(
    source: str, find: Callable[[], _Records], rules: Rules | None, on_error: OnError
) -> list[Entry]:
    if rules is not None:
        check_rules(rules)
    entries: list[Entry] = []
    # By message, because a bad label fails every card under it in the same words.
    errors: dict[str, SheetError] = {}
    short_matches, any_match_is_short = set(), False
    for record in _until_error(find):
        if isinstance(record, SheetError):
            errors.setdefault(str(record), record)
            any_match_is_short = True
            continue
        try:
            entries.append(interpret(record, rules))
        except SheetError as error:
            errors.setdefault(str(error), error.with_traceback(None))
            short_matches.add(match_of(record))
    if not entries and not errors:
        cause = "no cards found; expected scores labelled with boxes such as Aces and Full House"
        errors[cause] = SheetError(source, cause)
    for failure in errors.values():
        if on_error is None:
            raise failure
        on_error(failure)
    return [
        replace(entry, _rival_is_unread=True)
        if any_match_is_short or entry._match in short_matches
        else entry
        for entry in entries
    ]


def _until_error(find: Callable[[], _Records]) -> _Records:
    try:
        yield from find()
    except SheetError as error:
        yield error
