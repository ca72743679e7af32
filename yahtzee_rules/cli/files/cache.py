"""Where the command keeps solved tables: the platform's usual folder for caches."""

import os
import sys

_VARIABLE = "YAHTZEE_RULES_CACHE"
_OWN_FOLDER = "yahtzee-rules"


def use_the_usual_cache() -> None:
    """Tell `advice` through its variable, unless the user has, so as not to import NumPy for it."""
    os.environ.setdefault(_VARIABLE, usual_folder())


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
