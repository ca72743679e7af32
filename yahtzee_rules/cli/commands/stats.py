"""`yahtzee-rules stats`"""

import logging
import os
from argparse import Namespace

from ... import MissingExtraError
from ..._support.text import listed, quoted
from ...sheets import Stats
from ...sheets.explanation import explained
from ...sheets.reader import reading_of
from ...sheets.results import results_of
from ...sheets.statistics import stats_of
from ...sheets.statistics.periods import period_between
from ...sheets.statistics.sources import Taken, taken_from_results
from ...sheets.statistics.spellings import Aliases
from ...sheets.statistics.standings import standings_csv, standings_markdown, standings_workbook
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

_STANDINGS = ("csv", "xlsx", "md")
_CHARTS = ("png", "svg", "html")


def run(options: Namespace) -> int:
    files = expanded(options.files)
    output = None
    if options.output:
        output = output_named(options.output, [*_STANDINGS, *_CHARTS], files)
        _import_extra_for(output.form)
    period = period_between(options.since, options.until, names=("--since", "--until"))
    aliases = Aliases(map(_two_names, options.same), "--same")
    taken, errors = _read(files, options)
    found = stats_of(taken, period, aliases)
    if found.players or not errors:
        print(found.to_json() if options.json else f"{found}\n", end="", flush=True)
    for error in errors:
        complain(error)
    if output and not found.players:
        raise UsageError(f"no games were counted, so {options.output} was not written")
    if output:
        write_report(output, _contents(found, output.form), "stats", is_partial=bool(errors))
    if errors:
        return UNREADABLE
    return OBJECTION if found.flagged else FINE


def _two_names(given: str) -> tuple[str, str]:
    name, _, other = given.partition("=")
    if not name.strip() or not other.strip():
        raise UsageError(f"--same has {quoted(given)}; expected NAME=NAME, as in Mom=Mum")
    return name.strip(), other.strip()


def _read(files: list[str], options: Namespace) -> tuple[list[Taken], list[object]]:
    rules = None if options.rules is None else rules_from(options)
    labels = labels_from(options)
    prepare_for_reading()
    taken: list[Taken] = []
    errors: list[object] = []
    for name in files:
        try:
            reading = reading_of(source_named(name), rules, labels, show_reading)
        except MissingExtraError as error:
            errors.append(f"{name}: {error}")
            continue
        results = results_of(reading, strict=options.strict, with_logs=True)
        taken.append(taken_from_results(results))
        errors += results.errors
        if options.explain:
            show_explanation(explained(reading, results), is_text=not options.json)
    return taken, errors


def _import_extra_for(form: str) -> None:
    """A missing extra is reported before the reading, which may take long."""
    if form == "xlsx":
        from ...sheets.writers import spreadsheet  # noqa: F401
    elif form in _CHARTS:
        # It would remark on its cache of fonts, and on each font that has no bold.
        logging.getLogger("matplotlib").setLevel(logging.ERROR)
        # Jupyter names its own backend here, and matplotlib will not load where that is absent.
        backend = os.environ.pop("MPLBACKEND", None)
        try:
            from ...sheets.statistics import charts  # noqa: F401
        finally:
            if backend is not None:
                os.environ["MPLBACKEND"] = backend


def _contents(found: Stats, form: str) -> str | bytes:
    if form == "csv":
        return standings_csv(found.players)
    if form == "md":
        return standings_markdown(found.players)
    if form == "xlsx":
        return standings_workbook(found.players)
    from ...sheets.statistics.charts import chart_page, png_chart, svg_chart  # needs matplotlib

    if form == "html":
        return chart_page(found)
    if form == "svg":
        return svg_chart(found)
    picture = png_chart(found)
    if picture.spoiled_names:
        names = listed(map(quoted, picture.spoiled_names))
        complain(f"the chart cannot draw {names} with the fonts here; write .svg or .html instead")
    return picture.data
