"""`yahtzee-rules stats`"""

from argparse import Namespace
from datetime import date

from ..._support.text import quoted
from ...sheets import SheetError
from ...sheets.explanation import explained
from ...sheets.reader import reading_of
from ...sheets.results import results_of
from ...sheets.statistics import stats_of
from ...sheets.statistics.sources import Taken, taken_from_results
from ..arguments import rules_from
from ..files import form_of, labels_from, show_explanation, sources_from, write
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain, show_reading


def run(options: Namespace) -> int:
    form = None
    if options.output:
        form = form_of(options.output, ["png", "svg", "html"], options.files)
        from ...sheets.statistics.charts import chart, chart_page  # needs matplotlib
    since, until = _day("--since", options.since), _day("--until", options.until)
    taken, errors = _read(options)
    found = stats_of(taken, since, until)
    if found.players or not errors:
        print(found.to_json() if options.json else f"{found}\n", end="", flush=True)
    for error in errors:
        complain(error)
    if form and not found.players:
        raise UsageError(f"there are no games to draw, so {options.output} was not written")
    if form:
        write(options.output, chart_page(found) if form == "html" else chart(found, form))
    if errors:
        return UNREADABLE
    return OBJECTION if found.flagged else FINE


def _read(options: Namespace) -> tuple[list[Taken], list[SheetError]]:
    rules = None if options.rules is None else rules_from(options)
    labels = labels_from(options)
    taken, errors = [], []
    for source in sources_from(options):
        reading = reading_of(source, rules, labels, show_reading)
        results = results_of(reading, strict=options.strict, with_logs=True)
        taken.append(taken_from_results(results))
        errors += results.errors
        if options.explain:
            show_explanation(explained(reading, results), is_text=not options.json)
    return taken, errors


def _day(option: str, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise UsageError(f"{option} is {quoted(text)}; expected a day such as 2024-03-12") from None
