"""`yahtzee-rules score`"""

import io
import sys
from argparse import Namespace

from ... import sheets
from ...sheets.writers.pages import page
from ..files.inputs import Inputs, expanded, read_inputs
from ..files.outputs import (
    CSV_ENCODING,
    check_is_no_input,
    output_named,
    without_folders,
    write_report,
)
from ..terminal.console import (
    FINE,
    OBJECTION,
    UNREADABLE,
    UsageError,
    complain,
    is_output_a_new_file,
)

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
        output = output_named(options.output, _FORMATS_BY_SUFFIX)
        check_is_no_input(output, files)
    inputs = read_inputs(files, options, with_logs=False, is_text=form == "text")
    report = sheets.audit(entry for one in inputs.results for entry in one.entries)
    if report.cards:
        if output:
            contents = _contents(report, _FORMATS_BY_SUFFIX[output.form], inputs)
            write_report(output, contents, options.force)
        _print(report, form)
    for problem in inputs.errors:
        complain(problem)
    return UNREADABLE if inputs.errors else _status_of(report)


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
        sys.stdout.reconfigure(encoding=CSV_ENCODING if is_a_csv_file else "utf-8")
    print(_text(report, form), end="", flush=True)


def _contents(report: sheets.Report, form: str, inputs: Inputs) -> str | bytes:
    if form in ("html", "text"):
        return without_folders(_text(report, form), inputs.sources(), is_html=form == "html")
    if form != "xlsx":
        return _text(report, form)
    from ...sheets.writers.workbooks import checked_workbook  # needs openpyxl

    return checked_workbook(report)


def _text(report: sheets.Report, form: str) -> str:
    if form == "html":
        return page("Yahtzee scores", report._repr_html_())
    writers = {"json": report.to_json, "csv": report.to_csv, "markdown": report.to_markdown}
    return writers[form]() if form in writers else f"{report}\n"
