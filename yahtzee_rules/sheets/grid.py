"""What every format hands on: a grid of text, or records of labels and cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from sys import intern
from typing import NamedTuple

from ..text import printable
from .errors import check_size
from .labels import BONUSES, Kind, classify
from .typed_lines import split_typed

_SCORED = (Kind.BOX, *BONUSES)
_RULE = "-=_*+:|~–—─━═┼ "


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    after_gap: bool = False
    # A line of its own, such as a title or "Fours: 12", and not a row of a table.
    is_typed: bool = False
    starts_table: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Origin(NamedTuple):
    """Where a record stands: along a row or a column, or in a JSON object."""

    source: str
    # "row 3", "column B" or "at [0]"; "" for typed lines.
    line: str
    labels: tuple[str, ...]
    # The row of each label, where the record runs down a column.
    rows: Sequence[int] = ()

    def __str__(self) -> str:
        return f"{self.source}, {self.line}" if self.line else self.source

    def place(self, index: int, other_line: str | None = None) -> str:
        """The place of one label's cell, or of the cell level with it on another line."""
        spot = other_line or self.line
        if self.rows:
            spot = f"row {self.rows[index]}, {spot}" if self.line else f"line {self.rows[index]}"
        elif spot.startswith("row"):
            spot += f", {column_name(index)}"
        label = self.labels[index][:40]
        return printable(f"{self.source}, {spot}" + (f" ({label})" if label else ""))


class Record(NamedTuple):
    """One card, found but not yet read: a cell for each of its origin's labels."""

    origin: Origin
    cells: Sequence[str]
    # The player, game, date and rules that stand outside the cells, in headings or keys.
    details: Mapping[Kind, str]
    # Without a game's name, the cards of one table are taken for one game.
    table: str = ""
    # The line that the labels are on, where that is not the record's own.
    label_line: str | None = None
    problem: str = ""


def column_name(column: int) -> str:
    """The column as a spreadsheet names it."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"column {letters}"


def lines_of(text: str) -> Iterator[str]:
    """The lines, one at a time; `io.StringIO` would hold a copy at four times the size."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def tidy_rows(source: str, lines: Iterable[Sequence[str]]) -> list[Row]:
    """Numbered rows, less padding, empty rows and rules of dashes, with typed lines split."""
    rows, after_gap, size = [], False, 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        check_size(source, number, size)
        cells = list(map(intern, map(str.strip, line)))
        if not "".join(cells).strip(_RULE):
            after_gap = True
            continue
        while not cells[-1]:
            cells.pop()
        is_typed = not any(cells[:-1])
        # In a table, "Aces = 1" with empty cells beside it is a label, and not a score of 1.
        if is_typed and (len(line) == 1 or classify(cells[-1]).kind not in _SCORED):
            cells[-1:] = split_typed(cells[-1])
        rows.append(Row(number, tuple(cells), after_gap, is_typed))
        after_gap = False
    return rows
