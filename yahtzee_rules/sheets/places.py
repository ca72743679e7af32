"""Where a cell is, and what every format hands on: a grid of located cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from .._support.text import printable, shortened

Row: TypeAlias = tuple[str, ...]


class Place(NamedTuple):
    """In words, and as data. Rows and columns count from 1."""

    text: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None


class Remark(NamedTuple):
    """Text from a place, or about one."""

    place: Place
    text: str


@dataclass(slots=True)
class Sheet:
    """A worksheet, a text, or JSON objects of one kind. It names the places of its cells."""

    source: str
    name: str | None = None
    # Each row's number in the file.
    numbers: Sequence[int] = ()
    # Lines of text, which have no columns to point to.
    is_typed: bool = False
    # In JSON: the path of what holds the rows, and for each row its own path and those of its
    # cells, where a leading "." stands for the row's.
    path: str = ""
    paths: Sequence[tuple[str, Sequence[str]]] = ()
    # The first row is known to be the only header: the keys of JSON objects, or an export's.
    is_keyed: bool = False

    def place(self, row: int | None = None, column: int | None = None, label: str = "") -> Place:
        parts = [self.source, f"sheet {self.name}"] if self.name else [self.source]
        if self.paths:
            path, below = (self.path, ()) if row is None else self.paths[row]
            cell = below[column] if column is not None and column < len(below) else ""
            path = path + cell if cell[:1] in ".[" else cell
            return Place(printable(f"{self.source}, at {path.lstrip('$.') or 'the top'}"))
        number = None if row is None else self.numbers[row]
        column = None if column is None or self.is_typed else column + 1
        parts += [f"{'line' if self.is_typed else 'row'} {number}"] if number else []
        parts += [f"column {column_letters(column)}"] if column else []
        text = ", ".join(parts) + (f" ({shortened(label)})" if label else "")
        return Place(printable(text), self.name, number, column)


@dataclass
class Grid:
    """A sheet's cells, and those that its author hid."""

    sheet: Sheet
    rows: list[Row]
    hidden: list[Remark] = field(default_factory=list)
    # Which of how many worksheets it is, from 0.
    part: tuple[int, int] = (0, 1)


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


@dataclass(slots=True)
class Line:
    """A row or a column of cells, or cells gathered from several, with where each one stands."""

    sheet: Sheet
    cells: Row
    rows: int | Sequence[int]
    columns: int | Sequence[int]

    def spot(self, at: int) -> tuple[int, int]:
        rows, columns = self.rows, self.columns
        row = rows if isinstance(rows, int) else rows[at]
        return row, columns if isinstance(columns, int) else columns[at]

    def place(self, at: int | None = None, label: str = "") -> Place:
        """The place of one cell, or of the whole line."""
        if at is not None:
            return self.sheet.place(*self.spot(at), label)
        if isinstance(self.rows, int):
            return self.sheet.place(self.rows, None, label)
        first = next((at for at, cell in enumerate(self.cells) if cell), 0)
        return self.place(first, label)
