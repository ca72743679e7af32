"""`yahtzee-rules score`"""

import gc
import io
import sys
import warnings
from argparse import Namespace

from ... import MissingExtraError, sheets
from ..._support.text import quoted
from ...sheets.explanation import explained
from ...sheets.reader import reading_of
from ..arguments import rules_from
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain, standard_input


def run(options: Namespace) -> int:
    if options.json and options.format not in (None, "json"):
        raise UsageError(f"--json and --format {options.format} disagree; give one of them")
    rules = None if options.rules is None else rules_from(options)
    labels = _labels(options)
    # openpyxl warns of what it could not save again, and nothing is saved.
    warnings.filterwarnings("ignore", module="openpyxl")
    # A large file makes millions of objects and next to no garbage.
    gc.set_threshold(100_000)
    form = "json" if options.json else options.format or "text"
    entries: list[sheets.Entry] = []
    errors: list[object] = []
    for name in options.files:
        try:
            source = standard_input() if name == "-" else name
            reading = reading_of(source, rules, labels)
            entries += reading.entries(errors.append)
            if options.explain:
                print(explained(reading) + "\n", file=sys.stdout if form == "text" else sys.stderr)
        except MissingExtraError as error:
            errors.append(f"{name}: {error}")
    report = sheets.audit(entries)
    if entries:
        _write(report, form)
    for problem in errors:
        complain(problem)
    if errors:
        return UNREADABLE
    return OBJECTION if any(card.findings for card in report.cards) else FINE


def _labels(options: Namespace) -> dict[str, str | None]:
    labels: dict[str, str | None] = dict.fromkeys(options.ignore)
    for given in options.label:
        label, _, meaning = given.rpartition("=")
        if not label or labels.setdefault(label, meaning) != meaning:
            raise UsageError(
                f"--label has {quoted(given)}; expected LABEL=MEANING, once for each label, "
                "as in 'Trips=three of a kind'"
            )
    return labels


def _write(report: sheets.Report, form: str) -> None:
    if form == "text":
        print(report, flush=True)
        return
    # A file must read back whole, even where the console's encoding lacks a name's letters.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    print(writers[form](), end="", flush=True)
