"""The file that `--output` names. What it would replace is kept, unless it can be made again."""

import errno
import os
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..._support.text import listed, quoted
from ..terminal.console import STANDARD_INPUT, UsageError, complain
from . import saving
from .checksums import FORMS_WITH_A_CHECKSUM, intact_seal, sealed
from .shapes import has_shape_of_a_report

# Making a workbook writes temporary files, so that too can fail on a full disk.
Maker: TypeAlias = Callable[[], str | bytes]
# A larger file is kept without being read.
_LARGEST_OWN_REPORT = 256 * 2**20


class Output(NamedTuple):
    path: Path
    # Its suffix, in lower case and without the dot.
    form: str
    # The subcommand that writes it.
    command: str


def output_named(name: str, forms: Collection[str], command: str) -> Output:
    path = Path(name)
    form = path.suffix.lower().removeprefix(".")
    if form not in forms:
        suffixes = listed((f".{known}" for known in forms), "or")
        raise UsageError(f"--output {quoted(name)} must end in {suffixes}")
    return Output(path, form, command)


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


def holds_own_report(output: Output) -> bool:
    """Whether the file is there, and seems to be just as its command wrote it."""
    path = output.path
    can_be_read = path.is_file() and os.access(path, os.R_OK)
    if not can_be_read or path.stat().st_size > _LARGEST_OWN_REPORT:
        return False
    if output.form in FORMS_WITH_A_CHECKSUM:
        return intact_seal(path.read_bytes(), output.form, output.command) is not None
    return has_shape_of_a_report(path.read_bytes(), output.form, output.command)


def write_report(output: Output, make: Maker, is_partial: bool) -> None:
    """`is_partial` says that some input could not be read, so an earlier report may have more."""
    path = output.path
    with saving.failing_as("write", path):
        data = _as_bytes(make())
        if output.form in FORMS_WITH_A_CHECKSUM:
            data = sealed(data, output.form, output.command)
        if path.exists() and not path.is_file():
            # A pipe or a device can be written to, but must never be replaced.
            path.write_bytes(data)
        elif why := _why_to_keep(output, data, is_partial):
            kept = saving.replace_and_keep(path, data)
            complain(f"the old {path} is kept as {kept}, because {why}")
        else:
            saving.replace(path, data)


def _why_to_keep(output: Output, new: bytes, is_partial: bool) -> str | None:
    if not _has_content(output.path):
        return None
    if not holds_own_report(output):
        return f"it is not an unchanged report of {output.command}"
    if is_partial and not _says_the_same(output, new):
        return "the new one lacks what could not be read"
    return None


def _says_the_same(output: Output, new: bytes) -> bool:
    old = output.path.read_bytes()
    if output.form not in FORMS_WITH_A_CHECKSUM:
        return old == new
    # Two workbooks differ in the time of saving, which the seal leaves out.
    form, command = output.form, output.command
    return intact_seal(old, form, command) == intact_seal(new, form, command)


def write_blank(output: Output, make: Maker) -> None:
    """A file that is there may be a card that has been filled in, so it is left alone."""
    path = output.path
    with saving.failing_as("write", path):
        if path.is_file() and not _has_content(path):
            saving.replace(path, _as_bytes(make()))
        elif path.exists():
            raise OSError(errno.EEXIST, "it exists, and is never overwritten; choose another name")
        else:
            saving.create(path, _as_bytes(make()))


def _has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def _as_bytes(contents: str | bytes) -> bytes:
    return contents if isinstance(contents, bytes) else contents.encode(errors="backslashreplace")
