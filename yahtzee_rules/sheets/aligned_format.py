"""Tables whose columns are lined up with two or more spaces."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from .errors import SheetError
from .grid import lines_of

_CELL = re.compile(r"\S+(?: \S+)*")


def _cells(line: str) -> list[re.Match[str]]:
    is_typed_or_rule = re.search(r"[:=…]|\. ?\.", line) or not re.search(r"\w", line)
    return [] if is_typed_or_rule else list(_CELL.finditer(line))


def aligned_cells(line: str) -> list[str]:
    """The cells of a line; none if it has a separator of its own."""
    return [cell[0] for cell in _cells(line)]


def aligned_rows(source: str, text: str) -> Iterator[list[str]]:
    """The rows, each cell in its column. A row that has gaps is placed by where its cells stand."""
    spans: set[tuple[int, int]] = set()
    most = 0
    for cells in map(_cells, lines_of(text)):
        if len(cells) > 1:
            spans.update(cell.span() for cell in cells)
            most = max(most, len(cells))
    starts, end = [], -1
    for span in sorted(spans):
        if span[0] > end:
            starts.append(span[0])
        end = max(end, span[1])
    for number, line in enumerate(lines_of(text), 1):
        cells = _cells(line)
        if len(cells) < 2:
            yield [line]
        elif len(cells) == most:
            yield [cell[0] for cell in cells]
        else:
            placed = {bisect_right(starts, cell.start()) - 1: cell[0] for cell in cells}
            if len(starts) != most or len(placed) != len(cells):
                cause = "its cells do not line up with those of the other rows; line them up"
                raise SheetError(f"{source}, row {number}", cause)
            yield [placed.get(column, "") for column in range(most)]
