"""`yahtzee-rules stats`"""

import logging
import os
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..._support.text import quoted
from ...sheets import SheetError, Stats, export, stats
from ..files.inputs import expanded, prepare_to_read, source_named
from ..files.outputs import check_is_no_input, output_named, write_report
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain


def run(options: Namespace) -> int:
    files, output = expanded(options.files), None
    how = prepare_to_read(options, is_text=not options.json)
    # The errors are kept in `refused`.
    how["on_error"] = lambda error: None
    counting = {"since": options.since, "until": options.until, "same": _same_from(options)}
    if options.output:
        output = output_named(options.output, [".csv", ".xlsx", ".md", ".png", ".svg", ".html"])
        _check_is_no_input(output, files, how)
    try:
        found = stats(*map(source_named, files), **how, **counting)
    except SheetError as error:
        if error.place in counting:
            raise UsageError(f"--{error}") from None
        raise
    data = _exported(found, output.suffix) if output and found.players else b""
    if found.players or not found.refused:
        print(found.to_json() if options.json else f"{found}\n", end="", flush=True)
    for problem in found.refused:
        complain(problem)
    if output and not found.players:
        raise UsageError(f"no games were counted, so {options.output} was not written")
    if output:
        write_report(output, data, options.force)
    if found.refused:
        return UNREADABLE
    return OBJECTION if found.flagged else FINE


def _same_from(options: Namespace) -> dict[str, str]:
    same: dict[str, str] = {}
    for given in options.same:
        name, _, other = map(str.strip, given.partition("="))
        is_given_twice = same.setdefault(name, other).casefold() != other.casefold()
        if not name or not other or "=" in other or is_given_twice:
            raise UsageError(
                f"--same has {quoted(given)}; expected NAME=NAME, as in Mom=Mum, once for each name"
            )
    return same


def _check_is_no_input(output: Path, files: list[str], how: dict[str, Any]) -> None:
    """When "stats *.csv --output standings.csv" is run again, it reads its earlier standings."""
    try:
        check_is_no_input(output, files)
    except UsageError:
        quietly: dict[str, Any] = how | {"explain": None}
        earlier = stats(output, **quietly)
        if earlier.found or earlier.refused:
            raise


def _exported(found: Stats, suffix: str) -> bytes:
    # matplotlib would remark on its cache of fonts, and on each font that has no bold.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # Jupyter names its own backend here, and matplotlib will not load where that is absent.
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "the chart")
            data = export(found, suffix)
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    for warning in caught:
        complain(warning.message)
    return data
