"""Cutting a grid into bands of rows whose box labels all run the same way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice, zip_longest
from typing import NamedTuple

from ...category import Category
from ..cells import is_score
from ..errors import MOST_CELLS, check_size
from ..places import Grid, Line, Remark, Row, Sheet
from ..vocabulary import Vocabulary
from .table import words_in

_SURE = 3


@dataclass
class Band:
    """Rows, turned if need be so that labels run along its lines."""

    sheet: Sheet
    top: int
    is_turned: bool
    lines: list[Row]
    # The lines that hold box labels.
    label_lines: list[int]

    def line(self, index: int, start: int, end: int) -> Line:
        cells = self.lines[index][start:end]
        if self.is_turned:
            return Line(self.sheet, cells, range(self.top + start, self.top + end), index)
        return Line(self.sheet, cells, self.top + index, range(start, end))

    def gathered(self, cells: Row, lines: Sequence[int], fields: Sequence[int]) -> Line:
        """A line of cells from anywhere in the band."""
        rows, columns = (fields, lines) if self.is_turned else (lines, fields)
        return Line(self.sheet, cells, [self.top + r for r in rows] if self.top else rows, columns)

    def remarks(self) -> Iterator[Remark]:
        """The first rows and columns as text, for a band that holds no table."""
        for at, cells in enumerate(self.lines[:1000]):
            yield Remark(self.line(at, 0, len(cells)).place(), words_in(cells))
        for at, cells in enumerate(islice(zip(*self.lines[:100], strict=True), 100)):
            if not self.sheet.paths:
                yield Remark(self.sheet.place(None, at), words_in(cells))


class _Layout(NamedTuple):
    is_turned: bool
    label_columns: frozenset[int]


def bands_of(grid: Grid, vocabulary: Vocabulary) -> Iterator[Band]:
    """The bands, from the top. Empties the grid."""
    rows = grid.rows
    boxes = {text: box for text in set(chain.from_iterable(rows)) if (box := vocabulary.box(text))}
    starts: list[tuple[int, _Layout | None]] = []
    row = 0
    # Rows without labels stay with the table above them, except for titles.
    untitled = 0
    for is_filled, group in groupby(rows, any) if not grid.sheet.is_typed else ():
        paragraph = list(group)
        layout = _layout(paragraph, boxes, _SURE) if is_filled else None
        if layout and (not starts or layout != starts[-1][1]):
            starts.append((untitled if starts else 0, layout))
        row += len(paragraph)
        if layout or any(map(is_score, chain.from_iterable(paragraph))):
            untitled = row
    if not starts or grid.sheet.is_keyed:
        is_known = grid.sheet.is_keyed or grid.sheet.is_typed
        whole = _Layout(grid.sheet.is_typed, frozenset()) if is_known else _layout(rows, boxes, 1)
        starts = [(0, whole)]
    for (top, layout), (end, _) in zip(starts, [*starts[1:], (len(rows), None)], strict=True):
        part = rows[top:end]
        if end == len(rows):
            rows.clear()
        width = max(map(len, part), default=0)
        check_size(grid.sheet.source, len(part), len(part) * width - MOST_CELLS)
        is_turned = bool(layout and layout.is_turned and boxes)
        if is_turned:
            part = _turned(part, width)
        else:
            part = [cells + ("",) * (width - len(cells)) for cells in part]
        labels = [0] if grid.sheet.is_keyed else _label_lines(part, boxes)
        yield Band(grid.sheet, top, is_turned, part, labels)


def _turned(rows: list[Row], width: int) -> list[Row]:
    if len(rows) < 1000:
        return list(zip_longest(*rows, fillvalue=""))
    # An iterator for each of a million rows would weigh more than the rows.
    return [tuple([row[at] if at < len(row) else "" for row in rows]) for at in range(width)]


def _layout(rows: list[Row], boxes: dict[str, Category], least: int) -> _Layout | None:
    """Whether more boxes are named down a column than across a row, if enough are."""
    across = 0
    down: defaultdict[int, set[Category]] = defaultdict(set)
    is_box = boxes.__contains__
    # Whole columns of labels show the layout long before they end.
    rows = rows[:5000]
    for row in rows:
        columns = [at for at, cell in enumerate(row) if cell in boxes]
        for at in columns:
            down[at].add(boxes[row[at]])
        if len(columns) > across:
            across = max(across, len({boxes[row[at]] for at in columns}))
    deepest = max(map(len, down.values()), default=0)
    if max(across, deepest) < least:
        return None
    beside = (cell for row in rows if any(map(is_box, row)) for cell in row)
    if across > deepest or (across == deepest and not any(map(is_score, beside))):
        return _Layout(False, frozenset())
    return _Layout(True, frozenset(at for at, found in down.items() if len(found) >= least))


def _label_lines(lines: list[Row], boxes: dict[str, Category]) -> list[int]:
    counts = {
        index: len({boxes[text] for text in boxes.keys() & line})
        for index, line in enumerate(lines)
        if not boxes.keys().isdisjoint(line)
    }
    enough = min(max(counts.values(), default=0), _SURE)
    # A player may be called Chance, but a line of labels holds no scores.
    plain = [
        index
        for index, found in counts.items()
        if found >= min(enough, 2) and (found >= _SURE or not any(map(is_score, lines[index])))
    ]
    return plain or [index for index, found in counts.items() if found == enough][:1]
