"""`yahtzee-rules stats`"""

from argparse import Namespace
from datetime import date

from ... import sheets
from ..._support.text import quoted
from ..arguments import rules_from
from ..files import form_of, labels_from, sources_from, write
from ..terminal.console import FINE, OBJECTION, UNREADABLE, UsageError, complain, show_reading


def run(options: Namespace) -> int:
    form = options.output and form_of(options.output, ["png", "svg", "html"], options.files)
    if form:
        from ...sheets.statistics.charts import chart, chart_page  # needs matplotlib
    errors: list[sheets.SheetError] = []
    found = sheets.stats(
        *sources_from(options),
        since=_day("--since", options.since),
        until=_day("--until", options.until),
        rules=None if options.rules is None else rules_from(options),
        on_error=errors.append,
        labels=labels_from(options),
        progress=show_reading,
    )
    if found.players or not errors:
        print(found.to_json() if options.json else f"{found}\n", end="", flush=True)
    for error in errors:
        complain(error)
    if form and not found.players:
        raise UsageError(f"there are no games to draw, so {options.output} was not written")
    if form:
        write(options.output, chart_page(found) if form == "html" else chart(found, form))
    return UNREADABLE if errors else OBJECTION if found.flagged else FINE


def _day(option: str, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise UsageError(f"{option} is {quoted(text)}; expected a day such as 2024-03-12") from None
