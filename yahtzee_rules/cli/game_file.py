"""Reading and writing saved games, without ever losing one."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..game import Game
from .terminal.console import read_input


def load(name: str) -> Game:
    """The game in a file, or on standard input for "-"."""
    return Game.from_json(read_input(name))


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other sittings from saving to this file. The system lets go if this one is killed."""
    lock = _beside(path, "lock")
    with _saving(path):
        with suppress(FileNotFoundError):
            path.stat()
        while True:
            file = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                _lock(file)
            except OSError:
                os.close(file)
                cause = "another yahtzee-rules play is saving to it; quit that, or use another file"
                raise OSError(errno.EBUSY, cause) from None
            # The sitting before may have removed the lock file just after it was opened here.
            if lock.exists() and os.path.samestat(lock.stat(), os.fstat(file)):
                break
            os.close(file)
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot remove a file that is open
            lock.unlink()
        os.close(file)


def _lock(file: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def save(game: Game, path: Path) -> None:
    """Replace a claimed file in one step, so that a kill leaves either the old game or the new."""
    # One name for every draft, so that the next save clears away what a kill left.
    real, draft = Path(os.path.realpath(path)), _beside(path, "tmp")
    with _saving(path):
        if real.exists() and not (real.stat().st_mode & 0o222 and os.access(real, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only")
        try:
            draft.unlink(missing_ok=True)
            with open(draft, "x", encoding="utf-8") as file:
                file.write(game.to_json())
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_finished(game: Game, path: Path) -> Path:
    """Save a finished game beside the file, as game-1.json, game-2.json and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    save(game, free)
    return free


def _beside(path: Path, suffix: str) -> Path:
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.{suffix}"


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, f"cannot save: {error.strerror}", str(path)) from None
