"""Which folder keeps solved tables. It is apart from `advice`, so that to say so needs no NumPy."""

import os
import sys

_VARIABLE = "YAHTZEE_RULES_CACHE"
_OWN_FOLDER = "yahtzee-rules"

# The folder that a program chose comes first, then the variable's, then the default. "" is nowhere.
_chosen_folder: str | None = None
_default_folder = ""


def choose_folder(folder: str) -> None:
    global _chosen_folder
    _chosen_folder = folder


def default_to_the_usual_folder() -> None:
    global _default_folder
    _default_folder = usual_folder()


def cache_folder() -> str:
    if _chosen_folder is not None:
        return _chosen_folder
    return os.path.expanduser(os.environ.get(_VARIABLE, _default_folder))


def usual_folder() -> str:
    """It is empty, which means nowhere, for a user who has no home folder."""
    if sys.platform == "win32":
        caches = os.environ.get("LOCALAPPDATA", "")
    elif sys.platform == "darwin":
        caches = os.path.expanduser("~/Library/Caches")
    elif os.path.isabs(os.environ.get("XDG_CACHE_HOME", "")):
        caches = os.environ["XDG_CACHE_HOME"]
    else:
        caches = os.path.expanduser("~/.cache")
    return os.path.join(caches, _OWN_FOLDER) if os.path.isabs(caches) else ""
