"""The file that `--output` names. One that it would replace is kept, unless `--force` is given."""

import os
import re
import sys
from collections.abc import Collection, Iterable
from html import escape
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ..._support import saving
from ..._support.text import listed, printable, quoted
from ..terminal.console import STANDARD_INPUT, UsageError, complain

# Without a byte order mark, Excel takes a CSV file for one in the local code page.
CSV_ENCODING = "utf-8-sig"
_OUTSIDE_TAGS = "(?![^<>]*>)"


class Output(NamedTuple):
    path: Path
    # Its suffix, in lower case and without the dot.
    form: str


def output_named(name: str, forms: Collection[str]) -> Output:
    path = Path(name)
    form = path.suffix.lower().removeprefix(".")
    if form not in forms:
        suffixes = listed((f".{known}" for known in forms), "or")
        raise UsageError(f"--output {quoted(name)} must end in {suffixes}")
    return Output(path, form)


def check_is_no_input(output: Output, inputs: Iterable[str]) -> None:
    name = str(output.path)
    if any(_is_same_file(source, name) for source in inputs):
        raise UsageError(
            f"--output {quoted(name)} is an input, and is never overwritten; choose another name"
        )


def _is_same_file(source: str, output: str) -> bool:
    try:
        read = _status_of(source)
        written = os.stat(output)
    except (OSError, ValueError):
        return False
    if read.st_ino and written.st_ino:
        return os.path.samestat(read, written)
    # On Windows, pipes and the files of some network drives all have the number 0.
    return source != STANDARD_INPUT and _spelled_out(source) == _spelled_out(output)


def _status_of(source: str) -> os.stat_result:
    if source == STANDARD_INPUT and sys.stdin:
        return os.fstat(sys.stdin.fileno())
    return os.stat(source)


def _spelled_out(name: str) -> str:
    return os.path.normcase(os.path.realpath(name))


def without_folders(page: str, sources: Iterable[str], is_html: bool) -> str:
    """A page is handed to other people, so it gives only the name of each file."""
    paths = [escape(path) if is_html else path for path in map(printable, sources)]
    pattern = "|".join(map(re.escape, sorted(paths, key=len, reverse=True)))
    if is_html:
        pattern = f"(?:{pattern}){_OUTSIDE_TAGS}"
    # It knows the separators of every system, and a copy may come from any.
    return re.sub(pattern, lambda path: PureWindowsPath(path[0]).name, page)


def write_report(output: Output, contents: str | bytes, force: bool) -> None:
    path, data = output.path, _as_bytes(contents, output.form)
    with saving.failing_as("write", path):
        real = saving.real_path(path)
        if path.exists() and not path.is_file():
            # A pipe or a device can be written to, but must never be replaced.
            path.write_bytes(data)
        elif force or not _would_lose_something(path, data):
            saving.replace(real, data)
        else:
            kept = saving.replace_and_keep(real, data)
            shown = kept if path.is_symlink() else path.with_name(kept.name)
            complain(f"the old {path} differs, and is kept as {shown}; --force would keep no copy")


def _would_lose_something(path: Path, new: bytes) -> bool:
    size = _size_of(path)
    return size > 0 and (size != len(new) or path.read_bytes() != new)


def write_blank(output: Output, contents: str | bytes, force: bool) -> None:
    """A file that is there may be a card that has been filled in, so it is left alone."""
    path = output.path
    with saving.failing_as("write", path):
        real, data = saving.real_path(path), _as_bytes(contents, output.form)
        if not path.is_file():
            saving.create(real, data)
        elif force or _size_of(path) == 0:
            saving.replace(real, data)
        else:
            raise UsageError(f"{path} exists; choose another name, or replace it with --force")


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _as_bytes(contents: str | bytes, form: str) -> bytes:
    if isinstance(contents, bytes):
        return contents
    return contents.encode(CSV_ENCODING if form == "csv" else "utf-8", "backslashreplace")
