"""`yahtzee-rules score`"""

import io
import sys
from argparse import Namespace

from ... import sheets
from ..files.inputs import expanded, prepare_to_read, source_named
from ..files.outputs import check_is_no_input, output_named, write_report
from ..terminal.console import (
    FINE,
    OBJECTION,
    UNREADABLE,
    UsageError,
    complain,
    is_output_a_new_file,
)


def run(options: Namespace) -> int:
    form, files, output = _printed_format(options), expanded(options.files), None
    if options.output:
        output = output_named(options.output, [".txt", ".json", ".csv", ".md", ".html", ".xlsx"])
        check_is_no_input(output, files)
    how = prepare_to_read(options, is_text=form == "text")
    entries, errors = [], list[sheets.SheetError]()
    for name in files:
        entries += sheets.read(source_named(name), on_error=errors.append, **how)
    report = sheets.audit(entries)
    if report.cards:
        if output:
            write_report(output, sheets.export(report, output.suffix), options.force)
        _print(report, form)
    for problem in errors:
        complain(problem)
    return UNREADABLE if errors else _status_of(report)


def _printed_format(options: Namespace) -> str:
    if options.json and options.format not in (None, "json"):
        raise UsageError(f"--json and --format {options.format} disagree; give one of them")
    return "json" if options.json else options.format or "text"


def _status_of(report: sheets.Report) -> int:
    has_findings = any(card.findings for card in report.cards)
    has_doubtful_winner = any(game.is_in_question for game in report.games)
    return OBJECTION if has_findings or has_doubtful_winner else FINE


def _print(report: sheets.Report, form: str) -> None:
    # A file must read back whole, even where the console's encoding lacks a name's letters.
    if form != "text" and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        is_a_csv_file = form == "csv" and is_output_a_new_file()
        sys.stdout.reconfigure(encoding="utf-8-sig" if is_a_csv_file else "utf-8")
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    print(writers[form]() if form in writers else f"{report}\n", end="", flush=True)
