"""The offer to save a game that has no file, before it is left behind."""

import os
import sys
from itertools import chain
from pathlib import Path

from ..._support.saving import numbered_names
from ..._support.text import printable
from ...game import Game
from ..files import games
from ..terminal.console import say

_USUAL_NAME = Path("game.json")


def offer_to_save(game: Game) -> Path | None:
    """The file that it was saved to, if any. Only someone at a terminal can be asked."""
    if not game.can_undo or not sys.stdin.isatty():
        return None
    while path := _path_asked_for():
        try:
            games.save_as_new(game, path)
        except OSError as error:
            say(printable(f"{error.filename}: {error.strerror}."))
        else:
            return path
    return None


def _path_asked_for() -> Path | None:
    names = chain([_USUAL_NAME], numbered_names(_USUAL_NAME))
    offered = next(name for name in names if not os.path.lexists(name))
    while True:
        try:
            answer = input(f"Save this game as {offered}? (yes, no, or another name) ").strip()
        except EOFError:
            print()
            return None
        if answer.lower() in ("", "y", "yes"):
            return offered
        if answer.lower() in ("n", "no"):
            return None
        if answer.lower().endswith(".json"):
            return Path(os.path.expanduser(answer))
        say("Type yes, no, or the name of a file that ends in .json.")
