"""Self-contained HTML pages."""

from collections.abc import Sequence
from html import escape

from ..._paper import PAPER_ROWS, UPPER_BONUS, YAHTZEE_BONUS, PaperRow
from ..._support.tables import as_html
from ...category import YAHTZEE, Category
from ...rules import Rules
from ...scoring import PATTERN_POINTS, YAHTZEE_POINTS

_STYLE = """
body { font: 16px system-ui, sans-serif; color: #222; max-width: 60em }
body { margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left }
svg { width: 100%; height: auto }
"""
_BLANK_STYLE = """
@page { margin: 12mm }
body { margin: 0 auto; font-size: 10pt }
table { width: 100%; table-layout: fixed }
th, td { border: 1px solid #444; height: 9mm; padding: 0 .4em; text-align: center }
th { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
th:nth-child(1) { width: 9em } th:nth-child(2) { width: 10em }
td:nth-child(2) { color: #666; font-size: 8pt; text-align: left }
"""
_SHADED = "{ background: #f0f0f0; font-weight: bold }"


def page(title: str, body: str, style: str = "") -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n"
        f"<h1>{escape(title)}</h1>\n{body}\n</html>\n"
    )


def blank_page(names: Sequence[str], rules: Rules) -> str:
    """An empty card that prints on one page."""
    table = [["Player", "", *names]]
    shaded = ["tr:first-child"]
    for row in PAPER_ROWS:
        table.append([row.label, _hint(row, rules)] + [""] * len(names))
        if not isinstance(row.field, Category):
            shaded.append(f"tr:nth-child({len(table)})")
    style = f"{_BLANK_STYLE}{', '.join(shaded)} {_SHADED}\n"
    return page("Yahtzee", f"{as_html(table)}\n<p>Rules: {escape(rules.name)}</p>", style)


def _hint(row: PaperRow, rules: Rules) -> str:
    if row is UPPER_BONUS:
        return f"{rules.upper_bonus} at {rules.upper_bonus_threshold} or more"
    if row is YAHTZEE_BONUS:
        return f"{rules.yahtzee_bonus} for each"
    box = row.field
    if not isinstance(box, Category):
        return ""
    if box.is_upper:
        return f"add the {box.face}s"
    fixed = {**PATTERN_POINTS, YAHTZEE: YAHTZEE_POINTS}
    return f"{fixed[box]} points" if box in fixed else "add all dice"
