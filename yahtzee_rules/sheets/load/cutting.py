"""Cutting the lines of a table into cells: at a separator, at bars, or by their columns."""

import csv
import html.entities
import re
from bisect import bisect_right
from collections.abc import Iterator
from io import StringIO
from itertools import chain, count

from ..cells import is_number
from ..errors import SheetError, check_size

_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_MANY_LINES = re.compile(r"(?s:.{1,65536}).*\n?")


def lines_of(text: str) -> Iterator[str]:
    """The lines, one at a time. A `StringIO` of all the text would take four times its size."""
    return chain.from_iterable(StringIO(piece[0]) for piece in _MANY_LINES.finditer(text))


def delimited_rows(source: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if '" ' in text:
        # The csv module refuses spaces after a closing quotation mark.
        text = re.sub(rf'(?m)("[^"]*")(?: ++(?=[{separator}]|$))?', r"\1", text)
    # It is strict because an unclosed quote would otherwise swallow the cards after it.
    rows = csv.reader(lines_of(text), delimiter=separator, skipinitialspace=True, strict=True)
    numbers = count(1)
    try:
        yield from zip(numbers, rows, strict=False)
    except csv.Error as error:
        cause = f"cannot be split into cells ({error}); check its quotation marks"
        raise SheetError(f"{source}, row {next(numbers) - 1}", cause) from None


def markdown_cells(line: str) -> list[str]:
    # An escaped character travels as an entity, so that it is not taken for markup.
    line = re.sub(r"\\([!-/:-@\[-`{-~])", lambda match: f"&#{ord(match[1])};", line.strip())
    cells = []
    for cell in line.removeprefix("|").removesuffix("|").split("|"):
        cell = cell.strip().replace("**", "").replace("`", "")
        if cell[:1] == cell[-1:]:
            cell = cell.strip("*_")
        cells.append(re.sub(r"&#?\w{1,31};", _entity, cell))
    return cells


def _entity(match: re.Match[str]) -> str:
    # html.unescape would also take the "&not" of "&notes;" for an entity.
    is_whole = match[0].startswith("&#") or match[0][1:] in html.entities.html5
    return html.unescape(match[0]) if is_whole else match[0]


def aligned_cells(line: str) -> list[str]:
    """The pieces of the line that stand two or more spaces apart."""
    return _ALIGNED_CELL.findall(line)


def aligned_rows(source: str, text: str) -> Iterator[list[str]]:
    """The rows, each cell in its column. A row that has gaps is placed by where its cells stand."""
    width = max(len(cells) for cells in map(aligned_cells, lines_of(text)) if _has_scores(cells))
    starts = _starts_of_columns(text, width)
    for number, line in enumerate(lines_of(text), 1):
        cells = aligned_cells(line)
        placed = {bisect_right(starts, x.end() - 1) - 1: x[0] for x in _ALIGNED_CELL.finditer(line)}
        check_size(source, number, number * width)
        if len(cells) == width:
            yield cells
        elif len(starts) == width and len(placed) == len(cells) and cells[1:] and -1 not in placed:
            yield [placed.get(column, "") for column in range(width)]
        elif not _has_scores(cells):
            is_a_header = len(cells) == width - 1 and line.startswith(" ")
            yield ["", *cells] if is_a_header else [line]
        else:
            cause = "its cells do not line up with those of the other rows; line them up"
            raise SheetError(f"{source}, row {number}", cause)


def _has_scores(cells: list[str]) -> bool:
    return any(is_number(cell) or len(cell) == 1 for cell in cells[1:])


def _starts_of_columns(text: str, width: int) -> list[int]:
    """The cells of one column overlap, and those of two columns do not."""
    spans: set[tuple[int, int]] = set()
    for line in lines_of(text):
        cells = aligned_cells(line)
        if _has_scores(cells) or len(cells) == width:
            spans.update(cell.span() for cell in _ALIGNED_CELL.finditer(line))
    starts, last_end = [], -1
    for start, end in sorted(spans):
        if start > last_end:
            starts.append(start)
        last_end = max(last_end, end)
    return starts
