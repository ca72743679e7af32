"""Reports, standings and blank cards as the contents of files."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import PureWindowsPath

from .._support.text import listed, printable, quoted
from ..rules import HASBRO_2016, Rules, as_rules
from .errors import SheetError, wrong_type
from .report import Report, sources_of
from .statistics import Stats
from .statistics.standings import standings_csv, standings_markdown, standings_workbook
from .writers.pages import blank_page, page

_DOUBT = "Some games are in doubt or could not be read"
_OUTSIDE_TAGS = "(?![^<>]*>)"


def export(found: Report | Stats, suffix: str) -> bytes:
    """The file that `--output` writes under a name with this suffix.

    A `Report` takes csv, json, md, txt, html or xlsx. `Stats` take csv, md or xlsx for the
    standings, and png, svg or html for a chart.

    >>> from yahtzee_rules.sheets import audit, read_text
    >>> export(audit(read_text("Ann: ones 3, twos 6")), "md")[:17]
    b'| Player | Aces |'
    """
    if isinstance(found, Report):
        form = _checked(suffix, ["csv", "json", "md", "txt", "html", "xlsx"])
        return _as_bytes(_report_as(found, form), form)
    if not isinstance(found, Stats):
        raise wrong_type("found", found, "a Report from audit, or Stats from stats")
    form = _checked(suffix, ["csv", "md", "xlsx", "png", "svg", "html"])
    if not found.players:
        raise SheetError("the standings", "no games were counted, so there is nothing to write")
    return _as_bytes(_stats_as(found, form), form)


def blank_card(names: Sequence[str], suffix: str, *, rules: Rules | str = HASBRO_2016) -> bytes:
    """An empty card with a column for each name: html to print, or xlsx with live sums.

    >>> b"<th>Ann</th>" in blank_card(["Ann", "Ben"], "html")
    True
    """
    is_a_list = isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)
    if not is_a_list:
        raise wrong_type("names", names, "a list of names, such as ['Ann', 'Ben']")
    if _checked(suffix, ["html", "xlsx"]) == "html":
        return _as_bytes(blank_page(names, as_rules(rules)), "html")
    from .writers.blank_workbook import blank_workbook  # needs openpyxl

    return blank_workbook(names, as_rules(rules))


def _checked(suffix: str, forms: list[str]) -> str:
    if not isinstance(suffix, str):
        raise wrong_type("suffix", suffix, listed(forms, "or"))
    form = suffix.lower().removeprefix(".")
    if form not in forms:
        raise SheetError("suffix", f"{quoted(suffix)} is not {listed(forms, 'or')}")
    return form


def _report_as(report: Report, form: str) -> str | bytes:
    if form == "xlsx":
        from .writers.workbooks import checked_workbook  # needs openpyxl

        return checked_workbook(report)
    if form == "html":
        html = page("Yahtzee scores", report._repr_html_())
        return _without_folders(html, sources_of(report), is_html=True)
    if form == "txt":
        return _without_folders(f"{report}\n", sources_of(report), is_html=False)
    return {"csv": report.to_csv, "json": report.to_json, "md": report.to_markdown}[form]()


def _stats_as(found: Stats, form: str) -> str | bytes:
    doubt = _DOUBT if found.flagged or found.refused else ""
    if form == "csv":
        return standings_csv(found.players, doubt)
    if form == "md":
        return standings_markdown(found.players, doubt)
    if form == "xlsx":
        return standings_workbook(found.players, doubt)
    from .statistics.charts import chart_page, png_chart, svg_chart  # needs matplotlib

    if form == "html":
        return _without_folders(chart_page(found, doubt), found.sources, is_html=True)
    return svg_chart(found, doubt) if form == "svg" else png_chart(found, doubt)


def _without_folders(page: str, sources: Iterable[str], is_html: bool) -> str:
    """A page is handed to other people, so it gives only the name of each file."""
    paths = [escape(path) if is_html else path for path in map(printable, sources)]
    pattern = "|".join(map(re.escape, sorted(paths, key=len, reverse=True)))
    if is_html:
        pattern = f"(?:{pattern}){_OUTSIDE_TAGS}"
    # It knows the separators of every system, and a copy may come from any.
    return re.sub(pattern, lambda path: PureWindowsPath(path[0]).name, page)


def _as_bytes(contents: str | bytes, form: str) -> bytes:
    if isinstance(contents, bytes):
        return contents
    # Without a byte order mark, Excel takes a CSV file for one in the local code page.
    return contents.encode("utf-8-sig" if form == "csv" else "utf-8", "backslashreplace")
