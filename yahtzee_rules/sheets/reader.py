"""From a file, a text or mappings to entries."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from types import SimpleNamespace
from typing import IO, Any, NamedTuple, TypeAlias

from .._support.arguments import check_callback
from .._support.numbers import is_boolean
from .._support.text import quoted
from ..rules import Rules, as_rules
from .account import Account
from .book import Book
from .entry import Entry
from .errors import MOST_BYTES, SheetError, wrong_type
from .load import load
from .load.json_files import load_values
from .results import STEPS, Results
from .vocabulary import Vocabulary

Source: TypeAlias = (
    str | os.PathLike[str] | IO[bytes] | IO[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]]
)
Labels: TypeAlias = Mapping[str, str | None] | None
OnError: TypeAlias = Callable[[SheetError], object] | None
Progress: TypeAlias = Callable[[int, int], object]
_CELLS_WORTH_A_WAIT = 200_000


class Options(NamedTuple):
    rules: Rules | None
    labels: Labels
    strict: bool
    encoding: str | None


def read(
    source: Source,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
    encoding: str | None = None,
) -> list[Entry]:
    """The cards of a path, an open file, a DataFrame, or mappings such as `csv.DictReader` rows.

    `rules` overrides any that the file names. `labels` says what a label means, or with None that
    it is to be passed over. What cannot be read raises `SheetError`, unless `on_error` is given:
    then it receives each error, and the other cards are still returned. With `strict`, assumptions
    become `unread` findings. `encoding` is the code page of a text that is not Unicode.

    >>> read([{"name": "Ann", "full house": 25}])[0].boxes
    {Category.FULL_HOUSE: 25}
    """
    results = read_source(source, checked_options(rules, on_error, labels, strict, encoding))
    report_errors(results.errors, on_error)
    return results.entries


def read_text(
    text: str | bytes,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
    encoding: str | None = None,
) -> list[Entry]:
    """Like `read`, for a file's contents.

    >>> read_text("Ann: ones 3, twos 6")[0].player
    'Ann'
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", text, "a file's contents; read takes a path, a file or mappings")
    file: Any = SimpleNamespace(name="the text", read=lambda _: text)
    results = read_source(file, checked_options(rules, on_error, labels, strict, encoding))
    report_errors(results.errors, on_error)
    return results.entries


def checked_options(
    rules: Rules | str | None, on_error: OnError, labels: Labels, strict: bool, encoding: str | None
) -> Options:
    check_callback("on_error", on_error, "a SheetError")
    if not is_boolean(strict):
        raise wrong_type("strict", strict, "True or False")
    if not isinstance(encoding, str | None):
        raise wrong_type("encoding", encoding, "the name of a code page, such as 'cp1252'")
    return Options(None if rules is None else as_rules(rules), labels, strict, encoding)


def report_errors(errors: Iterable[SheetError], on_error: OnError) -> None:
    for error in errors:
        if on_error is None:
            raise error
        on_error(error)


def read_source(
    source: Source, options: Options, with_logs: bool = False, progress: Progress | None = None
) -> Results:
    vocabulary, book = Vocabulary(options.labels), Book(_name_of(source))
    try:
        if isinstance(source, str | os.PathLike) or _is_open_file(source):
            load(book, _contents_of(book.source, source), vocabulary, options.encoding)
        else:
            load_values(book, source, vocabulary)
    except SheetError as error:
        book = Book(book.source)
        book.errors.append(error)

    def done(steps: int) -> None:
        if progress and len(book.texts) > _CELLS_WORTH_A_WAIT:
            progress(steps, STEPS)

    return Results(Account(book, vocabulary, options.rules), options.strict, with_logs, done)


def _is_open_file(source: object) -> bool:
    # A DataFrame has an attribute for each of its columns.
    return callable(getattr(source, "read", None))


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    if _is_open_file(source):
        return str(getattr(source, "name", "the file"))
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        wanted = "a path, an open file or mappings; read_text takes a file's contents"
        raise wrong_type("source", source, wanted)
    return "the data"


def _contents_of(name: str, source: Any) -> str | bytes:
    is_open = _is_open_file(source)
    if not is_open and ("\n" in name or "\0" in name):
        raise SheetError(quoted(name), "not a path; read_text takes a file's contents")
    try:
        with nullcontext(source) if is_open else open(name, "rb") as file:
            contents: str | bytes = file.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        raise SheetError(name, f"cannot be opened: {getattr(error, 'strerror', error)}") from None
    return contents
