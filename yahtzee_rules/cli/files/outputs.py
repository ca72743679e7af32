"""The file that `--output` names. What it would replace is kept, unless it can be made again."""

import errno
import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..._support.text import listed, quoted
from ..terminal.console import STANDARD_INPUT, UsageError, complain
from . import saving
from .own_output import Origin, is_same, is_untouched, marked

# A larger file is kept without being read.
_LARGEST_OWN_OUTPUT = 256 * 2**20


class Output(NamedTuple):
    path: Path
    # Its suffix, in lower case and without the dot.
    form: str


def output_named(name: str, forms: Collection[str], inputs: Iterable[str] = ()) -> Output:
    """The output, if its suffix names one of these forms and it is none of the inputs."""
    path = Path(name)
    form = path.suffix.lower().removeprefix(".")
    is_an_input = any(_is_same_file(source, name) for source in inputs)
    # In "stats *.csv --output standings.csv", the last standings are an input with no games.
    if is_an_input and not _is_own_report(path, Origin("stats", form)):
        raise UsageError(
            f"--output {quoted(name)} is an input, and is never overwritten; choose another name"
        )
    if form not in forms:
        suffixes = listed((f".{known}" for known in forms), "or")
        raise UsageError(f"--output {quoted(name)} must end in {suffixes}")
    return Output(path, form)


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


def write_report(output: Output, contents: str | bytes, command: str, is_partial: bool) -> None:
    """`is_partial` says that some input could not be read, so an earlier report may have more."""
    path, origin = output.path, Origin(command, output.form)
    data = marked(_as_bytes(contents), origin)
    with saving.failing_as("write", path):
        if path.exists() and not path.is_file():
            # A pipe or a device can be written to, but must never be replaced.
            path.write_bytes(data)
        elif why := _why_to_keep(path, data, origin, is_partial):
            kept = saving.replace_and_keep(path, data)
            complain(f"the old {path} is kept as {kept}, because {why}")
        else:
            saving.replace(path, data)


def _why_to_keep(path: Path, new: bytes, origin: Origin, is_partial: bool) -> str | None:
    if not _has_content(path):
        return None
    if not _is_own_report(path, origin):
        return f"it is not an unchanged report of {origin.command}"
    if is_partial and not is_same(path.read_bytes(), new, origin):
        return "the new one lacks what could not be read"
    return None


def _is_own_report(path: Path, origin: Origin) -> bool:
    can_be_read = path.is_file() and os.access(path, os.R_OK)
    if not can_be_read or path.stat().st_size > _LARGEST_OWN_OUTPUT:
        return False
    return is_untouched(path.read_bytes(), origin)


def write_blank(output: Output, contents: str | bytes) -> None:
    """A file that is there may be a card that has been filled in, so it is left alone."""
    path = output.path
    with saving.failing_as("write", path):
        if path.is_file() and not _has_content(path):
            saving.replace(path, _as_bytes(contents))
        elif path.exists():
            raise OSError(errno.EEXIST, "it exists, and is never overwritten; choose another name")
        else:
            saving.create(path, _as_bytes(contents))


def _has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def _as_bytes(contents: str | bytes) -> bytes:
    return contents if isinstance(contents, bytes) else contents.encode(errors="backslashreplace")
