"""Tables as aligned text, or as HTML."""

import unicodedata
from typing import TypeAlias

from .text import printable, width

# The first row is the heading, and an empty row is a horizontal rule.
Table: TypeAlias = list[list[str]]


def as_text(table: Table, flush_left: int = 1) -> str:
    """The table in aligned columns: the first `flush_left` to the left, the rest to the right."""
    rows = [[_terminal_cell(cell) for cell in row] for row in table]
    widths = [max(map(width, column)) for column in zip(*filter(None, rows), strict=True)]
    lines = []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - width(cell))
            cells.append(cell + padding if column < flush_left else padding + cell)
        lines.append("  ".join(cells or ("-" * size for size in widths)).rstrip())
    return "\n".join(lines)


def _terminal_cell(text: str) -> str:
    # Without the left-to-right mark, neighbouring Hebrew or Arabic names would swap columns.
    runs_leftwards = not text.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") for char in text
    )
    return printable(text) + "\u200e" * runs_leftwards


def as_html(table: Table) -> str:
    """The table as HTML, with every cell escaped."""
    from html import escape  # only notebooks need it

    def row_of(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(printable(c))}</{tag}>' for c in cells)}</tr>"

    heading, *body = filter(None, table)
    rows = [row_of("th", heading), *(row_of("td", cells) for cells in body)]
    # The classes keep a notebook's MathJax from reading a name with dollar signs as a formula.
    return "\n".join(['<table class="tex2jax_ignore mathjax_ignore">', *rows, "</table>"])
