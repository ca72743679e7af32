"""`yahtzee-rules score`"""

import io
import sys
from argparse import Namespace

from .. import MissingExtraError, sheets
from .arguments import rules_from
from .console import FINE, OBJECTION, UNREADABLE, UsageError, complain


def run(options: Namespace) -> int:
    if options.json and options.format not in (None, "json"):
        raise UsageError(f"--json and --format {options.format} disagree; give one of them")
    rules = None if options.rules is None else rules_from(options)
    entries: list[sheets.Entry] = []
    errors: list[object] = []
    for name in options.files:
        try:
            source = sys.stdin.buffer if name == "-" else name
            entries += sheets.read(source, rules=rules, on_error=errors.append)
        except MissingExtraError as error:
            errors.append(f"{name}: {error}")
    report = sheets.audit(entries)
    if entries:
        _write(report, "json" if options.json else options.format or "text")
    for problem in errors:
        complain(problem)
    if errors:
        return UNREADABLE
    return OBJECTION if any(card.findings for card in report.cards) else FINE


def _write(report: sheets.Report, form: str) -> None:
    if form == "text":
        print(report, flush=True)
        return
    # A file must read back whole, even where the console's encoding lacks a name's letters.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    print(writers[form](), end="", flush=True)
