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
from ..files import form_of, labels_from, show_explanation, sources_from, write
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain, show_reading

_FORMATS = {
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
    saved_as = None
    if options.output:
        saved_as = _FORMATS[form_of(options.output, _FORMATS, options.files)]
    entries, errors = _read(options, rules, labels, is_text=form == "text")
    report = sheets.audit(entries)
    if entries:
        _put_out(report, form, options.output, saved_as)
    for problem in errors:
        complain(problem)
    if errors:
        return UNREADABLE
    has_findings = any(card.findings for card in report.cards)
    has_doubtful_winner = any(game.winners and game.doubt for game in report.games)
    return OBJECTION if has_findings or has_doubtful_winner else FINE


def _read(
    options: Namespace, rules: Rules | None, labels: Labels, is_text: bool
) -> tuple[list[sheets.Entry], list[object]]:
    entries: list[sheets.Entry] = []
    errors: list[object] = []
    for name, source in zip(options.files, sources_from(options), strict=True):
        try:
            reading = reading_of(source, rules, labels, show_reading)
        except MissingExtraError as error:
            errors.append(f"{name}: {error}")
            continue
        results = results_of(reading, strict=options.strict, with_logs=False)
        entries += results.entries
        errors += results.errors
        if options.explain:
            show_explanation(explained(reading, results), is_text)
    return entries, errors


def _put_out(report: sheets.Report, form: str, output: str, saved_as: str | None) -> None:
    if saved_as:
        write(output, _workbook(report) if saved_as == "xlsx" else _text(report, saved_as))
    # A file must read back whole, even where the console's encoding lacks a name's letters.
    if form != "text" and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(_text(report, form), end="", flush=True)


def _workbook(report: sheets.Report) -> bytes:
    from ...sheets.writers.workbooks import checked_workbook  # needs openpyxl

    return checked_workbook(report)


def _text(report: sheets.Report, form: str) -> str:
    if form == "html":
        return page("Yahtzee scores", report._repr_html_())
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    return writers[form]() if form in writers else f"{report}\n"
