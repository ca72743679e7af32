"""From a file, a text or mappings to entries."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeAlias

from .._support.arguments import check_callback
from .._support.numbers import is_boolean
from .._support.text import quoted
from ..rules import Rules, as_rules
from .entry import Entry
from .errors import MOST_BYTES, SheetError, wrong_type
from .load import Loaded, loaded
from .load.json_files import mapping_grids
from .results import OnError, report_errors, results_of
from .stages import Options, Reading, reading_of_grids
from .vocabulary import Vocabulary

Source: TypeAlias = (
    str | os.PathLike[str] | IO[bytes] | IO[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]]
)
Labels: TypeAlias = Mapping[str, str | None] | None
Progress: TypeAlias = Callable[[int, int], object]
# A reading that takes fewer seconds than this shows no progress.
_PATIENCE = 0.5


def read(
    source: Source,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
) -> list[Entry]:
    """The cards of a path, an open file, a DataFrame, or mappings such as `csv.DictReader` rows.

    `rules` overrides any that the file names. `labels` says what a label means, or with None that
    it is to be passed over. What cannot be read raises `SheetError`, unless `on_error` is given:
    then it receives each error, and the other cards are still returned. With `strict`, each guess
    becomes an `unread` finding.

    >>> read([{"name": "Ann", "full house": 25}])[0].boxes
    {Category.FULL_HOUSE: 25}
    """
    check_options(on_error, strict)
    return _entries(reading_of(source, rules, labels), on_error, strict)


def read_text(
    text: str | bytes,
    *,
    rules: Rules | str | None = None,
    on_error: OnError = None,
    labels: Labels = None,
    strict: bool = False,
) -> list[Entry]:
    """Like `read`, for a file's contents.

    >>> read_text("Ann: ones 3, twos 6")[0].player
    'Ann'
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", text, "a file's contents; read takes a path, a file or mappings")
    check_options(on_error, strict)
    options = _options(rules, labels, _Meter(None))
    name = "the text"
    reading = reading_of_grids(name, lambda: loaded(name, text, options.vocabulary), options)
    return _entries(reading, on_error, strict)


def _entries(reading: Reading, on_error: OnError, strict: bool) -> list[Entry]:
    results = results_of(reading, strict=strict, with_logs=False)
    report_errors(results.errors, on_error)
    return results.entries


def check_options(on_error: object, strict: object) -> None:
    check_callback("on_error", on_error, "a SheetError")
    if not is_boolean(strict):
        raise wrong_type("strict", strict, "True or False")


def reading_of(
    source: Source, rules: Rules | str | None, labels: Labels, progress: Progress | None = None
) -> Reading:
    meter = _Meter(progress)
    options = _options(rules, labels, meter)
    name = _name_of(source)
    reading = reading_of_grids(name, lambda: _load(name, source, options.vocabulary), options)
    meter.finish()
    return reading


def _options(rules: Rules | str | None, labels: Labels, meter: "_Meter") -> Options:
    return Options(None if rules is None else as_rules(rules), Vocabulary(labels), meter.show)


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    if hasattr(source, "read"):
        return str(getattr(source, "name", "the file"))
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        wanted = "a path, an open file or mappings; read_text takes a file's contents"
        raise wrong_type("source", source, wanted)
    return "the data"


def _load(name: str, source: Source, vocabulary: Vocabulary) -> Loaded:
    if isinstance(source, str | os.PathLike):
        return loaded(name, _contents_of_path(name), vocabulary)
    if hasattr(source, "read"):
        return loaded(name, _contents_of_file(name, source), vocabulary)
    return Loaded(mapping_grids(name, source, vocabulary))


def _contents_of_path(path: str) -> str | bytes:
    if "\n" in path or "\0" in path:
        raise SheetError(quoted(path), "not a path; read_text takes a file's contents")
    try:
        with open(path, "rb") as file:
            return _contents_of_file(path, file)
    except OSError as error:
        raise SheetError(path, f"cannot be opened: {error.strerror}") from None


def _contents_of_file(name: str, file: Any) -> str | bytes:
    try:
        contents: str | bytes = file.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        raise SheetError(name, f"cannot be read: {error}") from None
    return contents


class _Meter:
    """Reports whole percents, once the reading has taken long enough to need it."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._quiet_until = time.monotonic() + _PATIENCE
        self._shown = 0

    def show(self, share: float) -> None:
        percent = int(share * 100)
        if self._progress and percent > self._shown and time.monotonic() > self._quiet_until:
            self._shown = percent
            self._progress(percent, 100)

    def finish(self) -> None:
        if self._progress and self._shown:
            self._progress(100, 100)
