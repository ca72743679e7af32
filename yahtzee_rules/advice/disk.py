"""How solved tables are kept between runs, in a folder that may fail in any way.

A file holds a seal and then some arrays in NumPy's own format, with no pickles. The seal is the
SHA-256 of the arrays, of the question that they answer and of the code that solved it. So a file
that is cut short, altered, or made for other rules or by other code has the wrong seal, and counts
as missing. A file is written as a draft and then takes its name, so no lock is needed.
"""

import hashlib
import io
import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import __version__
from .._support import saving

_SEAL_BYTES = hashlib.sha256().digest_size
_NAME_DIGITS = 32
_OWN_NAME = re.compile(rf"yahtzee-values-[0-9a-f]{{{_NAME_DIGITS}}}\.(bin|\w+\.draft)")
_MOST_BYTES = 100_000_000
# A draft that is this old was left by a process that was killed.
_DRAFT_SECONDS = 600

# The folder that a program chose goes before the variable's. "" is nowhere.
chosen_folder: str | None = None


def cache_folder() -> str:
    if chosen_folder is not None:
        return chosen_folder
    return os.path.expanduser(os.environ.get("YAHTZEE_RULES_CACHE", ""))


def _code_digest() -> bytes:
    """It changes with the rules engine, the solver and NumPy, and so with any solved value."""
    digest = hashlib.sha256(f"{__version__} {np.__version__}".encode())
    advice = Path(__file__).parent
    for source in sorted([*advice.parent.glob("*.py"), *advice.glob("*.py")]):
        # What cannot be read, such as an editor's lock file, is not code that is running.
        with suppress(OSError):
            digest.update(source.read_bytes())
    return digest.digest()


# It is taken now, because the files may be replaced while the process runs.
_CODE_DIGEST = _code_digest()


def _digest(question: str, contents: bytes = b"") -> bytes:
    digest = hashlib.sha256(_CODE_DIGEST + question.encode())
    digest.update(contents)
    return digest.digest()


class _OwnFile(NamedTuple):
    last_used: float
    size: int
    path: Path


def read(question: str) -> list[NDArray[Any]] | None:
    """The arrays that were written for this question, if they are there and sound."""
    folder = cache_folder()
    if not folder:
        return None
    try:
        path = Path(folder, _name(question))
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return None
        with path.open("rb", buffering=0) as file:
            seal, contents = file.read(_SEAL_BYTES), file.readall()
    except OSError:
        return None
    if seal != _digest(question, contents):
        return None
    # The time of a file says when it was last used, where the folder allows that.
    with suppress(OSError):
        os.utime(path)
    try:
        return _unpacked(contents)
    except ValueError:
        return None


def write(question: str, arrays: Sequence[NDArray[Any]]) -> None:
    """Keep the arrays, if that can be done."""
    folder = cache_folder()
    if not folder:
        return
    contents = _packed(arrays)
    with suppress(OSError):
        path = Path(folder, _name(question))
        path.parent.mkdir(parents=True, exist_ok=True)
        _make_room(path, _SEAL_BYTES + len(contents))
        draft = path.with_suffix(f".{os.urandom(4).hex()}.draft")
        saving.replace(path, _digest(question, contents) + contents, draft)


def _name(question: str) -> str:
    return f"yahtzee-values-{_digest(question).hex()[:_NAME_DIGITS]}.bin"


def _make_room(path: Path, size: int) -> None:
    """Remove the files that were used longest ago, until the one for this path fits."""
    total_size = size
    for other in sorted(_own_files(path.parent), reverse=True):
        if other.path == path:
            continue
        total_size += other.size
        is_old = time.time() - other.last_used > _DRAFT_SECONDS
        is_left_over = is_old and other.path.suffix == ".draft"
        if is_left_over or total_size > _MOST_BYTES:
            # In a folder that is shared, it may be another user's.
            with suppress(OSError):
                other.path.unlink()


def _own_files(folder: Path) -> list[_OwnFile]:
    found = []
    for entry in list(os.scandir(folder)):
        if _OWN_NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
            # Another process may have removed it since.
            with suppress(FileNotFoundError):
                about = entry.stat()
                found.append(_OwnFile(about.st_mtime, about.st_size, Path(entry)))
    return found


def _packed(arrays: Sequence[NDArray[Any]]) -> bytes:
    stream = io.BytesIO()
    for array in arrays:
        np.save(stream, array, allow_pickle=False)
    return stream.getvalue()


def _unpacked(contents: bytes) -> list[NDArray[Any]]:
    stream, arrays = io.BytesIO(contents), []
    while stream.tell() < len(contents):
        arrays.append(np.load(stream, allow_pickle=False))
    return arrays
