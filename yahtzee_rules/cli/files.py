"""What `score`, `stats` and `blank` share: score sheets in, and a file out."""

import gc
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from .._support.text import listed, quoted
from .terminal.console import UsageError, standard_input


def sources_from(options: Namespace) -> list[str | BinaryIO]:
    # These libraries warn of what they could not save again, and of letters that a font lacks.
    warnings.filterwarnings("ignore", module="openpyxl")
    warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")
    # A large file makes millions of objects and next to no garbage.
    gc.set_threshold(100_000)
    return [standard_input() if name == "-" else name for name in options.files]


def labels_from(options: Namespace) -> dict[str, str | None]:
    labels: dict[str, str | None] = dict.fromkeys(options.ignore)
    for given in options.label:
        label, _, meaning = given.rpartition("=")
        if not label or labels.setdefault(label, meaning) != meaning:
            raise UsageError(
                f"--label has {quoted(given)}; expected LABEL=MEANING, once for each label, "
                "as in 'Trips=three of a kind'"
            )
    return labels


def show_explanation(text: str, is_text: bool) -> None:
    """Beside any format but text it goes to standard error, so that the output stays whole."""
    print(text + "\n", file=sys.stdout if is_text else sys.stderr)


def form_of(output: str, forms: Iterable[str], inputs: Iterable[str] = ()) -> str:
    """The format that the output's suffix names, if writing it would lose no input."""
    for name in inputs:
        with suppress(OSError, ValueError):
            read = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            is_input = os.path.samestat(read, os.stat(output))
            if is_input:
                break
    else:
        form = Path(output).suffix.lower().removeprefix(".")
        if form in forms:
            return form
        raise UsageError(
            f"--output {quoted(output)} must end in {listed((f'.{f}' for f in forms), 'or')}"
        )
    raise UsageError(f"--output {quoted(output)} is an input, and is never overwritten; rename it")


def write(output: str, contents: str | bytes, mode: str = "wb") -> None:
    data = contents if isinstance(contents, bytes) else contents.encode(errors="backslashreplace")
    try:
        with open(output, mode) as file:
            file.write(data)
    except OSError as error:
        raise OSError(error.errno, f"cannot write: {error.strerror}", output) from None
