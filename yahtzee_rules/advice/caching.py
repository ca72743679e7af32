"""Saying where solved tables are kept."""

import os

from .._support.arguments import WrongTypeError, mismatch
from ..errors import YahtzeeError
from . import disk
from .solver import SOLVERS


def use_cache(folder: str | os.PathLike[str] | None) -> None:
    """Keep solved tables in this folder between runs, or nowhere for `None`.

    It overrides the variable `YAHTZEE_RULES_CACHE`. A folder that cannot be used costs only time.

    >>> use_cache(None)
    """
    if folder is None or folder == "":
        disk.chosen_folder = ""
        return
    wanted = "the path of a folder, or None"
    if not isinstance(folder, str | os.PathLike):
        raise WrongTypeError(mismatch("folder", folder, wanted))
    name = os.fsdecode(folder)
    if "\0" in name:
        raise YahtzeeError(mismatch("folder", folder, wanted))
    # The program may change its working folder later.
    disk.chosen_folder = os.path.abspath(os.path.expanduser(name))
    for _, solver in SOLVERS.items():
        solver.write_to_disk()
