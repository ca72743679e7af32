"""`yahtzee-rules stats`"""

import logging
import os
from argparse import Namespace

from ..._support.text import listed, quoted
from ...sheets import Stats
from ...sheets.statistics import stats_of
from ...sheets.statistics.periods import period_between
from ...sheets.statistics.plays import taken_from_results
from ...sheets.statistics.spellings import Aliases
from ...sheets.statistics.standings import standings_csv, standings_markdown, standings_workbook
from ..files.inputs import Inputs, expanded, read_inputs
from ..files.outputs import Output, check_is_no_input, output_named, without_folders, write_report
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain

_STANDINGS = ("csv", "xlsx", "md")
_CHARTS = ("png", "svg", "html")
_DOUBT = "Some games are in doubt or could not be read"


def run(options: Namespace) -> int:
    files = expanded(options.files)
    output = _output_from(options.output) if options.output else None
    period = period_between(options.since, options.until, names=("--since", "--until"))
    aliases = Aliases(map(_two_names, options.same), "--same")
    inputs = read_inputs(files, options, with_logs=True, is_text=not options.json)
    if output:
        # When "stats *.csv --output standings.csv" is run again, its output is among the files.
        check_is_no_input(output, set(files) - inputs.without_games())
    found = stats_of(list(map(taken_from_results, inputs.results)), period, aliases)
    errors = inputs.errors
    if found.players or not errors:
        print(found.to_json() if options.json else f"{found}\n", end="", flush=True)
    for error in errors:
        complain(error)
    if output and not found.players:
        raise UsageError(f"no games were counted, so {options.output} was not written")
    if output:
        write_report(output, _contents(found, output.form, inputs), options.force)
    if errors:
        return UNREADABLE
    return OBJECTION if found.flagged else FINE


def _two_names(given: str) -> tuple[str, str]:
    name, _, other = given.partition("=")
    if not name.strip() or not other.strip() or "=" in other:
        raise UsageError(
            f"--same has {quoted(given)}; expected NAME=NAME, as in Mom=Mum, once for each pair"
        )
    return name.strip(), other.strip()


def _output_from(name: str) -> Output:
    output = output_named(name, [*_STANDINGS, *_CHARTS])
    _import_extra_for(output.form)
    return output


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


def _contents(found: Stats, form: str, inputs: Inputs) -> str | bytes:
    doubt = _DOUBT if found.flagged or inputs.errors else ""
    if form == "csv":
        return standings_csv(found.players, doubt)
    if form == "md":
        return standings_markdown(found.players, doubt)
    if form == "xlsx":
        return standings_workbook(found.players, doubt)
    from ...sheets.statistics.charts import chart_page, png_chart, svg_chart  # needs matplotlib

    if form == "html":
        return without_folders(chart_page(found, doubt), inputs.sources(), is_html=True)
    if form == "svg":
        return svg_chart(found, doubt)
    picture = png_chart(found, doubt)
    if picture.spoiled_names:
        names = listed(map(quoted, picture.spoiled_names))
        complain(f"the chart cannot draw {names} with the fonts here; write .svg or .html instead")
    return picture.data
