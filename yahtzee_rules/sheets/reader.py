"""From a file, a text or mappings to entries."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from types import SimpleNamespace
from typing import IO, Any, TypeAlias

from .._support.arguments import check_callback, check_progress
from .._support.numbers import is_boolean
from .._support.text import quoted
from ..errors import MissingExtraError
from ..rules import Rules, as_rules
from .account import Account
from .book import Book
from .entry import Entry
from .errors import MOST_BYTES, SheetError, wrong_type
from .explanation import explained
from .load import load
from .load.json_files import load_values
from .results import STEPS, Results
from .vocabulary import Vocabulary

Source: TypeAlias = (
    str | os.PathLike[str] | IO[bytes] | IO[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]]
)
Labels: TypeAlias = Mapping[str, str | None] | None
OnError: TypeAlias = Callable[[SheetError], object] | None
Explain: TypeAlias = Callable[[str], object] | None
Progress: TypeAlias = Callable[[int, int], object]
_CELLS_WORTH_A_WAIT = 200_000


@dataclass(frozen=True)
class Options:
    """How to read, as `read` and `stats` take it."""

    rules: Rules | str | None
    on_error: OnError
    labels: Labels
    strict: bool
    encoding: str | None
    explain: Explain
    progress: Progress | None

    def __post_init__(self) -> None:
        check_callback("on_error", self.on_error, "a SheetError")
        check_callback("explain", self.explain, "a text")
        check_progress(self.progress)
        if self.rules is not None:
            as_rules(self.rules)
        if not is_boolean(self.strict):
            raise wrong_type("strict", self.strict, "True or False")
        if not isinstance(self.encoding, str | None):
            wanted = "the name of a code page, such as 'cp1252'"
            raise wrong_type("encoding", self.encoding, wanted)


def read(
    source: Source,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
    encoding: str | None = None,
    explain: Explain = None,
    progress: Progress | None = None,
) -> list[Entry]:
    """The cards of a path, an open file, a DataFrame, or mappings such as `csv.DictReader` rows.

    `rules` overrides any that the file names. `labels` says what a label means, or with None that
    it is to be passed over. What cannot be read raises `SheetError`, unless `on_error` is given:
    then it receives each error, and the other cards are still returned. With `strict`, assumptions
    become `unread` findings. `encoding` is the code page of a text that is not Unicode. `explain`
    is given the story of how the file was read, so `explain=print` shows it. `progress` is called
    with `(done, total)`, for a large file only.

    >>> read([{"name": "Ann", "full house": 25}])[0].boxes
    {Category.FULL_HOUSE: 25}
    """
    options = Options(rules, on_error, labels, strict, encoding, explain, progress)
    return read_source(source, options, with_logs=False).entries


def read_text(
    text: str | bytes,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
    encoding: str | None = None,
    explain: Explain = None,
    progress: Progress | None = None,
) -> list[Entry]:
    """Like `read`, for a file's contents.

    >>> read_text("Ann: ones 3, twos 6")[0].player
    'Ann'
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", text, "a file's contents; read takes a path, a file or mappings")
    file: Any = SimpleNamespace(name="the text", read=lambda _: text)
    options = Options(rules, on_error, labels, strict, encoding, explain, progress)
    return read_source(file, options, with_logs=False).entries


def read_source(source: Source, options: Options, with_logs: bool) -> Results:
    rules = None if options.rules is None else as_rules(options.rules)
    vocabulary, book = Vocabulary(options.labels), Book(_name_of(source))
    try:
        if isinstance(source, str | os.PathLike) or _is_open_file(source):
            load(book, _contents_of(book.source, source), vocabulary, options.encoding)
        else:
            load_values(book, source, vocabulary)
    except SheetError as error:
        book = Book(book.source)
        book.errors.append(error)
    except MissingExtraError as error:
        if options.on_error is None:
            raise
        book.errors.append(SheetError(book.source, str(error)))

    def done(steps: int) -> None:
        if options.progress and len(book.texts) > _CELLS_WORTH_A_WAIT:
            options.progress(steps, STEPS)

    results = Results(Account(book, vocabulary, rules), options.strict, with_logs, done)
    if options.explain:
        options.explain(explained(results))
    for problem in results.errors:
        if options.on_error is None:
            raise problem
        options.on_error(problem)
    return results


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
