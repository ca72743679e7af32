"""What `score` and `stats` share: the files to read, and the options for reading them."""

import gc
import glob
import os
import warnings
from argparse import Namespace
from collections.abc import Iterable
from typing import Any, BinaryIO

from ..._support.text import quoted
from ..arguments import rules_from
from ..terminal.console import STANDARD_INPUT, UsageError, remark, show_reading, standard_input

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


def source_named(name: str) -> str | BinaryIO:
    return standard_input() if name == STANDARD_INPUT else name


def prepare_to_read(options: Namespace, is_text: bool) -> dict[str, Any]:
    """The options as `read` and `stats` take them. `is_text` says whether plain text is printed."""
    # openpyxl warns of every feature that it could not save again.
    warnings.filterwarnings("ignore", module="openpyxl")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Beside any other format it goes to standard error, so that the output stays whole.
    show = print if is_text else remark
    return {
        "rules": None if options.rules is None else rules_from(options),
        "labels": _labels_from(options),
        "strict": options.strict,
        "encoding": options.encoding,
        "explain": (lambda text: show(f"{text}\n")) if options.explain else None,
        "progress": show_reading,
    }


def _labels_from(options: Namespace) -> dict[str, str | None]:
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
