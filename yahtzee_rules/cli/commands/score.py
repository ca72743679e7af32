"""`yahtzee-rules score`"""

import io
import sys
from argparse import Namespace

from ... import sheets
from ...sheets.writers.pages import page
from ..files.inputs import expanded, read_inputs
from ..files.outputs import check_is_no_input, output_named, write_report
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain

_FORMATS_BY_SUFFIX = {
    "txt": "text",
    "json": "json",
    "csv": "csv",
    "md": "markdown",
    "html": "html",
    "xlsx": "xlsx",
}


def run(options: Namespace) -> int:
    form = _printed_format(options)
    files = expanded(options.files)
    output = None
    if options.output:
        output = output_named(options.output, _FORMATS_BY_SUFFIX, "score")
        check_is_no_input(output, files)
    results, errors = read_inputs(files, options, with_logs=False, is_text=form == "text")
    report = sheets.audit(entry for one in results for entry in one.entries)
    if report.cards:
        if output:
            saved_as = _FORMATS_BY_SUFFIX[output.form]
            write_report(output, lambda: _contents(report, saved_as), is_partial=bool(errors))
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
