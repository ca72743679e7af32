"""What `score` and `stats` share: the files to read, and the options for reading them."""

import gc
import glob
import os
import warnings
from argparse import Namespace
from collections.abc import Iterable
from typing import NamedTuple

from ..._support.text import quoted
from ...errors import MissingExtraError
from ...sheets.explanation import explained
from ...sheets.reader import Options, read_source
from ...sheets.results import Results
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


class Inputs(NamedTuple):
    results: list[Results]
    errors: list[object]

    def sources(self) -> set[str]:
        """The files that were read, and those that any copies among them came from."""
        of_cards = {entry.source for one in self.results for entry in one.entries if entry.source}
        return of_cards | {one.account.book.source for one in self.results}

    def without_games(self) -> set[str]:
        """The files that were read whole and hold no game, as earlier standings do."""
        empty = [one for one in self.results if not (one.cards or one.logged or one.errors)]
        return {one.account.book.source for one in empty}


def read_inputs(files: list[str], options: Namespace, with_logs: bool, is_text: bool) -> Inputs:
    """What could be read of each file. `is_text` says whether plain text will be printed."""
    rules = None if options.rules is None else rules_from(options)
    how = Options(rules, _labels_from(options), options.strict, options.encoding)
    _prepare_for_reading()
    inputs = Inputs([], [])
    for name in files:
        source = standard_input() if name == STANDARD_INPUT else name
        try:
            results = read_source(source, how, with_logs, show_reading)
        except MissingExtraError as error:
            inputs.errors.append(f"{name}: {error}")
            continue
        inputs.results.append(results)
        inputs.errors.extend(results.errors)
        if options.explain:
            _show_explanation(explained(results), is_text)
    return inputs


def _prepare_for_reading() -> None:
    # openpyxl warns of every feature that it could not save again.
    warnings.filterwarnings("ignore", module="openpyxl")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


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


def _show_explanation(text: str, is_text: bool) -> None:
    """Beside any format but text it goes to standard error, so that the output stays whole."""
    if is_text:
        print(text + "\n")
    else:
        remark(text + "\n")
