"""The file that `--output` names. One that it would replace is kept, unless `--force` is given."""

import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from ..._support import saving
from ..._support.text import listed, quoted
from ..terminal.console import STANDARD_INPUT, UsageError, complain


def output_named(name: str, suffixes: Collection[str]) -> Path:
    if Path(name).suffix.lower() not in suffixes:
        raise UsageError(f"--output {quoted(name)} must end in {listed(suffixes, 'or')}")
    return Path(name)


def check_is_no_input(output: Path, inputs: Iterable[str]) -> None:
    name = str(output)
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


def write_report(path: Path, data: bytes, force: bool) -> None:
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


def write_blank(path: Path, data: bytes, force: bool) -> None:
    """A file that is there may be a card that has been filled in, so it is left alone."""
    with saving.failing_as("write", path):
        real = saving.real_path(path)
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
