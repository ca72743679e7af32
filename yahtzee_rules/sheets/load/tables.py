"""Cutting the lines of a table into cells: at a separator, in Markdown, or by their columns."""

import csv
import html.entities
import re
from bisect import bisect_right
from collections.abc import Iterator

from ..cells import is_score
from ..errors import SheetError, check_size
from .rows import lines_of

_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_TYPED_SIGNS = re.compile(r":\s|[=…]|\. ?\.")


def delimited_rows(source: str, text: str, separator: str) -> Iterator[list[str]]:
    if separator != " " and '" ' in text:
        # The csv module refuses spaces after a closing quotation mark.
        text = re.sub(rf'(?m)("[^"]*")(?: ++(?=[{separator}]|$))?', r"\1", text)
    lines = map(str.strip, lines_of(text)) if separator == " " else lines_of(text)
    rows_read = 0
    try:
        # It is strict because an unclosed quote would otherwise swallow the cards after it.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows_read += 1
            yield row
    except csv.Error as error:
        cause = f"cannot be split into cells ({error}); check its quotation marks"
        raise SheetError(f"{source}, row {rows_read + 1}", cause) from None


def markdown_cells(line: str) -> list[str]:
    # An escaped character travels as an entity, so that it is not taken for markup.
    line = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: f"&#{ord(match[1])};", line.strip())
    cells = []
    for cell in line.removeprefix("|").split("|"):
        cell = cell.strip().replace("**", "").replace("`", "")
        if cell[:1] == cell[-1:]:
            cell = cell.strip("*_")
        cells.append(re.sub(r"&#?\w{1,31};", _entity, cell))
    return cells


def _entity(match: re.Match[str]) -> str:
    # html.unescape would also take the "&not" of "&notes;" for an entity.
    is_whole = match[0].startswith("&#") or match[0][1:] in html.entities.html5
    return html.unescape(match[0]) if is_whole else match[0]


def aligned_cells(line: str) -> list[re.Match[str]]:
    """The pieces of the line that stand two or more spaces apart."""
    if _TYPED_SIGNS.search(line) or not re.search(r"\w", line):
        return []
    return list(_ALIGNED_CELL.finditer(line))


def aligned_rows(source: str, text: str) -> Iterator[list[str]]:
    """The rows, each cell in its column. A row that has gaps is placed by where its cells stand."""
    starts, width = _columns_of(text)
    for number, line in enumerate(lines_of(text), 1):
        cells = aligned_cells(line)
        if len(cells) == width or _is_a_title(cells, width):
            yield [cell[0] for cell in cells] if len(cells) == width else [line]
            continue
        placed = {bisect_right(starts, cell.start()) - 1: cell[0] for cell in cells}
        if len(starts) != width or len(placed) != len(cells):
            cause = "its cells do not line up with those of the other rows; line them up"
            raise SheetError(f"{source}, row {number}", cause)
        check_size(source, number, number * width)
        yield [placed.get(column, "") for column in range(width)]


def _is_a_title(cells: list[re.Match[str]], width: int) -> bool:
    """Whether the line is too short for a header, and has no scores."""
    is_short = len(cells) < width - 1 and not any(is_score(cell[0]) for cell in cells)
    return len(cells) < 2 or is_short


def _columns_of(text: str) -> tuple[list[int], int]:
    """Where each column starts, and the most cells that a row has."""
    width = max(map(len, map(aligned_cells, lines_of(text))))
    spans: set[tuple[int, int]] = set()
    for cells in map(aligned_cells, lines_of(text)):
        if not _is_a_title(cells, width):
            spans.update(cell.span() for cell in cells)
    starts, last_end = [], -1
    for start, end in sorted(spans):
        if start > last_end:
            starts.append(start)
        last_end = max(last_end, end)
    return starts, width
