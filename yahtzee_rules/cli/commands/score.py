"""`yahtzee-rules score`"""

import io
import sys
from argparse import Namespace

from ... import MissingExtraError, Rules, sheets
from ...sheets.explanation import explained
from ...sheets.reader import Labels, reading_of
from ...sheets.results import results_of
from ...sheets.writers.pages import page
from ..arguments import rules_from
from ..files.inputs import (
    expanded,
    labels_from,
    prepare_for_reading,
    show_explanation,
    source_named,
)
from ..files.outputs import output_named, write_report
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain, show_reading

_FORMATS_BY_SUFFIX = {
    "txt": "text",
    "json": "json",
    "csv": "csv",
    "md": "markdown",
    "html": "html",
    "xlsx": "xlsx",
}


def run(options: Namespace) -> int:
    if options.json and options.format not in (None, "json"):
        raise UsageError(f"--json and --format {options.format} disagree; give one of them")
    rules = None if options.rules is None else rules_from(options)
    labels = labels_from(options)
    form = "json" if options.json else options.format or "text"
    files = expanded(options.files)
    output = output_named(options.output, _FORMATS_BY_SUFFIX, files) if options.output else None
    entries, errors = _read(files, options, rules, labels, is_text=form == "text")
    report = sheets.audit(entries)
    if entries and output:
        contents = _contents(report, _FORMATS_BY_SUFFIX[output.form])
        write_report(output, contents, "score", is_partial=bool(errors))
    if entries:
        _print(report, form)
    for problem in errors:
        complain(problem)
    if errors:
        return UNREADABLE
    has_findings = any(card.findings for card in report.cards)
    has_doubtful_winner = any(game.winners and game.doubt for game in report.games)
    return OBJECTION if has_findings or has_doubtful_winner else FINE


def _read(
    files: list[str], options: Namespace, rules: Rules | None, labels: Labels, is_text: bool
) -> tuple[list[sheets.Entry], list[object]]:
    prepare_for_reading()
    entries: list[sheets.Entry] = []
    errors: list[object] = []
    for name in files:
        try:
            reading = reading_of(source_named(name), rules, labels, show_reading)
        except MissingExtraError as error:
            errors.append(f"{name}: {error}")
            continue
        results = results_of(reading, strict=options.strict, with_logs=False)
        entries += results.entries
        errors += results.errors
        if options.explain:
            show_explanation(explained(reading, results), is_text)
    return entries, errors


def _print(report: sheets.Report, form: str) -> None:
    # A file must read back whole, even where the console's encoding lacks a name's letters.
    if form != "text" and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(_text(report, form), end="", flush=True)


def _contents(report: sheets.Report, form: str) -> str | bytes:
    if form != "xlsx":
        return _text(report, form)
    from ...sheets.writers.workbooks import checked_workbook  # needs openpyxl

    return checked_workbook(report)


def _text(report: sheets.Report, form: str) -> str:
    if form == "html":
        return page("Yahtzee scores", report._repr_html_())
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    return writers[form]() if form in writers else f"{report}\n"
