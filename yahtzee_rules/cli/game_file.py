"""Reading and writing saved games, without ever losing one."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path

from .. import FormatError
from ..game import Game

_MOST_BYTES = 16 * 2**20


def load(name: str) -> Game:
    """The game in a file, or on standard input for "-"."""
    if name == "-":
        data = sys.stdin.buffer.read(_MOST_BYTES + 1)
    else:
        with open(name, "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise FormatError(f"not a saved game: it is over {_MOST_BYTES // 2**20} MB")
    return Game.from_json(data)


def save(game: Game, path: Path) -> None:
    """Replace the file in one step, so that a kill leaves either the old game or the new."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "w", encoding="utf-8") as file:
            file.write(game.to_json())
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, f"cannot save: {error.strerror}", str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def keep_finished(game: Game, path: Path) -> Path:
    """Save a finished game beside the file, as game-1.json, game-2.json and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    save(game, free)
    return free
