"""Reading and writing saved games, without ever losing one."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ... import FormatError
from ..._support import saving
from ...game import Game, IllegalRecordError
from ..terminal.console import read_input

# A lock that is held gives the first two on most systems, and the others on Windows.
_HELD = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, errno.EDEADLK)
# Some network and phone file systems have no locks.
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


def load(name: str) -> Game:
    """The game in a file, or on standard input for "-". An error names the file."""
    data = read_input(name)
    try:
        return Game.from_json(data)
    except IllegalRecordError as error:
        raise IllegalRecordError(f"{name}: {error}", error.action, error.ruling) from None
    except FormatError as error:
        raise FormatError(f"{name}: {error}") from None


def save(game: Game, path: Path) -> None:
    """Replace a claimed file."""
    # Every draft has one name, so that the next save clears away what a kill left.
    with saving.failing_as("save", path):
        saving.replace(saving.real_path(path), game.to_json().encode(), _beside(path, "tmp"))


def save_as_new(game: Game, path: Path) -> None:
    with saving.failing_as("save", path):
        saving.create(path, game.to_json().encode())


def keep_finished(game: Game, path: Path) -> Path:
    """Save a finished game beside the file, under a free name."""
    with saving.failing_as("save", path):
        return saving.create_beside(path, game.to_json().encode())


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other sittings from saving to this file. The system lets go if this one is killed."""
    lock = _beside(path, "lock")
    with saving.failing_as("save", path):
        # A path that can never be a file, such as a loop of links, is refused before play begins.
        with suppress(FileNotFoundError):
            path.stat()
        file = _locked(lock)
    try:
        yield
    finally:
        # Windows cannot remove a file that is open.
        with suppress(OSError):
            lock.unlink()
        os.close(file)


def _locked(lock: Path) -> int:
    """Open the lock file, and lock it if its file system can."""
    while True:
        file = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(file)
        except OSError as error:
            if error.errno in _NO_LOCKS:
                return file
            os.close(file)
            if error.errno not in _HELD:
                raise
            cause = "another yahtzee-rules play is saving to it; quit that, or use another file"
            raise OSError(errno.EBUSY, cause) from None
        # The sitting before may have removed the lock file just after it was opened here.
        if lock.exists() and os.path.samestat(lock.stat(), os.fstat(file)):
            return file
        os.close(file)


def _lock(file: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _beside(path: Path, suffix: str) -> Path:
    real = saving.real_path(path)
    return real.parent / f".{real.name}.{suffix}"
