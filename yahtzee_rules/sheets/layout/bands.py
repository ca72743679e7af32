"""Cutting a grid into bands of rows whose box labels all run the same way."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple

from ...category import Category
from ..cells import is_score
from ..places import Line, Row, Sheet
from ..vocabulary import SURE_BOXES, Vocabulary

# Whole columns of labels show which way they run long before they end.
_ROWS_LOOKED_AT = 5000
_NUMERIC_DATE = re.compile(r"[0-9][-0-9./: ]{4,}")
Boxes = Mapping[str, Category]


@dataclass(frozen=True)
class Band:
    """Rows, turned if need be so that labels run along its lines."""

    sheet: Sheet
    top: int
    is_turned: bool
    lines: list[Row]
    # The lines that hold box labels.
    label_lines: list[int]

    def cell(self, index: int, at: int) -> int:
        """The identity of the cell at a position in a line."""
        row, column = (at, index) if self.is_turned else (index, at)
        return (self.top + row) * self.sheet.width + column

    def line(self, index: int, start: int, end: int) -> Line:
        step = self.sheet.width if self.is_turned else 1
        ids = range(self.cell(index, start), self.cell(index, end), step)
        return Line(self.sheet, self.lines[index][start:end], ids, not self.is_turned)

    def crossing(self, at: int) -> Line:
        """The cells at one position in every line."""
        ids = [self.cell(index, at) for index in range(len(self.lines))]
        return Line(self.sheet, tuple(line[at] for line in self.lines), ids)


class _Direction(NamedTuple):
    labels_run_down: bool
    label_columns: frozenset[int] = frozenset()


def boxes_named_in(rows: Sequence[Row], vocabulary: Vocabulary) -> Boxes:
    # Dates name no box, and a long log has many different ones.
    texts = (text for text in set(chain.from_iterable(rows)) if not _NUMERIC_DATE.fullmatch(text))
    return {text: box for text in texts if (box := vocabulary.box(text))}


def bands_of(sheet: Sheet, rows: Sequence[Row], boxes: Boxes) -> Iterator[Band]:
    """The bands, from the top."""
    starts = _starts(sheet, rows, boxes)
    ends = [*list(starts)[1:], len(rows)]
    for (top, direction), end in zip(starts.items(), ends, strict=True):
        is_turned = direction.labels_run_down and bool(boxes)
        lines = turned(rows[top:end]) if is_turned else _padded(rows[top:end])
        labels = [0] if sheet.is_keyed else _label_lines(lines, boxes)
        yield Band(sheet, top, is_turned, lines, labels)


def _starts(sheet: Sheet, rows: Sequence[Row], boxes: Boxes) -> dict[int, _Direction]:
    """The first row of each band. One begins where the labels change their direction or column."""
    if sheet.is_keyed or sheet.is_typed:
        return {0: _Direction(labels_run_down=sheet.is_typed)}
    starts: dict[int, _Direction] = {}
    current = None
    # Rows without labels stay with the table above them, except for titles.
    end = end_of_last_table = 0
    for is_filled, group in groupby(rows, any):
        paragraph = list(group)
        direction = _direction(paragraph, boxes, SURE_BOXES) if is_filled else None
        if direction and direction != current:
            starts[end_of_last_table if starts else 0] = current = direction
        end += len(paragraph)
        if direction or any(map(is_score, chain.from_iterable(paragraph))):
            end_of_last_table = end
    return starts or {0: _direction(rows, boxes, 1) or _Direction(labels_run_down=False)}


def _padded(rows: Sequence[Row]) -> list[Row]:
    width = max(map(len, rows), default=0)
    return [row + ("",) * (width - len(row)) for row in rows]


def turned(rows: Sequence[Row]) -> list[Row]:
    # With zip, an iterator for each of a million rows would weigh more than the rows.
    width = max(map(len, rows), default=0)
    return [tuple([row[at] if at < len(row) else "" for row in rows]) for at in range(width)]


def _direction(rows: Sequence[Row], boxes: Boxes, least: int) -> _Direction | None:
    """Whether more boxes are named down a column than across a row; None if too few are."""
    most_across = 0
    down: defaultdict[int, set[Category]] = defaultdict(set)
    labelled_rows = [row for row in rows[:_ROWS_LOOKED_AT] if not boxes.keys().isdisjoint(row)]
    for row in labelled_rows:
        in_row = {at: boxes[cell] for at, cell in enumerate(row) if cell in boxes}
        most_across = max(most_across, len(set(in_row.values())))
        for at, box in in_row.items():
            down[at].add(box)
    most_down = max(map(len, down.values()), default=0)
    if max(most_across, most_down) < least:
        return None
    has_scores_beside = any(map(is_score, chain.from_iterable(labelled_rows)))
    if most_across > most_down or (most_across == most_down and not has_scores_beside):
        return _Direction(labels_run_down=False)
    columns = frozenset(at for at, found in down.items() if len(found) >= least)
    return _Direction(labels_run_down=True, label_columns=columns)


def _label_lines(lines: list[Row], boxes: Boxes) -> list[int]:
    counts = {
        index: len({boxes[text] for text in boxes.keys() & line})
        for index, line in enumerate(lines)
        if not boxes.keys().isdisjoint(line)
    }
    most = max(counts.values(), default=0)
    # A player may be called Chance, but a line of labels holds no scores.
    found = [
        index
        for index, count in counts.items()
        if count >= SURE_BOXES or (count >= min(most, 2) and not any(map(is_score, lines[index])))
    ]
    return found or [index for index, count in counts.items() if count == most][:1]
