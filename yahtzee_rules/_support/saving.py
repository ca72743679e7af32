"""Writing a file whole or not at all. It is written as a draft, and then takes its name.

A link is replaced like any file. To write to what it leads to, pass its `real_path`.
"""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
# On Windows, a virus scanner or an indexer holds a new file for a moment.
_SECONDS_BEFORE_EACH_RETRY = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


@contextmanager
def failing_as(action: str, path: Path) -> Iterator[None]:
    """Any failure names the user's file, and not a draft or a lock beside it."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, f"cannot {action}: {error.strerror}", str(path)) from None


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def numbered_names(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{number}") for number in count(1))


def replace(path: Path, data: bytes, draft: Path | None = None) -> None:
    """Make or replace the file in one step, so that a kill leaves either the old or the new."""
    with _drafted(path, data, draft) as written:
        _move(written, path)


def replace_and_keep(path: Path, data: bytes) -> Path:
    """Replace the file, and return the name under which the old one is kept beside it."""
    with _drafted(path, data) as written:
        kept = _reserve_free_name(path)
        _move_to_reserved(path, kept)
        try:
            _move(written, path)
        except BaseException:
            if not path.exists():
                _move(kept, path)
            raise
    return kept


def create(path: Path, data: bytes) -> None:
    """Make a file. It raises `FileExistsError` if there is one."""
    if path.exists():
        raise OSError(errno.EEXIST, "it exists, and is never overwritten; choose another name")
    with _drafted(path, data) as written:
        path.touch(exist_ok=False)
        _move_to_reserved(written, path)


def create_beside(path: Path, data: bytes) -> Path:
    """Make a file with the first free name of game-1.json, game-2.json and so on."""
    with _drafted(path, data) as written:
        free = _reserve_free_name(path)
        _move_to_reserved(written, free)
    return free


@contextmanager
def _drafted(path: Path, data: bytes, draft: Path | None = None) -> Iterator[Path]:
    """The data, safely on the disk beside the path. A draft that was not moved is cleared away."""
    is_replacing = path.exists()
    if is_replacing and not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only")
    draft = draft or path.with_name(f".yahtzee-{os.urandom(4).hex()}.tmp")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb") as file:
            if is_replacing:
                # Some disks, such as memory sticks, have no modes.
                with suppress(OSError):
                    shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _reserve_free_name(path: Path) -> Path:
    """It makes an empty file, so that no other run can take the same name."""
    for free in numbered_names(path):
        with suppress(FileExistsError):
            free.touch(exist_ok=False)
            break
    return free


def _move_to_reserved(source: Path, reserved: Path) -> None:
    try:
        _move(source, reserved)
    except OSError:
        reserved.unlink()
        raise


def _move(source: Path, target: Path) -> None:
    for seconds in _SECONDS_BEFORE_EACH_RETRY:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(seconds)
    try:
        os.replace(source, target)
    except PermissionError as error:
        cause = f"{error.strerror}; if another program has it open, close it there"
        raise OSError(error.errno, cause) from None


def _sync_folder(folder: Path) -> None:
    # Not every system can sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
