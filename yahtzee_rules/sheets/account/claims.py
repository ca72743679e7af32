"""Which cells of a grid are spoken for. What is left is found by subtraction."""

from collections.abc import Iterable, Iterator
from itertools import compress

from ..places import NO_CELL, Grid, Line


class Claims:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # The extra byte at the end is that of NO_CELL, which is -1.
        self._is_claimed = bytearray(len(grid.rows) * grid.sheet.width + 1)

    def claim(self, cells: Iterable[int]) -> None:
        is_claimed = self._is_claimed
        for cell in cells:
            is_claimed[cell] = True

    def is_free(self, cell: int) -> bool:
        return not self._is_claimed[cell]

    def has_free_content(self, cells: Iterable[int]) -> bool:
        return any(
            self._grid.text_of(cell) for cell in cells if cell != NO_CELL and self.is_free(cell)
        )

    def take_rest_of(self, line: Line) -> Line | None:
        """Claim what is left of a line, and return just that; None if nothing is."""
        if all(map(self._is_claimed.__getitem__, compress(line.ids, line.cells))):
            return None
        pairs = zip(line.cells, line.ids, strict=True)
        cells = tuple([text if text and self.is_free(cell) else "" for text, cell in pairs])
        rest = line._replace(cells=cells)
        self.claim(rest.filled_ids())
        return rest

    def take_rest(self) -> Iterator[Line]:
        """What is left of each row of the grid."""
        width, is_claimed = self._grid.sheet.width, self._is_claimed
        for number, row in enumerate(self._grid.rows):
            start = number * width
            marks = is_claimed[start : start + len(row)]
            if not all(compress(marks, row)) and (
                rest := self.take_rest_of(self._grid.row(number))
            ):
                yield rest
