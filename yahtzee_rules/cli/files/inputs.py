"""What `score` and `stats` share: the files to read, and the options for reading them."""

import gc
import glob
import os
import warnings
from argparse import Namespace
from collections.abc import Iterable
from typing import BinaryIO

from ..._support.text import quoted
from ..terminal.console import STANDARD_INPUT, UsageError, remark, standard_input

# A large file makes millions of objects and next to no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def expanded(names: Iterable[str]) -> list[str]:
    """The names, with a pattern such as *.csv as its files. Windows leaves that to the program."""
    files = []
    for name in names:
        is_pattern = ("*" in name or "?" in name) and not os.path.lexists(name)
        # A bracket is likelier to be part of a name, as in "[2024] games", than of a pattern.
        matches = glob.glob(name.replace("[", "[[]")) if is_pattern else []
        files += sorted(matches) or [name]
    return files


def prepare_for_reading() -> None:
    # openpyxl warns of every feature that it could not save again.
    warnings.filterwarnings("ignore", module="openpyxl")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def source_named(name: str) -> str | BinaryIO:
    return standard_input() if name == STANDARD_INPUT else name


def labels_from(options: Namespace) -> dict[str, str | None]:
    labels: dict[str, str | None] = dict.fromkeys(options.ignore)
    for given in options.label:
        label, _, meaning = given.rpartition("=")
        has_another_meaning = label in labels and labels[label] != meaning
        if not label or has_another_meaning:
            raise UsageError(
                f"--label has {quoted(given)}; expected LABEL=MEANING, once for each label, "
                "as in 'Trips=three of a kind'"
            )
        labels[label] = meaning
    return labels


def show_explanation(text: str, is_text: bool) -> None:
    """Beside any format but text it goes to standard error, so that the output stays whole."""
    if is_text:
        print(text + "\n")
    else:
        remark(text + "\n")
