"""Where a cell is, and what every format is loaded as: a grid of numbered cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, TypeAlias

from .._support.text import printable, shortened
from .errors import MOST_CELLS, check_size

Row: TypeAlias = tuple[str, ...]
# The identity of a text that the reader supplied, and that stands nowhere in the grid.
NO_CELL = -1


class Place(NamedTuple):
    """In words, and as data. Rows and columns count from 1."""

    text: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None


class Remark(NamedTuple):
    """Text that is no part of a card, with its place."""

    place: Place
    text: str


class RowPaths(NamedTuple):
    """Where a row and its cells are in JSON. A cell's path that begins with . or [ is relative."""

    row: str
    cells: Sequence[str] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """A worksheet, a text, or JSON objects of one kind. It names the places of its cells.

    A cell's identity is one number: its row times `width`, plus its column.
    """

    source: str
    name: str | None = None
    # How it was cut into cells, in words.
    form: str = ""
    width: int = 1
    # Each row's number in the file.
    numbers: Sequence[int] = ()
    # Lines of text have no columns to point to.
    is_typed: bool = False
    # In JSON, the path of what holds the rows, and those of each row.
    path: str = ""
    paths: Sequence[RowPaths] = ()
    # The first row is known to be the only header, as the keys of JSON objects are.
    is_keyed: bool = False
    # Every other row is known to be a player's card, whatever its name, as in a saved game.
    has_only_cards: bool = False
    # In a workbook, the texts that are formulas with no saved result.
    uncalculated: frozenset[str] = frozenset()

    @property
    def is_json(self) -> bool:
        return bool(self.paths)

    def place(self, row: int | None = None, column: int | None = None, label: str = "") -> Place:
        """The place of the sheet, or of a row, a column or a cell, which count from 0 here."""
        if self.is_json:
            return json_place(self.source, self._path_of(row, column))
        parts = [self.source]
        if self.name:
            parts.append(f"sheet {self.name}")
        row_number = column_number = None
        if row is not None:
            row_number = self.numbers[row]
            parts.append(f"line {row_number}" if self.is_typed else f"row {row_number}")
        if column is not None and not self.is_typed:
            column_number = column + 1
            parts.append(f"column {column_letters(column_number)}")
        text = ", ".join(parts)
        if label:
            text += f" ({shortened(label)})"
        return Place(printable(text), self.name, row_number, column_number)

    def place_of(self, cell: int, label: str = "") -> Place:
        if cell == NO_CELL:
            return self.place(label=label)
        return self.place(*divmod(cell, self.width), label)

    def _path_of(self, row: int | None, column: int | None) -> str:
        if row is None:
            return self.path
        path, cells = self.paths[row]
        if column is None or column >= len(cells):
            return path
        return absolute_path(path, cells[column])


def absolute_path(parent: str, path: str) -> str:
    return path if path.startswith("$") else parent + path


def json_place(source: str, path: str) -> Place:
    return Place(printable(f"{source}, at {path.lstrip('$.') or 'the top'}"))


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


class Line(NamedTuple):
    """A row or a column, or cells gathered from several, with the identity of each."""

    sheet: Sheet
    cells: Row
    ids: Sequence[int]
    is_row: bool = False

    def place(self, at: int | None = None, label: str = "") -> Place:
        """The place of one cell, or of the whole line."""
        if at is not None:
            return self.sheet.place_of(self.ids[at], label)
        if self.is_row:
            return self.sheet.place(self.ids[0] // self.sheet.width, None, label)
        first = next((at for at, cell in enumerate(self.cells) if cell), 0)
        return self.place(first, label)

    def filled_ids(self) -> tuple[int, ...]:
        """The identities of the cells that hold anything."""
        return tuple(compress(self.ids, self.cells))

    def part(self, start: int, end: int) -> "Line":
        return Line(self.sheet, self.cells[start:end], self.ids[start:end], self.is_row)


@dataclass(frozen=True)
class Grid:
    """All that a sheet holds. Rows may be shorter than the sheet's width."""

    sheet: Sheet
    rows: Sequence[Row]
    # What its author hid, and JSON values that fit in no row.
    hidden: Sequence[Remark] = ()
    loose: Sequence[Remark] = ()
    # What the file itself rules out, with the reason as its text.
    left_out: Sequence[Remark] = ()
    # The share of the file that has been loaded with it.
    progress: float = 1.0

    def row(self, number: int) -> Line:
        width, cells = self.sheet.width, self.rows[number]
        padded = cells + ("",) * (width - len(cells))
        return Line(self.sheet, padded, range(number * width, (number + 1) * width), is_row=True)

    def text_of(self, cell: int) -> str:
        row, column = divmod(cell, self.sheet.width)
        return self.rows[row][column] if column < len(self.rows[row]) else ""


def grid_from(sheet: Sheet, rows: Sequence[Row]) -> Grid:
    """The grid of these rows, which gives each cell its identity."""
    width = max(map(len, rows), default=0) or 1
    # The empty ends of short rows have an allowance of their own.
    check_size(sheet.source, len(rows), len(rows) * width - MOST_CELLS)
    return Grid(replace(sheet, width=width), rows)


def words_in(cells: Iterable[str]) -> str:
    return " ".join(filter(None, cells))
