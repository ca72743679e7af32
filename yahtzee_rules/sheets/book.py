"""A file's cells. Each is a number, by which it has a text and a place."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeAlias

from .._support.text import printable, shortened
from .errors import SheetError, check_size
from .ledger import Note

Row: TypeAlias = tuple[str, ...]
# The cells of a row or a column, or cells that were gathered from several.
Line: TypeAlias = Sequence[int]
# This cell is empty, and stands nowhere.
BLANK = 0


@dataclass(frozen=True, eq=False)
class Sheet:
    """A worksheet, a text, or JSON objects of one kind, as a grid."""

    # The cells, row after row.
    cells: Line
    width: int
    # Each row's number in the file.
    numbers: Sequence[int] = ()
    # The cell that holds a worksheet's name.
    tab: int = BLANK
    # Lines of text have no columns to point to.
    is_typed: bool = False

    def rows(self) -> Iterator[Line]:
        return (self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width))

    def columns(self) -> Iterator[Line]:
        return (self.cells[at :: self.width] for at in range(self.width))


class FrameLabels(NamedTuple):
    """What a DataFrame calls each row and column of its grid. Its own labels stand in none."""

    rows: Sequence[str]
    columns: Sequence[str]


class Book:
    def __init__(self, source: str) -> None:
        self.source = source
        self.texts = [""]
        self.sheets: list[Sheet] = []
        # What could not be loaded. Any game may lack a card for it.
        self.errors: list[SheetError] = []
        # What a saved game holds beside its cards.
        self.left_out: list[Note] = []
        # In JSON, each cell has the path of what holds it, and its key there.
        self.parents = [""]
        self.keys = [""]
        # In a workbook, the cells that are hidden, merged or commented on, with what to ask.
        self.cautions: dict[int, str] = {}
        # In a workbook, the texts that are formulas with no saved result.
        self.uncalculated: set[str] = set()
        self.frame_labels: FrameLabels | None = None

    @property
    def is_json(self) -> bool:
        return len(self.parents) > 1

    def add_grid(
        self, numbered_rows: Iterable[tuple[int, Row]], name: str = "", is_typed: bool = False
    ) -> Sheet:
        rows, numbers = [], array("i")
        for number, row in numbered_rows:
            rows.append(row)
            numbers.append(number)
        width = max(map(len, rows), default=0) or 1
        check_size(self.source, numbers[-1] if rows else 0, len(rows) * width)
        tab = len(self.texts)
        self.texts.append(name)
        padded = [row if len(row) == width else row + ("",) * (width - len(row)) for row in rows]
        self.texts += chain.from_iterable(padded)
        cells = array("i", range(tab + 1, len(self.texts)))
        self.sheets.append(Sheet(cells, width, numbers, tab, is_typed))
        return self.sheets[-1]

    def add_value(self, text: str, parent: str, key: str) -> int:
        self.texts.append(text)
        self.parents.append(parent)
        self.keys.append(key)
        return len(self.texts) - 1

    def note(self, cell: int, reason: str = "", label: str = "") -> Note:
        """A note at the cell's place."""
        if cell == BLANK or self.is_json:
            return self._note_at(path_to(self.parents[cell], self.keys[cell]), reason)
        sheet = self.sheets[bisect_right(self.sheets, cell, key=lambda sheet: sheet.tab) - 1]
        name = self.texts[sheet.tab] or None
        index, at = divmod(max(cell - sheet.cells[0], 0), sheet.width)
        row, column = sheet.numbers[index], None if sheet.is_typed else at + 1
        if labels := self.frame_labels:
            return self._note_at(path_to(labels.rows[row - 1], labels.columns[at]), reason)
        text = f"{self.source}, sheet {name}" if name else self.source
        text += f", row {row}, column {column_letters(column)}" if column else f", line {row}"
        if label:
            text += f" ({shortened(label)})"
        return Note(printable(text), reason, name, row, column)

    def _note_at(self, path: str, reason: str) -> Note:
        return Note(printable(f"{self.source}, at {path or 'the top'}"), reason)


def path_to(parent: str, key: str) -> str:
    # A long key is cut, because it is repeated for every value below it.
    return f"{parent}.{shortened(key)}" if parent and key else parent or shortened(key)


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters
